/* A set of points in the drawing: built, and described so that it can be printed and read back. */
#ifndef CLI_FORMATS_SVG_REGION_H
#define CLI_FORMATS_SVG_REGION_H

#include "shape/build.h"

/* All zeros is the empty region, which is also what a failure leaves. */
typedef struct region {
    shape_input description;
    collide_shape *shape;
} region;

/* A clip path or a viewport, with those further out. */
typedef struct clip {
    const collide_shape *shape; /* NULL lets nothing through */
    const struct clip *outer;
} clip;

/* The next two map the figure's path in place. */

/* With COLLIDE_FILL_NONE it is thin. Otherwise what has no width is left out, as it takes no paint. */
bool region_fill(reading *in, shape_input figure, collide_fill_rule rule, collide_affine map, region *filled);

/* The stroke, and what `rule` fills. The stroke's map must be set. */
bool region_stroke(reading *in, shape_input figure, collide_fill_rule rule, const collide_stroke *stroke,
                   region *stroked);

bool region_clip(reading *in, region *cut, const clip *clips);

#endif
