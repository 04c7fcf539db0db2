/* Axis-aligned bounding boxes. */
#ifndef COLLIDE_MATH_AABB_H
#define COLLIDE_MATH_AABB_H

#include "math/vec.h"

typedef struct Aabb {
    Vec min, max;
} Aabb;

static inline Aabb aabb_empty(void) {
    return (Aabb){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}
static inline Aabb aabb_of(Vec a, Vec b) {
    return (Aabb){{min2(a.x, b.x), min2(a.y, b.y)}, {max2(a.x, b.x), max2(a.y, b.y)}};
}
static inline Aabb aabb_union(Aabb a, Aabb b) {
    return (Aabb){{min2(a.min.x, b.min.x), min2(a.min.y, b.min.y)},
                  {max2(a.max.x, b.max.x), max2(a.max.y, b.max.y)}};
}
static inline bool aabbs_equal(Aabb a, Aabb b) {
    return vec_equal(a.min, b.min) && vec_equal(a.max, b.max);
}
static inline Aabb aabb_with(Aabb box, Vec point) {
    return aabb_union(box, (Aabb){point, point});
}
static inline Aabb aabb_around(const Vec *points, size_t count) {
    Aabb box = aabb_empty();
    for (size_t i = 0; i < count; i++)
        box = aabb_with(box, points[i]);
    return box;
}
static inline Aabb aabb_shift(Aabb box, Vec move) {
    return (Aabb){vec_add(box.min, move), vec_add(box.max, move)};
}
/* All that the box covers during a move. */
static inline Aabb aabb_swept(Aabb box, Vec move) {
    return aabb_union(box, aabb_shift(box, move));
}
/* The Minkowski sum, and the difference: the moves by which `b` meets `a`. */
static inline Aabb aabb_sum(Aabb a, Aabb b) {
    return (Aabb){vec_add(a.min, b.min), vec_add(a.max, b.max)};
}
static inline Aabb aabb_difference(Aabb a, Aabb b) {
    return (Aabb){vec_sub(a.min, b.max), vec_sub(a.max, b.min)};
}
static inline Aabb aabb_grow(Aabb box, double margin) {
    return (Aabb){vec_sub(box.min, vec(margin, margin)), vec_add(box.max, vec(margin, margin))};
}
static inline Vec aabb_clamp(Aabb box, Vec point) {
    return vec(clamp(point.x, box.min.x, box.max.x), clamp(point.y, box.min.y, box.max.y));
}
static inline bool aabb_holds(Aabb outer, Aabb inner) {
    return max2(max2(outer.min.x - inner.min.x, outer.min.y - inner.min.y),
                max2(inner.max.x - outer.max.x, inner.max.y - outer.max.y)) <= 0;
}
static inline Vec aabb_centre(Aabb box) {
    return vec_mid(box.min, box.max);
}
static inline Vec aabb_size(Aabb box) {
    return vec_sub(box.max, box.min);
}
static inline double aabb_max_abs(Aabb box) {
    return max2(vec_max_abs(box.min), vec_max_abs(box.max));
}

static inline Aabb aabb_everywhere(void) {
    return (Aabb){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
}

/* Of a still shape with these bounds. */
static inline double aabb_scale(Aabb box) {
    return max2(aabb_max_abs(box), COLLIDE_MIN_SCALE);
}

/* Counter-clockwise from the least. */
static inline Vec aabb_corner(Aabb box, int index) {
    return vec(index == 1 || index == 2 ? box.max.x : box.min.x, index >= 2 ? box.max.y : box.min.y);
}

/* From a point to the box's farthest corner. */
static inline double aabb_reach_from(Aabb box, Vec point) {
    Vec low = vec_sub(point, box.min), high = vec_sub(box.max, point);
    return vec_length(vec(max2(low.x, high.x), max2(low.y, high.y)));
}

/* The gap along each axis; negative where the boxes overlap. */
static inline Vec aabb_gaps(Aabb a, Aabb b) {
    return vec(max2(a.min.x - b.max.x, b.min.x - a.max.x), max2(a.min.y - b.max.y, b.min.y - a.max.y));
}
static inline bool aabb_near(Aabb a, Aabb b, double margin) {
    Vec gaps = aabb_gaps(a, b);
    return max2(gaps.x, gaps.y) <= margin;
}
static inline double aabb_squared_distance(Aabb a, Aabb b) {
    Vec gaps = aabb_gaps(a, b), outside = vec(max2(gaps.x, 0), max2(gaps.y, 0));
    return vec_dot(outside, outside);
}
static inline double aabb_distance(Aabb a, Aabb b) {
    return sqrt(aabb_squared_distance(a, b));
}
static inline Aabb aabb_of_rect(collide_rect rect) {
    return aabb_of(vec(rect.x, rect.y), vec(rect.x + rect.w, rect.y + rect.h));
}
static inline collide_rect aabb_to_rect(Aabb box) {
    return (collide_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}

#endif
