#include "base/shape_types.h"

/* clang-format off */
const shape_type shape_types[SHAPE_TYPE_COUNT] = {
    {{"point"},     COLLIDE_POINT,     2, 2, {KEY_X, KEY_Y}},
    {{"segment"},   COLLIDE_SEGMENT,   4, 4, {KEY_X1, KEY_Y1, KEY_X2, KEY_Y2}},
    {{"line"},      COLLIDE_LINE,      2, 4, {KEY_X1, KEY_Y1, KEY_X2, KEY_Y2}},
    {{"ray"},       COLLIDE_RAY,       2, 4, {KEY_X, KEY_Y, KEY_DX, KEY_DY}},
    {{"rect"},      COLLIDE_RECT,      4, 4, {KEY_X, KEY_Y, KEY_W, KEY_H}},
    {{"box"},       COLLIDE_BOX,       4, 4, {KEY_X1, KEY_Y1, KEY_X2, KEY_Y2}},
    {{"circle"},    COLLIDE_CIRCLE,    3, 3, {KEY_X, KEY_Y, KEY_R}},
    {{"capsule"},   COLLIDE_CAPSULE,   5, 5, {KEY_X1, KEY_Y1, KEY_X2, KEY_Y2, KEY_R}},
    {{"ellipse"},   COLLIDE_ELLIPSE,   4, 4, {KEY_X, KEY_Y, KEY_RX, KEY_RY}},
    {{"polygon"},   COLLIDE_POLYGON,   0, 0, {KEY_POINTS}},
    {{"polyline"},  COLLIDE_POLYLINE,  0, 0, {KEY_POINTS}},
    {{"bezier"},    COLLIDE_BEZIER,    0, 0, {KEY_POINTS}},
    {{"parabola"},  COLLIDE_PARABOLA,  7, 7, {KEY_X, KEY_Y, KEY_VX, KEY_VY, KEY_AX, KEY_AY, KEY_T}},
    {{"arc"},       COLLIDE_ARC,       5, 5, {KEY_X, KEY_Y, KEY_R, KEY_FROM, KEY_TO}},
    {{"sector"},    COLLIDE_SECTOR,    5, 5, {KEY_X, KEY_Y, KEY_R, KEY_FROM, KEY_TO}},
    {{"roundrect"}, COLLIDE_ROUNDRECT, 5, 5, {KEY_X, KEY_Y, KEY_W, KEY_H, KEY_R}},
    {{"union"},     COLLIDE_UNION,     0, 0, {KEY_PARTS}},
    {{"path"},      COLLIDE_PATH,      0, 0, {KEY_DATA}},
};
/* clang-format on */

const char *const fill_rule_names[] = {NULL, "nonzero", "evenodd", "none"};

const shape_type *shape_type_named(const word *name) {
    for (size_t i = 0; i < SHAPE_TYPE_COUNT; i++)
        if (words_equal(&shape_types[i].name, name))
            return &shape_types[i];
    return NULL;
}

const shape_type *shape_type_read(slice name, problem *why) {
    word wanted = word_of(name);
    const shape_type *type = shape_type_named(&wanted);
    suggestion search = suggestion_for(name);
    for (size_t i = 0; i < SHAPE_TYPE_COUNT && !type; i++)
        suggestion_offer(&search, shape_types[i].name.text);
    if (suggestion_likely(&search))
        problem_set(why, "unknown type \"%s\"; the nearest known one is \"%s\"", excerpt_of(name).text,
                    search.name);
    else if (!type)
        problem_set(why, "unknown type \"%s\"; `collide --help` lists the types", excerpt_of(name).text);
    return type;
}

bool shape_refuse_count(const shape_type *type, size_t found, problem *why) {
    buffer usage = {0};
    shape_type_write_form(&usage, type);
    problem_set(why, "expected %s, found %zu number%s", buffer_text(&usage), found, found == 1 ? "" : "s");
    buffer_free(&usage);
    return false;
}

key_set shape_type_keys(const shape_type *type) {
    key_set keys = KEY_BIT(type->keys[0]);
    for (unsigned i = 1; i < type->count; i++)
        keys |= KEY_BIT(type->keys[i]);
    if (type->kind == COLLIDE_POLYGON || type->kind == COLLIDE_PATH)
        keys |= KEY_BIT(type->kind == COLLIDE_PATH ? KEY_FILL_RULE : KEY_HOLES);
    return keys;
}

