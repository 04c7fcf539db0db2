/* What the keys that any shape may have do to it. */
#include "shape/input.h"

/* Of the types' keys, `t`, `from`, `to`, `parts` and `d` are everyday words. */
#define TYPE_KEYS KEY_RANGE(KEY_POINTS, KEY_VY)
#define MOVE_KEYS (KEY_RANGE(KEY_DX, KEY_VY) | KEY_BIT(KEY_LIKE_MOVE) | KEY_BIT(KEY_TRANSFORM))

const cJSON *without_ignored(task *in, const cJSON *object) {
    if (in->given->ignored.count == 0)
        return object;
    cJSON *copy = json_new(in->memory, object, NULL, cJSON_Object);
    FOR_EACH (item, object)
        if (!names_include(in->given->ignored, item->string))
            json_add(in->memory, copy, NULL, item);
    return copy;
}

void keyed_sort(task *in, const cJSON *object, keyed_record *keyed) {
    key_set present = 0, repeated = 0;
    keyed->object = without_ignored(in, object);
    keyed->is_nested = false;
    FOR_EACH (item, keyed->object) {
        key_id key = key_of(item);
        if (key_is_in(key, present))
            repeated |= KEY_BIT(key);
        else
            keyed->members[key] = item;
        present |= KEY_BIT(key);
        keyed->is_nested |= key == KEY_UNKNOWN && item->child;
    }
    keyed->present = present;
    keyed->repeated = repeated;
    keyed->attributes = 0;
}

void keyed_check_repeats(task *in, const keyed_record *keyed, key_set keys) {
    FOR_EACH (item, keys & keyed->repeated ? keyed->object : NULL)
        if (key_is_in(key_of(item), keys))
            json_refuse_twin(in, keyed->members[key_of(item)], item);
}

/* ---- Keys that are not applied ---- */

/* Whether it holds a number other than `neutral`. "JFK" is no origin, but "90deg" is a rotation. */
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

static void refuse_if_applied(task *in, const cJSON *item, key_id key, const char *advice) {
    bool is_function = key == KEY_TRANSFORM && cJSON_IsString(item) && strchr(item->valuestring, '(') &&
                       strcmp(item->valuestring, "matrix(1, 0, 0, 1, 0, 0)") != 0;
    if ((is_function || has_effect(item, key == KEY_SCALE)) &&
        !names_include(in->given->wanted, item->string))
        refuse(in, &(cJSON){.prev = item->prev, .valueint = item->valueint},
               "the key \"%s\" is not applied; %s, or give --ignore %s%s", SHOWN(item->string), advice,
               SHOWN(item->string), key < KEY_LIKE_ANGLE ? ", which drops it from every shape too" : "");
}

void refuse_unapplied(task *in, const cJSON *object, key_set keys, const char *advice) {
    FOR_EACH (item, object)
        if (key_is_in(key_of(item), keys))
            refuse_if_applied(in, item, key_of(item), advice);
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
    if (key == KEY_LIKE_ANGLE || key == KEY_LIKE_PIVOT)
        return key == KEY_LIKE_ANGLE ? "write \"angle\", in degrees" : "write \"pivot\"";
    if (key == KEY_LIKE_DX)
        return "give the direction as the type's last two numbers";
    return key <= KEY_Y || key >= KEY_SCALE ? "work it into the shape's numbers"
                                            : "write \"move\" or \"spin\"";
}

void shape_warn_of_unused(task *in, const cJSON *item, const shape_input *shape) {
    if (!cJSON_IsNull(item) && !names_include(in->given->wanted, item->string) &&
        warns_once(in, item->string))
        warn(in, problem_at(in, item, NULL).where, "the key \"%s\" is ignored: the type %s has none",
             SHOWN(item->string), shape_types[shape->spec.kind].name.text);
}

/* ---- The keys of every shape ---- */

