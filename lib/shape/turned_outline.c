/* Spans are turned as they are read, but a turned arc is no longer monotone, so it has to be cut again. */
#include "curve/cuts.h"
#include "curve/reshape.h"
#include "shape/outline_builder.h"

/* The arc's curve in the pose, and where that is to be cut. Returns how many cuts, with both ends. */
static int turned_cuts(const Arc *arc, Pose pose, Curve *curve, double cuts[MAX_CURVE_CUTS]) {
    *curve = curve_turned(arc->curve, pose.turn);
    curve->origin = vec_add(curve->origin, pose.shift);
    return curve_extreme_cuts(curve, arc->t, cuts);
}

/* Widens the box of the vertices by the arcs under a node that bulge out of it. */
static void add_bulges(const Outline *outline, const BvhNode *node, Pose pose, Aabb *box) {
    Obb obb = pose_obb(pose, &node->obb);
    Aabb reach = aabb_union(*box, obb_aabb(&obb));
    if (aabbs_equal(reach, *box))
        return;
    for (uint32_t i = 0; i < 2 && node->count == 0; i++)
        add_bulges(outline, &outline->nodes[node->first + i], pose, box);
    for (uint32_t i = 0; i < node->count; i++) {
        const Arc *arc = outline_arc(outline, outline->order[node->first + i]);
        if (!arc)
            continue;
        Curve curve;
        double cuts[MAX_CURVE_CUTS];
        for (int cut = turned_cuts(arc, pose, &curve, cuts) - 2; cut > 0; cut--)
            *box = aabb_with(*box, curve_point(&curve, cuts[cut]));
    }
}

static inline Aabb vertex_bounds(const Outline *outline, Pose pose) {
    if (outline->hull.count > 0)
        return convex_hull_bounds(&outline->hull, outline->points, pose);
    Lanes box[2];
    posed_points_bounds(outline->points, outline_edge_count(outline) + outline->chain_count,
                        lanes_of(pose.turn), lanes_of(pose.shift), box);
    return (Aabb){vec_of(box[0]), vec_of(box[1])};
}

Aabb outline_bounds(const Outline *outline, Pose pose) {
    if (!pose_turns(pose))
        return aabb_shift(outline->bounds, pose.shift);
    Aabb box = vertex_bounds(outline, pose);
    if (outline->arcs)
        add_bulges(outline, outline->nodes, pose, &box);
    return box;
}

static void add_turned_edge(OutlineBuilder *builder, const Outline *outline, uint32_t edge, Pose pose,
                            double scale) {
    Vec ends[2] = {pose_apply(pose, outline->points[edge]), pose_apply(pose, outline->points[edge + 1])};
    const Arc *arc = outline_arc(outline, edge);
    if (!arc) {
        Vec direction = vec_turn(outline->directions[edge], pose.turn);
        outline_builder_add_arc(builder,
                                &(Arc){.ends = {ends[0], ends[1]}, .tangents = {direction, direction}});
        return;
    }
    Curve curve;
    double cuts[MAX_CURVE_CUTS];
    int count = turned_cuts(arc, pose, &curve, cuts) - 1;
    Vec tangents[2] = {vec_turn(arc->tangents[0], pose.turn), vec_turn(arc->tangents[1], pose.turn)};
    Arc arcs[MAX_CURVE_CUTS];
    curve_to_arcs(&curve, cuts, count, ends, tangents, FLAT_ARC_RATIO * scale, arcs);
    for (int i = 0; i < count; i++)
        outline_builder_add_arc(builder, &arcs[i]);
}

Outline *outline_turned(const Outline *outline, Pose pose, double scale) {
    size_t points = outline_edge_count(outline) + outline->chain_count, curves = 0;
    for (uint32_t i = 0; i < outline_edge_count(outline); i++) {
        const Arc *arc = outline_arc(outline, outline->order[i]);
        Curve curve;
        double cuts[MAX_CURVE_CUTS];
        points += arc ? (size_t)turned_cuts(arc, pose, &curve, cuts) - 2 : 0;
        curves += arc != NULL;
    }
    OutlineBuilder builder;
    if (!outline_builder_open(&builder, points, outline->chain_count, curves))
        return NULL;
    builder.source_scale = aabb_max_abs(outline->bounds);
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++) {
        outline_builder_move_to(&builder, pose_apply(pose, outline->points[chain->first]));
        for (uint32_t edge = chain->first; edge <= chain->last; edge++)
            add_turned_edge(&builder, outline, edge, pose, scale);
        outline_builder_end_chain(&builder, *chain);
        for (int end = 0; end < 2; end++)
            if (chain->anchored[end])
                outline_builder_aim_anchor(
                    &builder, end,
                    vec_turn(outline->directions[end ? chain->last : chain->first], pose.turn));
    }
    return outline_builder_finish(&builder);
}
