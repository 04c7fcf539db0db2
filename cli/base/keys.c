#include "base/keys.h"

_Static_assert(KEY_COUNT <= 64, "a key_set has a bit for each key");

/* clang-format off */
static const struct spelling {
    word name;
    key_id key;
} spellings[] = {
    {{""}, KEY_UNKNOWN},
    {{"type"}, KEY_TYPE}, {{"id"}, KEY_ID}, {{"part"}, KEY_PART}, {{"crs"}, KEY_CRS},
    {{"properties"}, KEY_PROPERTIES},
    {{"angle"}, KEY_ANGLE}, {{"pivot"}, KEY_PIVOT}, {{"move"}, KEY_MOVE}, {{"spin"}, KEY_SPIN},
    {{"grow"}, KEY_GROW},
    {{"fill_rule"}, KEY_FILL_RULE}, {{"fill-rule"}, KEY_FILL_RULE}, {{"fillrule"}, KEY_FILL_RULE},
    {{"d"}, KEY_DATA}, {{"parts"}, KEY_PARTS}, {{"points"}, KEY_POINTS}, {{"holes"}, KEY_HOLES},
    {{"x"}, KEY_X}, {{"y"}, KEY_Y}, {{"cx"}, KEY_CX}, {{"cy"}, KEY_CY},
    {{"w"}, KEY_W}, {{"width"}, KEY_W}, {{"h"}, KEY_H}, {{"height"}, KEY_H},
    {{"r"}, KEY_R}, {{"radius"}, KEY_R}, {{"rx"}, KEY_RX}, {{"ry"}, KEY_RY}, {{"diameter"}, KEY_DIAMETER},
    {{"x1"}, KEY_X1}, {{"y1"}, KEY_Y1}, {{"x2"}, KEY_X2}, {{"y2"}, KEY_Y2},
    {{"ax"}, KEY_AX}, {{"ay"}, KEY_AY}, {{"dx"}, KEY_DX}, {{"dy"}, KEY_DY}, {{"vx"}, KEY_VX}, {{"vy"}, KEY_VY},
    {{"t"}, KEY_T}, {{"from"}, KEY_FROM}, {{"to"}, KEY_TO},
    {{"left"}, KEY_LEFT}, {{"top"}, KEY_TOP}, {{"right"}, KEY_RIGHT}, {{"bottom"}, KEY_BOTTOM},
    {{"xmin"}, KEY_XMIN},  {{"ymin"}, KEY_YMIN},  {{"xmax"}, KEY_XMAX},  {{"ymax"}, KEY_YMAX},
    {{"x_min"}, KEY_XMIN}, {{"y_min"}, KEY_YMIN}, {{"x_max"}, KEY_XMAX}, {{"y_max"}, KEY_YMAX},
    {{"minx"}, KEY_XMIN},  {{"miny"}, KEY_YMIN},  {{"maxx"}, KEY_XMAX},  {{"maxy"}, KEY_YMAX},
    {{"min_x"}, KEY_XMIN}, {{"min_y"}, KEY_YMIN}, {{"max_x"}, KEY_XMAX}, {{"max_y"}, KEY_YMAX},
    {{"lon"}, KEY_LON}, {{"lng"}, KEY_LON}, {{"long"}, KEY_LON}, {{"longitude"}, KEY_LON},
    {{"lat"}, KEY_LAT}, {{"latitude"}, KEY_LAT},
    {{"wkt"}, KEY_GEOMETRY}, {{"geometry"}, KEY_GEOMETRY}, {{"geom"}, KEY_GEOMETRY},
    {{"the_geom"}, KEY_GEOMETRY}, {{"wkt_geom"}, KEY_GEOMETRY}, {{"geojson"}, KEY_GEOMETRY},
    {{"shape"}, KEY_SHAPE}, {{"bbox"}, KEY_BBOX},
    {{"coordinates"}, KEY_COORDINATES}, {{"geometries"}, KEY_COORDINATES},
    {{"a"}, KEY_A}, {{"b"}, KEY_B}, {{"expect"}, KEY_EXPECT}, {{"tolerance"}, KEY_TOLERANCE},
    {{"rotation"}, KEY_LIKE_ANGLE}, {{"rotate"}, KEY_LIKE_ANGLE}, {{"rot"}, KEY_LIKE_ANGLE},
    {{"theta"}, KEY_LIKE_ANGLE}, {{"degrees"}, KEY_LIKE_ANGLE}, {{"deg"}, KEY_LIKE_ANGLE},
    {{"radians"}, KEY_LIKE_ANGLE}, {{"heading"}, KEY_LIKE_ANGLE}, {{"yaw"}, KEY_LIKE_ANGLE},
    {{"orientation"}, KEY_LIKE_ANGLE}, {{"angle_deg"}, KEY_LIKE_ANGLE}, {{"angle_rad"}, KEY_LIKE_ANGLE},
    {{"angel"}, KEY_LIKE_ANGLE}, {{"anlge"}, KEY_LIKE_ANGLE}, {{"agnle"}, KEY_LIKE_ANGLE},
    {{"angl"}, KEY_LIKE_ANGLE}, {{"angles"}, KEY_LIKE_ANGLE},
    {{"origin"}, KEY_LIKE_PIVOT}, {{"anchor"}, KEY_LIKE_PIVOT}, {{"pivto"}, KEY_LIKE_PIVOT},
    {{"piovt"}, KEY_LIKE_PIVOT}, {{"pivt"}, KEY_LIKE_PIVOT}, {{"pivit"}, KEY_LIKE_PIVOT},
    {{"velocity"}, KEY_LIKE_MOVE}, {{"vel"}, KEY_LIKE_MOVE}, {{"motion"}, KEY_LIKE_MOVE},
    {{"translation"}, KEY_LIKE_MOVE}, {{"translate"}, KEY_LIKE_MOVE}, {{"movement"}, KEY_LIKE_MOVE},
    {{"moev"}, KEY_LIKE_MOVE}, {{"mvoe"}, KEY_LIKE_MOVE}, {{"mov"}, KEY_LIKE_MOVE},
    {{"omega"}, KEY_LIKE_MOVE}, {{"sipn"}, KEY_LIKE_MOVE}, {{"spni"}, KEY_LIKE_MOVE},
    {{"spinn"}, KEY_LIKE_MOVE},
    {{"direction"}, KEY_LIKE_DX}, {{"dir"}, KEY_LIKE_DX},
    {{"scale"}, KEY_SCALE}, {{"scalex"}, KEY_SCALE}, {{"scaley"}, KEY_SCALE}, {{"scale_x"}, KEY_SCALE},
    {{"scale_y"}, KEY_SCALE}, {{"transform"}, KEY_TRANSFORM},
    {{"tolerence"}, KEY_LIKE_TOLERANCE}, {{"tollerance"}, KEY_LIKE_TOLERANCE}, {{"tol"}, KEY_LIKE_TOLERANCE},
};
/* clang-format on */

