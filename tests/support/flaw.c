#include "support/flaw.h"

#include <math.h>

enum {
    CONTACT = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT,
    WAY_OUT = CONTACT | COLLIDE_FIELD_DEPTH,
    GAP = COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_CLOSEST,
    AREAS = COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU,
    TIMING = COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_SLIDE,
};

bool has_fields(const collide_result *result, collide_fields fields) {
    return (result->fields & fields) == fields;
}

collide_status test_any_mover(const collide_shape *a, const collide_shape *b, collide_fields fields,
                              collide_result *result) {
    collide_status status = collide_test(a, b, &(collide_query){.fields = fields}, result);
    result->omitted = 0;
    if (status != COLLIDE_NO_SIDE)
        return status;
    status = collide_test(a, b, &(collide_query){.fields = fields & ~(collide_fields)TRAVEL_FIELDS}, result);
    result->omitted = TRAVEL_FIELDS;
    return status;
}

static bool are_finite(const collide_vec *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(points[i].x) || !isfinite(points[i].y))
            return false;
    return true;
}

/* Each comparison is written so that NaN fails it. */
const char *flaw_in_values(const collide_result *r) {
    if (has_fields(r, COLLIDE_FIELD_NORMAL) && !(fabs(hypot(r->normal.x, r->normal.y) - 1) < 1e-14))
        return "the normal is not a unit vector";
    if (has_fields(r, COLLIDE_FIELD_RECT) &&
        !(r->rect.w >= 0 && r->rect.h >= 0 && isfinite(r->rect.x + r->rect.y + r->rect.w + r->rect.h)))
        return "the rect is negative or not finite";
    if (has_fields(r, COLLIDE_FIELD_T) && !(r->t >= 0 && r->t <= 1))
        return "t is outside 0..1";
    if (has_fields(r, AREAS) && !(r->area >= 0 && isfinite(r->area) && r->iou >= 0 && r->iou <= 1))
        return "the area or the IoU is out of range";
    if ((has_fields(r, COLLIDE_FIELD_POINT) && !are_finite(&r->point, 1)) ||
        (has_fields(r, COLLIDE_FIELD_SLIDE) && !are_finite(&r->slide, 1)) ||
        (has_fields(r, COLLIDE_FIELD_TRAVEL) && !are_finite(&r->travel, 1)) ||
        (has_fields(r, COLLIDE_FIELD_NORMALS) && !are_finite(r->normals.items, r->normals.count)) ||
        (has_fields(r, COLLIDE_FIELD_CLOSEST) && !are_finite(r->closest, 2)) ||
        (has_fields(r, COLLIDE_FIELD_CONTACTS) && !are_finite(r->contacts.items, r->contacts.count)) ||
        (has_fields(r, COLLIDE_FIELD_CROSSINGS) && !are_finite(r->crossings.items, r->crossings.count)))
        return "a point is not finite";
    return NULL;
}

static const char *flaw_in_hit(const pairing *pair, const collide_result *r, collide_relation relation) {
    bool lines = pair->a.spec.kind == COLLIDE_LINE && pair->b.spec.kind == COLLIDE_LINE;
    if (r->fields & GAP)
        return "a hit has a distance";
    if (!has_fields(r, COLLIDE_FIELD_RECT) && !(is_endless(&pair->a) && is_endless(&pair->b)))
        return "a bounded hit has no rect";
    if (lines && relation == COLLIDE_OVERLAP)
        return r->fields & WAY_OUT ? "crossing lines have a way out" : NULL;
    if (!has_fields(r, WAY_OUT))
        return "a hit lacks its normal, depth or point";
    if (relation == COLLIDE_TOUCH)
        return r->depth == 0 ? NULL : "a touch has a depth";
    return r->depth > 0 && isfinite(r->depth) ? NULL : "an overlap has no positive depth";
}

