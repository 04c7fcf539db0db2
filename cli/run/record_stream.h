/* Hands the records of some files to several threads, piece by piece and in bounded memory. */
#ifndef CLI_RUN_RECORD_STREAM_H
#define CLI_RUN_RECORD_STREAM_H

#include "records/reading.h"
#include "records/records.h"
#include "run/runner.h"

typedef struct record_job {
    void *context;
    text_list files;
    const char *unit;                /* what the records hold, such as "pairs" */
    bool needs_bytes, needs_records; /* a file without them is an error */
    bool is_side_file;

    /* As in `job`. A piece's records are all of one file; there may be none. */
    void (*work)(void *context, const record *records, size_t count, piece *p);
    void (*finish)(void *context, piece *p);

    record_content content;
    const reading_options *options;
} record_job;

tally record_stream_run(const record_job *todo, crew workers);

#endif
