#include "shape/shape_short.h"

#include "base/decimal.h"
#include "records/json_grammar.h"
#include "records/json_scan.h"
#include "shape/line.h"
#include "shape/shape_keys.h"
#include "shape/shape_path.h"

typedef struct short_form {
    reading *in;
    const shape_type *type;
    shape_input *shape;
    unsigned keys_seen; /* a bit for each shape_key */
    size_t vertices;
    collide_ring *holes;
    cJSON *extras;
} short_form;

/* Cuts off the text before the next `mark`, and the mark with it. */
static slice cut_at(slice *text, char mark) {
    const char *found = memchr(text->start, mark, slice_length(*text));
    slice before = {text->start, found ? found : text->end};
    text->start = found ? found + 1 : text->end;
    return before;
}

static size_t count_items(slice list) {
    size_t count = slice_length(slice_trim(list)) > 0;
    for (; list.start < list.end; list.start++)
        count += *list.start == ',';
    return count;
}

static bool read_padded_number(slice *list, double *number, problem *why) {
    slice text = cut_at(list, ',');
    if (!decimal_read(text, number))
        return problem_set(why, "must be a number, found \"%s\"", excerpt_of(slice_trim(text)).text);
    return number_check_limit(*number, why);
}

/* Takes one number and its comma off the list. */
static inline bool read_number(slice *list, double *number, problem *why) {
    const char *end = decimal_scan(*list, number);
    if (!end || (end < list->end && *end != ',') || !(fabs(*number) <= COLLIDE_MAX_NUMBER))
        return read_padded_number(list, number, why);
    list->start = end + (end < list->end);
    return true;
}

static bool read_point(slice *list, collide_vec *point, problem *why) {
    return read_number(list, &point->x, why) && read_number(list, &point->y, why);
}

static bool read_values(const short_form *form, slice list) {
    const shape_type *type = form->type;
    collide_spec *spec = &form->shape->spec;
    slice rest = list;
    for (; spec->value_count < type->count && rest.start < rest.end; spec->value_count++)
        if (!read_number(&rest, &spec->values[spec->value_count], &form->in->why))
            return problem_in_key(&form->in->why, type->keys[spec->value_count].text);
    if (rest.start < rest.end || (spec->value_count != type->required && spec->value_count != type->count))
        return shape_refuse_count(type, count_items(list) - (spec->value_count > 0 && list.end[-1] == ','),
                                  &form->in->why);
    return list.end[-1] != ',' || problem_set(&form->in->why, "a trailing comma after the last number");
}

