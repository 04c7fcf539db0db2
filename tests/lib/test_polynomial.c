/* Polynomials made from their roots give them back. SEED and CASES in the environment choose the run. */
#include "math/polynomial.h"
#include "support/rng.h"
#include "support/testing.h"

#include <math.h>

enum {
    CASES = 20000
};

static void multiply_by_root(double *coefficients, int degree, double root) {
    for (int i = degree + 1; i >= 0; i--)
        coefficients[i] = (i > 0 ? coefficients[i - 1] : 0) - root * coefficients[i];
}

/* Rounding the coefficients moves a root by their size over the slope there. */
static double doubt_of(const double *roots, int degree, int index) {
    double doubt = 4e-15;
    for (int i = 0; i < degree; i++)
        doubt *= (fabs(roots[index]) + fabs(roots[i])) / (i == index ? 1 : fabs(roots[index] - roots[i]));
    return doubt + 1e-15;
}

/* One pair of roots in three is so close that halving does not part it, and one range in three starts just
 * past a root. */
static void gives_the_roots_within_its_range(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", CASES); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        int degree = rng_int(&random, 3, MAX_DEGREE), within = 0;
        double coefficients[MAX_DEGREE + 1] = {1}, roots[MAX_DEGREE] = {0}, found[MAX_DEGREE] = {0};
        for (int i = 0; i < degree; i++) {
            double gap = i == 1 && index % 3 == 0 ? 1e-4 : rng_real(&random, 0.05, 0.6);
            roots[i] = i == 0 ? rng_real(&random, -1, 0.5) : roots[i - 1] + gap;
            multiply_by_root(coefficients, i, roots[i]);
        }
        double low = index % 3 == 1 ? roots[0] + 1e-10 : rng_real(&random, -1, 0);
        int count = polynomial_roots(coefficients, degree, low, low + 1, found);
        for (int i = 0; i < degree; i++)
            if (roots[i] > low && roots[i] < low + 1) {
                assert_true(within < count);
                assert_near(found[within++], roots[i], doubt_of(roots, degree, i));
            }
        assert_int_equal(count, within);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(gives_the_roots_within_its_range)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
