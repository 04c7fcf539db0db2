/* What a game asks each frame: all contacts among moving bodies, a ray, and a character's slide. */
#include "bench/bodies.h"

#include <math.h>
#include <stdlib.h>

enum {
    FRAME_BODIES = 10000,
    FRAMES = 40,
    RAY_BODIES = 100000,
    RAYS = 10000,
    TILE_COLUMNS = 2000,
    TILE_ROWS = 3,
    SLIDES = 2000,
    ROUNDS = 7
};

/* Circles, rects and 8-gons about the origin, and their places in a square. */
typedef struct crowd {
    size_t count;
    double reach; /* half the square's side */
    body *bodies;
    collide_spec *specs;
    collide_placement *placements;
    collide_shape **built[VERSIONS], **placed[VERSIONS];
    collide_storage *storage[VERSIONS];
    box2d_world *box2d;
} crowd;

static crowd crowd_new(rng *random, size_t count, double room_each) {
    static const body_kind KINDS[] = {DISC, UPRIGHT, OCTAGON};
    crowd made = {.count = count,
                  .reach = sqrt(room_each * (double)count) / 2,
                  .bodies = allocate(count, sizeof(body)),
                  .specs = allocate(count, sizeof(collide_spec)),
                  .placements = allocate(count, sizeof(collide_placement))};
    for (size_t i = 0; i < count; i++) {
        body_kind kind = KINDS[rng_int(random, 0, 2)];
        made.specs[i] = random_body(random, kind, (collide_vec){0, 0}, &made.bodies[i]);
        made.specs[i].has_pivot = true;
        made.placements[i].position = random_near(random, (collide_vec){0, 0}, made.reach);
        made.placements[i].angle = kind == DISC ? 0 : rng_real(random, 0, 360);
    }
    for (version which = OURS; version_runs(which); which++) {
        made.built[which] = allocate(count, sizeof(collide_shape *));
        made.placed[which] = allocate(count, sizeof(collide_shape *));
        made.storage[which] = allocate(count, sizeof(collide_storage));
        for (size_t i = 0; i < count; i++)
            made.built[which][i] = build_shape(which, &made.specs[i]);
    }
    made.box2d = box2d_world_new(made.bodies, made.placements, count);
    return made;
}

static void crowd_free(const crowd *all) {
    for (version which = OURS; version_runs(which); which++) {
        free_shapes(which, all->built[which], all->count);
        free(all->built[which]);
        free(all->placed[which]);
        free(all->storage[which]);
    }
    box2d_world_free(all->box2d);
    free(all->bodies);
    free(all->specs);
    free(all->placements);
}

static collide_scene *crowd_enter(const crowd *all, version which) {
    for (size_t i = 0; i < all->count; i++)
        all->placed[which][i] = enter_place(&ENGINES[which], all->built[which][i], &all->specs[i],
                                            &all->placements[i], &all->storage[which][i]);
    return build_scene(which, all->placed[which], all->count);
}

static void crowd_leave(const crowd *all, version which, collide_scene *scene) {
    ENGINES[which].scene_free(scene);
    for (size_t i = 0; i < all->count; i++)
        leave_place(&ENGINES[which], all->placed[which][i]);
}

static size_t count_contacts(const crowd *all, version which) {
    tally total = {0, 0};
    collide_search search = {.query.fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT,
                             .visit = tally_hit,
                             .context = &total};
    collide_scene *scene = crowd_enter(all, which);
    if (ENGINES[which].scene_pairs(scene, &search) != COLLIDE_OK)
        give_up("a frame has no answer");
    crowd_leave(all, which, scene);
    return (size_t)total.count;
}

/* Each body keeps its speed, of up to a twentieth of its size and two degrees a frame. */
static void advance(const crowd *all) {
    rng random = rng_for_variant(1);
    for (collide_placement *each = all->placements; each < all->placements + all->count; each++) {
        each->position = random_near(&random, each->position, 0.125);
        each->angle += rng_real(&random, 0, 2) * (each->angle != 0);
    }
}

void run_frame(const row *self) {
    rng random = rng_for_variant(0);
    crowd all = crowd_new(&random, FRAME_BODIES, 20);
    scores times = scores_against("Box2D");
    for (int round = 0; round < ROUNDS; round++) {
        double spent[VERSIONS + 1] = {0};
        for (int frame = 0; frame < FRAMES; frame++) {
            advance(&all);
            double start = cpu_seconds(), expected = (double)box2d_world_frame(all.box2d, all.placements);
            spent[VERSIONS] += cpu_seconds() - start;
            for (version which = OURS; version_runs(which); which++) {
                start = cpu_seconds();
                double found = (double)count_contacts(&all, which);
                spent[which] += cpu_seconds() - start;
                if (fabs(found - expected) > expected / 400)
                    give_up("%s: %g contacts, but Box2D has %g", self->name, found, expected);
            }
        }
        for (version which = OURS; version_runs(which); which++)
            record_lap(&times.of[which], spent[which], FRAMES);
        record_lap(&times.rival, spent[VERSIONS], FRAMES);
    }
    report_speedup(self, times);
    crowd_free(&all);
}

