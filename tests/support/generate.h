/* Random figures near the origin, sized so that about half of all pairs hit. */
#ifndef SUPPORT_GENERATE_H
#define SUPPORT_GENERATE_H

#include "support/figure.h"
#include "support/rng.h"

typedef enum figure_kind {
    KIND_POINT,
    KIND_SEGMENT,
    KIND_RAY,
    KIND_LINE,
    KIND_RECT,
    KIND_TURNED_RECT,
    KIND_CIRCLE,
    KIND_CAPSULE,
    KIND_POLYGON,
    KIND_POLYLINE,
    KIND_ELLIPSE,
    KIND_CURVE, /* a Bezier of either degree, or a parabola */
    KIND_ARC,
    KIND_ROUNDED, /* a sector or a rounded rect */
    KIND_PATH,
    KIND_UNION,
    KIND_COUNT,
    KIND_PLAIN_COUNT = KIND_ARC, /* the kinds before this are built without the overlay */
} figure_kind;

/* Small whole numbers make shared edges, tangents, ties and shrunken shapes common. */
typedef enum grain {
    GRAIN_REAL,
    GRAIN_WHOLE
} grain;

const char *kind_name(figure_kind kind);

figure random_figure(rng *random, figure_kind kind, grain numbers);

/* Both coordinates within `reach` of zero. */
collide_vec random_vec(rng *random, int reach, grain numbers);

/* Degrees of spin, up to two turns either way, and never zero. */
double random_spin(rng *random, grain numbers);

/* As people turn things: half the time it gets a new angle, and all its angles are multiples of 15 degrees.
 */
figure with_round_angles(rng *random, figure source);

/* A place on a map, 500 to 5e6 from the origin, with at most two decimals. At (500000, 5000000), which is
 * common, the fifth decimal is two bands. */
collide_vec random_offset(rng *random);

#endif
