#include "commands/expectation.h"

#include <math.h>
#include <stdio.h>

#include "output/answer.h"
#include "output/number.h"
#include "shape/read.h"

static const double DEFAULT_TOLERANCE = 1e-9; /* times the pair's scale, or 1 if that is larger */

static bool read_choice(reading *in, const answer_field *field, const cJSON *value, const char **name) {
    const char *typed = cJSON_IsString(value) ? value->valuestring : "";
    if (cJSON_IsBool(value))
        typed = cJSON_IsTrue(value) ? "true" : "false";
    char wanted[64] = "one of";
    size_t count = 0;
    const char *const *choices = field_choices(field, &count);
    for (size_t i = 0; i < count; i++) {
        if (names_equal(choices[i], typed)) {
            *name = choices[i];
            return true;
        }
    }
    for (size_t i = 0, used = strlen(wanted); i < count; i++, used = strlen(wanted))
        snprintf(wanted + used, sizeof wanted - used, "%s %s", i ? "," : "", choices[i]);
    return json_expected(value, wanted, &in->why);
}

static bool read_rect(reading *in, const cJSON *value, double *numbers) {
    static const char *const keys[4][2] = {{"x", "left"}, {"y", "top"}, {"w", "width"}, {"h", "height"}};
    bool is_list = cJSON_IsArray(value) && cJSON_GetArraySize(value) == 4;
    if (!is_list && !cJSON_IsObject(value))
        return json_expected(value, "an object with x, y, w and h", &in->why);
    for (int i = 0; i < 4; i++) {
        const cJSON *item = is_list ? cJSON_GetArrayItem(value, i) : json_member(value, keys[i][0]);
        if (!json_read_any_number(item ? item : json_member(value, keys[i][1]), &numbers[i], &in->why))
            return problem_in_key(&in->why, keys[i][0]);
    }
    return true;
}

static bool read_points(reading *in, const answer_field *field, const cJSON *value, field_value *read) {
    collide_ring points = {0};
    if (!json_read_points(value, in->memory, &points, &in->why))
        return false;
    *read = (field_value){.numbers = (const double *)points.points, .count = 2 * points.count};
    return field->layout != LAYOUT_TWO_POINTS || points.count == 2 ||
           json_expected(value, "two points", &in->why);
}

static bool read_manifold(reading *in, const cJSON *value, field_value *read) {
    double *numbers = arena_take(in->memory, 6, sizeof *numbers);
    *read = (field_value){.numbers = numbers};
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) > 2)
        return json_expected(value, "one or two points", &in->why);
    for (const cJSON *point = value->child; point; point = point->next) {
        if (!cJSON_IsArray(point) || cJSON_GetArraySize(point) != 3)
            return json_expected(point, "[x, y, depth]", &in->why);
        for (const cJSON *number = point->child; number; number = number->next)
            if (!json_read_any_number(number, &numbers[read->count++], &in->why))
                return false;
    }
    return true;
}

static bool read_path(reading *in, const cJSON *value, field_value *read) {
    collide_path *path = arena_take(in->memory, 1, sizeof *path);
    *read = (field_value){.path = path};
    if (!cJSON_IsString(value))
        return json_expected(value, "path data", &in->why);
    return path_read_data(in, slice_of(value->valuestring), path);
}

static bool read_value(reading *in, const answer_field *field, const cJSON *value, field_value *read) {
    double *numbers = arena_take(in->memory, 4, sizeof *numbers);
    switch (field->layout) {
    case LAYOUT_NUMBER:
        *read = (field_value){.numbers = numbers, .count = 1};
        return json_read_any_number(value, numbers, &in->why);
    case LAYOUT_POINT:
        *read = (field_value){.numbers = numbers, .count = 2};
        return json_read_point(value, (collide_vec *)numbers, &in->why);
    case LAYOUT_RECT:
        *read = (field_value){.numbers = numbers, .count = 4};
        return read_rect(in, value, numbers);
    case LAYOUT_TWO_POINTS:
    case LAYOUT_POINT_SET:
    case LAYOUT_POINT_LIST:
        return read_points(in, field, value, read);
    case LAYOUT_MANIFOLD:
        return read_manifold(in, value, read);
    case LAYOUT_SHAPE:
        return json_read_id(value, in->memory, &(ident){0}, &in->why);
    case LAYOUT_PATH:
        return read_path(in, value, read);
    default:
        return read_choice(in, field, value, &read->name);
    }
}

/* So that a line of `batch --json` can be pasted in whole. */
static bool is_label(const char *key) {
    return names_equal(key, "id") || names_equal(key, "a") || names_equal(key, "b");
}

static bool read_fields(reading *in, const cJSON *object, expectation *expected) {
    if (!object || !cJSON_IsObject(object))
        return json_expected(object, "an object of fields, such as {\"hit\":true}", &in->why);
    bool names_any = expected->met != NULL;
    for (const cJSON *member = object->child; member; member = member->next) {
        const answer_field *field = field_named(slice_of(member->string));
        if (!field && is_label(member->string))
            continue;
        if (!field) {
            field_refuse(slice_of(member->string), &in->why);
            in->why.lines_down = json_lines_down(member);
            return false;
        }
        expected_field *slot = &expected->fields[field - answer_fields];
        if (!json_claim(&slot->as_written, member, &in->why))
            return false;
        if (!cJSON_IsNull(member) && !read_value(in, field, member, &slot->value))
            return problem_in_key(&in->why, member->string);
        expected->named |= field->bit;
        names_any = true;
    }
    return names_any || json_refuse(object, &in->why, "names no field, so it would check nothing");
}

