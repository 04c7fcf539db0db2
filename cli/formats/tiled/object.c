/* Tiled's objects: those of a layer, and those that are drawn on a tile as its collision shapes. */
#include <math.h>

#include "formats/tiled/tiled.h"
#include "shape/build.h"

/* An object with all that it inherits. */
typedef struct tiled_object {
    const cJSON *own;
    const cJSON *inherited; /* the template's object, or NULL */
    const cJSON *whole;
    side_file *gid_owner;
    tile shown;
} tiled_object;

/* ---- Templates ---- */

static const char *const shape_keys[] = {"polygon", "polyline", "text", "ellipse", "capsule", "point", NULL};

static bool has_shape_key(const cJSON *object) {
    for (const char *const *key = shape_keys; *key; key++) {
        const cJSON *value = json_member(object, *key);
        if (cJSON_IsArray(value) || cJSON_IsObject(value) || tiled_has_flag(object, *key))
            return true;
    }
    return false;
}

static bool is_zero(const cJSON *object, const char *key) {
    return number_or_nan(json_member(object, key)) == 0;
}

/* As in Tiled, an empty size, name or gid overrides nothing, and a shape replaces the template's whole. */
static const cJSON *merge(arena *memory, const cJSON *own, const cJSON *inherited) {
    const char *empty[5] = {NULL}, **key = empty;
    if (is_zero(own, "width") || is_zero(own, "height")) {
        *key++ = "width";
        *key++ = "height";
    }
    if (is_zero(own, "gid"))
        *key++ = "gid";
    if (cJSON_IsString(json_member(own, "name")) && !*member_text(own, "name"))
        *key = "name";
    const cJSON *overrides = object_without(memory, own, empty);
    cJSON *whole = object_without(memory, own, empty);
    inherited = has_shape_key(own) ? object_without(memory, inherited, shape_keys) : inherited;
    for (const cJSON *member = inherited->child; member; member = member->next)
        if (!json_member(overrides, member->string))
            json_append(memory, whole, member);
    return whole;
}

/* `object` comes in with `own`, and with the file that holds it as `gid_owner`. */
static bool apply_template(tiled_map *map, tiled_object *object) {
    reading *in = map->in;
    const cJSON *name = json_member(object->own, "template");
    object->whole = object->own;
    if (!cJSON_IsObject(object->own))
        return json_expected(object->own, "an object", &in->why);
    if (is_absent(name))
        return true;
    if (!cJSON_IsString(name))
        return member_expected(object->own, "template", "the name of a file", &in->why);
    side_file *file = side_file_named(in, &map->file, object->gid_owner, name->valuestring);
    object->inherited = json_member(file->root, "object");
    if (!object->inherited || !cJSON_IsObject(object->inherited)) {
        json_refuse(name, &in->why, "%s %s", file->path, file->root ? "is no template" : file->fault);
        return problem_in_key(&in->why, "template");
    }
    object->whole = merge(in->memory, object->own, object->inherited);
    if (!json_member(object->own, "gid") || is_zero(object->own, "gid"))
        object->gid_owner = file;
    return true;
}

/* ---- Keys ---- */

/* A list of names and values, or before version 1.2 a plain object. Letter case tells two names apart. */
static void add_properties(arena *memory, cJSON *properties, const cJSON *list) {
    for (const cJSON *entry = list ? list->child : NULL; entry; entry = entry->next)
        if (entry->string)
            object_add_missing(memory, properties, entry->string, entry);
        else
            object_add_missing(memory, properties, member_text(entry, "name"), json_member(entry, "value"));
}

/* Editors write an empty text for a field that was left blank. */
static void add_unless_blank(arena *memory, cJSON *keys, const char *key, const cJSON *value) {
    if (!is_absent(value) && !(cJSON_IsString(value) && !*value->valuestring))
        object_add_missing(memory, keys, key, value);
}

const cJSON *tiled_keys(arena *memory, const tiled_owners *owners) {
    const tile *shown = owners->shown;
    const cJSON *nearest[] = {owners->collider[0], owners->collider[1], owners->object[0], owners->object[1],
                              shown->entry};
    const cJSON *near = owners->object[0] ? owners->object[0] : owners->layer->value;
    cJSON *keys = json_new_object(memory, near), *properties = json_new_object(memory, near);
    object_add(memory, keys, "layer", or_empty_text(json_member(owners->layer->value, "name")));
    for (size_t i = 0; i + 1 < COUNT_OF(nearest); i++)
        add_unless_blank(memory, keys, "name", json_member(nearest[i], "name"));
    if (owners->object[0])
        object_add_missing(memory, keys, "name", or_empty_text(NULL));
    else
        member_new_number(memory, keys, "gid", shown->gid & GID_MASK);
    for (size_t i = 0; i < COUNT_OF(nearest); i++) {
        add_unless_blank(memory, keys, "class", json_member(nearest[i], "class")); /* of version 1.9 */
        add_unless_blank(memory, keys, "class", json_member(nearest[i], "type"));
        add_properties(memory, properties, json_member(nearest[i], "properties"));
    }
    object_add_missing(memory, keys, "class", or_empty_text(NULL));
    add_properties(memory, properties, shown->old_properties);
    for (const tiled_layer *layer = owners->layer; layer->group; layer = layer->group)
        add_properties(memory, properties, json_member(layer->value, "properties"));
    if (!owners->object[0] && shown->tileset) {
        object_add_missing(memory, properties, "tile",
                           &(cJSON){.type = cJSON_Number, .valuedouble = shown->id});
        object_add_missing(memory, properties, "tileset", or_empty_text(json_member(shown->tileset, "name")));
        object_add_missing(memory, properties, "collider",
                           &(cJSON){.type = owners->collider[0] ? cJSON_True : cJSON_False});
    }
    return objects_joined(memory, keys, properties);
}

