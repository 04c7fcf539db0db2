/* Two axis-aligned rects, ties and shared faces included. */
#include "kernel/kernel.h"

#include <float.h>

/* Inside out along an axis on which the two are apart. */
static Aabb common_box(Aabb a, Aabb b) {
    return (Aabb){{max2(a.min.x, b.min.x), max2(a.min.y, b.min.y)},
                  {min2(a.max.x, b.max.x), min2(a.max.y, b.max.y)}};
}

/* The rect has no size across the contact. */
static bool report_near_touch(const Shape *a, const Shape *b, double gap, collide_fields wanted, double band,
                              collide_result *result) {
    collide_rect rect = aabb_to_rect(common_box(a->bounds, b->bounds));
    if (rect.w <= band)
        rect = (collide_rect){result->point.x, rect.y, 0, rect.h};
    if (rect.h <= band)
        rect = (collide_rect){rect.x, result->point.y, rect.w, 0};
    result->rect = rect;
    return report_gap(gap > 0 ? aabb_distance(a->bounds, b->bounds) : gap, wanted, band, result);
}

bool aabbs_still(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    /* normal_wins_tie as a table, by which of +x, +y, -x and -y tie for the best. */
    static const unsigned char winners[16] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 3, 0, 1, 0};
    static const Lanes normals[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    Lanes min_a = lanes_load(&a->bounds.min), max_a = lanes_load(&a->bounds.max);
    Lanes min_b = lanes_load(&b->bounds.min), max_b = lanes_load(&b->bounds.max);
    const Lanes gaps[] = {min_b - max_a, min_a - max_b};
    Argmax sides = argmax_of(gaps, 2, TIE_SHARE * band);
    Lanes normal = normals[winners[sides.bits]];

    /* The middle of the common box, pushed along the normal until it stops at A's face. */
    Lanes middle = (lanes_max(min_a, min_b) + lanes_min(max_a, max_b)) / 2;
    lanes_store(&result->normal, normal);
    lanes_store(&result->point, lanes_min(lanes_max(middle + normal * DBL_MAX, min_a), max_a));

    double gap = sides.best[0];
    if (fabs(gap) <= band)
        return report_near_touch(a, b, gap, wanted, band, result);
    if (wanted & COLLIDE_FIELD_DISTANCE) {
        Lanes zero = {0, 0};
        Lanes between = lanes_max(gaps[0], zero) - lanes_max(gaps[1], zero);
        gap = lanes_length(between) + lanes_min(sides.best, zero)[0];
        if (wanted & COLLIDE_FIELD_CLOSEST && gap > 0)
            lanes_store(&result->normal, between / gap);
    }
    return report_gap(gap, wanted, band, result);
}

bool aabbs_region(const Shape *a, const Shape *b, collide_fields wanted, double band,
                  collide_result *result) {
    (void)wanted, (void)band;
    result->rect = aabb_to_rect(common_box(a->bounds, b->bounds));
    result->area = result->rect.w * result->rect.h;
    return true;
}