void shape_type_write_form(buffer *out, const shape_type *type) {
    buffer_add_text(out, type->name.text);
    if (type->kind == COLLIDE_PATH)
        buffer_add_text(out, ":DATA");
    else if (type->kind != COLLIDE_UNION)
        buffer_add_text(out, type->count ? ":" : ":x,y,...");
    for (unsigned i = 0; i < type->count; i++)
        buffer_printf(out, "%s%s%s", i == type->required ? "[" : "", i ? "," : "", key_name(type->keys[i]));
    if (type->count > type->required)
        buffer_add_char(out, ']');
}

const shape_type *shape_type_take_plain(slice *text) {
    swar first = slice_length(*text) >= LANE_COUNT ? swar_load(text->start) : 0;
    unsigned length = swar_before(swar_equal(first, ':'));
    if (length == LANE_COUNT)
        return NULL;
    swar name = first & ((UINT64_C(1) << 8 * length) - 1);
    for (const shape_type *type = shape_types; type < shape_types + SHAPE_TYPE_COUNT; type++) {
        if (swar_load(type->name.text) == name) {
            text->start += length + 1;
            return type;
        }
    }
    return NULL;
}

const shape_type *shape_type_at_start(slice text) {
    const shape_type *plain = shape_type_take_plain(&text);
    if (plain)
        return plain;
    slice name = {text.start, text.start};
    while (name.end < text.end && slice_length(name) < sizeof(word) &&
           (is_letter(*name.end) || is_blank(*name.end)))
        name.end++;
    if (name.end == text.end || *name.end != ':')
        return NULL;
    word typed = word_of(name);
    return shape_type_named(&typed);
}

/* clang-format off */
static const geometry_type geometry_types[] = {
    {"Point",          GEOMETRY_POINT,   false, false}, {"MultiPoint",      GEOMETRY_POINT,   true, false},
    {"LineString",     GEOMETRY_LINE,    false, false}, {"MultiLineString", GEOMETRY_LINE,    true, false},
    {"Polygon",        GEOMETRY_POLYGON, false, false}, {"MultiPolygon",    GEOMETRY_POLYGON, true, false},
    {"CircularString", GEOMETRY_ARCS,    false, true},  {"MultiCurve",      GEOMETRY_LINE,    true, true},
    {"CurvePolygon",   GEOMETRY_REGION,  false, true},  {"MultiSurface",    GEOMETRY_POLYGON, true, true},
    {"CompoundCurve",  GEOMETRY_CURVES,  false, true},  {"LinearRing",      GEOMETRY_LINE,    false, true},
    {"GeometryCollection", GEOMETRY_ANY, true, false},
};
/* clang-format on */

const geometry_type *geometry_type_named(slice name) {
    name = slice_trim(name);
    for (size_t i = 0; i < COUNT_OF(geometry_types) && slice_length(name) >= strlen("point"); i++)
        if ((*name.start & ~0x20) == *geometry_types[i].name && slice_is_name(name, geometry_types[i].name))
            return &geometry_types[i];
    return NULL;
}

const geometry_type *wkt_take_type(slice *text) {
    slice name = slice_take_letters(text);
    for (const char *last = "mz"; *last; last++)
        name.end -= name.end > name.start && (name.end[-1] | 0x20) == *last;
    (void)(slice_take_name(text, "zm") || slice_take_name(text, "z") || slice_take_name(text, "m"));
    return geometry_type_named(name);
}

slice wkt_take_srid(slice *text) {
    slice rest = *text;
    const char *end = slice_take_name(&rest, "srid") && slice_take_mark(&rest, '=')
                          ? memchr(rest.start, ';', slice_length(rest))
                          : NULL;
    text->start = end ? end + 1 : text->start;
    return (slice){rest.start, end ? end : rest.start};
}

bool wkt_starts(slice text, bool of_any_type) {
    slice rest = text;
    if (slice_length(slice_take_letters(&rest)) == 0 || rest.start == rest.end || *rest.start == ':' ||
        is_digit(*rest.start))
        return false;
    wkt_take_srid(&text);
    return (wkt_take_type(&text) || of_any_type) &&
           (slice_take_mark(&text, '(') || slice_take_name(&text, "empty"));
}
