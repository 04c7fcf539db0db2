#include "shape/read.h"

#include "base/decimal.h"
#include "shape/geometry.h"
#include "shape/short.h"

enum {
    MAX_JSON_TEXTS = 3
};

/* ---- Records in our own keys ---- */

static bool read_holes(reading *in, const cJSON *list, collide_spec *spec) {
    if (!cJSON_IsArray(list))
        return cJSON_IsNull(list) || json_expected(list, "a list of rings", &in->why);
    collide_ring *holes = arena_take(in->memory, (size_t)cJSON_GetArraySize(list), sizeof *holes);
    spec->holes = holes;
    for (const cJSON *ring = list->child; ring; ring = ring->next, spec->hole_count++)
        if (!json_read_points(ring, in->memory, &holes[spec->hole_count], &in->why))
            return problem_in_item(&in->why, spec->hole_count);
    return true;
}

/* A whole lies in the space of those of its parts that declare one. */
static bool join_space(shape_input *whole, const space *part, problem *why) {
    const space *known = whole->space;
    whole->space = known ? known : part;
    return !known || !part || strcmp(known->system.text, part->system.text) == 0 ||
           problem_set(why, "is in another coordinate system than an earlier part");
}

static bool read_parts(reading *in, const cJSON *list, shape_input *shape) {
    if (!cJSON_IsArray(list))
        return json_expected(list, "a list of shapes", &in->why);
    shape_input *parts = arena_take(in->memory, (size_t)cJSON_GetArraySize(list), sizeof *parts);
    shape->parts = parts;
    shape->is_multi = !list->child;
    for (const cJSON *part = list->child; part; part = part->next, shape->part_count++) {
        shape_input *read = &parts[shape->part_count];
        if (!shape_read_json(in, part, read) ||
            (!in->options.planar && !join_space(shape, read->space, &in->why)))
            return problem_in_item(&in->why, shape->part_count);
    }
    return true;
}

static bool read_path_key(reading *in, key_id key, const cJSON *value, shape_input *shape) {
    if (!cJSON_IsString(value))
        return (key == KEY_FILL_RULE && cJSON_IsNull(value)) || json_expected(value, "a string", &in->why);
    slice text = slice_of(value->valuestring);
    if (key == KEY_DATA ? path_read_data(in, text, &shape->path)
                        : path_read_fill_rule(in, text, &shape->fill_rule))
        return true;
    in->why.lines_down = json_lines_down(value);
    return false;
}

static bool read_list_key(reading *in, key_id key, const cJSON *value, shape_input *shape) {
    if (key == KEY_DATA || key == KEY_FILL_RULE)
        return read_path_key(in, key, value, shape);
    bool is_text = value->type == cJSON_String;
    if (is_text && in->json_texts == MAX_JSON_TEXTS)
        return problem_set(&in->why, "JSON in strings is nested beyond the limit of %d", MAX_JSON_TEXTS);
    value = json_unpack(value, in->memory, &in->why);
    in->json_texts += is_text;
    bool is_read = value && (key == KEY_POINTS ? json_read_vertices(value, in->memory, &shape->spec, &in->why)
                             : key == KEY_HOLES ? read_holes(in, value, &shape->spec)
                                                : read_parts(in, value, shape));
    in->json_texts -= is_text;
    return is_read;
}

static bool refuse_missing(reading *in, const keyed_record *keyed, key_id key) {
    json_refuse(keyed->object, &in->why, "is missing");
    return problem_in_key(&in->why, key_name(key));
}

static bool read_lists(reading *in, const keyed_record *keyed, const shape_type *type, key_set *used,
                       shape_input *shape) {
    if (!key_is_in(type->keys[0], keyed->present))
        return refuse_missing(in, keyed, type->keys[0]);
    key_set own = shape_type_keys(type) & keyed->present;
    for (key_id key = KEY_FILL_RULE; key <= KEY_HOLES; key++)
        if (key_is_in(key, own) && !read_list_key(in, key, keyed->members[key], shape))
            return problem_in_key(&in->why, keyed->members[key]->string);
    *used |= own;
    return true;
}

