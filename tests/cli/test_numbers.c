/* Our reading and printing of numbers, against the C library's. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    SAMPLES = 100000
};

static double random_number(rng *random, int lowest_place, int highest_place) {
    char text[64];
    double value = rng_real(random, -10, 10);
    value *= pow(10, rng_int(random, lowest_place, highest_place));
    snprintf(text, sizeof text, "%.*e", rng_int(random, 0, 16), value);
    return strtod(text, NULL);
}

static void assert_prints(double value, int decimals, const char *expected) {
    buffer out = {0};
    number_write(&out, value, decimals);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

static void prints_plain_decimals(void **state) {
    (void)state;
    assert_prints(10.3 - 10.1, 12, "0.2");
    assert_prints(-0.0, 5, "0");
    assert_prints(-0.004, 2, "0");
    assert_prints(-0.006, 2, "-0.01");
    assert_prints(9.9996, 3, "10");
    assert_prints(100, 11, "100");
    assert_prints(1e8, 5, "100000000");
    assert_prints(1e15, 0, "1000000000000000");
    assert_prints(123456789012345678.0, 3, "123456789012350000");
    assert_prints(1.25e-30, 43, "0.00000000000000000000000000000125");
    assert_prints(2.0 / 3, ANY_PRECISION, "0.66666666666667");
    assert_prints(200.0 / 3, 14, "66.666666666667");
}

static void counts_decimals_from_the_leading_digit(void **state) {
    (void)state;
    for (int place = -22; place <= 22; place++) {
        double power = place < 0 ? 1 / pow(10, -place) : pow(10, place);
        assert_int_equal(number_decimals(power, 14), 13 - place);
        assert_int_equal(number_decimals(-nextafter(power, 0), 14), 14 - place);
    }
}

/* Scaling by a power of ten rounds, so a value very near a half may go either way. */
static void rounds_to_the_nearest(void **state) {
    (void)state;
    buffer out = {0};
    for (uint64_t i = 0; i < SAMPLES; i++, out.length = 0) {
        rng random = rng_for_case(1, i);
        double value = random_number(&random, -60, 30);
        int decimals = number_decimals(value, rng_int(&random, -1, LENGTH_DIGITS));
        number_write(&out, value, decimals);
        const char *text = buffer_text(&out);
        assert_near(strtod(text, NULL), value, 0.5 * pow(10, -decimals) + 1e-15 * fabs(value));
        const char *point = strchr(text, '.');
        assert_true(!point || ((int)strlen(point + 1) <= decimals && !strchr(".0", text[out.length - 1])));
        assert_true(text[*text == '-'] != '0' || text[1 + (*text == '-')] == '.' || strcmp(text, "0") == 0);
    }
    buffer_free(&out);
}

static void prints_exactly(void **state) {
    (void)state;
    buffer out = {0};
    for (uint64_t i = 0; i < SAMPLES; i++, out.length = 0) {
        rng random = rng_for_case(2, i);
        double value = i % 2 ? random_number(&random, -300, 300) : random_number(&random, -7, 17);
        number_write(&out, value, EXACT_DECIMALS);
        assert_true(strtod(buffer_text(&out), NULL) == value);
    }
    buffer_free(&out);
}

static void reads_as_strtod_does(void **state) {
    (void)state;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        rng random = rng_for_case(3, i);
        char text[128];
        double written = random_number(&random, -9, 22);
        snprintf(text, sizeof text, i % 4 ? "%.*f" : "%+.*e", rng_int(&random, 0, 24), written);
        double read = NAN;
        assert_true(decimal_read(slice_of(text), &read));
        assert_true(read == strtod(text, NULL));
    }
}

static void refuses_what_is_no_decimal(void **state) {
    (void)state;
    static const char *const texts[] = {"",   "-",   ".",   "nan", "inf", "0x10",
                                        "1e", "1e+", "1,5", "1 2", "--1", "1.2.3"};
    double read = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(decimal_read(slice_of(texts[i]), &read));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_plain_decimals), cmocka_unit_test(counts_decimals_from_the_leading_digit),
        cmocka_unit_test(rounds_to_the_nearest), cmocka_unit_test(prints_exactly),
        cmocka_unit_test(reads_as_strtod_does),  cmocka_unit_test(refuses_what_is_no_decimal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
