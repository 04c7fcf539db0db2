#include "math/polynomial.h"
#include "math/bracket.h"

/* The longest step that may be the last: its cube is below a rounding. */
#define LAST_STEP 1e-7

static double evaluate(const double *coefficients, int degree, double x) {
    double value = coefficients[degree];
    for (int i = degree - 1; i >= 0; i--)
        value = value * x + coefficients[i];
    return value;
}

static int quadratic_roots(double a, double b, double c, double low, double high, double *roots) {
    double discriminant = b * b - 4 * a * c;
    if (!(discriminant > 0))
        return 0;
    double q = -0.5 * (b + copysign(sqrt(discriminant), b));
    double first = c / q, second = a != 0 ? q / a : INFINITY;
    double sorted[2] = {min2(first, second), max2(first, second)};
    int count = 0;
    for (int i = 0; i < 2; i++)
        if (sorted[i] > low && sorted[i] < high)
            roots[count++] = sorted[i];
    return count;
}

/* Halley's method within a bracket. It stops as soon as Newton's step would leave no error. */
static inline double root_between(const double *coefficients, int degree, const double ends[2],
                                  const double values[2]) {
    Bracket bracket = bracket_of(ends[0], values[0], ends[1], values[1]);
    for (double guess = bracket_secant(&bracket); bracket_advance(&bracket, guess);) {
        double x = bracket.x, value = coefficients[degree], slope = 0, bend = 0;
        for (int i = degree - 1; i >= 0; i--) {
            bend = bend * x + slope;
            slope = slope * x + value;
            value = value * x + coefficients[i];
        }
        bracket_narrow(&bracket, value);
        double step = value * slope / (slope * slope - value * bend);
        guess = x - step;
        if (fabs(value) < LAST_STEP * fabs(slope) &&
            fabs(step * step * bend) <= UNIT_RESOLUTION * fabs(slope))
            return clamp(guess, min2(bracket.ends[0], bracket.ends[1]),
                         max2(bracket.ends[0], bracket.ends[1]));
    }
    return bracket.x;
}

/* A constant degree lets the compiler unroll Horner's rule. */
double polynomial_root_between(const double *coefficients, int degree, const double ends[2],
                               const double values[2]) {
    return degree == 3 ? root_between(coefficients, 3, ends, values)
                       : root_between(coefficients, degree, ends, values);
}

/* Between two roots of its derivative a polynomial has at most one. */
int polynomial_roots(const double *coefficients, int degree, double low, double high, double *roots) {
    if (degree <= 2)
        return quadratic_roots(degree == 2 ? coefficients[2] : 0, coefficients[1], coefficients[0], low, high,
                               roots);
    double derivative[MAX_DEGREE] = {0}, turns[MAX_DEGREE];
    for (int i = 0; i < degree; i++)
        derivative[i] = (i + 1) * coefficients[i + 1];
    int turn_count = polynomial_roots(derivative, degree - 1, low, high, turns);
    turns[turn_count++] = high;

    int count = 0;
    double from = low, from_value = evaluate(coefficients, degree, low);
    for (int i = 0; i < turn_count; i++) {
        double value = evaluate(coefficients, degree, turns[i]);
        if (value == 0)
            continue;
        if (from_value != 0 && (value < 0) != (from_value < 0))
            roots[count++] = polynomial_root_between(coefficients, degree, (double[]){from, turns[i]},
                                                     (double[]){from_value, value});
        from = turns[i];
        from_value = value;
    }
    return count;
}
