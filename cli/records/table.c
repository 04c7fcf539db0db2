#include "records/table.h"

#include <stdlib.h>

#include "records/table_search.h"

enum {
    SHORT_ROW_BYTES = 256 << 10 /* a longer one is split again only when its text has doubled */
};

static size_t first_line_length(slice text) {
    return slice_length(slice_first_line(text));
}

static outcome refuse_table(table *reader, text_cursor *cursor, record *next, const problem *why) {
    reader->state = TABLE_REFUSED;
    return cursor_refuse(cursor, next, RECORD_STRAY, why);
}

static void explain_useless(slice header, record_content content, problem *why) {
    header = slice_first_line(header);
    problem_set(why, "this seems to be a table, but its header \"%s\" %s", excerpt_of(header).text,
                content == HOLDS_PAIRS
                    ? "lacks the columns a and b"
                    : "names no shape; call the columns x,y or lon,lat or x,y,w,h or x,y,r "
                      "or xmin,ymin,xmax,ymax or wkt");
}

/* A title fills one cell. More may be data, of this table or of another. */
static void warn_of_rows_above(table *reader, text_cursor *cursor, slice above) {
    for (size_t line = cursor->line; above.start < above.end; line++) {
        slice text = slice_first_line(above);
        above.start = text.end + (text.end < above.end);
        size_t filled = 0;
        if (csv_split(&reader->row, text, true, reader->header.delimiter, MAX_COLUMNS) == CSV_ROW)
            for (size_t i = 0; i < csv_kept_cells(&reader->row); i++)
                filled += slice_length(reader->row.cells[i].text) > 0;
        if (filled > 1 && *text.start != '#') {
            report_warning(&cursor->warnings, (place){cursor->name, line},
                           "the rows above the header are taken for a title, and not read");
            return;
        }
    }
}

/* Where semicolons part the cells, a point often groups thousands. */
static outcome end_table(table *reader, text_cursor *cursor) {
    const number_style *style = &reader->style;
    if (reader->header.delimiter == ';' && style->point_or_thousands && !style->point && !style->comma)
        report_warning(
            &cursor->warnings, (place){cursor->name, style->point_or_thousands},
            "numbers such as 1.234 are read as decimals; if the point groups thousands, remove it");
    reader->state = TABLE_ENDED;
    return MOVED_ON;
}

static outcome seek_header(table *reader, text_cursor *cursor, record_content content, record *next) {
    slice rest = cursor_rest(cursor), header;
    problem why;
    switch (header_find(rest, cursor->from.has_ended, &reader->row, &header, &reader->header.delimiter)) {
    case HEADER_NEEDS_TEXT:
        return NEEDS_TEXT;
    case HEADER_MAY_FOLLOW:
        reader->state = BELOW_TITLE;
        return NEEDS_TEXT;
    case HEADER_NOT_HERE:
        return cursor_pass(cursor, first_line_length(rest) + (first_line_length(rest) < slice_length(rest)));
    case NO_HEADER:
        reader->state = NOT_A_TABLE;
        return MOVED_ON;
    case HEADER_OF_NO_USE:
        cursor_pass(cursor, (size_t)(header.start - rest.start));
        explain_useless(header, content, &why);
        return refuse_table(reader, cursor, next, &why);
    case NO_TEXT:
        problem_set(&why, "this seems to be a binary file, which is not read");
        return refuse_table(reader, cursor, next, &why);
    default:
        warn_of_rows_above(reader, cursor, (slice){rest.start, header.start});
        cursor_pass(cursor, (size_t)(header.start - rest.start));
        csv_split(&reader->row, header, true, reader->header.delimiter, MAX_COLUMNS);
        if (!header_read(&reader->header, &reader->row, content, &reader->memory, &why))
            return refuse_table(reader, cursor, next, &why);
        reader->state = AMONG_ROWS;
        return cursor_pass(cursor, reader->row.length);
    }
}

/* Files that were joined have one each. */
static bool repeats_header(const table *reader) {
    const csv_row *row = &reader->row;
    for (size_t i = 0; i < row->filled && row->filled == reader->header.named; i++)
        if (slice_length(row->cells[i].text) &&
            !slice_is_name(row->cells[i].text, reader->header.columns[i].title))
            return false;
    return row->filled == reader->header.named && row->filled > 0 && is_header(row);
}

