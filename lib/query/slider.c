#include "query/slider.h"

#include "contact/classify.h"
#include "contact/penetration.h"
#include "math/normal_order.h"
#include "query/encounter.h"
#include "query/face_entry.h"
#include "query/thin_mover.h"

static Impact sweep_ground(Slider *slider, Vec move) {
    Impact first = {COLLIDE_APART, 1, false};
    size_t touched = 0;
    for (size_t i = 0; i < slider->ground->shapes.count && first.t > 0; i++) {
        const GroundShape *shape = &slider->ground->shapes.items[i];
        Encounter encounter;
        if (!encounter_open(&encounter, slider, shape, move))
            continue;
        Impact impact = shape->barrier == BARRIER_WHOLE
                            ? encounter_sweep(&encounter, slider, move)
                            : face_entry_sweep(&encounter, slider, shape->barrier, move);
        if (impact.relation == COLLIDE_OVERLAP && impact.t <= first.t)
            first = impact;
        touched += impact.relation != COLLIDE_APART && shape->barrier == BARRIER_WHOLE;
        encounter_close(&encounter);
    }
    Impact seam = touched > 1 ? seam_impact(slider, move, first.t) : first;
    return seam.relation == COLLIDE_OVERLAP ? seam : first;
}

/* In the order in which contact_set_pressed would choose them, so that the slide follows the reported normal.
 */
static bool comes_before(const SlideFace *face, const SlideFace *rival, Vec move, double band) {
    const Contact *own = &face->contact, *other = &rival->contact;
    if (face->is_pressed != rival->is_pressed)
        return face->is_pressed;
    if (own->feature != other->feature)
        return own->feature < other->feature;
    double harder = vec_dot(vec_sub(other->normal, own->normal), move);
    return normal_wins(own->normal, other->normal, own->feature == FEATURE_VERTICES ? -harder : harder,
                       TIE_SHARE * band);
}

/* Takes in another contact with the same normal. */
static void widen_face(SlideFace *face, const SlideFace *other) {
    Vec normal = face->contact.normal;
    if (vec_cross(normal, vec_sub(face->ends[1], face->ends[0])) < 0) {
        Vec first = face->ends[1];
        face->ends[1] = face->ends[0];
        face->ends[0] = first;
    }
    for (const Vec *end = other->ends; end < other->ends + 2; end++) {
        if (vec_cross(normal, vec_sub(*end, face->ends[0])) < 0)
            face->ends[0] = *end;
        if (vec_cross(normal, vec_sub(*end, face->ends[1])) > 0)
            face->ends[1] = *end;
    }
    face->is_hollow |= other->is_hollow;
}

void slide_faces_add(SlideFaces *faces, const SlideFace *face, Vec move, double band) {
    double length = vec_length(move);
    for (SlideFace *known = faces->items; known < faces->items + faces->count; known++) {
        double angle = vec_distance(known->contact.normal, face->contact.normal);
        bool is_same =
            angle <= SPIKE_ANGLE || (angle <= SAME_NORMAL_ANGLE && angle * length <= NOISE_SHARE * band);
        if (is_same && known->contact.feature == face->contact.feature &&
            vec_equal(known->drift, face->drift)) {
            widen_face(known, face);
            return;
        }
    }
    size_t place = 0;
    while (place < faces->count && !comes_before(face, &faces->items[place], move, band))
        place++;
    if (place == MAX_SLIDE_FACES)
        return;
    faces->count += faces->count < MAX_SLIDE_FACES;
    for (size_t later = faces->count - 1; later > place; later--)
        faces->items[later] = faces->items[later - 1];
    faces->items[place] = *face;
}

static void add_touched_faces(const Slider *slider, const Encounter *encounter, Vec move, SlideFaces *faces) {
    PosedPair wide = encounter_widened(encounter);
    ContactSet set;
    bool has_faces = contact_set_open(&set, &wide) && !set.is_faceless;
    if (has_faces)
        contact_set_aim(&set, (RigidVelocity){.shift = encounter_move(encounter, slider, move)});
    for (size_t i = 0; has_faces && i < set.contacts.count; i++) {
        SlideFace face = encounter_face(encounter, slider, &set, set.contacts.items[i], move);
        slide_faces_add(faces, &face, move, slider->band);
    }
    contact_set_close(&set);
}

static void find_faces(Slider *slider, Vec move, SlideFaces *faces) {
    faces->count = 0;
    for (size_t i = 0; i < slider->ground->shapes.count; i++) {
        const GroundShape *shape = &slider->ground->shapes.items[i];
        Encounter encounter;
        if (!encounter_open_touching(&encounter, slider, shape))
            continue;
        if (shape->barrier == BARRIER_WHOLE)
            add_touched_faces(slider, &encounter, move, faces);
        else
            face_entry_add_faces(&encounter, slider, shape->barrier, move, faces);
        encounter_close(&encounter);
    }
}

Slider slider_on(const Ground *ground, const Shape *mover, Vec frame, Vec position, Budget *budget) {
    Slider slider = {sweep_ground, find_faces, ground, mover, frame, position, .until = 1, .budget = budget};
    slider.is_uniform = true;
    for (size_t i = 0; i < ground->shapes.count; i++) {
        const Shape *shape = &ground->shapes.items[i].shape;
        slider.band = max2(slider.band, pair_band(shape, mover));
        slider.fastest = max2(slider.fastest, vec_distance(shape->move, frame));
        slider.has_one_way |= ground->shapes.items[i].barrier == BARRIER_FLOORS;
        slider.is_uniform &= motion_is_linear(shape) && vec_equal(shape->move, frame);
    }
    return slider;
}

void slider_settle(Slider *slider) {
    for (size_t i = 0; i < slider->ground->shapes.count; i++) {
        const GroundShape *shape = &slider->ground->shapes.items[i];
        Encounter encounter;
        if (shape->barrier != BARRIER_WHOLE || !encounter_open_touching(&encounter, slider, shape))
            continue;
        const PosedPair *pair = &encounter.storage.pair;
        PosedPair fine = posed_pair_with_band(pair, FINE_SHARE * pair->band);
        if (classify(&fine) == COLLIDE_OVERLAP) {
            Move way_out = penetration(pair, SAME_PLACE_BANDS * pair->band);
            if (way_out.length < INFINITY)
                slider->position = vec_add(slider->position, way_out.offset);
        }
        encounter_close(&encounter);
    }
}
