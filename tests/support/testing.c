#include "support/testing.h"

#include <math.h>

/* They are volatile, as the vectoriser of GCC 12 drops a pair of conversions to float and back. */
collide_vec vec_in_floats(collide_vec v) {
    volatile float x = (float)v.x, y = (float)v.y;
    return (collide_vec){x, y};
}

bool is_near(double actual, double expected, double tolerance) {
    return actual == expected || fabs(actual - expected) <= tolerance;
}

bool is_vec_near(collide_vec actual, collide_vec expected, double tolerance) {
    return is_near(actual.x, expected.x, tolerance) && is_near(actual.y, expected.y, tolerance);
}

void assert_near_at(double actual, double expected, double tolerance, const char *what, const char *file,
                    int line) {
    if (is_near(actual, expected, tolerance))
        return;
    print_error("%s is %.17g, not within %g of %.17g\n", what, actual, tolerance, expected);
    _fail(file, line);
}

void assert_vec_near_at(collide_vec actual, collide_vec expected, double tolerance, const char *what,
                        const char *file, int line) {
    if (is_vec_near(actual, expected, tolerance))
        return;
    print_error("%s is %.17g,%.17g, not within %g of %.17g,%.17g\n", what, actual.x, actual.y, tolerance,
                expected.x, expected.y);
    _fail(file, line);
}

void assert_of_pair(bool condition, const char *what, const figure *a, const figure *b) {
    if (condition)
        return;
    figure_print_command(stderr, a, b);
    fail_msg("%s", what);
}

collide_result answer_of_pair(const figure *a, const figure *b, collide_fields fields) {
    collide_result result;
    collide_status status = figure_test(a, b, fields, &result);
    assert_of_pair(status == COLLIDE_OK, collide_status_text(status), a, b);
    return result;
}
