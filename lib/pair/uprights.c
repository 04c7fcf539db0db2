/* Two rects along the axes, ties and shared faces included. */
#include "pair/kernel.h"

/* Inside out along an axis on which the two are apart. */
static Box common_box(Box a, Box b) {
    return (Box){{max2(a.min.x, b.min.x), max2(a.min.y, b.min.y)},
                 {min2(a.max.x, b.max.x), min2(a.max.y, b.max.y)}};
}

static collide_rect rect_of_touch(Box common, Vec point, double band) {
    collide_rect rect = box_to_rect(common);
    if (rect.w <= band)
        rect = (collide_rect){point.x, rect.y, 0, rect.h};
    if (rect.h <= band)
        rect = (collide_rect){rect.x, point.y, rect.w, 0};
    return rect;
}

bool uprights_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                    collide_result *result) {
    static const Vec normals[] = {{1, 0}, {0, 1}, {0, -1}, {-1, 0}}; /* in the order that wins ties */
    const Box *first = &a->bounds, *second = &b->bounds;
    Vec ahead = vec_sub(second->min, first->max), behind = vec_sub(first->min, second->max);
    Vec gaps = vec(max2(ahead.x, behind.x), max2(ahead.y, behind.y));
    double gap = max2(gaps.x, gaps.y), tied = gap - TIE_SHARE * band;
    int side = (ahead.x < tied) + (max2(ahead.x, ahead.y) < tied) + (max2(ahead.x, gaps.y) < tied);

    Box common = common_box(*first, *second);
    Vec middle = box_centre(common);
    const double xs[] = {first->max.x, middle.x, middle.x, first->min.x};
    const double ys[] = {middle.y, first->max.y, first->min.y, middle.y};
    result->normal = normals[side];
    result->point = vec(xs[side], ys[side]);
    if ((wanted & COLLIDE_FIELD_DISTANCE || fabs(gap) <= band) && gap > 0)
        gap = box_distance(*first, *second);
    if (fabs(gap) <= band)
        result->rect = rect_of_touch(common, result->point, band);
    return report_gap(gap, wanted, band, result);
}

bool uprights_region(const Shape *a, const Shape *b, collide_fields wanted, double band,
                     collide_result *result) {
    (void)wanted, (void)band;
    result->rect = box_to_rect(common_box(a->bounds, b->bounds));
    result->area = result->rect.w * result->rect.h;
    return true;
}
