/* Plain cells are first joined into boxes: along each row, and then down, where two rows have the same span.
 */
#include "formats/level/solid.h"

#include <stdlib.h>

#include "shape/build.h"

enum {
    BATCH_ITEMS = 100, /* they fit the block that an arena keeps */
    MOST_MERGED = 1000 /* more tiles are merged only where a test needs it */
};

/* Copies of a few shapes, as collide_shape_new_tiles takes them. */
typedef struct solid {
    cell_layer *layer;
    cell_block *boxes;
    size_t box_count;
    numbering known;
    shape_input *shapes;
    collide_tile *tiles;
    size_t tile_count;
} solid;

static void hand_on(level_file *file, arena *next) {
    file->source->loader->flush(file->source);
    file->source->in.memory = next;
    arena_reset(&file->batch);
}

void cells_count_batched(level_file *file) {
    const source_loader *loader = file->source->loader;
    if (++file->batched % BATCH_ITEMS != 0 || !loader || !loader->flush)
        return;
    file->lasting = file->lasting ? file->lasting : file->source->in.memory;
    hand_on(file, &file->batch);
}

void cells_end_batch(level_file *file) {
    if (file->source->in.memory == &file->batch)
        hand_on(file, file->lasting);
    arena_free(&file->batch);
}

scene_item *cells_place(const cell_layer *layer, shape_input *shape, collide_vec offset, unsigned sides) {
    scene_source *source = layer->file->source;
    bool is_box = shape->spec.kind == COLLIDE_RECT && shape->spec.angle == 0;
    shape->spec.values[0] += is_box ? offset.x : 0; /* most are, and this is far quicker */
    shape->spec.values[1] += is_box ? offset.y : 0;
    bool is_placed = is_box || (offset.x == 0 && offset.y == 0) ||
                     shape_transform(&source->in, shape, translation(offset));
    scene_item *item = is_placed ? source_add(source, shape, layer->value, layer->path)
                                 : source_refuse(source, shape->id, layer->path);
    item->sides = sides;
    item->is_layer = !source->in.options.tiles;
    item->type_is_class = layer->file->type_is_class;
    return item;
}

collide_vec cell_origin(const lattice *places, int32_t column, int32_t row) {
    collide_vec origin = collide_affine_apply(places->map, (collide_vec){column, row});
    double odd_column = column % 2 != 0, odd_row = row % 2 != 0;
    return (collide_vec){origin.x + odd_column * places->odd_column.x + odd_row * places->odd_row.x,
                         origin.y + odd_column * places->odd_column.y + odd_row * places->odd_row.y};
}

static bool fills_cell(const collide_spec *spec, collide_rect box) {
    return box.w > 0 && spec->kind == COLLIDE_RECT && spec->angle == 0 && spec->values[0] == box.x &&
           spec->values[1] == box.y && spec->values[2] == box.w && spec->values[3] == box.h;
}

/* `part` is NULL for a box over all the cells. */
static void add_tile(solid *made, const level_part *part, cell_block cells) {
    const lattice *places = &made->layer->places;
    const uintptr_t key[] = {(uintptr_t)part, (uintptr_t)cells.width, (uintptr_t)cells.height};
    size_t known = made->known.count, number = numbering_add(&made->known, slice_of_bytes(key, sizeof key));
    if (number == known) {
        collide_rect box = places->box;
        made->shapes = must_extend(made->shapes, known, sizeof *made->shapes);
        made->shapes[known] = part
                                  ? part->shape
                                  : (shape_input){.spec = collide_spec_rect(box.x, box.y, cells.width * box.w,
                                                                            cells.height * box.h)};
        made->shapes[known].keys = NULL;
        made->shapes[known].id = (ident){0};
    }
    made->tiles = must_extend(made->tiles, made->tile_count, sizeof *made->tiles);
    made->tiles[made->tile_count++] = (collide_tile){number, cell_origin(places, cells.column, cells.row)};
}

static void add_piece(solid *made, const cell_piece *piece) {
    cell_block cells = piece->cells, *last = made->box_count ? &made->boxes[made->box_count - 1] : NULL;
    if (!fills_cell(&piece->part->shape.spec, made->layer->places.box)) {
        for (int32_t i = 0; i < cells.width; i++)
            add_tile(made, piece->part, (cell_block){cells.column + i, cells.row, 1, 1});
    } else if (last && last->row == cells.row && last->column + last->width == cells.column) {
        last->width += cells.width;
    } else {
        made->boxes = must_extend(made->boxes, made->box_count, sizeof *made->boxes);
        made->boxes[made->box_count++] = cells;
    }
}

