#include "reach/locate.h"

#include "overlay/edge_order.h"
#include "shape/bvh.h"

static bool edge_is_reached(const Space *space, uint32_t edge) {
    return half_is_reached(space, 2 * edge) || half_is_reached(space, 2 * edge + 1);
}

void space_index(Space *space, Budget *budget) {
    const Graph *graph = space_graph(space);
    size_t count = 0;
    for (uint32_t i = 0; i < graph->edges.count; i++)
        count += edge_is_reached(space, i);
    if (count == 0)
        return;
    BvhItem *items = graph_allocate(graph, count, sizeof *items), *next = items;
    space->nodes = graph_allocate(graph, bvh_size(count), sizeof *space->nodes);
    space->order = graph_allocate(graph, count, sizeof *space->order);
    if (items && space->nodes && space->order) {
        for (uint32_t i = 0; i < graph->edges.count; i++) {
            const GraphEdge *edge = &graph->edges.items[i];
            if (edge_is_reached(space, i))
                *next++ = bvh_item(graph_end(graph, edge, 0), graph_end(graph, edge, 1), edge->arc, i);
        }
        if (!bvh_arrange_scattered(items, count, space->nodes, space->order))
            budget_fail(budget, COLLIDE_NO_MEMORY);
        for (size_t i = 0; i < count; i++)
            space->order[i] = items[space->order[i]].edge;
    }
    free(items);
}

Vec half_under(const Space *space, HalfEdge half, Vec point) {
    Track track = half_track(space, half & ~1U), upright = track_straight(point, point, vec(0, 1));
    if (track_is_curved(&track)) {
        Sample from = track_end(&track, 0), to = track_end(&track, 1);
        return track_crossing(&track, &from, &to, &upright).point;
    }
    Vec run = vec_sub(track.ends[1], track.ends[0]);
    return vec(point.x, track.ends[0].y + run.y * clamp((point.x - track.ends[0].x) / run.x, 0, 1));
}

Place space_place_on(const Space *space, uint32_t edge, Vec move) {
    HalfEdge half = 2 * edge;
    if (!half_is_reached(space, half) ||
        (half_is_reached(space, half + 1) && space->visits[half + 1].rank < space->visits[half].rank))
        half++;
    return (Place){move, move, half};
}

/* A ray cast straight down. */
typedef struct Locator {
    const Space *space;
    Vec point;
    const GraphEdge *floor, *on;
    double floor_level; /* no higher than the floor is below the point */
    int64_t steps;
} Locator;

/* Of two edges that the sweep line cuts at once. */
static bool is_higher(const Graph *graph, const GraphEdge *edge, const GraphEdge *other) {
    if (edge->vertices[0] == other->vertices[0])
        return edge_starts_above(graph, edge, other);
    return edge->vertices[0] > other->vertices[0] ? point_is_above(graph, other, graph_end(graph, edge, 0))
                                                  : !point_is_above(graph, edge, graph_end(graph, other, 0));
}

static void try_floor(Locator *locator, const GraphEdge *edge) {
    const Graph *graph = space_graph(locator->space);
    Vec from = graph_end(graph, edge, 0), to = graph_end(graph, edge, 1), point = locator->point, foot;
    if (aabb_near(aabb_of(from, to), aabb_of(point, point), locator->space->band)) {
        Track track = graph_track(graph, edge);
        if (track_is_near(&track, point, locator->space->band, &foot))
            locator->on = edge;
    }
    if (locator->on || vec_before(point, from) || !vec_before(point, to) ||
        !point_is_above(graph, edge, point) || (locator->floor && !is_higher(graph, edge, locator->floor)))
        return;
    locator->floor = edge;
    locator->floor_level = min2(from.y, to.y);
}

static void find_floor(Locator *locator, const BvhNode *node) {
    const Space *space = locator->space;
    Aabb ray = {{locator->point.x, locator->floor_level}, locator->point};
    locator->steps++;
    if (locator->on || !aabb_near(obb_aabb(&node->obb), ray, space->band))
        return;
    for (uint32_t i = node->first; i < node->first + node->count && !locator->on; i++)
        try_floor(locator, &space_graph(space)->edges.items[space->order[i]]);
    if (node->count > 0)
        return;
    const BvhNode *children = &space->nodes[node->first];
    bool higher = children[1].obb.centre.y > children[0].obb.centre.y;
    find_floor(locator, &children[higher]);
    find_floor(locator, &children[!higher]);
}

Place space_locate(const Space *space, Vec move, Budget *budget) {
    Locator locator = {space, move, NULL, NULL, -INFINITY, 0};
    if (space->nodes)
        find_floor(&locator, space->nodes);
    budget_spend(budget, locator.steps);
    const GraphEdge *edges = space_graph(space)->edges.items;
    if (locator.on)
        return space_place_on(space, (uint32_t)(locator.on - edges), move);
    HalfEdge half = locator.floor ? 2 * (HalfEdge)(locator.floor - edges) : NO_HALF_EDGE;
    if (!half_has_reached_face(space, half))
        return (Place){move, move, NO_HALF_EDGE};
    return (Place){move, half_under(space, half, move), half};
}

static bool intersect_edge(const Space *space, const TrackSearch *search, uint32_t index) {
    const Graph *graph = space_graph(space);
    const GraphEdge *edge = &graph->edges.items[index];
    if (!aabb_near(aabb_of(graph_end(graph, edge, 0), graph_end(graph, edge, 1)), track_aabb(search->track),
                   space->band))
        return true;
    Track track = graph_track(graph, edge);
    Intersection found[MAX_INTERSECTIONS];
    budget_spend(search->budget, edge->arc || track_is_curved(search->track) ? CURVE_STEPS : 2);
    for (int i = tracks_intersect(search->track, &track, space->band, found); i-- > 0;)
        if (!search->visit(search->context, index, &found[i]))
            return false;
    return true;
}

static bool may_meet(const Space *space, const Track *track, const Obb *obb) {
    return aabb_near(obb_aabb(obb), track_aabb(track), space->band) &&
           (track_is_curved(track) || fabs(vec_cross(track->axis, vec_sub(obb->centre, track->ends[0]))) <=
                                          obb_reach(obb, vec_left(track->axis)) + space->band);
}

static bool intersect_below(const Space *space, const TrackSearch *search, const BvhNode *node) {
    if (!budget_spend(search->budget, 1))
        return false;
    if (!may_meet(space, search->track, &node->obb))
        return true;
    for (uint32_t i = node->first; i < node->first + node->count; i++)
        if (!intersect_edge(space, search, space->order[i]))
            return false;
    return node->count > 0 || (intersect_below(space, search, &space->nodes[node->first]) &&
                               intersect_below(space, search, &space->nodes[node->first + 1]));
}

bool space_intersect(const Space *space, const TrackSearch *search) {
    return !space->nodes || intersect_below(space, search, space->nodes);
}
