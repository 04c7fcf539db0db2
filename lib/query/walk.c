/* Each round starts again from the character's own move. It tries the floors that this presses on, then a
 * ledge, and then the other faces, and takes the first step that gets anywhere. A floor is followed by its
 * tangent, which leaves it at a crest, so at the end the character is put back down. */
#include "query/walk.h"

#include "query/query.h"
#include "query/thin_mover.h"

/* Of the angle that is left below the slope, a chord up a hollow curve takes less than half, and so lands on
 * a floor. One that may rise less than the second has reached the slope. */
#define CHORD_SHARE 0.4
#define LEAST_CHORD_RISE 1e-3

/* Between two curves that leave it just room, a character may zigzag without end. It is jammed once so many
 * steps have each got less than this share of its move and its width. */
#define MAX_IDLE_ROUNDS 64
#define IDLE_SHARE 1e-4

typedef struct Stride {
    Walker walker;
    Walk *walk;
    Vec own;      /* the character's move */
    Footing last; /* the floor that it was last on, which carries it */
    bool snaps;
    int idle_rounds;
    Vec wall; /* the normal of the last face that stopped it and is no floor */
} Stride;

static Vec carry_of(const Stride *stride) {
    return stride->last.is_found ? stride->last.face.drift : vec(0, 0);
}

static Vec wanted_move(const Stride *stride) {
    return vec_scale(vec_add(stride->own, carry_of(stride)), slider_rest(stride->walker.slider));
}

static bool jumps(const Stride *stride) {
    return height_of(&stride->walker.character, stride->own) > stride->walker.slider->band;
}

/* Where it would be, had it stayed on its last floor. */
static Vec carried_place(const Stride *stride) {
    return vec_step(stride->last.position, carry_of(stride), stride->walker.slider->time - stride->last.time);
}

static double climb_of(const Stride *stride) {
    if (!stride->last.is_found)
        return 0;
    return height_of(&stride->walker.character,
                     vec_sub(stride->walker.slider->position, carried_place(stride)));
}

/* The sideways move is kept whole. */
static Vec along_floor(const Stride *stride, Vec normal) {
    const Character *character = &stride->walker.character;
    double side = side_of(character, stride->own) * slider_rest(stride->walker.slider);
    return vec_step(vec_scale(character->side, side), character->floors.up,
                    -side * side_of(character, normal) / height_of(character, normal));
}

/* On a steep face it rises no more than it would have, and pushing against the face does not hold it up. */
static Vec along_wall(const Stride *stride, const SlideFace *face) {
    const Character *character = &stride->walker.character;
    Vec move = vec_step(wanted_move(stride), face->drift, -slider_rest(stride->walker.slider));
    Vec normal = face->contact.normal, tangent = vec_left(normal);
    double rise = height_of(character, move);
    if (height_of(character, normal) <= 0 || side_of(character, move) * side_of(character, normal) >= 0)
        return vec_scale(tangent, vec_dot(tangent, move));
    return vec_scale(tangent,
                     rise > 0 ? rise / height_of(character, tangent) : rise * height_of(character, tangent));
}

static bool step_along_floor(Stride *stride, const SlideFace *face, SlideStep *step) {
    const Character *character = &stride->walker.character;
    Vec normal = face->contact.normal, along = along_floor(stride, normal);
    double lean = fabs(side_of(character, normal));
    double below_slope =
        character->slope_sine * height_of(character, normal) - character->floors.least_rise * lean;
    bool may_steepen = face->turning == 0 && height_of(character, along) >= 0;
    for (int round = 0; round < CHORD_ROUNDS; round++) {
        double rise = chord_rise(face, round);
        rise = may_steepen && rise > 0 ? min2(rise, CHORD_SHARE * below_slope) : rise;
        if ((round == 0 ? rise == 0 : rise >= LEAST_CHORD_RISE) &&
            step_along(stride->walker.slider, face, along, character->floors.up, rise, step))
            return true;
    }
    return false;
}

/* Where floors meet it keeps as low as it can. */
static bool is_tried_sooner(const Stride *stride, const SlideFace *face, const SlideFace *rival) {
    double higher = height_of(&stride->walker.character, vec_sub(along_floor(stride, face->contact.normal),
                                                                 along_floor(stride, rival->contact.normal)));
    return fabs(higher) > stride->walker.slider->band ? higher < 0
                                                      : is_better_floor(&stride->walker, face, rival);
}

static bool is_pressed_floor(const Stride *stride, const SlideFace *face) {
    return face->is_pressed && face->contact.feature != FEATURE_WEDGED &&
           is_floor(&stride->walker.character.floors, face->contact.normal);
}

