#include "pair/optional.h"

/* One search gives several fields, so leaving it out helps only if they are all optional. */
collide_fields optional_to_omit(const collide_query *query, collide_relation start, collide_fields motion) {
    collide_fields searched = motion;
    if (start == COLLIDE_OVERLAP) /* a travel begins with the way out */
        searched = WAY_OUT_FIELDS | (motion & TRAVEL_FIELDS);
    else if (start == COLLIDE_APART && !motion)
        searched = GAP_FIELDS;
    searched &= query->fields;
    return searched & ~query->optional ? 0 : searched;
}

void optional_note_omitted(collide_result *result, collide_fields omitted) {
    collide_fields idle = result->relation == COLLIDE_APART ? COLLIDE_FIELD_SLIDE : COLLIDE_FIELD_CLEARANCE;
    result->omitted = omitted & ~idle;
    result->fields |= result->omitted ? COLLIDE_FIELD_OMITTED : 0U;
}

collide_status optional_test_again(const Shape *a, const Shape *b, const collide_query *query,
                                   collide_result *result) {
    Budget budget = budget_start();
    if (!(query->fields & query->optional) || query_still(a, b, 0, &budget, result) != COLLIDE_OK)
        return COLLIDE_OUT_OF_BUDGET;
    collide_fields motion = pair_is_linear(a, b) ? SEARCHES_OF_MOVE : SEARCHES_OF_SPIN;
    collide_fields omitted = optional_to_omit(query, result->relation, a->moves || b->moves ? motion : 0);
    if (!omitted)
        return COLLIDE_OUT_OF_BUDGET;
    collide_query less = *query;
    less.fields &= ~omitted;
    less.optional = 0;
    collide_status status = collide_test(a, b, &less, result);
    if (status == COLLIDE_OK)
        optional_note_omitted(result, omitted);
    return status;
}
