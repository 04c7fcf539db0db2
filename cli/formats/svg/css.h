/* CSS: selectors, style sheets and the cascade. A selector with a part that we do not know, a rule under a
 * condition that we cannot decide, and each step of an animation, are in doubt: the cascade refuses an
 * element that they would change. */
#ifndef CLI_FORMATS_SVG_CSS_H
#define CLI_FORMATS_SVG_CSS_H

#include "formats/svg/elements.h"
#include "formats/svg/properties.h"

/* ---- Selectors ---- */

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

/* Gives up once *steps has passed MAX_CSS_STEPS. */
match selector_match(const selector *rightmost, const xml_element *element, uint64_t *steps);

/* ---- Style sheets ---- */

/* One rule, or one group's value, can reach every element, so the work is bounded as a whole. A step is about
 * a byte that is compared or handed to an element. */
enum {
    MAX_CSS_STEPS = 200000000
};

/* A declaration's rank is its rule's specificity and place in the document, or one of these. */
#define RANK_OF_INLINE (UINT64_C(1) << 56)
#define RANK_OF_ANIMATION (UINT64_C(1) << 57)
#define RANK_OF_IMPORTANT (UINT64_C(1) << 58)

/* Beside those of selectors, the signs of a rule's key: the name of some @keyframes, the address of an
 * element that is animated, and the family of a @font-face. */
enum {
    KEY_KEYFRAMES = '@',
    KEY_ANIMATED = '&',
    KEY_FONT_FACE = 'f',
};

typedef struct declaration {
    css_property property; /* CSS_PROPERTY_COUNT for a custom one */
    bool is_important;
    slice name, value;
    const struct declaration *next;
} declaration;

typedef struct css_rule {
    selector key;
    const selector *selector; /* or NULL */
    slice source;             /* what a message calls it */
    bool is_in_doubt;
    uint64_t rank;
    const declaration *declarations;
} css_rule;

/* Set `memory`, and leave the rest zero. */
typedef struct css_sheet {
    arena *memory;
    css_rule *rules; /* sorted by key */
    size_t count;
    uint64_t steps;
} css_sheet;

/* False if there is a sheet that could change any element, and is not read. */
bool css_read_sheets(css_sheet *sheet, const xml_element *root, references *ids, problem *why);

/* The first rule with that key, or NULL; and then the one after a rule. */
const css_rule *css_first_rule(const css_sheet *sheet, char sign, slice name);
const css_rule *css_next_rule(const css_sheet *sheet, const css_rule *rule);

/* The text with blanks for its comments. */
slice css_without_comments(arena *memory, const char *text);

/* Passes over those that cannot change a shape. */
bool css_take_declaration(slice *rest, declaration *next);

/* ---- The cascade ---- */

/* What the root inherits. */
#define INITIAL_STYLE ((css_style){.font_size = 16, .root_font_size = 16, .font_weight = 400})

void css_compute(css_sheet *sheet, const xml_element *element, const css_style *parent, css_style *style);

/* For a definition, which inherits from the elements around it and not from one that refers to it. */
void css_compute_in_place(css_sheet *sheet, const xml_element *element, css_style *style);

/* Keeps `why`, under the element's name and line, unless the role has a fault already. Returns false. */
bool css_add_fault(arena *memory, css_style *style, css_role role, const xml_element *element,
                   const problem *why);

#endif
