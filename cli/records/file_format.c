#include "records/file_format.h"

#include "base/decimal.h"
#include "records/table_header.h"

enum {
    MAX_TITLE_LINES = 30,
    MAX_HEADER_BYTES = 1 << 20, /* with the titles */
};

typedef struct search {
    slice rest;
    bool is_all_text, needs_text;
    bool holds_pairs;
    char delimiters[sizeof "\n" DELIMITERS]; /* to try */
} search;

static bool starts_structure(slice line) {
    if (slice_take_mark(&line, '[')) /* "[draft]" is no list */
        return line.start == line.end || !is_letter(*line.start) || strchr("ntfN", *line.start);
    return line.start < line.end && *line.start && strchr("{<\x1E", *line.start);
}

/* "Circle: the movie" and "Exported: 2026-01-02" are titles; "cirle:0,0,1" is not. Pairs may be bare numbers.
 */
static bool starts_shape(const search *look, slice text) {
    bool is_known = shape_starts_with_type(text), is_wkt = wkt_starts_with_type(text);
    bool has_type = slice_length(slice_take_letters(&text)) > 0;
    if (has_type ? !slice_take_mark(&text, ':') : !look->holds_pairs)
        return is_wkt;
    double number;
    const char *end = decimal_scan(text, &number);
    return is_known ? slice_length(slice_take_letters(&text)) < 2 : end && end < text.end && *end == ',';
}

/* Whether a word of the line is written as a shape. One in a cell, after a delimiter, is not. */
static bool has_shape(const search *look, slice line) {
    for (const char *at = line.start; at < line.end; at++)
        if ((at == line.start || is_blank(at[-1])) && !is_blank(*at) &&
            starts_shape(look, (slice){at + (*at == '"'), line.end}))
            return true;
    return false;
}

/* How many cells are numbers or shapes. */
static size_t count_values(slice line, char delimiter) {
    size_t count = 0;
    double number;
    for (csv_row row = {.rest = line, .delimiter = delimiter}; csv_next(&row);)
        count += decimal_read(row.cell, &number) || cell_decimal_mark(row.cell) ||
                 wkt_starts_with_type(row.cell) || shape_starts_with_type(row.cell);
    return count;
}

static bool is_row_of_numbers(slice line) {
    double number;
    const char *end = decimal_scan(line, &number);
    return end && end < line.end && strchr(" \t,", *end) &&
           slice_length(line) <= strspn(line.start, "0123456789+-.eE \t,");
}

/* Cuts off the next line that is not blank, with its padding; or nothing at the end. Of a line that starts a
 * structure, which may be the whole file, two characters are enough. */
static slice next_line(search *look) {
    slice filled = slice_trim_start(look->rest), line = {filled.start, filled.start};
    while (line.start > look->rest.start && !is_line_end(line.start[-1]))
        line.start--;
    while (line.end < filled.end && !is_line_end(*line.end) &&
           (line.end != filled.start + 2 || !starts_structure((slice){filled.start, line.end})))
        line.end++;
    look->needs_text |= line.end == filled.end && !look->is_all_text &&
                        !(line.end == filled.start + 2 && starts_structure(filled));
    look->rest.start = line.end;
    return filled.start < filled.end ? line : filled;
}

static csv_row measure(search *look, const char *start, char delimiter) {
    csv_row row = csv_measure((slice){start, look->rest.end}, delimiter, MAX_COLUMNS);
    look->needs_text |= row.rest.start == look->rest.end && !look->is_all_text;
    return row;
}

/* Takes the line at `start` for a header, with the delimiter that gives the most cells of those that fit. */
static file_format try_header(search *look, const char *start) {
    file_format best = {0};
    size_t most = 0;
    for (const char *tried = look->delimiters; *tried; tried++) {
        csv_row row = measure(look, start, *tried);
        slice text = {start, row.rest.start};
        if (row.count > most && is_header(text, *tried)) {
            most = row.count;
            best = (file_format){FORMAT_TABLE, text, *tried, NULL};
        }
    }
    return best;
}

