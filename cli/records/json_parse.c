/* cJSON does the parsing. What it lets through is refused by a walk over its tree beside the text, which also
 * gives each value its line; and where it fails, it tells only the place, which is put into words here. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>

#include "base/numbering.h"
#include "records/json.h"

#define TOO_DEEP "the nesting is deeper than the limit of 200"
#define OPEN_STRING "the string is cut off: its line has no closing quote"

enum {
    MOST_COMPARISONS = 256,
    COUNT_FIRST_BYTES = 8 << 20, /* a tree takes up to 32 times the memory of its text */
};

static _Thread_local arena *current_arena;
static _Thread_local bool ran_out;

static void *allocate(size_t size) {
    void *memory = arena_try(current_arena, size);
    if (!memory)
        ran_out = true;
    return memory;
}

static void keep(void *memory) {
    (void)memory;
}

static void install_hooks(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, keep});
}

/* *end is where the value ends, or where cJSON has failed. */
static cJSON *run_cjson(slice text, arena *memory, const char **end) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!current_arena)
        pthread_once(&once, install_hooks);
    current_arena = memory;
    ran_out = false;
    *end = text.start;
    return cJSON_ParseWithLengthOpts(text.start, slice_length(text), end, false);
}

const char *json_string_end(slice text) {
    const char *at = text.start + 1;
    while (at < text.end && *at != '"' && !is_line_end(*at))
        at += 1 + (*at == '\\' && at + 1 < text.end && !is_line_end(at[1]));
    return at + (at < text.end && *at == '"');
}

static bool is_punctuation(char c) {
    return c == ',' || c == ':' || (c | 0x20) == '{' || (c | 0x20) == '}';
}

/* The string, word or mark that the text starts with. */
static slice token_at(slice text) {
    slice token = {text.start, text.start + (text.start < text.end)};
    if (slice_starts_with(text, "\""))
        token.end = json_string_end(text);
    else if (token.start < token.end && !is_punctuation(*token.start))
        while (token.end < text.end && !is_punctuation(*token.end) && !is_blank(*token.end) &&
               *token.end != '"')
            token.end++;
    return token;
}

static bool is_open_string(slice token) {
    return slice_starts_with(token, "\"") && (slice_length(token) == 1 || token.end[-1] != '"');
}

/* ---- Faults ---- */

/* What leads up to a place in a text. */
typedef struct trail {
    struct {
        char opener;
        slice key; /* of the current member; its start is NULL before that */
        size_t index;
    } steps[MAX_JSON_NESTING + 1];
    size_t depth;
    slice last, next; /* the tokens before the place and at it */
    slice id;         /* the value of the outermost "id" */
    bool has_too_many_points;
} trail;

static bool wants_key(const trail *path) {
    return path->depth > 0 && path->steps[path->depth - 1].opener == '{' &&
           !path->steps[path->depth - 1].key.start;
}

static void follow_token(trail *path, slice token) {
    char first = *token.start;
    size_t top = path->depth - (path->depth > 0);
    if (first == '{' || first == '[') {
        path->steps[path->depth].opener = first;
        path->steps[path->depth].key = (slice){0};
        path->steps[path->depth++].index = 0;
    } else if (first == '}' || first == ']') {
        path->depth = top;
    } else if (first == ',' && path->depth > 0) {
        size_t most = (size_t)COLLIDE_MAX_VERTICES * (is_punctuation(*path->last.start) ? 1 : 2);
        path->steps[top].key = (slice){0};
        path->has_too_many_points = ++path->steps[top].index == most && top > 0 &&
                                    path->steps[top - 1].key.start &&
                                    slice_is_name(path->steps[top - 1].key, "points");
    } else if (wants_key(path)) {
        path->steps[top].key = (slice){token.start + 1, token.end - (slice_length(token) > 1)};
    } else if (path->depth == 1 && *path->last.start == ':' && path->steps[0].key.start &&
               slice_is_name(path->steps[0].key, "id") && !path->id.start) {
        path->id = token;
    }
    path->last = token;
}

