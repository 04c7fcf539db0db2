/* A solid that applies `slide` frame after frame stays in a concave room and out of its walls. */
#include "math/vec.h"
#include "support/generate.h"
#include "support/testing.h"
#include "support/watch.h"

/* Gravity pulls toward +y: onto a step, a slot, a ramp, a narrow V and a spike, under a hanging tooth. */
static const collide_vec INSIDE[] = {{-20, -16}, {-3, -16}, {0, -10}, {3, -16},  {20, -16}, {20, 6},
                                     {17, 12},   {15, 7},   {13, 18}, {11, 8},   {2, 12},   {-4, 12},
                                     {-4, 16},   {-6, 16},  {-6, 12}, {-12, 12}, {-12, 9},  {-20, 9}};
static const collide_vec OUTSIDE[] = {{-20.1, -16.1}, {20.1, -16.1}, {20.1, 18.1}, {-20.1, 18.1}};
static const collide_ring ROOM = {INSIDE, sizeof INSIDE / sizeof *INSIDE};

static collide_relation relation_of(const figure *a, figure b) {
    return answer_of_pair(a, &b, 0).relation;
}

static void tumble(rng *random, figure shape, uint64_t frames) {
    collide_spec spec = collide_spec_polygon(OUTSIDE, 4);
    spec.holes = &ROOM;
    spec.hole_count = 1;
    figure walls = figure_of(spec), air = figure_of(collide_spec_polygon(ROOM.points, ROOM.count));
    collide_vec place = {0, 0}, velocity = {0, 0};
    double travelled = 0;
    uint64_t hits = 0;
    for (uint64_t frame = 0; frame < frames; frame++) {
        if (frame % 50 == 0)
            velocity = random_vec(random, rng_one_in(random, 8) ? 100 : 2, GRAIN_REAL);
        velocity.y += 0.1;
        figure body = figure_moved(shape, place);
        body.spec.move = velocity;
        watch_pair(&walls, &body);
        collide_result result = answer_of_pair(&walls, &body, COLLIDE_FIELD_SLIDE);
        assert_of_pair(!result.hit || result.fields, "a hit has no slide", &walls, &body);
        if (result.hit)
            velocity = result.slide;
        place = vec_add(place, velocity);
        assert_of_pair(relation_of(&walls, figure_moved(shape, place)) != COLLIDE_OVERLAP,
                       "the slide ends in a wall", &walls, &body);
        assert_of_pair(relation_of(&air, figure_moved(shape, place)) == COLLIDE_OVERLAP,
                       "the slide leaves the room", &walls, &body);
        watch_pair(NULL, NULL);
        travelled += hypot(velocity.x, velocity.y);
        hits += result.hit;
    }
    /* A body that sticks to the first wall, or never meets one, proves nothing. */
    assert_true(travelled > 0.1 * (double)frames);
    assert_true(hits > frames / 10);
}

static void stays_in_the_room(void **state) {
    figure_kind kind = *(figure_kind *)*state;
    for (int numbers = GRAIN_REAL; numbers <= GRAIN_WHOLE; numbers++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), 2 * kind + (unsigned)numbers);
        figure shape;
        do
            shape = random_figure(&random, kind, (grain)numbers);
        while (!figure_is_solid(&shape));
        tumble(&random, figure_scaled(shape, 0.5), number_from_environment("FRAMES", 10000));
    }
}

int main(void) {
    static figure_kind solids[] = {KIND_RECT,    KIND_TURNED_RECT, KIND_CIRCLE, KIND_CAPSULE,
                                   KIND_POLYGON, KIND_ELLIPSE,     KIND_ROUNDED};
    struct CMUnitTest tests[sizeof solids / sizeof *solids];
    for (size_t i = 0; i < sizeof solids / sizeof *solids; i++)
        tests[i] = (struct CMUnitTest){kind_name(solids[i]), stays_in_the_room, NULL, NULL, &solids[i]};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
