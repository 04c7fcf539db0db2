/* Holds the answer to a rephrased question to the trial's own. */
#ifndef PROPERTY_COMPARISON_H
#define PROPERTY_COMPARISON_H

#include "property/trial.h"

/* How a question was rephrased. */
typedef struct rephrasing {
    similarity map;
    bool swapped;
} rephrasing;

#define SAME ((rephrasing){.map.factor = 1})

void compare(trial *t, figure a, figure b, rephrasing how, collide_fields fields);

/* Takes the pair from the origin to a far place, where it must get the same answer, and leaves it there. */
void compare_shifted(trial *t, Vec offset);

/* The same for an answer about `t->asked`, which it frees. */
void compare_answer(trial *t, collide_result after, rephrasing how, collide_fields fields);

#endif
