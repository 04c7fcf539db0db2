/* Fills the sets of a question, and makes them ready to be searched. */
#include "scene/question.h"

enum {
    SHAPES_PER_PIECE = 16,
};

static size_t add_columns(question *asked, const char *const *keys, size_t count) {
    for (size_t i = 0; i < count; i++)
        APPEND(asked->in->memory, asked->columns, keys[i]);
    return asked->columns.count;
}

void question_start(question *asked, task *in, selection *choice, layer_form form) {
    static const char *const own_keys[COLUMN_COUNT] = {
        "name",        "layer",     "score",    "confidence", "conf",  "iscrowd",
        "category_id", "category",  "class_id", "class_name", "class", "label",
        "filename",    "file_name", "image",    "imageid",    "frame"};
    *asked = (question){{{choice, .form = form}, in, .take = question_take}, in, .given = *in->given};
    const options *given = in->given = &asked->given;
    asked->a = &asked->sets[0];
    asked->b = &asked->sets[options_have_two_sets(given)];
    asked->different = add_columns(asked, given->same.items, given->same.count);
    asked->kept = add_columns(asked, given->different.items, given->different.count);
    asked->own = add_columns(asked, given->keep.items, given->keep.count);
    add_columns(asked, own_keys, given->match > 0 ? COLUMN_COUNT : given->svg ? COLUMN_SCORE : 0);
    dictionary_add(in->memory, &asked->values, slice_of(""));
}

/* A letter for its kind comes first. Where values are compared, a number equals the same number in quotes. */
static uint32_t number_value(question *asked, buffer *spelling, ident value, bool is_compared) {
    if (!value.text)
        return 0;
    spelling->length = 0;
    buffer_add_char(spelling, value.is_number && !is_compared ? 'n' : 's');
    buffer_add(spelling, is_compared ? value_compared(value.text) : slice_of(value.text));
    return dictionary_add(asked->in->memory, &asked->values, buffer_slice(spelling))->number;
}

ident question_value(const question *asked, const shape_set *set, size_t index, size_t column) {
    const char *spelt = asked->values.items[question_values(asked, set, index)[column]]->key;
    return (ident){*spelt ? spelt + 1 : NULL, *spelt == 'n'};
}

uint32_t question_world(const question *asked, const space *where) {
    const entry *known =
        where && where->world ? dictionary_find(&asked->worlds, slice_of(where->world)) : NULL;
    return known ? known->number + 1 : where && where->world ? (uint32_t)asked->worlds.count + 1 : 0;
}

/* A union comes last, into a place that was left for it. */
static void add_member(question *asked, buffer *spelling, size_t side, scene_item *item) {
    arena *memory = asked->in->memory;
    shape_set *set = &asked->sets[side];
    const space *where = item->input.space;
    size_t index = item->index[side];
    for (; set->count <= index; set->shapes[set->count++] = NULL) {
        set->shapes = arena_extend(memory, set->shapes, set->count, sizeof(collide_shape *));
        set->members = arena_extend(memory, set->members, set->count, sizeof *set->members);
        set->values =
            arena_extend(memory, set->values, set->count, asked->columns.count * sizeof *set->values);
    }
    item_keep(item, memory);
    set->shapes[index] = item->shape;
    set->members[index] = (set_member){
        ident_copy(memory, item->name),
        (uint32_t)item->position,
        item->object,
        item->tile_layer,
        where && where->world ? dictionary_add(memory, &asked->worlds, slice_of(where->world))->number + 1
                              : 0,
        (uint32_t)item->where.line,
        item->is_layer,
        item->sides & SIDE_MARKED,
        spec_moves(&item->input.spec),
        (uint8_t)plane_needed_by(&item->input)};
    set->file = set->file ? set->file : arena_string(memory, item->where.file);
    set->has_worlds |= set->members[index].world != 0;
    asked->by_tile_layer |= item->tile_layer != 0 || item->is_layer;
    for (size_t i = 0; i < asked->columns.count; i++)
        question_values(asked, set, index)[i] =
            number_value(asked, spelling, key_value(spelling->memory, item, asked->columns.items[i]),
                         i < asked->kept || i >= asked->own + COLUMN_CATEGORY);
}

void question_take(loader *load, task *in, scene_item *items) {
    buffer spelling = {.memory = in->memory};
    for (scene_item *item = items; item; item = item->next)
        for (size_t side = 0; side < 2; side++)
            if (item->sides >> side & 1)
                add_member((question *)load, &spelling, side, item);
}

/* Over the places of the shapes that are left out. */
static void close_up(const question *asked, shape_set *set) {
    size_t count = 0;
    for (size_t i = 0; i < set->count; count += set->shapes[i++] != NULL) {
        if (count == i || !set->shapes[i])
            continue;
        set->shapes[count] = set->shapes[i];
        set->members[count] = set->members[i];
        memmove(question_values(asked, set, count), question_values(asked, set, i),
                asked->columns.count * sizeof *set->values);
    }
    set->count = count;
}

