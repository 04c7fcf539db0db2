/* Reads numbers, points and ids out of JSON values. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/decimal.h"
#include "records/json.h"

bool problem_along(problem *why, const json_step *path) {
    for (; path; path = path->outer) {
        if (path->index != NO_INDEX)
            problem_in_item(why, path->index);
        problem_in_key(why, path->key);
    }
    return false;
}

bool json_refuse(const cJSON *value, problem *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(why, format, arguments);
    va_end(arguments);
    why->lines_down = json_lines_down(value);
    return false;
}

bool json_expected(const cJSON *value, const char *wanted, problem *why) {
    if (!value)
        return problem_set(why, "is missing");
    char found[sizeof(excerpt) + 2];
    if (cJSON_IsString(value))
        snprintf(found, sizeof found, "\"%s\"", excerpt_of(slice_of(value->valuestring)).text);
    else if (cJSON_IsNumber(value))
        snprintf(found, sizeof found, "%.15g", value->valuedouble);
    else if (cJSON_IsArray(value))
        snprintf(found, sizeof found, "a list of %d", cJSON_GetArraySize(value));
    else if (cJSON_IsBool(value))
        snprintf(found, sizeof found, "%s", cJSON_IsTrue(value) ? "true" : "false");
    else
        snprintf(found, sizeof found, "%s", cJSON_IsObject(value) ? "an object" : "null");
    return json_refuse(value, why, "must be %s, found %s", wanted, found);
}

bool number_refuse(double number, problem *why) {
    if (isinf(number))
        return problem_set(why, OUT_OF_RANGE);
    return problem_set(why, "%.16g is beyond the limit of 1e15", number);
}

bool json_read_any_number(const cJSON *value, double *number, problem *why) {
    if (value && value->type == cJSON_Number) {
        *number = value->valuedouble;
        return true;
    }
    return (value && cJSON_IsString(value) && decimal_read(slice_of(value->valuestring), number) &&
            isfinite(*number)) ||
           json_expected(value, "a number", why);
}

bool json_read_number(const cJSON *value, double *number, problem *why) {
    if (!json_read_any_number(value, number, why))
        return false;
    if (number_is_allowed(*number))
        return true;
    number_refuse(*number, why);
    why->lines_down = json_lines_down(value);
    return false;
}

double number_or_nan(const cJSON *value) {
    double number = 0;
    problem ignored;
    return value && json_read_any_number(value, &number, &ignored) ? number : NAN;
}

bool json_read_unsigned(const cJSON *value, uint32_t *number, problem *why) {
    double read = number_or_nan(value);
    if (read < 0 || read > UINT32_MAX || read != floor(read))
        return json_expected(value, "an unsigned 32-bit number", why);
    *number = (uint32_t)read;
    return true;
}

bool json_read_point(const cJSON *value, collide_vec *point, problem *why) {
    if (cJSON_IsObject(value))
        return member_number(value, "x", &point->x, why) && member_number(value, "y", &point->y, why);
    const cJSON *x = value && value->type == cJSON_Array ? value->child : NULL;
    if (!x || !x->next || x->next->next)
        return json_expected(value, "a point [x,y]", why);
    return (json_read_number(x, &point->x, why) || problem_in_item(why, 0)) &&
           (json_read_number(x->next, &point->y, why) || problem_in_item(why, 1));
}

bool json_read_points(const cJSON *value, arena *memory, collide_ring *points, problem *why) {
    if (!value || !cJSON_IsArray(value))
        return json_expected(value, "a list of points", why);
    bool is_flat = !cJSON_IsArray(value->child) && !cJSON_IsObject(value->child);
    size_t items = (size_t)cJSON_GetArraySize(value), count = is_flat ? (items + 1) / 2 : items;
    if (count > COLLIDE_MAX_VERTICES)
        return json_refuse(value, why, TOO_MANY_VERTICES);
    collide_vec *read = arena_take(memory, count, sizeof *read);
    size_t index = 0;
    for (const cJSON *item = value->child; item; item = item->next, index++) {
        double *coordinate = index % 2 ? &read[index / 2].y : &read[index / 2].x;
        if (!(is_flat ? json_read_number(item, coordinate, why) : json_read_point(item, &read[index], why)))
            return problem_in_item(why, index);
    }
    if (is_flat && items % 2)
        return json_refuse(value, why, "needs an x and a y for each point, found %zu numbers", items);
    *points = (collide_ring){read, count};
    return true;
}

bool json_read_vertices(const cJSON *value, arena *memory, collide_spec *spec, problem *why) {
    collide_ring ring = {0};
    bool is_read = json_read_points(value, memory, &ring, why);
    spec->points = ring.points;
    spec->point_count = ring.count;
    return is_read;
}

char *spell_whole_before(char *end, long long number) {
    char *start = decimal_spell_before(end, (uint64_t)llabs(number));
    if (number < 0)
        *--start = '-';
    return start;
}

static const char *spell_number(const cJSON *value, arena *memory) {
    enum {
        ROOM = 32
    };
    char *room = arena_take(memory, ROOM, 1), *first = room + ROOM;
    long long whole = (long long)value->valuedouble;
    if ((double)whole != value->valuedouble) {
        double read = 0;
        for (int digits = 15; digits <= 17 && read != value->valuedouble; digits++) {
            snprintf(room, ROOM, "%.*g", digits, value->valuedouble);
            decimal_read(slice_of(room), &read);
        }
        return room;
    }
    *--first = '\0';
    return spell_whole_before(first, whole);
}

bool json_read_id(const cJSON *value, arena *memory, ident *id, problem *why) {
    *id = (ident){0};
    if (!value || cJSON_IsNull(value))
        return true;
    bool is_number = cJSON_IsNumber(value);
    if (!is_number && !cJSON_IsString(value))
        return json_expected(value, "a string or a number", why);
    if (is_number && fabs(value->valuedouble) >= 0x1p53)
        return json_refuse(value, why, "is too large a number to echo digit for digit; quote it");
    *id = (ident){value->valuestring ? value->valuestring : spell_number(value, memory), is_number};
    return true;
}

static bool refuse_item(slice rest, bool has_commas, problem *why) {
    const char *end = rest.start;
    while (end < rest.end && (has_commas ? *end != ',' : !is_blank(*end)))
        end++;
    return problem_set(why, "must be a number, found \"%s\"",
                       excerpt_of(slice_trim((slice){rest.start, end})).text);
}

bool numbers_read(slice text, arena *memory, number_list *list, problem *why) {
    text = slice_trim(text);
    bool has_commas = memchr(text.start, ',', slice_length(text)) != NULL;
    size_t most = 2 * (size_t)COLLIDE_MAX_VERTICES, room = slice_length(text) / 2 + 1;
    *list = (number_list){arena_take(memory, room < most ? room : most, sizeof(double)), 0};
    for (bool goes_on = text.start < text.end; goes_on; list->count++) {
        if (list->count == most) {
            list->items = NULL;
            return problem_set(why, "the shape " TOO_MANY_VERTICES);
        }
        double *number = &list->items[list->count];
        const char *end = decimal_scan(text, number);
        const char *next = end ? slice_trim_start((slice){end, text.end}).start : NULL;
        goes_on = next != text.end;
        if (!end || (goes_on && (has_commas ? *next != ',' : next == end)))
            return refuse_item(text, has_commas, why);
        if (!number_is_allowed(*number))
            return number_refuse(*number, why);
        text = slice_trim_start((slice){next + (goes_on && has_commas), text.end});
    }
    return true;
}

const cJSON *json_unpack(const cJSON *value, arena *memory, problem *why) {
    if (value->type != cJSON_String)
        return value;
    slice text = slice_trim(slice_of(value->valuestring));
    if (slice_starts_json(text) || slice_is(text, "null"))
        return json_parse_text(text, memory, why);
    if (slice_starts_with(text, "\"")) {
        char *list = arena_take(memory, slice_length(text) + sizeof "[]", 1);
        snprintf(list, slice_length(text) + sizeof "[]", "[%.*s]", (int)slice_length(text), text.start);
        return json_parse_text(slice_of(list), memory, why);
    }
    number_list numbers;
    if (!numbers_read(text, memory, &numbers, why) || numbers.count < 2)
        return value;
    cJSON *list = json_new_object(memory, value);
    list->type = cJSON_Array;
    for (size_t i = 0; i < numbers.count; i++)
        member_new_number(memory, list, NULL, numbers.items[i]);
    return list;
}