/* `cx` and `cy` stand in for `x` and `y`, and are the centre of what has a size. */
static bool read_values(reading *in, const keyed_record *keyed, const key_id *keys, key_set *used,
                        collide_spec *spec) {
    const shape_type *type = &shape_types[spec->kind];
    spec->value_count = type->required;
    for (unsigned i = type->required; i < type->count; i++)
        spec->value_count = key_is_in(keys[i], keyed->present) ? type->count : spec->value_count;
    key_set read = 0;
    for (unsigned i = 0; i < spec->value_count; i++) {
        key_id key = keys[i];
        if (!key_is_in(key, keyed->present) && key <= KEY_Y &&
            key_is_in(key - KEY_X + KEY_CX, keyed->present))
            key = key - KEY_X + KEY_CX;
        const cJSON *value = keyed_member(keyed, key);
        if (!value)
            return refuse_missing(in, keyed, key);
        spec->values[i] = value->valuedouble;
        if ((value->type != cJSON_Number || !number_is_allowed(value->valuedouble)) &&
            !json_read_number(value, &spec->values[i], &in->why))
            return problem_in_key(&in->why, value->string);
        read |= KEY_BIT(key);
    }
    for (unsigned axis = 0; axis < 2 && key_is_in(KEY_W, read); axis++)
        spec->values[axis] -= key_is_in(KEY_CX + axis, read) ? spec->values[2 + axis] / 2 : 0;
    *used |= read;
    return true;
}

static bool read_typed(reading *in, const record_form *form, shape_input *shape) {
    const shape_type *type = form->type;
    key_set used = form->kind == FORM_TYPED || value_is_blank(keyed_member(&form->keyed, KEY_TYPE))
                       ? KEY_BIT(KEY_TYPE)
                       : 0;
    shape->spec.kind = type->kind;
    return (type->count ? read_values(in, &form->keyed, type->keys, &used, &shape->spec)
                        : read_lists(in, &form->keyed, type, &used, shape)) &&
           keyed_finish(in, &form->keyed, used, true, shape);
}

/* ---- Records without a type ---- */

/* The sides of a page rect say again what its layout says, and are dropped. */
static bool read_layout(reading *in, const record_form *form, shape_input *shape) {
    const keyed_record *keyed = &form->keyed;
    const key_id *keys = form->layout->keys;
    bool is_ours = keys[0] <= KEY_LEFT;
    key_set used = value_is_blank(keyed_member(keyed, KEY_TYPE)) ? KEY_BIT(KEY_TYPE) : 0;
    if (is_ours && keys[3] && (keyed->present & KEY_RANGE(KEY_LEFT, KEY_TOP)))
        used |= KEY_RANGE(KEY_LEFT, KEY_BOTTOM) | KEY_RANGE(KEY_X, KEY_Y);
    shape->spec.kind = form->layout->kind;
    shape->space = keys[0] == KEY_LON ? &space_of_globe : NULL;
    return record_form_check_layout(in, form) && read_values(in, keyed, keys, &used, &shape->spec) &&
           keyed_finish(in, keyed, used, is_ours && !form->type, shape);
}

static bool is_posed(const collide_spec *spec) {
    return spec->angle != 0 || spec->has_pivot || spec->has_motion;
}

static bool refuse_geometry(reading *in, const record_form *form) {
    const char *key = form->keyed.members[KEY_GEOMETRY]->string;
    if (form->layout)
        problem_add(&in->why, "--ignore %s reads the other keys", excerpt_of(slice_of(key)).text);
    return problem_in_key(&in->why, key);
}

/* The record's id, pose and other keys apply to the shape that one of its values is. */
static bool read_geometry(reading *in, const record_form *form, shape_input *shape) {
    const cJSON *value = form->keyed.members[KEY_GEOMETRY];
    shape_input *inner = arena_take(in->memory, 1, sizeof *inner);
    *inner = (shape_input){.spec.kind = COLLIDE_UNION, .is_multi = true};
    if (!value_is_blank(value) && !shape_read_json(in, value, inner))
        return refuse_geometry(in, form);
    shape_input outer = {.spec = {.kind = inner->spec.kind, .value_count = inner->spec.value_count},
                         .space = inner->space};
    if (!keyed_finish(in, &form->keyed, KEY_BIT(key_of(value)), false, &outer))
        return false;
    bool is_twice =
        (is_posed(&outer.spec) && is_posed(&inner->spec)) || (outer.grow != 0 && inner->grow != 0);
    *shape = is_twice ? shape_union_of(inner, 1) : *inner;
    if (is_posed(&outer.spec)) {
        shape->spec.angle = outer.spec.angle;
        shape->spec.pivot = outer.spec.pivot;
        shape->spec.has_pivot = outer.spec.has_pivot;
        shape->spec.move = outer.spec.move;
        shape->spec.spin = outer.spec.spin;
        shape->spec.has_motion = outer.spec.has_motion;
    }
    shape->is_multi &= (!is_posed(&outer.spec) && outer.grow == 0) || shape->part_count == 0;
    shape->grow += outer.grow;
    shape->space = outer.space;
    shape->part = outer.part;
    shape->id = outer.id.text ? outer.id : inner->id;
    shape->keys = objects_joined(in->memory, outer.keys, inner->keys);
    return true;
}

