/* Asks the library about a pair for no more than the run shows, and times the default fields: nobody named
 * them, so the user is told when they cost much. */
#ifndef CLI_RUN_MEASURE_H
#define CLI_RUN_MEASURE_H

#include "base/messages.h"
#include "run/options.h"

/* collide_test; of an answer that the run neither prints nor draws, only `hit` may be set. */
collide_status measure_pair(const options *given, const collide_shape *a, const collide_shape *b,
                            collide_result *result, report *log);

/* The same for a pair whose `hit` is known and stands in `result`: it is not judged again. */
collide_status measure_fields(const options *given, const collide_shape *a, const collide_shape *b,
                              collide_result *result, report *log);

/* For any other search: take the time before it, and hand that in with its result. */
long long measure_start(const options *given);
void measure_end(long long start, const collide_result *result, report *log);

#endif
