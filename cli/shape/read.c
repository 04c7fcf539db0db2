#include "shape/read.h"

#include <math.h>

#include "shape/line.h"
#include "shape/shape_numbers.h"
#include "shape/shape_wkt.h"

enum {
    MAX_JSON_TEXTS = 3
};

static bool is_foreign(slice text) {
    return slice_starts_json(text) || numbers_start(text) || wkt_starts(text);
}

static bool read_foreign(reading *in, slice text, shape_input *shape) {
    *shape = (shape_input){0};
    if (wkt_starts(text))
        return shape_read_wkt(in, text, shape);
    if (in->json_texts == MAX_JSON_TEXTS)
        return problem_set(&in->why, "JSON in strings is nested beyond the limit of %d", MAX_JSON_TEXTS);
    const cJSON *tree =
        slice_starts_json(text) ? json_parse_text(text, in->memory, &in->why) : numbers_read_list(in, text);
    in->json_texts++;
    bool is_read = tree && shape_read_json(in, tree, shape);
    in->json_texts--;
    return is_read;
}

/* The short form goes first, being the most common by far. No text is both. */
bool shape_read_text(reading *in, slice text, shape_input *shape) {
    return shape_read_short(in, text, shape) ||
           (is_foreign(slice_trim(text)) && read_foreign(in, slice_trim(text), shape));
}

bool shape_read_word(reading *in, slice text, shape_input *shape) {
    shape->id = (ident){0};
    if (slice_starts_with(text, "{"))
        return problem_set(&in->why, "a line of text takes short forms only, or WKT, but found JSON");
    if (!slice_starts_with(text, "\""))
        return shape_read_text(in, text, shape);
    const char *unquoted = line_read_text(in, text);
    return unquoted && shape_read_text(in, slice_of(unquoted), shape);
}

static bool read_only_word(reading *in, slice line, shape_input *shape) {
    slice first = line, second;
    line_next_word(&line, &first);
    if (!shape_read_word(in, first, shape))
        return false;
    if (line_next_word(&line, &second))
        return problem_set(&in->why, "expected one shape on the line, found \"%s\" after it",
                           excerpt_of(second).text);
    return true;
}

/* A foreign shape may have blanks, so it takes the whole line. */
bool shape_read_line(reading *in, slice line, shape_input *shape) {
    if (!shape_starts_with_type(line) && is_foreign(line))
        return read_foreign(in, line, shape);
    return read_only_word(in, line, shape);
}

bool shape_is_text(slice text) {
    text = slice_trim(text);
    if (slice_starts_with(text, "{") || shape_starts_with_type(text))
        return true;
    return wkt_starts_with_type(text) && wkt_end(text) == text.end;
}

bool shape_is_argument(const char *argument) {
    slice text = slice_trim(slice_of(argument));
    return argument[0] == '@' || shape_is_text(text) ||
           (strspn(argument, "[]+-.,0123456789eE \t") == strlen(argument) && is_foreign(text));
}

const cJSON *shape_value(const shape_input *shape, const char *key) {
    return shape->part && names_equal(key, "part") ? shape->part : json_member(shape->keys, key);
}

void shape_settle_keys(arena *memory, shape_input *shape) {
    const cJSON *part = json_member(shape->keys, "part"),
                *properties = json_member(shape->keys, "properties");
    if (!isnan(number_or_nan(part))) {
        shape->part = part;
        shape->keys = object_without(memory, shape->keys, (const char *[]){"part", NULL});
    }
    if (cJSON_IsObject(properties))
        shape->keys = objects_joined(
            memory, object_without(memory, shape->keys, (const char *[]){"properties", NULL}), properties);
}