static bool step_along_floors(Stride *stride, const SlideFaces *faces, SlideStep *step) {
    _Static_assert(MAX_SLIDE_FACES <= 32, "a bit for each face");
    for (uint32_t tried = 0;;) {
        const SlideFace *next = NULL;
        for (size_t i = 0; i < faces->count; i++)
            if (!(tried >> i & 1) && is_pressed_floor(stride, &faces->items[i]) &&
                (!next || is_tried_sooner(stride, &faces->items[i], next)))
                next = &faces->items[i];
        if (!next)
            return false;
        if (step_along_floor(stride, next, step)) {
            stride->last = footing_on(&stride->walker, next);
            return true;
        }
        tried |= 1U << (next - faces->items);
    }
}

/* Sideways, as seen from what drifts so. */
static bool step_level_with(Stride *stride, Vec drift, SlideStep *step) {
    Slider *slider = stride->walker.slider;
    Vec along = along_floor(stride, stride->walker.character.floors.up);
    *step = (SlideStep){.move = vec_step(along, drift, slider_rest(slider))};
    return step_gets_anywhere(slider, step, vec_length(along));
}

/* Along a riser, or under a ceiling that leaves no room for a tangent. */
static bool step_level(Stride *stride, SlideStep *step) {
    return step_level_with(stride, carry_of(stride), step);
}

static bool step_up_ledge(Stride *stride, const SlideFaces *faces, double level, SlideStep *step) {
    Walker *walker = &stride->walker;
    const Character *character = &walker->character;
    double heading = side_of(character, stride->own);
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++) {
        Vec normal = face->contact.normal;
        if (face->contact.feature == FEATURE_WEDGED || is_floor(&character->floors, normal) ||
            side_of(character, normal) * heading >= -walker->slider->band)
            continue;
        double rise = rise_for_ledge(walker, face, level);
        if (rise == 0)
            continue;
        Slider below = *walker->slider;
        walker_shift(walker, vec_scale(character->floors.up, rise));
        double rising = max2(height_of(character, vec_sub(face->drift, carry_of(stride))), 0);
        if (step_level_with(stride, vec_step(carry_of(stride), character->floors.up, rising), step))
            return true;
        slider_go_to(walker->slider, &below);
    }
    return false;
}

static bool step_along_walls(Stride *stride, const SlideFaces *faces, SlideStep *step) {
    Slider *slider = stride->walker.slider;
    for (int round = 0; round < CHORD_ROUNDS; round++)
        for (const SlideFace *face = faces->items; face < faces->items + faces->count && face->is_pressed;
             face++) {
            double rise = chord_rise(face, round);
            if (rise < 0 || face->contact.feature == FEATURE_WEDGED || is_pressed_floor(stride, face))
                continue;
            Vec along = along_wall(stride, face);
            if ((vec_max_abs(along) > slider->band || face->turning > 0) &&
                step_along(slider, face, along, face->contact.normal, rise, step))
                return true;
        }
    return false;
}

static bool step_freely(Stride *stride, SlideStep *step) {
    *step = (SlideStep){.move = wanted_move(stride)};
    return step_gets_anywhere(stride->walker.slider, step, vec_length(step->move));
}

static bool has_pressed_floor(const Stride *stride, const SlideFaces *faces) {
    bool has = false;
    for (size_t i = 0; i < faces->count; i++)
        has |= is_pressed_floor(stride, &faces->items[i]);
    return has;
}

/* How far it may be put down: as low as its own move would have taken it, or else by what it has climbed, and
 * by the snap. */
static double depth_to_floor(const Stride *stride) {
    const Character *character = &stride->walker.character;
    if (!stride->last.is_found)
        return character->slack + (stride->snaps ? character->snap : 0);
    double climb = climb_of(stride), time = stride->walker.slider->time - stride->last.time;
    double depth = max2(climb - height_of(character, stride->own) * time, 0);
    if (!jumps(stride))
        depth = max2(depth, max2(climb, 0) + (stride->snaps ? character->snap : 0));
    return depth + character->slack;
}

/* A tangent has left its floor, and flown into a face. If that is a ledge over the floor below, it goes on
 * up. */
static bool step_up_from_tangent(Stride *stride, const SlideFaces *faces, SlideStep *step) {
    if (stride->walker.character.step == 0)
        return false;
    Slider there = *stride->walker.slider;
    double level = walker_descend(&stride->walker, depth_to_floor(stride));
    slider_go_to(stride->walker.slider, &there);
    return !isnan(level) && step_up_ledge(stride, faces, level, step);
}

