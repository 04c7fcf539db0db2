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

void batch_start(batch *items, scene_source *source) {
    *items = (batch){.source = source, .lasting = source->in.memory};
}

static void hand_on(batch *items) {
    items->source->loader->flush(items->source);
    items->source->in.memory = &items->memory;
    arena_reset(&items->memory);
}

void batch_count_one(batch *items) {
    if (++items->count % BATCH_ITEMS == 0 && items->source->loader && items->source->loader->flush)
        hand_on(items);
}

void batch_end(batch *items) {
    if (items->source->in.memory != items->lasting)
        hand_on(items);
    items->source->in.memory = items->lasting;
    arena_free(&items->memory);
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

static bool place_tile(const solid *made, size_t index, shape_input *shape) {
    *shape = made->shapes[made->tiles[index].shape];
    return shape_transform(&made->layer->file->source->in, shape, translation(made->tiles[index].offset));
}

static void mark(scene_item *item, const solid *made, unsigned sides) {
    item->sides = sides;
    item->is_layer = true;
    item->type_is_class = made->layer->file->type_is_class;
}

static bool add_as_pieces(const solid *made, const shape_input *whole, unsigned sides) {
    const cell_layer *layer = made->layer;
    scene_source *source = layer->file->source;
    batch items;
    batch_start(&items, source);
    size_t i = 0;
    for (shape_input shape; i < made->tile_count && place_tile(made, i, &shape); batch_count_one(&items)) {
        shape.id = whole->id;
        shape.keys = whole->keys;
        scene_item *item = source_add(source, &shape, layer->value, layer->path);
        mark(item, made, sides);
        item->part = ++i;
    }
    batch_end(&items);
    return i == made->tile_count;
}

static bool add_as_union(const solid *made, shape_input *whole, unsigned sides) {
    const cell_layer *layer = made->layer;
    scene_source *source = layer->file->source;
    shape_input *parts = arena_take(source->in.memory, made->tile_count, sizeof *parts);
    for (size_t i = 0; i < made->tile_count; i++)
        if (!place_tile(made, i, &parts[i]))
            return false;
    shape_input shape = made->tile_count > 1 ? shape_union_of(parts, made->tile_count) : parts[0];
    shape.id = whole->id;
    shape.keys = whole->keys;
    mark(source_add(source, &shape, layer->value, layer->path), made, sides);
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
    if (map)
        mark(source_add_built(source, whole, map, made->layer->value), made, sides);
    return map != NULL;
}

static bool add_tiles(const solid *made, shape_input *whole, unsigned sides) {
    const source_request *wants = &made->layer->file->source->wants;
    layer_form form = sides & wants->outlined ? LAYER_DESCRIBED : wants->form;
    if (form == LAYER_BUILT && made->tile_count > MOST_MERGED)
        return add_as_tile_map(made, whole, sides);
    double bytes = 0;
    for (size_t i = 0; i < made->tile_count; i++)
        bytes += bytes_of_shape(&made->shapes[made->tiles[i].shape]);
    return cells_can_afford(made->layer, bytes) &&
           (form == LAYER_PIECES ? add_as_pieces(made, whole, sides) : add_as_union(made, whole, sides));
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
        if (pieces[i].sides & sides & BOTH_SIDES)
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
