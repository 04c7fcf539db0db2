/* `collide check`. In the tally a pair that passes is a hit, and any other a miss. */
#include "base/decimal.h"
#include "commands/check_scene.h"
#include "commands/commands.h"
#include "commands/expectation.h"
#include "output/json_out.h"
#include "output/number.h"
#include "run/pair_stream.h"
#include "shape/read.h"

static void write_actual(buffer *out, const options *given, const answer_field *field,
                         const collide_result *result) {
    answer_style as_json = {.json = true, .precision = given->style.precision};
    if (field_is_in(field, result->fields))
        answer_write_value(out, &as_json, field, result);
    else
        buffer_add_text(out, "null");
}

/* `actual` is JSON. */
static void write_mismatch(buffer *out, const options *given, place where, ident id, const char *field,
                           const cJSON *expected, const char *actual) {
    if (given->quiet)
        return;
    if (given->style.json) {
        buffer_add_text(out, "{\"file\":");
        json_write_string(out, where.file);
        buffer_printf(out, ",\"line\":%zu,", where.line);
        answer_write_ids(out, &given->style, &(answer_id){"id", id}, 1);
        buffer_printf(out, "\"field\":\"%s\",\"expected\":", field);
    } else {
        place_write(out, where);
        if (id.text) {
            answer_write_text_id(out, id);
            buffer_add_text(out, ": ");
        }
        buffer_printf(out, "%s: expected ", field);
    }
    json_write_value(out, expected);
    buffer_add_text(out, given->style.json ? ",\"actual\":" : ", got ");
    buffer_add_text(out, actual);
    buffer_add_text(out, given->style.json ? "}\n" : "\n");
}

static field_value as_printed(const answer_field *field, const collide_result *result, reading *in) {
    field_value exact = field_get(field, result);
    buffer text = {0};
    answer_write_value(&text, &(answer_style){.precision = ANY_PRECISION}, field, result);
    double *numbers = arena_take(in->memory, exact.count, sizeof *numbers);
    slice rest = slice_of(buffer_text(&text));
    for (size_t i = 0; i < exact.count; i++) {
        numbers[i] = exact.numbers[i];
        decimal_scan(rest, &numbers[i]);
        rest.start += strcspn(rest.start, ",") + (i + 1 < exact.count);
    }
    collide_path *path = arena_take(in->memory, 1, sizeof *path);
    bool has_path = exact.path && path_read_data(in, rest, path);
    buffer_free(&text);
    return (field_value){exact.name, numbers, exact.count, has_path ? path : exact.path};
}

/* The value as printed passes too, so an answer always meets itself, whatever the tolerance. */
static bool field_passes(const expectation *expected, const answer_field *field, const collide_result *result,
                         reading *in) {
    const cJSON *written = expected->fields[field - answer_fields].as_written;
    bool is_there = field_is_in(field, result->fields);
    if (!written || cJSON_IsNull(written) || !is_there)
        return !written || (cJSON_IsNull(written) && !is_there);
    field_value exact = field_get(field, result);
    return expectation_is_met(expected, field, exact, result->scale, in->memory) ||
           expectation_is_met(expected, field, as_printed(field, result, in), result->scale, in->memory);
}

/* Free the result unless this fails. */
static bool test_pair(reading *in, const pair_input *pair, const collide_query *query, bool needs_relation,
                      collide_result *result) {
    collide_storage storage[2];
    collide_shape *shapes[2];
    if (!pair_build(in, pair, storage, shapes))
        return false;
    collide_status status = needs_relation || query->fields
                                ? collide_test(shapes[0], shapes[1], query, result)
                                : collide_hits(shapes[0], shapes[1], query, &result->hit);
    collide_shape_free(shapes[0]);
    collide_shape_free(shapes[1]);
    return status == COLLIDE_OK || problem_set_status(&in->why, status);
}

static bool check_pair(const pair_command *command, reading *in, const pair_input *pair, piece *p) {
    const options *given = command->given;
    expectation expected;
    if (!expectation_read(in, pair, &expected))
        return false;
    collide_query query = given->query;
    query.fields = expected.named;
    collide_result result = {0};
    ident met = {0};
    bool needs_relation = expected.fields[RELATION_FIELD].as_written != NULL;
    if (!(pair->scene ? check_cast(in, pair, &query, &result, &met)
                      : test_pair(in, pair, &query, needs_relation, &result)))
        return false;
    buffer actual = {0};
    bool passes = expectation_is_of(&expected, met, in->memory);
    if (!passes) {
        json_write_id(&actual, met.text ? met : (ident){"null", true});
        write_mismatch(&p->out, given, in->where, pair->id, "a", expected.met, buffer_text(&actual));
    }
    for (size_t i = 0; i < ANSWER_FIELD_COUNT; i++) {
        if (field_passes(&expected, &answer_fields[i], &result, in))
            continue;
        passes = false;
        buffer_clear(&actual);
        write_actual(&actual, given, &answer_fields[i], &result);
        write_mismatch(&p->out, given, in->where, pair->id, answer_fields[i].name.text,
                       expected.fields[i].as_written, buffer_text(&actual));
    }
    p->hits += passes;
    p->misses += !passes;
    buffer_free(&actual);
    collide_result_free(&result);
    return true;
}

static void count_failure(const pair_command *command, ident id, const problem *why, piece *p) {
    (void)command, (void)id, (void)why;
    p->misses++;
}

exit_status command_check(const options *given) {
    tally total = pair_stream_run(&(pair_command){given, NULL, true, check_pair, count_failure});
    check_forget_files();
    buffer out = {0};
    if (!given->quiet)
        buffer_printf(&out,
                      given->style.json ? "{\"passed\":%zu,\"failed\":%zu}\n" : "%zu passed, %zu failed\n",
                      total.hits, total.misses);
    buffer_print_and_free(&out);
    if (total.errors > 0)
        return EXIT_TROUBLE;
    return total.misses > 0 ? EXIT_NO : EXIT_YES;
}
