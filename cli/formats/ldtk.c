/* An LDtk project: its entities, its IntGrid cells and its tagged tiles, at their places in the world. */
#include <math.h>
#include <stdlib.h>

#include "base/space.h"
#include "formats/formats.h"
#include "formats/level/level.h"
#include "formats/side_file.h"

enum {
    LEVEL_SPACING = 48 /* the gap that the editor shows between the levels of a linear world */
};

typedef struct ldtk_project {
    level_file level;
    reading *in;
    side_file file;
    bool has_depths; /* in the current world */
} ldtk_project;

/* A layer of a level. */
typedef struct ldtk_layer {
    const cJSON *world; /* NULL unless the project has several */
    const cJSON *level, *value;
    collide_vec origin;
    const json_step *path;
} ldtk_layer;

static bool is_level(const cJSON *object) {
    return json_member(object, "layerInstances") && json_member(object, "pxWid");
}

bool format_is_ldtk(const cJSON *object) {
    if (json_member(object, "bbox")) /* a COCO box may have any other keys */
        return false;
    return member_is(json_member(object, "__header__"), "app", "LDtk") ||
           (json_member(object, "jsonVersion") && json_member(object, "levels")) || is_level(object);
}

static cJSON *new_keys(arena *memory, const ldtk_layer *layer, const cJSON *name) {
    double depth = number_or_nan(json_member(layer->level, "worldDepth"));
    cJSON *keys = json_new_object(memory, layer->value);
    object_add(memory, keys, "layer", or_empty_text(json_member(layer->value, "__identifier")));
    object_add(memory, keys, "name", or_empty_text(cJSON_IsNull(name) ? NULL : name));
    object_add(memory, keys, "level", or_empty_text(json_member(layer->level, "identifier")));
    object_add_missing(memory, keys, "world", json_member(layer->world, "identifier"));
    if (fabs(depth) > 0)
        member_new_number(memory, keys, "world_depth", depth);
    return keys;
}

static void add_tag(arena *memory, cJSON *keys, const cJSON *tag) {
    if (tag && cJSON_IsString(tag))
        object_add_missing(memory, keys, tag->valuestring, &(cJSON){.type = cJSON_True});
}

/* ---- Entities ---- */

/* `px` is where the pivot lies, and the pivot is a fraction of the size. */
static bool read_entity(reading *in, const cJSON *entity, collide_vec origin, shape_input *shape) {
    collide_vec at, pivot, size;
    if (!json_read_id(json_member(entity, "iid"), in->memory, &shape->id, &in->why))
        return problem_in_key(&in->why, "iid");
    if (!member_point(entity, "px", &at, &in->why) || !member_point(entity, "__pivot", &pivot, &in->why) ||
        !member_number(entity, "width", &size.x, &in->why) ||
        !member_number(entity, "height", &size.y, &in->why))
        return false;
    shape->spec = collide_spec_rect(origin.x + at.x - pivot.x * size.x, origin.y + at.y - pivot.y * size.y,
                                    size.x, size.y);
    return true;
}

static void add_entities(ldtk_project *project, const ldtk_layer *layer) {
    reading *in = project->in;
    const cJSON *entity;
    if (!member_list(layer->value, "entityInstances", &entity, &in->why))
        source_refuse_stray(project->level.source, layer->path);
    for (json_step path = {layer->path, "entityInstances", 0}; entity; entity = entity->next, path.index++) {
        cJSON *fields = json_new_object(in->memory, entity);
        for (const cJSON *field = member_first(entity, "fieldInstances"); field; field = field->next)
            object_add_missing(in->memory, fields, member_text(field, "__identifier"),
                               json_member(field, "__value"));
        for (const cJSON *tag = member_first(entity, "__tags"); tag; tag = tag->next)
            add_tag(in->memory, fields, tag);
        const cJSON *keys = new_keys(in->memory, layer, json_member(entity, "__identifier"));
        level_part part = {.shape.keys = objects_joined(in->memory, keys, fields)};
        if (!read_entity(in, entity, layer->origin, &part.shape))
            level_spoil(&project->level, &part);
        part.shape.id = level_next_id(&project->level, part.shape.id);
        level_add_object(&project->level, &part, 1, entity, &path);
    }
}

