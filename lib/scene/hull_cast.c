#include "scene/hull_cast.h"

#include "math/normal_order.h"
#include "pair/dispatch.h"
#include "pair/route.h"
#include "query/pair_storage.h"
#include "query/query.h"
#include "query/slide.h"
#include "scene/approach.h"
#include "scene/hull_ground.h"
#include "scene/reach.h"

/* A mover may be sunk by this share of its size, as it is when its place is kept in floats. */
#define SUNK_SHARE (1.0 / 64)

enum {
    HULL_CAST_FIELDS = COLLIDE_FIELDS_DEFAULT | TRAVEL_FIELDS,
    OF_COMMON_POINTS = COLLIDE_FIELD_RECT | COLLIDE_FIELD_POINT,
};

typedef struct HullGathering {
    Approach approach;
    HullGround *ground;
} HullGathering;

static bool is_small_hull(const Shape *shape) {
    return is_hull(shape) && (shape->form != FORM_CONVEX || shape->as.poly.count <= KERNEL_MAX_CORNERS);
}

static void add_hull(void *context, TreeEntry leaf, double earliest) {
    (void)earliest;
    HullGathering *gathering = context;
    HullGround *ground = gathering->ground;
    const Shape *shape = entry_shape(leaf);
    if (ground->count == MAX_GROUND_HULLS || !is_small_hull(shape) || !motion_is_linear(shape) ||
        !vec_equal(shape->move, vec(0, 0))) {
        gathering->approach.limit = -1;
        return;
    }
    ground->hulls[ground->count].shape = shape;
    ground->hulls[ground->count++].position = entry_position(leaf);
}

/* A slide is no longer than the move. False if something within that reach is no still hull. */
static bool gather_hulls(const Scene *scene, const Shape *mover, const collide_search *search, double sunk,
                         HullGround *ground) {
    Aabb reach = aabb_grow(mover->bounds, vec_length(mover->move) + sunk + reach_margin(mover));
    HullGathering gathering = {{reach, slabs_of_aabb(reach), slabs_of_aabb(reach), .search = search,
                                .visit = add_hull, .context = &gathering},
                               ground};
    ground->count = 0;
    approach_scene(&gathering.approach, scene);
    return gathering.approach.limit == 0;
}

/* No way out of all is shorter than that out of the deepest, so that is the one, if it is free. NULL if the
 * mover starts in nothing. */
static const GroundHull *push_out_of_deepest(HullGround *ground, double most, collide_result *result) {
    double band = ground->slider.band;
    HullTouch deepest = {NULL, {.gap = -band}};
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++) {
        bool is_tie = deepest.hull && fabs(touch->contact.gap - deepest.contact.gap) <= band;
        if (is_tie && !normals_are_same(touch->contact.normal, deepest.contact.normal))
            hull_ground_decline(ground);
        if (is_tie ? touch->hull->position < deepest.hull->position
                   : touch->contact.gap < deepest.contact.gap)
            deepest = *touch;
    }
    if (!deepest.hull)
        return NULL;
    result->depth = -deepest.contact.gap;
    result->normal = deepest.contact.normal;
    ground->slider.position = vec_scale(result->normal, result->depth);
    hull_ground_touch(ground, ground->slider.position);
    for (size_t i = 0; i < ground->touch_count; i++)
        if (ground->touches[i].contact.gap < -band || result->depth > most)
            hull_ground_decline(ground);
    return deepest.hull;
}

/* The stretch of a face that the mover rests on, as distances to the left of the normal. */
static Interval stretch_of(const HullTouch *touch, Vec normal) {
    double middle = vec_cross(normal, touch->contact.point);
    return (Interval){middle - touch->contact.reach, middle + touch->contact.reach};
}

/* The touches along one normal must make one stretch, as the faces of neighbouring tiles do. Its middle is
 * the point, and the earliest hull there is named. */
