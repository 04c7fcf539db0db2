#include "output/answer.h"

#include "output/json_out.h"
#include "output/number.h"
#include "output/shape_out.h"

void answer_write_text_id(buffer *out, ident id) {
    const char *end = id.text;
    while (!starts_with_invisible(end) && *end != ' ' && *end != '"' && *end != '\'')
        end++;
    if (*end == '\0' && end > id.text)
        buffer_add(out, id.text, (size_t)(end - id.text));
    else
        json_write_string(out, id.text);
}

/* Only a kept key may need escapes. */
static void write_key(buffer *out, const answer_style *style, const char *key) {
    if (!style->json && key[1] == '\0')
        buffer_add_char(out, key[0]);
    else if (style->json || strchr(key, '='))
        json_write_string(out, key);
    else
        answer_write_text_id(out, (ident){key, false});
}

void answer_write_ids(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count) {
    for (size_t i = 0; i < id_count; i++) {
        if (!ids[i].id.text)
            continue;
        if (!style->json)
            buffer_add_char(out, ' ');
        write_key(out, style, ids[i].key);
        if (style->json) {
            buffer_add_char(out, ':');
            json_write_id(out, ids[i].id);
            buffer_add_char(out, ',');
        } else {
            buffer_add_char(out, '=');
            answer_write_text_id(out, ids[i].id);
        }
    }
}

static int decimals_for(const answer_style *style, const answer_field *field, field_value value,
                        double scale) {
    int decimals = UNIT_DECIMALS;
    if (field->rounding == ROUND_LENGTH)
        decimals = number_decimals(scale, LENGTH_DIGITS);
    else if (field->rounding == ROUND_RATIO)
        decimals = number_decimals(value.numbers[0], RATIO_DIGITS);
    return decimals < style->precision ? decimals : style->precision;
}

static void write_list(buffer *out, const double *numbers, size_t count, int decimals) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            buffer_add_char(out, ',');
        number_write(out, numbers[i], decimals);
    }
}

static void write_json_point(buffer *out, const double *numbers, size_t size, int decimals) {
    buffer_add_char(out, '[');
    write_list(out, numbers, size, decimals);
    buffer_add_char(out, ']');
}

static void write_json_rect(buffer *out, const double *numbers, int decimals) {
    static const char keys[4][6] = {"{\"x\":", ",\"y\":", ",\"w\":", ",\"h\":"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        buffer_add(out, keys[i], sizeof keys[i] - 1);
        number_write(out, numbers[i], decimals);
    }
    buffer_add_char(out, '}');
}

static void write_json_points(buffer *out, field_value value, size_t size, int decimals) {
    buffer_add_char(out, '[');
    for (size_t i = 0; i < value.count; i += size) {
        if (i > 0)
            buffer_add_char(out, ',');
        write_json_point(out, value.numbers + i, size, decimals);
    }
    buffer_add_char(out, ']');
}

static void write_path(buffer *out, const answer_style *style, const collide_path *path, int decimals) {
    buffer_add_text(out, style->json ? "\"" : "");
    path_write(out, path, decimals, ',');
    buffer_add_text(out, style->json ? "\"" : "");
}

void answer_write_value(buffer *out, const answer_style *style, const answer_field *field,
                        const collide_result *result) {
    if (field->layout == LAYOUT_SHAPE) {
        (style->json ? json_write_id : answer_write_text_id)(out, style->floor);
        return;
    }
    field_value value = field_get(field, result);
    if (value.name) {
        if (style->json && field->layout != LAYOUT_FLAG)
            json_write_string(out, value.name);
        else
            buffer_add_text(out, value.name);
        return;
    }
    int decimals = decimals_for(style, field, value, result->scale);
    if (value.path)
        write_path(out, style, value.path, decimals);
    else if (!style->json || field->layout == LAYOUT_NUMBER)
        write_list(out, value.numbers, value.count, decimals);
    else if (field->layout == LAYOUT_POINT)
        write_json_point(out, value.numbers, 2, decimals);
    else if (field->layout == LAYOUT_RECT)
        write_json_rect(out, value.numbers, decimals);
    else
        write_json_points(out, value, field_point_size(field), decimals);
}

