/* The hint that the default fields are slow. The clocks are the test's own, so no speed matters. */
#include "support/testing.h"

#include <time.h>

#include "run/measure.h"

static time_t wall_seconds, processor_seconds;

/* Takes the place of the C library's. */
int clock_gettime(clockid_t clock, struct timespec *now) { // NOLINT(readability-inconsistent-*)
    *now = (struct timespec){.tv_sec = clock == CLOCK_PROCESS_CPUTIME_ID ? processor_seconds : wall_seconds};
    return 0;
}

/* Whether a search of that many seconds, whose result has these fields, adds a message. */
static bool warns(report *log, collide_fields optional, collide_fields found, time_t seconds) {
    size_t before = log->messages.length;
    long long start = measure_start(&(options){.query.optional = optional});
    wall_seconds += seconds;
    measure_end(start, &(collide_result){.fields = found}, log);
    return log->messages.length > before;
}

/* One test, as the time adds up over a whole process. */
static void the_hint_comes_once_after_two_seconds_of_default_fields(void **state) {
    (void)state;
    const collide_fields named = 0, unnamed = COLLIDE_FIELDS_DEFAULT;
    report log = {0};
    processor_seconds = 100;
    assert_false(warns(&log, named, COLLIDE_FIELD_DEPTH, 9));
    assert_false(warns(&log, unnamed, COLLIDE_FIELD_RECT, 9));
    assert_false(warns(&log, unnamed, COLLIDE_FIELD_DEPTH, 1));
    assert_false(warns(&log, unnamed, COLLIDE_FIELD_DISTANCE, 1));
    processor_seconds = 1; /* the rest was spent waiting */
    assert_false(warns(&log, unnamed, COLLIDE_FIELD_DEPTH, 1));
    processor_seconds = 3;
    assert_true(warns(&log, unnamed, COLLIDE_FIELD_DEPTH, 1));
    assert_false(warns(&log, unnamed, COLLIDE_FIELD_DEPTH, 9));
    assert_int_equal(log.errors, 0);
    buffer_free(&log.messages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hint_comes_once_after_two_seconds_of_default_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
