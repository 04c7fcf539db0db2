#include "shape/shape_numbers.h"

#include "base/decimal.h"
#include "records/json_grammar.h"
#include "shape/shape_keys.h"

static bool is_separator(char c) {
    return c == ',' || is_blank(c);
}

bool numbers_start(slice text) {
    double ignored;
    const char *end = decimal_scan(text, &ignored);
    return end && end < text.end && is_separator(*end);
}

/* Refuses two commas in a row, and "0,5 1,5", which may be decimals or pairs. */
const cJSON *numbers_read_list(reading *in, slice text) {
    const char *comment = memchr(text.start, '#', slice_length(text));
    text = slice_trim((slice){text.start, comment ? comment : text.end});
    bool has_commas = memchr(text.start, ',', slice_length(text)) != NULL;
    cJSON *list = json_new_object(in->memory, NULL);
    list->type = cJSON_Array;
    for (size_t index = 0; index <= 2 * (size_t)COLLIDE_MAX_VERTICES; index++) {
        slice item = {text.start, text.start};
        while (item.end < text.end && (has_commas ? *item.end != ',' : !is_blank(*item.end)))
            item.end++;
        cJSON number = {.type = cJSON_Number};
        if (!decimal_read(item, &number.valuedouble)) {
            problem_set(&in->why, "must be a number, found \"%s\"", excerpt_of(slice_trim(item)).text);
            problem_in_item(&in->why, index);
            return NULL;
        }
        json_append(in->memory, list, &number);
        if (item.end == text.end)
            return list;
        text = slice_trim((slice){item.end + 1, text.end});
    }
    problem_set(&in->why, "the shape " TOO_MANY_VERTICES);
    return NULL;
}

bool shape_read_numbers(reading *in, const cJSON *list, shape_input *shape) {
    const shape_type *type = in->options.as;
    *shape = (shape_input){0};
    if (!type)
        return json_refuse(list, &in->why,
                           "a row of bare numbers has no type; give one with --as, such as --as rect");
    if (shape_key_of_geometry(type->kind) != KEY_POINTS)
        return json_refuse(list, &in->why, "a row of numbers cannot be a %s", type->name.text);
    collide_spec *spec = &shape->spec;
    spec->kind = type->kind;
    if (type->count == 0)
        return json_read_vertices(list, in->memory, spec, &in->why);
    size_t count = (size_t)cJSON_GetArraySize(list);
    if (count != type->required && count != type->count) {
        shape_refuse_count(type, count, &in->why);
        in->why.lines_down = json_lines_down(list);
        return false;
    }
    for (const cJSON *number = list->child; number; number = number->next, spec->value_count++)
        if (!json_read_number(number, &spec->values[spec->value_count], &in->why))
            return problem_in_key(&in->why, type->keys[spec->value_count].text);
    return true;
}
