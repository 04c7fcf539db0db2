#ifndef COLLIDE_MATH_POLYNOMIAL_H
#define COLLIDE_MATH_POLYNOMIAL_H

#define MAX_DEGREE 5

/* The places strictly between `low` and `high` where the polynomial changes sign, in order. The coefficients
 * start with the constant. Returns how many. */
int polynomial_roots(const double *coefficients, int degree, double low, double high, double *roots);

#endif
