/* Each key that says something about geometry is a cue. The first layout whose cues are all there decides the
 * type; the record is then rewritten with our keys, and read like any other. */
#include "shape/shape_untyped.h"

#include "records/json.h"
#include "shape/extras.h"
#include "shape/read.h"
#include "shape/shape_keys.h"

/* clang-format off */
typedef enum cue {
    NO_CUE,
    CUE_X, CUE_Y, CUE_W, CUE_H, CUE_R, CUE_CX, CUE_CY,
    CUE_LEFT, CUE_TOP, CUE_RIGHT, CUE_BOTTOM,
    CUE_XMIN, CUE_YMIN, CUE_XMAX, CUE_YMAX,
    CUE_X1, CUE_Y1, CUE_X2, CUE_Y2,
    CUE_LON, CUE_LAT,
    CUE_GEOMETRY, CUE_SHAPE,
    CUE_EXTENT, /* of a type that no layout gives */
    CUE_TYPE,
    CUE_COUNT,
} cue;

static const struct {
    word name;
    cue meaning;
} spellings[] = {
    {{"id"}, NO_CUE}, /* spares the commonest other key the whole search */
    {{"x"}, CUE_X}, {{"y"}, CUE_Y}, {{"w"}, CUE_W}, {{"h"}, CUE_H}, {{"width"}, CUE_W}, {{"height"}, CUE_H},
    {{"left"}, CUE_LEFT}, {{"top"}, CUE_TOP}, {{"right"}, CUE_RIGHT}, {{"bottom"}, CUE_BOTTOM},
    {{"r"}, CUE_R}, {{"radius"}, CUE_R}, {{"cx"}, CUE_CX}, {{"cy"}, CUE_CY},
    {{"xmin"}, CUE_XMIN},  {{"ymin"}, CUE_YMIN},  {{"xmax"}, CUE_XMAX},  {{"ymax"}, CUE_YMAX},
    {{"x_min"}, CUE_XMIN}, {{"y_min"}, CUE_YMIN}, {{"x_max"}, CUE_XMAX}, {{"y_max"}, CUE_YMAX},
    {{"minx"}, CUE_XMIN},  {{"miny"}, CUE_YMIN},  {{"maxx"}, CUE_XMAX},  {{"maxy"}, CUE_YMAX},
    {{"min_x"}, CUE_XMIN}, {{"min_y"}, CUE_YMIN}, {{"max_x"}, CUE_XMAX}, {{"max_y"}, CUE_YMAX},
    {{"x1"}, CUE_X1}, {{"y1"}, CUE_Y1}, {{"x2"}, CUE_X2}, {{"y2"}, CUE_Y2},
    {{"lon"}, CUE_LON}, {{"lng"}, CUE_LON}, {{"long"}, CUE_LON}, {{"longitude"}, CUE_LON},
    {{"lat"}, CUE_LAT}, {{"latitude"}, CUE_LAT},
    {{"wkt"}, CUE_GEOMETRY}, {{"geometry"}, CUE_GEOMETRY}, {{"geom"}, CUE_GEOMETRY}, {{"shape"}, CUE_SHAPE},
    {{"rx"}, CUE_EXTENT}, {{"ry"}, CUE_EXTENT}, {{"diameter"}, CUE_EXTENT},
    {{"type"}, CUE_TYPE},
};
/* clang-format on */

#define BIT(cue) (1U << (cue))
#define SIDES (BIT(CUE_LEFT) | BIT(CUE_TOP) | BIT(CUE_RIGHT) | BIT(CUE_BOTTOM))
#define SIZE (BIT(CUE_W) | BIT(CUE_H))
#define BOUNDS (BIT(CUE_XMIN) | BIT(CUE_YMIN) | BIT(CUE_XMAX) | BIT(CUE_YMAX))
#define ENDS (BIT(CUE_X1) | BIT(CUE_Y1) | BIT(CUE_X2) | BIT(CUE_Y2))
#define EXTENTS (SIDES | SIZE | BOUNDS | ENDS | BIT(CUE_EXTENT))

typedef struct layout {
    collide_kind kind; /* COLLIDE_UNION: whatever the value is */
    cue cues[4];       /* in the order of the type's keys */
    unsigned unless;   /* with one of these cues, the record is more likely a larger shape that lacks a key */
    bool is_page_rect; /* its sides say again what the layout says, and are dropped */
    bool is_centred;
    bool is_vague; /* with an unknown `type` it is more likely a shape that we do not have */
} layout;

