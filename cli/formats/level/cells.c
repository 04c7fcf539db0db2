/* Puts the cells of a layer to the tests. Each part of a kind is asked about once, unless the options tell
 * its cells apart. */
#include <stdlib.h>

#include "formats/level/solid.h"
#include "output/json_out.h"
#include "shape/build.h"

typedef struct chooser {
    cell_layer *layer;
    numbering groups;
    arena scratch;
    cell_piece *pieces;
    size_t count;
} chooser;

/* `keys` are from cell_keys. */
static ident id_of_cell(arena *memory, const cell_layer *layer, const cJSON *keys) {
    const char *cell = keys->child->valuestring;
    size_t length = strlen(layer->name), more = strlen(cell) + 1;
    char *text = memcpy(arena_take(memory, length + 1 + more, 1), layer->name, length + 1);
    text[length] = '@';
    memcpy(text + length + 1, cell, more);
    return (ident){text, false};
}

/* With the keys and the id that it has in that cell. */
static shape_input part_at(arena *memory, const cell_layer *layer, const level_part *part, cell_block at) {
    shape_input shape = part->shape;
    shape.keys = cell_keys(memory, at.column, at.row, shape.keys);
    shape.id = layer->file->source->in.options.tiles ? id_of_cell(memory, layer, shape.keys)
                                                     : (ident){layer->name, false};
    return shape;
}

static void judge(chooser *choice, level_part *part, cell_block at) {
    const level_file *file = choice->layer->file;
    text_list keys = file->source->wants.split_keys;
    arena_reset(&choice->scratch);
    scene_item probe = {.input = part_at(&choice->scratch, choice->layer, part, at),
                        .type_is_class = file->type_is_class};
    part->sides = source_sides(file->source, &probe, NULL);
    buffer values = {0};
    buffer_add_char(&values, part->sides & SIDE_MARKED ? 'm' : '-');
    for (size_t i = 0; i < keys.count; i++, buffer_add_char(&values, ','))
        if (!is_absent(item_value(&probe, keys.items[i])))
            json_write_value(&values, item_value(&probe, keys.items[i]));
    part->group = part->sides ? numbering_add(&choice->groups, buffer_slice(&values)) : 0;
    buffer_free(&values);
}

/* One error stands for all cells of a kind. */
static void refuse_kind(const cell_layer *layer, const cell_kind *kind, const level_part *part) {
    scene_source *source = layer->file->source;
    source->in.why = *part->why;
    part->why->was_reported = true;
    if (kind->count > 1)
        problem_add(&source->in.why, "%zu cells are alike", kind->count);
    source->in.why.lines_down = json_lines_down(layer->value);
    source->objects++;
    source_refuse(source,
                  id_of_cell(source->in.memory, layer,
                             cell_keys(source->in.memory, kind->first.column, kind->first.row, NULL)),
                  layer->path);
}

static bool choose_cells(chooser *choice, const cell_kind *kind, cell_block cells, bool by_cell) {
    for (level_part *part = kind->parts; part && part < kind->parts + kind->part_count; part++) {
        if (by_cell || (cells.column == kind->first.column && cells.row == kind->first.row))
            judge(choice, part, cells);
        if (part->sides && part->why && !part->why->was_reported)
            refuse_kind(choice->layer, kind, part);
        if (!part->sides || part->why)
            continue;
        if (!cells_can_afford(choice->layer, sizeof(cell_piece)))
            return false;
        choice->pieces = must_extend(choice->pieces, choice->count, sizeof *choice->pieces);
        choice->pieces[choice->count++] = (cell_piece){cells, part, part->group, part->sides};
    }
    return true;
}

static bool choose(chooser *choice) {
    const cell_layer *layer = choice->layer;
    bool by_cell = cells_are_told_apart(layer->file);
    for (size_t i = 0; i < layer->run_count; i++) {
        cell_run run = layer->runs[i];
        cell_block cells = {run.column, run.row, by_cell ? 1 : run.width, 1};
        for (; cells.column < run.column + run.width; cells.column += cells.width)
            if (!choose_cells(choice, &layer->kinds[run.kind], cells, by_cell))
                return false;
    }
    return true;
}

/* ---- With --tiles ---- */

static void add_cell(const cell_layer *layer, const cell_piece *pieces, size_t count, cell_block at,
                     uint32_t tile_layer) {
    scene_source *source = layer->file->source;
    source->objects++;
    for (size_t i = 0; i < count; i++) {
        shape_input shape = part_at(source->in.memory, layer, pieces[i].part, at);
        scene_item *item =
            cells_place(layer, &shape, cell_origin(&layer->places, at.column, at.row), pieces[i].sides);
        item->part = count > 1 ? i + 1 : 0;
        item->tile_layer = tile_layer;
    }
}

