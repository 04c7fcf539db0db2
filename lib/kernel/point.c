/* A point, as B, against a stored outline: one descent of the BVH casts the ray for the winding number, and
 * looks for an edge near the point. It gives the relation alone, and declines a point that may touch. */
#include "kernel/kernel.h"
#include "shape/posed_outline.h"

/* A tree of a million edges is not half this deep. */
#define MAX_DESCENT 48

typedef struct Probe {
    Vec point;
    double margin; /* an edge this near may touch */
    Side side;     /* as for track_winding: A's ray goes up, and B's down */
    int winding;
} Probe;

static inline bool ray_may_meet(const Probe *probe, const Obb *obb) {
    Lanes axis = lanes_abs(lanes_load(&obb->axis));
    Lanes reach = obb->half.x * axis + obb->half.y * lanes_swap(axis) + probe->margin;
    Lanes offset = lanes_load(&probe->point) - lanes_load(&obb->centre);
    return lanes_at_least(reach, (Lanes){fabs(offset[0]), probe->side == SIDE_A ? offset[1] : -offset[1]}) ==
           3;
}

/* False if the point may touch the edge. */
static bool add_edge(Probe *probe, const PosedOutline *posed, uint32_t edge) {
    const Vec *ends = &posed->outline->points[edge];
    if (max2(min2(ends[0].x, ends[1].x) - probe->point.x, probe->point.x - max2(ends[0].x, ends[1].x)) >
        probe->margin)
        return true;
    Track track = posed_edge(posed, edge);
    Vec foot;
    if (outline_kind(posed->outline, edge) == CHAIN_SOLID)
        probe->winding += track_winding(&track, probe->point, probe->side);
    return !aabb_near(track_aabb(&track), (Aabb){probe->point, probe->point}, probe->margin) ||
           !track_is_near(&track, probe->point, probe->margin, &foot);
}

static bool probe_outline(Probe *probe, const Outline *outline) {
    PosedOutline posed = posed_identity(outline);
    uint32_t stack[MAX_DESCENT] = {0};
    for (size_t depth = 1; depth > 0;) {
        const BvhNode *node = &outline->nodes[stack[--depth]];
        for (uint32_t i = 0; i < node->count; i++)
            if (!add_edge(probe, &posed, outline->order[node->first + i]))
                return false;
        INVARIANT(depth + 2 <= MAX_DESCENT);
        for (uint32_t i = 0; i < 2 && node->count == 0; i++) {
            stack[depth] = node->first + i;
            depth += ray_may_meet(probe, &outline->nodes[node->first + i].obb);
        }
    }
    return true;
}

bool outline_point_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                         collide_result *result) {
    if (gap_settles(gap_of_bounds(a, b), wanted, band))
        return report_apart(result);
    if (b->form != FORM_POINT || wanted & (COLLIDE_FIELD_DISTANCE | FIELDS_OF_STILL_HIT))
        return false;
    const Outline *outline = a->as.poly.outline;
    Probe probe = {.point = b->as.capsule.from, .margin = CLEAR_BANDS * band};
    probe.side = probe.point.y > outline->nodes[0].obb.centre.y ? SIDE_A : SIDE_B; /* the shorter way out */
    if (!probe_outline(&probe, outline))
        return false;
    result->relation = probe.winding > 0 ? COLLIDE_OVERLAP : COLLIDE_APART;
    result->fields = 0;
    return true;
}
