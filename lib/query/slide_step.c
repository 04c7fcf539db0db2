#include "query/slide_step.h"

#include "math/normal_order.h"
#include "query/query.h"
#include "query/thin_mover.h"

/* A tangent that gets only this share of the way, or this many bands, has met a hollow curve. */
#define TANGENT_SHARE 1e-3
#define TANGENT_BANDS 1e8

static bool gets_anywhere(Slider *slider, SlideStep *step, double length, double least) {
    step->impact = slider->sweep(slider, step->move);
    return step->impact.relation != COLLIDE_OVERLAP || step->impact.t * length > least;
}

bool step_gets_anywhere(Slider *slider, SlideStep *step, double length) {
    return gets_anywhere(slider, step, length, DISTINCT_BANDS * slider->band);
}

/* Only a spinning face is given steeper chords, as its far end may come on faster than the contact does. */
double chord_rise(const SlideFace *face, int round) {
    static const double rises[CHORD_ROUNDS] = {0, CHORD_RISE, 8 * CHORD_RISE};
    bool applies = face->turning > 0 ? round > 0 : round <= face->is_hollow;
    return applies ? rises[round] : -1;
}

bool step_along(Slider *slider, const SlideFace *face, Vec along, Vec away, double rise, SlideStep *step) {
    double rest = slider_rest(slider), length = vec_length(along) + face->turning * rest;
    Vec lift = vec_scale(away, rise * length);
    *step = (SlideStep){vec_add(vec_scale(face->drift, rest), vec_add(lift, along)),
                        .normal = face->contact.normal, .drift = face->drift, .lift = lift};
    if (face->is_hollow && rise == 0)
        return gets_anywhere(slider, step, length,
                             max2(TANGENT_SHARE * length, TANGENT_BANDS * slider->band));
    return step_gets_anywhere(slider, step, length);
}

/* The velocity that keeps to two faces, or to one without sliding if they are the same. */
static Vec velocity_between(const SlideFace *a, const SlideFace *b) {
    Vec first = a->contact.normal, second = b->contact.normal;
    double sine = vec_cross(first, second);
    if (fabs(sine) <= CONTACT_ANGLE)
        return a->drift;
    double closing = vec_dot(second, vec_sub(b->drift, a->drift));
    Vec lift = vec_scale(first, CHORD_RISE * a->turning);
    closing += CHORD_RISE * b->turning - vec_dot(second, lift);
    return vec_step(vec_add(a->drift, lift), vec_left(first), closing / sine);
}

static bool is_among(Vec move, const Vec *moves, size_t count, double band) {
    for (size_t i = 0; i < count; i++)
        if (vec_distance(move, moves[i]) <= band)
            return true;
    return false;
}

bool step_with_faces(Slider *slider, const SlideFaces *faces, Vec left, Normals *normals, SlideStep *step) {
    double rest = slider_rest(slider);
    Vec tried[MAX_SLIDE_FACES], second = {0, 0};
    for (size_t tries = 0; tries < MAX_SLIDE_FACES; tries++) {
        double nearest = INFINITY;
        for (const SlideFace *a = faces->items; a < faces->items + faces->count && a->is_pressed; a++)
            for (const SlideFace *b = faces->items; b < faces->items + faces->count; b++) {
                Vec move = vec_scale(velocity_between(a, b), rest);
                if (vec_distance(move, left) < nearest && !is_among(move, tried, tries, slider->band)) {
                    nearest = vec_distance(move, left);
                    *step = (SlideStep){move, .normal = a->contact.normal, .drift = a->drift};
                    second = b->contact.normal;
                }
            }
        if (nearest == INFINITY || !budget_spend(slider->budget, ROUND_STEPS))
            return false;
        if (step_gets_anywhere(slider, step, vec_length(step->move) + slider->fastest * rest)) {
            if (fabs(vec_cross(step->normal, second)) > CONTACT_ANGLE)
                normals_note(normals, second, slider->budget);
            return true;
        }
        tried[tries] = step->move;
    }
    return false;
}

/* A step along a face began on that face's open side, which is all that the next one has to know:
 *
 *        |  trail
 *     ===+-----------+===  thin wall
 *        start       now
 */
void slider_advance(Slider *slider, const SlideStep *step) {
    double rest = slider_rest(slider), taken = rest * step->impact.t;
    Vec moved = vec_scale(step->move, step->impact.t);
    slider->position = vec_add(slider->position, moved);
    slider->time =
        step->impact.relation == COLLIDE_OVERLAP ? min2(slider->time + taken, slider->until) : slider->until;
    double length = vec_length(vec_step(moved, step->drift, -taken));
    if (vec_equal(step->normal, vec(0, 0))) {
        slider->trail = (Trail){{vec_neg(moved)}, step->impact.t > 0};
        slider->trail_ages[0] = taken;
        return;
    }
    /* The trail starts clear of the corner that the step began in. */
    double share = 1 - min2(0.5, MARGIN_BANDS * slider->band / length);
    Vec on_face = vec_scale(moved, -share);
    slider->trail = (Trail){{vec_step(on_face, step->normal, PROBE_BANDS * slider->band), on_face}, 2};
    slider->trail_ages[0] = slider->trail_ages[1] = share * taken;
}

void normals_note(Normals *normals, Vec normal, Budget *budget) {
    for (size_t i = 0; normals && i < normals->count && budget_spend(budget, 1); i++)
        if (normals_are_same(normals->items[i], normal))
            return;
    if (normals)
        LIST_PUSH(normals, normal, budget);
}

/* Off the face that it last ran along, and back the way it came as far as a corner needs. */
void slider_back_off(Slider *slider, Vec normal, double distance) {
    if (slider->trail.count == 0)
        return;
    Vec heading = vec_unit(vec_neg(slider->trail.places[slider->trail.count - 1]));
    static const double backs[] = {0, 1, 8, 64};
    for (size_t i = 0; i < sizeof backs / sizeof backs[0] && slider_touches_wall(slider); i++) {
        Slider backed = *slider;
        Vec move = vec_scale(vec_step(normal, heading, -backs[i]), distance);
        backed.position = vec_add(slider->position, move);
        if (slider->sweep(slider, move).relation != COLLIDE_OVERLAP && !slider_touches_wall(&backed))
            slider_go_to(slider, &backed);
    }
}

SlideEnd slider_give_up(Slider *slider, const SlideFaces *faces) {
    slider->position = vec_step(slider->position, slider->frame, -slider_rest(slider));
    bool is_sure = faces->count > 1;
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++)
        is_sure &= !face->is_hollow;
    return is_sure ? SLIDE_CRUSHED : SLIDE_OVERTAKEN;
}

void give_travel(Vec travel, bool is_stuck, const Normals *normals, collide_fields wanted, Budget *budget,
                 collide_result *result) {
    result->travel = travel;
    result->stuck = is_stuck;
    result->fields |= wanted & (COLLIDE_FIELD_TRAVEL | (is_stuck ? COLLIDE_FIELD_STUCK : 0));
    if (wanted & COLLIDE_FIELD_NORMALS && budget_ok(budget)) {
        result->normals = points_copy(normals->items, normals->count, budget);
        result->fields |= COLLIDE_FIELD_NORMALS;
    }
}
