#ifndef COLLIDE_MATH_POLYNOMIAL_H
#define COLLIDE_MATH_POLYNOMIAL_H

#define MAX_DEGREE 5

/* The places strictly between `low` and `high` where the polynomial changes sign, in order. The coefficients
 * start with the constant. Returns how many. */
int polynomial_roots(const double *coefficients, int degree, double low, double high, double *roots);

/* The root between two places, at which the values have opposite signs. */
double polynomial_root_between(const double *coefficients, int degree, const double ends[2],
                               const double values[2]);

#endif
