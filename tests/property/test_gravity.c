/* A body walks from wall to wall over tiled ground under gravity, and now and then jumps or slams down. Each
 * frame adds the cast's `travel` to its position, and the same ground in one piece judges where it ends.
 * SEED, CASES and FRAMES in the environment choose the runs. */
#include "math/vec.h"
#include "support/flaw.h"
#include "support/stage.h"
#include "support/testing.h"

typedef enum terrain {
    TERRAIN_FLOOR,
    TERRAIN_SLOPES,
    TERRAIN_THIN_SLOPES,
    TERRAIN_BOWL,
    TERRAIN_ROUND_BOWL,
    TERRAIN_LIFT,
    TERRAIN_COUNT,
} terrain;

enum {
    BODY_COUNT = 5,
    COLUMNS = 12,
    MOST_SLOW_FRAMES = 3, /* a landing or a corner may take one or two */
};

/* In tiles and frames, with y up. */
#define GRAVITY 0.02
#define BOWL_RADIUS 11
#define WALL_HEIGHT 20

static const char *const BODY_NAMES[BODY_COUNT] = {"box", "ball", "capsule", "wedge", "rod"};

typedef struct run {
    rng random;
    terrain ground;
    bool in_floats;
    similarity frame;            /* from tiles to the world */
    double heights[COLUMNS + 1]; /* at the columns' sides; none is under 1 */
    figure body;                 /* about the origin, in the world's units */
    Vec position, velocity;      /* in the world */
    double lift, pace;
    unsigned slow_frames, turns;
    bool is_grounded;
    stage tiles;
} run;

static void shape_ground(run *r) {
    for (int x = 0; x <= COLUMNS; x++) {
        double aside = x - COLUMNS / 2.0;
        r->heights[x] = 1;
        if (r->ground == TERRAIN_BOWL || r->ground == TERRAIN_ROUND_BOWL)
            r->heights[x] += BOWL_RADIUS - sqrt(BOWL_RADIUS * BOWL_RADIUS - aside * aside);
        else if (x > 0 && (r->ground == TERRAIN_SLOPES || r->ground == TERRAIN_THIN_SLOPES))
            r->heights[x] = x % 2 ? clamp(r->heights[x - 1] + rng_int(&r->random, -2, 2) / 2.0, 1, 4)
                                  : clamp(2 * r->heights[x - 1] - r->heights[x - 2], 1, 4);
    }
}

static void add_edge(figure *path, collide_verb verb, double x, double y) {
    figure_add_command(
        path,
        (collide_command){.verb = verb, .to = {x, y}, .sweep = true, .radii = {BOWL_RADIUS, BOWL_RADIUS}});
}

/* The ground between two columns' sides, down to `base`. */
static figure ground_between(const run *r, int left, int right, double base) {
    figure path = {.spec.kind = COLLIDE_PATH, .fill_rule = COLLIDE_FILL_NONZERO};
    add_edge(&path, COLLIDE_MOVE_TO, right, base);
    add_edge(&path, COLLIDE_LINE_TO, left, base);
    for (int x = left; x <= right; x++)
        add_edge(&path, x > left && r->ground == TERRAIN_ROUND_BOWL ? COLLIDE_ARC_TO : COLLIDE_LINE_TO, x,
                 r->heights[x]);
    return path;
}

static void add_tile(run *r, figure tile, double lift, double rise) {
    tile.spec.move = vec(0, rise);
    stage_add(&r->tiles, figure_mapped(figure_moved(tile, vec(0, lift)), r->frame));
}

static void lay_tiles(run *r, double rise) {
    stage_clear(&r->tiles);
    for (int x = 0; x < COLUMNS; x++) {
        if (r->ground == TERRAIN_THIN_SLOPES) {
            add_tile(r, figure_of(collide_spec_segment(x, r->heights[x], x + 1, r->heights[x + 1])), 0, 0);
            continue;
        }
        int rows = (int)min2(r->heights[x], r->heights[x + 1]);
        for (int y = 0; y < rows; y++)
            add_tile(r, figure_of(collide_spec_rect(x, y, 1, 1)), r->lift, rise);
        if (max2(r->heights[x], r->heights[x + 1]) > rows)
            add_tile(r, ground_between(r, x, x + 1, rows - (r->ground == TERRAIN_ROUND_BOWL) / 2.0), r->lift,
                     rise);
    }
    /* Shapes that move differently are no union, so a rod would slip between a wall and a lift that only met
     * it. */
    for (int side = 0; side < 2 && r->ground == TERRAIN_LIFT; side++)
        add_tile(r, figure_of(collide_spec_rect(side ? COLUMNS : -1, 0, 1, 1)), r->lift, rise);
    for (int i = 0; i < WALL_HEIGHT; i++)
        add_tile(r, figure_of(collide_spec_rect(i % 2 ? COLUMNS : -1, i - i % 2 - 2, 1, 2)), 0, 0);
}

static figure body_of(run *r, int body) {
    static const Vec WEDGE[] = {{0, -0.5}, {0.4, 0.3}, {-0.4, 0.3}};
    static const Vec RODS[] = {{0.25, 0.4}, {0, 0.5}, {0.5, 0}};
    /* A rod that lay along a thin floor would have no side of it to stay on. */
    Vec rod = RODS[r->ground == TERRAIN_THIN_SLOPES ? 0 : rng_int(&r->random, 0, 2)];
    double half = rng_one_in(&r->random, 2) ? 0.5 : 0.35;
    collide_spec specs[BODY_COUNT] = {
        collide_spec_box(-half, -0.5, half, 0.5), collide_spec_circle(0, 0, half),
        collide_spec_capsule(0, -0.25, 0, 0.25, 0.25), collide_spec_polygon(WEDGE, 3),
        collide_spec_segment(-rod.x, -rod.y, rod.x, rod.y)};
    return figure_scaled(figure_of(specs[body]), r->frame.factor);
}

