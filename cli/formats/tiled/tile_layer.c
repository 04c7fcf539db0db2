/* Tiled's tile layers, whole or in chunks. */
#include "formats/tiled/tiled.h"

typedef struct tile_layer {
    tiled_map *map;
    const tiled_layer *layer;
    tiled_grid grid;
    cell_layer cells;
} tile_layer;

/* ---- What a gid stands for ---- */

/* NULL, or else why it is not found. A tileset that was saved while its image was missing counts no tiles. */
static problem *find_tile(tile_layer *tiles, uint32_t gid, tile *shown) {
    task *in = tiles->map->in;
    problem *volatile fault = NULL;
    TRY (in) {
        tiled_find_tile(tiles->map, tiles->layer->value, &tiles->map->file, gid, shown);
        double count = member_number_or(in, shown->tileset, "tilecount", INFINITY);
        if (!shown->entry && shown->id >= count && !(count == 0 && json_member(shown->tileset, "image")))
            refuse(in, tiles->layer->value, "no tileset has tile %lu", (unsigned long)(gid & GID_MASK));
    } else {
        fault = COPY(in->memory, &in->why, 1);
    }
    return fault;
}

static void read_parts(tile_layer *tiles, tile *shown, problem *fault, cell_kind *kind) {
    tiled_map *map = tiles->map;
    const tiled_grid *grid = &tiles->grid;
    tiled_owners owners = {.shown = shown, .layer = tiles->layer};
    shown->size = shown->size.x <= 0 || shown->size.y <= 0 ? grid->cell_size : shown->size;
    collide_affine image_map = tiled_image_map(
        shown, member_is(shown->tileset, "tilerendersize", "grid") ? grid->cell_size : shown->size,
        map->screen.kind);
    if ((kind->is_collider = !fault && shown->colliders)) {
        kind->part_count = tiled_read_colliders(map, owners, image_map, &kind->parts);
        return;
    }
    collide_spec outline =
        grid->corner_count
            ? collide_spec_polygon(COPY(map->in->memory, &grid->corners[0], grid->corner_count),
                                   grid->corner_count)
            : collide_spec_rect(0, 0, shown->size.x, shown->size.y);
    kind->parts = NEW(map->in->memory, level_part,
                      .shape = {outline, .keys = tiled_keys(map->in->memory, &owners)}, .why = fault);
    kind->part_count = 1;
    if (!fault && !grid->corner_count)
        shape_transform(map->in, tiles->layer->value, &kind->parts->shape, image_map);
}

static void read_kind(tile_layer *tiles, cell_kind *kind) {
    tile shown = {0};
    if ((kind->value & GID_MASK) == 0) /* an empty cell may keep its flips */
        return;
    problem *fault = find_tile(tiles, kind->value, &shown);
    tiled_report_once(tiles->map);
    if (tiles->map->unread)
        source_refuse_stray(tiles->map->level.source);
    else
        read_parts(tiles, &shown, fault, kind);
}

static bool could_pass(tile_layer *tiles, double gid, bool has_entry) {
    tile shown = {0};
    if (!(gid >= 1 && gid <= GID_MASK) || find_tile(tiles, (uint32_t)gid, &shown))
        return true;
    FOR_EACH (item, has_entry ? NULL : json_member(shown.tileset, "tiles"))
        if (could_pass(tiles, gid + tiled_entry_id(item), true))
            return true;
    if (!has_entry)
        shown.entry = shown.colliders = NULL;
    cell_kind kind = {0};
    read_parts(tiles, &shown, NULL, &kind);
    while (kind.part_count > 0 && cells_refuse_part(&tiles->map->level, &kind.parts[kind.part_count - 1]))
        kind.part_count--;
    return kind.part_count > 0 || json_member(shown.tileset, "tileproperties");
}

/* Cells that cannot be decoded might hold any tile of the map. */
static void report_if_wanted(tile_layer *tiles, problem why) {
    const cJSON *first = first_child(json_member(tiles->map->file.root, "tilesets")), *tileset = first;
    while (tileset && !could_pass(tiles, number_or_nan(json_member(tileset, "firstgid")), false))
        tileset = tileset->next;
    if (tileset || !first)
        report_problem(tiles->map->in, "", &why);
}

/* ---- Blocks ---- */

static int32_t read_place(task *in, const cJSON *object, const char *key) {
    return json_member(object, key) ? member_whole(in, object, key, -MAX_CELL_PLACE, MAX_CELL_PLACE) : 0;
}

/* `chunk` is NULL if the layer has the data itself. */
static void read_block(tile_layer *tiles, const cJSON *chunk) {
    task *in = tiles->map->in;
    const cJSON *const layer = tiles->layer->value;
    TRY (in) {
        if (!chunk && json_member(layer, "chunks"))
            member_list(in, layer, "chunks");
        cell_block block = {read_place(in, layer, "x") + read_place(in, chunk, "x"),
                            .row = read_place(in, layer, "y") + read_place(in, chunk, "y")};
        uint32_t *gids = cells_start_block(&tiles->cells,
                                           chunk                         ? chunk
                                           : json_member(layer, "width") ? layer
                                                                         : tiles->map->file.root,
                                           "width", "height", &block);
        tiled_read_data(in, layer, member(in, chunk ? chunk : layer, "data"), &block, gids);
        cells_note_block(&tiles->cells, &block, gids);
    } else {
        report_if_wanted(tiles, in->why);
    }
}

/* An infinite map saves a layer without cells as empty text. */
void tiled_add_cells(tiled_map *map, const tiled_layer *layer) {
    const cJSON *chunks = json_member(layer->value, "chunks");
    tile_layer tiles = {map,
                        layer,
                        {.cell_size = {1, 1}},
                        {&map->level, member_text(layer->value, "name"), .value = layer->value}};
    FOR_EACH (chunk, cJSON_IsArray(chunks) ? chunks : NULL)
        read_block(&tiles, chunk);
    if (chunks ? !cJSON_IsArray(chunks)
               : !tiled_has_flag(map->file.root, "infinite") ||
                     !json_is_blank(json_member(layer->value, "data")))
        read_block(&tiles, NULL);
    if (tiles.cells.runs.count == 0)
        return;
    tiles.grid = tiled_read_grid(map->in, map->file.root, &map->screen);
    tiles.cells.places = tiles.grid.places;
    tiles.cells.places.map = collide_affine_compose(translation(layer->offset), tiles.grid.places.map);
    for (size_t i = 0; i < tiles.cells.kinds.count; i++)
        read_kind(&tiles, &tiles.cells.kinds.items[i]);
    cells_add(&tiles.cells);
}
