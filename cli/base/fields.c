#include "base/fields.h"

#define FIELD(member, bit, layout, rounding)                                                                 \
    { {#member}, sizeof #member - 1, bit, layout, rounding, offsetof(collide_result, member) }

const answer_field answer_fields[ANSWER_FIELD_COUNT + 1] = {
    FIELD(hit, 0, LAYOUT_FLAG, ROUND_NOTHING),
    FIELD(relation, 0, LAYOUT_RELATION, ROUND_NOTHING),
    FIELD(start, COLLIDE_FIELD_START, LAYOUT_RELATION, ROUND_NOTHING),
    FIELD(t, COLLIDE_FIELD_T, LAYOUT_NUMBER, ROUND_UNIT),
    FIELD(rect, COLLIDE_FIELD_RECT, LAYOUT_RECT, ROUND_LENGTH),
    FIELD(normal, COLLIDE_FIELD_NORMAL, LAYOUT_POINT, ROUND_UNIT),
    FIELD(depth, COLLIDE_FIELD_DEPTH, LAYOUT_NUMBER, ROUND_LENGTH),
    FIELD(point, COLLIDE_FIELD_POINT, LAYOUT_POINT, ROUND_LENGTH),
    FIELD(distance, COLLIDE_FIELD_DISTANCE, LAYOUT_NUMBER, ROUND_LENGTH),
    FIELD(slide, COLLIDE_FIELD_SLIDE, LAYOUT_POINT, ROUND_LENGTH),
    FIELD(closest, COLLIDE_FIELD_CLOSEST, LAYOUT_TWO_POINTS, ROUND_LENGTH),
    FIELD(contacts, COLLIDE_FIELD_CONTACTS, LAYOUT_POINT_SET, ROUND_LENGTH),
    FIELD(crossings, COLLIDE_FIELD_CROSSINGS, LAYOUT_POINT_SET, ROUND_LENGTH),
    FIELD(area, COLLIDE_FIELD_AREA, LAYOUT_NUMBER, ROUND_RATIO),
    FIELD(iou, COLLIDE_FIELD_IOU, LAYOUT_NUMBER, ROUND_RATIO),
    FIELD(contains, COLLIDE_FIELD_CONTAINS, LAYOUT_CONTAINMENT, ROUND_NOTHING),
    FIELD(common, COLLIDE_FIELD_COMMON, LAYOUT_PATH, ROUND_LENGTH),
    FIELD(clearance, COLLIDE_FIELD_CLEARANCE, LAYOUT_NUMBER, ROUND_LENGTH),
    FIELD(travel, COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_STUCK, LAYOUT_POINT, ROUND_LENGTH),
    FIELD(normals, COLLIDE_FIELD_NORMALS, LAYOUT_POINT_LIST, ROUND_UNIT),
    FIELD(stuck, COLLIDE_FIELD_STUCK, LAYOUT_FLAG, ROUND_NOTHING),
    FIELD(share, COLLIDE_FIELD_SHARE, LAYOUT_NUMBER, ROUND_RATIO),
    FIELD(manifold, COLLIDE_FIELD_MANIFOLD, LAYOUT_MANIFOLD, ROUND_LENGTH),
    FIELD(floor, COLLIDE_FIELD_FLOOR, LAYOUT_SHAPE, ROUND_NOTHING),
    {{"route"}, 5, FIELD_ROUTE, LAYOUT_POINT_LIST, ROUND_LENGTH, offsetof(collide_result, normals)},
};

_Static_assert(sizeof(collide_manifold_point) == 3 * sizeof(double),
               "the numbers of a manifold lie in a row");
_Static_assert(COLLIDE_FIELDS_ALL == (1 << (ANSWER_FIELD_COUNT - VERDICT_FIELD_COUNT)) - 1,
               "each of the library's fields needs a row");

const char *const layout_names[LAYOUT_NUMBER][5] = {
    {"false", "true"}, {"apart", "touch", "overlap"}, {"none", "a", "b", "both"}};

const answer_field *field_named(slice name) {
    word wanted = word_of(name);
    for (size_t i = 0; i < ANSWER_FIELD_COUNT; i++)
        if (words_equal(&answer_fields[i].name, &wanted))
            return &answer_fields[i];
    return NULL;
}

static const char *unknown(arena *memory, const char *kind, slice name, const suggestion *search) {
    if (suggestion_likely(search))
        return arena_printf(memory, "unknown %s \"%s\"; the nearest known one is \"%s\"", kind, SHOWN(name),
                            search->name);
    return arena_printf(memory, "unknown %s \"%s\"; `collide --help` lists the %ss", kind, SHOWN(name), kind);
}

const char *unknown_field(arena *memory, slice name) {
    suggestion search = suggestion_for(name);
    for (size_t i = 0; i < ANSWER_FIELD_COUNT; i++)
        suggestion_offer(&search, answer_fields[i].name.text);
    return unknown(memory, "field", name, &search);
}

const char *unknown_type(arena *memory, slice name) {
    suggestion search = suggestion_for(name);
    for (size_t i = 0; i < COUNT_OF(shape_types); i++)
        suggestion_offer(&search, shape_types[i].name.text);
    return unknown(memory, "type", name, &search);
}

field_value field_get(const answer_field *field, const collide_result *result) {
    static const size_t counts[LAYOUT_SHAPE + 1] = {
        [LAYOUT_NUMBER] = 1, [LAYOUT_POINT] = 2, [LAYOUT_RECT] = 4, [LAYOUT_TWO_POINTS] = 4};
    const void *value = (const char *)result + field->offset;
    const collide_points *list = value;
    if (field->layout < LAYOUT_NUMBER)
        return (field_value){
            .name = layout_names[field->layout][field->layout == LAYOUT_FLAG ? *(const bool *)value
                                                                             : *(const unsigned *)value]};
    if (field->layout == LAYOUT_POINT_SET || field->layout == LAYOUT_POINT_LIST)
        return (field_value){.numbers = (const double *)list->items, .count = 2 * list->count};
    if (field->layout == LAYOUT_PATH)
        return (field_value){.path = value};
    return (field_value){.numbers = value,
                         .count = field->layout == LAYOUT_MANIFOLD ? 3 * result->manifold.count
                                                                   : counts[field->layout]};
}
