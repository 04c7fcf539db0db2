#include "query/region.h"
#include "contact/classify.h"
#include "contact/pieces.h"
#include "overlay/boolean.h"
#include "overlay/clipping.h"
#include "path/shape_outline.h"

/* What one outline's pieces show. */
typedef struct Survey {
    Aabb common;
    bool has_inside; /* of a solid chain */
    bool has_outside;
} Survey;

static bool is_near_outline(const PosedPair *pair, Side side, Vec point) {
    Tracing tracing;
    PosedPair probe = *pair;
    probe.posed[!side] = posed_identity(trace_spans(&tracing, (Vec[]){point, point}, NULL, 1));
    EdgeIntersections near;
    LIST_INIT(&near);
    edge_intersections_gather(&near, &probe, false);
    LIST_FREE(&near);
    return near.count > 0;
}

/* A piece between two intersections is inside or outside, but it need not get beyond the band on its way. */
static bool leaves_band(const PosedPair *pair, const Piece *piece, Side side) {
    const PosedOutline *posed = &pair->posed[side];
    for (Leg leg = piece_first_leg(posed, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, piece, &leg)) {
        Track edge = posed_edge(posed, leg.edge);
        if (!is_near_outline(pair, !side, leg.ends[1]) ||
            !is_near_outline(pair, !side, track_over_chord(&edge, vec_mid(leg.ends[0], leg.ends[1]))))
            return true;
    }
    return !is_near_outline(pair, !side, piece->ends[0]);
}

/* No edge turns back in x or y, so the ends of the legs bound a piece. */
static Survey survey(const PosedPair *pair, const Pieces *pieces, size_t first, Side side,
                     bool for_contains) {
    const PosedOutline *posed = &pair->posed[side];
    Survey found = {aabb_empty(), false, false};
    for (const Piece *piece = pieces->items + first; piece < pieces->items + pieces->count; piece++) {
        bool inside = piece->winding > 0, *has = inside ? &found.has_inside : &found.has_outside;
        if (for_contains && !*has && !piece->on &&
            (!inside || outline_kind(posed->outline, piece->edges[0]) == CHAIN_SOLID))
            *has = leaves_band(pair, piece, side);
        if (!inside && !(piece->on && side == SIDE_A)) /* taken from A alone, a touch has no width */
            continue;
        for (Leg leg = piece_first_leg(posed, piece); leg.edge != NO_EDGE;
             leg = piece_next_leg(posed, piece, &leg))
            found.common = aabb_union(found.common, aabb_of(leg.ends[0], leg.ends[1]));
    }
    return found;
}

/* A solid whose outline lies within the other may still cover a hole, or fill one. Only the area shows that,
 * where the overlap may come from another ring or from a thin part in the hole, or where a sliver only
 * touches. */
static bool contains(const PosedPair *pair, const EdgeIntersections *intersections, const Survey surveys[2],
                     Side side, double area, collide_relation relation) {
    const Outline *inner = posed_pair_outline(pair, !side);
    if (surveys[!side].has_outside || !inner->has_solid)
        return !surveys[!side].has_outside;
    if (surveys[side].has_inside)
        return false;
    if (relation == COLLIDE_OVERLAP && inner->chain_count == 1 &&
        outline_is_all_solid(posed_pair_outline(pair, side)))
        return true;
    double perimeter = 0;
    for (uint32_t i = 0; i < outline_edge_count(inner); i++)
        perimeter += vec_distance(inner->points[inner->order[i]], inner->points[inner->order[i] + 1]);
    if (relation != COLLIDE_OVERLAP)
        return area <= pair->band * perimeter;
    return common_area(pair, intersections) >= area - SAME_PLACE_BANDS * pair->band * perimeter;
}

/* An overlap has common points, so an overlay that finds none contradicts it. */
static collide_path common_path(const PosedPair *pair, EdgeIntersections *intersections) {
    collide_path path = {NULL, 0};
    OverlayFault fault;
    Outline *common = clip_at_crossings(pair, intersections);
    if (!common)
        common = overlay_intersection(pair->posed, pair->band, pair->budget, &fault);
    PosedOutline posed = posed_identity(common);
    budget_fail(pair->budget, common ? path_of_outline(&posed, &path) : COLLIDE_INTERNAL);
    free(common);
    return path;
}

static void describe_outlines(const PosedPair *pair, const Shape *a, const Shape *b,
                              const EdgeIntersections *intersections, collide_result *result) {
    Survey surveys[2];
    Pieces pieces;
    LIST_INIT(&pieces);
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        size_t first = pieces.count;
        bool has_far_chains = pieces_split(&pieces, pair, intersections, side, SPLIT_STRETCHES);
        surveys[side] = survey(pair, &pieces, first, side, result->fields & COLLIDE_FIELD_CONTAINS);
        surveys[side].has_outside |= has_far_chains;
    }
    /* From the pieces of both, as either may cross itself on a shared stretch. */
    if (result->fields & COLLIDE_FIELD_CROSSINGS)
        result->crossings = pieces_ends(&pieces, pair);
    LIST_FREE(&pieces);
    result->rect = aabb_to_rect(aabb_union(surveys[SIDE_A].common, surveys[SIDE_B].common));
    if (!(result->fields & COLLIDE_FIELD_CONTAINS))
        return;
    if (contains(pair, intersections, surveys, SIDE_A, shape_area(b), result->relation))
        result->contains = COLLIDE_CONTAINS_A;
    if (contains(pair, intersections, surveys, SIDE_B, shape_area(a), result->relation))
        result->contains =
            result->contains == COLLIDE_CONTAINS_A ? COLLIDE_CONTAINS_BOTH : COLLIDE_CONTAINS_B;
}

void region_answer(const PosedPair *pair, const Shape *a, const Shape *b, collide_fields wanted,
                   collide_result *result) {
    const collide_fields areas = COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU;
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    bool crosses = edge_intersections_gather(&intersections, pair, false);
    result->relation = crosses ? COLLIDE_OVERLAP : classify_intersections(pair, &intersections);

    wanted &= REGION_FIELDS;
    if (!shape_is_solid(a) || !shape_is_solid(b))
        wanted &= ~areas;
    if (result->relation == COLLIDE_APART)
        wanted &= ~(collide_fields)COLLIDE_FIELD_RECT;
    if (result->relation != COLLIDE_OVERLAP || (!shape_is_solid(a) && !shape_is_solid(b)))
        wanted &= ~(collide_fields)COLLIDE_FIELD_COMMON;
    result->fields |= wanted;
    result->crossings = (collide_points){NULL, 0};
    result->contains = COLLIDE_CONTAINS_NONE;
    result->area = result->iou = 0;
    if (result->relation != COLLIDE_APART && wanted & ~(areas | COLLIDE_FIELD_COMMON))
        describe_outlines(pair, a, b, &intersections, result);
    if (result->relation == COLLIDE_OVERLAP && wanted & areas) {
        double area_a = shape_area(a), area_b = shape_area(b);
        result->area = clamp(common_area(pair, &intersections), 0, min2(area_a, area_b));
        result->iou = result->area > 0 ? min2(result->area / (area_a + area_b - result->area), 1) : 0;
    }
    if (wanted & COLLIDE_FIELD_COMMON)
        result->common = common_path(pair, &intersections);
    LIST_FREE(&intersections);
}
