/* Reads decimal numbers, correctly rounded. Unlike strtod it takes no nan, inf or hex, and needs no NUL. */
#ifndef CLI_BASE_DECIMAL_H
#define CLI_BASE_DECIMAL_H

#include <stdbool.h>

#include "base/text.h"

enum {
    EXACT_POWERS = 22 /* the largest power of ten that a double holds exactly */
};

extern const double powers_of_ten[EXACT_POWERS + 1];

/* Reads the number that `text` starts with, and returns where it ends; NULL if there is none. One beyond the
 * range of a double is infinite. */
const char *decimal_scan(slice text, double *number);

/* The whole of `text`, padding aside. */
bool decimal_read(slice text, double *number);

/* Writes the digits so that they stop just before `end`, and returns where they start. */
static inline char *decimal_spell_before(char *end, uint64_t number) {
    do
        *--end = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    return end;
}

#endif
