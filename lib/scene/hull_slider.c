#include "scene/hull_slider.h"

/* A ball on a face and on the corner beside it has normals that differ by less than this, and a slide along
 * one grazes the other. Only the union knows which is right. */
#define DISTINCT_ANGLE 1e-3

static const DifferenceEdge *edge_before(const HullTouch *touch) {
    const Difference *difference = &touch->hull->difference;
    return &difference->edges[(touch->contact.edge + difference->count - 1) % difference->count];
}

/* How far a move goes into the hull; at a corner, past the line that it presses least. */
static double pressure_on(const HullTouch *touch, Vec move) {
    double pressure = -vec_dot(touch->contact.normal, move);
    return touch->is_cornered ? min2(pressure, vec_cross(edge_before(touch)->direction, move)) : pressure;
}

static bool is_sunk(const HullGround *ground, const HullTouch *touch) {
    return touch->contact.gap < -CLEAR_BANDS * ground->slider.band;
}

static bool holds_place(const HullGround *ground, const HullTouch *touch, Vec on_mover) {
    return ground_hull_gap(touch->hull, vec_add(on_mover, touch->offset)) <=
           SAME_PLACE_BANDS * ground->slider.band;
}

static bool are_merged(const GroundHull *a, const GroundHull *b) {
    return a->is_one_way == b->is_one_way && vec_equal(a->shape->move, b->shape->move);
}

/* A face at a corner is buried if the way along it leads into another hull there, as at the seam of two
 * tiles. */
static bool is_buried(const HullGround *ground, const HullTouch *touch, Vec along, Vec place) {
    for (const HullTouch *other = ground->touches; other < ground->touches + ground->touch_count; other++)
        if (other != touch && are_merged(other->hull, touch->hull) && !is_sunk(ground, other) &&
            pressure_on(other, along) > SMOOTH_ANGLE && holds_place(ground, other, place))
            return true;
    return false;
}

/* A mover that is half way through one-way tiles meets their corners, which their union does not have. */
static bool is_within_one_way(const HullGround *ground, const SlideFace *face) {
    bool is_within[2] = {false, false};
    for (const HullTouch *other = ground->touches; other < ground->touches + ground->touch_count; other++) {
        if (!other->hull->is_one_way || !is_sunk(ground, other) ||
            !vec_equal(other->hull->shape->move, face->drift))
            continue;
        for (int end = 0; end < 2; end++)
            is_within[end] |= holds_place(ground, other, face->ends[end]);
    }
    return is_within[0] && is_within[1];
}

static bool stops_as_floor(const HullGround *ground, const GroundHull *hull, const SlideFace *face,
                           Vec relative) {
    Vec normal = face->contact.normal;
    return !ground->skips_one_way && -vec_dot(normal, relative) > ground->sinking / 2 &&
           is_floor(&ground->slider.floors, normal) &&
           (!hull->is_solid_edge || vec_cross(normal, hull->heading) > 0) && !is_within_one_way(ground, face);
}

size_t hull_touch_faces(const HullGround *ground, const HullTouch *touch, Vec move, SlideFace faces[2]) {
    const GroundHull *hull = touch->hull;
    Vec relative = vec_step(move, hull->shape->move, -slider_rest(&ground->slider)), ends[2];
    difference_stretch(&hull->difference, &touch->contact, ends);
    size_t count = 0;
    for (int side = 0; side <= touch->is_cornered && !is_sunk(ground, touch); side++) {
        Vec normal = side ? vec_right(edge_before(touch)->direction) : touch->contact.normal;
        if (touch->is_cornered && is_buried(ground, touch, side ? vec_right(normal) : vec_left(normal),
                                            vec_sub(ends[0], touch->offset)))
            continue;
        faces[count] = (SlideFace){{normal, touch->is_cornered ? FEATURE_VERTICES : FEATURE_FACE, 0},
                                   {vec_sub(ends[0], touch->offset), vec_sub(ends[1], touch->offset)},
                                   hull->shape->move,
                                   .is_one_way = hull->is_one_way,
                                   .is_pressed = vec_dot(normal, relative) < 0};
        count += !hull->is_one_way || stops_as_floor(ground, hull, &faces[count], relative);
    }
    return count;
}

