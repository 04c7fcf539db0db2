#include "formats/svg/css.h"

/* Files that are written by hand, or cut out of a web page, often declare no namespace. */
svg_tag svg_tag_of(const xml_element *element) {
    static const char *const names[TAG_UNDRAWN] = {
        "rect",   "circle", "ellipse",       "line",     "polyline", "polygon", "path",
        "text",   "image",  "foreignObject", "flowRoot", "use",      "g",       "a",
        "switch", "svg",    "symbol",        "clipPath", "set",      "style",   "script"};
    if (element->space[0] && strcmp(element->space, "http://www.w3.org/2000/svg") != 0)
        return TAG_UNDRAWN;
    for (svg_tag tag = 0; tag < TAG_UNDRAWN; tag++)
        if (element->name[0] == names[tag][0] && strcmp(element->name, names[tag]) == 0)
            return tag;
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

/* Weights above the limit say why a copy is refused. The larger of two such reasons stands. */
enum {
    BYTES_PER_ELEMENT = 64,      /* what an element counts for, besides its attributes */
    MAX_COPIED_BYTES = 16 << 20, /* by all `use` elements together */
    TOO_HEAVY,
    TOO_NESTED,
    LOOPS,
};

target *references_find(const css_sheet *sheet, slice address) {
    const entry *found =
        slice_take_mark(&address, '#') ? dictionary_find(&sheet->ids, slice_trim(address)) : NULL;
    return found ? found->value : NULL;
}

const xml_element *references_follow(const css_sheet *sheet, const xml_element *element) {
    const target *found = svg_href(element) ? references_find(sheet, slice_of(svg_href(element))) : NULL;
    return found ? found->element : NULL;
}

void references_refuse(task *in, const cJSON *at, slice address) {
    bool is_id = slice_take_mark(&address, '#');
    refuse(in, at,
           is_id                          ? "no element has the id \"%s\""
           : address.start == address.end ? "is missing%s"
                                          : "\"%s\" is in another file, which is not opened",
           SHOWN(address));
}

static uint32_t add_weights(uint64_t a, uint64_t b) {
    if (a >= TOO_HEAVY || b >= TOO_HEAVY)
        return (uint32_t)(a > b ? a : b);
    return (uint32_t)(a + b < TOO_HEAVY ? a + b : TOO_HEAVY);
}

static uint32_t weigh(const css_sheet *sheet, const xml_element *element, size_t depth);

/* A target is marked LOOPS while it is weighed, so a `use` inside it that leads back finds that mark. */
static uint32_t weigh_copy(const css_sheet *sheet, const xml_element *use, size_t depth) {
    target *copied = svg_href(use) ? references_find(sheet, slice_of(svg_href(use))) : NULL;
    if (copied && copied->weight == 0) {
        copied->weight = LOOPS;
        copied->weight = depth < MAX_XML_DEPTH ? weigh(sheet, copied->element, depth + 1) : TOO_NESTED;
    }
    return copied ? copied->weight : 0;
}

static uint32_t weigh(const css_sheet *sheet, const xml_element *element, size_t depth) {
    svg_tag tag = svg_tag_of(element);
    uint32_t weight = add_weights(BYTES_PER_ELEMENT, tag == TAG_USE ? weigh_copy(sheet, element, depth) : 0);
    for (size_t i = 0; i < element->attributes.count; i++) {
        size_t length =
            strlen(element->attributes.items[i].name) + strlen(element->attributes.items[i].value);
        weight = add_weights(weight, length < TOO_HEAVY ? length : TOO_HEAVY);
    }
    for (const xml_element *child = tag_is_container(tag) ? element->child : NULL; child; child = child->next)
        weight = add_weights(weight, depth < MAX_XML_DEPTH ? weigh(sheet, child, depth + 1) : TOO_NESTED);
    return weight;
}

/* Of the copies under a container, but for those that are refused on their own account. */
static uint64_t weigh_copies(const css_sheet *sheet, const xml_element *container) {
    uint64_t total = 0;
    for (const xml_element *child = container->child; child; child = child->next) {
        svg_tag tag = svg_tag_of(child);
        uint32_t weight = tag == TAG_USE ? weigh_copy(sheet, child, 0) : 0;
        total += (weight < TOO_HEAVY ? weight : 0) +
                 (tag_is_container(tag) && tag != TAG_SYMBOL ? weigh_copies(sheet, child) : 0);
    }
    return total;
}

/* Of two elements with one id, the first counts. */
bool references_index(css_sheet *sheet, const xml_element *root) {
    const xml_element *element = root;
    do {
        entry *id = xml_value(element, "id")
                        ? dictionary_add(sheet->in->memory, &sheet->ids, slice_of(xml_value(element, "id")))
                        : NULL;
        if (id && !id->value)
            id->value = NEW(sheet->in->memory, target, .element = element);
    } while ((element = element_after(element)));
    return weigh_copies(sheet, root) >= TOO_HEAVY;
}

void references_admit(css_sheet *sheet, const xml_element *use, bool are_too_heavy) {
    uint32_t weight = weigh_copy(sheet, use, 0);
    if (weight == LOOPS)
        refuse(sheet->in, &use->place, "it leads to an element that contains a copy of itself");
    if (weight == TOO_NESTED)
        refuse(sheet->in, &use->place, "it nests elements beyond the limit of %d", MAX_XML_DEPTH);
    if (weight == TOO_HEAVY || are_too_heavy)
        refuse(sheet->in, &use->place, "%s beyond the limit of %d MiB",
               weight == TOO_HEAVY ? "its copy is" : "the copies in the file are together",
               MAX_COPIED_BYTES >> 20);
}
