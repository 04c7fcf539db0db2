#include "query/footing.h"

/* The search for a tread halves its distance this often. */
#define TREAD_TRIES 6

/* The way down a steep face takes a round for each edge, or for each chord of a hollow curve. */
#define MAX_DESCENT_ROUNDS 8
#define DESCENT_RISE (8 * CHORD_RISE)

bool walker_shift(Walker *walker, Vec move) {
    Slider *slider = walker->slider;
    slider->until = slider->time;
    SlideStep step = {.move = move, .impact = slider->sweep(slider, move)};
    if (step.impact.t * vec_max_abs(move) > NOISE_SHARE * slider->band)
        slider_advance(slider, &step);
    slider->until = 1;
    walker->stops = aabb_with(walker->stops, slider->position);
    return step.impact.relation == COLLIDE_OVERLAP;
}

static void find_faces_below(const Walker *walker, SlideFaces *faces) {
    Slider *slider = walker->slider;
    slider->until = slider->time;
    slider->find_faces(slider, vec_scale(walker->character.floors.up, -MARGIN_BANDS * slider->band), faces);
    slider->until = 1;
}

static double top_of(const Walker *walker, const SlideFace *face) {
    const Character *character = &walker->character;
    return height_of(character, walker->slider->position) +
           max2(height_of(character, face->ends[0]), height_of(character, face->ends[1]));
}

Footing footing_on(const Walker *walker, const SlideFace *floor) {
    return (Footing){
        true, false, *floor, top_of(walker, floor), walker->slider->position, walker->slider->time};
}

bool is_better_floor(const Walker *walker, const SlideFace *face, const SlideFace *rival) {
    const Character *character = &walker->character;
    double band = walker->slider->band, rise = height_of(character, vec_sub(face->drift, rival->drift));
    if (fabs(rise) > band)
        return rise > 0;
    double speed = side_of(character, face->drift), rival_speed = side_of(character, rival->drift);
    if (fabs(speed - rival_speed) > band)
        return fabs(speed) != fabs(rival_speed) ? fabs(speed) < fabs(rival_speed) : speed > 0;
    Vec flatter = vec_sub(face->contact.normal, rival->contact.normal);
    double gain = height_of(character, flatter);
    return fabs(gain) > SMOOTH_ANGLE ? gain > 0 : side_of(character, flatter) > 0;
}

static bool is_steep(const Walker *walker, const SlideFace *face) {
    const Floors *floors = &walker->character.floors;
    return face->is_pressed && face->contact.feature != FEATURE_WEDGED &&
           !is_floor(floors, face->contact.normal) &&
           vec_dot(face->contact.normal, floors->up) > SMOOTH_ANGLE;
}

static const SlideFace *best_floor(const Walker *walker, const SlideFaces *faces) {
    const SlideFace *best = NULL;
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++)
        if (face->contact.feature != FEATURE_WEDGED &&
            is_floor(&walker->character.floors, face->contact.normal) &&
            (!best || is_better_floor(walker, face, best)))
            best = face;
    return best;
}

/* The flattest of the faces that are too steep to stand on, or NULL. */
static const SlideFace *flattest_steep(const Walker *walker, const SlideFaces *faces) {
    const SlideFace *flattest = NULL;
    for (const SlideFace *face = faces->items; face < faces->items + faces->count; face++)
        if (is_steep(walker, face) &&
            (!flattest ||
             height_of(&walker->character, vec_sub(face->contact.normal, flattest->contact.normal)) > 0))
            flattest = face;
    return flattest;
}

double walker_descend(Walker *walker, double depth) {
    const Character *character = &walker->character;
    Vec heading = vec_neg(character->floors.up);
    double bottom = height_of(character, walker->slider->position) - depth;
    for (int round = 0; round < MAX_DESCENT_ROUNDS; round++) {
        if (!walker_shift(walker,
                          vec_scale(heading, height_of(character, walker->slider->position) - bottom)))
            break;
        SlideFaces faces;
        find_faces_below(walker, &faces);
        const SlideFace *floor = best_floor(walker, &faces), *steep = flattest_steep(walker, &faces);
        if (floor)
            return top_of(walker, floor);
        if (!steep)
            break;
        Vec normal = steep->contact.normal,
            tangent = side_of(character, normal) > 0 ? vec_right(normal) : vec_left(normal);
        tangent = vec_step(tangent, normal, steep->is_hollow ? DESCENT_RISE : 0);
        heading = vec_scale(tangent, 1 / max2(-height_of(character, tangent), DESCENT_RISE));
    }
    return NAN;
}

