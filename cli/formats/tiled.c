/* A Tiled map: walks its groups and layers. XML comes here in the form of JSON. */
#include "formats/formats.h"
#include "formats/tiled_cells.h"
#include "formats/tiled_object.h"
#include "formats/tiled_xml.h"
#include "records/json.h"

bool format_is_tiled(const cJSON *object) {
    const char *type = member_text(object, "type");
    return names_equal(type, "map") || names_equal(type, "tileset") || names_equal(type, "template") ||
           (json_member(object, "layers") && json_member(object, "tilewidth"));
}

static bool add_offset(const cJSON *layer, collide_vec *offset, problem *why) {
    collide_vec own = {0, 0};
    if (!cJSON_IsObject(layer))
        return json_expected(layer, "a layer", why);
    bool is_read = member_optional_number(layer, "offsetx", &own.x, why) &&
                   member_optional_number(layer, "offsety", &own.y, why);
    *offset = (collide_vec){offset->x + own.x, offset->y + own.y};
    return is_read;
}

static void warn_if_unknown(reading *in, const cJSON *layer) {
    const char *type = member_text(layer, "type");
    if (*type && !names_equal(type, "imagelayer") && !names_equal(type, "group"))
        report_warning(in->log, place_of(in, layer), "a layer of the unknown type \"%s\" is not read",
                       excerpt_of(slice_of(type)).text);
}

static void add_layers(tiled_map *map, const cJSON *group, collide_vec group_offset, const json_step *outer) {
    scene_source *source = map->source;
    const cJSON *layer;
    if (!member_list(group, "layers", &layer, &source->in.why))
        source_refuse_stray(source, outer);
    for (json_step path = {outer, "layers", 0}; layer; layer = layer->next, path.index++) {
        collide_vec offset = group_offset;
        if (!add_offset(layer, &offset, &source->in.why))
            source_refuse_stray(source, &path);
        else if (json_member(layer, "layers"))
            add_layers(map, layer, offset, &path);
        else if (json_member(layer, "objects") || member_is(layer, "type", "objectgroup"))
            tiled_add_objects(map, layer, offset, &path);
        else if (member_is(layer, "type", "tilelayer") || json_member(layer, "data") ||
                 json_member(layer, "chunks"))
            tiled_add_cells(map, layer, offset, &path);
        else
            warn_if_unknown(&source->in, layer);
    }
}

static bool is_map(const cJSON *object, problem *why) {
    const char *type = member_text(object, "type");
    bool is_tileset = names_equal(type, "tileset");
    return (!is_tileset && !names_equal(type, "template")) ||
           problem_set(why, "this is a Tiled %s; give the map that uses it",
                       is_tileset ? "tileset" : "template");
}

void format_read_tiled(scene_source *source, const cJSON *object) {
    tiled_map map = {.source = source, .file = {.path = source->path, .root = object}};
    if (is_map(object, &source->in.why) && tiled_read_projection(object, &map.screen, &source->in.why))
        add_layers(&map, object, (collide_vec){0, 0}, NULL);
    else
        source_refuse_stray(source, NULL);
    if (map.has_unread_cells)
        cells_warn_unread(source, "tile layers");
}

void format_read_tiled_xml(scene_source *source, const xml_element *root) {
    format_read_tiled(source, tiled_from_xml(&source->in, root));
}
