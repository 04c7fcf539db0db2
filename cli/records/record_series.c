/* The state machine for a series of JSON values and lines, and for its faults. */
#include "records/record_series.h"

enum {
    FIRST_JUDGED_BYTES = 1 << 20,
    NUMBERS_LOOKAHEAD = 256,
};

static outcome found(const record_reader *reader, record *next, record_kind kind, slice text) {
    *next = (record){.kind = kind,
                     .in_array = reader->array != OUTSIDE_ARRAY,
                     .text = text,
                     .where = {reader->in.name, reader->in.line}};
    return FOUND;
}

static outcome stray(record_reader *reader, record *next, activity then, const char *cause) {
    reader->doing = then;
    return found(reader, next, RECORD_STRAY, slice_of(cause));
}

static outcome skip_to(record_reader *reader, const char *mark, size_t bytes_of_mark_to_skip) {
    slice rest = cursor_rest(&reader->in);
    for (; slice_length(rest) >= strlen(mark); rest.start++) {
        if (slice_starts_with(rest, mark)) {
            reader->doing = BETWEEN_RECORDS;
            return cursor_advance(&reader->in, bytes_of_mark_to_skip);
        }
        cursor_pass(&reader->in, 1);
    }
    if (!reader->in.from.has_ended)
        return NEEDS_TEXT;
    reader->doing = BETWEEN_RECORDS;
    return cursor_advance(&reader->in, slice_length(rest));
}

/* ---- Inside a record ---- */

static size_t line_length(slice rest, size_t searched) {
    return searched + slice_length(slice_first_line((slice){rest.start + searched, rest.end}));
}

static outcome read_text(record_reader *reader, record *next) {
    slice rest = cursor_rest(&reader->in);
    bool is_line = reader->array == OUTSIDE_ARRAY;
    size_t length =
        is_line ? line_length(rest, reader->searched) : bare_word_length(rest, reader->searched, ",] \t\n");
    reader->searched = length;
    if (length > MAX_RECORD_BYTES) {
        reader->doing = SKIPPING_LINE;
        cursor_advance(&reader->in, length);
        return found(reader, next, RECORD_BAD, slice_of("the line " TOO_LARGE));
    }
    if (length == slice_length(rest) && !reader->in.from.has_ended)
        return NEEDS_TEXT;
    reader->doing = BETWEEN_RECORDS;
    cursor_advance(&reader->in, length);
    return found(reader, next, is_line ? RECORD_TEXT : RECORD_JSON,
                 slice_trim((slice){rest.start, rest.start + length}));
}

static outcome read_document(record_reader *reader, record *next) {
    slice rest = cursor_rest(&reader->in);
    if (reader->content == HOLDS_PAIRS)
        return stray(reader, next, FINISHED, "this is XML or HTML, which holds no pairs");
    if (slice_length(rest) > MAX_RECORD_BYTES)
        return stray(reader, next, FINISHED, "the XML file " TOO_LARGE);
    if (!reader->in.from.has_ended)
        return NEEDS_TEXT;
    reader->doing = BETWEEN_RECORDS;
    cursor_advance(&reader->in, slice_length(rest));
    return found(reader, next, RECORD_XML, rest);
}

static wreckage wreckage_of(const json_scan *scan) {
    if (scan->is_flush_left)
        return FLUSH_LEFT_WRECKAGE;
    return scan->lines > 0 ? INDENTED_WRECKAGE : POSSIBLE_WRECKAGE;
}

static void leave_value(record_reader *reader) {
    const json_scan *scan = &reader->scan;
    cursor_advance(&reader->in, scan->at);
    reader->in.line = reader->value_line + scan->lines;
    if (scan->lines > 0)
        reader->in.column = scan->indent + (scan->state != SCAN_CUT_OFF);
    reader->value_end_line = scan->state == SCAN_CUT_OFF ? 0 : reader->in.line;
    reader->doing = scan->state == SCAN_BROKEN ? SKIPPING_LINE : BETWEEN_RECORDS;
    reader->left_over = scan->state == SCAN_BROKEN ? wreckage_of(scan) : NO_WRECKAGE;
    if (reader->array != OUTSIDE_ARRAY && scan->state != SCAN_CLOSED)
        reader->array = AFTER_FAULT;
}

/* A value is judged when it ends, and before that each time its size has doubled. */
static collection_kind find_collection(record_reader *reader, slice rest) {
    const json_scan *scan = &reader->scan;
    collection_kind kind = NO_COLLECTION;
    if (reader->content != HOLDS_SHAPES || *rest.start != '{')
        return kind;
    while (!kind && scan->at > 2 * reader->judged) {
        reader->judged *= 2;
        kind = collection_kind_of((slice){rest.start, rest.start + reader->judged}, false);
    }
    if (!kind && scan->state >= SCAN_CLOSED)
        kind = collection_kind_of((slice){rest.start, rest.start + scan->at}, scan->state == SCAN_CLOSED);
    return kind;
}