/* ---- Collision shapes ---- */

size_t tiled_read_colliders(tiled_map *map, tiled_owners owners, collide_affine image_map,
                            level_part **parts) {
    reading *in = map->in;
    const tile *shown = owners.shown;
    size_t count = 0;
    for (const cJSON *own = shown->collider; own; own = own->next)
        count++;
    level_part *part = *parts = arena_take(in->memory, count, sizeof *part);
    for (const cJSON *own = shown->collider; own; own = own->next, part++) {
        tiled_object object = {.own = own, .gid_owner = shown->file};
        projection pixels;
        tiled_pose pose;
        *part = (level_part){0};
        if (!tiled_read_tileset_projection(shown->tileset, shown->size.y, &pixels, &in->why)) {
            level_spoil(&map->level, part);
        } else if (!apply_template(map, &object) ||
                   !tiled_read_pose(object.whole, &pixels, (collide_vec){0, 0}, &pose, &in->why) ||
                   !tiled_read_shape(in, object.whole, &pose, &part->shape) ||
                   !shape_transform(in, &part->shape, image_map)) {
            problem_in_item(&in->why, (size_t)(part - *parts));
            problem_in_key(&in->why, "tile.objectgroup.objects");
            in->why.lines_down = json_lines_down(owners.object[0]); /* the line was one of the tileset */
            level_spoil(&map->level, part);
        }
        owners.collider[0] = own;
        owners.collider[1] = object.inherited;
        part->shape.keys = tiled_keys(in->memory, &owners);
    }
    return count;
}

/* ---- The objects of a layer ---- */

static bool find_tile(tiled_map *map, tiled_object *object) {
    problem *why = &map->in->why;
    const cJSON *value = json_member(object->whole, "gid");
    uint32_t gid = 0;
    if (is_absent(value) || is_zero(object->whole, "gid"))
        return true;
    if (json_read_unsigned(value, &gid, why) && tiled_find_tile(map, object->gid_owner, gid, &object->shown))
        return true;
    why->lines_down = json_lines_down(object->own);
    return !why->field[0] && problem_in_key(why, "gid");
}

/* From the pixels of a tile object's image to the screen. */
static collide_affine image_map_of(const tiled_map *map, const tile *shown, const tiled_pose *pose) {
    collide_vec foot = {pose->origin.x - shown->anchor.x * pose->size.x,
                        pose->origin.y + (1 - shown->anchor.y) * pose->size.y};
    collide_affine placed =
        collide_affine_compose(collide_affine_rotation(pose->rotation, pose->origin), translation(foot));
    return collide_affine_compose(placed, tiled_image_map(shown, pose->size, map->screen.kind));
}

static bool read_object(tiled_map *map, tiled_object *object, const tiled_layer *layer, tiled_pose *pose,
                        shape_input *shape) {
    tile *shown = &object->shown;
    if (!tiled_read_pose(object->whole, &map->screen, layer->offset, pose, &map->in->why))
        return false;
    if (!shown->gid)
        return tiled_read_shape(map->in, object->whole, pose, shape);
    pose->size.x = pose->size.x != 0 ? pose->size.x : shown->size.x;
    pose->size.y = pose->size.y != 0 ? pose->size.y : shown->size.y;
    if (pose->size.x == 0 || pose->size.y == 0)
        return problem_set(&map->in->why, "the tile object has no size, and its tileset gives none");
    shape->spec = tiled_tile_box(shown, pose);
    if (shown->size.x == 0 || shown->size.y == 0)
        shown->size = pose->size;
    return true;
}

static void add_object(tiled_map *map, tiled_object *object, const tiled_layer *layer, ident id,
                       const json_step *path) {
    reading *in = map->in;
    tiled_owners owners = {
        .object = {object->own, object->inherited}, .shown = &object->shown, .layer = layer};
    level_part whole = {.shape.keys = tiled_keys(in->memory, &owners)}, *parts = &whole;
    size_t count = 1;
    tiled_pose pose;
    if (!read_object(map, object, layer, &pose, &whole.shape)) {
        if (object->inherited || in->why.lines_down == 0) /* the line may be one of another file */
            in->why.lines_down = json_lines_down(object->own);
        level_spoil(&map->level, &whole);
    } else if (object->shown.collider) {
        count = tiled_read_colliders(map, owners, image_map_of(map, &object->shown, &pose), &parts);
    }
    for (size_t i = 0; i < count; i++)
        parts[i].shape.id = id;
    level_add_object(&map->level, parts, count, object->own, path);
}

/* The objects of a layer that is not wanted are still put to the tests, so that their keys are known to
 * exist. */
void tiled_add_objects(tiled_map *map, const tiled_layer *layer, bool is_wanted) {
    scene_source *source = map->level.source;
    const cJSON *own;
    if (!member_list(layer->value, "objects", &own, &source->in.why) && is_wanted)
        source_refuse_stray(source, layer->path);
    for (json_step path = {layer->path, "objects", 0}; own; own = own->next, path.index++) {
        tiled_object object = {.own = own, .gid_owner = &map->file};
        ident id = {0};
        bool has_keys = member_id(own, source->in.memory, &id, &source->in.why) &&
                        apply_template(map, &object) && find_tile(map, &object);
        ident name = level_next_id(&map->level, id);
        if (has_keys) {
            add_object(map, &object, layer, name, &path);
        } else if (is_wanted) {
            source->objects++;
            tiled_report_once(map, &object.shown);
            source_refuse(source, id, &path);
        }
    }
}
