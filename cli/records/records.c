#include "records/records.h"

#include <stdlib.h>

#include "records/json.h"
#include "records/record_series.h"

enum {
    TITLE_MILLISECONDS = 500 /* whoever has sent one bad line may be waiting for its answer */
};

static outcome read_collection(record_reader *reader, record *next) {
    collection_state state = reader->elements.state;
    if (state < COLLECTION_CLOSED)
        return collection_step(&reader->elements, &reader->in, next);
    reader->doing = BETWEEN_RECORDS;
    reader->value_end_line = state == COLLECTION_CLOSED ? reader->in.line : 0;
    if (reader->array != OUTSIDE_ARRAY && state != COLLECTION_CLOSED)
        reader->array = AFTER_FAULT;
    return MOVED_ON;
}

static outcome read_table(record_reader *reader, record *next) {
    table_state state = reader->rows.state;
    if (state < NOT_A_TABLE)
        return table_step(&reader->rows, &reader->in, reader->content, next);
    reader->doing = state == TABLE_REFUSED ? FINISHED : BETWEEN_RECORDS;
    return MOVED_ON;
}

static outcome take_step(record_reader *reader, record *next) {
    if (reader->doing == IN_COLLECTION)
        return read_collection(reader, next);
    return reader->doing == IN_TABLE ? read_table(reader, next) : series_step(reader, next);
}

static bool find_next(record_reader *reader, record *next, bool may_wait) {
    while (reader->doing != FINISHED) {
        outcome result = take_step(reader, next);
        if (result == FOUND)
            return true;
        if (result == NEEDS_TEXT) {
            if (!may_wait && !text_file_is_ready(&reader->in.from, 0))
                return false;
            if (reader->rows.state == BELOW_TITLE &&
                !text_file_is_ready(&reader->in.from, TITLE_MILLISECONDS)) {
                reader->rows.state = NOT_A_TABLE;
                continue;
            }
            text_file_read(&reader->in.from, reader->in.at);
            reader->in.at = 0;
        }
    }
    return false;
}

bool records_next(record_reader *reader, record *next) {
    return find_next(reader, next, true);
}

bool records_next_ready(record_reader *reader, record *next) {
    return find_next(reader, next, false);
}

static record_reader *new_reader(const char *name, record_content content) {
    record_reader *reader = must_allocate(1, sizeof *reader);
    reader->in.name = name;
    reader->in.line = 1;
    fatal_note_input(name);
    reader->content = content;
    reader->doing = content == HOLDS_ANYTHING ? BETWEEN_RECORDS : IN_TABLE;
    return reader;
}

record_reader *records_open(const char *path, record_request request) {
    record_reader *reader = new_reader(strcmp(path, "-") == 0 ? "(standard input)" : path, request.content);
    text_file_open(&reader->in.from, path);
    return reader;
}

record_reader *records_open_bytes(const char *name, slice bytes, record_request request) {
    record_reader *reader = new_reader(name, request.content);
    text_file_open_bytes(&reader->in.from, bytes);
    return reader;
}

void records_close(record_reader *reader) {
    if (!reader)
        return;
    text_file_close(&reader->in.from);
    buffer_free(&reader->in.made);
    buffer_free(&reader->in.warnings.messages);
    table_free(&reader->rows);
    free(reader);
}

void records_warn(record_reader *reader, report *log) {
    buffer *warnings = &reader->in.warnings.messages;
    if (warnings->length > 0)
        buffer_add(&log->messages, warnings->bytes, warnings->length);
    buffer_clear(warnings);
}

const char *records_name(const record_reader *reader) {
    return reader->in.name;
}

size_t records_bytes_read(const record_reader *reader) {
    return reader->in.from.done;
}

double records_fraction(const record_reader *reader) {
    const text_file *from = &reader->in.from;
    if (from->size == 0)
        return -1;
    return from->done < from->size ? (double)from->done / (double)from->size : 1;
}

bool record_refuse(const record *bad, problem *why) {
    if (bad->kind == RECORD_XML)
        return problem_set(why, "this is XML or HTML, not JSON or lines of text");
    return problem_set(why, "%.*s", (int)slice_length(bad->text), bad->text.start);
}

const cJSON *record_tree(const record *source, arena *memory, problem *why) {
    if (source->kind == RECORD_JSON)
        return json_parse(source, memory, why);
    record_refuse(source, why);
    return NULL;
}
