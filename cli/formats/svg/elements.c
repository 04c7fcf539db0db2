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
    {"flowRoot", TAG_UNREAD},
    {"image", TAG_IMAGE},
    {"foreignObject", TAG_FOREIGN_OBJECT},
    {"style", TAG_STYLE},
    {"script", TAG_UNREAD},
    {"clipPath", TAG_CLIP_PATH},
    {"set", TAG_ANIMATION},
};

/* Files that are written by hand, or cut out of a web page, often declare no namespace. */
svg_tag svg_tag_of(const xml_element *element) {
    if (element->space[0] && strcmp(element->space, "http://www.w3.org/2000/svg") != 0)
        return TAG_UNDRAWN;
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (strcmp(element->name, tags[i].name) == 0)
            return tags[i].tag;
    return slice_starts_with(slice_of(element->name), "animate") ? TAG_ANIMATION : TAG_UNDRAWN;
}

const xml_element *element_after(const xml_element *element) {
    if (element->child)
        return element->child;
    while (element && !element->next)
        element = element->parent;
    return element ? element->next : NULL;
}

bool element_has_text(const xml_element *element) {
    const xml_element *child = element->child;
    while (child && !element_has_text(child))
        child = child->next;
    return child || element->text[0];
}

const char *svg_value(const xml_element *element, const char *name, const char *otherwise) {
    const char *value = xml_value(element, name);
    return value && value[0] ? value : otherwise;
}

const char *svg_href(const xml_element *element) {
    return xml_value_or(element, "href", xml_value_in(element, "http://www.w3.org/1999/xlink", "href"));
}

/* As a renderer in English without extensions, behind which Illustrator hides its own data. */
bool svg_passes_conditions(const xml_element *element) {
    const char *languages = xml_value(element, "systemLanguage");
    if (xml_value(element, "requiredExtensions"))
        return false;
    for (const char *at = languages; at && (at = strstr(at, "en")); at++)
        if ((at == languages || at[-1] == ',' || is_blank(at[-1])) && !is_letter(at[2]))
            return true;
    return !languages;
}
