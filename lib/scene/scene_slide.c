#include "scene/scene_slide.h"

#include "math/list.h"
#include "query/query.h"
#include "scene/join.h"
#include "scene/reach.h"

typedef struct Obstacles {
    const collide_search *search;
    Vec move; /* which they must share */
    bool move_as_one;
    Budget budget;
    LIST(const Shape *, 64) shapes;
} Obstacles;

static bool add_obstacles(void *context, const Batch *batch) {
    Obstacles *near = context;
    const collide_search *search = near->search;
    for (size_t i = 0; i < batch->count; i++) {
        TreeEntry leaf = tree_leaf(batch->a, batch->items[i].a);
        const Shape *shape = entry_shape(leaf);
        if (search->accept && !search->accept(search->context, entry_position(leaf), 0))
            continue;
        near->move_as_one &= motion_is_linear(shape) && vec_equal(shape->move, near->move);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
        LIST_PUSH(&near->shapes, shape, &near->budget);
    }
    return near->move_as_one && budget_ok(&near->budget);
}

/* Their own move widens the region to wherever another mover could cut in. */
static void gather(Obstacles *near, const Scene *scene, const Shape *mover, Aabb region) {
    region = aabb_union(region, aabb_shift(region, near->move));
    Join join = {.take = add_obstacles, .context = near};
    LoneTree lone;
    near->shapes.count = 0;
    join_scene(&join, scene, lone_tree(&lone, mover, near->search->group, region, slabs_of_aabb(region)));
}

/* Sliding only shortens what is left of the move, so the mover ends at most that far from its first stop. A
 * fast one mostly ends much nearer, so the radius grows only while the slide leaves it. */
collide_status scene_slide(const Scene *scene, const collide_search *search, const Shape *mover,
                           const Shape *obstacle, double t, collide_result *result) {
    Vec move = vec_sub(mover->move, obstacle->move), stop = vec_scale(move, t);
    double left = vec_length(move) * (1 - t + COLLIDE_BAND);
    double radius = min2(left, max2(left / 256, vec_max_abs(aabb_size(mover->bounds))));
    Obstacles near = {
        .search = search, .move = obstacle->move, .move_as_one = true, .budget = budget_start()};
    LIST_INIT(&near.shapes);
    for (;;) {
        gather(&near, scene, mover, aabb_grow(aabb_shift(reach_aabb_in_place(mover), stop), radius));
        if (!budget_ok(&near.budget) || !near.move_as_one)
            break;
        Aabb stops;
        budget_fail(&near.budget,
                    query_slide(near.shapes.items, near.shapes.count, mover, move, &result->slide, &stops));
        if (!budget_ok(&near.budget) || radius >= left ||
            aabb_max_abs(aabb_shift(stops, vec_neg(stop))) <= radius) {
            result->fields |= COLLIDE_FIELD_SLIDE;
            break;
        }
        radius = min2(left, 4 * radius);
    }
    LIST_FREE(&near.shapes);
    return near.budget.status;
}
