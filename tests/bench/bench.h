/* The benchmark's rows, and how they are timed and reported. See README.md. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <stddef.h>

#include "collide.h"
#include "support/rng.h"

typedef struct row row;
struct row {
    const char *name;
    void (*run)(const row *self);
    int variant;   /* which input, where rows share a function */
    double target; /* the ratio to reach; 0 if there is none */
};

/* The best time of one contender, in seconds for each item. */
typedef struct record {
    const char *name;
    double best; /* 0 until the first lap */
} record;

double cpu_seconds(void);
void record_lap(record *timing, double seconds, size_t items);

/* Prints how many times longer the rival took, and whether that reaches the row's target. */
void report_speedup(const row *self, record ours, record rival);

/* The same for a target that the ratio must stay under. */
void report_growth(const row *self, record small, record large);

void report_skipped(const row *self, const char *reason);

/* Ends the run with status 2. */
_Noreturn void give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed; gives up if there is no memory. */
void *allocate(size_t count, size_t size);

/* The same numbers on every run, whichever rows are chosen. */
rng rng_for_variant(int variant);
collide_vec random_near(rng *random, collide_vec centre, double reach);

/* Gives up if the description is refused. */
collide_shape *build_shape(const collide_spec *spec);

enum {
    CIRCLES,
    RECTS,
    TURNED_RECTS,
    OCTAGONS,
    OCTAGON_AND_CIRCLE,
    CAPSULES,
    SWEPT_RECTS
};
void run_pairs(const row *self);

void run_concave(const row *self);

enum {
    UNIFORM,
    CLUSTERED,
    FEW_HUGE
};
collide_rect *random_boxes(rng *random, int layout, size_t count); /* the caller frees them */
void run_boxes(const row *self);

enum {
    JSON_LINES,
    TEXT_LINES
};
void run_batch(const row *self);
void run_threads(const row *self);
void run_jq(const row *self);
void run_shapely(const row *self);
void run_start(const row *self);
void run_batch_growth(const row *self);
void run_scene_growth(const row *self);

#endif
