/* An outline in a pose, whose edges and boxes are placed as they are asked for. */
#ifndef COLLIDE_SHAPE_POSED_OUTLINE_H
#define COLLIDE_SHAPE_POSED_OUTLINE_H

#include "curve/intersect.h"
#include "math/budget.h"
#include "shape/outline.h"

/* Only outlines without arcs are turned by the pose: turning an arc would break its monotony. */
typedef struct PosedOutline {
    const Outline *outline;
    Pose pose;
} PosedOutline;

/* A bounded shape in a pose, which together with its own must not turn stored arcs. The result may use
 * `tracing`. */
PosedOutline posed_shape(const Shape *shape, Pose pose, Tracing *tracing);

/* The same for any pose. It frees *copy, which is NULL at first, and may leave a new one there. */
PosedOutline posed_shape_turned(const Shape *shape, Pose pose, Tracing *tracing, Outline **copy,
                                Budget *budget);

static inline PosedOutline posed_identity(const Outline *outline) {
    return (PosedOutline){outline, pose_still()};
}

static inline Vec posed_point(const PosedOutline *posed, uint32_t index) {
    Vec point = posed->outline->points[index];
    return pose_turns(posed->pose) ? pose_apply(posed->pose, point) : vec_add(point, posed->pose.shift);
}

static inline const Arc *posed_arc(const PosedOutline *posed, uint32_t edge) {
    INVARIANT(!posed->outline->arcs || !pose_turns(posed->pose));
    return outline_arc(posed->outline, edge);
}

/* The unit tangent at the start (end 0) or the end of an edge. */
static inline Vec posed_tangent(const PosedOutline *posed, uint32_t edge, int end) {
    const Arc *arc = posed_arc(posed, edge);
    return arc ? arc->tangents[end] : vec_turn(posed->outline->directions[edge], posed->pose.turn);
}

static inline Track posed_edge(const PosedOutline *posed, uint32_t edge) {
    const Arc *arc = posed_arc(posed, edge);
    if (arc)
        return track_of_arc(arc, posed->pose.shift);
    return track_straight(posed_point(posed, edge), posed_point(posed, edge + 1),
                          posed_tangent(posed, edge, 0));
}

static inline Aabb posed_edge_aabb(const PosedOutline *posed, uint32_t edge) {
    return aabb_of(posed_point(posed, edge), posed_point(posed, edge + 1));
}

static inline Obb posed_obb(const PosedOutline *posed, uint32_t node) {
    Obb obb = posed->outline->nodes[node].obb;
    if (!pose_turns(posed->pose))
        return (Obb){vec_add(obb.centre, posed->pose.shift), obb.axis, obb.half};
    return pose_obb(posed->pose, &obb);
}

/* The winding number, by a ray cast: how often the solid chains wind about a vertex of the shape on `side`.
 * It agrees with the degrees of tracks_intersect, even for a vertex on the outline. Adds the boxes it tested
 * to *steps. */
int posed_winding(const PosedOutline *posed, Vec vertex, Side side, int64_t *steps);

#endif
