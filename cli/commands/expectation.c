#include "commands/commands.h"

static const double DEFAULT_TOLERANCE = 1e-9; /* times the pair's scale, or 1 if that is larger */

static const char *read_name(task *in, const char *const *names, const cJSON *value) {
    buffer wanted = {.memory = in->memory};
    for (; *names; names++) {
        if (value->type & (cJSON_String | cJSON_True | cJSON_False) &&
            names_equal(*names, json_spelling(in->memory, value).text))
            return *names;
        buffer_printf(&wanted, "%s %s", wanted.length ? "," : "one of", *names);
    }
    json_expected(in, value, wanted.bytes);
}

static void read_rect(task *in, const cJSON *value, double *numbers) {
    static const char *const keys[4][2] = {{"x", "left"}, {"y", "top"}, {"w", "width"}, {"h", "height"}};
    bool is_list = cJSON_IsArray(value) && cJSON_GetArraySize(value) == 4;
    json_require(in, value, is_list ? cJSON_Array : cJSON_Object, "an object with x, y, w and h");
    for (int i = 0; i < 4; i++)
        numbers[i] = json_any_number(
            in, is_list ? cJSON_GetArrayItem(value, i)
                        : member(in, value,
                                 keys[i][!json_member(value, keys[i][0]) && json_member(value, keys[i][1])]));
}

static size_t read_manifold(task *in, const cJSON *value, double *numbers) {
    size_t count = 0;
    FOR_EACH (point,
              json_require(in, value, cJSON_GetArraySize(value) <= 2 ? cJSON_Array : 0, "one or two points"))
        FOR_EACH (number,
                  json_require(in, point, cJSON_GetArraySize(point) == 3 ? cJSON_Array : 0, "[x, y, depth]"))
            numbers[count++] = json_any_number(in, number);
    return count;
}

static field_value read_value(task *in, const answer_field *field, const cJSON *value) {
    double *numbers = ZEROS(in->memory, double, 6);
    collide_ring points;
    switch (field->layout) {
    case LAYOUT_NUMBER:
        numbers[0] = json_any_number(in, value);
        return (field_value){.numbers = numbers, .count = 1};
    case LAYOUT_POINT:
        *(collide_vec *)numbers = json_point(in, value);
        return (field_value){.numbers = numbers, .count = 2};
    case LAYOUT_RECT:
        read_rect(in, value, numbers);
        return (field_value){.numbers = numbers, .count = 4};
    case LAYOUT_TWO_POINTS:
    case LAYOUT_POINT_SET:
    case LAYOUT_POINT_LIST:
        if ((points = json_points(in, value)).count != 2 && field->layout == LAYOUT_TWO_POINTS)
            json_expected(in, value, "two points");
        return (field_value){.numbers = (const double *)points.points, .count = 2 * points.count};
    case LAYOUT_MANIFOLD:
        return (field_value){.numbers = numbers, .count = read_manifold(in, value, numbers)};
    case LAYOUT_SHAPE:
        return (field_value){.name = json_id(in, value).text};
    case LAYOUT_PATH:
        return (field_value){
            .path = COPY(
                in->memory,
                (collide_path[]){path_read(
                    in, value, slice_of(json_require(in, value, cJSON_String, "path data")->valuestring))},
                1)};
    default:
        return (field_value){.name = read_name(in, layout_names[field->layout], value)};
    }
}

/* Ids are let through, so that a line of `batch --json` can be pasted in whole. */
void expectation_read(task *in, const pair_input *pair, expectation *expected) {
    const cJSON *object = json_require(in, json_of_cell(in, member(in, pair->object, "expect")), cJSON_Object,
                                       "an object of fields, such as {\"hit\":true}");
    const cJSON *tolerance = json_member(pair->object, "tolerance");
    *expected = (expectation){.met = pair->scene ? json_member(object, "a") : NULL};
    bool names_any = expected->met != NULL;
    FOR_EACH (item, object) {
        const answer_field *field = field_named(slice_of(item->string));
        if (!field && !is_among(item->string, "id a b"))
            refuse(in, &(cJSON){.prev = item->prev, .valueint = item->valueint}, "%s",
                   unknown_field(in->memory, slice_of(item->string)));
        if (!field)
            continue;
        expected_field *slot = &expected->fields[field - answer_fields];
        json_refuse_twin(in, slot->as_written, item);
        if (!cJSON_IsNull(slot->as_written = json_of_cell(in, item)))
            slot->value = read_value(in, field, slot->as_written);
        expected->named |= field->bit;
        names_any = true;
    }
    if (!in->given->has_up && cJSON_IsArray(json_member(pair->object, "up")))
        refuse(in, json_member(pair->object, "up"),
               "is not applied; a character's rules are options, such as --up");
    if (!names_any)
        refuse(in, object, "names no field, so it would check nothing");
    if ((expected->tolerance = is_absent(tolerance) ? NAN : json_any_number(in, tolerance)) < 0)
        json_expected(in, tolerance, "at least 0");
}

