/* A Tiled map: walks its groups and layers. */
#include "base/space.h"
#include "formats/formats.h"
#include "formats/tiled/tiled.h"
#include "shape/build.h"

bool format_is_tiled(const cJSON *object) {
    const char *type = member_text(object, "type");
    return names_equal(type, "map") || names_equal(type, "tileset") || names_equal(type, "template") ||
           (json_member(object, "layers") && json_member(object, "tilewidth"));
}

static bool read_offset(tiled_layer *layer, problem *why) {
    collide_vec own = {0, 0};
    bool is_read = (cJSON_IsObject(layer->value) || json_expected(layer->value, "a layer", why)) &&
                   member_optional_number(layer->value, "offsetx", &own.x, why) &&
                   member_optional_number(layer->value, "offsety", &own.y, why);
    layer->offset = (collide_vec){layer->group->offset.x + own.x, layer->group->offset.y + own.y};
    return is_read;
}

static void add_layer(tiled_map *map, tiled_layer *layer) {
    const cJSON *value = layer->value;
    const char *type = member_text(value, "type");
    bool has_objects = json_member(value, "objects") || names_equal(type, "objectgroup");
    bool has_cells = !has_objects && (names_equal(type, "tilelayer") || json_member(value, "data") ||
                                      json_member(value, "chunks"));
    if (names_equal(type, "imagelayer") || names_equal(type, "group"))
        return;
    cJSON *keys = json_new_object(map->in->memory, value);
    object_add(map->in->memory, keys, "layer", or_empty_text(json_member(value, "name")));
    bool is_wanted = level_wants_layer(&map->level, keys, has_cells);
    if (is_wanted && !read_offset(layer, &map->in->why)) {
        source_refuse_stray(map->level.source, layer->path);
    } else if (has_objects) {
        tiled_add_objects(map, layer, is_wanted);
    } else if (is_wanted && has_cells) {
        tiled_add_cells(map, layer);
    } else if (is_wanted && *type) {
        json_refuse(value, &map->in->why,
                    "\"%s\" is no known type of layer; leave it out with --where layer!=NAME",
                    excerpt_of(slice_of(type)).text);
        source_refuse_stray(map->level.source, layer->path);
    }
}

static void add_group(tiled_map *map, const tiled_layer *group) {
    const cJSON *value;
    if (!member_list(group->value, "layers", &value, &map->in->why))
        source_refuse_stray(map->level.source, group->path);
    for (json_step path = {group->path, "layers", 0}; value; value = value->next, path.index++) {
        tiled_layer layer = {.group = group, .value = value, .path = &path};
        if (!json_member(value, "layers"))
            add_layer(map, &layer);
        else if (read_offset(&layer, &map->in->why))
            add_group(map, &layer);
        else
            source_refuse_stray(map->level.source, &path);
    }
}

static bool add_edge(tiled_map *map) {
    const cJSON *root = map->file.root;
    tiled_grid grid;
    collide_vec size;
    if (!map->level.source->wants.edge || tiled_has_flag(root, "infinite"))
        return true;
    if (!tiled_read_grid(root, &map->screen, &grid, &map->in->why) ||
        !member_number(root, "width", &size.x, &map->in->why) ||
        !member_number(root, "height", &size.y, &map->in->why))
        return false;
    shape_input area = {.spec = collide_spec_rect(0, 0, size.x * grid.pitch.x + grid.overhang.x,
                                                  size.y * grid.pitch.y + grid.overhang.y)};
    if (!shape_transform(map->in, &area, map->screen.map))
        return false;
    level_add_edge(&map->level, &area);
    return true;
}

static bool is_map(const cJSON *object, problem *why) {
    const char *type = member_text(object, "type");
    bool is_tileset = names_equal(type, "tileset");
    return (!is_tileset && !names_equal(type, "template")) ||
           problem_set(why, "this is a Tiled %s; give the map that uses it",
                       is_tileset ? "tileset" : "template");
}

void format_read_tiled(scene_source *source, const cJSON *object) {
    tiled_map map = {.level = {.source = source, .type_is_class = true},
                     .in = &source->in,
                     .file = {.path = source->path, .root = object}};
    source->space = &space_of_level;
    if (is_map(object, &source->in.why) && tiled_read_projection(object, &map.screen, &source->in.why) &&
        add_edge(&map))
        add_group(&map, &(tiled_layer){.value = object});
    else
        source_refuse_stray(source, NULL);
    level_close(&map.level);
    numbering_free(&map.entry_numbers);
}

void format_read_tiled_xml(scene_source *source, const xml_element *root) {
    format_read_tiled(source, tiled_from_xml(&source->in, root));
}
