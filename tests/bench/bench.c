/* bench [ROW]...: runs the rows whose names contain one of the words, or all of them. */
#include "bench/bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const row ROWS[] = {
    {"pair-circles", run_pairs, CIRCLES, 0},
    {"pair-rects", run_pairs, RECTS, 0},
    {"pair-turned", run_pairs, TURNED_RECTS, 0},
    {"pair-octagons", run_pairs, OCTAGONS, 0},
    {"pair-octagon-circle", run_pairs, OCTAGON_AND_CIRCLE, 0},
    {"pair-octagon-rect", run_pairs, OCTAGON_AND_RECT, 0},
    {"pair-octagon-capsule", run_pairs, OCTAGON_AND_CAPSULE, 0},
    {"pair-capsules", run_pairs, CAPSULES, 0},
    {"pair-closest", run_pairs, CLOSEST_OCTAGONS, 1.2},
    {"sweep-rects", run_pairs, SWEPT_RECTS, 3},
    {"sweep-octagons", run_pairs, SWEPT_OCTAGONS, 1.5},
    {"spin-rects", run_pairs, SPINNING_RECTS, 0.4},
    {"spin-octagons", run_pairs, SPINNING_OCTAGONS, 0.4},
    {"placed-circles", run_placed_pairs, CIRCLES, 1},
    {"placed-octagon-circle", run_placed_pairs, OCTAGON_AND_CIRCLE, 1},
    {"placed-octagons", run_placed_pairs, OCTAGONS, 0},
    {"placed-growth", run_place_growth, 0, 3},
    {"frame", run_frame, ALL_MOVE, 2},
    {"frame-still", run_frame, FEW_MOVE, 0},
    {"change", run_changes, 0, 1},
    {"cast-ray", run_casts, RAYS, 2},
    {"cast-ball", run_casts, BALLS, 1.5},
    {"slide", run_slide, 0, 0},
    {"slide-polygon", run_walkers, SLIDE_ON_POLYGON, 1},
    {"step-polygon", run_walkers, STEP_ON_POLYGON, 1},
    {"step-tiles", run_walkers, STEP_ON_TILES, 1},
    {"concave", run_concave, 0, 8},
    {"map-point", run_point_in_country, 0, 1.5},
    {"map-border", run_border, 0, 0},
    {"map-build", run_build, 0, 0},
    {"depth-shallow", run_shallow_depths, 0, 0},
    {"depth-country", run_depth, SMALL_COUNTRY, 0},
    {"depth-large", run_depth, LARGE_COUNTRY, 0},
    {"depth-circle", run_depth, CIRCLE_IN_ROUGH, 0},
    {"union-tiles", run_union_build, TILES, 0},
    {"union-discs", run_union_build, DISCS, 0},
    {"union-dense-discs", run_union_build, DENSE_DISCS, 1.5},
    {"union-dense-polygons", run_union_build, DENSE_POLYGONS, 1.5},
    {"union-checkerboard", run_union_build, CHECKERBOARD, 1},
    {"union-test", run_union_test, TILES, 0},
    {"common-octagons", run_common, SMALL_RINGS, 0.7},
    {"common-country", run_common, COUNTRIES_SHIFTED, 2},
    {"path-build", run_path_build, 0, 0},
    {"path-test", run_path_test, 0, 0},
    {"boxes-uniform", run_boxes, UNIFORM, 5},
    {"boxes-clustered", run_boxes, CLUSTERED, 3},
    {"boxes-huge", run_boxes, FEW_HUGE, 3},
    {"batch-json", run_batch, JSON_LINES, 2.5},
    {"batch-text", run_batch, TEXT_LINES, 10},
    {"batch-csv", run_batch, CSV_ROWS, 0},
    {"batch-threads", run_threads, 0, 1.6},
    {"jq", run_jq, 0, 0},
    {"shapely", run_shapely, 0, 0},
    {"start", run_start, 0, 4},
    {"growth-batch", run_batch_growth, 0, 11},
    {"growth-scene", run_scene_growth, 0, 14},
    {"growth-nearest", run_nearest_growth, 0, 14},
    {"growth-different", run_different_growth, 0, 14},
    {"growth-hairlines", run_hairlines, 0, 1.2},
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

scores scores_against(const char *rival) {
    return (scores){{{"collide", 0}, {"base", 0}}, {rival, 0}};
}

record faster_of(record first, record second) {
    return second.best > 0 && (first.best == 0 || second.best < first.best) ? second : first;
}

static char missing_peers[64];

void note_missing_peer(const char *name) {
    size_t used = strlen(missing_peers);
    if (!strstr(missing_peers, name))
        snprintf(missing_peers + used, sizeof missing_peers - used, "%s%s", used ? ", " : "", name);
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
    printf("  %-11s %5.3g %-2s", timing.name, time, UNITS[unit]);
}

static void print_ratio(record other, record ours) {
    if (other.best == 0)
        return;
    print_record(other);
    printf(" %7.2fx", other.best / ours.best);
}

static void report(const row *self, scores times, const char *bound, bool holds) {
    printf("%-21s", self->name);
    print_record(times.of[OURS]);
    print_ratio(times.of[BASE], times.of[OURS]);
    print_ratio(times.rival, times.of[OURS]);
    if (self->target > 0 && times.rival.best > 0)
        printf("  %s %g%s", bound, self->target, holds ? "" : "  MISSED");
    putchar('\n');
}

void report_speedup(const row *self, scores times) {
    report(self, times, "at least", times.rival.best >= self->target * times.of[OURS].best);
}

void report_growth(const row *self, scores times) {
    report(self, times, "at most", times.rival.best <= self->target * times.of[OURS].best);
}

void report_skipped(const row *self, const char *reason) {
    printf("%-21s  skipped: %s\n", self->name, reason);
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
    if (missing_peers[0])
        printf("skipped, as PEERS=DIR does not hold them: %s\n", missing_peers);
    return 0;
}
