#include "reach/outlined.h"

#include "overlay/cascade.h"
#include "overlay/feed.h"
#include "shape/tile_map.h"

static Shape bounded_part(const Parts *parts, size_t index) {
    const Shape *shape = parts->shapes[index];
    if (!shape_is_endless(shape))
        return *shape;
    return shape_clipped(shape, aabb_centre(parts->window), vec_length(aabb_size(parts->window)));
}

static Aabb bounds_of_part(const void *input, size_t index) {
    const Parts *parts = input;
    const Shape *part = parts->shapes[index];
    bool piles_up =
        shape_is_solid(part) && part->form != FORM_TILES && aabb_near(part->bounds, parts->window, 0);
    Vec centre = aabb_clamp(parts->window, part->pivot);
    return piles_up ? part->bounds : aabb_of(centre, centre);
}

static void feed_tiles(Graph *graph, const TileMap *map, int level, size_t index, Aabb window) {
    if (!budget_spend(graph->budget, 1) || !aabb_near(tile_map_box(map, level, index), window, 0))
        return;
    if (level == 0) {
        Shape tile = tile_map_tile(map, index);
        feed_shape(graph, &tile, (Feed){.source = (uint32_t)index});
        graph_compact(graph);
        return;
    }
    for (size_t child = index * TILE_FANOUT; child < tile_map_children_end(map, level, index); child++)
        feed_tiles(graph, map, level - 1, child, window);
}

static void feed_part(Graph *graph, const void *input, size_t index) {
    const Parts *parts = input;
    Shape part = bounded_part(parts, index);
    if (part.form == FORM_TILES)
        feed_tiles(graph, part.as.tiles.map, part.as.tiles.map->top, 0, parts->window);
    else if (aabb_near(part.bounds, parts->window, 0))
        feed_shape(graph, &part, (Feed){.source = (uint32_t)index});
}

static void feed_parts(Graph *graph, const void *input) {
    const Parts *parts = input;
    feed_cascade(graph, &(Cascade){parts->count, 0, bounds_of_part, feed_part, parts});
    for (int i = 0; i < 4 && parts->walls; i++) {
        Shape wall =
            shape_of_capsule(aabb_corner(*parts->walls, i), aabb_corner(*parts->walls, (i + 1) % 4), 0);
        feed_shape(graph, &wall, (Feed){.source = (uint32_t)parts->count});
    }
}

void outlined_open(Outlined *outlined, const Parts *parts, Budget *budget, OverlayFault *fault) {
    outlined->owned = NULL;
    if (parts->count == 1 && !parts->walls && parts->shapes[0]->form != FORM_TILES &&
        !shape_is_empty(parts->shapes[0])) {
        Shape part = bounded_part(parts, 0);
        outlined->posed =
            posed_shape_turned(&part, pose_still(), &outlined->tracing, &outlined->owned, budget);
        return;
    }
    double scale = parts->walls ? aabb_scale(*parts->walls) : COLLIDE_MIN_SCALE;
    for (size_t i = 0; i < parts->count; i++)
        scale = max2(scale, aabb_max_abs(bounded_part(parts, i).bounds));
    outlined->owned =
        overlay(&(OverlayJob){RULE_UNION, COLLIDE_BAND * scale, feed_parts, parts}, budget, fault);
    outlined->posed = posed_identity(outlined->owned);
}