/* The letters that end the names of the field's columns; empty if it has only one. */
static const char *components_of(const answer_field *field) {
    if (field->layout == LAYOUT_RECT)
        return "xywh";
    return field->layout == LAYOUT_POINT ? "xy" : "";
}

const answer_field *column_field(const char *name) {
    const char *bar = strrchr(name, '_');
    const answer_field *field = bar && strlen(bar) == 2 ? field_named((slice){name, bar}) : NULL;
    return field && strchr(components_of(field), bar[1]) ? field : field_named(slice_of(name));
}

/* Returns the number of bytes that it took. Other controls are spelt as in JSON, as a terminal would obey
 * them. */
static size_t write_character(buffer *out, char separator, slice rest) {
    static const char special[] = "\t\n\r\\", letters[] = "tnr\\";
    size_t length = utf8_length(rest);
    const char *known = strchr(special, *rest.start);
    unsigned char last = (unsigned char)rest.start[length == 2];
    if (length == 0)
        buffer_add_text(out, "\xEF\xBF\xBD");
    else if (known && separator == '\t')
        buffer_printf(out, "\\%c", letters[known - special]);
    else if (*rest.start == '"' && separator == ',')
        buffer_add_text(out, "\"\"");
    else if (!known && starts_with_invisible(rest.start) && last != 0xA0)
        buffer_printf(out, "\\u%04x", last);
    else
        buffer_add(out, rest.start, length);
    return length ? length : 1;
}

/* CSV is quoted as in RFC 4180. TSV never is, so that `cut` sees the cells that other readers do. */
static void write_cell(buffer *out, char separator, ident cell) {
    if (!cell.text)
        return;
    /* The quotes tell an empty text from a missing one, and keep padding. */
    slice rest = slice_of(cell.text);
    bool is_quoted = separator == ',' && (rest.start == rest.end || strpbrk(cell.text, ",\"\t\r\n") ||
                                          cell.text[0] == ' ' || rest.end[-1] == ' ');
    if (is_quoted)
        buffer_add_char(out, '"');
    if (!cell.is_number && strspn(cell.text, "=+-@\t\r") > 0)
        buffer_add_char(out, '\''); /* a spreadsheet would run it */
    if (separator == '\t' && cell.text[0] == '"')
        buffer_add_char(out, '\\');
    while (rest.start < rest.end)
        rest.start += write_character(out, separator, rest);
    if (is_quoted)
        buffer_add_char(out, '"');
}

void columns_print_header(const answer_style *style, const answer_id *ids, size_t id_count) {
    char separator = style->separator;
    if (!separator)
        return;
    buffer out = {0};
    if (style->file)
        buffer_printf(&out, "file%c", separator);
    buffer_printf(&out, "hit%crelation", separator);
    for (size_t i = 0; i < id_count; i++) {
        buffer_add_char(&out, separator);
        write_cell(&out, separator, (ident){ids[i].key, false});
    }
    for (const answer_field *field = answer_fields; field < answer_fields + COUNT_OF(answer_fields);
         field++) {
        if (!(field->bit & style->fields))
            continue;
        const char *component = components_of(field);
        if (!*component)
            buffer_printf(&out, "%c%s", separator, field->name.text);
        for (; *component; component++)
            buffer_printf(&out, "%c%s_%c", separator, field->name.text, *component);
    }
    if (style->has_error_column)
        buffer_printf(&out, "%cerror", separator);
    buffer_add_char(&out, '\n');
    buffer_print_and_free(&out);
}

/* A list of points is one cell, as JSON has it; path data is one too. */
static void write_cell_value(buffer *out, const answer_style *style, const answer_field *field,
                             const collide_result *result) {
    field_value value = field_get(field, result);
    if (value.name || field->layout == LAYOUT_NUMBER) {
        answer_write_value(out, style, field, result);
        return;
    }
    answer_style inner = {.json = !value.path, .precision = style->precision};
    const char *quote = style->separator == ',' ? "\"" : "";
    buffer_add_text(out, quote);
    answer_write_value(out, &inner, field, result);
    buffer_add_text(out, quote);
}

