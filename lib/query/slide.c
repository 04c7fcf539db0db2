/* Collide and slide: the mover goes until it is stopped, drops the part of its move that the face in its way
 * opposes, and goes on with the rest. Each round gathers the faces that are touched, and takes the first
 * along which a sweep gets anywhere. So every step is free of overlap, whatever the faces suggested. */
#include "query/slide.h"

#include "math/normal_order.h"
#include "query/query.h"
#include "query/thin_mover.h"

/* A hollow curve or a spinning face stops a move along its tangent at once, so it is followed by chords that
 * rise this steeply. A tangent that gets only this share of the way, or this many bands, has met such a face.
 */
#define CHORD_RISE 0.02
#define TANGENT_SHARE 1e-3
#define TANGENT_BANDS 1e8

/* What a round of a slide costs, beyond the boxes that it tests. */
#define ROUND_STEPS 1000

typedef struct SlideStep {
    Vec move; /* over all the time that is left */
    Impact impact;
    Vec normal;        /* of the face that it runs along; zero if none */
    Vec drift;         /* of that face */
    Vec second_normal; /* of the other face, if it goes with two */
    Vec lift;          /* the part of the move that only clears a hollow curve */
} SlideStep;

static bool gets_anywhere(Slider *slider, SlideStep *step, double length, double least) {
    step->impact = slider->sweep(slider, step->move);
    return step->impact.relation != COLLIDE_OVERLAP || step->impact.t * length > least;
}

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

/* `rise` is 0 for the tangent. */
static bool step_along(Slider *slider, const SlideFace *face, Vec wish, Vec left, double rise,
                       SlideStep *step) {
    double rest = slider_rest(slider);
    Vec normal = face->contact.normal, carried = vec_scale(face->drift, rest);
    Vec along = along_face(slider, face, wish, left);
    double length = vec_length(along);
    if (length == 0 && face->turning == 0)
        return false;
    length += face->turning * rest;
    Vec lift = vec_scale(normal, rise * length);
    *step = (SlideStep){vec_add(carried, vec_step(lift, along, sqrt(1 - rise * rise))), .normal = normal,
                        .drift = face->drift, .lift = lift};
    bool is_tangent = face->is_hollow && rise == 0;
    return gets_anywhere(slider, step, length,
                         is_tangent ? max2(TANGENT_SHARE * length, TANGENT_BANDS * slider->band)
                                    : DISTINCT_BANDS * slider->band);
}

