/* CSS selectors. A part that we do not know neither matches nor fails: it leaves the match in doubt. */
#ifndef CLI_FORMATS_SVG_SELECTORS_H
#define CLI_FORMATS_SVG_SELECTORS_H

#include <stdint.h>

#include "records/xml.h"

typedef enum match {
    MATCH_NO,
    MATCH_MAYBE,
    MATCH_YES,
} match;

/* One simple selector or combinator, which leads to the one on its left. */
typedef struct selector {
    char sign; /* one of # . [ : * and the combinators; 'e' for an element's name, '?' if it is unknown */
    char test; /* of an attribute: what stands before or in place of the =, or 0 */
    slice name, value;
    const struct selector *left, *negated;
} selector;

/* Gives the rightmost part, and adds to *specificity, which stays below 1 << 24. */
const selector *selector_read(arena *memory, slice text, uint32_t *specificity);

/* The rarest of the id, the classes and the name that a matching element must have; or else a `*`. */
selector selector_key(const selector *rightmost);

/* Gives up once *steps has passed `limit`. */
match selector_match(const selector *rightmost, const xml_element *element, uint64_t *steps, uint64_t limit);

#endif