static const layout layouts[] = {
    {.kind = COLLIDE_RECT, .cues = {CUE_X, CUE_Y, CUE_W, CUE_H}, .is_page_rect = true},
    {.kind = COLLIDE_RECT,
     .cues = {CUE_LEFT, CUE_TOP, CUE_W, CUE_H},
     .unless = BIT(CUE_X) | BIT(CUE_Y),
     .is_page_rect = true},
    {.kind = COLLIDE_BOX, .cues = {CUE_LEFT, CUE_TOP, CUE_RIGHT, CUE_BOTTOM}, .is_page_rect = true},
    {.kind = COLLIDE_UNION, .cues = {CUE_GEOMETRY}},
    {.kind = COLLIDE_UNION, .cues = {CUE_SHAPE}},
    {.kind = COLLIDE_RECT, .cues = {CUE_CX, CUE_CY, CUE_W, CUE_H}, .is_centred = true},
    {.kind = COLLIDE_BOX, .cues = {CUE_XMIN, CUE_YMIN, CUE_XMAX, CUE_YMAX}},
    {.kind = COLLIDE_CIRCLE, .cues = {CUE_X, CUE_Y, CUE_R}, .unless = EXTENTS, .is_vague = true},
    {.kind = COLLIDE_CIRCLE, .cues = {CUE_CX, CUE_CY, CUE_R}, .unless = EXTENTS, .is_vague = true},
    {.kind = COLLIDE_POINT, .cues = {CUE_X, CUE_Y}, .unless = EXTENTS, .is_vague = true},
    {.kind = COLLIDE_POINT, .cues = {CUE_LON, CUE_LAT}},
};

typedef struct cued_record {
    const cJSON *object;
    const cJSON *members[CUE_COUNT]; /* the first with each cue */
    unsigned cues;
} cued_record;

static cue cue_named(const word *name) {
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (words_equal(&spellings[i].name, name))
            return spellings[i].meaning;
    return NO_CUE;
}

static cue cue_of(const cJSON *member) {
    word name = word_of_key(member->string);
    return cue_named(&name);
}

bool shape_is_untyped_key(const word *name) {
    cue meaning = cue_named(name);
    return meaning != NO_CUE && meaning < CUE_GEOMETRY;
}

static bool is_empty_value(const cJSON *value) {
    return !value || cJSON_IsNull(value) ||
           (cJSON_IsString(value) && slice_length(slice_trim(slice_of(value->valuestring))) == 0);
}

static bool looks_like_shape(const cJSON *value) {
    return cJSON_IsObject(value) || (cJSON_IsString(value) && shape_is_text(slice_of(value->valuestring)));
}

/* `shape` is as often a plain word, or the size of an array. */
static cued_record find_cues(const cJSON *object) {
    cued_record found = {.object = object};
    for (const cJSON *member = object->child; member; member = member->next) {
        cue meaning = cue_of(member);
        if (meaning == NO_CUE || found.members[meaning] ||
            (meaning == CUE_SHAPE && !looks_like_shape(member)))
            continue;
        found.members[meaning] = member;
        found.cues |= BIT(meaning);
    }
    return found;
}

static unsigned cues_of(const layout *form) {
    unsigned cues = 0;
    for (size_t i = 0; i < COUNT_OF(form->cues); i++)
        cues |= BIT(form->cues[i]);
    return cues & ~BIT(NO_CUE);
}

static bool is_rect_or_box(collide_kind kind) {
    return kind == COLLIDE_RECT || kind == COLLIDE_BOX;
}

/* With --as, only a layout of that type counts, or a value that names its own. An empty value comes last. */
static const layout *layout_of(const cued_record *found, const shape_type *as) {
    const layout *empty = NULL;
    for (const layout *form = layouts; form < layouts + COUNT_OF(layouts); form++) {
        bool is_allowed = !as || form->kind == as->kind || form->kind == COLLIDE_UNION;
        if (!is_allowed || (cues_of(form) & ~found->cues) || (!as && (form->unless & found->cues)))
            continue;
        if (form->kind != COLLIDE_UNION || !is_empty_value(found->members[form->cues[0]]))
            return form;
        empty = form;
    }
    return empty;
}

static bool has_type(const cued_record *found) {
    return !is_empty_value(found->members[CUE_TYPE]);
}

/* As in a file from a GIS, where `type` is a feature's class or the name of its geometry. */
static bool is_geographic(const cued_record *found, const layout *form) {
    if (form && form->kind == COLLIDE_UNION)
        return !is_empty_value(found->members[form->cues[0]]);
    return form && form->cues[0] == CUE_LON;
}

/* Whether the layout may decide in spite of the record's `type`. A type that is a word for a shape forbids
 * that, unless the record is geographic and has no keys that such a shape would use. */
