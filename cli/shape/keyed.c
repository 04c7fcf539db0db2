#include "shape/keyed.h"

#include "base/decimal.h"

/* Of the types' keys, `t`, `from`, `to`, `parts` and `d` are everyday words. */
#define TYPE_KEYS KEY_RANGE(KEY_POINTS, KEY_VY)
#define MOVE_KEYS (KEY_RANGE(KEY_DX, KEY_VY) | KEY_BIT(KEY_LIKE_MOVE) | KEY_BIT(KEY_TRANSFORM))

const cJSON *without_ignored(const reading *in, const cJSON *object) {
    if (in->options.ignored.count == 0)
        return object;
    cJSON *copy = json_new_object(in->memory, object);
    for (const cJSON *member = object->child; member; member = member->next)
        if (!names_include(in->options.ignored, member->string))
            json_append(in->memory, copy, member);
    return copy;
}

void keyed_sort(const reading *in, const cJSON *object, keyed_record *keyed) {
    keyed->object = without_ignored(in, object);
    key_set present = 0, repeated = 0;
    keyed->is_nested = false;
    keyed->attributes = 0;
    for (const cJSON *member = keyed->object->child; member; member = member->next) {
        key_id key = key_of(member);
        if (key_is_in(key, present))
            repeated |= KEY_BIT(key);
        else
            keyed->members[key] = member;
        present |= KEY_BIT(key);
        keyed->is_nested |= key == KEY_UNKNOWN && member->child;
    }
    keyed->present = present;
    keyed->repeated = repeated;
}

bool keyed_check_repeats(const keyed_record *keyed, key_set keys, problem *why) {
    keys &= keyed->repeated;
    for (const cJSON *member = keys ? keyed->object->child : NULL; member; member = member->next) {
        const cJSON *first = keyed->members[key_of(member)];
        if (key_is_in(key_of(member), keys) && member != first && !json_claim(&first, member, why))
            return false;
    }
    return true;
}

/* ---- Keys that are not applied ---- */

/* Whether it holds a number other than `neutral`. "JFK" is no origin of a shape, but "90deg" is a rotation.
 */
static bool has_effect(const cJSON *value, double neutral) {
    for (const cJSON *inner = value->child; inner; inner = inner->next)
        if (has_effect(inner, neutral))
            return true;
    if (!cJSON_IsString(value))
        return cJSON_IsNumber(value) && value->valuedouble != neutral;
    slice text = slice_of(value->valuestring);
    text.start += strspn(text.start, " [");
    for (double number; (text.start = decimal_scan(text, &number));) {
        if (number != neutral)
            return true;
        text.start += strspn(text.start, " ,");
    }
    return false;
}

static bool is_unapplied(const reading *in, const cJSON *member, key_id key) {
    bool is_function = key == KEY_TRANSFORM && cJSON_IsString(member) && strchr(member->valuestring, '(') &&
                       strcmp(member->valuestring, "matrix(1, 0, 0, 1, 0, 0)") != 0;
    return (is_function || has_effect(member, key == KEY_SCALE)) &&
           !names_include(in->options.wanted, member->string);
}

static bool refuse_key(reading *in, const cJSON *member, const char *advice) {
    excerpt name = excerpt_of(slice_of(member->string));
    return json_refuse(member, &in->why, "the key \"%s\" is not applied; %s, or give --ignore %s", name.text,
                       advice, name.text);
}

bool keyed_refuse_unapplied(reading *in, const cJSON *object, key_set keys, const char *advice) {
    for (const cJSON *member = object->child; member; member = member->next) {
        key_id key = key_of(member);
        if (key_is_in(key, keys) && is_unapplied(in, member, key))
            return refuse_key(in, member, advice);
    }
    return true;
}

/* To turn or scale a point changes nothing, and neither does it to turn a circle. */
static key_set keys_that_would_change(const collide_spec *spec) {
    const shape_type *type = &shape_types[spec->kind];
    key_set keys = MOVE_KEYS | TURN_KEYS;
    if (!spec->has_pivot && (spec->kind == COLLIDE_POINT || spec->kind == COLLIDE_CIRCLE))
        keys &= spec->kind == COLLIDE_POINT ? ~TURN_KEYS : ~KEY_BIT(KEY_LIKE_ANGLE);
    if (spec->value_count < type->count)
        keys |= KEY_BIT(KEY_LIKE_DX);
    return keys;
}

static const char *advice_for(key_id key) {
    switch (key) {
    case KEY_LIKE_ANGLE:
        return "write \"angle\", in degrees";
    case KEY_LIKE_PIVOT:
        return "write \"pivot\"";
    case KEY_LIKE_DX:
        return "give the direction as the type's last two numbers";
    case KEY_X:
    case KEY_Y:
    case KEY_SCALE:
    case KEY_TRANSFORM:
        return "work it into the shape's numbers";
    default:
        return "write \"move\" or \"spin\"";
    }
}

void shape_warn_of_unused(reading *in, const cJSON *member, const shape_type *type) {
    if (!cJSON_IsNull(member) && !names_include(in->options.wanted, member->string))
        report_warning_once(in->log, place_of(in, member), member->string,
                            "the key \"%s\" is ignored: the type %s has none",
                            excerpt_of(slice_of(member->string)).text, type->name.text);
}

/* ---- The keys of every shape ---- */

bool crs_read(reading *in, const cJSON *crs, const space **declared) {
    const cJSON *properties = json_member(crs, "properties"), *name = json_member(properties, "name");
    name = !cJSON_IsObject(crs) ? crs : name ? name : json_member(properties, "code");
    ident text;
    if (!json_read_id(name, in->memory, &text, &in->why) || (!text.text && !cJSON_IsNull(crs)))
        return json_expected(crs, "the name of a coordinate system, such as \"EPSG:3857\"", &in->why);
    *declared = text.text ? space_of_system(in->memory, slice_of(text.text)) : *declared;
    return true;
}

