/* Clipper2's Boolean operations, on whole numbers with eight decimals. */
#include "bench/peers.h"

#include <clipper2/clipper.h>

using namespace Clipper2Lib;

namespace {
const double FACTOR = 1e8;
}

struct clipper_paths {
    Paths64 paths;
};

clipper_paths *clipper_new(const collide_ring *rings, size_t count) {
    auto *made = new clipper_paths;
    for (const collide_ring *ring = rings; ring < rings + count; ring++) {
        Path64 &path = made->paths.emplace_back();
        for (const collide_vec *at = ring->points; at < ring->points + ring->count; at++)
            path.emplace_back(at->x * FACTOR, at->y * FACTOR);
    }
    return made;
}

double clipper_area(const clipper_paths *a, const clipper_paths *b) {
    return Area(b ? Intersect(a->paths, b->paths, FillRule::NonZero) : Union(a->paths, FillRule::NonZero)) /
           (FACTOR * FACTOR);
}

void clipper_free(clipper_paths *paths) {
    delete paths;
}
