#include "scene/hull_cast.h"

#include "math/normal_order.h"
#include "pair/route.h"
#include "query/query.h"
#include "query/slide.h"
#include "query/walk.h"
#include "scene/hull_slider.h"
#include "scene/scene_terrain.h"

/* A mover may be sunk by this share of its size, as it is when its place is kept in floats. */
#define SUNK_SHARE (1.0 / 64)

/* Where the band is this share of the mover, as on a map, neighbours leave steps of a few bands. Only the
 * union knows which of them stop a slide. */
#define COARSE_BAND_SHARE 1e-6

/* Each push of a character takes it out of one more face. */
#define MAX_PUSHES 4

enum {
    HULL_CAST_FIELDS = COLLIDE_FIELDS_DEFAULT | WALK_FIELDS,
    OF_COMMON_POINTS = COLLIDE_FIELD_RECT | COLLIDE_FIELD_POINT,
};

/* NULL unless the mover is deeper than `least` in a hull that is not one-way. */
static const HullTouch *deepest_touch(const HullGround *ground, double least) {
    double band = ground->slider.band;
    const HullTouch *deepest = NULL;
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++) {
        if (touch->hull->is_one_way || touch->contact.gap >= -least)
            continue;
        bool is_tie = deepest && fabs(touch->contact.gap - deepest->contact.gap) <= band;
        if (is_tie && !normals_are_same(touch->contact.normal, deepest->contact.normal))
            hull_ground_doubt(ground);
        if (is_tie ? touch->hull->position < deepest->hull->position
                   : !deepest || touch->contact.gap < deepest->contact.gap)
            deepest = touch;
    }
    return deepest;
}

/* Two faces of one hull may be equally near. */
static void doubt_tie(const HullGround *ground, const HullTouch *touch) {
    const Difference *difference = &touch->hull->difference;
    for (size_t i = 0; i < difference->count && !touch->contact.is_at_vertex; i++) {
        const DifferenceEdge *edge = &difference->edges[i];
        double height = vec_cross(vec_sub(touch->offset, edge->from), edge->direction);
        if (height <= 0 && height - difference->radius >= touch->contact.gap - ground->slider.band &&
            !normals_are_same(vec_right(edge->direction), touch->contact.normal))
            hull_ground_doubt(ground);
    }
}

/* No way out of all is shorter than that out of the deepest, so that is the one, if it is free. A character
 * goes on along that face, out of the next one, and also out of a sinking within the band. */
static void push_out(HullGround *ground, double most) {
    Slider *slider = &ground->slider;
    double least = ground->is_strict ? slider->band : FINE_SHARE * slider->band;
    Vec last = {0, 0};
    const HullTouch *touch;
    for (int push = 0; (touch = deepest_touch(ground, least)) != NULL; push++) {
        Vec normal = touch->contact.normal, way = normal;
        if (vec_dot(normal, last) < 0)
            way = vec_scale(vec_left(last), 1 / vec_cross(last, normal));
        doubt_tie(ground, touch);
        slider->position = vec_step(slider->position, way, -touch->contact.gap);
        if (push == (ground->is_strict ? 1 : MAX_PUSHES) || !(vec_length(slider->position) <= most)) {
            /* An exact fit leaves no way out of the band. */
            slider->position = vec(0, 0);
            hull_ground_touch(ground, slider->position, 0);
            if (deepest_touch(ground, ground->sinking))
                hull_ground_decline(ground);
            return;
        }
        last = normal;
        hull_ground_touch(ground, slider->position, 0);
    }
}

/* Gives the position of the deepest shape that the mover starts in, if there is one. */
static size_t describe_start(HullGround *ground, double most_sunk, collide_result *result) {
    double band = ground->slider.band;
    hull_ground_touch(ground, vec(0, 0), 0);
    result->start = COLLIDE_APART;
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++)
        result->start =
            touch->contact.gap <= band && !touch->hull->is_one_way ? COLLIDE_TOUCH : result->start;
    const HullTouch *deepest = deepest_touch(ground, band);
    size_t named = deepest ? deepest->hull->position : COLLIDE_NO_SHAPE;
    if (deepest) {
        result->start = COLLIDE_OVERLAP;
        result->t = 0;
        result->depth = -deepest->contact.gap;
        result->normal = deepest->contact.normal;
        result->fields = FIELDS_OF_TIME | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH;
    }
    push_out(ground, max2(most_sunk, band));
    if (hull_ground_holds_mover(ground))
        hull_ground_decline(ground);
    return named;
}

/* A stretch of a face that the mover rests on. */
typedef struct Stretch {
    Interval across; /* as distances to the left of the normal */
    Vec end;
    size_t position;
} Stretch;

static inline int compare_stretches(const void *a, const void *b) {
    return compare_numbers(((const Stretch *)a)->across.low, ((const Stretch *)b)->across.low);
}

