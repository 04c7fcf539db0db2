/* One counting sort makes several median splits along an axis at once, as sort-tile-recursive packing does.
 * An item's key holds its centre on a grid, which is made finer wherever it no longer tells the items apart.
 */
#include "scene/kd_order.h"

#include "math/list.h"
#include "scene/block.h"

#include <string.h>

enum {
    LAST_CELL = INT16_MAX,
    MOST_BUCKETS = 2048,
    MOST_SLICES = 64,
    SLICE_ASPECT = 8,    /* at most; the next pass slices the other way */
    MOST_UNSORTED = 12,  /* items in a bucket that a cut goes through */
    CELLS_PER_ITEM = 16, /* with fewer, the grid is too coarse */
    SAMPLED_FROM = 2048, /* items */
    SAMPLES = 33,
    SAMPLES_PER_STRETCH = 4,
};

/* The items from `first` to `end` of the whole order. */
typedef struct Run {
    size_t first, end;
} Run;

typedef struct Cells {
    int low[2], high[2];
} Cells;

typedef struct KdOrder {
    Ranked *items;
    const KdInput *input;
} KdOrder;

static inline int cell_of(const Ranked *item, size_t axis) {
    uint16_t cell;
    memcpy(&cell, (const char *)&item->key + axis * sizeof cell, sizeof cell);
    return cell;
}

static inline void set_cell(Ranked *item, size_t axis, int cell) {
    memcpy((char *)&item->key + axis * sizeof(uint16_t), &(uint16_t){(uint16_t)cell}, sizeof(uint16_t));
}

static inline double along(Vec point, size_t axis) {
    return axis ? point.y : point.x;
}

static inline Vec centre_of(const KdOrder *order, size_t index) {
    return aabb_centre(order->input->boxes[order->items[index].tag / 2]);
}

static Aabb around_centres(const KdOrder *order, Run run) {
    Aabb centres = aabb_empty();
    for (size_t i = run.first; i < run.end; i++)
        centres = aabb_with(centres, centre_of(order, i));
    return centres;
}

/* False if the centres are too close to tell apart. */
static bool lay_grid(const KdOrder *order, Run run, Aabb centres) {
    double cells_per_unit = LAST_CELL / vec_max_abs(aabb_size(centres));
    if (!isfinite(cells_per_unit))
        return false;
    const Aabb *boxes = order->input->boxes;
    Lanes origin = lanes_load(&centres.min);
    for (Ranked *item = order->items + run.first, *end = order->items + run.end; item < end; item++) {
        const Aabb *box = &boxes[item->tag / 2];
        Lanes cell = ((lanes_load(&box->min) + lanes_load(&box->max)) / 2 - origin) * cells_per_unit;
        set_cell(item, 0, (int)cell[0]);
        set_cell(item, 1, (int)cell[1]);
    }
    return true;
}

/* Of two or more items. Each vector holds two, with their tags. */
static Cells cells_around(const KdOrder *order, Run run) {
    Shorts lows = shorts_load(order->items + run.end - 2), highs = lows;
#pragma GCC unroll 2
    for (size_t i = run.first; i + 2 < run.end; i += 2) {
        lows = shorts_min(lows, shorts_load(order->items + i));
        highs = shorts_max(highs, shorts_load(order->items + i));
    }
    Cells cells;
    for (size_t axis = 0, other = sizeof(Ranked) / sizeof lows[0]; axis < 2; axis++, other++) {
        cells.low[axis] = lows[axis] < lows[other] ? lows[axis] : lows[other];
        cells.high[axis] = highs[axis] > highs[other] ? highs[axis] : highs[other];
    }
    return cells;
}

static Vec size_of(Cells cells) {
    return vec(cells.high[0] - cells.low[0] + 1, cells.high[1] - cells.low[1] + 1);
}

/* ---- Slicing ---- */

static void slice(const KdOrder *order, Run run, size_t axis, size_t size, Cells cells);

