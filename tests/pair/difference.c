#include "pair/difference.h"

#include "math/vec.h"

static bool is_rect_near(collide_rect a, collide_rect b, double tolerance) {
    return is_vec_near(vec(a.x, a.y), vec(b.x, b.y), tolerance) &&
           is_vec_near(vec(a.w, a.h), vec(b.w, b.h), tolerance);
}

const char *result_difference(const collide_result *first, const collide_result *second) {
    if (first->relation != second->relation)
        return "relation";
    if (first->fields != second->fields)
        return "the set of fields";
    /* Depth and distance move no more than the shapes do. The others can move far more. */
    double band = COLLIDE_BAND * first->scale, ratio = 1000 * COLLIDE_BAND, loose = ratio * first->scale;
    collide_result a = *first, b = *second;
    collide_fields given = a.fields;
    if (given & COLLIDE_FIELD_START && a.start != b.start)
        return "start";
    if (given & COLLIDE_FIELD_DEPTH && !is_near(a.depth, b.depth, band))
        return "depth";
    if (given & COLLIDE_FIELD_DISTANCE && !is_near(a.distance, b.distance, band))
        return "distance";
    if (given & COLLIDE_FIELD_T && !is_near(a.t, b.t, ratio))
        return "t";
    if (given & COLLIDE_FIELD_NORMAL && !is_vec_near(a.normal, b.normal, ratio))
        return "normal";
    if (given & COLLIDE_FIELD_POINT && !is_vec_near(a.point, b.point, loose))
        return "point";
    if (given & COLLIDE_FIELD_CLOSEST &&
        !(is_vec_near(a.closest[0], b.closest[0], loose) && is_vec_near(a.closest[1], b.closest[1], loose)))
        return "closest";
    if (given & COLLIDE_FIELD_RECT && !is_rect_near(a.rect, b.rect, loose))
        return "rect";
    if (given & COLLIDE_FIELD_SLIDE && !is_vec_near(a.slide, b.slide, loose))
        return "slide";
    if (given & COLLIDE_FIELD_AREA &&
        !(is_near(a.area, b.area, 10 * band * a.scale) && is_near(a.iou, b.iou, ratio)))
        return "area";
    if (given & COLLIDE_FIELD_CONTAINS && a.contains != b.contains)
        return "contains";
    if (given & COLLIDE_FIELD_CROSSINGS && a.crossings.count != b.crossings.count)
        return "crossings";
    if (given & COLLIDE_FIELD_CLEARANCE && !is_near(a.clearance, b.clearance, 2 * loose))
        return "clearance";
    if (given & COLLIDE_FIELD_TRAVEL && !is_vec_near(a.travel, b.travel, loose))
        return "travel";
    return NULL;
}
