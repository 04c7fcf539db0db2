/* The "structure" method of JTS's GeometryFixer: each ring is filled on its own, the holes that meet the
 * shell are cut out of it, and the others are added. */
#include "spec/repair.h"

#include "contact/classify.h"
#include "overlay/boolean.h"
#include "overlay/feed.h"
#include "spec/check.h"
#include "spec/finish.h"

typedef struct Repair {
    Shape *rings;        /* the filled ones so far */
    const Shape **parts; /* the shell and the holes that meet it from the front, the strays from the back */
    size_t ring_count, meeting_count, stray_count;
    Budget budget;
    OverlayFault fault;
} Repair;

static void feed_ring(Graph *graph, const void *input) {
    const collide_ring *ring = input;
    EdgeLabel label = feed_label(&(Feed){0}, CHAIN_SOLID);
    uint32_t vertex = graph_vertex(graph, ring->points[ring->count - 1]);
    for (size_t i = 0; i < ring->count; i++) {
        uint32_t next = graph_vertex(graph, ring->points[i]);
        graph_add_span(graph, vertex, next, label);
        vertex = next;
    }
}

/* NULL on failure. */
static const Shape *fill_ring(Repair *repair, collide_ring ring) {
    double scale = aabb_scale(aabb_around(ring.points, ring.count));
    Outline *outline = overlay(&(OverlayJob){RULE_NONZERO, COLLIDE_BAND * scale, feed_ring, &ring},
                               &repair->budget, &repair->fault);
    if (!outline)
        return NULL;
    repair->rings[repair->ring_count] = shape_of_outline(outline);
    return &repair->rings[repair->ring_count++];
}

static bool meets_inside(const Shape *shell, const Shape *hole, Budget *budget) {
    Tracing tracings[2];
    PosedPair pair = {{posed_shape(shell, pose_still(), &tracings[SIDE_A]),
                       posed_shape(hole, pose_still(), &tracings[SIDE_B])},
                      pair_band(shell, hole),
                      budget};
    return shape_is_solid(shell) && classify(&pair) == COLLIDE_OVERLAP;
}

static Outline *join_rings(Repair *repair, size_t room) {
    const Shape **parts = repair->parts;
    UnionParts cut = {
        .shapes = parts, .count = repair->meeting_count, .taken_away = repair->meeting_count - 1};
    Outline *outline = overlay_union(&cut, &repair->budget, &repair->fault);
    if (outline && repair->stray_count == 0)
        return outline;
    size_t first = room - repair->stray_count;
    if (outline) {
        repair->rings[repair->ring_count] = shape_of_outline(outline);
        parts[--first] = &repair->rings[repair->ring_count++];
    }
    return overlay_union(&(UnionParts){.shapes = parts + first, .count = room - first}, &repair->budget,
                         &repair->fault);
}

static Outline *repair_rings(Repair *repair, const collide_spec *spec) {
    size_t room = spec->hole_count + 1;
    for (size_t i = 0; i < room; i++) {
        const Shape *ring = fill_ring(repair, spec_ring(spec, i));
        if (!ring) {
            budget_fail(&repair->budget, COLLIDE_INTERNAL);
            return NULL;
        }
        if (i > 0 && !shape_is_solid(ring)) /* a slit takes nothing from a closed set */
            continue;
        bool is_stray = i > 0 && !meets_inside(repair->parts[0], ring, &repair->budget);
        repair->parts[is_stray ? room - ++repair->stray_count : repair->meeting_count++] = ring;
    }
    return join_rings(repair, room);
}

collide_status repair_build(const collide_spec *spec, Shape *shape, collide_error *error) {
    Repair repair = {.rings = malloc((spec->hole_count + 2) * sizeof(Shape)),
                     .parts = malloc((spec->hole_count + 1) * sizeof(const Shape *)),
                     .budget = budget_start()};
    if (!repair.rings || !repair.parts)
        budget_fail(&repair.budget, COLLIDE_NO_MEMORY);
    Outline *outline = repair.rings && repair.parts ? repair_rings(&repair, spec) : NULL;
    for (size_t i = 0; i < repair.ring_count; i++)
        shape_release(&repair.rings[i]);
    free(repair.rings);
    free((void *)repair.parts);
    if (!budget_ok(&repair.budget))
        return refuse_overlay(&repair.budget, &repair.fault, "points", error);
    if (!outline)
        return reject(error, COLLIDE_INVALID, "holes",
                      "cover the whole polygon, so no repair leaves anything of it");
    return place_outline(spec, outline, shape, error);
}
