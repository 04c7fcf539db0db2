#include "scene/glide.h"

#include "query/query.h"
#include "scene/join.h"
#include "scene/reach.h"

#include <stdlib.h>

typedef struct Obstacles {
    const collide_search *search;
    Vec move; /* which they must share */
    bool move_as_one;
    collide_status status;
    const Shape **items;
    size_t count, capacity;
} Obstacles;

static bool add_obstacle(void *context, const Candidate *candidate) {
    Obstacles *near = context;
    if (near->search->accept && !near->search->accept(near->search->context, candidate->a_position, 0))
        return true;
    if (candidate->a->spin != 0 || !vec_equal(candidate->a->move, near->move)) {
        near->move_as_one = false;
        return false;
    }
    if (near->count == near->capacity) {
        near->capacity = 2 * near->capacity + 32;
        const Shape **items = realloc((void *)near->items, near->capacity * sizeof(const Shape *));
        if (!items) {
            near->status = COLLIDE_NO_MEMORY;
            return false;
        }
        near->items = items;
    }
    near->items[near->count++] = candidate->a;
    return true;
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
    Obstacles near = {.search = search, .move = obstacle->move, .move_as_one = true};
    Join join = {.take = add_obstacle, .context = &near};
    LoneTree lone;
    join_scene(&join, scene, lone_tree(&lone, mover, search->group, region, strip_of_box(region)));
    if (near.status == COLLIDE_OK && near.move_as_one) {
        near.status = query_slide(near.items, near.count, mover, move, &result->slide);
        result->fields |= COLLIDE_FIELD_SLIDE;
    }
    free((void *)near.items);
    return near.status;
}