static outcome read_value(record_reader *reader, record *next) {
    json_scan *scan = &reader->scan;
    slice rest = cursor_rest(&reader->in);
    cursor_scan(&reader->in, scan);
    collection_kind kind = find_collection(reader, rest);
    if (kind) {
        collection_start(&reader->elements, kind, &reader->in);
        reader->doing = IN_COLLECTION;
        return MOVED_ON;
    }
    if (scan->at > MAX_RECORD_BYTES && scan->restart)
        json_scan_give_up(scan);
    if (scan->at > MAX_RECORD_BYTES) {
        reader->doing = IN_REFUSED_VALUE;
        return found(reader, next, RECORD_BAD, slice_of("the JSON value " TOO_LARGE));
    }
    if (scan->state < SCAN_CLOSED)
        return NEEDS_TEXT;
    if (scan->is_too_deep && !(scan->restart && scan->state == SCAN_CUT_OFF))
        found(reader, next, RECORD_BAD, slice_of(TOO_DEEP));
    else
        found(reader, next, RECORD_JSON, (slice){rest.start, rest.start + scan->at});
    next->is_plain = scan->is_plain;
    leave_value(reader);
    return FOUND;
}

/* Finds its end without keeping it. */
static outcome skip_value(record_reader *reader) {
    json_scan *scan = &reader->scan;
    scan->is_flush_left = true;
    cursor_scan(&reader->in, scan);
    if (scan->state >= SCAN_CLOSED) {
        scan->is_flush_left = false;
        leave_value(reader);
        return MOVED_ON;
    }
    cursor_advance(&reader->in, scan->at);
    scan->at = 0;
    return NEEDS_TEXT;
}

/* ---- Between records ---- */

static outcome begin(record_reader *reader, activity doing) {
    if (doing == IN_VALUE) {
        json_scan_start(&reader->scan, reader->in.column, reader->array != OUTSIDE_ARRAY);
        reader->scan.is_in_sequence = reader->in.is_sequence;
        reader->value_line = reader->in.line;
        reader->judged = FIRST_JUDGED_BYTES / 2;
    }
    reader->searched = 0;
    reader->doing = doing;
    return MOVED_ON;
}

/* `first` starts a line after a broken value. Ends the wreckage, or skips the line as part of it. */
static outcome pass_wreckage(record_reader *reader, char first) {
    bool is_at_margin = reader->in.column <= reader->scan.column;
    bool is_inner = first == '"' || (first == ']' && reader->array == OUTSIDE_ARRAY) ||
                    (reader->left_over == INDENTED_WRECKAGE && !is_at_margin) ||
                    (reader->left_over == FLUSH_LEFT_WRECKAGE);
    if (first == '}' && is_at_margin) {
        reader->left_over = NO_WRECKAGE;
        return cursor_advance(&reader->in, 1);
    }
    if (!is_inner) {
        reader->left_over = NO_WRECKAGE;
        return MOVED_ON;
    }
    if (reader->left_over == POSSIBLE_WRECKAGE)
        reader->left_over = INDENTED_WRECKAGE;
    return begin(reader, SKIPPING_LINE);
}

static outcome look_in_array(record_reader *reader, record *next, char first) {
    array_position before = reader->array;
    if (first == ']' || first == ',') {
        cursor_advance(&reader->in, 1);
        reader->array = first == ']' ? OUTSIDE_ARRAY : AFTER_COMMA;
        reader->value_end_line = reader->value_line = reader->in.line;
        if (first == ']' && before == AFTER_COMMA)
            return stray(reader, next, BETWEEN_RECORDS, "a trailing comma before ] is not allowed in JSON");
        if (first == ',' && (before == AFTER_COMMA || before == AFTER_OPENING))
            return stray(reader, next, BETWEEN_RECORDS, "a comma too many in the list");
        return MOVED_ON;
    }
    if (first == '#')
        return stray(reader, next, SKIPPING_LINE, NO_COMMENTS);
    if (first == '}') {
        cursor_advance(&reader->in, 1);
        return stray(reader, next, BETWEEN_RECORDS, "a } that closes nothing");
    }
    if (before == AFTER_ELEMENT) {
        reader->array = AFTER_FAULT;
        return stray(reader, next, BETWEEN_RECORDS, "a comma is missing between the items of the list");
    }
    reader->array = AFTER_ELEMENT;
    return begin(reader, first == '{' || first == '[' || first == '"' ? IN_VALUE : IN_TEXT);
}

/* Whether this is more of a JSON value that has closed too soon. */
static bool trails_value(const record_reader *reader, char first) {
    bool was_indented = reader->value_end_line > reader->value_line;
    return reader->in.line == reader->value_end_line ||
           (was_indented && (first == '}' || first == ']' || (first == '"' && reader->in.column > 0)));
}