static void require_of(const run *r, const figure *mover, bool condition, const char *what) {
    if (condition)
        return;
    print_error("on terrain %d, in %s, with the lift at %.17g:\n", (int)r->ground,
                r->in_floats ? "floats" : "doubles", r->lift);
    figure ground = figure_mapped(figure_moved(ground_between(r, 0, COLUMNS, 0), vec(0, r->lift)), r->frame);
    assert_of_pair(false, what, &ground, mover);
}

static void steer(run *r) {
    double tile = r->frame.factor;
    r->velocity = vec(r->pace * tile, r->velocity.y - GRAVITY * tile);
    if (r->is_grounded && rng_one_in(&r->random, 60))
        r->velocity.y = rng_real(&r->random, 0.1, 0.3) * tile;
    else if (!r->is_grounded && rng_one_in(&r->random, 30))
        r->velocity.y = -rng_int(&r->random, 1, 50) * tile;
}

static void respond(run *r, const collide_result *cast) {
    r->is_grounded = false;
    for (size_t i = 0; i < cast->normals.count; i++) {
        const Vec *normal = &cast->normals.items[i];
        r->is_grounded |= normal->y > 0.5;
        if (normal->x * r->pace < -0.999 * fabs(r->pace)) {
            r->pace = -r->pace;
            r->turns++;
        }
    }
    r->velocity.y = r->is_grounded ? 0 : r->velocity.y;
}

static void judge_frame(run *r, const figure *mover, Vec travel, double pace) {
    figure ground =
        figure_mapped(figure_moved(ground_between(r, 0, COLUMNS, -1e3), vec(0, r->lift)), r->frame);
    figure arrived = figure_moved(r->body, r->position);
    collide_result still = answer_of_pair(&ground, &arrived, COLLIDE_FIELD_DEPTH);
    double tile = r->frame.factor, x = (r->position.x - r->frame.shift.x) / tile;
    require_of(r, mover, still.relation != COLLIDE_OVERLAP, "it sinks into the ground, or through it");
    require_of(r, mover, x > -1e-6 && x < COLUMNS + 1e-6, "it goes through a wall");
    require_of(r, mover, r->position.y - r->frame.shift.y > (r->lift + 0.99) * tile,
               "it falls past the ground");
    double aside = max2(fabs(x - COLUMNS / 2.0), fabs(x - travel.x / tile - COLUMNS / 2.0));
    require_of(r, mover, pace == r->pace || aside > COLUMNS / 2.0 - 1, "a seam turns it round");
    r->slow_frames = travel.x / tile / pace < 0.1 ? r->slow_frames + 1 : 0;
    require_of(r, mover, r->slow_frames <= MOST_SLOW_FRAMES, "it sticks");
}

static void play_frame(run *r, uint64_t frame) {
    double rise = r->ground == TERRAIN_LIFT ? 0.06 * sin((double)frame / 25) : 0, pace = r->pace;
    if (frame == 0 || r->ground == TERRAIN_LIFT)
        lay_tiles(r, rise);
    steer(r);
    figure mover = figure_moved(r->body, r->position);
    mover.spec.move = r->velocity;
    collide_result cast;
    collide_status status = stage_cast(
        &r->tiles, &mover, (collide_query){.fields = COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS}, &cast);
    require_of(r, &mover, status == COLLIDE_OK, collide_status_text(status));
    require_of(r, &mover, has_fields(&cast, COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS),
               "a field is missing");
    r->position = vec_add(r->position, cast.travel);
    r->lift += rise;
    respond(r, &cast);
    judge_frame(r, &mover, cast.travel, pace);
    collide_result_free(&cast);
    if (r->in_floats)
        r->position = vec_in_floats(r->position);
}

static void walk(int body, uint64_t index) {
    static const similarity FRAMES[] = {{.factor = 1},
                                        {.factor = 0.1},
                                        {.factor = 16, .shift = {4096, -1024}},
                                        {.factor = 0.7, .shift = {-100.1, 30.3}}};
    run r = {.random = rng_for_case(number_from_environment("SEED", 1), index * BODY_COUNT + (uint64_t)body),
             .ground = (terrain)(index % TERRAIN_COUNT),
             .in_floats = index / TERRAIN_COUNT % 2};
    r.frame = FRAMES[rng_int(&r.random, 0, 3)];
    r.pace = rng_one_in(&r.random, 2) ? 0.125 : rng_real(&r.random, 0.1, 0.3);
    r.body = body_of(&r, body);
    r.position = map_position(&r.frame, vec(rng_int(&r.random, 2, COLUMNS - 2), 6));
    shape_ground(&r);
    uint64_t frames = number_from_environment("FRAMES", 1000);
    for (uint64_t frame = 0; frame < frames; frame++)
        play_frame(&r, frame);
    stage_clear(&r.tiles);
    assert_true(r.turns >= frames / 400);
}

static void never_sticks_sinks_or_tunnels(void **state) {
    for (uint64_t index = 0; index < number_from_environment("CASES", 1) * 2 * TERRAIN_COUNT; index++)
        walk(*(int *)*state, index);
}

int main(void) {
    static int bodies[BODY_COUNT];
    struct CMUnitTest tests[BODY_COUNT];
    for (int i = 0; i < BODY_COUNT; i++) {
        bodies[i] = i;
        tests[i] = (struct CMUnitTest){BODY_NAMES[i], never_sticks_sinks_or_tunnels, NULL, NULL, &bodies[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
