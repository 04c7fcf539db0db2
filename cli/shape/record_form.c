#include "shape/record_form.h"

#include "shape/short.h"

bool shape_is_text(slice text) {
    text = slice_trim(text);
    if (slice_starts_with(text, "{") || shape_starts_with_type(text))
        return true;
    slice rest = text, first; /* "point(1).txt" is a file's name */
    return wkt_starts_with_type(text) && line_next_word(&rest, &first) && first.end == text.end &&
           (text.end[-1] == ')' || !slice_has_any(text, ")") || slice_has_any(text, ","));
}

static bool looks_like_shape(const cJSON *value) {
    return cJSON_IsObject(value) || (cJSON_IsString(value) && shape_is_text(slice_of(value->valuestring)));
}

/* Beside a page rect, `geometry` may be a plain word, and `shape` is one as often as not. */
static bool find_geometry(keyed_record *keyed, const key_layout *form) {
    const cJSON *value = keyed_member(keyed, KEY_GEOMETRY), *shape = keyed_member(keyed, KEY_SHAPE);
    for (const cJSON *other = key_is_in(KEY_GEOMETRY, keyed->repeated) ? value : NULL; other;
         other = other->next)
        value = key_of(other) == KEY_GEOMETRY && !looks_like_shape(value) && !value_is_blank(other) ? other
                                                                                                    : value;
    bool is_page_rect = form && form->keys[3] && (form->keys[0] == KEY_X || form->keys[0] == KEY_LEFT);
    if (value_is_blank(value) && !is_page_rect && looks_like_shape(shape))
        value = shape;
    keyed->members[KEY_GEOMETRY] = value;
    return value && (value_is_blank(value) ? !form : !is_page_rect || looks_like_shape(value));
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
    static const word shapes[] = {{"triangle"},  {"square"},   {"oval"},    {"diamond"}, {"rhombus"},
                                  {"trapezoid"}, {"pentagon"}, {"hexagon"}, {"octagon"}, {"star"},
                                  {"disc"},      {"disk"},     {"ring"},    {"pill"},    {"curve"},
                                  {"elipse"},    {"ellispe"},  {"cirle"},   {"cirlce"},  {"circel"}};
    word name = word_of_key(type);
    for (size_t i = 0; i < SHAPE_TYPE_COUNT; i++) {
        size_t length = strnlen(name.text, strlen(shape_types[i].name.text));
        if (length >= 4 && memcmp(name.text, shape_types[i].name.text, length) == 0)
            return false;
    }
    return *type && !word_is_among(shapes, COUNT_OF(shapes), &name);
}

static const char *type_text(const keyed_record *keyed) {
    const cJSON *type = keyed_member(keyed, KEY_TYPE);
    return type && type->type == cJSON_String ? type->valuestring : "";
}

void record_form_find(const reading *in, const cJSON *object, record_form *form) {
    keyed_record *keyed = &form->keyed;
    keyed_sort(in, object, keyed);
    const char *name = type_text(keyed);
    word typed = word_of_key(name);
    const shape_type *named = *name ? shape_type_named(&typed) : NULL;
    bool has_own_keys = named && (key_is_in(named->keys[0], keyed->present) ||
                                  (named->keys[0] == KEY_X && key_is_in(KEY_CX, keyed->present)));
    form->kind = FORM_TYPED;
    form->type = named ? named : in->options.as;
    form->layout = NULL;
    if (has_own_keys && !key_is_in(KEY_COORDINATES, keyed->present))
        return;
    form->layout = layout_of(keyed->present, form->type ? &form->type->kind : NULL);
    form->kind = form->layout ? FORM_LAYOUT : FORM_UNKNOWN;
    if ((keyed->present & KEY_RANGE(KEY_GEOMETRY, KEY_SHAPE)) && find_geometry(keyed, form->layout))
        form->kind = FORM_GEOMETRY;
    bool has_type = key_is_in(KEY_TYPE, keyed->present) && !value_is_blank(keyed->members[KEY_TYPE]);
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
    if (form->kind == FORM_GEOMETRY && json_is_cell(keyed->members[KEY_GEOMETRY]))
        keyed->attributes = KEY_BIT(KEY_ANGLE) | TURN_KEYS;
}

