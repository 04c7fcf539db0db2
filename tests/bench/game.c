/* What a game asks each frame: all contacts of the bodies that move, a cast, and a character's slide. */
#include "bench/bodies.h"

#include <math.h>
#include <stdlib.h>

enum {
    FRAME_BODIES = 10000,
    FRAMES = 40,
    WORLD_BODIES = 100000,
    FEW = 100,
    CHANGES = 50000,
    CASTS = 10000,
    TILE_COLUMNS = 2000,
    TILE_ROWS = 3,
    SLIDES = 2000,
    ROUNDS = 7
};

/* Circles, rects and 8-gons about the origin, and their places in a square. */
typedef struct crowd {
    size_t count, movers; /* those come first */
    double reach;         /* half the square's side */
    body *bodies;
    collide_spec *specs;
    collide_placement *placements;
    collide_shape **built[VERSIONS], **placed[VERSIONS];
    collide_storage *storage[VERSIONS];
    collide_scene *scenes[VERSIONS];
    box2d_world *box2d;
} crowd;

static crowd crowd_new(rng *random, size_t count, size_t movers, double room_each) {
    static const body_kind KINDS[] = {DISC, UPRIGHT, OCTAGON};
    crowd made = {.count = count,
                  .movers = movers,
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
        for (size_t i = 0; i < count; i++)
            made.placed[which][i] = place_shape(&ENGINES[which], made.built[which][i], &made.placements[i],
                                                &made.storage[which][i]);
        made.scenes[which] = build_scene(which, made.placed[which], count);
    }
    if (HAS_PEER(box2d_world_new, "Box2D"))
        made.box2d = box2d_world_new(made.bodies, made.placements, count, movers);
    return made;
}

static void crowd_free(const crowd *all) {
    for (version which = OURS; version_runs(which); which++) {
        ENGINES[which].scene_free(all->scenes[which]);
        free_shapes(which, all->built[which], all->count);
        free(all->built[which]);
        free(all->placed[which]);
        free(all->storage[which]);
    }
    if (all->box2d)
        box2d_world_free(all->box2d);
    free(all->bodies);
    free(all->specs);
    free(all->placements);
}

static void place_body(const crowd *all, version which, size_t i) {
    place_shape(&ENGINES[which], all->built[which][i], &all->placements[i], &all->storage[which][i]);
}

static void move_body(const crowd *all, version which, size_t i) {
    if (ENGINES[which].scene_move(all->scenes[which], i, all->placed[which][i]) != COLLIDE_OK)
        give_up("a body cannot be moved");
}

typedef struct seeker {
    size_t position, contacts;
} seeker;

static bool is_later(void *context, size_t a, size_t b) {
    (void)b;
    return a > ((const seeker *)context)->position;
}

static bool count_contact(void *context, const collide_hit *hit) {
    (void)hit;
    ((seeker *)context)->contacts++;
    return true;
}

/* Where few move, each asks for its own. */
static size_t count_contacts(const crowd *all, version which) {
    seeker each = {0, 0};
    collide_search search = {.query.fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT,
                             .visit = count_contact,
                             .accept = all->movers < all->count ? is_later : NULL,
                             .context = &each};
    for (size_t i = 0; i < all->movers; i++) {
        place_body(all, which, i);
        move_body(all, which, i);
    }
    collide_status status =
        search.accept ? COLLIDE_OK : ENGINES[which].scene_pairs(all->scenes[which], &search);
    for (; search.accept && each.position < all->movers && status == COLLIDE_OK; each.position++)
        status = ENGINES[which].scene_find(all->scenes[which], all->placed[which][each.position], &search);
    if (status != COLLIDE_OK)
        give_up("a frame has no answer");
    return each.contacts;
}

/* Each body keeps its speed, of up to a twentieth of its size and two degrees a frame. */
static void advance(const crowd *all) {
    rng random = rng_for_variant(1);
    for (collide_placement *each = all->placements; each < all->placements + all->movers; each++) {
        each->position = random_near(&random, each->position, 0.125);
        each->angle += rng_real(&random, 0, 2) * (each->angle != 0);
    }
}

void run_frame(const row *self) {
    rng random = rng_for_variant(0);
    crowd all = self->variant == ALL_MOVE ? crowd_new(&random, FRAME_BODIES, FRAME_BODIES, 20)
                                          : crowd_new(&random, WORLD_BODIES + FEW, FEW, 20);
    scores times = scores_against("Box2D");
    for (int round = 0; round < ROUNDS; round++) {
        double spent[VERSIONS + 1] = {0};
        for (int frame = 0; frame < FRAMES; frame++) {
            advance(&all);
            double start = cpu_seconds(),
                   expected =
                       all.box2d ? (double)box2d_world_frame(all.box2d, all.placements, all.movers) : NAN;
            spent[VERSIONS] += cpu_seconds() - start;
            for (version which = OURS; version_runs(which); which++) {
                start = cpu_seconds();
                double found = (double)count_contacts(&all, which);
                spent[which] += cpu_seconds() - start;
                if (fabs(found - expected) > 2 + expected / 400)
                    give_up("%s: %g contacts, but Box2D has %g", self->name, found, expected);
            }
        }
        for (version which = OURS; version_runs(which); which++)
            record_lap(&times.of[which], spent[which], FRAMES);
        if (all.box2d)
            record_lap(&times.rival, spent[VERSIONS], FRAMES);
    }
    report_speedup(self, times);
    crowd_free(&all);
}