static void write_field(buffer *out, const answer_style *style, const answer_field *field,
                        const collide_result *result) {
    size_t components = strlen(components_of(field));
    size_t start = out->length;
    if (!result || !field_is_in(field, result->fields)) {
        for (size_t i = 1; i < components; i++)
            buffer_add_char(out, style->separator);
    } else if (field->layout == LAYOUT_SHAPE) {
        write_cell(out, style->separator, style->floor);
    } else if (components == 0) {
        write_cell_value(out, style, field, result);
    } else {
        answer_write_value(out, style, field, result);
        for (size_t i = start; i < out->length; i++)
            if (out->bytes[i] == ',')
                out->bytes[i] = style->separator;
    }
}

/* Either `result` or `error` is NULL. */
static void columns_write_row(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count,
                              const collide_result *result, const char *error) {
    if (style->file) {
        write_cell(out, style->separator, (ident){style->file, false});
        buffer_add_char(out, style->separator);
    }
    write_field(out, style, &answer_fields[HIT_FIELD], result);
    buffer_add_char(out, style->separator);
    write_field(out, style, &answer_fields[RELATION_FIELD], result);
    for (size_t i = 0; i < id_count; i++) {
        buffer_add_char(out, style->separator);
        write_cell(out, style->separator, ids[i].id);
    }
    for (const answer_field *field = answer_fields; field < answer_fields + COUNT_OF(answer_fields);
         field++) {
        if (field->bit & style->fields) {
            buffer_add_char(out, style->separator);
            write_field(out, style, field, result);
        }
    }
    if (style->has_error_column) {
        buffer_add_char(out, style->separator);
        write_cell(out, style->separator, (ident){error, false});
    }
    buffer_add_char(out, '\n');
}

/* Copies the whole word, which is quicker than copying its letters alone. */
static void write_field_name(buffer *out, const answer_field *field) {
    memcpy(buffer_reserve(out, sizeof field->name), field->name.text, sizeof field->name);
    out->length += field->name_length;
}

static void start_line(buffer *out, const answer_style *style) {
    if (style->json)
        buffer_add_char(out, '{');
    if (style->file && style->json) {
        answer_write_ids(out, style, &(answer_id){"file", {style->file, false}}, 1);
    } else if (style->file) {
        buffer_add_text(out, "file=");
        answer_write_text_id(out, (ident){style->file, false});
        buffer_add_char(out, ' ');
    }
}

void answer_write_count(buffer *out, const answer_style *style, size_t count) {
    if (style->file)
        start_line(out, style);
    buffer_printf(out, style->file && style->json ? "\"count\":%zu}\n" : "%zu\n", count);
}

void answer_write(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count,
                  const collide_result *result) {
    if (style->separator) {
        columns_write_row(out, style, ids, id_count, result, NULL);
        return;
    }
    start_line(out, style);
    if (style->json) {
        answer_write_ids(out, style, ids, id_count);
        buffer_add_text(out, result->hit ? "\"hit\":true,\"relation\":\"" : "\"hit\":false,\"relation\":\"");
        buffer_add_text(out, relation_names[result->relation]);
        buffer_add_char(out, '"');
    } else {
        buffer_add_text(out, result->hit ? "hit " : "miss ");
        buffer_add_text(out, relation_names[result->relation]);
        answer_write_ids(out, style, ids, id_count);
    }
    for (collide_fields left = style->fields & result->fields; left; left &= left - 1) {
        const answer_field *field = &answer_fields[VERDICT_FIELD_COUNT + __builtin_ctz(left)];
        if (style->json) {
            buffer_add_text(out, ",\"");
            write_field_name(out, field);
            buffer_add_text(out, "\":");
        } else {
            buffer_add_char(out, ' ');
            write_field_name(out, field);
            buffer_add_char(out, '=');
        }
        answer_write_value(out, style, field, result);
    }
    if (style->json)
        buffer_add_char(out, '}');
    buffer_add_char(out, '\n');
}

void answer_write_error(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count,
                        const problem *why) {
    buffer message = {0};
    problem_write(&message, why);
    if (style->separator) {
        columns_write_row(out, style, ids, id_count, NULL, buffer_text(&message));
        buffer_free(&message);
        return;
    }
    start_line(out, style);
    buffer_add_text(out, style->json ? "" : "error");
    answer_write_ids(out, style, ids, id_count);
    if (style->json) {
        buffer_add_text(out, "\"error\":");
        json_write_string(out, buffer_text(&message));
        buffer_add_text(out, "}\n");
    } else {
        buffer_printf(out, " %s\n", buffer_text(&message));
    }
    buffer_free(&message);
}
