/* The short form of a shape, and the words of a line of text. */
#include "base/fields.h"
#include "shape/input.h"

enum {
    MAX_ID_DIGITS = 15 /* any JSON reader holds these exactly */
};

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

/* One in double quotes is read as a JSON string. */
static slice unquoted_word(task *in, const cJSON *at, slice text) {
    if (slice_starts_with(text, "\""))
        return slice_of(json_parse(in, text, at, false)->valuestring);
    text_check(in, at, text);
    return text;
}

ident line_read_id(task *in, const cJSON *at, slice text) {
    const char *id = arena_text(in->memory, unquoted_word(in, at, text)), *digits = id + (*id == '-');
    size_t length = 0;
    while (is_digit(digits[length]))
        length++;
    return (ident){id, *text.start != '"' && length > 0 && length <= MAX_ID_DIGITS && !digits[length] &&
                           (*digits != '0' || !id[1])};
}

/* ---- Numbers ---- */

/* `at` is where the bad one would be. */
static void check_numbers(task *in, cJSON *at, number_list numbers) {
    if (numbers.count == 2 * (size_t)COLLIDE_MAX_VERTICES)
        refuse(in, at->prev, "the shape " TOO_MANY_VERTICES);
    json_number(in, json_add_text(in->memory, at, NULL, slice_of(numbers.bad)));
}

static collide_ring read_ring(task *in, const cJSON *at, slice text) {
    number_list numbers = numbers_read(in->memory, text);
    if (numbers.bad) {
        cJSON *list = json_new(in->memory, at, NULL, cJSON_Array);
        list->valuedouble = floor((double)numbers.count / 2);
        check_numbers(in, list, numbers);
    }
    if (numbers.count % 2 || numbers.count == 0)
        refuse(in, at, "needs an x and a y for each point, found %zu numbers", numbers.count);
    return (collide_ring){(const collide_vec *)numbers.items, numbers.count / 2};
}

void shape_check_count(task *in, const cJSON *at, const shape_type *type, size_t count) {
    if (count != type->required && count != type->count)
        refuse(in, at, "expected %s, found %zu number%s", shape_type_form(in->memory, type), count,
               count == 1 ? "" : "s");
}

void shape_take_numbers(task *in, const cJSON *at, const shape_type *type, slice list, collide_spec *spec) {
    if (type->count == 0) {
        collide_ring ring = read_ring(in, json_new(in->memory, at, "points", cJSON_Object), list);
        *spec = spec_of_rings(type->kind, &ring, 1);
        return;
    }
    number_list numbers = numbers_read(in->memory, list);
    if (numbers.bad)
        check_numbers(in,
                      json_new(in->memory, at,
                               numbers.count < type->count ? key_name(type->keys[numbers.count]) : NULL,
                               cJSON_Object),
                      numbers);
    shape_check_count(in, at, type, numbers.count);
    spec->kind = type->kind;
    spec->value_count = (unsigned)numbers.count;
    memcpy(spec->values, numbers.items, numbers.count * sizeof(double));
}

/* The commonest list by far: all the type's numbers, with bare commas. Takes them off `rest`, with a colon
 * after them. */
static bool take_plain_numbers(slice *rest, unsigned count, collide_spec *spec) {
    slice list = *rest;
    for (unsigned i = 1; i <= count; i++) {
        const char *end = decimal_scan(list, &spec->values[i - 1]);
        if (!end || !number_is_allowed(spec->values[i - 1]) ||
            (end == list.end ? i < count : *end != (i < count ? ',' : ':')))
            return false;
        list.start = end + (end < list.end);
    }
    *rest = list;
    return (spec->value_count = count) > 0;
}

/* ---- The short form ---- */

/* Takes a value, and the colon after it, off `rest`. One in quotes may hold colons. */
static slice cut_value(slice *rest) {
    const char *start = slice_trim(*rest).start;
    if (start < rest->end && *start == '"')
        rest->start = json_string_end((slice){start, rest->end});
    return slice_trim((slice){start, slice_cut(rest, ':').end});
}

