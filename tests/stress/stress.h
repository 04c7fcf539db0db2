/* Long runs that look for hangs and broken answers, and time the rest. Each part returns its failure count.
 */
#ifndef STRESS_STRESS_H
#define STRESS_STRESS_H

#include <stdint.h>
#include <time.h>

#include "collide.h"

/* `count` still pairs, and a twentieth as many for each kind of motion. */
unsigned stress_random_pairs(uint64_t seed, uint64_t count, collide_fields fields);

unsigned stress_large_polygons(uint64_t seed);

/* `count` cases of each law of growing and stroking. */
unsigned stress_width(uint64_t seed, uint64_t count);

double seconds_on(clockid_t clock);

#endif
