/* A point, as B, against a stored outline: one descent of the BVH counts the winding number along a ray, and
 * looks for an edge near the point. Edges in a row whose box does not hold the point wind about it as their
 * chord does, so a tree in ring order is opened only around the point, and not all along the ray.
 *
 * It gives the relation alone, and declines a point that may touch. */
#include "kernel/kernel.h"
#include "shape/bvh.h"
#include "shape/posed_outline.h"

typedef struct Probe {
    const Outline *outline;
    Vec point;
    double margin; /* an edge this near may touch */
    int winding;
    bool may_touch;
} Probe;

/* track_winding for a span that is clear of the point. The ray goes up. */
static inline int span_winding(Vec point, Vec from, Vec to) {
    int sense = (point.x <= from.x) - (point.x <= to.x);
    return sense * (sense * vec_cross(vec_sub(to, from), vec_sub(point, from)) > 0);
}

static inline bool is_solid_at(const Outline *outline, uint32_t edge) {
    return outline_kind(outline, edge) == CHAIN_SOLID;
}

static void probe_edge(Probe *probe, uint32_t edge) {
    const Vec *ends = &probe->outline->points[edge];
    Vec point = probe->point, foot;
    bool is_solid = is_solid_at(probe->outline, edge);
    if (!aabb_near(aabb_of(ends[0], ends[1]), (Aabb){point, point}, probe->margin)) {
        probe->winding += is_solid * span_winding(point, ends[0], ends[1]);
        return;
    }
    PosedOutline posed = posed_identity(probe->outline);
    Track track = posed_edge(&posed, edge);
    probe->winding += is_solid * track_winding(&track, point, SIDE_A);
    probe->may_touch |= track_is_near(&track, point, probe->margin, &foot);
}

static inline bool box_holds(const Probe *probe, const Obb *obb) {
    Lanes local = lanes_unturn(lanes_load(&probe->point) - lanes_load(&obb->centre), lanes_load(&obb->axis));
    return lanes_at_least(lanes_load(&obb->half) + probe->margin, lanes_abs(local)) == 3;
}

static inline bool ray_may_meet(const Probe *probe, const Obb *obb) {
    Aabb box = aabb_grow(obb_aabb(obb), probe->margin);
    return max2(max2(box.min.x - probe->point.x, probe->point.x - box.max.x), probe->point.y - box.max.y) <=
           0;
}

static void probe_node(Probe *probe, const BvhNode *node, uint32_t first, uint32_t count);

/* The node holds `count` edges of the outline's order, from `first` on. */
static inline void probe_child(Probe *probe, const BvhNode *node, uint32_t first, uint32_t count) {
    const Outline *outline = probe->outline;
    uint32_t edge = outline->chain_count == 1 ? first : outline->order[first];
    bool is_in_a_row = outline->is_in_ring_order &&
                       (outline->chain_count == 1 || outline->order[first + count - 1] == edge + count - 1);
    if (is_in_a_row ? box_holds(probe, &node->obb) : ray_may_meet(probe, &node->obb))
        probe_node(probe, node, first, count);
    else if (is_in_a_row && is_solid_at(outline, edge))
        probe->winding += span_winding(probe->point, outline->points[edge], outline->points[edge + count]);
}

static void probe_node(Probe *probe, const BvhNode *node, uint32_t first, uint32_t count) {
    if (node->count > 0) {
        for (uint32_t i = first; i < first + count; i++)
            probe_edge(probe, probe->outline->order[i]);
        return;
    }
    const BvhNode *children = &probe->outline->nodes[node->first];
    uint32_t half = (uint32_t)bvh_first_half(count);
    probe_child(probe, &children[0], first, half);
    probe_child(probe, &children[1], first + half, count - half);
}

bool outline_point_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                         collide_result *result) {
    if (bounds_settle(a, b, wanted, band))
        return report_apart(result);
    if (b->form != FORM_POINT || wanted & (COLLIDE_FIELD_DISTANCE | FIELDS_OF_STILL_HIT))
        return false;
    const Outline *outline = a->as.poly.outline;
    Probe probe = {outline, pose_undo(a->as.poly.pose, b->as.capsule.from), CLEAR_BANDS * band, 0, false};
    bool is_inside;
    if (!outline->raster || !raster_tells(outline->raster, probe.point, probe.margin, &is_inside)) {
        probe_node(&probe, outline->nodes, 0, outline_edge_count(outline));
        is_inside = probe.winding > 0;
    }
    result->relation = is_inside * COLLIDE_OVERLAP;
    result->fields = 0;
    return !probe.may_touch;
}
