#include "records/csv.h"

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
    char *text = arena_text(memory, row->cell.start, slice_length(row->cell));
    char *to = row->is_quoted ? strchr(text, '"') : NULL;
    for (const char *from = to; to && (*to = *from); to++)
        from += *from == '"' && from[1] == '"' ? 2 : 1;
    return text;
}