/* For items in one column of the grid. Those that are exactly in line are sliced along it. */
static void slice_column(const KdOrder *order, Run run, size_t axis, size_t size, Cells cells) {
    Aabb centres = around_centres(order, run);
    double cells_per_unit = LAST_CELL / along(aabb_size(centres), axis);
    if (!isfinite(cells_per_unit)) {
        if (isfinite(LAST_CELL / along(aabb_size(centres), !axis)))
            slice(order, run, !axis, size, cells);
        return;
    }
    for (size_t i = run.first; i < run.end; i++)
        set_cell(&order->items[i], axis,
                 (int)(along(vec_sub(centre_of(order, i), centres.min), axis) * cells_per_unit));
    slice(order, run, axis, size, cells_around(order, run));
    for (size_t i = run.first; i < run.end; i++)
        set_cell(&order->items[i], axis, cells.low[axis]);
}

/* A row of items, such as a floor, is cut in its length. Cut in its thickness, both parts would cover it. */
static void slice_bucket(const KdOrder *order, Run run, size_t axis, size_t size) {
    Cells cells = cells_around(order, run);
    Vec sides = size_of(cells);
    bool is_row = along(sides, axis) * (double)(run.end - run.first) < FANOUT * along(sides, !axis);
    slice(order, run, is_row ? !axis : axis, size, cells);
}

/* Sorts by the cell along an axis, less its last `shift` bits. Out of line, so that no recursion keeps its
 * table. */
__attribute__((noinline)) static void sort_by_bucket(const KdOrder *order, Run run, size_t axis, Cells cells,
                                                     unsigned shift) {
    uint32_t ends[MOST_BUCKETS + 1];
    Ranked *items = order->items + run.first, *spare = order->input->spare;
    size_t count = run.end - run.first, lowest = (size_t)cells.low[axis] >> shift,
           buckets = ((size_t)cells.high[axis] >> shift) - lowest + 1;
    memset(ends, 0, buckets * sizeof *ends);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        ends[((size_t)cell_of(&items[i], axis) >> shift) - lowest]++;
    uint32_t total = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < buckets; i++) {
        uint32_t own = ends[i];
        ends[i] = total;
        total += own;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        spare[ends[((size_t)cell_of(&items[i], axis) >> shift) - lowest]++] = items[i];
    memcpy(items, spare, count * sizeof *items);
}

static inline unsigned bit_length(size_t value) {
    return 63 - (unsigned)__builtin_clzll(2 * (uint64_t)value + 1);
}

static inline bool share_bucket(const Ranked *a, const Ranked *b, size_t axis, unsigned shift) {
    return (cell_of(a, axis) ^ cell_of(b, axis)) >> shift == 0;
}

/* The items in the bucket of one, or that alone if they are few. */
static inline Run crowded_bucket(const Ranked *items, Run run, size_t one, size_t axis, unsigned shift) {
    enum {
        HALF = MOST_UNSORTED / 2
    };
    Run bucket = {one, one + 1};
    if (!(one >= run.first + HALF && share_bucket(&items[one - HALF], &items[one], axis, shift)) &&
        !(one + HALF < run.end && share_bucket(&items[one + HALF], &items[one], axis, shift)))
        return bucket;
    while (bucket.first > run.first && share_bucket(&items[bucket.first - 1], &items[one], axis, shift))
        bucket.first--;
    while (bucket.end < run.end && share_bucket(&items[bucket.end], &items[one], axis, shift))
        bucket.end++;
    return bucket;
}

/* Cuts the run across an axis, at each multiple of `size` in the whole order. That is a power of two. */
static void slice(const KdOrder *order, Run run, size_t axis, size_t size, Cells cells) {
    size_t count = run.end - run.first, span = (size_t)(cells.high[axis] - cells.low[axis]);
    if (span == 0) {
        if (count > size / 2)
            slice_column(order, run, axis, size, cells);
        return;
    }
    unsigned wanted = bit_length((count / 2 < MOST_BUCKETS ? count / 2 : MOST_BUCKETS) - 1),
             shift = bit_length(span >> wanted);
    sort_by_bucket(order, run, axis, cells, shift);
    for (size_t cut = (run.first | (size - 1)) + 1; cut < run.end;) {
        Run mixed = crowded_bucket(order->items, run, cut, axis, shift);
        if (mixed.first < cut && mixed.end - mixed.first > MOST_UNSORTED)
            slice_bucket(order, mixed, axis, size);
        cut = ((mixed.end - 1) | (size - 1)) + 1;
    }
}

