/* collide_scene_cast: the first shape that stops a mover or a ray. */
#include "contact/penetration.h"
#include "math/list.h"
#include "pair/dispatch.h"
#include "pair/thresholds.h"
#include "query/pair_storage.h"
#include "query/query.h"
#include "query/seam.h"
#include "scene/approach.h"
#include "scene/reach.h"
#include "scene/scene_slide.h"
#include "spec/reserved.h"

static const collide_search default_search = {.query = {.fields = COLLIDE_FIELDS_DEFAULT}};

static const collide_fields stop_fields =
    COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT;

static const collide_fields ray_fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT | COLLIDE_FIELD_DISTANCE;

/* Times are those of the move, or distances along a ray. */
typedef struct CastStop {
    const Shape *shape; /* NULL if there is none */
    size_t position;
    double time;
    collide_status status;
    collide_result result;
} CastStop;

typedef struct Cast {
    const collide_search *search;
    const Shape *mover;
    Shape traveller; /* what travels: the mover, or the point that a ray starts at */
    Approach approach;
    CastStop first, first_failure;
    bool touches;
    Vec tip;                      /* the leading end of a traveller that a seam admits */
    LIST(const Shape *, 8) rests; /* the still shapes that a tip touches and that do not stop it */
    LIST(CastStop, 4) mouths;     /* where it meets each of them */
    double band;                  /* the widest of theirs */
    Budget budget;
} Cast;

static bool is_still_ray(const Shape *shape) {
    return shape->form == FORM_RAY && !shape->moves;
}

static bool is_shot(const Cast *cast) {
    return cast->traveller.form == FORM_POINT && !cast->search->query.strict;
}

