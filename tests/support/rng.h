/* Seeded random numbers that are the same on every machine. C leaves the order of arguments and of operands
 * to the compiler, so draw in only one of them. */
#ifndef SUPPORT_RNG_H
#define SUPPORT_RNG_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

/* The generator for case `index` of a run, so that one case can be repeated without those before it. */
rng rng_for_case(uint64_t seed, uint64_t index);

uint64_t rng_next(rng *random);
double rng_real(rng *random, double low, double high);
int rng_int(rng *random, int low, int high); /* both ends included */
bool rng_one_in(rng *random, int chances);

/* A whole number, which one time in three is off by something between rounding and a thousand bands. */
double rng_nudged(rng *random, int low, int high);

/* The whole number in an environment variable such as SEED or CASES, or `fallback` if it is not set. */
uint64_t number_from_environment(const char *name, uint64_t fallback);

#endif
