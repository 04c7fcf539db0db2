#include "formats/svg/elements.h"

static const struct {
    const char *name;
    svg_tag tag;
} tags[] = {
    {"path", TAG_PATH},
    {"g", TAG_GROUP},
    {"rect", TAG_RECT},
    {"use", TAG_USE},
    {"circle", TAG_CIRCLE},
    {"ellipse", TAG_ELLIPSE},
    {"line", TAG_LINE},
    {"polyline", TAG_POLYLINE},
    {"polygon", TAG_POLYGON},
    {"a", TAG_LINK},
    {"switch", TAG_SWITCH},
    {"svg", TAG_SVG},
    {"symbol", TAG_SYMBOL},
    {"text", TAG_TEXT},
    {"flowRoot", TAG_TEXT},
    {"image", TAG_IMAGE},
    {"foreignObject", TAG_FOREIGN_OBJECT},
    {"style", TAG_STYLE},
    {"script", TAG_ANIMATION},
    {"set", TAG_ANIMATION},
};

static const char *const undrawn[] = {
    "defs", "title",  "desc",   "metadata", "linearGradient", "radialGradient", "pattern", "clipPath",
    "mask", "marker", "filter", "font",     "font-face",      "view",           "cursor",  "color-profile",
};

/* Files that are written by hand, or cut out of a web page, often declare no namespace. */
svg_tag svg_tag_of(const xml_element *element) {
    if (element->space[0] && strcmp(element->space, "http://www.w3.org/2000/svg") != 0)
        return TAG_UNDRAWN;
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (strcmp(element->name, tags[i].name) == 0)
            return tags[i].tag;
    for (size_t i = 0; i < COUNT_OF(undrawn); i++)
        if (strcmp(element->name, undrawn[i]) == 0)
            return TAG_UNDRAWN;
    return slice_starts_with(slice_of(element->name), "animate") ? TAG_ANIMATION : TAG_UNKNOWN;
}

const xml_element *element_after(const xml_element *element) {
    if (element->child)
        return element->child;
    while (element && !element->next)
        element = element->parent;
    return element ? element->next : NULL;
}

void omissions_write(buffer *out, unsigned omissions) {
    static const char *const names[] = {
        "stroke width",
        "text",
        "images",
        "clipping",
        "masks",
        "markers",
        "filters",
        "animation or scripts",
        "foreign objects",
        "unknown elements",
        "CSS beyond plain class, id and element selectors",
        "elements of no size",
    };
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (omissions >> i & 1U) {
            buffer_printf(out, "%s%s", separator, names[i]);
            separator = ", ";
        }
    }
}
