/* Pruning may only discard moves that overlap, so the pruned search must find the unpruned one's way out.
 * SEED and CASES choose other pairs, FIRST starts at a later one, and PROPERTY names one family. */
#include "depth/terrain.h"
#include "support/pairing.h"
#include "support/testing.h"

#include <inttypes.h>
#include <stdlib.h>

/* Returns whether the shapes overlap. Frees them. */
static bool check_pair(collide_shape *a, collide_shape *b, uint64_t index) {
    Vec turn = index % 7 ? vec(1, 0) : turn_of_degrees((double)index);
    way_out plain = find_way_out(a, b, turn, INFINITY, PRUNING_NONE);
    for (Pruning pruning = PRUNING_WHERE_IT_PAYS; pruning <= PRUNING_EVERYWHERE; pruning++) {
        Move move = find_way_out(a, b, turn, INFINITY, pruning).move;
        if (!is_near(move.length, plain.move.length, plain.band) ||
            !is_vec_near(move.direction, plain.move.direction, CONTACT_ANGLE))
            fail_msg("case %" PRIu64 ": %.17g toward %g,%g, but unpruned %.17g toward %g,%g", index,
                     move.length, move.direction.x, move.direction.y, plain.move.length,
                     plain.move.direction.x, plain.move.direction.y);
    }
    collide_shape_free(a);
    collide_shape_free(b);
    return plain.move.length > 0;
}

typedef struct family {
    void (*make)(rng *random, uint64_t index, collide_shape *shapes[2]);
    uint64_t cases;
} family;

static void agrees_with_unpruned(void **state) {
    const family *pairs = *state;
    uint64_t first = number_from_environment("FIRST", 0),
             count = number_from_environment("CASES", pairs->cases);
    uint64_t overlaps = 0;
    for (uint64_t index = first; index < first + count; index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        collide_shape *shapes[2];
        pairs->make(&random, index, shapes);
        bool swapped = rng_one_in(&random, 2);
        overlaps += check_pair(shapes[swapped], shapes[!swapped], index);
    }
    assert_true(overlaps >= count / 5);
}

static void two_figures(rng *random, uint64_t index, collide_shape *shapes[2]) {
    pairing pair = random_pairing(random, index, MOTION_STILL);
    if (is_endless(&pair.a) && is_endless(&pair.b)) /* they have a closed form, and no search */
        pair.b = random_figure(random, KIND_POLYGON, pair.numbers);
    shapes[0] = figure_build(&pair.a);
    shapes[1] = figure_build(&pair.b);
}

static collide_shape *any_figure(rng *random, grain numbers, double factor) {
    figure drawn;
    do
        drawn = random_figure(random, (figure_kind)rng_int(random, 0, KIND_COUNT - 1), numbers);
    while (is_endless(&drawn));
    drawn = figure_moved(figure_scaled(drawn, factor), random_vec(random, 3, numbers));
    return figure_build(&drawn);
}

/* Solid and thin parts, straight and round, apart and joined; whole numbers make spikes and seals. */
static collide_shape *any_union(rng *random, grain numbers) {
    collide_shape *parts[5], *whole;
    size_t count = (size_t)rng_int(random, 1, 5);
    for (size_t i = 0; i < count; i++)
        parts[i] = any_figure(random, numbers, 1);
    assert_int_equal(collide_shape_new_union(NULL, parts, count, &whole, NULL), COLLIDE_OK);
    for (size_t i = 0; i < count; i++)
        collide_shape_free(parts[i]);
    return whole;
}

static void two_unions(rng *random, uint64_t index, collide_shape *shapes[2]) {
    for (int i = 0; i < 2; i++)
        shapes[i] = any_union(random, index % 2 ? GRAIN_WHOLE : GRAIN_REAL);
}