/* From the bottom up, each box gives its height to the one above it. */
static void add_boxes(solid *made) {
    cell_block *boxes = made->boxes;
    for (size_t i = made->box_count, above = i; i-- > 0;) {
        int32_t row = boxes[i].row - 1;
        while (above > 0 && (boxes[above - 1].row > row ||
                             (boxes[above - 1].row == row && boxes[above - 1].column > boxes[i].column)))
            above--;
        cell_block *upper = above > 0 ? &boxes[above - 1] : NULL;
        if (upper && upper->row == row && upper->column == boxes[i].column &&
            upper->width == boxes[i].width) {
            upper->height = boxes[i].height + 1;
            boxes[i].height = 0;
        }
    }
    for (size_t i = 0; i < made->box_count; i++)
        if (boxes[i].height > 0)
            add_tile(made, NULL, boxes[i]);
}

static void add_as_pieces(const solid *made, const shape_input *whole, unsigned sides) {
    for (size_t i = 0; i < made->tile_count; i++, cells_count_batched(made->layer->file)) {
        shape_input shape = made->shapes[made->tiles[i].shape];
        shape.id = whole->id;
        shape.keys = whole->keys;
        cells_place(made->layer, &shape, made->tiles[i].offset, sides)->part =
            made->tile_count > 1 ? i + 1 : 0;
    }
    cells_end_batch(made->layer->file);
}

static bool add_as_union(const solid *made, shape_input *whole, unsigned sides) {
    reading *in = &made->layer->file->source->in;
    shape_input *parts = arena_take(in->memory, made->tile_count, sizeof *parts);
    for (whole->parts = parts; whole->part_count < made->tile_count; parts++) {
        collide_tile tile = made->tiles[whole->part_count++];
        *parts = made->shapes[tile.shape];
        if (!shape_transform(in, parts, translation(tile.offset)))
            return false;
    }
    cells_place(made->layer, whole, (collide_vec){0, 0}, sides);
    return true;
}

static bool add_as_tile_map(const solid *made, const shape_input *whole, unsigned sides) {
    scene_source *source = made->layer->file->source;
    size_t count = 0;
    collide_shape **shapes = must_allocate(made->known.count, sizeof(collide_shape *)), *map = NULL;
    while (count < made->known.count &&
           (shapes[count] = build_shape(&source->in, &made->shapes[count], NULL)))
        count++;
    collide_error error;
    if (count == made->known.count &&
        collide_shape_new_tiles(shapes, count, made->tiles, made->tile_count, &map, &error) != COLLIDE_OK)
        problem_set(&source->in.why, "%s", error.message);
    while (count > 0)
        collide_shape_free(shapes[--count]);
    free(shapes);
    if (!map)
        return false;
    scene_item *item = source_add_built(source, whole, map, made->layer->value);
    item->sides = sides;
    item->is_layer = true;
    item->type_is_class = made->layer->file->type_is_class;
    return true;
}

static bool add_tiles(const solid *made, shape_input *whole, unsigned sides) {
    const source_request *wants = &made->layer->file->source->wants;
    layer_form form = sides & wants->outlined ? LAYER_DESCRIBED : wants->form;
    if (form == LAYER_BUILT && made->tile_count > MOST_MERGED)
        return add_as_tile_map(made, whole, sides);
    double bytes = 0;
    for (size_t i = 0; i < made->tile_count; i++)
        bytes += bytes_of_shape(&made->shapes[made->tiles[i].shape]);
    if (!cells_can_afford(made->layer, bytes))
        return false;
    if (form != LAYER_PIECES && made->tile_count > 1)
        return add_as_union(made, whole, sides);
    add_as_pieces(made, whole, sides);
    return true;
}

void solid_add(cell_layer *layer, const cell_piece *pieces, size_t count, unsigned sides, const cJSON *keys) {
    scene_source *source = layer->file->source;
    solid made = {.layer = layer};
    shape_input whole = {.spec.kind = COLLIDE_UNION, .id.text = layer->name, .keys = keys};
    double unjoined = 0;
    for (size_t i = 0; i < count; i++)
        unjoined += fills_cell(&pieces[i].part->shape.spec, layer->places.box) ? 0 : pieces[i].cells.width;
    bool is_added = cells_can_afford(layer, unjoined * 4 * sizeof(collide_tile));
    for (size_t i = 0; i < count && is_added; i++)
        if ((pieces[i].sides & sides) == sides)
            add_piece(&made, &pieces[i]);
    add_boxes(&made);
    if (!is_added || !add_tiles(&made, &whole, sides)) {
        source->in.why.lines_down = json_lines_down(layer->value);
        source_refuse(source, whole.id, layer->path);
    }
    free(made.boxes);
    free(made.shapes);
    free(made.tiles);
    numbering_free(&made.known);
}
