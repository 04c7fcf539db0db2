/* Tells by its keys how a record gives its shape. */
#include "base/fields.h"
#include "shape/input.h"

bool shape_is_text(slice text) {
    text = slice_trim(text);
    if (slice_starts_with(text, "{") || shape_starts_with_type(text))
        return true;
    slice rest = text, first; /* "point(1).txt" is a file's name */
    return wkt_starts_with_type(text) && line_next_word(&rest, &first) && first.end == text.end &&
           (text.end[-1] == ')' || !slice_has_any(text, ")") || slice_has_any(text, ","));
}

static bool looks_like_shape(const cJSON *value) {
    return value &&
           (cJSON_IsObject(value) || (cJSON_IsString(value) && shape_is_text(slice_of(value->valuestring))));
}

/* Beside a page rect, `geometry` may be a plain word, and `shape` is one as often as not. */
static bool find_geometry(keyed_record *keyed, const key_layout *form) {
    const cJSON *value = keyed_member(keyed, KEY_GEOMETRY), *shape = keyed_member(keyed, KEY_SHAPE);
    for (const cJSON *other = key_is_in(KEY_GEOMETRY, keyed->repeated) ? value : NULL; other;
         other = other->next)
        value = key_of(other) == KEY_GEOMETRY && !looks_like_shape(value) && !json_is_blank(other) ? other
                                                                                                   : value;
    bool is_page_rect = form && form->keys[3] && (form->keys[0] == KEY_X || form->keys[0] == KEY_LEFT);
    if (json_is_blank(value) && !is_page_rect && looks_like_shape(shape))
        value = shape;
    keyed->members[KEY_GEOMETRY] = value;
    return value && (json_is_blank(value) ? !form : !is_page_rect || looks_like_shape(value));
}

/* We have a `point` and a `polygon` too: beside their own keys, `coordinates` count only if the type is spelt
 * as GeoJSON must spell it. A table may also name the type of a geometry that it gives otherwise. */
static bool is_geojson(const record_form *form, const char *name, bool has_own_keys) {
    const keyed_record *keyed = &form->keyed;
    if (names_equal(name, "Feature"))
        return form->kind == FORM_GEOMETRY ? !cJSON_IsString(keyed->members[KEY_GEOMETRY]) : !form->layout;
    if (names_equal(name, "FeatureCollection"))
        return !form->kind || json_member(keyed->object, "features");
    const geometry_type *type = geometry_type_named(slice_of(name));
    const cJSON *list = keyed_member(keyed, KEY_COORDINATES);
    if (!type || !list)
        return type && !form->kind && (type->is_multi || type->kind == GEOMETRY_LINE);
    return !has_own_keys || (strcmp(name, type->name) == 0 && cJSON_IsArray(list) &&
                             (type->kind == GEOMETRY_POINT || cJSON_IsArray(list->child)));
}

/* Whether a `type` is the record's own label, such as "submit": no word for a shape, nor the start of one. */
static bool is_label(const char *type) {
    word name = word_of_key(type);
    for (size_t i = 0; i < COUNT_OF(shape_types); i++) {
        size_t length = strnlen(name.text, strlen(shape_types[i].name.text));
        if (length >= 4 && memcmp(name.text, shape_types[i].name.text, length) == 0)
            return false;
    }
    return *type && !is_among(type, "triangle square oval diamond rhombus trapezoid pentagon hexagon octagon "
                                    "star disc disk ring pill curve elipse ellispe cirle cirlce circel");
}

static const char *type_text(const keyed_record *keyed) {
    const cJSON *type = keyed_member(keyed, KEY_TYPE);
    return type && type->type == cJSON_String ? type->valuestring : "";
}

void record_form_find(task *in, const cJSON *object, record_form *form) {
    keyed_record *keyed = &form->keyed;
    keyed_sort(in, object, keyed);
    const char *name = type_text(keyed);

    const shape_type *named = *name ? shape_type_named(word_of_key(name)) : NULL;
    bool has_own_keys = named && (key_is_in(named->keys[0], keyed->present) ||
                                  (named->keys[0] == KEY_X && key_is_in(KEY_CX, keyed->present)));
    form->kind = FORM_TYPED;
    form->type = named ? named : in->given->as;
    form->layout = NULL;
    if (has_own_keys && !key_is_in(KEY_COORDINATES, keyed->present))
        return;
    form->layout = layout_of(keyed->present, form->type ? &form->type->kind : NULL);
    form->kind = form->layout ? FORM_LAYOUT : FORM_UNKNOWN;
    if ((keyed->present & KEY_RANGE(KEY_GEOMETRY, KEY_SHAPE)) && find_geometry(keyed, form->layout))
        form->kind = FORM_GEOMETRY;
    bool has_type = key_is_in(KEY_TYPE, keyed->present) && !json_is_blank(keyed->members[KEY_TYPE]);
    /* Beside an unknown type, x, y and r are more likely a shape that we do not have. */
    bool is_vague = !form->type && form->layout && !form->layout->keys[3];
    if (has_type && is_geojson(form, name, has_own_keys))
        form->kind = FORM_GEOJSON;
    else if (named && (has_own_keys || !form->kind))
        form->kind = FORM_TYPED;
    else if (has_type && !named && !form_is_geographic(form) && (is_vague || !is_label(name)))
        form->kind = FORM_UNKNOWN;
    else if (!form->kind && form->type)
        form->kind = FORM_GIVEN;
    /* A table from a GIS has each geometry in place: an angle tells how to draw its label or its symbol. */
    if (form->kind == FORM_GEOMETRY && keyed->members[KEY_GEOMETRY]->valueint < 0)
        keyed->attributes = KEY_BIT(KEY_ANGLE) | TURN_KEYS;
}