/* At a corner, the face that is entered is the one that is pressed least. */
static bool one_way_stops(HullGround *ground, const GroundHull *hull, Vec move, Vec relative, double t) {
    const Slider *slider = &ground->slider;
    hull_ground_touch(ground, vec_step(slider->position, move, t), slider->time + slider_rest(slider) * t);
    bool stops = false;
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++) {
        SlideFace faces[2];
        for (size_t i = touch->hull == hull ? hull_touch_faces(ground, touch, move, faces) : 0; i-- > 0;)
            stops |=
                -vec_dot(faces[i].contact.normal, relative) <= pressure_on(touch, relative) + slider->band;
    }
    return stops;
}

/* Most sweeps of a mover at rest end here. */
static bool is_stopped_at_once(const HullGround *ground, Vec move) {
    const Slider *slider = &ground->slider;
    if (!slider->is_uniform || ground->touched_time != 0 || !vec_equal(ground->touched, slider->position))
        return false;
    double least = max2(DISTINCT_BANDS * slider->band, DISTINCT_ANGLE * vec_max_abs(move));
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++) {
        const DifferenceEdge *edge = &touch->hull->difference.edges[touch->contact.edge];
        bool is_mid_face =
            min2(touch->contact.along, edge->length - touch->contact.along) > MARGIN_BANDS * slider->band;
        if (is_mid_face && !touch->hull->is_one_way && touch->contact.gap <= ground->sinking &&
            pressure_on(touch, move) > least)
            return true;
    }
    return false;
}

/* The union may let a mover past what it only clips, or grazes. */
static void doubt_graze(HullGround *ground, GroundHull *hull, Vec move, double t) {
    const Slider *slider = &ground->slider;
    const Difference *difference = hull_ground_difference(ground, hull);
    DifferenceContact contact = difference_contact(difference, vec_step(slider->position, move, t));
    if (difference_entry(difference, slider->position, move, DISTINCT_BANDS * slider->band) == INFINITY ||
        (difference->radius > 0 && -vec_dot(contact.normal, move) < DISTINCT_ANGLE * vec_max_abs(move)))
        hull_ground_decline(ground);
}

static Impact sweep_hulls(Slider *slider, Vec move) {
    HullGround *ground = (HullGround *)slider;
    if (is_stopped_at_once(ground, move))
        return (Impact){COLLIDE_OVERLAP, 0, false};
    Aabb way = aabb_of(slider->position, vec_add(slider->position, move));
    hull_ground_extend(ground, way);
    double first = INFINITY;
    GroundHull *entered = NULL;
    for (GroundHull *hull = ground->hulls; hull < ground->hulls + ground->count && first > 0; hull++) {
        Vec offset = slider->position, relative = move;
        if (!slider->is_uniform) {
            offset = vec_step(offset, hull->shape->move, -slider->time);
            relative = vec_step(move, hull->shape->move, -slider_rest(slider));
            way = aabb_of(offset, vec_add(offset, relative));
        }
        if (!aabb_near(hull->offsets, way, -ground->sinking) || (hull->is_one_way && ground->skips_one_way))
            continue;
        double t = difference_entry(hull_ground_difference(ground, hull), offset, relative, ground->sinking);
        if (t < first && (!hull->is_one_way || one_way_stops(ground, hull, move, relative, t))) {
            first = t;
            entered = hull;
        }
    }
    if (entered && ground->is_strict)
        doubt_graze(ground, entered, move, first);
    return entered ? (Impact){COLLIDE_OVERLAP, first, false} : (Impact){COLLIDE_APART, 1, false};
}

static void find_hull_faces(Slider *slider, Vec move, SlideFaces *faces) {
    HullGround *ground = (HullGround *)slider;
    hull_ground_touch(ground, slider->position, slider->time);
    faces->count = 0;
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++) {
        SlideFace own[2];
        for (size_t i = 0, count = hull_touch_faces(ground, touch, move, own); i < count; i++)
            slide_faces_add(faces, &own[i], move, slider->band);
    }
    for (size_t i = 0; i < faces->count && ground->is_strict; i++)
        if (i > 1 || faces->items[i].contact.feature != FEATURE_FACE ||
            (i == 1 &&
             vec_distance(faces->items[0].contact.normal, faces->items[1].contact.normal) < DISTINCT_ANGLE))
            hull_ground_decline(ground);
}

void hull_slider_start(HullGround *ground) {
    static const Ground none = {.has_merged = false};
    ground->slider = (Slider){
        .sweep = sweep_hulls, .find_faces = find_hull_faces, .ground = &none, .until = 1, .is_uniform = true};
}
