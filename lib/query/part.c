#include "query/part.h"

static OutlinePart part_of_node(const BvhNode *node) {
    const Obb *obb = &node->obb;
    bool wide = obb->half.x >= obb->half.y;
    Vec direction = wide ? obb->axis : vec_left(obb->axis);
    Vec reach = vec_scale(direction, wide ? obb->half.x : obb->half.y);
    return (OutlinePart){.ends = {vec_sub(obb->centre, reach), vec_add(obb->centre, reach)},
                         .direction = direction,
                         .slack = wide ? obb->half.y : obb->half.x,
                         .node = node};
}

static OutlinePart part_of_curve(const Curve *curve, const double t[2], const Vec ends[2]) {
    double bulge = bulge_per_chord(curve_tangent(curve, t[0], 1), curve_tangent(curve, t[1], -1));
    return (OutlinePart){.ends = {ends[0], ends[1]},
                         .direction = curve_chord_direction(curve, t),
                         .slack = bulge * vec_distance(ends[0], ends[1]),
                         .curve = curve,
                         .t = {t[0], t[1]}};
}

static OutlinePart part_of_edge(const Outline *outline, uint32_t edge) {
    const Vec *ends = &outline->points[edge];
    const Arc *arc = outline_arc(outline, edge);
    if (arc)
        return part_of_curve(arc->curve, arc->t, ends);
    return (OutlinePart){.ends = {ends[0], ends[1]}, .direction = outline->directions[edge]};
}

OutlinePart part_of_shape(const Shape *shape, const Outline *outline) {
    if (!shape_has_capsule(shape))
        return part_of_node(outline->nodes);
    const Capsule *capsule = &shape->as.capsule;
    return (OutlinePart){
        .ends = {capsule->from, capsule->to}, .direction = capsule->direction, .radius = capsule->radius};
}

int part_divide(const OutlinePart *part, const Outline *outline, OutlinePart smaller[MAX_TRACED_EDGES]) {
    const BvhNode *node = part->node;
    INVARIANT(!node || node->count <= MAX_TRACED_EDGES);
    if (part->radius > 0) {
        smaller[0] = part_of_node(outline->nodes);
        return 1;
    }
    if (!node && !part->curve) {
        smaller[0] = smaller[1] = *part;
        smaller[0].ends[1] = smaller[1].ends[0] = vec_mid(part->ends[0], part->ends[1]);
        return 2;
    }
    if (!node) {
        double t[3] = {part->t[0], 0.5 * (part->t[0] + part->t[1]), part->t[1]};
        Vec ends[3] = {part->ends[0], curve_point(part->curve, t[1]), part->ends[1]};
        for (int i = 0; i < 2; i++)
            smaller[i] = part_of_curve(part->curve, t + i, ends + i);
        return 2;
    }
    if (node->count == 0) {
        smaller[0] = part_of_node(&outline->nodes[node->first]);
        smaller[1] = part_of_node(&outline->nodes[node->first + 1]);
        return 2;
    }
    for (uint32_t i = 0; i < node->count; i++)
        smaller[i] = part_of_edge(outline, outline->order[node->first + i]);
    return (int)node->count;
}

static Vec way_from_core(const Vec core[2], Vec point) {
    Vec run = vec_sub(core[1], core[0]), offset = vec_sub(point, core[0]);
    double along = vec_dot(offset, run), squared = vec_dot(run, run);
    if (along <= 0 || along >= squared)
        return along <= 0 ? offset : vec_sub(point, core[1]);
    return vec_scale(vec_left(run), vec_cross(run, offset) / squared);
}

static bool straddles(const Vec core[2], const Vec other[2]) {
    Vec run = vec_sub(core[1], core[0]);
    return (vec_cross(run, vec_sub(other[0], core[0])) < 0) !=
           (vec_cross(run, vec_sub(other[1], core[0])) < 0);
}

Vec cores_gap(const Vec a[2], const Vec b[2]) {
    if (aabb_near(aabb_of(a[0], a[1]), aabb_of(b[0], b[1]), 0) && straddles(a, b) && straddles(b, a))
        return vec(0, 0);
    Vec shortest = {INFINITY, INFINITY};
    for (int i = 0; i < 4; i++) {
        Vec way = i < 2 ? way_from_core(a, b[i]) : vec_neg(way_from_core(b, a[i - 2]));
        if (vec_dot(way, way) < vec_dot(shortest, shortest))
            shortest = way;
    }
    return shortest;
}
