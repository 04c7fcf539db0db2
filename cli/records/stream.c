/* Gathers records into the pieces of a job. */
#include "records/reader.h"

enum {
    PIECE_RECORDS = 2048,
    PIECE_GROWTH = 16,
    PIECE_BYTES = 128 << 10,
};

typedef struct record_stream {
    runner *run;
    piece *open; /* or NULL */
    record *last;
    size_t records, in_piece, bytes_in_piece;
} record_stream;

static piece *open_piece(record_stream *stream) {
    if (!stream->open) {
        stream->open = run_next(stream->run);
        stream->open->state = NULL;
        stream->in_piece = stream->bytes_in_piece = 0;
    }
    return stream->open;
}

static void submit(record_stream *stream) {
    if (stream->open)
        run_submit(stream->run);
    stream->open = NULL;
}

void stream_before_wait(record_stream *stream) {
    submit(stream);
    run_catch_up(stream->run);
}

static const char *unit_of(const reader *file) {
    return file->what.content == HOLDS_PAIRS ? "pairs" : "shapes";
}

/* Pieces start small, so that a few slow records are shared among the threads too. */
static void add_record(reader *file, const record *like, slice text) {
    record_stream *stream = file->stream;
    piece *p = open_piece(stream);
    record *added = memcpy(arena_take(&p->memory, 1, sizeof *like), like, sizeof *like);
    added->text = slice_of_bytes(arena_text(&p->memory, text), slice_length(text));
    added->where = file->where;
    if (stream->in_piece++ > 0)
        stream->last->next = added;
    else
        p->state = added;
    stream->last = added;
    stream->bytes_in_piece += slice_length(text);
    if (stream->in_piece <= stream->records++ / PIECE_GROWTH && stream->in_piece < PIECE_RECORDS &&
        stream->bytes_in_piece < PIECE_BYTES)
        return;
    submit(stream);
    if (!p->in.parent->parent)
        progress_note(stream->records, unit_of(file),
                      file->size ? fmin((double)file->done / (double)file->size, 1) : -1);
}

void emit(reader *file, const record *like, size_t length) {
    add_record(file, like, text_part(file, 0, length));
}

void emit_fault(reader *file, record_kind kind, const char *format, ...) {
    buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    add_record(file, &(record){.kind = kind}, buffer_slice(&cause));
    buffer_free(&cause);
}

static void read_file(reader *file, const char *path) {
    const options *given = file->in->given;
    size_t before = file->stream->records;
    text_open(file, path);
    read_any(file);
    file->where.line = file->done > 0 ? file->where.line : 0;
    if (file->fault && file->has_met_end)
        emit_fault(file, RECORD_STRAY, "%s", file->fault);
    bool is_empty = file->stream->records == before && file->what.content != HOLDS_ANYTHING;
    bool needs_records = given->command == CHECK && file->what.content == HOLDS_PAIRS;
    place whole = {file->where.file, 0};
    if (is_empty && (needs_records || (!file->has_text && (given->fail_on_hit || given->fail_on_miss))))
        report(&open_piece(file->stream)->in, whole, "the input is empty: there are no %s to check",
               unit_of(file));
    else if (is_empty && !file->has_text)
        warn(&open_piece(file->stream)->in, whole, "the input is empty: there are no %s", unit_of(file));
    text_close(file);
    submit(file->stream);
}

size_t records_run(task *in, text_list files, record_job what) {
    arena memory = {0};
    task own = {.given = in->given, .memory = &memory};
    record_stream stream = {.run = run_start(in, what.todo)};
    for (size_t i = 0; i < files.count; i++) {
        const char *name = input_name(files.items[i]);
        latest_input = what.is_side_file ? NULL : name;
        read_file(&(reader){&own, what, {name, 1}, .stream = &stream}, files.items[i]);
    }
    run_end(stream.run);
    arena_free(&memory);
    return stream.records;
}

const cJSON *record_tree(task *in, const record *source) {
    if (source->kind == RECORD_ROW)
        return table_read_row(in, source->header, source->text);
    if (source->kind == RECORD_XML || source->kind == RECORD_TEXT)
        refuse(in, NULL, "this is %s, not JSON", source->kind == RECORD_XML ? "XML or HTML" : "plain text");
    if (source->kind != RECORD_JSON)
        refuse(in, NULL, "%s", source->text.start);
    cJSON *holder = NULL;
    if (source->in_collection) {
        holder = json_new(in->memory, NULL, source->member.text[0] ? source->member.text : NULL,
                          source->in_list ? cJSON_Array : cJSON_Object);
        holder->valuedouble = (double)source->index;
    }
    return json_parse(in, source->text, holder, source->is_plain);
}
