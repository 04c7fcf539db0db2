/* What a grown shape and a stroke must be, and seeded cases of both. Each law gives NULL or what is broken.
 */
#ifndef SUPPORT_WIDTH_LAWS_H
#define SUPPORT_WIDTH_LAWS_H

#include "support/generate.h"

/* `grown` must be the points within `distance` of `source`, to `tolerance`. */
const char *flaw_in_growth(const collide_shape *source, const collide_shape *grown, double distance,
                           double tolerance);

/* `stroked` must be the normals, caps and joins of the path, as SVG defines them. */
const char *flaw_in_stroke(const collide_path *path, const collide_stroke *stroke,
                           const collide_shape *stroked);

/* Each makes case `index` of a run, and prints it if it breaks its law. */
typedef bool width_trial(uint64_t seed, uint64_t index);
width_trial grows_by_its_distance, grows_in_two_steps, round_stroke_is_grown_path, strokes_as_svg_defines;

#endif
