/* Asks the tests about a level's layers and objects, and reads blocks of cells into runs. */
#include "formats/level/level.h"

enum {
    BYTES_OF_RUN = 128 /* roughly, with the tile that it becomes */
};

/* A parser's message may quote the text, and the file may be any that the user can read. */
static void load(task *in, side_file *file) {
    cJSON *holder = json_new(in->memory, NULL, NULL, cJSON_Raw);
    size_t first_line = 0;
    slice text = text_of_side_file(in, file->path, &first_line);
    holder->valuestring = arena_text(in->memory, slice_of(file->path));
    holder->valuedouble = (double)first_line;
    TRY (in) {
        const cJSON *root = *text.start == '<' ? tiled_from_xml(in, holder, xml_parse(in, holder, text))
                                               : json_parse(in, text, holder, false);
        file->root = json_require(in, root, cJSON_Object, "");
    } else if (strcmp(in->why.cause, NEEDS_EXPAT) == 0) {
        refuse(in, NULL, "cannot be read: %s", in->why.cause);
    } else {
        refuse(in, NULL, "cannot be read: line %zu is not valid XML, nor a JSON object", in->why.where.line);
    }
}

side_file *side_file_named(level_file *file, const char *from, const char *name) {
    task *in = file->in;
    entry *known =
        dictionary_add(in->memory, &file->side_files, slice_of(path_beside(in->memory, from, name)));
    if (known->value)
        return known->value;
    known->value = NEW(in->memory, side_file, .path = known->key);
    TRY (in)
        load(in, known->value);
    else
        ((side_file *)known->value)->fault = in->why.cause;
    return known->value;
}

bool level_splits_by(const level_file *file, const char *key, bool or_compares) {
    const source_request *wants = file->source->wants;
    for (size_t i = 0; wants->choice && i < file->in->given->uses.count; i++) {
        const key_use *use = &file->in->given->uses.items[i];
        if (names_equal(use->key, key) &&
            (use->splits || (or_compares && use->sides & wants->sides && use->test > IS_TRUE &&
                             strcmp(use->value, "null") != 0)))
            return true;
    }
    return false;
}

bool cells_are_told_apart(const level_file *file) {
    return level_splits_by(file, "cell", true) ||
           (file->in->given->tiles && level_splits_by(file, "id", true));
}

const cJSON *cell_keys(arena *memory, int32_t column, int32_t row, const cJSON *keys) {
    char room[32], *end = room + sizeof room, *start = spell_whole_before(end, row);
    *--start = ',';
    cJSON *own = json_new(memory, NULL, NULL, cJSON_Object);
    json_add_text(memory, own, "cell", (slice){spell_whole_before(start, column), end});
    return objects_joined(memory, own, keys);
}

bool level_wants_layer(const level_file *file, const cJSON *keys, bool has_cells) {
    buffer only = {.memory = file->in->memory};
    keys = has_cells ? cell_keys(only.memory, 0, 0, keys) : keys;
    FOR_EACH (key, keys)
        if (is_among(key->string,
                     cells_are_told_apart(file) ? "layer level world" : "cell layer level world"))
            buffer_printf(&only, "%s ", key->string);
    return !file->source->wants->tested ||
           source_sides(file->source, &(shape_input){.keys = keys}, buffer_text(&only));
}

bool cells_refuse_part(const level_file *file, const level_part *part) {
    shape_input probe = part->shape;
    probe.keys = cell_keys(file->in->memory, 0, 0, probe.keys);
    return !level_splits_by(file, "cell", true) && !level_splits_by(file, "id", true) &&
           !level_splits_by(file, "tile", true) && !level_splits_by(file, "gid", true) &&
           !source_sides(file->source, &probe, NULL);
}

ident level_begin_object(level_file *file, const cJSON *id) {
    shape_input *pending = source_begin(file->source);
    file->objects++;
    pending->id = json_id(file->in, id);
    return id_or_position(file->in->memory, pending->id, file->objects);
}

void level_add_object(level_file *file, const cJSON *at, ident id, level_part *parts, size_t count) {
    scene_source *source = file->source;
    for (size_t i = 0; i < count; i++) {
        source->pending.id = parts[i].shape.id = id;
        unsigned sides = source_sides(source, &parts[i].shape, NULL);
        if (sides && parts[i].why) {
            file->in->why = *parts[i].why;
            source_refuse(source);
        } else if (sides) {
            source_add(source, at, &parts[i].shape)->sides = sides;
            source->last->part = count > 1 ? i + 1 : 0;
        }
    }
}

void level_add_edge(level_file *file, const shape_input *area) {
    source_add(file->source, NULL, area)->is_edge = true;
    file->source->last->sides = SIDE_A;
}

