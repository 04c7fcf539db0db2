#include "math/polynomial.h"
#include "math/bracket.h"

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
        if (from_value != 0 && (value < 0) != (from_value < 0)) {
            Bracket bracket = bracket_of(from, from_value, turns[i], value);
            while (bracket_advance(&bracket, bracket_secant(&bracket)))
                bracket_narrow(&bracket, evaluate(coefficients, degree, bracket.x));
            roots[count++] = bracket.x;
        }
        from = turns[i];
        from_value = value;
    }
    return count;
}
