/* The CSS cascade. From weak to strong: what is inherited, an attribute, the rules by specificity and order,
 * the `style` attribute, and then what is `!important`. */
#ifndef CLI_FORMATS_SVG_CSS_H
#define CLI_FORMATS_SVG_CSS_H

#include "formats/svg/sheet.h"

/* What the root inherits. */
#define INITIAL_STYLE ((css_style){.font_size = 16, .root_font_size = 16, .font_weight = 400})

void css_compute(css_sheet *sheet, const xml_element *element, const css_style *parent, css_style *style);

/* For a definition, which inherits from the elements around it and not from one that refers to it. */
void css_compute_in_place(css_sheet *sheet, const xml_element *element, css_style *style);

/* Keeps `why`, under the element's name and line, unless the role has a fault already. Returns false. */
bool css_add_fault(arena *memory, css_style *style, css_role role, const xml_element *element,
                   const problem *why);

#endif
