#include "math/hilbert_order.h"

enum {
    MOST_IN_A_CELL = 8, /* more are ordered again, on a finer grid */
    GRID_BITS = 12,
    STEP_BITS = 4, /* of each coordinate, for one look-up */
    STEP_MASK = (1 << STEP_BITS) - 1,
    STEP_CELLS = 1 << 2 * STEP_BITS,
    HALF_BITS = STEP_BITS / 2,
    HALF_SIDE = 1 << HALF_BITS,
    HALF_CELLS = HALF_SIDE * HALF_SIDE,
    SWAPPED = 1,
    FLIPPED = 2,
    ORIENTATIONS = 4,
};

typedef struct HilbertCurve {
    /* By orientation and cell: the cell's orientation, times STEP_CELLS, plus its rank on the curve. */
    uint16_t steps[ORIENTATIONS * STEP_CELLS];
    const HilbertInput *input;
} HilbertCurve;

/* The curve visits the quadrants in a U. It runs through the first with its axes swapped, and through the
 * last with them swapped and flipped. */
static unsigned hilbert_half_step(unsigned orientation, unsigned x, unsigned y) {
    unsigned rank = 0;
    for (unsigned bit = HALF_BITS; bit-- > 0;) {
        unsigned flip = orientation & FLIPPED ? 1 : 0;
        unsigned u = ((orientation & SWAPPED ? y : x) >> bit & 1) ^ flip;
        unsigned v = ((orientation & SWAPPED ? x : y) >> bit & 1) ^ flip;
        rank = rank * 4 + u * 2 + (u ^ v);
        if (v == 0)
            orientation ^= u ? SWAPPED | FLIPPED : SWAPPED;
    }
    return orientation * STEP_CELLS + rank;
}

/* Each step is two half steps, which keeps the table cheap enough for a short list. */
static void fill_steps(HilbertCurve *curve) {
    unsigned halves[ORIENTATIONS][HALF_SIDE][HALF_SIDE];
    for (unsigned i = 0; i < ORIENTATIONS * HALF_CELLS; i++)
        halves[i / HALF_CELLS][i / HALF_SIDE % HALF_SIDE][i % HALF_SIDE] =
            hilbert_half_step(i / HALF_CELLS, i / HALF_SIDE % HALF_SIDE, i % HALF_SIDE);
    uint16_t *step = curve->steps;
    for (unsigned row = 0; row < ORIENTATIONS << STEP_BITS; row++)
        for (unsigned high = 0; high < HALF_SIDE; high++) {
            unsigned first = halves[row >> STEP_BITS][row / HALF_SIDE % HALF_SIDE][high];
            const unsigned *seconds = halves[first / STEP_CELLS][row % HALF_SIDE];
            for (unsigned low = 0; low < HALF_SIDE; low++)
                *step++ = (uint16_t)(first % STEP_CELLS * HALF_CELLS + seconds[low]);
        }
}

static uint32_t hilbert_rank(const HilbertCurve *curve, uint32_t x, uint32_t y) {
    uint32_t rank = 0, step = 0;
#pragma GCC unroll 4
    for (int shift = GRID_BITS - STEP_BITS; shift >= 0; shift -= STEP_BITS) {
        uint32_t cell = (x >> shift & STEP_MASK) << STEP_BITS | (y >> shift & STEP_MASK);
        step = curve->steps[step / STEP_CELLS * STEP_CELLS + cell];
        rank = rank * STEP_CELLS + step % STEP_CELLS;
    }
    return rank;
}

static Vec centre_of(const HilbertCurve *curve, Ranked item) {
    return aabb_centre(curve->input->boxes[item.tag / 2]);
}

static Aabb around_centres(const HilbertCurve *curve, const Ranked *items, size_t count) {
    Aabb bounds = aabb_empty();
    for (size_t i = 0; i < count; i++)
        bounds = aabb_with(bounds, centre_of(curve, items[i]));
    return bounds;
}

/* False if the centres are too close to tell apart. */
static bool rank_by_centre(const HilbertCurve *curve, Ranked *items, size_t count, Aabb bounds) {
    double cells_per_unit = ((1 << GRID_BITS) - 1) / vec_max_abs(aabb_size(bounds));
    if (!isfinite(cells_per_unit))
        return false;
    for (size_t i = 0; i < count; i++) {
        Vec cell = vec_scale(vec_sub(centre_of(curve, items[i]), bounds.min), cells_per_unit);
        items[i].key = hilbert_rank(curve, (uint32_t)cell.x, (uint32_t)cell.y);
    }
    return true;
}

/* Items with equal keys get a grid of their own, so that a far outlier costs the others no resolution. */
static void sort_and_refine(const HilbertCurve *curve, Ranked *items, size_t count) {
    sort_by_key(items, curve->input->spare, count, 2 * GRID_BITS);
    for (size_t first = 0; first + MOST_IN_A_CELL < count;) {
        size_t end = first + 1;
        if (items[first + MOST_IN_A_CELL].key == items[first].key) {
            while (end < count && items[end].key == items[first].key)
                end++;
            Aabb bounds = around_centres(curve, items + first, end - first);
            if (rank_by_centre(curve, items + first, end - first, bounds))
                sort_and_refine(curve, items + first, end - first);
        }
        first = end;
    }
}

void order_by_hilbert(Ranked *items, size_t count, const HilbertInput *input) {
    HilbertCurve curve;
    curve.input = input;
    fill_steps(&curve);
    if (rank_by_centre(&curve, items, count, input->centres))
        sort_and_refine(&curve, items, count);
}
