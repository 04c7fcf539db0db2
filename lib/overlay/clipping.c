/* As in Weiler and Atherton: the pieces of each outline that lie inside the other follow each other from
 * crossing to crossing. The rings are put in the overlay's order, so that both give the same path. */
#include "overlay/clipping.h"

#include "contact/pieces.h"
#include "curve/reshape.h"
#include "math/point_order.h"
#include "overlay/chains.h"

/* Links in a row. */
typedef struct Ring {
    uint32_t first, end;
    bool starts_on_b; /* and goes on along A */
} Ring;

typedef struct RingClipper {
    const PosedPair *pair;
    Pieces pieces;
    size_t first_of_b;
    LIST(NumberedPoint, 32) starts; /* of the pieces that are inside, and later of the rings */
    LIST(Link, 32) links;
    LIST(Ring, 8) rings;
    OwnedArc *arcs; /* those that had to be cut or shifted */
    size_t arc_count;
} RingClipper;

static bool only_cross(const PosedPair *pair, const EdgeIntersections *intersections) {
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (!outline_is_all_solid(posed_pair_outline(pair, side)) || posed_pair_outline(pair, side)->has_seal)
            return false;
    for (size_t i = 0; i < intersections->count; i++) {
        const Intersection *at = &intersections->items[i].where;
        if (at->degree == 0 || intersection_has_end(at, SIDE_A) || intersection_has_end(at, SIDE_B) ||
            !vec_equal(at->on[SIDE_A][0], at->on[SIDE_B][0]))
            return false;
    }
    return true;
}

static const PosedOutline *outline_of(const RingClipper *clipper, size_t piece) {
    return &clipper->pair->posed[piece >= clipper->first_of_b];
}

static void sort_starts(RingClipper *clipper) {
    size_t count = clipper->starts.count;
    for (size_t i = 0; i < count; i++) /* room to sort in */
        LIST_PUSH(&clipper->starts, (NumberedPoint){0}, clipper->pair->budget);
    if (budget_ok(clipper->pair->budget))
        sort_points(clipper->starts.items, clipper->starts.items + count, count);
    clipper->starts.count = count;
}

/* Of the pieces that are inside. Makes room for their arcs too. */
static void list_starts(RingClipper *clipper) {
    size_t edges = 0;
    for (uint32_t i = 0; i < clipper->pieces.count; i++) {
        const Piece *piece = &clipper->pieces.items[i];
        const PosedOutline *posed = outline_of(clipper, i);
        if (piece->winding == 0)
            continue;
        LIST_PUSH(&clipper->starts, ((NumberedPoint){piece->ends[0], i}), clipper->pair->budget);
        if (posed->outline->arcs)
            edges += vec_equal(posed->pose.shift, vec(0, 0)) ? 2 : piece->edges[1] + 1 - piece->edges[0];
    }
    sort_starts(clipper);
    if (edges > 0 && !(clipper->arcs = allocate_array(edges, sizeof *clipper->arcs)))
        budget_fail(clipper->pair->budget, COLLIDE_NO_MEMORY);
}

static const Arc *arc_of_leg(RingClipper *clipper, const PosedOutline *posed, uint32_t edge,
                             const Vec ends[2]) {
    const Arc *arc = posed_arc(posed, edge);
    if (!arc || (vec_equal(posed->pose.shift, vec(0, 0)) && vec_equal(arc->ends[0], ends[0]) &&
                 vec_equal(arc->ends[1], ends[1])))
        return arc;
    OwnedArc *owned = &clipper->arcs[clipper->arc_count++];
    owned_arc_set(owned, arc, posed->pose.shift);
    double t[2] = {arc_parameter_at(&owned->arc, ends[0]), arc_parameter_at(&owned->arc, ends[1])};
    owned_arc_trim(owned, t, ends, clipper->pair->band);
    return owned->arc.curve ? &owned->arc : NULL;
}

/* A crossing is kept within the box of each span, so that a level or upright face stays exactly so. */
static Vec on_spans(const PosedOutline *posed, uint32_t edge, Vec point) {
    return posed_arc(posed, edge) ? point : aabb_clamp(posed_edge_aabb(posed, edge), point);
}

/* Pieces that are split at crossings never pass the start of their ring. */
static void add_piece(RingClipper *clipper, size_t index) {
    const PosedOutline *posed = outline_of(clipper, index);
    const Piece *piece = &clipper->pieces.items[index];
    Vec ends[2] = {piece->ends[0], piece->ends[0]};
    for (uint32_t edge = piece->edges[0]; edge <= piece->edges[1]; edge++) {
        ends[0] = ends[1];
        ends[1] = edge == piece->edges[1] ? piece->ends[1] : posed_point(posed, edge + 1);
        Link link = {ends[0], posed->outline->arcs ? arc_of_leg(clipper, posed, edge, ends) : NULL};
        LIST_PUSH(&clipper->links, link, clipper->pair->budget);
    }
}

