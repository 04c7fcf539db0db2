/* Well-known text (OGC Simple Features), with the circular arcs of SQL/MM and the SRID of PostGIS. */
#ifndef CLI_SHAPE_WKT_H
#define CLI_SHAPE_WKT_H

#include "records/reading.h"

/* Whether a text that is not empty starts like WKT, even of a type that is unknown. */
bool wkt_starts(slice text);

/* The whole of `text`, which may end in a `#` comment. Z and M are ignored. */
bool shape_read_wkt(reading *in, slice text, shape_input *shape);

#endif
