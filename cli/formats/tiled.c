/* The object layers of a Tiled JSON map. */
#include "formats/formats.h"
#include "formats/members.h"
#include "formats/tiled_shape.h"

typedef struct tiled_map {
    scene_source *source;
    tiled_file file; /* it starts the list of side files */
    projection screen;
    bool has_tile_layer;
} tiled_map;

/* An object with all that it inherits. */
typedef struct tiled_object {
    const cJSON *own;
    const cJSON *inherited; /* the template's object, or NULL */
    const cJSON *whole;
    const tiled_file *gid_owner;
    tile shown;
} tiled_object;

bool format_is_tiled(const cJSON *object) {
    const char *type = member_text(object, "type");
    return names_equal(type, "map") || names_equal(type, "tileset") || names_equal(type, "template") ||
           (json_member(object, "layers") && json_member(object, "tilewidth"));
}

static void add_missing(arena *memory, cJSON *object, const char *key, const cJSON *value) {
    if (value && !json_member(object, key))
        object_add(memory, object, key, value);
}

static bool apply_template(tiled_map *map, tiled_object *object) {
    static const char *const nothing[] = {NULL};
    reading *in = &map->source->in;
    const cJSON *name = json_member(object->own, "template");
    if (is_absent(name))
        return true;
    if (!cJSON_IsString(name))
        return json_expected(name, "the name of a file", &in->why);
    const tiled_file *file = tiled_file_named(in->memory, &map->file, &map->file, name->valuestring);
    object->inherited = json_member(file->root, "object");
    if (!object->inherited || !cJSON_IsObject(object->inherited))
        return json_refuse(name, &in->why, "%s %s", file->path, file->root ? "is no template" : file->fault);
    cJSON *whole = object_without(in->memory, object->own, nothing);
    for (const cJSON *member = object->inherited->child; member; member = member->next)
        if (!json_member(object->own, member->string))
            json_append(in->memory, whole, member);
    object->whole = whole;
    object->gid_owner = json_member(object->own, "gid") ? &map->file : file;
    return true;
}

static bool read_object(tiled_map *map, tiled_object *object, collide_vec offset, shape_input *shape) {
    reading *in = &map->source->in;
    if (!cJSON_IsObject(object->own))
        return json_expected(object->own, "an object", &in->why);
    if (!member_id(object->own, in->memory, &shape->id, &in->why))
        return false;
    if (!apply_template(map, object))
        return problem_in_key(&in->why, "template");
    const cJSON *gid = json_member(object->whole, "gid");
    bool is_tile = !is_absent(gid) && !(cJSON_IsNumber(gid) && gid->valuedouble == 0);
    object->shown.anchor = (collide_vec){map->screen.is_isometric ? 0.5 : 0, 1};
    if ((!is_tile || tiled_find_tile(in, &map->file, object->gid_owner, gid, &object->shown)) &&
        tiled_read_shape(in, &map->screen, object->whole, is_tile ? &object->shown : NULL, offset,
                         &shape->spec))
        return true;
    if (object->inherited || in->why.lines_down == 0) /* the line may be one of another file */
        in->why.lines_down = json_lines_down(object->own);
    return false;
}

/* Version 1.9 calls it `class`, and the others `type`. */
static const cJSON *class_of(const cJSON *object) {
    if (*member_text(object, "class"))
        return json_member(object, "class");
    return *member_text(object, "type") ? json_member(object, "type") : NULL;
}

/* A list of names and values, or before version 1.2 a plain object. */
static void add_properties(arena *memory, cJSON *properties, const cJSON *owner) {
    const cJSON *list = json_member(owner, "properties");
    for (const cJSON *entry = list ? list->child : NULL; entry; entry = entry->next)
        if (entry->string)
            add_missing(memory, properties, entry->string, entry);
        else
            add_missing(memory, properties, member_text(entry, "name"), json_member(entry, "value"));
}

static void describe(arena *memory, const tiled_object *object, const cJSON *layer, scene_item *item) {
    static char no_text[] = "";
    const cJSON empty = {.type = cJSON_String, .valuestring = no_text};
    const cJSON *owners[] = {object->own, object->inherited, object->shown.entry};
    const cJSON *layer_name = json_member(layer, "name"), *name = json_member(object->whole, "name");
    cJSON *extras = json_new_object(memory, object->own), *properties = json_new_object(memory, object->own);
    object_add(memory, extras, "layer", layer_name ? layer_name : &empty);
    object_add(memory, extras, "name", name ? name : &empty);
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        add_missing(memory, extras, "class", class_of(owners[i]));
        add_properties(memory, properties, owners[i]);
    }
    add_missing(memory, extras, "class", &empty);
    item->input.extras = extras;
    item->properties = properties;
}

static void add_objects(tiled_map *map, const cJSON *layer, collide_vec offset, const json_step *outer) {
    scene_source *source = map->source;
    const cJSON *own;
    if (!member_list(layer, "objects", &own, &source->in.why))
        source_refuse_stray(source, outer);
    for (json_step path = {outer, "objects", 0}; own; own = own->next, path.index++) {
        source->objects++;
        tiled_object object = {.own = own, .whole = own, .gid_owner = &map->file};
        shape_input shape = {0};
        if (read_object(map, &object, offset, &shape))
            describe(source->in.memory, &object, layer, source_add(source, &shape, own, &path));
        else
            source_refuse(source, shape.id, &path);
    }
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
        else if (json_member(layer, "objects") || names_equal(member_text(layer, "type"), "objectgroup"))
            add_objects(map, layer, offset, &path);
        else
            map->has_tile_layer |= names_equal(member_text(layer, "type"), "tilelayer");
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
    size_t objects_before = source->objects;
    if (is_map(object, &source->in.why) && tiled_read_projection(object, &map.screen, &source->in.why))
        add_layers(&map, object, (collide_vec){0, 0}, NULL);
    else
        source_refuse_stray(source, NULL);
    if (map.has_tile_layer && source->objects == objects_before)
        report_warning(source->in.log, (place){source->path, 0}, NULL,
                       "tile layers are not read, only object layers");
}
