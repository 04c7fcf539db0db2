/* `make stress`. PAIRS and SEED in the environment choose the run. */
#include <stdio.h>

#include "stress/stress.h"
#include "support/rng.h"

double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int main(void) {
    uint64_t seed = number_from_environment("SEED", 1);
    uint64_t pairs = number_from_environment("PAIRS", 1000000);
    puts("---- The default fields");
    unsigned failures = stress_random_pairs(seed, pairs, COLLIDE_FIELDS_DEFAULT);
    puts("---- All fields");
    failures += stress_random_pairs(seed, pairs, COLLIDE_FIELDS_ALL);
    puts("---- Large polygons");
    failures += stress_large_polygons(seed);
    puts("---- Grown shapes and strokes");
    failures += stress_width(seed, pairs / 50);
    printf("\n%u broken answers\n", failures);
    return failures != 0;
}
