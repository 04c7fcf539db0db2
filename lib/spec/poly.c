#include "spec/poly.h"
#include "math/area.h"
#include "spec/check.h"
#include "spec/rings.h"
#include "spec/simple.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The arrays of an outline while they may still be written. All follow the outline in its allocation. */
typedef struct Draft {
    Outline *outline;
    FacePair *faces;
    Vec *points, *directions;
    BvhNode *nodes;
    Chain *chains;
    uint32_t *order, *chain_of;
    bool *pinched;
    uint32_t point_count;
} Draft;

typedef struct PolyBlock {
    Outline outline;
    FacePair faces[];
} PolyBlock;

static bool draft_allocate(Draft *draft, const collide_spec *spec) {
    size_t chains = spec->hole_count + 1, slots = chains;
    for (size_t i = 0; i < chains; i++)
        slots += spec_ring(spec, i).count;
    size_t nodes = bvh_size(slots - chains) + 1,
           /* one more, to align them */ owners = chains > 1 ? slots : 0;
    size_t pairs = slots <= KERNEL_MAX_CORNERS ? (slots + 2) / 4 * 2 : KERNEL_MAX_CORNERS / 2;
    draft->outline = malloc(sizeof(PolyBlock) + pairs * sizeof(FacePair) + 2 * slots * sizeof(Vec) +
                            nodes * sizeof(BvhNode) + chains * sizeof(Chain) +
                            (slots + owners) * sizeof(uint32_t) + slots * sizeof(bool));
    if (!draft->outline)
        return false;
    draft->faces = ((PolyBlock *)draft->outline)->faces;
    draft->points = (Vec *)(draft->faces + pairs);
    draft->directions = draft->points + slots;
    Vec *after = draft->directions + slots;
    draft->nodes = (BvhNode *)((char *)after + -(uintptr_t)after % sizeof(BvhNode));
    draft->chains = (Chain *)((BvhNode *)after + nodes);
    draft->order = (uint32_t *)(draft->chains + chains);
    draft->chain_of = owners ? draft->order + slots : NULL;
    draft->pinched = (bool *)(draft->order + slots + owners);
    draft->point_count = 0;
    *draft->outline = (Outline){.points = draft->points,
                                .directions = draft->directions,
                                .chains = draft->chains,
                                .chain_of = draft->chain_of,
                                .nodes = draft->nodes,
                                .order = draft->order,
                                .solid = spec->kind == COLLIDE_POLYGON};
    return true;
}

/* Places the points, without repeats, and closes a polygon's ring. Returns how many that makes. */
static uint32_t copy_ring(collide_ring ring, const Placing *placing, bool closes, Vec *points) {
    uint32_t count = 0;
    for (size_t i = 0; i < ring.count + closes; i++) {
        Vec point = place(placing, ring.points[i < ring.count ? i : 0]);
        if (count == 0 || !vec_equal(point, points[count - 1]))
            points[count++] = point;
    }
    return count;
}

