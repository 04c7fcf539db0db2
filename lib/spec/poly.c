/* A polygon or a polyline that nowhere touches itself is already a clean outline. Any other goes through the
 * overlay, which cleans it or says where it is wrong. */
#include "spec/poly.h"
#include "math/area.h"
#include "overlay/feed.h"
#include "shape/outline_builder.h"
#include "spec/check.h"
#include "spec/finish.h"
#include "spec/self_touch.h"
#include "spec/simple.h"

#include <stdio.h>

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

/* False if the ring's points are straight, and so make no chain. `ends` then gets their segment. */
static bool add_ring(OutlineBuilder *builder, const collide_spec *spec, size_t index, const Placing *placing,
                     Vec ends[2]) {
    bool is_solid = spec->kind == COLLIDE_POLYGON, rising;
    Vec *points = builder->points + builder->count;
    uint32_t count = copy_ring(spec_ring(spec, index), placing, is_solid, points);
    if (points_are_straight(points, count, &rising)) {
        aabb_diagonal(aabb_around(points, count), rising, ends);
        return false;
    }
    if (is_solid)
        wind(points, count, index == 0);
    builder->first = builder->count;
    builder->count += count;
    outline_builder_end_chain(builder, (Chain){.kind = is_solid ? CHAIN_SOLID : CHAIN_THIN,
                                               .closed = vec_equal(points[0], points[count - 1])});
    return true;
}

typedef struct EdgeSource {
    size_t ring, edge;
} EdgeSource;

/* The edge of the description that a piece of the overlay was cut from: the one nearest to both its ends. */
static EdgeSource origin_of(const collide_spec *spec, const Placing *placing, const Vec ends[2]) {
    EdgeSource origin = {0, 0};
    double least = INFINITY;
    for (size_t r = 0; r <= spec->hole_count; r++) {
        collide_ring ring = spec_ring(spec, r);
        for (size_t i = 0; i < ring.count; i++) {
            Vec from = place(placing, ring.points[i]), to = place(placing, ring.points[(i + 1) % ring.count]);
            Track edge = track_of_span(from, to);
            double off = 0;
            for (int end = 0; end < 2; end++)
                off +=
                    vec_distance(vec_step(from, vec_sub(to, from), track_share(&edge, ends[end])), ends[end]);
            origin = off < least ? (EdgeSource){r, i} : origin;
            least = min2(least, off);
        }
    }
    return origin;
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

static collide_status explain(const collide_spec *spec, const Placing *placing, const OverlayFault *fault,
                              collide_error *error) {
    EdgeSource origins[2];
    char names[2][128];
    for (int i = 0; i < 2; i++) {
        origins[i] = origin_of(spec, placing, fault->edges[i]);
        name_edge(spec, origins[i], names[i], sizeof names[i]);
    }
    const char *key = origins[0].ring || origins[1].ring ? "holes" : "points";
    if (fault->kind == FAULT_WINDING)
        return reject(error, COLLIDE_INVALID, key,
                      origins[0].ring ? "%s lies outside the polygon or inside another hole"
                                      : "the ring crosses or overlaps itself or a hole at %s",
                      names[0]);
    bool in_order = origins[0].ring != origins[1].ring ? origins[0].ring < origins[1].ring
                                                       : origins[0].edge < origins[1].edge;
    return reject(error, COLLIDE_INVALID, key, "%s: %s crosses %s",
                  origins[0].ring == origins[1].ring ? "a ring crosses itself" : "two rings cross",
                  names[!in_order], names[in_order]);
}

/* A hole that strays far would widen the band, until that hid the fault. */
static bool find_stray_hole(const Outline *outline, OverlayFault *fault) {
    Aabb shell = aabb_around(outline->points, outline->chains[0].last + 1);
    for (uint32_t c = 1; c < outline->chain_count; c++)
        for (uint32_t edge = outline->chains[c].first; edge <= outline->chains[c].last; edge++) {
            const Vec *ends = &outline->points[edge];
            if (!aabb_near(shell, aabb_of(ends[0], ends[0]), COLLIDE_BAND * aabb_max_abs(shell))) {
                *fault = (OverlayFault){FAULT_WINDING, {{ends[0], ends[1]}, {ends[0], ends[1]}}};
                return true;
            }
        }
    return false;
}

/* The sweep clears most polygons. On failure the shape is released. */
static collide_status clean_rings(const collide_spec *spec, const Placing *placing, Shape *shape,
                                  collide_error *error) {
    const Outline *written = shape->as.poly.outline;
    OverlayJob job = {RULE_POLYGON, COLLIDE_BAND * shape->scale, feed_whole, written};
    Budget budget = budget_start();
    OverlayFault fault = {.kind = FAULT_NONE};
    if (rings_are_simple(written, job.band, &budget))
        return COLLIDE_OK;
    Outline *clean = overlay(&job, &budget, &fault);
    if (budget_ok(&budget) && find_stray_hole(written, &fault))
        budget_fail(&budget, COLLIDE_INVALID);
    shape_release(shape);
    if (clean && budget_ok(&budget)) {
        *shape = shape_of_outline(clean);
        return COLLIDE_OK;
    }
    free(clean);
    budget_fail(&budget, COLLIDE_INTERNAL);
    return budget.status == COLLIDE_INVALID ? explain(spec, placing, &fault, error)
                                            : refuse_overlay(&budget, &fault, "points", error);
}

/* Where a polyline only crosses itself, the overlay would trace it just as it is written. On failure the
 * shape is released. */
static collide_status clean_polyline(Shape *shape, collide_error *error) {
    const Outline *written = shape->as.poly.outline;
    OverlayJob job = {RULE_NONZERO, COLLIDE_BAND * shape->scale, feed_whole, written};
    Budget budget = budget_start();
    OverlayFault fault = {.kind = FAULT_NONE};
    if (!chain_touches_itself(written, job.band, &budget) && budget_ok(&budget))
        return COLLIDE_OK;
    Outline *clean = overlay(&job, &budget, &fault);
    shape_release(shape);
    if (!clean) {
        budget_fail(&budget, COLLIDE_INTERNAL);
        return refuse_overlay(&budget, &fault, "points", error);
    }
    *shape = shape_of_outline(clean);
    return COLLIDE_OK;
}

collide_status poly_build(const collide_spec *spec, Shape *shape, collide_error *error) {
    size_t chains = spec->hole_count + 1, points = chains;
    for (size_t i = 0; i < chains; i++)
        points += spec_ring(spec, i).count;
    OutlineBuilder builder;
    if (!outline_builder_open(&builder, points, chains, 0))
        return reject_no_memory(error);
    Placing placing = placing_of(spec, aabb_centre(aabb_around(spec->points, spec->point_count)));
    collide_status status = COLLIDE_OK;
    Vec ends[2];
    if (add_ring(&builder, spec, 0, &placing, ends)) {
        for (size_t i = 1; i < chains; i++)
            add_ring(&builder, spec, i, &placing, ends); /* a slit takes nothing from a closed set */
        Outline *outline = outline_builder_finish(&builder);
        if (!outline)
            return reject_no_memory(error);
        *shape = shape_of_outline(outline);
        if (shape->form == FORM_AREAL)
            status = clean_rings(spec, &placing, shape, error);
        else if (shape->form == FORM_LINEAL)
            status = clean_polyline(shape, error);
    } else {
        free(builder.outline);
        *shape = shape_of_capsule(ends[0], ends[1], 0);
    }
    shape->pivot = placing.pivot;
    return status;
}