/* ---- Cells ---- */

/* The element of a list whose `key` is that number, or NULL. */
static const cJSON *element_with(const cJSON *first, const char *key, double number) {
    while (first && number_or_nan(json_member(first, key)) != number)
        first = first->next;
    return first;
}

/* The element of a list in `defs` whose uid the layer has under `key`, or NULL. */
static const cJSON *definition(const ldtk_project *project, const char *list, const ldtk_layer *layer,
                               const char *key) {
    return element_with(member_first(json_member(project->file.root, "defs"), list), "uid",
                        number_or_nan(json_member(layer->value, key)));
}

static const cJSON *keys_of_value(const ldtk_project *project, const ldtk_layer *layer, uint32_t value) {
    const cJSON *values = member_first(definition(project, "layers", layer, "layerDefUid"), "intGridValues");
    cJSON *keys =
        new_keys(project->in->memory, layer, json_member(element_with(values, "value", value), "identifier"));
    member_new_number(project->in->memory, keys, "value", value);
    return keys;
}

/* NULL if the tile has no tag. */
static const cJSON *keys_of_tile(arena *memory, const ldtk_layer *layer, const cJSON *tileset,
                                 uint32_t tile) {
    cJSON *tags = json_new_object(memory, layer->value);
    for (const cJSON *tag = member_first(tileset, "enumTags"); tag; tag = tag->next)
        for (const cJSON *id = member_first(tag, "tileIds"); id; id = id->next)
            if (number_or_nan(id) == tile)
                add_tag(memory, tags, json_member(tag, "enumValueId"));
    if (!tags->child)
        return NULL;
    cJSON *keys = new_keys(memory, layer, NULL);
    member_new_number(memory, keys, "tile", tile);
    object_add(memory, keys, "tileset", or_empty_text(json_member(tileset, "identifier")));
    return objects_joined(memory, keys, tags);
}

static bool note_values(cell_layer *cells, problem *why) {
    cell_block block = {0};
    uint32_t *values = cells_start_block(cells, cells->value, "__cWid", "__cHei", &block);
    bool is_read = values && cells_read_list(cells->value, "intGridCsv", &block, values, why) &&
                   cells_note_block(cells, &block, values);
    free(values);
    return is_read;
}

/* A rule may nudge a tile off the grid; it belongs to the nearest cell. The value is one more than its id. */
static bool note_tile(cell_layer *cells, const cJSON *tile, problem *why) {
    collide_vec at;
    int32_t id;
    if (!member_point(tile, "px", &at, why) || !member_whole(tile, "t", 0, INT32_MAX, &id, why))
        return false;
    double column = round(at.x / cells->places.map.a), row = round(at.y / cells->places.map.d);
    if (fmax(fabs(column), fabs(row)) > MAX_CELL_PLACE)
        return member_expected(tile, "px", "a place in the level", why);
    return cells_note_block(cells, &(cell_block){(int32_t)column, (int32_t)row, 1, 1},
                            (uint32_t[]){(uint32_t)id + 1, 0});
}

static bool note_tiles(cell_layer *cells, const char *key, problem *why) {
    size_t index = 0;
    for (const cJSON *tile = member_first(cells->value, key); tile; tile = tile->next, index++)
        if (!note_tile(cells, tile, why)) {
            problem_in_item(why, index);
            return problem_in_key(why, key);
        }
    return true;
}

