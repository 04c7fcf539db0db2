#include "shape/line.h"

#include "base/shape_types.h"
#include "base/swar.h"
#include "records/json_scan.h"

enum {
    MAX_ID_DIGITS = 15 /* any JSON reader holds these exactly */
};

static bool is_joint(char c) {
    return c == ',' || c == ':' || c == '=';
}

static const char *skip_to_blank(const char *at, const char *end) {
    for (; end - at >= LANE_COUNT; at += LANE_COUNT) {
        swar blanks_and_quotes = swar_below(swar_load(at), '"' + 1);
        if (blanks_and_quotes) {
            at += swar_before(blanks_and_quotes);
            break;
        }
    }
    while (at < end && !is_blank(*at))
        at = *at == '"' ? json_string_end((slice){at, end}) : at + 1;
    return at;
}

/* Whether `rest`, which follows blanks, is more of the word that has `last` before them. */
static bool continues_word(char last, slice rest) {
    if (rest.start == rest.end || *rest.start == '#')
        return false;
    return is_joint(*rest.start) || (is_joint(last) && !shape_starts_with_type(rest));
}

bool line_next_word(slice *line, slice *next) {
    const char *at = slice_trim_start(*line).start, *end = line->end;
    if (at == end || *at == '#')
        return false;
    next->start = at;
    do {
        next->end = skip_to_blank(at, end);
        at = slice_trim_start((slice){next->end, end}).start;
    } while (continues_word(next->end[-1], (slice){at, end}));
    line->start = at;
    return true;
}

char *line_read_text(reading *in, slice text) {
    if (slice_starts_with(text, "\"")) {
        cJSON *string = json_parse_text(text, in->memory, &in->why);
        return string ? string->valuestring : NULL;
    }
    if (!utf8_is_valid(text))
        problem_set(&in->why, "invalid UTF-8 in \"%s\"; save the file as UTF-8", excerpt_of(text).text);
    else if (memchr(text.start, '\0', slice_length(text)))
        problem_set(&in->why, "a NUL byte is not allowed in \"%s\"", excerpt_of(text).text);
    else
        return arena_text(in->memory, text.start, slice_length(text));
    return NULL;
}

static bool is_whole_number(slice text) {
    bool is_negative = slice_starts_with(text, "-");
    text.start += is_negative;
    size_t length = slice_length(text);
    if (length == 0 || length > MAX_ID_DIGITS || (*text.start == '0' && (length > 1 || is_negative)))
        return false;
    while (text.start < text.end && is_digit(*text.start))
        text.start++;
    return text.start == text.end;
}

bool line_read_id(reading *in, slice text, ident *id) {
    id->is_number = is_whole_number(text);
    id->text =
        id->is_number ? arena_text(in->memory, text.start, slice_length(text)) : line_read_text(in, text);
    return id->text || problem_in_key(&in->why, "id");
}
