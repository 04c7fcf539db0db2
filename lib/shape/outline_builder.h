/* Writes a stored outline, chain by chain, into one allocation that starts with the Outline itself. */
#ifndef COLLIDE_SHAPE_OUTLINE_BUILDER_H
#define COLLIDE_SHAPE_OUTLINE_BUILDER_H

#include "shape/outline.h"

/* The outline's arrays while they may still be written. */
typedef struct OutlineBuilder {
    Outline *outline;
    Vec *points, *directions;
    Arc *arcs;
    Curve *curves;
    BvhNode *nodes;
    Chain *chains;
    uint32_t *order, *chain_of;
    uint32_t curve_count;
    uint32_t first, count; /* of points: the present chain's first, and all so far */
    double source_scale;   /* of the coordinates that the points were computed from, if it may be larger */
} OutlineBuilder;

/* The same as vec_unit of the difference. Most edges of a level are upright or lie flat, and need no root. */
static inline Vec span_direction(Vec from, Vec to) {
    Vec run = vec_sub(to, from);
    if ((run.x == 0) == (run.y == 0))
        return vec_unit(run);
    return run.x == 0 ? vec(run.x, copysign(1, run.y)) : vec(copysign(1, run.x), run.y);
}

/* Makes room for at most so many; a chain has one more point than edges, and arcs in a row share their curve.
 * False if memory ran out. */
bool outline_builder_open(OutlineBuilder *builder, size_t point_count, size_t chain_count,
                          size_t curve_count);

static inline void outline_builder_move_to(OutlineBuilder *builder, Vec point) {
    builder->first = builder->count;
    builder->points[builder->count++] = point;
}

static inline void outline_builder_span_to(OutlineBuilder *builder, Vec point) {
    if (builder->arcs)
        builder->arcs[builder->count - 1] = (Arc){.curve = NULL};
    builder->points[builder->count++] = point;
}

/* It starts at the last point. Its curve is copied. If it is a span, its tangents give its direction, which
 * the ends of a short one cannot. */
void outline_builder_add_arc(OutlineBuilder *builder, const Arc *arc);

/* Takes all from `chain` but its edges. Spans whose ends differ only by rounding are welded. */
void outline_builder_end_chain(OutlineBuilder *builder, Chain chain);

/* Gives an anchor of the chain that has just ended its direction, more exactly than its ends can. */
static inline void outline_builder_aim_anchor(OutlineBuilder *builder, int end, Vec direction) {
    builder->directions[end ? builder->count - 2 : builder->first] = direction;
}

/* A whole chain: two anchors of this length, which lead from the point along the unit vectors. */
void outline_builder_add_seal(OutlineBuilder *builder, Vec point, const Vec inward[2], double length);

/* Builds the BVH over at least one chain. The caller frees the outline. NULL if memory ran out. */
Outline *outline_builder_finish(OutlineBuilder *builder);

/* Of an outline from a builder. It has room for the faces of at most KERNEL_MAX_CORNERS edges. */
Home *outline_home(Outline *outline);

#endif
