#include "property/trial.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support/watch.h"

enum {
    MAX_TALLIES = 64
};

typedef struct tally {
    const char *format;
    unsigned count, whole, by_kind[KIND_COUNT];
} tally;

static tally tallies[MAX_TALLIES];
static uint64_t slow_milliseconds;

static tally *tally_for(const char *format) {
    tally *entry = tallies;
    while (entry < tallies + MAX_TALLIES - 1 && entry->format && entry->format != format)
        entry++;
    entry->format = format;
    return entry;
}

/* Counts the failure, and tells whether to print it. */
static bool count_failure(trial *t, const char *name) {
    if (t->failed)
        return false;
    t->failed = true;
    t->failure = name;
    if (t->is_quiet)
        return false;
    tally *entry = tally_for(name);
    entry->whole += t->pair.numbers == GRAIN_WHOLE;
    entry->by_kind[t->pair.kinds[0]]++;
    entry->by_kind[t->pair.kinds[1]] += t->pair.kinds[1] != t->pair.kinds[0];
    return entry->count++ < number_from_environment("SHOW", 3);
}

static void print_commands(const trial *t) {
    fputs("\n    ", stderr);
    figure_print_command(stderr, &t->pair.a, &t->pair.b);
    if (t->has_asked) {
        fputs("    ", stderr);
        figure_print_command(stderr, &t->asked[0], &t->asked[1]);
    }
}

bool require(trial *t, bool condition, const char *format, ...) {
    if (condition || !count_failure(t, format))
        return condition;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    print_commands(t);
    return false;
}

static void fail_trial(trial *t, const char *reason) {
    if (count_failure(t, reason)) {
        fputs(reason, stderr);
        print_commands(t);
    }
}

static collide_result answer_for(trial *t, const figure *a, const figure *b, collide_fields fields) {
    collide_result result = {0};
    watch_pair(a, b);
    clock_t started = slow_milliseconds ? clock() : 0;
    collide_shape *shapes[2] = {figure_build(a), figure_build(b)};
    collide_status status = test_any_mover(shapes[0], shapes[1], fields, &result);
    collide_shape_free(shapes[0]);
    collide_shape_free(shapes[1]);
    double milliseconds = slow_milliseconds ? 1e3 * (double)(clock() - started) / CLOCKS_PER_SEC : 0;
    if (milliseconds > (double)slow_milliseconds) {
        fprintf(stderr, "%.0f ms: ", milliseconds);
        figure_print_command(stderr, a, b);
    }
    if (status != COLLIDE_OK)
        fail_trial(t, collide_status_text(status));
    return result;
}

collide_result ask(trial *t, figure a, figure b, collide_fields fields) {
    t->asked[0] = a;
    t->asked[1] = b;
    t->has_asked = true;
    return answer_for(t, &t->asked[0], &t->asked[1], fields);
}

void replace_pair(trial *t, figure a, figure b) {
    t->pair.a = a;
    t->pair.b = b;
    collide_result_free(&t->answer);
    t->answer = answer_for(t, &t->pair.a, &t->pair.b, t->fields);
    t->band = COLLIDE_BAND * t->answer.scale;
    if (vec_equal(t->offset, vec(0, 0)))
        t->size = t->answer.scale;
}

void shift_pair(trial *t, Vec offset) {
    t->home[0] = t->pair.a;
    t->home[1] = t->pair.b;
    t->offset = offset;
    t->pair.a = figure_moved(t->pair.a, offset);
    t->pair.b = figure_moved(t->pair.b, offset);
}

void move_to_any_frame(trial *t) {
    static const similarity FRAMES[] = {
        {.factor = 0.1}, {.factor = 1, .shift = {1e4, -3e4}}, {.factor = 0.1, .shift = {700.7, 0.3}}};
    int choice = rng_int(&t->random, 0, 5);
    if (choice >= 3 || t->is_repeat)
        return;
    t->pair.a = figure_scaled(t->pair.a, FRAMES[choice].factor);
    t->pair.b = figure_scaled(t->pair.b, FRAMES[choice].factor);
    t->size *= FRAMES[choice].factor;
    shift_pair(t, FRAMES[choice].shift);
    replace_pair(t, t->pair.a, t->pair.b);
}

static bool is_skipped(const pairing *pair) {
    const char *words = getenv("SKIP");
    return words && (strstr(words, kind_name(pair->kinds[0])) || strstr(words, kind_name(pair->kinds[1])));
}

void require_no_flaw(trial *t) {
    const char *flaw = t->failed ? NULL : flaw_in_answer(&t->pair, &t->answer);
    if (!t->failed && !flaw && t->fields == COLLIDE_FIELDS_ALL)
        flaw = flaw_in_costly_fields(&t->pair, &t->answer);
    if (flaw)
        fail_trial(t, flaw);
}

static void run_trial(trial *t, const property *rule) {
    t->fields = rule->is_law ? COLLIDE_FIELDS_ALL : COLLIDE_FIELDS_ALL & ~COSTLY_FIELDS;
    replace_pair(t, t->pair.a, t->pair.b);
    require_no_flaw(t);
    if (!t->failed)
        rule->holds(t);
    watch_pair(NULL, NULL);
    collide_result_free(&t->answer);
}

static bool fails_as(trial t, const property *rule, const char *failure) {
    t.is_quiet = true;
    run_trial(&t, rule);
    return t.failure == failure;
}

