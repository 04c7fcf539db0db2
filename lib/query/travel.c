/* Slides over a terrain. The ground is merged within a reach, which grows until the slide stays inside it. */
#include "query/travel.h"

#include "query/slide.h"
#include "query/thin_mover.h"

/* The offsets at which the ground is known, about the first stop. */
typedef struct SlideReach {
    Aabb known, stop;
    double radius, margin;
    double left; /* sliding only shortens the rest of the move, so it goes no further unless it is pushed */
} SlideReach;

/* It follows the way that the mover took, which along a floor is far less than the square about it. A fast
 * mover mostly ends near its first stop, so the reach grows only fourfold at a time. */
static void widen_reach(SlideReach *reach, Aabb stops) {
    if (!aabb_holds(aabb_grow(reach->stop, reach->radius), stops))
        reach->radius =
            reach->radius < reach->left ? min2(reach->left, 4 * reach->radius) : 4 * reach->radius;
    Aabb limit = aabb_grow(reach->stop, reach->radius),
         wanted = aabb_grow(aabb_union(reach->known, stops), reach->margin);
    reach->known = aabb_of(aabb_clamp(limit, wanted.min), aabb_clamp(limit, wanted.max));
    reach->margin *= 2;
}

static bool all_move_like(const ShapeList *shapes, const Shape *obstacle) {
    for (size_t i = 0; i < shapes->count; i++)
        if (!motion_is_linear(shapes->items[i]) || !shapes_move_alike(shapes->items[i], obstacle))
            return false;
    return true;
}

/* False if the ground had to be uniform, and is not. */
static bool slide_within_reach(const Terrain *terrain, double t, bool needs_uniform, Slide *slide) {
    const Shape *mover = terrain->mover;
    Vec wish = vec_sub(mover->move, slide->frame), stop = vec_step(slide->start, wish, t);
    double band = pair_band(mover, terrain->obstacle), size = vec_max_abs(aabb_size(mover->bounds));
    SlideReach reach = {.stop = aabb_of(stop, stop),
                        .left = vec_length(wish) * (1 - t) + MARGIN_BANDS * band};
    reach.radius = min2(reach.left, max2(reach.left / 256, size));
    reach.margin = min2(reach.radius, max2(size, MARGIN_BANDS * band));
    reach.known = aabb_grow(reach.stop, reach.margin);
    ShapeList near;
    LIST_INIT(&near);
    bool applies = true;
    for (size_t exact = SIZE_MAX; budget_ok(terrain->budget); widen_reach(&reach, slide->stops)) {
        Aabb box = terrain_reach(terrain, aabb_swept(reach.known, slide->frame));
        box = terrain_gather(terrain, box, GATHER_WAY, &near);
        applies = !needs_uniform || all_move_like(&near, terrain->obstacle);
        if (applies && near.count != exact) {
            Ground ground;
            Aabb way = terrain_reach(terrain, aabb_swept(aabb_with(reach.known, slide->start), slide->frame));
            ground_open(&ground, &near, aabb_union(way, box), terrain->budget);
            if (slide->is_stuck)
                ground_admit_overlap(&ground);
            if (slide->normals)
                slide->normals->count = 0;
            slide_over(&ground, mover, slide, terrain->budget);
            exact = ground.has_merged ? SIZE_MAX : near.count;
            ground_close(&ground);
        }
        if (!applies || aabb_holds(reach.known, slide->stops) || shape_is_endless(mover) ||
            (!terrain->gather && exact == 1))
            break;
    }
    LIST_FREE(&near);
    return applies;
}

/* A thin mover may lie between shapes that move differently, and overlap neither. */
static bool may_start_inside(const Terrain *terrain, collide_relation start) {
    return start == COLLIDE_OVERLAP ||
           (start == COLLIDE_TOUCH && terrain->gather && shape_has_thin_part(terrain->mover));
}

