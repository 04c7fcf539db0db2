#include "shape/posed_outline.h"

#include <stdlib.h>

PosedOutline posed_shape(const Shape *shape, Pose pose, Tracing *tracing) {
    if (shape_has_poly(shape))
        return (PosedOutline){shape->as.poly.outline,
                              shape->is_placed ? pose_compose(pose, shape->as.poly.pose) : pose};
    return (PosedOutline){trace_shape(tracing, shape, pose.turn), {{1, 0}, pose.shift}};
}

PosedOutline posed_shape_turned(const Shape *shape, Pose pose, Tracing *tracing, Outline **copy,
                                Budget *budget) {
    PosedOutline posed = posed_shape(shape, pose, tracing);
    const Outline *outline = posed.outline;
    pose = posed.pose;
    if (shape->form == FORM_TILES)
        budget_fail(budget, COLLIDE_INVALID);
    if (!outline->arcs || !pose_turns(pose))
        return posed;
    free(*copy);
    *copy = budget_spend(budget, (int64_t)CURVE_STEPS * outline_edge_count(outline))
                ? outline_turned(outline, (Pose){pose.turn, {0, 0}}, shape->scale)
                : NULL;
    if (!*copy)
        budget_fail(budget, COLLIDE_NO_MEMORY);
    return (PosedOutline){*copy ? *copy : outline, {{1, 0}, pose.shift}};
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
        uint32_t edge = posed->outline->order[node->first + i];
        if (outline_kind(posed->outline, edge) != CHAIN_SOLID)
            continue;
        Track track = posed_edge(posed, edge);
        winding += track_winding(&track, vertex, side);
    }
    return winding;
}

int posed_winding(const PosedOutline *posed, Vec vertex, Side side, int64_t *steps) {
    return winding_under(posed, 0, vertex, side, steps);
}
