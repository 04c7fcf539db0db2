/* Two doubles worked on at once: an x and a y, or a number for each of two faces.
 *
 * Whether a pair hits, and by which face, is a coin toss to a branch predictor, and compilers turn scalar
 * minimums and choices back into branches. These stay single instructions. Every x86-64 has SSE2, and the
 * portable forms give the same bits. */
#ifndef COLLIDE_MATH_SIMD_H
#define COLLIDE_MATH_SIMD_H

#include "math/vec.h"

typedef double Lanes __attribute__((vector_size(16)));
typedef int64_t LaneBits __attribute__((vector_size(16)));
typedef int16_t Shorts __attribute__((vector_size(16)));

#ifdef __SSE2__
#include <emmintrin.h>

static inline Lanes lanes_min(Lanes a, Lanes b) {
    return _mm_min_pd(a, b);
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
    return _mm_max_pd(a, b);
}
static inline Shorts shorts_min(Shorts a, Shorts b) {
    return (Shorts)_mm_min_epi16((__m128i)a, (__m128i)b);
}
static inline Shorts shorts_max(Shorts a, Shorts b) {
    return (Shorts)_mm_max_epi16((__m128i)a, (__m128i)b);
}
static inline double max_unbranched(double a, double b) {
    return _mm_max_sd((Lanes){a, a}, (Lanes){b, 0})[0];
}

/* An integer shuffle leaves its operand alone, which saves a copy. */
static inline Lanes lanes_swap(Lanes a) {
    return _mm_castsi128_pd(_mm_shuffle_epi32(_mm_castpd_si128(a), _MM_SHUFFLE(1, 0, 3, 2)));
}

/* Bit i is set if a[i] >= b[i]. */
static inline unsigned lanes_at_least(Lanes a, Lanes b) {
    return (unsigned)_mm_movemask_pd(_mm_cmpge_pd(a, b));
}

/* The same for four lanes, of which `high` holds the last two. */
static inline unsigned four_lanes_at_least(Lanes low, Lanes high, Lanes limit) {
    __m128 first = _mm_castpd_ps(_mm_cmpge_pd(low, limit)), second = _mm_castpd_ps(_mm_cmpge_pd(high, limit));
    return (unsigned)_mm_movemask_ps(_mm_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)));
}

/* Whether any lane of a < b or of c < d. */
static inline bool any_lane_below(Lanes a, Lanes b, Lanes c, Lanes d) {
    return _mm_movemask_pd(_mm_or_pd(_mm_cmplt_pd(a, b), _mm_cmplt_pd(c, d))) != 0;
}
#else
static inline Lanes lanes_min(Lanes a, Lanes b) {
    return (Lanes){min2(a[0], b[0]), min2(a[1], b[1])};
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
    return (Lanes){max2(a[0], b[0]), max2(a[1], b[1])};
}
static inline Shorts shorts_min(Shorts a, Shorts b) {
    return b ^ ((a ^ b) & (a < b));
}
static inline Shorts shorts_max(Shorts a, Shorts b) {
    return b ^ ((a ^ b) & (a > b));
}
static inline double max_unbranched(double a, double b) {
    return max2(a, b);
}
static inline Lanes lanes_swap(Lanes a) {
    return (Lanes){a[1], a[0]};
}
static inline unsigned lanes_at_least(Lanes a, Lanes b) {
    return (unsigned)(a[0] >= b[0]) | (unsigned)(a[1] >= b[1]) << 1;
}
static inline unsigned four_lanes_at_least(Lanes low, Lanes high, Lanes limit) {
    return lanes_at_least(low, limit) | lanes_at_least(high, limit) << 2;
}
static inline bool any_lane_below(Lanes a, Lanes b, Lanes c, Lanes d) {
    return (a[0] < b[0]) | (a[1] < b[1]) | (c[0] < d[0]) | (c[1] < d[1]);
}
#endif

