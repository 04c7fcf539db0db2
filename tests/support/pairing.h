/* Random pairs of figures, still or moving. */
#ifndef SUPPORT_PAIRING_H
#define SUPPORT_PAIRING_H

#include "support/generate.h"

typedef enum motion {
    MOTION_STILL,
    MOTION_STRAIGHT,
    MOTION_SPIN,
    MOTION_SLIDING, /* a straight move from a touch, mostly along the contact */
    MOTION_TURNING, /* a spin from a touch: rolling, tipping over the contact, or turning in place */
    MOTION_COUNT,
} motion;

enum {
    KIND_PAIRS = KIND_COUNT * (KIND_COUNT + 1) / 2
};

typedef struct pairing {
    figure a, b;
    figure_kind kinds[2]; /* in ascending order, whichever of them A is */
    grain numbers;
    motion moves;
    bool has_exact_contacts; /* tangents and shared stretches are likely */
} pairing;

const char *motion_name(motion moves);

/* Every run of 2 * KIND_PAIRS indices holds each pair of kinds once in each grain. */
pairing random_pairing(rng *random, uint64_t index, motion moves);

/* The same in the numbers that people write: round angles, and coordinates of 2 to 6 decimals. That rounding
 * turns many exact contacts into near ones. It is near the origin, and random_offset puts it on a map. */
pairing decimal_pairing(rng *random, uint64_t index, motion moves);

/* Whether a quick test runs this index. A shape that needs the overlay costs as much as many others, so it
 * takes part in one round of four. */
bool takes_part(uint64_t index);

bool is_endless(const figure *source);

#endif
