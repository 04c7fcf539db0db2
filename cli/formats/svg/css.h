/* CSS: the properties that bear on a shape, selectors, style sheets and the cascade. A selector with a part
 * that we do not know, a rule under a condition that we cannot decide, and each step of an animation, are in
 * doubt: the cascade refuses an element that they would change. */
#ifndef CLI_FORMATS_SVG_CSS_H
#define CLI_FORMATS_SVG_CSS_H

#include "formats/svg/values.h"

/* What a property can change, and so which elements a fault in it spoils. */
typedef enum css_role {
    ROLE_PLACE,
    ROLE_PAINT,
    ROLE_TEXT,
    ROLE_COUNT,
} css_role;

enum {
    INHERITED = 1 << 0,
    NO_ATTRIBUTE = 1 << 1, /* an attribute of that name means something else, or nothing */
    ONLY_KEYWORDS = 1 << 2,
    COLOUR = 1 << 3,
    OPACITY = 1 << 4,
    UNAPPLIED = 1 << 5, /* its keywords are the values that change nothing */
};

#define BASELINES                                                                                            \
    "auto middle central mathematical hanging text-before-edge text-top before-edge text-after-edge "        \
    "text-bottom after-edge ideographic alphabetic baseline use-script no-change reset-size"

/* With keywords, any other lone word is invalid. Where their order counts, the initial value is first. */
#define CSS_PROPERTIES(ROW)                                                                                  \
    ROW(FILL, "fill", PAINT, INHERITED | COLOUR, "none currentcolor context-fill context-stroke")            \
    ROW(STROKE, "stroke", PAINT, INHERITED | COLOUR, "none currentcolor context-fill context-stroke")        \
    ROW(COLOR, "color", PAINT, INHERITED | COLOUR, "currentcolor")                                           \
    ROW(STOP_COLOR, "stop-color", PAINT, COLOUR, "currentcolor")                                             \
    ROW(OPACITY, "opacity", PAINT, OPACITY, "")                                                              \
    ROW(FILL_OPACITY, "fill-opacity", PAINT, INHERITED | OPACITY, "")                                        \
    ROW(STROKE_OPACITY, "stroke-opacity", PAINT, INHERITED | OPACITY, "")                                    \
    ROW(STOP_OPACITY, "stop-opacity", PAINT, OPACITY, "")                                                    \
    ROW(FILL_RULE, "fill-rule", PAINT, INHERITED | ONLY_KEYWORDS, "nonzero evenodd")                         \
    ROW(STROKE_WIDTH, "stroke-width", PAINT, INHERITED, "")                                                  \
    ROW(LINECAP, "stroke-linecap", PAINT, INHERITED | ONLY_KEYWORDS, "butt round square")                    \
    ROW(LINEJOIN, "stroke-linejoin", PAINT, INHERITED | ONLY_KEYWORDS, "miter round bevel miter-clip arcs")  \
    ROW(MITERLIMIT, "stroke-miterlimit", PAINT, INHERITED, "")                                               \
    ROW(VECTOR_EFFECT, "vector-effect", PAINT, ONLY_KEYWORDS, "none non-scaling-stroke")                     \
    ROW(D, "d", PLACE, 0, NULL)                                                                              \
    ROW(X, "x", PLACE, 0, NULL)                                                                              \
    ROW(Y, "y", PLACE, 0, NULL)                                                                              \
    ROW(CX, "cx", PLACE, 0, NULL)                                                                            \
    ROW(CY, "cy", PLACE, 0, NULL)                                                                            \
    ROW(WIDTH, "width", PLACE, 0, NULL)                                                                      \
    ROW(HEIGHT, "height", PLACE, 0, NULL)                                                                    \
    ROW(R, "r", PLACE, 0, NULL)                                                                              \
    ROW(RX, "rx", PLACE, 0, NULL)                                                                            \
    ROW(RY, "ry", PLACE, 0, NULL)                                                                            \
    ROW(DISPLAY, "display", PLACE, 0, NULL)                                                                  \
    ROW(VISIBILITY, "visibility", PLACE, INHERITED | ONLY_KEYWORDS, "visible hidden collapse")               \
    ROW(OVERFLOW, "overflow", PLACE, ONLY_KEYWORDS, "hidden scroll clip visible auto")                       \
    ROW(CLIP_PATH, "clip-path", PLACE, 0, NULL)                                                              \
    ROW(CLIP_RULE, "clip-rule", PLACE, INHERITED | ONLY_KEYWORDS, "nonzero evenodd")                         \
    ROW(TRANSLATE, "translate", PLACE, NO_ATTRIBUTE, "none")                                                 \
    ROW(ROTATE, "rotate", PLACE, NO_ATTRIBUTE, "none")                                                       \
    ROW(SCALE, "scale", PLACE, NO_ATTRIBUTE, "none")                                                         \
    ROW(TRANSFORM, "transform", PLACE, 0, "none")                                                            \
    ROW(TRANSFORM_ORIGIN, "transform-origin", PLACE, 0, NULL)                                                \
    ROW(TRANSFORM_BOX, "transform-box", PLACE, NO_ATTRIBUTE | ONLY_KEYWORDS,                                 \
        "view-box fill-box content-box stroke-box border-box")                                               \
    ROW(ANIMATION, "animation", PLACE, NO_ATTRIBUTE, NULL)                                                   \
    ROW(ANIMATION_NAME, "animation-name", PLACE, NO_ATTRIBUTE, NULL)                                         \
    ROW(FONT, "font", TEXT, NO_ATTRIBUTE, NULL)                                                              \
    ROW(FONT_STYLE, "font-style", TEXT, INHERITED, "normal italic oblique")                                  \
    ROW(FONT_WEIGHT, "font-weight", TEXT, 0, "normal bold bolder lighter")                                   \
    ROW(FONT_STRETCH, "font-stretch", TEXT, INHERITED,                                                       \
        "normal ultra-condensed extra-condensed condensed semi-condensed semi-expanded expanded "            \
        "extra-expanded ultra-expanded")                                                                     \
    ROW(FONT_SIZE, "font-size", TEXT, 0,                                                                     \
        "medium xx-small x-small small large x-large xx-large xxx-large smaller larger")                     \
    ROW(FONT_FAMILY, "font-family", TEXT, INHERITED, NULL)                                                   \
    ROW(FONT_KERNING, "font-kerning", TEXT, INHERITED | NO_ATTRIBUTE, "auto normal none")                    \
    ROW(LETTER_SPACING, "letter-spacing", TEXT, INHERITED, "normal")                                         \
    ROW(WORD_SPACING, "word-spacing", TEXT, INHERITED, "normal")                                             \
    ROW(TEXT_ANCHOR, "text-anchor", TEXT, INHERITED | ONLY_KEYWORDS, "start middle end")                     \
    ROW(DOMINANT_BASELINE, "dominant-baseline", TEXT, INHERITED | ONLY_KEYWORDS, BASELINES)                  \
    ROW(ALIGNMENT_BASELINE, "alignment-baseline", TEXT, ONLY_KEYWORDS, BASELINES)                            \
    ROW(BASELINE_SHIFT, "baseline-shift", TEXT, 0, "baseline sub super")                                     \
    ROW(WHITE_SPACE, "white-space", TEXT, INHERITED | NO_ATTRIBUTE | ONLY_KEYWORDS,                          \
        "normal nowrap pre-line pre pre-wrap break-spaces")                                                  \
    ROW(DIRECTION, "direction", TEXT, UNAPPLIED, "ltr")                                                      \
    ROW(WRITING_MODE, "writing-mode", TEXT, UNAPPLIED, "horizontal-tb lr lr-tb rl rl-tb")                    \
    ROW(TEXT_TRANSFORM, "text-transform", TEXT, UNAPPLIED | NO_ATTRIBUTE, "none")                            \
    ROW(FONT_VARIANT, "font-variant", TEXT, UNAPPLIED, "normal none")                                        \
    ROW(FONT_VARIANT_CAPS, "font-variant-caps", TEXT, UNAPPLIED | NO_ATTRIBUTE, "normal")                    \
    ROW(FONT_FEATURES, "font-feature-settings", TEXT, UNAPPLIED | NO_ATTRIBUTE, "normal")                    \
    ROW(FONT_VARIATIONS, "font-variation-settings", TEXT, UNAPPLIED | NO_ATTRIBUTE, "normal")                \
    ROW(FONT_SIZE_ADJUST, "font-size-adjust", TEXT, UNAPPLIED, "none")                                       \
    ROW(KERNING, "kerning", TEXT, UNAPPLIED, "auto")                                                         \
    ROW(GLYPH_ORIENTATION, "glyph-orientation-horizontal", TEXT, UNAPPLIED, "0 0deg")                        \
    ROW(CLIP, "clip", PLACE, UNAPPLIED, "auto")                                                              \
    ROW(OFFSET, "offset", PLACE, UNAPPLIED | NO_ATTRIBUTE, "none")                                           \
    ROW(OFFSET_PATH, "offset-path", PLACE, UNAPPLIED | NO_ATTRIBUTE, "none")                                 \
    ROW(ZOOM, "zoom", PLACE, UNAPPLIED | NO_ATTRIBUTE, "normal 1 100%")                                      \
    ROW(ALL, "all", PLACE, UNAPPLIED | NO_ATTRIBUTE, "")

