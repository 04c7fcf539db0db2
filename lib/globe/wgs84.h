/* The WGS 84 ellipsoid. A place is a Vec of longitude and latitude in degrees; lengths are metres. */
#ifndef COLLIDE_GLOBE_WGS84_H
#define COLLIDE_GLOBE_WGS84_H

#include "math/aabb.h"
#include "math/simd.h"

#define EQUATOR_RADIUS 6378137.0
#define FLATTENING (1 / 298.257223563)
#define POLAR_RADIUS (EQUATOR_RADIUS * (1 - FLATTENING))
#define ECCENTRICITY_SQUARED (FLATTENING * (2 - FLATTENING))

/* Of curvature: along the meridian at the equator, and at a pole. */
#define LEAST_RADIUS (EQUATOR_RADIUS * (1 - ECCENTRICITY_SQUARED))
#define GREATEST_RADIUS (EQUATOR_RADIUS / (1 - FLATTENING))

#define RADIANS_PER_DEGREE (PI / 180)
#define MOST_METRES_PER_DEGREE (GREATEST_RADIUS * RADIANS_PER_DEGREE)

/* Files go a little past a pole by rounding, and past the antimeridian to keep a shape in one piece. */
static inline bool aabb_is_on_globe(Aabb box) {
    return max2(-box.min.y, box.max.y) <= 90 + 1e-6 && max2(-box.min.x, box.max.x) <= 540;
}

/* The same angles, from -180 to 180. Adding so large a number rounds to a whole one. */
static inline Lanes lanes_wrapped(Lanes degrees) {
    return degrees - 360 * ((degrees * (1.0 / 360) + 0x1.8p52) - 0x1.8p52);
}

typedef struct Turns {
    Lanes cos, sin;
} Turns;

/* Of two angles at once, to a few roundings, in a third of libm's time: a quarter of each goes into the
 * series, and is doubled twice. */
static inline Turns turns_of_degrees(Lanes degrees) {
    Lanes x = lanes_wrapped(degrees) * (RADIANS_PER_DEGREE / 4), square = x * x, sine = {1, 1},
          cosine = {1, 1};
#pragma GCC unroll 8
    for (int n = 16; n > 0; n -= 2) {
        sine = 1 - square * (1.0 / (n * (n + 1))) * sine;
        cosine = 1 - square * (1.0 / (n * (n - 1))) * cosine;
    }
    sine *= x;
    Turns half = {(cosine - sine) * (cosine + sine), 2 * sine * cosine};
    return (Turns){(half.cos - half.sin) * (half.cos + half.sin), 2 * half.sin * half.cos};
}

/* The length of the shortest path on the surface, to a few parts in 1e9. */
double geodesic_distance(Vec from, Vec to);

#endif
