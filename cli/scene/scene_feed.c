#include "scene/scene_feed.h"

#include <stdlib.h>

#include "formats/cells.h"
#include "formats/formats.h"
#include "formats/shape_file.h"
#include "run/operands.h"
#include "run/record_stream.h"

/* The source comes first, so that `flush` can find the rest. */
typedef struct fed_source {
    scene_source source;
    struct feeder *from;
    piece *p;
} fed_source;

typedef struct feeder {
    const scene_feed *feed;
    reading_options reading;
    fed_source *sources;   /* one for each slot */
    size_t objects;        /* so far */
    numbering layer_names; /* in the ids of this operand */
    uint32_t *layers;      /* of each of those */
    const char *argument;
    const char *file; /* as messages name it, once it has had a record */
    bool has_items;
} feeder;

static void flush(scene_source *source);

static scene_source *start_source(feeder *from, piece *p) {
    from->sources[p->slot] = (fed_source){.from = from, .p = p};
    scene_source *source = &from->sources[p->slot].source;
    *source = (scene_source){.in = {.memory = &p->memory, .log = &p->log, .options = from->reading},
                             .flush = flush};
    return source;
}

static void prepare(const feeder *from, const scene_source *source, piece *p) {
    if (from->feed->prepare)
        from->feed->prepare(from->feed->context, source->first, p);
}

static void read_records(void *context, const record *records, size_t count, piece *p) {
    scene_source *source = start_source(context, p);
    for (size_t i = 0; i < count; i++) {
        source->path = records[i].where.file;
        formats_read_record(source, &records[i]);
    }
    prepare(context, source, p);
}

static void read_argument(void *context, piece *p) {
    feeder *from = context;
    scene_source *source = start_source(from, p);
    shape_input shape = {0};
    source->objects++;
    if (shape_read_argument(&source->in, from->argument, &shape))
        source_add(source, &shape, NULL, NULL);
    else
        source_refuse(source, shape.id, NULL);
    prepare(from, source, p);
}

/* `collide shapes` prints a cell as a plain shape. Read back with --tiles, its id tells its layer. */
static uint32_t layer_named_by(feeder *from, const scene_item *item) {
    slice name;
    if (!from->reading.tiles || !cells_layer_of_id(item->input.id, &name))
        return 0;
    size_t known = from->layer_names.count, number = numbering_add(&from->layer_names, name);
    if (number == known) {
        from->layers = must_extend(from->layers, known, sizeof *from->layers);
        from->layers[known] = (uint32_t)item->position;
    }
    return from->layers[number];
}

static void forget_layers(feeder *from) {
    numbering_free(&from->layer_names);
    free(from->layers);
    from->layers = NULL;
}

static void pass_items(feeder *from, scene_source *source, piece *p) {
    for (scene_item *item = source->first; item; item = item->next) {
        item->position += from->objects;
        /* A layer is known by the position of its first cell, which a reader counts within its piece. */
        item->tile_layer =
            item->tile_layer ? item->tile_layer + (uint32_t)from->objects : layer_named_by(from, item);
        item->is_argument = from->argument != NULL;
        if (item->awaits_report)
            item_report_position(&p->log, item);
    }
    from->file = source->path ? source->path : from->file;
    from->has_items |= source->first != NULL || source->left_out_cells;
    from->feed->take(from->feed->context, source->first, p);
    source_free(source);
}

static void flush(scene_source *source) {
    const fed_source *fed = (const fed_source *)source;
    prepare(fed->from, source, fed->p);
    piece_await_turn(fed->p);
    pass_items(fed->from, source, fed->p);
    piece_print(fed->p);
}

static void hand_over(void *context, piece *p) {
    feeder *from = context;
    scene_source *source = &from->sources[p->slot].source;
    pass_items(from, source, p);
    from->objects += source->objects;
}

static tally read_operand(feeder *from, const char **operand, unsigned threads) {
    if (operand_is_shape(*operand)) {
        from->argument = *operand;
        return run_range(&(job){from, NULL, read_argument, hand_over}, 1, 1, 1, "shapes");
    }
    from->file = from->argument = NULL;
    from->has_items = false;
    record_job todo = {.context = from,
                       .files = {operand, 1},
                       .unit = "shapes",
                       .work = read_records,
                       .finish = hand_over,
                       .content = HOLDS_SHAPES,
                       .options = &from->reading};
    tally total = record_stream_run(&todo, threads);
    if (from->file && !from->has_items && total.errors == 0) {
        report log = {0};
        report_warning(&log, (place){from->file, 0}, "there are no shapes in it");
        report_close(&log);
    }
    return total;
}

tally scene_feed_run(const scene_feed *feed, text_list operands, const options *given) {
    unsigned threads = given->threads;
    feeder from = {.feed = feed,
                   .reading = given->reading,
                   .sources = must_allocate(runner_slots(threads), sizeof *from.sources)};
    tally total = {0};
    for (size_t i = 0; i < operands.count; i++) {
        total = tally_sum(total, read_operand(&from, &operands.items[i], threads));
        forget_layers(&from);
    }
    free(from.sources);
    return total;
}
