#include "query/slider.h"

#include "contact/classify.h"
#include "contact/penetration.h"
#include "contact/side_change.h"
#include "math/normal_order.h"
#include "query/query.h"
#include "query/relative_motion.h"

/* One shape of the ground against the mover, both as they are now. */
typedef struct Encounter {
    Shape obstacle; /* if it spins: where it is now, as seen from the mover's first place, with the rest of
                       its motion */
    bool spins;
    Vec drift;
    PairStorage storage;
} Encounter;

static bool is_within_reach(const Slider *slider, const Encounter *encounter, Vec shift, Vec move) {
    const Shape *obstacle = &encounter->obstacle;
    Aabb own = aabb_shift(slider->mover->bounds, shift), other = obstacle->bounds;
    if (shape_is_endless(slider->mover) || (encounter->spins && shape_is_endless(obstacle)))
        return true;
    if (encounter->spins)
        other = aabb_grow(aabb_of(obstacle->pivot, obstacle->pivot), aabb_reach_from(other, obstacle->pivot));
    return aabb_near(other, aabb_swept(own, move), SAME_PLACE_BANDS * slider->band);
}

/* False if the shape is out of the way of this move. Otherwise the encounter is to be closed. */
static bool encounter_open(Encounter *encounter, const Slider *slider, size_t index, Vec move) {
    Shape *obstacle = &encounter->obstacle;
    *obstacle = shape_without_idle_spin(&slider->ground->shapes.items[index].shape);
    encounter->spins = !motion_is_linear(obstacle);
    encounter->drift = vec_sub(obstacle->move, slider->frame);
    Vec shift = vec_step(slider->position, encounter->drift, -slider->time);
    move = vec_step(move, encounter->drift, slider->time - 1);
    if (!budget_spend(slider->budget, 1) || !is_within_reach(slider, encounter, shift, move))
        return false;
    double move_length =
        vec_length(shift) + vec_length(move) + vec_length(vec_sub(slider->mover->move, obstacle->move));
    if (encounter->spins) {
        double rest = 1 - slider->time, spin = obstacle->spin;
        *obstacle = shape_frozen(obstacle, slider->time,
                                 vec_neg(vec_step(slider->position, slider->frame, slider->time)));
        shape_set_motion(obstacle, vec_scale(encounter->drift, rest), spin * rest);
        shift = vec(0, 0);
    }
    pair_storage_set(&encounter->storage, obstacle, slider->mover, move_length, slider->budget);
    encounter->storage.pair = posed_pair_shifted(&encounter->storage.pair, shift);
    return true;
}

static void encounter_close(Encounter *encounter) {
    pair_storage_free(&encounter->storage);
}

static Impact sweep_spinning(const Slider *slider, const Encounter *encounter, Vec move) {
    Shape mover = *slider->mover;
    shape_set_motion(&mover, move, 0);
    collide_result result;
    if (query_sweep(&encounter->obstacle, &mover, COLLIDE_FIELD_T, slider->budget, &result) != COLLIDE_OK)
        return (Impact){COLLIDE_APART, 1, false};
    return (Impact){result.relation, result.t, false};
}

static Impact sweep_linear(const Slider *slider, const Encounter *encounter, Vec move) {
    const PosedPair *pair = &encounter->storage.pair;
    Trail trail = slider->trail;
    for (uint32_t i = 0; i < trail.count; i++)
        trail.places[i] = vec_step(trail.places[i], encounter->drift, slider->trail_ages[i]);
    return impact_linear(pair, vec_step(move, encounter->drift, slider->time - 1), &trail,
                         classify(pair) != COLLIDE_APART, false);
}

static Impact sweep_ground(Slider *slider, Vec move) {
    Impact first = {COLLIDE_APART, 1, false};
    for (size_t i = 0; i < slider->ground->shapes.count && first.t > 0; i++) {
        Encounter encounter;
        if (!encounter_open(&encounter, slider, i, move))
            continue;
        Impact impact = (encounter.spins ? sweep_spinning : sweep_linear)(slider, &encounter, move);
        if (impact.relation == COLLIDE_OVERLAP && impact.t <= first.t)
            first = impact;
        encounter_close(&encounter);
    }
    return first;
}

/* In the order in which manifold_pressed would choose them, so that the slide follows the reported normal. */
static bool comes_before(const SlideFace *face, const SlideFace *rival, Vec move) {
    const Contact *own = &face->contact, *other = &rival->contact;
    if (face->is_pressed != rival->is_pressed)
        return face->is_pressed;
    if (own->feature != other->feature)
        return own->feature < other->feature;
    double harder = vec_dot(vec_sub(other->normal, own->normal), vec_unit(move));
    return normal_wins(own->normal, other->normal, own->feature == FEATURE_VERTICES ? -harder : harder,
                       COLLIDE_BAND);
}

