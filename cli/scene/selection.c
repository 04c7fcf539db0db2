#include "scene/selection.h"

#include <stdlib.h>

#include "base/decimal.h"

typedef enum test_kind {
    TEST_EQUAL,
    TEST_UNEQUAL,
    TEST_TRUE,
} test_kind;

typedef struct key_test {
    test_kind kind;
    unsigned sides;
    key_watch watch;
    const char *value;
    struct key_test *leader; /* the first of the tests that pass together if any of them does */
    bool passes;             /* of a leader, for the current item */
    bool has_matched, is_checked;
    name_pool values;
} key_test;

static void add_test(selection *choice, const char *option, unsigned sides, const char *text) {
    key_test *test = &choice->tests[choice->count++];
    slice key = {text, text + strcspn(text, "=")};
    *test = (key_test){.kind = *key.end ? TEST_EQUAL : TEST_TRUE, .sides = sides, .leader = test};
    test->value = *key.end ? key.end + 1 : NULL;
    if (test->value && key.end > key.start && key.end[-1] == '!') {
        test->kind = TEST_UNEQUAL;
        key.end--;
    }
    key = slice_trim(key);
    if (slice_length(key) == 0)
        fatal("%s: expected KEY=VALUE, KEY!=VALUE or KEY, found \"%s\"", option,
              excerpt_of(slice_of(text)).text);
    test->watch =
        (key_watch){.option = option, .key = arena_text(&choice->memory, key.start, slice_length(key))};
    for (key_test *other = choice->tests; other < test && test->kind == TEST_EQUAL; other++)
        if (other->kind == TEST_EQUAL && other->sides == sides &&
            strcmp(other->watch.key, test->watch.key) == 0)
            test->leader = other->leader;
}

selection selection_of(const options *given) {
    const text_list *side = given->where_side;
    selection choice = {
        .tests = must_allocate(given->where.count + side[0].count + side[1].count, sizeof(key_test))};
    for (size_t i = 0; i < given->where.count; i++)
        add_test(&choice, "--where", BOTH_SIDES, given->where.items[i]);
    for (size_t i = 0; i < side[0].count; i++)
        add_test(&choice, "-a", SIDE_A, side[0].items[i]);
    for (size_t i = 0; i < side[1].count; i++)
        add_test(&choice, "-b", SIDE_B, side[1].items[i]);
    return choice;
}

/* A missing value is null. A number equals every spelling of itself, unless it has more digits than a double
 * keeps apart. */
static bool value_is(ident value, const char *wanted) {
    enum {
        EXACT_DIGITS = 15
    };
    if (strcmp(value.text ? value.text : "null", wanted) == 0)
        return true;
    double number = 0, wanted_number = 0;
    return value.text && value.is_number && strlen(value.text) <= EXACT_DIGITS &&
           decimal_read(slice_of(value.text), &number) && decimal_read(slice_of(wanted), &wanted_number) &&
           number == wanted_number;
}

static bool passes(key_test *test, const scene_item *item, unsigned sides) {
    ident value = key_watch_read(&test->watch, item, sides);
    position_text spelt;
    if (!value.text && names_equal(test->watch.key, "id")) {
        value = id_or_position(value, item->position, &spelt);
        test->watch.found |= sides;
    }
    if (test->kind == TEST_TRUE)
        return value.text && !names_equal(value.text, "false");
    bool is_equal = value_is(value, test->value);
    test->has_matched |= is_equal;
    if (!test->has_matched && value.text)
        name_pool_add(&test->values, value.text);
    return is_equal == (test->kind == TEST_EQUAL);
}

unsigned selection_sides(selection *choice, const scene_item *item, unsigned sides) {
    if (choice->count == 0 || item->is_argument)
        return sides;
    key_test *end = choice->tests + choice->count;
    for (key_test *test = choice->tests; test < end; test++) {
        test->passes = false;
        test->leader->passes |= (test->sides & sides) && passes(test, item, test->sides & sides);
    }
    choice->offered |= sides;
    for (const key_test *test = choice->tests; test < end; test++)
        if (!test->leader->passes)
            sides &= ~test->sides;
    choice->chosen |= sides;
    return sides;
}

/* To leave out a value that no shape has is harmless, unless it is a misspelt word. */
static bool leaves_out_misspelling(const key_test *test) {
    double number = 0;
    return !decimal_read(slice_of(test->value), &number) && strcmp(test->value, "null") != 0 &&
           name_pool_nearest(&test->values, test->value);
}

static bool check_test(const key_test *test, report *log) {
    if (!key_watch_check(&test->watch, log))
        return false;
    if (test->kind == TEST_TRUE || !test->watch.asked || test->has_matched)
        return true;
    buffer message = {0};
    buffer_printf(&message, "%s: no shape has the value \"%s\" for \"%s\"", test->watch.option,
                  excerpt_of(slice_of(test->value)).text, excerpt_of(slice_of(test->watch.key)).text);
    name_pool_suggest(&test->values, test->value, &message);
    if (test->kind == TEST_EQUAL)
        report_error(log, NOWHERE, "%s", buffer_text(&message));
    else if (leaves_out_misspelling(test))
        report_warning(log, NOWHERE, "%s", buffer_text(&message));
    buffer_free(&message);
    return test->kind != TEST_EQUAL;
}

/* A key that only the other file has would leave nothing to test, and so pass any check. */
static bool check_empty_side(const selection *choice, unsigned side, report *log) {
    for (const key_test *test = choice->tests; test < choice->tests + choice->count; test++) {
        const key_watch *watch = &test->watch;
        if (test->kind == TEST_UNEQUAL || (watch->asked & ~watch->found) != side || !watch->found)
            continue;
        report_error(log, NOWHERE, "%s: no shape of the %s set has the key \"%s\"; %s tests the %s set alone",
                     watch->option, side_name(side), excerpt_of(slice_of(watch->key)).text,
                     side == SIDE_A ? "-b" : "-a", side_name(BOTH_SIDES & ~side));
        return false;
    }
    return true;
}

void selection_check(selection *choice, unsigned sides, report *log) {
    for (key_test *test = choice->tests; test < choice->tests + choice->count; test++) {
        if (!test->is_checked && !(test->sides & ~sides)) {
            choice->has_failed |= !check_test(test, log);
            test->is_checked = true;
        }
    }
    unsigned empty = sides & choice->offered & ~choice->chosen;
    choice->offered &= ~sides;
    if (empty && !choice->has_failed)
        choice->has_failed = !check_empty_side(choice, empty, log);
    if (empty && !choice->has_failed)
        report_warning(log, NOWHERE, "no shape%s passes the tests",
                       empty == SIDE_B  ? " of the second set"
                       : choice->chosen ? " of the first set"
                                        : "");
}

void selection_free(selection *choice) {
    for (size_t i = 0; i < choice->count; i++) {
        key_watch_free(&choice->tests[i].watch);
        name_pool_free(&choice->tests[i].values);
    }
    free(choice->tests);
    arena_free(&choice->memory);
}
