#include "output/columns.h"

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
static void write_value(buffer *out, const answer_style *style, const answer_field *field,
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
        write_value(out, style, field, result);
    } else {
        answer_write_value(out, style, field, result);
        for (size_t i = start; i < out->length; i++)
            if (out->bytes[i] == ',')
                out->bytes[i] = style->separator;
    }
}

void columns_write_row(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count,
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
