#include "shape/posed_outline.h"

PosedOutline posed_shape(const Shape *shape, Pose pose, Tracing *tracing) {
    if (shape_has_poly(shape))
        return (PosedOutline){shape->as.poly.outline, pose};
    return (PosedOutline){trace_shape(tracing, shape, pose.turn), {{1, 0}, pose.shift}};
}

static int winding_under(const PosedOutline *posed, uint32_t index, Vec vertex, Side side, int64_t *steps) {
    const BvhNode *node = &posed->outline->nodes[index];
    Obb obb = posed_obb(posed, index);
    Vec offset = vec_sub(vertex, obb.centre);
    double rounding = FORMULA_ROUNDING * (vec_max_abs(obb.centre) + vec_max_abs(obb.half));
    double past = side == SIDE_A ? offset.y : -offset.y; /* A's vertices look up, and B's down */
    ++*steps;
    if (fabs(offset.x) > obb_reach(&obb, vec(1, 0)) + rounding ||
        past > obb_reach(&obb, vec(0, 1)) + rounding)
        return 0;
    if (node->count == 0)
        return winding_under(posed, node->first, vertex, side, steps) +
               winding_under(posed, node->first + 1, vertex, side, steps);
    int winding = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        Track edge = posed_edge(posed, posed->outline->order[node->first + i]);
        winding += track_winding(&edge, vertex, side);
    }
    return winding;
}

int posed_winding(const PosedOutline *posed, Vec vertex, Side side, int64_t *steps) {
    return winding_under(posed, 0, vertex, side, steps);
}
