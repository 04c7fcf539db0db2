/* Nothing passes a point where a shape touches itself, however the shape was described and wherever it is
 * placed. SEED and CASES in the environment choose the run. */
#include "math/vec.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    CASES = 400
};

typedef enum description {
    AS_UNION,
    AS_POLYGON,
    AS_PATH,
    AS_REPAIR,
    DESCRIPTION_COUNT
} description;

static collide_shape *build(collide_spec spec) {
    collide_shape *shape;
    spec.has_pivot = true;
    assert_int_equal(collide_shape_new_repaired(&spec, &shape, NULL, NULL), COLLIDE_OK);
    return shape;
}

static collide_shape *unite(collide_spec first, collide_spec second) {
    collide_shape *parts[2] = {build(first), build(second)}, *whole;
    assert_int_equal(collide_shape_new_union(&(collide_spec){.kind = COLLIDE_UNION, .has_pivot = true}, parts,
                                             2, &whole, NULL),
                     COLLIDE_OK);
    collide_shape_free(parts[0]);
    collide_shape_free(parts[1]);
    return whole;
}

static collide_shape *build_path(const Vec ring[6]) {
    collide_command commands[8];
    for (int i = 0; i < 8; i++)
        commands[i] = i % 4 == 3 ? (collide_command){.verb = COLLIDE_CLOSE}
                                 : (collide_command){.verb = i % 4 ? COLLIDE_LINE_TO : COLLIDE_MOVE_TO,
                                                     .to = ring[i - i / 4]};
    collide_shape *shape;
    assert_int_equal(collide_shape_new_path(&(collide_spec){.kind = COLLIDE_PATH, .has_pivot = true},
                                            &(collide_path){commands, 8}, COLLIDE_FILL_NONZERO, &shape, NULL),
                     COLLIDE_OK);
    return shape;
}

/* Two triangles with their tips at the origin, or a rounding from it: one to the left, one to the right. */
static collide_shape *random_bow_tie(rng *random, description how) {
    Vec ring[6] = {{0, 0}};
    for (int i = 0; i < 2; i++) {
        double from = 180 * i + rng_int(random, -60, 30), width = 30 * pow(10, -rng_int(random, 0, 3));
        ring[3 * i + 1] = vec_scale(turn_of_degrees(from), rng_real(random, 0.5, 1));
        ring[3 * i + 2] = vec_scale(turn_of_degrees(from + width), rng_real(random, 0.5, 1));
    }
    ring[0].x = rng_one_in(random, 2) ? 1e-16 : 0;
    if (how == AS_UNION)
        return unite(collide_spec_polygon(ring, 3), collide_spec_polygon(ring + 3, 3));
    if (how == AS_REPAIR) /* the second triangle is wound the other way */
        return build(collide_spec_polygon((Vec[]){ring[0], ring[1], ring[2], ring[3], ring[5], ring[4]}, 6));
    return how == AS_PATH ? build_path(ring) : build(collide_spec_polygon(ring, 6));
}

/* The point goes from 2 below the joint to 2 above it, in the shape's frame. Frees the shape. */
static void assert_stops_a_point(rng *random, collide_shape *shape, uint64_t index) {
    collide_placement placement = {.angle = rng_one_in(random, 2) ? 0 : rng_real(random, 0, 360)};
    double distance = pow(10, rng_int(random, -1, 10));
    placement.position = vec_scale(vec(1, rng_real(random, -1, 1)), distance);
    Vec up = vec_left(turn_of_degrees(placement.angle)), start = vec_step(placement.position, up, -2);
    collide_spec runner = collide_spec_point(start.x, start.y);
    runner.move = vec_scale(up, 4);
    collide_storage storage;
    collide_shape *placed, *point = build(runner);
    assert_int_equal(collide_shape_place(&storage, shape, &placement, &placed), COLLIDE_OK);
    collide_result r;
    assert_int_equal(collide_test(placed, point, &(collide_query){.fields = COLLIDE_FIELD_T}, &r),
                     COLLIDE_OK);
    if (r.relation != COLLIDE_OVERLAP || !is_near(r.t, 0.5, 4 * COLLIDE_BAND * r.scale))
        fail_msg("case %d, at x = %g: the relation is %d, and t is %.17g", (int)index, placement.position.x,
                 r.relation, r.t);
    collide_shape_free(point);
    collide_shape_free(shape);
}

static void solids_that_meet_at_a_point(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", CASES); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        assert_stops_a_point(&random, random_bow_tie(&random, (description)(index % DESCRIPTION_COUNT)),
                             index);
    }
}

/* The point slides along the solid's face, which may be that of a film, or passes a curved tip. */
static void thin_parts_on_solids(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", CASES); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        double size = pow(10, -rng_int(&random, 0, 8));
        Vec tip = turn_of_degrees(rng_int(&random, -60, 60));
        collide_spec solids[] = {collide_spec_rect(-size, -1, size, 2), collide_spec_circle(-size, 0, size),
                                 collide_spec_sector(0, 0, 1, 170, 170 + 20 * size)};
        assert_stops_a_point(&random, unite(solids[index % 3], collide_spec_segment(0, 0, tip.x, tip.y)),
                             index);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_that_meet_at_a_point),
        cmocka_unit_test(thin_parts_on_solids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
