/* Asks the tests about a level's layers and objects, and reads blocks of cells into runs. */
#include "formats/level/level.h"

#include <math.h>
#include <stdlib.h>

#include "formats/level/solid.h"

enum {
    BYTES_OF_RUN = 128 /* roughly, with the tile that it becomes */
};

void level_spoil(level_file *file, level_part *part) {
    part->why = arena_take(file->source->in.memory, 1, sizeof *part->why);
    *part->why = file->source->in.why;
}

static bool tells_apart_by(const scene_source *source, const char *key) {
    return names_include(source->wants.compared_keys, key) || names_include(source->wants.split_keys, key);
}

bool cells_are_told_apart(const level_file *file) {
    const scene_source *source = file->source;
    return tells_apart_by(source, "cell") || (source->in.options.tiles && tells_apart_by(source, "id"));
}

const cJSON *cell_keys(arena *memory, int32_t column, int32_t row, const cJSON *keys) {
    char room[32], *end = room + sizeof room, *start = spell_whole_before(end, row);
    *--start = ',';
    cJSON *own = json_new_object(memory, keys);
    member_new_text(memory, own, "cell", (slice){spell_whole_before(start, column), end});
    return objects_joined(memory, own, keys);
}

static unsigned sides_by(const level_file *file, const shape_input *probe, const char *const *only) {
    return source_sides(file->source, &(scene_item){.input = *probe, .type_is_class = file->type_is_class},
                        only);
}

static unsigned level_sides(const level_file *file, const shape_input *probe) {
    return sides_by(file, probe, NULL);
}

bool level_wants_layer(const level_file *file, const cJSON *keys, bool has_cells) {
    static const char *const shared[] = {"cell", "layer", "level", "world", NULL};
    const char *only[COUNT_OF(shared)] = {NULL}, **key = only;
    if (!file->source->wants.tested)
        return true;
    if (has_cells)
        keys = cell_keys(file->source->in.memory, 0, 0, keys);
    for (const char *const *name = shared + cells_are_told_apart(file); *name; name++)
        if (json_member(keys, *name))
            *key++ = *name;
    return sides_by(file, &(shape_input){.keys = keys}, only) != 0;
}

bool cells_refuse_part(const level_file *file, const level_part *part) {
    shape_input probe = part->shape;
    probe.keys = cell_keys(file->source->in.memory, 0, 0, probe.keys);
    return !cells_are_told_apart(file) && !tells_apart_by(file->source, "id") &&
           !tells_apart_by(file->source, "tile") && !tells_apart_by(file->source, "gid") &&
           !level_sides(file, &probe);
}

ident level_next_id(level_file *file, ident own) {
    position_text spelt;
    file->objects++;
    return own.text ? own : ident_copy(file->source->in.memory, id_or_position(own, file->objects, &spelt));
}

void level_add_object(level_file *file, const level_part *parts, size_t count, const cJSON *value,
                      const json_step *path) {
    scene_source *source = file->source;
    source->objects++;
    for (size_t i = 0; i < count; i++) {
        unsigned sides = level_sides(file, &parts[i].shape);
        if (sides && parts[i].why) {
            source->in.why = *parts[i].why;
            source_refuse(source, parts[i].shape.id, path);
        } else if (sides) {
            scene_item *item = source_add(source, &parts[i].shape, value, path);
            item->sides = sides;
            item->type_is_class = file->type_is_class;
            item->part = count > 1 ? i + 1 : 0;
        }
    }
}

void level_add_edge(level_file *file, const shape_input *area) {
    scene_item *item = source_add(file->source, area, NULL, NULL);
    item->is_edge = true;
    item->sides = SIDE_A;
}

void level_close(level_file *file) {
    scene_source *source = file->source;
    if (file->untested.count > 1 && file->has_bare_cells) {
        problem_set(&source->in.why, "say which tile layers are solid, as with -a layer=NAME: it has %s",
                    buffer_text(&file->untested_names));
        source_refuse_stray(source, NULL);
        source->is_refused = true;
    }
    /* So that cell=null is no misspelling, even in a level that lacks cells or objects. */
    for (int has_cell = 0; has_cell < 2 && source->wants.tested; has_cell++)
        sides_by(file, &(shape_input){.keys = has_cell ? cell_keys(source->in.memory, 0, 0, NULL) : NULL},
                 (const char *[]){"cell", NULL});
    numbering_free(&file->untested);
    buffer_free(&file->untested_names);
}

