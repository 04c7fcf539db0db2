/* The laws of reach, among random shapes of every kind. SEED, FIRST and CASES choose the run. */
#include "support/generate.h"
#include "support/reach_laws.h"
#include "support/rewrite.h"
#include "support/stage.h"
#include "support/testing.h"

enum {
    PLACES = 30
};

typedef struct world {
    figure ground, body, target;
} world;

static figure bounded_figure(rng *random, figure_kind last, grain numbers) {
    for (;;) {
        figure_kind kind = (figure_kind)rng_int(random, 0, (int)last);
        if (kind != KIND_RAY && kind != KIND_LINE)
            return random_figure(random, kind, numbers);
    }
}

/* Close enough together to shut some ways off. The body starts in no overlap, and a thin one on no wall. */
static world random_world(rng *random, grain numbers) {
    world made = {.ground.spec.kind = COLLIDE_UNION};
    for (int count = rng_int(random, 3, 14); count > 0; count--) {
        figure part = bounded_figure(random, KIND_PATH, numbers);
        part = figure_moved(part, random_vec(random, 6, numbers));
        figure_add_part(&made.ground, &part);
    }
    made.target = figure_scaled(bounded_figure(random, KIND_UNION, numbers), 0.25);
    made.target = figure_moved(made.target, random_vec(random, 8, numbers));
    for (int reach = 3;; reach++) {
        made.body = figure_scaled(bounded_figure(random, KIND_UNION, numbers), 0.25);
        made.body = figure_moved(made.body, random_vec(random, reach, numbers));
        collide_relation start = answer_of_pair(&made.ground, &made.body, 0).relation;
        if (start == COLLIDE_APART || (start == COLLIDE_TOUCH && made.body.spec.kind == COLLIDE_RECT))
            return made;
    }
}

static collide_reach *reach_of(collide_shape *const *ground, size_t count, const collide_shape *body) {
    collide_reach *reach = NULL;
    collide_error error;
    if (collide_reach_new(&(collide_reach_spec){.ground = ground, .count = count, .body = body}, &reach,
                          &error) != COLLIDE_OK)
        print_error("%s\n", error.message);
    return reach;
}

static bool arrives(const collide_reach *reach, collide_vec move) {
    bool hit;
    assert_int_equal(collide_reach_arrives(reach, move, &hit, NULL), COLLIDE_OK);
    return hit;
}

/* What a law is given: the ground in one piece, and the body's reach in it. */
typedef struct setting {
    const world *figures;
    collide_shape *ground, *body;
    collide_reach *reach;
    rng *random;
} setting;

static void hold(const char *(*law)(const setting *), uint64_t cases) {
    uint64_t seed = number_from_environment("SEED", 1), first = number_from_environment("FIRST", 0);
    unsigned failures = 0;
    for (uint64_t index = first; index < first + number_from_environment("CASES", cases); index++) {
        rng random = rng_for_case(seed, index);
        world made = random_world(&random, (grain)(index % 2));
        setting given = {&made, figure_build(&made.ground), figure_build(&made.body), NULL, &random};
        given.reach = reach_of(&given.ground, 1, given.body);
        const char *flaw = given.reach ? law(&given) : "the reach is refused";
        if (flaw) {
            print_error("SEED=%d FIRST=%d: %s\n", (int)seed, (int)index, flaw);
            figure_print_command(stderr, &made.ground, &made.body);
        }
        failures += flaw != NULL;
        collide_reach_free(given.reach);
        collide_shape_free(given.ground);
        collide_shape_free(given.body);
    }
    assert_int_equal(failures, 0);
}

static const char *proves_its_hits(const setting *given) {
    collide_shape *target = figure_build(&given->figures->target);
    unsigned unproved = 0;
    const char *flaw =
        flaw_in_reach(given->reach, given->ground, given->body, target, given->random, &unproved);
    collide_shape_free(target);
    return flaw || unproved == 0 ? flaw : "a hit has no route";
}

static void every_route_is_free_and_every_walk_is_within_reach(void **state) {
    (void)state;
    hold(proves_its_hits, 150);
}

