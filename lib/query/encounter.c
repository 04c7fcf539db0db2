#include "query/encounter.h"

#include "contact/classify.h"
#include "query/query.h"
#include "query/relative_motion.h"

/* Well below the rise of a chord. */
#define MAX_GRAZING_ANGLE 0.005

static bool is_within_reach(const Slider *slider, const Encounter *encounter, Vec shift, Vec move) {
    const Shape *obstacle = &encounter->obstacle;
    Aabb own = aabb_shift(slider->mover->bounds, shift), other = obstacle->bounds;
    if (shape_is_endless(slider->mover) || (encounter->spins && shape_is_endless(obstacle)))
        return true;
    if (encounter->spins)
        other = aabb_grow(aabb_of(obstacle->pivot, obstacle->pivot), aabb_reach_from(other, obstacle->pivot));
    return aabb_near(other, aabb_swept(own, move), SAME_PLACE_BANDS * slider->band);
}

bool encounter_open(Encounter *encounter, const Slider *slider, const GroundShape *shape, Vec move) {
    Shape *obstacle = &encounter->obstacle;
    double rest = slider_rest(slider);
    *obstacle = shape_without_idle_spin(&shape->shape);
    encounter->source = shape;
    encounter->spins = !motion_is_linear(obstacle);
    encounter->drift = vec_sub(obstacle->move, slider->frame);
    encounter->shift = vec_step(slider->position, encounter->drift, -slider->time);
    move = encounter_move(encounter, slider, move);
    if (!budget_spend(slider->budget, 1) || !is_within_reach(slider, encounter, encounter->shift, move))
        return false;
    double move_length = vec_length(encounter->shift) + vec_length(move) +
                         vec_length(vec_sub(slider->mover->move, obstacle->move));
    if (encounter->spins) {
        double spin = obstacle->spin;
        *obstacle = shape_frozen(obstacle, slider->time,
                                 vec_neg(vec_step(slider->position, slider->frame, slider->time)));
        shape_set_motion(obstacle, vec_scale(encounter->drift, rest), spin * rest);
        encounter->shift = vec(0, 0);
    }
    pair_storage_set(&encounter->storage, obstacle, slider->mover, move_length, slider->budget);
    encounter->storage.pair = posed_pair_shifted(&encounter->storage.pair, encounter->shift);
    return true;
}

bool encounter_open_touching(Encounter *encounter, const Slider *slider, const GroundShape *shape) {
    Vec along = vec_scale(vec_sub(shape->shape.move, slider->frame), slider_rest(slider));
    if (!encounter_open(encounter, slider, shape, along))
        return false;
    PosedPair wide = encounter_widened(encounter);
    if (classify(&wide) != COLLIDE_APART)
        return true;
    encounter_close(encounter);
    return false;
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
    return impact_linear(pair, encounter_move(encounter, slider, move), &trail,
                         classify(pair) != COLLIDE_APART, false);
}

Impact encounter_sweep(const Encounter *encounter, const Slider *slider, Vec move) {
    return (motion_is_linear(&encounter->obstacle) ? sweep_linear : sweep_spinning)(slider, encounter, move);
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

SlideFace encounter_face(const Encounter *encounter, const Slider *slider, const ContactSet *set,
                         Contact contact, Vec move) {
    const EdgeIntersection *at = &set->intersections.items[contact.intersection];
    const Vec *ends = at->where.on[SIDE_A];
    SlideFace face = {.contact = contact,
                      .ends = {vec_sub(ends[0], encounter->shift), vec_sub(ends[1], encounter->shift)},
                      .drift = encounter->drift,
                      .is_one_way = encounter->source->barrier == BARRIER_FLOORS,
                      .is_hollow = is_hollow_at(&set->pair, at)};
    if (encounter->spins) { /* of the end of the contact that comes on faster */
        double rate = encounter->source->shape.spin * (PI / 180);
        Vec turns[2];
        for (int end = 0; end < 2; end++)
            turns[end] = vec_scale(vec_left(vec_sub(ends[end], encounter->obstacle.pivot)), rate);
        Vec turn = turns[vec_dot(vec_sub(turns[1], turns[0]), contact.normal) > 0];
        face.drift = vec_add(face.drift, turn);
        face.turning = max2(vec_length(turn), slider->band);
        face.is_hollow = true;
    }
    if (!encounter->spins && slider->floors.least_rise > 0) { /* a wheel's rim carries a character */
        Vec arm = vec_sub(ends[0], encounter->obstacle.pivot);
        face.drift = vec_step(face.drift, vec_left(arm), encounter->source->shape.spin * (PI / 180));
    }
    /* A move that leaves a hollow curve this flatly comes back to it before it has left the band. */
    Vec relative = vec_step(move, face.drift, -slider_rest(slider));
    double length = vec_length(relative);
    double grazing =
        slider->band + min2(sqrt(DISTINCT_BANDS * slider->band * length), MAX_GRAZING_ANGLE * length);
    face.is_pressed =
        vec_dot(contact.normal, relative) < face.is_hollow * grazing + CONTACT_ANGLE * face.turning;
    return face;
}