static Shape held_still(const Shape *shape) {
    Shape still = *shape;
    still.moves = false;
    still.move = vec(0, 0);
    still.spin = 0;
    return still;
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

/* Sets the result's relation to apart unless the mover is stopped. */
static collide_status find_stop(const Cast *cast, const Shape *shape, const Shape *mover,
                                collide_result *result) {
    collide_fields wanted = stop_fields | COLLIDE_FIELD_DEPTH; /* which ranks the shapes that it starts in */
    if (is_shot(cast))
        return query_shot(shape, mover, wanted, result);
    collide_status status = pair_answer(shape, mover, wanted, result);
    if (status == COLLIDE_OK && result->relation == COLLIDE_TOUCH)
        result->relation = COLLIDE_APART;
    return status;
}

/* A ray is a point that flies past the shape. */
static collide_status stop_ray(const Cast *cast, const Shape *shape, CastStop *stop) {
    const Endless *ray = &cast->mover->as.endless;
    double length = length_to_pass(cast->mover, shape);
    Shape bullet = cast->traveller;
    shape_set_motion(&bullet, vec_scale(ray->direction, length), 0);
    collide_result *result = &stop->result;
    collide_status status = find_stop(cast, shape, &bullet, result);
    if (status != COLLIDE_OK || result->relation == COLLIDE_APART)
        return status;
    stop->time = result->distance = result->t * length;
    if (result->start == COLLIDE_OVERLAP)
        result->point = ray->origin;
    result->fields &= COLLIDE_FIELD_NORMAL;
    result->fields |= COLLIDE_FIELD_POINT | COLLIDE_FIELD_DISTANCE;
    return COLLIDE_OK;
}

/* The plain answer for the pair comes first: it is quick, and its band says whether they meet at all. */
static collide_status try_shape(const Cast *cast, CastStop *stop, bool *meets) {
    bool is_ray = is_still_ray(cast->mover);
    Shape shape = is_ray ? held_still(stop->shape) : *stop->shape;
    collide_status status = pair_answer(&shape, cast->mover, 0, &stop->result);
    if (status != COLLIDE_OK || stop->result.relation == COLLIDE_APART)
        return status;
    *meets = true;
    if (is_ray)
        return stop_ray(cast, &shape, stop);
    status = find_stop(cast, &shape, cast->mover, &stop->result);
    if (status == COLLIDE_OK && stop->result.relation != COLLIDE_APART)
        stop->time = stop->result.t;
    return status;
}

/* Stops less than this apart in time differ by rounding alone. */
static double tie_window(const Cast *cast, const Shape *shape) {
    double window = pair_band(shape, cast->mover) / vec_length(cast->approach.velocity);
    return is_still_ray(cast->mover) ? window : min2(window, 1e-10);
}

static int sign_beyond(double value, double margin) {
    return (value > margin) - (value < -margin);
}

static Vec closing_velocity(const Cast *cast, const CastStop *stop) {
    return is_still_ray(cast->mover) ? cast->approach.velocity
                                     : vec_sub(cast->mover->move, stop->shape->move);
}

/* The gap to the shape when the mover still had `lead` to go. */
static double gap_before(const Cast *cast, const CastStop *stop, double lead) {
    Vec velocity = closing_velocity(cast, stop);
    Vec travelled = vec_step(vec_scale(velocity, stop->time), vec_unit(velocity), -lead);
    Budget budget = budget_start();
    PairStorage storage;
    pair_storage_set(&storage, stop->shape, &cast->traveller, vec_length(travelled), &budget);
    PosedPair before = posed_pair_shifted(&storage.pair, travelled);
    return separation(&before).length;
}

/* At a seam, the next tile is met at its corner, and may answer with a side that its neighbour covers. The
 * tile that was nearer just before shows the open face. Head on they were equally near, and it is the
 * one that faces the mover. */
static int compare_openness(const Cast *cast, const CastStop *stop, const CastStop *rival) {
    if (!motion_is_linear(cast->mover) || !pair_is_linear(stop->shape, rival->shape))
        return 0;
    double band = max2(pair_band(stop->shape, cast->mover), pair_band(rival->shape, cast->mover));
    if (stop->result.start == COLLIDE_OVERLAP) /* a tile that it barely enters would push it sideways */
        return sign_beyond(stop->result.depth - rival->result.depth, band);
    double nearer = gap_before(cast, rival, 1e5 * band) - gap_before(cast, stop, 1e5 * band);
    if (fabs(nearer) > band)
        return sign_beyond(nearer, band);
    Vec turn = vec_sub(rival->result.normal, stop->result.normal);
    return sign_beyond(vec_dot(turn, vec_unit(closing_velocity(cast, stop))), 1e-9);
}

static bool comes_before(const Cast *cast, const CastStop *stop, const CastStop *rival) {
    if (fabs(stop->time - rival->time) > min2(tie_window(cast, stop->shape), tie_window(cast, rival->shape)))
        return stop->time < rival->time;
    if ((stop->result.start == COLLIDE_OVERLAP) != (rival->result.start == COLLIDE_OVERLAP))
        return stop->result.start == COLLIDE_OVERLAP;
    int openness = compare_openness(cast, stop, rival);
    if (openness != 0)
        return openness > 0;
    if (stop->result.relation != rival->result.relation)
        return stop->result.relation == COLLIDE_OVERLAP;
    return stop->position < rival->position;
}

static void offer(Cast *cast, const CastStop *stop) {
    if (cast->first.shape && !comes_before(cast, stop, &cast->first))
        return;
    cast->first = *stop;
    cast->approach.limit = stop->time + tie_window(cast, stop->shape);
}

/* A touch that does not stop a tip may yet be one side of a seam. */
static void note_touch(Cast *cast, CastStop stop) {
    double band = pair_band(stop.shape, cast->mover);
    if (cast->search->query.strict ||
        !seam_admits(&cast->traveller, cast->approach.velocity, band, &cast->tip) ||
        (!is_still_ray(cast->mover) && !vec_equal(stop.shape->move, vec(0, 0))))
        return;
    stop.time = is_shot(cast) ? 0 : stop.result.t; /* any later touch has stopped a shot */
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    LIST_PUSH(&cast->rests, stop.shape, &cast->budget);
    LIST_PUSH(&cast->mouths, stop, &cast->budget);
    cast->band = max2(cast->band, band);
}

static void stop_in_seam(Cast *cast, CastStop stop) {
    Vec velocity = cast->approach.velocity;
    Vec tip = vec_step(cast->tip, velocity, stop.time);
    if (stop.time > cast->approach.limit ||
        !seam_lies_ahead(cast->rests.items, cast->rests.count, tip, velocity, stop.time == 0, cast->band,
                         &cast->budget))
        return;
    stop.result = (collide_result){.relation = COLLIDE_TOUCH,
                                   .start = stop.time > 0 ? COLLIDE_APART : COLLIDE_TOUCH,
                                   .t = stop.time,
                                   .normal = vec_neg(vec_unit(velocity)),
                                   .point = tip,
                                   .fields = is_still_ray(cast->mover) ? ray_fields : stop_fields};
    offer(cast, &stop);
}

static void visit(void *context, TreeEntry leaf, double earliest) {
    Cast *cast = context;
    CastStop stop = {.shape = entry_shape(leaf), .position = entry_position(leaf), .time = earliest};
    if (cast->search->accept && !cast->search->accept(cast->search->context, stop.position, 0))
        return;
    bool meets = false;
    stop.status = try_shape(cast, &stop, &meets);
    cast->touches |= meets;
    if (stop.status != COLLIDE_OK) {
        if (!cast->first_failure.shape || earliest < cast->first_failure.time)
            cast->first_failure = stop;
    } else if (stop.result.relation != COLLIDE_APART) {
        offer(cast, &stop);
    } else if (meets) {
        note_touch(cast, stop);
    }
}

static Approach approach_of(Cast *cast) {
    const Shape *mover = cast->mover;
    Approach approach = {.box = reach_aabb_in_place(&cast->traveller),
                         .slabs = reach_in_place(&cast->traveller),
                         .swept = reach_slabs(mover),
                         .group = cast->search->group,
                         .visit = visit,
                         .context = cast};
    if (is_still_ray(mover)) {
        approach.velocity = mover->as.endless.direction;
        approach.limit = INFINITY;
    } else {
        approach.velocity = mover->move;
        approach.limit = 1;
    }
    return approach;
}

/* A strict point that enters a tile by its corner has only touched the neighbour that shows the open face. */
static void take_open_face(const Scene *scene, const Cast *cast, collide_result *result) {
    collide_search shot = *cast->search;
    shot.query = (collide_query){.fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT};
    collide_hit first;
    if (collide_scene_cast(scene, cast->mover, &shot, &first) == COLLIDE_OK && first.result.hit &&
        same_place(first.result.point, result->point, pair_band(cast->first.shape, cast->mover)))
        result->normal = first.result.normal;
}

/* Adds what only the first stop needs. */
static collide_status complete(const Scene *scene, const Cast *cast, collide_result *result) {
    const Shape *shape = cast->first.shape, *mover = cast->mover;
    collide_fields wanted = cast->search->query.fields;
    *result = cast->first.result;
    if (cast->traveller.form == FORM_POINT && !is_shot(cast) && result->start != COLLIDE_OVERLAP &&
        wanted & COLLIDE_FIELD_NORMAL)
        take_open_face(scene, cast, result);
    if (is_still_ray(mover))
        return COLLIDE_OK;
    if (result->start == COLLIDE_OVERLAP)
        return pair_answer(shape, mover, wanted, result);
    if (!(wanted & COLLIDE_FIELD_SLIDE) || !motion_is_linear(mover))
        return COLLIDE_OK;
    return scene_slide(scene, cast->search, mover, shape, result->t, result);
}

collide_status collide_scene_cast(const collide_scene *scene, const collide_shape *mover,
                                  const collide_search *search, collide_hit *first) {
    if (!first)
        return COLLIDE_INVALID;
    *first = (collide_hit){.a = COLLIDE_NO_SHAPE, .status = COLLIDE_INVALID};
    search = search ? search : &default_search;
    const collide_query *query = &search->query;
    if (!scene || !mover || !search_is_known(search) || !(mover->moves || is_still_ray(mover)) ||
        query_has_thresholds(query) || search->teams)
        return COLLIDE_INVALID;

    Cast cast = {.search = search, .mover = mover, .traveller = *mover, .budget = budget_start()};
    if (is_still_ray(mover))
        cast.traveller = shape_of_capsule(mover->as.endless.origin, mover->as.endless.origin, 0);
    cast.approach = approach_of(&cast);
    LIST_INIT(&cast.rests);
    LIST_INIT(&cast.mouths);
    approach_scene(&cast.approach, scene);
    for (size_t i = 0; i < cast.mouths.count && cast.rests.count > 1; i++)
        stop_in_seam(&cast, cast.mouths.items[i]);
    LIST_FREE(&cast.mouths);
    LIST_FREE(&cast.rests);

    collide_result *result = &first->result;
    if (!budget_ok(&cast.budget)) {
        first->status = cast.budget.status;
    } else if (cast.first_failure.shape && cast.first_failure.time <= cast.approach.limit) {
        first->a = cast.first_failure.position;
        first->status = cast.first_failure.status;
    } else if (cast.first.shape) {
        first->a = cast.first.position;
        first->status = complete(scene, &cast, result);
        result->hit = true;
        result->fields &= query->fields;
        result->scale = pair_scale(cast.first.shape, mover);
    } else {
        first->status = COLLIDE_OK;
        result->relation = cast.touches ? COLLIDE_TOUCH : COLLIDE_APART;
        result->scale = mover->scale;
    }
    if (first->status != COLLIDE_OK)
        *result = (collide_result){0};
    return first->status;
}
