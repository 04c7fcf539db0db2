/* All pairs among a million boxes: building a scene and searching it, beside CGAL. */
#include "bench/bench.h"
#include "bench/peers.h"

#include <math.h>
#include <stdlib.h>

enum {
    BOXES = 1000000,
    CLUSTERS = 200,
    HUGE_BOXES = 20,
    ROUNDS = 7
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

static bool count_hit(void *context, const collide_hit *hit) {
    tally_add(context, hit->a, hit->b);
    return true;
}

static tally time_ours(collide_shape *const *shapes, record *timing) {
    tally total = {0, 0};
    collide_scene_spec spec = {.shapes = shapes, .count = BOXES};
    collide_search search = {.visit = count_hit, .context = &total};
    collide_scene *scene = NULL;
    double start = cpu_seconds();
    if (collide_scene_new(&spec, &scene) != COLLIDE_OK || collide_scene_pairs(scene, &search) != COLLIDE_OK)
        give_up("the scene has no answer");
    collide_scene_free(scene);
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
    collide_shape **shapes = allocate(BOXES, sizeof(collide_shape *));
    for (size_t i = 0; i < BOXES; i++) {
        collide_spec spec = collide_spec_rect(rects[i].x, rects[i].y, rects[i].w, rects[i].h);
        shapes[i] = build_shape(&spec);
    }

    record ours = {"collide", 0}, rival = {"CGAL", 0};
    tally expected = time_ours(shapes, &ours);
    int best_cutoff = CUTOFFS[0];
    for (size_t i = 0; i < sizeof CUTOFFS / sizeof *CUTOFFS; i++)
        if (time_cgal(rects, CUTOFFS[i], expected, &rival))
            best_cutoff = CUTOFFS[i];
    for (int round = 1; round < ROUNDS; round++)
        time_cgal(rects, best_cutoff, time_ours(shapes, &ours), &rival);
    report_speedup(self, ours, rival);

    for (size_t i = 0; i < BOXES; i++)
        collide_shape_free(shapes[i]);
    free(shapes);
    free(rects);
}