/* The time includes building each mover. */
static void time_casts(version which, const collide_scene *scene, const collide_spec *movers, size_t count,
                       answer *answers, record *timing) {
    const engine *library = &ENGINES[which];
    double start = cpu_seconds();
    for (size_t i = 0; i < count; i++) {
        collide_storage storage;
        collide_shape *mover;
        collide_hit first;
        if (library->shape_init(&storage, &movers[i], &mover, NULL) != COLLIDE_OK ||
            library->scene_cast(scene, mover, NULL, &first) != COLLIDE_OK)
            give_up("a cast has no answer");
        const collide_result *result = &first.result;
        answers[i] = (answer){.hit = result->hit};
        if (result->hit)
            answers[i] =
                (answer){true, result->fields & COLLIDE_FIELD_SLIDE ? result->slide.x : result->distance,
                         result->normal, result->point};
    }
    record_lap(timing, cpu_seconds() - start, count);
}

/* It starts outside every body, as Box2D's must. */
static collide_spec random_ray(rng *random, const collide_scene *scene, double reach) {
    for (;;) {
        collide_vec origin = random_near(random, (collide_vec){0, 0}, reach);
        collide_spec spec = collide_spec_point(origin.x, origin.y);
        collide_shape *point = build_shape(OURS, &spec);
        tally around = {0, 0};
        collide_scene_find(scene, point, &(collide_search){.visit = tally_hit, .context = &around});
        collide_shape_free(point);
        double angle = rng_real(random, 0, 2 * M_PI);
        if (around.count == 0)
            return collide_spec_ray(origin.x, origin.y, cos(angle), sin(angle));
    }
}

void run_rays(const row *self) {
    rng random = rng_for_variant(0);
    crowd all = crowd_new(&random, RAY_BODIES, 60);
    collide_scene *scenes[VERSIONS] = {NULL};
    for (version which = OURS; version_runs(which); which++)
        scenes[which] = crowd_enter(&all, which);
    collide_spec *rays = allocate(RAYS, sizeof *rays);
    for (size_t i = 0; i < RAYS; i++)
        rays[i] = random_ray(&random, scenes[OURS], 0.8 * all.reach);
    answer *ours = allocate(RAYS, sizeof *ours), *theirs = allocate(RAYS, sizeof *theirs);
    scores times = scores_against("Box2D");
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        for (size_t i = 0; i < RAYS; i++) {
            const double *values = rays[i].values;
            theirs[i] = box2d_world_ray(all.box2d, (collide_vec){values[0], values[1]},
                                        (collide_vec){values[2], values[3]}, 0.2 * all.reach);
        }
        record_lap(&times.rival, cpu_seconds() - start, RAYS);
        for (version which = OURS; version_runs(which); which++) {
            time_casts(which, scenes[which], rays, RAYS, ours, &times.of[which]);
            compare_answers(self, ours, theirs, RAYS, 50);
        }
    }
    report_speedup(self, times);
    for (version which = OURS; version_runs(which); which++)
        crowd_leave(&all, which, scenes[which]);
    crowd_free(&all);
    free(rays);
    free(ours);
    free(theirs);
}

/* A floor of unit tiles whose top is at y = 0, with one more tile standing on every eighth. */
static size_t build_tiles(version which, collide_shape **tiles) {
    size_t count = 0;
    for (int x = 0; x < TILE_COLUMNS; x++)
        for (int y = -TILE_ROWS; y < (x % 8 == 0); y++) {
            collide_spec spec = collide_spec_rect(x, y, 1, 1);
            tiles[count++] = build_shape(which, &spec);
        }
    return count;
}

/* It stands on the floor or just above, and walks while gravity pulls it down. */
static collide_spec random_walker(rng *random) {
    double x = 8 * rng_int(random, 0, TILE_COLUMNS / 8 - 2), radius = 0.375;
    x += rng_real(random, 1 + radius, 8 - radius);
    double y = radius + (rng_one_in(random, 4) ? rng_real(random, 0, 0.1) : 0);
    collide_spec spec = collide_spec_capsule(x, y, x, y + 1, radius);
    spec.move = (collide_vec){rng_real(random, -0.5, 0.5), -0.15};
    return spec;
}

void run_slide(const row *self) {
    rng random = rng_for_variant(0);
    collide_spec *walkers = allocate(SLIDES, sizeof *walkers);
    for (size_t i = 0; i < SLIDES; i++)
        walkers[i] = random_walker(&random);
    collide_shape **tiles[VERSIONS] = {NULL};
    collide_scene *scenes[VERSIONS] = {NULL};
    answer *answers[VERSIONS] = {NULL};
    size_t count = 0;
    for (version which = OURS; version_runs(which); which++) {
        tiles[which] = allocate((size_t)TILE_COLUMNS * (TILE_ROWS + 1), sizeof(collide_shape *));
        count = build_tiles(which, tiles[which]);
        scenes[which] = build_scene(which, tiles[which], count);
        answers[which] = allocate(SLIDES, sizeof(answer));
    }
    scores times = scores_against(NULL);
    for (int round = 0; round < ROUNDS; round++)
        for (version which = OURS; version_runs(which); which++)
            time_casts(which, scenes[which], walkers, SLIDES, answers[which], &times.of[which]);
    if (version_runs(BASE))
        compare_answers(self, answers[OURS], answers[BASE], SLIDES, 400);
    report_speedup(self, times);
    for (version which = OURS; version_runs(which); which++) {
        ENGINES[which].scene_free(scenes[which]);
        free_shapes(which, tiles[which], count);
        free(tiles[which]);
        free(answers[which]);
    }
    free(walkers);
}
