#include "formats/cells.h"

#include <math.h>
#include <stdlib.h>

#include "records/json.h"
#include "shape/build.h"

enum {
    BATCH_CELLS = 100 /* their items fit the block that an arena keeps */
};

/* Roughly what the tool and the library keep. */
enum {
    BYTES_OF_SHAPE = 320,
    BYTES_OF_VERTEX = 128,
};

bool cells_any_filled(const cell_block *block) {
    size_t i = 0;
    while (i < cells_in(block) && block->values[i] == 0)
        i++;
    return i < cells_in(block);
}

bool cells_start_block(cell_layer *layer, const cJSON *object, const char *width, const char *height,
                       cell_block *block) {
    if (!member_whole(object, width, 0, INT32_MAX, &block->width, &layer->source->in.why) ||
        !member_whole(object, height, 0, INT32_MAX, &block->height, &layer->source->in.why))
        return false;
    uint64_t count = (uint64_t)block->width * (uint64_t)block->height;
    if (count > MAX_CELLS - layer->budget->cells)
        return json_refuse(layer->value, &layer->source->in.why,
                           "%ld by %ld cells take the file beyond the limit of %d cells", (long)block->width,
                           (long)block->height, MAX_CELLS);
    layer->budget->cells += count;
    block->values = must_allocate(cells_in(block) + 1, sizeof *block->values);
    return true;
}

bool cells_check_count(const cell_block *block, size_t count, problem *why) {
    if (count == SIZE_MAX)
        return problem_set(why, "has more than the %ld by %ld cells that it should have", (long)block->width,
                           (long)block->height);
    return count == cells_in(block) || problem_set(why, "has %zu cells, but %ld by %ld are %zu", count,
                                                   (long)block->width, (long)block->height, cells_in(block));
}

bool cells_read_list(const cJSON *object, const char *key, const cell_block *block, problem *why) {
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
            block->values[count] = value;
    }
    return cells_check_count(block, count, why) || problem_in_member(why, object, key);
}

static bool can_afford(const cell_layer *layer, double bytes) {
    return (double)layer->budget->bytes + bytes <= ldexp(MAX_CELL_MEBIBYTES, 20) ||
           json_refuse(layer->value, &layer->source->in.why,
                       "the filled cells would take the file beyond the limit of %d MiB in memory",
                       MAX_CELL_MEBIBYTES);
}

static uint32_t kind_of(cell_layer *layer, uint32_t value, cell at) {
    uint32_t kind = numbering_add(&layer->values, slice_of_bytes(&value, sizeof value));
    if (kind == layer->kind_count) {
        layer->kinds = must_extend(layer->kinds, kind, sizeof *layer->kinds);
        layer->kinds[layer->kind_count++] = (cell_kind){.value = value, .first = at};
    }
    return kind;
}

static bool refuse_values(cell_layer *layer) {
    layer->cell_count = layer->kind_count = 0;
    return json_refuse(layer->value, &layer->source->in.why,
                       "the layer is beyond the limit of %d different values", MAX_CELL_VALUES);
}

bool cells_note_block(cell_layer *layer, const cell_block *block) {
    size_t total = layer->cell_count;
    for (size_t i = 0; i < cells_in(block); i++)
        total += block->values[i] != 0;
    if (!can_afford(layer, (double)total * BYTES_OF_SHAPE))
        return false;
    if (total > layer->cell_capacity) {
        layer->cell_capacity += total;
        layer->cells = must_resize(layer->cells, layer->cell_capacity, sizeof *layer->cells);
    }
    const uint32_t *value = block->values;
    for (int32_t row = 0; layer->cell_count < total; row++) {
        for (int32_t column = 0; column < block->width; column++, value++) {
            if (*value == 0)
                continue;
            cell filled = {block->column + column, block->row + row, 0};
            filled.kind = kind_of(layer, *value, filled);
            if (layer->values.count > MAX_CELL_VALUES)
                return refuse_values(layer);
            layer->kinds[filled.kind].count++;
            layer->cells[layer->cell_count++] = filled;
        }
    }
    return true;
}

