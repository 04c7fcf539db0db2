/* Knows files that hold no records by their first bytes. */
#ifndef CLI_RECORDS_FILE_MARKS_H
#define CLI_RECORDS_FILE_MARKS_H

#include "base/text.h"

#define TO_GEOJSON "; convert it to GeoJSON, as with ogr2ogr"

/* Why the file that starts with `head` is not read, or NULL. *may_change says that more bytes could tell. */
const char *unread_file_cause(slice head, bool *may_change);

#endif
