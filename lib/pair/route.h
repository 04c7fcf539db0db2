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
    ROUNDED,
    ELLIPSE,
    STORED, /* any other stored outline */
    FAMILY_COUNT,
} Family;

static inline Family family_of(const Shape *shape) {
    switch (shape->form) {
    case FORM_POINT:
    case FORM_CIRCLE:
        return DISC;
    case FORM_SEGMENT:
    case FORM_CAPSULE:
    case FORM_OBB:
        return OBB;
    case FORM_AABB:
        return AABB;
    case FORM_CONVEX:
        return CONVEX;
    case FORM_ELLIPSE:
        return ELLIPSE;
    case FORM_ROUNDED:
        return ROUNDED;
    case FORM_AREAL:
    case FORM_LINEAL:
        return STORED;
    case FORM_RAY:
    case FORM_LINE:
    case FORM_BEZIER:
    case FORM_TILES:
    case FORM_EMPTY:
        return OTHER;
    }
    UNREACHABLE();
}

static inline bool is_hull(const Shape *shape) {
    return family_of(shape) >= DISC && family_of(shape) <= ROUNDED;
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