/* A list of bare numbers is one shape, not a list of records. */
static outcome open_array(record_reader *reader) {
    slice rest = cursor_rest(&reader->in);
    size_t length = 1;
    bool has_digit = false;
    for (char c; reader->content == HOLDS_SHAPES && length < NUMBERS_LOOKAHEAD; length++) {
        if (!cursor_sees(&reader->in, length + 1))
            return NEEDS_TEXT;
        c = rest.start[length];
        if (!is_digit(c) && !is_blank(c) && !(c && strchr(",.+-eE", c)))
            break;
        has_digit |= is_digit(c);
    }
    if (has_digit &&
        (length == NUMBERS_LOOKAHEAD || (rest.start[length] != '{' && rest.start[length] != '"')))
        return begin(reader, IN_VALUE);
    reader->array = AFTER_OPENING;
    return cursor_advance(&reader->in, 1);
}

static outcome look_outside_array(record_reader *reader, record *next, char first) {
    if (first == '{')
        return begin(reader, IN_VALUE);
    if (first == '#')
        return begin(reader, SKIPPING_LINE);
    if (first == '[')
        return open_array(reader);
    if (first == '<' && !reader->has_begun)
        return begin(reader, IN_DOCUMENT);
    if (!trails_value(reader, first))
        return begin(reader, IN_TEXT);
    if (first == ',') {
        cursor_advance(&reader->in, 1);
        return stray(reader, next, BETWEEN_RECORDS,
                     "a trailing comma after a value; only a list in [ ] has commas");
    }
    if (reader->value_end_line > reader->value_line)
        reader->left_over = INDENTED_WRECKAGE;
    return stray(reader, next, SKIPPING_LINE, "text after the end of the JSON value");
}

static outcome meet_end(record_reader *reader, record *next) {
    reader->doing = FINISHED;
    if (reader->in.from.fault[0] != '\0') {
        stray(reader, next, FINISHED, reader->in.from.fault);
        next->where.line = 0;
        return FOUND;
    }
    if (reader->array == OUTSIDE_ARRAY || reader->array == AFTER_FAULT)
        return MOVED_ON;
    reader->in.line -= reader->in.column == 0 && reader->in.line > 1;
    return stray(reader, next, FINISHED, "the file is cut off: the list has no closing ]");
}

/* The marks of more than one byte that may stand between records. */
static outcome look_at_mark(record_reader *reader, record *next, slice rest, bool *is_mark) {
    *is_mark = true;
    if (slice_length(rest) < 3 && !reader->in.from.has_ended && !memchr(rest.start, '\n', slice_length(rest)))
        return NEEDS_TEXT;
    if (slice_starts_with(rest, BOM)) {
        reader->in.at += strlen(BOM); /* files that were joined have one each */
        return MOVED_ON;
    }
    if (slice_starts_with(rest, "//") || slice_starts_with(rest, "/*"))
        return stray(reader, next, rest.start[1] == '/' ? SKIPPING_LINE : SKIPPING_COMMENT,
                     NO_COMMENTS "; between records, start the line with #");
    if (starts_code_fence(rest))
        return stray(reader, next, SKIPPING_LINE, NO_FENCES);
    *is_mark = false;
    return MOVED_ON;
}

static slice skip_blanks(record_reader *reader) {
    slice rest = cursor_rest(&reader->in);

    for (; is_blank(*rest.start) || *rest.start == DOS_END_OF_FILE || *rest.start == RECORD_SEPARATOR;
         rest.start++) {
        if (*rest.start == RECORD_SEPARATOR) {
            reader->in.is_sequence = true;
            reader->left_over = NO_WRECKAGE;
            reader->array = reader->array == AFTER_FAULT ? OUTSIDE_ARRAY : reader->array;
        }
        cursor_advance(&reader->in, 1);
        if (*rest.start == '\n') {
            reader->in.line++;
            reader->in.column = 0;
        }
    }
    return rest;
}

static outcome look_for_record(record_reader *reader, record *next) {
    slice rest = skip_blanks(reader);
    if (rest.start == rest.end)
        return reader->in.from.has_ended ? meet_end(reader, next) : NEEDS_TEXT;
    char first = *rest.start;
    if (reader->left_over != NO_WRECKAGE)
        return pass_wreckage(reader, first);
    if (first == BOM[0] || first == '/' || first == '`' || first == '~') {
        bool is_mark = false;
        outcome result = look_at_mark(reader, next, rest, &is_mark);
        if (is_mark)
            return result;
    }
    outcome result = reader->array == OUTSIDE_ARRAY ? look_outside_array(reader, next, first)
                                                    : look_in_array(reader, next, first);
    reader->has_begun = true;
    return result;
}

outcome series_step(record_reader *reader, record *next) {
    switch (reader->doing) {
    case IN_VALUE:
        return read_value(reader, next);
    case IN_REFUSED_VALUE:
        return skip_value(reader);
    case IN_TEXT:
        return read_text(reader, next);
    case IN_DOCUMENT:
        return read_document(reader, next);
    case SKIPPING_LINE:
        return skip_to(reader, "\n", 0);
    case SKIPPING_COMMENT:
        return skip_to(reader, "*/", 2);
    default:
        return look_for_record(reader, next);
    }
}
