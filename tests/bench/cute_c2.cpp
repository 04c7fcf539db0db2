/* cute_c2's manifold of two circles. The library is its header, so the test may be inlined. */
#include "bench/peers.h"

#include <vector>

#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#define CUTE_C2_IMPLEMENTATION
#include <cute_c2.h>

struct cute_circles {
    std::vector<float> radii;
};

cute_circles *cute_circles_new(const body_pair *pairs, size_t count) {
    auto *made = new cute_circles;
    for (const body_pair *pair = pairs; pair < pairs + count; pair++)
        made->radii.insert(made->radii.end(), {float(pair->a.radius), float(pair->b.radius)});
    return made;
}

void cute_answer_placed(const cute_circles *circles, const collide_placement *placements, tour order,
                        answer *answers) {
    auto circle = [&](size_t i) {
        return c2Circle{{float(placements[i].position.x), float(placements[i].position.y)},
                        circles->radii[i]};
    };
    c2Manifold found = {};
    for (size_t step = 0; step < order.length; step++) {
        size_t i = order.pairs[step];
        c2CircletoCircleManifold(circle(2 * i), circle(2 * i + 1), &found);
        answers[i] = {found.count > 0,
                      found.depths[0],
                      {found.n.x, found.n.y},
                      {found.contact_points[0].x, found.contact_points[0].y}};
    }
}

void cute_circles_free(cute_circles *circles) {
    delete circles;
}
