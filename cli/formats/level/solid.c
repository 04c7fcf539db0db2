/* From the cells of a layer that pass the tests to one solid. Plain cells are first joined into boxes: along
 * each row, and then down, where two rows have the same span. */
#include "formats/level/level.h"

enum {
    MOST_MERGED = 1000 /* more tiles are merged only where a test needs it */
};

/* Copies of a few shapes, as collide_shape_new_tiles takes them. */
typedef struct solid {
    cell_layer *layer;
    arena *memory;
    LIST(cell_block) boxes;
    dictionary known;
    shape_list shapes;
    LIST(collide_tile) tiles;
} solid;

scene_item *cells_place(const cell_layer *layer, shape_input *shape, collide_vec offset, unsigned sides) {
    scene_source *source = layer->file->source;
    source->pending.id = shape->id;
    TRY (source->in) {
        if (shape->spec.kind == COLLIDE_RECT && shape->spec.angle == 0) { /* as most are; it is far quicker */
            shape->spec.values[0] += offset.x;
            shape->spec.values[1] += offset.y;
        } else if (offset.x != 0 || offset.y != 0) {
            shape_transform(source->in, layer->value, shape, translation(offset));
        }
        source_add(source, layer->value, shape);
    } else {
        source_refuse(source);
    }
    source->last->sides = sides;
    source->last->is_layer = !source->in->given->tiles;
    return source->last;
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
    const uintptr_t key[] = {(uintptr_t)part, (uintptr_t)cells.width, (uintptr_t)cells.height};
    const entry *known = dictionary_add(made->memory, &made->known, BYTES_OF(key));
    collide_rect box = made->layer->places.box;
    if (known->uses == 1) {
        APPEND(made->memory, made->shapes,
               part ? part->shape
                    : (shape_input){.spec = collide_spec_rect(box.x, box.y, cells.width * box.w,
                                                              cells.height * box.h)});
        LAST(made->shapes).keys = NULL;
    }
    APPEND(made->memory, made->tiles,
           (collide_tile){known->number, cell_origin(&made->layer->places, cells.column, cells.row)});
}

static void add_piece(solid *made, const cell_piece *next) {
    cell_block cells = next->cells, *last = made->boxes.count ? &LAST(made->boxes) : NULL;
    if (!fills_cell(&next->part->shape.spec, made->layer->places.box)) {
        cells_spend(made->layer, cells.width * 4.0 * sizeof(collide_tile));
        for (int32_t i = 0; i < cells.width; i++)
            add_tile(made, next->part, (cell_block){cells.column + i, cells.row, 1, 1});
    } else if (last && last->row == cells.row && last->column + last->width == cells.column) {
        last->width += cells.width;
    } else {
        APPEND(made->memory, made->boxes, cells);
    }
}

/* From the bottom up, each box gives its height to the one above it. */
static void add_boxes(solid *made) {
    cell_block *boxes = made->boxes.items;
    for (size_t i = made->boxes.count, above = i; i-- > 0;) {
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
    for (size_t i = 0; i < made->boxes.count; i++)
        if (boxes[i].height > 0)
            add_tile(made, NULL, boxes[i]);
}

static void add_as_tile_map(const solid *made, const shape_input *whole, unsigned sides) {
    task *in = made->layer->file->in;
    collide_shape **shapes = ZEROS(made->memory, collide_shape *, made->shapes.count);
    for (size_t i = 0; i < made->shapes.count; i++)
        shapes[i] = build_shape(in, made->layer->value, &made->shapes.items[i], 0);
    collide_shape *map = MAKE(in, made->layer->value, collide_shape_new_tiles, shapes, made->shapes.count,
                              made->tiles.items, made->tiles.count);
    scene_item *item = source_add_built(made->layer->file->source, made->layer->value, whole, map);
    item->sides = sides;
    item->is_layer = true;
}

/* As the parts of one union, or each as an item. */
static void add_described(const solid *made, shape_input *whole, unsigned sides, bool is_one) {
    scene_source *source = made->layer->file->source;
    double bytes = 0;
    for (size_t i = 0; i < made->tiles.count; i++)
        bytes += bytes_of_shape(&made->shapes.items[made->tiles.items[i].shape]);
    cells_spend(made->layer, bytes);
    shape_input *parts = is_one ? arena_take(source->in->memory, made->tiles.count, sizeof *parts) : NULL;
    for (size_t i = 0; i < made->tiles.count; i++) {
        shape_input shape = made->shapes.items[made->tiles.items[i].shape];
        if (parts) {
            shape_transform(source->in, made->layer->value, &shape, translation(made->tiles.items[i].offset));
            parts[whole->part_count++] = shape;
            continue;
        }
        shape.id = whole->id;
        shape.keys = whole->keys;
        cells_place(made->layer, &shape, made->tiles.items[i].offset, sides)->part =
            made->tiles.count > 1 ? i + 1 : 0;
        source_count_batched(source);
    }
    if ((whole->parts = parts))
        cells_place(made->layer, whole, (collide_vec){0, 0}, sides);
    source_end_batch(source);
}

static void add_solid(cell_layer *layer, const cell_piece *pieces, size_t count, unsigned sides,
                      shape_input whole) {
    const source_request *wants = layer->file->source->wants;
    solid made = {layer, .memory = &layer->file->scratch};
    for (size_t i = 0; i < count; i++)
        if ((pieces[i].sides & sides) == sides)
            add_piece(&made, &pieces[i]);
    add_boxes(&made);
    layer_form form = sides & wants->outlined ? LAYER_DESCRIBED : wants->form;
    if (form == LAYER_BUILT && made.tiles.count > MOST_MERGED)
        add_as_tile_map(&made, &whole, sides);
    else
        add_described(&made, &whole, sides, form != LAYER_PIECES && made.tiles.count > 1);
}

void solid_add(cell_layer *layer, const cell_piece *pieces, size_t count, unsigned sides, const cJSON *keys) {
    scene_source *source = layer->file->source;
    source->pending.id = (ident){layer->name, false};
    TRY (source->in)
        add_solid(layer, pieces, count, sides,
                  (shape_input){.spec.kind = COLLIDE_UNION, .id = source->pending.id, .keys = keys});
    else
        source_refuse(source);
}
