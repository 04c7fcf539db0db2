/* A line of progress on standard error, shown only on a terminal and once the run has taken two seconds. */
#ifndef CLI_RUN_PROGRESS_H
#define CLI_RUN_PROGRESS_H

#include <stddef.h>

/* main calls these two around the command. */
void progress_start(void);
void progress_stop(void);

/* Notes the state to show, such as "12000 pairs, 40%". A negative fraction is unknown. `unit` must be a
 * literal. It takes a lock, so call it every thousand items or so; any thread may. */
void progress_note(size_t done, const char *unit, double fraction);

#endif