static bool read_point(reading *in, const cJSON *value, collide_vec *point) {
    value = json_unpack(value, in->memory, &in->why);
    return value && json_read_point(value, point, &in->why);
}

/* A null says "none" only where that cannot be taken for the number 0. */
static bool read_common_key(reading *in, key_id key, const cJSON *value, shape_input *shape) {
    collide_spec *spec = &shape->spec;
    spec->has_motion |= key == KEY_MOVE || key == KEY_SPIN;
    switch (key) {
    case KEY_ID:
        return json_read_id(value, in->memory, &shape->id, &in->why);
    case KEY_PART:
        shape->part = value;
        return true;
    case KEY_CRS:
        return crs_read(in, value, &shape->space);
    case KEY_PIVOT:
        spec->has_pivot = !cJSON_IsNull(value);
        return !spec->has_pivot || read_point(in, value, &spec->pivot);
    case KEY_MOVE:
        return read_point(in, value, &spec->move);
    default:
        return json_read_number(value,
                                key == KEY_ANGLE  ? &spec->angle
                                : key == KEY_SPIN ? &spec->spin
                                                  : &shape->grow,
                                &in->why);
    }
}

/* A `part` may be a name, and a `crs` the three letters of a railway station. */
static key_set common_keys_of(const keyed_record *keyed) {
    const cJSON *part = keyed_member(keyed, KEY_PART), *crs = keyed_member(keyed, KEY_CRS);
    key_set keys = POSE_KEYS | KEY_BIT(KEY_ID);
    if (part && !isnan(number_or_nan(part)))
        keys |= KEY_BIT(KEY_PART);
    if (crs && (!cJSON_IsString(crs) || strlen(crs->valuestring) > 3))
        keys |= KEY_BIT(KEY_CRS);
    return keys & keyed->present & ~keyed->attributes;
}

static bool fill_bag(reading *in, const keyed_record *keyed, key_set used, bool is_ours, shape_input *shape) {
    const shape_type *type = &shape_types[shape->spec.kind];
    key_set refused = keys_that_would_change(&shape->spec) & ~keyed->attributes;
    if (is_ours && type->count == 0) /* its points may be meant from there */
        refused |= KEY_RANGE(KEY_X, KEY_Y);
    shape->unused = is_ours ? keyed->present & ~used & ~refused & TYPE_KEYS & ~KEY_RANGE(KEY_CX, KEY_CY) : 0;
    cJSON *bag = json_new_object(in->memory, keyed->object);
    const cJSON *properties = NULL;
    for (const cJSON *member = keyed->object->child; member; member = member->next) {
        key_id key = key_of(member);
        if (key_is_in(key, used) && (key != KEY_GEOMETRY || member == keyed->members[key]))
            continue;
        if (key_is_in(key, refused) && is_unapplied(in, member, key))
            return refuse_key(in, member, advice_for(key));
        if (key_is_in(key, shape->unused))
            shape_warn_of_unused(in, member, type);
        if (key == KEY_PROPERTIES && cJSON_IsObject(member))
            properties = without_ignored(in, member);
        else
            json_append(in->memory, bag, member);
    }
    shape->keys = objects_joined(in->memory, bag, properties);
    return true;
}

bool keyed_finish(reading *in, const keyed_record *keyed, key_set used, bool is_ours, shape_input *shape) {
    key_set common = keyed->present & ~used ? common_keys_of(keyed) & ~used : 0;
    for (key_set left = common; left; left &= left - 1) {
        key_id key = (key_id)__builtin_ctzll(left);
        if (!read_common_key(in, key, keyed->members[key], shape))
            return problem_in_key(&in->why, keyed->members[key]->string);
    }
    used |= common;
    return (!keyed->repeated || keyed_check_repeats(keyed, used & ~KEY_BIT(KEY_GEOMETRY), &in->why)) &&
           (!(keyed->present & ~used) || fill_bag(in, keyed, used, is_ours, shape));
}

bool path_read_data(reading *in, slice data, collide_path *path) {
    collide_path parsed;
    collide_error error;
    if (collide_path_parse(data.start, slice_length(data), &parsed, &error) != COLLIDE_OK)
        return problem_set(&in->why, "%s", error.message);
    *path = shape_path_of(in->memory, &parsed, COLLIDE_FILL_CLOSED).path;
    collide_path_free(&parsed);
    return true;
}

bool path_read_fill_rule(reading *in, slice name, collide_fill_rule *fill_rule) {
    for (*fill_rule = COLLIDE_FILL_NONZERO; !slice_is_name(name, fill_rule_names[*fill_rule]); ++*fill_rule)
        if (*fill_rule == COLLIDE_FILL_NONE)
            return problem_set(&in->why, "must be nonzero, evenodd or none, found \"%s\"",
                               excerpt_of(name).text);
    return true;
}

const cJSON *shape_value(const shape_input *shape, const char *key) {
    return shape->part && names_equal(key, "part") ? shape->part : json_member(shape->keys, key);
}

bool shape_key_is_taken(const shape_input *shape, const char *key) {

    key_set taken = KEY_RANGE(KEY_TYPE, KEY_GROW) | TYPE_KEYS | KEY_RANGE(KEY_LIKE_ANGLE, KEY_TRANSFORM);
    return key_is_in(key_of_text(key),
                     (taken & ~shape->unused) | shape_type_keys(&shape_types[shape->spec.kind]));
}