/* Any body goes to any place; only the index is timed. All rounds count as one lap, as only some of them pack
 * the scene again. */
void run_changes(const row *self) {
    rng random = rng_for_variant(0);
    crowd all = crowd_new(&random, WORLD_BODIES, 0, 60);
    size_t *chosen = allocate(CHANGES, sizeof *chosen);
    double spent[VERSIONS + 1] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < CHANGES; i++) {
            chosen[i] = (size_t)rng_int(&random, 0, WORLD_BODIES - 1);
            all.placements[chosen[i]].position = random_near(&random, (collide_vec){0, 0}, all.reach);
            for (version which = OURS; version_runs(which); which++)
                place_body(&all, which, chosen[i]);
            if (all.box2d)
                box2d_world_place(all.box2d, chosen[i], &all.placements[chosen[i]]);
        }
        double start = cpu_seconds();
        for (size_t i = 0; all.box2d && i < CHANGES; i++)
            box2d_world_move(all.box2d, chosen[i]);
        spent[VERSIONS] += cpu_seconds() - start;
        for (version which = OURS; version_runs(which); which++) {
            start = cpu_seconds();
            for (size_t i = 0; i < CHANGES; i++)
                move_body(&all, which, chosen[i]);
            spent[which] += cpu_seconds() - start;
        }
    }
    scores times = scores_against("Box2D");
    for (version which = OURS; version_runs(which); which++)
        record_lap(&times.of[which], spent[which], (size_t)ROUNDS * CHANGES);
    if (all.box2d)
        record_lap(&times.rival, spent[VERSIONS], (size_t)ROUNDS * CHANGES);
    report_speedup(self, times);
    crowd_free(&all);
    free(chosen);
}

/* The time includes building each mover. */
static void time_casts(version which, const collide_scene *scene, const collide_spec *movers, size_t count,
                       collide_fields amount, answer *answers, record *timing) {
    const engine *library = &ENGINES[which];
    collide_search search = {.query.fields = amount | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT};
    double start = cpu_seconds();
    for (size_t i = 0; i < count; i++) {
        collide_storage storage;
        collide_shape *mover;
        collide_hit first;
        if (library->shape_init(&storage, &movers[i], &mover, NULL) != COLLIDE_OK ||
            library->scene_cast(scene, mover, &search, &first) != COLLIDE_OK)
            give_up("a cast has no answer");
        const collide_result *result = &first.result;
        answers[i] = (answer){.hit = result->hit};
        if (result->hit)
            answers[i] = (answer){true,
                                  amount == COLLIDE_FIELD_SLIDE ? result->slide.x
                                  : amount == COLLIDE_FIELD_T   ? result->t
                                                                : result->distance,
                                  result->normal, result->point};
    }
    record_lap(timing, cpu_seconds() - start, count);
}

/* It starts outside every body, as Box2D's must. */
static collide_spec random_cast(rng *random, const crowd *all, double radius, double length) {
    for (;;) {
        collide_vec origin = random_near(random, (collide_vec){0, 0}, 0.8 * all->reach);
        collide_spec spec = collide_spec_circle(origin.x, origin.y, radius);
        collide_shape *start = build_shape(OURS, &spec);
        tally around = {0, 0};
        collide_scene_find(all->scenes[OURS], start,
                           &(collide_search){.visit = tally_hit, .context = &around});
        collide_shape_free(start);
        double angle = rng_real(random, 0, 2 * M_PI);
        spec.move = (collide_vec){length * cos(angle), length * sin(angle)};
        if (around.count == 0)
            return radius > 0 ? spec : collide_spec_ray(origin.x, origin.y, spec.move.x, spec.move.y);
    }
}

void run_casts(const row *self) {
    rng random = rng_for_variant(0);
    crowd all = crowd_new(&random, WORLD_BODIES, 0, 60);
    bool are_rays = self->variant == RAYS;
    double radius = are_rays ? 0 : 0.5, length = are_rays ? 0.2 * all.reach : 20;
    collide_spec *movers = allocate(CASTS, sizeof *movers);
    for (size_t i = 0; i < CASTS; i++)
        movers[i] = random_cast(&random, &all, radius, length);
    answer *ours = allocate(CASTS, sizeof *ours), *theirs = allocate(CASTS, sizeof *theirs);
    scores times = scores_against("Box2D");
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        for (size_t i = 0; all.box2d && i < CASTS; i++) {
            const double *values = movers[i].values;
            theirs[i] =
                box2d_world_cast(all.box2d, (collide_vec){values[0], values[1]},
                                 are_rays ? (collide_vec){values[2], values[3]} : movers[i].move, radius);
            theirs[i].amount *= are_rays ? length : 1;
        }
        if (all.box2d)
            record_lap(&times.rival, cpu_seconds() - start, CASTS);
        for (version which = OURS; version_runs(which); which++) {
            time_casts(which, all.scenes[which], movers, CASTS,
                       are_rays ? COLLIDE_FIELD_DISTANCE : COLLIDE_FIELD_T, ours, &times.of[which]);
            if (all.box2d)
                compare_answers(self, ours, theirs, CASTS, are_rays ? 50 : 20);
        }
    }
    report_speedup(self, times);
    crowd_free(&all);
    free(movers);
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
            time_casts(which, scenes[which], walkers, SLIDES, COLLIDE_FIELD_SLIDE, answers[which],
                       &times.of[which]);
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
