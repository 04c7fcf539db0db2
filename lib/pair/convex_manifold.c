#include "pair/convex_manifold.h"

#include "kernel/facing.h"
#include "pair/route.h"
#include "shape/posed_outline.h"

/* A clean ring is convex if it never turns right. */
static bool outline_is_convex(const Outline *outline) {
    if (outline->chain_count > 1 || outline->chains[0].kind != CHAIN_SOLID)
        return false;
    for (uint32_t i = 0; i < outline_edge_count(outline); i++) {
        const Arc *arc = outline_arc(outline, i);
        Vec leaving = arc ? arc->tangents[1] : outline->directions[i];
        Vec next = outline->directions[outline_neighbour(outline, i, 1)];
        if ((arc && arc->bend < 0) || (vec_cross(leaving, next) <= 0 && !tangents_are_smooth(leaving, next)))
            return false;
    }
    return true;
}

static bool shape_is_convex(const Shape *shape) {
    return is_hull(shape) || shape_is_endless(shape) || shape->form == FORM_ELLIPSE ||
           (shape_has_poly(shape) && outline_is_convex(shape->as.poly.outline));
}

bool pair_has_manifold(const Shape *a, const Shape *b) {
    return !(shape_is_endless(a) && shape_is_endless(b)) && shape_is_convex(a) && shape_is_convex(b);
}

/* Reads the stored outline in its own frame, so its arcs need no turning. */
static FacingEdge stored_facing_edge(const Shape *shape, Vec direction) {
    const Outline *outline = shape->as.poly.outline;
    Pose pose = shape->as.poly.pose;
    Vec own = vec_unturn(direction, pose.turn);
    FacingEdge edge = {.radius = 0};
    double best = 0;
    for (uint32_t i = 0; i < outline_edge_count(outline); i++)
        if (!outline_arc(outline, i) && vec_cross(own, outline->directions[i]) > best) {
            best = vec_cross(own, outline->directions[i]);
            edge =
                (FacingEdge){{pose_apply(pose, outline->points[i]), pose_apply(pose, outline->points[i + 1])},
                             {i, outline_neighbour(outline, i, 1)},
                             0};
        }
    return edge;
}

static FacingEdge facing_edge(const Shape *shape, const Shape *other, Vec direction) {
    FacingEdge edge = {.radius = 0};
    if (shape_is_endless(shape)) {
        double reach = vec_length(aabb_size(other->bounds)) + LEAST_CLIP_RATIO * pair_scale(shape, other);
        Shape segment = shape_clipped(shape, aabb_centre(other->bounds), reach);
        hull_facing_edge(&segment, direction, &edge);
    } else if (!(is_hull(shape) && hull_facing_edge(shape, direction, &edge)) && shape_has_poly(shape)) {
        edge = stored_facing_edge(shape, direction);
    }
    return edge;
}

void add_manifold(const Shape *a, const Shape *b, collide_result *result) {
    collide_fields has = result->fields;
    if (!(has & COLLIDE_FIELD_NORMAL) || !(has & COLLIDE_FIELD_POINT))
        return;
    Shape at_impact[2];
    if (has & COLLIDE_FIELD_T && result->t > 0) {
        at_impact[0] = shape_from_time(a, result->t);
        at_impact[1] = shape_from_time(b, result->t);
        a = &at_impact[0];
        b = &at_impact[1];
    }
    FacingEdge on_a = facing_edge(a, b, result->normal), on_b = facing_edge(b, a, vec_neg(result->normal));
    KernelContact contact = {lanes_load(&result->normal), lanes_load(&result->point),
                             has & COLLIDE_FIELD_DEPTH ? -result->depth : 0};
    result->manifold = manifold_of_edges(&on_a, &on_b, contact, COLLIDE_BAND * result->scale);
    result->fields |= COLLIDE_FIELD_MANIFOLD;
}
