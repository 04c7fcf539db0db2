/* What each of SVG's elements is to us, and what a drawing may hold that we do not apply. */
#ifndef CLI_FORMATS_SVG_ELEMENTS_H
#define CLI_FORMATS_SVG_ELEMENTS_H

#include "records/xml.h"

typedef enum svg_tag {
    TAG_RECT,
    TAG_CIRCLE,
    TAG_ELLIPSE,
    TAG_LINE,
    TAG_POLYLINE,
    TAG_POLYGON,
    TAG_PATH, /* the last of the shapes */
    TAG_USE,
    TAG_GROUP, /* the first of the containers */
    TAG_LINK,
    TAG_SWITCH,
    TAG_SVG,
    TAG_SYMBOL, /* the last of them */
    TAG_TEXT,
    TAG_IMAGE,
    TAG_FOREIGN_OBJECT,
    TAG_UNKNOWN, /* the last that may be drawn */
    TAG_ANIMATION,
    TAG_STYLE,
    TAG_UNDRAWN, /* a definition, a description, or an editor's note in a namespace of its own */
} svg_tag;

svg_tag svg_tag_of(const xml_element *element);

static inline bool tag_is_container(svg_tag tag) {
    return tag >= TAG_GROUP && tag <= TAG_SYMBOL;
}

/* The next in document order, or NULL. */
const xml_element *element_after(const xml_element *element);

/* A set of these is an `unsigned`. */
typedef enum omission {
    OMITS_STROKE_WIDTH = 1 << 0,
    OMITS_TEXT = 1 << 1,
    OMITS_IMAGES = 1 << 2,
    OMITS_CLIPPING = 1 << 3,
    OMITS_MASKS = 1 << 4,
    OMITS_MARKERS = 1 << 5,
    OMITS_FILTERS = 1 << 6,
    OMITS_ANIMATION = 1 << 7,
    OMITS_FOREIGN_OBJECTS = 1 << 8,
    OMITS_UNKNOWN_ELEMENTS = 1 << 9,
    OMITS_CSS_RULES = 1 << 10,
    OMITS_EMPTY_ELEMENTS = 1 << 11,
} omission;

/* "stroke width, text" */
void omissions_write(buffer *out, unsigned omissions);

#endif
