/* On a map at (500000, 5000000) the band is 5e-6, so copies of a shape that were rounded to five or six
 * decimals lie about a band apart. SEED and CASES in the environment choose the run. */
#include "math/aabb.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    CASES = 1500,
    MOST_CORNERS = 9,
};

static const Vec MAP = {500000, 5000000};

static double to_decimals(double value, int decimals) {
    return nearest_whole(value * pow(10, decimals)) / pow(10, decimals);
}

static Vec on_map(Vec point, int decimals) {
    return vec(to_decimals(MAP.x + point.x, decimals), to_decimals(MAP.y + point.y, decimals));
}

/* A ring about the origin, each corner in a sector of its own. */
typedef struct parcel {
    Vec corners[MOST_CORNERS];
    int count;
    double radius;
} parcel;

static parcel random_parcel(rng *random) {
    parcel made = {.count = rng_int(random, 3, MOST_CORNERS), .radius = rng_real(random, 1, 9)};
    double start = rng_one_in(random, 2) ? 0 : rng_real(random, 0, 360);
    for (int i = 0; i < made.count; i++) {
        double angle =
            start + 360 * (i + (rng_one_in(random, 3) ? 0 : rng_real(random, 0, 0.4))) / made.count;
        made.corners[i] = vec_scale(turn_of_degrees(angle), rng_real(random, 3, 20));
    }
    return made;
}

/* The parcel, a neighbour along a part of one of its sides, or something drawn on that side. */
static figure random_copy(rng *random, const parcel *original) {
    int decimals = rng_one_in(random, 4) ? rng_int(random, 2, 4) : rng_int(random, 5, 6);
    Vec points[MOST_CORNERS];
    for (int i = 0; i < original->count; i++)
        points[i] = on_map(original->corners[i], decimals);
    int side = rng_int(random, 0, original->count - 1);
    Vec from = original->corners[side], run = vec_sub(original->corners[(side + 1) % original->count], from);
    Vec stop = vec_step(from, run, rng_int(random, 1, 4) / 4.0), outward = vec_unit(vec_right(run));
    Vec centre = on_map(vec_step(stop, outward, original->radius), decimals);
    double radius = to_decimals(original->radius, decimals);
    switch (rng_int(random, 0, 7)) {
    case 0:
        return figure_of(collide_spec_circle(centre.x, centre.y, radius));
    case 1:
        return figure_of(collide_spec_capsule(centre.x, centre.y, points[side].x, points[side].y, radius));
    case 2:
        return figure_of(collide_spec_polyline(points, (size_t)side + 2 - (side + 1 == original->count)));
    case 3:
    case 4:
        return figure_of(collide_spec_polygon((Vec[]){points[side], centre, on_map(stop, decimals)}, 3));
    default:
        return figure_of(collide_spec_polygon(points, (size_t)original->count));
    }
}

static bool contains(const collide_shape *outer, const collide_shape *inner) {
    collide_result r;
    assert_int_equal(collide_test(outer, inner, &(collide_query){.inside = true}, &r), COLLIDE_OK);
    return r.hit;
}

static rng random_for(uint64_t index) {
    return rng_for_case(number_from_environment("SEED", 1), index);
}

static void assert_contains_its_parts(const figure *whole) {
    collide_shape *united = figure_build(whole);
    for (size_t i = 0; i < whole->part_count; i++) {
        figure part = figure_part(whole, i);
        collide_shape *shape = figure_build(&part);
        assert_of_pair(contains(united, shape), "the union lacks some of a part", whole, &part);
        collide_shape_free(shape);
    }
    collide_shape_free(united);
}

