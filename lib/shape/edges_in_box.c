#include "shape/edges_in_box.h"

/* A tree of a million edges is not half this deep. */
#define MAX_DEPTH 64

static bool add_leaf(const Outline *outline, const BvhNode *leaf, Aabb box, EdgesInBox *edges) {
    for (const uint32_t *edge = outline->order + leaf->first;
         edge < outline->order + leaf->first + leaf->count; edge++) {
        if (!aabb_near(aabb_of(outline->points[*edge], outline->points[*edge + 1]), box, 0))
            continue;
        if (edges->count == MAX_EDGES_IN_BOX)
            return false;
        edges->items[edges->count++] = *edge;
    }
    return true;
}

bool edges_in_box(const Shape *shape, Aabb box, EdgesInBox *edges) {
    const Outline *outline = shape->as.poly.outline;
    Pose pose = shape_own_pose(shape);
    edges->posed = (PosedOutline){outline, pose};
    edges->count = 0;
    if (shape->is_placed) {
        Obb own = {pose_undo(pose, aabb_centre(box)), vec(pose.turn.x, -pose.turn.y),
                   vec_scale(aabb_size(box), 0.5)};
        box = obb_aabb(&own);
    }
    uint32_t stack[MAX_DEPTH];
    stack[0] = 0;
    for (size_t depth = 1; depth > 0;) {
        const BvhNode *node = &outline->nodes[stack[--depth]];
        if (node->count > 0 && !add_leaf(outline, node, box, edges))
            return false;
        INVARIANT(depth + 2 <= MAX_DEPTH);
        for (uint32_t child = 2; node->count == 0 && child-- > 0;) {
            stack[depth] = node->first + child;
            depth += aabb_near(obb_aabb(&outline->nodes[node->first + child].obb), box, 0);
        }
    }
    return true;
}