void slide_faces_add(SlideFaces *faces, const SlideFace *face, Vec move) {
    size_t place = 0;
    for (; place < faces->count && !comes_before(face, &faces->items[place], move); place++) {
        SlideFace *known = &faces->items[place];
        if (vec_distance(known->contact.normal, face->contact.normal) <= SPIKE_ANGLE &&
            vec_equal(known->drift, face->drift)) {
            known->is_hollow |= face->is_hollow;
            return;
        }
    }
    if (place == MAX_SLIDE_FACES)
        return;
    faces->count += faces->count < MAX_SLIDE_FACES;
    for (size_t later = faces->count - 1; later > place; later--)
        faces->items[later] = faces->items[later - 1];
    faces->items[place] = *face;
}

/* A solid's arc is hollow if it bends away from the solid. A thin one is so on one of its sides. */
static bool is_hollow_at(const PosedPair *pair, const EdgeIntersection *at) {
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        const Outline *outline = posed_pair_outline(pair, side);
        uint32_t edge = at->edges.of[side];
        for (int end = -1; end < 2; end++) {
            uint32_t near =
                end < 0 || !at->where.near_end[side][end] ? edge : outline_neighbour(outline, edge, end);
            const Arc *arc = near == NO_EDGE ? NULL : outline_arc(outline, near);
            if (arc && (arc->bend < 0 || outline_kind(outline, near) != CHAIN_SOLID))
                return true;
        }
    }
    return false;
}

static SlideFace face_of(const Slider *slider, const Encounter *encounter, const Manifold *manifold,
                         Contact contact, Vec move) {
    const EdgeIntersection *at = &manifold->intersections.items[contact.intersection];
    SlideFace face = {
        .contact = contact, .drift = encounter->drift, .is_hollow = is_hollow_at(&manifold->pair, at)};
    if (encounter->spins && slider->time < 1) { /* of the end of the contact that comes on faster */
        double rate = encounter->obstacle.spin / (1 - slider->time) * (PI / 180);
        Vec turns[2];
        for (int end = 0; end < 2; end++)
            turns[end] =
                vec_scale(vec_left(vec_sub(at->where.on[SIDE_A][end], encounter->obstacle.pivot)), rate);
        Vec turn = turns[vec_dot(vec_sub(turns[1], turns[0]), contact.normal) > 0];
        face.drift = vec_add(face.drift, turn);
        face.turning = max2(vec_length(turn), slider->band);
        face.is_hollow = true;
    }
    double slack = face.is_hollow * slider->band + CONTACT_ANGLE * face.turning;
    face.is_pressed = vec_dot(contact.normal, vec_step(move, face.drift, slider->time - 1)) < slack;
    return face;
}

/* So that the contact that stopped a sweep is found again. */
static PosedPair encounter_widened(const Encounter *encounter) {
    return posed_pair_with_band(&encounter->storage.pair, WIDE_BANDS * encounter->storage.pair.band);
}

/* As encounter_open, for a shape that the mover touches now. */
static bool touch_open(Encounter *encounter, const Slider *slider, size_t index) {
    const Shape *obstacle = &slider->ground->shapes.items[index].shape;
    if (!encounter_open(encounter, slider, index,
                        vec_scale(vec_sub(obstacle->move, slider->frame), 1 - slider->time)))
        return false;
    PosedPair wide = encounter_widened(encounter);
    if (classify(&wide) != COLLIDE_APART)
        return true;
    encounter_close(encounter);
    return false;
}

static void find_faces(Slider *slider, Vec move, SlideFaces *faces) {
    faces->count = 0;
    for (size_t i = 0; i < slider->ground->shapes.count; i++) {
        Encounter encounter;
        if (!touch_open(&encounter, slider, i))
            continue;
        PosedPair wide = encounter_widened(&encounter);
        Manifold manifold;
        bool has_faces = manifold_open(&manifold, &wide) && !manifold.is_faceless;
        for (size_t c = 0; has_faces && c < manifold.contacts.count; c++) {
            SlideFace face = face_of(slider, &encounter, &manifold, manifold.contacts.items[c], move);
            slide_faces_add(faces, &face, move);
        }
        manifold_close(&manifold);
        encounter_close(&encounter);
    }
}

Slider slider_on(const Ground *ground, const Shape *mover, Vec frame, Vec position, Budget *budget) {
    Slider slider = {sweep_ground, find_faces, ground, mover, frame, position, .budget = budget};
    for (size_t i = 0; i < ground->shapes.count; i++)
        slider.band = max2(slider.band, pair_band(&ground->shapes.items[i].shape, mover));
    return slider;
}

bool slider_touches_wall(const Slider *slider) {
    bool touches = false;
    for (size_t i = 0; i < slider->ground->shapes.count && !touches; i++) {
        Encounter encounter;
        if (!touch_open(&encounter, slider, i))
            continue;
        touches = may_pass_through(&encounter.storage.pair);
        encounter_close(&encounter);
    }
    return touches;
}

void slider_settle(Slider *slider) {
    for (size_t i = 0; i < slider->ground->shapes.count; i++) {
        Encounter encounter;
        if (!touch_open(&encounter, slider, i))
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
