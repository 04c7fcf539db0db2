#include "math/polynomial.h"
#include "math/bracket.h"

#include <string.h>

/* The longest step that may be the last: its cube is below a rounding. */
#define LAST_STEP 1e-7

/* Far more than changing the basis can lose, as a share of the terms. */
#define CONTROL_NOISE 1e-12

#define MOST_HALVINGS 6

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
    for (int i = 0; i < 2; i++) {
        roots[count] = sorted[i];
        count += (sorted[i] > low) & (sorted[i] < high);
    }
    return count;
}

/* Halley's method within a bracket. It stops as soon as Newton's step would leave no error. */
__attribute__((always_inline)) static inline double
root_between(const double *coefficients, int degree, const double ends[2], const double values[2]) {
    Bracket bracket = bracket_of(ends[0], values[0], ends[1], values[1]);
    for (double guess = bracket_secant(&bracket); bracket_advance(&bracket, guess);) {
        double x = bracket.x, value = coefficients[degree], slope = 0, bend = 0;
#pragma GCC unroll 6
        for (int i = degree - 1; i >= 0; i--) {
            bend = bend * x + slope;
            slope = slope * x + value;
            value = value * x + coefficients[i];
        }
        bracket_narrow(&bracket, value);
        double step = value * slope / (slope * slope - value * bend);
        guess = x - step;
        bool is_inside = (guess - bracket.ends[0]) * (guess - bracket.ends[1]) <= 0;
        if (is_inside && fabs(value) < LAST_STEP * fabs(slope) &&
            fabs(step * step * bend) <= UNIT_RESOLUTION * fabs(slope))
            return guess;
    }
    return bracket.x;
}

/* A constant degree lets the compiler unroll Horner's rule. */
double polynomial_root_between(const double *coefficients, int degree, const double ends[2],
                               const double values[2]) {
    return degree == 3 ? root_between(coefficients, 3, ends, values)
                       : root_between(coefficients, degree, ends, values);
}

/* A polynomial over an interval, in the Bernstein basis. */
typedef struct Bernstein {
    double ends[2];
    double control[MAX_DEGREE + 1];
} Bernstein;

typedef struct RootSearch {
    const double *coefficients;
    double noise; /* a control value within this has no certain sign */
    double *roots;
    int count;
} RootSearch;

static Bernstein bernstein_of(const double *coefficients, double low, double high) {
    static const double BINOMIALS[] = {1, 5, 10, 10, 5, 1};
    _Static_assert(sizeof BINOMIALS == (MAX_DEGREE + 1) * sizeof *BINOMIALS,
                   "they are of the highest degree");
    Bernstein form = {{low, high}, {0}};
    double *control = memcpy(form.control, coefficients, sizeof form.control), power = 1;
#pragma GCC unroll 6
    for (int done = 0; done <= MAX_DEGREE; done++) {
#pragma GCC unroll 6
        for (int i = MAX_DEGREE - 1; i >= done; i--)
            control[i] += low * control[i + 1];
        control[done] *= power / BINOMIALS[done];
        power *= high - low;
    }
#pragma GCC unroll 6
    for (int done = 0; done < MAX_DEGREE; done++)
#pragma GCC unroll 6
        for (int i = MAX_DEGREE; i > done; i--)
            control[i] += control[i - 1];
    return form;
}

/* There are no more roots than changes of sign among the control values, so halving soon parts the roots.
 * False if they are too close for that. */
static bool isolate_roots(RootSearch *search, const Bernstein *form, int halvings) {
    int changes = 0;
    bool is_certain = true;
#pragma GCC unroll 6
    for (int i = 0; i <= MAX_DEGREE; i++) {
        is_certain &= fabs(form->control[i]) > search->noise;
        changes += i > 0 && (form->control[i] < 0) != (form->control[i - 1] < 0);
    }
    if (!is_certain)
        return false;
    if (changes == 1)
        search->roots[search->count++] =
            root_between(search->coefficients, MAX_DEGREE, form->ends,
                         (double[]){form->control[0], form->control[MAX_DEGREE]});
    if (changes <= 1 || halvings == 0)
        return changes <= 1;
    Bernstein lower = *form, upper = *form;
    lower.ends[1] = upper.ends[0] = 0.5 * (form->ends[0] + form->ends[1]);
#pragma GCC unroll 6
    for (int done = 1; done <= MAX_DEGREE; done++) {
#pragma GCC unroll 6
        for (int i = 0; i + done <= MAX_DEGREE; i++)
            upper.control[i] = 0.5 * (upper.control[i] + upper.control[i + 1]);
        lower.control[done] = upper.control[0];
    }
    return isolate_roots(search, &lower, halvings - 1) && isolate_roots(search, &upper, halvings - 1);
}

/* How many roots a quintic has, or -1 if they are not plainly apart. */
static int plain_quintic_roots(const double *coefficients, double low, double high, double *roots) {
    RootSearch search = {.coefficients = coefficients};
    search.roots = roots;
#pragma GCC unroll 6
    for (int i = MAX_DEGREE; i >= 0; i--)
        search.noise = search.noise * (fabs(low) + high - low) + CONTROL_NOISE * fabs(coefficients[i]);
    Bernstein form = bernstein_of(coefficients, low, high);
    return isolate_roots(&search, &form, MOST_HALVINGS) ? search.count : -1;
}

/* Between two roots of its derivative a polynomial has at most one. */
int polynomial_roots(const double *coefficients, int degree, double low, double high, double *roots) {
    if (degree <= 2)
        return quadratic_roots(degree == 2 ? coefficients[2] : 0, coefficients[1], coefficients[0], low, high,
                               roots);
    int plain = degree == MAX_DEGREE ? plain_quintic_roots(coefficients, low, high, roots) : -1;
    if (plain >= 0)
        return plain;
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
