/* How many threads a run may use. */
#ifndef CLI_RUN_THREADS_H
#define CLI_RUN_THREADS_H

enum {
    MOST_THREADS = 1024,
};

unsigned available_cores(void);

/* At most `wanted`, and at least 1. */
unsigned threads_that_fit(unsigned wanted);

#endif
