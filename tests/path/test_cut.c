/* collide_cut: which lines join, and which outlines are holes. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/generate.h"
#include "support/testing.h"

enum {
    MAX_PATHS = 64
};

static double area_of(const collide_part *part) {
    collide_shape *shape;
    collide_result result;
    assert_int_equal(part->status, COLLIDE_OK);
    assert_int_equal(collide_shape_new_path(NULL, &part->path, part->fill_rule, &shape, NULL), COLLIDE_OK);
    assert_int_equal(collide_test(shape, shape, &(collide_query){.fields = COLLIDE_FIELD_AREA}, &result),
                     COLLIDE_OK);
    collide_shape_free(shape);
    return result.fields & COLLIDE_FIELD_AREA ? result.area : 0;
}

/* Bars separate the paths. Each part is expected as SOURCE:AREA. */
static void assert_parts(const char *data, const uint32_t *groups, const char *expected) {
    collide_path paths[MAX_PATHS];
    size_t count = 0;
    for (size_t length; *data; data += length + (data[length] == '|')) {
        length = strcspn(data, "|");
        assert_int_equal(collide_path_parse(data, length, &paths[count++], NULL), COLLIDE_OK);
    }
    collide_parts parts;
    assert_int_equal(collide_cut(paths, groups, count, 0.001, &parts), COLLIDE_OK);
    char found[256] = "";
    for (size_t i = 0; i < parts.count; i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s%zu:%.3g", i ? " " : "",
                 parts.items[i].source, area_of(&parts.items[i]));
    assert_string_equal(found, expected);
    collide_parts_free(&parts);
    while (count > 0)
        collide_path_free(&paths[--count]);
}

static void ends_that_meet_are_joined(void **state) {
    (void)state;
    assert_parts("M0 0H4|M4 4V0|M0 4H4|M0 0V4", NULL, "0:16");
    assert_parts("M0 0H4V4H0V0.0009", NULL, "0:16");
    assert_parts("M0 0H4V4H0V0.0011", NULL, "0:0");
    assert_parts("M0 0H2|M0 0A1 1 0 0 0 2 0|M9 0H19|M9 0C9 10 19 10 19 0", NULL, "0:1.57 2:60");
    assert_parts("M1 0H2|M0 0H1|M3 0H2|M5 0H6", NULL, "0:0 3:0");
    assert_parts("M0 0H4V4|M0 0V4H4", (uint32_t[]){1, 2}, "0:0 1:0");
    assert_parts("M0 0a1 1 0 1 0 0.0001 0", NULL, "0:3.14");
    assert_parts("M0 0H4|M4 0h0.0001|M4 0V4L0 0|M9 9h0", NULL, "0:8 3:0");
}

static void a_fork_loses_no_outline(void **state) {
    (void)state;
    assert_parts("M-1 0H0|M0 0H4|M4 0H9|M4 0V4|M4 4H0|M0 4V0", NULL, "0:0 1:16 2:0");
    assert_parts("M0 0H4|M4 0V4|M4 4H0V0|M4 0H6V4|M6 4H4|M4 4V0", NULL, "0:16 3:8");
    assert_parts("M0 0H4V4Z|M0 0H-2V-2L0 0", NULL, "0:8 1:2");
}

static void a_shared_edge_closes_both_parts(void **state) {
    (void)state;
    assert_parts("M0 0H4|M4 0V4|M4 4H0V0|M4 0H6V4|M6 4H4", NULL, "0:16 3:8");
    assert_parts("M4 0V4|M4 4H0V0H4|M4 0H6V4H4|M6 4H9", NULL, "0:16 2:8 3:0");
    assert_parts("M0 0H4|M4 0H2|M2 0H0|M4 0V4|M4 4H0V0", NULL, "0:0 3:16");
}

static void a_line_that_is_drawn_twice_opens_no_outline(void **state) {
    (void)state;
    assert_parts("M0 0H4|M0 0H4|M4 0V4|M4 4H0|M0 4V0", NULL, "0:16");
    assert_parts("M0 0H4|M4 0H0|M4 0V4|M4 0V4|M4 4L0 0|M0 0L4 4", NULL, "0:8 1:8");
    assert_parts("M0 0H4|M4 0H0", NULL, "0:0");
    assert_parts("M0 0A1 1 0 0 0 2 0|M2 0A1 1 0 0 1 0 0|M0 0H2", NULL, "0:1.57");
    assert_parts("M0 0A1 1 0 0 0 2 0|M2 0A1 1 0 0 0 0 0", NULL, "0:3.14");
}

