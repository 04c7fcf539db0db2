/* The same set of points, written another way. The angle, the pivot and the motion stay. */
#ifndef SUPPORT_REWRITE_H
#define SUPPORT_REWRITE_H

#include "support/figure.h"
#include "support/rng.h"

/* As a path, if it is a circle, an ellipse, a rect, a polygon, a segment or a Bezier; else as it is. */
figure figure_as_path(rng *random, const figure *source);

/* A path with each of its lines and curves split in two; anything else as it is. */
figure figure_split(rng *random, const figure *source);

/* A union of pieces in any order, which abut, overlap or repeat. A ray or a line stays as it is. */
figure figure_cut_up(rng *random, const figure *source);

/* With each part of a union moved, resized and turned, each by about `size` at most. */
figure figure_jittered(rng *random, figure whole, double size);

/* A part of a union where the whole puts it, with the motion of the whole. */
figure figure_placed_part(const figure *whole, size_t index);

#endif