#define AS_ENUMERATOR(id, ...) CSS_##id,
typedef enum css_property {
    CSS_PROPERTIES(AS_ENUMERATOR) CSS_PROPERTY_COUNT,
} css_property;

typedef struct css_definition {
    const char *name;
    size_t length;
    css_role role;
    unsigned traits;
    const char *keywords;
} css_definition;

extern const css_definition css_definitions[CSS_PROPERTY_COUNT];

typedef struct css_style {
    slice values[CSS_PROPERTY_COUNT]; /* trimmed; empty for the initial value */
    double ems[CSS_PROPERTY_COUNT];   /* the font size where each was declared */
    double font_size, root_font_size; /* NaN if it cannot be read */
    double font_weight;
    const struct variable *variables;
    const problem *faults[ROLE_COUNT]; /* of the element or one around it; or NULL */
} css_style;

/* CSS_PROPERTY_COUNT for one that cannot change a shape. */
css_property css_property_named(slice name);

/* False for a value that every renderer passes over. One that we merely cannot read is valid. */
bool css_is_valid(css_property property, slice value);

static inline bool css_is_set(const css_style *style, css_property property) {
    return style->values[property].start != style->values[property].end;
}

static inline bool css_is(const css_style *style, css_property property, const char *keyword) {
    return css_is_set(style, property) && slice_is_name(style->values[property], keyword);
}

