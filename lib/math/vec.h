/* Plane vectors and rotations. */
#ifndef COLLIDE_MATH_VEC_H
#define COLLIDE_MATH_VEC_H

#include "collide.h"
#include "math/invariant.h"
#include "math/tolerance.h"

#include <math.h>

#define PI 3.14159265358979323846

typedef collide_vec Vec;

/* Unlike fmin and fmax these compile to one instruction. */
static inline double min2(double a, double b) {
    return a < b ? a : b;
}
static inline double max2(double a, double b) {
    return a > b ? a : b;
}
static inline double clamp(double value, double low, double high) {
    return min2(max2(value, low), high);
}

/* rint for a value below 2^51, without the call that it takes on plain x86-64. */
static inline double nearest_whole(double value) {
    return (value + 0x1.8p52) - 0x1.8p52;
}

static inline Vec vec(double x, double y) {
    return (Vec){x, y};
}
static inline Vec vec_add(Vec a, Vec b) {
    return vec(a.x + b.x, a.y + b.y);
}
static inline Vec vec_sub(Vec a, Vec b) {
    return vec(a.x - b.x, a.y - b.y);
}
static inline Vec vec_neg(Vec a) {
    return vec(-a.x, -a.y);
}
static inline Vec vec_scale(Vec a, double factor) {
    return vec(a.x * factor, a.y * factor);
}

/* from + direction * amount */
static inline Vec vec_step(Vec from, Vec direction, double amount) {
    return vec_add(from, vec_scale(direction, amount));
}
static inline Vec vec_mid(Vec a, Vec b) {
    return vec_scale(vec_add(a, b), 0.5);
}
static inline double vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}
static inline double vec_cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn from +x toward +y. Solids lie to the left of their outline. */
static inline Vec vec_left(Vec a) {
    return vec(-a.y, a.x);
}
static inline Vec vec_right(Vec a) {
    return vec(a.y, -a.x);
}
static inline bool vec_equal(Vec a, Vec b) {
    return a.x == b.x && a.y == b.y;
}

/* By x, then y. */
static inline bool vec_before(Vec a, Vec b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}
/* The same for qsort. */
static inline int compare_vecs(Vec a, Vec b) {
    return vec_before(b, a) - vec_before(a, b);
}
static inline double vec_max_abs(Vec a) {
    return max2(fabs(a.x), fabs(a.y));
}
static inline double vec_length(Vec a) {
    return sqrt(vec_dot(a, a));
}
static inline double vec_distance(Vec a, Vec b) {
    return vec_length(vec_sub(a, b));
}

typedef struct Circle {
    Vec centre;
    double radius;
} Circle;

/* +x for the zero vector, so that no caller can make a NaN. */
static inline Vec vec_unit(Vec a) {
    double length = vec_length(a);
    if (length < UNDERFLOW_LENGTH) { /* the squares may have underflowed */
        a = vec_scale(a, 0x1p600);
        length = vec_length(a);
    }
    return length > 0 ? vec(a.x / length, a.y / length) : vec(1, 0);
}

/* `turn` is (cos, sin). */
static inline Vec vec_turn(Vec a, Vec turn) {
    return vec(a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x);
}
static inline Vec vec_unturn(Vec a, Vec turn) {
    return vec(vec_dot(turn, a), vec_cross(turn, a));
}

/* A unit vector at half the angle, or opposite to that. */
static inline Vec vec_half_angle(Vec a) {
    a = vec_unit(a);
    return vec_unit(a.x >= 0 ? vec(1 + a.x, a.y) : vec(a.y, 1 - a.x));
}

/* (cos, sin) to within a rounding, for at most an eighth of a turn. Taylor's series takes half of libm's
 * time, and gives the same digits on every system. */
static inline Vec turn_of_small_angle(double x) {
    double z = x * x, z2 = z * z, z4 = z2 * z2;
    double sine = (-1.0 / 6 + z * (1.0 / 120)) + z2 * (-1.0 / 5040 + z * (1.0 / 362880)) +
                  z4 * ((-1.0 / 39916800 + z * (1.0 / 6227020800)) +
                        z2 * (-1.0 / 1307674368000 + z * (1.0 / 355687428096000)));
    double cosine = (1.0 / 24 - z * (1.0 / 720)) + z2 * (1.0 / 40320 - z * (1.0 / 3628800)) +
                    z4 * ((1.0 / 479001600 - z * (1.0 / 87178291200)) + z2 * (1.0 / 20922789888000));
    double rough = 1 - z / 2; /* what its rounding lost is added back */
    return vec(rough + (((1 - rough) - z / 2) + z2 * cosine), x + x * z * sine);
}

/* (cos, sin) of an angle in degrees; exact at quarter turns. */
static inline Vec turn_of_degrees(double degrees) {
    static const Vec quadrants[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    double reduced = fabs(degrees) < 1e9 ? degrees : fmod(degrees, 360);
    double quarters = nearest_whole(reduced * (1.0 / 90));
    return vec_turn(turn_of_small_angle((reduced - 90 * quarters) * (PI / 180)),
                    quadrants[(unsigned)(int)quarters % 4]);
}

/* atan2 to within 4e-8, at a fraction of its cost (Abramowitz and Stegun 4.4.49). */
static inline double vec_rough_angle(Vec a) {
    double ratio = (fabs(a.y) - fabs(a.x)) / (fabs(a.y) + fabs(a.x)), r2 = ratio * ratio, r4 = r2 * r2;
    double even = 1 + r4 * (0.1999355085 + r4 * (0.1065626393 + r4 * (0.0429096138 + r4 * 0.0028662257)));
    double odd = 0.3333314528 + r4 * (0.1420889944 + r4 * (0.0752896400 + r4 * 0.0161657367));
    return copysign(PI / 2 - copysign(PI / 4 - ratio * (even - r2 * odd), a.x), a.y);
}

#endif
