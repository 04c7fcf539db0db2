/* The entry point, collide_test: gets the pair's answer, then decides whether the query counts it as a hit.
 */
#include "kernel/discs.h"
#include "pair/dispatch.h"
#include "pair/route.h"
#include "query/query.h"
#include "spec/reserved.h"

#include <string.h>

static const collide_query default_query = {.fields = COLLIDE_FIELDS_DEFAULT};

static bool has_thresholds(const collide_query *query) {
    return query->has_min_depth || query->has_min_iou || query->has_within;
}

static bool thresholds_are_valid(const collide_query *query) {
    return (!query->has_min_depth || query->min_depth >= 0) && (!query->has_min_iou || query->min_iou >= 0) &&
           (!query->has_within || query->within >= 0);
}

static collide_fields fields_for_thresholds(const collide_query *query) {
    return (query->has_min_depth ? COLLIDE_FIELD_DEPTH : 0U) | (query->has_min_iou ? COLLIDE_FIELD_IOU : 0U) |
           (query->has_within ? COLLIDE_FIELD_DISTANCE : 0U);
}

static bool relation_hits(collide_relation relation, const collide_query *query) {
    return (int)relation > query->strict;
}

/* An overlap without a depth has no way out, so it is deeper than any. */
static bool is_deeper(const collide_result *result, double depth, double band) {
    return !(result->fields & COLLIDE_FIELD_DEPTH) || result->depth > depth + band;
}

/* The margin is the share of the common area that a shift by the band could add. */
static bool has_iou_above(const Shape *a, const Shape *b, const collide_result *result, double iou,
                          double band) {
    if (!(result->fields & COLLIDE_FIELD_IOU))
        return false;
    Vec gaps = aabb_gaps(a->bounds, b->bounds);
    double margin = band / max2(-gaps.x, band) + band / max2(-gaps.y, band);
    return result->iou > iou * (1 + margin);
}

static collide_status apply_thresholds(const Shape *a, const Shape *b, const collide_query *query,
                                       const collide_result *measured, bool *hit) {
    double band = pair_band(a, b);
    bool moving = a->moves || b->moves;
    bool has_minimum = query->has_min_depth || query->has_min_iou;
    bool passes = (moving ? measured->start : measured->relation) == COLLIDE_OVERLAP &&
                  (!query->has_min_depth || is_deeper(measured, query->min_depth, band)) &&
                  (!query->has_min_iou || has_iou_above(a, b, measured, query->min_iou, band));
    if (has_minimum && moving && measured->relation == COLLIDE_OVERLAP && !passes)
        return COLLIDE_THRESHOLD_ON_MOVE; /* only the start is measured, and it might go deeper later */

    if (!query->has_within)
        *hit = passes;
    else if (measured->relation != COLLIDE_APART)
        *hit = true; /* a contact is within every distance */
    else if (moving)
        return query_passes_within(a, b, query->within, hit);
    else
        *hit = measured->distance <= query->within + band;
    return COLLIDE_OK;
}

static collide_status fail(collide_result *result, collide_status status) {
    result->hit = false;
    result->relation = COLLIDE_APART;
    result->fields = 0;
    return status;
}

static collide_status test_with_thresholds(const Shape *a, const Shape *b, const collide_query *query,
                                           collide_result *result) {
    if (!thresholds_are_valid(query))
        return fail(result, COLLIDE_INVALID);
    collide_fields needed = fields_for_thresholds(query), wanted = query->fields | needed;
    collide_status status = pair_answer(a, b, wanted, result);
    if (status != COLLIDE_OK)
        return fail(result, status);
    /* Other fields can lead to another formula, and must not change the number that meets the threshold. */
    collide_result alone;
    bool may_pass = result->relation != COLLIDE_APART || query->has_within;
    bool measures_again = may_pass && wanted != needed && pair_closed_form(a, b, needed, &alone);
    status = apply_thresholds(a, b, query, measures_again ? &alone : result, &result->hit);
    if (status != COLLIDE_OK) {
        collide_result_free(result);
        return fail(result, status);
    }
    result->fields &= query->fields;
    return COLLIDE_OK;
}

/* This and test_by_route stay out of line, so that collide_test saves no registers for them. */
__attribute__((noinline)) static collide_status
test_in_full(const Shape *a, const Shape *b, const collide_query *query, collide_result *result) {
    if (!query_is_known(query))
        return fail(result, COLLIDE_INVALID);
    if (has_thresholds(query))
        return test_with_thresholds(a, b, query, result);
    collide_status status = pair_answer(a, b, query->fields, result);
    if (status != COLLIDE_OK)
        return fail(result, status);
    result->hit = relation_hits(result->relation, query);
    return COLLIDE_OK;
}

/* The fields and the four flags as one word, so that one instruction tests them all. */
static uint64_t switches_of(const collide_query *query) {
    _Static_assert(offsetof(collide_query, min_depth) == sizeof(uint64_t), "the switches fill one word");
    uint64_t word;
    memcpy(&word, query, sizeof word);
    return word;
}

/* One kernel often gives all that is asked, in less time than the steps around it would take. */
static bool one_kernel_may_do(const Shape *a, const Shape *b, const collide_query *query) {
    static const collide_query needing_more = {.fields = ~(collide_fields)COLLIDE_FIELDS_DEFAULT |
                                                         COLLIDE_FIELD_RECT,
                                               .has_min_depth = true,
                                               .has_min_iou = true,
                                               .has_within = true};
    return !(switches_of(query) & switches_of(&needing_more)) && reserved_is_clear(query->reserved) &&
           !a->moves && !b->moves;
}

static inline collide_status test_by(Kernel *kernel, const Shape *a, const Shape *b,
                                     const collide_query *query, collide_result *result) {
    result->scale = pair_scale(a, b);
    if (!kernel || !kernel(a, b, query->fields, COLLIDE_BAND * result->scale, result))
        return test_in_full(a, b, query, result);
    result->hit = relation_hits(result->relation, query);
    return COLLIDE_OK;
}

__attribute__((noinline)) static collide_status
test_by_route(const Shape *a, const Shape *b, const collide_query *query, collide_result *result) {
    return test_by(route_of(a, b)->still, a, b, query, result);
}

collide_status collide_test(const collide_shape *a, const collide_shape *b, const collide_query *query,
                            collide_result *result) {
    if (!result)
        return COLLIDE_INVALID;
    if (!a || !b)
        return fail(result, COLLIDE_INVALID);
    if (!query || !one_kernel_may_do(a, b, query))
        return test_in_full(a, b, query ? query : &default_query, result);
    if (family_of(a) == DISC && family_of(b) == DISC)
        return test_by(discs_still, a, b, query, result);
    return test_by_route(a, b, query, result);
}
