/* Cuts a series of JSON values and lines of text into records. A top-level list, a GeoJSON feature collection
 * and a COCO file are cut into their elements, so that no more than one of those is held. */
#include "records/reader.h"

enum {
    JUDGED_BYTES = 1 << 20,     /* of an object that has not shown its type */
    MAX_IMAGE_BYTES = 16 << 20, /* held in wait for COCO's annotations */
    LOOKAHEAD = 256,
};

/* ---- Where a value ends, by its brackets and quotes alone. cJSON judges the rest ---- */

typedef struct frame {
    size_t end;
    bool is_closed, is_plain;
    bool may_be_lines; /* each further line has begun like a record, so it may be a cut line of JSON Lines */
    size_t first_line; /* where that ends, once it has */
    size_t depth;
    bool in_string, is_broken;
} frame;

static inline bool starts_like_record(char first) {
    return first == '{' || first == '#' || is_letter(first) || is_digit(first);
}

/* Most of a value is keys and numbers, which only go into strings and out again. Stops at brackets,
 * backslashes, controls and what is not ASCII, and at a few other bytes that mean nothing. */
static void skim(frame *value, const char *text) {
    swar quotes = value->in_string, stops = 0;
    for (; !stops; value->end += swar_before(stops)) {
        swar bytes = swar_load(text + value->end);
        stops = swar_at_least(bytes | IN_EACH_LANE(0x20), '{') | swar_below(bytes, ' ');
        quotes ^= swar_equal(bytes, '"') & (stops - 1) & ~stops;
    }
    value->in_string = __builtin_parityll(quotes);
}

/* A line that starts like a record, where no value may stand, shows that the lines before it were cut. */
static void meet_line_end(reader *file, frame *value, const char *closers) {
    value->first_line = value->first_line ? value->first_line : value->end;
    value->is_broken = value->in_string || value->depth > MAX_JSON_NESTING;
    if (value->is_broken || !value->may_be_lines) {
        value->end += !value->is_broken;
        return;
    }
    char last = slice_trim(text_part(file, 0, value->end)).end[-1];
    value->end = text_after_blanks(file, value->end);
    char next = text_at(file, value->end);
    value->may_be_lines = starts_like_record(next) || next == RECORD_SEPARATOR || !text_has(file, value->end);
    value->is_broken = value->may_be_lines && last != ':' && last != '[' &&
                       (last != ',' || value->depth == 0 || closers[value->depth - 1] != ']');
}

static void meet_byte(reader *file, frame *value, char *closers) {
    char next = text_at(file, value->end);
    value->is_plain &= next >= ' ' && !(next & 0x80) && next != '\\';
    if (is_line_end(next)) {
        meet_line_end(file, value, closers);
        return;
    }
    value->is_broken = next == RECORD_SEPARATOR;
    value->end += !value->is_broken;
    if (value->in_string && next == '\\') {
        value->end += text_at(file, value->end) == '"' || text_at(file, value->end) == '\\';
    } else if (next == '"') {
        value->is_closed = !(value->in_string ^= true);
    } else if (!value->in_string && (next | 0x20) == '{') {
        closers[value->depth < MAX_JSON_NESTING ? value->depth : MAX_JSON_NESTING] = next == '{' ? '}' : ']';
        value->is_plain &= ++value->depth <= MAX_JSON_NESTING;
    } else if (!value->in_string && (next | 0x20) == '}') {
        value->is_broken = --value->depth < MAX_JSON_NESTING && closers[value->depth] != next;
        value->is_closed = value->depth == 0 && !value->is_broken;
    }
}

/* Gives up once it is past `limit`. */
static frame frame_of(reader *file, size_t from, size_t limit, bool may_be_lines) {
    char closers[MAX_JSON_NESTING + 1], first = text_at(file, from);
    if (first != '"' && (first | 0x20) != '{')
        return (frame){text_find(file, from + 1, ",]} \t\r\n"), .is_closed = true};
    frame value = {from, .is_plain = true, .may_be_lines = may_be_lines};
    while (!value.is_closed && !value.is_broken && value.end <= limit && text_has(file, value.end)) {
        if (value.depth > 0)
            skim(&value, text_part(file, 0, 0).start);
        if (value.end < text_length(file) && value.end <= limit)
            meet_byte(file, &value, closers);
    }
    return value;
}

