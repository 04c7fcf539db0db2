/* Picks the format of a file, once, from its first lines. A line that is neither a record nor a header may be
 * a title, so what follows it is waited for. */
#include "records/reader.h"

enum {
    MAX_TITLE_LINES = 30,
    MAX_HEADER_BYTES = 1 << 20, /* with the titles */
};

typedef enum format_kind {
    FORMAT_TITLE,
    FORMAT_COMMENT,  /* the first line is one, and the next may tell */
    FORMAT_BAD_PAIR, /* the first line is to be answered as one, and the next may tell */
    FORMAT_SERIES,
    FORMAT_XML,
    FORMAT_TABLE,
    FORMAT_UNKNOWN,
    FORMAT_BINARY,
} format_kind;

typedef struct stretch {
    size_t from, to;
} stretch;

typedef struct search {
    reader *file;
    char delimiters[sizeof "\n" DELIMITERS]; /* to try */
    stretch line;                            /* the latest, with its padding; or the header */
    stretch title;                           /* the likeliest header among the titles, or empty */
    char delimiter;                          /* of the header */
} search;

static slice trimmed(const reader *file, stretch part) {
    return slice_trim(text_part(file, part.from, part.to));
}

static bool starts_structure(slice line) {
    if (slice_take_mark(&line, '[')) /* "[draft]" is no list */
        return line.start == line.end || !is_letter(*line.start) || strchr("ntfN", *line.start);
    return line.start < line.end && *line.start && strchr("{<\x1E", *line.start);
}

/* "Circle: the movie" and "Exported: 2026-01-02" are titles; "cirle:0,0,1" is not. */
static bool starts_shape(slice text, bool may_be_bare) {
    bool is_known = shape_starts_with_type(text), is_wkt = wkt_starts_with_type(text);
    if (slice_length(slice_take_letters(&text)) > 0 ? !slice_take_mark(&text, ':') : !may_be_bare)
        return is_wkt;
    const char *end = decimal_scan(text, &(double){0});
    return is_known ? slice_length(slice_take_letters(&text)) < 2 : end && end < text.end && *end == ',';
}

/* Whether a word of the line is written as a shape. One in a cell, after a delimiter, is not. */
static bool has_shape(slice line, bool may_be_bare) {
    for (const char *at = line.start; at < line.end; at++)
        if ((at == line.start || is_blank(at[-1])) && !is_blank(*at) &&
            starts_shape((slice){at + (*at == '"'), line.end}, may_be_bare))
            return true;
    return false;
}

static bool is_row_of_numbers(slice line) {
    double number;
    const char *end = decimal_scan(line, &number);
    return end && end < line.end && strchr(" \t,", *end) &&
           slice_length(line) <= strspn(line.start, "0123456789+-.eE \t,");
}

/* The next line that is not blank; empty at the end. Of one that starts a structure, which may be the whole
 * file, two characters are enough. */
static stretch line_after(reader *file, size_t at) {
    size_t first = text_after_blanks(file, at), from = first;
    while (from > at && !is_line_end(text_at(file, from - 1)) && text_has(file, first))
        from--;
    bool is_cut = text_has(file, first + 1) && !is_line_end(text_at(file, first + 1)) &&
                  starts_structure(text_part(file, first, first + 2));
    return (stretch){from, is_cut ? first + 2 : text_find(file, first, "\r\n")};
}

/* Takes the row at `from` for a header, with the delimiter that gives the most cells of those that fit.
 * Returns how many. */
static size_t try_header(search *look, size_t from, bool is_one_line) {
    size_t most = 0, line_end = look->line.to;
    for (const char *tried = look->delimiters; *tried && look->file->what.content != HOLDS_ANYTHING;
         tried++) {
        csv_row row = is_one_line ? csv_measure(text_part(look->file, from, line_end), *tried, MAX_COLUMNS)
                                  : text_row(look->file, from, *tried, MAX_COLUMNS);
        slice text = {text_part(look->file, from, from).start, row.rest.start};
        if (row.count > most && is_header(text, *tried)) {
            most = row.count;
            look->line = (stretch){from, from + slice_length(text)};
            look->delimiter = *tried;
        }
    }
    return most;
}

