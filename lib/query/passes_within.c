/* query_passes_within: the timeline, with parts that are a gap apart taken as in contact. */
#include "query/query.h"
#include "query/timeline.h"

collide_status query_passes_within(const Shape *a, const Shape *b, double gap, bool *passes) {
    collide_result start;
    Budget budget = budget_start();
    collide_status status = query_still(a, b, COLLIDE_FIELD_DISTANCE, &budget, &start);
    *passes =
        status == COLLIDE_OK && (start.relation != COLLIDE_APART || start.distance <= gap + pair_band(a, b));
    if (status != COLLIDE_OK || *passes)
        return status;
    RelativeMotion motion;
    motion_start(&motion, a, b, &budget);
    Timeline timeline;
    timeline_open(&timeline, &motion, gap);
    for (TimeInterval interval; !*passes && timeline_next(&timeline, &interval);)
        *passes = interval.in_contact;
    timeline_close(&timeline);
    return budget.status;
}
