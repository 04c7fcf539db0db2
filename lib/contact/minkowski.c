/* Two edges rest on each other vertex to edge, or tangent to tangent where both are curved. A move is a point
 * of A less a point of B, so each way gives one track. */
#include "contact/minkowski.h"

typedef struct Vertex {
    Side side;
    Vec point;
    Vec in, out;    /* the unit tangents on the way in and out, unless it is free to rest on any line */
    bool own_solid; /* it belongs to a solid */
    bool on_solid;  /* the edge it rests on does */
} Vertex;

/* Whether both of the vertex's edges stay off a line, and outside it if a solid lies to its left. Far from
 * the origin, rounding tilts an edge that lies along the line. */
static inline bool rests_on(const Vertex *vertex, Vec direction) {
    double back = -vec_cross(direction, vertex->in), ahead = vec_cross(direction, vertex->out);
    if (!vertex->on_solid)
        return max2(back, ahead) <= SAME_NORMAL_ANGLE || min2(back, ahead) >= -SAME_NORMAL_ANGLE;
    bool same_way =
        vertex->own_solid && vec_dot(vertex->in, direction) > 0 && vec_dot(vertex->out, direction) > 0;
    return max2(back, ahead) <= SAME_NORMAL_ANGLE && !same_way;
}

static Track moves_along(const Vertex *vertex, const Track *edge) {
    return vertex->side == SIDE_A ? track_mapped(edge, vertex->point, -1)
                                  : track_mapped(edge, vec_neg(vertex->point), 1);
}

/* The parts of a curved edge whose directions lie within the turn that the vertex makes. */
static int tracks_on_arc(const Vertex *vertex, const Track *edge, Track *tracks) {
    if (vec_equal(vertex->in, vertex->out))
        return 0;
    double low = track_least_slope(edge), high = track_greatest_slope(edge);
    double in, out;
    if (!track_has_direction(edge, vertex->in, &in))
        in = low;
    if (!track_has_direction(edge, vertex->out, &out))
        out = low;
    double limits[4] = {low, min2(in, out), max2(in, out), high};
    int count = 0;
    for (int i = 0; i < 3; i++) {
        if (limits[i] == limits[i + 1] ||
            !rests_on(vertex, direction_of_slope(edge->axis, 0.5 * (limits[i] + limits[i + 1]))))
            continue;
        Sample from = {.slope = limits[i], .point = track_point(edge, limits[i])},
               to = {.slope = limits[i + 1], .point = track_point(edge, limits[i + 1])};
        Track part = track_between(edge, &from, &to);
        tracks[count++] = moves_along(vertex, &part);
    }
    return count;
}

/* Solids rest on each other only where their edges run opposite ways. */
static bool may_rest_tangent(const PosedPair *pair, EdgePair edges) {
    Vec axes[2];
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        if (posed_pair_kind(pair, edges, side) != CHAIN_SOLID)
            return true;
        const Arc *arc = posed_arc(&pair->posed[side], edges.of[side]);
        axes[side] = arc ? arc->axis : posed_tangent(&pair->posed[side], edges.of[side], 0);
    }
    return vec_dot(axes[SIDE_A], axes[SIDE_B]) < 0;
}

/* At least one of the edges is curved. */
static int tangent_tracks(const PosedPair *pair, EdgePair edges, Track *tracks) {
    const Track both[2] = {posed_pair_edge(pair, edges, SIDE_A), posed_pair_edge(pair, edges, SIDE_B)};
    const Track *a = &both[SIDE_A], *b = &both[SIDE_B];
    if (track_is_curved(a) != track_is_curved(b)) {
        Side curved = track_is_curved(a) ? SIDE_A : SIDE_B;
        double slope;
        if (!track_has_direction(&both[curved], both[!curved].axis, &slope))
            return 0;
        Vertex tangency = {.side = curved, .point = track_point(&both[curved], slope)};
        tracks[0] = moves_along(&tangency, &both[!curved]);
        return 1;
    }
    Track difference;
    if (!track_difference(a, b, &difference))
        return 0;
    double negligible = NEGLIGIBLE_SHARE * pair->band;
    Sample cuts[MAX_SCAN_CUTS];
    int count = track_cusps(&difference, negligible, cuts) - 1;
    for (int i = 0; i < count; i++) {
        tracks[i] = track_between(&difference, &cuts[i], &cuts[i + 1]);
        if (track_chord(&tracks[i]) <= 4 * negligible) /* the arcs fit each other, and the rest is rounding */
            tracks[i] = track_straight(cuts[i].point, cuts[i].point, cuts[i].tangent);
    }
    return count;
}

