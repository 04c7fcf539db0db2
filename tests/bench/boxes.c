/* All pairs among a million boxes: building a scene and searching it, beside CGAL. */
#include "bench/bench.h"

#include <math.h>
#include <stdlib.h>

enum {
    BOXES = 1000000,
    CLUSTERS = 200,
    HUGE_BOXES = 20,
    ROUNDS = 4
};

static const int CUTOFFS[] = {10, 100, 300, 1000, 3000, 10000};

collide_rect *random_boxes(rng *random, int layout, size_t count) {
    double side = 2 * sqrt((double)count); /* so that a box meets about one other */
    collide_vec clusters[CLUSTERS];
    for (size_t i = 0; i < CLUSTERS; i++)
        clusters[i] = random_near(random, (collide_vec){0, 0}, side / 2);
    collide_rect *rects = allocate(count, sizeof *rects);
    for (size_t i = 0; i < count; i++) {
        collide_vec centre = random_near(random, (collide_vec){0, 0}, side / 2);
        if (layout == CLUSTERED) {
            centre = clusters[rng_int(random, 0, CLUSTERS - 1)];
            for (int step = 0; step < 3; step++)
                centre = random_near(random, centre, side / 100);
        }
        double size = layout == FEW_HUGE && i % (count / HUGE_BOXES) == 0 ? side / 5 : 1;
        double w = size * rng_real(random, 0.5, 1.5), h = size * rng_real(random, 0.5, 1.5);
        rects[i] = (collide_rect){centre.x - w / 2, centre.y - h / 2, w, h};
    }
    return rects;
}

static tally time_version(version which, collide_shape *const *shapes, record *timing) {
    tally total = {0, 0};
    collide_search search = {.visit = tally_hit, .context = &total};
    double start = cpu_seconds();
    collide_scene *scene = build_scene(which, shapes, BOXES);
    if (ENGINES[which].scene_pairs(scene, &search) != COLLIDE_OK)
        give_up("the scene has no answer");
    ENGINES[which].scene_free(scene);
    record_lap(timing, cpu_seconds() - start, 1);
    return total;
}

/* Whether this was CGAL's best time so far. */
static bool time_cgal(const collide_rect *rects, int cutoff, tally expected, record *timing) {
    cgal_boxes *boxes = cgal_new(rects, BOXES);
    double start = cpu_seconds(), before = timing->best;
    tally total = cgal_pairs(boxes, cutoff);
    record_lap(timing, cpu_seconds() - start, 1);
    cgal_free(boxes);
    if (total.count != expected.count || total.checksum != expected.checksum)
        give_up("CGAL's %zu pairs are not our %zu", (size_t)total.count, (size_t)expected.count);
    return timing->best != before;
}

void run_boxes(const row *self) {
    rng random = rng_for_variant(self->variant);
    collide_rect *rects = random_boxes(&random, self->variant, BOXES);
    collide_shape **shapes[VERSIONS] = {NULL};
    for (version which = OURS; version_runs(which); which++) {
        shapes[which] = allocate(BOXES, sizeof(collide_shape *));
        for (size_t i = 0; i < BOXES; i++) {
            collide_spec spec = collide_spec_rect(rects[i].x, rects[i].y, rects[i].w, rects[i].h);
            shapes[which][i] = build_shape(which, &spec);
        }
    }

    scores times = scores_against("CGAL");
    tally expected = time_version(OURS, shapes[OURS], &times.of[OURS]);
    int best_cutoff = CUTOFFS[0];
    for (size_t i = 0; i < sizeof CUTOFFS / sizeof *CUTOFFS; i++)
        if (time_cgal(rects, CUTOFFS[i], expected, &times.rival))
            best_cutoff = CUTOFFS[i];
    for (int round = 0; round < ROUNDS; round++)
        for (version which = OURS; version_runs(which); which++)
            time_cgal(rects, best_cutoff, time_version(which, shapes[which], &times.of[which]), &times.rival);
    report_speedup(self, times);

    for (version which = OURS; version_runs(which); which++) {
        free_shapes(which, shapes[which], BOXES);
        free(shapes[which]);
    }
    free(rects);
}
