#include "scene/hull_ground.h"

#include "math/normal_order.h"
#include "query/ground.h"

/* A ball on a face and on the corner beside it has normals that differ by less than this, and a slide along
 * one grazes the other. Only the union knows which is right. */
#define DISTINCT_ANGLE 1e-3

static const SatAxes *axes_of(const HullGround *ground, GroundHull *hull) {
    if (!hull->has_axes) {
        hulls_init(&hull->hulls, hull->shape, ground->slider.mover);
        hulls_find_axes(&hull->hulls, &hull->axes);
        hull->has_axes = true;
    }
    return &hull->axes;
}

static double radii_of(const GroundHull *hull) {
    return hull->hulls.a.radius + hull->hulls.b.radius;
}

void hull_ground_touch(HullGround *ground, Vec offset) {
    if (vec_equal(offset, ground->touched))
        return;
    double band = ground->slider.band;
    Aabb box = aabb_shift(ground->slider.mover->bounds, offset);
    ground->touched = offset;
    ground->touch_count = 0;
    for (GroundHull *hull = ground->hulls; hull < ground->hulls + ground->count; hull++) {
        if (!aabb_near(hull->shape->bounds, box, CLEAR_BANDS * band))
            continue;
        const SatAxes *axes = axes_of(ground, hull);
        HullContact contact = hulls_contact(&hull->hulls, axes, offset, band);
        if (contact.gap > CLEAR_BANDS * band)
            continue;
        if (fabs(contact.gap) > TIE_SHARE * band && contact.gap > -CLEAR_BANDS * band)
            hull_ground_decline(ground);
        ground->touches[ground->touch_count++] = (HullTouch){hull, contact};
    }
}

bool hull_touch_stops(const HullGround *ground, const HullTouch *touch, Vec move) {
    double band = ground->slider.band;
    bool is_cornered = radii_of(touch->hull) == 0 && contact_is_cornered(&touch->contact, band);
    return !is_cornered && vec_dot(touch->contact.normal, move) < -DISTINCT_BANDS * band;
}

/* The slab method: no overlap begins before this. INFINITY if one axis keeps the two apart throughout. */
static double earliest_entry(const HullGround *ground, GroundHull *hull, Aabb swept, Vec move) {
    double sinking = -TIE_SHARE * ground->slider.band, t = 0;
    if (!aabb_near(hull->shape->bounds, swept, sinking))
        return INFINITY;
    const SatAxes *axes = axes_of(ground, hull);
    for (size_t i = 0; i < axes->count; i++) {
        double gap = axes->gaps[i] + vec_dot(axes->normals[i], ground->slider.position) - radii_of(hull);
        double closing = -vec_dot(axes->normals[i], move);
        if (gap - max2(closing, 0) >= sinking)
            return INFINITY;
        t = gap > -sinking ? max2(t, gap / closing) : t;
    }
    return min2(t, 1);
}

/* Where the slabs only enclose a round corner. */
static double exact_entry(const HullGround *ground, const GroundHull *hull, Vec move) {
    Shape mover = shape_frozen(ground->slider.mover, 0, ground->slider.position);
    shape_set_motion(&mover, move, 0);
    collide_result result = {.relation = COLLIDE_APART};
    if (!hulls_sweep(hull->shape, &mover, COLLIDE_FIELD_T, ground->slider.band, &result) ||
        result.start == COLLIDE_OVERLAP)
        hull_ground_decline(ground);
    return result.relation == COLLIDE_OVERLAP ? result.t : INFINITY;
}

static Impact impact_on(const HullGround *ground, const HullTouch *touch, Vec move, double t) {
    if (-vec_dot(touch->contact.normal, move) < DISTINCT_ANGLE * vec_max_abs(move))
        hull_ground_decline(ground);
    return (Impact){COLLIDE_OVERLAP, t, false};
}

static Impact sweep_hulls(Slider *slider, Vec move) {
    HullGround *ground = (HullGround *)slider;
    Aabb box = aabb_shift(slider->mover->bounds, slider->position), swept = aabb_swept(box, move);
    double entries[MAX_GROUND_HULLS];
    size_t count = ground->count;
    for (size_t i = 0; i < count; i++)
        entries[i] = earliest_entry(ground, &ground->hulls[i], swept, move);
    for (unsigned exact = 0; budget_ok(slider->budget);) {
        size_t first = 0;
        double t = INFINITY;
        for (size_t i = 0; i < count; i++) {
            first = entries[i] < t ? i : first;
            t = min2(t, entries[i]);
        }
        if (t == INFINITY)
            break;
        hull_ground_touch(ground, vec_add(slider->position, vec_scale(move, t)));
        for (size_t i = 0; i < ground->touch_count; i++)
            if (hull_touch_stops(ground, &ground->touches[i], vec_scale(move, 1 - t)))
                return impact_on(ground, &ground->touches[i], move, t);
        if (exact >> first & 1)
            hull_ground_decline(ground);
        exact |= 1U << first;
        entries[first] = exact_entry(ground, &ground->hulls[first], move);
    }
    return (Impact){COLLIDE_APART, 1, false};
}

static void find_hull_faces(Slider *slider, Vec move, SlideFaces *faces) {
    HullGround *ground = (HullGround *)slider;
    hull_ground_touch(ground, slider->position);
    faces->count = 0;
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++)
        if (hull_touch_stops(ground, touch, move))
            slide_faces_add(faces, &(SlideFace){{touch->contact.normal, FEATURE_FACE, 0}, .is_pressed = true},
                            move);
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++)
        if (faces->count == 1 && !hull_touch_stops(ground, touch, move) &&
            !normals_are_same(touch->contact.normal, faces->items[0].contact.normal) &&
            !contact_is_cornered(&touch->contact, slider->band))
            hull_ground_decline(ground);
    for (size_t i = 1; i < faces->count; i++)
        if (i > 1 ||
            vec_distance(faces->items[0].contact.normal, faces->items[1].contact.normal) < DISTINCT_ANGLE)
            hull_ground_decline(ground);
}

void hull_ground_start(HullGround *ground, const Shape *mover, Budget *budget) {
    static const Ground none = {.has_merged = false};
    ground->slider = (Slider){.sweep = sweep_hulls,
                              .find_faces = find_hull_faces,
                              .ground = &none,
                              .mover = mover,
                              .until = 1,
                              .is_uniform = true,
                              .budget = budget};
    ground->touched = vec(NAN, NAN);
    for (size_t i = 0; i < ground->count; i++) {
        ground->hulls[i].has_axes = false;
        ground->slider.band = max2(ground->slider.band, pair_band(ground->hulls[i].shape, mover));
    }
}
