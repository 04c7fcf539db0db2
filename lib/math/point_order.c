/* A bucket sort. Crowded buckets are sorted again over their own range, and a column of equal x by y. */
#include "math/point_order.h"

#include "math/aabb.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEW_POINTS = 12,     /* are left to the insertion sort at the end */
    MOST_BUCKETS = 2048, /* more would be written in too many places at once for the cache */
    MOST_PASSES = 6,     /* then the points are spaced so unevenly that comparing is quicker */
};

int compare_points(const void *first, const void *second) {
    return compare_vecs(((const NumberedPoint *)first)->point, ((const NumberedPoint *)second)->point);
}

static void distribute(NumberedPoint *points, NumberedPoint *spare, size_t count, int passes_left) {
    Aabb box = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        box = aabb_with(box, points[i].point);
        spare[i] = points[i];
    }
    bool by_y = box.min.x == box.max.x;
    double low = by_y ? box.min.y : box.min.x, range = (by_y ? box.max.y : box.max.x) - low;
    if (passes_left == 0 || range < TINY_LENGTH) {
        qsort(points, count, sizeof *points, compare_points);
        return;
    }
    size_t buckets = count < MOST_BUCKETS ? count : MOST_BUCKETS;
    double rate = ((double)buckets - 0.5) / range;
    uint32_t ends[MOST_BUCKETS + 1];
    memset(ends, 0, (buckets + 1) * sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[(int32_t)(((by_y ? spare[i].point.y : spare[i].point.x) - low) * rate) + 1]++;
    uint32_t fullest = 0;
    for (size_t i = 0; i < buckets; i++) {
        fullest = ends[i + 1] > fullest ? ends[i + 1] : fullest;
        ends[i + 1] += ends[i];
    }
    for (size_t i = 0; i < count; i++)
        points[ends[(int32_t)(((by_y ? spare[i].point.y : spare[i].point.x) - low) * rate)]++] = spare[i];
    for (size_t i = 0, first = 0; i < buckets && fullest > FEW_POINTS; first = ends[i++])
        if (ends[i] - first > FEW_POINTS)
            distribute(points + first, spare, ends[i] - first, passes_left - 1);
}

void sort_points(NumberedPoint *points, NumberedPoint *spare, size_t count) {
    if (count > FEW_POINTS)
        distribute(points, spare, count, MOST_PASSES);
    for (size_t i = 1; i < count; i++) {
        if (!vec_before(points[i].point, points[i - 1].point))
            continue;
        NumberedPoint item = points[i];
        size_t place = i;
        for (; place > 0 && vec_before(item.point, points[place - 1].point); place--)
            points[place] = points[place - 1];
        points[place] = item;
    }
}
