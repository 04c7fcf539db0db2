#include "formats/svg/elements.h"

#include <stdlib.h>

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

/* ---- References ---- */

/* Weights above the limit say why a copy is refused. The larger of two such reasons stands. */
enum {
    TOO_HEAVY = MAX_COPIED_BYTES + 1,
    TOO_NESTED,
    LOOPS,
};

/* Of two elements with one id, the first counts. */
static references index_ids(const xml_element *root) {
    references all = {0};

    for (const xml_element *element = root; element; element = element_after(element)) {
        const char *id = xml_value(element, "id");
        size_t known = all.ids.count;
        if (!id || numbering_add(&all.ids, slice_of(id)) < known)
            continue;
        all.targets = must_extend(all.targets, known, sizeof *all.targets);
        all.targets[known] = (target){element, 0};
    }
    return all;
}

void references_free(references *all) {
    numbering_free(&all->ids);
    free(all->targets);
}

target *references_find(references *all, slice address, problem *why) {
    slice id = address;
    if (!slice_take_mark(&id, '#'))
        problem_set(why,
                    id.start == id.end ? "is missing%s" : "\"%s\" is in another file, which is not opened",
                    excerpt_of(id).text);
    else if (!numbering_has(&all->ids, id))
        problem_set(why, "no element has the id \"%s\"", excerpt_of(id).text);
    else
        return &all->targets[numbering_add(&all->ids, id)];
    return NULL;
}

static target *target_of(references *all, const xml_element *use, problem *why) {
    target *found = references_find(all, slice_trim(slice_of(svg_href(use) ? svg_href(use) : "")), why);
    if (!found)
        problem_in_key(why, "href");
    return found;
}

const xml_element *references_follow(references *all, const xml_element *use, problem *why) {
    const target *found = target_of(all, use, why);
    return found ? found->element : NULL;
}

static uint32_t add_weights(uint64_t a, uint64_t b) {
    if (a >= TOO_HEAVY || b >= TOO_HEAVY)
        return (uint32_t)(a > b ? a : b);
    return (uint32_t)(a + b < TOO_HEAVY ? a + b : TOO_HEAVY);
}

static uint32_t weigh(references *all, const xml_element *element, size_t depth);

/* A target is marked LOOPS while it is weighed, so a `use` inside it that leads back finds that mark. */
static uint32_t weigh_copy(references *all, const xml_element *use, size_t depth) {
    problem ignored;
    target *copied = target_of(all, use, &ignored);
    if (copied && copied->weight == 0) {
        copied->weight = LOOPS;
        copied->weight = weigh(all, copied->element, depth + 1);
    }
    return copied ? copied->weight : 0;
}

static uint32_t weigh(references *all, const xml_element *element, size_t depth) {
    if (depth > MAX_XML_DEPTH)
        return TOO_NESTED;
    uint32_t weight = BYTES_PER_ELEMENT;
    for (size_t i = 0; i < element->attribute_count; i++) {
        size_t length = strlen(element->attributes[i].name) + strlen(element->attributes[i].value);
        weight = add_weights(weight, length < TOO_HEAVY ? length : TOO_HEAVY);
    }
    svg_tag tag = svg_tag_of(element);
    if (tag == TAG_USE)
        return add_weights(weight, weigh_copy(all, element, depth));
    for (const xml_element *child = tag_is_container(tag) ? element->child : NULL; child; child = child->next)
        weight = add_weights(weight, weigh(all, child, depth + 1));
    return weight;
}

/* Of the copies under a container, but for those that are refused on their own account. */
static uint64_t weigh_copies(references *all, const xml_element *container) {
    uint64_t total = 0;
    for (const xml_element *child = container->child; child; child = child->next) {
        svg_tag tag = svg_tag_of(child);
        uint32_t weight = tag == TAG_USE ? weigh_copy(all, child, 0) : 0;
        total += weight < TOO_HEAVY ? weight : 0;
        total += tag_is_container(tag) && tag != TAG_SYMBOL ? weigh_copies(all, child) : 0;
    }
    return total;
}

references references_of(const xml_element *root) {
    references all = index_ids(root);
    all.are_too_heavy = weigh_copies(&all, root) >= TOO_HEAVY;
    return all;
}

bool references_admit(references *all, const xml_element *use, problem *why) {
    uint32_t weight = weigh_copy(all, use, 0);
    if (weight == LOOPS)
        return problem_set(why, "it leads to an element that contains a copy of itself");
    if (weight == TOO_NESTED)
        return problem_set(why, "it nests elements beyond the limit of %d", MAX_XML_DEPTH);
    if (weight == TOO_HEAVY || all->are_too_heavy)
        return problem_set(why, "%s beyond the limit of %d MiB",
                           weight == TOO_HEAVY ? "its copy is" : "the copies in the file are together",
                           MAX_COPIED_BYTES >> 20);
    return true;
}
