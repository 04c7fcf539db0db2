#include "scene/glide.h"

#include "math/list.h"
#include "query/query.h"
#include "scene/join.h"
#include "scene/reach.h"

typedef struct Obstacles {
    const collide_search *search;
    Vec move; /* which they must share */
    bool move_as_one;
    Work work;
    LIST(const Shape *, 64) shapes;
} Obstacles;

static bool add_obstacles(void *context, const Batch *batch) {
    Obstacles *near = context;
    const collide_search *search = near->search;
    for (size_t i = 0; i < batch->count; i++) {
        Entry leaf = tree_leaf(batch->a, batch->items[i].a);
        const Shape *shape = entry_shape(leaf);
        if (search->accept && !search->accept(search->context, entry_position(leaf), 0))
            continue;
        near->move_as_one &= shape->spin == 0 && vec_equal(shape->move, near->move);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
        LIST_PUSH(&near->shapes, shape, &near->work);
    }
    return near->move_as_one && work_ok(&near->work);
}

/* Their own move widens the region to wherever another mover could cut in. */
static void gather(Obstacles *near, const Scene *scene, const Shape *mover, Box region) {
    region = box_union(region, box_shift(region, near->move));
    Join join = {.take = add_obstacles, .context = near};
    LoneTree lone;
    near->shapes.count = 0;
    join_scene(&join, scene, lone_tree(&lone, mover, near->search->group, region, strip_of_box(region)));
}

/* Sliding only shortens what is left of the move, so the mover ends at most that far from its first stop. A
 * fast one mostly ends much nearer, so the radius grows only while the slide leaves it. */
collide_status scene_glide(const Scene *scene, const collide_search *search, const Shape *mover,
                           const Shape *obstacle, double t, collide_result *result) {
    Vec move = vec_sub(mover->move, obstacle->move), stop = vec_scale(move, t);
    double left = vec_length(move) * (1 - t + COLLIDE_BAND);
    double radius = min2(left, max2(left / 256, vec_max_abs(box_size(mover->bounds))));
    Obstacles near = {.search = search, .move = obstacle->move, .move_as_one = true, .work = work_start()};
    LIST_INIT(&near.shapes);
    for (;;) {
        gather(&near, scene, mover, box_grow(box_shift(reach_box_in_place(mover), stop), radius));
        if (!work_ok(&near.work) || !near.move_as_one)
            break;
        Box stops;
        work_fail(&near.work,
                  query_slide(near.shapes.items, near.shapes.count, mover, move, &result->slide, &stops));
        if (!work_ok(&near.work) || radius >= left ||
            box_max_abs(box_shift(stops, vec_neg(stop))) <= radius) {
            result->fields |= COLLIDE_FIELD_SLIDE;
            break;
        }
        radius = min2(left, 4 * radius);
    }
    LIST_FREE(&near.shapes);
    return near.work.status;
}
