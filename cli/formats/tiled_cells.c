#include "formats/tiled_cells.h"

#include <stdlib.h>

#include "formats/tiled_data.h"
#include "formats/tiled_object.h"
#include "records/json.h"
#include "shape/build.h"

/* ---- Blocks ---- */

/* Adds the object's x and y, in cells, to the block's place. */
static bool read_place(const cJSON *object, cell_block *block, problem *why) {
    int32_t column = 0, row = 0;
    if ((json_member(object, "x") &&
         !member_whole(object, "x", -MAX_CELL_PLACE, MAX_CELL_PLACE, &column, why)) ||
        (json_member(object, "y") && !member_whole(object, "y", -MAX_CELL_PLACE, MAX_CELL_PLACE, &row, why)))
        return false;
    block->column += column;
    block->row += row;
    return true;
}

/* `holder` has the data: the layer itself, or one of its chunks. */
static bool read_block(tiled_map *map, cell_layer *cells, const cJSON *holder) {
    problem *why = &map->source->in.why;
    const cJSON *layer = cells->value,
                *sized = holder == layer && !json_member(layer, "width") ? map->file.root : holder;
    cell_block block = {0};
    bool is_read = read_place(layer, &block, why) && (holder == layer || read_place(holder, &block, why)) &&
                   cells_start_block(cells, sized, "width", "height", &block) &&
                   tiled_read_data(layer, holder, &block, why);
    if (map->source->in.options.tiles)
        is_read = is_read && cells_note_block(cells, &block);
    else
        map->has_unread_cells = !is_read || cells_any_filled(&block);
    free(block.values);
    return is_read;
}

/* An infinite map saves a layer without cells as empty text. */
static bool is_empty_layer(const tiled_map *map, const cJSON *layer) {
    const cJSON *data = json_member(layer, "data"), *infinite = json_member(map->file.root, "infinite");
    return (cJSON_IsTrue(infinite) || member_is(map->file.root, "infinite", "1")) &&
           (!data || (cJSON_IsString(data) && !*data->valuestring));
}

static void read_blocks(tiled_map *map, cell_layer *cells) {
    scene_source *source = map->source;
    bool reports = source->in.options.tiles;
    const cJSON *layer = cells->value, *chunk = NULL;
    bool is_read = json_member(layer, "chunks") ? member_list(layer, "chunks", &chunk, &source->in.why)
                                                : is_empty_layer(map, layer) || read_block(map, cells, layer);
    if (!is_read && reports)
        source_refuse_stray(source, cells->path);
    for (json_step path = {cells->path, "chunks", 0}; chunk && !map->has_unread_cells;
         chunk = chunk->next, path.index++)
        if (!read_block(map, cells, chunk) && reports)
            source_refuse_stray(source, &path);
}

/* ---- Shapes ---- */

/* One error stands for all cells of a tileset that cannot be read. Returns true: they are dealt with. */
static bool refuse_tileset(tiled_map *map, const cell_layer *cells, side_file *file) {
    map->source->in.why.lines_down = json_lines_down(cells->value);
    if (!file->was_reported)
        source_refuse_stray(map->source, cells->path);
    file->was_reported = true;
    return true;
}

static bool read_kind(tiled_map *map, const tiled_grid *grid, const cell_layer *cells, cell_kind *kind) {
    const cJSON *layer = cells->value;
    reading *in = &map->source->in;
    tile shown;
    if ((kind->value & GID_MASK) == 0) /* an empty cell may keep its flips */
        return true;
    if (!tiled_find_tile(map, &map->file, kind->value, &shown))
        return !shown.file->root && refuse_tileset(map, cells, shown.file);
    if (!tiled_check_tile(&shown, &in->why))
        return false;
    if (shown.size.x <= 0 || shown.size.y <= 0)
        shown.size = grid->cell_size;
    bool fills_cell = member_is(shown.tileset, "tilerendersize", "grid");
    collide_affine image_map =
        tiled_image_map(&shown, fills_cell ? grid->cell_size : shown.size, map->screen.kind);

    cJSON *extras = json_new_object(in->memory, layer), *properties = json_new_object(in->memory, layer);
    object_add(in->memory, extras, "layer", or_empty_text(json_member(layer, "name")));
    member_new_number(in->memory, extras, "gid", kind->value & GID_MASK);
    tiled_add_tile_keys(in->memory, &shown, extras, properties);
    kind->keys = objects_joined(in->memory, extras, properties);
    kind->type_is_class = true;

    if (tiled_has_collision(&shown))
        return tiled_read_collision(map, &shown, image_map, &kind->parts, &kind->part_count);
    shape_input *shape = arena_take(in->memory, 1, sizeof *shape);
    *shape =
        (shape_input){.spec = grid->corner_count ? collide_spec_polygon(grid->corners, grid->corner_count)
                                                 : collide_spec_rect(0, 0, shown.size.x, shown.size.y)};
    if (!grid->corner_count && !shape_transform(in, shape, image_map))
        return false;
    kind->parts = shape;
    kind->part_count = 1;
    return true;
}

static void add_shapes(tiled_map *map, cell_layer *cells, collide_vec offset) {
    tiled_grid grid;
    if (!tiled_read_grid(map->file.root, &map->screen, &grid, &map->source->in.why)) {
        source_refuse_stray(map->source, NULL);
        return;
    }
    cells->places = grid.places;
    cells->places.map = collide_affine_compose(translation(offset), grid.places.map);
    for (size_t i = 0; i < cells->kind_count; i++)
        if (!read_kind(map, &grid, cells, &cells->kinds[i]))
            cells_refuse_kind(cells, &cells->kinds[i]);
    cells_add(cells);
}

void tiled_add_cells(tiled_map *map, const cJSON *layer, collide_vec offset, const json_step *path) {
    if (map->has_unread_cells)
        return;
    cell_layer cells = {.source = map->source,
                        .budget = &map->budget,
                        .name = member_text(layer, "name"),
                        .value = layer,
                        .path = path};
    read_blocks(map, &cells);
    if (cells.cell_count > 0)
        add_shapes(map, &cells, offset);
    cells_free(&cells);
}