static ident id_of(const cell_layer *layer, cell at) {
    char room[32], *end = room + sizeof room, *start = end;
    *--start = '\0';
    start = spell_whole_before(start, at.row);
    *--start = ',';
    start = spell_whole_before(start, at.column);
    *--start = '@';
    size_t length = strlen(layer->name), more = (size_t)(end - start);
    char *text = arena_take(layer->source->in.memory, length + more, 1);
    memcpy(text, layer->name, length + 1);
    memcpy(text + length, start, more);
    return (ident){text, false};
}

void cells_refuse_kind(cell_layer *layer, const cell_kind *kind) {
    scene_source *source = layer->source;
    problem cause = source->in.why;
    if (kind->count > 1) {
        problem_set(&source->in.why, "%s (%zu cells are alike)", cause.cause, kind->count);
        memcpy(source->in.why.field, cause.field, sizeof cause.field);
    }
    source->in.why.lines_down = json_lines_down(layer->value);
    source->objects++;
    source_refuse(source, id_of(layer, kind->first), layer->path);
}

static double bytes_needed(const cell_layer *layer) {
    double bytes = 0, of_id = (double)strlen(layer->name);
    for (size_t k = 0; k < layer->kind_count; k++) {
        const cell_kind *kind = &layer->kinds[k];
        for (size_t i = 0; i < kind->part_count; i++) {
            size_t vertices = kind->parts[i].spec.point_count + kind->parts[i].path.count;
            bytes += (double)kind->count * (BYTES_OF_SHAPE + of_id + BYTES_OF_VERTEX * (double)vertices);
        }
    }
    return bytes;
}

static collide_vec origin_of(const lattice *places, cell at) {
    collide_vec origin = collide_affine_apply(places->map, (collide_vec){at.column, at.row});
    double odd_column = at.column % 2 != 0, odd_row = at.row % 2 != 0;
    return (collide_vec){origin.x + odd_column * places->odd_column.x + odd_row * places->odd_row.x,
                         origin.y + odd_column * places->odd_column.y + odd_row * places->odd_row.y};
}

static void add_cell(cell_layer *layer, cell at, uint32_t tile_layer) {
    scene_source *source = layer->source;
    const cell_kind *kind = &layer->kinds[at.kind];
    ident id = id_of(layer, at);
    source->objects++;
    for (size_t i = 0; i < kind->part_count; i++) {
        shape_input shape = kind->parts[i];
        shape.id = id;
        shape.keys = kind->keys;
        scene_item *item = shape_transform(&source->in, &shape, translation(origin_of(&layer->places, at)))
                               ? source_add(source, &shape, layer->value, layer->path)
                               : source_refuse(source, id, layer->path);
        item->type_is_class = kind->type_is_class;
        item->part = kind->part_count > 1 ? i + 1 : 0;
        item->tile_layer = tile_layer;
    }
}

void cells_add(cell_layer *layer) {
    double bytes = bytes_needed(layer);
    if (!can_afford(layer, bytes)) {
        source_refuse_stray(layer->source, layer->path);
        return;
    }
    layer->budget->bytes += (uint64_t)bytes;
    scene_source *source = layer->source;
    uint32_t tile_layer = (uint32_t)source->objects + 1;
    bool in_batches = source->loader && layer->cell_count > BATCH_CELLS;
    arena batch = {0}, *lasting = source->in.memory;
    source->in.memory = in_batches ? &batch : lasting;
    for (size_t i = 0; i < layer->cell_count; i++) {
        if (layer->kinds[layer->cells[i].kind].part_count > 0)
            add_cell(layer, layer->cells[i], tile_layer);
        if (in_batches && ((i + 1) % BATCH_CELLS == 0 || i + 1 == layer->cell_count)) {
            source->loader->flush(source);
            arena_reset(&batch);
        }
    }
    source->in.memory = lasting;
    arena_free(&batch);
}

void cells_free(cell_layer *layer) {
    free(layer->cells);
    free(layer->kinds);
    numbering_free(&layer->values);
}

ident cells_stable_id(reading *in, ident own, size_t number) {
    if (own.text || !in->options.tiles)
        return own;
    char room[24], *end = room + sizeof room, *start = spell_whole_before(end, (long long)number);
    return (ident){arena_text(in->memory, start, (size_t)(end - start)), true};
}

void cells_warn_unread(scene_source *source, const char *what) {
    report_warning(source->in.log, (place){source->path, 0}, "its %s are not read without --tiles", what);
}
