#include "shape/outline_builder.h"

#include "math/area.h"
#include "shape/bvh.h"

#include <stdlib.h>

Home *outline_home(Outline *outline) {
    char *after = (char *)(outline + 1);
    return (Home *)(after + padding_after(after, CACHE_LINE));
}

bool outline_builder_open(OutlineBuilder *builder, size_t point_count, size_t chain_count,
                          size_t curve_count) {
    size_t nodes = bvh_size(point_count - chain_count) + 1; /* one more, to align them */
    size_t owners = chain_count > 1 ? point_count : 0, arcs = curve_count > 0 ? point_count : 0;
    size_t face_cells =
        FACE_COLUMNS *
        padded_face_count(point_count <= KERNEL_MAX_CORNERS ? point_count - 1 : KERNEL_MAX_CORNERS);
    size_t corners = point_count >= CONVEX_HULL_MIN_POINTS ? point_count + 1 : 0;
    size_t rasters = point_count >= RASTER_MIN_POINTS;
    uint64_t size = rasters * sizeof(Raster) + (uint64_t)corners * (sizeof(double) + sizeof(uint32_t)) +
                    sizeof(Outline) + CACHE_LINE + sizeof(Home) + face_cells * sizeof(double) +
                    (uint64_t)point_count * 2 * sizeof(Vec) + (uint64_t)arcs * sizeof(Arc) +
                    (uint64_t)curve_count * sizeof(Curve) + (uint64_t)nodes * sizeof(BvhNode) +
                    chain_count * sizeof(Chain) + (point_count + owners) * sizeof(uint32_t);
    Outline *outline = size == (size_t)size ? allocate_array(1, (size_t)size) : NULL;
    if (!outline)
        return false;
    *builder =
        (OutlineBuilder){.outline = outline, .points = (Vec *)(outline_home(outline)->faces + face_cells)};
    builder->directions = builder->points + point_count;
    builder->arcs = (Arc *)(builder->directions + point_count);
    builder->curves = (Curve *)(builder->arcs + arcs);
    Raster *raster = (Raster *)(builder->curves + curve_count);
    double *headings = (double *)(raster + rasters);
    char *after = (char *)(headings + corners);
    builder->nodes = (BvhNode *)(after + padding_after(after, sizeof(BvhNode)));
    builder->chains = (Chain *)(after + nodes * sizeof(BvhNode));
    builder->order = (uint32_t *)(builder->chains + chain_count);
    builder->chain_of = owners ? builder->order + point_count : NULL;
    builder->arcs = arcs ? builder->arcs : NULL;
    *outline = (Outline){.points = builder->points,
                         .directions = builder->directions,
                         .arcs = builder->arcs,
                         .chains = builder->chains,
                         .chain_of = builder->chain_of,
                         .nodes = builder->nodes,
                         .order = builder->order,
                         .hull = {builder->order + point_count + owners, headings, 0},
                         .raster = rasters ? raster : NULL};
    return true;
}

static bool curves_are_equal(const Curve *a, const Curve *b) {
    return a->is_ellipse == b->is_ellipse && vec_equal(a->origin, b->origin) &&
           vec_equal(a->terms[0], b->terms[0]) && vec_equal(a->terms[1], b->terms[1]) &&
           vec_equal(a->terms[2], b->terms[2]);
}

void outline_builder_add_arc(OutlineBuilder *builder, const Arc *arc) {
    outline_builder_span_to(builder, arc->ends[1]);
    if (!builder->arcs)
        return;
    Arc *copy = &builder->arcs[builder->count - 2];
    *copy = *arc;
    if (!arc->curve)
        return;
    if (builder->curve_count == 0 ||
        !curves_are_equal(&builder->curves[builder->curve_count - 1], arc->curve))
        builder->curves[builder->curve_count++] = *arc->curve;
    copy->curve = &builder->curves[builder->curve_count - 1];
}

/* The length up to which the difference of two of a chain's points is rounding. */
static double noise_of(const OutlineBuilder *builder, const Chain *chain) {
    Aabb box = aabb_around(builder->points + chain->first, chain->last + 2 - chain->first);
    return NOISE_SHARE * COLLIDE_BAND * max2(aabb_max_abs(box), builder->source_scale);
}

static uint32_t spare_edges(const Chain *chain) {
    uint32_t count = chain->last + 1 - chain->first, least = chain->closed ? 3 : 1;
    return count > least ? count - least : 0;
}

/* Such a span may point anywhere. Pointing backward, it would hide the whole turn of its corner. */
static bool is_noise(const Outline *outline, const Chain *chain, uint32_t edge, Vec start, double noise) {
    return vec_max_abs(vec_sub(outline->points[edge + 1], start)) <= noise && !outline_arc(outline, edge) &&
           !(chain->anchored[0] && edge == chain->first) && !(chain->anchored[1] && edge == chain->last);
}

/* Drops the slivers of the last chain, as far as it stays a chain. Its two ends stay where they are. */
static void weld_slivers(OutlineBuilder *builder, Chain *chain) {
    Vec *points = builder->points;
    double noise = noise_of(builder, chain);
    for (uint32_t before = 0; before != builder->count;) {
        before = builder->count;
        uint32_t kept = chain->first, spare = spare_edges(chain);
        for (uint32_t edge = chain->first; edge <= chain->last; edge++) {
            if (edge - kept < spare && is_noise(builder->outline, chain, edge, points[kept], noise))
                continue;
            if (builder->arcs && kept != edge)
                builder->arcs[kept] = builder->arcs[edge];
            points[++kept] = points[edge + 1];
        }
        points[kept] = points[chain->last + 1];
        chain->last = kept - 1;
        builder->count = kept + 1;
    }
    for (uint32_t edge = chain->first; builder->arcs && edge <= chain->last; edge++)
        for (uint32_t end = 0; end < 2; end++)
            builder->arcs[edge].ends[end] = points[edge + end];
}

