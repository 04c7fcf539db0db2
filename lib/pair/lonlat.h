/* A pair in longitude and latitude: the plane's relation and common points, measured on the ellipsoid. */
#ifndef COLLIDE_PAIR_LONLAT_H
#define COLLIDE_PAIR_LONLAT_H

#include "globe/wgs84.h"
#include "pair/dispatch.h"

/* As pair_answer. A gap that only `within` asks for is sought no further, and may be INFINITY. */
collide_status lonlat_answer(const Shape *a, const Shape *b, const collide_query *query,
                             collide_fields wanted, Budget *budget, collide_result *result);

/* The touch band, in the unit of the query's distances. */
static inline double distance_band(const collide_query *query, double scale) {
    return COLLIDE_BAND * scale * (query->lonlat ? MOST_METRES_PER_DEGREE : 1);
}

#endif