static void travel(const Terrain *terrain, double t, collide_fields wanted, collide_result *result) {
    Normals normals;
    LIST_INIT(&normals);
    Slide slide = {.frame = terrain->obstacle->move, .keeps_side = true, .normals = &normals};
    Vec end = terrain->mover->move;
    WayOut way =
        may_start_inside(terrain, result->start) ? terrain_push_out(terrain, 0, &slide.start) : WAY_FREE;
    if (way != WAY_NONE && result->relation != COLLIDE_APART) {
        slide.is_stuck = way == WAY_BLOCKED;
        slide_within_reach(terrain, t, false, &slide);
        end = vec_add(slide.end, slide.frame);
        if (slide.ending == SLIDE_CRUSHED)
            way = WAY_BLOCKED;
        else if (way == WAY_FREE && slide.ending == SLIDE_OVERTAKEN)
            way = terrain_push_out(terrain, 1, &end);
    }
    if (way != WAY_NONE)
        give_travel(end, way == WAY_BLOCKED, &normals, wanted, terrain->budget, result);
    LIST_FREE(&normals);
}

/* False if the walk has left the offsets that are known. */
static bool walk_within(const Terrain *terrain, const Character *character, Aabb known, Vec start,
                        bool is_stuck, Walk *walk) {
    Aabb box = terrain_reach(terrain, known);
    ShapeList near;
    LIST_INIT(&near);
    Ground ground;
    ground_open(&ground, &near, terrain_gather(terrain, box, GATHER_NEAR, &near), terrain->budget);
    if (terrain->character->one_way)
        ground_add_one_way(&ground, &near, terrain_gather(terrain, box, GATHER_ONE_WAY, &near),
                           terrain->budget);
    if (is_stuck)
        ground_admit_overlap(&ground);
    if (walk->normals)
        walk->normals->count = 0;
    Slider slider = slider_on(&ground, terrain->mover, vec(0, 0), start, terrain->budget);
    slider.band = max2(slider.band, COLLIDE_BAND * terrain->mover->scale);
    walk_from(&slider, character, walk);
    ground_close(&ground);
    LIST_FREE(&near);
    return !terrain->gather || aabb_holds(known, walk->stops);
}

bool terrain_walk(const Terrain *terrain, const Character *character, collide_fields wanted, Walk *walk,
                  collide_result *result) {
    Vec start = {0, 0}, move = terrain->mover->move;
    WayOut way = may_start_inside(terrain, result->start) ? terrain_push_out(terrain, 0, &start) : WAY_FREE;
    if (way == WAY_NONE)
        return false;
    Normals normals;
    LIST_INIT(&normals);
    walk->normals = wanted & COLLIDE_FIELD_NORMALS ? &normals : NULL;
    double margin = fabs(side_of(character, move)) + 4 * character->slack +
                    MARGIN_BANDS * pair_band(terrain->obstacle, terrain->mover);
    Aabb known =
        aabb_swept(aabb_of(start, vec_add(start, move)), vec_scale(character->floors.up, -character->snap));
    known = aabb_grow(known, margin);
    while (!walk_within(terrain, character, known, start, way == WAY_BLOCKED, walk) &&
           budget_ok(terrain->budget)) {
        known = aabb_union(known, walk->stops);
        known = aabb_grow(known, vec_max_abs(aabb_size(known)) / 4);
    }
    if (way == WAY_FREE && walk->ending == SLIDE_OVERTAKEN)
        way = terrain_push_out(terrain, 1, &walk->end);
    give_walk(walk, way != WAY_FREE, wanted, terrain->budget, result);
    walk->normals = NULL;
    LIST_FREE(&normals);
    return budget_ok(terrain->budget);
}

void terrain_move(const Terrain *terrain, double t, collide_fields wanted, collide_result *result) {
    if (!budget_ok(terrain->budget))
        return;
    if (wanted & COLLIDE_FIELD_SLIDE && result->start != COLLIDE_OVERLAP &&
        result->relation != COLLIDE_APART) {
        Slide slide = {.frame = terrain->obstacle->move};
        if (slide_within_reach(terrain, t, true, &slide)) {
            result->slide = slide.end;
            result->fields |= COLLIDE_FIELD_SLIDE;
        }
    }
    if (wanted & TRAVEL_FIELDS)
        travel(terrain, t, wanted, result);
}
