/* A character walks to and fro over ramps, stairs and curves, rests, and jumps through shelves, as in a game.
 * It never drifts, hops, sinks, sticks or climbs a wall, and each step is the same on tiles as on one shape,
 * by the shortcut and by the general path. SEED, CASES and FRAMES in the environment choose the runs; FIRST
 * skips some. */
#include "math/vec.h"
#include "scene/union_cast.h"
#include "support/course.h"
#include "support/testing.h"

/* In tiles and frames. */
#define GRAVITY 0.02
#define SNAP 0.4
#define HALF_WIDTH 0.375
#define LONGEST_FLIGHT 150

typedef enum body_kind {
    BOX,
    BALL,
    CAPSULE,
    CONCAVE,
    POINT,
    BODY_COUNT
} body_kind;

typedef enum ground_kind {
    ON_TILES,
    ON_ONE_POLYGON,
    ON_CURVES,
    GROUND_COUNT
} ground_kind;

static const char *const BODY_NAMES[BODY_COUNT] = {"box", "ball", "capsule", "concave", "point"};

typedef struct run {
    rng random;
    uint64_t index, frame;
    body_kind kind;
    ground_kind ground;
    bool in_floats, on_grid;
    course level;
    double unit, tolerance;
    Vec right, up; /* in the world, and a tile long */
    collide_character settings;
    collide_shape *body; /* with the middle of its sole as its pivot */
    Vec position;        /* in the world */
    double pace, fall;
    unsigned rest, flight, blocked, turns;
    bool stands, is_on_shelf;
} run;

static Vec to_world(const run *r, Vec move) {
    return vec_add(vec_scale(r->right, move.x), vec_scale(r->up, move.y));
}

static Vec to_tiles(const run *r, Vec move) {
    return vec_scale(vec(vec_dot(move, r->right), vec_dot(move, r->up)), 1 / (r->unit * r->unit));
}

static Vec place_of(const run *r) {
    return to_tiles(r, vec_sub(r->position, vec(r->level.frame.e, r->level.frame.f)));
}

static collide_shape *body_of(const run *r) {
    static const Vec BOX_RING[] = {{-0.25, 0}, {0.25, 0}, {0.25, 1}, {-0.25, 1}};
    static const Vec FIGURE[] = {{-0.25, 0}, {-0.125, 0},     {0, 0.25},      {0.125, 0},
                                 {0.25, 0},  {0.25, 0.5},     {0.125, 0.625}, {0.25, 1},
                                 {-0.25, 1}, {-0.125, 0.625}, {-0.25, 0.5}};
    Vec ring[sizeof FIGURE / sizeof *FIGURE], low = to_world(r, vec(0, 0.25)),
                                              high = to_world(r, vec(0, 0.75)),
                                              centre = to_world(r, vec(0, HALF_WIDTH));
    size_t count = r->kind == BOX ? 4 : sizeof FIGURE / sizeof *FIGURE;
    for (size_t i = 0; i < count; i++)
        ring[i] = to_world(r, r->kind == BOX ? BOX_RING[i] : FIGURE[i]);
    collide_spec specs[BODY_COUNT] = {collide_spec_polygon(ring, count),
                                      collide_spec_circle(centre.x, centre.y, HALF_WIDTH * r->unit),
                                      collide_spec_capsule(low.x, low.y, high.x, high.y, 0.25 * r->unit),
                                      collide_spec_polygon(ring, count), collide_spec_point(0, 0)};
    collide_shape *body;
    specs[r->kind].has_pivot = true;
    assert_int_equal(collide_shape_new(&specs[r->kind], &body, NULL), COLLIDE_OK);
    return body;
}

static void require(const run *r, bool condition, const char *what, Vec move, Vec travel) {
    if (condition)
        return;
    Vec place = place_of(r);
    print_error("the surface near the %s:", BODY_NAMES[r->kind]);
    for (const collide_command *edge = r->level.surface; edge < r->level.surface + r->level.edge_count;
         edge++)
        if (fabs(edge->to.x - place.x) < 2)
            print_error(" %c%g,%g", "MLCA"[edge->verb], edge -> to.x, edge->to.y);
    print_error("\n");
    fail_msg("%s: case %d, frame %d, at %.9g,%.9g, move %.9g,%.9g, travel %.9g,%.9g", what, (int)r->index,
             (int)r->frame, place.x, place.y, move.x, move.y, travel.x, travel.y);
}