static void outlines_of_one_path_nest(void **state) {
    (void)state;
    assert_parts("M3 3H6V6H3Z M0 0H9V9H0Z", NULL, "0:72");
    assert_parts("M3 3H6V6H3Z|M0 0H9V9H0Z", NULL, "0:9 1:81");
    assert_parts("M0 0H9V9H0Z M1 1H8V8H1Z M2 2H7V7H2Z M3 3H4V4H3Z M5 5H6", NULL, "0:32 0:24 0:0");
    assert_parts("M0 0H9V9H0Z M8 8H10V10H8Z", NULL, "0:81 0:4");
    assert_parts("M0 0H9V9H0Z M1 1H3V3H1Z M2 2H4V4H2Z M2 2H4V4H2Z", NULL, "0:74");
    assert_parts("M0 0H9V9H0Z M0 0H9V9H0Z M1 1H3V3H1Z", NULL, "0:77 0:77");
}

static void edges_join_in_any_order_and_direction(void **state) {
    (void)state;
    rng random = {1};
    for (int trial = 0; trial < 1000; trial++) {
        size_t sides = (size_t)rng_int(&random, 3, trial % 2 ? MAX_PATHS / 2 : MAX_PATHS);
        size_t count = sides + (trial % 2 ? (size_t)rng_int(&random, 1, (int)sides - 1) : 0); /* some twice */
        double step = 2 * M_PI / (double)sides;
        collide_command edges[MAX_PATHS][2];
        collide_path paths[MAX_PATHS];
        for (size_t i = 0; i < count; i++) {
            size_t flip = (size_t)rng_int(&random, 0, 1), place = (size_t)rng_int(&random, 0, (int)i);
            for (size_t end = 0; end < 2; end++) {
                double angle = step * (double)(i + (end ^ flip));
                collide_vec to = {cos(angle) + rng_real(&random, -3e-6, 3e-6),
                                  sin(angle) + rng_real(&random, -3e-6, 3e-6)};
                edges[i][end] = (collide_command){.verb = end ? COLLIDE_ARC_TO : COLLIDE_MOVE_TO,
                                                  .to = to,
                                                  .radii = {1, 1},
                                                  .sweep = !flip};
            }
            paths[i] = place < i ? paths[place] : (collide_path){NULL, 0};
            paths[place] = (collide_path){edges[i], 2};
        }
        collide_parts parts;
        assert_int_equal(collide_cut(paths, NULL, count, 1e-5, &parts), COLLIDE_OK);
        assert_int_equal(parts.count, 1);
        assert_near(area_of(parts.items), M_PI, 1e-4);
        collide_parts_free(&parts);
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    collide_parts parts;
    collide_path headless = {&(collide_command){.verb = COLLIDE_LINE_TO}, 1};
    assert_int_equal(collide_cut(&headless, NULL, 1, 0, &parts), COLLIDE_INVALID);
    collide_command nowhere[] = {{.verb = COLLIDE_MOVE_TO}, {.verb = COLLIDE_LINE_TO, .to = {NAN, 0}}};
    assert_int_equal(collide_cut(&(collide_path){nowhere, 2}, NULL, 1, 0, &parts), COLLIDE_INVALID);
    assert_int_equal(collide_cut(NULL, NULL, 0, NAN, &parts), COLLIDE_INVALID);
    assert_int_equal(collide_cut(NULL, NULL, 0, 0, &parts), COLLIDE_OK);
    assert_int_equal(parts.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ends_that_meet_are_joined),
        cmocka_unit_test(a_fork_loses_no_outline),
        cmocka_unit_test(outlines_of_one_path_nest),
        cmocka_unit_test(edges_join_in_any_order_and_direction),
        cmocka_unit_test(a_shared_edge_closes_both_parts),
        cmocka_unit_test(a_line_that_is_drawn_twice_opens_no_outline),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
