#include "scene/loader.h"

#include <unistd.h>

#include "formats/formats.h"

enum {
    PIECES_PER_THREAD = 64,
    MOST_PER_PIECE = 1024,
    FEATURES_PER_STRAY = 20,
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

static scene_source *start_source(loader *load, piece *p) {
    return p->state = NEW(&p->memory, scene_source, &p->in, p, .wants = &load->wants);
}

/* A shape that says that it is on the globe, and is not, is refused before it can join a union. */
static void prepare(loader *load, scene_source *source) {
    task *in = source->in;
    for (scene_item *item = source->first; item; item = item->next) {
        const space *where = item->input.space = item->shape && (item->input.space || item->input.keys)
                                                     ? space_of_shape(in, &item->input, item->shape)
                                                     : NULL;
        const char *fault = where && load->wants.form != LAYER_DESCRIBED
                                ? space_refuses(in->memory, where, item->shape, NEEDS_NO_PLANE)
                                : NULL;
        if (fault) {
            item_report(in, item->input.id,
                        item->why = NEW(in->memory, problem, item->where, "", .cause = fault));
            item->shape = NULL;
        }
    }
    if (load->prepare)
        load->prepare(load, in, source->first);
}

static void read_records(void *context, piece *p) {
    const record *first = p->state;
    scene_source *source = start_source(context, p);
    for (const record *next = first; next; next = next->next)
        formats_read_record(source, next);
    prepare(context, source);
}

/* The argument, or else this element of the list. */
static void read_shape(const loader *load, scene_source *source, const cJSON *element) {
    scene_item *const read = ZEROS(source->in->memory, scene_item, 1);
    source_begin(source);
    TRY (source->in) {
        if (element)
            shape_read_json(source->in, element, &read->input);
        else
            load_argument(source->in, NULL, load->argument, load->wants.form, &load->where, read);
        if (read->shape)
            source_add_built(source, NULL, &read->input, read->shape);
        else
            source_add(source, element, &read->input);
    } else {
        source->pending.id = read->input.id;
        source_refuse(source);
    }
}

static void read_shapes(void *context, piece *p) {
    loader *load = context;
    scene_source *source = start_source(load, p);
    p->in.where = load->file;
    if (!load->list)
        read_shape(load, source, NULL);
    FOR_EACH (element, load->list)
        read_shape(load, source, element);
    prepare(load, source);
}

/* Only the first clash is reported, as nothing is answered after it. */
static void join(loader *load, task *in, space *known, const space *other, bool is_one_file, place where) {
    const char *clash =
        load->is_refused || in->given->planar ? NULL : space_join(in->memory, known, other, is_one_file);
    if (clash)
        report(in, where, "%s", clash);
    load->is_refused |= clash != NULL;
}

static bool is_of_features(const space *where) {
    return where->kind == SPACE_GEOJSON || where->kind == SPACE_UNNAMED;
}

/* A file is held to the other side as soon as it declares its space, so that a stream stops there. */
static void note_space(loader *load, task *in, const space *declared, place where) {
    if (!declared || declared->kind == SPACE_PLANE)
        return;
    if (declared->kind == SPACE_UNNAMED && load->out_of_range++ == 0)
        load->stray_line = where.line;
    load->in_range += declared->kind == SPACE_GEOJSON;
    if (!is_of_features(declared) && load->own.kind == SPACE_PLANE)
        join(load, in, &load->where, declared, load->wants.form == LAYER_DESCRIBED, (place){where.file, 0});
    join(load, in, is_of_features(declared) ? &load->features : &load->own, declared, true, where);
}

static unsigned sides_of(loader *load, task *in, const scene_item *item) {
    const source_request *wants = &load->wants;
    if (wants->choice && !load->argument && !item->sides)
        return selection_sides(in, wants->choice, item, wants->sides, NULL);
    if (wants->choice)
        selection_note(in, wants->choice, item, wants->sides);
    return item->sides ? item->sides & (wants->sides | SIDE_MARKED) : wants->sides;
}

/* `shapes` prints a layer and a cell with these keys, so that they read back as such. */
static void restore_layer(loader *load, task *in, scene_item *item) {
    item->is_layer |=
        item->input.keys && cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(item->input.keys, "tile_layer"));
    if (!in->given->tiles || is_absent(item_value(item, "cell")))
        return;
    ident name = name_by_keys(in->memory, item, (text_list){(const char *[]){"layer", "level"}, 2});
    item->tile_layer =
        name.text ? COLLIDE_MAX_SHAPES + 1 +
                        dictionary_add(load->in->memory, &load->saved_layers, slice_of(name.text))->number
                  : 0;
}

