/* Writes the shapes that a cast's mover is, where they will stay. A shape that is passed or copied soon after
 * its numbers were stored makes the processor wait for each, which takes longer than building it. */
#ifndef COLLIDE_SHAPE_IN_PLACE_H
#define COLLIDE_SHAPE_IN_PLACE_H

#include "math/simd.h"
#include "shape/shape.h"

/* All but the form's own numbers. `extent` is the largest coordinate. */
static inline void shape_set_head(Shape *shape, Form form, Lanes low, Lanes high, double extent) {
    *shape = (Shape){.form = form};
    shape->scale = max2(extent, COLLIDE_MIN_SCALE);
    lanes_store(&shape->bounds.min, low);
    lanes_store(&shape->bounds.max, high);
}

/* As shape_of_capsule. */
__attribute__((always_inline)) static inline void shape_set_capsule(Shape *shape, Lanes from, Lanes to,
                                                                    double radius) {
    Lanes run = to - from, middle = (from + to) * 0.5;
    double length = lanes_length(run);
    bool is_long = length > UNDERFLOW_LENGTH;
    to = is_long ? to : from;
    Lanes low = lanes_min(from, to) - radius, high = lanes_max(from, to) + radius;
    shape_set_head(
        shape, is_long ? (radius > 0 ? FORM_CAPSULE : FORM_SEGMENT) : (radius > 0 ? FORM_CIRCLE : FORM_POINT),
        low, high, lanes_larger(lanes_max(lanes_abs(low), lanes_abs(high)))[0]);
    Capsule *capsule = &shape->as.capsule;
    lanes_store(&capsule->from, from);
    lanes_store(&capsule->to, to);
    lanes_store(&capsule->direction, is_long ? run / length : (Lanes){1, 0});
    capsule->radius = radius;
    capsule->length = is_long ? length : 0;
    lanes_store(&shape->pivot, middle);
}

/* A still ray or line, with the numbers of an Endless. */
static inline void shape_set_endless(Shape *shape, Form form, Lanes origin, Lanes direction, double lever) {
    Lanes ahead = lanes_where(direction == 0, origin, lanes_flip(lanes_both(INFINITY), direction)),
          behind = form == FORM_LINE ? lanes_where(direction == 0, origin, -ahead) : origin;
    shape_set_head(shape, form, lanes_min(behind, ahead), lanes_max(behind, ahead),
                   lanes_larger(lanes_max(lanes_abs(origin), lanes_abs(origin + lever * direction)))[0]);
    lanes_store(&shape->as.endless.origin, origin);
    lanes_store(&shape->as.endless.direction, direction);
    shape->as.endless.lever = lever;
}

#endif
