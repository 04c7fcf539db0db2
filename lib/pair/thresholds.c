/* A measure passes only by more than the touch band could add to it, so rounding never makes a hit. */
#include "pair/thresholds.h"

#include "pair/lonlat.h"
#include "query/query.h"

bool thresholds_are_valid(const collide_query *query) {
    return (!query->has_min_depth || query->min_depth >= 0) && (!query->has_min_iou || query->min_iou >= 0) &&
           (!query->has_min_area || query->min_area >= 0) &&
           (!query->has_within || (query->within >= 0 && !query->has_min_area && !query->inside));
}

static collide_fields fields_for_thresholds(const collide_query *query) {
    return (query->has_min_depth ? COLLIDE_FIELD_DEPTH : 0U) | (query->has_min_iou ? COLLIDE_FIELD_IOU : 0U) |
           (query->has_min_area ? COLLIDE_FIELD_AREA : 0U) | (query->inside ? COLLIDE_FIELD_CONTAINS : 0U) |
           (query->has_within ? COLLIDE_FIELD_DISTANCE : 0U);
}

/* An overlap without a depth has no way out, so it is deeper than any. */
static bool is_deeper(const collide_result *result, double depth, double band) {
    return !(result->fields & COLLIDE_FIELD_DEPTH) || result->depth > depth + band;
}

/* One plus the share of the common area that a shift by the band could add. */
static double area_margin(const Shape *a, const Shape *b, double band) {
    Vec gaps = aabb_gaps(a->bounds, b->bounds);
    return 1 + (band / max2(-gaps.x, band) + band / max2(-gaps.y, band));
}

static bool a_contains_b(const collide_result *result) {
    return (result->fields & COLLIDE_FIELD_CONTAINS) &&
           (result->contains == COLLIDE_CONTAINS_A || result->contains == COLLIDE_CONTAINS_BOTH);
}

/* Containment alone may be a touch, as of a point on an edge. */
static collide_relation least_relation(const collide_query *query) {
    bool needs_overlap = query->strict || query->has_min_depth || query->has_min_iou || query->has_min_area;
    return needs_overlap ? COLLIDE_OVERLAP : COLLIDE_TOUCH;
}

static bool passes_minimums(const Shape *a, const Shape *b, const collide_query *query,
                            const collide_result *measured) {
    double band = pair_band(a, b), margin = area_margin(a, b, band);
    collide_fields has = measured->fields;
    return (!query->has_min_depth || is_deeper(measured, query->min_depth, band)) &&
           (!query->has_min_iou || ((has & COLLIDE_FIELD_IOU) && measured->iou > query->min_iou * margin)) &&
           (!query->has_min_area ||
            ((has & COLLIDE_FIELD_AREA) && measured->area > query->min_area * margin)) &&
           (!query->inside || a_contains_b(measured));
}

static collide_status decide(const Shape *a, const Shape *b, const collide_query *query,
                             const collide_result *measured, bool *hit) {
    bool moving = a->moves || b->moves;
    collide_relation least = least_relation(query);
    bool passes = query_has_minimum(query) && (moving ? measured->start : measured->relation) >= least &&
                  passes_minimums(a, b, query, measured);
    if (query_has_minimum(query) && moving && measured->relation >= least && !passes)
        return COLLIDE_THRESHOLD_ON_MOVE; /* only the start is measured, and it might pass later */

    if (!query->has_within)
        *hit = passes;
    else if (measured->relation != COLLIDE_APART)
        *hit = true; /* a contact is within every distance */
    else if (moving)
        return query_passes_within(a, b, query->within, hit);
    else
        *hit = measured->distance <= query->within + distance_band(query, pair_scale(a, b));
    return COLLIDE_OK;
}

/* Where no kernel gives the depth and nobody asks to see it, it is sought only as far as the threshold. */
static collide_status measure(const Shape *a, const Shape *b, const collide_query *query,
                              collide_fields wanted, collide_result *result) {
    Budget budget = budget_for(query);
    budget.optional &= ~fields_for_thresholds(query);
    if (query->lonlat)
        return query->has_min_depth ? COLLIDE_OFF_THE_GLOBE
                                    : lonlat_answer(a, b, query, wanted, &budget, result);
    if (!query->has_min_depth || query->fields & WAY_OUT_FIELDS)
        return pair_answer(a, b, wanted, &budget, result);
    if (pair_closed_form(a, b, wanted, result))
        return COLLIDE_OK;
    collide_status status = pair_answer(a, b, wanted & ~(collide_fields)COLLIDE_FIELD_DEPTH, &budget, result);
    if (status != COLLIDE_OK || (a->moves || b->moves ? result->start : result->relation) != COLLIDE_OVERLAP)
        return status;
    result->fields |= COLLIDE_FIELD_DEPTH;
    status = query_depth(a, b, query->min_depth + CLEAR_BANDS * pair_band(a, b), &result->depth);
    if (status != COLLIDE_OK)
        collide_result_free(result);
    return status;
}

collide_status thresholds_test(const Shape *a, const Shape *b, const collide_query *query,
                               collide_result *result) {
    collide_fields needed = fields_for_thresholds(query), wanted = query->fields | needed;
    collide_status status = measure(a, b, query, wanted, result);
    if (status != COLLIDE_OK)
        return status;
    /* Other fields can lead to another formula, and must not change the number that meets the threshold. */
    collide_result alone;
    bool may_pass = result->relation != COLLIDE_APART || query->has_within;
    bool measures_again =
        may_pass && wanted != needed && !query->lonlat && pair_closed_form(a, b, needed, &alone);
    status = decide(a, b, query, measures_again ? &alone : result, &result->hit);
    if (status != COLLIDE_OK)
        collide_result_free(result);
    result->fields &= query->fields;
    return status;
}