/* A hash table of indices into `spellings`, with linear probing. A free slot has that of the empty word. */
static unsigned char slots[1024];
static unsigned char first_spellings[KEY_COUNT];

static inline size_t slot_of(const word *name) {
    size_t at = (size_t)(swar_load(name->text) * UINT64_C(0x9E3779B97F4A7C15) >> 54);
    while (slots[at] && !words_equal(&spellings[slots[at]].name, name))
        at = (at + 1) % COUNT_OF(slots);
    return at;
}

__attribute__((constructor)) static void fill_slots(void) {
    for (size_t i = COUNT_OF(spellings) - 1; i > 0; i--)
        slots[slot_of(&spellings[i].name)] = first_spellings[spellings[i].key] = (unsigned char)i;
}

key_id key_named(slice name) {
    word typed = word_of(name);
    return spellings[slots[slot_of(&typed)]].key;
}

key_id key_of_text(const char *name) {
    word typed = word_of_key(name);
    return spellings[slots[slot_of(&typed)]].key;
}

const char *key_name(key_id key) {
    return spellings[first_spellings[key]].name.text;
}

#define KEYS(a, b, c, d) {a, b, c, d}, (KEY_BIT(a) | KEY_BIT(b) | KEY_BIT(c) | KEY_BIT(d)) & ~KEY_BIT(0)
#define EXTENTS (KEY_RANGE(KEY_W, KEY_H) | KEY_RANGE(KEY_RX, KEY_Y2) | KEY_RANGE(KEY_LEFT, KEY_DIAMETER))