/* Those along one normal that move alike, from right to left. */
static size_t stretches_of(const HullGround *ground, const SlideFace *like, Stretch *stretches) {
    Vec normal = like->contact.normal,
        move = vec_step(vec_scale(like->drift, slider_rest(&ground->slider)), normal, -1);
    size_t count = 0;
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++) {
        SlideFace faces[2];
        size_t found = hull_touch_faces(ground, touch, move, faces);
        const SlideFace *face = &faces[found == 2 && normals_are_same(faces[1].contact.normal, normal)];
        if (found == 0 || !normals_are_same(face->contact.normal, normal) ||
            !vec_equal(face->drift, like->drift) || face->contact.feature > like->contact.feature)
            continue;
        double from = vec_cross(normal, face->ends[0]), to = vec_cross(normal, face->ends[1]);
        stretches[count++] =
            (Stretch){{min2(from, to), max2(from, to)}, face->ends[0], touch->hull->position};
    }
    SORT_SHORT(Stretch, stretches, count, MAX_GROUND_HULLS, compare_stretches);
    return count;
}

/* The shape of the stretch that is nearest to a place, and of several the earliest. */
static size_t name_nearest(const HullGround *ground, const Stretch *stretches, size_t count, double place) {
    size_t named = COLLIDE_NO_SHAPE;
    double least = INFINITY, tie = PROBE_BANDS * ground->slider.band;
    for (const Stretch *at = stretches; at < stretches + count; at++) {
        double distance = fabs(clamp(place, at->across.low, at->across.high) - place);
        if (distance < least - tie || (distance <= least + tie && at->position < named)) {
            named = at->position;
            least = distance;
        }
    }
    return named;
}

/* The touches along one normal must make one stretch, as the faces of neighbouring tiles do. Its middle is
 * the point, and the earliest hull there is named. */
static size_t describe_face(const HullGround *ground, const SlideFaces *faces, collide_result *result) {
    double band = ground->slider.band;
    Vec normal = faces->items[0].contact.normal;
    Stretch stretches[MAX_GROUND_HULLS];
    size_t count = stretches_of(ground, &faces->items[0], stretches);
    if (count == 0)
        return COLLIDE_NO_SHAPE;
    Interval whole = stretches[0].across;
    for (const Stretch *at = stretches + 1; at < stretches + count; at++) {
        if (fabs(vec_dot(vec_sub(at->end, stretches[0].end), normal)) > band ||
            at->across.low > whole.high + TIE_SHARE * band)
            hull_ground_doubt(ground);
        whole = interval_union(whole, at->across);
    }
    if (faces->count > 1 && ground->mover.radius == 0 && interval_length(whole) <= DISTINCT_BANDS * band)
        hull_ground_doubt(ground); /* a corner in a notch */
    double middle = interval_middle(whole);
    result->normal = normal;
    result->point = vec_step(vec_add(stretches[0].end, ground->slider.position), vec_left(normal),
                             middle - vec_cross(normal, stretches[0].end));
    return name_nearest(ground, stretches, count, middle);
}

static size_t describe_impact(HullGround *ground, double t, collide_result *result) {
    Slider *slider = &ground->slider;
    Vec start = slider->position;
    slider->position = vec_step(start, slider->mover->move, t);
    slider->time = t;
    SlideFaces faces;
    slider->find_faces(slider, vec_scale(slider->mover->move, 1 - t), &faces);
    size_t named = faces.count > 0 && faces.items[0].is_pressed ? describe_face(ground, &faces, result)
                                                                : COLLIDE_NO_SHAPE;
    slider->position = start;
    slider->time = 0;
    if (named == COLLIDE_NO_SHAPE)
        hull_ground_decline(ground);
    result->t = t;
    result->fields = FIELDS_OF_STOP;
    return named;
}

static void describe_miss(HullGround *ground, collide_result *result) {
    double band = ground->slider.band;
    result->relation = result->start;
    for (GroundHull *hull = ground->hulls;
         hull < ground->hulls + ground->count && result->relation == COLLIDE_APART; hull++) {
        Vec move = vec_sub(ground->slider.mover->move, hull->shape->move);
        if (hull->is_one_way || !aabb_near(hull->offsets, aabb_of(vec(0, 0), move), CLEAR_BANDS * band) ||
            !difference_comes_within(hull_ground_difference(ground, hull), move, CLEAR_BANDS * band))
            continue;
        if (difference_comes_within(&hull->difference, move, ground->sinking))
            result->relation = COLLIDE_TOUCH;
        else
            hull_ground_doubt(ground);
    }
    result->fields = 0;
}

/* The slide and the travel are one, as nothing else moves. */
static void add_slide(HullGround *ground, Impact first, collide_fields wanted, collide_result *result) {
    Normals normals;
    LIST_INIT(&normals);
    Slide slide = {.normals = wanted & COLLIDE_FIELD_NORMALS ? &normals : NULL};
    slide_from(&ground->slider, first, &slide);
    result->slide = slide.end;
    result->fields |= result->hit && result->start != COLLIDE_OVERLAP ? COLLIDE_FIELD_SLIDE : 0;
    give_travel(slide.end, false, &normals, wanted, ground->slider.budget, result);
    LIST_FREE(&normals);
}

