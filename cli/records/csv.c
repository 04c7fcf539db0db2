#include "records/csv.h"

static void add_cell(csv_row *row, csv_cell cell) {
    if (row->count == row->capacity && row->count < MAX_COLUMNS) {
        row->capacity = row->capacity ? 2 * row->capacity : 16;
        row->cells = must_resize(row->cells, row->capacity, sizeof *row->cells);
    }
    if (row->count < MAX_COLUMNS)
        row->cells[row->count] = cell;
    row->count++;
    if (cell.text.start < cell.text.end)
        row->filled = row->count;
}

static const char *skip_padding(const char *at, const char *end, char delimiter) {
    while (at < end && (*at == ' ' || *at == '\t') && *at != delimiter)
        at++;
    return at;
}

/* NULL if there is none. */
static const char *closing_quote(const char *at, const char *end) {
    while ((at = memchr(at, '"', (size_t)(end - at))) && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
}

csv_status csv_split(csv_row *row, slice text, bool is_all_text, char delimiter, size_t columns) {
    row->count = row->filled = 0;
    row->has_many_lines = false;
    for (const char *at = text.start;; at++) {
        const char *start = at = skip_padding(at, text.end, delimiter);
        if (at < text.end && *at == '"') {
            const char *quote = closing_quote(++start, text.end);
            if (!quote)
                return is_all_text ? CSV_OPEN_QUOTE : CSV_NEEDS_TEXT;
            row->has_many_lines |= memchr(start, '\n', (size_t)(quote - start)) != NULL;
            add_cell(row, (csv_cell){{start, quote}, true});
            at = skip_padding(quote + 1, text.end, delimiter);
        } else {
            while (at < text.end && *at != delimiter && *at != '\n')
                at++;
            add_cell(row, (csv_cell){slice_trim((slice){start, at}), false});
        }
        if (at == text.end && !is_all_text)
            return CSV_NEEDS_TEXT;
        if (row->has_many_lines && row->filled > columns)
            return CSV_OPEN_QUOTE;
        if (at == text.end || *at == '\n') {
            row->length = (size_t)(at - text.start) + (at < text.end);
            return CSV_ROW;
        }
        if (*at != delimiter)
            return row->has_many_lines ? CSV_OPEN_QUOTE : CSV_TEXT_AFTER_QUOTE;
    }
}

void csv_add_cell(buffer *out, csv_cell cell) {
    slice rest = cell.text;
    for (const char *quote; cell.is_quoted && (quote = memchr(rest.start, '"', slice_length(rest)));) {
        buffer_add(out, rest.start, (size_t)(quote + 1 - rest.start));
        rest.start = quote + 2;
    }
    buffer_add(out, rest.start, slice_length(rest));
}