static bool type_allows(const cued_record *found, const layout *form, bool has_as) {
    bool has_size = found->cues & (EXTENTS | BIT(CUE_R));
    if (!has_type(found) || (is_geographic(found, form) && (form->kind == COLLIDE_UNION || !has_size)))
        return true;
    return (has_as || !form->is_vague) && shape_type_is_label(found->members[CUE_TYPE]);
}

bool shape_has_layout(const cJSON *object, const shape_type *as) {
    cued_record found = find_cues(object);
    const layout *form = layout_of(&found, as);
    return form && type_allows(&found, form, as != NULL);
}

bool shape_is_geographic(const cJSON *object) {
    cued_record found = find_cues(object);
    return is_geographic(&found, layout_of(&found, NULL));
}

bool shape_is_untyped(const cJSON *object) {
    cued_record found = find_cues(object);
    const layout *form = layout_of(&found, NULL);
    return form ? type_allows(&found, form, false) : !has_type(&found) && (found.cues & EXTENTS);
}

bool shape_is_given_elsewhere(const cJSON *object, const shape_type *type) {
    cued_record found = find_cues(object);
    const layout *form = layout_of(&found, type);
    const char *own = type->count ? type->keys[0].text : shape_key_name(shape_key_of_geometry(type->kind));
    return form && (form->kind == COLLIDE_UNION || form->cues[0] == CUE_LON) && !json_member(object, own);
}

static bool is_dropped(const cued_record *found, const layout *form, const cJSON *member, cue meaning) {
    if (found->members[meaning] == member && (BIT(meaning) & cues_of(form)))
        return true;
    bool has_corner = found->cues & (BIT(CUE_LEFT) | BIT(CUE_TOP));
    return form->is_page_rect && has_corner && (BIT(meaning) & (SIDES | BIT(CUE_X) | BIT(CUE_Y))) &&
           (form->kind == COLLIDE_BOX || (BIT(meaning) & SIDES));
}

/* A record that is written in our own keys, or as a page rect, keeps the others as a typed shape does. */
static bool clashes(const layout *form, collide_kind kind, const cJSON *member, cue meaning) {
    if (meaning == CUE_TYPE)
        return !is_empty_value(member);
    return !form->is_page_rect && !form->is_vague && form->cues[0] &&
           shape_key_is_geometry(kind, member->string);
}

/* The record without the keys that the layout uses. What would clash with the shape's keys goes under
 * "properties", where --where and --same still find it. */
static cJSON *other_keys(reading *in, const cued_record *found, const layout *form, collide_kind kind) {
    cJSON *others = json_new_object(in->memory, found->object), *aside = json_new_object(in->memory, NULL);
    for (const cJSON *member = found->object->child; member; member = member->next) {
        cue meaning = cue_of(member);
        if (!is_dropped(found, form, member, meaning))
            json_append(in->memory, clashes(form, kind, member, meaning) ? aside : others, member);
    }
    extras_add_properties(in->memory, others, aside);
    return others;
}

static bool is_posed(const collide_spec *spec) {
    return spec->angle != 0 || spec->has_pivot || spec->has_motion;
}

static void take_pose(collide_spec *spec, const collide_spec *from) {
    spec->angle = from->angle;
    spec->pivot = from->pivot;
    spec->has_pivot = from->has_pivot;
    spec->move = from->move;
    spec->spin = from->spin;
    spec->has_motion = from->has_motion;
}

static bool read_value(reading *in, const cJSON *value, shape_input *shape) {
    if (is_empty_value(value)) {
        report_warning_once(in->log, in->where, "blank geometry",
                            "a record whose \"%s\" is empty has no shape",
                            excerpt_of(slice_of(value->string)).text);
        *shape = (shape_input){.spec.kind = COLLIDE_UNION, .is_multi = true};
        return true;
    }
    return shape_read_json(in, value, shape);
}

/* The record's id, pose and other keys apply to the shape that one of its values is. */
static bool read_wrapper(reading *in, const cued_record *found, const layout *form, shape_input *shape) {
    const cJSON *value = found->members[form->cues[0]];
    shape_input *inner = arena_take(in->memory, 1, sizeof *inner), outer;
    if (!read_value(in, value, inner))
        return problem_in_key(&in->why, value->string);
    if (!shape_read_json_common(in, other_keys(in, found, form, inner->spec.kind), inner->spec.kind, &outer))
        return false;
    *shape = is_posed(&outer.spec) && is_posed(&inner->spec) ? shape_union_of(inner, 1) : *inner;
    if (is_posed(&outer.spec)) {
        take_pose(&shape->spec, &outer.spec);
        shape->is_multi &= shape->part_count == 0; /* the parts turn about one pivot */
    }
    shape->id = outer.id.text ? outer.id : inner->id;
    shape->keys = extras_joined(in->memory, outer.keys, inner->keys);
    return true;
}

