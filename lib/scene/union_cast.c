/* The shapes on the way are tested one by one, nearest first, until one is entered. Those that were met by
 * then are all that can matter, so the cast is the pair's answer against their union. */
#include "scene/union_cast.h"

#include "pair/dispatch.h"
#include "pair/optional.h"
#include "pair/route.h"
#include "query/pair_storage.h"
#include "query/thin_mover.h"
#include "query/travel.h"
#include "scene/approach.h"
#include "scene/envelope.h"
#include "scene/scene_terrain.h"

/* Against the ground. */
typedef struct CastStop {
    double time; /* INFINITY if there is none */
    Shape like;  /* it moves as the ground that stops the mover does */
    collide_result result;
} CastStop;

/* Times are those of the move, or distances along a ray. */
typedef struct Cast {
    const collide_scene *scene;
    const collide_search *search;
    const Shape *mover;
    Shape traveller; /* the mover, or the point that a ray starts at */
    bool is_ray;
    bool is_exhaustive; /* entering a shape does not end the approach */
    bool touches;       /* the ground, which a shape that was met need not be */
    collide_fields wanted;
    collide_fields omitted; /* optional ones, whose search has run out of budget */
    Approach approach;
    Meetings met;
    CastStop
        clear_stop; /* a kernel's stop against `clear_shape` alone, which stands if nothing else is met */
    const Shape *clear_shape;
    const Shape *holder; /* one that a point starts deep in, which settles the stop */
    Meeting failure;     /* the earliest shape without an answer, if `shape` is set */
    collide_status failure_status;
    Budget budget;
} Cast;

/* A ray sees the scene at t = 0. */
static Shape as_seen(const Cast *cast, const Shape *shape) {
    return cast->is_ray ? shape_frozen(shape, 0, vec(0, 0)) : *shape;
}

/* How far along the ray the shape ends, or an endless one is crossed, and a little further. */
static double length_to_pass(const Shape *ray, const Shape *shape) {
    const Endless *from = &ray->as.endless, *other = &shape->as.endless;
    double length;
    if (shape_is_endless(shape)) {
        Vec offset = vec_sub(other->origin, from->origin);
        double sine = vec_cross(from->direction, other->direction);
        double crossing = endless_are_parallel(ray, shape) ? 0 : vec_cross(offset, other->direction) / sine;
        length = max2(vec_dot(offset, from->direction), crossing);
    } else {
        Slabs bounds = slabs_of_aabb(aabb_shift(shape->bounds, vec_neg(from->origin)));
        length = slabs_shadow(&bounds, from->direction).high;
    }
    length = max2(length, 0);
    return length + max2(length, pair_scale(ray, shape)) / 16;
}

/* A ray is a point that flies so far. */
static Shape flight_of(const Cast *cast, double length) {
    Shape flight = cast->traveller;
    if (cast->is_ray)
        shape_set_motion(&flight, vec_scale(cast->mover->as.endless.direction, length), 0);
    return flight;
}

static double length_for(const Cast *cast, const Shape *shape) {
    return cast->is_ray ? length_to_pass(cast->mover, shape) : 1;
}

/* Stops less than this apart in time differ by rounding alone. */
static double tie_window(const Cast *cast, const Shape *shape) {
    double window = SAME_PLACE_BANDS * pair_band(shape, cast->mover) / vec_length(cast->approach.velocity);
    return cast->is_ray ? window : min2(window, MAX_TIE_TIME);
}

/* So far inside that no union which holds the shape could say otherwise. */
static bool starts_deep_in(const Cast *cast, const Shape *shape, Budget *budget) {
    if (!aabb_near(shape->bounds, cast->traveller.bounds, 0))
        return false;
    Shape still = shape_frozen(shape, 0, vec(0, 0)), point = shape_frozen(&cast->traveller, 0, vec(0, 0));
    point.scale = DISTINCT_BANDS * pair_scale(shape, cast->mover);
    collide_result result;
    return pair_answer(&still, &point, 0, budget, &result) == COLLIDE_OK &&
           result.relation == COLLIDE_OVERLAP;
}

/* A clear miss or a clear blow takes one kernel. Otherwise the ray's own answer comes first, as its band says
 * whether they meet at all. A mover is tested at a wider band, since a union may shift an edge by one. */
