#include "scene/loader.h"

#include <stdlib.h>
#include <unistd.h>

#include "formats/formats.h"
#include "run/record_stream.h"
#include "scene/merge.h"
#include "scene/spaces.h"

enum {
    PIECES_PER_THREAD = 64,
    MOST_PER_PIECE = 1024,
};

/* A word, a colon and a number: a short form, even if its type is misspelt. */
static bool resembles_short_form(const char *operand) {
    size_t letters = 0;
    while (is_letter(operand[letters]))
        letters++;
    return letters > 0 && operand[letters] == ':' && strspn(operand + letters + 1, "+-.0123456789") > 0 &&
           strchr(operand, ',');
}

bool operand_is_shape(const char *operand) {
    return (shape_is_argument(operand) || resembles_short_form(operand)) && access(operand, F_OK) != 0;
}

size_t standard_inputs(text_list paths) {
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++)
        count += strcmp(paths.items[i], "-") == 0 || strcmp(paths.items[i], "@-") == 0;
    return count;
}

/* The source comes first, so that the functions which a reader calls can find the rest. */
typedef struct piece_source {
    scene_source source;
    struct loader *from;
    piece *p;
} piece_source;

typedef struct loader {
    loading *load;
    merger merge;
    scene_source blank;    /* what each source starts as */
    piece_source *sources; /* one for each slot */
    size_t objects;        /* so far */
    numbering saved_layers;
    arena memory;

    /* Of the current operand. */
    const char *argument; /* or NULL */
    const cJSON *list;    /* or NULL */
    const char *list_key;
    place where; /* its file, once it has had a record */
    bool is_scene;
    space own, features, crs; /* the last rules the second, but may come after it */
} loader;

static scene_source *start_source(loader *from, piece *p) {
    piece_source *fresh = &from->sources[p->slot];
    *fresh = (piece_source){from->blank, from, p};
    fresh->source.in.memory = &p->memory;
    fresh->source.in.log = &p->log;
    return &fresh->source;
}

static void prepare(const loader *from, scene_source *source, piece *p) {
    const loading *load = from->load;
    for (scene_item *item = source->first; item; item = item->next)
        if (item->shape)
            item->input.space = space_of_shape(load->given, &item->input, item->shape, source->in.memory);
    if (load->prepare)
        load->prepare(load->context, source->first, p);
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
    loader *from = context;
    scene_source *source = start_source(from, p);
    scene_item read = {0};
    source->objects++;
    if (!load_argument(from->load, &source->in, from->argument, &read))
        source_refuse(source, read.input.id, NULL);
    else if (read.shape)
        source_add_built(source, &read.input, read.shape, NULL);
    else
        source_add(source, &read.input, NULL, NULL);
    prepare(from, source, p);
}

static void read_list(void *context, piece *p) {
    loader *from = context;
    scene_source *source = start_source(from, p);
    source->in.where = from->where;
    json_step path = {NULL, from->list_key, 0};
    for (const cJSON *value = from->list->child; value; value = value->next, path.index++) {
        shape_input shape = {0};
        source->objects++;
        if (shape_read_json(&source->in, value, &shape))
            source_add(source, &shape, value, &path);
        else
            source_refuse(source, shape.id, &path);
    }
    prepare(from, source, p);
}

/* Only the first clash is reported, as nothing is answered after it. */
static void join(loader *from, space *known, const space *other, bool is_one_file, place where, report *log) {
    problem why;
    if (!from->load->is_refused && !from->load->given->reading.planar &&
        !space_join(known, other, is_one_file, &why)) {
        report_problem(log, where, &why);
        from->load->is_refused = true;
    }
}

/* A file is held to the other side as soon as it declares its space, so that a stream stops there. */
static void note_space(loader *from, const space *declared, place where, report *log) {
    if (!declared || declared->kind == SPACE_PLANE)
        return;
    bool is_feature = declared->kind == SPACE_GEOJSON || declared->kind == SPACE_UNNAMED;
    if (!is_feature && from->own.kind == SPACE_PLANE)
        join(from, &from->load->where, declared, from->merge.form == LAYER_DESCRIBED, (place){where.file, 0},
             log);
    join(from, is_feature ? &from->features : &from->own, declared, true, where, log);
}

static unsigned sides_of(loader *from, const scene_item *item, const char *const *only) {
    loading *load = from->load;
    if (load->choice && !from->argument && !item->sides)
        return selection_sides(load->choice, item, load->sides, only);
    if (load->choice)
        selection_note(load->choice, item, load->sides);
    return item->sides ? item->sides & (load->sides | SIDE_MARKED) : load->sides;
}

/* `shapes --tiles` prints a cell with these keys, so that it reads back as one. */
static uint32_t layer_of_saved_cell(loader *from, const scene_item *item, arena *memory) {
    if (!from->load->given->reading.tiles || is_absent(item_value(item, "cell")))
        return 0;
    ident name = name_by_keys(
        item, (text_list){(const char *[]){"layer", "level"}, 1 + !!item_value(item, "level")}, memory);
    return name.text ? COLLIDE_MAX_SHAPES + 1 + numbering_add(&from->saved_layers, slice_of(name.text)) : 0;
}

