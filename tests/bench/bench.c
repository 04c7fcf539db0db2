/* bench [ROW]...: runs the rows whose names contain one of the words, or all of them. */
#include "bench/bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const row ROWS[] = {
    {"pair-circles", run_pairs, CIRCLES, 1.5},
    {"pair-rects", run_pairs, RECTS, 4},
    {"pair-turned", run_pairs, TURNED_RECTS, 2.5},
    {"pair-octagons", run_pairs, OCTAGONS, 1.5},
    {"pair-octagon-circle", run_pairs, OCTAGON_AND_CIRCLE, 1.1},
    {"pair-capsules", run_pairs, CAPSULES, 3},
    {"pair-sweep", run_pairs, SWEPT_RECTS, 3},
    {"concave", run_concave, 0, 8},
    {"boxes-uniform", run_boxes, UNIFORM, 5},
    {"boxes-clustered", run_boxes, CLUSTERED, 3},
    {"boxes-huge", run_boxes, FEW_HUGE, 3},
    {"batch-json", run_batch, JSON_LINES, 2.5},
    {"batch-text", run_batch, TEXT_LINES, 10},
    {"batch-threads", run_threads, 0, 1.6},
    {"jq", run_jq, 0, 0},
    {"shapely", run_shapely, 0, 0},
    {"start", run_start, 0, 4},
    {"growth-batch", run_batch_growth, 0, 11},
    {"growth-scene", run_scene_growth, 0, 14},
};

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        give_up("out of memory");
    return memory;
}

rng rng_for_variant(int variant) {
    return rng_for_case(number_from_environment("SEED", 1), (uint64_t)variant);
}

collide_vec random_near(rng *random, collide_vec centre, double reach) {
    centre.x += rng_real(random, -reach, reach);
    centre.y += rng_real(random, -reach, reach);
    return centre;
}

collide_shape *build_shape(const collide_spec *spec) {
    collide_shape *shape = NULL;
    collide_error error;
    if (collide_shape_new(spec, &shape, &error) != COLLIDE_OK)
        give_up("%s", error.message);
    return shape;
}

double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void record_lap(record *timing, double seconds, size_t items) {
    double each = seconds / (double)items;
    if (timing->best == 0 || each < timing->best)
        timing->best = each;
}

static void print_record(record timing) {
    static const char *const UNITS[] = {"ns", "us", "ms", "s"};
    double time = timing.best * 1e9;
    int unit = 0;
    for (; unit < 3 && time >= 999.5; unit++)
        time /= 1000;
    printf("  %-14s %5.3g %-2s", timing.name, time, UNITS[unit]);
}

static void report(const row *self, record base, record other, const char *bound, bool holds) {
    printf("%-19s", self->name);
    print_record(base);
    print_record(other);
    printf(" %6.2fx", other.best / base.best);
    if (self->target > 0)
        printf("  %s %g%s", bound, self->target, holds ? "" : "  MISSED");
    putchar('\n');
}

void report_speedup(const row *self, record ours, record rival) {
    report(self, ours, rival, "at least", rival.best >= self->target * ours.best);
}

void report_growth(const row *self, record small, record large) {
    report(self, small, large, "at most", large.best <= self->target * small.best);
}

void report_skipped(const row *self, const char *reason) {
    printf("%-19s  skipped: %s\n", self->name, reason);
}

int main(int argc, char **argv) {
    size_t row_count = sizeof ROWS / sizeof *ROWS;
    bool chosen[sizeof ROWS / sizeof *ROWS] = {false};
    for (int word = 1; word < argc; word++) {
        bool known = false;
        for (size_t i = 0; i < row_count; i++)
            if (strstr(ROWS[i].name, argv[word]))
                chosen[i] = known = true;
        if (!known)
            give_up("no row is named like \"%s\"; tests/bench/README.md lists them", argv[word]);
    }
    for (size_t i = 0; i < row_count; i++) {
        if (argc == 1 || chosen[i])
            ROWS[i].run(&ROWS[i]);
        fflush(stdout);
    }
    return 0;
}
