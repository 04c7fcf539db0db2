/* An edge that two polygons share is no boundary of their union. The nearest place on any other edge is the
 * way out, unless something covers it. The edges are taken within a radius, which doubles until one is left.
 */
#include "query/point_exit.h"

#include "shape/posed_outline.h"

#include <string.h>

/* The probe beyond an edge lies this far from its ends, and DISTINCT_BANDS off it. */
#define PROBE_INSET_BANDS 256

typedef struct ExitEdge {
    Vec from, to;
    Vec way; /* from the point to the edge's nearest place */
    bool is_shared;
} ExitEdge;

typedef struct ExitSearch {
    Vec point;
    double radius, band;
    bool narrows; /* an edge is not kept, but brings the radius down to it */
    LIST(ExitEdge, 64) edges;
    Budget *budget;
} ExitSearch;

static void add_edges_below(ExitSearch *search, const PosedOutline *posed, uint32_t index) {
    const BvhNode *node = &posed->outline->nodes[index];
    if (node->count == 0 && budget_spend(search->budget, 2)) {
        double gaps[] = {obb_squared_distance(posed_obb(posed, node->first), search->point),
                         obb_squared_distance(posed_obb(posed, node->first + 1), search->point)};
        uint32_t child = gaps[1] < gaps[0];
        for (int i = 0; i < 2 && gaps[child] <= search->radius * search->radius; i++, child = !child)
            add_edges_below(search, posed, node->first + child);
    }
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        uint32_t edge = posed->outline->order[i];
        Vec from = posed_point(posed, edge), to = posed_point(posed, edge + 1), along = vec_sub(to, from);
        Vec start = vec_sub(from, search->point);
        Vec way = vec_step(start, along, clamp(-vec_dot(start, along) / vec_dot(along, along), 0, 1));
        if (vec_dot(way, way) > search->radius * search->radius ||
            outline_kind(posed->outline, edge) != CHAIN_SOLID)
            continue;
        if (search->narrows)
            search->radius = vec_length(way);
        else
            LIST_PUSH(&search->edges, ((ExitEdge){from, to, way, false}), search->budget);
    }
}

/* False for anything but a polygon with no thin part. */
static bool add_edges(ExitSearch *search, const Shape *shape) {
    bool is_stored = shape->form == FORM_CONVEX || shape->form == FORM_AREAL;
    if (is_stored ? shape->as.poly.outline->arcs || !outline_is_all_solid(shape->as.poly.outline)
                  : shape->form != FORM_AABB && shape->form != FORM_OBB)
        return false;
    Tracing tracing;
    PosedOutline posed = posed_shape(shape, pose_still(), &tracing);
    search->band = max2(search->band, COLLIDE_BAND * shape->scale);
    add_edges_below(search, &posed, 0);
    return true;
}

/* The same for an edge and its reverse. */
static size_t hash_of(const ExitEdge *edge, unsigned bits) {
    Vec sum = vec_add(edge->from, edge->to);
    uint64_t words[2];
    memcpy(words, &sum, sizeof words);
    uint64_t mixed = (words[0] ^ words[0] >> 32) * 0x9E3779B97F4A7C15U + (words[1] ^ words[1] >> 32);
    return (size_t)(mixed * 0x9E3779B97F4A7C15U >> (64 - bits));
}

static bool mark_shared(ExitSearch *search) {
    unsigned bits = 1;
    while ((size_t)1 << bits < 2 * search->edges.count)
        bits++;
    size_t mask = ((size_t)1 << bits) - 1,
           *slots = calloc(mask + 1, sizeof *slots); /* 1 more than an index */
    for (size_t i = 0; slots && i < search->edges.count; i++) {
        ExitEdge *edge = &search->edges.items[i];
        size_t slot = hash_of(edge, bits);
        for (; slots[slot] && budget_spend(search->budget, 1); slot = (slot + 1) & mask) {
            ExitEdge *other = &search->edges.items[slots[slot] - 1];
            if (vec_equal(other->from, edge->to) && vec_equal(other->to, edge->from))
                other->is_shared = edge->is_shared = true;
        }
        slots[slot] = i + 1;
    }
    bool has_marked = slots != NULL;
    free(slots);
    return has_marked;
}