static collide_status meet(Cast *cast, Meeting *meeting, Budget *budget) {
    Shape still;
    const Shape *shape = meeting->shape;
    if (cast->is_ray && shape->moves) {
        still = as_seen(cast, shape);
        shape = &still;
    }
    if (cast->traveller.form == FORM_POINT && starts_deep_in(cast, shape, budget)) {
        meeting->relation = COLLIDE_OVERLAP;
        meeting->starts_inside = true;
        cast->holder = cast->holder ? cast->holder : meeting->shape;
        return budget->status;
    }
    double length = length_for(cast, shape);
    Shape flight = flight_of(cast, length);
    flight.scale = cast->is_ray ? flight.scale : PROBE_BANDS * pair_scale(shape, &flight);
    collide_result result;
    collide_status status = COLLIDE_OK;
    bool is_clear = is_hull(shape) && pair_closed_form(shape, &flight, FIELDS_OF_STOP, &result) &&
                    result.relation != COLLIDE_TOUCH;
    if (!is_clear && cast->is_ray)
        status = pair_answer(shape, cast->mover, 0, budget, &result);
    if (!is_clear && status == COLLIDE_OK && (!cast->is_ray || result.relation != COLLIDE_APART))
        status = pair_answer(shape, &flight, COLLIDE_FIELD_START | COLLIDE_FIELD_T, budget, &result);
    if (status != COLLIDE_OK || result.relation == COLLIDE_APART)
        return status;
    meeting->relation = result.relation;
    meeting->starts_inside = result.start == COLLIDE_OVERLAP;
    meeting->time = result.t * length;
    /* What is concave or spins may touch sooner, and a graze at the wider band may be a blow. */
    meeting->earliest = is_clear ? meeting->time : min2(meeting->earliest, meeting->time);
    if (is_clear && (cast->is_ray || result.start != COLLIDE_TOUCH) &&
        meeting->time <= cast->approach.limit) {
        cast->clear_stop = (CastStop){meeting->time, *shape, result};
        cast->clear_shape = meeting->shape;
    }
    return COLLIDE_OK;
}

static void visit(void *context, TreeEntry leaf, double earliest) {
    Cast *cast = context;
    Meeting meeting = {.shape = entry_shape(leaf), .position = entry_position(leaf), .earliest = earliest};
    if (is_one_way(cast->search, leaf))
        return;
    Budget budget =
        cast->budget; /* a shape without an answer fails the cast only if nothing stops it sooner */
    collide_status status = meet(cast, &meeting, &budget);
    cast->budget.steps_left = budget.steps_left;
    if (status != COLLIDE_OK && (!cast->failure.shape || earliest < cast->failure.earliest)) {
        cast->failure = meeting;
        cast->failure_status = status;
    }
    if (meeting.relation == COLLIDE_APART)
        return;
    LIST_PUSH(&cast->met, meeting, &cast->budget);
    if (meeting.relation == COLLIDE_OVERLAP && !cast->is_exhaustive)
        cast->approach.limit = min2(cast->approach.limit, meeting.time + tie_window(cast, meeting.shape));
}

static void find_meetings(Cast *cast) {
    Shape traveller = cast->traveller, mover = *cast->mover;
    traveller.scale = mover.scale = SAME_PLACE_BANDS * mover.scale;
    cast->approach =
        (Approach){.box = envelope_aabb_in_place(&traveller),
                   .slabs = envelope_in_place(&traveller),
                   .swept = envelope_slabs(&mover),
                   .velocity = cast->is_ray ? cast->mover->as.endless.direction : cast->mover->move,
                   .search = cast->search,
                   .limit = cast->is_ray ? INFINITY : 1,
                   .visit = visit,
                   .context = cast};
    cast->met.count = 0;
    approach_scene(&cast->approach, cast->scene);
    size_t kept = 0;
    for (size_t i = 0; i < cast->met.count; i++)
        if (cast->met.items[i].earliest <= cast->approach.limit)
            cast->met.items[kept++] = cast->met.items[i];
    cast->met.count = kept;
}

/* From a start in overlap, the normal would cost a search for the depth, which describe_start does if asked.
 */
static bool starts_in(Cast *cast, const Shape *ground, const Shape *flight, collide_result *result) {
    bool may = false;
    for (size_t i = 0; i < cast->met.count; i++)
        may |= cast->met.items[i].time == 0;
    return may &&
           pair_answer(ground, flight, COLLIDE_FIELD_START | COLLIDE_FIELD_T, &cast->budget, result) ==
               COLLIDE_OK &&
           result->start == COLLIDE_OVERLAP;
}

