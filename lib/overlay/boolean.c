#include "overlay/boolean.h"

#include "overlay/cascade.h"
#include "overlay/feed.h"
#include "shape/tile_map.h"

typedef struct Operand {
    const UnionParts *parts;
    size_t first;
    int index;
} Operand;

Shape union_part(const UnionParts *parts, size_t index) {
    const Shape *shape = parts->shapes[index];
    if (!shape_is_endless(shape))
        return *shape;
    return shape_clipped(shape, aabb_centre(*parts->range), vec_length(aabb_size(*parts->range)));
}

static bool is_in_range(const UnionParts *parts, Aabb box) {
    return !parts->range || aabb_near(box, *parts->range, 0);
}

static Aabb bounds_of_part(const void *input, size_t piece) {
    const Operand *operand = input;
    const UnionParts *parts = operand->parts;
    const Shape *shape = parts->shapes[operand->first + piece];
    if (shape_is_solid(shape) && shape->form != FORM_TILES && is_in_range(parts, shape->bounds))
        return shape->bounds;
    Vec centre = parts->range ? aabb_clamp(*parts->range, shape->pivot) : aabb_centre(shape->bounds);
    return (Aabb){centre, centre};
}

static void feed_tiles(Graph *graph, const UnionParts *parts, const TileMap *map, int level, size_t index,
                       Feed feed) {
    if (!budget_spend(graph->budget, 1) || !is_in_range(parts, tile_map_box(map, level, index)))
        return;
    if (level == 0) {
        Shape tile = tile_map_tile(map, index);
        feed.source = (uint32_t)index;
        feed_shape(graph, &tile, feed);
        graph_compact(graph);
        return;
    }
    for (size_t child = index * TILE_FANOUT; child < tile_map_children_end(map, level, index); child++)
        feed_tiles(graph, parts, map, level - 1, child, feed);
}

static void feed_part(Graph *graph, const void *input, size_t piece) {
    const Operand *operand = input;
    const UnionParts *parts = operand->parts;
    size_t index = operand->first + piece;
    Feed feed = {.operand = operand->index, .source = (uint32_t)index, .window = parts->window};
    const Shape *part = parts->shapes[index];
    Shape cut;
    if (shape_is_endless(part)) {
        cut = union_part(parts, index);
        part = &cut;
    }
    if (part->form == FORM_TILES && parts->range)
        feed_tiles(graph, parts, part->as.tiles.map, part->as.tiles.map->top, 0, feed);
    else if (is_in_range(parts, part->bounds))
        feed_shape(graph, part, feed);
}

static void feed_parts(Graph *graph, const void *input) {
    const UnionParts *parts = input;
    size_t kept = parts->count - parts->taken_away;
    feed_cascade(graph, &(Cascade){kept, 0, bounds_of_part, feed_part, &(Operand){parts, 0, 0}});
    feed_cascade(graph,
                 &(Cascade){parts->taken_away, 1, bounds_of_part, feed_part, &(Operand){parts, kept, 1}});
    for (int i = 0; i < 4 && parts->walls; i++) {
        Shape wall =
            shape_of_capsule(aabb_corner(*parts->walls, i), aabb_corner(*parts->walls, (i + 1) % 4), 0);
        feed_shape(graph, &wall, (Feed){.source = (uint32_t)parts->count});
    }
}

Outline *overlay_union(const UnionParts *parts, Budget *budget, OverlayFault *fault) {
    /* The window's border needs a band far above its rounding. Counted in full, its size would decide which
     * vertices are welded, and they would not come out as in the whole union. */
    double scale = max2(parts->least_scale, COLLIDE_MIN_SCALE);
    scale = parts->window ? max2(scale, 0.5 * aabb_max_abs(*parts->window)) : scale;
    scale = parts->walls ? max2(scale, aabb_max_abs(*parts->walls)) : scale;
    for (size_t i = 0; i < parts->count; i++) {
        const Shape *part = parts->shapes[i];
        scale =
            max2(scale, aabb_max_abs(shape_is_endless(part) ? union_part(parts, i).bounds : part->bounds));
    }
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