bool expectation_read(reading *in, const pair_input *pair, expectation *expected) {
    *expected = (expectation){.has_tolerance = pair->tolerance && !cJSON_IsNull(pair->tolerance)};
    expected->met = pair->scene ? json_member(pair->expect, "a") : NULL;
    if (!read_fields(in, pair->expect, expected))
        return problem_in_key(&in->why, "expect");
    if (!expected->has_tolerance)
        return true;
    return (json_read_any_number(pair->tolerance, &expected->tolerance, &in->why) &&
            (expected->tolerance >= 0 || json_expected(pair->tolerance, "at least 0", &in->why))) ||
           problem_in_key(&in->why, "tolerance");
}

static bool numbers_agree(const double *a, const double *b, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++)
        if (!(fabs(a[i] - b[i]) <= tolerance))
            return false;
    return true;
}

/* In any order: points that are level within the tolerance may have been sorted either way. */
static bool point_sets_agree(field_value wanted, field_value actual, size_t size, double tolerance,
                             arena *memory) {
    if (wanted.count == 0)
        return true;
    double *left = arena_take(memory, actual.count, sizeof *left);
    memcpy(left, actual.numbers, actual.count * sizeof *left);
    for (size_t i = 0; i < wanted.count; i += size) {
        size_t match = i;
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

static bool paths_contain_each_other(const collide_path *first, const collide_path *second) {
    problem ignored;
    collide_shape *a = rebuild_shape(&(shape_input){.spec.kind = COLLIDE_PATH, .path = *first}, &ignored);
    collide_shape *b = rebuild_shape(&(shape_input){.spec.kind = COLLIDE_PATH, .path = *second}, &ignored);
    collide_result result;
    bool is_same =
        a && b &&
        collide_test(a, b, &(collide_query){.fields = COLLIDE_FIELD_CONTAINS}, &result) == COLLIDE_OK &&
        (result.fields & COLLIDE_FIELD_CONTAINS) && result.contains == COLLIDE_CONTAINS_BOTH;
    collide_shape_free(a);
    collide_shape_free(b);
    return is_same;
}

/* The same commands within the tolerance, or the same points written in another way. */
static bool paths_agree(const collide_path *wanted, const collide_path *actual, double tolerance) {
    bool is_alike = wanted->count == actual->count;
    for (size_t i = 0; is_alike && i < wanted->count; i++)
        is_alike = commands_agree(&wanted->commands[i], &actual->commands[i], tolerance);
    return is_alike || paths_contain_each_other(wanted, actual);
}

bool expectation_names(const cJSON *written, ident name, arena *memory) {
    ident wanted;
    problem ignored;
    if (!written)
        return true;
    return json_read_id(written, memory, &wanted, &ignored) &&
           (wanted.text && name.text ? strcmp(wanted.text, name.text) == 0 : wanted.text == name.text);
}

static bool values_agree(const expectation *expected, const answer_field *field, field_value actual,
                         double scale, arena *memory) {
    const expected_field *slot = &expected->fields[field - answer_fields];
    if (actual.name)
        return actual.name == slot->value.name;
    double tolerance = expected->has_tolerance ? expected->tolerance : DEFAULT_TOLERANCE * fmax(scale, 1);
    if (actual.path)
        return paths_agree(slot->value.path, actual.path, tolerance);
    if (actual.count != slot->value.count)
        return false;
    if (field->layout == LAYOUT_POINT_SET || field->layout == LAYOUT_MANIFOLD)
        return point_sets_agree(slot->value, actual, field_point_size(field), tolerance, memory);
    return numbers_agree(slot->value.numbers, actual.numbers, actual.count, tolerance);
}

/* The value as printed passes too, so an answer always meets itself, whatever the tolerance. */
bool expectation_is_met(const expectation *expected, const answer_field *field, const collide_result *result,
                        ident floor, reading *in) {
    const cJSON *written = expected->fields[field - answer_fields].as_written;
    bool is_there = field_is_in(field, result->fields);
    if (!written || cJSON_IsNull(written) || !is_there)
        return !written || (cJSON_IsNull(written) && !is_there);
    if (field->layout == LAYOUT_SHAPE)
        return expectation_names(written, floor, in->memory);
    field_value value = field_get(field, result);
    if (values_agree(expected, field, value, result->scale, in->memory))
        return true;
    buffer text = {0};
    answer_write_value(&text, &(answer_style){.json = true, .precision = ANY_PRECISION}, field, result);
    const cJSON *printed = json_parse_text(slice_of(buffer_text(&text)), in->memory, &in->why);
    buffer_free(&text);
    return printed && read_value(in, field, printed, &value) &&
           values_agree(expected, field, value, result->scale, in->memory);
}