static bool numbers_agree(const double *a, const double *b, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++)
        if (!(fabs(a[i] - b[i]) <= tolerance))
            return false;
    return true;
}

/* In any order: points that are level within the tolerance may have been sorted either way. */
static bool point_sets_agree(arena *memory, field_value wanted, field_value actual, size_t size,
                             double tolerance) {
    double *left = COPY(memory, actual.numbers, actual.count);
    for (size_t i = 0, match = 0; i < wanted.count; match = i += size) {
        while (match < actual.count && !numbers_agree(wanted.numbers + i, left + match, size, tolerance))
            match += size;
        if (match == actual.count)
            return false;
        memmove(left + match, left + i, size * sizeof *left);
    }
    return true;
}

static bool points_agree(collide_vec a, collide_vec b, double tolerance) {
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance;
}

static bool commands_agree(const collide_command *a, const collide_command *b, double tolerance) {
    if (a->verb != b->verb || !points_agree(a->to, b->to, tolerance))
        return false;
    if (a->verb == COLLIDE_CUBIC_TO)
        return points_agree(a->control[0], b->control[0], tolerance) &&
               points_agree(a->control[1], b->control[1], tolerance);
    return a->verb != COLLIDE_ARC_TO ||
           (a->large == b->large && a->sweep == b->sweep && points_agree(a->radii, b->radii, tolerance) &&
            fabs(a->angle - b->angle) <= tolerance);
}

/* The same commands within the tolerance, or the same points written in another way. */
static bool paths_agree(task *in, const collide_path *wanted, const collide_path *actual, double tolerance) {
    bool is_alike = wanted->count == actual->count;
    for (size_t i = 0; is_alike && i < wanted->count; i++)
        is_alike = commands_agree(&wanted->commands[i], &actual->commands[i], tolerance);
    collide_shape *shapes[2];
    for (size_t i = 0; i < 2; arena_own(in->memory, shapes[i++]))
        if (is_alike || collide_shape_new_path(NULL, i ? actual : wanted, COLLIDE_FILL_CLOSED, &shapes[i],
                                               NULL) != COLLIDE_OK)
            return is_alike;
    collide_result result;
    return collide_test(shapes[0], shapes[1], &(collide_query){.fields = COLLIDE_FIELD_CONTAINS}, &result) ==
               COLLIDE_OK &&
           (result.fields & COLLIDE_FIELD_CONTAINS) && result.contains == COLLIDE_CONTAINS_BOTH;
}

bool expectation_names(task *in, const cJSON *written, ident name) {
    const char *wanted = json_spelling(in->memory, written).text;
    return !written || (wanted && name.text ? strcmp(wanted, name.text) == 0 : wanted == name.text);
}

static bool values_agree(task *in, const answer_field *field, field_value wanted, field_value actual,
                         double tolerance) {
    if (actual.name || actual.path)
        return actual.path ? paths_agree(in, wanted.path, actual.path, tolerance)
                           : actual.name == wanted.name;
    return actual.count == wanted.count &&
           (field->layout == LAYOUT_POINT_SET || field->layout == LAYOUT_MANIFOLD
                ? point_sets_agree(in->memory, wanted, actual, field_point_size(field), tolerance)
                : numbers_agree(wanted.numbers, actual.numbers, actual.count, tolerance));
}

/* The value as printed passes too, so an answer always meets itself, whatever the tolerance. */
bool expectation_is_met(task *in, const expectation *expected, const answer_field *field,
                        const collide_result *result, ident floor) {
    const expected_field *slot = &expected->fields[field - answer_fields];
    bool is_there = field_is_in(field, result->fields);
    if (is_absent(slot->as_written) || !is_there)
        return !slot->as_written || (cJSON_IsNull(slot->as_written) && !is_there);
    if (field->layout == LAYOUT_SHAPE)
        return expectation_names(in, slot->as_written, floor);
    double tolerance =
        isnan(expected->tolerance) ? DEFAULT_TOLERANCE * fmax(result->scale, 1) : expected->tolerance;
    if (values_agree(in, field, slot->value, field_get(field, result), tolerance))
        return true;
    const cJSON *printed = json_parse(
        in, slice_of(answer_as_json(in->memory, ANY_PRECISION, field, result, floor)), &pair_sides[0], false);
    return !cJSON_IsNull(printed) &&
           values_agree(in, field, slot->value, read_value(in, field, printed), tolerance);
}
