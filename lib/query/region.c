#include "query/region.h"
#include "core/classify.h"
#include "core/pieces.h"

/* What one outline's pieces show. */
typedef struct Survey {
    Box common;
    bool has_inside, has_outside;
} Survey;

/* No edge turns back in x or y, so the ends of the legs bound a piece. */
static Survey survey(const Couple *couple, const Pieces *pieces, size_t first, Side side) {
    const Body *body = &couple->bodies[side];
    Survey found = {box_empty(), false, false};
    for (const Piece *piece = pieces->items + first; piece < pieces->items + pieces->count; piece++) {
        bool inside = piece->winding > 0;
        found.has_inside |= inside;
        found.has_outside |= !inside && !piece->on;
        if (!inside && !(piece->on && side == SIDE_A)) /* taken from A alone, a touch has no width */
            continue;
        for (Leg leg = piece_first_leg(body, piece); leg.edge != NO_EDGE;
             leg = piece_next_leg(body, piece, &leg))
            found.common = box_union(found.common, box_of(leg.ends[0], leg.ends[1]));
    }
    return found;
}

/* A solid whose outline lies within the other may still cover a hole, or fill one. */
static bool contains(const Couple *couple, const Survey surveys[2], Side side, collide_relation relation) {
    if (surveys[!side].has_outside)
        return false;
    return !couple_outline(couple, !side)->solid ||
           (relation == COLLIDE_OVERLAP && !surveys[side].has_inside);
}

static void describe_outlines(const Couple *couple, const Joints *joints, collide_result *result) {
    Survey surveys[2];
    Pieces pieces;
    LIST_INIT(&pieces);
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        size_t first = pieces.count;
        pieces_split(&pieces, couple, joints, side, SPLIT_STRETCHES);
        surveys[side] = survey(couple, &pieces, first, side);
    }
    if (result->fields &
        COLLIDE_FIELD_CROSSINGS) /* of both, as either may cross itself on a shared stretch */
        result->crossings = pieces_ends(&pieces, couple);
    LIST_FREE(&pieces);
    result->rect = box_to_rect(box_union(surveys[SIDE_A].common, surveys[SIDE_B].common));
    if (contains(couple, surveys, SIDE_A, result->relation))
        result->contains = COLLIDE_CONTAINS_A;
    if (contains(couple, surveys, SIDE_B, result->relation))
        result->contains =
            result->contains == COLLIDE_CONTAINS_A ? COLLIDE_CONTAINS_BOTH : COLLIDE_CONTAINS_B;
}

void region_answer(const Couple *couple, const Shape *a, const Shape *b, collide_fields wanted,
                   collide_result *result) {
    const collide_fields areas = COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU;
    Joints joints;
    LIST_INIT(&joints);
    bool crosses = joints_gather(&joints, couple, false);
    result->relation = crosses ? COLLIDE_OVERLAP : classify_joints(couple, &joints);

    wanted &= REGION_FIELDS;
    if (!shape_is_solid(a) || !shape_is_solid(b))
        wanted &= ~areas;
    if (result->relation == COLLIDE_APART)
        wanted &= ~(collide_fields)COLLIDE_FIELD_RECT;
    result->fields |= wanted;
    result->crossings = (collide_points){NULL, 0};
    result->contains = COLLIDE_CONTAINS_NONE;
    result->area = result->iou = 0;
    if (result->relation != COLLIDE_APART && wanted & ~areas)
        describe_outlines(couple, &joints, result);
    if (result->relation == COLLIDE_OVERLAP && wanted & areas) {
        double area_a = shape_area(a), area_b = shape_area(b);
        result->area = clamp(common_area(couple, &joints), 0, min2(area_a, area_b));
        result->iou = result->area > 0 ? min2(result->area / (area_a + area_b - result->area), 1) : 0;
    }
    LIST_FREE(&joints);
}
