/* The secant method with bisection as its safeguard, as in Brent's. It closes in on a sign change of a
 * function whose argument is about 1 in size. The caller evaluates:
 *
 *     while (bracket_advance(&bracket, bracket_secant(&bracket)))
 *         bracket_narrow(&bracket, f(bracket.x));
 */
#ifndef COLLIDE_MATH_BRACKET_H
#define COLLIDE_MATH_BRACKET_H

#include "math/vec.h"

typedef struct Bracket {
    double ends[2];
    bool first_is_negative;
    double x, value;               /* the latest try */
    double earlier, earlier_value; /* the one before */
    double steps[2];               /* the sizes of the last two steps, the older first */
} Bracket;

static inline Bracket bracket_of(double x0, double value0, double x1, double value1) {
    return (Bracket){{x0, x1}, value0 < 0, x1, value1, x0, value0, {INFINITY, INFINITY}};
}

static inline double bracket_secant(const Bracket *bracket) {
    double run = bracket->x - bracket->earlier;
    return bracket->x - bracket->value * run / (bracket->value - bracket->earlier_value);
}

/* Moves `x` to the guess if that lies inside and converges, else to the middle. False when `x` is the root.
 */
static inline bool bracket_advance(Bracket *bracket, double guess) {
    const double resolution = UNIT_RESOLUTION;
    double low = min2(bracket->ends[0], bracket->ends[1]), high = max2(bracket->ends[0], bracket->ends[1]);
    double middle = 0.5 * (low + high);
    if (bracket->value == 0 || high - low <= resolution || !(middle > low && middle < high))
        return false;
    if (fabs(guess - bracket->x) < 2 * resolution) /* step over the root, so that the far end closes in too */
        guess = bracket->x + copysign(2 * resolution, middle - bracket->x);
    bool converges = guess > low && guess < high && fabs(guess - bracket->x) < 0.5 * bracket->steps[0];
    double next = converges ? guess : middle;
    bracket->steps[0] = bracket->steps[1];
    bracket->steps[1] = fabs(next - bracket->x);
    bracket->earlier = bracket->x;
    bracket->earlier_value = bracket->value;
    bracket->x = next;
    return true;
}

/* Takes the value at `x`, and returns which end it replaced. */
static inline int bracket_narrow(Bracket *bracket, double value) {
    int end = (value < 0) != bracket->first_is_negative;
    bracket->ends[end] = bracket->x;
    bracket->value = value;
    return end;
}

#endif
