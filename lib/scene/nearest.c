/* Nearest neighbour by branch and bound (Roussopoulos, Kelley and Vincent, 1995): a node's children are
 * visited nearest box first, and none whose box is further than the best shape so far. */
#include "globe/bound.h"
#include "pair/lonlat.h"
#include "pair/thresholds.h"
#include "scene/envelope.h"
#include "scene/scene.h"
#include "spec/reserved.h"

typedef struct Neighbour {
    size_t position;
    double gap;
    bool hit;
    collide_status status;
} Neighbour;

typedef struct NearestSearch {
    const collide_search *search;
    const Shape *shape;
    Aabb box;
    Slabs slabs;
    bool is_slanted; /* its slabs are not just its box */
    double limit;    /* the greatest bound that can still win. A bound is a squared gap, or a globe_bound */
    Neighbour best;
    collide_result *measured; /* of the best */
    Neighbour failed;         /* the nearest pair without an answer, with its bound for a gap */
} NearestSearch;

/* The boxes are wider by the band already. */
static void set_limit(NearestSearch *near, double gap) {
    gap *= 1 + COLLIDE_BAND;
    near->limit = near->search->query.lonlat ? globe_bound_of(gap) : gap * gap;
}

/* Gaps that differ by less than the band are equal. */
static bool is_better(Neighbour candidate, Neighbour best, double band) {
    if (best.position == COLLIDE_NO_SHAPE || fabs(candidate.gap - best.gap) > band)
        return candidate.gap < best.gap;
    if ((candidate.gap == 0) != (best.gap == 0))
        return candidate.gap == 0;
    return candidate.hit != best.hit ? candidate.hit : candidate.position < best.position;
}

static collide_fields gap_field(const Shape *a, const Shape *b) {
    return a->moves || b->moves ? COLLIDE_FIELD_CLEARANCE : COLLIDE_FIELD_DISTANCE;
}

static Neighbour measure(const NearestSearch *near, TreeEntry entry, double bound, collide_result *result) {
    size_t position = entry_earliest(entry);
    const Shape *other = entry.tree->roster->shapes[position];
    collide_query query = near->search->query;
    query.fields = gap_field(other, near->shape);
    query.optional = 0;
    collide_status status = collide_test(other, near->shape, &query, result);
    if (status != COLLIDE_OK)
        return (Neighbour){position, bound, false, status};
    double gap = 0;
    if (result->relation == COLLIDE_APART)
        gap = query.fields == COLLIDE_FIELD_CLEARANCE ? result->clearance : result->distance;
    return (Neighbour){position, gap, result->hit, COLLIDE_OK};
}

static bool would_win(const NearestSearch *near, Neighbour candidate, const collide_result *result) {
    return (candidate.hit || !near->search->query.has_within) &&
           is_better(candidate, near->best, distance_band(&near->search->query, result->scale));
}

static void try_shape(NearestSearch *near, TreeEntry leaf, double bound) {
    collide_result result;
    Neighbour candidate = measure(near, leaf, bound, &result);
    if (candidate.status != COLLIDE_OK) {
        near->failed = is_better(candidate, near->failed, 0) ? candidate : near->failed;
    } else if (would_win(near, candidate, &result)) {
        near->best = candidate;
        *near->measured = result;
        set_limit(near, candidate.gap);
    }
}

/* Boxes cannot rule out a tie. But nothing beats an earlier hit, and the earliest of twins speaks for all. */
static bool loses_every_tie(const NearestSearch *near, TreeEntry entry) {
    if (near->best.hit && near->best.gap == 0 && near->best.position < entry_earliest(entry))
        return true;
    if (entry.level == 0 || !entry_is_twins(entry))
        return false;
    collide_result result;
    Neighbour earliest = measure(near, entry, 0, &result);
    return earliest.status == COLLIDE_OK && !would_win(near, earliest, &result);
}

static double gap_of_intervals(Interval a, Interval b) {
    return max2(max2(a.low - b.high, b.low - a.high), 0);
}

/* The squared gap as `a` sees it along its own axes. */
static double squared_gap_along(const Slabs *a, const Slabs *b) {
    Vec gaps = vec(gap_of_intervals(a->along, slabs_shadow(b, a->axis)),
                   gap_of_intervals(a->across, slabs_shadow(b, vec_left(a->axis))));
    return vec_dot(gaps, gaps);
}

