/* SWAR (SIMD within a register): eight bytes in one integer, the first in the lowest lane. A test
 * gives "marks": the top bit of each lane that passes it. */
#ifndef CLI_BASE_SWAR_H
#define CLI_BASE_SWAR_H

#include <stdint.h>
#include <string.h>

typedef uint64_t swar;

#define LANE_COUNT 8
#define IN_EACH_LANE(byte) (UINT64_C(0x0101010101010101) * (byte))

static inline swar swar_in_memory_order(swar bytes) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(bytes);
#else
    return bytes;
#endif
}

static inline swar swar_load(const char *from) {
    swar bytes = 0;
    memcpy(&bytes, from, sizeof bytes);
    return swar_in_memory_order(bytes);
}

static inline void swar_store(char *to, swar bytes) {
    bytes = swar_in_memory_order(bytes);
    memcpy(to, &bytes, sizeof bytes);
}

/* `limit` is at most 0x80. */
static inline swar swar_at_least(swar bytes, unsigned limit) {
    return (((bytes & IN_EACH_LANE(0x7F)) + IN_EACH_LANE(0x80 - limit)) | bytes) & IN_EACH_LANE(0x80);
}

static inline swar swar_below(swar bytes, unsigned limit) {
    return swar_at_least(bytes, limit) ^ IN_EACH_LANE(0x80);
}

static inline swar swar_equal(swar bytes, unsigned char wanted) {
    return swar_below(bytes ^ IN_EACH_LANE(wanted), 1);
}

/* How many lanes are zero before the first that is not, and after the last. */
static inline unsigned swar_before(swar marks) {
    return marks ? (unsigned)__builtin_ctzll(marks) / 8 : LANE_COUNT;
}

static inline unsigned swar_after(swar marks) {
    return marks ? (unsigned)__builtin_clzll(marks) / 8 : LANE_COUNT;
}

#endif