/* Whether it is set to anything but `none`. */
static inline bool css_is_on(const css_style *style, css_property property) {
    return css_is_set(style, property) && !css_is(style, property, "none");
}

/* The place of its value among its keywords: 0 if it is not set, and -1 if it is none of them. */
int css_choice(const css_style *style, css_property property);

/* The opacity of a colour, or NaN if that is no colour that we can read. */
double css_alpha(slice colour);

/* A number or a percentage; 1 if it is empty, and NaN if it is anything else. */
double css_fraction(slice value);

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
    const selector *selector; /* or NULL */
    slice source;             /* what a message calls it */
    bool is_in_doubt;
    uint64_t rank;
    const declaration *declarations;
    const struct css_rule *next;
} css_rule;

/* Set `in`, and leave the rest zero. */
typedef struct css_sheet {
    task *in;
    dictionary ids;   /* the drawing's; each value is a `target` */
    dictionary rules; /* by their keys; each value is the first of a list */
    uint64_t count, steps;
    arena scratch;
} css_sheet;

/* Refuses a sheet that could change any element, and is not read. */
void css_read_sheets(css_sheet *sheet, const xml_element *root);

/* The list of the rules with that key. */
const css_rule *css_rules_for(css_sheet *sheet, char sign, slice name);

/* The text with blanks for its comments. */
slice css_without_comments(arena *memory, const char *text);

/* Passes over those that cannot change a shape. */
bool css_take_declaration(slice *rest, declaration *next);

/* What the root inherits. */
#define INITIAL_STYLE ((css_style){.font_size = 16, .root_font_size = 16, .font_weight = 400})

void css_compute(css_sheet *sheet, const xml_element *element, const css_style *parent, css_style *style);

/* For a definition, which inherits from the elements around it and not from one that refers to it. */
void css_compute_in_place(css_sheet *sheet, const xml_element *element, css_style *style);

/* ---- What each of SVG's elements is to us, and how one refers to another ---- */

typedef enum svg_tag {
    TAG_RECT,
    TAG_CIRCLE,
    TAG_ELLIPSE,
    TAG_LINE,
    TAG_POLYLINE,
    TAG_POLYGON,
    TAG_PATH, /* the last of the shapes */
    TAG_TEXT,
    TAG_IMAGE,
    TAG_FOREIGN_OBJECT,
    TAG_UNREAD, /* the last that is an object */
    TAG_USE,
    TAG_GROUP, /* the first of the containers */
    TAG_LINK,
    TAG_SWITCH,
    TAG_SVG,
    TAG_SYMBOL, /* the last of them, and the last that may be drawn */
    TAG_CLIP_PATH,
    TAG_ANIMATION,
    TAG_STYLE,
    TAG_SCRIPT,
    TAG_UNDRAWN, /* a definition, a description, or an element that is not SVG's */
} svg_tag;

svg_tag svg_tag_of(const xml_element *element);

static inline bool tag_is_container(svg_tag tag) {
    return tag >= TAG_GROUP && tag <= TAG_SYMBOL;
}

/* The next in document order, or NULL. */
const xml_element *element_after(const xml_element *element);

/* An attribute that is empty counts as missing. */
const char *svg_value(const xml_element *element, const char *name, const char *otherwise);

/* With or without the xlink namespace; or NULL. */
const char *svg_href(const xml_element *element);

/* Whether there is any text in it, at any depth. */
bool element_has_text(const xml_element *element);

/* Whether its conditional attributes let it be drawn. */
bool svg_passes_conditions(const xml_element *element);

/* Each is weighed once, so a few lines that would multiply into billions of copies are refused at once. */
typedef struct target {
    const xml_element *element;
    uint32_t weight;        /* 0 until it is known */
    struct last_clip *clip; /* of a clip path */
} target;

/* Returns whether all copies together are too heavy, so that none is made. */
bool references_index(css_sheet *sheet, const xml_element *root);

/* By "#id", or by the element's href. NULL if no element of this file has that id. */
target *references_find(const css_sheet *sheet, slice address);
const xml_element *references_follow(const css_sheet *sheet, const xml_element *element);

/* Says why an address finds nothing. */
_Noreturn void references_refuse(task *in, const cJSON *at, slice address);

/* For a `use` that is not itself in a copy. Refuses one that loops, or is beyond a limit. */
void references_admit(css_sheet *sheet, const xml_element *use, bool are_too_heavy);

#endif
