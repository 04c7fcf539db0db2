/* The collection's own object and its lists are walked a token at a time, and json_scan frames what is in
 * them. After unbalanced text the walk recovers in panic mode: it drops characters until the next element,
 * a known member or another record begins. */
#include "records/collection.h"

#include "base/shape_types.h"
#include "records/json_grammar.h"

enum {
    LOOKAHEAD = 256, /* enough for an element's first member, however it is indented */
};

/* Each broken element may be scanned to the end of the file, so many of them would take quadratic time. */
static const uint64_t MAX_RESCANNED = UINT64_C(2) << 30;

const char *collection_key(collection_kind kind) {
    return kind == OF_FEATURES ? "features" : "annotations";
}

void collection_start(collection *reader, collection_kind kind, text_cursor *cursor) {
    *reader = (collection){.kind = kind,
                           .state = BEFORE_KEY,
                           .margin = cursor->column,
                           .is_first = true,
                           .last_line = cursor->line};
    cursor_advance(cursor, 1);
}

static outcome take(collection *reader, text_cursor *cursor, size_t bytes, collection_state then) {
    reader->state = then;
    cursor_pass(cursor, bytes);
    reader->last_line = cursor->line;
    return MOVED_ON;
}

static outcome report_fault(const collection *reader, text_cursor *cursor, record *next, problem *why) {
    if (reader->in_list && reader->state != AFTER_VALUE)
        problem_in_item(why, reader->index);
    problem_in_key(why, reader->key.text);
    return cursor_refuse(cursor, next, RECORD_STRAY, why);
}

static outcome complain(collection *reader, text_cursor *cursor, record *next, collection_state then,
                        const char *cause) {
    problem why;
    problem_set(&why, "%s", cause);
    report_fault(reader, cursor, next, &why);
    reader->state = then;
    reader->last = '}';
    return FOUND;
}

static outcome refuse_unexpected(collection *reader, text_cursor *cursor, record *next, const char *wanted) {
    problem why;
    slice rest = cursor_rest(cursor);
    if (*rest.start == '#' || *rest.start == '/')
        problem_set(&why, NO_COMMENTS);
    else
        problem_set(&why, "expected %s, found %s", wanted,
                    excerpt_of((slice){rest.start, rest.start + 1}).text);
    return complain(reader, cursor, next, LOST, why.cause);
}

/* ---- Recovery ---- */

/* Moves `text` past blanks and then `wanted`, if that is there. */
static bool skip_over(slice *text, const char *wanted) {
    slice rest = slice_trim(*text);
    if (!slice_starts_with(rest, wanted))
        return false;
    text->start = rest.start + strlen(wanted);
    return true;
}

/* What follows the cursor, however much more has been read. */
static slice lookahead(const text_cursor *cursor) {
    slice rest = cursor_rest(cursor);
    return slice_length(rest) > LOOKAHEAD ? (slice){rest.start, rest.start + LOOKAHEAD} : rest;
}

static bool starts_element(const collection *reader, slice text) {
    if (!reader->in_list || !skip_over(&text, "{"))
        return false;
    if (!reader->in_shapes || reader->kind != OF_FEATURES)
        return skip_over(&text, "\"");
    if (skip_over(&text, "\"type\""))
        return skip_over(&text, ":") && skip_over(&text, "\"Feature\"");
    return skip_over(&text, "\"geometry\"") || skip_over(&text, "\"properties\"") ||
           skip_over(&text, "\"id\"") || skip_over(&text, "\"bbox\"");
}

static bool starts_known_list(const collection *reader, slice text) {
    bool is_known = reader->kind == OF_FEATURES
                        ? !reader->has_shapes && skip_over(&text, "\"features\"")
                        : (!reader->has_shapes && skip_over(&text, "\"annotations\"")) ||
                              skip_over(&text, "\"images\"") || skip_over(&text, "\"categories\"");
    return is_known && skip_over(&text, ":") && skip_over(&text, "[");
}

static bool is_at_margin(const collection *reader, const text_cursor *cursor) {
    return cursor->line > reader->last_line && cursor->column <= reader->margin;
}