/* Other keys that suggest another shape than the layout gives. */
static void warn_of_doubt(reading *in, const cued_record *found, const layout *form) {
    const cJSON *object = found->object;
    const char *doubt = NULL;
    if (form->kind == COLLIDE_CIRCLE && json_member(object, "g") && json_member(object, "b"))
        doubt = "r is read as a radius, but beside g and b it may be red; say which with --as circle or --as "
                "point";
    else if (form->kind == COLLIDE_CIRCLE && json_member(object, "from") && json_member(object, "to"))
        doubt = "this is read as a circle, without from and to; say which with --as circle, --as arc or --as "
                "sector";
    else if (form->cues[0] == CUE_LON && !is_empty_value(found->members[CUE_R]))
        doubt = "a longitude and a latitude are a point, without the radius; for a circle, call them x and y";
    else if (form->is_page_rect && found->members[CUE_GEOMETRY] &&
             looks_like_shape(found->members[CUE_GEOMETRY]))
        doubt = "this is read as a rect, without its geometry; for that, rename one of the rect's keys";
    if (doubt)
        report_warning_once(in->log, in->where, "doubtful type", "%s", doubt);
}

/* The numbers are checked first, so that a message uses the record's names for them. */
static bool read_layout(reading *in, const cued_record *found, const layout *form, shape_input *shape) {
    cJSON *ours = other_keys(in, found, form, form->kind);
    for (size_t i = 0; i < COUNT_OF(form->cues) && form->cues[i]; i++) {
        const cJSON *member = found->members[form->cues[i]];
        double number;
        if (!json_read_number(member, &number, &in->why))
            return problem_in_key(&in->why, member->string);
        object_add(in->memory, ours, shape_types[form->kind].keys[i].text, member);
    }
    if (!shape_read_json_as(in, ours, form->kind, shape))
        return false;

    for (size_t axis = 0; form->is_centred && axis < 2; axis++)
        shape->spec.values[axis] -= shape->spec.values[2 + axis] / 2;
    return true;
}

static const char *first_spelling(cue wanted) {
    size_t i = 0;
    while (spellings[i].meaning != wanted)
        i++;
    return spellings[i].name.text;
}

/* Names a key that the most nearly complete layout lacks. */
static bool refuse_record(reading *in, const cued_record *found) {
    if ((found->cues & ENDS) == ENDS)
        return json_refuse(
            found->object, &in->why,
            "x1, y1, x2 and y2 may be a segment or a box; say which with --as segment or --as box");
    const layout *nearest = NULL;
    int most = 0;
    for (const layout *form = layouts; form < layouts + COUNT_OF(layouts); form++) {
        int shared = __builtin_popcount(cues_of(form) & found->cues);
        if (shared > most && (cues_of(form) & ~found->cues) && !(found->cues & BIT(CUE_EXTENT))) {
            most = shared;
            nearest = form;
        }
    }
    json_refuse(found->object, &in->why,
                nearest ? "is missing" : "is missing, and the keys do not tell it; --as gives one");
    if (!nearest)
        return problem_in_key(&in->why, "type");
    const cue *missing = nearest->cues;
    while (found->members[*missing])
        missing++;
    return problem_in_key(&in->why, first_spelling(*missing));
}

bool shape_read_untyped(reading *in, const cJSON *object, shape_input *shape) {
    cued_record found = find_cues(object);
    const shape_type *as = in->options.as;
    const layout *form = layout_of(&found, as);
    *shape = (shape_input){0};
    if (!member_id(object, in->memory, &shape->id, &in->why))
        return false;
    if (form && !as)
        warn_of_doubt(in, &found, form);
    if (form == layouts && !has_type(&found) && !(found.cues & SIDES)) /* our own keys, and no more */
        return shape_read_json_as(in, object, COLLIDE_RECT, shape);
    if (!form && as && is_rect_or_box(as->kind))
        form = layout_of(&found, &shape_types[as->kind == COLLIDE_RECT ? COLLIDE_BOX : COLLIDE_RECT]);
    if (form)
        return (form->kind == COLLIDE_UNION ? read_wrapper : read_layout)(in, &found, form, shape);

    /* Half a centre, as in `cx y w h`, is a corner, as it is with a type. */
    bool is_mixed_rect = (found.cues & SIZE) == SIZE && (found.cues & (BIT(CUE_CX) | BIT(CUE_CY)));
    if (!as && !is_mixed_rect)
        return refuse_record(in, &found);
    collide_kind kind = as ? as->kind : COLLIDE_RECT;
    return shape_read_json_as(in, other_keys(in, &found, &(layout){0}, kind), kind, shape);
}
