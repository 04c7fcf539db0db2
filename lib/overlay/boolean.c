#include "overlay/boolean.h"

#include "overlay/feed.h"

/* Each part winds once about its own points, so the union is where the sum is not zero. */
static void feed_parts(Graph *graph, const void *input) {
    const UnionParts *parts = input;
    for (size_t i = 0; i < parts->count && budget_spend(graph->budget, 1); i++) {
        Feed feed = {
            .operand = i + parts->taken_away >= parts->count, .source = (uint32_t)i, .window = parts->window};
        feed_shape(graph, parts->shapes[i], feed);
    }
}

Outline *overlay_union(const UnionParts *parts, Budget *budget, OverlayFault *fault) {
    double scale = parts->window ? aabb_max_abs(*parts->window) : COLLIDE_MIN_SCALE;
    for (size_t i = 0; i < parts->count; i++)
        scale = max2(scale, aabb_max_abs(parts->shapes[i]->bounds));
    OverlayRule rule = parts->is_polygon ? RULE_NONZERO : RULE_SEALED;
    OverlayJob job = {parts->taken_away ? RULE_DIFFERENCE : rule, COLLIDE_BAND * scale, feed_parts, parts};
    return overlay(&job, budget, fault);
}

/* The outline with more edges is only needed about the other. */
static void feed_pair(Graph *graph, const void *input) {
    const PosedOutline *posed = input;
    Side larger = outline_edge_count(posed[SIDE_B].outline) > outline_edge_count(posed[SIDE_A].outline)
                      ? SIDE_B
                      : SIDE_A;
    Aabb window = outline_bounds(posed[!larger].outline, posed[!larger].pose);
    window = aabb_grow(window, vec_max_abs(aabb_size(window)) / 64 + MARGIN_BANDS * graph->band);
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        feed_outline(
            graph, &posed[side],
            &(Feed){.operand = (int)side, .source = side, .window = side == larger ? &window : NULL});
}

Outline *overlay_intersection(const PosedOutline posed[2], double band, Budget *budget, OverlayFault *fault) {
    return overlay(&(OverlayJob){RULE_INTERSECTION, band, feed_pair, posed}, budget, fault);
}
