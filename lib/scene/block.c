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

/* Stands in for a division by a speed of zero, and makes no NaN of a distance of zero. */
#define NEVER_RECIPROCAL 1e200

static inline Course course_along(double low, double high, double speed, size_t lows, size_t highs) {
    double reciprocal = fabs(speed) > 1 / NEVER_RECIPROCAL ? 1 / speed : NEVER_RECIPROCAL;
    const double sides[] = {low, high};
    size_t rises = reciprocal > 0, swap = rises * (highs - lows);
    return (Course){sides[rises], sides[!rises], reciprocal, highs - swap, lows + swap};
}

void block_courses(const Aabb *box, const Vec *velocity, Course courses[2]) {
    courses[0] =
        course_along(box->min.x, box->max.x, velocity->x, offsetof(Block, min_x), offsetof(Block, max_x));
    courses[1] =
        course_along(box->min.y, box->max.y, velocity->y, offsetof(Block, min_y), offsetof(Block, max_y));
}

static inline const double *side_at(const Block *block, size_t offset) {
    return (const double *)((const char *)block + offset);
}

/* The slab method. A NaN on the right of a minimum or a maximum wins, so an unused place is never met. */
unsigned block_cast_portable(const Block *block, const Course courses[2], double limit,
                             double times[FANOUT]) {
    Lanes leads[FANOUT / 2];
    unsigned met = 0;
#pragma GCC unroll 4
    for (unsigned j = 0; j < FANOUT; j += 2) {
        Lanes entry = {0, 0}, exit = lanes_both(limit);
#pragma GCC unroll 2
        for (const Course *on = courses; on < courses + 2; on++) {
            entry = lanes_max(entry, (block_lanes(side_at(block, on->near), j) - on->front) * on->reciprocal);
            exit = lanes_min(exit, (block_lanes(side_at(block, on->far), j) - on->back) * on->reciprocal);
        }
        leads[j / 2] = lanes_where(exit >= entry, -entry, lanes_both(-INFINITY));
        met |= lanes_at_least(exit, entry) << j;
    }
    for (unsigned j = 0; j < FANOUT; j += 2)
        *(LooseLanes *)(times + j) = -leads[j / 2];
    return met | (met & (unsigned)argmax_of(leads, FANOUT / 2, 0).bits) << FANOUT;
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

WITH_AVX static inline unsigned eight_bits(__m256d low, __m256d high) {
    return (unsigned)(_mm256_movemask_pd(low) | _mm256_movemask_pd(high) << 4);
}

WITH_AVX static unsigned block_cast_avx(const Block *block, const Course courses[2], double limit,
                                        double times[FANOUT]) {
    __m256d entries[2], is_met[2];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        __m256d entry = _mm256_setzero_pd(), exit = _mm256_set1_pd(limit);
#pragma GCC unroll 2
        for (const Course *on = courses; on < courses + 2; on++) {
            __m256d near = _mm256_loadu_pd(side_at(block, on->near) + 4 * half),
                    far = _mm256_loadu_pd(side_at(block, on->far) + 4 * half);
            entry = _mm256_max_pd(entry, (near - on->front) * on->reciprocal);
            exit = _mm256_min_pd(exit, (far - on->back) * on->reciprocal);
        }
        is_met[half] = _mm256_cmp_pd(exit, entry, _CMP_GE_OQ);
        entries[half] = _mm256_max_pd(entry, _mm256_andnot_pd(is_met[half], _mm256_set1_pd(INFINITY)));
    }
    _mm256_storeu_pd(times, entries[0]);
    _mm256_storeu_pd(times + 4, entries[1]);
    __m256d least = _mm256_min_pd(entries[0], entries[1]);
    least = _mm256_min_pd(least, _mm256_permute2f128_pd(least, least, 1));
    least = _mm256_min_pd(least, _mm256_permute_pd(least, 5));
    unsigned met = eight_bits(is_met[0], is_met[1]),
             first = eight_bits(_mm256_cmp_pd(entries[0], least, _CMP_EQ_OQ),
                                _mm256_cmp_pd(entries[1], least, _CMP_EQ_OQ));
    return met | (met & first) << FANOUT;
}

BlockJoin *block_join_best(void) {
    return HAS_AVX() ? block_join_avx : block_join_portable;
}

BlockCast *block_cast_best(void) {
    return HAS_AVX() ? block_cast_avx : block_cast_portable;
}

#else

BlockJoin *block_join_best(void) {
    return block_join_portable;
}

BlockCast *block_cast_best(void) {
    return block_cast_portable;
}

#endif
