/* What each of SVG's elements is to us, and how one refers to another. */
#ifndef CLI_FORMATS_SVG_ELEMENTS_H
#define CLI_FORMATS_SVG_ELEMENTS_H

#include "base/numbering.h"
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

/* ---- References ---- */

enum {
    MAX_COPIED_BYTES = 16 << 20, /* by all `use` elements together */
    BYTES_PER_ELEMENT = 64,      /* what an element counts for, besides its attributes */
};

/* Each is weighed once, so a few lines that would multiply into billions of copies are refused at once. */
typedef struct target {
    const xml_element *element;
    uint32_t weight; /* 0 until it is known */
} target;

typedef struct references {
    numbering ids;
    target *targets;    /* by the number of the id */
    bool are_too_heavy; /* together, so that none is made */
} references;

references references_of(const xml_element *root);
void references_free(references *all);

/* By "#id". NULL and the reason, if no element of this file has it. */
target *references_find(references *all, slice address, problem *why);

/* By its href. NULL and the reason, if it names no element of this file. */
const xml_element *references_follow(references *all, const xml_element *use, problem *why);

/* For a `use` that is not itself in a copy. Refuses one that loops, or is beyond a limit. */
bool references_admit(references *all, const xml_element *use, problem *why);

#endif