static const GroundHull *describe_face(const HullGround *ground, Vec normal, Vec left, bool is_only_face,
                                       collide_result *result) {
    double band = ground->slider.band;
    const HullTouch *along[MAX_GROUND_HULLS];
    size_t count = 0;
    Interval whole = interval_empty();
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++)
        if (hull_touch_stops(ground, touch, left) && normals_are_same(touch->contact.normal, normal)) {
            size_t place = count++;
            for (; place > 0 && stretch_of(along[place - 1], normal).low > stretch_of(touch, normal).low;
                 place--)
                along[place] = along[place - 1];
            along[place] = touch;
        }
    bool is_one = count > 0;
    for (size_t i = 0; i < count; i++) {
        Interval stretch = stretch_of(along[i], normal);
        double step = vec_dot(vec_sub(along[i]->contact.point, along[0]->contact.point), normal);
        is_one &= fabs(step) <= band && (i == 0 || stretch.low <= whole.high + TIE_SHARE * band);
        whole = interval_union(whole, stretch);
    }
    bool is_in_notch = !is_only_face && core_radius(ground->slider.mover) == 0 &&
                       interval_length(whole) <= DISTINCT_BANDS * band;
    if (!is_one || is_in_notch)
        return NULL;
    const HullTouch *named = NULL;
    double middle = interval_middle(whole);
    for (size_t i = 0; i < count; i++)
        if (intervals_near(stretch_of(along[i], normal), (Interval){middle, middle}, PROBE_BANDS * band) &&
            (!named || along[i]->hull->position < named->hull->position))
            named = along[i];
    result->normal = normal;
    result->point = vec_step(along[0]->contact.point, vec_left(normal),
                             middle - vec_cross(normal, along[0]->contact.point));
    return named ? named->hull : NULL;
}

static const GroundHull *describe_impact(HullGround *ground, double t, collide_result *result) {
    Slider there = ground->slider;
    Vec left = vec_scale(there.mover->move, 1 - t);
    SlideFaces faces;
    ground->slider.position = vec_scale(there.mover->move, t);
    ground->slider.find_faces(&ground->slider, left, &faces);
    ground->slider.position = there.position;
    const GroundHull *named =
        faces.count > 0 ? describe_face(ground, faces.items[0].contact.normal, left, faces.count == 1, result)
                        : NULL;
    if (!named)
        hull_ground_decline(ground);
    return named;
}

static void describe_miss(const HullGround *ground, collide_result *result) {
    const Shape *mover = ground->slider.mover;
    Aabb swept = aabb_swept(mover->bounds, mover->move);
    result->relation = result->start;
    for (size_t i = 0; i < ground->count && result->relation == COLLIDE_APART; i++) {
        const Shape *shape = ground->hulls[i].shape;
        if (aabb_near(shape->bounds, swept, CLEAR_BANDS * ground->slider.band) &&
            (!pair_closed_form(shape, mover, 0, result) || result->relation == COLLIDE_OVERLAP))
            hull_ground_decline(ground);
    }
    result->scale = mover->scale;
    result->fields = 0;
}

/* The slide and the travel are one, as nothing else moves. */
static void add_moves(HullGround *ground, Impact first, collide_fields wanted, collide_result *result) {
    Normals normals;
    LIST_INIT(&normals);
    Slide slide = {.normals = wanted & COLLIDE_FIELD_NORMALS ? &normals : NULL};
    slide_from(&ground->slider, first, &slide);
    result->slide = slide.end;
    result->fields |= result->hit && result->start != COLLIDE_OVERLAP ? COLLIDE_FIELD_SLIDE : 0;
    give_travel(slide.end, false, &normals, wanted, ground->slider.budget, result);
    LIST_FREE(&normals);
}

bool hull_cast(const Scene *scene, const Shape *mover, const collide_search *search, collide_hit *first) {
    collide_fields wanted = search->query.fields;
    double most_sunk = wanted & OF_COMMON_POINTS ? 0 : SUNK_SHARE * vec_max_abs(aabb_size(mover->bounds));
    HullGround ground;
    if (wanted & ~(collide_fields)HULL_CAST_FIELDS || !is_small_hull(mover) || !shape_is_solid(mover) ||
        !motion_is_linear(mover) || !gather_hulls(scene, mover, search, most_sunk, &ground))
        return false;
    Budget budget = budget_start();
    collide_result *result = &first->result;
    hull_ground_start(&ground, mover, &budget);
    hull_ground_touch(&ground, vec(0, 0));
    result->start = ground.touch_count > 0 ? COLLIDE_TOUCH : COLLIDE_APART;
    const GroundHull *named = push_out_of_deepest(&ground, most_sunk, result);
    Impact impact = ground.slider.sweep(&ground.slider, mover->move);
    if (named) {
        result->start = COLLIDE_OVERLAP;
        result->t = 0;
        result->fields = COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH;
    } else if (impact.relation == COLLIDE_OVERLAP) {
        named = describe_impact(&ground, impact.t, result);
        result->t = impact.t;
        result->fields = COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT;
    } else {
        describe_miss(&ground, result);
    }
    result->hit = named != NULL;
    if (named) {
        first->a = named->position;
        result->relation = COLLIDE_OVERLAP;
        result->scale = pair_scale(named->shape, mover);
    }
    if (budget_ok(&budget) && wanted & (COLLIDE_FIELD_SLIDE | TRAVEL_FIELDS))
        add_moves(&ground, impact, wanted, result);
    result->fields &= wanted;
    return conclude(&budget, result) == COLLIDE_OK;
}
