#include "scene/block.h"

#include "globe/bound.h"

uint64_t block_join_portable(const Block *a, const Block *b, double margin) {
    Block grown;
    for (unsigned j = 0; j < FANOUT; j++)
        block_set(&grown, j, aabb_grow(block_aabb(b, j), margin));
    uint64_t met = 0;
    for (unsigned i = 0; i < FANOUT; i++)
        met |= (uint64_t)block_meets(&grown, block_aabb(a, i)) << FANOUT * i;
    return met;
}

void block_globe_bounds(const Block *block, Aabb box, double bounds[FANOUT]) {
    for (unsigned j = 0; j < FANOUT; j += 2)
        *(LooseLanes *)(bounds + j) =
            globe_bounds(block_lanes(block->min_x, j), block_lanes(block->min_y, j),
                         block_lanes(block->max_x, j), block_lanes(block->max_y, j), box);
}

unsigned block_meets_on_globe(const Block *block, Aabb box, double margin) {
    double bounds[FANOUT];
    block_globe_bounds(block, box, bounds);
    unsigned met = 0;
    for (unsigned j = 0; j < FANOUT; j++)
        met |= (unsigned)(bounds[j] <= margin) << j;
    return met;
}

uint64_t block_join_on_globe(const Block *a, const Block *b, double margin) {
    uint64_t met = 0;
    for (unsigned i = 0; i < FANOUT && !isnan(a->min_y[i]); i++)
        met |= (uint64_t)block_meets_on_globe(b, block_aabb(a, i), margin) << FANOUT * i;
    return met;
}

#if defined(__x86_64__)

#include <immintrin.h>

/* glibc knows already. The compiler's check asks the processor again whenever a program starts, which is slow
 * in a virtual machine. */
#if __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define HAS_AVX() CPU_FEATURE_ACTIVE(AVX)
#else
#define HAS_AVX() __builtin_cpu_supports("avx")
#endif

#define WITH_AVX __attribute__((target("avx")))

/* Whether each of four intervals meets one. */
WITH_AVX static inline __m256d four_meet(__m256d lows, __m256d highs, double low, double high) {
    return _mm256_and_pd(_mm256_cmp_pd(lows, _mm256_set1_pd(high), _CMP_LE_OQ),
                         _mm256_cmp_pd(highs, _mm256_set1_pd(low), _CMP_GE_OQ));
}

WITH_AVX static uint64_t block_join_avx(const Block *a, const Block *b, double margin) {
    uint64_t met = 0;
#pragma GCC unroll 2
    for (unsigned j = 0; j < FANOUT; j += 4) {
        __m256d min_x = _mm256_loadu_pd(b->min_x + j) - margin,
                max_x = _mm256_loadu_pd(b->max_x + j) + margin;
        __m256d min_y = _mm256_loadu_pd(b->min_y + j) - margin,
                max_y = _mm256_loadu_pd(b->max_y + j) + margin;
#pragma GCC unroll 8
        for (unsigned i = 0; i < FANOUT; i++) {
            __m256d both = _mm256_and_pd(four_meet(min_x, max_x, a->min_x[i], a->max_x[i]),
                                         four_meet(min_y, max_y, a->min_y[i], a->max_y[i]));
            met |= (uint64_t)_mm256_movemask_pd(both) << (FANOUT * i + j);
        }
    }
    return met;
}

BlockJoin *block_join_best(void) {
    return HAS_AVX() ? block_join_avx : block_join_portable;
}

#else

BlockJoin *block_join_best(void) {
    return block_join_portable;
}

#endif
