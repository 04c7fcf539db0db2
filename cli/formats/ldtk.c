/* An LDtk project: its entities, its IntGrid cells and its tagged tiles, at their places in the world. */
#include "formats/level/level.h"

enum {
    LEVEL_SPACING = 48 /* the gap that the editor shows between the levels of a linear world */
};

typedef struct ldtk_reader {
    level_file file;
    task *in;
    const cJSON *root, *world, *level, *layer; /* the current ones */
    bool has_worlds, has_depths;               /* several; the second in the current world */
    collide_vec origin;                        /* of the level */
    collide_vec next;                          /* where the editor shows the next level of a linear world */
} ldtk_reader;

static bool is_level(const cJSON *object) {
    return json_member(object, "layerInstances") && json_member(object, "pxWid");
}

bool format_is_ldtk(const cJSON *object) {
    if (json_member(object, "bbox")) /* a COCO box may have any other keys */
        return false;
    return member_is(json_member(object, "__header__"), "app", "LDtk") ||
           (json_member(object, "jsonVersion") && json_member(object, "levels")) || is_level(object);
}

static double depth_of(const cJSON *level) {
    double depth = number_or_nan(json_member(level, "worldDepth"));
    return fabs(depth) > 0 ? depth : 0;
}

static cJSON *new_keys(const ldtk_reader *at, const char *name) {
    arena *memory = at->in->memory;
    cJSON *keys = json_new(memory, NULL, NULL, cJSON_Object);
    json_add_text(memory, keys, "layer", slice_of(member_text(at->layer, "__identifier")));
    json_add_text(memory, keys, "name", slice_of(name));
    json_add_text(memory, keys, "level", slice_of(member_text(at->level, "identifier")));
    json_add_missing(memory, keys, "world", at->has_worlds ? json_member(at->world, "identifier") : NULL);
    if (depth_of(at->level) != 0)
        json_add_number(memory, keys, "world_depth", depth_of(at->level));
    return keys;
}

static void add_tag(arena *memory, cJSON *keys, const cJSON *tag) {
    if (cJSON_IsString(tag))
        json_add_missing(memory, keys, tag->valuestring, &(cJSON){.type = cJSON_True});
}

/* `px` is where the pivot lies, and the pivot is a fraction of the size. */
static void add_entity(ldtk_reader *at, const cJSON *entity, collide_vec origin) {
    task *in = at->in;
    cJSON *fields = json_new(in->memory, NULL, NULL, cJSON_Object);
    FOR_EACH (field, json_member(entity, "fieldInstances"))
        json_add_missing(in->memory, fields, member_text(field, "__identifier"),
                         json_member(field, "__value"));
    FOR_EACH (tag, json_member(entity, "__tags"))
        add_tag(in->memory, fields, tag);
    level_part *part = NEW(
        in->memory, level_part,
        .shape.keys = objects_joined(in->memory, new_keys(at, member_text(entity, "__identifier")), fields));
    TRY (in) {
        part->shape.id = level_begin_object(&at->file, json_member(entity, "iid"));
        collide_vec px = json_point(in, member(in, entity, "px")),
                    pivot = json_point(in, member(in, entity, "__pivot"));
        double width = member_number(in, entity, "width"), height = member_number(in, entity, "height");
        part->shape.spec = collide_spec_rect(origin.x + px.x - pivot.x * width,
                                             origin.y + px.y - pivot.y * height, width, height);
    } else {
        part->why = COPY(in->memory, &in->why, 1);
    }
    level_add_object(&at->file, entity, part->shape.id, part, 1);
}

/* ---- Cells ---- */

/* The element of a list whose `key` is that number, or NULL. */
static const cJSON *element_with(const cJSON *list, const char *key, double number) {
    FOR_EACH (element, list)
        if (number_or_nan(json_member(element, key)) == number)
            return element;
    return NULL;
}

/* The element of a list in `defs` whose uid the layer has under `key`, or NULL. */
static const cJSON *definition(const ldtk_reader *at, const char *list, const char *key) {
    return element_with(json_member(json_member(at->root, "defs"), list), "uid",
                        number_or_nan(json_member(at->layer, key)));
}

