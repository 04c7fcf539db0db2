/* Finds what a `use` copies, and weighs the copy before anything is built from it. Each element with an id is
 * weighed once, so a few lines that would multiply into billions of shapes are refused at once. */
#ifndef CLI_FORMATS_SVG_REFERENCES_H
#define CLI_FORMATS_SVG_REFERENCES_H

#include <stdint.h>

#include "base/numbering.h"
#include "input/xml.h"

enum {
    MAX_COPIED_BYTES = 32 << 20, /* by all `use` elements together */
    BYTES_PER_ELEMENT = 64,      /* what an element counts for, besides its attributes */
};

typedef struct references {
    numbering ids;
    struct target *targets; /* by the number of the id */
    buffer key;
    uint64_t copied;
} references;

references references_of(const xml_element *root);
void references_free(references *all);

/* NULL and the reason, if it names no element of this file. */
const xml_element *references_follow(references *all, const xml_element *use, problem *why);

/* Counts the copy, with all the copies in it, toward the limit; or refuses one that loops or exceeds it. */
bool references_admit(references *all, const xml_element *use, problem *why);

#endif
