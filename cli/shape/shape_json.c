#include "shape/shape_json.h"

#include <math.h>

#include "records/json_grammar.h"
#include "shape/read.h"
#include "shape/shape_geojson.h"
#include "shape/shape_keys.h"
#include "shape/shape_numbers.h"
#include "shape/shape_path.h"
#include "shape/shape_untyped.h"

static bool read_holes(reading *in, const cJSON *list, collide_spec *spec) {
    if (!cJSON_IsArray(list))
        return json_expected(list, "a list of rings", &in->why);
    collide_ring *holes = arena_take(in->memory, (size_t)cJSON_GetArraySize(list), sizeof *holes);
    size_t vertices = spec->point_count;
    for (const cJSON *ring = list->child; ring; ring = ring->next) {
        if (!json_read_points(ring, in->memory, &holes[spec->hole_count], &in->why))
            return problem_in_item(&in->why, spec->hole_count);
        vertices += holes[spec->hole_count++].count;
        if (vertices > COLLIDE_MAX_VERTICES)
            return json_refuse(list, &in->why, "the shape " TOO_MANY_VERTICES);
    }
    spec->holes = holes;
    return true;
}

static bool read_parts(reading *in, const cJSON *list, shape_input *shape) {
    if (!cJSON_IsArray(list) || !list->child)
        return json_expected(list, "a list of one or more shapes", &in->why);
    shape_input *parts = arena_take(in->memory, (size_t)cJSON_GetArraySize(list), sizeof *parts);
    shape->parts = parts;
    for (const cJSON *part = list->child; part; part = part->next, shape->part_count++)
        if (!shape_read_json(in, part, &parts[shape->part_count]))
            return problem_in_item(&in->why, shape->part_count);
    return true;
}

static bool read_path_member(reading *in, shape_key key, const cJSON *value, shape_input *shape) {
    if (!cJSON_IsString(value))
        return json_expected(value, "a string", &in->why);
    slice text = slice_of(value->valuestring);
    if (key == KEY_DATA ? path_read_data(in, text, &shape->path)
                        : path_read_fill_rule(in, text, &shape->fill_rule))
        return true;
    in->why.lines_down = json_lines_down(value);
    return false;
}

/* A cell of a table holds a list as a string: "3,4", or JSON. Any other value is left for its reader to
 * judge. */
static const cJSON *unpack_list(reading *in, const cJSON *value) {
    if (value->type != cJSON_String)
        return value;
    slice text = slice_trim(slice_of(value->valuestring));
    const cJSON *list = slice_starts_with(text, "[") ? json_parse_text(text, in->memory, &in->why)
                                                     : numbers_read_list(in, text);
    return list && cJSON_GetArraySize(list) > 1 ? list : value;
}

/* A null says "none" only where that cannot be taken for the number 0. */
static bool read_member(reading *in, shape_key key, const cJSON *value, shape_input *shape) {
    collide_spec *spec = &shape->spec;
    switch (key) {
    case KEY_ANGLE:
        return json_read_number(value, &spec->angle, &in->why);
    case KEY_PIVOT:
        spec->has_pivot = !cJSON_IsNull(value);
        return !spec->has_pivot || json_read_point(unpack_list(in, value), &spec->pivot, &in->why);
    case KEY_MOVE:
        spec->has_motion = true;
        return json_read_point(unpack_list(in, value), &spec->move, &in->why);
    case KEY_SPIN:
        spec->has_motion = true;
        return json_read_number(value, &spec->spin, &in->why);
    case KEY_POINTS:
        return json_read_vertices(unpack_list(in, value), in->memory, spec, &in->why);
    case KEY_HOLES:
        return cJSON_IsNull(value) || read_holes(in, value, spec);
    case KEY_PARTS:
        return read_parts(in, value, shape);
    case KEY_DATA:
        return read_path_member(in, key, value, shape);
    default:
        return cJSON_IsNull(value) || read_path_member(in, KEY_FILL_RULE, value, shape);
    }
}

static bool refuse_missing(reading *in, const cJSON *object, const char *key) {
    json_refuse(object, &in->why, "is missing");
    return problem_in_key(&in->why, key);
}

static bool read_keys_before(reading *in, const cJSON *const *members, shape_key end, shape_input *shape) {
    for (shape_key key = KEY_ANGLE; key < end; key++)
        if (members[key] && !read_member(in, key, members[key], shape))
            return problem_in_key(&in->why, members[key]->string);
    return true;
}

static bool read_values(reading *in, const cJSON *const *values, collide_spec *spec) {
    for (unsigned i = 0; i < spec->value_count; i++) {
        spec->values[i] = values[i]->valuedouble;
        bool is_plain = values[i]->type == cJSON_Number && fabs(spec->values[i]) <= COLLIDE_MAX_NUMBER;
        if (!is_plain && !json_read_number(values[i], &spec->values[i], &in->why))
            return problem_in_key(&in->why, values[i]->string);
    }
    return true;
}