/* Where either side is long, its box says little. */
static double tighten(const NearestSearch *near, TreeEntry entry, double squared) {
    Slabs other = entry_slabs(entry);
    return max2(squared,
                max2(squared_gap_along(&other, &near->slabs), squared_gap_along(&near->slabs, &other)));
}

static void bound_children(const NearestSearch *near, TreeEntry entry, double bounds[FANOUT]) {
    const Block *children = entry_children(entry);
    if (near->search->query.lonlat) {
        block_globe_bounds(children, near->box, bounds);
        return;
    }
    for (unsigned i = 0; i < FANOUT; i++)
        bounds[i] = aabb_squared_distance(block_aabb(children, i), near->box);
    for (unsigned i = 0; (entry_has_slabs(entry) || near->is_slanted) && i < entry_child_count(entry); i++)
        bounds[i] = tighten(near, entry_child(entry, i), bounds[i]);
}

static void descend(NearestSearch *near, TreeEntry entry, double bound) {
    if (bound > near->limit || (tree_has_traits(entry.tree) && !search_may_meet(near->search, entry)) ||
        loses_every_tie(near, entry))
        return;
    if (entry.level == 0) {
        if (search_accepts(near->search, entry))
            try_shape(near, entry, bound);
        return;
    }
    unsigned left = (1U << entry_child_count(entry)) - 1;
    double bounds[FANOUT];
    bound_children(near, entry, bounds);

    /* A selection sort, as most descents end after a child or two. */
    while (left) {
        unsigned next = (unsigned)__builtin_ctz(left);
        for (unsigned rest = left & (left - 1); rest; rest &= rest - 1) {
            unsigned other = (unsigned)__builtin_ctz(rest);
            if (bounds[other] == bounds[next])
                next = entry_earliest(entry_child(entry, other)) < entry_earliest(entry_child(entry, next))
                           ? other
                           : next;
            else
                next = bounds[other] < bounds[next] ? other : next;
        }
        if (bounds[next] > near->limit)
            return;
        left &= ~(1U << next);
        descend(near, entry_child(entry, next), bounds[next]);
    }
}

collide_status collide_scene_nearest(const collide_scene *scene, const collide_shape *shape,
                                     const collide_search *search, collide_hit *nearest) {
    if (!nearest)
        return COLLIDE_INVALID;
    *nearest = (collide_hit){.a = COLLIDE_NO_SHAPE, .status = COLLIDE_INVALID};
    search = search_or_default(search);
    const collide_query *query = &search->query;
    if (!scene || !shape || !search_is_known(search) || !thresholds_are_valid(query))
        return COLLIDE_INVALID;

    const Neighbour none = {COLLIDE_NO_SHAPE, INFINITY, false, COLLIDE_OK};
    NearestSearch near = {
        search, shape, envelope_aabb(shape), .best = none, .measured = &nearest->result, .failed = none};
    set_limit(&near, query->has_within ? query->within : (double)INFINITY);
    near.slabs = shape->form == FORM_POINT && !shape->moves ? slabs_of_aabb(near.box) : envelope_slabs(shape);
    near.is_slanted = near.slabs.axis.x != 0 && near.slabs.axis.y != 0;
    for (const SceneTree *tree = scene->trees; tree < scene->trees + TREE_COUNT; tree++)
        if (tree->count > 0 && !shape_is_empty(shape) && search_may_meet(search, tree_root(tree)))
            descend(
                &near, tree_root(tree),
                (query->lonlat ? globe_bound : aabb_squared_distance)(entry_aabb(tree_root(tree)), near.box));

    /* A pair without an answer spoils the search only if it might be the nearest. */
    Neighbour found =
        near.failed.status != COLLIDE_OK && near.failed.gap <= near.limit ? near.failed : near.best;
    nearest->a = found.position;
    nearest->status = found.status;
    if (found.status != COLLIDE_OK)
        nearest->result = (collide_result){0};
    else if (found.position != COLLIDE_NO_SHAPE &&
             (query->fields & ~gap_field(scene->roster.shapes[found.position], shape)))
        nearest->status = collide_test(scene->roster.shapes[found.position], shape, query, &nearest->result);
    nearest->result.fields &= query->fields | COLLIDE_FIELD_OMITTED;
    return nearest->status;
}
