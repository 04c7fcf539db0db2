#include "contact/junctions.h"

static int compare_ends(const void *first, const void *second) {
    return compare_vecs(((const EdgeEnd *)first)->vertex, ((const EdgeEnd *)second)->vertex);
}

void junctions_find(Junctions *junctions, const PosedPair *pair, const EdgeIntersections *intersections,
                    Side side) {
    const Outline *outline = posed_pair_outline(pair, side);
    if (intersections->count < 4) /* two wedges have four edges */
        return;
    for (const EdgeIntersection *at = intersections->items; at < intersections->items + intersections->count;
         at++)
        for (int end = 0; end < 2 && posed_pair_kind(pair, at->edges, side) == CHAIN_SOLID; end++)
            if (at->where.near_end[side][end])
                LIST_PUSH(
                    junctions,
                    ((EdgeEnd){outline->points[at->edges.of[side] + (uint32_t)end], at->edges.of[side], end}),
                    pair->budget);
    LIST_SORT(junctions, compare_ends);
}

uint32_t junctions_neighbour(const Junctions *junctions, const PosedOutline *posed, uint32_t edge, int end) {
    uint32_t own = outline_neighbour(posed->outline, edge, end), across = own;
    if (junctions->count == 0 || outline_kind(posed->outline, edge) != CHAIN_SOLID)
        return own;
    const EdgeEnd key = {.vertex = posed->outline->points[edge + (uint32_t)end]}, *items = junctions->items;
    const EdgeEnd *at = bsearch(&key, items, junctions->count, sizeof key, compare_ends);
    while (at && at > items && vec_equal(at[-1].vertex, key.vertex))
        at--;
    double least = INFINITY;
    for (; at && at < items + junctions->count && vec_equal(at->vertex, key.vertex); at++) {
        if (at->end == end || at->edge == own)
            continue;
        /* From the edge that arrives, anticlockwise through the gap to the one that leaves. */
        Vec back = vec_neg(posed_tangent(posed, end ? edge : at->edge, 1));
        Vec turn = vec_unturn(posed_tangent(posed, end ? at->edge : edge, 0), back);
        double angle = atan2(turn.y, turn.x);
        angle += angle < -CONTACT_ANGLE ? 2 * PI : 0;
        across = angle < least ? at->edge : across;
        least = min2(least, angle);
    }
    return across;
}
