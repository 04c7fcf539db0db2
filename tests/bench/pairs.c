/* Convex pairs beside Box2D and Chipmunk: prebuilt, or put in a new place for each test. */
#include "bench/bodies.h"

#include <math.h>
#include <stdlib.h>

/* A lap visits one group of pairs after another. A group fits the cache, so that the lap times geometry and
 * not memory, and is visited at random, so that no branch predictor learns the order. */
enum {
    PAIRS = 4096,
    GROUP = 256,
    VISITS = 32, /* of a pair in a lap, on average */
    STEPS = PAIRS * VISITS,
    ROUNDS = 10,
    SLOW_ROUNDS = 4,
    LAPS = 3 /* in a row, as the first finds the cache filled by the contender before */
};

static const struct {
    body_kind kinds[2];
    question asked;
} VARIANTS[] = {
    [CIRCLES] = {{DISC, DISC}, ASK_CONTACT},
    [RECTS] = {{UPRIGHT, UPRIGHT}, ASK_CONTACT},
    [TURNED_RECTS] = {{TURNED, TURNED}, ASK_CONTACT},
    [OCTAGONS] = {{OCTAGON, OCTAGON}, ASK_CONTACT},
    [OCTAGON_AND_CIRCLE] = {{OCTAGON, DISC}, ASK_CONTACT},
    [CAPSULES] = {{STICK, STICK}, ASK_CONTACT},
    [OCTAGON_AND_RECT] = {{OCTAGON, TURNED}, ASK_CONTACT},
    [OCTAGON_AND_CAPSULE] = {{OCTAGON, STICK}, ASK_CONTACT},
    [CLOSEST_OCTAGONS] = {{OCTAGON, OCTAGON}, ASK_CLOSEST},
    [SWEPT_RECTS] = {{TURNED, TURNED}, ASK_SWEEP},
    [SWEPT_OCTAGONS] = {{OCTAGON, OCTAGON}, ASK_SWEEP},
    [SPINNING_RECTS] = {{TURNED, TURNED}, ASK_SPIN},
    [SPINNING_OCTAGONS] = {{OCTAGON, OCTAGON}, ASK_SPIN},
};

/* Pair i is made of the items 2 i and 2 i + 1. */
typedef struct course {
    question asked;
    bool moving;
    body_pair bodies[PAIRS];
    collide_spec specs[2 * PAIRS];
    collide_shape *shapes[VERSIONS][2 * PAIRS];
    collide_placement placements[2 * PAIRS];
    uint16_t order[STEPS];
    answer ours[PAIRS], theirs[PAIRS];
} course;

static const collide_vec ORIGIN = {0, 0};

static collide_shape *random_shape(rng *random, body_kind kind, collide_vec centre, collide_vec move,
                                   double spin, body *made, collide_spec *spec) {
    *spec = random_body(random, kind, centre, made);
    spec->move = made->move = move;
    spec->spin = made->spin = spin;
    collide_shape *shape = build_shape(OURS, spec);
    made->pivot = collide_shape_pivot(shape);
    collide_rect still;
    collide_shape_bounds(shape, &still);
    made->bounds = (collide_rect){still.x + fmin(move.x, 0), still.y + fmin(move.y, 0),
                                  still.w + fabs(move.x), still.h + fabs(move.y)};
    return shape;
}

/* Frees the shapes. A sweep must start apart, as Box2D's does. */
static bool pair_suits(collide_shape *a, collide_shape *b, bool to_hit) {
    collide_result result;
    if (collide_test(a, b, NULL, &result) != COLLIDE_OK)
        give_up("a pair has no answer");
    collide_shape_free(a);
    collide_shape_free(b);
    return result.hit == to_hit && !(result.fields & COLLIDE_FIELD_START && result.start != COLLIDE_APART);
}

/* A coin decides whether the pair is to hit. */
static void draw_pair(rng *random, const body_kind kinds[2], course *race, size_t i) {
    collide_shape *a, *b;
    bool to_hit = race->asked != ASK_CLOSEST && rng_one_in(random, 2);
    do {
        double spin = race->asked == ASK_SPIN ? rng_real(random, -45, 45) : 0;
        collide_vec centre = random_near(random, ORIGIN, 50);
        collide_vec other = random_near(random, centre, race->asked == ASK_CONTACT ? 3.5 : 7);
        collide_vec move = race->moving ? random_near(random, ORIGIN, 10) : ORIGIN;
        a = random_shape(random, kinds[0], centre, ORIGIN, 0, &race->bodies[i].a, &race->specs[2 * i]);
        b = random_shape(random, kinds[1], other, move, spin, &race->bodies[i].b, &race->specs[2 * i + 1]);
    } while (!pair_suits(a, b, to_hit));
}

