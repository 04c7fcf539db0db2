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
    bool is_live;       /* pairs from a pipe, whose writer may wait for the answer to a bad one */
    char delimiters[8]; /* to try */
} search;

static bool starts_structure(slice line) {
    if (slice_take_mark(&line, '[')) /* "[draft]" is no list */
        return line.start == line.end || !is_letter(*line.start) || strchr("ntfN", *line.start);
    return line.start < line.end && *line.start && strchr("{<\x1E", *line.start);
}

/* "Circle: the movie" and "Exported: 2026-01-02" are titles; "cirle:0,0,1" is not. */
static bool starts_short_form(const search *look, slice text) {
    bool is_known = shape_starts_with_type(text);
    if (slice_length(slice_take_letters(&text)) == 0 || !slice_take_mark(&text, ':'))
        return false;
    double number;
    const char *end = decimal_scan(text, &number);
    if (!is_known)
        return (end && end < text.end && *end == ',') ||
               (look->is_live && text.start < text.end && !is_blank(*text.start) && *text.start != '/');
    return look->is_live || slice_length(slice_take_letters(&text)) < 2;
}

/* Whether a word of the line is written as a shape. One in a cell, after a delimiter, is not. */
static bool has_shape(const search *look, slice line) {
    for (const char *at = line.start; at < line.end; at++) {
        slice rest = {at + (*at == '"'), line.end};
        if ((at == line.start || is_blank(at[-1])) && !is_blank(*at) &&
            (starts_short_form(look, rest) || wkt_starts_with_type(rest)))
            return true;
    }
    return false;
}

static bool is_row_of_numbers(slice line) {
    size_t count = 0;
    for (double number; line.start < line.end; count++) {
        const char *end = line.start = decimal_scan(line, &number);
        while (end && line.start < line.end &&
               (is_blank(*line.start) || *line.start == ',' || *line.start == ';'))
            line.start++;
        if (!end || (line.start == end && end < line.end))
            return false;
    }
    return count >= 2;
}

/* Cuts off the next line, trimmed. One that starts a structure need not be all there. */
static slice next_line(search *look) {
    const char *end = look->rest.start;
    while (end < look->rest.end && !is_line_end(*end))
        end++;
    slice line = slice_trim((slice){look->rest.start, end});
    look->needs_text |=
        end == look->rest.end && !look->is_all_text && !(starts_structure(line) && end - line.start > 1);
    look->rest.start = end + (end < look->rest.end);
    return line;
}

/* The same, after blank lines. It is empty only at the end. */
static slice next_filled_line(search *look) {
    slice line = next_line(look);
    while (line.start == line.end && look->rest.start < look->rest.end)
        line = next_line(look);
    look->needs_text |= line.start == line.end && !look->is_all_text;
    return line;
}

static csv_row measure(search *look, const char *start, char delimiter) {
    csv_row row = csv_measure((slice){start, look->rest.end}, delimiter, MAX_COLUMNS);
    look->needs_text |= row.rest.start == look->rest.end && !look->is_all_text;
    return row;
}

static size_t count_numbers(slice text, char delimiter) {
    size_t count = 0;
    double number;
    for (csv_row row = {.rest = text, .delimiter = delimiter}; csv_next(&row);)
        count += decimal_read(row.cell, &number) || cell_decimal_mark(row.cell) ||
                 wkt_starts_with_type(row.cell) || shape_starts_with_type(row.cell);
    return count;
}

static bool is_row_of_names(slice text, char delimiter) {
    return count_numbers(text, delimiter) == 0 && csv_measure(text, delimiter, MAX_COLUMNS).filled >= 2;
}

/* Takes the line at `start` for a header, with the delimiter that gives the most cells of those that fit. */
static file_format try_header(search *look, const char *start, bool (*fits)(slice text, char delimiter)) {
    file_format best = {0};
    size_t most = 0;
    for (const char *tried = look->delimiters; *tried; tried++) {
        csv_row row = measure(look, start, *tried);
        slice text = {start, row.rest.start};
        if (row.status == CSV_ENDED && row.count > most && fits(text, *tried)) {
            most = row.count;
            best = (file_format){FORMAT_TABLE, text, *tried, NULL};
        }
    }
    return best;
}

static bool has_row_below(search *look, file_format table) {
    search below = *look;
    below.rest.start = table.header.end;
    slice line = next_filled_line(&below);
    bool is_row = line.start < line.end && !starts_structure(line) && *line.start != '#' &&
                  (!has_shape(look, line) || *table.header.start == '#') &&
                  !is_header(line, table.delimiter) &&
                  measure(&below, line.start, table.delimiter).count ==
                      measure(&below, table.header.start, table.delimiter).count;
    look->needs_text |= below.needs_text;
    return is_row;
}

