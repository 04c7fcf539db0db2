#include "records/records.h"

#include <stdlib.h>

#include "records/file_format.h"
#include "records/series.h"
#include "records/table.h"

struct record_reader {
    record_request request;
    text_file file;
    format_kind format;
    series series;
    table table;
};

static outcome start_table(record_reader *reader, file_format found, record *next) {
    text_file *file = &reader->file;
    outcome result = MOVED_ON;
    if (found.lost_row) {
        text_pass(file, found.lost_row);
        result = text_refuse(file, next, RECORD_STRAY,
                             "this row stands above the header; move it below, or remove it");
    }
    text_pass(file, found.header.start);
    reader->format = FORMAT_TABLE;
    problem why;
    size_t length = slice_length(found.header);
    reader->table = (table){.header = header_read(found.header, found.delimiter, &reader->request, &why),
                            .header_text = slice_of_bytes(
                                arena_text(reader->request.memory, found.header.start, length), length)};
    if (reader->table.header) {
        text_pass(file, found.header.end);
        return result;
    }
    text_refuse(file, next, RECORD_STRAY, "%s", why.cause);
    return text_abandon(file);
}

/* Among pairs, each line that is not understood gets an answer of its own. */
static outcome pick_format(record_reader *reader, record *next) {
    text_file *file = &reader->file;
    record_content content = reader->request.content;
    file_format found = text_skip(file, false) ? file_format_of(file, content) : (file_format){0};
    bool is_of_no_use = found.kind == FORMAT_UNKNOWN
                            ? content != HOLDS_SHAPES
                            : found.kind == FORMAT_TABLE && content == HOLDS_ANYTHING;
    switch (is_of_no_use ? FORMAT_SERIES : found.kind) {
    case FORMAT_UNDECIDED:
        return NEEDS_TEXT;
    case FORMAT_COMMENT:
        return text_pass(file, found.header.end);
    case FORMAT_BAD_PAIR:
        text_pass(file, found.header.end);
        *next = (record){.kind = RECORD_TEXT, .text = found.header, .where = {file->name, file->line}};
        return FOUND;
    case FORMAT_TABLE:
        return start_table(reader, found, next);
    case FORMAT_BINARY:
        text_refuse(file, next, RECORD_STRAY,
                    "this is not text; unpack or convert it, or, if it is UTF-16 without a byte order mark, "
                    "name its encoding with --encoding");
        return text_abandon(file);
    case FORMAT_UNKNOWN:
        text_pass(file, found.header.start);
        text_refuse(file, next, RECORD_STRAY,
                    "expected a shape, or a header with columns such as x,y or lon,lat or wkt, found "
                    "\"%s\"; " FORMATS_READ,
                    excerpt_of(found.header).text);
        return text_abandon(file);
    default:
        reader->format = found.kind == FORMAT_XML ? FORMAT_XML : FORMAT_SERIES;
        if (content == HOLDS_PAIRS && found.header.start && slice_has_any(found.header, DELIMITERS))
            return text_refuse(file, next, RECORD_STRAY,
                               "if this is a table, its header lacks the columns a and b");
        return MOVED_ON;
    }
}

static outcome read_document(record_reader *reader, record *next) {
    text_file *file = &reader->file;
    if (!text_skip(file, true))
        return NEEDS_TEXT;
    if (reader->request.content == HOLDS_PAIRS)
        text_refuse(file, next, RECORD_STRAY, "this is XML or HTML, which holds no pairs");
    else if (slice_length(text_rest(file)) > MAX_RECORD_BYTES)
        text_refuse(file, next, RECORD_STRAY, "the XML file " TOO_LARGE);
    else if (file->has_ended)
        *next = (record){.kind = RECORD_XML, .text = text_rest(file), .where = {file->name, file->line}};
    else
        return NEEDS_TEXT;
    return text_abandon(file);
}

static outcome take_step(record_reader *reader, record *next) {
    if (reader->format == FORMAT_SERIES)
        return series_step(&reader->series, &reader->file, next);
    if (reader->format == FORMAT_TABLE)
        return table_step(&reader->table, &reader->file, next);
    return reader->format == FORMAT_XML ? read_document(reader, next) : pick_format(reader, next);
}

static bool find_next(record_reader *reader, record *next, bool may_wait) {
    text_file *file = &reader->file;
    while (!series_is_over(&reader->series, file)) {
        outcome result = take_step(reader, next);
        if (result == FOUND)
            return true;
        if (result == NEEDS_TEXT && !may_wait && !text_is_ready(file))
            return false;
        if (result == NEEDS_TEXT)
            text_read(file);
    }
    if (!file->fault.cause[0])
        return false;
    text_refuse(file, next, RECORD_STRAY, "%s", file->fault.cause);
    next->where.line = file->done > 0 ? file->line : 0;
    file->fault.cause[0] = '\0';
    return true;
}

bool records_next(record_reader *reader, record *next) {
    return find_next(reader, next, true);
}

bool records_next_ready(record_reader *reader, record *next) {
    return find_next(reader, next, false);
}

static record_reader *new_reader(const char *name, record_request request) {
    record_reader *reader = must_allocate(1, sizeof *reader);
    reader->request = request;
    reader->file.name = name;
    reader->file.line = 1;
    reader->file.encoding = request.options ? request.options->encoding : NULL;
    reader->series.holds_shapes = request.content == HOLDS_SHAPES;
    fatal_note_input(name);
    return reader;
}

record_reader *records_open(const char *path, record_request request) {
    record_reader *reader = new_reader(strcmp(path, "-") == 0 ? "(standard input)" : path, request);
    text_open(&reader->file, path, request.is_side_file);
    return reader;
}

record_reader *records_open_bytes(const char *name, slice bytes, record_request request) {
    record_reader *reader = new_reader(name, request);
    text_open_bytes(&reader->file, bytes);
    return reader;
}

void records_close(record_reader *reader) {
    if (reader)
        text_close(&reader->file);
    free(reader);
}

const char *records_name(const record_reader *reader) {
    return reader->file.name;
}

size_t records_bytes_read(const record_reader *reader) {
    return reader->file.done;
}

double records_fraction(const record_reader *reader) {
    const text_file *file = &reader->file;
    return file->size == 0 ? -1 : fmin((double)file->done / (double)file->size, 1);
}

const cJSON *record_tree(const record *source, arena *memory, problem *why) {
    if (source->kind == RECORD_JSON)
        return json_parse(source->text, source->is_plain, memory, why);
    if (source->kind == RECORD_ROW)
        return header_read_row(source->header, source->text, memory, why);
    if (source->kind == RECORD_XML || source->kind == RECORD_TEXT)
        problem_set(why, "this is %s, not JSON", source->kind == RECORD_XML ? "XML or HTML" : "plain text");
    else
        problem_set(why, "%.*s", (int)slice_length(source->text), source->text.start);
    return NULL;
}

ident record_salvage_id(const record *source, arena *memory) {
    return source->kind == RECORD_JSON ? json_salvage_id(source->text, memory) : (ident){0};
}
