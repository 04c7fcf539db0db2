/* The general path: it answers every pair, and is what the closed-form kernels are tested against.
 *
 * Each function sets `relation`, `fields` (those wanted that apply) and the members they name. `hit` and
 * `scale` are left to the caller. It returns the budget's status, and on failure there is nothing to free. */
#ifndef COLLIDE_QUERY_QUERY_H
#define COLLIDE_QUERY_QUERY_H

#include "math/budget.h"
#include "math/fields.h"
#include "shape/shape.h"

/* Those that collide_result_free releases. */
enum {
    ALLOCATED_FIELDS =
        COLLIDE_FIELD_CONTACTS | COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_NORMALS | COLLIDE_FIELD_COMMON
};

/* What the search for the shortest move gives: of a hit, and of a still pair that is apart. */
enum {
    WAY_OUT_FIELDS =
        COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT | COLLIDE_FIELD_CONTACTS,
    GAP_FIELDS = COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_CLOSEST,
};

enum {
    TRAVEL_FIELDS = COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS | COLLIDE_FIELD_STUCK,
    WALK_FIELDS = TRAVEL_FIELDS | COLLIDE_FIELD_FLOOR,
};

/* Gives the query's status. After a failure the result is left with nothing to free. */
static inline collide_status conclude(const Budget *budget, collide_result *result) {
    if (!budget_ok(budget)) {
        collide_result_free(result);
        result->fields = 0;
    }
    return budget->status;
}

/* A copy for a result to own. It is empty if memory ran out, which fails the budget. */
collide_points points_copy(const Vec *points, size_t count, Budget *budget);

typedef collide_status PairQuery(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                                 collide_result *result);

/* The pair at t = 0; motion is ignored. */
collide_status query_still(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                           collide_result *result);

/* The depth of a pair that overlaps at t = 0. The search stops at `limit`, and a greater depth may be
 * INFINITY. */
collide_status query_depth(const Shape *a, const Shape *b, double limit, double *depth);

/* The pair over t = 0..1. */
collide_status query_sweep(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                           collide_result *result);

/* As query_sweep for a moving point B that a touch stops too, unless it starts in that touch. `t` is when it
 * stops, and the relation is `apart` if nothing stops it. Gives no slide. */
collide_status query_shot(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                          collide_result *result);

/* Whether a moving pair that stays apart ever comes within `gap`. */
collide_status query_passes_within(const Shape *a, const Shape *b, double gap, bool *passes);

#endif
