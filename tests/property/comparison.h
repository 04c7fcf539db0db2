/* Holds the answer to a rephrased question to the trial's own. */
#ifndef PROPERTY_COMPARISON_H
#define PROPERTY_COMPARISON_H

#include "property/trial.h"

/* How a question was rephrased. */
typedef struct rephrasing {
    similarity map;
    bool swapped;
    bool recut; /* the edges are others, so another of several contacts may win a tie */
} rephrasing;

#define SAME ((rephrasing){.map.factor = 1})
#define RECUT ((rephrasing){.map.factor = 1, .recut = true})

void compare(trial *t, figure a, figure b, rephrasing how, collide_fields fields);

/* The same for an answer about `t->asked`, which it frees. */
void compare_answer(trial *t, collide_result after, rephrasing how, collide_fields fields);

#endif
