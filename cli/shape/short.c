#include "shape/short.h"

#include "base/decimal.h"
#include "shape/keyed.h"

enum {
    MAX_ID_DIGITS = 15 /* any JSON reader holds these exactly */
};

/* ---- Words ---- */

static bool is_joint(char c) {
    return c == ',' || c == ':' || c == '=';
}

static const char *skip_to_blank(const char *at, const char *end) {
    for (; end - at >= LANE_COUNT; at += LANE_COUNT) {
        swar blanks_and_quotes = swar_below(swar_load(at), '"' + 1);
        if (blanks_and_quotes) {
            at += swar_before(blanks_and_quotes);
            break;
        }
    }
    while (at < end && !is_blank(*at))
        at = *at == '"' ? json_string_end((slice){at, end}) : at + 1;
    return at;
}

/* Whether `rest`, which follows blanks, is more of the word that has `last` before them. */
static bool continues_word(char last, slice rest) {
    if (rest.start == rest.end || *rest.start == '#')
        return false;
    return is_joint(*rest.start) || (is_joint(last) && !shape_starts_with_type(rest));
}

/* By its brackets alone. */
static const char *wkt_end(slice text) {
    wkt_take_srid(&text);
    wkt_take_type(&text);
    if (slice_take_name(&text, "empty"))
        return text.start;
    for (size_t depth = slice_take_mark(&text, '('); depth > 0 && text.start < text.end; text.start++)
        depth += (size_t)((*text.start == '(') - (*text.start == ')'));
    return text.start;
}

bool line_next_word(slice *line, slice *next) {
    const char *at = slice_trim_start(*line).start, *end = line->end;
    if (at == end || *at == '#')
        return false;
    next->start = at;
    if (wkt_starts_with_type((slice){at, end}))
        at = wkt_end((slice){at, end}) - 1;
    do {
        next->end = skip_to_blank(at, end);
        at = slice_trim_start((slice){next->end, end}).start;
    } while (continues_word(next->end[-1], (slice){at, end}));
    line->start = at;
    return true;
}

/* The word's text, kept in the arena. One in double quotes is read as a JSON string. NULL on failure. */
static char *line_read_text(reading *in, slice text) {
    if (!slice_starts_with(text, "\""))
        return text_check(text, &in->why) ? arena_text(in->memory, text.start, slice_length(text)) : NULL;
    cJSON *string = json_parse_text(text, in->memory, &in->why);
    return string ? string->valuestring : NULL;
}

static bool is_whole_number(slice text) {
    bool is_negative = slice_starts_with(text, "-");
    text.start += is_negative;
    size_t length = slice_length(text);
    if (length == 0 || length > MAX_ID_DIGITS || (*text.start == '0' && (length > 1 || is_negative)))
        return false;
    while (text.start < text.end && is_digit(*text.start))
        text.start++;
    return text.start == text.end;
}

bool line_read_id(reading *in, slice text, ident *id) {
    id->is_number = is_whole_number(text);
    id->text =
        id->is_number ? arena_text(in->memory, text.start, slice_length(text)) : line_read_text(in, text);
    return id->text != NULL;
}

/* ---- The short form ---- */

typedef struct short_form {
    reading *in;
    const shape_type *type;
    shape_input *shape;
    key_set seen;
    collide_ring *holes;
    cJSON *others;
} short_form;

