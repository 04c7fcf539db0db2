#include "scene/disc_cast.h"

#include "kernel/disc_blow.h"
#include "scene/approach.h"

enum {
    DISC_CAST_FIELDS = COLLIDE_FIELDS_DEFAULT & ~COLLIDE_FIELD_SLIDE,
};

/* Times are distances. */
typedef struct DiscCast {
    Approach approach;
    Flight flight;
    const Shape *mover;
    Blow blow; /* the first so far */
    TreeEntry struck;
    double blow_nears;  /* when it comes near the shape that it strikes */
    double other_nears; /* and when near any other */
} DiscCast;

/* union_cast widens the band, as a union may shift an edge. This is wider still. */
static double wide_band(double scale) {
    return DISTINCT_BANDS * COLLIDE_BAND * scale;
}

static void visit(void *context, TreeEntry leaf, double earliest) {
    DiscCast *cast = context;
    const Shape *shape = entry_shape(leaf);
    PREFETCH((const char *)shape + CACHE_LINE);
    double band = wide_band(pair_scale(shape, cast->mover));
    Blow blow = shape->moves && cast->mover->moves ? (Blow){.outcome = BLOW_UNCLEAR}
                                                   : disc_blow(shape, &cast->flight, band, &earliest);
    if (blow.outcome == BLOW_MISSES)
        return;
    if (blow.outcome == BLOW_STRIKES && blow.t < cast->blow.t) {
        cast->other_nears = min2(cast->other_nears, cast->blow_nears);
        cast->blow_nears = earliest;
        cast->blow = blow;
        cast->struck = leaf;
        cast->approach.limit = min2(cast->approach.limit, blow.t + band);
    } else {
        cast->other_nears = min2(cast->other_nears, earliest);
    }
    cast->approach.limit = min2(cast->approach.limit, cast->other_nears);
}

static bool may_cast(const Shape *mover, const collide_query *query) {
    if (query->character)
        return false;
    return !mover->moves || ((mover->form == FORM_POINT || mover->form == FORM_CIRCLE) &&
                             motion_is_linear(mover) && !(query->fields & ~(collide_fields)DISC_CAST_FIELDS));
}

static Flight flight_of(const Shape *mover) {
    if (!mover->moves)
        return (Flight){lanes_load(&mover->as.endless.origin), lanes_load(&mover->as.endless.direction), 0,
                        INFINITY};
    Lanes move = lanes_load(&mover->move);
    double length = lanes_length(move);
    return (Flight){lanes_load(&mover->as.capsule.from),
                    length > UNDERFLOW_LENGTH ? move / length : (Lanes){1, 0}, mover->as.capsule.radius,
                    length};
}

static void approach_along(DiscCast *cast, const Scene *scene, const collide_search *search) {
    const Flight *flight = &cast->flight;
    Vec heading = vec_of(flight->heading), local = vec_unturn(vec_of(flight->start), heading);
    double reach = flight->radius + wide_band(cast->mover->scale);
    Aabb box = {vec_of(flight->start - reach), vec_of(flight->start + reach)};
    cast->approach = (Approach){
        box,
        slabs_of_aabb(box),
        {heading, {local.x - reach, local.x + flight->length + reach}, {local.y - reach, local.y + reach}},
        heading,
        search,
        flight->length,
        visit,
        cast};
    approach_scene(&cast->approach, scene);
}

static void describe_blow(const DiscCast *cast, collide_fields wanted, collide_hit *first) {
    collide_result *result = &first->result;
    first->a = entry_position(cast->struck);
    result->hit = true;
    result->relation = COLLIDE_OVERLAP;
    result->normal = cast->blow.normal;
    result->point = cast->blow.point;
    if (cast->mover->moves) {
        result->t = cast->blow.t / cast->flight.length;
        result->fields = wanted & FIELDS_OF_STOP;
    } else {
        result->distance = cast->blow.t;
        result->fields = wanted & (FIELDS_OF_CONTACT | COLLIDE_FIELD_DISTANCE);
    }
}

bool disc_cast(const Scene *scene, const Shape *mover, const collide_search *search, collide_hit *first) {
    if (!may_cast(mover, &search->query))
        return false;
    DiscCast cast;
    cast.flight = flight_of(mover);
    cast.mover = mover;
    cast.blow.t = cast.blow_nears = cast.other_nears = INFINITY;
    approach_along(&cast, scene, search);
    bool strikes = cast.blow.t < INFINITY;
    double scale = strikes ? pair_scale(entry_shape(cast.struck), mover) : mover->scale;
    if (cast.other_nears < INFINITY && cast.other_nears <= cast.blow.t + wide_band(scale))
        return false;
    first->result.scale = scale;
    if (strikes)
        describe_blow(&cast, search->query.fields, first);
    return true;
}
