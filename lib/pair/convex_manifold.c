#include "pair/convex_manifold.h"

#include "contact/pieces.h"
#include "kernel/facing.h"
#include "pair/route.h"
#include "shape/posed_outline.h"

/* A clean ring is convex if it never turns right. */
static bool outline_is_convex(const Outline *outline, double band) {
    PosedOutline own = posed_identity(outline);
    if (outline->chain_count > 1 || outline->chains[0].kind != CHAIN_SOLID)
        return false;
    for (uint32_t i = 0; i < outline_edge_count(outline); i++) {
        const Arc *arc = outline_arc(outline, i);
        Vec leaving = arc ? arc->tangents[1] : outline->directions[i];
        uint32_t next = outline_neighbour(outline, i, 1);
        bool is_cusp = outline->arcs && vec_dot(leaving, outline->directions[next]) < CUSP_COSINE;
        if ((arc && arc->bend < 0) || is_cusp ||
            (vec_cross(leaving, outline->directions[next]) <= 0 && !edges_join_smoothly(&own, i, next, band)))
            return false;
    }
    return true;
}

static bool shape_is_convex(const Shape *shape) {
    return is_hull(shape) || shape_is_endless(shape) || shape->form == FORM_ELLIPSE ||
           (shape_has_poly(shape) && outline_is_convex(shape->as.poly.outline, COLLIDE_BAND * shape->scale));
}

bool pair_has_manifold(const Shape *a, const Shape *b) {
    return !(shape_is_endless(a) && shape_is_endless(b)) && shape_is_convex(a) && shape_is_convex(b);
}

/* The last span that goes straight on from one, toward its start (end 0) or its end. */
static uint32_t end_of_face(const Outline *outline, uint32_t edge, int end, double band) {
    PosedOutline own = posed_identity(outline);
    for (uint32_t first = edge, next; (next = outline_neighbour(outline, edge, end)) != first; edge = next)
        if (outline_arc(outline, next) ||
            !edges_join_smoothly(&own, end ? edge : next, end ? next : edge, band))
            break;
    return edge;
}

/* The radius of the circles that a face runs into at both ends, as a capsule's side does; or 0. */
static double rounding_of_face(const Outline *outline, uint32_t first, uint32_t last, double band) {
    PosedOutline own = posed_identity(outline);
    uint32_t beyond[2] = {outline_neighbour(outline, first, 0), outline_neighbour(outline, last, 1)};
    if (!edges_join_smoothly(&own, beyond[0], first, band) ||
        !edges_join_smoothly(&own, last, beyond[1], band))
        return 0;
    double least = INFINITY, most = 0;
    for (int i = 0; i < 4; i++) {
        const Arc *arc = outline_arc(outline, beyond[i / 2]);
        double radius = arc && arc->curve->is_ellipse ? curve_radius(arc->curve, arc->t[i % 2]) : 0;
        least = min2(least, radius);
        most = max2(most, radius);
    }
    return most - least <= band ? least : 0;
}

/* Reads the stored outline in its own frame, so its arcs need no turning. */
static FacingEdge stored_facing_edge(const Shape *shape, Vec direction) {
    const Outline *outline = shape->as.poly.outline;
    Pose pose = shape->as.poly.pose;
    double band = COLLIDE_BAND * shape->scale;
    uint32_t best = NO_EDGE;
    Vec best_way = vec_right(direction);
    for (uint32_t i = 0; i < outline_edge_count(outline); i++) {
        Vec way = vec_turn(outline->directions[i], pose.turn);
        if (outline_is_straight(outline, i, band) && vec_cross(direction, way) > 0 &&
            edge_faces_better(direction, way, best_way)) {
            best = i;
            best_way = way;
        }
    }
    if (best == NO_EDGE)
        return (FacingEdge){.radius = 0};
    uint32_t first = end_of_face(outline, best, 0, band), last = end_of_face(outline, best, 1, band);
    FacingEdge edge = {.corners = {first, outline_neighbour(outline, last, 1)},
                       .radius = rounding_of_face(outline, first, last, band)};
    for (int end = 0; end < 2; end++)
        edge.ends[end] = vec_step(pose_apply(pose, outline->points[end ? last + 1 : first]),
                                  vec_left(best_way), edge.radius);
    return edge;
}

static FacingEdge facing_edge(const Shape *shape, const Shape *other, Vec direction) {
    FacingEdge edge = {.radius = 0};
    if (shape_is_endless(shape)) {
        double reach = vec_length(aabb_size(other->bounds)) + LEAST_CLIP_RATIO * pair_scale(shape, other);
        /* Far enough to cover the other shape across the normal, so that no point is at a cut end. */
        reach /= max2(fabs(vec_cross(direction, shape->as.endless.direction)), MAX_BLUR_ANGLE);
        Shape segment = shape_clipped(shape, aabb_centre(other->bounds), 2 * reach);
        hull_facing_edge(&segment, direction, &edge);
    } else if (shape_has_poly(shape)) {
        edge = stored_facing_edge(shape, direction);
    } else if (is_hull(shape)) {
        hull_facing_edge(shape, direction, &edge);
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
