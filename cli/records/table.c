/* Cuts a table into rows, and a row into cells. Those are read later, by whichever thread takes the row. */
#include "records/reader.h"

enum {
    SHORT_ROW_BYTES = 256 << 10 /* a longer one is measured again only when its text has doubled */
};

static const char *skip_padding(const char *at, const char *end, char delimiter) {
    while (at < end && (*at == ' ' || *at == '\t') && *at != delimiter)
        at++;
    return at;
}

/* Returns where the padding after the closing quote ends. */
static const char *read_quoted(csv_row *row, const char *start) {
    const char *end = row->rest.end, *quote = start;
    while ((quote = memchr(quote, '"', (size_t)(end - quote))) && quote + 1 < end && quote[1] == '"')
        quote += 2;
    row->cell = (slice){start, quote ? quote : end};

    row->status = quote ? CSV_IN_ROW : CSV_OPEN_QUOTE;
    return quote ? skip_padding(quote + 1, end, row->delimiter) : end;
}

bool csv_next(csv_row *row) {
    if (row->status != CSV_IN_ROW)
        return false;
    const char *end = row->rest.end, *at = skip_padding(row->rest.start, end, row->delimiter);
    row->is_quoted = at < end && *at == '"';
    if (row->is_quoted) {
        at = read_quoted(row, at + 1);
    } else {
        row->cell.start = at;
        while (at < end && *at != row->delimiter && !is_line_end(*at))
            at++;
        for (row->cell.end = at; row->cell.end > row->cell.start && is_blank(row->cell.end[-1]);)
            row->cell.end--;
    }
    row->count++;
    row->filled = row->cell.start < row->cell.end ? row->count : row->filled;
    if (row->status == CSV_IN_ROW && (at == end || is_line_end(*at)))
        row->status = CSV_ENDED;
    else if (row->status == CSV_IN_ROW && *at != row->delimiter)
        row->status = CSV_TEXT_AFTER_QUOTE;
    row->rest.start = at + (row->status == CSV_IN_ROW);
    return row->status <= CSV_ENDED;
}

csv_row csv_measure(slice text, char delimiter, size_t columns) {
    csv_row row = {.rest = text, .delimiter = delimiter};
    while (row.filled <= columns && csv_next(&row))
        continue;
    if ((row.status != CSV_ENDED || row.filled > columns) &&
        slice_has_any((slice){text.start, row.rest.start}, "\r\n"))
        row.status = CSV_OPEN_QUOTE;
    while (csv_next(&row))
        continue;
    return row;
}

char *csv_text(const csv_row *row, arena *memory) {
    char *text = arena_text(memory, row->cell), *to = row->is_quoted ? strchr(text, '"') : NULL;
    for (const char *from = to; to && (*to = *from); to++)
        from += *from == '"' && from[1] == '"' ? 2 : 1;
    return text;
}

csv_row text_row(reader *file, size_t from, char delimiter, size_t columns) {
    text_find(file, from, "\r\n");
    for (;;) {
        size_t length = text_length(file);
        csv_row row = csv_measure(text_part(file, from, length), delimiter, columns);
        if (row.rest.start < row.rest.end || file->has_met_end || length > MAX_RECORD_BYTES)
            return row;
        text_has(file, length > MAX_RECORD_BYTES / 2 ? MAX_RECORD_BYTES
                       : length > SHORT_ROW_BYTES    ? 2 * length
                                                     : length);
    }
}

const char *cell_decimal_mark(slice cell) {
    cell = slice_trim(cell);
    const char *mark = cell.start + (slice_starts_with(cell, "-") || slice_starts_with(cell, "+"));
    while (mark < cell.end && is_digit(*mark))
        mark++;
    double number;
    bool has_mark = cell.end - mark >= 2 && (*mark == '.' || *mark == ',') && is_digit(mark[1]);
    slice decimals = {mark + has_mark, cell.end};
    return has_mark && !memchr(decimals.start, '.', slice_length(decimals)) && decimal_read(decimals, &number)
               ? mark
               : NULL;
}

typedef struct table_reader {
    reader *file;
    const table *header;
    slice header_text; /* files that were joined have one each */
    char decimal_mark; /* the first that a number has had, or 0 */
    size_t mark_line;
    bool is_in_doubt; /* each such number so far could be a count of thousands */
} table_reader;

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static size_t count_numbers(slice text, char delimiter) {
    size_t count = 0;
    for (csv_row row = {.rest = text, .delimiter = delimiter}; csv_next(&row);)
        count += decimal_read(row.cell, &(double){0}) || cell_decimal_mark(row.cell);
    return count;
}

/* A `#` may also start an id or a colour, or a spreadsheet's #N/A, #REF! or #### in the place of a number. */
static bool is_comment(const table *header, const char *text, const csv_row *row) {
    bool fits =
        row->status == CSV_ENDED && row->count >= header->named && row->filled <= header->columns.count;
    bool is_lost_number = (text[1] == '#' && text[2] == '#') ||
                          (is_capital(text[1]) && (is_capital(text[2]) || text[2] == '/'));
    const column *first = header->columns.items;
    bool holds_text = first->role <= COLUMN_TEXT && (first->key == KEY_UNKNOWN || first->key == KEY_ID);
    if (*text == '#' && !fits && holds_text && !is_blank(text[1])) /* such as #1 Pizza, Inc,3,4 */
        return count_numbers((slice){text, row->rest.start}, header->delimiter) < 2;
    return *text == '#' && (!fits || (!holds_text && !is_lost_number));
}

