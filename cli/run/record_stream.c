#include "run/record_stream.h"

#include <stdlib.h>

#include "run/runner.h"

enum {
    PIECE_RECORDS = 2048,
    PIECE_GROWTH = 16,
    PIECE_BYTES = 128 << 10,
};

/* The records of one piece. Their texts follow one another in `text`. */
typedef struct bundle {
    record *records;
    size_t *ends;
    size_t count;
    buffer text;
} bundle;

typedef struct stream {
    const record_job *todo;
    bundle *bundles; /* one for each slot */
    record_reader *reader;
    bool shows_progress;
    arena headers; /* a piece may outlive the reader of its file */
    size_t files_opened, records_in_file, records_taken;
} stream;

static void add_record(bundle *into, const record *next) {
    if (!into->records) {
        into->records = must_resize(NULL, PIECE_RECORDS, sizeof *into->records);
        into->ends = must_resize(NULL, PIECE_RECORDS, sizeof *into->ends);
    }
    buffer_add(&into->text, next->text.start, slice_length(next->text));
    into->ends[into->count] = into->text.length;
    into->records[into->count++] = *next;
}

static void close_file(stream *input, report *log) {
    place file = {records_name(input->reader), 0};
    bool has_no_bytes = input->records_in_file == 0 && records_bytes_read(input->reader) == 0;
    if ((input->records_in_file == 0 && input->todo->needs_records) ||
        (has_no_bytes && input->todo->needs_bytes))
        report_error(log, file, "the input is empty: there are no %s to check", input->todo->unit);
    else if (has_no_bytes)
        report_warning(log, file, "the input is empty: there are no %s", input->todo->unit);
    records_close(input->reader);
    input->reader = NULL;
    input->records_in_file = 0;
}

static void note_progress(const stream *input) {
    double fraction = records_fraction(input->reader);
    if (fraction >= 0)
        fraction = ((double)input->files_opened - 1 + fraction) / (double)input->todo->files.count;
    progress_note(input->records_taken, input->todo->unit, fraction);
}

/* Waits for the first record only, so that a slow writer gets each answer at once. */
static bool take_records(void *context, piece *p) {
    stream *input = context;
    const text_list *files = &input->todo->files;
    bundle *into = &input->bundles[p->slot];
    if (!input->reader && input->files_opened == files->count)
        return false;
    if (!input->reader)
        input->reader = records_open(files->items[input->files_opened++],
                                     (record_request){input->todo->content, input->todo->options,
                                                      &input->headers, input->todo->is_side_file});
    record next;
    if (!records_next(input->reader, &next)) {
        close_file(input, &p->log);
        return true;
    }

    /* Pieces start small, so that a few slow records are shared among the threads too. */
    size_t most = 1 + input->records_taken / PIECE_GROWTH;
    do
        add_record(into, &next);
    while (into->count < most && into->count < PIECE_RECORDS && into->text.length < PIECE_BYTES &&
           records_next_ready(input->reader, &next));
    input->records_in_file += into->count;
    input->records_taken += into->count;
    if (input->shows_progress)
        note_progress(input);
    return true;
}

static void work_on_records(void *context, piece *p) {
    const stream *input = context;
    bundle *from = &input->bundles[p->slot];
    for (size_t i = 0; i < from->count; i++)
        from->records[i].text =
            (slice){from->text.bytes + (i ? from->ends[i - 1] : 0), from->text.bytes + from->ends[i]};
    input->todo->work(input->todo->context, from->records, from->count, p);
    from->count = 0;
    buffer_clear(&from->text);
}

static void finish_records(void *context, piece *p) {
    const stream *input = context;
    if (input->todo->finish)
        input->todo->finish(input->todo->context, p);
}

tally record_stream_run(const record_job *todo, crew workers) {
    size_t slots = runner_slots(workers);
    stream input = {.todo = todo,
                    .shows_progress = !workers.outer,
                    .bundles = must_allocate(slots, sizeof *input.bundles)};
    tally total = run_job(&(job){&input, take_records, work_on_records, finish_records}, workers);
    for (size_t i = 0; i < slots; i++) {
        free(input.bundles[i].records);
        free(input.bundles[i].ends);
        buffer_free(&input.bundles[i].text);
    }
    free(input.bundles);
    arena_free(&input.headers);
    return total;
}
