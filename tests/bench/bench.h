/* The benchmark's rows, and how they are timed and reported. See README.md. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <stddef.h>

#include "bench/engine.h"
#include "bench/peers.h"
#include "support/rng.h"

typedef struct row row;
struct row {
    const char *name;
    void (*run)(const row *self);
    int variant;   /* which input, where rows share a function */
    double target; /* the ratio to reach against the rival; 0 if there is none */
};

/* The best time of one contender, in seconds for each item. */
typedef struct record {
    const char *name;
    double best; /* 0 until the first lap */
} record;

/* A record without a lap is left out of the report. */
typedef struct scores {
    record of[VERSIONS], rival;
} scores;

scores scores_against(const char *rival);

/* Of those that have a lap. */
record faster_of(record first, record second);

/* Whether the peer that has this function is linked in. The end of the run names those that were not. */
#define HAS_PEER(function, name) ((function) != NULL || (note_missing_peer(name), false))
void note_missing_peer(const char *name);

double cpu_seconds(void);
void record_lap(record *timing, double seconds, size_t items);

/* Prints how many times longer the rival and the base took, and whether the first reaches the row's target.
 */
void report_speedup(const row *self, scores times);

/* The same for a target that the ratio must stay under. */
void report_growth(const row *self, scores times);

void report_skipped(const row *self, const char *reason);

/* Ends the run with status 2. */
_Noreturn void give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed; gives up if there is no memory. */
void *allocate(size_t count, size_t size);

/* The same numbers on every run, whichever rows are chosen. */
rng rng_for_variant(int variant);
collide_vec random_near(rng *random, collide_vec centre, double reach);

enum {
    CIRCLES,
    RECTS,
    TURNED_RECTS,
    OCTAGONS,
    OCTAGON_AND_CIRCLE,
    CAPSULES,
    SWEPT_RECTS,
    OCTAGON_AND_RECT,
    OCTAGON_AND_CAPSULE,
    SWEPT_OCTAGONS,
    SPINNING_RECTS,
    SPINNING_OCTAGONS,
    CLOSEST_OCTAGONS
};
void run_pairs(const row *self);
void run_placed_pairs(const row *self);

enum {
    ALL_MOVE,
    FEW_MOVE
};
void run_frame(const row *self);
void run_changes(const row *self);

enum {
    RAYS,
    BALLS
};
void run_casts(const row *self);
void run_slide(const row *self);

enum {
    SLIDE_ON_POLYGON,
    STEP_ON_POLYGON,
    STEP_ON_TILES
};
void run_walkers(const row *self);

void run_concave(const row *self);
void run_point_in_country(const row *self);
void run_border(const row *self);
void run_build(const row *self);
void run_place_growth(const row *self);

enum {
    SMALL_COUNTRY,
    LARGE_COUNTRY,
    CIRCLE_IN_ROUGH
};
void run_depth(const row *self);
void run_shallow_depths(const row *self);

enum {
    TILES,
    DISCS,
    DENSE_DISCS,
    DENSE_POLYGONS,
    CHECKERBOARD
};

/* On a grid of 100 by 100. The caller frees them. */
size_t union_parts(int variant, collide_spec **specs);

/* Building the parts is not timed. */
collide_shape *time_union(version which, const collide_spec *specs, size_t count, record *timing);

void run_union_build(const row *self);
void run_union_test(const row *self);

enum {
    SMALL_RINGS,
    COUNTRIES_SHIFTED
};
void run_common(const row *self);

void run_path_build(const row *self);
void run_path_test(const row *self);

enum {
    UNIFORM,
    CLUSTERED,
    FEW_HUGE
};
collide_rect *random_boxes(rng *random, int layout, size_t count); /* the caller frees them */
void run_boxes(const row *self);

enum {
    JSON_LINES,
    TEXT_LINES,
    CSV_ROWS
};
void run_batch(const row *self);
void run_threads(const row *self);
void run_jq(const row *self);
void run_shapely(const row *self);
void run_start(const row *self);
void run_batch_growth(const row *self);
void run_scene_growth(const row *self);
void run_nearest_growth(const row *self);
void run_different_growth(const row *self);
void run_hairlines(const row *self);

#endif
