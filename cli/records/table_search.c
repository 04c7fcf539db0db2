#include "records/table_search.h"

#include "base/decimal.h"
#include "base/shape_types.h"
#include "records/table_header.h"
#include "shape/shape_wkt.h"

enum {
    MAX_TITLE_LINES = 30,
    MAX_HEADER_BYTES = 1 << 20, /* with the titles */
};

static bool is_separator(char c) {
    return is_blank(c) || c == ',' || c == ';' || c == '"';
}

static bool is_row_of_numbers(slice line) {
    size_t count = 0;
    for (double number; line.start < line.end; count++) {
        line.start = decimal_scan(line, &number);
        if (!line.start || (line.start < line.end && !is_separator(*line.start)))
            return false;
        while (line.start < line.end && is_separator(*line.start))
            line.start++;
    }
    return count >= 2;
}

const char *line_first_shape(slice line) {
    for (const char *at = line.start; at < line.end; at++) {
        slice rest = {at, line.end};
        if (!is_letter(*at) || (at > line.start && !is_separator(at[-1])))
            continue;
        const char *colon = shape_starts_with_type(rest) ? memchr(at, ':', slice_length(rest)) : NULL;
        slice value = slice_trim((slice){colon ? colon + 1 : line.end, line.end});
        bool is_prose = slice_length(value) >= 2 && is_letter(value.start[0]) && is_letter(value.start[1]);
        if (colon ? !is_prose : wkt_starts(rest))
            return at;
    }
    return NULL;
}

/* Whether the shape stands in a cell, where no reader of lines would find it. */
static bool is_in_cell(slice line, const char *shape) {
    shape -= shape > line.start && shape[-1] == '"';
    return shape > line.start && (shape[-1] == ',' || shape[-1] == ';');
}

static bool starts_structure(slice line) {
    return line.start < line.end && *line.start && strchr("{[<\x1E", *line.start);
}

typedef struct search {
    slice rest;
    bool is_all_text, needs_text;
    char told; /* the delimiter that a `sep=` line has given, or 0 */
    csv_row *row;
} search;

/* Cuts off the next line, trimmed. False if it is not all there, and matters. */
static bool next_line(search *look, slice *line) {
    slice whole = slice_first_line(look->rest);
    bool has_end = whole.end < look->rest.end;
    *line = slice_trim(whole);
    look->rest.start = whole.end + has_end;
    look->needs_text |= !has_end && !look->is_all_text && !starts_structure(*line);
    return !look->needs_text;
}

/* Splits by the delimiter that gives the most cells among those that `fits` accepts. 0 if there is none. */
static char split_best(search *look, slice text, bool (*fits)(const csv_row *row)) {
    char best = 0, told[] = {look->told, '\0'};
    size_t most = 0;
    for (const char *tried = look->told ? told : "\n,;\t|"; *tried; tried++) {
        csv_status status = csv_split(look->row, text, look->is_all_text, *tried, MAX_COLUMNS);
        look->needs_text |= status == CSV_NEEDS_TEXT;
        if (status == CSV_ROW && look->row->count > most && fits(look->row)) {
            most = look->row->count;
            best = *tried;
        }
    }
    if (best)
        csv_split(look->row, text, look->is_all_text, best, MAX_COLUMNS);
    return best;
}

static bool is_row_of_names(const csv_row *row) {
    double number;
    for (size_t i = 0; i < csv_kept_cells(row); i++) {
        slice cell = row->cells[i].text;
        if (decimal_scan(cell, &number) || memchr(cell.start, ':', slice_length(cell)))
            return false;
    }
    return row->filled >= 2;
}

/* Whether the row that was just split from `text` has one as wide below it. */
static bool has_row_below(search *look, slice text, char delimiter) {
    size_t width = look->row->count;
    text.start += look->row->length;
    csv_status status = csv_split(look->row, text, look->is_all_text, delimiter, width);
    look->needs_text |= status == CSV_NEEDS_TEXT;
    return status == CSV_ROW && look->row->count == width && look->row->filled > 0;
}

