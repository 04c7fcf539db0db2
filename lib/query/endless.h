/* What two rays or lines need beyond their clipped segments: they may cross, or run together, past any cut.
 */
#ifndef COLLIDE_QUERY_ENDLESS_H
#define COLLIDE_QUERY_ENDLESS_H

#include "query/pair_storage.h"

/* If they cross, answers as query_still does and returns true. */
bool endless_crossing(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                      collide_result *result);

/* Takes what came from the cuts out of the segments' answer, which is for time t. */
void endless_uncut(const Shape *a, const Shape *b, double t, double move_length, collide_result *result);

#endif
