/* Writes a row as JSON. The one cell that could be misread is a number such as 1,234 or 1.234, whose mark may
 * group thousands. It is taken for a decimal mark only where the rest of the table agrees. */
#include <math.h>

#include "base/decimal.h"
#include "records/json_grammar.h"
#include "records/table.h"
#include "shape/read.h"

/* Leaves bytes that are not UTF-8 as they are, for the JSON reader to refuse. */
static void add_string(buffer *out, csv_cell cell) {
    buffer_add_char(out, '"');
    for (const char *at = cell.text.start; at < cell.text.end; at++) {
        if ((unsigned char)*at < ' ') {
            buffer_printf(out, "\\u%04x", (unsigned)*at);
            continue;
        }
        if (*at == '"' || *at == '\\')
            buffer_add_char(out, '\\');
        buffer_add_char(out, *at);
        at += *at == '"' && cell.is_quoted;
    }
    buffer_add_char(out, '"');
}

static void add_key(buffer *out, const char *key) {
    if (out->bytes[out->length - 1] != '{')
        buffer_add_char(out, ',');
    add_string(out, (csv_cell){slice_of(key), false});
    buffer_add_char(out, ':');
}

static bool may_group_thousands(slice number, const char *mark) {
    const char *first = number.start + (*number.start == '-' || *number.start == '+');
    return mark > first && mark - first <= 3 && *first != '0' && number.end - mark == 4 &&
           is_digit(mark[2]) && is_digit(mark[3]);
}

static void note_line(size_t *first, size_t line) {
    *first = *first ? *first : line;
}

/* `mark` is the one point or comma of a number. */
static bool check_mark(table *reader, slice number, const char *mark, size_t line, problem *why) {
    number_style *style = &reader->style;
    bool is_comma = *mark == ',', is_doubtful = may_group_thousands(number, mark);
    size_t other = is_comma ? style->point : style->comma;
    size_t other_in_doubt = is_comma ? style->point_or_thousands : style->comma_or_thousands;
    bool is_usual = !is_comma || style->comma || reader->header.delimiter == ';';
    if (is_doubtful && (other || other_in_doubt || !is_usual))
        return problem_set(why,
                           "\"%s\" may be a decimal or a thousand times that; write numbers without "
                           "thousands separators, and all with the same decimal mark",
                           excerpt_of(number).text);
    if (other_in_doubt && !other)
        return problem_set(
            why,
            "\"%s\" has a decimal %s, so the %s on line %zu may group thousands; write numbers "
            "without thousands separators",
            excerpt_of(number).text, is_comma ? "comma" : "point", is_comma ? "point" : "comma",
            other_in_doubt);
    if (is_doubtful)
        note_line(is_comma ? &style->comma_or_thousands : &style->point_or_thousands, line);
    else
        note_line(is_comma ? &style->comma : &style->point, line);
    return true;
}

/* What is no number is passed on as it is, for the reader of shapes to refuse if it needs it. */
static bool add_number(table *reader, csv_cell cell, size_t line, buffer *out, problem *why) {
    slice text = slice_trim(cell.text);
    const char *mark = text.start + (slice_starts_with(text, "-") || slice_starts_with(text, "+"));
    while (mark < text.end && is_digit(*mark))
        mark++;
    size_t start = out->length + 1;
    add_string(out, (csv_cell){text, cell.is_quoted});
    bool has_mark = mark < text.end && (*mark == ',' || *mark == '.');
    char *written = out->bytes + start + (mark - text.start);
    double number;
    if (has_mark)
        *written = '.';
    if (!decimal_read((slice){out->bytes + start, out->bytes + out->length - 1}, &number)) {
        if (has_mark)
            *written = *mark;
        return true;
    }
    if (isnan(reader->first_number))
        reader->first_number = number;
    return !has_mark || check_mark(reader, text, mark, line, why);
}

static bool is_json(slice text) {
    return slice_starts_json(text) || slice_is_name(text, "null");
}

