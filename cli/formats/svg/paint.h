/* What of an element is painted. Colours matter only in that one may be wholly transparent. */
#ifndef CLI_FORMATS_SVG_PAINT_H
#define CLI_FORMATS_SVG_PAINT_H

#include "formats/svg/drawing.h"
#include "formats/svg/region.h"

typedef struct paints {
    bool has_fill, has_stroke;
} paints;

/* `outline` may be NULL. */
bool paints_read(drawing *d, const placed_element *at, const collide_path *outline, paints *found);

/* With what `rule` fills. */
bool stroke_region(drawing *d, const placed_element *at, shape_input figure, collide_fill_rule rule,
                   region *painted);

/* By fill-rule or clip-rule. */
static inline collide_fill_rule rule_of(const css_style *style, css_property property) {
    return css_is(style, property, "evenodd") ? COLLIDE_FILL_EVENODD : COLLIDE_FILL_NONZERO;
}

#endif