/* The first list, at most `depth` objects down, that starts with a shape; or NULL. */
static const cJSON *find_shapes(task *in, const cJSON *object, unsigned depth) {
    FOR_EACH (item, object) {
        const cJSON *first = key_of(item) == KEY_UNKNOWN ? item->child : NULL;
        record_form inner = {0};
        if (cJSON_IsArray(item) && cJSON_IsObject(first))
            record_form_find(in, first, &inner);
        if (cJSON_IsObject(item)
                ? first && depth > 0 && find_shapes(in, item, depth - 1)
                : inner.kind > FORM_GIVEN || (cJSON_IsString(first) && looks_like_shape(first)))
            return item;
    }
    return NULL;
}

static void refuse_lists(task *in, const cJSON *object, bool is_shape_too) {
    const cJSON *list = find_shapes(in, object, 1);
    if (list)
        refuse(in, &(cJSON){.prev = list->prev, .valueint = list->valueint},
               "this holds other shapes, in the list under \"%s\"; pick them out first, as with jq%s%s",
               SHOWN(list->string), is_shape_too ? ", or read it as one rect with --ignore " : "",
               is_shape_too ? SHOWN(list->string) : "");
}

static _Noreturn void refuse_unknown(task *in, const record_form *form) {
    const keyed_record *keyed = &form->keyed;
    const cJSON *type = keyed_member(keyed, KEY_TYPE);
    const char *name = type_text(keyed);
    if (!json_is_blank(type) && !*name)
        json_expected(in, type, "a name such as \"rect\"");
    if (!json_is_blank(type) && form->layout && is_label(name))
        refuse(in, type, "unknown type \"%s\", and the other keys do not tell one; --as gives one",
               SHOWN(name));
    if (!json_is_blank(type))
        refuse(in, type, "%s", unknown_type(in->memory, slice_of(name)));
    if (!(KEY_RANGE(KEY_X1, KEY_Y2) & ~keyed->present))
        refuse(in, keyed->object,
               "x1, y1, x2 and y2 may be a segment or a box; say which with --as segment or --as box");
    if (!(KEY_RANGE(KEY_A, KEY_B) & ~keyed->present))
        refuse(in, keyed->object, "this is a pair, not a shape; `collide batch` reads pairs");
    refuse_lists(in, keyed->object, false);
    key_id lacking = layout_lacks(keyed->present);
    refuse(in, json_new(in->memory, keyed->object, key_name(lacking ? lacking : KEY_TYPE), cJSON_Invalid),
           lacking ? "is missing" : "is missing, and the keys do not tell it; --as gives one");
}

/* Rounding to whole pixels may part the two by one. */
static bool sides_disagree(const keyed_record *keyed, unsigned axis) {
    double size = number_or_nan(keyed_member(keyed, KEY_W + axis)),
           between = number_or_nan(keyed_member(keyed, KEY_RIGHT + axis)) -
                     number_or_nan(keyed_member(keyed, KEY_LEFT + axis));
    return fabs(fabs(between) - fabs(size)) > 1;
}

void record_form_check(task *in, const record_form *form) {
    const keyed_record *keyed = &form->keyed;
    if (form->kind == FORM_UNKNOWN)
        refuse_unknown(in, form);
    if (keyed->is_nested && form->layout->keys[3])
        refuse_lists(in, keyed->object, true);
    if (form->layout->keys[0] == KEY_LON && key_is_in(KEY_R, keyed->present))
        refuse_unapplied(in, keyed->object, KEY_BIT(KEY_R),
                         "a longitude and a latitude are a point, so ask with --within");
    if (!form->type && form->layout->kind == COLLIDE_RECT && key_is_in(KEY_RIGHT, keyed->present) &&
        (sides_disagree(keyed, 0) || sides_disagree(keyed, 1)))
        refuse(in, keyed->object,
               "the width and height are not those of the four sides; --as box reads the sides, and --as "
               "rect the size");
    bool is_circle = form->layout->kind == COLLIDE_CIRCLE && !form->type;
    if (is_circle && key_is_in(KEY_B, keyed->present) && json_member(keyed->object, "g"))
        refuse(in, keyed->object,
               "r may be a radius or, beside g and b, red; say which with --as circle or --as point");
    if (is_circle && !(KEY_RANGE(KEY_FROM, KEY_TO) & ~keyed->present))
        refuse(in, keyed->object,
               "beside from and to, this may be more than one type; say which with --as circle, --as arc or "
               "--as sector");
}