const space *crs_read(task *in, const cJSON *crs, const space *otherwise) {
    if (is_absent(crs))
        return otherwise;
    const cJSON *properties = json_member(crs, "properties"), *name = json_member(properties, "name");
    name = !cJSON_IsObject(crs) ? crs : name ? name : json_member(properties, "code");
    if (!cJSON_IsString(name) && !cJSON_IsNumber(name))
        json_expected(in, crs, "the name of a coordinate system, such as \"EPSG:3857\"");
    return space_of_system(in->memory, slice_of(json_spelling(in->memory, name).text));
}

/* A null says "none" only where that cannot be taken for the number 0. */
static void read_common_key(task *in, key_id key, const cJSON *value, shape_input *shape) {
    collide_spec *spec = &shape->spec;
    spec->has_motion |= key == KEY_MOVE || key == KEY_SPIN;
    spec->has_pivot |= key == KEY_PIVOT && !cJSON_IsNull(value);
    if (key == KEY_PART)
        shape->part = value;
    else if (key == KEY_CRS)
        shape->space = crs_read(in, value, shape->space);
    else if (key == KEY_MOVE || (key == KEY_PIVOT && spec->has_pivot))
        *(key == KEY_MOVE ? &spec->move : &spec->pivot) = json_point(in, json_unpack(in, value));
    else if (key != KEY_PIVOT)
        *(key == KEY_ANGLE  ? &spec->angle
          : key == KEY_SPIN ? &spec->spin
                            : &shape->grow) = json_number(in, value);
}

static void fill_bag(task *in, const keyed_record *keyed, key_set used, bool is_ours, shape_input *shape) {
    key_set refused = keys_that_would_change(&shape->spec) & ~keyed->attributes;
    if (is_ours && shape_types[shape->spec.kind].count == 0) /* its points may be meant from there */
        refused |= KEY_RANGE(KEY_X, KEY_Y);
    shape->unused = is_ours ? keyed->present & ~used & ~refused & TYPE_KEYS & ~KEY_RANGE(KEY_CX, KEY_CY) : 0;
    cJSON *bag = json_new(in->memory, keyed->object, NULL, cJSON_Object);
    const cJSON *properties = NULL;
    FOR_EACH (item, keyed->object) {
        key_id key = key_of(item);
        if (key_is_in(key, used) && (key != KEY_GEOMETRY || item == keyed->members[key]))
            continue;
        if (key_is_in(key, refused))
            refuse_if_applied(in, item, key, advice_for(key));
        if (key_is_in(key, shape->unused))
            shape_warn_of_unused(in, item, shape);
        if (key == KEY_PROPERTIES && cJSON_IsObject(item))
            properties = without_ignored(in, item);
        else
            json_add(in->memory, bag, NULL, item);
    }
    shape->keys = objects_joined(in->memory, bag, properties);
}

/* A `part` may be a name, and a `crs` the three letters of a railway station. */
void keyed_finish(task *in, const keyed_record *keyed, key_set used, bool is_ours, shape_input *shape) {
    const cJSON *part = keyed_member(keyed, KEY_PART), *crs = keyed_member(keyed, KEY_CRS);
    key_set common = (POSE_KEYS & keyed->present & ~keyed->attributes) |
                     (part && !isnan(number_or_nan(part)) ? KEY_BIT(KEY_PART) : 0) |
                     (crs && (!cJSON_IsString(crs) || strlen(crs->valuestring) > 3) ? KEY_BIT(KEY_CRS) : 0);
    for (key_set left = common; left; left &= left - 1)
        read_common_key(in, (key_id)__builtin_ctzll(left), keyed->members[__builtin_ctzll(left)], shape);
    used |= common | KEY_BIT(KEY_ID);
    keyed_check_repeats(in, keyed, used & ~KEY_BIT(KEY_GEOMETRY));
    if (keyed->present & ~used)
        fill_bag(in, keyed, used, is_ours, shape);
}

bool shape_key_is_taken(const shape_input *shape, const char *key) {
    key_set taken = KEY_RANGE(KEY_TYPE, KEY_GROW) | TYPE_KEYS | KEY_RANGE(KEY_LIKE_ANGLE, KEY_TRANSFORM);
    return key_is_in(key_of_text(key),
                     (taken & ~shape->unused) | shape_type_keys(&shape_types[shape->spec.kind]));
}