static const char *flaw_in_still(const pairing *pair, const collide_result *r) {
    if (r->fields & TIMING)
        return "a still pair has start, t or slide";
    if (!has_fields(r, COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_CONTAINS))
        return "crossings or contains is missing";
    if ((r->fields & AREAS) != (figure_is_solid(&pair->a) && figure_is_solid(&pair->b) ? AREAS : 0))
        return "area and iou are not given for exactly the pairs of solids";
    if (r->relation != COLLIDE_OVERLAP && has_fields(r, AREAS) && r->area != 0)
        return "there is a common area without an overlap";
    if (r->relation != COLLIDE_APART)
        return flaw_in_hit(pair, r, r->relation);
    if (r->fields & (WAY_OUT | COLLIDE_FIELD_RECT | COLLIDE_FIELD_CONTACTS) || r->crossings.count ||
        r->contains != COLLIDE_CONTAINS_NONE)
        return "shapes that are apart have a contact";
    return has_fields(r, GAP) && r->distance > 0 && isfinite(r->distance) ? NULL
                                                                          : "a gap has no positive distance";
}

static const char *flaw_in_sweep(const pairing *pair, const collide_result *r) {
    if (!has_fields(r, COLLIDE_FIELD_START) || r->start > r->relation)
        return "start is missing, or closer than the whole sweep";
    if (r->relation == COLLIDE_APART)
        return r->fields & (WAY_OUT | GAP | (TIMING & ~COLLIDE_FIELD_START))
                   ? "a sweep that misses has a contact"
                   : NULL;
    if (!has_fields(r, COLLIDE_FIELD_T))
        return "a sweep that hits has no t";
    if (r->start == r->relation && r->t != 0)
        return "t is not 0, though the relation holds from the start";
    bool slides = r->start != COLLIDE_OVERLAP && pair->a.spec.spin == 0 && pair->b.spec.spin == 0;
    if (has_fields(r, COLLIDE_FIELD_SLIDE) != slides)
        return "slide is not given for exactly the straight hits that start outside";
    if (r->start == COLLIDE_OVERLAP)
        return flaw_in_hit(pair, r, COLLIDE_OVERLAP);
    return has_fields(r, CONTACT) ? NULL : "a sweep that hits lacks its normal or point";
}

const char *flaw_in_answer(const pairing *pair, const collide_result *result) {
    if (result->hit != (result->relation != COLLIDE_APART))
        return "hit disagrees with the relation";
    const char *flaw = flaw_in_values(result);
    if (flaw)
        return flaw;
    return pair->moves == MOTION_STILL ? flaw_in_still(pair, result) : flaw_in_sweep(pair, result);
}

const char *flaw_in_costly_fields(const pairing *pair, const collide_result *r) {
    bool moves = pair->moves != MOTION_STILL;
    bool overlaps = (moves ? r->start : r->relation) == COLLIDE_OVERLAP;
    if (has_fields(r, COLLIDE_FIELD_COMMON) !=
        (overlaps && (figure_is_solid(&pair->a) || figure_is_solid(&pair->b))))
        return "common is not given for exactly the overlaps with a solid";
    if (has_fields(r, COLLIDE_FIELD_CLEARANCE) != (moves && r->relation == COLLIDE_APART))
        return "clearance is not given for exactly the sweeps that miss";
    if (has_fields(r, COLLIDE_FIELD_CLEARANCE) && !(r->clearance > 0 && isfinite(r->clearance)))
        return "a clearance is not positive";
    if (has_fields(r, COLLIDE_FIELD_TRAVEL) != has_fields(r, COLLIDE_FIELD_NORMALS))
        return "travel and normals do not come together";
    bool may_travel = moves && pair->b.spec.spin == 0;
    bool may_lack_way_out = (is_endless(&pair->a) && is_endless(&pair->b)) || r->omitted;
    if (has_fields(r, COLLIDE_FIELD_TRAVEL) ? !may_travel : may_travel && !may_lack_way_out)
        return "travel is not given for exactly the movers that do not spin";
    return NULL;
}
