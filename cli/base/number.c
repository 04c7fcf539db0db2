#include "base/number.h"

#include <stdlib.h>

enum {
    EXACT_POWERS = 22,      /* the largest power of ten that a double holds exactly */
    PLACES = 2 * LANE_COUNT /* the digits that are worked out at once */
};

static const double powers_of_ten[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* ---- Reading ---- */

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
    double room[8];
    arena copy = {.next = (char *)room, .left = sizeof room};
    *number = strtod(arena_text(&copy, (slice){text.start, at}), NULL);
    arena_free(&copy);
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

/* ---- Printing ---- */

static double times_large_power_of_ten(double value, int exponent) {
    for (; exponent > EXACT_POWERS; exponent -= EXACT_POWERS)
        value *= powers_of_ten[EXACT_POWERS];
    for (; exponent < -EXACT_POWERS; exponent += EXACT_POWERS)
        value /= powers_of_ten[EXACT_POWERS];
    return exponent >= 0 ? value * powers_of_ten[exponent] : value / powers_of_ten[-exponent];
}

static inline double times_power_of_ten(double value, int exponent) {
    return exponent >= 0 && exponent <= EXACT_POWERS ? value * powers_of_ten[exponent]
                                                     : times_large_power_of_ten(value, exponent);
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

/* One digit in each lane. Each step divides all the lanes with one multiplication. */
static inline swar eight_digits(uint32_t number) {
    swar fours = number / 10000 | (swar)(number % 10000) << 32;
    swar hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007F0000007F);
    swar twos = hundreds | (fours - 100 * hundreds) << 16;
    swar tens = (twos * 103 >> 10) & UINT64_C(0x000F000F000F000F);
    return tens | (twos - 10 * tens) << 8;
}

typedef struct spelling {
    swar high, low; /* PLACES digits */
    int first, end; /* of those that are not zero */
} spelling;

static inline spelling spell(uint64_t units) {
    swar high = eight_digits((uint32_t)(units / 100000000)),
         low = eight_digits((uint32_t)(units % 100000000));
    return (spelling){high + IN_EACH_LANE('0'), low + IN_EACH_LANE('0'),
                      (int)(high ? swar_before(high) : LANE_COUNT + swar_before(low)),
                      PLACES - (int)(low ? swar_after(low) : LANE_COUNT + swar_after(high))};
}

/* Writes the digits from one place on, and fills up to PLACES bytes with junk. */
static inline void copy_digits(char *to, spelling spelt, int place) {
    unsigned lane = (unsigned)place % LANE_COUNT;
    swar_store(to, (place < LANE_COUNT ? spelt.high : spelt.low) >> 8 * lane);
    swar_store(to + LANE_COUNT - lane, spelt.low);
}

/* For a decimal point that lies outside the digits. */
static void write_with_zeros(buffer *out, spelling spelt, int point) {
    char text[PLACES];
    copy_digits(text, spelt, 0);
    if (point <= 0)
        buffer_printf(out, "0.%.*d%.*s", -point, 0, spelt.end, text);
    else
        buffer_printf(out, "%.*s%.*d", PLACES - spelt.first, text + spelt.first, point - PLACES, 0);
}

char *spell_whole_before(char *end, long long number) {
    unsigned long long left = (unsigned long long)llabs(number);
    do
        *--end = (char)('0' + left % 10);
    while ((left /= 10) > 0);
    if (number < 0)
        *--end = '-';
    return end;
}

static void write_exact(buffer *out, double value) {
    char room[24], *end = room + sizeof room;
    size_t start = out->length;
    double read = NAN;
    if (fabs(value) < 0x1p53 && value == trunc(value)) {
        buffer_add(out, (slice){spell_whole_before(end, (long long)value), end});
        return;
    }
    if (fabs(value) >= 1e-6 && fabs(value) < 1e14)
        number_write(out, value, number_decimals(value, LENGTH_DIGITS));
    for (int digits = 15; digits <= 17; digits++) {
        if (decimal_read((slice){out->bytes + start, out->bytes + out->length}, &read) && read == value)
            return;
        out->length = start;
        buffer_printf(out, "%.*g", digits, value);
    }
}

void number_write(buffer *out, double value, int decimals) {
    if (decimals == EXACT_DECIMALS) {
        write_exact(out, value);
        return;
    }
    double scaled = times_power_of_ten(fabs(value), decimals);
    if (!(scaled < powers_of_ten[LENGTH_DIGITS])) {
        if (!isfinite(value)) {
            buffer_add_text(out, "null");
            return;
        }
        decimals = number_decimals(value, LENGTH_DIGITS);
        scaled = times_power_of_ten(fabs(value), decimals);
    }
    uint64_t units = (uint64_t)llrint(scaled);
    spelling spelt = spell(units);
    char *at = buffer_reserve(out, sizeof "-." + 2 * (size_t)PLACES);
    *at = '-';
    at += (value < 0) & (units != 0);
    int point = units ? PLACES - decimals : PLACES;
    if (point <= 0 || point > PLACES) {
        out->length = (size_t)(at - out->bytes);
        write_with_zeros(out, spelt, point);
        return;
    }

    /* Both parts are copied at full width, and then cut to length: no branch depends on the digits. */
    int first = spelt.first < point ? spelt.first : point - 1;
    copy_digits(at, spelt, first);
    at += point - first;
    *at = '.';
    copy_digits(at + 1, spelt, point);
    at += spelt.end > point ? 1 + spelt.end - point : 0;
    out->length = (size_t)(at - out->bytes);
}