static const cJSON *keys_of_value(const ldtk_reader *at, uint32_t value) {
    const cJSON *values = json_member(definition(at, "layers", "layerDefUid"), "intGridValues");
    cJSON *keys = new_keys(at, member_text(element_with(values, "value", value), "identifier"));
    json_add_number(at->in->memory, keys, "value", value);
    return keys;
}

/* NULL if the tile has no tag. */
static const cJSON *keys_of_tile(const ldtk_reader *at, const cJSON *tileset, uint32_t tile) {
    arena *memory = at->in->memory;
    cJSON *tags = json_new(memory, NULL, NULL, cJSON_Object), *keys = new_keys(at, "");
    FOR_EACH (tag, json_member(tileset, "enumTags"))
        FOR_EACH (id, json_member(tag, "tileIds"))
            if (number_or_nan(id) == tile)
                add_tag(memory, tags, json_member(tag, "enumValueId"));
    json_add_number(memory, keys, "tile", tile);
    json_add_text(memory, keys, "tileset", slice_of(member_text(tileset, "identifier")));
    return tags->child ? objects_joined(memory, keys, tags) : NULL;
}

/* A rule may nudge a tile off the grid; it belongs to the nearest cell. The value is one more than its id. */
static void note_tiles(task *in, cell_layer *cells, const char *key) {
    FOR_EACH (tile, json_member(cells->value, key)) {
        collide_vec px = json_point(in, member(in, tile, "px"));
        uint32_t value = (uint32_t)member_whole(in, tile, "t", 0, INT32_MAX) + 1;
        double column = round(px.x / cells->places.map.a), row = round(px.y / cells->places.map.d);
        if (fmax(fabs(column), fabs(row)) > MAX_CELL_PLACE)
            json_expected(in, json_member(tile, "px"), "a place in the level");
        cells_note_block(cells, &(cell_block){(int32_t)column, (int32_t)row, 1, 1}, &value);
    }
}

/* `tileset` is NULL for an IntGrid layer. */
static void add_cells(ldtk_reader *at, collide_vec origin, const cJSON *tileset) {
    task *in = at->in;
    double size = member_whole(in, at->layer, "__gridSize", 1, INT32_MAX);
    cell_layer cells = {&at->file,
                        arena_printf(in->memory, "%s/%s", member_text(at->level, "identifier"),
                                     member_text(at->layer, "__identifier")),
                        at->layer,
                        .places = {.map = {size, 0, 0, size, origin.x, origin.y}, .box = {0, 0, size, size}}};
    if (tileset) {
        note_tiles(in, &cells, "gridTiles");
        note_tiles(in, &cells, "autoLayerTiles");
    } else {
        cell_block block = {0};
        uint32_t *values = cells_start_block(&cells, at->layer, "__cWid", "__cHei", &block);
        cells_read_list(in, member(in, at->layer, "intGridCsv"), &block, values);
        cells_note_block(&cells, &block, values);
    }
    for (size_t i = 0; i < cells.kinds.count; i++) {
        cell_kind *kind = &cells.kinds.items[i];
        const cJSON *keys =
            tileset ? keys_of_tile(at, tileset, kind->value - 1) : keys_of_value(at, kind->value);
        kind->parts =
            NEW(in->memory, level_part, .shape = {collide_spec_rect(0, 0, size, size), .keys = keys});
        kind->part_count = keys != NULL;
    }
    cells_add(&cells);
}

/* ---- Layers, levels and worlds ---- */

static void read_layer(ldtk_reader *at, bool is_wanted) {
    enum {
        ENTITIES,
        INT_GRID
    };
    task *in = at->in;
    if (json_is_blank(json_member(at->layer, "__type")))
        json_expected(in, member(in, at->layer, "__type"), "the kind of layer");
    int type = member_choice(in, at->layer, "__type", "Entities IntGrid Tiles AutoLayer");
    collide_vec origin = {at->origin.x + member_number_or(in, at->layer, "__pxTotalOffsetX", 0),
                          at->origin.y + member_number_or(in, at->layer, "__pxTotalOffsetY", 0)};
    const cJSON *tileset = type == INT_GRID ? NULL : definition(at, "tilesets", "__tilesetDefUid");
    FOR_EACH (entity, type == ENTITIES ? member_list(in, at->layer, "entityInstances") : NULL)
        add_entity(at, entity, origin);
    if (is_wanted && (type == INT_GRID || first_child(json_member(tileset, "enumTags"))))
        add_cells(at, origin, tileset);
}