/* Without jitter it is a gear, whose ways out all tie. */
static collide_shape *any_star(rng *random) {
    return star_polygon(random, (star){2 * (size_t)rng_int(random, 4, 40),
                                       {10, rng_real(random, 3, 10)},
                                       rng_one_in(random, 3) ? 0 : rng_real(random, 0, 2),
                                       random_vec(random, 2, GRAIN_WHOLE)});
}

static void figure_in_star(rng *random, uint64_t index, collide_shape *shapes[2]) {
    shapes[0] = any_star(random);
    shapes[1] = index % 4 ? any_figure(random, index % 2 ? GRAIN_WHOLE : GRAIN_REAL, 1) : any_star(random);
}

/* Long smooth stretches have narrow normal cones, each of which faces only a short arc of the circle. */
static void circle_in_waves(rng *random, uint64_t index, collide_shape *shapes[2]) {
    Vec points[300];
    size_t count = (size_t)rng_int(random, 20, 300);
    double waves = rng_int(random, 0, 12), height = rng_real(random, 0, 3);
    for (size_t i = 0; i < count; i++) {
        double share = (double)i / (double)count;
        points[i] =
            vec_scale(turn_of_degrees(360 * share), 10 + height * turn_of_degrees(360 * waves * share).x);
    }
    shapes[0] = built(collide_spec_polygon(points, count));
    Vec centre = random_vec(random, index % 3 ? 9 : 1, index % 2 ? GRAIN_WHOLE : GRAIN_REAL);
    shapes[1] = built(collide_spec_circle(centre.x, centre.y, pow(10, rng_real(random, -2, 1.5))));
}

static void two_islands(rng *random, uint64_t index, collide_shape *shapes[2]) {
    (void)index;
    for (int i = 0; i < 2; i++) {
        Vec centre = random_vec(random, 60, GRAIN_REAL);
        shapes[i] = island(random, (size_t)rng_int(random, 20, 200), centre);
    }
}

static void two_drawings(rng *random, uint64_t index, collide_shape *shapes[2]) {
    for (int i = 0; i < 2; i++)
        shapes[i] = scribbles(random, 1 + index % 3, 8, 0);
}

/* Caves that fit exactly are ways out of no width, which a disc a little too large would hide. */
static void body_in_level(rng *random, uint64_t index, collide_shape *shapes[2]) {
    shapes[0] = tile_level(random, 16, rng_int(random, 2, 8));
    Vec at = vec_scale(random_vec(random, 8, index % 2 ? GRAIN_WHOLE : GRAIN_REAL), 0.5);
    double width = rng_int(random, 1, 2), height = rng_int(random, 1, 3);
    collide_spec bodies[] = {collide_spec_rect(at.x, at.y, width, height),
                             collide_spec_circle(at.x, at.y, 0.5 * width),
                             collide_spec_capsule(at.x, at.y, at.x, at.y + height, 0.5 * width),
                             collide_spec_roundrect(at.x, at.y, width, height, 0.25),
                             collide_spec_segment(at.x, at.y, at.x + width, at.y + height)};
    shapes[1] = built(bodies[index / 2 % 5]);
}

int main(void) {
    static family figures = {two_figures, 3000}, unions = {two_unions, 200}, stars = {figure_in_star, 200},
                  islands = {two_islands, 20}, levels = {body_in_level, 300}, drawings = {two_drawings, 40},
                  waves = {circle_in_waves, 200};
    const struct CMUnitTest tests[] = {
        {"two_figures", agrees_with_unpruned, NULL, NULL, &figures},
        {"two_unions", agrees_with_unpruned, NULL, NULL, &unions},
        {"figure_in_star", agrees_with_unpruned, NULL, NULL, &stars},
        {"circle_in_waves", agrees_with_unpruned, NULL, NULL, &waves},
        {"two_islands", agrees_with_unpruned, NULL, NULL, &islands},
        {"two_drawings", agrees_with_unpruned, NULL, NULL, &drawings},
        {"body_in_level", agrees_with_unpruned, NULL, NULL, &levels},
    };
    if (getenv("PROPERTY"))
        cmocka_set_test_filter(getenv("PROPERTY"));
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
