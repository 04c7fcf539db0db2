/* What one query may still spend, and the first failure it met. A failure sticks, so inner loops only have to
 * stop, and the query checks once. */
#ifndef COLLIDE_MATH_BUDGET_H
#define COLLIDE_MATH_BUDGET_H

#include "collide.h"

#define BUDGET_STEPS COLLIDE_MAX_STEPS

/* What intersecting or making a curved edge costs. */
#define CURVE_STEPS 30

typedef struct Budget {
    int64_t steps_left;
    collide_status status;
    collide_fields optional; /* a search for these alone may take `optional_steps` */
    int64_t optional_steps;
} Budget;

static inline Budget budget_start(void) {
    return (Budget){.steps_left = BUDGET_STEPS};
}

static inline Budget budget_for(const collide_query *query) {
    Budget budget = budget_start();
    if (query->optional_steps > 0 && query->optional_steps < BUDGET_STEPS) {
        budget.optional = query->optional;
        budget.optional_steps = (int64_t)query->optional_steps;
    }
    return budget;
}

/* Sets aside the steps that a search for these fields may not take. Add them to `steps_left` after it. */
static inline int64_t budget_withhold(Budget *budget, collide_fields searched) {
    if (searched & ~budget->optional || budget->steps_left <= budget->optional_steps)
        return 0;
    int64_t withheld = budget->steps_left - budget->optional_steps;
    budget->steps_left = budget->optional_steps;
    return withheld;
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