static bool add_each_cell(const cell_layer *layer, const cell_piece *pieces, size_t count) {
    double bytes = 0, of_id = (double)strlen(layer->name);
    for (size_t i = 0; i < count; i++)
        bytes += pieces[i].cells.width * (bytes_of_shape(&pieces[i].part->shape) + of_id);
    if (!cells_can_afford(layer, bytes))
        return false;
    uint32_t tile_layer = (uint32_t)layer->file->source->objects + 1;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        cell_block at = pieces[first].cells;
        while (end < count && pieces[end].cells.column == at.column && pieces[end].cells.row == at.row)
            end++;
        for (; at.width > 0; at.width--, at.column++, cells_count_batched(layer->file))
            add_cell(layer, pieces + first, end - first, at, tile_layer);
    }
    cells_end_batch(layer->file);
    return true;
}

/* ---- As solids ---- */

static int compare_pieces(const void *left, const void *right) {
    const cell_piece *a = left, *b = right;
    const int64_t differences[] = {(int64_t)a->group - b->group, (int64_t)a->cells.row - b->cells.row,
                                   (int64_t)a->cells.column - b->cells.column};
    int64_t first = differences[0] ? differences[0] : differences[1] ? differences[1] : differences[2];
    return (first > 0) - (first < 0);
}

/* Those on which all the pieces of a side agree. */
static const cJSON *common_keys(arena *memory, const cell_piece *pieces, size_t count, unsigned sides) {
    numbering seen = {0};
    cJSON *common = NULL;
    for (size_t i = 0; i < count; i++) {
        uintptr_t address = (uintptr_t)pieces[i].part;
        size_t known = seen.count;
        if (!(pieces[i].sides & sides) ||
            numbering_add(&seen, slice_of_bytes(&address, sizeof address)) < known)
            continue;
        const cJSON *keys = pieces[i].part->shape.keys, *before = common ? common : keys;
        cJSON *kept = json_new_object(memory, keys);
        for (const cJSON *member = before->child; member; member = member->next)
            if (cJSON_Compare(member, cJSON_GetObjectItemCaseSensitive(keys, member->string), true))
                json_append(memory, kept, member);
        common = kept;
    }
    numbering_free(&seen);
    return common;
}

/* Where -a and -b take different cells, each gets a solid. Those are one object if they share a cell. */
static void add_group(cell_layer *layer, const cell_piece *pieces, size_t count) {
    scene_source *source = layer->file->source;
    unsigned any = 0, all = BOTH_SIDES;
    bool shares = false;
    for (size_t i = 0; i < count; i++) {
        any |= pieces[i].sides;
        all &= pieces[i].sides;
        shares |= (pieces[i].sides & BOTH_SIDES) == BOTH_SIDES;
    }
    unsigned first = all == BOTH_SIDES ? all : any == SIDE_MARKED ? any : any & SIDE_A;
    const unsigned choices[] = {first, any & SIDE_B & ~first};
    source->objects += shares;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (!choices[i])
            continue;
        const cJSON *keys = common_keys(source->in.memory, pieces, count, choices[i]);
        if (names_include(source->wants.split_keys, "cell"))
            keys = cell_keys(source->in.memory, pieces->cells.column, pieces->cells.row, keys);
        source->objects += !shares;
        solid_add(layer, pieces, count, choices[i] | (any & SIDE_MARKED), keys);
    }
}

static void add_solids(cell_layer *layer, cell_piece *pieces, size_t count) {
    size_t sorted = 1;
    while (sorted < count && compare_pieces(&pieces[sorted - 1], &pieces[sorted]) <= 0)
        sorted++;
    if (sorted < count)
        qsort(pieces, count, sizeof *pieces, compare_pieces);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && pieces[end].group == pieces[first].group)
            end++;
        add_group(layer, pieces + first, end - first);
    }
}

/* Nothing says whether a cell without collision shapes is ground, or only a picture. */
static void note_untested(const cell_layer *layer, const cell_piece *piece) {
    level_file *file = layer->file;
    for (size_t k = 0; k < layer->kind_count; k++)
        file->has_bare_cells |= layer->kinds[k].part_count > 0 && !layer->kinds[k].is_collider;
    slice name = slice_of(member_text(piece->part->shape.keys, "layer"));
    size_t known = file->untested.count;
    if (numbering_add(&file->untested, name) == known)
        buffer_printf(&file->untested_names, "%s\"%s\"", known ? ", " : "", excerpt_of(name).text);
}

void cells_add(cell_layer *layer) {
    scene_source *source = layer->file->source;
    chooser choice = {.layer = layer};
    bool each = source->in.options.tiles;
    if (!choose(&choice) || (each && !add_each_cell(layer, choice.pieces, choice.count))) {
        source_refuse_stray(source, layer->path);
    } else if (!each && choice.count > 0) {
        if (source->wants.form == LAYER_PIECES && !(source->wants.tested & SIDE_A) &&
            choice.pieces->sides & SIDE_A)
            note_untested(layer, choice.pieces);
        add_solids(layer, choice.pieces, choice.count);
    }
    free(choice.pieces);
    numbering_free(&choice.groups);
    arena_free(&choice.scratch);
}
