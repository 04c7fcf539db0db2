/* A query that ran out of budget is asked once more, without the optional fields that had to be searched for.
 */
#ifndef COLLIDE_PAIR_OPTIONAL_H
#define COLLIDE_PAIR_OPTIONAL_H

#include "query/query.h"

/* The fields to leave out, or 0 if that cannot help. `start` is the relation at t = 0, and `motion` is what
 * the motion's own searches give: 0 for a still pair. */
collide_fields optional_to_omit(const collide_query *query, collide_relation start, collide_fields motion);

enum {
    SEARCHES_OF_SPIN = COLLIDE_FIELD_CLEARANCE,
    SEARCHES_OF_MOVE = SEARCHES_OF_SPIN | COLLIDE_FIELD_SLIDE | TRAVEL_FIELDS,
};

/* Notes in the second answer which of those fields it would have had. */
void optional_note_omitted(collide_result *result, collide_fields omitted);

/* Both steps, for collide_test. */
collide_status optional_test_again(const Shape *a, const Shape *b, const collide_query *query,
                                   collide_result *result);

#endif
