/* The table that leads from a pair of forms to its kernels. */
#ifndef COLLIDE_PAIR_ROUTE_H
#define COLLIDE_PAIR_ROUTE_H

#include "kernel/kernel.h"

/* Forms that the same kernels serve. */
typedef enum Family {
    OTHER,
    DISC,
    OBB,
    AABB,
    CONVEX,
    ELLIPSE,
    FAMILY_COUNT,
} Family;

static inline Family family_of(const Shape *shape) {
    static const unsigned char families[FORM_COUNT] = {
        [FORM_POINT] = DISC, [FORM_CIRCLE] = DISC, [FORM_SEGMENT] = OBB,   [FORM_CAPSULE] = OBB,
        [FORM_OBB] = OBB,    [FORM_AABB] = AABB,   [FORM_CONVEX] = CONVEX, [FORM_ELLIPSE] = ELLIPSE,
    };
    return (Family)families[shape->form];
}

/* What `still` or `sweep` declines goes on to the kernel for all hulls, if both shapes are hulls. */
typedef struct Route {
    Kernel *still, *region, *sweep;
} Route;

__attribute__((visibility("hidden"))) extern const Route pair_routes[FAMILY_COUNT][FAMILY_COUNT];

static inline const Route *route_of(const Shape *a, const Shape *b) {
    return &pair_routes[family_of(a)][family_of(b)];
}

#endif
