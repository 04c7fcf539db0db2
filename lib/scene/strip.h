/* Bounding boxes at any angle. They stay tight around long diagonal shapes, which upright boxes do not. */
#ifndef COLLIDE_SCENE_STRIP_H
#define COLLIDE_SCENE_STRIP_H

#include "math/box.h"

/* Either end may be infinite. */
typedef struct Interval {
    double low, high;
} Interval;

/* The points whose projections on `axis`, and on the direction to its left, lie in the two intervals. */
typedef struct Strip {
    Vec axis; /* unit */
    Interval along, across;
} Strip;

static inline Interval interval_empty(void) {
    return (Interval){INFINITY, -INFINITY};
}
static inline double interval_length(Interval a) {
    return a.high - a.low;
}
static inline double interval_middle(Interval a) {
    return (a.low + a.high) / 2;
}
static inline Interval interval_union(Interval a, Interval b) {
    return (Interval){min2(a.low, b.low), max2(a.high, b.high)};
}
static inline Interval interval_grow(Interval a, double margin) {
    return (Interval){a.low - margin, a.high + margin};
}
static inline bool intervals_near(Interval a, Interval b, double margin) {
    return a.low - margin <= b.high && b.low - margin <= a.high;
}

/* Zero times an endless interval is zero, so that parallel lines keep their distance. */
static inline Interval interval_scale(Interval a, double factor) {
    if (factor == 0)
        return (Interval){0, 0};
    double from = a.low * factor, to = a.high * factor;
    return (Interval){min2(from, to), max2(from, to)};
}

static inline Strip strip_of_box(Box box) {
    return (Strip){{1, 0}, {box.min.x, box.max.x}, {box.min.y, box.max.y}};
}

static inline Interval strip_shadow(const Strip *strip, Vec direction) {
    Interval along = interval_scale(strip->along, vec_dot(strip->axis, direction));
    Interval across = interval_scale(strip->across, vec_cross(strip->axis, direction));
    return (Interval){along.low + across.low, along.high + across.high};
}

static inline double strip_width(const Strip *strip) {
    return min2(interval_length(strip->along), interval_length(strip->across));
}

/* Whether no side of `a` keeps `b` further away than `margin`. */
static inline bool strip_admits(const Strip *a, const Strip *b, double margin) {
    return intervals_near(a->across, strip_shadow(b, vec_left(a->axis)), margin) &&
           intervals_near(a->along, strip_shadow(b, a->axis), margin);
}

static inline bool strips_near(const Strip *a, const Strip *b, double margin) {
    return strip_admits(a, b, margin) && strip_admits(b, a, margin);
}

static inline Strip strip_empty(Vec axis) {
    return (Strip){axis, interval_empty(), interval_empty()};
}

static inline void strip_include(Strip *strip, const Strip *other) {
    strip->along = interval_union(strip->along, strip_shadow(other, strip->axis));
    strip->across = interval_union(strip->across, strip_shadow(other, vec_left(strip->axis)));
}

#endif
