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
    Shape part = bounded_part(input, index);
    Vec centre = aabb_centre(part.bounds);
    return shape_is_solid(&part) && part.form != FORM_TILES ? part.bounds : aabb_of(centre, centre);
}

static Aabb bounds_of_tile(const void *input, size_t index) {
    return tile_map_box(input, 0, index);
}

static void feed_tile(Graph *graph, const void *input, size_t index) {
    Shape tile = tile_map_tile(input, index);
    feed_shape(graph, &tile, (Feed){.source = (uint32_t)index});
}

static void feed_part(Graph *graph, const void *input, size_t index) {
    Shape part = bounded_part(input, index);
    if (part.form == FORM_TILES)
        feed_cascade(
            graph, &(Cascade){part.as.tiles.map->counts[0], 0, bounds_of_tile, feed_tile, part.as.tiles.map});
    else
        feed_shape(graph, &part, (Feed){.source = (uint32_t)index});
}

static void feed_parts(Graph *graph, const void *input) {
    const Parts *parts = input;
    feed_cascade(graph, &(Cascade){parts->count, 0, bounds_of_part, feed_part, parts});
    for (int i = 0; i < 4 && parts->is_walled; i++) {
        Shape wall =
            shape_of_capsule(aabb_corner(parts->window, i), aabb_corner(parts->window, (i + 1) % 4), 0);
        feed_shape(graph, &wall, (Feed){.source = (uint32_t)parts->count});
    }
}

void outlined_open(Outlined *outlined, const Parts *parts, Budget *budget, OverlayFault *fault) {
    outlined->owned = NULL;
    if (parts->count == 1 && !parts->is_walled && parts->shapes[0]->form != FORM_TILES &&
        !shape_is_empty(parts->shapes[0])) {
        Shape part = bounded_part(parts, 0);
        outlined->posed =
            posed_shape_turned(&part, pose_still(), &outlined->tracing, &outlined->owned, budget);
        return;
    }
    double scale = parts->is_walled ? aabb_scale(parts->window) : COLLIDE_MIN_SCALE;
    for (size_t i = 0; i < parts->count; i++)
        scale = max2(scale, aabb_max_abs(bounded_part(parts, i).bounds));
    outlined->owned =
        overlay(&(OverlayJob){RULE_UNION, COLLIDE_BAND * scale, feed_parts, parts}, budget, fault);
    outlined->posed = posed_identity(outlined->owned);
}
