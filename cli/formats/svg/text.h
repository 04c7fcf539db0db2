/* A `text` element as the boxes of its characters: each as wide as its advance, from ascent to descent. */
#ifndef CLI_FORMATS_SVG_TEXT_H
#define CLI_FORMATS_SVG_TEXT_H

#include "formats/svg/drawing.h"

/* In the element's own coordinates, to be filled by the nonzero rule. */
svg_outcome svg_read_text(drawing *d, const placed_element *at, bool needs_paint, shape_input *figure);

#endif