static outcome recover(collection *reader, text_cursor *cursor) {
    if (!cursor_sees(cursor, LOOKAHEAD))
        return NEEDS_TEXT;
    slice text = lookahead(cursor);
    char first = *text.start;
    bool is_inner = reader->last == ':' || reader->last == '[';
    bool may_follow = reader->last == ',' || (cursor->line > reader->last_line && !is_inner);
    if (first == '{' && may_follow && starts_element(reader, text)) {
        reader->state = BEFORE_VALUE;
    } else if (first == '"' && starts_known_list(reader, text)) {
        reader->in_list = reader->in_shapes = false;
        reader->state = BEFORE_KEY;
    } else if (first == RECORD_SEPARATOR || (is_at_margin(reader, cursor) &&
                                             ((first == '{' && !is_inner) || shape_starts_with_type(text)))) {
        reader->state = COLLECTION_CUT_OFF;
    } else {
        reader->last = first;
        take(reader, cursor, 1, LOST);
    }
    return MOVED_ON;
}

/* ---- Keys and values ---- */

/* False and the reason if a member that holds no shapes is not sound. */
static bool check_other(const collection *reader, slice text, problem *why) {
    if (!json_check_text(text, why))
        return false;
    if (reader->kind == OF_FEATURES && !reader->in_list && names_equal(reader->key.text, "type") &&
        !json_string_is(text, "FeatureCollection"))
        return problem_set(why, "must be \"FeatureCollection\" beside a list of features, found %s",
                           excerpt_of(text).text);
    return true;
}

/* The value starts at the cursor. A broken one may have run on into its neighbours, so it is not passed. */
static outcome finish_value(collection *reader, text_cursor *cursor, record *next, bool is_balanced) {
    const json_scan *scan = &reader->scan;
    slice text = {cursor_rest(cursor).start, cursor_rest(cursor).start + scan->at};
    problem why;
    outcome result = FOUND;
    if (scan->at > MAX_RECORD_BYTES) {
        problem_set(&why, "the JSON value " TOO_LARGE ", or is not closed");
        report_fault(reader, cursor, next, &why);
        next->kind = reader->in_shapes ? RECORD_BAD : RECORD_STRAY;
    } else if (reader->in_shapes) {
        *next = (record){.kind = RECORD_JSON,
                         .is_plain = is_balanced && scan->is_plain && !scan->is_too_deep,
                         .element_of = reader->kind,
                         .index = reader->index,
                         .text = text,
                         .where = {cursor->name, cursor->line}};
    } else {
        result = check_other(reader, text, &why) ? MOVED_ON : report_fault(reader, cursor, next, &why);
    }
    reader->index++;
    reader->last = ':';
    reader->rescanned += is_balanced ? 0 : scan->at;
    take(reader, cursor, is_balanced ? scan->at : 1, is_balanced ? AFTER_VALUE : LOST);
    return result;
}

static outcome read_bare_word(collection *reader, text_cursor *cursor, record *next) {
    json_scan *scan = &reader->scan;
    scan->is_plain = false;
    scan->at = bare_word_length(cursor_rest(cursor), scan->at, ",]} \t\n");
    if (!cursor_sees(cursor, scan->at + 1) && scan->at <= MAX_RECORD_BYTES)
        return NEEDS_TEXT;
    return finish_value(reader, cursor, next, true);
}

static outcome read_framed(collection *reader, text_cursor *cursor, record *next) {
    json_scan *scan = &reader->scan;
    cursor_scan(cursor, scan);
    if (scan->at <= MAX_RECORD_BYTES && (scan->state < SCAN_CLOSED || !cursor_sees(cursor, scan->at + 1)))
        return NEEDS_TEXT;
    const char *start = cursor_rest(cursor).start;
    bool is_closed = scan->state == SCAN_CLOSED;
    if (reader->state != IN_KEY) {
        bool is_key = reader->in_list && *start == '"' && start[scan->at] == ':';
        return is_key ? complain(reader, cursor, next, LOST,
                                 "a key outside its object: the brackets do not match")
                      : finish_value(reader, cursor, next, is_closed);
    }
    problem why;
    slice key = {start, start + scan->at};
    if (!json_check_text(key, &why)) {
        take(reader, cursor, 1, LOST);
        return complain(reader, cursor, next, LOST, why.cause);
    }
    reader->key = excerpt_of((slice){key.start + 1, key.end - 1});
    return take(reader, cursor, scan->at, BEFORE_COLON);
}

/* ---- Punctuation ---- */

static outcome begin(collection *reader, const text_cursor *cursor, collection_state state) {
    json_scan_start(&reader->scan, reader->margin, false);
    reader->scan.is_in_sequence = cursor->is_sequence;
    reader->state = state;
    reader->is_first = false;
    return MOVED_ON;
}

static outcome open_list(collection *reader, text_cursor *cursor, record *next) {
    bool holds_shapes = names_equal(reader->key.text, collection_key(reader->kind));
    outcome result = MOVED_ON;
    if (holds_shapes && reader->has_shapes)
        result = complain(reader, cursor, next, BEFORE_VALUE, "duplicate key");
    reader->in_list = reader->is_first = true;
    reader->in_shapes = holds_shapes;
    reader->has_shapes |= holds_shapes;
    reader->index = 0;
    take(reader, cursor, 1, BEFORE_VALUE);
    return result;
}

