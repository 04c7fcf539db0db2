#include "shape/body.h"

Body body_of_shape(const Shape *shape, Pose pose, Tracing *tracing) {
    if (shape_has_path(shape))
        return (Body){shape->as.path.outline, pose};
    return (Body){trace_shape(tracing, shape, pose.turn), {{1, 0}, pose.shift}};
}

Shape shape_clipped(const Shape *shape, double from, double to) {
    const Endless *endless = &shape->as.endless;
    if (shape->form == FORM_RAY) {
        to = max2(to, 0.25 * (to - from));
        from = max2(from, 0);
    }
    Shape clipped = *shape;
    clipped.form = FORM_SEGMENT;
    clipped.as.stick =
        (Stick){vec_step(endless->origin, endless->direction, from),
                vec_step(endless->origin, endless->direction, to), endless->direction, to - from, 0};
    clipped.bounds = box_of(clipped.as.stick.from, clipped.as.stick.to);
    return clipped;
}

static int winding_under(const Body *body, uint32_t index, Vec vertex, Side side, int64_t *steps) {
    const Node *node = &body->outline->nodes[index];
    Frame frame = body_frame(body, index);
    Vec offset = vec_sub(vertex, frame.centre);
    double rounding = 1e-15 * (vec_max_abs(frame.centre) + vec_max_abs(frame.half));
    double past = side == SIDE_A ? offset.y : -offset.y; /* A's vertices look up, and B's down */
    ++*steps;
    if (fabs(offset.x) > frame_reach(&frame, vec(1, 0)) + rounding ||
        past > frame_reach(&frame, vec(0, 1)) + rounding)
        return 0;
    if (node->count == 0)
        return winding_under(body, node->first, vertex, side, steps) +
               winding_under(body, node->first + 1, vertex, side, steps);
    int winding = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        Track edge = body_edge(body, body->outline->order[node->first + i]);
        winding += track_winding(&edge, vertex, side);
    }
    return winding;
}

int body_winding(const Body *body, Vec vertex, Side side, int64_t *steps) {
    return winding_under(body, 0, vertex, side, steps);
}
