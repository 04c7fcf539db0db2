/* Capsules that run over hills under gravity, each going on from where its last step left it. */
#include "bench/bench.h"

#include <math.h>
#include <stdlib.h>

enum {
    COLUMNS = 2000,
    RING = COLUMNS + 3,
    WALKERS = 100,
    FRAMES = 200,
    ROUNDS = 7,
    ONE_WAY = 2,
};

#define RADIUS 0.3
#define HEIGHT 0.8 /* between the capsule's centres */

/* Counter-clockwise, with y up. The hills are a unit wide, and no steeper than 27 degrees. */
static void shape_hills(rng *random, collide_vec ring[RING]) {
    double height = 0, slope = 0;
    for (int x = 0; x <= COLUMNS; x++) {
        ring[x] = (collide_vec){COLUMNS / 2.0 - x, height};
        slope =
            rng_one_in(random, 3) ? rng_int(random, height < -3 ? 0 : -2, height > 3 ? 0 : 2) / 4.0 : slope;
        height += fabs(height + slope) < 8 ? slope : 0;
    }
    ring[COLUMNS + 1] = (collide_vec){-COLUMNS / 2.0, -10};
    ring[COLUMNS + 2] = (collide_vec){COLUMNS / 2.0, -10};
}

/* One polygon, or a tile for each column. A one-way shelf hangs over every sixteenth. */
static collide_scene *build_hills(const collide_vec *ring, bool as_tiles, bool has_shelves,
                                  collide_shape **shapes, size_t *count) {
    static collide_bits bits[2 * COLUMNS];
    for (int x = 0; x < (as_tiles ? COLUMNS : 1); x++) {
        collide_vec tile[] = {ring[x], ring[x + 1], {ring[x + 1].x, -10}, {ring[x].x, -10}};
        collide_spec spec = as_tiles ? collide_spec_polygon(tile, 4) : collide_spec_polygon(ring, RING);
        bits[*count] = (collide_bits){1, UINT64_MAX};
        shapes[(*count)++] = build_shape(OURS, &spec);
    }
    for (int x = 0; x < COLUMNS && has_shelves; x += 16) {
        collide_spec spec = collide_spec_rect(ring[x].x - 1, ring[x].y + 2.5, 2, 0.25);
        bits[*count] = (collide_bits){ONE_WAY, UINT64_MAX};
        shapes[(*count)++] = build_shape(OURS, &spec);
    }
    collide_scene *scene;
    if (collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = *count, .bits = bits}, &scene) !=
        COLLIDE_OK)
        give_up("the hills cannot be built");
    return scene;
}

/* One in eight frames is part of a jump. */
static collide_vec move_in(int walker, int frame) {
    return (collide_vec){walker % 2 ? 0.1 : -0.1, (frame + walker) % 64 < 4 ? 0.1 : -0.1};
}

static void step_ours(const collide_scene *scene, const collide_shape *capsule, const collide_search *search,
                      int frame, collide_vec *places) {
    for (int i = 0; i < WALKERS; i++) {
        collide_storage storage;
        collide_placement placement = {.position = places[i], .move = move_in(i, frame)};
        collide_hit first;
        if (collide_scene_cast(scene, place_shape(&ENGINES[OURS], capsule, &placement, &storage), search,
                               &first) != COLLIDE_OK)
            give_up("a step has no answer");
        places[i].x += first.result.travel.x;
        places[i].y += first.result.travel.y;
    }
}

static void check_on_ground(const row *self, const collide_vec *ring, const collide_vec *places) {
    for (int i = 0; i < WALKERS; i++) {
        double above = places[i].y - ring[(int)lround(COLUMNS / 2.0 - places[i].x)].y;
        if (!(above > 0 && above < 1.5))
            give_up("%s: a walker ends %g above the ground", self->name, above);
    }
}

void run_walkers(const row *self) {
    static collide_vec ring[RING];
    static collide_shape *shapes[2 * COLUMNS];
    rng random = rng_for_variant(0);
    shape_hills(&random, ring);
    size_t count = 0;
    bool as_tiles = self->variant == STEP_ON_TILES, is_character = self->variant != SLIDE_ON_POLYGON;
    collide_scene *scene = build_hills(ring, as_tiles, is_character, shapes, &count);
    collide_spec spec = collide_spec_capsule(0, 0, 0, HEIGHT, RADIUS);
    spec.has_pivot = true;
    collide_shape *capsule = build_shape(OURS, &spec);
    collide_character rules = {
        .up = {0, 1}, .has_slope = true, .slope = 40, .step = 0.3, .snap = 0.3, .one_way = ONE_WAY};
    collide_search search = {
        .query = {.fields = COLLIDE_FIELD_TRAVEL | (is_character ? COLLIDE_FIELD_FLOOR : 0),
                  .character = is_character ? &rules : NULL}};
    box2d_hills *box2d =
        HAS_PEER(box2d_hills_new, "Box2D") && box2d_hills_new ? box2d_hills_new(ring, RING, as_tiles) : NULL;
    scores times = scores_against("Box2D");
    for (int round = 0; round < ROUNDS; round++)
        for (int is_rival = 0; is_rival <= (box2d != NULL); is_rival++) {
            collide_vec places[WALKERS];
            for (int i = 0; i < WALKERS; i++)
                places[i] = (collide_vec){ring[50 + 19 * i].x, ring[50 + 19 * i].y + 0.5};
            double start = cpu_seconds();
            for (int frame = 0; frame < FRAMES && !is_rival; frame++)
                step_ours(scene, capsule, &search, frame, places);
            for (int step = 0; step < FRAMES * WALKERS && is_rival; step++)
                box2d_hills_move(box2d, HEIGHT, RADIUS, move_in(step % WALKERS, step / WALKERS),
                                 &places[step % WALKERS]);
            record_lap(is_rival ? &times.rival : &times.of[OURS], cpu_seconds() - start,
                       (size_t)FRAMES * WALKERS);
            check_on_ground(self, ring, places);
        }
    report_speedup(self, times);
    if (box2d)
        box2d_hills_free(box2d);
    collide_scene_free(scene);
    collide_shape_free(capsule);
    free_shapes(OURS, shapes, count);
}
