/* Decimal numbers. Reading is correctly rounded, takes no nan, inf or hex, and needs no NUL. Printing gives
 * plain decimals without trailing zeros, and never -0. */
#ifndef CLI_BASE_NUMBER_H
#define CLI_BASE_NUMBER_H

#include <math.h>

#include "base/memory.h"

enum {
    ANY_PRECISION = 400,   /* more decimals than any double has to show */
    EXACT_DECIMALS = 1000, /* the fewest that read back as the same double */
    LENGTH_DIGITS = 14,
    UNIT_DECIMALS = 14,
    RATIO_DIGITS = 12,
};

/* Reads the number that `text` starts with, and returns where it ends; NULL if there is none. One beyond the
 * range of a double is infinite. */
const char *decimal_scan(slice text, double *number);

/* The whole of `text`, padding aside. */
bool decimal_read(slice text, double *number);

static inline bool number_is_allowed(double number) {
    return fabs(number) <= COLLIDE_MAX_NUMBER;
}

/* How many decimals show `digits` significant digits of `magnitude`. Negative for a very large one. */
int number_decimals(double magnitude, int digits);

/* Rounds to `decimals`, and unless that is EXACT_DECIMALS to at most LENGTH_DIGITS significant digits. */
void number_write(buffer *out, double value, int decimals);

/* Writes the number so that it stops just before `end`, and returns where it starts. */
char *spell_whole_before(char *end, long long number);

#endif
