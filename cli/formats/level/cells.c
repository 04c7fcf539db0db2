/* Puts the cells of a layer to the tests. Each part of a kind is asked about once, unless the options tell
 * its cells apart. */
#include <stdlib.h>

#include "formats/level/solid.h"
#include "output/json_out.h"
#include "shape/build.h"

/* What the options make of a part. */
typedef struct verdict {
    unsigned sides;
    uint32_t group;
    bool is_refused; /* and reported */
} verdict;

typedef struct chooser {
    cell_layer *layer;
    bool by_cell;
    verdict **verdicts; /* for each kind, one for each part */
    numbering groups;
    arena scratch;
    cell_piece *pieces;
    size_t count;
} chooser;

bool level_lists_key(text_list keys, const char *key) {
    size_t i = 0;
    while (i < keys.count && !names_equal(keys.items[i], key))
        i++;
    return i < keys.count;
}

static bool tells_apart_by(const scene_source *source, const char *key) {
    return level_lists_key(source->wants.compared_keys, key) ||
           level_lists_key(source->wants.split_keys, key);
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

/* With the keys and the id that it has in that cell. */
static shape_input part_at(arena *memory, const cell_layer *layer, const level_part *part, cell_block at) {
    shape_input shape = part->shape;
    shape.keys = cell_keys(memory, at.column, at.row, shape.keys);
    shape.id.text = layer->name;
    if (layer->file->source->in.options.tiles) {
        const char *cell = shape.keys->child->valuestring;
        size_t length = strlen(layer->name), more = strlen(cell) + 1;
        char *text = arena_take(memory, length + 1 + more, 1);
        memcpy(text, layer->name, length + 1);
        text[length] = '@';
        memcpy(text + length + 1, cell, more);
        shape.id.text = text;
    }
    return shape;
}

bool cells_refuse_part(const level_file *file, const level_part *part) {
    shape_input probe = part->shape;
    probe.keys = cell_keys(file->source->in.memory, 0, 0, probe.keys);
    return !cells_are_told_apart(file) && !tells_apart_by(file->source, "id") &&
           !tells_apart_by(file->source, "tile") && !tells_apart_by(file->source, "gid") &&
           !level_sides(file, &probe);
}

static verdict judge(chooser *choice, const level_part *part, cell_block at) {
    const level_file *file = choice->layer->file;
    arena_reset(&choice->scratch);
    scene_item probe = {.input = part_at(&choice->scratch, choice->layer, part, at),
                        .type_is_class = file->type_is_class};
    verdict found = {.sides = level_sides(file, &probe.input)};
    buffer values = {0};
    buffer_add_char(&values, found.sides & SIDE_MARKED ? 'm' : '-');
    for (size_t i = 0; i < file->source->wants.split_keys.count && found.sides; i++) {
        const cJSON *value = item_value(&probe, file->source->wants.split_keys.items[i]);
        if (!is_absent(value))
            json_write_value(&values, value);
        buffer_add_char(&values, ',');
    }
    found.group = found.sides ? numbering_add(&choice->groups, buffer_slice(&values)) : 0;
    buffer_free(&values);
    return found;
}

/* One error stands for all cells of a kind. */
static void refuse_kind(const cell_layer *layer, const cell_kind *kind, const level_part *part) {
    scene_source *source = layer->file->source;
    source->in.why = *part->why;
    if (kind->count > 1 && !part->why->was_reported) {
        problem_set(&source->in.why, "%s (%zu cells are alike)", part->why->cause, kind->count);
        memcpy(source->in.why.field, part->why->field, sizeof part->why->field);
    }
    source->in.why.lines_down = json_lines_down(layer->value);
    buffer id = {0};
    buffer_printf(&id, "%s@%ld,%ld", layer->name, (long)kind->first.column, (long)kind->first.row);
    source->objects++;
    source_refuse(source, ident_copy(source->in.memory, (ident){buffer_text(&id), false}), layer->path);
    buffer_free(&id);
}

static bool choose_cells(chooser *choice, uint32_t kind_number, cell_block cells) {
    const cell_kind *kind = &choice->layer->kinds[kind_number];
    for (size_t i = 0; i < kind->part_count; i++) {
        verdict *of_kind = &choice->verdicts[kind_number][i];
        verdict found = choice->by_cell ? judge(choice, &kind->parts[i], cells) : *of_kind;
        if (found.sides && kind->parts[i].why && !of_kind->is_refused) {
            refuse_kind(choice->layer, kind, &kind->parts[i]);
            of_kind->is_refused = true;
        } else if (found.sides && !kind->parts[i].why) {
            if (!cells_can_afford(choice->layer, sizeof(cell_piece)))
                return false;
            choice->pieces = must_extend(choice->pieces, choice->count, sizeof *choice->pieces);
            choice->pieces[choice->count++] = (cell_piece){cells, &kind->parts[i], found.group, found.sides};
        }
    }
    return true;
}

static bool choose(chooser *choice) {
    const cell_layer *layer = choice->layer;
    arena *memory = layer->file->source->in.memory;
    choice->verdicts = arena_take(memory, layer->kind_count, sizeof(verdict *));
    for (size_t k = 0; k < layer->kind_count; k++) {
        const cell_kind *kind = &layer->kinds[k];
        choice->verdicts[k] = arena_take(memory, kind->part_count, sizeof(verdict));
        for (size_t i = 0; i < kind->part_count; i++)
            choice->verdicts[k][i] = judge(choice, &kind->parts[i], kind->first);
    }
    for (const cell_run *run = layer->runs; run < layer->runs + layer->run_count; run++) {
        int32_t width = choice->by_cell ? 1 : run->width;
        for (int32_t column = run->column; column < run->column + run->width; column += width)
            if (!choose_cells(choice, run->kind, (cell_block){column, run->row, width, 1}))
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
        collide_affine shift = translation(cell_origin(&layer->places, at.column, at.row));
        scene_item *item = shape_transform(&source->in, &shape, shift)
                               ? source_add(source, &shape, layer->value, layer->path)
                               : source_refuse(source, shape.id, layer->path);
        item->sides = pieces[i].sides;
        item->type_is_class = layer->file->type_is_class;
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
    batch items;
    batch_start(&items, layer->file->source);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        cell_block at = pieces[first].cells;
        while (end < count && pieces[end].cells.column == at.column && pieces[end].cells.row == at.row)
            end++;
        for (; at.width > 0; at.width--, at.column++, batch_count_one(&items))
            add_cell(layer, pieces + first, end - first, at, tile_layer);
    }
    batch_end(&items);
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
    const unsigned choices[] = {all == BOTH_SIDES ? BOTH_SIDES : any & SIDE_A,
                                all == BOTH_SIDES ? 0 : any & SIDE_B};
    source->objects += shares;
    for (size_t i = 0; i < 2; i++) {
        if (!choices[i])
            continue;
        const cJSON *keys = common_keys(source->in.memory, pieces, count, choices[i]);
        if (level_lists_key(source->wants.split_keys, "cell"))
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

/* Nothing in the file says whether such a layer is ground or only a picture. */
static void note_if_bare(const cell_layer *layer, const cell_piece *piece) {
    level_file *file = layer->file;
    for (size_t k = 0; k < layer->kind_count; k++)
        if (layer->kinds[k].is_collider)
            return;
    slice name = slice_of(member_text(piece->part->shape.keys, "layer"));
    size_t known = file->bare_layers.count;
    if (numbering_add(&file->bare_layers, name) == known)
        buffer_printf(&file->bare_names, "%s\"%s\"", known ? ", " : "", excerpt_of(name).text);
}

void cells_add(cell_layer *layer) {
    scene_source *source = layer->file->source;
    chooser choice = {.layer = layer, .by_cell = cells_are_told_apart(layer->file)};
    bool each = source->in.options.tiles;
    if (!choose(&choice) || (each && !add_each_cell(layer, choice.pieces, choice.count))) {
        source_refuse_stray(source, layer->path);
    } else if (!each && choice.count > 0) {
        if (source->wants.form == LAYER_PIECES && !source->wants.has_tests)
            note_if_bare(layer, choice.pieces);
        add_solids(layer, choice.pieces, choice.count);
    }
    free(choice.pieces);
    numbering_free(&choice.groups);
    arena_free(&choice.scratch);
}
