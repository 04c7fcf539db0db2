/* Where a solid is thinner than an anchor is long, as beside a sharp tip, the anchor would stick out on the
 * far side. So each is cast against the finished outline, and ends half way to the edge that it meets. */
#include "curve/intersect.h"
#include "overlay/steps.h"

/* A span from the anchor's foot meets it nowhere else. */
static bool may_block(const Outline *outline, uint32_t edge, const Track *anchor, double band) {
    const Vec *ends = &outline->points[edge];
    bool is_at_foot = vec_equal(ends[0], anchor->ends[0]) || vec_equal(ends[1], anchor->ends[0]);
    return aabb_near(aabb_of(ends[0], ends[1]), track_aabb(anchor), CLEAR_BANDS * band) &&
           (!is_at_foot || outline_arc(outline, edge)) && outline_kind(outline, edge) == CHAIN_SOLID;
}

/* How far the anchor gets, from its foot, before it meets a solid's edge below this node. */
static double room_below(const PosedOutline *posed, uint32_t index, const Track *anchor, const Graph *graph) {
    const Outline *outline = posed->outline;
    const BvhNode *node = &outline->nodes[index];
    double room = INFINITY;
    if (!budget_spend(graph->budget, 1) || !aabb_near(obb_aabb(&node->obb), track_aabb(anchor), graph->band))
        return room;
    for (uint32_t child = 0; child < 2 && node->count == 0; child++)
        room = min2(room, room_below(posed, node->first + child, anchor, graph));
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        if (!may_block(outline, outline->order[i], anchor, graph->band))
            continue;
        Track edge = posed_edge(posed, outline->order[i]);
        Intersection found[MAX_INTERSECTIONS];
        for (int k = tracks_intersect(anchor, &edge, graph->band, found); k-- > 0;)
            if (!found[k].near_end[SIDE_A][0])
                room = min2(room, track_along(anchor, found[k].on[SIDE_A][0]));
    }
    return room;
}

bool shorten_anchor(const Graph *graph, const Outline *outline, Vec foot, Vec *tip) {
    PosedOutline posed = posed_identity(outline);
    Track anchor = track_of_span(foot, *tip);
    double room = room_below(&posed, 0, &anchor, graph);
    if (room < INFINITY)
        *tip = vec_step(foot, anchor.axis, 0.5 * room);
    return room < INFINITY;
}
