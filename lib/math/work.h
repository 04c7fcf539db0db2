/* What one query may still spend, and the first failure it met. A failure sticks, so inner loops only have to
 * stop, and the query checks once. */
#ifndef COLLIDE_MATH_WORK_H
#define COLLIDE_MATH_WORK_H

#include "collide.h"

/* A step is about one test of two boxes. collide(7) states this number. */
#define WORK_BUDGET 500000000

typedef struct Work {
    int64_t steps_left;
    collide_status status;
} Work;

static inline Work work_start(void) {
    return (Work){WORK_BUDGET, COLLIDE_OK};
}

static inline bool work_ok(const Work *work) {
    return work->status == COLLIDE_OK;
}

static inline void work_fail(Work *work, collide_status status) {
    if (work_ok(work))
        work->status = status;
}

/* False once the query has failed. */
static inline bool work_spend(Work *work, int64_t steps) {
    work->steps_left -= steps;
    if (work->steps_left < 0)
        work_fail(work, COLLIDE_OUT_OF_BUDGET);
    return work_ok(work);
}

#endif