static Vec steer(run *r) {
    r->fall = r->stands ? GRAVITY : r->fall + GRAVITY;
    r->rest = r->rest > 0 ? r->rest - 1 : rng_one_in(&r->random, 40) ? 8 : 0;
    if (r->stands && rng_one_in(&r->random, 70))
        r->fall = r->on_grid ? -0.25 : -rng_real(&r->random, 0.1, 0.3);
    else if (!r->stands && rng_one_in(&r->random, 40))
        r->fall = rng_int(&r->random, 1, 20);
    if (rng_one_in(&r->random, 50))
        r->pace = copysign(r->on_grid ? rng_int(&r->random, 1, 8) / 32.0 : rng_real(&r->random, 0.01, 0.3),
                           r->pace);
    return vec(r->rest > 0 ? 0 : r->pace, -r->fall);
}

static collide_result cast(const run *r, const course_scene *on, Vec move, bool in_general) {
    collide_storage storage;
    collide_shape *placed;
    collide_placement placement = {.position = r->position, .move = to_world(r, move), .has_motion = true};
    assert_int_equal(collide_shape_place(&storage, r->body, &placement, &placed), COLLIDE_OK);
    collide_search search = {
        .query = {.fields = COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_FLOOR, .character = &r->settings}};
    collide_hit first = {.a = COLLIDE_NO_SHAPE};
    collide_status status =
        (in_general ? union_cast : collide_scene_cast)(on->scene, placed, &search, &first);
    require(r, status == COLLIDE_OK, collide_status_text(status), move, vec(0, 0));
    require(r, first.result.fields & COLLIDE_FIELD_TRAVEL && !first.result.stuck, "it is stuck", move,
            vec(0, 0));
    return first.result;
}

static bool has_floor(const collide_result *result) {
    return result->fields & COLLIDE_FIELD_FLOOR;
}

static bool meets(const run *r, const collide_shape *shape, Vec travel, bool strict) {
    collide_storage storage;
    collide_shape *placed;
    bool hit;
    collide_placement placement = {.position = vec_add(r->position, travel)};
    collide_query query = {.strict = strict, .has_within = !strict, .within = strict ? 0 : 1e-5 * r->unit};
    assert_int_equal(collide_shape_place(&storage, r->body, &placement, &placed), COLLIDE_OK);
    assert_int_equal(collide_hits(shape, placed, &query, &hit), COLLIDE_OK);
    return hit;
}

/* The general path is slow, so it has every fourth frame. */
static collide_result step_on_any_cut(const run *r, Vec move) {
    const course_scene *own = r->ground == ON_TILES ? &r->level.tiles : &r->level.whole;
    const course_scene *other = r->ground == ON_TILES ? &r->level.whole : &r->level.tiles;
    collide_result result = cast(r, own, move, false);
    for (int in_general = 0; in_general <= (r->frame % 4 == 0); in_general++) {
        collide_result again = cast(r, in_general ? own : other, move, in_general);
        bool is_same = is_vec_near(again.travel, result.travel, r->tolerance * r->unit) &&
                       has_floor(&again) == has_floor(&result);
        require(r, is_same, in_general ? "the general path differs" : "another cut differs", move,
                to_tiles(r, vec_sub(again.travel, result.travel)));
        require(r,
                !has_floor(&again) ||
                    meets(r, (in_general ? own : other)->shapes[again.floor], again.travel, false),
                "it is not on its floor", move, to_tiles(r, again.travel));
    }
    return result;
}

/* 0 or 1 for the barrier that it is at or beyond, or else -1. */
static int end_at(const run *r, double x) {
    double reach = HALF_WIDTH + 1e-3;
    return x < r->level.ends[0].x + reach ? 0 : x > r->level.ends[1].x - reach ? 1 : -1;
}

static void judge_walk(const run *r, Vec move, Vec travel, bool stands) {
    Vec from = place_of(r), to = vec_add(from, travel);
    int end = end_at(r, to.x) >= 0 ? end_at(r, to.x) : end_at(r, from.x);
    if (move.x == 0)
        require(r, stands && vec_max_abs(travel) <= r->tolerance, "it drifts", move, travel);
    if (end < 0 && !r->is_on_shelf) {
        require(r, stands, "it hops", move, travel);
        require(r, is_near(travel.x, move.x, r->tolerance), "it sticks", move, travel);
    }
    if (end < 0)
        return;
    double foot = r->level.ends[end].y;
    if (r->level.barriers[end] == END_PIPE) {
        require(r, stands, "it slips in the pipe", move, travel);
        require(r, to.y <= max2(from.y, foot + COURSE_PIPE * (1 - sqrt(0.5))) + 1e-3, "it climbs the pipe",
                move, travel);
    } else if (from.y <= foot + 1e-3) {
        require(r, stands && to.y <= foot + 1e-3, "it climbs a wall", move, travel);
    }
}