/* Layers meet each other only if both -a and -b pick them. */
static size_t teams_of(const question *asked, const shape_set *set, size_t index, uint32_t *teams) {
    const set_member *member = &set->members[index];
    size_t count = 0;
    for (size_t i = asked->different; i < asked->kept; i++)
        teams[count++] = question_values(asked, set, index)[i] + 1; /* two missing values are equal too */
    if (asked->by_object)
        teams[count++] = member->object;
    if (asked->by_tile_layer)
        teams[count++] = member->is_layer && !(asked->given.has_tests[0] && asked->given.has_tests[1])
                             ? UINT32_MAX
                             : member->tile_layer;
    return count;
}

collide_search question_search(const question *asked, size_t b, uint32_t *teams) {
    teams_of(asked, asked->b, b, teams);
    collide_search search = {
        .query = asked->given.query, .group = asked->b->groups ? asked->b->groups[b] : 0, .teams = teams};
    search.query.fields = search.query.optional = 0;
    return search;
}

static void find_groups(const question *asked, shape_set *set, dictionary *groups) {
    arena *memory = asked->in->memory;
    uint32_t *key = ZEROS(memory, uint32_t, asked->different + 1);
    set->groups = ZEROS(memory, uint32_t, set->count);
    for (size_t i = 0; i < set->count; i++) {
        key[0] = asked->by_world ? set->members[i].world : 0;
        memcpy(key + 1, question_values(asked, set, i), asked->different * sizeof *key);
        set->groups[i] =
            asked->different
                ? dictionary_add(memory, groups, slice_of_bytes(key, (asked->different + 1) * sizeof *key))
                      ->number
                : key[0];
    }
}

void question_index(const question *asked, shape_set *set) {
    arena scratch = {0};
    size_t columns = asked->kept - asked->different + asked->by_object + asked->by_tile_layer;
    uint32_t *teams = ZEROS(&scratch, uint32_t, set->count * columns);
    collide_bits *bits = asked->given.character.one_way ? ZEROS(&scratch, collide_bits, set->count) : NULL;
    for (size_t i = 0; i < set->count && (bits || columns > 0); i++) {
        teams_of(asked, set, i, teams + i * columns);
        if (bits)
            bits[i] = (collide_bits){set->members[i].is_marked ? MARKED_CATEGORY : 1, UINT64_MAX};
    }
    set->index = arena_index(asked->in->memory, &(collide_scene_spec){.shapes = set->shapes,
                                                                      .bits = bits,
                                                                      .count = set->count,
                                                                      .groups = set->groups,
                                                                      .team_columns = columns,
                                                                      .teams = teams});
    arena_free(&scratch);
}

/* A shape without a world meets those of all worlds. Groups cannot say that, so where a set has both kinds,
 * the worlds are compared pair by pair. */
static void settle_meetings(question *asked) {
    const options *given = &asked->given;
    const shape_set *a = asked->a, *b = asked->b;
    for (shape_set *set = asked->a; set <= asked->b; set++)
        for (size_t i = 0; i < set->count && asked->worlds.count > 0; i++)
            set->worldless += set->members[i].world == 0;
    bool is_one_file = given->operands.count == 1;
    asked->by_object = is_one_file && (a != b || options_reduce(given) || given->fail_on_miss ||
                                       given->query.inside || given->parts);
    asked->by_tile_layer &= is_one_file;
    bool compares_worlds =
        asked->worlds.count > 1 && a->worldless < a->count && (b->worldless < b->count || b->count == 0);
    asked->by_world = compares_worlds && a->worldless + b->worldless == 0;
    asked->has_filter =
        (compares_worlds && !asked->by_world) || (asked->allowed && asked->allowed->lines.count > 0);
    dictionary groups = {0};
    for (shape_set *set = asked->a; set <= asked->b && (asked->by_world || asked->different > 0); set++)
        find_groups(asked, set, &groups);
}

const char *operand_title(const char *operand, const char *role) {
    const char *slash = strrchr(operand, '/');
    if (operand[0] != '@' && operand_is_shape(operand))
        return "argument";
    if (strcmp(operand, "-") == 0 || slice_starts_with(slice_of(operand), "/dev/"))
        return role;
    return slash ? slash + 1 : operand;
}

size_t question_draw(const question *asked, pictured shape, const char *layer, uint32_t world) {
    size_t worlds = asked->worlds.count;
    bool is_in_one = world > 0 && world <= worlds;
    return picture_add_shape(asked->given.picture, shape, layer,
                             asked->first_panel + (is_in_one ? world - 1 : 0),
                             is_in_one || !worlds ? 1 : worlds);
}

/* A level's ids are bare numbers, so the label adds the object's name. */
static size_t draw_member(const question *asked, const shape_set *set, size_t index,
                          const char *usual_layer) {
    ident id = member_name(asked->in->memory, set, index),
          name = question_value(asked, set, index, asked->own + COLUMN_NAME),
          layer = question_value(asked, set, index, asked->own + COLUMN_LAYER);
    if (name.text && !name.is_number && name.text[0] && strcmp(name.text, id.text) != 0)
        id.text = arena_printf(asked->in->memory, "%s %s", id.text, name.text);
    return question_draw(asked, (pictured){set->shapes[index], id.text, set->members[index].moves, ROLE_NONE},
                         layer.text ? layer.text : usual_layer, set->members[index].world);
}

