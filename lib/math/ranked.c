#include "math/ranked.h"

#include <string.h>

enum {
    DIGIT_BITS = 12,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    FEW_ITEMS = 96, /* below this, clearing the radix counters costs more than an insertion sort */
};

static void insertion_sort(Ranked *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Ranked item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static uint32_t digit_of(Ranked item, unsigned shift) {
    return item.key >> shift & (DIGIT_VALUES - 1);
}

static void sort_by_digit(const Ranked *from, Ranked *to, size_t count, unsigned shift) {
    uint32_t starts[DIGIT_VALUES] = {0};
    for (size_t i = 0; i < count; i++)
        starts[digit_of(from[i], shift)]++;
    for (uint32_t value = 0, total = 0; value < DIGIT_VALUES; value++) {
        total += starts[value];
        starts[value] = total - starts[value];
    }
    for (size_t i = 0; i < count; i++)
        to[starts[digit_of(from[i], shift)]++] = from[i];
}

void sort_by_key(Ranked *items, Ranked *spare, size_t count, unsigned key_bits) {
    if (count < FEW_ITEMS) {
        insertion_sort(items, count);
        return;
    }
    Ranked *from = items, *to = spare;
    for (unsigned shift = 0; shift < key_bits; shift += DIGIT_BITS) {
        sort_by_digit(from, to, count, shift);
        Ranked *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}