static size_t name_footing(HullGround *ground, const Character *character, const Footing *footing) {
    Stretch stretches[MAX_GROUND_HULLS];
    SlideFace face = footing->face;
    face.contact.feature = FEATURE_VERTICES;
    hull_ground_touch(ground, footing->position, footing->time);
    size_t named =
        ground->touch_count == 1
            ? ground->touches[0].hull->position
            : name_nearest(ground, stretches, stretches_of(ground, &face, stretches),
                           vec_cross(face.contact.normal, character_place_on(character, face.ends)));
    if (named == COLLIDE_NO_SHAPE)
        hull_ground_decline(ground);
    return named;
}

static void add_walk(HullGround *ground, const Character *character, collide_fields wanted,
                     collide_hit *first) {
    Normals normals;
    LIST_INIT(&normals);
    Walk walk;
    walk.normals = wanted & COLLIDE_FIELD_NORMALS ? &normals : NULL;
    ground->is_strict = false;
    ground->skips_one_way = false;
    walk_from(&ground->slider, character, &walk);
    if (walk.ending == SLIDE_OVERTAKEN)
        hull_ground_decline(ground);
    give_walk(&walk, false, wanted, ground->slider.budget, &first->result);
    if (first->result.fields & COLLIDE_FIELD_FLOOR)
        first->result.floor = name_footing(ground, character, &walk.floor);
    if (give_landing(&walk, character, wanted, &first->result))
        first->a = name_footing(ground, character, &walk.landing);
    LIST_FREE(&normals);
}

/* The answer against the shapes that are not one-way. Gives the first sweep, from where the mover is pushed
 * to. */
static Impact describe(HullGround *ground, double most_sunk, bool needs_sweep, collide_hit *first) {
    collide_result *result = &first->result;
    Slider *slider = &ground->slider;
    Impact impact = {COLLIDE_APART, 1, false};
    first->a = describe_start(ground, most_sunk, result);
    if (needs_sweep || result->start != COLLIDE_OVERLAP)
        impact = slider->sweep(slider, slider->mover->move);
    if (result->start != COLLIDE_OVERLAP && impact.relation == COLLIDE_OVERLAP)
        first->a = describe_impact(ground, impact.t, result);
    else if (result->start != COLLIDE_OVERLAP)
        describe_miss(ground, result);
    result->hit = first->a != COLLIDE_NO_SHAPE;
    result->relation = result->hit ? COLLIDE_OVERLAP : result->relation;
    result->scale = result->hit ? pair_scale(ground->scene->roster.shapes[first->a], slider->mover)
                                : slider->mover->scale;
    return impact;
}

static bool may_cast(const Shape *mover, const collide_query *query) {
    return !(query->fields & ~(collide_fields)HULL_CAST_FIELDS) && is_hull(mover) && shape_is_solid(mover) &&
           motion_is_linear(mover) &&
           (mover->form != FORM_CONVEX || mover->as.poly.count <= KERNEL_MAX_CORNERS);
}

bool hull_cast(const Scene *scene, const Shape *mover, const collide_search *search, collide_hit *first) {
    const collide_character *settings = search->query.character;
    collide_fields wanted = cast_fields(&search->query);
    if (!may_cast(mover, &search->query))
        return false;
    double size = vec_max_abs(aabb_size(mover->bounds)), length = vec_length(mover->move);
    bool slides = wanted & (COLLIDE_FIELD_SLIDE | (settings ? 0 : TRAVEL_FIELDS));
    bool flies_far = !settings && !slides && length > size;
    double most_sunk = flies_far || wanted & OF_COMMON_POINTS ? 0 : SUNK_SHARE * size;
    Aabb offsets = aabb_grow(aabb_of(vec(0, 0), mover->move), min2(length, size) + most_sunk);
    Character character;
    if (settings) {
        character = character_of(settings, mover);
        offsets = aabb_swept(offsets, vec_scale(character.floors.up, -character.snap));
    }
    Budget budget = budget_start();
    HullGround ground;
    hull_slider_start(&ground);
    ground.is_strict = !settings || wanted & ~(collide_fields)(FIELDS_OF_TIME | WALK_FIELDS);
    ground.skips_one_way = true;
    hull_ground_open(&ground, scene, mover, search, &budget);
    if (flies_far)
        hull_ground_gather_way(&ground);
    else
        hull_ground_gather(&ground, offsets);
    if (!budget_ok(&budget) || (slides && ground.count > 1 && ground.slider.band > COARSE_BAND_SHARE * size))
        return false;
    Impact impact = describe(&ground, most_sunk, slides, first);
    if (slides && budget_ok(&budget)) {
        Slider start = ground.slider;
        add_slide(&ground, impact, settings ? 0 : wanted, &first->result);
        if (!ground.slider.is_uniform)
            hull_ground_decline(&ground);
        slider_go_to(&ground.slider, &start);
    }
    if (settings && budget_ok(&budget))
        add_walk(&ground, &character, wanted, first);
    first->result.fields &= wanted;
    return conclude(&budget, &first->result) == COLLIDE_OK;
}