static void add_layer(ldtk_reader *at) {
    const bool is_wanted =
        level_wants_layer(&at->file, new_keys(at, ""), !member_is(at->layer, "__type", "Entities"));
    TRY (at->in)
        read_layer(at, is_wanted);
    else if (is_wanted)
        source_refuse_stray(at->file.source);
}

/* A linear world saves each place as -1,-1. */
static collide_vec read_origin(ldtk_reader *at) {
    const char *layout = member_text(at->world, "worldLayout");
    collide_vec origin = {member_number_or(at->in, at->level, "worldX", 0),
                          member_number_or(at->in, at->level, "worldY", 0)};
    if (origin.x != -1 || origin.y != -1 || is_among(layout, "Free GridVania"))
        return origin;
    bool is_vertical = names_equal(layout, "LinearVertical");
    origin = at->next;
    *(is_vertical ? &at->next.y : &at->next.x) +=
        member_number(at->in, at->level, is_vertical ? "pxHei" : "pxWid") + LEVEL_SPACING;
    return origin;
}

/* Worlds, and the depths of one, share their coordinates. */
static void read_level(ldtk_reader *at) {
    task *in = at->in;
    const cJSON *holder = at->level;
    const char *name = member_text(holder, "externalRelPath"),
               *world = at->has_worlds ? member_text(at->world, "identifier") : "";
    at->file.source->space = !at->has_worlds && !at->has_depths
                                 ? &space_of_level
                                 : NEW(in->memory, space, SPACE_LEVEL,
                                       .world = arena_printf(in->memory, "%s%sdepth %g", world,
                                                             at->has_worlds ? ", " : "", depth_of(holder)));
    at->origin = read_origin(at);
    if (at->file.source->wants->edge)
        level_add_edge(&at->file,
                       &(shape_input){.spec = collide_spec_rect(at->origin.x, at->origin.y,
                                                                member_number(in, holder, "pxWid"),
                                                                member_number(in, holder, "pxHei"))});
    if (*name && is_absent(json_member(holder, "layerInstances"))) {
        const side_file *file = side_file_named(&at->file, in->where.file, name);
        if (!json_member(holder = file->root, "layerInstances"))
            refuse(in, json_member(at->level, "externalRelPath"), "%s %s", file->path,
                   holder ? "is no level" : file->fault);
    }
    for (at->layer = member_list(in, holder, "layerInstances")->child; at->layer; at->layer = at->layer->next)
        add_layer(at);
}

static void add_level(ldtk_reader *at, const cJSON *level) {
    at->level = level;
    TRY (at->in)
        read_level(at);
    else
        source_refuse_stray(at->file.source);
}

static void add_world(ldtk_reader *at, const cJSON *world) {
    at->world = world;
    at->next = (collide_vec){0, 0};
    at->has_depths = false;
    FOR_EACH (level, json_member(world, "levels"))
        at->has_depths |= depth_of(level) != 0;
    TRY (at->in) {
        FOR_EACH (level, member_list(at->in, world, "levels"))
            add_level(at, level);
    } else {
        source_refuse_stray(at->file.source);
    }
}

/* Before 0.8 an entity had no size, and a grid was saved another way. */
void format_read_ldtk(scene_source *source, const cJSON *object) {
    const char *version = member_text(object, "jsonVersion");
    const cJSON *worlds = json_member(object, "worlds");
    ldtk_reader at = {
        {source, .in = source->in}, source->in, object, .has_worlds = cJSON_GetArraySize(worlds) > 1};
    if (strncmp(version, "0.", 2) == 0 && version[2] >= '0' && version[2] < '8' && !is_digit(version[3]))
        refuse(at.in, NULL, "this project is from before LDtk 0.8; open it in LDtk and save it again");
    if (is_level(object))
        add_level(&at, object);
    else if (!first_child(worlds) || first_child(json_member(object, "levels")))
        add_world(&at, object);
    FOR_EACH (world, worlds)
        add_world(&at, world);
    level_close(&at.file);
}
