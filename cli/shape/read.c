/* Reads one shape from a record or an argument, in whichever form it is written. */
#include "shape/input.h"

/* ---- Records in our own keys ---- */

/* A whole lies in the space of those of its parts that declare one. */
static void read_parts(task *in, const cJSON *list, shape_input *shape) {
    shape_input *part = ZEROS(in->memory, shape_input, (size_t)cJSON_GetArraySize(list));
    shape->parts = part;
    shape->is_multi = !list->child;
    FOR_EACH (item, list) {
        shape_read_json(in, item, part);
        if (shape->space && part->space && strcmp(shape->space->system.text, part->space->system.text) != 0)
            refuse(in, item, "is in another coordinate system than an earlier part");
        shape->space = shape->space || in->given->planar ? shape->space : part->space;
        shape->part_count = (size_t)(++part - shape->parts);
    }
}

static void read_rings(task *in, const cJSON *points, const cJSON *holes, collide_spec *spec) {
    LIST(collide_ring) rings = {0};
    APPEND(in->memory, rings, json_points(in, json_unpack(in, points)));
    FOR_EACH (ring,
              holes ? json_require(in, json_unpack(in, holes), cJSON_Array | cJSON_NULL, "a list of rings")
                    : NULL)
        APPEND(in->memory, rings, json_points(in, ring));
    *spec = spec_of_rings(spec->kind, rings.items, rings.count);
}

static const cJSON *needed(task *in, const keyed_record *keyed, key_id key) {
    if (!key_is_in(key, keyed->present))
        refuse(in, json_new(in->memory, keyed->object, key_name(key), cJSON_Invalid), "is missing");
    return keyed->members[key];
}

/* These two return the keys that they have used. */
static key_set read_lists(task *in, const keyed_record *keyed, const shape_type *type, shape_input *shape) {
    const cJSON *value = needed(in, keyed, type->keys[0]);
    if (type->kind == COLLIDE_UNION) {
        read_parts(in, json_require(in, json_unpack(in, value), cJSON_Array, "a list of shapes"), shape);
    } else if (type->kind == COLLIDE_PATH) {
        shape->fill_rule = fill_rule_read(in, keyed_member(keyed, KEY_FILL_RULE));
        shape->path =
            path_read(in, value, slice_of(json_require(in, value, cJSON_String, "a string")->valuestring));
    } else {
        read_rings(in, value, type->kind == COLLIDE_POLYGON ? keyed_member(keyed, KEY_HOLES) : NULL,
                   &shape->spec);
    }
    return shape_type_keys(type);
}

/* `cx` and `cy` stand in for `x` and `y`, and are the centre of what has a size. */
static key_set read_values(task *in, const keyed_record *keyed, const key_id *keys, collide_spec *spec) {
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
        const cJSON *value = needed(in, keyed, key);
        spec->values[i] = value->type == cJSON_Number && number_is_allowed(value->valuedouble)
                              ? value->valuedouble
                              : json_number(in, value);
        read |= KEY_BIT(key);
    }
    for (unsigned axis = 0; axis < 2 && key_is_in(KEY_W, read); axis++)
        spec->values[axis] -= key_is_in(KEY_CX + axis, read) ? spec->values[2 + axis] / 2 : 0;
    return read;
}

/* ---- Records without a type ---- */

/* The sides of a page rect say again what its layout says, and are dropped. */
static void read_layout(task *in, const record_form *form, key_set used, shape_input *shape) {
    const key_id *keys = form->layout->keys;
    bool is_ours = keys[0] <= KEY_LEFT;
    if (is_ours && keys[3] && (form->keyed.present & KEY_RANGE(KEY_LEFT, KEY_TOP)))
        used |= KEY_RANGE(KEY_LEFT, KEY_BOTTOM) | KEY_RANGE(KEY_X, KEY_Y);
    shape->spec.kind = form->layout->kind;
    shape->space = keys[0] == KEY_LON ? &space_of_globe : NULL;
    keyed_finish(in, &form->keyed, used | read_values(in, &form->keyed, keys, &shape->spec),
                 is_ours && !form->type, shape);
}

static bool is_posed(const collide_spec *spec) {
    return spec->angle != 0 || spec->has_pivot || spec->has_motion;
}

static void read_inner(task *in, const cJSON *value, bool has_layout, shape_input *inner) {
    TRY (in)
        shape_read_json(in, value, inner);
    else if (has_layout)
        refuse_further(in,
                       arena_printf(in->memory, "--ignore %s reads the other keys", SHOWN(value->string)));
    else
        refuse_with(in, in->why);
}

