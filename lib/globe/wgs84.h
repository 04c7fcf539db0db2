/* The WGS 84 ellipsoid. A place is a Vec of longitude and latitude in degrees; lengths are metres. */
#ifndef COLLIDE_GLOBE_WGS84_H
#define COLLIDE_GLOBE_WGS84_H

#include "math/aabb.h"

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

/* The shorter way between two longitudes that differ by this much: from 0 to 180. */
static inline double longitude_gap(double difference) {
    return fabs(difference - 360 * nearest_whole(difference * (1.0 / 360)));
}

/* The length of the shortest path on the surface, to about a tenth of a millimetre. */
double geodesic_distance(Vec from, Vec to);

#endif
