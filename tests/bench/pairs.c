/* Convex pairs: collide_test beside Box2D and Chipmunk. */
#include "bench/bench.h"
#include "bench/peers.h"

#include <math.h>
#include <stdlib.h>

/* A lap visits one group of pairs after another. A group fits the cache, so that the lap times geometry and
 * not memory, and is visited at random, so that no branch predictor learns the order. */
enum {
    PAIRS = 4096,
    GROUP = 256,
    VISITS = 32, /* of a pair in a lap, on average */
    STEPS = PAIRS * VISITS,
    ROUNDS = 40
};

typedef enum outline {
    DISC,
    UPRIGHT,
    TURNED,
    OCTAGON,
    STICK
} outline;

static const outline OUTLINES[][2] = {
    [CIRCLES] = {DISC, DISC},
    [RECTS] = {UPRIGHT, UPRIGHT},
    [TURNED_RECTS] = {TURNED, TURNED},
    [OCTAGONS] = {OCTAGON, OCTAGON},
    [OCTAGON_AND_CIRCLE] = {OCTAGON, DISC},
    [CAPSULES] = {STICK, STICK},
    [SWEPT_RECTS] = {TURNED, TURNED},
};

typedef struct course {
    bool moving;
    body_pair bodies[PAIRS];
    collide_shape *a[PAIRS], *b[PAIRS];
    uint16_t order[STEPS];
    box2d_pairs *box2d;
    chipmunk_pairs *chipmunk;
    answer ours[PAIRS], theirs[PAIRS];
} course;

static collide_vec placed(collide_vec centre, double degrees, double x, double y) {
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    return (collide_vec){centre.x + c * x - s * y, centre.y + s * x + c * y};
}

/* The description may point into `made`. */
static collide_spec random_body(rng *random, outline kind, collide_vec centre, body *made) {
    double w = rng_real(random, 0.5, 2), h = rng_real(random, 0.5, 2);
    double angle = kind == UPRIGHT ? 0 : rng_real(random, 0, 360);
    collide_vec *corners = made->corners;
    *made = (body){.count = 1, .corners = {centre}};
    switch (kind) {
    case DISC:
        made->radius = w;
        return collide_spec_circle(centre.x, centre.y, w);
    case STICK:
        *made = (body){2, {placed(centre, angle, -w, 0), placed(centre, angle, w, 0)}, .radius = h / 2};
        return collide_spec_capsule(corners[0].x, corners[0].y, corners[1].x, corners[1].y, made->radius);
    case OCTAGON:
        for (made->count = 0; made->count < 8; made->count++) {
            double radians = (made->count + rng_real(random, 0, 0.6)) * M_PI / 4;
            corners[made->count] = placed(centre, angle, w * cos(radians), h * sin(radians));
        }
        return collide_spec_polygon(corners, 8);
    default:
        *made = (body){.count = 4,
                       .corners = {placed(centre, angle, -w, -h), placed(centre, angle, w, -h),
                                   placed(centre, angle, w, h), placed(centre, angle, -w, h)}};
        collide_spec rect = collide_spec_rect(centre.x - w, centre.y - h, 2 * w, 2 * h);
        rect.angle = angle;
        return rect;
    }
}

static collide_shape *random_shape(rng *random, outline kind, collide_vec centre, collide_vec move,
                                   body *made) {
    collide_spec spec = random_body(random, kind, centre, made);
    spec.move = made->move = move;
    collide_shape *shape = build_shape(&spec);
    collide_rect still;
    collide_shape_bounds(shape, &still);
    made->bounds = (collide_rect){still.x + fmin(move.x, 0), still.y + fmin(move.y, 0),
                                  still.w + fabs(move.x), still.h + fabs(move.y)};
    return shape;
}

/* A coin decides whether the pair is to hit. A sweep starts apart, as Box2D's must. */
static void draw_pair(rng *random, const outline kinds[2], course *race, size_t i) {
    const collide_vec zero = {0, 0};
    bool to_hit = rng_one_in(random, 2);
    for (;;) {
        collide_vec centre = random_near(random, zero, 50);
        collide_vec other = random_near(random, centre, race->moving ? 7 : 3.5);
        collide_vec move = race->moving ? random_near(random, zero, 10) : zero;
        race->a[i] = random_shape(random, kinds[0], centre, zero, &race->bodies[i].a);
        race->b[i] = random_shape(random, kinds[1], other, move, &race->bodies[i].b);
        collide_result result;
        if (collide_test(race->a[i], race->b[i], NULL, &result) != COLLIDE_OK)
            give_up("a pair has no answer");
        if (result.hit == to_hit && (!race->moving || result.start == COLLIDE_APART))
            return;
        collide_shape_free(race->a[i]);
        collide_shape_free(race->b[i]);
    }
}

