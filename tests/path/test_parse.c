/* collide_path_parse. Each short way to write a path must give the commands of its long way. */
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/rng.h"
#include "support/testing.h"

static collide_path parsed(const char *data) {
    collide_path path;
    collide_error error = {"", ""};
    if (collide_path_parse(data, strlen(data), &path, &error) != COLLIDE_OK)
        fail_msg("%s: %s", data, error.message);
    return path;
}

static void commands_hold_their_arguments(void **state) {
    (void)state;
    collide_path path = parsed("M1 2 L3 4 C5 6 7 8 9 10 A11 -12 13 1 0 14 15 Z");
    const collide_command *found = path.commands;
    const double ends[][2] = {{1, 2}, {3, 4}, {9, 10}, {14, 15}, {1, 2}};
    assert_int_equal(path.count, 5);
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(found[i].verb, i);
        assert_vec_near(found[i].to, ends[i][0], ends[i][1], 0);
    }
    assert_vec_near(found[2].control[0], 5, 6, 0);
    assert_vec_near(found[2].control[1], 7, 8, 0);
    assert_vec_near(found[3].radii, 11, 12, 0);
    assert_true(found[3].angle == 13 && found[3].large && !found[3].sweep);
    collide_path_free(&path);
}

static bool is_same_command(const collide_command *a, const collide_command *b) {
    return a->verb == b->verb && a->large == b->large && a->sweep == b->sweep && a->angle == b->angle &&
           is_vec_near(a->to, b->to, 0) && is_vec_near(a->radii, b->radii, 0) &&
           is_vec_near(a->control[0], b->control[0], 0) && is_vec_near(a->control[1], b->control[1], 0);
}

static void short_ways_equal_long_ways(void **state) {
    (void)state;
    static const char *const ways[][2] = {
        {" \t\r\n", ""},
        {"m1 2 3 4 5 6", "M1 2 L4 6 L9 12"},
        {"M1 2 3 4", "M1 2 L3 4"},
        {"M1 1H2 3V4h1v-1-1", "M1 1 L2 1 L3 1 L3 4 L4 4 L4 3 L4 2"},
        {"M.5.5-1-.25+1e1,2E-1 1.e1 1.", "M0.5 0.5 L-1 -0.25 L10 0.2 L10 1"},
        {"M1 1c1 0 2 1 2 2s1 1 2 0 1 1 1 1", "M1 1 C2 1 3 2 3 3 C3 4 4 4 5 3 C6 2 6 4 6 4"},
        {"M0 0Q3 3 6 0T12 0t6 0", "M0 0 C2 2 4 2 6 0 C8 -2 10 -2 12 0 C14 2 16 2 18 0"},
        {"M0 0Q3 3 6 0S7 7 8 8T11 8", "M0 0 C2 2 4 2 6 0 C6 0 7 7 8 8 C8 8 9 8 11 8"},
        {"M1 1a2 3 40 014 5 1,1,0,1,0,.5.5", "M1 1 A2 3 40 0 1 5 6 A1 1 0 1 0 5.5 6.5"},
        {"M1 1h2v2zl1 0zzm1 1h1", "M1 1 L3 1 L3 3 Z M1 1 L2 1 Z M2 2 L3 2"},
        {"M0 0C1 1 2 2 3 0ZS1 1 2 2", "M0 0 C1 1 2 2 3 0 Z M0 0 C0 0 1 1 2 2"},
        {"M 0 , 0, L 1 , 1", "M0 0 L1 1"},
    };
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        collide_path brief = parsed(ways[i][0]), full = parsed(ways[i][1]);
        assert_int_equal(brief.count, full.count);
        for (size_t j = 0; j < full.count; j++)
            if (!is_same_command(&brief.commands[j], &full.commands[j]))
                fail_msg("%s: command %zu", ways[i][0], j);
        collide_path_free(&brief);
        collide_path_free(&full);
    }
}