/* The way down a round face may lead back beyond where it left its floor. */
static void come_back_down(Stride *stride) {
    Walker *walker = &stride->walker;
    const Character *character = &walker->character;
    walker_descend(walker, climb_of(stride));
    double behind = side_of(character, vec_sub(carried_place(stride), walker->slider->position));
    if (behind * side_of(character, stride->own) > 0)
        walker_shift(walker, vec_scale(character->side, behind));
}

static bool is_at_last_floor(const Stride *stride) {
    const Slider *slider = stride->walker.slider;
    return stride->last.is_found && vec_equal(stride->last.position, slider->position) &&
           stride->last.time == slider->time;
}

static bool finds_footing(Stride *stride) {
    if (is_at_last_floor(stride))
        return true;
    Footing footing = footing_below(&stride->walker, stride->walker.character.slack);
    if (footing.is_found)
        stride->last = footing;
    return footing.is_found;
}

static void note_normal(Stride *stride, Vec normal) {
    if (vec_equal(normal, vec(0, 0)))
        return;
    normals_note(stride->walk->normals, normal, stride->walker.slider->budget);
    stride->wall = is_floor(&stride->walker.character.floors, normal) ? stride->wall : normal;
}

/* The faces of a corner are those that oppose its move, or its way along the floor. */
static void note_corner(Stride *stride, const SlideFaces *faces, bool stands) {
    Slider *slider = stride->walker.slider;
    Vec normal = stride->last.face.contact.normal;
    Vec along = stands && !stride->last.is_riser ? along_floor(stride, normal) : vec(0, 0);
    if (stands)
        note_normal(stride, normal);
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++) {
        Vec relative = vec_step(wanted_move(stride), face->drift, -slider_rest(slider));
        if (face->contact.feature != FEATURE_WEDGED &&
            min2(vec_dot(face->contact.normal, relative), vec_dot(face->contact.normal, along)) <
                -slider->band)
            note_normal(stride, face->contact.normal);
    }
}

/* False if it goes no further. */
static bool choose_step(Stride *stride, SlideStep *step) {
    Slider *slider = stride->walker.slider;
    SlideFaces faces;
    slider->find_faces(slider, wanted_move(stride), &faces);
    bool walks = !jumps(stride);
    if (walks && stride->last.is_found && !is_at_last_floor(stride) && !has_pressed_floor(stride, &faces)) {
        bool has_climbed = climb_of(stride) > slider->band;
        if ((has_climbed && step_level(stride, step)) || step_up_from_tangent(stride, &faces, step))
            return true;
        if (has_climbed)
            come_back_down(stride);
        slider->find_faces(slider, wanted_move(stride), &faces);
    }
    if (step_along_floors(stride, &faces, step)) {
        note_normal(stride, step->normal);
        return true;
    }
    if (walks && has_pressed_floor(stride, &faces) && step_level(stride, step))
        return true;
    bool stands = finds_footing(stride), is_perched = walks && stands && stride->last.is_riser;
    if ((is_perched && step_level(stride, step)) ||
        (walks && stands && step_up_ledge(stride, &faces, stride->last.level, step))) {
        note_normal(stride, stride->last.face.contact.normal);
        return true;
    }
    if (!is_perched && (step_along_walls(stride, &faces, step) || step_freely(stride, step))) {
        note_normal(stride, step->normal);
        return true;
    }
    if (stands && !walks && step_level(stride, step))
        return true;
    note_corner(stride, &faces, stands);
    if (slider->is_uniform)
        return false;
    if (step_with_faces(slider, &faces, wanted_move(stride), stride->walk->normals, step))
        return true;
    stride->walk->ending = slider_give_up(slider, &faces);
    return false;
}

/* Rounding to floats leaves it a little over its floor, or in it. The way out of that is straight up, so that
 * it does not creep down a slope. A one-way floor does not push it out, and a thin one has left it no side.
 */
static void find_first_floor(Stride *stride) {
    Walker *walker = &stride->walker;
    Slider *slider = walker->slider;
    const Character *character = &walker->character;
    Vec up = character->floors.up, push = slider->position;
    double slack = character->slack, rise = vec_dot(push, up);
    if (rise > 0 && vec_max_abs(push) <= slack && is_floor(&character->floors, vec_unit(push)))
        walker_shift(walker, vec_sub(vec_scale(up, vec_dot(push, push) / rise), push));
    if (!slider->has_one_way && !shape_has_thin_part(slider->mover)) {
        stride->last = footing_below(walker, slack);
        return;
    }
    Vec start = slider->position;
    walker_shift(walker, vec_scale(up, slack));
    if (slider_lacks_side(slider, stride->own))
        budget_fail(slider->budget, COLLIDE_NO_SIDE);
    stride->last = footing_below(walker, 2 * slack);
    if (!stride->last.is_found) {
        slider->position = start;
        slider->trail.count = 0;
    }
}