static const key_layout layouts[] = {
    {COLLIDE_RECT, KEYS(KEY_X, KEY_Y, KEY_W, KEY_H), 0},
    {COLLIDE_RECT, KEYS(KEY_LEFT, KEY_TOP, KEY_W, KEY_H), KEY_RANGE(KEY_X, KEY_Y)},
    {COLLIDE_BOX, KEYS(KEY_LEFT, KEY_TOP, KEY_RIGHT, KEY_BOTTOM), 0},
    {COLLIDE_RECT, KEYS(KEY_CX, KEY_CY, KEY_W, KEY_H), 0},
    {COLLIDE_BOX, KEYS(KEY_XMIN, KEY_YMIN, KEY_XMAX, KEY_YMAX), 0},
    {COLLIDE_CIRCLE, KEYS(KEY_X, KEY_Y, KEY_R, 0), EXTENTS},
    {COLLIDE_CIRCLE, KEYS(KEY_CX, KEY_CY, KEY_R, 0), EXTENTS},
    {COLLIDE_POINT, KEYS(KEY_X, KEY_Y, 0, 0), EXTENTS},
    {COLLIDE_POINT, KEYS(KEY_LON, KEY_LAT, 0, 0), 0},
    {COLLIDE_RECT, KEYS(KEY_CX, KEY_Y, KEY_W, KEY_H), 0},
    {COLLIDE_RECT, KEYS(KEY_X, KEY_CY, KEY_W, KEY_H), 0},
};

const key_layout *layout_of(key_set present, const collide_kind *as) {
    for (const key_layout *form = layouts; form < layouts + COUNT_OF(layouts); form++)
        if (!(form->needs & ~present) && (as ? form->kind == *as : !(form->unless & present)))
            return form;
    if (as && (*as == COLLIDE_RECT || *as == COLLIDE_BOX)) { /* they are one shape, in two ways of writing */
        const key_layout *other = layout_of(present, NULL);
        return other && other->keys[3] ? other : NULL;
    }
    return NULL;
}

key_id layout_lacks(key_set present) {
    key_set lacking = 0;
    int most = 0;
    for (const key_layout *form = layouts; form < layouts + COUNT_OF(layouts); form++) {
        int shared = __builtin_popcountll(form->needs & present);
        if (shared > most && (form->needs & ~present)) {
            most = shared;
            lacking = form->needs & ~present;
        }
    }
    bool has_other_extent = present & (KEY_RANGE(KEY_RX, KEY_RY) | KEY_BIT(KEY_DIAMETER));
    return lacking && !has_other_extent ? (key_id)__builtin_ctzll(lacking) : KEY_UNKNOWN;
}

/* ---- Types ---- */

/* clang-format off */
const shape_type shape_types[COLLIDE_PATH + 1] = {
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

const shape_type *shape_type_named(word name) {
    for (size_t i = 0; i < COUNT_OF(shape_types); i++)
        if (words_equal(&shape_types[i].name, &name))
            return &shape_types[i];
    return NULL;
}

key_set shape_type_keys(const shape_type *type) {
    key_set keys = KEY_BIT(type->keys[0]);
    for (unsigned i = 1; i < type->count; i++)
        keys |= KEY_BIT(type->keys[i]);
    if (type->kind == COLLIDE_POLYGON || type->kind == COLLIDE_PATH)
        keys |= KEY_BIT(type->kind == COLLIDE_PATH ? KEY_FILL_RULE : KEY_HOLES);
    return keys;
}

const char *shape_type_form(arena *memory, const shape_type *type) {
    buffer form = {.memory = memory};
    buffer_printf(&form, "%s:%s", type->name.text,
                  type->count                  ? ""
                  : type->kind == COLLIDE_PATH ? "DATA"
                                               : "x,y,...");
    for (unsigned i = 0; i < type->count; i++)
        buffer_printf(&form, "%s%s%s", i == type->required ? "[" : "", i ? "," : "", key_name(type->keys[i]));
    buffer_add_text(&form, type->count > type->required ? "]" : "");
    return buffer_text(&form);
}

/* Most names are a word as they stand, and end within the first eight bytes. */
const shape_type *shape_type_take(slice *text) {
    swar first = slice_length(*text) >= LANE_COUNT ? swar_load(text->start) : 0;
    size_t length = swar_before(swar_equal(first, ':'));
    word name = {{0}};
    swar_store(name.text, first & ((UINT64_C(1) << 8 * (length % LANE_COUNT)) - 1));
    const shape_type *type = name.text[0] ? shape_type_named(name) : NULL;
    if (!type) {
        for (length = 0; length < slice_length(*text) && length < sizeof name &&
                         (is_letter(text->start[length]) || is_blank(text->start[length]));)
            length++;
        if (length < slice_length(*text) && text->start[length] == ':')
            type = shape_type_named(word_of(slice_of_bytes(text->start, length)));
    }
    text->start += type ? length + 1 : 0;
    return type;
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
