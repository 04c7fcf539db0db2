#include "records/series.h"

#include "base/keys.h"

#define REST_IS_LOST ", so what follows is not read"

enum {
    FIRST_JUDGED_BYTES = 1 << 20,
    MAX_IMAGE_BYTES = 16 << 20, /* held in wait for COCO's annotations */
    LOOKAHEAD = 256,
};

/* ---- Collections ---- */

/* Reads `"key":` off the text, and the blanks after it. */
static bool take_key(slice *text, slice *key) {
    *text = slice_trim_start(*text);
    if (!slice_starts_with(*text, "\""))
        return false;
    const char *end = json_string_end(*text);
    *key = (slice){text->start + 1, end - (end > text->start + 1)};
    *text = slice_trim_start((slice){end, text->end});
    if (!slice_starts_with(*text, ":"))
        return false;
    *text = slice_trim_start((slice){text->start + 1, text->end});
    return text->start < text->end;
}

static bool is_string(slice value, const char *wanted) {
    return *value.start == '"' && slice_length(value) > strlen(wanted) + 1 &&
           slice_is_name((slice){value.start + 1, json_string_end(value) - 1}, wanted);
}

/* Members come in any order, so a large object is judged by its first `length` bytes, which may lack its
 * type. Whatever is not plainly a collection is left to be read whole. */
static bool is_collection(slice text, size_t length, bool is_whole) {
    const char *limit = text.start + length;
    if (!memchr(text.start + 1, '{', length - 1))
        return false;
    bool has_type = false, has_features = false, has_annotations = false, is_other = false;
    for (slice key; text.start++ < limit && take_key(&text, &key) && text.start < limit;) {
        key_id known = key_named(key);
        if (known == KEY_TYPE && !is_string(text, "FeatureCollection") && !is_string(text, "instances"))
            return false;
        has_type |= known == KEY_TYPE;
        has_features |= *text.start == '[' && slice_is_name(key, "features");
        if (has_type && has_features)
            return true;
        has_annotations |=
            *text.start == '[' && (slice_is_name(key, "annotations") ||
                                   (slice_is_name(key, "images") && length >= MAX_IMAGE_BYTES));
        is_other |= known == KEY_X || key_is_in(known, KEY_RANGE(KEY_LEFT, KEY_BBOX)) ||
                    slice_is_name(key, "image_id") || slice_is_name(key, "layers");
        json_frame value;
        json_frame_start(&value, false);
        json_frame_continue(&value, text, true);
        text = slice_trim_start((slice){text.start + value.at, text.end});
        if (value.state != FRAME_CLOSED || *text.start != ',')
            break;
    }
    return (has_features && !is_whole) || (has_annotations && !is_other);
}

/* A value is judged when it ends, and before that each time its size has doubled. */
static bool finds_collection(series *cut, slice rest) {
    const json_frame *frame = &cut->frame;
    if (!cut->holds_shapes || cut->member || *rest.start != '{')
        return false;
    for (; frame->at > cut->searched + LOOKAHEAD; cut->searched *= 2)
        if (is_collection(rest, cut->searched, false))
            return true;
    return frame->state != FRAME_OPEN && is_collection(rest, frame->at, frame->state == FRAME_CLOSED);
}

