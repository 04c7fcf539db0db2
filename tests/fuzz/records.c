/* The splitter, and the readers of pairs, expectations and shapes behind it. */
#include <stdio.h>
#include <unistd.h>

#include "base/console.h"
#include "commands/expectation.h"
#include "formats/formats.h"
#include "fuzz/targets.h"
#include "output/answer.h"

static void note_record(buffer *log, const record *next) {
    buffer_printf(log, "%s %zu %d %d %d %zu %zu ", next->member ? next->member : "-", next->index, next->kind,
                  next->in_array, next->is_plain, next->where.line, slice_length(next->text));
    buffer_add(log, next->text.start, slice_length(next->text));
}

/* The same bytes through a pipe, a few at a time. */
static void split_in_drips(slice bytes, record_request request, buffer *log) {
    int ends[2];
    char path[32];
    promise(pipe(ends) == 0, "a pipe opens");
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    record_reader *reader = records_open(path, request);
    record next;
    size_t drip = 1 + slice_length(bytes) / 16;
    for (size_t count = 1; bytes.start < bytes.end; bytes.start += count, count = drip) {
        count = count < slice_length(bytes) ? count : slice_length(bytes);
        promise(write_fully(ends[1], bytes.start, count), "the pipe takes the bytes");
        while (records_next_ready(reader, &next))
            note_record(log, &next);
    }
    close(ends[1]);
    while (records_next(reader, &next))
        note_record(log, &next);
    records_close(reader);
    close(ends[0]);
}

static void check_error_line(reading *in, ident id) {
    buffer line = {0};
    problem why;
    promise(in->why.cause[0] != '\0', "a refusal has a cause");
    answer_write_error(&line, &(answer_style){.json = true}, &(answer_id){"id", id}, 1, &in->why);
    slice text = {line.bytes, line.bytes + line.length - 1};
    promise(!memchr(text.start, '\n', slice_length(text)), "an error is one line");
    promise(json_parse_text(text, in->memory, &why) != NULL, "an error is valid JSON");
    buffer_free(&line);
}

static void read_record(reading *in, const record *next) {
    if (next->kind == RECORD_JSON) {
        bool is_valid = record_tree(next, in->memory, &in->why) != NULL;
        promise(is_valid == (json_parse_text(next->text, in->memory, &in->why) != NULL),
                "the quick way for plain JSON is as strict as the other");
    }
    pair_input pair;
    expectation expected;
    if (!pair_read(in, next, &pair) || !expectation_read(in, &pair, &expected))
        check_error_line(in, pair.id);
}

static void read_shapes(reading *in, const record *next) {
    scene_source scene = {.in = *in};
    scene.in.options.segmentation = slice_length(next->text) % 2;
    size_t errors = in->log->errors;
    formats_read_record(&scene, next);
    for (const scene_item *item = scene.first; item; item = item->next)
        promise(item->shape || item->awaits_report || in->log->errors > errors, "a refusal is reported");
    source_free(&scene);
}

static void split_and_read(slice bytes, record_content content,
                           void (*read)(reading *in, const record *next)) {
    arena memory = {0};
    report log = {0};
    reading in = {.memory = &memory, .log = &log};
    buffer whole = {0}, dripped = {0};
    arena headers = {0};
    record_request request = {.content = content, .memory = &headers};
    record_reader *reader = records_open_bytes("input", bytes, request);
    for (record next; records_next(reader, &next); arena_reset(&memory)) {
        note_record(&whole, &next);
        read(&in, &next);
    }
    records_close(reader);
    split_in_drips(bytes, request, &dripped);
    promise(whole.length == dripped.length &&
                memcmp(buffer_text(&whole), buffer_text(&dripped), whole.length) == 0,
            "the records do not depend on how the bytes arrive");
    buffer_free(&whole);
    buffer_free(&dripped);
    arena_free(&headers);
    buffer_free(&log.messages);
    arena_free(&memory);
}

static size_t count_elements(slice bytes, size_t *faults) {
    size_t count = 0;
    arena memory = {0};
    record_reader *reader =
        records_open_bytes("input", bytes, (record_request){.content = HOLDS_SHAPES, .memory = &memory});
    problem why;
    for (record next; records_next(reader, &next);) {
        count += next.member && next.index != NO_INDEX &&
                 (strcmp(next.member, "features") == 0 || strcmp(next.member, "annotations") == 0);
        *faults += !record_tree(&next, &memory, &why);
    }
    arena_free(&memory);
    records_close(reader);
    return count;
}

FUZZ_TARGET(records) {
    split_and_read(bytes, HOLDS_PAIRS, read_record);
    split_and_read(bytes, HOLDS_SHAPES, read_shapes);
    arena memory = {0};
    problem why;
    size_t faults = 0, count = count_elements(bytes, &faults);
    const cJSON *whole = json_parse_text(bytes, &memory, &why);
    const cJSON *features = json_member(whole, "features"), *annotations = json_member(whole, "annotations");
    if (count > 0 && !features != !annotations && faults == 0)
        promise(count >= (size_t)cJSON_GetArraySize(features ? features : annotations), "no element is lost");
    promise(!whole || !slice_starts_json(bytes) || faults == 0, "valid JSON is cut into valid records");
    arena_free(&memory);
}