/* Up to the token that holds `stop`, or to an earlier one that is no key or breaks a limit. */
static void follow(trail *path, slice text, const char *stop) {
    path->depth = 0;
    path->last = slice_of(" ");
    path->id = (slice){0};
    path->has_too_many_points = false;
    for (;; text.start = path->next.end) {
        path->next = token_at(slice_trim_start(text));
        if (path->next.start == text.end || path->next.end > stop || path->depth > MAX_JSON_NESTING ||
            path->has_too_many_points || is_open_string(path->next))
            return;
        if (wants_key(path) && *path->next.start != '"' &&
            (*path->next.start != '}' || *path->last.start == ','))
            return;
        follow_token(path, path->next);
    }
}

static const char *wanted_after(const trail *path) {
    char last = *path->last.start;
    if (wants_key(path))
        return "a key in double quotes";
    if (last == ' ' || last == ':' || last == '[' || last == ',')
        return "a value";
    if (path->depth == 0)
        return "nothing after the value";
    if (path->steps[path->depth - 1].opener == '[')
        return "a comma or ]";
    return path->steps[path->depth - 1].key.start == path->last.start + 1 ? "a colon after the key"
                                                                          : "a comma or }";
}

static void word_fault(const trail *path, const char *stop, problem *why) {
    slice found = path->next, digits = {found.start + slice_starts_with(found, "-"), found.end};
    if (path->depth > MAX_JSON_NESTING)
        problem_set(why, TOO_DEEP);
    else if (path->has_too_many_points)
        problem_set(why, TOO_MANY_VERTICES);
    else if (found.start == found.end)
        problem_set(why, "the JSON is cut off: expected %s", wanted_after(path));
    else if (*found.start == '"' && found.start < stop && stop < found.end && *stop == '\\')
        problem_set(why, "bad escape %s in a string; write a backslash as \\\\",
                    excerpt_of((slice){stop, found.end - stop > 6 ? stop + 6 : found.end}).text);
    else if (*found.start == '"' && found.start < stop)
        problem_set(why, OPEN_STRING);
    else if (*found.start == '#' || *found.start == '/')
        problem_set(why, NO_COMMENTS);
    else if (*found.start == '\'' || slice_starts_with(found, "\xE2\x80"))
        problem_set(why, "JSON needs double quotes, straight ones, found %s", excerpt_of(found).text);
    else if (*path->last.start == ',' && (*found.start | 0x20) == '}')
        problem_set(why, "a trailing comma before %c is not allowed in JSON", *found.start);
    else if (slice_is_name(digits, "nan") || slice_is_name(digits, "infinity") ||
             slice_is_name(digits, "inf"))
        problem_set(why, "%s is not allowed: a number must be finite", excerpt_of(found).text);
    else
        problem_set(why, "expected %s, found %s", wanted_after(path), excerpt_of(found).text);
}

static cJSON *explain(const trail *path, slice text, const char *stop, problem *why) {
    word_fault(path, stop, why);
    bool is_of_last =
        *path->last.start == ',' && path->next.start < text.end && (*path->next.start | 0x20) == '}';
    why->lines_down = count_line_ends((slice){text.start, is_of_last ? path->last.start : path->next.start});
    bool is_between =
        is_of_last || path->has_too_many_points || strncmp(wanted_after(path), "a comma", 7) == 0;
    for (size_t i = path->depth > MAX_JSON_NESTING || path->depth == 0 ? 0 : path->depth - is_between;
         i-- > 0;)
        if (path->steps[i].opener == '[')
            problem_in_item(why, path->steps[i].index);
        else if (path->steps[i].key.start)
            problem_in_key(why, excerpt_of(path->steps[i].key).text);
    return NULL;
}

/* cJSON puts a fault at the end of a text on its last byte, so it gets a copy with one more. */
static const char *find_fault(slice *text, arena *memory, trail *path) {
    *text = (slice){text->start, slice_trim(*text).end};
    *text = slice_of_bytes(arena_text(memory, text->start, slice_length(*text)), slice_length(*text));
    arena scratch = {0};
    const char *stop;
    run_cjson((slice){text->start, text->end + 1}, &scratch, &stop);
    arena_free(&scratch);
    follow(path, *text, stop);
    return stop;
}

ident json_salvage_id(slice text, arena *memory) {
    trail path;
    problem ignored;
    ident id = {0};
    find_fault(&text, memory, &path);
    if (path.id.start && path.id.end < text.end)
        json_read_id(json_parse_text(path.id, memory, &ignored), memory, &id, &ignored);
    return id;
}

