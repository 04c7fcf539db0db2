#include "formats/tiled_object.h"

#include <math.h>

#include "formats/tiled_shape.h"
#include "records/json.h"
#include "shape/build.h"

/* An object with all that it inherits. */
typedef struct tiled_object {
    const cJSON *own;
    const cJSON *inherited; /* the template's object, or NULL */
    const cJSON *whole;
    side_file *gid_owner;
    tile shown;
    shape_input shape; /* has the id, and is the only part unless the tile has collision shapes */
    const shape_input *parts;
    size_t part_count;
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
    reading *in = &map->source->in;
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

/* ---- Collision shapes ---- */

static const cJSON *first_collider(const tile *shown) {
    return member_first(json_member(shown->entry, "objectgroup"), "objects");
}

bool tiled_has_collision(const tile *shown) {
    return first_collider(shown) != NULL;
}

/* A tileset with an isometric grid has its shapes on one diamond, at the foot of the image. */
static bool read_tileset_projection(const tile *shown, projection *pixels, problem *why) {
    const cJSON *grid = json_member(shown->tileset, "grid");
    collide_vec size;
    *pixels = (projection){.map = IDENTITY_MAP};
    if (!member_is(grid, "orientation", "isometric"))
        return true;
    if (!tiled_read_size(grid, "width", "height", &size, why))
        return problem_in_key(why, "tileset.grid");
    *pixels = tiled_isometric(size, 1);
    pixels->map.f = shown->size.y - size.y;
    return true;
}

bool tiled_read_collision(tiled_map *map, const tile *shown, collide_affine image_map,
                          const shape_input **parts, size_t *count) {
    reading *in = &map->source->in;
    projection pixels;
    if (!read_tileset_projection(shown, &pixels, &in->why))
        return false;
    size_t total = 0;
    for (const cJSON *own = first_collider(shown); own; own = own->next)
        total++;
    shape_input *read = arena_take(in->memory, total, sizeof *read), *part = read;
    for (const cJSON *own = first_collider(shown); own; own = own->next, part++) {
        tiled_object object = {.own = own, .gid_owner = shown->file};
        tiled_pose pose;
        *part = (shape_input){0};
        if (!apply_template(map, &object) ||
            !tiled_read_pose(object.whole, &pixels, (collide_vec){0, 0}, &pose, &in->why) ||
            !tiled_read_shape(in, object.whole, &pose, part) || !shape_transform(in, part, image_map)) {
            problem_in_item(&in->why, (size_t)(part - read));
            return problem_in_key(&in->why, "tile.objectgroup.objects");
        }
    }
    *parts = read;
    *count = total;
    return true;
}

/* ---- The objects of a layer ---- */

static bool find_tile(tiled_map *map, tiled_object *object, const cJSON *value) {
    reading *in = &map->source->in;
    uint32_t gid = 0;
    if (!json_read_unsigned(value, &gid, &in->why))
        return problem_in_key(&in->why, "gid");
    if (tiled_find_tile(map, object->gid_owner, gid, &object->shown) &&
        (!in->options.tiles || tiled_check_tile(&object->shown, &in->why)))
        return true;
    in->why.lines_down = json_lines_down(value);
    return !in->why.field[0] && problem_in_key(&in->why, "gid");
}

static bool read_tile_object(tiled_map *map, tiled_object *object, tiled_pose pose) {
    reading *in = &map->source->in;
    tile *shown = &object->shown;
    pose.size.x = pose.size.x != 0 ? pose.size.x : shown->size.x;
    pose.size.y = pose.size.y != 0 ? pose.size.y : shown->size.y;
    if (pose.size.x == 0 || pose.size.y == 0)
        return problem_set(&in->why, "the tile object has no size, and no readable tileset gives one");
    if (!in->options.tiles || !tiled_has_collision(shown)) {
        object->shape.spec = tiled_tile_box(shown, &pose);
        return true;
    }
    if (shown->size.x == 0 || shown->size.y == 0)
        shown->size = pose.size;
    collide_vec foot = {pose.origin.x - shown->anchor.x * pose.size.x,
                        pose.origin.y + (1 - shown->anchor.y) * pose.size.y};
    collide_affine placed =
        collide_affine_compose(collide_affine_rotation(pose.rotation, pose.origin), translation(foot));
    placed = collide_affine_compose(placed, tiled_image_map(shown, pose.size, map->screen.kind));
    if (tiled_read_collision(map, shown, placed, &object->parts, &object->part_count))
        return true;
    in->why.lines_down = 0;
    return false;
}

static bool read_object(tiled_map *map, tiled_object *object, collide_vec offset) {
    reading *in = &map->source->in;
    if (!member_id(object->own, in->memory, &object->shape.id, &in->why) || !apply_template(map, object))
        return false;
    const cJSON *gid = json_member(object->whole, "gid");
    bool is_tile = !is_absent(gid) && !is_zero(object->whole, "gid");
    tiled_pose pose;
    object->parts = &object->shape;
    object->part_count = 1;
    if ((!is_tile || find_tile(map, object, gid)) &&
        tiled_read_pose(object->whole, &map->screen, offset, &pose, &in->why) &&
        (is_tile ? read_tile_object(map, object, pose)
                 : tiled_read_shape(in, object->whole, &pose, &object->shape)))
        return true;
    if (object->inherited || in->why.lines_down == 0) /* the line may be one of another file */
        in->why.lines_down = json_lines_down(object->own);
    return false;
}

/* A list of names and values, or before version 1.2 a plain object. Letter case tells two names apart. */
static void add_properties(arena *memory, cJSON *properties, const cJSON *list) {
    for (const cJSON *entry = list ? list->child : NULL; entry; entry = entry->next)
        if (entry->string)
            object_add_missing(memory, properties, entry->string, entry);
        else
            object_add_missing(memory, properties, member_text(entry, "name"), json_member(entry, "value"));
}

/* Version 1.9 calls the class `class`, and the others `type`. */
static void add_keys(arena *memory, const cJSON *owner, cJSON *extras, cJSON *properties) {
    const char *key = *member_text(owner, "class") ? "class" : "type";
    if (*member_text(owner, key))
        object_add_missing(memory, extras, "class", json_member(owner, key));
    add_properties(memory, properties, json_member(owner, "properties"));
}

void tiled_add_tile_keys(arena *memory, const tile *shown, cJSON *extras, cJSON *properties) {
    add_keys(memory, shown->entry, extras, properties);
    add_properties(memory, properties, shown->old_properties);
    object_add_missing(memory, extras, "class", or_empty_text(NULL));
}

static void add_object(scene_source *source, const tiled_object *object, const cJSON *layer,
                       const json_step *path) {
    arena *memory = source->in.memory;
    cJSON *extras = json_new_object(memory, object->own), *properties = json_new_object(memory, object->own);
    object_add(memory, extras, "layer", or_empty_text(json_member(layer, "name")));
    object_add(memory, extras, "name", or_empty_text(json_member(object->whole, "name")));
    add_keys(memory, object->own, extras, properties);
    add_keys(memory, object->inherited, extras, properties);
    tiled_add_tile_keys(memory, &object->shown, extras, properties);
    for (size_t i = 0; i < object->part_count; i++) {
        shape_input shape = object->parts[i];
        shape.id = object->shape.id;
        shape.keys = objects_joined(memory, extras, properties);
        scene_item *item = source_add(source, &shape, object->own, path);
        item->type_is_class = true;
        item->part = object->part_count > 1 ? i + 1 : 0;
    }
}

void tiled_add_objects(tiled_map *map, const cJSON *layer, collide_vec offset, const json_step *outer) {
    scene_source *source = map->source;
    const cJSON *own;
    if (!member_list(layer, "objects", &own, &source->in.why))
        source_refuse_stray(source, outer);
    for (json_step path = {outer, "objects", 0}; own; own = own->next, path.index++) {
        source->objects++;
        tiled_object object = {.own = own, .gid_owner = &map->file};
        map->objects++;
        if (read_object(map, &object, offset)) {
            object.shape.id = cells_stable_id(&source->in, object.shape.id, map->objects);
            add_object(source, &object, layer, &path);
        } else {
            source_refuse(source, object.shape.id, &path);
        }
    }
}
