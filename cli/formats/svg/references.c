#include "formats/svg/references.h"

#include <stdlib.h>

#include "formats/svg/elements.h"

/* Weights above the limit say why a copy is refused. The larger of two such reasons stands. */
enum {
    TOO_HEAVY = MAX_COPIED_BYTES + 1,
    TOO_NESTED,
    LOOPS,
};

typedef struct target {
    const xml_element *element;
    uint32_t weight; /* 0 until it is known */
} target;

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

bool references_find(references *all, slice address, size_t *number, problem *why) {
    if (slice_length(address) == 0)
        return problem_set(why, "is missing");
    if (*address.start != '#')
        return problem_set(why, "\"%s\" is in another file, which is not opened", excerpt_of(address).text);
    address.start++;
    if (!numbering_has(&all->ids, address))
        return problem_set(why, "no element has the id \"%s\"", excerpt_of(address).text);
    *number = numbering_add(&all->ids, address);
    return true;
}

const xml_element *references_element(const references *all, size_t number) {
    return all->targets[number].element;
}

static target *target_of(references *all, const xml_element *use, problem *why) {
    const char *href = svg_href(use);
    size_t number = 0;
    if (references_find(all, slice_trim(slice_of(href ? href : "")), &number, why))
        return &all->targets[number];
    problem_in_key(why, "href");
    return NULL;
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
