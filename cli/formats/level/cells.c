/* Puts the cells of a layer to the tests. Each part of a kind is asked about once, unless the options tell
 * its cells apart. */
#include <stdlib.h>

#include "formats/level/level.h"

typedef LIST(cell_piece) piece_list;

/* With the keys and the id that it has in that cell. */
static shape_input part_at(const cell_layer *layer, const level_part *part, cell_block at, bool is_object) {
    arena *memory = layer->file->in->memory;
    shape_input shape = part->shape;
    shape.keys = cell_keys(memory, at.column, at.row, shape.keys);
    buffer id = {.memory = memory};
    buffer_add_text(&id, layer->name);
    buffer_add_char(&id, '@');
    buffer_add_text(&id, shape.keys->child->valuestring);
    shape.id = (ident){is_object ? buffer_text(&id) : layer->name, false};
    return shape;
}

/* There may be millions of cells, so what a verdict takes is given back at once. */
static void judge(const cell_layer *layer, dictionary *groups, level_part *part, cell_block at) {
    level_file *file = layer->file;
    task *in = file->in;
    arena *lasting = in->memory;
    buffer values = {.memory = in->memory = &file->source->batch};
    scene_item probe = {.input = part_at(layer, part, at, in->given->tiles),
                        .type_is_class = file->source->type_is_class};
    part->sides = source_sides(file->source, &probe.input, NULL);
    buffer_add_char(&values, part->sides & SIDE_MARKED ? 'm' : '-');
    for (size_t i = 0; file->source->wants->choice && i < in->given->uses.count;
         i++, buffer_add_char(&values, ','))
        if (in->given->uses.items[i].splits && !is_absent(item_value(&probe, in->given->uses.items[i].key)))
            json_write_value(&values, item_value(&probe, in->given->uses.items[i].key));
    part->group = part->sides ? dictionary_add(&file->scratch, groups, buffer_slice(&values))->number : 0;
    arena_reset(in->memory);
    in->memory = lasting;
}

/* One error stands for all cells of a kind. */
static void refuse_kind(const cell_layer *layer, const cell_kind *kind, const level_part *part) {
    task *in = layer->file->in;
    in->why = *part->why;
    part->why->was_reported = true;
    if (kind->count > 1)
        in->why.cause = arena_printf(in->memory, "%s; %zu cells are alike", in->why.cause, kind->count);
    source_begin(layer->file->source)->id = part_at(layer, part, kind->first, true).id;
    source_refuse(layer->file->source);
}

static void choose_cells(const cell_layer *layer, dictionary *groups, const cell_kind *kind, cell_block cells,
                         bool by_cell, piece_list *pieces) {
    for (size_t i = 0; i < kind->part_count; i++) {
        level_part *part = &kind->parts[i];
        if (by_cell || (cells.column == kind->first.column && cells.row == kind->first.row))
            judge(layer, groups, part, cells);
        if (part->sides && part->why && !part->why->was_reported)
            refuse_kind(layer, kind, part);
        if (part->sides && !part->why) {
            cells_spend(layer, sizeof(cell_piece));
            APPEND(&layer->file->scratch, *pieces, (cell_piece){cells, part, part->group, part->sides});
        }
    }
}

/* ---- With --tiles ---- */

static void add_each_cell(const cell_layer *layer, const cell_piece *pieces, size_t count) {
    scene_source *source = layer->file->source;
    double bytes = 0, of_id = (double)strlen(layer->name);
    for (size_t i = 0; i < count; i++)
        bytes += pieces[i].cells.width * (bytes_of_shape(&pieces[i].part->shape) + of_id);
    cells_spend(layer, bytes);
    uint32_t tile_layer = (uint32_t)source->objects + 1;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        cell_block at = pieces[first].cells;
        while (end < count && pieces[end].cells.column == at.column && pieces[end].cells.row == at.row)
            end++;
        for (; at.width > 0; at.width--, at.column++, source_count_batched(source)) {
            source->objects++;
            for (size_t i = first; i < end; i++) {
                shape_input shape = part_at(layer, pieces[i].part, at, true);
                cells_place(layer, &shape, cell_origin(&layer->places, at.column, at.row), pieces[i].sides)
                    ->tile_layer = tile_layer;
                source->last->part = end - first > 1 ? i - first + 1 : 0;
            }
        }
    }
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
    dictionary seen = {0};
    const cJSON *common = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!(pieces[i].sides & sides) || dictionary_add(memory, &seen, BYTES_OF(pieces[i].part))->uses > 1)
            continue;
        const cJSON *keys = pieces[i].part->shape.keys;
        cJSON *kept = json_new(memory, NULL, NULL, cJSON_Object);
        FOR_EACH (key, common ? common : keys)
            if (cJSON_Compare(key, cJSON_GetObjectItemCaseSensitive(keys, key->string), true))
                json_add(memory, kept, NULL, key);
        common = kept;
    }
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
        const cJSON *keys = common_keys(source->in->memory, pieces, count, choices[i]);
        if (level_splits_by(layer->file, "cell", false))
            keys = cell_keys(source->in->memory, pieces->cells.column, pieces->cells.row, keys);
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
static void note_untested(const cell_layer *layer, const cell_piece *first) {
    level_file *file = layer->file;
    for (size_t k = 0; k < layer->kinds.count; k++)
        file->has_bare_cells |= layer->kinds.items[k].part_count > 0 && !layer->kinds.items[k].is_collider;
    dictionary_add(file->in->memory, &file->untested,
                   slice_of(member_text(first->part->shape.keys, "layer")));
}

static void add_chosen(cell_layer *layer) {
    const source_request *wants = layer->file->source->wants;
    bool by_cell = cells_are_told_apart(layer->file), each = layer->file->in->given->tiles;
    piece_list pieces = {0};
    dictionary groups = {0};
    for (size_t i = 0; i < layer->runs.count; i++) {
        cell_run run = layer->runs.items[i];
        for (cell_block at = {run.column, run.row, by_cell ? 1 : run.width, 1};
             at.column < run.column + run.width; at.column += at.width)
            choose_cells(layer, &groups, &layer->kinds.items[run.kind], at, by_cell, &pieces);
    }
    if (!each && pieces.count > 0 && wants->form == LAYER_PIECES && !(wants->tested & SIDE_A) &&
        pieces.items->sides & SIDE_A)
        note_untested(layer, pieces.items);
    if (each)
        add_each_cell(layer, pieces.items, pieces.count);
    else
        add_solids(layer, pieces.items, pieces.count);
}

void cells_add(cell_layer *layer) {
    TRY (layer->file->in)
        add_chosen(layer);
    else
        source_refuse_stray(layer->file->source);
    source_end_batch(layer->file->source);
    arena_reset(&layer->file->scratch);
}