static void answer_ours(course *race) {
    collide_query query = {.fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT};
    query.fields |= race->moving ? COLLIDE_FIELD_T : COLLIDE_FIELD_DEPTH;
    collide_result result = {0};
    const double *amount = race->moving ? &result.t : &result.depth;
    for (size_t step = 0; step < STEPS; step++) {
        size_t i = race->order[step];
        collide_test(race->a[i], race->b[i], &query, &result);
        race->ours[i] = (answer){result.hit, *amount, result.normal, result.point};
    }
}

static bool answers_agree(const answer *ours, const answer *theirs) {
    if (!ours->hit || !theirs->hit)
        return ours->hit == theirs->hit;
    return fabs(ours->amount - theirs->amount) < 0.02 &&
           hypot(ours->normal.x - theirs->normal.x, ours->normal.y - theirs->normal.y) < 0.02;
}

/* A few pairs may differ: Box2D stops a sweep a skin short and prefers A's face in a near tie. The points
 * are not compared, as each library means another one. */
static void check_answers(const row *self, course *race, const char *peer) {
    size_t differing = 0;
    for (size_t i = 0; i < PAIRS; i++)
        differing += !answers_agree(&race->ours[i], &race->theirs[i]);
    if (differing > PAIRS / (race->moving ? 50 : 400))
        give_up("%s: %s differs on %zu of %d pairs", self->name, peer, differing, PAIRS);
}

typedef enum contender {
    COLLIDE,
    BOX2D,
    CHIPMUNK,
    CONTENDERS
} contender;

static void run_lap(course *race, contender who, bool boxes_first, record *timing) {
    tour order = {race->order, STEPS, boxes_first};
    double start = cpu_seconds();
    if (who == COLLIDE)
        answer_ours(race);
    else if (who == BOX2D)
        box2d_answer(race->box2d, order, race->theirs);
    else
        chipmunk_answer(race->chipmunk, order, race->theirs);
    record_lap(timing, cpu_seconds() - start, STEPS);
}

static void race_peers(const row *self, course *race) {
    record records[CONTENDERS] = {{"collide", 0}, {"Box2D", 0}, {"Chipmunk", 0}};
    const bool runs[CONTENDERS] = {true, race->box2d != NULL, race->chipmunk != NULL};
    for (int round = 0; round < ROUNDS; round++) {
        for (contender who = COLLIDE; who < CONTENDERS; who++) {
            if (!runs[who])
                continue;
            run_lap(race, who, round % 2, &records[who]);
            if (who != COLLIDE)
                check_answers(self, race, records[who].name);
        }
    }
    bool box2d_wins = !runs[CHIPMUNK] || (runs[BOX2D] && records[BOX2D].best < records[CHIPMUNK].best);
    report_speedup(self, records[COLLIDE], records[box2d_wins ? BOX2D : CHIPMUNK]);
}

void run_pairs(const row *self) {
    rng random = rng_for_variant(self->variant);
    course *race = allocate(1, sizeof *race);
    race->moving = self->variant == SWEPT_RECTS;
    for (size_t i = 0; i < PAIRS; i++)
        draw_pair(&random, OUTLINES[self->variant], race, i);
    for (int step = 0; step < STEPS; step++)
        race->order[step] = (uint16_t)(step / (GROUP * VISITS) * GROUP + rng_int(&random, 0, GROUP - 1));

    /* Box2D 2 has no capsule, and Chipmunk no sweep. */
    race->box2d = self->variant == CAPSULES ? NULL : box2d_new(race->bodies, PAIRS);
    race->chipmunk = race->moving ? NULL : chipmunk_new(race->bodies, PAIRS);
    race_peers(self, race);

    box2d_free(race->box2d);
    if (race->chipmunk)
        chipmunk_free(race->chipmunk);
    for (size_t i = 0; i < PAIRS; i++) {
        collide_shape_free(race->a[i]);
        collide_shape_free(race->b[i]);
    }
    free(race);
}
