/* Area and distance on the ellipsoid, of outlines that are drawn in degrees. */
#ifndef COLLIDE_GLOBE_MEASURE_H
#define COLLIDE_GLOBE_MEASURE_H

#include "shape/posed_outline.h"

/* Of what the solid chains enclose. */
double globe_area(const PosedOutline *posed);

typedef struct GlobeGap {
    double distance;
    Vec closest[2];
} GlobeGap;

/* The least distance between the two outlines, or INFINITY if it is not below the limit. */
GlobeGap globe_gap(const PosedOutline posed[2], double limit, Budget *budget);

#endif
