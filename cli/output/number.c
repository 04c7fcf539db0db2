#include "output/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/decimal.h"

static double times_power_of_ten(double value, int exponent) {
    for (; exponent > EXACT_POWERS; exponent -= EXACT_POWERS)
        value *= powers_of_ten[EXACT_POWERS];
    for (; exponent < -EXACT_POWERS; exponent += EXACT_POWERS)
        value /= powers_of_ten[EXACT_POWERS];
    return exponent >= 0 ? value * powers_of_ten[exponent] : value / powers_of_ten[-exponent];
}

int number_decimals(double magnitude, int digits) {
    uint64_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    int binary_exponent = (int)(bits >> 52 & 0x7FF) - 1023;

    /* 78913 / 2^18 is log10(2). The estimate is the leading digit's place, or one below it. */
    int place = (binary_exponent * 78913 + (400 << 18)) / (1 << 18) - 400;
    place += fabs(magnitude) >= times_power_of_ten(1, place + 1);
    return digits - 1 - place;
}

/* Writes backward from `end`, and returns the first digit. */
static char *write_digits(char *end, uint64_t number) {
    do {
        *--end = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return end;
}

static void add_zeros(buffer *out, size_t count) {
    memset(buffer_reserve(out, count), '0', count);
    out->length += count;
}

void number_write(buffer *out, double value, int decimals) {
    if (!isfinite(value)) {
        buffer_add_text(out, "null");
        return;
    }
    int most = number_decimals(value, LENGTH_DIGITS);
    if (decimals > most)
        decimals = most;
    uint64_t units = (uint64_t)llrint(times_power_of_ten(fabs(value), decimals));
    if (units == 0) {
        buffer_add_char(out, '0');
        return;
    }
    for (; decimals > 0 && units % 10 == 0; decimals--)
        units /= 10;
    if (value < 0)
        buffer_add_char(out, '-');
    char room[24], *end = room + sizeof room, *first = write_digits(end, units);
    int count = (int)(end - first);
    if (decimals <= 0) {
        buffer_add(out, first, (size_t)count);
        add_zeros(out, (size_t)-decimals);
    } else if (decimals >= count) {
        buffer_add_text(out, "0.");
        add_zeros(out, (size_t)(decimals - count));
        buffer_add(out, first, (size_t)count);
    } else {
        buffer_add(out, first, (size_t)(count - decimals));
        buffer_add_char(out, '.');
        buffer_add(out, end - decimals, (size_t)decimals);
    }
}

void number_write_exact(buffer *out, double value) {
    size_t start = out->length;
    if (fabs(value) < 0x1p53 && value == trunc(value)) {
        if (value < 0)
            buffer_add_char(out, '-');
        number_write_count(out, (uint64_t)fabs(value));
        return;
    }
    if (fabs(value) >= 1e-6 && fabs(value) < 1e14) {
        number_write(out, value, ANY_PRECISION);
        double read = 0;
        if (decimal_read((slice){out->bytes + start, out->bytes + out->length}, &read) && read == value)
            return;
    }
    for (int digits = 15; digits <= 17; digits++) {
        out->length = start;
        buffer_printf(out, "%.*g", digits, value);
        if (strtod(buffer_text(out) + start, NULL) == value)
            return;
    }
}

void number_write_count(buffer *out, uint64_t count) {
    char room[24], *end = room + sizeof room, *first = write_digits(end, count);
    buffer_add(out, first, (size_t)(end - first));
}