/* From a raised place, goes ahead as far as it can and comes down. That may bring it back to the riser, or
 * lead beyond a narrow tread, which a shorter way then finds. */
static bool finds_tread(Walker *walker, Vec heading, double rise, double limit) {
    const Character *character = &walker->character;
    Slider *slider = walker->slider, start = *slider;
    double run = min2(character->floors.least_rise / character->slope_sine, MOST_RISER_RUN) * character->step;
    walker_shift(walker, vec_scale(heading, character->width + run));
    double distance = vec_distance(slider->position, start.position);
    for (int i = 0; i < TREAD_TRIES && distance > character->slack; i++) {
        slider_go_to(slider, &start);
        slider->position = vec_step(start.position, heading, distance);
        slider->trail.count = 0;
        double level = walker_descend(walker, rise + character->slack);
        if (vec_dot(vec_sub(slider->position, start.position), heading) <= character->slack)
            return false;
        if (level <= limit)
            return true;
        distance /= 2;
    }
    return false;
}

static Vec downhill_of(const Character *character, const SlideFace *face) {
    return side_of(character, face->contact.normal) > 0 ? character->side : vec_neg(character->side);
}

/* The height of the mover's lowest point. It is exact where up is along an axis, and otherwise too low. */
static double sole_of(const Walker *walker) {
    const Character *character = &walker->character;
    Vec half = vec_scale(aabb_size(walker->slider->mover->bounds), 0.5), up = character->floors.up;
    return height_of(character, vec_add(walker->slider->position, character->centre)) -
           (fabs(half.x * up.x) + fabs(half.y * up.y));
}

/* The mover first rises only to the top of what it touches, since a doorway may leave no more room. */
double rise_for_ledge(Walker *walker, const SlideFace *riser, double level) {
    const Character *character = &walker->character;
    double limit = level + character->step + character->slack, top = top_of(walker, riser);
    if (character->step == 0 || top > limit)
        return 0;
    Slider *slider = walker->slider, start = *slider;
    double most = min2(character->step + character->slack, limit - sole_of(walker)),
           rises[] = {min2(top - sole_of(walker), most), most};
    for (size_t i = 0; i < sizeof rises / sizeof rises[0]; i++) {
        if (rises[i] <= DISTINCT_BANDS * slider->band)
            continue;
        walker_shift(walker, vec_scale(character->floors.up, rises[i]));
        double rise = height_of(character, vec_sub(slider->position, start.position));
        bool has_tread =
            finds_tread(walker, vec_neg(downhill_of(character, riser)), rise, limit + character->slack);
        slider_go_to(slider, &start);
        if (has_tread)
            return rise;
    }
    return 0;
}

/* A round character goes over the edge of a step in many small moves, and must not slide back in between. */
static Footing footing_on_riser(Walker *walker, const SlideFace *face) {
    const Character *character = &walker->character;
    Slider start = *walker->slider;
    double level = walker_descend(walker, character->step + character->slack);
    slider_go_to(walker->slider, &start);
    if (isnan(level) || rise_for_ledge(walker, face, level) == 0)
        return (Footing){.is_found = false};
    return (Footing){true, true, *face, level, walker->slider->position, walker->slider->time};
}

static Footing footing_among(Walker *walker, const SlideFaces *faces) {
    const SlideFace *floor = best_floor(walker, faces);
    if (floor)
        return footing_on(walker, floor);
    Footing footing = {.is_found = false};
    for (size_t i = 0; i < faces->count && walker->character.step > 0 && !footing.is_found; i++)
        if (is_steep(walker, &faces->items[i]))
            footing = footing_on_riser(walker, &faces->items[i]);
    return footing;
}

Footing footing_below(Walker *walker, double depth) {
    Slider *slider = walker->slider;
    Slider start = *slider;
    Footing footing = {.is_found = false};
    if (walker_shift(walker, vec_scale(walker->character.floors.up, -depth))) {
        SlideFaces faces;
        find_faces_below(walker, &faces);
        footing = footing_among(walker, &faces);
    }
    if (!footing.is_found)
        slider_go_to(slider, &start);
    return footing;
}
