#include "support/rng.h"

#include <math.h>
#include <stdlib.h>

/* Steele, Lea and Flood's SplitMix64. */
uint64_t rng_next(rng *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

rng rng_for_case(uint64_t seed, uint64_t index) {
    rng random = {seed};
    random.state = rng_next(&random) ^ index;
    random.state = rng_next(&random);
    return random;
}

double rng_real(rng *random, double low, double high) {
    return low + (high - low) * ((double)(rng_next(random) >> 11) * 0x1p-53);
}

int rng_int(rng *random, int low, int high) {
    return low + (int)(rng_next(random) % ((uint64_t)(high - low) + 1));
}

bool rng_one_in(rng *random, int chances) {
    return rng_int(random, 1, chances) == 1;
}

double rng_nudged(rng *random, int low, int high) {
    double size = pow(10, rng_int(random, -16, -9));
    double nudge = rng_one_in(random, 3) ? rng_real(random, -size, size) : 0;
    return rng_int(random, low, high) + nudge;
}

uint64_t number_from_environment(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    return text && *text ? strtoull(text, NULL, 10) : fallback;
}