/* The first list, at most `depth` objects down, that starts with a shape; or NULL. */
static const cJSON *find_shapes(const reading *in, const cJSON *object, unsigned depth) {
    for (const cJSON *member = object->child; member; member = member->next) {
        const cJSON *first = member->child, *found = NULL;
        if (!first || key_of(member) != KEY_UNKNOWN)
            continue;
        if (cJSON_IsObject(member)) {
            found = depth > 0 ? find_shapes(in, member, depth - 1) : NULL;
        } else if (cJSON_IsObject(first)) {
            record_form inner;
            record_form_find(in, first, &inner);
            found = inner.kind > FORM_GIVEN ? member : NULL;
        } else if (cJSON_IsString(first) && shape_is_text(slice_of(first->valuestring))) {
            found = member;
        }
        if (found)
            return member;
    }
    return NULL;
}

static bool refuse_list(reading *in, const cJSON *list, bool is_shape_too) {
    excerpt key = excerpt_of(slice_of(list->string));
    return json_refuse(
        list, &in->why,
        "this holds other shapes, in the list under \"%s\"; pick them out first, as with jq%s%s", key.text,
        is_shape_too ? ", or read it as one rect with --ignore " : "", is_shape_too ? key.text : "");
}

bool record_form_check_layout(reading *in, const record_form *form) {
    const keyed_record *keyed = &form->keyed;
    const cJSON *list = keyed->is_nested && form->layout->keys[3] ? find_shapes(in, keyed->object, 1) : NULL;
    if (list)
        return refuse_list(in, list, true);
    if (form->layout->keys[0] == KEY_LON && key_is_in(KEY_R, keyed->present))
        return keyed_refuse_unapplied(in, keyed->object, KEY_BIT(KEY_R),
                                      "a longitude and a latitude are a point, so ask with --within");
    if (form->layout->kind != COLLIDE_CIRCLE || form->type)
        return true;
    if (key_is_in(KEY_B, keyed->present) && json_member(keyed->object, "g"))
        return json_refuse(
            keyed->object, &in->why,
            "r may be a radius or, beside g and b, red; say which with --as circle or --as point");
    return !key_is_in(KEY_FROM, keyed->present) || !key_is_in(KEY_TO, keyed->present) ||
           json_refuse(keyed->object, &in->why,
                       "beside from and to, this may be more than one type; say which with --as circle, --as "
                       "arc or --as sector");
}

bool record_form_refuse(reading *in, const record_form *form) {
    const keyed_record *keyed = &form->keyed;
    const cJSON *type = keyed_member(keyed, KEY_TYPE), *list = find_shapes(in, keyed->object, 1);
    const char *name = type_text(keyed);
    if (!value_is_blank(type)) {
        if (!*name)
            json_expected(type, "a name such as \"rect\"", &in->why);
        else if (form->layout && is_label(name))
            problem_set(&in->why, "unknown type \"%s\", and the other keys do not tell one; --as gives one",
                        excerpt_of(slice_of(name)).text);
        else
            shape_type_read(slice_of(name), &in->why);
        return problem_in_member(&in->why, keyed->object, type->string);
    }
    if (!(KEY_RANGE(KEY_X1, KEY_Y2) & ~keyed->present))
        return json_refuse(
            keyed->object, &in->why,
            "x1, y1, x2 and y2 may be a segment or a box; say which with --as segment or --as box");
    if (!(KEY_RANGE(KEY_A, KEY_B) & ~keyed->present))
        return problem_set(&in->why, "this is a pair, not a shape; `collide batch` reads pairs");
    if (list)
        return refuse_list(in, list, false);
    key_id lacking = layout_lacks(keyed->present);
    json_refuse(keyed->object, &in->why,
                lacking ? "is missing" : "is missing, and the keys do not tell it; --as gives one");
    return problem_in_key(&in->why, key_name(lacking ? lacking : KEY_TYPE));
}
