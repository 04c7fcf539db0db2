#include "base/decimal.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/fatal.h"

const double powers_of_ten[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static const char *add_digits(const char *at, const char *end, uint64_t *digits) {
    for (; at < end && is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

static const char *skip_exponent(const char *at, const char *end) {
    if (at == end || (*at | 0x20) != 'e')
        return at;
    const char *first = at + 1 + (at + 1 < end && (at[1] == '-' || at[1] == '+'));
    uint64_t ignored = 0;
    const char *after = add_digits(first, end, &ignored);
    return after > first ? after : at;
}

static double read_with_strtod(slice text) {
    char room[64];
    size_t length = slice_length(text);
    char *copy = length < sizeof room ? room : must_allocate(length + 1, 1);
    memcpy(copy, text.start, length);
    copy[length] = '\0';
    double number = strtod(copy, NULL);
    if (copy != room)
        free(copy);
    return number;
}

const char *decimal_scan(slice text, double *number) {
    if (text.start == text.end)
        return NULL;
    bool is_negative = *text.start == '-';
    const char *first = text.start + (is_negative | (*text.start == '+'));
    uint64_t digits = 0;
    const char *at = add_digits(first, text.end, &digits);
    size_t count = (size_t)(at - first), decimals = 0;
    if (at < text.end && *at == '.') {
        first = at + 1;
        at = add_digits(first, text.end, &digits);
        decimals = (size_t)(at - first);
    }
    if (count + decimals == 0)
        return NULL;

    /* Both operands are exact, so the one division rounds correctly. */
    const char *end = skip_exponent(at, text.end);
    if (end == at && count + decimals <= 19 && digits <= UINT64_C(1) << 53)
        *number = (double)(int64_t)digits / (powers_of_ten[decimals] * (1 - 2 * is_negative));
    else
        *number = read_with_strtod((slice){text.start, end});
    return end;
}

bool decimal_read(slice text, double *number) {
    text = slice_trim(text);
    const char *end = decimal_scan(text, number);
    return end && end == text.end;
}
