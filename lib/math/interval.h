/* Closed intervals of numbers. */
#ifndef COLLIDE_MATH_INTERVAL_H
#define COLLIDE_MATH_INTERVAL_H

#include "math/vec.h"

/* Either end may be infinite. */
typedef struct Interval {
    double low, high;
} Interval;

static inline Interval interval_empty(void) {
    return (Interval){INFINITY, -INFINITY};
}
static inline Interval interval_of(double a, double b) {
    return (Interval){min2(a, b), max2(a, b)};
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
static inline Interval interval_intersection(Interval a, Interval b) {
    return (Interval){max2(a.low, b.low), min2(a.high, b.high)};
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
    return interval_of(a.low * factor, a.high * factor);
}

/* One step of the slab method: keeps of `times` those at which the moving interval meets the fixed one. */
static inline Interval interval_while_meeting(Interval times, Interval moving, double speed, Interval fixed) {
    if (speed == 0)
        return intervals_near(moving, fixed, 0) ? times : interval_empty();
    double from = (fixed.low - moving.high) / speed, to = (fixed.high - moving.low) / speed;
    return (Interval){max2(times.low, min2(from, to)), min2(times.high, max2(from, to))};
}

#endif
