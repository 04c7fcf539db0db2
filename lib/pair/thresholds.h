/* The thresholds of a query: each measures one field of the pair, and decides by it whether the pair hits. */
#ifndef COLLIDE_PAIR_THRESHOLDS_H
#define COLLIDE_PAIR_THRESHOLDS_H

#include "shape/shape.h"

/* Whether it has a threshold that a contact can fail. */
static inline bool query_has_minimum(const collide_query *query) {
    return query->has_min_depth || query->has_min_iou || query->has_min_area || query->inside;
}

static inline bool query_has_thresholds(const collide_query *query) {
    return query_has_minimum(query) || query->has_within;
}

/* Whether the relation of the two shapes alone decides a hit. */
static inline bool query_goes_by_relation(const collide_query *query) {
    return !query_has_thresholds(query) && !query->character;
}

bool thresholds_are_valid(const collide_query *query);

/* collide_test for a query with valid thresholds. A failure leaves nothing to free. */
collide_status thresholds_test(const Shape *a, const Shape *b, const collide_query *query,
                               collide_result *result);

#endif