bool shape_read_form(reading *in, const record_form *form, shape_input *shape) {
    if (form->kind == FORM_GEOJSON)
        return shape_read_geojson(in, form->keyed.object, shape);
    *shape = (shape_input){0};
    bool is_read = form->kind == FORM_LAYOUT     ? read_layout(in, form, shape)
                   : form->kind == FORM_GEOMETRY ? read_geometry(in, form, shape)
                   : form->kind == FORM_UNKNOWN  ? record_form_refuse(in, form)
                                                 : read_typed(in, form, shape);
    problem ignored;
    if (!is_read)
        json_read_id(keyed_member(&form->keyed, KEY_ID), in->memory, &shape->id, &ignored);
    return is_read;
}

/* ---- Bare numbers, and text ---- */

static bool check_given_type(reading *in) {
    const shape_type *type = in->options.as;
    if (!type)
        return problem_set(&in->why,
                           "a row of bare numbers has no type; give one with --as, such as --as rect");
    return type->count || type->keys[0] == KEY_POINTS ||
           problem_set(&in->why, "a row of numbers cannot be a %s", type->name.text);
}

static bool read_numbers(reading *in, const cJSON *list, collide_spec *spec) {
    const shape_type *type = in->options.as;
    spec->kind = type->kind;
    if (type->count == 0)
        return json_read_vertices(list, in->memory, spec, &in->why);
    size_t count = (size_t)cJSON_GetArraySize(list);
    if (count != type->required && count != type->count)
        return shape_refuse_count(type, count, &in->why);
    for (const cJSON *number = list->child; number; number = number->next, spec->value_count++)
        if (!json_read_number(number, &spec->values[spec->value_count], &in->why))
            return problem_in_key(&in->why, key_name(type->keys[spec->value_count]));
    return true;
}

bool shape_read_json(reading *in, const cJSON *value, shape_input *shape) {
    if (value && value->type == cJSON_Object) {
        record_form form;
        record_form_find(in, value, &form);
        return shape_read_form(in, &form, shape);
    }
    if (value && value->type == cJSON_String) {
        if (shape_read_text(in, slice_of(value->valuestring), shape))
            return true;
    } else {
        *shape = (shape_input){0};
        if (!cJSON_IsArray(value))
            return json_expected(value, "a shape: an object, a short form or WKT", &in->why);
        if (check_given_type(in) && read_numbers(in, value, &shape->spec))
            return true;
    }
    in->why.lines_down = json_lines_down(value);
    return false;
}

/* Whether text starts with a number that a blank or a comma follows. */
static bool starts_numbers(slice text) {
    double ignored;
    const char *end = decimal_scan(text, &ignored);
    return end && end < text.end && (*end == ',' || is_blank(*end));
}

static bool read_json_text(reading *in, slice text, shape_input *shape) {
    if (in->json_texts == MAX_JSON_TEXTS)
        return problem_set(&in->why, "JSON in strings is nested beyond the limit of %d", MAX_JSON_TEXTS);
    const cJSON *tree = json_parse_text(text, in->memory, &in->why);
    in->json_texts += *text.start != '"';
    bool is_read = tree && shape_read_json(in, tree, shape);
    in->json_texts -= *text.start != '"';
    return is_read;
}

bool shape_read_text(reading *in, slice text, shape_input *shape) {
    if (shape_has_early_colon(text) && is_letter(*text.start))
        return shape_read_short(in, text, shape);
    text = slice_trim(text);
    *shape = (shape_input){0};
    if (wkt_starts(text, true))
        return shape_read_wkt(in, text, shape);
    if (slice_starts_json(text) || slice_starts_with(text, "\""))
        return read_json_text(in, text, shape);
    if (!starts_numbers(text))
        return shape_read_short(in, text, shape);
    const char *comment = memchr(text.start, '#', slice_length(text));
    return check_given_type(in) &&
           shape_take_numbers(in, in->options.as, (slice){text.start, comment ? comment : text.end}, shape);
}

/* WKT and bare numbers may have blanks, so they take the whole line. */
bool shape_read_line(reading *in, slice line, shape_input *shape) {
    if (!(is_letter(*line.start) && shape_has_early_colon(line)) &&
        (starts_numbers(line) || wkt_starts(line, true)))
        return shape_read_text(in, line, shape);
    slice first = line, second;
    line_next_word(&line, &first);
    return shape_read_text(in, first, shape) &&
           (!line_next_word(&line, &second) ||
            problem_set(&in->why, "expected one shape on the line, found \"%s\" after it",
                        excerpt_of(second).text));
}

bool shape_is_argument(const char *argument) {
    slice text = slice_trim(slice_of(argument));
    return argument[0] == '@' || shape_is_text(text) ||
           (strspn(argument, "[]+-.,0123456789eE \t") == strlen(argument) &&
            (slice_starts_json(text) || starts_numbers(text)));
}
