/* What an affine map does to vectors and to ellipses. */
#ifndef COLLIDE_PATH_AFFINE_H
#define COLLIDE_PATH_AFFINE_H

#include "math/vec.h"

typedef collide_affine Affine;

/* An ellipse without its centre. */
typedef struct EllipseAxes {
    Vec radii;
    double angle; /* degrees from +x to the axis of radii.x */
} EllipseAxes;

/* A difference of two points takes no translation. */
static inline Vec affine_vector(Affine map, Vec v) {
    return vec(map.a * v.x + map.c * v.y, map.b * v.x + map.d * v.y);
}

/* Negative if the map mirrors. */
static inline double affine_determinant(Affine map) {
    return map.a * map.d - map.b * map.c;
}

static inline bool affine_is_diagonal(Affine map) {
    return map.b == 0 && map.c == 0;
}

bool affine_is_invertible(Affine map);

/* Whether the images of the x and y axes are perpendicular, but for rounding. */
bool affine_keeps_axes_square(Affine map);

/* Whether it keeps all angles, but for rounding. */
bool affine_is_similarity(Affine map);

/* Of the ellipse u cos s + v sin s, for any two conjugate radii u and v. */
EllipseAxes ellipse_axes(Vec u, Vec v);

EllipseAxes affine_ellipse(Affine map, EllipseAxes ellipse);

#endif