static void pass_items(loader *from, scene_source *source, piece *p) {
    loading *load = from->load;
    from->where.file = source->path ? source->path : from->where.file;
    from->is_scene |= source->space != NULL;
    load->is_refused |= source->is_refused;
    if (!load->given->lonlat) {
        join(from, &from->crs, source->crs, true, from->where, &p->log);
        note_space(from, source->space, from->where, &p->log);
    }
    for (scene_item *item = source->first; item; item = item->next) {
        item->position += from->objects;
        item->tile_layer = item->tile_layer
                               ? item->tile_layer + (uint32_t)from->objects /* its first cell's position */
                               : layer_of_saved_cell(from, item, &p->memory);
        if (item->awaits_report)
            item_report_position(&p->log, item);
        const space *declared = item->shape ? item->input.space : NULL;
        if (declared && from->crs.kind &&
            (declared->kind == SPACE_GEOJSON || declared->kind == SPACE_UNNAMED))
            declared = item->input.space = &from->crs;
        note_space(from, declared, item->where, &p->log);
        from->is_scene |= item->shape != NULL;
        item->sides = item->shape && !load->is_refused ? sides_of(from, item, NULL) : 0;
        if (item->sides && (from->merge.as_one || load->form == LAYER_DESCRIBED) &&
            shape_is_empty(&item->input) && collide_shape_is_empty(item->shape))
            item->sides = 0;
        if (!item->is_edge)
            merger_take(&from->merge, item, p);
    }
    load->take(load->context, source->first, p);
    source_free(source);
}

static void hand_over(void *context, piece *p) {
    loader *from = context;
    scene_source *source = &from->sources[p->slot].source;
    pass_items(from, source, p);
    from->objects += source->objects;
}

static void flush(scene_source *source) {
    const piece_source *own = (const piece_source *)source;
    prepare(own->from, source, own->p);
    piece_await_turn(own->p);
    pass_items(own->from, source, own->p);
    piece_print(own->p);
}

static unsigned probe(scene_source *source, const scene_item *keyed, const char *const *only) {
    const piece_source *own = (const piece_source *)source;
    piece_await_turn(own->p);
    scene_item placed = *keyed;
    placed.position = own->from->objects + source->objects;
    placed.sides = 0;
    own->from->is_scene = true;
    return sides_of(own->from, &placed, only);
}

static void build_held(void *context, piece *p) {
    loader *from = context;
    scene_source *source = start_source(from, p);
    scene_item **end = &source->first;
    for (size_t i = p->begin; i < p->end; i++)
        if ((*end = merger_release(&from->merge, i, p)))
            end = &(*end)->next;
    if (from->load->prepare)
        from->load->prepare(from->load->context, source->first, p);
}

static void pass_held(void *context, piece *p) {
    loader *from = context;
    scene_source *source = &from->sources[p->slot].source;
    from->load->take(from->load->context, source->first, p);
    source_free(source);
}

static void add_key(loader *from, text_list *list, const char *key) {
    list->items = arena_extend(&from->memory, list->items, list->count, sizeof *list->items);
    list->items[list->count++] = key;
}

static unsigned outlined_sides(const loading *load, bool as_one) {
    const options *given = load->given;
    if (given->svg || load->form != LAYER_BUILT)
        return given->svg ? BOTH_SIDES : SIDE_B;
    unsigned grown = given->grow.number == 0 ? 0 : options_have_two_sets(given) ? SIDE_B : SIDE_A;
    return as_one || given->merge.count + given->merge_a.count > 0 ? BOTH_SIDES : grown;
}

static void start_loader(loader *from, loading *load, bool as_one) {
    static const source_loader callbacks = {probe, flush};
    const options *given = load->given;
    *from = (loader){
        .load = load,
        .merge = {.given = given, .form = load->form, .keeps_order = load->keeps_order, .as_one = as_one},
        .blank = {.in.options = given->reading,
                  .wants = {.form = load->form,
                            .outlined = outlined_sides(load, as_one),
                            .edge = load->wants_edge},
                  .loader = &callbacks},
        .sources = must_allocate(runner_slots(given->workers), sizeof *from->sources)};
    load->where = load->other ? *load->other : given->lonlat ? space_of_globe : (space){0};
    source_request *wants = &from->blank.wants;
    for (size_t i = 0; load->choice && i < given->use_count; i++) {
        const key_use *use = &given->uses[i];
        if (!(use->sides & load->sides))
            continue;
        wants->tested |= use->test != NO_COMPARISON && !(use->sides & SIDE_MARKED) ? use->sides : 0;
        if (use->test > IS_TRUE && strcmp(use->value, "null") != 0)
            add_key(from, &wants->compared_keys, use->key);
    }
    const text_list splitting[] = {given->merge, given->merge_a, given->same, given->different};
    for (size_t i = 0; load->choice && i < COUNT_OF(splitting); i++)
        for (size_t j = 0; j < splitting[i].count; j++)
            add_key(from, &wants->split_keys, splitting[i].items[j]);
}

