/* Collide and slide: the mover goes until it is stopped, drops the part of its move that the face in its way
 * opposes, and goes on with the rest. Each round gathers the faces that are touched, and takes the first
 * along which a sweep gets anywhere. So every step is free of overlap, whatever the faces suggested. */
#include "query/slide.h"

#include "math/normal_order.h"
#include "query/thin_mover.h"

/* A spinning face may catch the mover again at once, after every step along it. So many times in a row, each
 * for less than this share of the time, it is jammed. */
#define MAX_REPEATS 64
#define REPEAT_SHARE 1e-4

/* What is left of the move along a face, as the face sees it. The mover does not turn against its wish. */
static Vec along_face(const Slider *slider, const SlideFace *face, Vec wish, Vec left) {
    Vec normal = face->contact.normal;
    Vec along =
        vec_scale(vec_left(normal), vec_cross(normal, vec_step(left, face->drift, -slider_rest(slider))));
    wish = vec_sub(wish, face->drift);
    double length = vec_length(along);
    bool is_idle = length <= slider->band || vec_dot(along, wish) <= SMOOTH_ANGLE * length * vec_length(wish);
    return is_idle ? vec(0, 0) : along;
}

static bool step_along_any(Slider *slider, const SlideFaces *faces, Vec wish, Vec left, SlideStep *step) {
    for (int round = 0; round < CHORD_ROUNDS; round++)
        for (const SlideFace *face = faces->items; face < faces->items + faces->count && face->is_pressed;
             face++) {
            double rise = chord_rise(face, round);
            Vec along = vec_scale(along_face(slider, face, wish, left), sqrt(1 - rise * rise));
            if (rise >= 0 && (face->turning > 0 || !vec_equal(along, vec(0, 0))) &&
                step_along(slider, face, along, face->contact.normal, rise, step))
                return true;
        }
    return false;
}

/* A flight through the inflection of a thin curve is stopped, but no face opposes it and turns it aside. */
static bool crosses_on_tangent(const Slider *slider, const SlideStep *step, const SlideFaces *faces) {
    bool is_opposed = false;
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++)
        is_opposed |= face->turning > 0 ||
                      vec_dot(face->contact.normal, vec_sub(step->move, face->drift)) < -slider->band;
    return step->impact.through && vec_equal(step->normal, vec(0, 0)) && !is_opposed;
}

static bool is_true_face(const SlideFace *face) {
    return face->contact.feature == FEATURE_FACE || face->contact.feature == FEATURE_NOTCH;
}

/* Whether a face is in the way of the slide along another one. */
static bool blocks_slide(const Slider *slider, const SlideFaces *faces, const SlideFace *face, Vec wish,
                         Vec left) {
    for (const SlideFace *other = faces->items; other < faces->items + faces->count && other->is_pressed;
         other++) {
        Vec along = along_face(slider, other, wish, left);
        Vec relative = vec_step(along, vec_sub(other->drift, face->drift), slider_rest(slider));
        if (is_true_face(other) && !vec_equal(along, vec(0, 0)) &&
            !normals_are_same(other->contact.normal, face->contact.normal) &&
            vec_dot(face->contact.normal, relative) < -slider->band)
            return true;
    }
    return false;
}

/* Where it cannot slide on, one face has stopped it head on, or two in a corner. A line between two corners
 * is no true face, and stands in only if there is none. */
static void note_corner(const Slider *slider, const SlideFaces *faces, Vec wish, Vec left,
                        const Slide *slide) {
    int noted = 0;
    const SlideFace *first = NULL, *stand_in = NULL;
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++) {
        Vec normal = face->contact.normal, relative = vec_step(left, face->drift, -slider_rest(slider));
        bool opposes = vec_dot(normal, relative) < -slider->band;
        stand_in = !stand_in && opposes ? face : stand_in;
        if (!is_true_face(face) || (face->contact.feature == FEATURE_NOTCH && noted >= 2) ||
            (first && normals_are_same(first->contact.normal, normal)) ||
            (!opposes && !blocks_slide(slider, faces, face, wish, left)))
            continue;
        normals_note(slide->normals, normal, slider->budget);
        noted += fabs(vec_cross(normal, relative)) <= slider->band ? 2 : 1;
        first = first ? first : face;
    }
    if (noted == 0 && stand_in &&
        (stand_in->contact.feature == FEATURE_VERTICES || !slide->normals || slide->normals->count == 0))
        normals_note(slide->normals, stand_in->contact.normal, slider->budget);
}

/* How many steps in a row, up to this one, were stopped at once. `before` is the normal of the step before
 * it. */
static int count_repeats(const Slider *slider, const SlideStep *step, Vec before, int repeats) {
    bool repeated =
        !slider->is_uniform && step->impact.t < REPEAT_SHARE && normals_are_same(step->normal, before);
    return repeated ? repeats + 1 : 0;
}

void slide_from(Slider *slider, Impact first, Slide *slide) {
    Vec wish = vec_sub(slider->mover->move, slider->frame), before = {0, 0};
    SlideStep step = {.move = wish, .impact = first}, next = step;
    bool may_lose_side = slider->mover->form == FORM_POINT;
    slide->stops = aabb_empty();
    slide->ending = SLIDE_FREE;
    for (int repeats = 0;; step = next) {
        slider_advance(slider, &step);
        slide->stops = aabb_with(slide->stops, slider->position);
        if (step.impact.relation != COLLIDE_OVERLAP || !budget_spend(slider->budget, ROUND_STEPS))
            break;
        may_lose_side |= step.impact.through;
        Vec left = vec_scale(step.move, 1 - step.impact.t);
        SlideFaces faces;
        slider->find_faces(slider, left, &faces);
        repeats = count_repeats(slider, &step, before, repeats);
        before = step.normal;
        if (repeats > MAX_REPEATS) {
            slide->ending = slider_give_up(slider, &faces);
            break;
        }
        if (!crosses_on_tangent(slider, &step, &faces) && step_along_any(slider, &faces, wish, left, &next)) {
            normals_note(slide->normals, next.normal, slider->budget);
            continue;
        }
        note_corner(slider, &faces, wish, left, slide);
        if (slider->is_uniform)
            break;
        if (!step_with_faces(slider, &faces, left, slide->normals, &next)) {
            slide->ending = slider_give_up(slider, &faces);
            break;
        }
    }
    slider->time = 1;
    /* A last chord has left a hollow curve, so the mover is set back onto it. */
    if (step.impact.relation != COLLIDE_OVERLAP && !vec_equal(step.lift, vec(0, 0))) {
        SlideStep down = {.move = vec_neg(step.lift), .impact = slider->sweep(slider, vec_neg(step.lift))};
        may_lose_side |= down.impact.through;
        slider_advance(slider, &down);
        slider->trail = (Trail){{vec_scale(step.lift, down.impact.t)}, down.impact.t > 0};
    }
    if (slide->ending == SLIDE_FREE)
        slider_settle(slider);
    if (slide->keeps_side && may_lose_side)
        slider_back_off(slider, step.normal, PROBE_BANDS * slider->band);
    slide->end = slider->position;
    slide->stops = aabb_with(slide->stops, slider->position);
}

void slide_over(const Ground *ground, const Shape *mover, Slide *slide, Budget *budget) {
    Slider slider = slider_on(ground, mover, slide->frame, slide->start, budget);
    Vec wish = vec_sub(mover->move, slide->frame);
    if (slide->keeps_side && slider_lacks_side(&slider, wish))
        budget_fail(budget, COLLIDE_NO_SIDE);
    slide_from(&slider, slider.sweep(&slider, wish), slide);
}