/* Cuts off the text before the next `mark`, and the mark with it. */
static slice cut_at(slice *text, char mark) {
    const char *found = memchr(text->start, mark, slice_length(*text));
    slice before = {text->start, found ? found : text->end};
    text->start = found ? found + 1 : text->end;
    return before;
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

static bool read_ring(reading *in, slice list, collide_ring *ring) {
    number_list numbers;
    if (!numbers_read(list, in->memory, &numbers, &in->why))
        return numbers.items && problem_in_item(&in->why, numbers.count / 2);
    *ring = (collide_ring){(const collide_vec *)numbers.items, numbers.count / 2};
    return (numbers.count % 2 == 0 && numbers.count > 0) ||
           problem_set(&in->why, "needs an x and a y for each point, found %zu numbers", numbers.count);
}

/* The commonest list by far: so many numbers, with bare commas. Returns where they end, or NULL. */
static inline const char *read_plain_numbers(slice list, double *numbers, size_t count) {
    for (size_t i = 1; i <= count; i++, numbers++) {
        const char *end = decimal_scan(list, numbers);
        if (!end || !number_is_allowed(*numbers) || (i < count && (end == list.end || *end != ',')))
            return NULL;
        if (i == count)
            return end;
        list.start = end + 1;
    }
    return NULL;
}

bool shape_take_numbers(reading *in, const shape_type *type, slice list, shape_input *shape) {
    collide_spec *spec = &shape->spec;
    spec->kind = type->kind;
    if (type->count == 0) {
        collide_ring ring = {0};
        bool is_read = read_ring(in, list, &ring);
        spec->points = ring.points;
        spec->point_count = ring.count;
        return is_read || problem_in_key(&in->why, "points");
    }

    number_list numbers;
    if (!numbers_read(list, in->memory, &numbers, &in->why))
        return numbers.count < type->count && problem_in_key(&in->why, key_name(type->keys[numbers.count]));
    if (numbers.count != type->required && numbers.count != type->count)
        return shape_refuse_count(type, numbers.count, &in->why);
    spec->value_count = (unsigned)numbers.count;
    memcpy(spec->values, numbers.items, numbers.count * sizeof(double));
    return true;
}

/* Takes what follows the type, up to the first key, off `rest`. */
static bool read_geometry(const short_form *form, slice *rest) {
    reading *in = form->in;
    if (form->type->kind == COLLIDE_PATH) {
        slice data = cut_value(rest);
        return (unquote(in, &data) && path_read_data(in, data, &form->shape->path)) ||
               problem_in_key(&in->why, "d");
    }
    slice list = cut_at(rest, ':');
    if (form->type->kind == COLLIDE_UNION)
        return problem_set(&in->why,
                           "a union has no short form; write {\"type\":\"union\",\"parts\":[...]}, or @FILE");
    return shape_take_numbers(in, form->type, list, form->shape);
}

static bool read_numbers(reading *in, slice text, double *values, size_t count) {
    number_list numbers;
    if (read_plain_numbers(text, values, count) == text.end)
        return true;
    if (!numbers_read(text, in->memory, &numbers, &in->why))
        return false;
    if (numbers.count != count)
        return problem_set(&in->why, "must be %s, found \"%s\"",
                           count == 1 ? "one number" : "two numbers x,y", excerpt_of(text).text);
    memcpy(values, numbers.items, count * sizeof(double));
    return true;
}

static bool read_hole(short_form *form, slice list) {
    collide_spec *spec = &form->shape->spec;
    size_t count = spec->hole_count++;
    spec->holes = form->holes = arena_extend(form->in->memory, form->holes, count, sizeof *form->holes);
    return read_ring(form->in, list, &form->holes[count]) || problem_in_item(&form->in->why, count);
}

static bool read_known(short_form *form, key_id key, slice value) {
    reading *in = form->in;
    collide_spec *spec = &form->shape->spec;
    if (key == KEY_HOLES)
        return read_hole(form, value);
    if (key_is_in(key, form->seen))
        return problem_set(&in->why, "duplicate key");
    form->seen |= KEY_BIT(key);
    spec->has_motion |= key == KEY_MOVE || key == KEY_SPIN;
    spec->has_pivot |= key == KEY_PIVOT;
    if (key == KEY_PIVOT || key == KEY_MOVE)
        return read_numbers(in, value, (double *)(key == KEY_PIVOT ? &spec->pivot : &spec->move), 2);
    if (key_is_in(key, POSE_KEYS))
        return read_numbers(in, value,
                            key == KEY_ANGLE  ? &spec->angle
                            : key == KEY_SPIN ? &spec->spin
                                              : &form->shape->grow,
                            1);
    if (key == KEY_FILL_RULE)
        return unquote(in, &value) && path_read_fill_rule(in, value, &form->shape->fill_rule);
    if (key != KEY_ID)
        return problem_set(&in->why, "is given by its place in the short form, not by name");
    return value.start < value.end ? line_read_id(in, value, &form->shape->id)
                                   : problem_set(&in->why, "is empty");
}

static bool read_other(short_form *form, slice name, slice value, key_id key) {
    cJSON member = {.type = cJSON_String, .string = line_read_text(form->in, name), .valueint = ~(int)key};
    member.valuestring = member.string ? line_read_text(form->in, value) : NULL;
    if (!form->others)
        form->others = json_new_object(form->in->memory, NULL);
    return member.valuestring && json_append(form->in->memory, form->others, &member);
}

/* Takes one KEY=VALUE, and the colon after it, off `rest`. */
static bool read_setting(short_form *form, slice *rest) {
    const char *start = rest->start;
    while (rest->start < rest->end && *rest->start != '=' && *rest->start != ':')
        rest->start++;
    slice name = slice_trim((slice){start, rest->start});
    if (name.start == name.end || !slice_take_mark(rest, '='))
        return problem_set(&form->in->why, "expected key=value after a colon, found \"%s\"",
                           excerpt_of((slice){start, cut_at(rest, ':').end}).text);
    slice value = cut_value(rest);
    for (size_t i = 0; i < form->in->options.ignored.count; i++)
        if (slice_is_name(name, form->in->options.ignored.items[i]))
            return true;
    key_id key = (*name.start | 0x20) == 'h' && slice_is_name(name, "hole") ? KEY_HOLES : key_named(name);
    bool is_known = key_is_in(key, POSE_KEYS | KEY_RANGE(KEY_TYPE, KEY_ID)) ||
                    key_is_in(key, shape_type_keys(form->type));
    return (is_known ? read_known(form, key, value) : read_other(form, name, value, key)) ||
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
    if (!is_sound || !form->others)
        return is_sound;
    keyed_record keyed;
    keyed_sort(in, form->others, &keyed);
    if (keyed.present == KEY_BIT(KEY_UNKNOWN))
        form->shape->keys = form->others;
    return json_check_keys(form->others, &in->why) &&
           (form->shape->keys || keyed_finish(in, &keyed, 0, true, form->shape));
}

bool shape_read_short(reading *in, slice text, shape_input *shape) {
    *shape = (shape_input){0};
    slice rest = slice_trim(text);
    short_form form = {.in = in, .type = shape_type_take_plain(&rest), .shape = shape};
    if (!form.type) {
        slice name = cut_at(&rest, ':');
        if (name.end == rest.end)
            return problem_set(&in->why, "expected a shape such as rect:0,0,10,10, found \"%s\"",
                               excerpt_of(name).text);
        form.type = shape_type_read(name, &in->why);
        if (!form.type)
            return false;
    }
    shape->spec.kind = form.type->kind;
    const char *end = read_plain_numbers(rest, shape->spec.values, form.type->count);
    if (end && (end == rest.end || *end == ':')) {
        shape->spec.value_count = form.type->count;
        return end == rest.end || read_settings(&form, (slice){end + 1, rest.end}, true);
    }
    bool is_sound = read_geometry(&form, &rest);
    return rest.start == rest.end ? is_sound : read_settings(&form, rest, is_sound);
}
