/* Well-known text (OGC Simple Features), with the circular arcs of SQL/MM and the SRID of PostGIS. */
#ifndef CLI_SHAPE_WKT_H
#define CLI_SHAPE_WKT_H

#include "records/reading.h"

/* The whole of `text`, which may end in a `#` comment. Z and M are ignored. */
bool shape_read_wkt(reading *in, slice text, shape_input *shape);

#endif