/* ---- Blocks ---- */

bool cells_can_afford(const cell_layer *layer, double bytes) {
    level_file *file = layer->file;
    if ((double)file->bytes + bytes > ldexp(MAX_CELL_MEBIBYTES, 20))
        return json_refuse(layer->value, &file->source->in.why,
                           "the filled cells would take the file beyond the limit of %d MiB in memory",
                           MAX_CELL_MEBIBYTES);
    file->bytes += (uint64_t)bytes;
    return true;
}

uint32_t *cells_start_block(cell_layer *layer, const cJSON *object, const char *width, const char *height,
                            cell_block *block) {
    problem *why = &layer->file->source->in.why;
    if (!member_whole(object, width, 0, INT32_MAX, &block->width, why) ||
        !member_whole(object, height, 0, INT32_MAX, &block->height, why))
        return NULL;
    uint64_t count = (uint64_t)block->width * (uint64_t)block->height;
    if (count > MAX_CELLS - layer->file->cells) {
        json_refuse(layer->value, why, "%ld by %ld cells take the file beyond the limit of %d cells",
                    (long)block->width, (long)block->height, MAX_CELLS);
        return NULL;
    }
    layer->file->cells += count;
    return must_allocate(cells_in(block) + 1, sizeof(uint32_t));
}

bool cells_check_count(const cell_block *block, size_t count, problem *why) {
    if (count == SIZE_MAX)
        return problem_set(why, "has more than the %ld by %ld cells that it should have", (long)block->width,
                           (long)block->height);
    return count == cells_in(block) || problem_set(why, "has %zu cells, but %ld by %ld are %zu", count,
                                                   (long)block->width, (long)block->height, cells_in(block));
}

bool cells_read_list(const cJSON *object, const char *key, const cell_block *block, uint32_t *values,
                     problem *why) {
    const cJSON *item;
    if (!member_list(object, key, &item, why))
        return false;
    size_t count = 0;
    for (; item; item = item->next, count++) {
        uint32_t value = 0;
        if (!json_read_unsigned(item, &value, why)) {
            problem_in_item(why, count);
            return problem_in_key(why, key);
        }
        if (count < cells_in(block))
            values[count] = value;
    }
    return cells_check_count(block, count, why) || problem_in_member(why, object, key);
}

static void note_run(cell_layer *layer, cell_block at, uint32_t value) {
    uint32_t kind = layer->run_count > 0 ? layer->runs[layer->run_count - 1].kind : 0;
    if (layer->run_count == 0 || layer->kinds[kind].value != value)
        kind = numbering_add(&layer->values, slice_of_bytes(&value, sizeof value));
    if (kind == layer->kind_count) {
        layer->kinds = must_extend(layer->kinds, kind, sizeof *layer->kinds);
        layer->kinds[layer->kind_count++] = (cell_kind){.value = value, .first = at};
    }
    layer->kinds[kind].count += (size_t)at.width;
    layer->runs = must_extend(layer->runs, layer->run_count, sizeof *layer->runs);
    layer->runs[layer->run_count++] = (cell_run){at.column, at.row, at.width, kind};
}

bool cells_note_block(cell_layer *layer, const cell_block *block, const uint32_t *values) {
    size_t runs = 0, count = cells_in(block);
    for (size_t i = 0; i < count; i++)
        runs += values[i] != 0 && values[i] != values[i + 1];
    if (!cells_can_afford(layer, (double)runs * BYTES_OF_RUN))
        return false;
    for (int32_t row = 0; count > 0 && row < block->height; row++, values += block->width) {
        for (int32_t start = 0, end = 1; start < block->width; start = end++) {
            while (end < block->width && values[end] == values[start])
                end++;
            if (values[start] != 0)
                note_run(layer, (cell_block){block->column + start, block->row + row, end - start, 1},
                         values[start]);
            if (layer->kind_count > MAX_CELL_VALUES) {
                layer->run_count = 0;
                return json_refuse(layer->value, &layer->file->source->in.why,
                                   "the layer is beyond the limit of %d different values", MAX_CELL_VALUES);
            }
        }
    }
    return true;
}

void cells_free(cell_layer *layer) {
    free(layer->runs);
    free(layer->kinds);
    numbering_free(&layer->values);
}