/* A record outlives the text of its key. */
static const char *lasting_name(slice key) {
    static const char *const names[] = {"features", "annotations", "images", "categories", "type", "crs",
                                        "bbox",     "angle",       "pivot",  "move",       "spin", "grow"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (slice_is_name(key, names[i]))
            return names[i];
    return "";
}

/* ---- Records ---- */

static outcome found(const series *cut, const text_file *file, record *next, record_kind kind,
                     const char *end) {
    bool in_list = cut->depth > 0 && cut->closers[cut->depth - 1] == ']';
    *next = (record){.kind = kind,
                     .in_array = in_list && !cut->member,
                     .text = {text_rest(file).start, end},
                     .where = {file->name, file->line},
                     .member = cut->member,
                     .index = in_list ? cut->index : NO_INDEX};
    return FOUND;
}

static outcome begin(series *cut, series_state state) {
    cut->state = state;
    cut->searched = state == IN_VALUE ? FIRST_JUDGED_BYTES : 0;
    if (state == IN_VALUE)
        json_frame_start(&cut->frame, cut->depth == 0);
    return MOVED_ON;
}

static outcome open_bracket(series *cut, text_file *file) {
    cut->last = *text_rest(file).start;
    cut->closers[cut->depth++] = cut->last == '{' ? '}' : ']';
    cut->member = cut->last == '{' ? "" : cut->member;
    cut->index = 0;
    cut->state = BETWEEN_RECORDS;
    return text_advance(file, text_rest(file).start + 1);
}

static void leave_brackets(series *cut, series_state then) {
    cut->depth = cut->last_line = 0;
    cut->member = NULL;
    cut->state = then;
}

static outcome give_up(series *cut, text_file *file, record *next, const char *cause) {
    leave_brackets(cut, SKIPPING_SEQUENCE);
    cut->follows_break = false;
    return text_refuse(file, next, RECORD_STRAY, "%s" REST_IS_LOST, cause);
}

static outcome read_line(series *cut, text_file *file, record *next) {
    slice rest = text_rest(file);
    const char *end = text_find(file, rest.start + cut->searched, "\r\n");
    cut->searched = (size_t)(end - rest.start);
    if (cut->searched > MAX_RECORD_BYTES) {
        cut->state = SKIPPING_LINE;
        return text_refuse(file, next, RECORD_BAD, "the line " TOO_LARGE);
    }
    if (!text_sees(file, end))
        return NEEDS_TEXT;
    cut->state = BETWEEN_RECORDS;
    found(cut, file, next, RECORD_TEXT, slice_trim((slice){rest.start, end}).end);
    text_advance(file, end);
    return FOUND;
}

/* A broken value that may be a line of JSON Lines is just that line. */
static outcome read_value(series *cut, text_file *file, record *next) {
    json_frame *frame = &cut->frame;
    slice rest = text_rest(file);
    json_frame_continue(frame, rest, file->has_ended);
    if (finds_collection(cut, rest))
        return open_bracket(cut, file);
    if (frame->state == FRAME_OPEN && frame->at <= MAX_RECORD_BYTES)
        return NEEDS_TEXT;
    bool is_closed = frame->state == FRAME_CLOSED;
    size_t length = !is_closed && frame->may_be_lines && frame->first_line ? frame->first_line : frame->at;
    if (length > MAX_RECORD_BYTES)
        text_refuse(file, next, RECORD_BAD, "the JSON value " TOO_LARGE);
    else
        found(cut, file, next, RECORD_JSON, rest.start + length);
    next->is_plain = is_closed && frame->is_plain;
    (frame->first_line ? text_pass : text_advance)(file, rest.start + length);
    cut->state = BETWEEN_RECORDS;
    cut->last_line = file->line;
    cut->last = 0;
    cut->index++;
    cut->follows_break = !is_closed;
    if (!is_closed)
        leave_brackets(cut, frame->may_be_lines ? SKIPPING_LINE : BETWEEN_RECORDS);
    return FOUND;
}

static outcome skip(series *cut, text_file *file) {
    const char *end =
        text_find(file, text_rest(file).start, cut->state == SKIPPING_LINE ? "\r\n\x1E" : "\x1E");
    text_pass(file, end);
    if (!text_sees(file, end))
        return NEEDS_TEXT;
    cut->state = BETWEEN_RECORDS;
    return MOVED_ON;
}

/* ---- Between records ---- */

static outcome read_key(series *cut, text_file *file, record *next) {
    slice rest = text_rest(file), key;
    if (take_key(&rest, &key)) {
        cut->member = lasting_name(key);
        cut->last = ':';
        return text_pass(file, rest.start);
    }
    if (!text_sees(file, rest.start) && slice_length(text_rest(file)) <= FIRST_JUDGED_BYTES)
        return NEEDS_TEXT;
    return give_up(cut, file, next, "expected a key in double quotes, a colon and a value");
}

static outcome read_mark(series *cut, text_file *file, record *next, char mark) {
    char last = cut->last;
    text_advance(file, text_rest(file).start + 1);
    cut->last = mark == ',' ? ',' : 0;
    cut->depth -= mark != ',';
    cut->member = mark == '}' ? NULL : cut->member;
    cut->last_line = file->line;
    if (last == ':')
        return text_refuse(file, next, RECORD_STRAY, "expected a value, found %c", mark);
    if (mark == ',' && last)
        return text_refuse(file, next, RECORD_STRAY, "a comma too many");
    if (last == ',')
        return text_refuse(file, next, RECORD_STRAY, "a trailing comma before %c is not allowed in JSON",
                           mark);
    return MOVED_ON;
}

static outcome look_in_brackets(series *cut, text_file *file, record *next, slice rest) {
    char first = *rest.start, closer = cut->closers[cut->depth - 1];
    if (rest.start == rest.end || first == RECORD_SEPARATOR) {
        leave_brackets(cut, BETWEEN_RECORDS);
        text_refuse(file, next, RECORD_STRAY, "the JSON is cut off: a closing %c is missing", closer);
        next->where.line = cut->value_line;
        return FOUND;
    }
    cut->value_line = file->line;
    if (first == ',' || first == closer)
        return read_mark(cut, file, next, first);
    if (first == '#' || first == '/') {
        cut->state = SKIPPING_LINE;
        return text_refuse(file, next, RECORD_STRAY, NO_COMMENTS);
    }
    if (first == ']' || first == '}' || first == ':')
        return give_up(cut, file, next, "the brackets do not match");
    if (!cut->last) {
        cut->last = ',';
        return text_refuse(file, next, RECORD_STRAY, "a comma is missing");
    }
    if (closer == '}' && cut->last != ':')
        return read_key(cut, file, next);
    return closer == '}' && first == '[' ? open_bracket(cut, file) : begin(cut, IN_VALUE);
}

/* A list of bare numbers is one shape, not a list of records. */
static outcome open_list(series *cut, text_file *file, slice rest) {
    const char *first = rest.start + 1 + strspn(rest.start + 1, " \t\r\n");
    if (cut->holds_shapes && !text_sees(file, first) && slice_length(rest) <= LOOKAHEAD)
        return NEEDS_TEXT;
    bool is_shape =
        cut->holds_shapes && first - rest.start <= LOOKAHEAD && (is_digit(*first) || *first == '-');
    return is_shape ? begin(cut, IN_VALUE) : open_bracket(cut, file);
}

static outcome look_at_top(series *cut, text_file *file, record *next, slice rest) {
    char first = *rest.start;
    bool goes_on =
        cut->frame.may_be_lines && (starts_like_record(first) || first == '[' || rest.start == rest.end);
    if (cut->follows_break && first != RECORD_SEPARATOR && !goes_on)
        return give_up(cut, file, next, "brackets or quotes do not balance");
    cut->follows_break = false;
    if (rest.start == rest.end)
        return MOVED_ON;
    if (first == RECORD_SEPARATOR)
        return text_advance(file, rest.start + 1);
    if (first == '{' || first == '#')
        return begin(cut, first == '{' ? IN_VALUE : SKIPPING_LINE);
    if (first == '[')
        return open_list(cut, file, rest);
    if (first == '/') {
        cut->state = SKIPPING_LINE;
        return text_refuse(file, next, RECORD_STRAY, NO_COMMENTS "; between records, start the line with #");
    }
    if (file->line != cut->last_line)
        return begin(cut, IN_LINE);
    if (first == ',') {
        text_advance(file, rest.start + 1);
        return text_refuse(file, next, RECORD_STRAY,
                           "a trailing comma after a value; only a list in [ ] has commas");
    }
    cut->state = SKIPPING_LINE;
    return text_refuse(file, next, RECORD_STRAY, "text after the end of the JSON value");
}

outcome series_step(series *cut, text_file *file, record *next) {
    if (cut->state == BETWEEN_RECORDS) {
        if (!text_skip(file, true))
            return NEEDS_TEXT;
        outcome result = (cut->depth > 0 ? look_in_brackets : look_at_top)(cut, file, next, text_rest(file));
        if (result != MOVED_ON || cut->state == BETWEEN_RECORDS)
            return result;
    }
    if (cut->state == IN_VALUE)
        return read_value(cut, file, next);
    return cut->state == IN_LINE ? read_line(cut, file, next) : skip(cut, file);
}
