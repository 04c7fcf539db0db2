#include "base/decimal.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/fatal.h"

const double powers_of_ten[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static inline const char *add_digits(const char *at, const char *end, uint64_t *digits) {
    for (unsigned digit; at < end && (digit = (unsigned char)*at - (unsigned)'0') < 10; at++)
        *digits = *digits * 10 + digit;
    return at;
}

/* `at` is where the digits end. */
__attribute__((noinline)) static const char *read_with_strtod(slice text, const char *at, double *number) {
    if (at < text.end && (*at | 0x20) == 'e') {
        const char *first = at + 1 + (at + 1 < text.end && (at[1] == '-' || at[1] == '+'));
        const char *after = add_digits(first, text.end, &(uint64_t){0});
        at = after > first ? after : at;
    }
    char room[64];
    size_t length = (size_t)(at - text.start);
    char *copy = length < sizeof room ? room : must_allocate(length + 1, 1);
    memcpy(copy, text.start, length);
    copy[length] = '\0';
    *number = strtod(copy, NULL);
    if (copy != room)
        free(copy);
    return at;
}

const char *decimal_scan(slice text, double *number) {
    if (text.start == text.end)
        return NULL;
    bool is_negative = *text.start == '-';
    const char *first = text.start + (is_negative || *text.start == '+');
    uint64_t digits = 0;
    const char *at = add_digits(first, text.end, &digits), *point = at;
    if (at < text.end && *at == '.') {
        at = add_digits(++point, text.end, &digits);
        first++;
    }
    if (at == first)
        return NULL;
    if (at - first > 19 || digits > UINT64_C(1) << 53 || (at < text.end && (*at | 0x20) == 'e'))
        return read_with_strtod(text, at, number);
    /* Both operands are exact, so the one division rounds correctly. */
    *number = (double)(int64_t)digits / (powers_of_ten[at - point] * (1 - 2 * is_negative));
    return at;
}

bool decimal_read(slice text, double *number) {
    text = slice_trim(text);
    const char *end = decimal_scan(text, number);
    return end && end == text.end;
}
