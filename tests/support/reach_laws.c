#include "support/reach_laws.h"

#include "math/vec.h"

enum {
    WALK_STEPS = 12,
    RANDOM_PLACES = 12,
};

collide_shape *body_moved(collide_storage *storage, const collide_shape *body, collide_vec from,
                          collide_vec move) {
    collide_shape *placed = NULL;
    collide_placement placement = {.position = vec_add(collide_shape_pivot(body), from), .move = move};
    collide_shape_place(storage, body, &placement, &placed);
    return placed;
}

static collide_result test_moved(const collide_shape *other, const collide_shape *body, Vec from, Vec move,
                                 collide_fields fields) {
    collide_storage storage;
    collide_result result;
    collide_test(other, body_moved(&storage, body, from, move), &(collide_query){.fields = fields}, &result);
    return result;
}

const char *flaw_in_route(const collide_shape *ground, const collide_shape *body, collide_points route) {
    if (route.count == 0 || !vec_equal(route.items[0], vec(0, 0)))
        return "a route does not start at 0,0";
    for (const Vec *at = route.items; at + 1 < route.items + route.count; at++)
        if (test_moved(ground, body, *at, vec_sub(at[1], *at), 0).relation == COLLIDE_OVERLAP)
            return "a leg of a route overlaps the ground";
    return NULL;
}

typedef struct trial {
    const collide_reach *reach;
    const collide_shape *ground, *body;
    double tolerance; /* of a fitted edge */
    unsigned unproved;
} trial;

/* Frees the route. It must end at `move`, or touch the target if there is one. */
static const char *flaw_in_proof(trial *run, collide_points route, const collide_shape *target, Vec move) {
    if (route.count == 0) {
        run->unproved++;
        return NULL;
    }
    const char *flaw = flaw_in_route(run->ground, run->body, route);
    Vec end = route.items[route.count - 1];
    collide_points_free(&route);
    double gap = vec_distance(end, move);
    if (target) {
        collide_result there = test_moved(target, run->body, end, vec(0, 0), COLLIDE_FIELD_DISTANCE);
        gap = there.hit ? 0 : there.distance;
    }
    return flaw || gap <= run->tolerance ? flaw : "a route ends short";
}

static const char *flaw_at(trial *run, Vec move, bool must_arrive) {
    bool hit;
    collide_points route;
    if (collide_reach_arrives(run->reach, move, &hit, &route) != COLLIDE_OK)
        return "a question fails";
    if (!hit)
        return must_arrive ? "a place that sweeps lead to is out of reach" : NULL;
    return flaw_in_proof(run, route, NULL, move);
}

static Vec random_move(rng *random, double size) {
    double x = rng_real(random, -size, size);
    return vec(x, rng_real(random, -size, size));
}

static const char *flaw_in_walk(trial *run, const collide_shape *target, bool touches, double size,
                                rng *random) {
    const char *flaw = NULL;
    Vec at = {0, 0};
    for (int step = 0; step < WALK_STEPS && !flaw; step++) {
        Vec move = random_move(random, size / 2);
        collide_result sweep = test_moved(run->ground, run->body, at, move, COLLIDE_FIELD_T);
        move = vec_scale(move, sweep.relation == COLLIDE_OVERLAP ? 0.99 * sweep.t : 1);
        if (vec_length(move) < size / 100) /* it would creep up to a wall, where a point has no side */
            continue;
        if (!touches && test_moved(target, run->body, at, move, 0).hit)
            return "a target that sweeps lead to is out of reach";
        at = vec_add(at, move);
        flaw = flaw_at(run, at, true);
    }
    return flaw;
}

const char *flaw_in_reach(const collide_reach *reach, const collide_shape *ground, const collide_shape *body,
                          const collide_shape *target, rng *random, unsigned *unproved) {
    double size = fmax(collide_shape_scale(ground), collide_shape_scale(body));
    trial run = {reach, ground, body, 1e-4 * size, 0};
    bool touches, leaks;
    collide_points route;
    if (collide_reach_touches(reach, target, &touches, &route) != COLLIDE_OK)
        return "a question fails";
    const char *flaw = touches ? flaw_in_proof(&run, route, target, vec(0, 0)) : NULL;
    if (collide_reach_leaks(reach, &leaks, &route) != COLLIDE_OK)
        return "a question fails";
    if (leaks) {
        const char *own =
            flaw_in_proof(&run, route, NULL, route.count ? route.items[route.count - 1] : vec(0, 0));
        flaw = flaw ? flaw : own;
    }
    flaw = flaw ? flaw : flaw_in_walk(&run, target, touches, size, random);
    for (int i = 0; i < RANDOM_PLACES && !flaw; i++)
        flaw = flaw_at(&run, random_move(random, size), false);
    *unproved += run.unproved;
    return flaw;
}
