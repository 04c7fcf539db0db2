/* Seeded shapes in longitude and latitude, which favour the poles and the antimeridian. */
#ifndef GLOBE_PLACES_H
#define GLOBE_PLACES_H

#include "collide.h"
#include "support/rng.h"

typedef struct region {
    collide_vec centre, half;
} region;

/* A point, a segment, a triangle or a circle. */
typedef struct place {
    collide_vec corners[3];
    int corner_count;
    double radius; /* of a circle about its one corner */
} place;

region random_region(rng *random);
place random_place(rng *random, region around);

/* It points into the place. */
collide_spec place_spec(const place *shape);

/* A point of its outline, which it runs along as u goes from 0 to 1. */
collide_vec place_at(const place *shape, double u);

collide_shape *shape_of_spec(collide_spec spec);

#endif