/* NumPy starts a header with `#`, and people call a column so. Above anything but a row, it is a comment. */
static bool is_marked_header(search *look) {
    search header = *look;
    size_t mark = text_after_blanks(look->file, look->line.from);
    bool is_column = slice_has_any(text_part(look->file, mark + 1, mark + 2), DELIMITERS);
    size_t width = try_header(&header, mark + !is_column, true);
    if (width == 0 || header.delimiter == '\n')
        return false;
    stretch below = line_after(look->file, look->line.to);
    slice next = trimmed(look->file, below);
    if (next.start == next.end || starts_structure(next) || *next.start == '#' ||
        (!is_column && has_shape(next, false)) || is_header(next, header.delimiter) ||
        text_row(look->file, below.from, header.delimiter, MAX_COLUMNS).count != width)
        return false;
    *look = header;
    return true;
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

static format_kind judge_line(search *look) {
    slice line = trimmed(look->file, look->line);
    bool is_first = look->title.to == 0, holds_pairs = look->file->what.content == HOLDS_PAIRS;
    if (*line.start == '#')
        return is_marked_header(look) ? FORMAT_TABLE : is_first ? FORMAT_COMMENT : FORMAT_TITLE;
    if (!starts_structure(line) && has_shape(line, holds_pairs))
        return FORMAT_SERIES;
    if (memchr(line.start, '\0', slice_length(line)))
        return FORMAT_BINARY;
    if (starts_structure(line))
        return *line.start == '<' && is_first ? FORMAT_XML : FORMAT_SERIES;
    if (is_row_of_numbers(line))
        return slice_has_any(trimmed(look->file, look->title), DELIMITERS) ? FORMAT_UNKNOWN : FORMAT_SERIES;
    if (holds_pairs && !look->file->is_regular && is_first && !slice_has_any(line, DELIMITERS "="))
        return FORMAT_BAD_PAIR;
    if (try_header(look, look->line.from, false))
        return FORMAT_TABLE;
    note_delimiter(look, trimmed(look->file, look->line));
    return FORMAT_TITLE;
}

static format_kind pick_format(search *look) {
    reader *file = look->file;
    text_skip(file, false);
    for (size_t titles = 0; titles <= MAX_TITLE_LINES; titles++) {
        look->line = line_after(file, look->line.to);
        file->has_text |= look->line.from < look->line.to;
        if (look->line.to > MAX_HEADER_BYTES)
            return FORMAT_SERIES;
        if (look->line.from == look->line.to)
            break;
        format_kind kind = judge_line(look);
        if (kind != FORMAT_TITLE)
            return kind;
        if (titles == 0 || (!slice_has_any(trimmed(file, look->title), DELIMITERS) &&
                            slice_has_any(trimmed(file, look->line), DELIMITERS)))
            look->title = look->line;
    }
    return look->title.to > 0 ? FORMAT_UNKNOWN : FORMAT_SERIES;
}

/* A line as wide as the header, with two numbers or shapes in it, is no title. */
static void pass_titles(const search *look) {
    reader *file = look->file;
    size_t width = csv_measure(text_part(file, look->line.from, look->line.to), look->delimiter, MAX_COLUMNS)
                       .count,
           passed = 0, values = 0;
    for (stretch line = {0}; values < 2 && (line = line_after(file, line.to)).to < look->line.from;
         passed = line.from) {
        csv_row row = {.rest = text_part(file, line.from, line.to), .delimiter = look->delimiter};
        for (values = 0; text_at(file, line.from) != '#' && csv_next(&row);)
            values += decimal_read(row.cell, &(double){0}) || cell_decimal_mark(row.cell) ||
                      wkt_starts_with_type(row.cell) || shape_starts_with_type(row.cell);
        values = row.count == width ? values : 0;
    }
    text_pass(file, passed);
    if (values >= 2)
        emit_fault(file, RECORD_STRAY, "this row stands above the header; move it below, or remove it");
    text_pass(file, look->line.from - passed);
}

static void read_document(reader *file) {
    text_skip(file, true);
    if (file->what.content == HOLDS_PAIRS)
        emit_fault(file, RECORD_STRAY, "this is XML or HTML, which holds no pairs");
    else if (text_has(file, MAX_RECORD_BYTES))
        emit_fault(file, RECORD_STRAY, "the XML file " TOO_LARGE);
    else if (!file->fault)
        emit(file, &(record){.kind = RECORD_XML}, text_length(file));
}

/* Among pairs, each line that is not understood gets an answer of its own. */
void read_any(reader *file) {
    search look;
    format_kind kind;
    while (look = (search){file, .delimiters = "\n" DELIMITERS},
           (kind = pick_format(&look)) <= FORMAT_BAD_PAIR) {
        text_pass(file, look.line.from);
        if (kind == FORMAT_BAD_PAIR)
            emit(file, &(record){.kind = RECORD_TEXT}, look.line.to - look.line.from);
        text_advance(file, look.line.to - look.line.from);
    }
    if (kind == FORMAT_TABLE) {
        pass_titles(&look);
        read_table(file, look.line.to - look.line.from, look.delimiter);
    } else if (kind == FORMAT_XML) {
        read_document(file);
    } else if (kind == FORMAT_BINARY) {
        emit_fault(file, RECORD_STRAY,
                   "this is not text; unpack or convert it, or, if it is UTF-16 without a byte order mark, "
                   "name its encoding with --encoding");
    } else if (kind == FORMAT_UNKNOWN && file->what.content == HOLDS_SHAPES) {
        excerpt title = excerpt_of(trimmed(file, look.title));
        text_pass(file, look.title.from);
        emit_fault(file, RECORD_STRAY,
                   "expected a shape, or a header with columns such as x,y or lon,lat or wkt, found "
                   "\"%s\"; " FORMATS_READ,
                   title.text);
    } else {
        if (file->what.content == HOLDS_PAIRS && slice_has_any(trimmed(file, look.title), DELIMITERS))
            emit_fault(file, RECORD_STRAY, "if this is a table, its header lacks the columns a and b");
        read_series(file);
    }
}
