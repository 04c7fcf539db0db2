/* The fields that describe the common points of two shapes. */
#ifndef COLLIDE_QUERY_REGION_H
#define COLLIDE_QUERY_REGION_H

#include "contact/posed_pair.h"

enum {
    REGION_FIELDS = COLLIDE_FIELD_RECT | COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU |
                    COLLIDE_FIELD_CONTAINS | COLLIDE_FIELD_COMMON
};

/* Sets the relation, and adds those of REGION_FIELDS that are wanted and apply. */
void region_answer(const PosedPair *pair, const Shape *a, const Shape *b, collide_fields wanted,
                   collide_result *result);

#endif