/* ---- Choosing the slices ---- */

/* In proportion to how far most of the items extend: the median of the stretches that hold equally many. So
 * an outlier, or the space between two floors, does not count. */
static double spread_along(const KdOrder *order, Run run, size_t axis) {
    enum {
        STRETCHES = SAMPLES / SAMPLES_PER_STRETCH
    };
    double places[SAMPLES], stretches[STRETCHES];
    for (uint32_t i = 0; i < SAMPLES; i++) { /* by the golden ratio, which no rows of a grid keep step with */
        uint32_t share = i * 0x9E3779B9U;
        places[i] = along(
            centre_of(order, run.first + (size_t)((uint64_t)share * (run.end - run.first) >> 32)), axis);
    }
    SORT_SHORT(double, places, SAMPLES, SAMPLES, compare_doubles);
    for (size_t i = 0; i < STRETCHES; i++)
        stretches[i] = places[(i + 1) * SAMPLES_PER_STRETCH] - places[i * SAMPLES_PER_STRETCH];
    SORT_SHORT(double, stretches, STRETCHES, STRETCHES, compare_doubles);
    return stretches[STRETCHES / 2];
}

/* As thin as is allowed, but no thinner than nearly square leaves need. It is the nearest power of two. */
static size_t slice_size(size_t count, double aspect) {
    double slices = min2(min2(SLICE_ASPECT * aspect, MOST_SLICES), sqrt(2 * aspect * (double)count / FANOUT));
    size_t size = (size_t)1 << bit_length((size_t)((double)count / slices * sqrt(0.5)));
    size = size < count ? size : (size_t)1 << (bit_length(count - 1) - 1);
    return size > FANOUT ? size : FANOUT;
}

static void order_run(const KdOrder *order, Run run) {
    size_t count = run.end - run.first;
    Cells cells = cells_around(order, run);
    double side = vec_max_abs(size_of(cells));
    if (side * side < CELLS_PER_ITEM * (double)count) {
        if (!lay_grid(order, run, around_centres(order, run)))
            return;
        cells = cells_around(order, run);
    }
    Vec spread =
        count < SAMPLED_FROM ? vec(0, 0) : vec(spread_along(order, run, 0), spread_along(order, run, 1));
    spread = vec_max_abs(spread) > 0 ? spread : size_of(cells);
    size_t axis = spread.y > spread.x,
           size = slice_size(count, max2(spread.x, spread.y) / min2(spread.x, spread.y));
    slice(order, run, axis, size, cells);
    for (Run part = {run.first, 0}; size > FANOUT && part.first < run.end; part.first = part.end) {
        part.end = (part.first | (size - 1)) + 1;
        part.end = part.end < run.end ? part.end : run.end;
        if (part.end - part.first > FANOUT)
            order_run(order, part);
    }
}

void order_by_kd_tree(Ranked *items, size_t count, const KdInput *input) {
    KdOrder order = {items, input};
    if (input->groups) {
        for (size_t i = 0; i < count; i++)
            items[i].key = input->groups[items[i].tag / 2];
        sort_by_key(items, input->spare, count, 32);
    }
    for (Run run = {0, 0}; run.first < count; run.first = run.end) {
        run.end = input->groups ? run.first + 1 : count;
        while (run.end < count && items[run.end].key == items[run.first].key)
            run.end++;
        if (run.end - run.first > FANOUT &&
            lay_grid(&order, run, input->groups ? around_centres(&order, run) : input->centres))
            order_run(&order, run);
    }
}