static void pass_item(loader *load, task *in, scene_item *item) {
    item->position += load->wants.objects;
    if (item->tile_layer) /* the position of its first cell */
        item->tile_layer += (uint32_t)load->wants.objects;
    else
        restore_layer(load, in, item);
    if (item->awaits_report)
        report_problem(in, arena_printf(in->memory, "shape %zu: ", item->position), item->why);
    if (item->input.space && load->crs.kind && is_of_features(item->input.space))
        item->input.space = &load->crs;
    note_space(load, in, item->shape ? item->input.space : NULL, item->where);
    load->is_scene |= item->shape != NULL;
    item->sides = item->shape && !load->is_refused ? sides_of(load, in, item) : 0;
    if (item->sides && (load->as_one || load->wants.form == LAYER_DESCRIBED) &&
        shape_is_empty(&item->input) && collide_shape_is_empty(item->shape))
        item->sides = 0;
    if (!item->is_edge)
        merger_take(load, in, item);
}

static void pass_items(loader *load, scene_source *source) {
    task *in = source->in;
    load->is_scene |= source->is_scene || source->space;
    load->is_refused |= source->is_refused;
    if (!in->given->lonlat) {
        join(load, in, &load->crs, source->crs, true, load->file);
        note_space(load, in, source->space, load->file);
    }
    for (scene_item *item = source->first; item; item = item->next)
        pass_item(load, in, item);
    load->take(load, in, source->first);
    source->first = source->last = NULL;
}

static void hand_over(void *context, piece *p) {
    loader *load = context;
    scene_source *source = p->state;
    pass_items(load, source);
    load->wants.objects += source->objects;
}

static void flush(scene_source *source) {
    prepare((loader *)source->wants, source);
    piece_await_turn(source->p);
    pass_items((loader *)source->wants, source);
    task_hand_in(source->in);
}

static void build_held(void *context, piece *p) {
    loader *load = context;
    scene_item *first = NULL, **end = &first;
    for (size_t i = p->begin; i < p->end; i++)
        if ((*end = merger_release(load, &p->in, i)))
            end = &(*end)->next;
    if (load->prepare)
        load->prepare(load, &p->in, first);
    p->state = first;
}

static void pass_held(void *context, piece *p) {
    loader *load = context;
    load->take(load, &p->in, p->state);
}

static void start(loader *load, unsigned sides) {
    const options *given = load->in->given;
    source_request *wants = &load->wants;
    *wants = (source_request){wants->choice, sides, wants->form, wants->edge, .flush = flush};
    bool merges = load->as_one || given->merge.count + given->merge_a.count > 0;
    wants->outlined = given->svg                     ? BOTH_SIDES
                      : wants->form != LAYER_BUILT   ? SIDE_B
                      : merges                       ? BOTH_SIDES
                      : given->grow.number == 0      ? 0
                      : options_have_two_sets(given) ? SIDE_B
                                                     : SIDE_A;
    for (size_t i = 0; wants->choice && i < given->uses.count; i++) {
        const key_use *use = &given->uses.items[i];
        wants->tested |=
            use->sides & sides && use->test != NO_COMPARISON && !(use->sides & SIDE_MARKED) ? use->sides : 0;
    }
    load->merge = ZEROS(load->in->memory, merger, 1);
    load->where.kind = given->lonlat ? SPACE_GLOBE : load->where.kind;
}