/* The same for two bodies about the origin, and their places. */
static void draw_placed_pair(rng *random, const body_kind kinds[2], course *race, size_t i) {
    collide_storage storage[2];
    collide_shape *built[2] = {NULL, NULL}, *placed[2];
    collide_placement *placements = &race->placements[2 * i];
    bool to_hit = rng_one_in(random, 2);
    do {
        for (size_t side = 0; side < 2; side++) {
            collide_spec *spec = &race->specs[2 * i + side];
            *spec = random_body(random, kinds[side], ORIGIN, side ? &race->bodies[i].b : &race->bodies[i].a);
            spec->has_pivot = true;
            placements[side].position =
                random_near(random, side ? placements[0].position : ORIGIN, side ? 3.5 : 50);
            placements[side].angle = kinds[side] == DISC ? 0 : rng_real(random, 0, 360);
            collide_shape_free(built[side]);
            built[side] = build_shape(OURS, spec);
            placed[side] = place_shape(&ENGINES[OURS], built[side], &placements[side], &storage[side]);
        }
    } while (!pair_suits(placed[0], placed[1], to_hit));
    free_shapes(OURS, built, 2);
}

typedef void pair_drawer(rng *random, const body_kind kinds[2], course *race, size_t i);

static course *course_new(const row *self, pair_drawer *draw) {
    rng random = rng_for_variant(self->variant);
    course *race = allocate(1, sizeof *race);
    race->asked = VARIANTS[self->variant].asked;
    race->moving = race->asked == ASK_SWEEP || race->asked == ASK_SPIN;
    for (size_t i = 0; i < PAIRS; i++)
        draw(&random, VARIANTS[self->variant].kinds, race, i);
    for (version which = OURS; version_runs(which); which++)
        for (size_t i = 0; i < 2 * (size_t)PAIRS; i++)
            race->shapes[which][i] = build_shape(which, &race->specs[i]);
    for (int step = 0; step < STEPS; step++)
        race->order[step] = (uint16_t)(step / (GROUP * VISITS) * GROUP + rng_int(&random, 0, GROUP - 1));
    return race;
}

static void course_free(course *race) {
    for (version which = OURS; version_runs(which); which++)
        free_shapes(which, race->shapes[which], 2 * (size_t)PAIRS);
    free(race);
}

static void answer_prebuilt(version which, const course *race, answer *answers) {
    collide_query query = {.fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT};
    query.fields |= race->moving ? COLLIDE_FIELD_T : COLLIDE_FIELD_DEPTH;
    collide_result result = {0};
    const double *amount = race->moving ? &result.t : &result.depth;
    collide_shape *const *shapes = race->shapes[which];
    const engine library = ENGINES[which];
    for (size_t step = 0; step < STEPS; step++) {
        size_t i = race->order[step];
        library.test(shapes[2 * i], shapes[2 * i + 1], &query, &result);
        answers[i] = (answer){result.hit, *amount, result.normal, result.point};
    }
}

static const collide_query CONTACT = {.fields =
                                          COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT | COLLIDE_FIELD_DEPTH};

static void answer_closest(version which, const course *race, answer *answers) {
    const collide_query query = {.fields = COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_CLOSEST};
    collide_result result = {0};
    collide_shape *const *shapes = race->shapes[which];
    const engine library = ENGINES[which];
    for (size_t step = 0; step < STEPS; step++) {
        size_t i = race->order[step];
        library.test(shapes[2 * i], shapes[2 * i + 1], &query, &result);
        const collide_vec *ends = result.closest;
        answers[i] = (answer){true, result.distance, {ends[1].x - ends[0].x, ends[1].y - ends[0].y}, ends[0]};
    }
}

static void answer_placed(version which, const course *race, answer *answers) {
    const engine library = ENGINES[which];
    collide_result result = {0};
    collide_storage storage[2];
    for (size_t step = 0; step < STEPS; step++) {
        size_t i = race->order[step];
        collide_shape *const *built = &race->shapes[which][2 * i], *a, *b;
        const collide_placement *placements = &race->placements[2 * i];
        library.shape_place(&storage[0], built[0], &placements[0], &a);
        library.shape_place(&storage[1], built[1], &placements[1], &b);
        library.test(a, b, &CONTACT, &result);
        answers[i] = (answer){result.hit, result.depth, result.normal, result.point};
    }
}

