#include "run/pair_stream.h"

#include "run/record_stream.h"

static void answer_records(void *context, const record *records, size_t count, piece *p) {
    const pair_command *command = context;
    reading in = {.memory = &p->memory, .log = &p->log, .options = command->given->reading};
    for (const record *next = records; count > 0; count--, next++) {
        pair_input pair;
        if (!pair_read(&in, next, &pair) || !command->answer(command, &in, &pair, p)) {
            report_problem(&p->log, next->where, &in.why);
            if (next->kind != RECORD_STRAY)
                command->refuse(command, pair.id, &in.why, p);
        }
        arena_reset(&p->memory);
    }
}

tally pair_stream_run(pair_command *command) {
    const options *given = command->given;
    record_job todo = {.context = command,
                       .files = given->operands,
                       .unit = "pairs",
                       .needs_input = command->needs_input,
                       .work = answer_records,
                       .content = HOLDS_PAIRS,
                       .options = &given->reading};
    return record_stream_run(&todo, command->picture ? 1 : given->threads);
}
