/* Reads numbers and ids out of JSON values. */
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