static bool read_members(reading *in, const cJSON *object, const shape_type *type,
                         const cJSON *const *members, shape_input *shape) {
    collide_spec *spec = &shape->spec;
    spec->value_count = type->required;
    for (unsigned i = type->required; i < type->count; i++)
        if (members[KEY_FIRST_VALUE + i])
            spec->value_count = type->count;
    for (unsigned i = 0; i < spec->value_count; i++)
        if (!members[KEY_FIRST_VALUE + i])
            return refuse_missing(in, object, type->keys[i].text);
    if (type->count == 0 && !members[shape_key_of_geometry(type->kind)])
        return refuse_missing(in, object, shape_key_name(shape_key_of_geometry(type->kind)));
    return read_keys_before(in, members, type->count ? KEY_POINTS : KEY_FIRST_VALUE, shape) &&
           read_values(in, members + KEY_FIRST_VALUE, spec);
}

static bool read_id(reading *in, const cJSON *value, shape_input *shape) {
    return json_read_id(value, in->memory, &shape->id, &in->why) || problem_in_key(&in->why, "id");
}

/* Sorts the members by key, and reads the id and the extras. */
static inline bool start_shape(reading *in, const cJSON *object, collide_kind kind, const cJSON **members,
                               shape_input *shape) {
    const shape_type *type = &shape_types[kind];
    cJSON *extras = NULL;
    bool is_sound = true;
    *shape = (shape_input){.spec.kind = kind};
    /* Most writers give the type and then the values in our order, so that is tried first. */
    unsigned in_order = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (member == object->child && strcmp(member->string, "type") == 0) {
            members[KEY_TYPE] = member;
            continue;
        }
        word name = word_of_key(member->string);
        bool is_next = in_order < type->count && words_equal(&name, &type->keys[in_order]);
        shape_key key = is_next ? (shape_key)(KEY_FIRST_VALUE + in_order++) : shape_key_of(type, &name);
        if (key == KEY_EXTRA)
            shape_keep_extra(in, member, &extras, type);
        else if (!members[key])
            members[key] = member;
        else if (is_sound)
            is_sound = json_claim(&members[key], member, &in->why);
    }
    shape->keys = extras;
    if (kind == COLLIDE_RECT)
        rect_warn_of_centre(in, members[KEY_FIRST_VALUE]);
    return (!members[KEY_ID] || read_id(in, members[KEY_ID], shape)) && is_sound;
}

bool shape_read_json_as(reading *in, const cJSON *object, collide_kind kind, shape_input *shape) {
    const cJSON *members[KEY_EXTRA] = {0};
    return start_shape(in, object, kind, members, shape) &&
           read_members(in, object, &shape_types[kind], members, shape);
}

bool shape_read_json_common(reading *in, const cJSON *object, collide_kind kind, shape_input *shape) {
    const cJSON *members[KEY_EXTRA] = {0};
    return start_shape(in, object, kind, members, shape) && read_keys_before(in, members, KEY_POINTS, shape);
}

/* Our own form is tried first, so that it pays nothing for the others. A record that reads as ours is GeoJSON
 * only if its type is spelt "Point" or "Polygon". */
static bool read_typed(reading *in, const cJSON *object, const char *name, const shape_type *type,
                       shape_input *shape) {
    if (name[0] == 'P' && geojson_is_shape(object))
        return shape_read_geojson(in, object, shape);
    if (shape_read_json_as(in, object, type->kind, shape))
        return true;
    if (geojson_is_shape(object))
        return shape_read_geojson(in, object, shape);
    return shape_is_given_elsewhere(object, type) && shape_read_untyped(in, object, shape);
}

static bool read_object(reading *in, const cJSON *object, shape_input *shape) {
    const cJSON *name = json_member(object, "type");
    const char *text = name && name->type == cJSON_String ? name->valuestring : NULL;
    word typed = word_of_key(text ? text : "");
    const shape_type *type = shape_type_named(&typed);
    if (type && text)
        return read_typed(in, object, text, type, shape);
    if (geojson_is_shape(object))
        return shape_read_geojson(in, object, shape);
    if (!name || cJSON_IsNull(name) || shape_is_untyped(object) ||
        (in->options.as && shape_type_is_label(name)))
        return shape_read_untyped(in, object, shape);
    problem ignored;
    json_read_id(json_member(object, "id"), in->memory, &shape->id, &ignored);
    if (text && shape_type_is_label(name))
        problem_set(&in->why, "unknown type \"%s\", and the other keys do not tell one; --as gives one",
                    excerpt_of(slice_of(text)).text);
    else if (text)
        shape_type_read(slice_of(text), &in->why);
    else
        json_expected(name, "a name such as \"rect\"", &in->why);
    in->why.lines_down = json_lines_down(name);
    return problem_in_key(&in->why, "type");
}

bool shape_read_json(reading *in, const cJSON *value, shape_input *shape) {
    shape->id = (ident){0};
    if (value && value->type == cJSON_Object)
        return read_object(in, value, shape);
    if (value && value->type == cJSON_Array)
        return shape_read_numbers(in, value, shape);
    if (!value || value->type != cJSON_String)
        return json_expected(value, "a shape: an object, a short form or WKT", &in->why);
    if (shape_read_text(in, slice_of(value->valuestring), shape))
        return true;
    in->why.lines_down = json_lines_down(value);
    return false;
}