/* `tileset` is NULL for an IntGrid layer. */
static bool add_cells(ldtk_project *project, const ldtk_layer *layer, const cJSON *tileset) {
    reading *in = project->in;
    int32_t size;
    if (!member_whole(layer->value, "__gridSize", 1, INT32_MAX, &size, &in->why))
        return false;
    buffer name = {0};
    buffer_printf(&name, "%s/%s", member_text(layer->level, "identifier"),
                  member_text(layer->value, "__identifier"));
    cell_layer cells = {
        .file = &project->level,
        .name = arena_text(in->memory, name.bytes, name.length),
        .value = layer->value,
        .path = layer->path,
        .places = {.map = {size, 0, 0, size, layer->origin.x, layer->origin.y}, .box = {0, 0, size, size}}};
    buffer_free(&name);
    bool is_read =
        tileset ? note_tiles(&cells, "gridTiles", &in->why) && note_tiles(&cells, "autoLayerTiles", &in->why)
                : note_values(&cells, &in->why);
    for (size_t i = 0; is_read && i < cells.kind_count; i++) {
        cell_kind *kind = &cells.kinds[i];
        kind->parts = arena_take(in->memory, 1, sizeof *kind->parts);
        *kind->parts = (level_part){.shape.spec = collide_spec_rect(0, 0, size, size)};
        kind->parts->shape.keys = tileset ? keys_of_tile(in->memory, layer, tileset, kind->value - 1)
                                          : keys_of_value(project, layer, kind->value);
        kind->part_count = kind->parts->shape.keys != NULL;
    }
    if (is_read)
        cells_add(&cells);
    cells_free(&cells);
    return is_read;
}

/* ---- Layers, levels and worlds ---- */

static bool add_layer(ldtk_project *project, ldtk_layer layer) {
    enum {
        ENTITIES,
        INT_GRID
    };
    static const char *const types[] = {"Entities", "IntGrid", "Tiles", "AutoLayer"};
    problem *why = &project->in->why;
    bool has_cells = !member_is(layer.value, "__type", "Entities");
    bool is_wanted =
        level_wants_layer(&project->level, new_keys(project->in->memory, &layer, NULL), has_cells);
    collide_vec offset = {0, 0};
    size_t type;
    if (!member_choice(layer.value, "__type", types, COUNT_OF(types), &type, why) ||
        !member_optional_number(layer.value, "__pxTotalOffsetX", &offset.x, why) ||
        !member_optional_number(layer.value, "__pxTotalOffsetY", &offset.y, why))
        return !is_wanted;
    layer.origin = (collide_vec){layer.origin.x + offset.x, layer.origin.y + offset.y};
    const cJSON *tileset =
        type == INT_GRID ? NULL : definition(project, "tilesets", &layer, "__tilesetDefUid");
    if (type == ENTITIES)
        add_entities(project, &layer);
    else if (is_wanted && (type == INT_GRID || member_first(tileset, "enumTags")))
        return add_cells(project, &layer, tileset);
    return true;
}

static void add_layers(ldtk_project *project, ldtk_layer layer, const cJSON *holder, const json_step *outer) {
    if (!member_list(holder, "layerInstances", &layer.value, &project->in->why))
        source_refuse_stray(project->level.source, outer);
    for (json_step path = {outer, "layerInstances", 0}; layer.value;
         layer.value = layer.value->next, path.index++) {
        layer.path = &path;
        if (!add_layer(project, layer))
            source_refuse_stray(project->level.source, &path);
    }
}

/* A fault inside a level's own file is reported as one of that file. */
static bool add_level(ldtk_project *project, ldtk_layer layer, const json_step *path) {
    reading *in = project->in;
    const char *name = member_text(layer.level, "externalRelPath");
    if (!*name || !is_absent(json_member(layer.level, "layerInstances"))) {
        add_layers(project, layer, layer.level, path);
        return true;
    }
    const side_file *file = side_file_named(in, &project->file, &project->file, name);
    if (!json_member(file->root, "layerInstances")) {
        problem_set(&in->why, "%s %s", file->path, file->root ? "is no level" : file->fault);
        return problem_in_member(&in->why, layer.level, "externalRelPath");
    }
    place in_project = in->where;
    in->where = (place){file->path, file->first_line};
    add_layers(project, layer, file->root, NULL);
    in->where = in_project;
    return true;
}