/* NumPy starts a header with `#`, and people call a column so. Above records, such a line is a comment. */
static char find_in_comment(search *look, slice *header) {
    slice next, names = *header;
    names.start = memchr(names.start, '#', slice_length(names));
    names.start += names.start[1] && strchr(",;\t|", names.start[1]) ? 0 : 1;
    char delimiter = split_best(look, names, is_header);
    if (!delimiter || delimiter == '\n' || !has_row_below(look, names, delimiter) || is_header(look->row) ||
        !next_line(look, &next) || starts_structure(next) || *next.start == '#')
        return 0;
    if (line_first_shape(next) && *names.start != '#')
        return 0;
    *header = names;
    return delimiter;
}

static char delimiter_told_by(slice line) {
    line.start += slice_starts_with(line, "\"");
    if (slice_length(line) < strlen("sep=") || !slice_is_name((slice){line.start, line.start + 4}, "sep="))
        return 0;
    if (slice_length(line) == strlen("sep="))
        return '\t'; /* which was trimmed */
    if (!line.start[4] || !strchr(",;\t|", line.start[4]))
        return 0;
    return line.start[4];
}

/* Looks at one line that is no record. Notes in `useless` the first that heads a table of something else. */
static char try_line(search *look, slice line, slice *header, slice *useless) {
    if (slice_starts_with(line, "#")) {
        search below = *look;
        char delimiter = find_in_comment(&below, header);
        look->needs_text = below.needs_text;
        return delimiter;
    }
    char delimiter = split_best(look, *header, is_header);
    if (!look->told)
        look->told = delimiter_told_by(line);
    if (delimiter || useless->start)
        return delimiter;
    char guess = split_best(look, *header, is_row_of_names);
    if (guess && has_row_below(look, *header, guess))
        *useless = *header;
    return 0;
}

static header_search find_below_titles(search *look, slice *header, char *delimiter) {
    slice line, useless = {0}, start = look->rest;
    for (size_t titles = 0; titles <= MAX_TITLE_LINES && (!look->is_all_text || slice_length(look->rest));
         titles++) {
        *header = look->rest;
        if (!next_line(look, &line))
            return HEADER_MAY_FOLLOW;
        const char *shape = slice_starts_with(line, "#") ? NULL : line_first_shape(line);
        if (starts_structure(line) || (shape && !is_in_cell(line, shape)))
            return NO_HEADER;
        if (shape || is_row_of_numbers(line))
            break;
        *delimiter = try_line(look, line, header, &useless);
        if (look->needs_text)
            return HEADER_MAY_FOLLOW;
        if (*delimiter)
            return HEADER_FOUND;
    }
    *header = useless;
    if (memchr(start.start, '\0', (size_t)(look->rest.start - start.start)))
        return NO_TEXT;
    return useless.start ? HEADER_OF_NO_USE : NO_HEADER;
}

header_search header_find(slice text, bool is_all_text, csv_row *row, slice *header, char *delimiter) {
    bool is_enough = slice_length(text) > MAX_HEADER_BYTES;
    search look = {{text.start, is_enough ? text.start + MAX_HEADER_BYTES : text.end},
                   .is_all_text = is_all_text || is_enough,
                   .row = row};
    search first = look;
    slice line;
    *delimiter = 0;
    *header = look.rest;
    if (!next_line(&first, &line))
        return HEADER_NEEDS_TEXT;
    if (line.start == line.end)
        return slice_length(text) && memchr(text.start, '\n', slice_length(look.rest)) ? HEADER_NOT_HERE
                                                                                       : NO_HEADER;
    if (*line.start != '#')
        return find_below_titles(&look, header, delimiter);
    *delimiter = find_in_comment(&first, header);
    if (first.needs_text)
        return HEADER_NEEDS_TEXT;
    return *delimiter ? HEADER_FOUND : HEADER_NOT_HERE;
}
