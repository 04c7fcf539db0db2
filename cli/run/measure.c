#include "run/measure.h"

#include <stdatomic.h>
#include <time.h>

/* A coarse clock costs next to nothing, and its ticks fall on the searches in proportion to their length. */
#ifdef CLOCK_MONOTONIC_COARSE
#define CHEAP_CLOCK CLOCK_MONOTONIC_COARSE
#else
#define CHEAP_CLOCK CLOCK_MONOTONIC
#endif

enum {
    PATIENCE_MS = 2000,
    NOT_TIMED = -1,
    SEARCHED_FIELDS =
        COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_SLIDE | COLLIDE_FIELD_OMITTED,
};

static long long milliseconds(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

long long measure_start(const options *given) {
    return given->query.optional ? milliseconds(CHEAP_CLOCK) : NOT_TIMED;
}

void measure_end(long long start, const collide_result *result, report *log) {
    static atomic_long spent;
    if (start == NOT_TIMED || !(result->fields & SEARCHED_FIELDS))
        return;
    long elapsed = (long)(milliseconds(CHEAP_CLOCK) - start);
    /* On a busy machine, much of that time may have been spent waiting. */
    if (elapsed > 0 && atomic_fetch_add(&spent, elapsed) + elapsed > PATIENCE_MS &&
        milliseconds(CLOCK_PROCESS_CPUTIME_ID) > PATIENCE_MS)
        report_warning_once(log, NOWHERE, "slow fields",
                            "the default fields have taken over two seconds; name those that you need with "
                            "--fields, or give --fields none");
}

static collide_status timed_test(const options *given, const collide_query *query, const collide_shape *a,
                                 const collide_shape *b, collide_result *result, report *log) {
    long long start = measure_start(given);
    collide_status status = collide_test(a, b, query, result);
    measure_end(start, result, log);
    return status;
}

collide_status measure_pair(const options *given, const collide_shape *a, const collide_shape *b,
                            collide_result *result, report *log) {
    bool hits_only = options_need_hits_only(given);
    /* --only miss hides the hits, whose way out is the dearest part of an answer. */
    if (hits_only || given->only == SHOW_MISSES) {
        result->fields = 0;
        collide_status status = collide_hits(a, b, &given->query, &result->hit);
        if (status != COLLIDE_OK || hits_only || result->hit)
            return status;
    }
    return timed_test(given, &given->query, a, b, result, log);
}

collide_status measure_fields(const options *given, const collide_shape *a, const collide_shape *b,
                              collide_result *result, report *log) {
    bool hit = result->hit;
    collide_query query = {.fields = given->query.fields, .optional = given->query.optional};
    /* An IoU of curves takes another formula for the other fields too, whose last digit must be a batch's. */
    query.fields |= given->query.has_min_iou ? COLLIDE_FIELD_IOU : 0U;
    collide_status status = timed_test(given, &query, a, b, result, log);
    result->hit = hit;
    return status;
}
