/* Fills the sets of a question, and makes them ready to be searched. */
#include "scene/question.h"

#include <stdlib.h>

#include "scene/spaces.h"

enum {
    SHAPES_PER_PIECE = 16,
};

static size_t add_columns(question *asked, const char *const *keys, size_t count) {
    text_list *columns = &asked->columns;
    for (size_t i = 0; i < count; i++) {
        columns->items = arena_extend(&asked->memory, columns->items, columns->count, sizeof *columns->items);
        columns->items[columns->count++] = keys[i];
    }
    return columns->count;
}

/* Where values are compared, a number equals the same number in quotes. */
static uint32_t number_value(question *asked, ident value, bool is_compared) {
    value.is_number &= !is_compared;
    asked->spelling.length = 0;
    if (value.text) {
        buffer_add_char(&asked->spelling, value.is_number ? 'n' : 's');
        buffer_add_text(&asked->spelling, value.text);
    }
    size_t known = asked->value_numbers.count;
    uint32_t number = numbering_add(&asked->value_numbers, buffer_slice(&asked->spelling));
    if (number == known) {
        asked->values = must_extend(asked->values, known, sizeof *asked->values);
        asked->values[number] = ident_copy(&asked->memory, value);
    }
    return number;
}

void question_start(question *asked, const options *given, selection *choice, canvas *picture) {
    static const char *const own_keys[] = {"score", "category_id", "iscrowd", "name", "layer"};
    *asked = (question){.given = *given,
                        .choice = choice,
                        .picture = picture,
                        .where.kind = given->lonlat ? SPACE_GLOBE : SPACE_PLANE};
    asked->a = &asked->sets[0];
    asked->b = &asked->sets[options_have_two_sets(given)];
    asked->different = add_columns(asked, given->same.items, given->same.count);
    asked->kept = add_columns(asked, given->different.items, given->different.count);
    asked->own = add_columns(asked, given->keep.items, given->keep.count);
    add_columns(asked, own_keys, picture ? COUNT_OF(own_keys) : given->match > 0 ? COLUMN_NAME : 0);
    number_value(asked, (ident){0}, false);
}

static uint32_t number_world(question *asked, const space *where) {
    if (!where || !where->world)
        return 0;
    size_t known = asked->world_numbers.count;
    uint32_t number = numbering_add(&asked->world_numbers, slice_of(where->world));
    if (number == known) {
        asked->worlds = must_extend(asked->worlds, known, sizeof *asked->worlds);
        asked->worlds[known] = arena_text(&asked->memory, where->world, strlen(where->world));
    }
    return number + 1;
}

uint32_t question_world(const question *asked, const space *where) {
    uint32_t number = 0;
    if (!where || !where->world)
        return 0;
    while (number < asked->world_numbers.count && strcmp(asked->worlds[number], where->world) != 0)
        number++;
    return number + 1;
}

/* A union comes last, into a place that was left for it. */
static void add_member(question *asked, size_t side, const scene_item *item) {
    shape_set *set = &asked->sets[side];
    size_t index = item->index[side];
    for (; set->count <= index; set->shapes[set->count++] = NULL) {
        set->shapes = must_extend(set->shapes, set->count, sizeof(collide_shape *));
        set->members = must_extend(set->members, set->count, sizeof *set->members);
        set->values = must_extend(set->values, set->count, asked->columns.count * sizeof *set->values);
    }
    set->shapes[index] = item->shape;
    set->members[index] =
        (set_member){.name = item->name.text ? ident_copy(&asked->memory, item->name) : item->name,
                     .position = (uint32_t)item->position,
                     .object = item->object,
                     .tile_layer = item->tile_layer,
                     .world = number_world(asked, item->input.space),
                     .is_layer = item->is_layer,
                     .is_marked = item->sides & SIDE_MARKED,
                     .moves = spec_moves(&item->input.spec),
                     .grows = item->input.grow != 0,
                     .is_borrowed = side == 1 && (item->sides & SIDE_A)};
    asked->by_tile_layer |= item->tile_layer != 0 || item->is_layer;
    for (size_t i = 0; i < asked->columns.count; i++)
        question_values(asked, set, index)[i] =
            number_value(asked, key_value(item, asked->columns.items[i], &asked->scratch),
                         i < asked->kept || i == asked->own + COLUMN_CATEGORY);
}