/* ---- Collections ---- */

/* Passes a string at *at, and the blanks around it. */
static bool take_string(reader *file, size_t *at, word *text) {
    *at = text_after_blanks(file, *at);
    frame string = text_at(file, *at) == '"' ? frame_of(file, *at, *at + JUDGED_BYTES, false) : (frame){0};
    if (!string.is_closed)
        return false;
    slice inside = text_part(file, *at + 1, string.end - 1);
    *text = word_of(slice_is_name(inside, "FeatureCollection") ? slice_of("features")
                                                               : inside); /* which is too long for a word */
    *at = text_after_blanks(file, string.end);
    return true;
}

/* The same for `"key":`, which a value must follow. */
static bool take_key(reader *file, size_t *at, word *key) {
    return take_string(file, at, key) && text_at(file, *at) == ':' &&
           text_has(file, *at = text_after_blanks(file, *at + 1));
}

/* Members come in any order, so a large object is judged before its type may have come. Whatever is not
 * plainly a collection is left to be read whole. */
static bool is_collection(reader *file, frame whole) {
    bool has_type = false, has_features = false, has_annotations = false, is_other = false;
    size_t limit = whole.end > JUDGED_BYTES ? MAX_RECORD_BYTES : whole.end;
    if (whole.end <= JUDGED_BYTES && !slice_has_any(text_part(file, 1, whole.end), "{"))
        return false;
    word key, type;
    for (size_t at = 1; at < limit && take_key(file, &at, &key); at++) {
        key_id known = key_of_text(key.text);
        const char *list = text_at(file, at) == '[' ? key.text : "";
        if (known == KEY_TYPE &&
            !(take_string(file, &(size_t){at}, &type) && is_among(type.text, "features instances")))
            return false;
        has_type |= known == KEY_TYPE;
        has_features |= strcmp(list, "features") == 0;
        has_annotations |= strcmp(list, "annotations") == 0;
        is_other |= known == KEY_X || key_is_in(known, KEY_RANGE(KEY_LEFT, KEY_BBOX)) ||
                    is_among(key.text, "image_id layers");
        if (has_features && (has_type || !whole.is_closed))
            return true;
        bool is_images = strcmp(list, "images") == 0;
        size_t most = has_annotations && !is_other ? at + JUDGED_BYTES : is_images ? MAX_IMAGE_BYTES : limit;
        frame value = frame_of(file, at, most, false);
        has_annotations |= is_images && value.end > most;
        if (!value.is_closed || text_at(file, at = text_after_blanks(file, value.end)) != ',')
            break;
    }
    return has_annotations && !is_other;
}

/* ---- Records. A function that returns false has found the place to go on from, outside all brackets ---- */

static bool give_up(reader *file, const char *cause) {
    emit_fault(file, RECORD_STRAY, "%s, so what follows is not read", cause);
    text_skip_to(file, "\x1E");
    return false;
}

static void skip_line(reader *file, const char *fault) {
    if (fault)
        emit_fault(file, RECORD_STRAY, "%s", fault);
    text_skip_to(file, "\r\n\x1E");
}

static bool read_brackets(reader *file, record place_in);

/* A broken value that may be a line of JSON Lines is just that line. */
static bool read_value(reader *file, record *like) {
    bool is_top = !like->in_list && !like->in_collection;
    bool may_be_collection =
        file->what.content == HOLDS_SHAPES && !like->in_collection && text_at(file, 0) == '{';
    frame value = frame_of(file, 0, may_be_collection ? JUDGED_BYTES : MAX_RECORD_BYTES, is_top);
    if (may_be_collection && is_collection(file, value))
        return read_brackets(file, (record){.in_collection = true});
    if (may_be_collection && value.end > JUDGED_BYTES)
        value = frame_of(file, 0, MAX_RECORD_BYTES, is_top);
    size_t length = !value.is_closed && value.may_be_lines && value.first_line ? value.first_line : value.end;
    like->is_plain = value.is_closed && value.is_plain;
    if (length > MAX_RECORD_BYTES)
        emit_fault(file, RECORD_BAD, "the JSON value " TOO_LARGE);
    else
        emit(file, like, length);
    (value.first_line ? text_pass : text_advance)(file, length);
    if (value.is_closed)
        return true;
    if (value.may_be_lines)
        skip_line(file, NULL);
    char next = (char)(text_skip(file, true) ? text_at(file, 0) : '{');
    if (next != RECORD_SEPARATOR && !(value.may_be_lines && (starts_like_record(next) || next == '[')))
        give_up(file, "brackets or quotes do not balance");
    return false;
}

