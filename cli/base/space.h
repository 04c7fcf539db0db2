/* What a shape's numbers are coordinates in. A shape that declares no space joins that of the other side. */
#ifndef CLI_BASE_SPACE_H
#define CLI_BASE_SPACE_H

#include "base/arena.h"
#include "base/text.h"

typedef enum space_kind {
    SPACE_PLANE,
    SPACE_LEVEL,
    SPACE_DRAWING,     /* in its user units */
    SPACE_MILLIMETRES, /* a drawing that is sized in mm, cm or in */
    SPACE_GEOJSON,     /* the globe if the whole file is in range, and else the next */
    SPACE_UNNAMED,     /* a coordinate system of which we know only that it is not the globe */
    SPACE_PROJECTED,   /* any coordinate system but the next */
    SPACE_GLOBE,       /* longitude and latitude on WGS 84 */
} space_kind;

typedef struct space {
    space_kind kind;
    excerpt system;     /* of SPACE_PROJECTED, such as "EPSG:3857" */
    const char *world;  /* one of several worlds, depths or images, which never meet; or NULL */
    double millimetres; /* of a drawing: the size of one unit */
} space;

static inline bool space_is_globe(space_kind kind) {
    return kind == SPACE_GLOBE || kind == SPACE_GEOJSON;
}

extern const space space_of_globe, space_of_geojson, space_of_level;

/* The space that a `crs` or an SRID names: "4326", "EPSG:3857", "urn:ogc:def:crs:OGC:1.3:CRS84". */
const space *space_of_system(arena *memory, slice name);

#endif
