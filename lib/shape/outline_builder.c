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
    uint64_t size = (uint64_t)corners * (sizeof(double) + sizeof(uint32_t)) + sizeof(Outline) + CACHE_LINE +
                    sizeof(Home) + face_cells * sizeof(double) + (uint64_t)point_count * 2 * sizeof(Vec) +
                    (uint64_t)arcs * sizeof(Arc) + (uint64_t)curve_count * sizeof(Curve) +
                    (uint64_t)nodes * sizeof(BvhNode) + chain_count * sizeof(Chain) +
                    (point_count + owners) * sizeof(uint32_t);
    Outline *outline = size == (size_t)size ? allocate_array(1, (size_t)size) : NULL;
    if (!outline)
        return false;
    *builder =
        (OutlineBuilder){.outline = outline, .points = (Vec *)(outline_home(outline)->faces + face_cells)};
    builder->directions = builder->points + point_count;
    builder->arcs = (Arc *)(builder->directions + point_count);
    builder->curves = (Curve *)(builder->arcs + arcs);
    double *headings = (double *)(builder->curves + curve_count);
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
                         .hull = {builder->order + point_count + owners, headings, 0}};
    return true;
}

static bool curves_are_equal(const Curve *a, const Curve *b) {
    return a->is_ellipse == b->is_ellipse && vec_equal(a->origin, b->origin) &&
           vec_equal(a->terms[0], b->terms[0]) && vec_equal(a->terms[1], b->terms[1]) &&
           vec_equal(a->terms[2], b->terms[2]);
}

void outline_builder_add_arc(OutlineBuilder *builder, const Arc *arc) {
    outline_builder_span_to(builder, arc->ends[1]);
    if (!arc->curve)
        return;
    Arc *copy = &builder->arcs[builder->count - 2];
    *copy = *arc;
    if (builder->curve_count == 0 ||
        !curves_are_equal(&builder->curves[builder->curve_count - 1], arc->curve))
        builder->curves[builder->curve_count++] = *arc->curve;
    copy->curve = &builder->curves[builder->curve_count - 1];
}

void outline_builder_end_chain(OutlineBuilder *builder, Chain chain) {
    Outline *outline = builder->outline;
    const Vec *points = builder->points;
    chain.first = builder->first;
    chain.last = builder->count - 2;
    double bulges = 0;
    for (uint32_t i = chain.first; i <= chain.last; i++) {
        const Arc *arc = outline_arc(outline, i);
        builder->directions[i] = arc ? arc->tangents[0] : vec_unit(vec_sub(points[i + 1], points[i]));
        bulges += arc && chain.kind == CHAIN_SOLID ? arc_bulge(arc, points[i], points[i + 1]) : 0;
    }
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

Outline *outline_builder_finish(OutlineBuilder *builder) {
    Outline *outline = builder->outline;
    outline->bounds = aabb_around(builder->points, builder->count); /* arcs are monotone */
    if (builder->count >= CONVEX_HULL_MIN_POINTS)
        convex_hull_build(&outline->hull, builder->points, builder->count, outline->bounds, builder->order);
    if (bvh_build(outline, builder->nodes, builder->order))
        return outline;
    free(outline);
    return NULL;
}