/* Unless the query is strict, a point is stopped by a touch too. */
static CastStop stop_against(Cast *cast, const Shape *ground, double length) {
    Shape flight = flight_of(cast, length);
    bool is_shot = flight.form == FORM_POINT && !cast->search->query.strict;
    CastStop stop = {.time = INFINITY, .like = *ground};
    if (is_shot || !starts_in(cast, ground, &flight, &stop.result))
        (is_shot ? query_shot : pair_answer)(ground, &flight, FIELDS_OF_STOP, &cast->budget, &stop.result);
    if (budget_ok(&cast->budget) && stop.result.relation >= (is_shot ? COLLIDE_TOUCH : COLLIDE_OVERLAP))
        stop.time = stop.result.t * length;
    else if (is_shot && !cast->is_ray)
        pair_answer(ground, &flight, 0, &cast->budget, &stop.result);
    cast->touches |= cast->is_ray || stop.result.relation != COLLIDE_APART;
    return stop;
}

static bool stops_sooner(const CastStop *stop, const CastStop *rival, double window) {
    if (stop->time == INFINITY || fabs(stop->time - rival->time) > window)
        return stop->time < rival->time;
    if ((stop->result.start == COLLIDE_OVERLAP) != (rival->result.start == COLLIDE_OVERLAP))
        return stop->result.start == COLLIDE_OVERLAP;
    return stop->result.relation > rival->result.relation;
}

/* Shapes that move differently are no union, but nothing gets in where they abut. */
static CastStop stop_at_seam(Cast *cast, const Ground *ground, const CastStop *rival) {
    Slider slider = slider_on(ground, &cast->traveller, vec(0, 0), vec(0, 0), &cast->budget);
    Vec move = cast->mover->move;
    Impact impact = seam_impact(&slider, move, min2(rival->time, 1));
    if (impact.relation != COLLIDE_OVERLAP)
        return *rival;
    slider.position = vec_scale(move, impact.t);
    slider.time = impact.t;
    SlideFaces faces;
    slider.find_faces(&slider, vec_scale(move, 1 - impact.t), &faces);
    CastStop stop = {impact.t, ground->shapes.items[0].shape, {.relation = COLLIDE_OVERLAP, .t = impact.t}};
    stop.result.start = COLLIDE_APART;
    for (size_t i = 0; i < cast->met.count; i++)
        stop.result.start = cast->met.items[i].time == 0 ? COLLIDE_TOUCH : stop.result.start;
    stop.result.fields = COLLIDE_FIELD_START | COLLIDE_FIELD_T;
    if (faces.count > 0 && faces.items[0].is_pressed) {
        stop.like.move = faces.items[0].drift;
        stop.result.normal = faces.items[0].contact.normal;
        stop.result.point = vec_add(faces.items[0].ends[0], slider.position);
        stop.result.fields = FIELDS_OF_STOP;
    }
    return stop;
}

static CastStop first_stop(Cast *cast) {
    if (cast->holder)
        return (CastStop){
            0, as_seen(cast, cast->holder), {.relation = COLLIDE_OVERLAP, .start = COLLIDE_OVERLAP}};
    if (cast->met.count == 1 && cast->met.items[0].shape == cast->clear_shape)
        return cast->clear_stop;
    LIST(Shape, 4) seen;
    ShapeList parts;
    LIST_INIT(&seen);
    LIST_INIT(&parts);
    double length = 0;
    for (size_t i = 0; i < cast->met.count; i++)
        length = max2(length, length_for(cast, cast->met.items[i].shape));
    Aabb way = aabb_swept(cast->approach.box,
                          vec_scale(cast->approach.velocity, min2(cast->approach.limit, length)));
    SceneTerrain terrain =
        scene_terrain(cast->scene, cast->search, cast->mover, cast->mover, &cast->met, &cast->budget);
    way = scene_terrain_gather_met(&terrain, way, &parts);
    for (size_t i = 0; i < parts.count; i++)
        LIST_PUSH(&seen, as_seen(cast, parts.items[i]), &cast->budget);
    for (parts.count = 0; parts.count < seen.count; parts.count++)
        parts.items[parts.count] = &seen.items[parts.count];
    Ground ground;
    ground_open(&ground, &parts, way, &cast->budget);
    CastStop first = {.time = INFINITY};
    for (size_t i = 0; i < ground.shapes.count && budget_ok(&cast->budget); i++) {
        CastStop stop = stop_against(cast, &ground.shapes.items[i].shape, length);
        first = stops_sooner(&stop, &first, tie_window(cast, &stop.like)) ? stop : first;
    }
    if (ground.shapes.count > 1 && !cast->is_ray && motion_is_linear(cast->mover))
        first = stop_at_seam(cast, &ground, &first);
    ground_close(&ground);
    LIST_FREE(&parts);
    LIST_FREE(&seen);
    return first;
}

