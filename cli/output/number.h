/* Numbers as answers print them: plain decimals without trailing zeros, and never -0. */
#ifndef CLI_OUTPUT_NUMBER_H
#define CLI_OUTPUT_NUMBER_H

#include <stdint.h>

#include "base/buffer.h"

enum {
    ANY_PRECISION = 400, /* more decimals than any double has to show */
    LENGTH_DIGITS = 14,
    UNIT_DECIMALS = 14,
    RATIO_DIGITS = 12,
};

/* How many decimals show `digits` significant digits of `magnitude`. Negative for a very large one. */
int number_decimals(double magnitude, int digits);

/* Rounds to `decimals`, and to at most LENGTH_DIGITS significant digits. */
void number_write(buffer *out, double value, int decimals);

/* The shortest text that reads back as the same double. */
void number_write_exact(buffer *out, double value);

#endif