static void errors_name_their_place(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"L1 1", "at character 1: expected M or m, found 'L'"},
        {"M0 0L1", "at character 7: expected a number, found the end"},
        {"M0 0 X", "at character 6: expected one of the commands"},
        {"M0 0Z1 1", "at character 6: expected one of the commands"},
        {"M0,,0", "at character 4: expected a number, found ','"},
        {"M0 0,", "at character 6: expected more after the comma"},
        {"M0 -.", "at character 6: expected a digit"},
        {"M0 1e", "at character 5: expected one of the commands"},
        {"M0 0A1 1 0 2 0 1 1", "at character 12: expected a flag"},
        {"M0 \xC2\xA0", "at character 4: expected a number, found the byte 0xC2"},
        {"M0 NaN", "at character 4: expected a number"},
        {"M0 1e99999999999999999999", "at character 4: the number is beyond the limit"},
        {"M0 1e15v1e15", "at character 12: the path goes beyond the limit"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        collide_path path;
        collide_error error;
        assert_int_not_equal(collide_path_parse(faults[i][0], strlen(faults[i][0]), &path, &error),
                             COLLIDE_OK);
        assert_true(!path.commands && path.count == 0);
        assert_string_equal(error.key, "d");
        if (!strstr(error.message, faults[i][1]))
            fail_msg("%s: %s", faults[i][0], error.message);
    }
}

static double number_in_path(const char *number) {
    static char data[4096];
    snprintf(data, sizeof data, "M0 %s", number);
    collide_path path = parsed(data);
    double value = path.commands[0].to.y;
    collide_path_free(&path);
    return value;
}

static void numbers_round_as_strtod_does(void **state) {
    (void)state;
    char text[2048];
    for (uint64_t i = 0; i < 20000; i++) {
        rng random = rng_for_case(14, i);
        double value = rng_real(&random, -9, 9);
        value *= pow(10, rng_int(&random, -25, 13));
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", rng_int(&random, 0, 30), value);
        assert_near(number_in_path(text), strtod(text, NULL), 0);
    }

    /* Halfway between 1 and the next double, a digit 1,500 places on decides. */
    const char *halfway = "1.00000000000000011102230246251565404236316680908203125";
    snprintf(text, sizeof text, "%s%01500d", halfway, 0);
    assert_near(number_in_path(text), 1, 0);
    snprintf(text, sizeof text, "%s%01500d", halfway, 1);
    assert_near(number_in_path(text), nextafter(1, 2), 0);
    snprintf(text, sizeof text, "0.%01500de1500", 7);
    assert_near(number_in_path(text), 7, 0);
}

static void a_decimal_comma_in_the_locale_changes_nothing(void **state) {
    (void)state;
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8"))
        skip();
    double value = number_in_path("0.12345678901234567890");
    setlocale(LC_NUMERIC, "C");
    assert_near(value, 0.12345678901234567890, 0);
}

static void the_vertex_limit_holds(void **state) {
    (void)state;
    size_t length = 4 + 2 * (size_t)COLLIDE_MAX_VERTICES;
    char *data = malloc(length + 1);
    assert_non_null(data);
    snprintf(data, length, "M0 0");
    for (size_t at = 4; at < length; at++)
        data[at] = at % 2 ? '1' : 'h';
    collide_path path;
    assert_int_equal(collide_path_parse(data, length, &path, NULL), COLLIDE_LIMIT);
    assert_int_equal(collide_path_parse(data, length - 2, &path, NULL), COLLIDE_OK);
    assert_int_equal(path.count, COLLIDE_MAX_VERTICES);
    collide_path_free(&path);
    free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_hold_their_arguments),
        cmocka_unit_test(short_ways_equal_long_ways),
        cmocka_unit_test(errors_name_their_place),
        cmocka_unit_test(numbers_round_as_strtod_does),
        cmocka_unit_test(a_decimal_comma_in_the_locale_changes_nothing),
        cmocka_unit_test(the_vertex_limit_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