static bool add_json(csv_cell cell, buffer *out, problem *why) {
    bool needs_brackets = !is_json(slice_trim(cell.text));
    size_t start = out->length;
    buffer_add_text(out, needs_brackets ? "[" : "");
    csv_add_cell(out, cell);
    buffer_add_text(out, needs_brackets ? "]" : "");
    return json_check_text((slice){out->bytes + start, out->bytes + out->length}, why);
}

/* A column such as `points` or `holes` may hold something else, so bare text is a list only if it reads as
 * one. */
static void add_bare_list(csv_cell cell, buffer *out) {
    size_t start = out->length;
    problem ignored;
    if (memchr(cell.text.start, ',', slice_length(cell.text)) && add_json(cell, out, &ignored))
        return;
    out->length = start;
    add_string(out, cell);
}

static bool add_value(table *reader, const column *of, csv_cell cell, size_t line, buffer *out,
                      problem *why) {
    slice text = slice_trim(cell.text);
    bool is_expected = of->group == GROUP_EXPECT;
    if (((of->role == COLUMN_LIST || of->role == COLUMN_SHAPE) && is_json(text)) ||
        (is_expected && slice_is_name(text, "null")))
        return add_json(cell, out, why);
    if (of->role == COLUMN_NUMBER || of->role == COLUMN_OPTIONAL_NUMBER)
        return add_number(reader, cell, line, out, why);
    if (of->role == COLUMN_LIST)
        add_bare_list(cell, out);
    else
        add_string(out, cell);
    return true;
}

static bool is_empty(const table *reader, size_t index) {
    return index >= reader->row.filled || slice_length(reader->row.cells[index].text) == 0;
}

static bool names_its_shape(const table *reader, size_t group) {
    for (size_t i = 0; i < reader->header.count; i++) {
        const column *of = &reader->header.columns[i];
        if (of->group == group && !is_empty(reader, i) &&
            (of->role == COLUMN_TYPE ||
             (of->role == COLUMN_SHAPE && shape_is_text(reader->row.cells[i].text))))
            return true;
    }
    return false;
}

/* Whether the row has no number, list or shape. A GIS writes a feature without geometry so. */
static bool has_only_text(const table *reader) {
    for (size_t i = 0; i < reader->header.count; i++)
        if (reader->header.columns[i].role > COLUMN_TYPE && !is_empty(reader, i))
            return false;
    return true;
}

/* An empty cell is a key left out, unless that would make another shape, such as a point of a circle. */
static bool counts_if_empty(const table *reader, const column *of) {
    if (of->role == COLUMN_SHAPE)
        return strlen(of->key) > 1 && has_only_text(reader); /* not the a or b of a pair */
    return of->role == COLUMN_NUMBER && !names_its_shape(reader, of->group);
}

static bool add_members(table *reader, size_t group, size_t line, buffer *out, problem *why) {
    for (size_t i = 0; i < reader->header.count; i++) {
        const column *of = &reader->header.columns[i];
        bool has_value = of->group == group && !is_empty(reader, i);
        if (has_value) {
            add_key(out, of->key);
            if (!add_value(reader, of, reader->row.cells[i], line, out, why))
                return problem_in_key(why, of->title);
        } else if (of->group == group && counts_if_empty(reader, of)) {
            add_key(out, of->key);
            buffer_add_text(out, "\"\"");
        }
    }
    return true;
}

static bool has_values(const table *reader, size_t group) {
    for (size_t i = 0; i < reader->header.count; i++)
        if (reader->header.columns[i].group == group && !is_empty(reader, i))
            return true;
    return false;
}

bool table_write_row(table *reader, size_t line, buffer *out, problem *why) {
    reader->first_number = NAN;
    buffer_clear(out);
    buffer_add_char(out, '{');
    if (!add_members(reader, GROUP_RECORD, line, out, why))
        return false;
    for (size_t group = GROUP_A; group < GROUP_COUNT; group++) {
        if (!has_values(reader, group))
            continue;
        add_key(out, column_groups[group]);
        buffer_add_char(out, '{');
        if (!add_members(reader, group, line, out, why))
            return false;
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, '}');
    return true;
}