/* Rounding may also have taken it over the very edge of its floor. */
static bool is_just_off_floor(Stride *stride) {
    Walker *walker = &stride->walker;
    const Character *character = &walker->character;
    double heading = side_of(character, stride->own);
    if (heading == 0)
        return false;
    Slider there = *walker->slider;
    walker_shift(walker, vec_scale(character->floors.up, character->slack));
    walker_shift(walker, vec_scale(character->side, -copysign(character->slack, heading)));
    bool is_near = footing_below(walker, 2 * character->slack).is_found;
    slider_go_to(walker->slider, &there);
    return is_near;
}

static void note_landing(Stride *stride) {
    Slider *slider = stride->walker.slider;
    SlideFaces faces;
    slider->find_faces(slider, wanted_move(stride), &faces);
    for (size_t i = faces.count; i-- > 0;)
        if (faces.items[i].is_one_way)
            stride->walk->landing =
                (Footing){true, .face = faces.items[i], .position = slider->position, .time = slider->time};
}

static bool is_jammed(Stride *stride, const SlideStep *step) {
    double width = stride->walker.character.width, length = vec_length(step->move);
    stride->idle_rounds += step->impact.t * length < IDLE_SHARE * (width > 0 ? min2(width, length) : length);
    if (stride->idle_rounds > MAX_IDLE_ROUNDS && !stride->walker.slider->is_uniform)
        stride->walk->ending = SLIDE_OVERTAKEN;
    return stride->idle_rounds > MAX_IDLE_ROUNDS;
}

void walk_from(Slider *slider, const Character *character, Walk *walk) {
    Stride stride = {
        {slider, *character, aabb_of(slider->position, slider->position)}, walk, .own = slider->mover->move};
    Walker *walker = &stride.walker;
    walker->character.slack = max2(character->slack, SAME_PLACE_BANDS * DISTINCT_BANDS * slider->band);
    slider->floors = character->floors;
    walk->ending = SLIDE_FREE;
    walk->landing.is_found = false;
    find_first_floor(&stride);
    stride.snaps =
        character->snap > 0 && !jumps(&stride) && (stride.last.is_found || is_just_off_floor(&stride));
    SlideStep step = {.move = wanted_move(&stride)};
    step.impact = slider->sweep(slider, step.move);
    for (bool is_first = true;; is_first = false) {
        if (step.impact.t > 0)
            slider_advance(slider, &step);
        walker->stops = aabb_with(walker->stops, slider->position);
        if (step.impact.relation != COLLIDE_OVERLAP || !budget_spend(slider->budget, ROUND_STEPS))
            break;
        if (is_first && slider->has_one_way)
            note_landing(&stride);
        if (is_jammed(&stride, &step) || !choose_step(&stride, &step))
            break;
    }
    slider->time = 1;
    walk->floor = footing_below(walker, depth_to_floor(&stride));
    if (walk->floor.is_found)
        note_normal(&stride, walk->floor.face.contact.normal);
    if (walk->ending == SLIDE_FREE)
        slider_settle(slider);
    if (shape_has_thin_part(slider->mover)) {
        Vec away = walk->floor.is_found ? vec_add(stride.wall, walk->floor.face.contact.normal) : stride.wall;
        slider_back_off(slider, away, walker->character.slack / 4);
    }
    walk->end = slider->position;
    walk->stops = aabb_with(walker->stops, slider->position);
}

void give_walk(const Walk *walk, bool is_stuck, collide_fields wanted, Budget *budget,
               collide_result *result) {
    give_travel(walk->end, is_stuck || walk->ending == SLIDE_CRUSHED, walk->normals, wanted, budget, result);
    if (walk->floor.is_found && wanted & COLLIDE_FIELD_FLOOR) {
        result->fields |= COLLIDE_FIELD_FLOOR;
        result->floor = 0;
        result->floor_normal = walk->floor.face.contact.normal;
    }
}

bool give_landing(const Walk *walk, const Character *character, collide_fields wanted,
                  collide_result *result) {
    const Footing *landing = &walk->landing;
    if (!landing->is_found || (result->relation == COLLIDE_OVERLAP && result->t <= landing->time))
        return false;
    result->hit = true;
    result->relation = COLLIDE_OVERLAP;
    result->start = landing->time > 0 ? COLLIDE_APART : COLLIDE_TOUCH;
    result->t = landing->time;
    result->normal = landing->face.contact.normal;
    result->point = vec_add(character_place_on(character, landing->face.ends), landing->position);
    result->fields &= ~(collide_fields)COLLIDE_FIELD_CLEARANCE;
    result->fields |=
        wanted & (COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT);
    return true;
}
