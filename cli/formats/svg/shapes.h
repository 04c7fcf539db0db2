/* The geometry of a shape element, or the box of an image or a foreign object. */
#ifndef CLI_FORMATS_SVG_SHAPES_H
#define CLI_FORMATS_SVG_SHAPES_H

#include "formats/svg/placing.h"

/* In the element's own coordinates. It always has the path that SVG defines for it. Its `spec` is a plain
 * kind where that is the same when filled, since those are the quickest to test and to read back. */
svg_outcome svg_read_figure(reading *in, const placed_element *at, shape_input *figure);

#endif
