/* Eight bytes side by side in one integer, the first in the lowest lane, to be looked at all at once. A test
 * gives "marks": the top bit of each lane that passes it. */
#ifndef CLI_BASE_LANES_H
#define CLI_BASE_LANES_H

#include <stdint.h>
#include <string.h>

typedef uint64_t lanes;

#define LANE_COUNT 8
#define IN_EACH_LANE(byte) (UINT64_C(0x0101010101010101) * (byte))

static inline lanes lanes_in_memory_order(lanes bytes) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(bytes);
#else
    return bytes;
#endif
}

static inline lanes lanes_load(const char *from) {
    lanes bytes = 0;
    memcpy(&bytes, from, sizeof bytes);
    return lanes_in_memory_order(bytes);
}

static inline void lanes_store(char *to, lanes bytes) {
    bytes = lanes_in_memory_order(bytes);
    memcpy(to, &bytes, sizeof bytes);
}

/* `limit` is at most 0x80. */
static inline lanes lanes_at_least(lanes bytes, unsigned limit) {
    return (((bytes & IN_EACH_LANE(0x7F)) + IN_EACH_LANE(0x80 - limit)) | bytes) & IN_EACH_LANE(0x80);
}

static inline lanes lanes_below(lanes bytes, unsigned limit) {
    return lanes_at_least(bytes, limit) ^ IN_EACH_LANE(0x80);
}

static inline lanes lanes_equal(lanes bytes, unsigned char wanted) {
    return lanes_below(bytes ^ IN_EACH_LANE(wanted), 1);
}

/* How many lanes are zero before the first that is not, and after the last. */
static inline unsigned lanes_before(lanes marks) {
    return marks ? (unsigned)__builtin_ctzll(marks) / 8 : LANE_COUNT;
}

static inline unsigned lanes_after(lanes marks) {
    return marks ? (unsigned)__builtin_clzll(marks) / 8 : LANE_COUNT;
}

#endif
