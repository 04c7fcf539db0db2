#include "query/thin_mover.h"

#include "contact/classify.h"
#include "contact/side_change.h"
#include "query/encounter.h"

#include <float.h>

/* Coarser floats are no game's positions, and whole numbers on a map would be taken for them. */
#define COARSEST_FLOAT (1.0 / 64)

/* Whether a mover that has just come by `last` is inside a still shape, or has passed through it. */
static bool has_got_in(const Shape *shape, const Slider *slider, Vec last) {
    PairStorage storage;
    pair_storage_set(&storage, shape, slider->mover, vec_length(last), slider->budget);
    PosedPair before = posed_pair_shifted(&storage.pair, vec_neg(last));
    bool has = classify(&storage.pair) == COLLIDE_OVERLAP;
    collide_relation start = has ? COLLIDE_OVERLAP : classify(&before);
    has |=
        start != COLLIDE_OVERLAP && impact_linear(&before, last, NULL, start == COLLIDE_TOUCH, false).through;
    pair_storage_free(&storage);
    return has;
}

/* The same for the union of the ground as it stands now, where no one shape would stop it. */
static bool has_got_between(const Slider *slider, Vec last) {
    Vec back = vec_neg(vec_step(slider->position, slider->frame, slider->time));
    Aabb near = aabb_grow(aabb_swept(slider->mover->bounds, vec_neg(last)), MARGIN_BANDS * slider->band);
    LIST(Shape, 4) frozen;
    ShapeList parts;
    LIST_INIT(&frozen);
    LIST_INIT(&parts);
    bool is_stopped = false;
    for (size_t i = 0; i < slider->ground->shapes.count; i++) {
        Shape shape = shape_frozen(&slider->ground->shapes.items[i].shape, slider->time, back);
        if (slider->ground->shapes.items[i].barrier != BARRIER_WHOLE || !aabb_near(shape.bounds, near, 0))
            continue;
        LIST_PUSH(&frozen, shape, slider->budget);
        is_stopped |= has_got_in(&shape, slider, last);
    }
    for (size_t i = 0; i < frozen.count && frozen.count > 1 && !is_stopped; i++)
        shape_list_add(&parts, &frozen.items[i], slider->budget);
    Ground whole;
    ground_open(&whole, &parts, near, slider->budget);
    bool has = whole.shapes.count == 1 && has_got_in(&whole.shapes.items[0].shape, slider, last);
    ground_close(&whole);
    LIST_FREE(&parts);
    LIST_FREE(&frozen);
    return has;
}

/* A seam begins at a corner of one of its shapes, so the mover is looked at just after each new contact. */
static double seam_time(const Encounter *encounter, const Slider *slider, Vec move, double limit) {
    Vec relative = encounter_move(encounter, slider, move);
    double moment = MARGIN_BANDS * slider->band / vec_length(relative), first = INFINITY;
    Times stops;
    LIST_INIT(&stops);
    if (moment < 1)
        contact_times(&encounter->storage.pair, relative, &stops);
    for (size_t i = 0; i < stops.count && first == INFINITY && stops.items[i] + moment < limit; i++) {
        Slider later = *slider;
        later.position = vec_step(slider->position, move, stops.items[i] + moment);
        later.time += slider_rest(slider) * (stops.items[i] + moment);
        first = has_got_between(&later, vec_scale(relative, 2 * moment)) ? stops.items[i] : first;
    }
    LIST_FREE(&stops);
    return first;
}

Impact seam_impact(const Slider *slider, Vec move, double limit) {
    double first = INFINITY;
    bool may_fit = shape_has_thin_part(slider->mover) && !shape_is_endless(slider->mover);
    for (size_t i = 0; may_fit && i < slider->ground->shapes.count; i++) {
        Encounter encounter;
        if (!encounter_open(&encounter, slider, &slider->ground->shapes.items[i], move))
            continue;
        if (!encounter.spins)
            first = min2(first, seam_time(&encounter, slider, move, min2(first, limit)));
        encounter_close(&encounter);
    }
    return (Impact){first < INFINITY ? COLLIDE_OVERLAP : COLLIDE_APART, min2(first, 1), first < INFINITY};
}

bool slider_touches_wall(const Slider *slider) {
    bool touches = false;
    for (size_t i = 0; i < slider->ground->shapes.count && !touches; i++) {
        Encounter encounter;
        if (!encounter_open_touching(&encounter, slider, &slider->ground->shapes.items[i]))
            continue;
        PosedPair wide = encounter_widened(&encounter);
        touches = is_at_wall(&wide);
        encounter_close(&encounter);
    }
    return touches;
}

/* Whether the mover is free a step back and a step ahead, but cannot get from the one place to the other. */
static bool straddles(const PosedPair *pair, Vec step) {
    PosedPair before = posed_pair_shifted(pair, vec_neg(step)), after = posed_pair_shifted(pair, step);
    collide_relation start = classify(&before);
    return start != COLLIDE_OVERLAP && classify(&after) != COLLIDE_OVERLAP &&
           impact_linear(&before, vec_scale(step, 2), NULL, start == COLLIDE_TOUCH, false).through;
}

static bool is_float(Vec point) {
    return (float)point.x == point.x && (float)point.y == point.y;
}

/* How far rounding may have moved a mover whose place is kept in floats, or 0. */
static double float_doubt(const Shape *mover) {
    double doubt = FLT_EPSILON * aabb_max_abs(mover->bounds);
    bool may_be_rounded = is_float(mover->pivot) || is_float(mover->bounds.min);
    return doubt <= COARSEST_FLOAT && may_be_rounded ? doubt : 0;
}

bool slider_lacks_side(const Slider *slider, Vec move) {
    if (!shape_has_thin_part(slider->mover) || shape_is_endless(slider->mover))
        return false;
    double doubt = float_doubt(slider->mover);
    Slider wide = *slider;
    wide.band = max2(slider->band, doubt);
    bool lacks = false;
    for (size_t i = 0; i < slider->ground->shapes.count && !lacks; i++) {
        const GroundShape *shape = &slider->ground->shapes.items[i];
        Encounter encounter;
        if (shape->barrier != BARRIER_WHOLE || !encounter_open(&encounter, &wide, shape, move))
            continue;
        const PosedPair *pair = &encounter.storage.pair;
        Vec relative = encounter_move(&encounter, slider, move);
        PosedPair near = posed_pair_with_band(pair, WIDE_BANDS * max2(pair->band, doubt));
        if (vec_length(relative) > pair->band && is_at_wall(&near)) {
            bool touches = classify(pair) == COLLIDE_TOUCH;
            lacks = touches ? straddles(pair, vec_scale(vec_unit(relative), MARGIN_BANDS * pair->band))
                            : doubt > 0 && (straddles(pair, vec(doubt, 0)) || straddles(pair, vec(0, doubt)));
        }
        encounter_close(&encounter);
    }
    return lacks;
}