/* The record's id, pose and other keys apply to the shape that one of its values is. */
static void read_geometry(task *in, const record_form *form, shape_input *shape) {
    const cJSON *value = form->keyed.members[KEY_GEOMETRY];
    shape_input *inner = NEW(in->memory, shape_input, .spec.kind = COLLIDE_UNION, .is_multi = true);
    if (!json_is_blank(value))
        read_inner(in, value, form->layout != NULL, inner);
    shape_input outer = {{.kind = inner->spec.kind, .value_count = inner->spec.value_count},
                         .space = inner->space,
                         .id = shape->id};
    keyed_finish(in, &form->keyed, KEY_BIT(key_of(value)), false, &outer);
    bool is_twice =
        (is_posed(&outer.spec) && is_posed(&inner->spec)) || (outer.grow != 0 && inner->grow != 0);
    *shape = is_twice ? (shape_input){.spec.kind = COLLIDE_UNION, .parts = inner, .part_count = 1} : *inner;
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
}

void shape_read_form(task *in, const record_form *form, shape_input *shape) {
    const keyed_record *keyed = &form->keyed;
    if (form->kind == FORM_GEOJSON) {
        shape_read_geojson(in, keyed->object, shape);
        return;
    }
    *shape = (shape_input){0};
    if (key_is_in(KEY_ID, keyed->present))
        shape->id = json_id(in, keyed->members[KEY_ID]);
    key_set used =
        form->kind == FORM_TYPED || json_is_blank(keyed_member(keyed, KEY_TYPE)) ? KEY_BIT(KEY_TYPE) : 0;
    if (form->kind == FORM_LAYOUT || form->kind == FORM_UNKNOWN) {
        record_form_check(in, form);
        read_layout(in, form, used, shape);
    } else if (form->kind == FORM_GEOMETRY) {
        read_geometry(in, form, shape);
    } else {
        shape->spec.kind = form->type->kind;
        used |= form->type->count ? read_values(in, keyed, form->type->keys, &shape->spec)
                                  : read_lists(in, keyed, form->type, shape);
        keyed_finish(in, keyed, used, true, shape);
    }
}

/* ---- Bare numbers, and text ---- */

static const shape_type *given_type(task *in, const cJSON *at) {
    const shape_type *type = in->given->as;
    if (!type)
        refuse(in, at, "a row of bare numbers has no type; give one with --as, such as --as rect");
    if (!type->count && type->keys[0] != KEY_POINTS)
        refuse(in, at, "a row of numbers cannot be a %s", type->name.text);
    return type;
}

static void read_numbers(task *in, const cJSON *list, collide_spec *spec) {
    const shape_type *type = given_type(in, list);
    spec->kind = type->kind;
    if (type->count == 0) {
        read_rings(in, list, NULL, spec);
        return;
    }
    shape_check_count(in, list, type, (size_t)cJSON_GetArraySize(list));
    FOR_EACH (number, list)
        spec->values[spec->value_count++] = json_number(in, number);
}

void shape_read_json(task *in, const cJSON *value, shape_input *shape) {
    if (value->type == cJSON_Object) {
        record_form form;
        record_form_find(in, value, &form);
        shape_read_form(in, &form, shape);
    } else if (value->type == cJSON_String) {
        shape_read_text(in, value, slice_of(value->valuestring), shape);
    } else {
        *shape = (shape_input){0};
        read_numbers(in, json_require(in, value, cJSON_Array, "a shape: an object, a short form or WKT"),
                     &shape->spec);
    }
}

/* Whether text starts with a number that a blank or a comma follows. */
static bool starts_numbers(slice text) {
    double ignored;
    const char *end = decimal_scan(text, &ignored);
    return end && end < text.end && (*end == ',' || is_blank(*end));
}

void shape_read_text(task *in, const cJSON *at, slice text, shape_input *shape) {
    bool is_short = shape_has_early_colon(text) && is_letter(*text.start);
    text = slice_trim(text);
    *shape = (shape_input){0};
    if (!is_short && wkt_starts(text, true))
        shape_read_wkt(in, at, text, shape);
    else if (slice_starts_json(text) || slice_starts_with(text, "\""))
        shape_read_json(in, json_parse(in, text, at, false), shape);
    else if (!is_short && starts_numbers(text))
        shape_take_numbers(in, at, given_type(in, at), slice_cut(&text, '#'), &shape->spec);
    else
        shape_read_short(in, at, text, shape);
}

/* WKT and bare numbers may have blanks, so they take the whole line. */
void shape_read_line(task *in, slice line, shape_input *shape) {
    slice first = line, second;
    bool is_word = (is_letter(*line.start) && shape_has_early_colon(line)) ||
                   !(starts_numbers(line) || wkt_starts(line, true));
    if (is_word)
        line_next_word(&line, &first);
    shape_read_text(in, NULL, first, shape);
    if (is_word && line_next_word(&line, &second))
        refuse(in, NULL, "expected one shape on the line, found \"%s\" after it", SHOWN(second));
}

bool shape_is_argument(const char *argument) {
    slice text = slice_trim(slice_of(argument));
    return argument[0] == '@' || shape_is_text(text) ||
           (strspn(argument, "[]+-.,0123456789eE \t") == strlen(argument) &&
            (slice_starts_json(text) || starts_numbers(text)));
}