static outcome close_bracket(collection *reader, text_cursor *cursor, record *next) {
    bool was_in_list = reader->in_list;
    reader->in_list = reader->in_shapes = reader->is_first = false;
    take(reader, cursor, 1, was_in_list ? AFTER_VALUE : COLLECTION_CLOSED);
    if (was_in_list || reader->has_shapes)
        return MOVED_ON;
    reader->key = excerpt_of(slice_of(collection_key(reader->kind)));
    return complain(reader, cursor, next, COLLECTION_CLOSED, "is missing");
}

static outcome look_for_item(collection *reader, text_cursor *cursor, record *next, char first) {
    bool wants_key = reader->state == BEFORE_KEY, is_listed = wants_key || reader->in_list;
    if (wants_key)
        reader->key.text[0] = '\0';
    if (is_listed && first == (wants_key ? '}' : ']'))
        return reader->is_first
                   ? close_bracket(reader, cursor, next)
                   : complain(reader, cursor, next, AFTER_VALUE, "a trailing comma is not allowed in JSON");
    if (is_listed && first == ',')
        return complain(reader, cursor, next, AFTER_VALUE, "a comma too many");
    if (wants_key)
        return first == '"' ? begin(reader, cursor, IN_KEY)
                            : refuse_unexpected(reader, cursor, next, "a key in double quotes");
    if (first == '[' && !reader->in_list)
        return open_list(reader, cursor, next);
    if (first == '{' || first == '[' || first == '"')
        return begin(reader, cursor, IN_BRACKETS_OR_QUOTES);
    if (is_at_margin(reader, cursor) && is_letter(first)) {
        if (!cursor_sees(cursor, LOOKAHEAD))
            return NEEDS_TEXT;
        if (shape_starts_with_type(lookahead(cursor)))
            return complain(reader, cursor, next, COLLECTION_CUT_OFF,
                            "the JSON is cut off: expected a value");
    }
    return is_letter(first) || is_digit(first) || first == '-'
               ? begin(reader, cursor, IN_BARE_WORD)
               : refuse_unexpected(reader, cursor, next, "a value");
}

static outcome look_at_mark(collection *reader, text_cursor *cursor, record *next, char first) {
    if (reader->state == BEFORE_COLON)
        return first == ':' ? take(reader, cursor, 1, BEFORE_VALUE)
                            : refuse_unexpected(reader, cursor, next, "a colon after the key");
    if (reader->state != AFTER_VALUE)
        return look_for_item(reader, cursor, next, first);
    if (first == ',')
        return take(reader, cursor, 1, reader->in_list ? BEFORE_VALUE : BEFORE_KEY);
    if (first == (reader->in_list ? ']' : '}'))
        return close_bracket(reader, cursor, next);
    refuse_unexpected(reader, cursor, next, reader->in_list ? "a comma or ]" : "a comma or }");
    reader->last = ','; /* it may only be missing */
    return FOUND;
}

outcome collection_step(collection *reader, text_cursor *cursor, record *next) {
    if (reader->state == IN_KEY || reader->state == IN_BRACKETS_OR_QUOTES)
        return read_framed(reader, cursor, next);
    if (reader->state == IN_BARE_WORD)
        return read_bare_word(reader, cursor, next);
    if (reader->rescanned > MAX_RESCANNED) {
        cursor->from.has_ended = true;
        complain(reader, cursor, next, COLLECTION_CUT_OFF,
                 "too many brackets are not closed; the rest is not read");
        cursor_advance(cursor, slice_length(cursor_rest(cursor)));
        return FOUND;
    }
    slice rest = cursor_rest(cursor);
    size_t blanks = 0;
    while (is_blank(rest.start[blanks]))
        blanks++;
    if (blanks > 0)
        cursor_pass(cursor, blanks);
    if (blanks < slice_length(rest))
        return reader->state == LOST ? recover(reader, cursor)
                                     : look_at_mark(reader, cursor, next, rest.start[blanks]);
    if (!cursor->from.has_ended)
        return NEEDS_TEXT;
    if (reader->state == LOST)
        return take(reader, cursor, 0, COLLECTION_CUT_OFF);
    complain(reader, cursor, next, COLLECTION_CUT_OFF, "the JSON is cut off: the file ends here");
    next->where.line = reader->last_line;
    return FOUND;
}
