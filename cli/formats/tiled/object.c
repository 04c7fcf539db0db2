/* Tiled's objects: those of a layer, and those that are drawn on a tile as its collision shapes. */
#include "formats/tiled/tiled.h"

/* An object with all that it inherits. */
typedef struct tiled_object {
    const cJSON *own;
    const cJSON *inherited; /* the template's object, or NULL */
    const cJSON *whole;
    side_file *gid_owner;
    tile shown;
} tiled_object;

/* ---- Templates ---- */

#define SHAPE_KEYS "polygon polyline text ellipse capsule point"

static bool is_zero(const cJSON *object, const char *key) {
    return number_or_nan(json_member(object, key)) == 0;
}

/* As in Tiled, an empty size, name or gid overrides nothing, and a shape replaces the template's whole. */
static const cJSON *merge(arena *memory, const cJSON *own, const cJSON *inherited) {
    const char *empty =
        arena_printf(memory, "%s%s%s", is_zero(own, "width") || is_zero(own, "height") ? "width height " : "",
                     is_zero(own, "gid") ? "gid " : "", *member_text(own, "name") ? "" : "name");
    bool has_shape = false;
    FOR_EACH (item, own)
        has_shape |= is_among(item->string, SHAPE_KEYS) &&
                     (item->type & (cJSON_Array | cJSON_Object) || tiled_has_flag(own, item->string));
    const cJSON *overrides = object_without(memory, own, empty);
    cJSON *whole = object_without(memory, own, empty);
    FOR_EACH (item, inherited)
        if (!json_member(overrides, item->string) && !(has_shape && is_among(item->string, SHAPE_KEYS)))
            json_add(memory, whole, NULL, item);
    return whole;
}

/* `object` comes in with `own`, and with the file that holds it as `gid_owner`. */
static void apply_template(tiled_map *map, tiled_object *object) {
    const cJSON *name = json_member(object->own, "template");
    object->whole = json_require(map->in, object->own, cJSON_Object, "an object");
    if (is_absent(name))
        return;
    side_file *file =
        side_file_named(&map->level, object->gid_owner->path,
                        json_require(map->in, name, cJSON_String, "the name of a file")->valuestring);
    if (!cJSON_IsObject(json_member(file->root, "object")))
        refuse(map->in, name, "%s %s", file->path, file->root ? "is no template" : file->fault);
    object->inherited = json_member(file->root, "object");
    object->whole = merge(map->in->memory, object->own, object->inherited);
    if (!json_member(object->own, "gid") || is_zero(object->own, "gid"))
        object->gid_owner = file;
}

/* ---- Keys ---- */

/* A list of names and values, or before version 1.2 a plain object. Letter case tells two names apart. */
static void add_properties(arena *memory, cJSON *properties, const cJSON *list) {
    FOR_EACH (item, list)
        json_add_missing(memory, properties, item->string ? item->string : member_text(item, "name"),
                         item->string ? item : json_member(item, "value"));
}

/* The first of the owners' values under `key` or its alias. Editors write an empty text for a field that was
 * left blank. */
static void add_nearest(arena *memory, cJSON *keys, const cJSON *const *owners, size_t count, const char *key,
                        const char *alias, bool is_needed) {
    for (size_t i = 0; i < 2 * count; i++) {
        const cJSON *value = json_member(owners[i / 2], i % 2 ? alias : key);
        if (!is_absent(value) && !(cJSON_IsString(value) && !*value->valuestring))
            json_add_missing(memory, keys, key, value);
    }
    if (is_needed && !json_member(keys, key))
        json_add_text(memory, keys, key, slice_of(""));
}

const cJSON *tiled_keys(arena *memory, const tiled_owners *owners) {
    const tile *shown = owners->shown;
    const cJSON *nearest[] = {owners->collider[0], owners->collider[1], owners->object[0], owners->object[1],
                              shown->entry};
    cJSON *keys = json_new(memory, NULL, NULL, cJSON_Object),
          *properties = json_new(memory, NULL, NULL, cJSON_Object);
    json_add_text(memory, keys, "layer", slice_of(member_text(owners->layer->value, "name")));
    add_nearest(memory, keys, nearest, COUNT_OF(nearest) - 1, "name", "name", owners->object[0]);
    if (!owners->object[0])
        json_add_number(memory, keys, "gid", shown->gid & GID_MASK);
    /* Only version 1.9 writes "class". */
    add_nearest(memory, keys, nearest, COUNT_OF(nearest), "class", "type", true);
    for (size_t i = 0; i < COUNT_OF(nearest); i++)
        add_properties(memory, properties, json_member(nearest[i], "properties"));
    add_properties(memory, properties, shown->old_properties);
    for (const tiled_layer *layer = owners->layer; layer->group; layer = layer->group)
        add_properties(memory, properties, json_member(layer->value, "properties"));
    if (!owners->object[0] && shown->tileset) {
        json_add_missing(memory, properties, "tile",
                         &(cJSON){.type = cJSON_Number, .valuedouble = shown->id});
        json_add_missing(
            memory, properties, "tileset",
            &(cJSON){.type = cJSON_String,
                     .valuestring = arena_text(memory, slice_of(member_text(shown->tileset, "name")))});
        json_add_missing(memory, properties, "collider",
                         &(cJSON){.type = owners->collider[0] ? cJSON_True : cJSON_False});
    }
    return objects_joined(memory, keys, properties);
}

