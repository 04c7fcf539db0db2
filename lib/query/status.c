/* What belongs to no one query: the version, the texts of statuses, and the memory of results. */
#include "query/query.h"

#include <stdlib.h>
#include <string.h>

const char *collide_version(void) {
    return COLLIDE_VERSION;
}

const char *collide_status_text(collide_status status) {
    switch (status) {
    case COLLIDE_OK:
        return "no error";
    case COLLIDE_NO_MEMORY:
        return "out of memory";
    case COLLIDE_INVALID:
        return "invalid shape or argument";
    case COLLIDE_LIMIT:
        return "beyond a limit";
    case COLLIDE_OUT_OF_BUDGET:
        return "the search ran out of its work budget; ask for fewer fields or simplify the shapes";
    case COLLIDE_ENDLESS_SPIN:
        return "a spin between two endless shapes is not supported; make one of them a segment";
    case COLLIDE_THRESHOLD_ON_MOVE:
        return "a minimum depth, IoU or area, or containment, cannot be measured along a move";
    case COLLIDE_OFF_THE_GLOBE:
        return "in longitude and latitude there is no motion and no depth, and nothing is measured beyond a "
               "pole";
    case COLLIDE_INTERNAL:
        return "the library contradicted itself; this is a bug, please report the shapes";
    case COLLIDE_NO_SIDE:
        return "the mover lies on a thin wall, so it has no side to travel on; give one of them some width";
    }
    return "unknown status";
}

collide_points points_copy(const Vec *points, size_t count, Budget *budget) {
    Vec *items = count > 0 ? malloc(count * sizeof *items) : NULL;
    if (items)
        memcpy(items, points, count * sizeof *items);
    else if (count > 0)
        budget_fail(budget, COLLIDE_NO_MEMORY);
    return (collide_points){items, items ? count : 0};
}

void collide_result_free(collide_result *result) {
    if (!result)
        return;
    if (result->fields & COLLIDE_FIELD_CONTACTS)
        free(result->contacts.items);
    if (result->fields & COLLIDE_FIELD_CROSSINGS)
        free(result->crossings.items);
    if (result->fields & COLLIDE_FIELD_NORMALS)
        free(result->normals.items);
    if (result->fields & COLLIDE_FIELD_COMMON)
        collide_path_free(&result->common);
    result->fields &= ~(collide_fields)ALLOCATED_FIELDS;
}
