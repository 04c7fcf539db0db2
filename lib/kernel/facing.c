#include "kernel/facing.h"

bool hull_facing_edge(const Shape *shape, Vec direction, FacingEdge *edge) {
    Hull hull;
    if (!hull_init(&hull, shape, vec(0, 0)))
        return false;
    uint32_t best = 0;
    uint32_t step = shape_has_capsule(shape) ? 2 : 1; /* a capsule's ends are no edges */
    for (uint32_t i = step; i < hull.count; i += step)
        best = edge_faces_better(direction, hull.directions[i], hull.directions[best]) ? i : best;
    uint32_t next = best + 1 < hull.count ? best + 1 : 0;
    *edge = (FacingEdge){{hull.corners[best], hull.corners[next]}, {best, next}, hull.radius};
    return true;
}

/* It names the corners at that end of both edges, so it stays whichever of the two is clipped. */
static uint32_t feature_id(const FacingEdge *a, const FacingEdge *b, int end) {
    return a->corners[end] << 16 | (b->corners[!end] & 0xffff);
}

static double height_at(Vec from, Vec to, double along) {
    return from.x + (to.x - from.x) * ((along - from.y) / (to.y - from.y));
}

/* An edge that runs along the normal faces nothing. */
static bool lies_across(const Vec ends[2]) {
    return ends[1].y - ends[0].y > MAX_BLUR_ANGLE * fabs(ends[1].x - ends[0].x);
}

collide_manifold manifold_of_edges(const FacingEdge *a, const FacingEdge *b, KernelContact contact,
                                   double band) {
    Vec normal = vec(contact.normal[0], contact.normal[1]), origin = vec(contact.point[0], contact.point[1]);
    /* In this frame x runs along the normal, and both edges run toward +y. */
    Vec on_a[2], on_b[2];
    for (int end = 0; end < 2; end++) {
        on_a[end] = vec_unturn(vec_sub(a->ends[end], origin), normal);
        on_b[end] = vec_unturn(vec_sub(b->ends[!end], origin), normal);
    }
    double along[2] = {max2(on_a[0].y, on_b[0].y), min2(on_a[1].y, on_b[1].y)};
    double depth = 0 - contact.gap, tolerance = SAME_PLACE_BANDS * band;
    collide_manifold manifold = {.count = 2};
    double blur = sqrt(DISTINCT_BANDS * band * (a->radius + b->radius)); /* of a round contact */
    if (along[1] - along[0] > tolerance + blur && lies_across(on_a) && lies_across(on_b)) {
        for (int end = 0; end < 2; end++) {
            double height = height_at(on_b[0], on_b[1], along[end]) - b->radius;
            double sunk = height_at(on_a[0], on_a[1], along[end]) + a->radius - height;
            manifold.points[end] =
                (collide_manifold_point){vec_add(origin, vec_turn(vec(height, along[end]), normal)),
                                         fabs(sunk - depth) <= band ? depth : sunk};
            manifold.ids[end] = feature_id(a, b, end);
        }
        /* Otherwise they meet on a curve, and not on these edges. */
        if (fabs(max2(manifold.points[0].depth, manifold.points[1].depth) - depth) <= tolerance)
            return manifold;
    }
    int nearer = fabs(along[1]) + tolerance < fabs(along[0]);
    return (collide_manifold){{{vec_step(origin, normal, -depth), depth}}, {feature_id(a, b, nearer)}, 1};
}
