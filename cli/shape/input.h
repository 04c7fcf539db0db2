/* A shape as it was written: what every reader gives, and what is built, printed and drawn. In each function
 * here, `at` is the node that a refusal names, or NULL. */
#ifndef CLI_SHAPE_INPUT_H
#define CLI_SHAPE_INPUT_H

#include "records/records.h"

/* What a shape's numbers are coordinates in. A shape that declares no space joins that of the other side. */
typedef enum space_kind {
    SPACE_PLANE,
    SPACE_LEVEL,
    SPACE_DRAWING,     /* in its user units */
    SPACE_MILLIMETRES, /* a drawing that is sized in mm, cm or in */
    SPACE_GEOJSON,     /* the globe if the whole file is in range, and else the next */
    SPACE_UNNAMED,     /* a coordinate system of which we know only that it is not the globe */
    SPACE_PROJECTED,   /* any coordinate system but the next */
    SPACE_GLOBE,       /* longitude and latitude on WGS 84 */
} space_kind;

typedef struct space {
    space_kind kind;
    excerpt system;     /* of SPACE_PROJECTED, such as "EPSG:3857" */
    const char *world;  /* one of several worlds, depths or images, which never meet; or NULL */
    double millimetres; /* of a drawing: the size of one unit */
} space;

static inline bool space_is_globe(space_kind kind) {
    return kind == SPACE_GLOBE || kind == SPACE_GEOJSON;
}

extern const space space_of_globe, space_of_geojson, space_of_level;

/* The space that a `crs` or an SRID names: "4326", "EPSG:3857", "urn:ogc:def:crs:OGC:1.3:CRS84". */
const space *space_of_system(arena *memory, slice name);

/* Everything it points to lives in an arena. `spec` has the kind, angle, pivot and motion of any shape. */
typedef struct shape_input {
    collide_spec spec;
    double grow;
    const space *space; /* NULL if it declares none */
    ident id;
    const cJSON *part; /* the number that makes it one object with others of its id, or NULL */
    const cJSON *keys; /* an object of all its other keys, or NULL. Of two with one name, the first counts */
    key_set unused;    /* those of them that belong to other types, and stood beside its own */

    const struct shape_input *parts; /* of a COLLIDE_UNION */
    size_t part_count;
    bool is_multi; /* the union is a geometry of WKT or GeoJSON, whose parts may be taken singly */

    collide_fill_rule fill_rule; /* of a COLLIDE_PATH */
    collide_path path;
} shape_input;

/* Such as a geometry that is null or EMPTY. */
static inline bool shape_is_empty(const shape_input *shape) {
    return shape->spec.kind == COLLIDE_UNION && shape->part_count == 0;
}

static inline bool spec_moves(const collide_spec *spec) {
    return spec->has_motion || spec->move.x != 0 || spec->move.y != 0 || spec->spin != 0;
}

/* Copies the commands. */
shape_input shape_path_of(arena *memory, const collide_path *path, collide_fill_rule fill_rule);

/* A copy of the geometry that shares nothing with the original. It has no ids and no keys. */
shape_input shape_copy(arena *memory, const shape_input *shape);

/* The only part, or else a union marked `is_multi`. */
shape_input shape_of_parts(const shape_input *parts, size_t count);

typedef LIST(shape_input) shape_list;

/* The first ring is the shell. */
collide_spec spec_of_rings(collide_kind kind, const collide_ring *rings, size_t count);

/* The bounding box of points that come one by one. */
typedef struct extent {
    collide_vec min, max;
} extent;

#define EMPTY_EXTENT ((extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void extent_add(extent *box, collide_vec point) {
    box->min = (collide_vec){fmin(box->min.x, point.x), fmin(box->min.y, point.y)};
    box->max = (collide_vec){fmax(box->max.x, point.x), fmax(box->max.y, point.y)};
}

static inline void extent_add_rect(extent *box, collide_rect rect) {
    extent_add(box, (collide_vec){rect.x, rect.y});
    extent_add(box, (collide_vec){rect.x + rect.w, rect.y + rect.h});
}

