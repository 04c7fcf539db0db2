/* A pair in longitude and latitude: the plane's relation and common points, measured on the ellipsoid. */
#ifndef COLLIDE_PAIR_LONLAT_H
#define COLLIDE_PAIR_LONLAT_H

#include "globe/wgs84.h"
#include "pair/dispatch.h"

PairQuery lonlat_answer;

/* What answers the query's pairs. */
static inline PairQuery *answerer_for(const collide_query *query) {
    return query->lonlat ? lonlat_answer : pair_answer_within;
}

/* The touch band, in the unit of the query's distances. */
static inline double distance_band(const collide_query *query, double scale) {
    return COLLIDE_BAND * scale * (query->lonlat ? MOST_METRES_PER_DEGREE : 1);
}

#endif