static bool read_ring(short_form *form, slice list, collide_ring *ring) {
    problem *why = &form->in->why;
    size_t numbers = count_items(list), count = numbers / 2;
    form->vertices += count;
    if (form->vertices > COLLIDE_MAX_VERTICES)
        return problem_set(why, "the shape " TOO_MANY_VERTICES);
    collide_vec *points = arena_take(form->in->memory, count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        if (!read_point(&list, &points[i], why))
            return problem_in_item(why, i);
    if (numbers % 2 || numbers == 0)
        return problem_set(why, "needs an x and a y for each point, found %zu numbers", numbers);
    *ring = (collide_ring){points, count};
    return true;
}

static bool read_points(short_form *form, slice list) {
    collide_ring ring = {0};
    if (!read_ring(form, list, &ring))
        return problem_in_key(&form->in->why, "points");
    form->shape->spec.points = ring.points;
    form->shape->spec.point_count = ring.count;
    return true;
}

/* Takes a value, and the colon after it, off `rest`. One in quotes may hold colons. */
static slice cut_value(slice *rest) {
    const char *start = slice_trim(*rest).start;
    if (start < rest->end && *start == '"')
        rest->start = json_string_end((slice){start, rest->end});
    return slice_trim((slice){start, cut_at(rest, ':').end});
}

static bool unquote(reading *in, slice *text) {
    if (!slice_starts_with(*text, "\""))
        return true;
    const char *unquoted = line_read_text(in, *text);
    *text = unquoted ? slice_of(unquoted) : *text;
    return unquoted != NULL;
}

static bool read_path(const short_form *form, slice data) {
    return (unquote(form->in, &data) && path_read_data(form->in, data, &form->shape->path)) ||
           problem_in_key(&form->in->why, "d");
}

/* Takes what follows the type, up to the first key, off `rest`. */
static bool read_geometry(short_form *form, slice *rest) {
    if (form->type->kind == COLLIDE_PATH)
        return read_path(form, cut_value(rest));
    slice list = slice_trim(cut_at(rest, ':'));
    if (form->type->kind == COLLIDE_UNION)
        return problem_set(&form->in->why,
                           "a union has no short form; write {\"type\":\"union\",\"parts\":[...]}, or @FILE");
    return form->type->count ? read_values(form, list) : read_points(form, list);
}

static bool read_hole(short_form *form, slice list) {
    collide_spec *spec = &form->shape->spec;
    size_t count = spec->hole_count;
    spec->holes = form->holes = arena_extend(form->in->memory, form->holes, count, sizeof *form->holes);
    return read_ring(form, list, &form->holes[spec->hole_count++]) || problem_in_item(&form->in->why, count);
}

static bool read_lone_number(slice text, double *number, problem *why) {
    if (count_items(text) > 1)
        return problem_set(why, "must be one number, found \"%s\"", excerpt_of(text).text);
    return read_number(&text, number, why);
}

static bool read_lone_point(slice text, collide_vec *point, problem *why) {
    if (count_items(text) != 2)
        return problem_set(why, "must be two numbers x,y, found \"%s\"", excerpt_of(text).text);
    return read_point(&text, point, why);
}

static bool read_extra(short_form *form, slice name, slice value) {
    cJSON member = {.type = cJSON_String, .string = line_read_text(form->in, name)};
    member.valuestring = member.string ? line_read_text(form->in, value) : NULL;
    if (member.valuestring)
        shape_keep_extra(form->in, &member, &form->extras, form->type);
    return member.valuestring != NULL;
}

static bool read_known(short_form *form, shape_key key, slice value) {
    collide_spec *spec = &form->shape->spec;
    problem *why = &form->in->why;
    bool is_repeated = form->keys_seen >> key & 1;
    form->keys_seen |= 1U << key;
    spec->has_motion |= key == KEY_MOVE || key == KEY_SPIN;
    spec->has_pivot |= key == KEY_PIVOT;
    if (key == KEY_HOLES)
        return read_hole(form, value);
    if (is_repeated)
        return problem_set(why, "duplicate key");
    if (key == KEY_ANGLE || key == KEY_SPIN)
        return read_lone_number(value, key == KEY_ANGLE ? &spec->angle : &spec->spin, why);
    if (key == KEY_PIVOT || key == KEY_MOVE)
        return read_lone_point(value, key == KEY_PIVOT ? &spec->pivot : &spec->move, why);
    if (key == KEY_FILL_RULE)
        return unquote(form->in, &value) && path_read_fill_rule(form->in, value, &form->shape->fill_rule);
    if (key != KEY_ID)
        return problem_set(why, "is given by its place in the short form, not by name");
    if (slice_length(value) == 0)
        return problem_set(why, "is empty");
    if (line_read_id(form->in, value, &form->shape->id))
        return true;
    why->field[0] = '\0'; /* the caller names the key */
    return false;
}

/* Takes one KEY=VALUE, and the colon after it, off `rest`. */
static bool read_setting(short_form *form, slice *rest) {
    static const word hole = {"hole"}, holes = {"holes"};
    const char *start = rest->start;
    slice setting = cut_at(rest, ':'), value = setting;
    slice name = cut_at(&value, '=');
    if (name.end == setting.end || slice_length(slice_trim(name)) == 0)
        return problem_set(&form->in->why, "expected key=value after a colon, found \"%s\"",
                           excerpt_of((slice){start, setting.end}).text);
    name = slice_trim(name);
    rest->start = value.start;
    value = cut_value(rest);
    word typed = word_of(name);
    shape_key key = shape_key_of(form->type, words_equal(&typed, &hole) ? &holes : &typed);
    return (key == KEY_EXTRA ? read_extra(form, name, value) : read_known(form, key, value)) ||
           problem_in_key(&form->in->why, excerpt_of(name).text);
}

/* Reads them all, for the sake of the id, but keeps the first fault. */
static bool read_settings(short_form *form, slice rest, bool is_sound) {
    reading *in = form->in;
    while (is_sound && rest.start < rest.end)
        is_sound = read_setting(form, &rest);
    if (!is_sound) {
        problem first = in->why;
        while (!form->shape->id.text && rest.start < rest.end)
            read_setting(form, &rest);
        in->why = first;
    }
    form->shape->keys = form->extras;
    return is_sound && (!form->extras || json_check_keys(form->extras, in->memory, &in->why));
}

/* Takes the type and its colon off `rest`. */
static const shape_type *read_type(slice *rest, problem *why) {
    const shape_type *plain = shape_type_take_plain(rest);
    if (plain)
        return plain;
    slice name = cut_at(rest, ':');
    if (name.end < rest->end)
        return shape_type_read(name, why);
    problem_set(why, "expected a shape such as rect:0,0,10,10, found \"%s\"", excerpt_of(name).text);
    return NULL;
}

/* The commonest text by far: all the type's values, bare commas, and nothing more. */
static bool read_plain_values(const shape_type *type, slice list, collide_spec *spec) {
    for (unsigned i = 0; i < type->count; i++) {
        const char *end = decimal_scan(list, &spec->values[i]);
        if (!end || !(fabs(spec->values[i]) <= COLLIDE_MAX_NUMBER))
            return false;
        if (end == list.end) {
            spec->value_count = i + 1 == type->count ? type->count : 0;
            return spec->value_count > 0;
        }
        if (*end != ',')
            return false;
        list.start = end + 1;
    }
    return false;
}

bool shape_read_short(reading *in, slice text, shape_input *shape) {
    *shape = (shape_input){0};
    slice rest = slice_trim(text);
    short_form form = {.in = in, .type = read_type(&rest, &in->why), .shape = shape};
    if (!form.type)
        return false;
    shape->spec.kind = form.type->kind;
    if (!memchr(rest.start, ':', slice_length(rest)) && read_plain_values(form.type, rest, &shape->spec))
        return true;
    bool is_sound = read_geometry(&form, &rest);
    return rest.start == rest.end ? is_sound : read_settings(&form, rest, is_sound);
}
