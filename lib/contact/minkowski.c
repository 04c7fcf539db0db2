/* Two edges rest on each other vertex to edge, or tangent to tangent where both are curved. A move is a point
 * of A less a point of B, so each way gives one track. */
#include "contact/minkowski.h"

typedef struct Vertex {
    Side side;
    Vec point;
    bool is_free;   /* it can rest on a line of any direction */
    Vec in, out;    /* otherwise: the unit tangents on the way in and out */
    bool own_solid; /* it belongs to a solid */
    bool on_solid;  /* the edge it rests on does */
} Vertex;

/* Whether both of the vertex's edges stay off a line, and outside it if a solid lies to its left. */
static bool rests_on(const Vertex *vertex, Vec direction) {
    double back = -vec_cross(direction, vertex->in), ahead = vec_cross(direction, vertex->out);
    if (!vertex->on_solid)
        return max2(back, ahead) <= ROUNDING_ANGLE || min2(back, ahead) >= -ROUNDING_ANGLE;
    bool same_way =
        vertex->own_solid && vec_dot(vertex->in, direction) > 0 && vec_dot(vertex->out, direction) > 0;
    return max2(back, ahead) <= ROUNDING_ANGLE && !same_way;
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
        Sample from = track_sample(edge, limits[i], NULL), to = track_sample(edge, limits[i + 1], NULL);
        Track part = track_between(edge, &from, &to);
        tracks[count++] = moves_along(vertex, &part);
    }
    return count;
}

static int vertex_tracks(const Vertex *vertex, const Track *edge, Track *tracks) {
    if (!vertex->is_free) {
        if (vertex->own_solid && vec_cross(vertex->in, vertex->out) < -ROUNDING_ANGLE)
            return 0; /* nothing rests on an inner corner alone */
        if (track_is_curved(edge))
            return tracks_on_arc(vertex, edge, tracks);
        if (!rests_on(vertex, edge->axis))
            return 0;
    }
    tracks[0] = moves_along(vertex, edge);
    return 1;
}

static int tangent_tracks(const Track edges[2], double negligible, Track *tracks) {
    const Track *a = &edges[SIDE_A], *b = &edges[SIDE_B];
    if (track_is_curved(a) != track_is_curved(b)) {
        Side curved = track_is_curved(a) ? SIDE_A : SIDE_B;
        double slope;
        if (!track_has_direction(&edges[curved], edges[!curved].axis, &slope))
            return 0;
        Vertex tangency = {.side = curved, .point = track_sample(&edges[curved], slope, NULL).point};
        tracks[0] = moves_along(&tangency, &edges[!curved]);
        return 1;
    }
    Track difference;
    if (!track_is_curved(a) || !track_difference(a, b, &difference))
        return 0;
    Sample cuts[MAX_SCAN_CUTS];
    int count = track_cusps(&difference, negligible, cuts) - 1;
    for (int i = 0; i < count; i++) {
        tracks[i] = track_between(&difference, &cuts[i], &cuts[i + 1]);
        if (track_chord(&tracks[i]) <= 4 * negligible) /* the arcs fit each other, and the rest is rounding */
            tracks[i] = track_straight(cuts[i].point, cuts[i].point, cuts[i].tangent);
    }
    return count;
}

int contact_tracks(const PosedPair *pair, EdgePair edges, TrackFilter filter,
                   Track tracks[MAX_CONTACT_TRACKS]) {
    Track both[2] = {posed_pair_edge(pair, edges, SIDE_A), posed_pair_edge(pair, edges, SIDE_B)};
    bool solid[2] = {posed_pair_kind(pair, edges, SIDE_A) == CHAIN_SOLID,
                     posed_pair_kind(pair, edges, SIDE_B) == CHAIN_SOLID};
    int count = 0;
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        const PosedOutline *posed = &pair->posed[side];
        for (int end = 0; end < 2; end++) {
            uint32_t neighbour = outline_neighbour(posed->outline, edges.of[side], end);
            Vertex vertex = {.side = side, .point = both[side].ends[end]};
            vertex.is_free = neighbour == NO_EDGE || filter == TRACKS_ALL;
            if (!vertex.is_free) {
                if (end == 1)
                    continue;
                vertex.in = posed_tangent(posed, neighbour, 1);
                vertex.out = posed_tangent(posed, edges.of[side], 0);
                /* Snapping may turn the tip of a horn the wrong way, which must not make it an inner corner.
                 */
                vertex.is_free = posed->outline->arcs && vec_dot(vertex.in, vertex.out) < CUSP_COSINE;
                vertex.own_solid = solid[side];
                vertex.on_solid = solid[!side];
            }
            count += vertex_tracks(&vertex, &both[!side], tracks + count);
        }
    }
    bool solids = solid[SIDE_A] && solid[SIDE_B];
    if (filter == TRACKS_ALL || !solids || vec_dot(both[SIDE_A].axis, both[SIDE_B].axis) < 0)
        count += tangent_tracks(both, NEGLIGIBLE_SHARE * pair->band, tracks + count);
    INVARIANT(count <= MAX_CONTACT_TRACKS);
    budget_spend(pair->budget, 3 + 10 * (both[SIDE_A].arc_count + both[SIDE_B].arc_count));
    return count;
}