static void wind(Vec *points, uint32_t count, bool counter_clockwise) {
    bool is_clockwise = ring_area(points, count) < 0;
    for (uint32_t i = 0; i < count / 2 && is_clockwise == counter_clockwise; i++) {
        Vec swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
}

/* Makes a chain of the points that were just copied. */
static void add_chain(Draft *draft, uint32_t count) {
    uint32_t first = draft->point_count, index = draft->outline->chain_count++;
    Vec *points = draft->points + first;
    if (draft->outline->solid)
        wind(points, count, index == 0);
    draft->chains[index] = (Chain){first, first + count - 2, vec_equal(points[0], points[count - 1])};
    for (uint32_t i = 0; i < count; i++) {
        draft->directions[first + i] =
            i + 1 < count ? vec_unit(vec_sub(points[i + 1], points[i])) : draft->directions[first];
        if (draft->chain_of)
            draft->chain_of[first + i] = index;
    }
    draft->point_count += count;
}

/* It never turns right or straight back, and goes round once. */
static bool is_convex(const Vec *points, uint32_t edge_count) {
    int reversals = 0;
    for (uint32_t i = 0; i < edge_count; i++) {
        Vec before = points[i ? i - 1 : edge_count - 1];
        Vec in = vec_sub(points[i], before), out = vec_sub(points[i + 1], points[i]);
        double turn = vec_cross(in, out);
        if (turn < 0 || (turn <= SPIKE_ANGLE * -vec_dot(in, out)))
            return false;
        reversals += vec_before(before, points[i]) != vec_before(points[i], points[i + 1]);
    }
    return reversals == 2;
}

static void list_faces(const Draft *draft, uint32_t count) {
    for (uint32_t i = 0; i < (count + 3) / 4 * 4; i++) {
        FacePair *pair = &draft->faces[i / 2];
        Vec outward = i < count ? vec_right(draft->directions[i]) : vec(0, 0);
        pair->x[i % 2] = outward.x;
        pair->y[i % 2] = outward.y;
        pair->level[i % 2] = i < count ? vec_dot(outward, draft->points[i]) : 1e300;
        pair->from[i % 2] = i < count ? vec_cross(outward, draft->points[i]) : 0;
        pair->to[i % 2] = i < count ? vec_cross(outward, draft->points[i + 1]) : 0;
    }
}

typedef struct EdgeSource {
    size_t ring, edge;
} EdgeSource;

/* Finds an edge of the outline in the description, which may run the other way and repeat points. */
static EdgeSource origin_of(const collide_spec *spec, const Placing *placing, const Vec ends[2]) {
    for (size_t r = 0; r <= spec->hole_count; r++) {
        collide_ring ring = spec_ring(spec, r);
        for (size_t i = 0; i < ring.count; i++) {
            Vec from = place(placing, ring.points[i]), to = place(placing, ring.points[(i + 1) % ring.count]);
            bool backward = vec_equal(from, ends[1]);
            if (vec_equal(from, ends[backward]) && vec_equal(to, ends[!backward]))
                return (EdgeSource){r, i};
        }
    }
    return (EdgeSource){0, 0};
}

static void name_edge(const collide_spec *spec, EdgeSource origin, char *name, size_t size) {
    collide_ring ring = spec_ring(spec, origin.ring);
    Vec from = ring.points[origin.edge], to = ring.points[origin.edge + 1 < ring.count ? origin.edge + 1 : 0];
    char hole[32] = "";
    if (origin.ring > 0)
        snprintf(hole, sizeof hole, " of hole %zu", origin.ring);
    snprintf(name, size, "edge %zu%s (%.10g,%.10g to %.10g,%.10g)", origin.edge + 1, hole, from.x, from.y,
             to.x, to.y);
}

static collide_status explain(const collide_spec *spec, const Placing *placing, const Outline *outline,
                              RingFault fault, collide_error *error) {
    EdgeSource origins[2];
    char names[2][128];
    for (int i = 0; i < 2; i++) {
        origins[i] = origin_of(spec, placing, &outline->points[fault.edges.of[i]]);
        name_edge(spec, origins[i], names[i], sizeof names[i]);
    }
    const char *key = origins[0].ring || origins[1].ring ? "holes" : "points";
    if (fault.kind == RING_MISPLACED)
        return refuse(error, COLLIDE_INVALID, key,
                      origins[0].ring ? "%s lies outside the polygon or inside another hole"
                                      : "the ring overlaps itself or a hole at %s",
                      names[0]);
    bool in_order = origins[0].ring != origins[1].ring ? origins[0].ring < origins[1].ring
                                                       : origins[0].edge < origins[1].edge;
    return refuse(error, COLLIDE_INVALID, key, "%s: %s crosses %s",
                  origins[0].ring == origins[1].ring ? "a ring crosses itself" : "two rings cross",
                  names[!in_order], names[in_order]);
}

/* The band comes from the outer ring, so it is too fine to judge a hole that strays far beyond that. */
static RingFault find_stray_hole(const Outline *outline, Aabb bounds, double band) {
    for (uint32_t c = 1; c < outline->chain_count; c++)
        for (uint32_t edge = outline->chains[c].first; edge <= outline->chains[c].last; edge++)
            if (!aabb_near(bounds, aabb_of(outline->points[edge], outline->points[edge]), band))
                return (RingFault){RING_MISPLACED, {{edge, edge}}};
    return (RingFault){RING_SOUND, {{0, 0}}};
}

/* The sweep clears most polygons. Those whose rings touch, or nearly do, are left to the classifier. */
static collide_status check_rings(const collide_spec *spec, const Placing *placing, const Draft *draft,
                                  const Shape *shape, collide_error *error) {
    double band = COLLIDE_BAND * shape->scale;
    Budget budget = budget_start();
    RingFault fault = {RING_SOUND, {{0, 0}}};
    if (!rings_are_simple(draft->outline, band, &budget) && budget_ok(&budget)) {
        memset(draft->pinched, 0, draft->point_count * sizeof(bool));
        fault = rings_inspect(draft->outline, band, draft->pinched, &budget);
        draft->outline->pinched = draft->pinched;
    }
    if (fault.kind == RING_SOUND)
        fault = find_stray_hole(draft->outline, shape->bounds, band);
    if (!budget_ok(&budget))
        return refuse(error, budget.status, "points", "%s", collide_status_text(budget.status));
    return fault.kind == RING_SOUND ? COLLIDE_OK : explain(spec, placing, draft->outline, fault, error);
}

/* Rings that only run out and back along themselves leave a thin shape. */
static void demote_if_hollow(Shape *shape) {
    Outline *outline = shape->as.poly.outline;
    if (!outline->pinched ||
        shape_area(shape) > FORMULA_ROUNDING * shape->scale * vec_max_abs(aabb_size(shape->bounds)))
        return;
    shape->form = FORM_POLYLINE;
    outline->solid = false;
    outline->pinched = NULL;
}

static collide_status finish(const collide_spec *spec, const Placing *placing, Draft *draft, Shape *shape,
                             collide_error *error) {
    Outline *outline = draft->outline;
    for (size_t i = 0; i < spec->hole_count; i++) {
        Vec *points = draft->points + draft->point_count;
        uint32_t count = copy_ring(spec->holes[i], placing, true, points);
        bool rising;
        if (!points_are_straight(points, count, &rising)) /* a slit takes nothing from a closed set */
            add_chain(draft, count);
    }
    if (!bvh_build(outline, draft->nodes, draft->order))
        return refuse(error, COLLIDE_NO_MEMORY, "", "out of memory");
    uint32_t edge_count = draft->chains[0].last + 1;
    *shape = (Shape){.form = FORM_POLYLINE,
                     .as.poly = {draft->points, draft->directions, edge_count, outline, draft->faces}};
    shape_measure(shape);
    if (!outline->solid)
        return COLLIDE_OK;
    shape->form =
        outline->chain_count == 1 && is_convex(draft->points, edge_count) ? FORM_CONVEX : FORM_POLYGON;
    if (shape->form == FORM_CONVEX && edge_count <= KERNEL_MAX_CORNERS)
        list_faces(draft, edge_count);
    if (shape->form == FORM_CONVEX)
        return COLLIDE_OK;
    collide_status status = check_rings(spec, placing, draft, shape, error);
    demote_if_hollow(shape);
    return status;
}

collide_status poly_build(const collide_spec *spec, Shape *shape, collide_error *error) {
    Draft draft;
    if (!draft_allocate(&draft, spec))
        return refuse(error, COLLIDE_NO_MEMORY, "", "out of memory");
    Placing placing = placing_of(spec, aabb_centre(aabb_around(spec->points, spec->point_count)));
    uint32_t count = copy_ring(spec_ring(spec, 0), &placing, draft.outline->solid, draft.points);
    collide_status status = COLLIDE_OK;
    bool rising, straight = points_are_straight(draft.points, count, &rising);
    if (straight) {
        Vec ends[2];
        aabb_diagonal(aabb_around(draft.points, count), rising, ends);
        *shape = shape_of_capsule(ends[0], ends[1], 0);
    } else {
        add_chain(&draft, count);
        status = finish(spec, &placing, &draft, shape, error);
    }
    shape->pivot = placing.pivot;
    if (straight || status != COLLIDE_OK)
        free(draft.outline);
    return status;
}