/* `last` is the latest of [ { , and :, or 0 after a value. */
static void pass_mark(reader *file, char last, char mark) {
    text_advance(file, 1);
    if (last == ':')
        emit_fault(file, RECORD_STRAY, "expected a value, found %c", mark);
    else if (mark == ',' && last)
        emit_fault(file, RECORD_STRAY, "a comma too many");
    else if (last == ',')
        emit_fault(file, RECORD_STRAY, "a trailing comma before %c is not allowed in JSON", mark);
}

static bool read_item(reader *file, record *like, char *last) {
    size_t at = 0;
    if (!*last)
        emit_fault(file, RECORD_STRAY, "a comma is missing");
    *last = like->in_list || *last == ':' ? 0 : ':';
    if (!*last)
        return !like->in_list && text_at(file, 0) == '[' ? read_brackets(file, *like)
                                                         : read_value(file, like);
    if (!take_key(file, &at, &like->member))
        return give_up(file, "expected a key in double quotes, a colon and a value");
    text_pass(file, at);
    return true;
}

static bool read_brackets(reader *file, record place_in) {
    char last = text_at(file, 0), closer = last == '{' ? '}' : ']';
    place_in.in_list = last == '[';
    place_in.index = 0;
    file->mark_line = file->where.line;
    for (text_advance(file, 1); text_skip(file, true) && text_at(file, 0) != RECORD_SEPARATOR;) {
        char next = text_at(file, 0);
        file->mark_line = file->where.line;
        if (next == ',' || next == closer) {
            pass_mark(file, last, next);
            if ((last = next) == closer)
                return true;
        } else if (next == '#' || next == '/') {
            skip_line(file, NO_COMMENTS);
        } else if (next == ']' || next == '}' || next == ':') {
            return give_up(file, "the brackets do not match");
        } else if (read_item(file, &place_in, &last)) {
            place_in.index++;
        } else {
            return false;
        }
    }
    size_t line = file->where.line;
    file->where.line = file->mark_line;
    emit_fault(file, RECORD_STRAY, "the JSON is cut off: a closing %c is missing", closer);
    file->where.line = line;
    return false;
}

static void read_line(reader *file) {
    size_t length = text_find(file, 0, "\r\n");
    if (length > MAX_RECORD_BYTES)
        emit_fault(file, RECORD_BAD, "the line " TOO_LARGE);
    else
        emit(file, &(record){.kind = RECORD_TEXT}, slice_length(slice_trim(text_part(file, 0, length))));
    text_advance(file, length);
    if (length > MAX_RECORD_BYTES)
        skip_line(file, NULL);
}

/* A list of bare numbers is one shape, not a list of records. */
static bool starts_list_of_records(reader *file) {
    size_t first = file->what.content == HOLDS_SHAPES ? text_after_blanks(file, 1) : SIZE_MAX;
    return first > LOOKAHEAD || !(is_digit(text_at(file, first)) || text_at(file, first) == '-');
}

void read_series(reader *file) {
    for (size_t value_line = 0; text_skip(file, true);) { /* on which the latest value has ended */
        char next = text_at(file, 0);
        record top = {.kind = RECORD_JSON};
        if (next == '{' || next == '[') {
            bool is_whole = next == '[' && starts_list_of_records(file) ? read_brackets(file, top)
                                                                        : read_value(file, &top);
            value_line = is_whole ? file->where.line : 0;
        } else if (next == '#' || next == '/') {
            skip_line(file, next == '/' ? NO_COMMENTS "; between records, start the line with #" : NULL);
        } else if (next == RECORD_SEPARATOR || (next == ',' && file->where.line == value_line)) {
            text_advance(file, 1);
            if (next == ',')
                emit_fault(file, RECORD_STRAY,
                           "a trailing comma after a value; only a list in [ ] has commas");
        } else if (file->where.line == value_line) {
            skip_line(file, "text after the end of the JSON value");
        } else {
            read_line(file);
        }
    }
}
