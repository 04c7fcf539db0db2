/* An outline in a pose, whose edges and boxes are placed as they are asked for. */
#ifndef COLLIDE_SHAPE_BODY_H
#define COLLIDE_SHAPE_BODY_H

#include "curve/meet.h"
#include "shape/outline.h"

/* Only outlines without arcs are turned by the pose: turning an arc would break its monotony. */
typedef struct Body {
    const Outline *outline;
    Pose pose;
} Body;

/* A bounded shape in a pose. The body may use `tracing`. */
Body body_of_shape(const Shape *shape, Pose pose, Tracing *tracing);

/* The part of a ray or a line between two distances from its origin. A ray keeps at least its start. */
Shape shape_clipped(const Shape *shape, double from, double to);

static inline Body body_of_outline(const Outline *outline) {
    return (Body){outline, pose_still()};
}

static inline Vec body_point(const Body *body, uint32_t index) {
    Vec point = body->outline->points[index];
    return pose_turns(body->pose) ? pose_apply(body->pose, point) : vec_add(point, body->pose.shift);
}

static inline const Arc *body_arc(const Body *body, uint32_t edge) {
    const Arc *arcs = body->outline->arcs;
    return arcs && arcs[edge].curve ? &arcs[edge] : NULL;
}

/* The unit tangent at the start (end 0) or the end of an edge. */
static inline Vec body_tangent(const Body *body, uint32_t edge, int end) {
    const Arc *arc = body_arc(body, edge);
    return arc ? arc->tangents[end] : vec_turn(body->outline->directions[edge], body->pose.turn);
}

static inline Track body_edge(const Body *body, uint32_t edge) {
    const Arc *arc = body_arc(body, edge);
    if (arc)
        return track_of_arc(arc, body->pose.shift);
    return track_straight(body_point(body, edge), body_point(body, edge + 1), body_tangent(body, edge, 0));
}

static inline Box body_edge_box(const Body *body, uint32_t edge) {
    return box_of(body_point(body, edge), body_point(body, edge + 1));
}

static inline Frame body_frame(const Body *body, uint32_t node) {
    Frame frame = body->outline->nodes[node].frame;
    if (!pose_turns(body->pose))
        return (Frame){vec_add(frame.centre, body->pose.shift), frame.axis, frame.half};
    return (Frame){pose_apply(body->pose, frame.centre), vec_turn(frame.axis, body->pose.turn), frame.half};
}

/* How often the outline winds about a vertex of the shape on `side`. It agrees with the degrees of
 * tracks_meet, even for a vertex on the outline. Adds the boxes it tested to *steps. */
int body_winding(const Body *body, Vec vertex, Side side, int64_t *steps);

#endif