/* How well a shape stands for the ground that stops the mover: the deepest that it starts in, or else one
 * that holds the contact, and then one that it would enter there. */
static double claim_of(Cast *cast, const Meeting *meeting, const CastStop *stop) {
    Shape shape = as_seen(cast, meeting->shape);
    collide_result result = {.fields = 0};
    if (stop->result.start == COLLIDE_OVERLAP) {
        Shape mover = shape_frozen(&cast->traveller, 0, vec(0, 0));
        shape = shape_frozen(&shape, 0, vec(0, 0));
        if (!meeting->starts_inside)
            return meeting->time == 0 && (cast->is_ray || shapes_move_alike(meeting->shape, &stop->like))
                       ? 0
                       : -1;
        if (!cast->omitted && !cast->search->hits_only)
            pair_answer(&shape, &mover, COLLIDE_FIELD_DEPTH, &cast->budget, &result);
        return result.fields & COLLIDE_FIELD_DEPTH ? result.depth : INFINITY;
    }
    if (!shapes_move_alike(&shape, &stop->like))
        return -1;
    shape = shape_frozen(&shape, cast->is_ray ? 0 : stop->time, vec(0, 0));
    Shape contact = shape_of_capsule(stop->result.point, stop->result.point,
                                     PROBE_BANDS * pair_band(&stop->like, cast->mover));
    pair_answer(&shape, &contact, 0, &cast->budget, &result);
    bool enters =
        meeting->relation == COLLIDE_OVERLAP && fabs(meeting->time - stop->time) <= tie_window(cast, &shape);
    return 2 * (result.relation != COLLIDE_APART) + enters;
}

static const Meeting *name_stop(Cast *cast, const CastStop *stop) {
    const Meeting *best = cast->met.items;
    double most = -INFINITY,
           tie = stop->result.start == COLLIDE_OVERLAP ? pair_band(&stop->like, cast->mover) : 0;
    for (const Meeting *meeting = best; cast->met.count > 1 && meeting < cast->met.items + cast->met.count;
         meeting++) {
        double claim = claim_of(cast, meeting, stop);
        if (claim > most + tie || (claim >= most - tie && meeting->position < best->position)) {
            best = meeting;
            most = claim;
        }
    }
    return best;
}

/* From inside, the fields are those of the still answer against all the ground. */
static void describe_start(const Cast *cast, const Terrain *terrain, collide_result *result) {
    terrain_overlap(terrain, cast->is_ray, cast->is_ray ? cast->wanted & COLLIDE_FIELD_NORMAL : cast->wanted,
                    result);
    result->relation = result->start = COLLIDE_OVERLAP;
    result->t = 0;
    result->fields |= COLLIDE_FIELD_START | COLLIDE_FIELD_T;
    if (cast->is_ray)
        result->point = cast->mover->as.endless.origin;
}

static void describe_stop(Cast *cast, const CastStop *stop, collide_hit *first) {
    const Meeting *named = name_stop(cast, stop);
    collide_result *result = &first->result;
    first->a = named->position;
    const Shape *obstacle = named->shape;
    SceneTerrain terrain =
        scene_terrain(cast->scene, cast->search, &cast->traveller, obstacle, &cast->met, &cast->budget);
    *result = stop->result;
    if (result->start == COLLIDE_OVERLAP)
        describe_start(cast, &terrain.base, result);
    if (cast->is_ray) {
        result->distance = stop->time;
        result->fields =
            (result->fields & COLLIDE_FIELD_NORMAL) | COLLIDE_FIELD_POINT | COLLIDE_FIELD_DISTANCE;
    } else if (motion_is_linear(cast->mover)) {
        terrain_move(&terrain.base, stop->time, cast->wanted, result);
    }
    result->hit = true;
    result->scale = pair_scale(obstacle, cast->mover);
}

/* Without the optional fields that ran out of budget. */
static void describe_less(Cast *cast, const CastStop *stop, collide_hit *first) {
    cast->omitted = optional_to_omit(&cast->search->query, stop->result.start, SEARCHES_OF_MOVE);
    if (!cast->omitted)
        return;
    collide_result_free(&first->result);
    cast->wanted &= ~cast->omitted;
    cast->budget = budget_start();
    describe_stop(cast, stop, first);
    optional_note_omitted(&first->result, cast->omitted);
}