/* Takes one KEY=VALUE, and the colon after it, off `rest`. A hole goes to the list of those. */
static void read_setting(task *in, const shape_type *type, slice *rest, cJSON *settings, cJSON *holes,
                         shape_input *shape) {
    const char *start = rest->start;
    while (rest->start < rest->end && *rest->start != '=' && *rest->start != ':')
        rest->start++;
    slice name = slice_trim((slice){start, rest->start});
    if (name.start == name.end || !slice_take_mark(rest, '='))
        refuse(in, settings, "expected key=value after a colon, found \"%s\"",
               SHOWN(((slice){start, slice_cut(rest, ':').end})));
    slice value = cut_value(rest);
    const char *text = arena_text(in->memory, unquoted_word(in, settings, name));
    key_id key = names_equal(text, "hole") ? KEY_HOLES : key_of_text(text);
    if (names_include(in->given->ignored, text))
        return;
    cJSON *setting = key == KEY_HOLES && type->kind == COLLIDE_POLYGON
                         ? json_add_new(in->memory, holes, NULL, cJSON_String)
                         : json_add_new(in->memory, settings, text, cJSON_String);
    setting->valueint = ~(int)key;
    setting->valuestring = arena_text(in->memory, unquoted_word(in, setting, value));
    if (key == KEY_ID && value.start == value.end)
        refuse(in, setting, "is empty");
    if (key == KEY_ID && !shape->id.text)
        shape->id = line_read_id(in, setting, value);
    if (key == KEY_TYPE || key == type->keys[0] || (key >= KEY_X && key_is_in(key, shape_type_keys(type))))
        refuse(in, setting, "is given by its place in the short form, not by name");
}

static void apply_settings(task *in, const cJSON *settings, const cJSON *holes, shape_input *shape) {
    LIST(collide_ring) rings = {0};
    FOR_EACH (hole, holes)
        APPEND(in->memory, rings, read_ring(in, hole, slice_of(hole->valuestring)));
    shape->spec.holes = rings.items;
    shape->spec.hole_count = rings.count;
    const cJSON *twin = json_repeated(in->memory, settings);
    if (twin)
        refuse(in, twin, "duplicate key");
    keyed_record keyed;
    keyed_sort(in, settings, &keyed);
    bool is_path = shape->spec.kind == COLLIDE_PATH;
    shape->fill_rule = fill_rule_read(in, is_path ? keyed_member(&keyed, KEY_FILL_RULE) : NULL);
    keyed_finish(in, &keyed, is_path ? KEY_BIT(KEY_FILL_RULE) : 0, true, shape);
}

/* The settings are gathered before the geometry is read, so that a refusal has the id. */
void shape_read_short(task *in, const cJSON *at, slice text, shape_input *shape) {
    const shape_type *type = shape_type_take(&text);
    slice name = type ? text : slice_cut(&text, ':');
    if (!type && name.end == text.end)
        refuse(in, at, "expected a shape such as rect:0,0,10,10, found \"%s\"", SHOWN(name));
    if (!type && !(type = shape_type_named(word_of(name))))
        refuse(in, at, "%s", unknown_type(in->memory, name));
    shape->spec.kind = type->kind;
    bool is_plain = take_plain_numbers(&text, type->count, &shape->spec);
    if (is_plain && text.start == text.end)
        return;
    slice geometry = is_plain ? text : cut_value(&text);
    cJSON *settings = json_new(in->memory, at, NULL, cJSON_Object),
          *holes = json_new(in->memory, at, "hole", cJSON_Array);
    while (text.start < text.end)
        read_setting(in, type, &text, settings, holes, shape);
    if (type->kind == COLLIDE_UNION)
        refuse(in, at, "a union has no short form; write {\"type\":\"union\",\"parts\":[...]}, or @FILE");
    const cJSON *data = type->kind == COLLIDE_PATH ? member(in, settings, "d") : NULL;
    if (data)
        shape->path = path_read(
            in, data, slice_starts_with(geometry, "\"") ? unquoted_word(in, data, geometry) : geometry);
    else if (!is_plain)
        shape_take_numbers(in, at, type, geometry, &shape->spec);
    apply_settings(in, settings, holes, shape);
}
