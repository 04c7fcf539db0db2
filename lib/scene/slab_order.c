#include "scene/slab_order.h"

#include "math/list.h"

enum {
    SAMPLE_SIZE = 16,
    SELECT_ROUNDS = 64, /* far more than an honest input needs; then sorting takes over */
};

typedef enum SplitRule {
    SPLIT_ACROSS,
    SPLIT_ALONG,
    SPLIT_BY_ANGLE,
    SPLIT_RULE_COUNT,
} SplitRule;

static int compare_keys(const void *left, const void *right) {
    const LongItem *a = left, *b = right;
    return compare_numbers(a->key, b->key);
}

static int compare_directions(const void *left, const void *right) {
    const LongItem *a = left, *b = right;
    int order = compare_numbers(a->group, b->group);
    order = order ? order : compare_numbers(a->slabs.axis.x, b->slabs.axis.x);
    order = order ? order : compare_numbers(a->slabs.axis.y, b->slabs.axis.y);
    order = order ? order : compare_numbers(a->slabs.across.low, b->slabs.across.low);
    return order ? order : compare_numbers(a->tag, b->tag);
}

void order_by_direction(LongItem *items, size_t count) {
    if (count > 1)
        qsort(items, count, sizeof *items, compare_directions);
}

/* Puts the `rank` items with the least keys first. */
static void select_least(LongItem *items, ptrdiff_t count, ptrdiff_t rank) {
    ptrdiff_t first = 0, last = count - 1;
    for (int round = 0; first < last && round < SELECT_ROUNDS; round++) {
        double a = items[first].key, b = items[rank].key, c = items[last].key;
        double pivot = clamp(b, min2(a, c), max2(a, c));
        ptrdiff_t low = first, high = last;
        while (low <= high) {
            while (items[low].key < pivot)
                low++;
            while (items[high].key > pivot)
                high--;
            if (low <= high) {
                LongItem moved = items[low];
                items[low++] = items[high];
                items[high--] = moved;
            }
        }
        first = high < rank ? low : first;
        last = rank < low ? high : last;
    }
    if (first < last)
        qsort(items + first, (size_t)(last - first + 1), sizeof *items, compare_keys);
}

static void cut_at(LongItem *items, size_t count, size_t rank, SplitRule cut, Vec axis) {
    for (size_t i = 0; i < count; i++) {
        const Slabs *slabs = &items[i].slabs;
        Vec turn = vec_unturn(slabs->axis, axis);
        Vec centre = vec_turn(vec(interval_middle(slabs->along), interval_middle(slabs->across)), turn);
        double sine = turn.x < 0 ? -turn.y : turn.y;
        double offset = cut == SPLIT_ALONG ? centre.x : centre.y;
        items[i].key = cut == SPLIT_BY_ANGLE ? sine : offset;
    }
    select_least(items, (ptrdiff_t)count, (ptrdiff_t)rank);
}

/* Doubling the angles makes opposite directions agree. */
static Vec mean_axis(const LongItem *items, size_t count) {
    Vec doubled = vec(0, 0);
    for (size_t i = 0; i < count; i++) {
        const Slabs *slabs = &items[i].slabs;
        doubled = vec_step(doubled, vec_turn(slabs->axis, slabs->axis), interval_length(slabs->along));
    }
    return vec_half_angle(doubled);
}

static Slabs slabs_around(const LongItem *items, size_t count) {
    Slabs slabs = slabs_empty(mean_axis(items, count));
    for (size_t i = 0; i < count; i++)
        slabs_include(&slabs, &items[i].slabs);
    return slabs;
}

/* In proportion to the chance that something `size` wide meets the items' slabs. */
static double exposure(const LongItem *items, size_t count, double size) {
    Slabs slabs = slabs_around(items, count);
    return (interval_length(slabs.along) + size) * (interval_length(slabs.across) + size);
}

/* Tries each cut on a sample, and makes the one whose halves are least exposed. */
static void cut_best(LongItem *items, size_t count, size_t rank) {
    LongItem sample[SAMPLE_SIZE];
    size_t size = count < SAMPLE_SIZE ? count : SAMPLE_SIZE, half = size / 2;
    for (size_t i = 0; i < size; i++)
        sample[i] = items[(uint64_t)i * count / size];
    Slabs whole = slabs_around(sample, size);
    double visitor = slabs_width(&whole) / 4, least = INFINITY;
    SplitRule best = SPLIT_ACROSS;
    for (SplitRule cut = 0; cut < SPLIT_RULE_COUNT; cut++) {
        cut_at(sample, size, half, cut, whole.axis);
        double cost = exposure(sample, half, visitor) + exposure(sample + half, size - half, visitor);
        if (cost < least) {
            least = cost;
            best = cut;
        }
    }
    cut_at(items, count, rank, best, whole.axis);
}

/* Cuts fall on powers of two, which is where the tree's nodes end. Only the group that a cut falls into
 * changes places. */
void order_by_splitting(LongItem *items, size_t count) {
    if (count <= FANOUT)
        return;
    size_t middle = FANOUT;
    while (middle * 2 < count)
        middle *= 2;
    size_t first = middle, end = middle;
    while (first > 0 && items[first - 1].group == items[middle].group)
        first--;
    while (end < count && items[end].group == items[middle].group)
        end++;
    if (first < middle)
        cut_best(items + first, end - first, middle - first);
    order_by_splitting(items, middle);
    order_by_splitting(items + middle, count - middle);
}
