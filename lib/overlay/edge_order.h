/* The order of a noded graph's edges along a sweep line. */
#ifndef COLLIDE_OVERLAY_EDGE_ORDER_H
#define COLLIDE_OVERLAY_EDGE_ORDER_H

#include "overlay/graph.h"

/* Whether a point lies above an edge, between whose ends it comes in the sweep. */
static inline bool point_is_above(const Graph *graph, const GraphEdge *edge, Vec point) {
    Vec from = graph_end(graph, edge, 0), to = graph_end(graph, edge, 1);
    if (point.y > max2(from.y, to.y) || point.y < min2(from.y, to.y))
        return point.y > from.y;
    if (!edge->arc)
        return vec_cross(vec_sub(to, from), vec_sub(point, from)) > 0;
    Track track = graph_track(graph, edge);
    return track_side(&track, point) > 0;
}

/* Of two edges that start at one vertex. If they also end at one, the middle of an arc decides. */
static inline bool edge_starts_above(const Graph *graph, const GraphEdge *edge, const GraphEdge *other) {
    if (edge->vertices[1] == other->vertices[1]) {
        const GraphEdge *curved = edge->arc ? edge : other;
        Track track = graph_track(graph, curved);
        Vec middle = track_over_chord(&track, vec_mid(track.ends[0], track.ends[1]));
        return curved == edge ? point_is_above(graph, other, middle) : !point_is_above(graph, edge, middle);
    }
    Vec end = graph_end(graph, edge, 1), other_end = graph_end(graph, other, 1);
    return vec_before(end, other_end) ? point_is_above(graph, other, end)
                                      : !point_is_above(graph, edge, other_end);
}

#endif
