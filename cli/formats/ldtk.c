/* An LDtk project: its entities, and with --tiles its IntGrid cells, at their places in the world. */
#include <math.h>
#include <stdlib.h>

#include "formats/cells.h"
#include "formats/formats.h"
#include "formats/side_file.h"
#include "records/json.h"

enum {
    LEVEL_SPACING = 48 /* the gap that the editor shows between the levels of a linear world */
};

typedef struct ldtk_project {
    scene_source *source;
    side_file file;
    cell_budget budget;
    size_t entities;
    bool has_cells, has_tile_layer;
} ldtk_project;

/* A layer of a level. */
typedef struct ldtk_layer {
    const cJSON *world; /* NULL unless the project has several */
    const cJSON *level, *value;
    collide_vec origin;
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

/* Worlds, and the depths of one, share their coordinates; these keys tell them apart. */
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

static void add_entities(ldtk_project *project, const ldtk_layer *layer, const json_step *outer) {
    scene_source *source = project->source;
    arena *memory = source->in.memory;
    const cJSON *entity;
    if (!member_list(layer->value, "entityInstances", &entity, &source->in.why))
        source_refuse_stray(source, outer);
    for (json_step path = {outer, "entityInstances", 0}; entity; entity = entity->next, path.index++) {
        source->objects++;
        shape_input shape = {.keys = new_keys(memory, layer, json_member(entity, "__identifier"))};
        cJSON *fields = json_new_object(memory, entity);
        for (const cJSON *field = member_first(entity, "fieldInstances"); field; field = field->next)
            object_add_missing(memory, fields, member_text(field, "__identifier"),
                               json_member(field, "__value"));
        bool is_read = read_entity(&source->in, entity, layer->origin, &shape);
        shape.id = cells_stable_id(&source->in, shape.id, ++project->entities);
        shape.keys = objects_joined(memory, shape.keys, fields);
        if (is_read)
            source_add(source, &shape, entity, &path);
        else
            source_refuse(source, shape.id, &path);
    }
}

/* The element of a list whose `key` is that number, or NULL. */
static const cJSON *element_with(const cJSON *first, const char *key, double number) {
    while (first && number_or_nan(json_member(first, key)) != number)
        first = first->next;
    return first;
}

static void add_kinds(ldtk_project *project, const ldtk_layer *layer, double size, cell_layer *cells) {
    arena *memory = project->source->in.memory;
    const cJSON *definition = element_with(member_first(json_member(project->file.root, "defs"), "layers"),
                                           "uid", number_or_nan(json_member(layer->value, "layerDefUid")));
    const shape_input square = {.spec = collide_spec_rect(0, 0, size, size)};
    for (size_t i = 0; i < cells->kind_count; i++) {
        cell_kind *kind = &cells->kinds[i];
        const cJSON *named = element_with(member_first(definition, "intGridValues"), "value", kind->value);
        cJSON *keys = new_keys(memory, layer, json_member(named, "identifier"));
        member_new_number(memory, keys, "value", kind->value);
        kind->keys = keys;
        kind->parts = &square;
        kind->part_count = 1;
    }
    cells->places.map = (collide_affine){size, 0, 0, size, layer->origin.x, layer->origin.y};
    cells_add(cells);
}

static void add_cells(ldtk_project *project, const ldtk_layer *layer, const json_step *path) {
    scene_source *source = project->source;
    problem *why = &source->in.why;
    for (const cJSON *item = member_first(layer->value, "intGridCsv"); item && !project->has_cells;
         item = item->next)
        project->has_cells = number_or_nan(item) != 0;
    if (!source->in.options.tiles)
        return;
    buffer name = {0};
    buffer_printf(&name, "%s/%s", member_text(layer->level, "identifier"),
                  member_text(layer->value, "__identifier"));
    cell_layer cells = {.source = source,
                        .budget = &project->budget,
                        .name = buffer_text(&name),
                        .value = layer->value,
                        .path = path};
    cell_block block = {0};
    int32_t size;
    if (member_whole(layer->value, "__gridSize", 1, INT32_MAX, &size, why) &&
        cells_start_block(&cells, layer->value, "__cWid", "__cHei", &block) &&
        cells_read_list(layer->value, "intGridCsv", &block, why) && cells_note_block(&cells, &block))
        add_kinds(project, layer, size, &cells);
    else
        source_refuse_stray(source, path);
    free(block.values);
    cells_free(&cells);
    buffer_free(&name);
}

static void add_layer(ldtk_project *project, ldtk_layer layer, const json_step *path) {
    enum {
        ENTITIES,
        INT_GRID
    };
    static const char *const types[] = {"Entities", "IntGrid", "Tiles", "AutoLayer"};
    scene_source *source = project->source;
    collide_vec offset = {0, 0};
    size_t type;
    if (!member_choice(layer.value, "__type", types, COUNT_OF(types), &type, &source->in.why) ||
        !member_optional_number(layer.value, "__pxTotalOffsetX", &offset.x, &source->in.why) ||
        !member_optional_number(layer.value, "__pxTotalOffsetY", &offset.y, &source->in.why)) {
        source_refuse_stray(source, path);
        return;
    }
    layer.origin = (collide_vec){layer.origin.x + offset.x, layer.origin.y + offset.y};
    if (type == ENTITIES)
        add_entities(project, &layer, path);
    else if (type == INT_GRID)
        add_cells(project, &layer, path);
    else
        project->has_tile_layer |= member_first(layer.value, "gridTiles") != NULL;
}

static void add_layers(ldtk_project *project, ldtk_layer layer, const cJSON *holder, const json_step *outer) {
    if (!member_list(holder, "layerInstances", &layer.value, &project->source->in.why))
        source_refuse_stray(project->source, outer);
    for (json_step path = {outer, "layerInstances", 0}; layer.value;
         layer.value = layer.value->next, path.index++)
        add_layer(project, layer, &path);
}

/* A fault inside a level's own file is reported as one of that file. */
static void add_level(ldtk_project *project, ldtk_layer layer, const json_step *path) {
    reading *in = &project->source->in;
    const char *name = member_text(layer.level, "externalRelPath");
    if (!*name || !is_absent(json_member(layer.level, "layerInstances"))) {
        add_layers(project, layer, layer.level, path);
        return;
    }
    const side_file *file = side_file_named(in, &project->file, &project->file, name);
    if (!file->root) {
        json_refuse(json_member(layer.level, "externalRelPath"), &in->why, "%s %s", file->path, file->fault);
        problem_in_key(&in->why, "externalRelPath");
        source_refuse_stray(project->source, path);
        return;
    }
    place in_project = in->where;
    in->where = (place){file->path, file->first_line};
    add_layers(project, layer, file->root, NULL);
    in->where = in_project;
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

static void place_level(ldtk_project *project, const cJSON *world, const cJSON *level, collide_vec *next,
                        const json_step *path) {
    const cJSON *first_world = member_first(project->file.root, "worlds");
    ldtk_layer layer = {.world = first_world && first_world->next ? world : NULL, .level = level};
    if (read_origin(world, level, next, &layer.origin, &project->source->in.why))
        add_level(project, layer, path);
    else
        source_refuse_stray(project->source, path);
}

static void add_world(ldtk_project *project, const cJSON *world, const json_step *outer) {
    const cJSON *level;
    collide_vec next = {0, 0};
    if (!member_list(world, "levels", &level, &project->source->in.why))
        source_refuse_stray(project->source, outer);
    for (json_step path = {outer, "levels", 0}; level; level = level->next, path.index++)
        place_level(project, world, level, &next, &path);
}

/* Before 0.8 an entity had no size, and a grid was saved another way. */
static bool is_too_old(const char *version) {
    return strncmp(version, "0.", 2) == 0 && version[2] >= '0' && version[2] < '8' && !is_digit(version[3]);
}

void format_read_ldtk(scene_source *source, const cJSON *object) {
    ldtk_project project = {.source = source, .file = {.path = source->path, .root = object}};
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
    if (project.has_cells && !source->in.options.tiles)
        cells_warn_unread(source, "IntGrid cells");
    else if (project.has_tile_layer && !project.has_cells && source->in.options.tiles)
        report_warning(
            source->in.log, (place){source->path, 0},
            "--tiles reads only IntGrid layers, and this project has its tiles in layers of the type Tiles");
}