static void add_items(void *context, scene_item *items, piece *p) {
    (void)p;
    for (scene_item *item = items; item; item = item->next) {
        for (size_t side = 0; side < 2; side++)
            if (item->sides >> side & 1)
                add_member(context, side, item);
        item->shape = item->sides & BOTH_SIDES ? NULL : item->shape;
    }
}

loading question_loading(question *asked, unsigned sides, layer_form form) {
    return (loading){.given = &asked->given,
                     .choice = asked->choice,
                     .sides = sides,
                     .form = form,
                     .other = &asked->where,
                     .context = asked,
                     .take = add_items};
}

/* Over the places of the unions that failed. */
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

void question_loaded(question *asked, const loading *load) {
    asked->where = load->where;
    asked->is_refused |= load->is_refused;
    asked->is_scene |= load->is_scene;
    close_up(asked, &asked->sets[0]);
    close_up(asked, &asked->sets[1]);
}

size_t question_load(question *asked, const char *operand, unsigned sides, layer_form form) {
    loading load = question_loading(asked, sides, form);
    size_t errors = load_operands(&load, (text_list){&operand, 1}).errors;
    question_loaded(asked, &load);
    return errors;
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

static void find_groups(question *asked, shape_set *set, numbering *groups) {
    set->groups = must_allocate(set->count, sizeof *set->groups);
    for (size_t i = 0; i < set->count; i++) {
        set->groups[i] = asked->by_world ? set->members[i].world : 0;
        if (asked->different == 0)
            continue;
        asked->spelling.length = 0;
        buffer_add(&asked->spelling, (const char *)&set->groups[i], sizeof *set->groups);
        buffer_add(&asked->spelling, (const char *)question_values(asked, set, i),
                   asked->different * sizeof *set->values);
        set->groups[i] = numbering_add(groups, buffer_slice(&asked->spelling));
    }
}

void question_index(const question *asked, shape_set *set) {
    size_t columns = asked->kept - asked->different + asked->by_object + asked->by_tile_layer;
    uint32_t *teams = must_allocate(set->count * columns, sizeof *teams);
    for (size_t i = 0; i < set->count && columns > 0; i++)
        teams_of(asked, set, i, teams + i * columns);
    collide_bits *bits = asked->given.character.one_way ? must_allocate(set->count, sizeof *bits) : NULL;
    for (size_t i = 0; i < set->count && bits; i++)
        bits[i] = (collide_bits){set->members[i].is_marked ? MARKED_CATEGORY : 1, UINT64_MAX};
    collide_scene_spec spec = {.shapes = set->shapes,
                               .bits = bits,
                               .count = set->count,
                               .groups = set->groups,
                               .team_columns = columns,
                               .teams = teams};
    must_succeed(collide_scene_new(&spec, &set->index));
    free(teams);
    free(bits);
}

/* A shape without a world meets those of all worlds. Groups cannot say that, so where a set has both kinds,
 * the worlds are compared pair by pair. */
static void settle_meetings(question *asked) {
    const options *given = &asked->given;
    const shape_set *a = asked->a, *b = asked->b;
    for (shape_set *set = asked->a; set <= asked->b; set++)
        for (size_t i = 0; i < set->count && asked->world_numbers.count > 0; i++)
            set->worldless += set->members[i].world == 0;
    bool is_one_file = given->operands.count == 1;
    asked->by_object =
        is_one_file && (a != b || options_judge_each(given) || given->query.inside || given->reading.parts);
    asked->by_tile_layer &= is_one_file;
    bool compares_worlds = asked->world_numbers.count > 1 && a->worldless < a->count &&
                           (b->worldless < b->count || b->count == 0);
    asked->by_world = compares_worlds && a->worldless + b->worldless == 0;
    asked->has_filter =
        (compares_worlds && !asked->by_world) || (asked->allowed && asked->allowed->lines.count > 0);
    numbering groups = {0};
    for (shape_set *set = asked->a; set <= asked->b && (asked->by_world || asked->different > 0); set++)
        find_groups(asked, set, &groups);
    numbering_free(&groups);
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
    size_t worlds = asked->world_numbers.count;
    panel_range panels = {asked->first_panel, worlds ? worlds : 1};
    if (world > 0 && world <= worlds)
        panels = (panel_range){asked->first_panel + world - 1, 1};
    return picture_add_shape(asked->picture, shape, layer, panels);
}

/* A level's ids are bare numbers, so the label adds the object's name. */
static size_t draw_member(question *asked, const shape_set *set, size_t index, const char *usual_layer) {
    position_text spelt;
    ident id = id_or_position(set->members[index].name, set->members[index].position, &spelt),
          name = question_own_value(asked, set, index, COLUMN_NAME),
          layer = question_own_value(asked, set, index, COLUMN_LAYER);
    bool is_named = name.text && !name.is_number && name.text[0] && strcmp(name.text, id.text) != 0;
    asked->scratch.length = 0;
    buffer_printf(&asked->scratch, "%s%s%s", id.text, is_named ? " " : "", is_named ? name.text : "");
    return question_draw(
        asked, (pictured){set->shapes[index], buffer_text(&asked->scratch), set->members[index].moves},
        layer.text ? layer.text : usual_layer, set->members[index].world);
}

/* Whether a has the same shape as this member of b. Both are in input order, so the search goes on from *at.
 */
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
    size_t worlds = asked->world_numbers.count;
    for (size_t i = 0; i == 0 || i < worlds; i++)
        asked->first_panel = picture_add_panel(asked->picture, given->style.file,
                                               worlds ? asked->worlds[i] : NULL, asked->where.kind) -
                             i;
    bool is_picked = given->operands.count == 1 && asked->a != asked->b;
    for (shape_set *set = asked->a; set <= asked->b; set++) {
        const char *role = set == asked->a ? "a" : "b";
        const char *layer =
            is_picked || given->each ? role : operand_title(given->operands.items[set - asked->a], role);
        set->drawn = must_allocate(set->count, sizeof *set->drawn);
        for (size_t i = 0, twin = 0; i < set->count; i++)
            set->drawn[i] = is_picked && set == asked->b && find_twin(asked, i, &twin)
                                ? asked->a->drawn[twin++]
                                : draw_member(asked, set, i, layer);
    }
}