/* NumPy starts a header with `#`, and people call a column so. Above anything but a row, it is a comment. */
static file_format try_comment(search *look, slice line) {
    search in_line = *look, below = *look;
    in_line.rest.end = line.end;
    bool is_column =
        slice_length(line) > 1 && slice_has_any((slice){line.start + 1, line.start + 2}, DELIMITERS);
    file_format table = try_header(&in_line, line.start + !is_column);
    if (!table.kind || table.delimiter == '\n')
        return (file_format){0};
    slice next = slice_trim(next_line(&below));
    bool is_row = next.start < next.end && !starts_structure(next) && *next.start != '#' &&
                  (is_column || !has_shape(&(search){0}, next)) && !is_header(next, table.delimiter) &&
                  measure(&below, next.start, table.delimiter).count ==
                      measure(&below, table.header.start, table.delimiter).count;
    look->needs_text |= below.needs_text;
    return is_row ? table : (file_format){0};
}

/* Excel's `sep=;`. A tab has been trimmed off. */
static void note_delimiter(search *look, slice line) {
    slice_take_mark(&line, '"');
    if (slice_take_name(&line, "sep") && slice_take_mark(&line, '=')) {
        char told = (char)(line.start < line.end ? *line.start : '\t');
        if (told && strchr(DELIMITERS, told))
            memcpy(look->delimiters, (char[]){told, '\0'}, 2);
    }
}

/* A line as wide as the header, with two numbers or shapes in it, is no title. */
static file_format with_lost_row(search above, file_format table) {
    size_t width = csv_measure(table.header, table.delimiter, MAX_COLUMNS).count;
    above.rest.end = table.header.start;
    while (above.rest.start < above.rest.end && !table.lost_row) {
        slice line = next_line(&above);
        if (!slice_starts_with(line, "#") && csv_measure(line, table.delimiter, width).count == width &&
            count_values(line, table.delimiter) >= 2)
            table.lost_row = line.start;
    }
    return table;
}

/* FORMAT_UNDECIDED for a title. `title` is the likeliest header among those above, or empty. */
static file_format judge_line(search *look, slice padded, slice title, bool answers_at_once) {
    slice line = slice_trim(padded);
    if (*line.start == '#')
        return try_comment(look, line);
    bool is_structure = starts_structure(line), is_first = title.start == title.end;
    if (!is_structure && has_shape(look, line))
        return (file_format){.kind = FORMAT_SERIES};
    if (memchr(line.start, '\0', slice_length(line)))
        return (file_format){.kind = FORMAT_BINARY};
    if (is_structure)
        return (file_format){.kind = *line.start == '<' && is_first ? FORMAT_XML : FORMAT_SERIES};
    if (is_row_of_numbers(line))
        return (file_format){.kind = slice_has_any(title, DELIMITERS) ? FORMAT_UNKNOWN : FORMAT_SERIES,
                             .header = title};
    if (answers_at_once && is_first && !slice_has_any(line, DELIMITERS "="))
        return (file_format){.kind = FORMAT_BAD_PAIR, .header = line};
    file_format table = try_header(look, padded.start);
    note_delimiter(look, line);
    return table;
}

file_format file_format_of(const text_file *file, record_content content) {
    slice rest = text_rest(file), title = {rest.start, rest.start};
    bool is_enough = slice_length(rest) > MAX_HEADER_BYTES;
    search start = {{rest.start, is_enough ? rest.start + MAX_HEADER_BYTES : rest.end},
                    .is_all_text = file->has_ended || is_enough,
                    .holds_pairs = content == HOLDS_PAIRS,
                    .delimiters = "\n" DELIMITERS};
    search look = start;
    for (size_t titles = 0; titles <= MAX_TITLE_LINES; titles++) {
        slice line = next_line(&look);
        if (is_enough && line.end == look.rest.end) /* too long a line for a title or a header */
            return (file_format){.kind = FORMAT_SERIES};
        if (line.start == line.end || look.needs_text)
            break;
        file_format found = judge_line(&look, line, title, look.holds_pairs && !file->is_regular);
        if (look.needs_text)
            break;
        found.header = found.kind == FORMAT_SERIES ? title : found.header;
        if (found.kind)
            return found.kind == FORMAT_TABLE ? with_lost_row(start, found) : found;
        if (titles == 0 && *slice_trim(line).start == '#')
            return (file_format){.kind = FORMAT_COMMENT, .header = line};
        if (titles == 0 || (!slice_has_any(title, DELIMITERS) && slice_has_any(line, DELIMITERS)))
            title = slice_trim(line);
    }
    return (file_format){.kind = look.needs_text           ? FORMAT_UNDECIDED
                                 : title.start < title.end ? FORMAT_UNKNOWN
                                                           : FORMAT_SERIES,
                         .header = title};
}