static bool check_row(const table *reader, csv_status status, problem *why) {
    const csv_row *row = &reader->row;
    const table_header *header = &reader->header;
    if (status == CSV_OPEN_QUOTE)
        return problem_set(why, "a quote in this row is not closed");
    if (status == CSV_TEXT_AFTER_QUOTE)
        return problem_set(why, "cell %zu goes on after its closing quote; write a quote inside quotes twice",
                           row->count);
    if (row->count >= header->named && row->filled <= header->count)
        return true;
    if (row->count == 1 && starts_code_fence(row->cells[0].text))
        return problem_set(why, NO_FENCES);
    bool is_long = row->count > header->named;
    size_t count = is_long ? row->filled : row->count;
    return problem_set(why, "the row has %zu cell%s, but the header has %zu%s", count, count == 1 ? "" : "s",
                       header->named, is_long ? "; a cell that holds the delimiter needs double quotes" : "");
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* A `#` may also start an id or a colour, or a spreadsheet's #N/A, #REF! or #### in the place of a number. */
static bool is_comment(const table *reader, slice rest, bool fits) {
    rest = slice_trim(rest);
    if (!slice_starts_with(rest, "#"))
        return false;
    bool is_lost_number =
        slice_starts_with(rest, "###") || (slice_length(rest) > 2 && is_capital(rest.start[1]) &&
                                           (is_capital(rest.start[2]) || rest.start[2] == '/'));
    return !fits || (reader->header.columns[0].role != COLUMN_TEXT && !is_lost_number);
}

static bool check_not_summary(table *reader, text_cursor *cursor, problem *why) {
    row_verdict verdict = sums_judge_row(&reader->sums, &reader->row, reader->first_number);
    if (verdict == ROW_IN_DOUBT)
        report_warning_once(
            &cursor->warnings, (place){cursor->name, cursor->line}, "summary row",
            "this row is labelled like a total or an average, but is read as data; if it is one, remove it");
    return verdict <= ROW_IN_DOUBT || problem_set(why, "this row holds the %s of the others; remove it",
                                                  verdict == ROW_OF_TOTALS ? "totals" : "averages");
}

static outcome read_row(table *reader, text_cursor *cursor, record *next) {
    slice rest = cursor_rest(cursor);
    size_t length = slice_length(rest);
    bool is_all_text = cursor->from.has_ended;
    if (length == 0 && is_all_text)
        return end_table(reader, cursor);
    if (!is_all_text && length > SHORT_ROW_BYTES && length < 2 * reader->unfinished &&
        length <= MAX_RECORD_BYTES)
        return NEEDS_TEXT;
    csv_status status =
        csv_split(&reader->row, rest, is_all_text, reader->header.delimiter, reader->header.count);
    if (status != CSV_ROW && !is_all_text && first_line_length(rest) == length)
        status = CSV_NEEDS_TEXT; /* a bad row is dropped to the end of its line */
    reader->unfinished = status == CSV_NEEDS_TEXT ? length : 0;
    problem why;
    if (status == CSV_NEEDS_TEXT && length <= MAX_RECORD_BYTES)
        return NEEDS_TEXT;
    if (status == CSV_NEEDS_TEXT) {
        problem_set(&why, "the row " TOO_LARGE ", or a quote in it is not closed; the rest is not read");
        return refuse_table(reader, cursor, next, &why);
    }
    bool fits = check_row(reader, status, &why);
    size_t used = status == CSV_ROW ? reader->row.length : first_line_length(rest);
    if (is_comment(reader, (slice){rest.start, rest.start + used}, fits))
        return cursor_pass(cursor, first_line_length(rest));
    if (status == CSV_ROW && (reader->row.filled == 0 || (fits && repeats_header(reader))))
        return cursor_pass(cursor, used);
    if (fits && table_write_row(reader, cursor->line, &cursor->made, &why) &&
        check_not_summary(reader, cursor, &why))
        *next = (record){.kind = RECORD_JSON,
                         .text = slice_of(buffer_text(&cursor->made)),
                         .where = {cursor->name, cursor->line}};
    else
        cursor_refuse(cursor, next, RECORD_BAD, &why);
    cursor_pass(cursor, used);
    return FOUND;
}

outcome table_step(table *reader, text_cursor *cursor, record_content content, record *next) {
    slice rest = cursor_rest(cursor);
    if (*rest.start == BOM[0] && !cursor_sees(cursor, strlen(BOM)) &&
        !memchr(rest.start, '\n', slice_length(rest)))
        return NEEDS_TEXT;
    if (slice_starts_with(rest, BOM) || *rest.start == DOS_END_OF_FILE) {
        cursor->at += *rest.start == DOS_END_OF_FILE ? 1 : strlen(BOM);
        return MOVED_ON;
    }
    return reader->state == AMONG_ROWS ? read_row(reader, cursor, next)
                                       : seek_header(reader, cursor, content, next);
}

void table_free(table *reader) {
    free(reader->row.cells);
    arena_free(&reader->memory);
}
