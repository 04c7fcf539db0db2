#include "base/shape_types.h"

/* clang-format off */
const shape_type shape_types[SHAPE_TYPE_COUNT] = {
    {{"point"},     COLLIDE_POINT,     2, 2, {{"x"}, {"y"}}},
    {{"segment"},   COLLIDE_SEGMENT,   4, 4, {{"x1"}, {"y1"}, {"x2"}, {"y2"}}},
    {{"line"},      COLLIDE_LINE,      2, 4, {{"x1"}, {"y1"}, {"x2"}, {"y2"}}},
    {{"ray"},       COLLIDE_RAY,       2, 4, {{"x"}, {"y"}, {"dx"}, {"dy"}}},
    {{"rect"},      COLLIDE_RECT,      4, 4, {{"x"}, {"y"}, {"w"}, {"h"}}},
    {{"box"},       COLLIDE_BOX,       4, 4, {{"x1"}, {"y1"}, {"x2"}, {"y2"}}},
    {{"circle"},    COLLIDE_CIRCLE,    3, 3, {{"x"}, {"y"}, {"r"}}},
    {{"capsule"},   COLLIDE_CAPSULE,   5, 5, {{"x1"}, {"y1"}, {"x2"}, {"y2"}, {"r"}}},
    {{"ellipse"},   COLLIDE_ELLIPSE,   4, 4, {{"x"}, {"y"}, {"rx"}, {"ry"}}},
    {{"polygon"},   COLLIDE_POLYGON,   0, 0, {{""}}},
    {{"polyline"},  COLLIDE_POLYLINE,  0, 0, {{""}}},
    {{"bezier"},    COLLIDE_BEZIER,    0, 0, {{""}}},
    {{"parabola"},  COLLIDE_PARABOLA,  7, 7, {{"x"}, {"y"}, {"vx"}, {"vy"}, {"ax"}, {"ay"}, {"t"}}},
    {{"arc"},       COLLIDE_ARC,       5, 5, {{"x"}, {"y"}, {"r"}, {"from"}, {"to"}}},
    {{"sector"},    COLLIDE_SECTOR,    5, 5, {{"x"}, {"y"}, {"r"}, {"from"}, {"to"}}},
    {{"roundrect"}, COLLIDE_ROUNDRECT, 5, 5, {{"x"}, {"y"}, {"w"}, {"h"}, {"r"}}},
    {{"union"},     COLLIDE_UNION,     0, 0, {{""}}},
    {{"path"},      COLLIDE_PATH,      0, 0, {{""}}},
};
/* clang-format on */

const char *const fill_rule_names[] = {NULL, "nonzero", "evenodd", "none"};

const shape_type *shape_type_named(const word *name) {
    for (size_t i = 0; i < SHAPE_TYPE_COUNT; i++)
        if (words_equal(&shape_types[i].name, name))
            return &shape_types[i];
    return NULL;
}

void shape_type_write_form(buffer *out, const shape_type *type) {
    buffer_add_text(out, type->name.text);
    if (type->kind == COLLIDE_PATH)
        buffer_add_text(out, ":DATA");
    else if (type->kind != COLLIDE_UNION)
        buffer_add_text(out, type->count ? ":" : ":x,y,...");
    for (unsigned i = 0; i < type->count; i++)
        buffer_printf(out, "%s%s%s", i == type->required ? "[" : "", i ? "," : "", type->keys[i].text);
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
