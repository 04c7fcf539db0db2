/* CGAL's search for all pairs of boxes. */
#include "bench/peers.h"

#include <vector>

#include <CGAL/box_intersection_d.h>

using CgalBox = CGAL::Box_intersection_d::Box_d<double, 2>;

struct cgal_boxes {
    std::vector<CgalBox> items;
};

cgal_boxes *cgal_new(const collide_rect *rects, size_t count) {
    auto *made = new cgal_boxes;
    made->items.reserve(count);
    for (const collide_rect *r = rects; r < rects + count; r++)
        made->items.emplace_back(CGAL::Bbox_2(r->x, r->y, r->x + r->w, r->y + r->h));
    return made;
}

tally cgal_pairs(cgal_boxes *boxes, int cutoff) {
    tally total = {0, 0};
    size_t first = boxes->items.front().id(); /* CGAL numbers boxes as they are made */
    auto visit = [&](const CgalBox &a, const CgalBox &b) {
        tally_add(&total, a.id() - first, b.id() - first);
    };
    CGAL::box_self_intersection_d(boxes->items.begin(), boxes->items.end(), visit, std::ptrdiff_t(cutoff));
    return total;
}

void cgal_free(cgal_boxes *boxes) {
    delete boxes;
}
