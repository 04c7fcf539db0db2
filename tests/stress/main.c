/* `make stress`. PAIRS and SEED in the environment choose the run. */
#include <stdio.h>
#include <time.h>

#include "stress/stress.h"
#include "support/rng.h"

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int main(void) {
    uint64_t seed = number_from_environment("SEED", 1);
    unsigned failures = stress_random_pairs(seed, number_from_environment("PAIRS", 1000000));
    failures += stress_large_polygons(seed);
    printf("\n%u broken answers\n", failures);
    return failures != 0;
}