/* Of one end of this side's edge, on the other edge. Most have none, so the edges are placed last. */
__attribute__((always_inline)) static inline int
vertex_tracks(const PosedPair *pair, EdgePair edges, Side side, int end, TrackFilter filter, Track *tracks) {
    const PosedOutline *posed = &pair->posed[side], *other = &pair->posed[!side];
    uint32_t neighbour = outline_neighbour(posed->outline, edges.of[side], end);
    bool is_free = neighbour == NO_EDGE || filter == TRACKS_ALL;
    Vertex vertex = {.side = side};
    if (!is_free) {
        if (end == 1)
            return 0;
        vertex.in = posed_tangent(posed, neighbour, 1);
        vertex.out = posed_tangent(posed, edges.of[side], 0);
        is_free = posed->outline->arcs &&
                  outline_has_tip(posed->outline, neighbour, edges.of[side], vertex.in, vertex.out);
    }
    if (!is_free) {
        vertex.own_solid = posed_pair_kind(pair, edges, side) == CHAIN_SOLID;
        if (vertex.own_solid && vec_cross(vertex.in, vertex.out) < -ROUNDING_ANGLE)
            return 0; /* nothing rests on an inner corner alone */
        vertex.on_solid = posed_pair_kind(pair, edges, !side) == CHAIN_SOLID;
        if (!posed_arc(other, edges.of[!side]) &&
            !rests_on(&vertex, posed_tangent(other, edges.of[!side], 0)))
            return 0;
    }
    vertex.point = posed_point(posed, edges.of[side] + (uint32_t)end);
    Track edge = posed_pair_edge(pair, edges, !side);
    if (!is_free && track_is_curved(&edge))
        return tracks_on_arc(&vertex, &edge, tracks);
    tracks[0] = moves_along(&vertex, &edge);
    return 1;
}

/* An anchor is buried but for its foot. The tracks of the rest would lie half a band beside true ones, and
 * spoil their ties. */
static int anchor_tracks(const PosedPair *pair, EdgePair edges, Side side, TrackFilter filter,
                         Track *tracks) {
    const Chain *chain = outline_chain(posed_pair_outline(pair, side), edges.of[side]);
    budget_spend(pair->budget, 3);
    if (outline_is_anchor(posed_pair_outline(pair, !side), edges.of[!side]))
        return 0;
    return vertex_tracks(pair, edges, side, chain->anchored[0] && edges.of[side] == chain->first, filter,
                         tracks);
}

int contact_tracks(const PosedPair *pair, EdgePair edges, TrackFilter filter,
                   Track tracks[MAX_CONTACT_TRACKS]) {
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (outline_is_anchor(posed_pair_outline(pair, side), edges.of[side]))
            return anchor_tracks(pair, edges, side, filter, tracks);
    int count = 0, arc_count = 0;
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        count += vertex_tracks(pair, edges, side, 0, filter, tracks + count);
        count += vertex_tracks(pair, edges, side, 1, filter, tracks + count);
        arc_count += posed_arc(&pair->posed[side], edges.of[side]) != NULL;
    }
    if (arc_count > 0 && (filter == TRACKS_ALL || may_rest_tangent(pair, edges)))
        count += tangent_tracks(pair, edges, tracks + count);
    INVARIANT(count <= MAX_CONTACT_TRACKS);
    budget_spend(pair->budget, 3 + 10 * arc_count);
    return count;
}

Fan fan_of_edge(const PosedOutline *posed, uint32_t edge) {
    if (outline_kind(posed->outline, edge) != CHAIN_SOLID)
        return (Fan){.is_full = true};
    uint32_t before = outline_neighbour(posed->outline, edge, 0);
    Vec in = posed_tangent(posed, before, 1), out = posed_tangent(posed, edge, 0);
    Fan fan = {vec_cross(in, out) > 0 ? in : out, out,
               outline_has_tip(posed->outline, before, edge, in, out)};
    const Arc *arc = posed_arc(posed, edge);
    if (arc && arc->bend > 0)
        fan.left = arc->tangents[1];
    else if (arc && vec_cross(arc->tangents[1], fan.right) > 0)
        fan.right = arc->tangents[1];
    fan.is_full |= vec_cross(fan.right, fan.left) < CONTACT_ANGLE && vec_dot(fan.right, fan.left) < 0.5;
    return fan;
}
