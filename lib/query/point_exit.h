/* The way out for a point inside polygons that abut, as countries and tiles do, with no union built. */
#ifndef COLLIDE_QUERY_POINT_EXIT_H
#define COLLIDE_QUERY_POINT_EXIT_H

#include "query/terrain.h"

/* Sets the depth and the normal that terrain_overlap would, or returns false to decline. */
bool point_exit(const Terrain *terrain, bool of_all, collide_result *result);

#endif