static void play_frame(run *r) {
    Vec move = steer(r);
    collide_result result = step_on_any_cut(r, move);
    Vec travel = to_tiles(r, result.travel), before = r->position;
    require(r, !meets(r, r->level.whole.shapes[0], result.travel, true), "it sinks", move, travel);
    if (r->stands && move.y < 0)
        judge_walk(r, move, travel, has_floor(&result));
    r->flight = has_floor(&result) ? 0 : r->flight + 1;
    require(r, r->flight < LONGEST_FLIGHT, "it never lands", move, travel);
    r->position = vec_add(r->position, result.travel);
    if (r->in_floats)
        r->position = vec((float)before.x + (float)result.travel.x, (float)before.y + (float)result.travel.y);
    if (r->stands && r->rest > 0 && r->rest < 6 && move.y < 0 && r->in_floats && r->right.x * r->right.y == 0)
        require(r, vec_dot(vec_sub(r->position, before), r->right) == 0, "it creeps", move, travel);
    r->stands = has_floor(&result);
    const course_scene *own = r->ground == ON_TILES ? &r->level.tiles : &r->level.whole;
    r->is_on_shelf = r->stands && own->bits[result.floor].category == COURSE_ONE_WAY;
    r->blocked = end_at(r, place_of(r).x) == (r->pace > 0) ? r->blocked + 1 : 0;
    if (r->blocked > 30) {
        r->pace = -r->pace;
        r->turns++;
    }
}

static collide_affine random_frame(rng *random, bool in_floats) {
    static const collide_affine FRAMES[] = {{1, 0, 0, 1, 0, 0},           {16, 0, 0, -16, 4096, 1024},
                                            {0.1, 0, 0, -0.1, -1.3, 0.7}, {0, 0.7, -0.7, 0, -100.1, 30.3},
                                            {0.8, 0.6, -0.6, 0.8, 5, -7}, {1, 0, 0, 1, 50000, 200000}};
    return FRAMES[rng_int(random, 0, in_floats ? 4 : 5)];
}

static void walk(run *r) {
    collide_affine frame = random_frame(&r->random, r->in_floats);
    r->on_grid = rng_one_in(&r->random, 2);
    r->right = vec(frame.a, frame.b);
    r->up = vec(frame.c, frame.d);
    r->unit = vec_length(r->up);
    r->tolerance = 1e-6 + (r->in_floats ? 1e-6 : 1e-9) * (vec_max_abs(vec(frame.e, frame.f)) / r->unit + 30);
    r->settings = (collide_character){r->up, .step = COURSE_STEP * r->unit, .snap = SNAP * r->unit,
                                      .one_way = COURSE_ONE_WAY};
    course_build(&r->level, &r->random, r->ground == ON_CURVES, r->on_grid, frame);
    r->body = body_of(r);
    r->position = collide_affine_apply(frame, vec_add(r->level.ends[0], vec(1, 1)));
    r->pace = 0.125;
    uint64_t frames = number_from_environment("FRAMES", 1000);
    for (r->frame = 0; r->frame < frames; r->frame++)
        play_frame(r);
    assert_true(r->turns >= frames / 1000);
    collide_shape_free(r->body);
    course_free(&r->level);
}

static void never_drifts_hops_sinks_sticks_or_climbs(void **state) {
    static run r;
    body_kind kind = *(body_kind *)*state;
    for (uint64_t index = number_from_environment("FIRST", 0);
         index < number_from_environment("CASES", 1) * 2 * GROUND_COUNT; index++) {
        r = (run){.random = rng_for_case(number_from_environment("SEED", 1), index * BODY_COUNT + kind),
                  .index = index,
                  .kind = kind,
                  .ground = (ground_kind)(index % GROUND_COUNT),
                  .in_floats = index / GROUND_COUNT % 2};
        walk(&r);
    }
}

int main(void) {
    static body_kind kinds[BODY_COUNT];
    struct CMUnitTest tests[BODY_COUNT];
    for (body_kind kind = BOX; kind < BODY_COUNT; kind++) {
        kinds[kind] = kind;
        tests[kind] = (struct CMUnitTest){BODY_NAMES[kind], never_drifts_hops_sinks_sticks_or_climbs, NULL,
                                          NULL, &kinds[kind]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