typedef void pair_answerer(version which, const course *race, answer *answers);

static void time_versions(const row *self, course *race, pair_answerer *run, scores *times) {
    for (version which = OURS; version_runs(which); which++)
        for (int lap = 0; lap < LAPS; lap++) {
            double start = cpu_seconds();
            run(which, race, which == OURS ? race->ours : race->theirs);
            record_lap(&times->of[which], cpu_seconds() - start, STEPS);
        }
    if (version_runs(BASE))
        compare_answers(self, race->ours, race->theirs, PAIRS, PAIRS + 1);
}

/* A few pairs may differ: Box2D prefers A's face in a near tie, stops a sweep a skin short, and turns at an
 * uneven rate. */
static void end_peer_lap(const row *self, const course *race, double start, record *timing) {
    static const size_t one_in[] = {
        [ASK_CONTACT] = 400, [ASK_SWEEP] = 50, [ASK_SPIN] = 20, [ASK_CLOSEST] = 400};
    record_lap(timing, cpu_seconds() - start, STEPS);
    compare_answers(self, race->ours, race->theirs, PAIRS, one_in[race->asked]);
}

void run_pairs(const row *self) {
    course *race = course_new(self, draw_pair);
    box2d_pairs *box2d = HAS_PEER(box2d_new, "Box2D") ? box2d_new(race->bodies, PAIRS) : NULL;
    chipmunk_pairs *chipmunk = race->asked == ASK_CONTACT ? chipmunk_new(race->bodies, PAIRS) : NULL;
    scores times = scores_against("Box2D");
    record other = {"Chipmunk", 0};
    for (int round = 0; round < (race->asked == ASK_CONTACT ? ROUNDS
                                 : race->asked == ASK_SPIN  ? 1
                                                            : SLOW_ROUNDS);
         round++) {
        tour order = {race->order, STEPS,
                      round % 2 && (race->asked == ASK_CONTACT || race->asked == ASK_SWEEP)};
        time_versions(self, race, race->asked == ASK_CLOSEST ? answer_closest : answer_prebuilt, &times);
        for (int lap = 0; box2d && lap < LAPS; lap++) {
            double start = cpu_seconds();
            box2d_answer(box2d, race->asked, order, race->theirs);
            end_peer_lap(self, race, start, &times.rival);
        }
        for (int lap = 0; chipmunk && lap < LAPS; lap++) {
            double start = cpu_seconds();
            chipmunk_answer(chipmunk, order, race->theirs);
            end_peer_lap(self, race, start, &other);
        }
    }
    times.rival = faster_of(times.rival, other);
    report_speedup(self, times);
    if (box2d)
        box2d_free(box2d);
    if (chipmunk)
        chipmunk_free(chipmunk);
    course_free(race);
}

void run_placed_pairs(const row *self) {
    course *race = course_new(self, draw_placed_pair);
    box2d_pairs *box2d = HAS_PEER(box2d_new, "Box2D") ? box2d_new(race->bodies, PAIRS) : NULL;
    cute_circles *cute = self->variant == CIRCLES && HAS_PEER(cute_circles_new, "cute_c2")
                             ? cute_circles_new(race->bodies, PAIRS)
                             : NULL;
    scores times = scores_against("Box2D");
    record other = {"cute_c2", 0};
    for (int round = 0; round < (self->variant == CIRCLES ? ROUNDS : SLOW_ROUNDS); round++) {
        time_versions(self, race, answer_placed, &times);
        for (int lap = 0; box2d && lap < LAPS; lap++) {
            double start = cpu_seconds();
            box2d_answer_placed(box2d, race->placements, (tour){race->order, STEPS, false}, race->theirs);
            end_peer_lap(self, race, start, &times.rival);
        }
        for (int lap = 0; cute && lap < LAPS; lap++) {
            double start = cpu_seconds();
            cute_answer_placed(cute, race->placements, (tour){race->order, STEPS, false}, race->theirs);
            end_peer_lap(self, race, start, &other);
        }
    }
    times.rival = faster_of(times.rival, other);
    report_speedup(self, times);
    if (box2d)
        box2d_free(box2d);
    if (cute)
        cute_circles_free(cute);
    course_free(race);
}