static void finish(loader *load) {
    size_t count = load->merge->held.count, grain = count / load->in->threads / PIECES_PER_THREAD;
    if (count > 0)
        run_range(load->in, (job){load, build_held, pass_held, false}, count,
                  grain < MOST_PER_PIECE ? grain : MOST_PER_PIECE, "unions");
}

/* A slip, such as a swapped position, must not turn a map's metres into degrees. */
static void refuse_strays(loader *load) {
    if (load->out_of_range == 0 || load->out_of_range > load->in_range / FEATURES_PER_STRAY ||
        load->crs.kind || load->wants.form == LAYER_DESCRIBED)
        return;
    report(load->in, (place){load->file.file, load->stray_line},
           "this feature is no longitude and latitude, but nearly all others are; --lonlat leaves it "
           "out" AS_THEY_STAND);
    load->is_refused = true;
}

static void read_operand(loader *load, const char *operand) {
    task *in = load->in;
    size_t errors = in->errors;
    load->argument = load->is_side_file || load->as_one || !operand_is_shape(operand) ? NULL : operand;
    load->file = (place){load->argument ? NULL : input_name(operand), 0};
    load->wants.millimetres = load->where.millimetres;
    load->own = load->features = load->crs = (space){0};
    load->is_scene = false;
    load->in_range = load->out_of_range = 0;
    size_t records = 0;
    if (load->argument)
        run_range(in, (job){load, read_shapes, hand_over, false}, 1, 1, "shapes");
    else
        records = records_run(
            in, (text_list){&operand, 1},
            (record_job){{load, read_records, hand_over, false}, HOLDS_SHAPES, load->is_side_file});
    refuse_strays(load);
    join(load, in, &load->where, load->crs.kind ? &load->crs : &load->features, false, load->file);
    if (records > 0 && !load->is_scene && in->errors == errors && !load->as_one)
        warn(in, load->file, "there are no shapes in it");
}

void load_operands(loader *load, unsigned sides, text_list operands) {
    start(load, sides);
    for (size_t i = 0; i < operands.count; i++)
        read_operand(load, operands.items[i]);
    finish(load);
}

void load_list(loader *load, const cJSON *list) {
    start(load, SIDE_A);
    load->list = list;
    load->file = load->in->where;
    run_range(load->in, (job){load, read_shapes, hand_over, false}, 1, 1, "shapes");
    finish(load);
}

typedef struct union_loader {
    loader load;
    scene_item *whole;
} union_loader;

static void keep_union(loader *load, task *in, scene_item *items) {
    (void)in;
    if (!items || !items->sides)
        return;
    item_keep(items, load->in->memory);
    *((union_loader *)load)->whole = *items;
}

static void load_union(task *in, const char *path, layer_form form, const space *other, scene_item *item) {
    options given = *in->given;
    given.parts = true; /* spares building a union for each object first */
    task inner = {in, &given, 1, .memory = in->memory};
    union_loader file = {{.wants.form = form == LAYER_DESCRIBED ? form : LAYER_BUILT,
                          .in = &inner,
                          .as_one = true,
                          .take = keep_union,
                          .where.millimetres = other ? other->millimetres : 0},
                         item};
    load_operands(&file.load, SIDE_A, (text_list){&path, 1});
    bool is_whole = inner.errors == 0;
    task_hand_in(&inner);

    item->input.space = COPY(in->memory, &file.load.where, 1);
    item->input.part = NULL;

    if (!is_whole || !item->shape)
        refuse_with(in, (problem){{input_name(path), 0},
                                  "",
                                  is_whole ? "expected a shape, found an empty file or one without shapes"
                                           : "the file is not used, as it could not be read whole",
                                  !is_whole});
}

void load_argument(task *in, const cJSON *at, const char *argument, layer_form form, const space *other,
                   scene_item *item) {
    if (argument[0] == '@')
        load_union(in, argument + 1, form, other, item);
    else if (!shape_is_argument(argument) && access(argument, F_OK) == 0)
        refuse(in, at, "\"%s\" is a file; put @ before it to read its shape", SHOWN(argument));
    else
        shape_read_text(in, at, slice_of(argument), &item->input);
}
