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
        LIST_PUSH(&near->shapes, shape, &near->work);
    }
    return near->move_as_one && work_ok(&near->work);
}

/* Sliding only shortens what is left of the move, so the mover stays that near to where it was stopped. The
 * obstacles' own move widens this to wherever another mover could cut in. */
static Box region_of_slide(const Shape *mover, Vec move, Vec shared, double t) {
    Box stopped = box_shift(reach_box_in_place(mover), vec_scale(move, t));
    Box region = box_grow(stopped, vec_length(move) * (1 - t + COLLIDE_BAND));
    return box_union(region, box_shift(region, shared));
}

collide_status scene_glide(const Scene *scene, const collide_search *search, const Shape *mover,
                           const Shape *obstacle, double t, collide_result *result) {
    Vec move = vec_sub(mover->move, obstacle->move);
    Box region = region_of_slide(mover, move, obstacle->move, t);
    Obstacles near = {.search = search, .move = obstacle->move, .move_as_one = true, .work = work_start()};
    LIST_INIT(&near.shapes);
    Join join = {.take = add_obstacles, .context = &near};
    LoneTree lone;
    join_scene(&join, scene, lone_tree(&lone, mover, search->group, region, strip_of_box(region)));
    if (work_ok(&near.work) && near.move_as_one) {
        work_fail(&near.work, query_slide(near.shapes.items, near.shapes.count, mover, move, &result->slide));
        result->fields |= COLLIDE_FIELD_SLIDE;
    }
    LIST_FREE(&near.shapes);
    return near.work.status;
}
