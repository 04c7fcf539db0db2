/* What one query may still spend, and the first failure it met. A failure sticks, so inner loops only have to
 * stop, and the query checks once. */
#ifndef COLLIDE_MATH_BUDGET_H
#define COLLIDE_MATH_BUDGET_H

#include "collide.h"

/* A step is about one test of two boxes. collide(7) states this number. */
#define BUDGET_STEPS 500000000

/* What intersecting or making a curved edge costs. */
#define CURVE_STEPS 30

typedef struct Budget {
    int64_t steps_left;
    collide_status status;
} Budget;

static inline Budget budget_start(void) {
    return (Budget){BUDGET_STEPS, COLLIDE_OK};
}

static inline bool budget_ok(const Budget *budget) {
    return budget->status == COLLIDE_OK;
}

static inline void budget_fail(Budget *budget, collide_status status) {
    if (budget_ok(budget))
        budget->status = status;
}

/* False once the query has failed. */
static inline bool budget_spend(Budget *budget, int64_t steps) {
    budget->steps_left -= steps;
    if (budget->steps_left < 0)
        budget_fail(budget, COLLIDE_OUT_OF_BUDGET);
    return budget_ok(budget);
}

#endif