typedef Lanes AlignedLanes __attribute__((may_alias));
typedef Lanes LooseLanes __attribute__((aligned(8), may_alias));
typedef Shorts LooseShorts __attribute__((aligned(2), may_alias));

static inline Shorts shorts_load(const void *source) {
    return *(const LooseShorts *)source;
}
static inline Lanes lanes_load(const Vec *source) {
    return *(const LooseLanes *)source;
}
static inline void lanes_store(Vec *target, Lanes value) {
    *(LooseLanes *)target = value;
}
static inline Lanes lanes_of(Vec a) {
    return (Lanes){a.x, a.y};
}
static inline Vec vec_of(Lanes a) {
    return vec(a[0], a[1]);
}
static inline Lanes lanes_both(double value) {
    return (Lanes){value, value};
}
static inline Lanes lanes_firsts(Lanes a, Lanes b) {
    return (Lanes){a[0], b[0]};
}
static inline Lanes lanes_seconds(Lanes a, Lanes b) {
    return (Lanes){a[1], b[1]};
}

/* These two leave the answer in both lanes. */
static inline Lanes lanes_larger(Lanes a) {
    return lanes_max(a, lanes_swap(a));
}
static inline Lanes lanes_sum(Lanes a) {
    return a + lanes_swap(a);
}

/* Negates each lane of `a` where `sign` is negative. */
static inline Lanes lanes_flip(Lanes a, Lanes sign) {
    return (Lanes)((LaneBits)a ^ ((LaneBits)sign & (LaneBits)lanes_both(-0.0)));
}
static inline Lanes lanes_abs(Lanes a) {
    return (Lanes)((LaneBits)a & ~(LaneBits)lanes_both(-0.0));
}

/* `a` where the mask is set, and else `b`. */
static inline Lanes lanes_where(LaneBits mask, Lanes a, Lanes b) {
    return (Lanes)(((LaneBits)a & mask) | ((LaneBits)b & ~mask));
}

/* How far each lane lies outside -limit..limit, with its sign. */
static inline Lanes lanes_excess(Lanes a, Lanes limit) {
    return a - lanes_min(lanes_max(a, -limit), limit);
}

/* As their namesakes for a Vec. */
static inline Lanes lanes_left(Lanes a) {
    return lanes_flip(lanes_swap(a), (Lanes){-1, 1});
}
static inline Lanes lanes_turn(Lanes a, Lanes turn) {
    return a[0] * turn + a[1] * lanes_left(turn);
}
static inline Lanes lanes_unturn(Lanes a, Lanes turn) {
    return turn[0] * a - turn[1] * lanes_left(a);
}
static inline Lanes lanes_sqrt(Lanes a) {
    return (Lanes){sqrt(a[0]), sqrt(a[1])};
}
static inline double lanes_length(Lanes a) {
    return sqrt(lanes_sum(a * a)[0]);
}

/* The largest of some values, and a bit for each one that comes within a margin of it. */
typedef struct Argmax {
    Lanes best; /* in both lanes */
    uint64_t bits;
} Argmax;

static inline Argmax argmax_of(const Lanes *values, size_t count, double margin) {
    Argmax argmax = {values[0], 0};
#pragma GCC unroll 4
    for (size_t i = 1; i < count; i++)
        argmax.best = lanes_max(argmax.best, values[i]);
    argmax.best = lanes_larger(argmax.best);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i += 2) {
        Lanes next = i + 1 < count ? values[i + 1] : lanes_both(-INFINITY);
        argmax.bits |= (uint64_t)four_lanes_at_least(values[i], next, argmax.best - margin) << 2 * i;
    }
    return argmax;
}

static inline bool argmax_ties(Argmax argmax) {
    return (argmax.bits & (argmax.bits - 1)) != 0;
}
static inline size_t argmax_first(Argmax argmax) {
    return (unsigned)__builtin_ctzll(argmax.bits);
}

#endif
