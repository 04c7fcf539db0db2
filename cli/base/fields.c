#include "base/fields.h"

#include "base/fatal.h"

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

const char *const relation_names[] = {"apart", "touch", "overlap"};
static const char *const flag_names[] = {"false", "true"};
static const char *const containment_names[] = {"none", "a", "b", "both"};

const answer_field *field_named(slice name) {
    word wanted = word_of(name);
    for (size_t i = 0; i < ANSWER_FIELD_COUNT; i++)
        if (words_equal(&answer_fields[i].name, &wanted))
            return &answer_fields[i];
    return NULL;
}

bool field_refuse(slice name, problem *why) {
    suggestion search = suggestion_for(name);
    for (size_t i = 0; i < ANSWER_FIELD_COUNT; i++)
        suggestion_offer(&search, answer_fields[i].name.text);
    if (suggestion_likely(&search))
        return problem_set(why, "unknown field \"%s\"; the nearest known one is \"%s\"",
                           excerpt_of(name).text, search.name);
    return problem_set(why, "unknown field \"%s\"; `collide --help` lists the fields", excerpt_of(name).text);
}

field_value field_get(const answer_field *field, const collide_result *result) {
    const void *member = (const char *)result + field->offset;
    switch (field->layout) {
    case LAYOUT_FLAG:
        return (field_value){.name = flag_names[*(const bool *)member]};
    case LAYOUT_RELATION:
        return (field_value){.name = relation_names[*(const collide_relation *)member]};
    case LAYOUT_CONTAINMENT:
        return (field_value){.name = containment_names[*(const collide_containment *)member]};
    case LAYOUT_NUMBER:
        return (field_value){.numbers = member, .count = 1};
    case LAYOUT_POINT:
        return (field_value){.numbers = member, .count = 2};
    case LAYOUT_RECT:
    case LAYOUT_TWO_POINTS:
        return (field_value){.numbers = member, .count = 4};
    case LAYOUT_MANIFOLD:
        return (field_value){.numbers = member, .count = 3 * result->manifold.count};
    case LAYOUT_SHAPE:
        return (field_value){0};
    case LAYOUT_PATH:
        return (field_value){.path = member};
    case LAYOUT_POINT_SET:
    case LAYOUT_POINT_LIST:
        break;
    }
    const collide_points *set = member;
    return (field_value){.numbers = (const double *)set->items, .count = 2 * set->count};
}

const char *const *field_choices(const answer_field *field, size_t *count) {
    switch (field->layout) {
    case LAYOUT_FLAG:
        *count = COUNT_OF(flag_names);
        return flag_names;
    case LAYOUT_RELATION:
        *count = COUNT_OF(relation_names);
        return relation_names;
    case LAYOUT_CONTAINMENT:
        *count = COUNT_OF(containment_names);
        return containment_names;
    default:
        *count = 0;
        return NULL;
    }
}