/* Whether a has the same shape as this member of b. Both are in input order, so *at only goes up. */
static bool find_twin(const question *asked, size_t index, size_t *at) {
    const shape_set *a = asked->a, *b = asked->b;
    collide_rect own, other;
    collide_shape_bounds(b->shapes[index], &own);
    for (; *at < a->count && a->members[*at].position <= b->members[index].position; ++*at) {
        collide_shape_bounds(a->shapes[*at], &other);
        if (a->members[*at].position == b->members[index].position && own.x == other.x && own.y == other.y &&
            own.w == other.w && own.h == other.h)
            return true;
    }
    return false;
}

static void draw_sets(question *asked) {
    const options *given = &asked->given;
    for (size_t i = 0; i == 0 || i < asked->worlds.count; i++)
        asked->first_panel = picture_add_panel(given->picture, given->file,
                                               asked->worlds.count ? asked->worlds.items[i]->key : NULL,
                                               asked->load.where.kind) -
                             i;
    bool is_picked = given->operands.count == 1 && asked->a != asked->b;
    for (shape_set *set = asked->a; set <= asked->b; set++) {
        const char *role = set == asked->a ? "a" : "b";
        const char *layer =
            is_picked || given->each ? role : operand_title(given->operands.items[set - asked->a], role);
        set->drawn = ZEROS(asked->in->memory, size_t, set->count);
        for (size_t i = 0, twin = 0; i < set->count; i++)
            set->drawn[i] = is_picked && set == asked->b && find_twin(asked, i, &twin)
                                ? asked->a->drawn[twin++]
                                : draw_member(asked, set, i, layer);
    }
}

const char *member_subject(arena *memory, const shape_set *set, size_t index) {
    return arena_printf(memory, "shape %s: ", SHOWN(member_name(memory, set, index).text));
}

static void leave_out(task *in, const shape_set *set, size_t index, const char *cause) {
    report(in, member_place(set, index), "%s%s", member_subject(in->memory, set, index), cause);
    set->shapes[index] = NULL;
}

ident question_score(const question *asked, size_t b) {
    ident score = {0};
    for (size_t column = COLUMN_SCORE; column < COLUMN_CROWD && !score.text; column++)
        score = question_value(asked, asked->b, b, asked->own + column);
    return score;
}

/* NULL, or else why the question cannot be asked of this shape. */
static const char *member_fault(const question *asked, const shape_set *set, size_t index) {
    arena *memory = asked->in->memory;
    ident score = asked->given.match > 0 && set == asked->b ? question_score(asked, index) : (ident){0};
    if (score.text && score.text[0] && isnan(value_number(score)))
        return arena_printf(memory, "score: must be a number, found \"%s\"", SHOWN(score.text));
    if (asked->given.match > 0 && set->has_worlds && !set->members[index].world && asked->worlds.count > 1)
        return "it has no image_id, though others of its set have";
    return space_refuses(memory, &asked->load.where, set->shapes[index], set->members[index].need);
}

/* Against a set of which nothing is left, every answer would be a false miss. */
static void keep_fit_members(const question *asked, shape_set *set) {
    size_t errors = asked->in->errors;
    for (size_t i = 0; i < set->count && (asked->given.query.lonlat || asked->given.match > 0); i++) {
        const char *fault = set->shapes[i] ? member_fault(asked, set, i) : NULL;
        if (fault)
            leave_out(asked->in, set, i, fault);
    }
    close_up(asked, set);
    if (set->count == 0 && asked->in->errors > errors)
        refuse_as_reported(asked->in);
}

static void grow_member(const question *asked, task *in, size_t index) {
    TRY (in)
        asked->b->shapes[index] = shape_grown(in, NULL, asked->b->shapes[index], in->given->grow.number);
    else
        leave_out(in, asked->b, index, in->why.cause);
}

static void grow_members(void *context, piece *p) {
    for (size_t i = p->begin; i < p->end; i++)
        grow_member(context, &p->in, i);
}

static void keep_grown(void *context, piece *p) {
    for (owner *of = p->memory.owners; of; of = of->older)
        item_keep(&(scene_item){.shape = of->shape, .owner = of}, ((question *)context)->in->memory);
}

void question_settle(question *asked) {
    task *in = asked->in;
    if (asked->load.is_refused)
        refuse_as_reported(in);
    options_in_space(in, &asked->load.where, &asked->given);
    for (shape_set *set = asked->a; set <= asked->b; set++)
        keep_fit_members(asked, set);
    if (asked->given.grow.number != 0) {
        run_range(in, (job){asked, grow_members, keep_grown, false}, asked->b->count, SHAPES_PER_PIECE,
                  "shapes grown");
        close_up(asked, asked->b);
    }
    settle_meetings(asked);
    question_index(asked, asked->a);
    if (asked->given.picture)
        draw_sets(asked);
}
