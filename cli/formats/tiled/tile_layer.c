/* Tiled's tile layers, whole or in chunks. */
#include <stdlib.h>

#include "formats/tiled/tiled.h"
#include "shape/build.h"

typedef struct tile_layer {
    tiled_map *map;
    const tiled_layer *layer;
    tiled_grid grid;
    cell_layer cells;
} tile_layer;

/* ---- What a gid stands for ---- */

static void read_parts(tile_layer *tiles, tile *shown, bool is_found, cell_kind *kind) {
    tiled_map *map = tiles->map;
    const tiled_grid *grid = &tiles->grid;
    tiled_owners owners = {.shown = shown, .layer = tiles->layer};
    if (shown->size.x <= 0 || shown->size.y <= 0)
        shown->size = grid->cell_size;
    bool fills_cell = member_is(shown->tileset, "tilerendersize", "grid");
    collide_affine image_map =
        tiled_image_map(shown, fills_cell ? grid->cell_size : shown->size, map->screen.kind);
    kind->is_collider = is_found && shown->collider;
    if (kind->is_collider) {
        kind->part_count = tiled_read_colliders(map, owners, image_map, &kind->parts);
        return;
    }
    level_part *part = kind->parts = arena_take(map->in->memory, 1, sizeof *part);
    kind->part_count = 1;
    *part = (level_part){.shape.keys = tiled_keys(map->in->memory, &owners)};
    part->shape.spec = grid->corner_count ? collide_spec_polygon(grid->corners, grid->corner_count)
                                          : collide_spec_rect(0, 0, shown->size.x, shown->size.y);
    if (!is_found || (!grid->corner_count && !shape_transform(map->in, &part->shape, image_map)))
        level_spoil(&map->level, part);
}

static void read_kind(tile_layer *tiles, cell_kind *kind) {
    tiled_map *map = tiles->map;
    tile shown;
    if ((kind->value & GID_MASK) == 0) /* an empty cell may keep its flips */
        return;
    bool is_found =
        tiled_find_tile(map, &map->file, kind->value, &shown) && tiled_check_tile(&shown, &map->in->why);
    if (!shown.is_unknown) {
        read_parts(tiles, &shown, is_found, kind);
    } else {
        tiled_report_once(map, &shown);
        map->in->why.lines_down = json_lines_down(tiles->layer->value);
        source_refuse_stray(map->level.source, tiles->layer->path);
    }
}

static bool could_pass(tile_layer *tiles, double gid, bool has_entry) {
    tiled_map *map = tiles->map;
    tile shown;
    if (!(gid >= 1 && gid <= GID_MASK) || !tiled_find_tile(map, &map->file, (uint32_t)gid, &shown))
        return true;
    const cJSON *entry = has_entry ? NULL : member_first(shown.tileset, "tiles");
    for (double id; entry; entry = entry->next)
        if (tiled_read_entry_id(entry, &id) && could_pass(tiles, gid + id, true))
            return true;
    if (!has_entry)
        shown.entry = shown.collider = NULL;
    cell_kind kind = {0};
    read_parts(tiles, &shown, true, &kind);
    while (kind.part_count > 0 && cells_refuse_part(&map->level, &kind.parts[kind.part_count - 1]))
        kind.part_count--;
    return kind.part_count > 0 || json_member(shown.tileset, "tileproperties");
}

/* Cells that cannot be decoded might hold any tile of the map. */
static void refuse_if_wanted(tile_layer *tiles, const json_step *path) {
    tiled_map *map = tiles->map;
    problem why = map->in->why;
    const cJSON *first = member_first(map->file.root, "tilesets"), *tileset = first;
    while (tileset && !could_pass(tiles, number_or_nan(json_member(tileset, "firstgid")), false))
        tileset = tileset->next;
    map->in->why = why;
    if (tileset || !first)
        source_refuse_stray(map->level.source, path);
}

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
static void read_block(tile_layer *tiles, const cJSON *holder, const json_step *path) {
    problem *why = &tiles->map->in->why;
    const cJSON *layer = tiles->layer->value,
                *sized = holder == layer && !json_member(layer, "width") ? tiles->map->file.root : holder;
    cell_block block = {0};
    bool is_placed = read_place(layer, &block, why) && (holder == layer || read_place(holder, &block, why));
    uint32_t *gids = is_placed ? cells_start_block(&tiles->cells, sized, "width", "height", &block) : NULL;
    if (!gids || !tiled_read_data(layer, holder, &block, gids, why) ||
        !cells_note_block(&tiles->cells, &block, gids))
        refuse_if_wanted(tiles, path);
    free(gids);
}

/* An infinite map saves a layer without cells as empty text. */
static void read_blocks(tile_layer *tiles) {
    const tiled_layer *layer = tiles->layer;
    const cJSON *data = json_member(layer->value, "data"), *chunk = NULL;
    if (json_member(layer->value, "chunks")) {
        if (!member_list(layer->value, "chunks", &chunk, &tiles->map->in->why))
            refuse_if_wanted(tiles, layer->path);
    } else if (!tiled_has_flag(tiles->map->file.root, "infinite") ||
               (data && !(cJSON_IsString(data) && !*data->valuestring))) {
        read_block(tiles, layer->value, layer->path);
    }
    for (json_step path = {layer->path, "chunks", 0}; chunk; chunk = chunk->next, path.index++)
        read_block(tiles, chunk, &path);
}

void tiled_add_cells(tiled_map *map, const tiled_layer *layer) {
    tile_layer tiles = {.map = map,
                        .layer = layer,
                        .cells = {.file = &map->level,
                                  .name = member_text(layer->value, "name"),
                                  .value = layer->value,
                                  .path = layer->path}};
    problem of_grid;
    bool has_grid = tiled_read_grid(map->file.root, &map->screen, &tiles.grid, &of_grid);
    read_blocks(&tiles);
    if (tiles.cells.run_count > 0 && !has_grid) {
        map->in->why = of_grid;
        source_refuse_stray(map->level.source, NULL);
    } else if (tiles.cells.run_count > 0) {
        tiles.cells.places = tiles.grid.places;
        tiles.cells.places.map = collide_affine_compose(translation(layer->offset), tiles.grid.places.map);
        for (size_t i = 0; i < tiles.cells.kind_count; i++)
            read_kind(&tiles, &tiles.cells.kinds[i]);
        cells_add(&tiles.cells);
    }
    cells_free(&tiles.cells);
}