/* Whether some random place is within `part` and not within `whole`. */
static bool sticks_out(const collide_reach *part, const collide_reach *whole, rng *random) {
    for (int i = 0; i < PLACES; i++) {
        collide_vec move = random_vec(random, i % 2 ? 10 : 2, GRAIN_REAL);
        if (arrives(part, move) && !arrives(whole, move))
            return true;
    }
    return false;
}

static const char *is_outreached_by_a_part(const setting *given) {
    collide_rect box;
    collide_shape_bounds(given->body, &box);
    figure window = figure_of(
        collide_spec_circle(box.x + box.w * rng_real(given->random, 0, 1), box.y, box.h + box.w / 4));
    collide_shape *disc = figure_build(&window), *part = NULL;
    assert_int_equal(collide_shape_new_intersection(given->body, disc, &part, NULL), COLLIDE_OK);
    collide_reach *wider = reach_of(&given->ground, 1, collide_shape_is_empty(part) ? given->body : part);
    bool holds = wider && !sticks_out(given->reach, wider, given->random);
    collide_reach_free(wider);
    collide_shape_free(part);
    collide_shape_free(disc);
    return holds ? NULL : "a part of the body cannot go where the whole can";
}

static void a_body_inside_another_reaches_all_that_it_does(void **state) {
    (void)state;
    hold(is_outreached_by_a_part, 100);
}

static const char *is_the_same_on_pieces(const setting *given) {
    stage pieces = {0};
    for (size_t i = 0; i < given->figures->ground.part_count; i++) {
        figure part = figure_part(&given->figures->ground, i), cut = figure_cut_up(given->random, &part);
        stage_add_parts(&pieces, pieces.count < STAGE_MAX_SHAPES - 2 * FIGURE_MAX_PARTS ? &cut : &part);
    }
    collide_reach *other = reach_of(pieces.shapes, pieces.count, given->body);
    bool holds = other && !sticks_out(given->reach, other, given->random) &&
                 !sticks_out(other, given->reach, given->random);
    collide_reach_free(other);
    stage_clear(&pieces);
    return holds ? NULL : "the pieces of the ground give another reach";
}

static void how_the_ground_is_cut_does_not_matter(void **state) {
    (void)state;
    hold(is_the_same_on_pieces, 100);
}

static double area_within(const collide_shape *a, const collide_shape *b) {
    collide_result result;
    assert_int_equal(collide_test(a, b, &(collide_query){.fields = COLLIDE_FIELD_AREA}, &result), COLLIDE_OK);
    return result.fields & COLLIDE_FIELD_AREA ? result.area : 0;
}

/* The margin is for fitted edges. */
static const char *covers_the_body_and_no_ground(const setting *given) {
    collide_shape *cover = NULL;
    if (collide_reach_cover(given->reach, &cover, NULL) != COLLIDE_OK)
        return "the cover is refused";
    const char *flaw = area_within(given->ground, cover) > 1e-3 ? "the cover overlaps the ground" : NULL;
    collide_rect box;
    collide_shape_bounds(given->ground, &box);
    for (int i = 0; i < PLACES / 3 && !flaw; i++) {
        collide_storage storage;
        collide_vec move = random_vec(given->random, 3, GRAIN_REAL), still = {0, 0};
        const collide_shape *moved = body_moved(&storage, given->body, move, still);
        collide_vec pivot = collide_shape_pivot(moved);
        bool is_among_ground = pivot.x > box.x + 2 && pivot.x < box.x + box.w - 2 && pivot.y > box.y + 2 &&
                               pivot.y < box.y + box.h - 2;
        if (is_among_ground && arrives(given->reach, move) &&
            area_within(cover, moved) < area_within(given->body, given->body) - 1e-4)
            flaw = "the cover leaves out a part of the body";
    }
    collide_shape_free(cover);
    return flaw;
}

static void the_cover_holds_the_body_wherever_it_arrives(void **state) {
    (void)state;
    hold(covers_the_body_and_no_ground, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_is_free_and_every_walk_is_within_reach),
        cmocka_unit_test(a_body_inside_another_reaches_all_that_it_does),
        cmocka_unit_test(how_the_ground_is_cut_does_not_matter),
        cmocka_unit_test(the_cover_holds_the_body_wherever_it_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
