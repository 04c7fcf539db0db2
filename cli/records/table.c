#include "records/table.h"

enum {
    SHORT_ROW_BYTES = 256 << 10 /* a longer one is measured again only when its text has doubled */
};

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* A `#` may also start an id or a colour, or a spreadsheet's #N/A, #REF! or #### in the place of a number. */
static bool is_comment(const table_header *header, const char *text, const csv_row *row) {
    bool fits = row->status == CSV_ENDED && row->count >= header->named && row->filled <= header->count;
    bool is_lost_number = (text[1] == '#' && text[2] == '#') ||
                          (is_capital(text[1]) && (is_capital(text[2]) || text[2] == '/'));
    const column *first = &header->columns[0];
    bool holds_text = first->role <= COLUMN_TEXT && (first->key == KEY_UNKNOWN || first->key == KEY_ID);
    return !fits || (!holds_text && !is_lost_number);
}

/* With both marks in one table, either may group thousands. Returns a number with the other mark, if any. */
static slice find_other_mark(table *rows, slice text, size_t line) {
    bool has_point = rows->decimal_mark != '.' && memchr(text.start, '.', slice_length(text));
    bool has_comma = rows->decimal_mark != ',' && memchr(text.start, ',', slice_length(text));
    csv_row row = {.rest = text, .delimiter = rows->header->delimiter};
    while ((has_point || has_comma) && csv_next(&row) && row.count <= rows->header->count) {
        const column *of = &rows->header->columns[row.count - 1];
        bool is_number = of->role == COLUMN_LAYOUT || of->role == COLUMN_NUMBER;
        const char *mark = is_number ? cell_decimal_mark(row.cell) : NULL;
        if (mark && rows->decimal_mark && *mark != rows->decimal_mark)
            return row.cell;
        if (mark && !rows->decimal_mark) {
            rows->decimal_mark = *mark;
            rows->mark_line = line;
        }
    }
    return (slice){0};
}

static bool holds_nothing(const table *rows, slice text) {
    if (slice_length(text) == slice_length(rows->header_text) &&
        memcmp(text.start, rows->header_text.start, slice_length(text)) == 0)
        return true;
    while (text.start < text.end &&
           (is_blank(*text.start) || *text.start == rows->header->delimiter || *text.start == '"'))
        text.start++;
    return text.start == text.end;
}

static outcome take_row(table *rows, text_file *file, slice text, record *next) {
    if (holds_nothing(rows, text))
        return MOVED_ON;
    slice other =
        header_allows_decimal_commas(rows->header) ? find_other_mark(rows, text, file->line) : (slice){0};
    if (other.start)
        return text_refuse(file, next, RECORD_BAD,
                           "\"%s\" has another decimal mark than a number on line %zu, so one may group "
                           "thousands; write all "
                           "numbers with the same, and without thousands separators",
                           excerpt_of(other).text, rows->mark_line);
    *next =
        (record){.kind = RECORD_ROW, .text = text, .where = {file->name, file->line}, .header = rows->header};
    return FOUND;
}

/* A row with a fault is dropped to the end of its first line. */
static outcome take_measured_row(table *rows, text_file *file, const char *line_end, record *next) {
    slice rest = text_rest(file);
    csv_row row = csv_measure(rest, rows->header->delimiter, rows->header->count);
    const char *first = rest.start + strspn(rest.start, " ");
    if (!text_sees(file, row.rest.start))
        return NEEDS_TEXT;
    outcome result = MOVED_ON;
    if (*first == '#' && is_comment(rows->header, first, &row))
        return text_advance(file, line_end);
    if (row.status == CSV_ENDED)
        result = take_row(rows, file, (slice){rest.start, row.rest.start}, next);
    else if (row.status == CSV_OPEN_QUOTE)
        result = text_refuse(file, next, RECORD_BAD, "a quote in this row is not closed");
    else
        result = text_refuse(file, next, RECORD_BAD,
                             "cell %zu goes on after its closing quote; write a quote inside quotes twice",
                             row.count);
    (row.rest.start > line_end ? text_pass : text_advance)(file, row.status == CSV_ENDED ? row.rest.start
                                                                                         : line_end);
    return result;
}

outcome table_step(table *rows, text_file *file, record *next) {
    if (!text_skip(file, false))
        return NEEDS_TEXT;
    slice rest = text_rest(file);
    size_t length = slice_length(rest);
    if (!file->has_ended && length > SHORT_ROW_BYTES && length < 2 * rows->unfinished &&
        length <= MAX_RECORD_BYTES)
        return NEEDS_TEXT;
    const char *stop = text_find(file, rest.start, "\r\n\"#");
    bool is_simple = *stop != '"' && *stop != '#';
    const char *line_end = is_simple ? stop : text_find(file, stop, "\r\n");
    outcome result = NEEDS_TEXT;
    if (text_sees(file, line_end) && !is_simple) {
        result = take_measured_row(rows, file, line_end, next);
    } else if (text_sees(file, line_end)) {
        result = take_row(rows, file, (slice){rest.start, line_end}, next);
        text_advance(file, line_end);
    }
    rows->unfinished = result == NEEDS_TEXT ? length : 0;
    if (result != NEEDS_TEXT || length <= MAX_RECORD_BYTES)
        return result;
    text_refuse(file, next, RECORD_STRAY,
                "the row " TOO_LARGE ", or a quote in it is not closed; the rest is not read");
    return text_abandon(file);
}
