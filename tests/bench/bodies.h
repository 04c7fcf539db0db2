/* Random convex bodies, described for collide and for the peers. */
#ifndef BENCH_BODIES_H
#define BENCH_BODIES_H

#include "bench/bench.h"

typedef enum body_kind {
    DISC,
    UPRIGHT,
    TURNED,
    OCTAGON,
    STICK
} body_kind;

/* Between 1 and 4 across. The description may point into `made`. */
collide_spec random_body(rng *random, body_kind kind, collide_vec centre, body *made);

/* Gives up if more than one answer in `one_in` differs. The points are not compared, as each library means
 * another one. */
void compare_answers(const row *self, const answer *ours, const answer *theirs, size_t count, size_t one_in);

#endif
