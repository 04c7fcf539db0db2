/* An XML document as a tree of elements, parsed by expat. The tree lives in an arena. Nothing outside the
 * text is ever opened: a DTD that it names is ignored, and a reference to an external entity is refused. */
#ifndef CLI_RECORDS_XML_H
#define CLI_RECORDS_XML_H

#include "base/arena.h"
#include "base/messages.h"
#include "base/text.h"

enum {
    MAX_XML_DEPTH = 256,
    MAX_XML_ENTITY_BYTES = 8 << 20, /* past this size, entities may no more than double a document. The
                                       default values of attributes have the same limit in all */
    MAX_XML_TREE_BYTES = 256 << 20,
};

/* `space` is the URI of the namespace, or "". `name` has no prefix. */
typedef struct xml_attribute {
    const char *space, *name, *value;
} xml_attribute;

typedef struct xml_element {
    const char *space, *name;
    const char *text; /* the character data directly inside it; "" if that is only blanks */
    const char *lead,
        *tail; /* the same with its blanks, up to the next tag: after its start, and after its end */
    const char *style_sheet; /* of the root: what the first xml-stylesheet instruction says, or NULL */
    const xml_attribute *attributes;
    size_t attribute_count;
    size_t lines_down; /* of its start tag, from the first line of the document */
    const struct xml_element *parent, *child, *next;
} xml_element;

/* The root element, or NULL and the reason with its line. Without expat, the reason names that library. */
const xml_element *xml_parse(slice text, arena *memory, problem *why);

/* The value of an attribute without a namespace, or NULL. */
const char *xml_value(const xml_element *element, const char *name);
const char *xml_value_or(const xml_element *element, const char *name, const char *otherwise);
const char *xml_value_in(const xml_element *element, const char *space, const char *name);

/* The first child of that name, in any namespace; or NULL. */
const xml_element *xml_child(const xml_element *element, const char *name);

#endif