static tally finish_loader(loader *from, tally total) {
    crew workers = from->load->given->workers;
    size_t count = from->merge.held_count, grain = count / workers.threads / PIECES_PER_THREAD;
    if (count > 0)
        total = tally_sum(total, run_range(&(job){from, NULL, build_held, pass_held}, workers, count,
                                           grain < MOST_PER_PIECE ? grain : MOST_PER_PIECE, "unions"));
    merger_free(&from->merge);
    numbering_free(&from->saved_layers);
    free(from->sources);
    arena_free(&from->memory);
    return total;
}

static tally read_operand(loader *from, const char **operand, bool is_file) {
    loading *load = from->load;
    const options *given = load->given;
    from->blank.in.options.millimetres = load->where.millimetres;
    from->argument = is_file ? NULL : *operand;
    from->own = from->features = from->crs = (space){0};
    from->where = NOWHERE;
    from->is_scene = false;
    record_job todo = {.context = from,
                       .files = {operand, 1},
                       .unit = "shapes",
                       .needs_bytes = given->fail_on_hit || given->fail_on_miss,
                       .is_side_file = load->is_side_file,
                       .work = read_records,
                       .finish = hand_over,
                       .content = HOLDS_SHAPES,
                       .options = &given->reading};
    tally total = is_file ? record_stream_run(&todo, given->workers)
                          : run_range(&(job){from, NULL, read_argument, hand_over},
                                      (crew){1, given->workers.outer}, 1, 1, "shapes");
    report log = {0};
    join(from, &load->where, from->crs.kind ? &from->crs : &from->features, false, from->where, &log);
    if (from->where.file && !from->is_scene && total.errors == 0 && !from->merge.as_one)
        report_warning(&log, from->where, "there are no shapes in it");
    load->is_scene |= from->is_scene;
    total.errors += crew_report(given->workers, &log);
    return total;
}

tally load_operands(loading *load, text_list operands) {
    loader from;
    start_loader(&from, load, false);
    tally total = {0};
    for (size_t i = 0; i < operands.count; i++)
        total = tally_sum(total, read_operand(&from, &operands.items[i],
                                              load->is_side_file || !operand_is_shape(operands.items[i])));
    return finish_loader(&from, total);
}

tally load_list(loading *load, const cJSON *list, const char *key, place where) {
    loader from;
    start_loader(&from, load, false);
    from.list = list;
    from.list_key = key;
    from.where = where;
    return finish_loader(
        &from, run_range(&(job){&from, NULL, read_list, hand_over}, load->given->workers, 1, 1, "shapes"));
}

typedef struct kept_union {
    scene_item *item;
    arena *memory;
    bool is_described;
} kept_union;

static void keep_union(void *context, scene_item *items, piece *p) {
    (void)p;
    const kept_union *kept = context;
    if (!items || !items->sides)
        return;
    shape_input *input = &kept->item->input;
    *input = kept->is_described ? shape_copy(kept->memory, &items->input)
                                : (shape_input){.spec = items->input.spec, .grow = items->input.grow};
    input->id = ident_copy(kept->memory, items->input.id);
    input->keys = keys_copy(kept->memory, items->input.keys);
    kept->item->shape = items->shape;
    items->shape = NULL;
}

static bool load_union(const loading *outer, reading *in, const char *path, scene_item *item) {
    piece messages = {0};
    options given = *outer->given;
    given.workers = (crew){1, &messages};
    given.reading.parts = true; /* spares building a union for each object first */
    bool is_described = outer->form == LAYER_DESCRIBED;
    loading load = {.given = &given,
                    .sides = SIDE_A,
                    .form = is_described ? LAYER_DESCRIBED : LAYER_BUILT,
                    .context = &(kept_union){item, in->memory, is_described},
                    .take = keep_union};
    loader from;
    start_loader(&from, &load, true);
    load.where.millimetres = outer->other ? outer->other->millimetres : 0;
    size_t errors = finish_loader(&from, read_operand(&from, &path, true)).errors;
    report_move(in->log, &messages.log);
    in->where = (place){strcmp(path, "-") == 0 ? "(standard input)" : path, 0};
    item->input.space = memcpy(arena_take(in->memory, 1, sizeof load.where), &load.where, sizeof load.where);
    if (errors == 0)
        return item->shape ||
               problem_set(&in->why, "expected a shape, found an empty file or one without shapes");
    collide_shape_free(item->shape);
    item->shape = NULL;
    problem_set(&in->why, "the file is not used, as it could not be read whole");
    in->why.was_reported = true;
    return false;
}

bool load_argument(const loading *load, reading *in, const char *argument, scene_item *item) {
    *item = (scene_item){0};
    in->where = NOWHERE;
    if (argument[0] == '@')
        return load_union(load, in, argument + 1, item);
    slice text = slice_trim(slice_of(argument));
    if (!shape_is_argument(argument) && access(argument, F_OK) == 0)
        return problem_set(&in->why, "\"%s\" is a file; put @ before it to read its shape",
                           excerpt_of(text).text);
    return shape_read_text(in, text, &item->input);
}
