/* Outlines overlap if they cross, if a piece of one lies inside the other solid by its winding number, or if
 * they run together round a common inside. Otherwise they touch if they intersect at all. */
#include "contact/classify.h"
#include "contact/pieces.h"
#include "math/area.h"

static double doubled_area_under(const PosedOutline *posed, const Piece *piece, Vec origin) {
    double sum = 0;
    for (Leg leg = piece_first_leg(posed, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, piece, &leg)) {
        sum += shoelace_term(origin, leg.ends[0], leg.ends[1]);
        const Arc *arc = posed_arc(posed, leg.edge);
        if (arc)
            sum += 2 * arc_bulge(arc, vec_sub(leg.ends[0], posed->pose.shift),
                                 vec_sub(leg.ends[1], posed->pose.shift));
    }
    return sum;
}

double common_area(const PosedPair *pair, const EdgeIntersections *intersections) {
    double sum = 0;
    bool has_origin = false;
    Vec origin = {0, 0}; /* on the common region, so that a small one loses no digits */
    Pieces pieces;
    LIST_INIT(&pieces);
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        pieces.count = 0;
        pieces_split(&pieces, pair, intersections, side, SPLIT_CROSSINGS);
        for (size_t i = 0; i < pieces.count; i++) {
            const Piece *piece = &pieces.items[i];
            if (piece->winding == 0 ||
                outline_kind(posed_pair_outline(pair, side), piece->edges[0]) != CHAIN_SOLID)
                continue;
            origin = has_origin ? origin : piece->ends[0];
            has_origin = true;
            sum += piece->winding * doubled_area_under(&pair->posed[side], piece, origin);
        }
    }
    LIST_FREE(&pieces);
    return 0.5 * sum;
}

static bool has_crossing(const PosedPair *pair, EdgeIntersections *intersections, Blockers *blockers) {
    bool any_degree = false;
    for (size_t i = 0; i < intersections->count; i++)
        any_degree |= intersections->items[i].where.degree != 0;
    if (!any_degree)
        return false;
    edge_intersections_cluster(intersections, pair);
    size_t found = 0;
    while (found < intersections->count && !edge_intersection_crosses(intersections, pair, found))
        found++;
    size_t count = 0;
    for (size_t i = found; i < intersections->count; i++)
        if (intersections->items[i].cluster == intersections->items[found].cluster && count++ < MAX_BLOCKERS)
            blockers->edge_pairs[count - 1] = intersections->items[i].edges;
    blockers->count = count <= MAX_BLOCKERS ? count : 0;
    return found < intersections->count;
}

static bool reaches_inside(const PosedPair *pair, const EdgeIntersections *intersections, Side side) {
    if (!posed_pair_outline(pair, !side)->has_solid)
        return false;
    Pieces pieces;
    LIST_INIT(&pieces);
    pieces_split(&pieces, pair, intersections, side, SPLIT_STRETCHES);
    bool inside = false;
    for (size_t i = 0; i < pieces.count && !inside; i++)
        inside = pieces.items[i].winding > 0;
    LIST_FREE(&pieces);
    return inside;
}

/* Two solids can overlap with neither outline inside the other, if those run the same way together, as two
 * copies of one shape do. They must then hold more area than a sliver within the band would. */
static bool share_their_inside(const PosedPair *pair, const EdgeIntersections *intersections) {
    double shared = 0;
    bool same_way = false;
    for (size_t i = 0; i < intersections->count; i++) {
        const EdgeIntersection *intersection = &intersections->items[i];
        if (!intersection->where.shared ||
            posed_pair_kind(pair, intersection->edges, SIDE_A) != CHAIN_SOLID ||
            posed_pair_kind(pair, intersection->edges, SIDE_B) != CHAIN_SOLID)
            continue;
        shared += vec_distance(intersection->where.on[SIDE_A][0], intersection->where.on[SIDE_A][1]);
        Track edge = posed_pair_edge(pair, intersection->edges, SIDE_B);
        same_way |= vec_dot(vec_sub(intersection->where.on[SIDE_B][1], intersection->where.on[SIDE_B][0]),
                            edge.axis) > 0;
    }
    return same_way && common_area(pair, intersections) > CLEAR_BANDS * pair->band * shared;
}

/* Outlines that do not meet have each chain wholly inside the other shape or outside it, so one point of a
 * lone chain tells whether it can be inside the other's box. */
static bool one_may_enclose(const PosedPair *pair) {
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        if (!posed_pair_outline(pair, side)->has_solid)
            continue;
        Obb outer = posed_obb(&pair->posed[side], 0);
        Vec point = vec_unturn(vec_sub(posed_point(&pair->posed[!side], 0), outer.centre), outer.axis);
        if (posed_pair_outline(pair, !side)->chain_count > 1 ||
            max2(fabs(point.x) - outer.half.x, fabs(point.y) - outer.half.y) <= pair->band)
            return true;
    }
    return false;
}

static collide_relation judge(const PosedPair *pair, EdgeIntersections *intersections, Blockers *blockers) {
    blockers->count = 0;
    if (intersections->count == 0 && !one_may_enclose(pair))
        return COLLIDE_APART;
    /* Every ring costs a winding number, so the side with fewer gets the first chance to settle it. */
    Side simpler =
        posed_pair_outline(pair, SIDE_B)->chain_count < posed_pair_outline(pair, SIDE_A)->chain_count
            ? SIDE_B
            : SIDE_A;
    if (has_crossing(pair, intersections, blockers) || reaches_inside(pair, intersections, simpler) ||
        reaches_inside(pair, intersections, !simpler) || share_their_inside(pair, intersections))
        return COLLIDE_OVERLAP;
    return intersections->count > 0 ? COLLIDE_TOUCH : COLLIDE_APART;
}

collide_relation classify_intersections(const PosedPair *pair, EdgeIntersections *intersections) {
    Blockers unused;
    return judge(pair, intersections, &unused);
}

collide_relation classify_blocked(const PosedPair *pair, Blockers *blockers) {
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    bool crosses = false;
    for (size_t i = 0; i < blockers->count && !crosses; i++)
        crosses = edge_intersections_add(&intersections, pair, blockers->edge_pairs[i]);
    if (!crosses) {
        intersections.count = 0;
        crosses = edge_intersections_gather(&intersections, pair, true);
    }
    collide_relation relation = COLLIDE_OVERLAP;
    if (crosses) {
        blockers->edge_pairs[0] = intersections.items[intersections.count - 1].edges;
        blockers->count = 1;
    } else {
        relation = judge(pair, &intersections, blockers);
    }
    LIST_FREE(&intersections);
    return relation;
}

collide_relation classify(const PosedPair *pair) {
    Blockers none;
    none.count = 0;
    return classify_blocked(pair, &none);
}
