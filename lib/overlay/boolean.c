#include "overlay/boolean.h"

#include "overlay/cascade.h"
#include "overlay/feed.h"

typedef struct Operand {
    const UnionParts *parts;
    size_t first;
    int index;
} Operand;

static Aabb bounds_of_part(const void *input, size_t piece) {
    const Operand *operand = input;
    const Shape *shape = operand->parts->shapes[operand->first + piece];
    Vec centre = aabb_centre(shape->bounds);
    return shape_is_solid(shape) ? shape->bounds : (Aabb){centre, centre};
}

static void feed_part(Graph *graph, const void *input, size_t piece) {
    const Operand *operand = input;
    size_t part = operand->first + piece;
    feed_shape(graph, operand->parts->shapes[part],
               (Feed){.operand = operand->index, .source = (uint32_t)part, .window = operand->parts->window});
}

static void feed_parts(Graph *graph, const void *input) {
    const UnionParts *parts = input;
    size_t kept = parts->count - parts->taken_away;
    feed_cascade(graph, &(Cascade){kept, 0, bounds_of_part, feed_part, &(Operand){parts, 0, 0}});
    feed_cascade(graph,
                 &(Cascade){parts->taken_away, 1, bounds_of_part, feed_part, &(Operand){parts, kept, 1}});
}

Outline *overlay_union(const UnionParts *parts, Budget *budget, OverlayFault *fault) {
    double scale = parts->window ? aabb_max_abs(*parts->window) : COLLIDE_MIN_SCALE;
    for (size_t i = 0; i < parts->count; i++)
        scale = max2(scale, aabb_max_abs(parts->shapes[i]->bounds));
    OverlayJob job = {parts->taken_away ? RULE_DIFFERENCE : RULE_UNION, COLLIDE_BAND * scale, feed_parts,
                      parts};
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