/* ---- What cJSON lets through ---- */

static bool check_string(slice token, problem *why) {
    if (is_open_string(token))
        return problem_set(why, OPEN_STRING);
    for (slice rest = token; rest.start < rest.end;) {
        unsigned char byte = (unsigned char)*rest.start;
        if (byte < 0x80 && byte != '\\') {
            rest.start++;
            continue;
        }
        size_t length = byte < 0x80 ? 1U + (byte == '\\' && rest.start + 1 < rest.end) : utf8_length(rest);
        if (length == 0)
            return problem_set(why, "invalid UTF-8 (byte 0x%02X)" NAME_THE_ENCODING, byte);
        if (slice_starts_with(rest, "\\u0000"))
            return problem_set(why, "\\u0000 is not allowed in a string");
        for (size_t i = 2; i < 6 && slice_starts_with(rest, "\\u"); i++) /* cJSON reads these as \u0000 */
            if (i >= slice_length(rest) || !isxdigit((unsigned char)rest.start[i]))
                return problem_set(why, "bad escape \\u in a string; write a backslash as \\\\");
        rest.start += length;
    }
    return true;
}

/* cJSON takes these for blanks, so also a block of a damaged file that has been zeroed. NULL if there is
 * none. */
static const char *find_control(slice text) {
    for (; slice_length(text) >= LANE_COUNT; text.start += LANE_COUNT) {
        swar bytes = swar_load(text.start), tabs_and_returns = swar_equal(bytes | IN_EACH_LANE(4), '\r');
        if (swar_below(bytes, ' ') & ~tabs_and_returns & ~swar_equal(bytes, '\n'))
            break;
    }
    for (; text.start < text.end; text.start++)
        if ((unsigned char)*text.start < ' ' && *text.start != '\t' && !is_line_end(*text.start))
            return text.start;
    return NULL;
}

static const cJSON *repeated_among_many(const cJSON *member) {
    numbering keys = {0};
    for (size_t count = 0; member && numbering_add(&keys, slice_of(member->string)) == count; count++)
        member = member->next;
    numbering_free(&keys);
    return member;
}

static const cJSON *repeated_member(const cJSON *first) {
    uint64_t seen = 0; /* a bit for each key's first two letters: most keys need no comparing */
    size_t compared = 0;
    for (const cJSON *member = first; member; member = member->next) {
        const unsigned char *key = (const unsigned char *)member->string;
        uint64_t bit = UINT64_C(1) << ((key[0] + 5U * key[key[0] != 0]) & 63);
        for (const cJSON *earlier = first; (seen & bit) && earlier != member;
             earlier = earlier->next, compared++)
            if (strcmp(earlier->string, member->string) == 0)
                return member;
        if (compared > MOST_COMPARISONS)
            return repeated_among_many(first);
        seen |= bit;
    }
    return NULL;
}

bool json_check_keys(const cJSON *object, problem *why) {
    const cJSON *member = repeated_member(object->child);
    return !member || json_refuse(member, why, "duplicate key") ||
           problem_in_key(why, member->string[0] ? member->string : "\"\"");
}

typedef struct inspection {
    slice rest; /* the text after the latest token */
    size_t lines, depth;
    bool follows_text; /* which a plain one needs only for the digits of a number */
    bool needs_digits;
    arena *memory;
    problem *why;
} inspection;

/* Takes the next key or value, or the bracket that opens one. */
static slice take_token(inspection *look) {
    const char *at = look->rest.start, *end = look->rest.end;
    for (; at + 1 < end && ((unsigned char)*at <= ' ' || *at == ',' || *at == ':' || (*at | 0x20) == '}');
         at++)
        look->lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
    slice token = token_at((slice){at, end});
    look->rest.start = token.end;
    return token;
}

/* cJSON also takes 01.5, -.5 and 1., which must not be printed again that way. */
static bool is_strict_number(slice text) {
    const char *first = text.start + (*text.start == '-'),
               *point = memchr(first, '.', (size_t)(text.end - first));
    return is_digit(*first) && !(*first == '0' && first + 1 < text.end && is_digit(first[1])) &&
           !(point && (point + 1 == text.end || !is_digit(point[1]))) && is_digit(text.end[-1]);
}

