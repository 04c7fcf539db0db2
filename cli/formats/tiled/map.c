/* A Tiled map: walks its groups and layers. */
#include "formats/tiled/tiled.h"

enum {
    MAX_STAGGERED_SIDE = 1 << 15 /* in cells, of a map whose edge is wanted */
};

bool format_is_tiled(const cJSON *object) {
    return is_among(member_text(object, "type"), "map tileset template") ||
           (json_member(object, "layers") && json_member(object, "tilewidth"));
}

static void add_layer(tiled_map *map, const tiled_layer *group, const cJSON *value);

static void read_layer(tiled_map *map, const tiled_layer *group, const cJSON *value) {
    task *in = map->in;
    const char *type = member_text(value, "type");
    bool is_group = json_member(value, "layers"),
         has_objects = json_member(value, "objects") || names_equal(type, "objectgroup");
    bool has_cells = !has_objects && (names_equal(type, "tilelayer") || json_member(value, "data") ||
                                      json_member(value, "chunks"));
    if (!is_group && is_among(type, "imagelayer group"))
        return;
    cJSON *keys = json_new(in->memory, NULL, NULL, cJSON_Object);
    json_add_text(in->memory, keys, "layer", slice_of(member_text(value, "name")));
    bool is_wanted = is_group || level_wants_layer(&map->level, keys, has_cells);
    tiled_layer layer = {group, value, group->offset};
    if (is_wanted) {
        layer.offset.x +=
            member_number_or(in, json_require(in, value, cJSON_Object, "a layer"), "offsetx", 0);
        layer.offset.y += member_number_or(in, value, "offsety", 0);
    }
    if (is_group) {
        FOR_EACH (inner, member_list(in, value, "layers"))
            add_layer(map, &layer, inner);
    } else if (has_objects) {
        tiled_add_objects(map, &layer, is_wanted);
    } else if (is_wanted && has_cells) {
        tiled_add_cells(map, &layer);
    } else if (is_wanted && *type) {
        refuse(in, value, "\"%s\" is no known type of layer; leave it out with --where layer!=NAME",
               SHOWN(type));
    }
}

static void add_layer(tiled_map *map, const tiled_layer *group, const cJSON *value) {
    TRY (map->in)
        read_layer(map, group, value);
    else
        source_refuse_stray(map->level.source);
}

/* The cells of the rim, around a box. The notches between staggered cells would lead round every wall. */
static shape_input staggered_area(task *in, const cJSON *root, const tiled_grid *grid, shape_input box) {
    int32_t width = member_whole(in, root, "width", 1, MAX_STAGGERED_SIDE),
            height = member_whole(in, root, "height", 1, MAX_STAGGERED_SIDE);
    shape_list parts = {0};
    APPEND(in->memory, parts, box);
    for (int32_t row = 0; row < height; row++) {
        bool is_inner = row > 0 && row < height - 1 && width > 1;
        for (int32_t column = 0; column < width; column += is_inner ? width - 1 : 1) {
            APPEND(in->memory, parts,
                   (shape_input){.spec = collide_spec_polygon(grid->corners, grid->corner_count)});
            shape_transform(in, NULL, &LAST(parts), translation(cell_origin(&grid->places, column, row)));
        }
    }
    return (shape_input){.spec.kind = COLLIDE_UNION, .parts = parts.items, .part_count = parts.count};
}

static void add_edge(tiled_map *map, const cJSON *root) {
    tiled_grid grid = tiled_read_grid(map->in, root, &map->screen);
    shape_input area = {.spec = collide_spec_box(grid.overhang.x, grid.overhang.y,
                                                 member_number(map->in, root, "width") * grid.pitch.x,
                                                 member_number(map->in, root, "height") * grid.pitch.y)};
    if (map->screen.kind == STAGGERED || map->screen.kind == HEXAGONAL)
        area = staggered_area(map->in, root, &grid, area);
    else
        shape_transform(map->in, NULL, &area, map->screen.map);
    level_add_edge(&map->level, &area);
}

void format_read_tiled(scene_source *source, const cJSON *object) {
    task *in = source->in;
    source->space = &space_of_level;
    source->type_is_class = true;
    if (is_among(member_text(object, "type"), "tileset template"))
        refuse(in, NULL, "this is a Tiled %s; give the map that uses it",
               member_is(object, "type", "tileset") ? "tileset" : "template");
    tiled_map map = {
        {source, .in = in}, in, {in->where.file, .root = object}, .screen = tiled_projection(in, object)};
    if (source->wants->edge && !tiled_has_flag(object, "infinite"))
        add_edge(&map, object);
    FOR_EACH (layer, member_list(in, object, "layers"))
        add_layer(&map, &(tiled_layer){.value = object}, layer);
    level_close(&map.level);
}
