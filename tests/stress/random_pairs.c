/* Random pairs of every two kinds, with the times for each class of pair. */
#include <math.h>
#include <stdlib.h>

#include "stress/stress.h"
#include "support/flaw.h"
#include "support/watch.h"

typedef enum shape_class {
    STRAIGHT,
    ROUND,
    CHAIN,
    ELLIPSE,
    QUADRATIC,
    CUBIC,
    OVERLAID,
    CLASS_COUNT,
} shape_class;

enum {
    CLASS_PAIRS = CLASS_COUNT * CLASS_COUNT,
    FAILURES_SHOWN = 20,
};

static const char *const CLASS_NAMES[CLASS_COUNT] = {"straight",  "round", "chain",   "ellipse",
                                                     "quadratic", "cubic", "overlaid"};

typedef struct timing {
    unsigned classes;
    double seconds;
} timing;

typedef struct run {
    timing *timings;
    double median[CLASS_PAIRS], worst[CLASS_PAIRS];
    double slowest_seconds;
    pairing slowest;
    collide_fields fields;
    unsigned failures;
} run;

static shape_class class_of(const figure *source) {
    switch (source->spec.kind) {
    case COLLIDE_CIRCLE:
    case COLLIDE_CAPSULE:
        return ROUND;
    case COLLIDE_POLYGON:
    case COLLIDE_POLYLINE:
        return CHAIN;
    case COLLIDE_ELLIPSE:
        return ELLIPSE;
    case COLLIDE_BEZIER:
        return source->spec.point_count == 4 ? CUBIC : QUADRATIC;
    case COLLIDE_PARABOLA:
        return QUADRATIC;
    default:
        return source->spec.kind >= COLLIDE_ARC ? OVERLAID : STRAIGHT;
    }
}

static unsigned classes_of(const pairing *pair) {
    shape_class a = class_of(&pair->a), b = class_of(&pair->b);
    return a < b ? a * CLASS_COUNT + b : b * CLASS_COUNT + a;
}

static double time_answer(const pairing *pair, collide_fields fields, const char **flaw) {
    collide_shape *a = figure_build(&pair->a), *b = figure_build(&pair->b);
    collide_result result;
    watch_pair(&pair->a, &pair->b);
    double started = seconds_on(CLOCK_MONOTONIC);
    collide_status status = test_any_mover(a, b, fields, &result);
    double seconds = seconds_on(CLOCK_MONOTONIC) - started;
    if (status != COLLIDE_OK)
        *flaw = collide_status_text(status);
    else
        *flaw = fields == COLLIDE_FIELDS_ALL ? flaw_in_answer(pair, &result) : flaw_in_values(&result);
    collide_result_free(&result);
    collide_shape_free(a);
    collide_shape_free(b);
    return seconds;
}

static timing try_pair(run *state, const pairing *pair) {
    const char *flaw;
    timing made = {classes_of(pair), time_answer(pair, state->fields, &flaw)};
    /* A new worst is often the scheduler's doing, so it must repeat itself. */
    for (int i = 0; i < 2 && made.seconds > state->worst[made.classes]; i++)
        made.seconds = fmin(made.seconds, time_answer(pair, state->fields, &flaw));
    state->worst[made.classes] = fmax(state->worst[made.classes], made.seconds);
    if (made.seconds > state->slowest_seconds) {
        state->slowest_seconds = made.seconds;
        state->slowest = *pair;
    }
    if (flaw && state->failures++ < FAILURES_SHOWN) {
        printf("%s\n    ", flaw);
        figure_print_command(stdout, &pair->a, &pair->b);
    }
    return made;
}

static int by_class_then_time(const void *left, const void *right) {
    const timing *a = left, *b = right;
    if (a->classes != b->classes)
        return a->classes < b->classes ? -1 : 1;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

static void find_medians(run *state, size_t count) {
    const timing *timings = state->timings;
    qsort(state->timings, count, sizeof *timings, by_class_then_time);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && timings[end].classes == timings[first].classes)
            end++;
        state->median[timings[first].classes] = timings[(first + end) / 2].seconds;
    }
}

static void run_motion(run *state, motion moves, uint64_t seed, size_t count) {
    state->timings = calloc(count + 1, sizeof *state->timings);
    if (!state->timings)
        abort();
    for (size_t index = 0; index < count; index++) {
        rng random = rng_for_case(seed, index * MOTION_COUNT + moves);
        pairing pair = random_pairing(&random, index, moves);
        state->timings[index] = try_pair(state, &pair);
        watch_pair(NULL, NULL);
    }
    find_medians(state, count);
    free(state->timings);
    printf("%zu pairs, %s: %u broken; the slowest took %.0f us\n    ", count, motion_name(moves),
           state->failures, state->slowest_seconds * 1e6);
    figure_print_command(stdout, &state->slowest.a, &state->slowest.b);
    fflush(stdout);
}

static void print_table(const run runs[MOTION_COUNT]) {
    puts("\nMicroseconds, median and worst.\n"
         "straight: point, segment, ray, line, rect; round: circle, capsule; chain: polygon, polyline\n"
         "overlaid: arc, sector, roundrect, path, union\n");
    printf("%19s", "");
    for (int moves = 0; moves < MOTION_COUNT; moves++)
        printf(" %17s", motion_name((motion)moves));
    for (int a = 0; a < CLASS_COUNT; a++) {
        for (int b = a; b < CLASS_COUNT; b++) {
            printf("\n%-9s %-9s", CLASS_NAMES[a], CLASS_NAMES[b]);
            for (const run *column = runs; column < runs + MOTION_COUNT; column++)
                printf(" %9.1f %7.0f", column->median[a * CLASS_COUNT + b] * 1e6,
                       column->worst[a * CLASS_COUNT + b] * 1e6);
        }
    }
    puts("\n");
}

unsigned stress_random_pairs(uint64_t seed, uint64_t count, collide_fields fields) {
    run runs[MOTION_COUNT] = {0};
    unsigned failures = 0;
    for (int moves = 0; moves < MOTION_COUNT; moves++) {
        runs[moves].fields = fields;
        run_motion(&runs[moves], (motion)moves, seed, moves == MOTION_STILL ? count : count / 20);
        failures += runs[moves].failures;
    }
    print_table(runs);
    return failures;
}