/* Takes parts out of the pair's unions for as long as the trial fails in the same way. */
static void shrink(trial *t, const property *rule, const char *failure) {
    for (int side = 0; side < 2; side++) {
        figure *whole = side ? &t->pair.b : &t->pair.a;
        for (size_t i = whole->part_count; i-- > 0 && whole->part_count > 1;) {
            figure before = *whole;
            *whole = (figure){.spec = before.spec};
            for (size_t kept = 0; kept < before.part_count; kept++) {
                figure part = figure_part(&before, kept);
                if (kept != i)
                    figure_add_part(whole, &part);
            }
            if (!fails_as(*t, rule, failure))
                *whole = before;
        }
    }
}

static bool builds(const figure *source) {
    collide_shape *shape;
    collide_status status = figure_try_build(source, &shape, NULL);
    collide_shape_free(shape);
    return status == COLLIDE_OK;
}

outcome try_property(trial t, const property *rule) {
    trial first = t;
    first.is_quiet = true;
    run_trial(&first, rule);
    if (!first.failed)
        return first.is_at_edge ? OUTCOME_AT_EDGE : OUTCOME_HOLDS;
    trial repeat = {.pair = first.pair, .random = t.random, .is_repeat = true};
    if (!rule->is_law && !first.has_compared && builds(&first.pair.a) &&
        fails_as(repeat, rule, first.failure))
        t = repeat;
    shrink(&t, rule, first.failure);
    run_trial(&t, rule);
    return OUTCOME_FAILS;
}

static unsigned print_tallies(motion moves, uint64_t trials) {
    unsigned failures = 0;
    for (const tally *entry = tallies; entry < tallies + MAX_TALLIES && entry->format; entry++) {
        fprintf(stderr, "%6u of %llu (%s, %u on whole numbers): %s\n      ", entry->count,
                (unsigned long long)trials, motion_name(moves), entry->whole, entry->format);
        for (int kind = 0; kind < KIND_COUNT; kind++)
            if (entry->by_kind[kind])
                fprintf(stderr, " %s %u", kind_name((figure_kind)kind), entry->by_kind[kind]);
        fputc('\n', stderr);
        failures += entry->count;
    }
    return failures;
}

static unsigned count_failures(const property *rule, motion moves) {
    uint64_t seed = number_from_environment("SEED", 1);
    uint64_t trials = number_from_environment("CASES", rule->cases) * 2 * KIND_PAIRS;
    memset(tallies, 0, sizeof tallies);
    for (uint64_t index = 0; index < trials; index++) {
        if (!takes_part(index))
            continue;
        trial t = {.random = rng_for_case(seed, index * MOTION_COUNT + moves)};
        t.is_decimal = rule->is_law && rng_one_in(&t.random, 2);
        t.pair = (t.is_decimal ? decimal_pairing : random_pairing)(&t.random, index, moves);
        if (!is_skipped(&t.pair))
            try_property(t, rule);
    }
    return print_tallies(moves, trials);
}

static void test_property(void **state) {
    const property *rule = *state;
    unsigned failures = 0;
    for (unsigned moves = 0; moves < MOTION_COUNT; moves++)
        if (rule->motions >> moves & 1)
            failures += count_failures(rule, (motion)moves);
    assert_int_equal(failures, 0);
}

int run_properties(property *properties, size_t count) {
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    if (!tests)
        return 1;
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct CMUnitTest){properties[i].name, test_property, NULL, NULL, &properties[i]};
    slow_milliseconds = number_from_environment("SLOW", 0);
    cmocka_set_test_filter(getenv("PROPERTY"));
    int failures = _cmocka_run_group_tests("properties", tests, count, NULL, NULL);
    free(tests);
    return failures != 0;
}

double signed_separation(trial *t, figure a, figure b) {
    collide_result result = ask(t, a, b, COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_DISTANCE);
    if (has_fields(&result, COLLIDE_FIELD_DISTANCE))
        return result.distance;
    return has_fields(&result, COLLIDE_FIELD_DEPTH) ? -result.depth : -INFINITY;
}

bool require_touch(trial *t, figure a, figure b, const char *when) {
    double gap = signed_separation(t, a, b);
    return require(t, gap <= t->band / 10, "apart, not touching, %s: by %g", when, gap) &&
           require(t, gap >= -t->band / 10, "overlapping, not touching, %s: by %g", when, -gap);
}

bool require_point_on(trial *t, collide_vec point, figure shape, const char *what) {
    collide_result result =
        ask(t, shape, figure_of(collide_spec_point(point.x, point.y)), COLLIDE_FIELD_DISTANCE);
    double gap = result.hit ? 0 : result.distance;
    return require(t, gap <= 2 * t->band, "%s is off its shape by %g", what, gap);
}

const char *relation_name(collide_relation relation) {
    static const char *const NAMES[] = {"apart", "touch", "overlap"};
    return NAMES[relation];
}

static double rounded(double value, int decimals) {
    char text[128];
    snprintf(text, sizeof text, "%.*f", decimals, value);
    return strtod(text, NULL);
}

double printed_length(double value, double scale) {
    return rounded(value, 13 - (int)floor(log10(fmax(fabs(value), scale))));
}

double printed_unit(double value) {
    return rounded(value, 14);
}