static void a_triangle_at_six_decimals_and_at_five(void **state) {
    (void)state;
    static const Vec TRIANGLES[][3] = {
        {{500006.848662, 5000004.250207}, {500023.416537, 5000001.889593}, {500013.39071, 5000028.039853}},
        {{500003.508279, 5000005.466942}, {500026.904419, 5000006.262496}, {500011.396975, 5000027.216437}},
        {{500005.320381, 5000000.920044}, {500022.856867, 5000000.200899}, {500014.845915, 5000020.082844}},
        {{500007.931105, 5000006.178355}, {500028.721366, 5000006.532673}, {500013.748665, 5000026.873309}},
        {{500008.452503, 5000004.975736}, {500023.111304, 5000006.091637}, {500015.84853, 5000028.5702}},
        {{500008.33856, 5000003.745619}, {500028.246429, 5000008.299697}, {500009.900002, 5000025.664176}},
        {{500006.512751, 5000002.667514}, {500026.68832, 5000008.060179}, {500017.75927, 5000024.507197}},
        {{500008.704892, 5000004.569455}, {500028.191666, 5000001.708648}, {500011.557434, 5000028.761063}},
    };
    for (size_t i = 0; i < sizeof TRIANGLES / sizeof *TRIANGLES; i++) {
        figure whole = {.spec.kind = COLLIDE_UNION}, part = figure_of(collide_spec_polygon(TRIANGLES[i], 3));
        figure_add_part(&whole, &part);
        for (int corner = 0; corner < 3; corner++)
            part.points[corner] = on_map(vec_sub(part.points[corner], MAP), 5);
        figure_add_part(&whole, &part);
        assert_contains_its_parts(&whole);
    }
}

/* One case in fifty has enough parts for a cascade. */
static void a_union_contains_its_parts(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", CASES); index++) {
        rng random = random_for(index);
        parcel original = random_parcel(&random);
        figure whole = {.spec.kind = COLLIDE_UNION};
        for (int count = index % 50 == 0 ? FIGURE_MAX_PARTS : rng_int(&random, 2, 5); count > 0; count--) {
            figure part = random_copy(&random, &original);
            figure_add_part(&whole, &part);
        }
        assert_contains_its_parts(&whole);
    }
}

static void a_shape_contains_its_common(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", CASES); index++) {
        rng random = random_for(index);
        parcel original = random_parcel(&random);
        figure a = random_copy(&random, &original), b = random_copy(&random, &original);
        collide_shape *shapes[2] = {figure_build(&a), figure_build(&b)}, *common = NULL;
        collide_result r;
        collide_status status =
            collide_test(shapes[0], shapes[1], &(collide_query){.fields = COLLIDE_FIELD_COMMON}, &r);
        if (status == COLLIDE_OK && r.fields & COLLIDE_FIELD_COMMON)
            status = collide_shape_new_path(NULL, &r.common, COLLIDE_FILL_CLOSED, &common, NULL);
        assert_of_pair(status == COLLIDE_OK, "it has no common part", &a, &b);
        for (int side = 0; side < 2; side++) {
            assert_of_pair(!common || contains(shapes[side], common), "a shape lacks some of it", &a, &b);
            collide_shape_free(shapes[side]);
        }
        collide_shape_free(common);
        collide_result_free(&r);
    }
}

/* Two tiles side by side at any angle, with a point in the gap between them. */
static void gaps_close_up_to_the_band(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", CASES); index++) {
        rng random = random_for(index);
        double bands = rng_one_in(&random, 4) ? rng_real(&random, 2.1, 5) : rng_real(&random, 0, 0.99);
        double gap = bands * COLLIDE_BAND * MAP.y, lift = rng_int(&random, 0, 2) / 4.0;
        Vec turn = turn_of_degrees(rng_one_in(&random, 2) ? 0 : rng_real(&random, 0, 360));
        figure whole = {.spec.kind = COLLIDE_UNION};
        for (int side = 0; side < 2; side++) {
            Vec low = side ? vec(gap / 2, lift - 1) : vec(-2 - gap / 2, -1), corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] =
                    vec_add(MAP, vec_turn(aabb_corner((Aabb){low, vec_add(low, vec(2, 2))}, i), turn));
            figure tile = figure_of(collide_spec_polygon(corners, 4));
            figure_add_part(&whole, &tile);
        }
        figure point = figure_of(collide_spec_point(MAP.x, MAP.y));
        assert_of_pair(answer_of_pair(&whole, &point, 0).relation ==
                           (bands < 1 ? COLLIDE_OVERLAP : COLLIDE_APART),
                       "the gap is taken wrongly", &whole, &point);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_at_six_decimals_and_at_five),
        cmocka_unit_test(a_union_contains_its_parts),
        cmocka_unit_test(a_shape_contains_its_common),
        cmocka_unit_test(gaps_close_up_to_the_band),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
