/* Axis-aligned bounding boxes. */
#ifndef COLLIDE_MATH_BOX_H
#define COLLIDE_MATH_BOX_H

#include "math/vec.h"

typedef struct Box {
    Vec min, max;
} Box;

static inline Box box_empty(void) {
    return (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}
static inline Box box_of(Vec a, Vec b) {
    return (Box){{min2(a.x, b.x), min2(a.y, b.y)}, {max2(a.x, b.x), max2(a.y, b.y)}};
}
static inline Box box_union(Box a, Box b) {
    return (Box){{min2(a.min.x, b.min.x), min2(a.min.y, b.min.y)},
                 {max2(a.max.x, b.max.x), max2(a.max.y, b.max.y)}};
}
static inline Box box_with(Box box, Vec point) {
    return box_union(box, (Box){point, point});
}
static inline Box box_around(const Vec *points, size_t count) {
    Box box = box_empty();
    for (size_t i = 0; i < count; i++)
        box = box_with(box, points[i]);
    return box;
}
static inline Box box_shift(Box box, Vec move) {
    return (Box){vec_add(box.min, move), vec_add(box.max, move)};
}
static inline Box box_grow(Box box, double margin) {
    return (Box){vec_sub(box.min, vec(margin, margin)), vec_add(box.max, vec(margin, margin))};
}
static inline Vec box_centre(Box box) {
    return vec_mid(box.min, box.max);
}
static inline Vec box_size(Box box) {
    return vec_sub(box.max, box.min);
}
static inline double box_max_abs(Box box) {
    return max2(vec_max_abs(box.min), vec_max_abs(box.max));
}

/* From a point to the box's farthest corner. */
static inline double box_reach_from(Box box, Vec point) {
    Vec low = vec_sub(point, box.min), high = vec_sub(box.max, point);
    return vec_length(vec(max2(low.x, high.x), max2(low.y, high.y)));
}

/* The gap along each axis; negative where the boxes overlap. */
static inline Vec box_gaps(Box a, Box b) {
    return vec(max2(a.min.x - b.max.x, b.min.x - a.max.x), max2(a.min.y - b.max.y, b.min.y - a.max.y));
}
static inline bool box_near(Box a, Box b, double margin) {
    Vec gaps = box_gaps(a, b);
    return max2(gaps.x, gaps.y) <= margin;
}
static inline double box_distance(Box a, Box b) {
    Vec gaps = box_gaps(a, b);
    return vec_length(vec(max2(gaps.x, 0), max2(gaps.y, 0)));
}
static inline collide_rect box_to_rect(Box box) {
    return (collide_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}

#endif
