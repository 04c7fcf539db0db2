/* Cuts a curved track where it turns back, or where it stops nearing the origin or leaving it. Wiggles
 * smaller than `negligible` are left in. Both functions give the cuts in order, with the two ends, and return
 * how many. */
#ifndef COLLIDE_CURVE_SCAN_H
#define COLLIDE_CURVE_SCAN_H

#include "curve/track.h"

#define MAX_SCAN_CUTS 16

/* Needs only the track's arcs and slopes, as track_difference gives them. */
int track_cusps(const Track *track, double negligible, Sample cuts[MAX_SCAN_CUTS]);

int track_feet(const Track *track, double negligible, Sample cuts[MAX_SCAN_CUTS]);

#endif
