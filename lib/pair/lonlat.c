#include "pair/lonlat.h"

#include "globe/measure.h"
#include "math/area.h"
#include "overlay/boolean.h"
#include "query/pair_storage.h"

enum {
    AREA_FIELDS = COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU | COLLIDE_FIELD_SHARE,
    PLANAR_FIELDS =
        COLLIDE_FIELD_RECT | COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_CONTAINS | COLLIDE_FIELD_COMMON,
    MOST_TURNS = 3, /* by which two longitudes on the globe can differ */
};

static double common_area_on_globe(const PosedPair *pair) {
    OverlayFault fault;
    Outline *common = overlay_intersection(pair->posed, pair->band, pair->budget, &fault);
    if (!common) { /* an overlap has common points */
        budget_fail(pair->budget, COLLIDE_INTERNAL);
        return 0;
    }
    PosedOutline posed = posed_identity(common);
    double area = globe_area(&posed);
    free(common);
    return area;
}

/* `result->contains` spares the overlay. The common points are on the globe if either shape is. */
static void measure_areas(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                          collide_result *result) {
    bool holds[2] = {result->contains & COLLIDE_CONTAINS_A, result->contains & COLLIDE_CONTAINS_B};
    bool needs[2] = {wanted & COLLIDE_FIELD_IOU || (holds[SIDE_B] && !holds[SIDE_A]),
                     wanted & (COLLIDE_FIELD_IOU | COLLIDE_FIELD_SHARE) || holds[SIDE_A]};
    bool is_on[2] = {aabb_is_on_globe(a->bounds), aabb_is_on_globe(b->bounds)};
    if ((needs[SIDE_A] && !is_on[SIDE_A]) || (needs[SIDE_B] && !is_on[SIDE_B]) ||
        !(is_on[SIDE_A] || is_on[SIDE_B])) {
        budget_fail(budget, COLLIDE_OFF_THE_GLOBE);
        return;
    }
    PairStorage storage;
    pair_storage_set(&storage, a, b, 0, budget);
    double own[2] = {INFINITY, INFINITY};
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (needs[side] && budget_ok(budget))
            own[side] = globe_area(&storage.pair.posed[side]);
    if (holds[SIDE_A] || holds[SIDE_B])
        result->area = own[holds[SIDE_A] ? SIDE_B : SIDE_A];
    else if (budget_ok(budget))
        result->area = min2(common_area_on_globe(&storage.pair), min2(own[SIDE_A], own[SIDE_B]));
    pair_storage_free(&storage);
    result->iou = area_ratio(result->area, own[SIDE_A] + own[SIDE_B] - result->area);
    result->share = area_ratio(result->area, own[SIDE_B]);
}

/* A shape that runs past the antimeridian may lie in another, a whole turn away on the plane. */
static bool meet_turns_apart(const Shape *a, const Shape *b, Budget *budget) {
    for (int turns = -MOST_TURNS; turns <= MOST_TURNS; turns++) {
        Vec shift = vec(360 * turns, 0);
        if (turns == 0 || !aabb_near(a->bounds, aabb_shift(b->bounds, shift), 0))
            continue;
        collide_storage storage;
        Shape *copy;
        collide_result result;
        collide_placement placement = {.position = vec_add(b->pivot, shift)};
        budget_fail(budget, collide_shape_place(&storage, b, &placement, &copy));
        if (copy && pair_answer(a, copy, 0, budget, &result) == COLLIDE_OK &&
            result.relation != COLLIDE_APART)
            return true;
    }
    return false;
}

static void measure_gap(const Shape *a, const Shape *b, double limit, Budget *budget,
                        collide_result *result) {
    if (!aabb_is_on_globe(a->bounds) || !aabb_is_on_globe(b->bounds)) {
        budget_fail(budget, COLLIDE_OFF_THE_GLOBE);
        return;
    }
    GlobeGap gap = {.closest = {a->bounds.min, b->bounds.min}};
    if (a->form == FORM_POINT && b->form == FORM_POINT) {
        gap.distance = geodesic_distance(gap.closest[0], gap.closest[1]);
    } else {
        PairStorage storage;
        pair_storage_set(&storage, a, b, 0, budget);
        if (budget_ok(budget))
            gap = globe_gap(storage.pair.posed, limit, budget);
        pair_storage_free(&storage);
        if (gap.distance > 0 && meet_turns_apart(a, b, budget)) {
            if (gap.distance > pair_band(a, b) * MOST_METRES_PER_DEGREE)
                result->fields &= ~(collide_fields)COLLIDE_FIELD_CLOSEST;
            gap.distance = 0;
        }
    }
    result->distance = gap.distance;
    result->closest[0] = gap.closest[0];
    result->closest[1] = gap.closest[1];
}

collide_status lonlat_answer(const Shape *a, const Shape *b, const collide_query *query,
                             collide_fields wanted, Budget *budget, collide_result *result) {
    if (a->moves || b->moves)
        return COLLIDE_OFF_THE_GLOBE;
    collide_fields areas = shape_is_solid(a) && shape_is_solid(b) ? wanted & AREA_FIELDS : 0;
    collide_fields planar = (wanted & PLANAR_FIELDS) | (areas ? COLLIDE_FIELD_CONTAINS : 0U);
    if (pair_answer(a, b, planar, budget, result) != COLLIDE_OK)
        return budget->status;
    result->fields =
        (result->fields & wanted) | areas | (result->relation == COLLIDE_APART ? wanted & GAP_FIELDS : 0);
    result->area = result->iou = result->share = 0;
    if (areas && result->relation == COLLIDE_OVERLAP)
        measure_areas(a, b, wanted, budget, result);
    bool is_limited = query->has_within && !(query->fields & GAP_FIELDS);
    if (result->fields & GAP_FIELDS)
        measure_gap(a, b, is_limited ? query->within + 2 * distance_band(query, result->scale) : INFINITY,
                    budget, result);
    return conclude(budget, result);
}

double collide_lonlat_distance(collide_vec from, collide_vec to) {
    return aabb_is_on_globe(aabb_of(from, to)) ? geodesic_distance(from, to) : NAN;
}

collide_status collide_lonlat_area(const collide_shape *shape, double *area) {
    if (!shape || !area || shape->form == FORM_TILES)
        return COLLIDE_INVALID;
    *area = 0;
    if (!aabb_is_on_globe(shape->bounds))
        return COLLIDE_OFF_THE_GLOBE;
    if (!shape_is_solid(shape))
        return COLLIDE_OK;
    Budget budget = budget_start();
    Tracing tracing;
    Outline *copy = NULL;
    PosedOutline posed = posed_shape_turned(shape, pose_still(), &tracing, &copy, &budget);
    *area = budget_ok(&budget) ? globe_area(&posed) : 0;
    free(copy);
    return budget.status;
}