/* False if the pieces do not close, as where two crossings round to one point. */
static bool trace_ring(RingClipper *clipper, const NumberedPoint *start) {
    Ring ring = {.first = (uint32_t)clipper->links.count};
    const NumberedPoint *next = start;
    do {
        Piece *piece = &clipper->pieces.items[next->number];
        if (piece->winding != 1)
            return false;
        piece->winding = 0;
        ring.starts_on_b |= start->number >= clipper->first_of_b && next->number < clipper->first_of_b;
        add_piece(clipper, next->number);
        next = bsearch(&(NumberedPoint){.point = piece->ends[1]}, clipper->starts.items,
                       clipper->starts.count, sizeof *next, compare_points);
    } while (next && next != start);
    ring.end = (uint32_t)clipper->links.count;
    LIST_PUSH(&clipper->rings, ring, clipper->pair->budget);
    return next != NULL;
}

static bool trace_rings(RingClipper *clipper) {
    for (size_t i = 0; i < clipper->starts.count && budget_ok(clipper->pair->budget); i++) {
        const NumberedPoint *start = &clipper->starts.items[i];
        if (clipper->pieces.items[start->number].winding != 0 && !trace_ring(clipper, start))
            return false;
    }
    return budget_ok(clipper->pair->budget);
}

static uint32_t least_link(const Link *links, Ring ring) {
    uint32_t least = ring.first;
    for (uint32_t i = ring.first + 1; i < ring.end; i++)
        least = vec_before(links[i].point, links[least].point) ? i : least;
    return least;
}

/* The overlay starts with the first edge in the order of its sweep, and with A's of two that have the same
 * ends. */
static uint32_t first_link(const Link *links, Ring ring) {
    if (ring.end - ring.first == 2)
        return ring.first + ring.starts_on_b;
    uint32_t least = least_link(links, ring), before = (least > ring.first ? least : ring.end) - 1,
             after = least + 1 < ring.end ? least + 1 : ring.first;
    return vec_before(links[before].point, links[after].point) ? before : least;
}

static void finish_ring(Chains *chains, const Link *links, Ring ring) {
    uint32_t first = first_link(links, ring);
    for (uint32_t i = first; i < ring.end; i++)
        chains_trace(chains, links[i].point, links[i].arc);
    for (uint32_t i = ring.first; i < first; i++)
        chains_trace(chains, links[i].point, links[i].arc);
    chains_finish(chains, (Chain){.kind = CHAIN_SOLID, .closed = true});
}

static Outline *sketch_rings(RingClipper *clipper) {
    const Link *links = clipper->links.items;
    size_t count = clipper->starts.count = clipper->rings.count;
    for (uint32_t i = 0; i < count; i++)
        clipper->starts.items[i] =
            (NumberedPoint){links[count > 1 ? least_link(links, clipper->rings.items[i]) : 0].point, i};
    sort_starts(clipper);
    Chains chains;
    chains_open(&chains, NODING_SHARE * clipper->pair->band, clipper->pair->budget);
    for (size_t i = 0; i < count; i++)
        finish_ring(&chains, links, clipper->rings.items[clipper->starts.items[i].number]);
    Outline *sketch = chains_sketch(&chains);
    chains_close(&chains);
    return sketch;
}

Outline *clip_at_crossings(const PosedPair *pair, EdgeIntersections *intersections) {
    if (!only_cross(pair, intersections))
        return NULL;
    for (EdgeIntersection *at = intersections->items; at < intersections->items + intersections->count;
         at++) {
        Vec point = at->where.on[SIDE_A][0];
        for (Side side = SIDE_A; side <= SIDE_B; side++)
            point = on_spans(&pair->posed[side], at->edges.of[side], point);
        for (int i = 0; i < 4; i++)
            at->where.on[i / 2][i % 2] = point;
    }
    RingClipper clipper;
    clipper.pair = pair;
    clipper.arcs = NULL;
    clipper.arc_count = 0;
    LIST_INIT(&clipper.pieces);
    LIST_INIT(&clipper.starts);
    LIST_INIT(&clipper.links);
    LIST_INIT(&clipper.rings);
    pieces_split(&clipper.pieces, pair, intersections, SIDE_A, SPLIT_CROSSINGS);
    clipper.first_of_b = clipper.pieces.count;
    pieces_split(&clipper.pieces, pair, intersections, SIDE_B, SPLIT_CROSSINGS);
    list_starts(&clipper);
    Outline *sketch = trace_rings(&clipper) ? sketch_rings(&clipper) : NULL;
    free(clipper.arcs);
    LIST_FREE(&clipper.pieces);
    LIST_FREE(&clipper.starts);
    LIST_FREE(&clipper.links);
    LIST_FREE(&clipper.rings);
    return sketch;
}