/* NumPy starts a header with `#`, and people call a column so. Above records, such a line is a comment. */
static file_format try_comment(search *look, slice line) {
    search in_line = *look;
    in_line.rest.end = line.end;
    in_line.is_all_text = true;
    bool is_column = slice_length(line) > 1 && line.start[1] && strchr(",;\t|", line.start[1]);
    file_format table = try_header(&in_line, line.start + !is_column, is_header);
    return table.kind && table.delimiter != '\n' && has_row_below(look, table) ? table : (file_format){0};
}

/* Excel's `sep=;`. A tab has been trimmed off. */
static void note_delimiter(search *look, slice line) {
    slice_take_mark(&line, '"');
    if (slice_take_name(&line, "sep") && slice_take_mark(&line, '=')) {
        char told = (char)(line.start < line.end ? *line.start : '\t');
        if (told && strchr(",;\t|", told))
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
            count_numbers(line, table.delimiter) >= 2)
            table.lost_row = line.start;
    }
    return table;
}

static file_format search_below_titles(search *look) {
    search start = *look;
    file_format verdict = {.kind = FORMAT_UNKNOWN};
    for (size_t titles = 0; titles <= MAX_TITLE_LINES && !look->needs_text; titles++) {
        const char *untrimmed = look->rest.start;
        slice line = next_filled_line(look);
        if (line.start == line.end)
            break;
        verdict.header = titles ? verdict.header : line;
        bool is_record = starts_structure(line) || (*line.start != '#' && has_shape(look, line));
        slice head = {line.start,
                      starts_structure(line) && slice_length(line) > 2 ? line.start + 2 : line.end};
        if ((!is_record || head.end < line.end) && memchr(head.start, '\0', slice_length(head)))
            return (file_format){.kind = FORMAT_BINARY};
        if (is_record || is_row_of_numbers(line))
            return verdict.kind == FORMAT_TABLE_OF_NO_USE ? verdict : (file_format){.kind = FORMAT_SERIES};
        if (look->is_live && titles == 0 && !slice_has_any(line, ",;\t|="))
            return (file_format){.kind = FORMAT_BAD_PAIR, .header = line};
        for (const char *at = untrimmed; at < line.start; at++) /* a first column may have no name */
            untrimmed = is_line_end(*at) ? at + 1 : untrimmed;
        file_format table =
            *line.start == '#' ? try_comment(look, line) : try_header(look, untrimmed, is_header);
        if (table.kind)
            return with_lost_row(start, table);
        note_delimiter(look, line);
        table = verdict.kind == FORMAT_UNKNOWN && *line.start != '#'
                    ? try_header(look, untrimmed, is_row_of_names)
                    : table;
        if (table.kind && has_row_below(look, table))
            verdict = (file_format){FORMAT_TABLE_OF_NO_USE, table.header, 0, NULL};
    }
    return verdict;
}

/* Blank lines and comments at the start do not count as titles. FORMAT_UNDECIDED if it has passed one. */
static file_format look_at_start(text_file *file, search *look, record_content content) {
    search first = *look;
    slice line = next_line(&first);
    bool is_comment = slice_starts_with(line, "#");
    file_format table =
        is_comment && content != HOLDS_ANYTHING ? try_comment(&first, line) : (file_format){0};
    look->needs_text = first.needs_text;
    if (look->needs_text || table.kind)
        return table;
    if ((is_comment || line.start == line.end) &&
        is_line_end(first.rest.start[-(first.rest.start > look->rest.start)])) {
        text_pass(file, first.rest.start);
        return table;
    }
    if (slice_starts_with(line, "<") && (slice_length(line) == 1 || line.start[1] != '\0'))
        return (file_format){.kind = FORMAT_XML};
    if (content == HOLDS_ANYTHING || is_comment || line.start == line.end)
        return (file_format){.kind = FORMAT_SERIES};
    return search_below_titles(look);
}

file_format file_format_of(text_file *file, record_content content) {
    file_format found = {0};
    while (!found.kind && text_skip(file, false)) {
        slice rest = text_rest(file);
        bool is_enough = slice_length(rest) > MAX_HEADER_BYTES;
        search look = {{rest.start, is_enough ? rest.start + MAX_HEADER_BYTES : rest.end},
                       .is_all_text = file->has_ended || is_enough,
                       .is_live = content == HOLDS_PAIRS && !file->is_regular,
                       .delimiters = "\n,;\t|"};
        found = look_at_start(file, &look, content);
        if (look.needs_text)
            return (file_format){0};
    }
    return found;
}