static bool accept_solid(void *context, size_t a, size_t b) {
    const Cast *cast = context;
    const collide_search *search = cast->search;
    return !(scene_category(cast->scene, a) & search->query.character->one_way) &&
           (!search->accept || search->accept(search->context, a, b));
}

static void add_clearance(Cast *cast, collide_result *result) {
    collide_search search = *cast->search;
    if (search.query.character) {
        search.accept = accept_solid;
        search.context = cast;
    }
    search.query = (collide_query){.fields = COLLIDE_FIELD_CLEARANCE};
    collide_hit nearest;
    budget_fail(&cast->budget, collide_scene_nearest(cast->scene, cast->mover, &search, &nearest));
    result->clearance = nearest.result.clearance;
    result->fields |= nearest.result.fields & COLLIDE_FIELD_CLEARANCE;
}

static void describe_miss(Cast *cast, collide_result *result) {
    collide_fields wanted = cast->is_ray ? 0 : cast->wanted;
    bool touches = cast->touches;
    *result =
        (collide_result){.relation = touches ? COLLIDE_TOUCH : COLLIDE_APART, .scale = cast->mover->scale};
    SceneTerrain terrain =
        scene_terrain(cast->scene, cast->search, cast->mover,
                      touches ? cast->met.items[0].shape : cast->mover, &cast->met, &cast->budget);
    if (motion_is_linear(cast->mover))
        terrain_move(&terrain.base, 1, wanted & ~(collide_fields)COLLIDE_FIELD_SLIDE, result);
    if (!touches && wanted & COLLIDE_FIELD_CLEARANCE)
        add_clearance(cast, result);
}

/* The union may differ from its parts within the band, and so let the mover past the part that it entered. */
static void run_cast(Cast *cast, collide_hit *first) {
    find_meetings(cast);
    CastStop stop = first_stop(cast);
    if (stop.time > cast->approach.limit && cast->approach.limit < (cast->is_ray ? INFINITY : 1) &&
        budget_ok(&cast->budget)) {
        cast->is_exhaustive = true;
        find_meetings(cast);
        stop = first_stop(cast);
    }
    if (cast->failure.shape && cast->failure.earliest <= stop.time) {
        first->a = cast->failure.position;
        cast->budget.status = cast->failure_status;
    } else if (budget_ok(&cast->budget) && stop.time < INFINITY) {
        describe_stop(cast, &stop, first);
        if (cast->budget.status == COLLIDE_OUT_OF_BUDGET)
            describe_less(cast, &stop, first);
    } else if (budget_ok(&cast->budget)) {
        describe_miss(cast, &first->result);
    }
}

static void add_walk(Cast *cast, collide_hit *first) {
    collide_result *result = &first->result;
    collide_fields wanted = cast->search->query.fields;
    Character character = character_of(cast->search->query.character, cast->mover);
    const Shape *obstacle = result->hit ? cast->scene->roster.shapes[first->a] : cast->mover;
    SceneTerrain terrain =
        scene_terrain(cast->scene, cast->search, cast->mover, obstacle, &cast->met, &cast->budget);
    Walk walk;
    if (!terrain_walk(&terrain.base, &character, wanted, &walk, result))
        return;
    if (result->fields & COLLIDE_FIELD_FLOOR)
        result->floor = scene_terrain_name(&terrain, &character, &walk.floor);
    if (give_landing(&walk, &character, wanted, result))
        first->a = scene_terrain_name(&terrain, &character, &walk.landing);
}

collide_status union_cast(const Scene *scene, const Shape *mover, const collide_search *search,
                          collide_hit *first) {
    Cast cast = {.scene = scene,
                 .search = search,
                 .mover = mover,
                 .traveller = *mover,
                 .is_ray = !mover->moves,
                 .wanted = search->query.character
                               ? cast_fields(&search->query) & ~(collide_fields)WALK_FIELDS
                               : search->query.fields,
                 .budget = budget_start()};
    if (cast.is_ray)
        cast.traveller = shape_of_capsule(mover->as.endless.origin, mover->as.endless.origin, 0);
    LIST_INIT(&cast.met);
    run_cast(&cast, first);
    if (search->query.character && budget_ok(&cast.budget))
        add_walk(&cast, first);
    LIST_FREE(&cast.met);
    conclude(&cast.budget, &first->result);
    first->result.fields &= search->query.fields | COLLIDE_FIELD_OMITTED;
    return cast.budget.status;
}