/* Whether a number may be printed again, and its double may have lost digits. */
static inline bool needs_digits(const cJSON *number) {
    const char *key = number->string;
    return fabs(number->valuedouble) >= 0x1p53 ||
           (key && ((key[0] | 0x20) == 'i' || is_blank(key[0])) &&
            number->valuedouble != (double)(long long)number->valuedouble && names_equal(key, "id"));
}

static bool inspect_text(inspection *look, cJSON *value) {
    bool is_sound = !value->string || check_string(take_token(look), look->why);
    slice token = take_token(look);
    value->valueint = look->lines < INT_MAX ? (int)look->lines : INT_MAX;
    if (value->type == cJSON_Number && needs_digits(value) && is_strict_number(token))
        value->valuestring = arena_text(look->memory, token.start, slice_length(token));
    if ((value->type & (cJSON_Array | cJSON_Object)) && look->depth == MAX_JSON_NESTING)
        is_sound = problem_set(look->why, TOO_DEEP);
    if (is_sound && (value->type != cJSON_String || check_string(token, look->why)))
        return true;
    look->why->lines_down = look->lines;
    return false;
}

static bool inspect_children(inspection *look, const cJSON *parent);

static inline bool inspect(inspection *look, cJSON *value) {
    value->valueint = 0;
    if (look->follows_text && !inspect_text(look, value))
        return false;
    if (value->child)
        return inspect_children(look, value);
    if (value->type != cJSON_Number || !needs_digits(value))
        return true;
    look->needs_digits = true;
    return isfinite(value->valuedouble) || json_refuse(value, look->why, OUT_OF_RANGE);
}

static bool inspect_children(inspection *look, const cJSON *parent) {
    size_t index = 0;
    look->depth++;
    for (cJSON *child = parent->child; child; child = child->next, index++)
        if (!inspect(look, child))
            return child->string ? problem_in_key(look->why, child->string)
                                 : problem_in_item(look->why, index);
    look->depth--;
    return parent->type != cJSON_Object || json_check_keys(parent, look->why);
}

cJSON *json_parse(slice text, bool is_plain, arena *memory, problem *why) {
    trail path;
    if (slice_length(text) > COUNT_FIRST_BYTES) {
        follow(&path, text, text.end);
        if (path.has_too_many_points)
            return explain(&path, text, text.end, why);
    }
    const char *end = is_plain ? NULL : find_control(text);
    if (end) {
        problem_set(why, "the control character 0x%02X is not allowed in JSON", (unsigned)*end);
        why->lines_down = count_line_ends((slice){text.start, end});
        return NULL;
    }
    cJSON *tree = run_cjson(text, memory, &end);
    if (!tree && ran_out) {
        problem_set(why, "out of memory for this JSON value");
        return NULL;
    }
    if (!tree || slice_trim_start((slice){end, text.end}).start < text.end) {
        end = find_fault(&text, memory, &path);
        return explain(&path, text, end, why);
    }
    inspection look = {text, .follows_text = !is_plain, .memory = memory, .why = why};
    if (!inspect(&look, tree))
        return NULL;
    bool is_done = look.follows_text || !look.needs_digits;
    look.follows_text = true;
    return is_done || inspect(&look, tree) ? tree : NULL;
}

const cJSON *json_unpack(const cJSON *value, arena *memory, problem *why) {
    if (value->type != cJSON_String)
        return value;
    slice text = slice_trim(slice_of(value->valuestring));
    if (slice_starts_json(text) || slice_is(text, "null"))
        return json_parse_text(text, memory, why);
    if (slice_starts_with(text, "\"")) {
        char *list = arena_take(memory, slice_length(text) + sizeof "[]", 1);
        snprintf(list, slice_length(text) + sizeof "[]", "[%.*s]", (int)slice_length(text), text.start);
        return json_parse_text(slice_of(list), memory, why);
    }
    number_list numbers;
    if (!numbers_read(text, memory, &numbers, why) || numbers.count < 2)
        return value;
    cJSON *list = json_new_object(memory, value);
    list->type = cJSON_Array;
    for (size_t i = 0; i < numbers.count; i++)
        member_new_number(memory, list, NULL, numbers.items[i]);
    return list;
}