/* Where a point is the decimal mark, a spreadsheet writes 1,234 between tabs, but never between semicolons.
 */
static bool may_group_thousands(const table *header, const csv_row *row, const char *mark) {
    const char *first = row->cell.start + !is_digit(*row->cell.start);
    key_id key = header->columns.items[row->count - 1].key;
    return header->delimiter == '\t' && *mark == ',' && first < mark && mark - first <= 3 && *first != '0' &&
           row->cell.end - mark == 4 && key != KEY_LON && key != KEY_LAT;
}

/* With both marks in one table, either may group thousands. Returns a number with the other mark, if any. */
static slice find_other_mark(table_reader *rows, slice text) {
    csv_row row = {.rest = text, .delimiter = rows->header->delimiter};
    bool may_have = rows->is_in_doubt || slice_has_any(text, rows->decimal_mark == '.' ? ","
                                                             : rows->decimal_mark      ? "."
                                                                                       : ".,");
    while (may_have && csv_next(&row) && row.count <= rows->header->columns.count) {
        const char *mark = rows->header->columns.items[row.count - 1].role >= COLUMN_NUMBER
                               ? cell_decimal_mark(row.cell)
                               : NULL;
        if (mark && rows->decimal_mark && *mark != rows->decimal_mark)
            return row.cell;
        if (mark && !rows->decimal_mark) {
            rows->decimal_mark = *mark;
            rows->mark_line = rows->file->where.line;
            rows->is_in_doubt = true;
        }
        rows->is_in_doubt &= !mark || may_group_thousands(rows->header, &row, mark);
    }
    return (slice){0};
}

static void take_row(table_reader *rows, size_t length) {
    slice text = text_part(rows->file, 0, length), rest = text;
    while (rest.start < rest.end &&
           (is_blank(*rest.start) || *rest.start == rows->header->delimiter || *rest.start == '"'))
        rest.start++;
    if (rest.start == rest.end || slices_equal(slice_trim(text), rows->header_text))
        return;
    slice other = rows->header->allows_decimal_commas ? find_other_mark(rows, text) : (slice){0};
    if (other.start)
        emit_fault(rows->file, RECORD_BAD,
                   "\"%s\" has another decimal mark than a number on line %zu, so one may group thousands; "
                   "write all numbers with the same, and without thousands separators",
                   SHOWN(other), rows->mark_line);
    else
        emit(rows->file, &(record){.kind = RECORD_ROW, .header = rows->header}, length);
}

/* Returns its length. One with a fault is dropped to the end of its first line. */
static size_t take_measured_row(table_reader *rows) {
    reader *file = rows->file;
    size_t first_line = text_find(file, 0, "\r\n");
    csv_row row = text_row(file, 0, rows->header->delimiter, rows->header->columns.count);
    slice text = {text_part(file, 0, 0).start, row.rest.start};
    if (slice_length(text) > MAX_RECORD_BYTES)
        return slice_length(text);
    if (is_comment(rows->header, text.start + strspn(text.start, " "), &row))
        return first_line;
    if (row.status == CSV_ENDED)
        take_row(rows, slice_length(text));
    else if (row.status == CSV_OPEN_QUOTE)
        emit_fault(file, RECORD_BAD, "a quote in this row is not closed");
    else
        emit_fault(file, RECORD_BAD,
                   "cell %zu goes on after its closing quote; write a quote inside quotes twice", row.count);
    return row.status == CSV_ENDED ? slice_length(text) : first_line;
}

static void read_rows(reader *file, size_t length, const table *header) {
    table_reader rows = {file, header,
                         .header_text =
                             slice_of(arena_text(file->in->memory, slice_trim(text_part(file, 0, length))))};
    for (text_pass(file, length); text_skip(file, false);) {
        length = text_find(file, 0, "\r\n\"#");
        bool is_simple =
            length > MAX_RECORD_BYTES || (text_at(file, length) != '"' && text_at(file, length) != '#');
        if ((length = is_simple ? length : take_measured_row(&rows)) > MAX_RECORD_BYTES) {
            emit_fault(file, RECORD_STRAY,
                       "the row " TOO_LARGE ", or a quote in it is not closed; the rest is not read");
            return;
        }
        if (is_simple)
            take_row(&rows, length);
        (is_simple ? text_advance : text_pass)(file, length);
    }
    if (!rows.is_in_doubt)
        return;
    file->where.line = rows.mark_line;
    emit_fault(file, RECORD_STRAY,
               "the commas of this table were read as decimal marks, but may all group thousands; write "
               "decimal points, and no thousands separators");
}

void read_table(reader *file, size_t length, char delimiter) {
    TRY (file->in)
        read_rows(file, length,
                  header_read(file->in, text_part(file, 0, length), delimiter, file->what.content));
    else
        emit_fault(file, RECORD_STRAY, "%s", file->in->why.cause);
}
