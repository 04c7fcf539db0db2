/* Oriented bounding boxes as two slabs, so that they can be endless. They stay tight around long diagonal
 * shapes, which axis-aligned boxes do not. */
#ifndef COLLIDE_SCENE_SLABS_H
#define COLLIDE_SCENE_SLABS_H

#include "math/aabb.h"
#include "math/interval.h"

/* The points whose projections on `axis`, and on the direction to its left, lie in the two intervals. */
typedef struct Slabs {
    Vec axis; /* unit */
    Interval along, across;
} Slabs;

static inline Slabs slabs_of_aabb(Aabb box) {
    return (Slabs){{1, 0}, {box.min.x, box.max.x}, {box.min.y, box.max.y}};
}

static inline Interval slabs_shadow(const Slabs *slabs, Vec direction) {
    Interval along = interval_scale(slabs->along, vec_dot(slabs->axis, direction));
    Interval across = interval_scale(slabs->across, vec_cross(slabs->axis, direction));
    return (Interval){along.low + across.low, along.high + across.high};
}

static inline double slabs_width(const Slabs *slabs) {
    return min2(interval_length(slabs->along), interval_length(slabs->across));
}

/* Whether no side of `a` keeps `b` further away than `margin`. */
static inline bool slabs_admit(const Slabs *a, const Slabs *b, double margin) {
    return intervals_near(a->across, slabs_shadow(b, vec_left(a->axis)), margin) &&
           intervals_near(a->along, slabs_shadow(b, a->axis), margin);
}

static inline bool slabs_near(const Slabs *a, const Slabs *b, double margin) {
    return slabs_admit(a, b, margin) && slabs_admit(b, a, margin);
}

static inline Slabs slabs_empty(Vec axis) {
    return (Slabs){axis, interval_empty(), interval_empty()};
}

static inline void slabs_include(Slabs *slabs, const Slabs *other) {
    slabs->along = interval_union(slabs->along, slabs_shadow(other, slabs->axis));
    slabs->across = interval_union(slabs->across, slabs_shadow(other, vec_left(slabs->axis)));
}

#endif
