/* Reach in closed form: exact fits, thin walls, rays and lines, and bad starts. */
#include "support/reach_laws.h"
#include "support/testing.h"

enum {
    MOST_PARTS = 4
};

typedef struct answer {
    collide_status status;
    bool hit;
    size_t corners; /* of the route */
} answer;

/* Whether the body touches the target, or leaks if there is none. */
static answer ask(const collide_spec *ground, size_t count, collide_spec body, const collide_spec *target) {
    collide_shape *shapes[MOST_PARTS + 2] = {0};
    for (size_t i = 0; i < count + 1 + (target != NULL); i++)
        assert_int_equal(collide_shape_new(i < count    ? &ground[i]
                                           : i == count ? &body
                                                        : target,
                                           &shapes[i], NULL),
                         COLLIDE_OK);
    collide_reach *reach;
    collide_points route = {0};
    answer given = {
        .status = collide_reach_new(
            &(collide_reach_spec){.ground = shapes, .count = count, .body = shapes[count]}, &reach, NULL)};
    if (reach)
        given.status = target ? collide_reach_touches(reach, shapes[count + 1], &given.hit, &route)
                              : collide_reach_leaks(reach, &given.hit, &route);
    given.corners = route.count;
    for (size_t i = 0; i < count && route.count > 0; i++)
        assert_null(flaw_in_route(shapes[i], shapes[count], route));
    collide_points_free(&route);
    collide_reach_free(reach);
    for (size_t i = 0; i < count + 2; i++)
        collide_shape_free(shapes[i]);
    return given;
}

static void a_door_that_fits_exactly_is_open(void **state) {
    (void)state;
    static const collide_vec walls[] = {{0, 0}, {-20, 0}, {-20, -40}, {30, -40}, {30, 0}, {16, 0}};
    collide_spec room = collide_spec_polyline(walls, 6);
    for (int too_wide = 0; too_wide < 2; too_wide++) {
        double width = 16 + 0.001 * too_wide;
        const collide_spec bodies[] = {
            collide_spec_circle(-5, -20, width / 2), collide_spec_rect(-15, -20, width, 3),
            collide_spec_ellipse(-5, -20, width / 2, 3), collide_spec_segment(-15, -20, width - 15, -20)};
        for (int i = 0; i < 4; i++) {
            answer given = ask(&room, 1, bodies[i], NULL);
            assert_true(given.status == COLLIDE_OK && given.hit == !too_wide &&
                        (given.corners > 0) == given.hit);
        }
    }
}

static void a_curved_channel_that_fits_exactly_has_no_route(void **state) {
    (void)state;
    collide_spec rails[] = {collide_spec_arc(0, 0, 4, 0, 360), collide_spec_arc(0, 0, 6, 0, 360)};
    collide_spec coin = collide_spec_point(-5, 0);
    answer given = ask(rails, 2, collide_spec_circle(5, 0, 1), &coin);
    assert_true(given.hit && given.corners == 0);
    assert_false(ask(rails, 2, collide_spec_circle(5, 0, 1), NULL).hit);
}

static void a_body_that_fills_its_hole_stays_there(void **state) {
    (void)state;
    collide_spec ring = collide_spec_arc(0, 0, 2, 0, 360), near = collide_spec_point(2, 0),
                 far = collide_spec_point(2.1, 0);
    assert_int_equal(ask(&ring, 1, collide_spec_circle(0, 0, 2), &near).corners, 1);
    assert_false(ask(&ring, 1, collide_spec_circle(0, 0, 2), &far).hit);
    assert_int_equal(ask(&ring, 1, collide_spec_circle(0.1, 0, 2), NULL).status, COLLIDE_INVALID);
}

static void rays_and_lines_are_walls_without_end(void **state) {
    (void)state;
    collide_spec ball = collide_spec_circle(0, 5, 1), above = collide_spec_point(5000, 3),
                 below = collide_spec_point(5000, -3);
    collide_spec walls[] = {collide_spec_line(0, 0, 1, 0), collide_spec_line(0, 10, 100, 9),
                            collide_spec_ray(-5, -1, 0, 1)};
    assert_true(ask(walls, 1, ball, &above).hit);
    assert_false(ask(walls, 1, ball, &below).hit);
    assert_true(ask(walls, 2, ball, NULL).hit);
    assert_false(ask(walls, 3, ball, NULL).hit);
    assert_true(ask(NULL, 0, ball, &below).hit);
    assert_true(ask(&walls[2], 1, ball, &walls[0]).hit);
    collide_spec rising = collide_spec_ray(0, -5, 10, 1), falling = collide_spec_ray(0, -5, 10, -1),
                 overhead = collide_spec_line(0, 900, 1, 900), underfoot = collide_spec_line(0, -9, 1, -9);
    assert_true(ask(walls, 1, ball, &rising).hit);
    assert_false(ask(walls, 1, ball, &falling).hit);
    assert_true(ask(walls, 1, ball, &overhead).hit);
    assert_false(ask(walls, 1, ball, &underfoot).hit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_that_fits_exactly_is_open),
        cmocka_unit_test(a_curved_channel_that_fits_exactly_has_no_route),
        cmocka_unit_test(a_body_that_fills_its_hole_stays_there),
        cmocka_unit_test(rays_and_lines_are_walls_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
