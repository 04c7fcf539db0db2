/* The closest places of two short stretches. */
#ifndef COLLIDE_GLOBE_CLOSEST_H
#define COLLIDE_GLOBE_CLOSEST_H

#include "globe/measure.h"
#include "globe/stretch.h"

/* Lowers `best` to the gap of the two, if that is less. Each must turn so little that the distance from a
 * place has at most one minimum inside it. */
void stretches_lower_gap(const Stretch *a, const Stretch *b, GlobeGap *best);

#endif
