#include "commands/pair_stream.h"

#include <stdlib.h>

#include "run/progress.h"

enum {
    PIECE_RECORDS = 2048,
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
    const pair_command *command;
    bundle *bundles; /* one for each slot */
    record_reader *reader;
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
    if (input->records_in_file == 0 && input->command->needs_input)
        report_error(log, file, "the input is empty: there are no pairs to check");
    else if (input->records_in_file == 0)
        report_warning(log, file, NULL, "the input is empty: there are no pairs");
    records_close(input->reader);
    input->reader = NULL;
    input->records_in_file = 0;
}

static void note_progress(const stream *input) {
    double fraction = records_fraction(input->reader);
    if (fraction >= 0)
        fraction =
            ((double)input->files_opened - 1 + fraction) / (double)input->command->given->operands.count;
    progress_note(input->records_taken, "pairs", fraction);
}

/* Waits for the first record only, so that a slow writer gets each answer at once. */
static bool take_records(void *context, piece *p) {
    stream *input = context;
    const text_list *files = &input->command->given->operands;
    bundle *into = &input->bundles[p->slot];
    if (!input->reader && input->files_opened == files->count)
        return false;
    if (!input->reader)
        input->reader = records_open(files->items[input->files_opened++]);
    record next;
    if (!records_next(input->reader, &next)) {
        close_file(input, &p->log);
        return true;
    }
    do
        add_record(into, &next);
    while (into->count < PIECE_RECORDS && into->text.length < PIECE_BYTES &&
           records_next_ready(input->reader, &next));
    input->records_in_file += into->count;
    input->records_taken += into->count;
    note_progress(input);
    return true;
}

static void answer_records(void *context, piece *p) {
    const stream *input = context;
    const pair_command *command = input->command;
    bundle *from = &input->bundles[p->slot];
    reading in = {.memory = &p->memory, .log = &p->log};
    for (size_t i = 0; i < from->count; i++) {
        record *next = &from->records[i];
        next->text =
            (slice){from->text.bytes + (i ? from->ends[i - 1] : 0), from->text.bytes + from->ends[i]};
        pair_input pair;
        if (!pair_read(&in, next, &pair) || !command->answer(command, &in, &pair, p)) {
            report_problem(&p->log, next->where, &in.why);
            if (next->kind != RECORD_STRAY)
                command->refuse(command, pair.id, &in.why, p);
        }
        arena_reset(&p->memory);
    }
    from->count = 0;
    buffer_clear(&from->text);
}

tally pair_stream_run(const pair_command *command) {
    unsigned threads = command->picture ? 1 : command->given->threads;
    size_t slots = runner_slots(threads);
    stream input = {.command = command, .bundles = must_allocate(slots, sizeof *input.bundles)};
    tally total = run_job(&(job){&input, take_records, answer_records, NULL}, threads);
    for (size_t i = 0; i < slots; i++) {
        free(input.bundles[i].records);
        free(input.bundles[i].ends);
        buffer_free(&input.bundles[i].text);
    }
    free(input.bundles);
    return total;
}