static inline collide_rect extent_rect(extent box) {
    return (collide_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}

/* ---- Building ---- */

typedef enum build_flags {
    BUILD_NAMES_KEYS = 1, /* it was written in our own keys, so a refusal can name one */
    BUILD_BRIEFLY = 2,    /* it does not leave the task's arena */
    BUILD_AGAIN = 4, /* it has been accepted before: it may be empty, and no repair is refused or counted */
} build_flags;

/* The task owns the shape. Each polygon that needs it is repaired and counted. */
collide_shape *build_shape(task *in, const cJSON *at, const shape_input *shape, unsigned flags);

/* An accepted shape, with each polygon that needs a repair replaced by the path of its repaired outline. */
shape_input shape_as_repaired(task *in, const shape_input *shape);

/* The one warning that counts the repairs of the run, if there were any. */
void warn_of_repairs(task *in);

/* At t = 0, in the task's arena. */
shape_input shape_outline(task *in, const collide_shape *built);

/* Maps a still shape in place, and leaves the arrays that it shared untouched. It keeps its kind where the
 * image has one, and else becomes a path, as a slanted capsule does. */
void shape_transform(task *in, const cJSON *at, shape_input *shape, collide_affine map);

#define IDENTITY_MAP ((collide_affine){1, 0, 0, 1, 0, 0})

static inline collide_affine translation(collide_vec by) {
    return (collide_affine){1, 0, 0, 1, by.x, by.y};
}

/* ---- Reading. Each sets the shape's id as soon as it can ---- */

/* Ours, GeoJSON, a record without a type, a list of numbers, or a string that holds any of them. */
void shape_read_json(task *in, const cJSON *value, shape_input *shape);

/* A short form, WKT, bare numbers, or the text of any JSON value. */
void shape_read_text(task *in, const cJSON *at, slice text, shape_input *shape);

/* A line of text that holds one shape. */
void shape_read_line(task *in, slice line, shape_input *shape);

#define GEOJSON_POSE_ADVICE                                                                                  \
    "GeoJSON has none, so put it beside the whole, as in {\"geometry\":...,\"move\":...}"

/* A geometry, a feature with its id and its properties, a collection of features, or null. */
void shape_read_geojson(task *in, const cJSON *value, shape_input *shape);

/* With the arcs of SQL/MM and the SRID of PostGIS. It may end in a `#` comment. Z and M are ignored. */
void shape_read_wkt(task *in, const cJSON *at, slice text, shape_input *shape);

/* TYPE:NUMBER,NUMBER,...[:KEY=VALUE]... */
void shape_read_short(task *in, const cJSON *at, slice text, shape_input *shape);

/* Gives the shape the values or the points of this type. */
void shape_take_numbers(task *in, const cJSON *at, const shape_type *type, slice list, collide_spec *spec);
void shape_check_count(task *in, const cJSON *at, const shape_type *type, size_t count);

collide_path path_read(task *in, const cJSON *at, slice data);
collide_fill_rule fill_rule_read(task *in, const cJSON *value);

/* Cuts the next word off `line`. False at the end, or at a `#` comment. Blanks inside quotes or WKT, or
 * beside a short form's own commas, colons and equals signs, do not end a word. */
bool line_next_word(slice *line, slice *next);

/* A bare whole number is a number, and anything else a string. */
ident line_read_id(task *in, const cJSON *at, slice text);

/* Whether text is written as a shape that names its type: `{...`, a known type and a colon, or WKT. */
bool shape_is_text(slice text);

/* Whether an argument is written as a shape (shape_is_text, bare numbers or `@...`), not as a path. */
bool shape_is_argument(const char *argument);

/* ---- A record's members, sorted by the table of keys ---- */

#define TURN_KEYS (KEY_RANGE(KEY_LIKE_ANGLE, KEY_LIKE_PIVOT) | KEY_BIT(KEY_SCALE))

typedef struct keyed_record {
    const cJSON *object; /* without the keys of --ignore */
    key_set present, repeated;
    key_set attributes;              /* keys that are only data in this record */
    bool is_nested;                  /* a member with an unknown key is a list or an object */
    const cJSON *members[KEY_COUNT]; /* the first of each key that is present */
} keyed_record;

/* The object as --ignore leaves it. */
const cJSON *without_ignored(task *in, const cJSON *object);

void keyed_sort(task *in, const cJSON *object, keyed_record *keyed);

/* NULL if there is none. */
static inline const cJSON *keyed_member(const keyed_record *keyed, key_id key) {
    return key_is_in(key, keyed->present) ? keyed->members[key] : NULL;
}

/* Refuses two spellings of one of these keys, unless they agree. */
void keyed_check_repeats(task *in, const keyed_record *keyed, key_set keys);

/* Reads the pose, `part` and `crs`, and puts all keys but those, the id and the `used` ones into the shape's
 * bag. Refuses a key that would change the shape if it were applied. `is_ours` if the record is written in
 * our own keys, so that one of another type may surprise. */
void keyed_finish(task *in, const keyed_record *keyed, key_set used, bool is_ours, shape_input *shape);

/* Refuses a member with one of these keys, with this advice, unless its value would change nothing or an
 * option names it. */
void refuse_unapplied(task *in, const cJSON *object, key_set keys, const char *advice);

/* The name in a `crs`, as a string, a number or GeoJSON's object; for null, `otherwise`. */
const space *crs_read(task *in, const cJSON *crs, const space *otherwise);

/* Whether a key of the bag would be used, refused or newly warned of, if it stood beside the shape's own. */
bool shape_key_is_taken(const shape_input *shape, const char *key);

/* For a key of the bag where nothing will use it. Silent if the key has had its warning. */
void shape_warn_of_unused(task *in, const cJSON *item, const shape_input *shape);

/* How a record gives its shape. */
typedef enum form_kind {
    FORM_UNKNOWN,
    FORM_GIVEN, /* only --as gives it a type */
    FORM_LAYOUT,
    FORM_GEOMETRY, /* one of its values is a shape */
    FORM_TYPED,
    FORM_GEOJSON,
} form_kind;

typedef struct record_form {
    form_kind kind;
    const shape_type *type;   /* that it names, or else that of --as; or NULL */
    const key_layout *layout; /* or NULL */
    keyed_record keyed;       /* its KEY_GEOMETRY is the value that is the shape */
} record_form;

void record_form_find(task *in, const cJSON *object, record_form *form);

/* Whether its shape is a geometry, or a longitude and a latitude. */
static inline bool form_is_geographic(const record_form *form) {
    return form->kind == FORM_GEOMETRY || (form->kind == FORM_LAYOUT && form->layout->keys[0] == KEY_LON);
}

/* Refuses a form that is unknown, or a layout if other keys suggest another shape. */
void record_form_check(task *in, const record_form *form);
void shape_read_form(task *in, const record_form *form, shape_input *shape);

/* ---- Pairs: {"id":..,"a":..,"b":..} or the line `[ID] A B`. A cast has "scene" for "a" ---- */

typedef struct pair_input {
    shape_input shapes[2];
    const cJSON *places[2];
    const cJSON *scene;  /* NULL unless it is a cast, which has only shapes[1] */
    const cJSON *object; /* all its keys; NULL for a line of text */
} pair_input;

/* The places of shapes that are not in a tree. */
extern const cJSON pair_sides[2];

/* Its id goes to in->id. */
void pair_read(task *in, const record *source, pair_input *pair);

#endif
