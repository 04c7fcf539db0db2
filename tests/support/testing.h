/* cmocka with the headers it needs first, and assertions on doubles: its own are single precision and pass
 * NaN. */
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "collide.h"
#include "support/figure.h"

/* A failed cmocka assertion jumps out of the test, which the static analyser cannot see by itself. */
#ifdef __clang_analyzer__
#include <stdlib.h>
#undef assert_true
#undef assert_non_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail() abort()
#endif

#define assert_near(actual, expected, tolerance)                                                             \
    assert_near_at(actual, expected, tolerance, #actual, __FILE__, __LINE__)

#define assert_vec_near(actual, expected_x, expected_y, tolerance)                                           \
    assert_vec_near_at(actual, (collide_vec){expected_x, expected_y}, tolerance, #actual, __FILE__, __LINE__)

void assert_near_at(double actual, double expected, double tolerance, const char *what, const char *file,
                    int line);
void assert_vec_near_at(collide_vec actual, collide_vec expected, double tolerance, const char *what,
                        const char *file, int line);

/* Unless `condition` holds, prints the pair as a command and fails the test. */
void assert_of_pair(bool condition, const char *what, const figure *a, const figure *b);

/* The pair's answer; any status but COLLIDE_OK fails the test. */
collide_result answer_of_pair(const figure *a, const figure *b, collide_fields fields);

/* As a game that keeps its positions in floats would hold it. */
collide_vec vec_in_floats(collide_vec v);

/* False if either is NaN. */
bool is_near(double actual, double expected, double tolerance);
bool is_vec_near(collide_vec actual, collide_vec expected, double tolerance);

#endif
