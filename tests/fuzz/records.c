/* The cutting of a file into records, and the readers of pairs, expectations and shapes behind it. */
#include "commands/commands.h"
#include "fuzz/reading.h"

typedef struct tally {
    buffer records;
    size_t elements, faults;
} tally;

static bool parses(task *in, slice text, bool is_plain) {
    TRY (in)
        json_parse(in, text, NULL, is_plain);
    else
        return false;
    return true;
}

static bool has_tree(task *in, const record *next) {
    TRY (in)
        record_tree(in, next);
    else
        return false;
    return true;
}

static void note_records(void *context, piece *p) {
    tally *seen = context;
    for (const record *next = p->state; next; next = next->next) {
        buffer_printf(&seen->records, "%s %zu %d %d %d %zu %zu ", next->member.text, next->index, next->kind,
                      next->in_list, next->is_plain, next->where.line, slice_length(next->text));
        buffer_add(&seen->records, next->text);
        seen->elements +=
            next->in_collection && next->in_list && is_among(next->member.text, "features annotations");
        seen->faults += !has_tree(&p->in, next);
        promise(next->kind != RECORD_JSON || !next->is_plain ||
                    parses(&p->in, next->text, true) == parses(&p->in, next->text, false),
                "the quick way for plain JSON is as strict as the other");
    }
}

static tally split(task *in, slice bytes, record_content content) {
    tally whole = {.records.memory = in->memory}, dripped = whole;
    records_run(in, trial_input(bytes, 1), (record_job){{&whole, NULL, note_records, false}, content, false});
    records_run(in, trial_input(bytes, 16),
                (record_job){{&dripped, NULL, note_records, false}, content, false});
    promise(slices_equal(buffer_slice(&whole.records), buffer_slice(&dripped.records)),
            "the records do not depend on how the bytes arrive");
    return whole;
}

static void read_expectation(pair_command *command, task *in, const pair_input *pair, selection *choice) {
    (void)command, (void)choice;
    expectation expected;
    expectation_read(in, pair, &expected);
}

static void check_error_line(task *in) {
    promise(in->why.cause[0] != '\0', "a refusal has a cause");
    row line = {0};
    row_add(&line, "id", in->id);
    in->out.length = 0;
    row_write_error(in, &line, &in->why);
    slice text = slice_of_bytes(in->out.bytes, in->out.length - 1);
    promise(!memchr(text.start, '\n', slice_length(text)), "an error is one line");
    promise(parses(in, text, false), "an error is valid JSON");
}

static void check_shape(task *in, const scene_item *item) {
    (void)in;
    promise(item->position > 0, "a shape has a position");
}

static void check_elements(task *in, slice bytes, tally seen) {
    if (!parses(in, bytes, false))
        return;
    const cJSON *whole = json_parse(in, bytes, NULL, false);
    const cJSON *features = json_member(whole, "features"), *annotations = json_member(whole, "annotations");
    if (seen.elements > 0 && !features != !annotations && seen.faults == 0)
        promise(seen.elements >= (size_t)cJSON_GetArraySize(features ? features : annotations),
                "no element is lost");
    promise(!slice_starts_json(bytes) || seen.faults == 0, "valid JSON is cut into valid records");
}

FUZZ_TARGET(records) {
    trial run;
    trial_start(&run);
    run.given.json = true;
    run.given.segmentation = slice_length(bytes) % 2;
    split(&run.in, bytes, HOLDS_PAIRS);
    check_elements(&run.in, bytes, split(&run.in, bytes, HOLDS_SHAPES));
    trial_load(&run, bytes, (source_request){0}, SIDE_A, check_shape);
    run.given.operands = trial_input(bytes, 1);
    pairs_run(&run.in, &(pair_command){read_expectation, check_error_line, selection_new(&run.in)});
    trial_end(&run);
}
