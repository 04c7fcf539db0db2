/* What each of SVG's elements is to us. */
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
    TAG_TEXT,
    TAG_IMAGE,
    TAG_FOREIGN_OBJECT,
    TAG_UNREAD, /* the last that is an object */
    TAG_USE,
    TAG_GROUP, /* the first of the containers */
    TAG_LINK,
    TAG_SWITCH,
    TAG_SVG,
    TAG_SYMBOL, /* the last of them, and the last that may be drawn */
    TAG_CLIP_PATH,
    TAG_ANIMATION,
    TAG_STYLE,
    TAG_UNDRAWN, /* a definition, a description, or an element that is not SVG's */
} svg_tag;

svg_tag svg_tag_of(const xml_element *element);

static inline bool tag_is_container(svg_tag tag) {
    return tag >= TAG_GROUP && tag <= TAG_SYMBOL;
}

/* The next in document order, or NULL. */
const xml_element *element_after(const xml_element *element);

/* An attribute that is empty counts as missing. */
const char *svg_value(const xml_element *element, const char *name, const char *otherwise);

/* With or without the xlink namespace; or NULL. */
const char *svg_href(const xml_element *element);

/* Whether there is any text in it, at any depth. */
bool element_has_text(const xml_element *element);

/* Whether its conditional attributes let it be drawn. */
bool svg_passes_conditions(const xml_element *element);

#endif