void level_close(level_file *file) {
    buffer names = {.memory = file->in->memory};
    for (size_t i = 0; i < file->untested.count; i++)
        buffer_printf(&names, "%s\"%s\"", i ? ", " : "", SHOWN(file->untested.items[i]->key));
    if (file->untested.count > 1 && file->has_bare_cells) {
        report(file->in, file->in->where, "say which tile layers are solid, as with -a layer=NAME: it has %s",
               names.bytes);
        file->source->is_refused = true;
    }
    /* So that cell=null and tile=null are no misspellings, even in a level that lacks cells or objects. */
    cJSON *no_tile = json_new(names.memory, NULL, NULL, cJSON_Object);
    json_add_new(names.memory, no_tile, "tile", cJSON_NULL);
    for (int has_cell = 0; has_cell < 2 && file->source->wants->tested; has_cell++)
        source_sides(file->source,
                     &(shape_input){.keys = has_cell ? cell_keys(names.memory, 0, 0, NULL) : no_tile},
                     "cell tile");
    arena_free(&file->scratch);
}

/* ---- Blocks ---- */

void cells_spend(const cell_layer *layer, double bytes) {
    if ((double)layer->file->bytes + bytes > ldexp(MAX_CELL_MEBIBYTES, 20))
        refuse(layer->file->in, layer->value,
               "the filled cells would take the file beyond the limit of %d MiB in memory",
               MAX_CELL_MEBIBYTES);
    layer->file->bytes += (uint64_t)bytes;
}

uint32_t *cells_start_block(cell_layer *layer, const cJSON *object, const char *width, const char *height,
                            cell_block *block) {
    level_file *file = layer->file;
    block->width = member_whole(file->in, object, width, 0, INT32_MAX);
    block->height = member_whole(file->in, object, height, 0, INT32_MAX);
    if ((uint64_t)block->width * (uint64_t)block->height > MAX_CELLS - file->cells)
        refuse(file->in, layer->value, "%ld by %ld cells take the file beyond the limit of %d cells",
               (long)block->width, (long)block->height, MAX_CELLS);
    file->cells += cells_in(block);
    return arena_take(&file->scratch, cells_in(block) + 1, sizeof(uint32_t));
}

void cells_check_count(task *in, const cJSON *at, const cell_block *block, size_t count) {
    if (count == SIZE_MAX)
        refuse(in, at, "has more than the %ld by %ld cells that it should have", (long)block->width,
               (long)block->height);
    if (count != cells_in(block))
        refuse(in, at, "has %zu cells, but %ld by %ld are %zu", count, (long)block->width,
               (long)block->height, cells_in(block));
}

uint32_t cell_value(task *in, const cJSON *value) {
    double number = number_or_nan(value);
    if (number < 0 || number > UINT32_MAX || number != floor(number))
        json_expected(in, value, "an unsigned 32-bit number");
    return (uint32_t)number;
}

void cells_read_list(task *in, const cJSON *list, const cell_block *block, uint32_t *values) {
    cells_check_count(in, list, block,
                      (size_t)cJSON_GetArraySize(json_require(in, list, cJSON_Array, "a list")));
    FOR_EACH (item, list)
        *values++ = cell_value(in, item);
}

static void note_run(cell_layer *layer, cell_block at, uint32_t value) {
    arena *memory = &layer->file->scratch;
    uint32_t kind = layer->runs.count > 0 ? LAST(layer->runs).kind : 0;
    if (layer->runs.count == 0 || layer->kinds.items[kind].value != value)
        kind = dictionary_add(memory, &layer->values, BYTES_OF(value))->number;
    if (kind >= MAX_CELL_VALUES) {
        layer->runs.count = 0;
        refuse(layer->file->in, layer->value, "the layer is beyond the limit of %d different values",
               MAX_CELL_VALUES);
    }
    if (kind == layer->kinds.count)
        APPEND(memory, layer->kinds, (cell_kind){.value = value, .first = at});
    layer->kinds.items[kind].count += (size_t)at.width;
    APPEND(memory, layer->runs, (cell_run){at.column, at.row, at.width, kind});
}

void cells_note_block(cell_layer *layer, const cell_block *block, const uint32_t *values) {
    size_t runs = 0, count = cells_in(block);
    for (size_t i = 0; i < count; i++)
        runs += values[i] != 0 && (i == 0 || values[i] != values[i - 1]);
    cells_spend(layer, (double)runs * BYTES_OF_RUN);
    for (int32_t row = 0; count > 0 && row < block->height; row++, values += block->width) {
        for (int32_t start = 0, end = 1; start < block->width; start = end++) {
            while (end < block->width && values[end] == values[start])
                end++;
            if (values[start] != 0)
                note_run(layer, (cell_block){block->column + start, block->row + row, end - start, 1},
                         values[start]);
        }
    }
}
