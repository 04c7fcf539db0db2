/* Finds elements by id, and weighs the copy that a `use` makes before anything is built from it. Each element
 * with an id is weighed once, so a few lines that would multiply into billions of shapes are refused at once.
 */
#ifndef CLI_FORMATS_SVG_REFERENCES_H
#define CLI_FORMATS_SVG_REFERENCES_H

#include "base/numbering.h"
#include "records/xml.h"

enum {
    MAX_COPIED_BYTES = 16 << 20, /* by all `use` elements together */
    BYTES_PER_ELEMENT = 64,      /* what an element counts for, besides its attributes */
};

typedef struct references {
    numbering ids;
    struct target *targets; /* by the number of the id */
    bool are_too_heavy;     /* together, so that none is made */
} references;

references references_of(const xml_element *root);
void references_free(references *all);

/* The number of the id in "#id", from 0 to ids.count - 1. False and the reason, if no element has it. */
bool references_find(references *all, slice address, size_t *number, problem *why);
const xml_element *references_element(const references *all, size_t number);

/* By its href. NULL and the reason, if it names no element of this file. */
const xml_element *references_follow(references *all, const xml_element *use, problem *why);

/* For a `use` that is not itself in a copy. Refuses one that loops, or is beyond a limit. */
bool references_admit(references *all, const xml_element *use, problem *why);

#endif