/* A linear world saves each place as -1,-1; `next` is where the editor shows the next such level. */
static bool read_origin(const cJSON *world, const cJSON *level, collide_vec *next, collide_vec *origin,
                        problem *why) {
    const char *layout = member_text(world, "worldLayout");
    *origin = (collide_vec){0, 0};
    if (!member_optional_number(level, "worldX", &origin->x, why) ||
        !member_optional_number(level, "worldY", &origin->y, why))
        return false;
    if (origin->x != -1 || origin->y != -1 || names_equal(layout, "Free") || names_equal(layout, "GridVania"))
        return true;
    bool is_vertical = names_equal(layout, "LinearVertical");
    double length;
    if (!member_number(level, is_vertical ? "pxHei" : "pxWid", &length, why))
        return false;
    *origin = *next;
    *(is_vertical ? &next->y : &next->x) += length + LEVEL_SPACING;
    return true;
}

/* Worlds, and the depths of one, share their coordinates. */
static const space *space_of(arena *memory, const ldtk_layer *layer) {
    double depth = number_or_nan(json_member(layer->level, "worldDepth"));
    buffer name = {0};
    buffer_printf(&name, "%s%sdepth %g", member_text(layer->world, "identifier"), layer->world ? ", " : "",
                  fabs(depth) > 0 ? depth : 0);
    space *own = arena_take(memory, 1, sizeof *own);
    *own = space_of_level;
    own->world = arena_text(memory, name.bytes, name.length);
    buffer_free(&name);
    return own;
}

static bool add_edge(ldtk_project *project, const ldtk_layer *layer) {
    collide_vec size;
    if (!project->level.source->wants.edge)
        return true;
    if (!member_number(layer->level, "pxWid", &size.x, &project->in->why) ||
        !member_number(layer->level, "pxHei", &size.y, &project->in->why))
        return false;
    level_add_edge(&project->level, &(shape_input){.spec = collide_spec_rect(layer->origin.x, layer->origin.y,
                                                                             size.x, size.y)});
    return true;
}

static void place_level(ldtk_project *project, const cJSON *world, const cJSON *level, collide_vec *next,
                        const json_step *path) {
    const cJSON *first_world = member_first(project->file.root, "worlds");
    ldtk_layer layer = {.world = first_world && first_world->next ? world : NULL, .level = level};
    project->level.source->space =
        layer.world || project->has_depths ? space_of(project->in->memory, &layer) : &space_of_level;
    if (!read_origin(world, level, next, &layer.origin, &project->in->why) || !add_edge(project, &layer) ||
        !add_level(project, layer, path))
        source_refuse_stray(project->level.source, path);
}

static void add_world(ldtk_project *project, const cJSON *world, const json_step *outer) {
    const cJSON *level;
    collide_vec next = {0, 0};
    if (!member_list(world, "levels", &level, &project->in->why))
        source_refuse_stray(project->level.source, outer);
    project->has_depths = false;
    for (const cJSON *other = level; other; other = other->next)
        project->has_depths |= fabs(number_or_nan(json_member(other, "worldDepth"))) > 0;
    for (json_step path = {outer, "levels", 0}; level; level = level->next, path.index++)
        place_level(project, world, level, &next, &path);
}

/* Before 0.8 an entity had no size, and a grid was saved another way. */
static bool is_too_old(const char *version) {
    return strncmp(version, "0.", 2) == 0 && version[2] >= '0' && version[2] < '8' && !is_digit(version[3]);
}

void format_read_ldtk(scene_source *source, const cJSON *object) {
    ldtk_project project = {
        .level.source = source, .in = &source->in, .file = {.path = source->path, .root = object}};
    const cJSON *world = member_first(object, "worlds");
    if (is_too_old(member_text(object, "jsonVersion"))) {
        problem_set(&source->in.why,
                    "this project is from before LDtk 0.8; open it in LDtk and save it again");
        source_refuse_stray(source, NULL);
    } else if (is_level(object)) {
        place_level(&project, NULL, object, &(collide_vec){0, 0}, NULL);
    } else if (!world || member_first(object, "levels")) {
        add_world(&project, object, NULL);
    }
    for (json_step path = {NULL, "worlds", 0}; world; world = world->next, path.index++)
        add_world(&project, world, &path);
    level_close(&project.level);
}
