/* A row of bare numbers, `0 0 10 10` or `[0,0,10,10]`: a short form whose type comes from --as. */
#ifndef CLI_SHAPE_SHAPE_NUMBERS_H
#define CLI_SHAPE_SHAPE_NUMBERS_H

#include "records/reading.h"

/* Whether text starts with a number that a blank or a comma follows. */
bool numbers_start(slice text);

/* A JSON list of the numbers in `text`, which blanks or commas separate. NULL on failure. */
const cJSON *numbers_read_list(reading *in, slice text);

/* For a type that takes points, the list may hold those too. */
bool shape_read_numbers(reading *in, const cJSON *list, shape_input *shape);

#endif