static const ExitEdge *nearest_open(const ExitSearch *search) {
    const ExitEdge *nearest = NULL;
    for (const ExitEdge *edge = search->edges.items; edge < search->edges.items + search->edges.count; edge++)
        if (!edge->is_shared &&
            (!nearest || vec_dot(edge->way, edge->way) < vec_dot(nearest->way, nearest->way)))
            nearest = edge;
    return nearest;
}

static bool is_tied(const ExitSearch *search, const ExitEdge *nearest) {
    double limit = vec_length(nearest->way) + DISTINCT_BANDS * search->band;
    bool is = false;
    for (const ExitEdge *edge = search->edges.items; edge < search->edges.items + search->edges.count; edge++)
        is |= !edge->is_shared && vec_dot(edge->way, edge->way) <= limit * limit &&
              vec_distance(edge->way, nearest->way) > search->band;
    return is;
}

/* Whether the plane is empty just beyond the edge's nearest place. */
static bool leads_out(const Terrain *terrain, const ExitSearch *search, const ExitEdge *edge,
                      const ShapeList *near) {
    Vec along = vec_unit(vec_sub(edge->to, edge->from));
    double length = vec_distance(edge->from, edge->to), inset = PROBE_INSET_BANDS * search->band;
    double place = clamp(vec_dot(vec_sub(search->point, edge->from), along), inset, length - inset);
    Vec beyond =
        vec_step(vec_step(edge->from, along, place), vec_right(along), DISTINCT_BANDS * search->band);
    Shape probe = shape_of_capsule(beyond, beyond, 0);
    collide_result result = {.relation = length > 2 * inset ? COLLIDE_APART : COLLIDE_TOUCH};
    for (size_t i = 0; i < near->count && result.relation == COLLIDE_APART; i++) {
        if (!aabb_near(near->items[i]->bounds, probe.bounds, CLEAR_BANDS * search->band))
            continue;
        Shape still = shape_frozen(near->items[i], 0, vec(0, 0));
        terrain->answer(&still, &probe, 0, terrain->budget, &result);
    }
    return result.relation == COLLIDE_APART;
}

/* The nearest edge that is not shared and lies well within the radius, or NULL if the search declines. */
static const ExitEdge *find_open_edge(const Terrain *terrain, bool of_all, ExitSearch *search,
                                      ShapeList *near) {
    double least_radius =
        vec_max_abs(aabb_size(terrain->obstacle->bounds)) / 4; /* once the nearest edge is shared */
    while (budget_ok(terrain->budget)) {
        terrain_gather(terrain, aabb_grow(aabb_of(search->point, search->point), search->radius), GATHER_NEAR,
                       near);
        search->edges.count = 0;
        for (size_t i = 0; i < near->count; i++)
            if (!(of_all || shapes_move_alike(near->items[i], terrain->obstacle)) ||
                !add_edges(search, near->items[i]))
                return NULL;
        if (near->count > 1 && !mark_shared(search))
            return NULL;
        const ExitEdge *nearest = nearest_open(search);
        if (nearest && vec_length(nearest->way) < search->radius - MARGIN_BANDS * search->band)
            return nearest;
        search->radius = max2(2 * search->radius, least_radius);
    }
    return NULL;
}

bool point_exit(const Terrain *terrain, bool of_all, collide_result *result) {
    ExitSearch search;
    search.point = terrain->mover->as.capsule.from;
    search.radius = INFINITY;
    search.band = pair_band(terrain->mover, terrain->obstacle);
    search.budget = terrain->budget;
    search.narrows = true;
    LIST_INIT(&search.edges);
    if (!add_edges(&search, terrain->obstacle))
        return false;
    search.narrows = false;
    search.radius += 2 * MARGIN_BANDS * search.band;
    ShapeList near;
    LIST_INIT(&near);
    const ExitEdge *edge = find_open_edge(terrain, of_all, &search, &near);
    bool is_found = edge && vec_length(edge->way) > MARGIN_BANDS * search.band && !is_tied(&search, edge) &&
                    leads_out(terrain, &search, edge, &near);
    if (is_found) {
        Vec along = vec_sub(edge->to, edge->from);
        double place = vec_dot(vec_sub(search.point, edge->from), along);
        result->depth = vec_length(edge->way);
        result->normal = vec_unit(place > 0 && place < vec_dot(along, along) ? vec_right(along) : edge->way);
    }
    LIST_FREE(&search.edges);
    LIST_FREE(&near);
    return is_found;
}