static Vec direction_of(const OutlineBuilder *builder, uint32_t edge) {
    if (builder->arcs && !vec_equal(builder->arcs[edge].tangents[0], vec(0, 0)))
        return builder->arcs[edge].tangents[0];
    return span_direction(builder->points[edge], builder->points[edge + 1]);
}

/* By how much an arc turns before it is clear of its tangent at one end. */
static double turn_within(const Arc *arc, int end, double clearance) {
    return arc->curve ? sqrt(2 * clearance / curve_radius(arc->curve, arc->t[end])) : 0;
}

/* An inner corner whose arcs close it again within a few bands is what snapping leaves of a tip. */
static void mark_tips(OutlineBuilder *builder, const Chain *chain) {
    double clearance = DISTINCT_BANDS / NOISE_SHARE * noise_of(builder, chain);
    for (uint32_t edge = chain->first, before = chain->last; edge <= chain->last; before = edge++) {
        Arc *first = &builder->arcs[before], *second = &builder->arcs[edge];
        Vec in = first->curve ? first->tangents[1] : builder->directions[before],
            out = builder->directions[edge];
        first->at_tip[1] = second->at_tip[0] =
            chain->kind == CHAIN_SOLID && vec_cross(in, out) < -SMOOTH_ANGLE &&
            vec_length(vec_add(in, out)) <=
                turn_within(first, 1, clearance) + turn_within(second, 0, clearance);
    }
}

void outline_builder_end_chain(OutlineBuilder *builder, Chain chain) {
    Outline *outline = builder->outline;
    const Vec *points = builder->points;
    chain.first = builder->first;
    chain.last = builder->count - 2;
    if (chain.kind != CHAIN_SEAL)
        weld_slivers(builder, &chain);
    double bulges = 0;
    for (uint32_t i = chain.first; i <= chain.last; i++) {
        const Arc *arc = outline_arc(outline, i);
        builder->directions[i] = direction_of(builder, i);
        bulges += arc && chain.kind == CHAIN_SOLID ? arc_bulge(arc, points[i], points[i + 1]) : 0;
    }
    if (builder->arcs)
        mark_tips(builder, &chain);
    builder->directions[chain.last + 1] = builder->directions[chain.first];
    for (uint32_t i = chain.first; i < builder->count && builder->chain_of; i++)
        builder->chain_of[i] = outline->chain_count;
    if (chain.kind == CHAIN_SOLID)
        outline->area += ring_area(&points[chain.first], chain.last + 1 - chain.first) + bulges;
    outline->has_solid |= chain.kind == CHAIN_SOLID;
    outline->has_thin |= chain.kind == CHAIN_THIN;
    outline->has_spike |= chain.kind == CHAIN_SPIKE;
    outline->has_seal |= chain.kind == CHAIN_SEAL;
    builder->chains[outline->chain_count++] = chain;
}

void outline_builder_add_seal(OutlineBuilder *builder, Vec point, const Vec inward[2], double length) {
    uint32_t first = builder->count, index = builder->outline->chain_count++;
    outline_builder_move_to(builder, vec_step(point, inward[0], length));
    outline_builder_span_to(builder, point);
    outline_builder_span_to(builder, vec_step(point, inward[1], length));
    builder->directions[first] = builder->directions[first + 2] = vec_neg(inward[0]);
    builder->directions[first + 1] = inward[1];
    builder->chain_of[first] = builder->chain_of[first + 1] = builder->chain_of[first + 2] = index;
    builder->chains[index] = (Chain){first, first + 1, CHAIN_SEAL, false, {true, true}};
    builder->outline->has_seal = true;
}

/* Each span is longer than rounding and runs the way of its direction, unless its chain has none to spare. */
static bool directions_are_sound(const OutlineBuilder *builder) {
    const Outline *outline = builder->outline;
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++) {
        double noise = noise_of(builder, chain);
        for (uint32_t edge = chain->first; edge <= chain->last && spare_edges(chain) > 0; edge++) {
            Vec start = outline->points[edge];
            if (is_noise(outline, chain, edge, start, noise / 2) ||
                vec_dot(outline->directions[edge], vec_sub(outline->points[edge + 1], start)) < -noise)
                return false;
        }
    }
    return true;
}

Outline *outline_builder_finish(OutlineBuilder *builder) {
    Outline *outline = builder->outline;
    INVARIANT(directions_are_sound(builder));
    const Chain *last = &outline->chains[outline->chain_count - 1];
    while (last->kind == CHAIN_SEAL) /* they lie within the solid */
        last--;
    uint32_t count = last->last + 2;
    outline->bounds = aabb_around(builder->points, count); /* arcs are monotone */
    if (count >= CONVEX_HULL_MIN_POINTS)
        convex_hull_build(&outline->hull, builder->points, count, outline->bounds, builder->order);
    if (outline->raster)
        raster_build(outline->raster, outline);
    if (bvh_build(outline, builder->nodes, builder->order))
        return outline;
    free(outline);
    return NULL;
}
