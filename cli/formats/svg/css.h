/* The CSS cascade, for the properties that bear on a shape. From weak to strong: what is inherited, an
 * attribute, the rules by specificity and order, the `style` attribute, and then what is `!important`. */
#ifndef CLI_FORMATS_SVG_CSS_H
#define CLI_FORMATS_SVG_CSS_H

#include <stdint.h>

#include "records/xml.h"

/* One rule, or one group's value, can reach every element, so the work is bounded as a whole. A step is a
 * byte that is compared or handed to an element. */
enum {
    MAX_CSS_STEPS = 200000000
};

typedef enum css_property {
    CSS_FILL,
    CSS_FILL_RULE,
    CSS_STROKE,
    CSS_STROKE_WIDTH,
    CSS_COLOR,
    CSS_VISIBILITY,
    CSS_MARKER,
    CSS_MARKER_START,
    CSS_MARKER_MID,
    CSS_MARKER_END, /* the last that is inherited as text */
    CSS_FONT_SIZE,
    CSS_DISPLAY,
    CSS_OVERFLOW,
    CSS_CLIP_PATH,
    CSS_MASK,
    CSS_FILTER,
    CSS_TRANSFORM,
    CSS_TRANSFORM_ORIGIN,
    CSS_TRANSFORM_BOX,
    CSS_X,
    CSS_Y,
    CSS_WIDTH,
    CSS_HEIGHT,
    CSS_CX,
    CSS_CY,
    CSS_R,
    CSS_RX,
    CSS_RY,
    CSS_D,
    CSS_PROPERTY_COUNT,
} css_property;

extern const char *const css_names[CSS_PROPERTY_COUNT];

/* Trimmed values, which point into the document; empty for the initial value. */
typedef struct css_style {
    slice values[CSS_PROPERTY_COUNT];
} css_style;

/* Set `memory`, and leave the rest zero. */
typedef struct css_sheet {
    arena *memory;
    buffer rules;
    bool has_unread_rules; /* with selectors or conditions that we do not know */
    uint64_t steps;
} css_sheet;

/* Reads every `style` element of the document. */
void css_read_sheets(css_sheet *sheet, const xml_element *root);
void css_free(css_sheet *sheet);

/* False once the document has taken MAX_CSS_STEPS. */
bool css_compute(css_sheet *sheet, const xml_element *element, const css_style *parent, css_style *style);

static inline bool css_is_set(const css_style *style, css_property property) {
    return style->values[property].start != style->values[property].end;
}

/* In any letter case. */
bool css_is(const css_style *style, css_property property, const char *keyword);

/* Whether it is set to anything but `none`. */
bool css_is_on(const css_style *style, css_property property);

#endif