/* Only a spinning face is given steeper chords, as its far end may come on faster than the contact does. */
static bool step_along_any(Slider *slider, const SlideFaces *faces, Vec wish, Vec left, SlideStep *step) {
    static const double rises[] = {0, CHORD_RISE, 8 * CHORD_RISE};
    for (int round = 0; round < 3; round++)
        for (const SlideFace *face = faces->items; face < faces->items + faces->count && face->is_pressed;
             face++) {
            bool applies = face->turning > 0 ? round > 0 : round <= face->is_hollow;
            if (applies && step_along(slider, face, wish, left, rises[round], step))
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

/* In a corner the mover stops, but where the faces move that means going with them. It takes the free move
 * that is nearest to what was left. */
static bool step_with_faces(Slider *slider, const SlideFaces *faces, Vec left, SlideStep *step) {
    double rest = slider_rest(slider);
    Vec tried[MAX_SLIDE_FACES];
    for (size_t tries = 0; tries < MAX_SLIDE_FACES; tries++) {
        double nearest = INFINITY;
        for (const SlideFace *a = faces->items; a < faces->items + faces->count && a->is_pressed; a++)
            for (const SlideFace *b = faces->items; b < faces->items + faces->count; b++) {
                Vec move = vec_scale(velocity_between(a, b), rest);
                if (vec_distance(move, left) < nearest && !is_among(move, tried, tries, slider->band)) {
                    nearest = vec_distance(move, left);
                    *step = (SlideStep){move, .normal = a->contact.normal, .drift = a->drift,
                                        .second_normal = b->contact.normal};
                }
            }
        if (nearest == INFINITY || !budget_spend(slider->budget, ROUND_STEPS))
            return false;
        if (gets_anywhere(slider, step, vec_length(step->move) + slider->fastest * rest,
                          DISTINCT_BANDS * slider->band))
            return true;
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
static void advance(Slider *slider, const SlideStep *step) {
    double rest = 1 - slider->time, taken = rest * step->impact.t;
    Vec moved = vec_scale(step->move, step->impact.t);
    slider->position = vec_add(slider->position, moved);
    slider->time = step->impact.relation == COLLIDE_OVERLAP ? min2(slider->time + taken, 1) : 1;
    double length = vec_length(vec_step(moved, step->drift, -taken));
    if (vec_equal(step->normal, vec(0, 0))) {
        slider->trail = (Trail){{vec_neg(moved)}, taken > 0};
        slider->trail_ages[0] = taken;
        return;
    }
    /* The trail starts clear of the corner that the step began in. */
    double share = 1 - min2(0.5, MARGIN_BANDS * slider->band / length);
    Vec on_face = vec_scale(moved, -share);
    slider->trail = (Trail){{vec_step(on_face, step->normal, PROBE_BANDS * slider->band), on_face}, 2};
    slider->trail_ages[0] = slider->trail_ages[1] = share * taken;
}

static void note_normal(const Slide *slide, Vec normal, Budget *budget) {
    Normals *normals = slide->normals;
    for (size_t i = 0; normals && i < normals->count && budget_spend(budget, 1); i++)
        if (normals_are_same(normals->items[i], normal))
            return;
    if (normals)
        LIST_PUSH(normals, normal, budget);
}

/* Whether a face is in the way of the slide along another one. */
static bool blocks_slide(const Slider *slider, const SlideFaces *faces, const SlideFace *face, Vec wish,
                         Vec left) {
    for (const SlideFace *other = faces->items; other < faces->items + faces->count && other->is_pressed;
         other++) {
        Vec along = along_face(slider, other, wish, left);
        Vec relative = vec_step(along, vec_sub(other->drift, face->drift), slider_rest(slider));
        if (other->contact.feature != FEATURE_VERTICES && !vec_equal(along, vec(0, 0)) &&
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
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++) {
        Vec normal = face->contact.normal, relative = vec_step(left, face->drift, -slider_rest(slider));
        bool is_true =
            face->contact.feature == FEATURE_FACE || (face->contact.feature == FEATURE_NOTCH && noted < 2);
        if (!is_true ||
            (vec_dot(normal, relative) >= -slider->band && !blocks_slide(slider, faces, face, wish, left)))
            continue;
        note_normal(slide, normal, slider->budget);
        noted += fabs(vec_cross(normal, relative)) <= slider->band ? 2 : 1;
    }
    if (noted == 0 && faces->count > 0 && faces->items[0].is_pressed)
        note_normal(slide, faces->items[0].contact.normal, slider->budget);
}

/* Off the face that it last ran along, and back the way it came as far as a corner needs. */
static void back_off_wall(Slider *slider, Vec normal, Vec heading) {
    static const double backs[] = {0, 1, 8, 64};
    for (size_t i = 0; i < sizeof backs / sizeof backs[0] && slider_touches_wall(slider); i++) {
        Slider backed = *slider;
        Vec move = vec_scale(vec_step(normal, heading, -backs[i]), PROBE_BANDS * slider->band);
        backed.position = vec_add(slider->position, move);
        if (slider->sweep(slider, move).relation != COLLIDE_OVERLAP && !slider_touches_wall(&backed))
            *slider = backed;
    }
}

/* No move keeps the mover clear of the faces, so it stays where it is in the world. */
static SlideEnd give_up(Slider *slider, const SlideFaces *faces) {
    slider->position = vec_step(slider->position, slider->frame, -slider_rest(slider));
    bool is_sure = faces->count > 1;
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++)
        is_sure &= !face->is_hollow;
    return is_sure ? SLIDE_CRUSHED : SLIDE_OVERTAKEN;
}

void slide_from(Slider *slider, Impact first, Slide *slide) {
    Vec wish = vec_sub(slider->mover->move, slider->frame);
    SlideStep step = {.move = wish, .impact = first}, next = step;
    bool may_lose_side = slider->mover->form == FORM_POINT;
    slide->stops = aabb_empty();
    slide->ending = SLIDE_FREE;
    for (;; step = next) {
        advance(slider, &step);
        slide->stops = aabb_with(slide->stops, slider->position);
        if (step.impact.relation != COLLIDE_OVERLAP || !budget_spend(slider->budget, ROUND_STEPS))
            break;
        may_lose_side |= step.impact.through;
        Vec left = vec_scale(step.move, 1 - step.impact.t);
        SlideFaces faces;
        slider->find_faces(slider, left, &faces);
        if (!crosses_on_tangent(slider, &step, &faces) && step_along_any(slider, &faces, wish, left, &next)) {
            note_normal(slide, next.normal, slider->budget);
            continue;
        }
        note_corner(slider, &faces, wish, left, slide);
        if (slider->is_uniform)
            break;
        if (!step_with_faces(slider, &faces, left, &next)) {
            slide->ending = give_up(slider, &faces);
            break;
        }
        if (fabs(vec_cross(next.normal, next.second_normal)) > CONTACT_ANGLE)
            note_normal(slide, next.second_normal, slider->budget);
    }
    slider->time = 1;
    /* A last chord has left a hollow curve, so the mover is set back onto it. */
    if (step.impact.relation != COLLIDE_OVERLAP && !vec_equal(step.lift, vec(0, 0))) {
        SlideStep down = {.move = vec_neg(step.lift), .impact = slider->sweep(slider, vec_neg(step.lift))};
        may_lose_side |= down.impact.through;
        advance(slider, &down);
        slider->trail = (Trail){{vec_scale(step.lift, down.impact.t)}, down.impact.t > 0};
    }
    if (slide->ending == SLIDE_FREE)
        slider_settle(slider);
    if (slide->keeps_side && may_lose_side && slider->trail.count > 0)
        back_off_wall(slider, step.normal, vec_unit(vec_neg(slider->trail.places[slider->trail.count - 1])));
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