/* ---- Collision shapes ---- */

static void read_collider(tiled_map *map, const tile *shown, collide_affine image_map, tiled_object *object,
                          level_part *part) {
    TRY (map->in) {
        projection pixels = tiled_tileset_projection(map->in, shown->tileset, shown->size.y);
        apply_template(map, object);
        tiled_pose pose = tiled_read_pose(map->in, object->whole, &pixels, (collide_vec){0, 0});
        tiled_read_shape(map->in, object->whole, &pose, &part->shape);
        shape_transform(map->in, object->own, &part->shape, image_map);
    } else {
        part->why = COPY(map->in->memory, &map->in->why, 1);
    }
}

size_t tiled_read_colliders(tiled_map *map, tiled_owners owners, collide_affine image_map,
                            level_part **parts) {
    level_part *part = *parts =
        ZEROS(map->in->memory, level_part, (size_t)cJSON_GetArraySize(owners.shown->colliders));
    FOR_EACH (own, owners.shown->colliders) {
        tiled_object object = {own, .gid_owner = owners.shown->file};
        read_collider(map, owners.shown, image_map, &object, part);
        owners.collider[0] = own;
        owners.collider[1] = object.inherited;
        part++->shape.keys = tiled_keys(map->in->memory, &owners);
    }
    return (size_t)(part - *parts);
}

/* ---- The objects of a layer ---- */

/* From the pixels of a tile object's image to the screen. */
static collide_affine image_map_of(const tiled_map *map, const tile *shown, const tiled_pose *pose) {
    collide_vec foot = {pose->origin.x - shown->anchor.x * pose->size.x,
                        pose->origin.y + (1 - shown->anchor.y) * pose->size.y};
    collide_affine placed =
        collide_affine_compose(collide_affine_rotation(pose->rotation, pose->origin), translation(foot));
    return collide_affine_compose(placed, tiled_image_map(shown, pose->size, map->screen.kind));
}

/* Returns how many parts it has. */
static size_t read_parts(tiled_map *map, tiled_object *object, const tiled_owners *owners,
                         level_part **parts) {
    tile *shown = &object->shown;
    tiled_pose pose = tiled_read_pose(map->in, object->whole, &map->screen, owners->layer->offset);
    if (!shown->gid) {
        tiled_read_shape(map->in, object->whole, &pose, &(*parts)->shape);
        return 1;
    }
    pose.size = (collide_vec){pose.size.x != 0 ? pose.size.x : shown->size.x,
                              pose.size.y != 0 ? pose.size.y : shown->size.y};
    if (pose.size.x == 0 || pose.size.y == 0)
        refuse(map->in, object->own, "the tile object has no size, and its tileset gives none");
    (*parts)->shape.spec = tiled_tile_box(shown, &pose);
    shown->size = shown->size.x == 0 || shown->size.y == 0 ? pose.size : shown->size;
    return shown->colliders ? tiled_read_colliders(map, *owners, image_map_of(map, shown, &pose), parts) : 1;
}

static void read_object(tiled_map *map, const tiled_layer *layer, const cJSON *own) {
    task *in = map->in;
    const ident id = level_begin_object(&map->level, json_member(own, "id"));
    tiled_object object = {own, .gid_owner = &map->file};
    apply_template(map, &object);
    const cJSON *gid = json_member(object.whole, "gid");
    if (!is_absent(gid) && number_or_nan(gid) != 0)
        tiled_find_tile(map, gid, object.gid_owner, cell_value(in, gid), &object.shown);
    const tiled_owners owners = {.object = {own, object.inherited}, .shown = &object.shown, .layer = layer};
    level_part *const whole = NEW(in->memory, level_part, .shape.keys = tiled_keys(in->memory, &owners)),
                      *parts = whole;
    TRY (in) {
        size_t count = read_parts(map, &object, &owners, &parts);
        level_add_object(&map->level, own, id, parts, count);
    } else {
        whole->why = COPY(in->memory, &in->why, 1);
        level_add_object(&map->level, own, id, whole, 1);
    }
}

static void add_object(tiled_map *map, const tiled_layer *layer, const cJSON *own, bool is_wanted) {
    map->unread = NULL;
    TRY (map->in) {
        read_object(map, layer, own);
    } else if (is_wanted) {
        tiled_report_once(map);
        source_refuse(map->level.source);
    }
}

/* The objects of a layer that is not wanted are still put to the tests, so that their keys are known to
 * exist. */
void tiled_add_objects(tiled_map *map, const tiled_layer *layer, bool is_wanted) {
    FOR_EACH (own, is_wanted ? member_list(map->in, layer->value, "objects")
                             : json_member(layer->value, "objects"))
        add_object(map, layer, own, is_wanted);
}
