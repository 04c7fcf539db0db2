/* A slice of the long run of the laws: `laws FIRST COUNT`. SEED in the environment chooses the run.
 * A case depends only on the seed and its number, so `laws N 1` repeats case N. */
#include "property/laws.h"

#include <stdlib.h>
#include <string.h>

/* Of every so many rounds over the kinds, one goes to each kind of motion and the rest are still. */
enum {
    ROUNDS = 20
};

static outcome try_case(uint64_t seed, uint64_t number) {
    uint64_t round = number / KIND_PAIRS / 2 % ROUNDS;
    motion moves = round < MOTION_COUNT ? (motion)round : MOTION_STILL;
    trial t = {.random = rng_for_case(seed, number), .is_decimal = true};
    const property *law;
    do
        law = &LAWS[rng_int(&t.random, 0, LAW_COUNT - 1)];
    while (!(law->motions >> moves & 1));
    t.pair = decimal_pairing(&t.random, number, moves);
    outcome found = try_property(t, law);
    if (found == OUTCOME_FAILS)
        fprintf(stderr, "not ok - case %llu, %s, %s\n", (unsigned long long)number, law->name,
                motion_name(moves));
    return found;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: laws FIRST COUNT\n", stderr);
        return 2;
    }
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ); /* slices run side by side */
    uint64_t seed = number_from_environment("SEED", 1), first = strtoull(argv[1], NULL, 10),
             count = strtoull(argv[2], NULL, 10);
    unsigned long long outcomes[OUTCOME_FAILS + 1] = {0};
    for (uint64_t number = first; number < first + count; number++)
        outcomes[try_case(seed, number)]++;
    printf("cases from %llu: %llu hold, %llu depend on the width of the band, %llu fail\n",
           (unsigned long long)first, outcomes[OUTCOME_HOLDS], outcomes[OUTCOME_AT_EDGE],
           outcomes[OUTCOME_FAILS]);
    return outcomes[OUTCOME_FAILS] != 0;
}
