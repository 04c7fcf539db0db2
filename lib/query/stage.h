/* Sets two shapes up as a couple. A ray or a line takes part as a segment whose cut ends are out of reach. */
#ifndef COLLIDE_QUERY_STAGE_H
#define COLLIDE_QUERY_STAGE_H

#include "core/couple.h"

/* It must stay in place while the couple is used. */
typedef struct Stage {
    Couple couple;
    Tracing tracings[2];
} Stage;

/* The shapes at t = 0. No move of B up to `travel` long brings a cut end into play. */
void stage_set(Stage *stage, const Shape *a, const Shape *b, double travel, Work *work);

/* Whether two rays or lines run the same way or opposite ways, as far as their numbers can tell. */
bool endless_are_parallel(const Shape *a, const Shape *b);

/* Two rays or lines are cut this far from A's origin. */
double endless_window(const Shape *a, const Shape *b, double travel);

/* Makes them segments. Parallel ones get one direction, the better known, and end level with each other. */
void endless_clip_both(Shape shapes[2], double travel);

/* Gives the query's status. After a failure the result is left with nothing to free. */
static inline collide_status conclude(const Work *work, collide_result *result) {
    if (!work_ok(work)) {
        collide_result_free(result);
        result->fields = 0;
    }
    return work->status;
}

#endif