void report_member(const question *asked, const shape_set *set, size_t index, const char *cause,
                   report *log) {
    position_text spelt;
    report_error(log, (place){asked->given.style.file, 0}, "shape %s: %s",
                 excerpt_of(slice_of(member_name(set, index, &spelt).text)).text, cause);
}

static bool admit_members(const question *asked, const shape_set *set, report *log) {
    problem why;
    for (size_t i = 0; i < set->count && space_is_globe(asked->where.kind); i++) {
        if (!space_admits(&asked->where, set->shapes[i], set->members[i].moves || set->members[i].grows,
                          &why)) {
            report_member(asked, set, i, why.cause, log);
            return false;
        }
    }
    return true;
}

/* A shape that cannot be grown is left out. */
static void grow_members(void *context, piece *p) {
    const question *asked = context;
    shape_set *set = asked->b;
    for (size_t i = p->begin; i < p->end; i++) {
        problem why;
        collide_shape *grown = shape_grown(&asked->given, set->shapes[i], &why);
        if (!grown)
            report_member(asked, set, i, why.cause, &p->log);
        if (!set->members[i].is_borrowed)
            collide_shape_free(set->shapes[i]);
        set->members[i].is_borrowed = false;
        set->shapes[i] = grown;
    }
}

bool question_settle(question *asked, report *log) {
    options written = asked->given;
    problem why;
    if (asked->is_refused)
        return false;
    if (!options_in_space(&written, &asked->where, &asked->given, &why)) {
        report_problem(log, (place){written.style.file, 0}, &why);
        return false;
    }
    if (!admit_members(asked, &asked->sets[0], log) || !admit_members(asked, &asked->sets[1], log))
        return false;
    if (asked->given.grow.number != 0) {
        asked->errors = run_range(&(job){asked, NULL, grow_members, NULL}, written.workers, asked->b->count,
                                  SHAPES_PER_PIECE, "shapes grown")
                            .errors;
        close_up(asked, asked->b);
    }
    settle_meetings(asked);
    question_index(asked, asked->a);
    if (asked->picture)
        draw_sets(asked);
    return true;
}

/* A picture is saved later, so it takes over the shapes. */
void question_free(question *asked) {
    for (shape_set *set = asked->sets; set < asked->sets + 2; set++) {
        collide_scene_free(set->index);
        for (size_t i = 0; i < set->count; i++)
            if (!set->members[i].is_borrowed)
                picture_adopt(asked->picture, set->shapes[i]);
        free(set->shapes);
        free(set->members);
        free(set->values);
        free(set->groups);
        free(set->drawn);
    }
    numbering_free(&asked->value_numbers);
    numbering_free(&asked->world_numbers);
    free(asked->values);
    free(asked->worlds);
    buffer_free(&asked->spelling);
    buffer_free(&asked->scratch);
    arena_free(&asked->memory);
}
