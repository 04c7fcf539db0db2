/* cJSON does the parsing. One walk along the text refuses what it lets through and gives each value its line;
 * and where cJSON has failed, and tells only the place, the same walk puts that into words. */
#include <ctype.h>
#include <pthread.h>

#include "records/reader.h"

enum {
    MOST_COMPARISONS = 256,
    MAX_JSON_TEXTS = 3,          /* in strings of each other */
    COUNT_FIRST_BYTES = 8 << 20, /* a tree takes up to 32 times the memory of its text */
};

static _Thread_local arena *current_arena;
static _Thread_local bool ran_out;

static void *allocate(size_t size) {
    void *memory = arena_try(current_arena, size);
    ran_out |= !memory;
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

const cJSON *json_repeated(arena *memory, const cJSON *object) {
    uint64_t seen = 0; /* a bit for each key's first two letters: most keys need no comparing */
    size_t compared = 0;
    const cJSON *item = object->child;
    for (; item && compared <= MOST_COMPARISONS; item = item->next) {
        const unsigned char *key = (const unsigned char *)item->string;
        uint64_t bit = UINT64_C(1) << ((key[0] + 5U * key[key[0] != 0]) & 63);
        for (const cJSON *earlier = object->child; (seen & bit) && earlier != item;
             earlier = earlier->next, compared++)
            if (strcmp(earlier->string, item->string) == 0)
                return item;
        seen |= bit;
    }
    dictionary keys = {0};
    for (item = item ? object->child : NULL;
         item && dictionary_add(memory, &keys, slice_of(item->string))->uses == 1;)
        item = item->next;
    return item;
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

/* The quick way, for a plain text. False if the walk is needed after all. */
static bool adopt_plain(arena *memory, cJSON *parent) {
    parent->valueint = 0;
    for (cJSON *item = parent->child; item; item = item->next) {
        item->prev = parent;
        item->valueint = 0;
        if (item->child ? !adopt_plain(memory, item) : item->type == cJSON_Number && needs_digits(item))
            return false;
    }
    return parent->type != cJSON_Object || !json_repeated(memory, parent);
}

typedef struct walk {
    task *in;
    slice rest, token;
    const char *stop; /* where cJSON has failed, or the end */
    int lines;
    slice id; /* the value of the record's "id", once it has been passed */
    bool is_record;
} walk;

static _Noreturn void refuse_here(walk *w, cJSON *at, const char *cause) {
    const char *end;
    const cJSON *id = w->id.start && w->id.end < w->rest.end ? run_cjson(w->id, w->in->memory, &end) : NULL;
    if (id && w->is_record &&
        (cJSON_IsString(id) ||
         (cJSON_IsNumber(id) && is_strict_number(w->id) && fabs(id->valuedouble) < 0x1p53)))
        w->in->id =
            (ident){id->valuestring ? id->valuestring : arena_text(w->in->memory, w->id), !id->valuestring};
    at->valueint = w->lines;
    refuse(w->in, at, "%s", cause);
}

static _Noreturn void expected(walk *w, cJSON *at, const char *wanted) {
    arena *memory = w->in->memory;
    slice found = w->token;
    if (found.start == found.end)
        refuse_here(w, at, arena_printf(memory, "the JSON is cut off: expected %s", wanted));
    if (*found.start == '#' || *found.start == '/')
        refuse_here(w, at, NO_COMMENTS);
    if ((unsigned char)*found.start < ' ')
        refuse_here(w, at,
                    arena_printf(memory, "the control character 0x%02X is not allowed in JSON",
                                 (unsigned)*found.start));
    if (*found.start == '\'' || slice_starts_with(found, "\xE2\x80"))
        refuse_here(w, at,
                    arena_printf(memory, "JSON needs double quotes, straight ones, found %s", SHOWN(found)));
    if (place_among((slice){found.start + (*found.start == '-'), found.end}, "nan infinity inf") >= 0)
        refuse_here(w, at, arena_printf(memory, "%s is not allowed: a number must be finite", SHOWN(found)));
    refuse_here(w, at, arena_printf(memory, "expected %s, found %s", wanted, SHOWN(found)));
}

/* Moves on to the next string, word or mark, and returns its first byte. cJSON takes any control for a blank,
 * and so a block of a damaged file that has been zeroed; here it is a word. */
static char advance(walk *w) {
    const char *at = w->rest.start, *end = w->rest.end;
    for (; at < end && (*at == ' ' || *at == '\t' || is_line_end(*at)); at++)
        w->lines += *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
    const char *after = at == end ? at : *at == '"' ? json_string_end((slice){at, end}) : at + 1;
    if (at < end && *at != '"' && !is_punctuation(*at))
        while (after < end && !is_punctuation(*after) && (unsigned char)*after > ' ' && *after != '"')
            after++;
    w->token = (slice){at, w->rest.start = after};
    return (char)(at < end ? *at : 0);
}

static void check_string(walk *w, cJSON *at) {
    slice rest = {w->token.start + 1, w->token.end};
    for (size_t length; rest.start < rest.end && *rest.start != '"'; rest.start += length) {
        unsigned char byte = (unsigned char)*rest.start;
        length = byte < 0x80 ? 1U + (byte == '\\') : utf8_length(rest);
        if (length == 0)
            refuse_here(w, at,
                        arena_printf(w->in->memory, "invalid UTF-8 (byte 0x%02X)" NAME_THE_ENCODING, byte));
        if (byte < ' ' && byte != '\t')
            refuse_here(
                w, at,
                arena_printf(w->in->memory, "the control character 0x%02X is not allowed in JSON", byte));
        if (byte != '\\' || length > slice_length(rest))
            continue;
        if (slice_starts_with(rest, "\\u0000"))
            refuse_here(w, at, "\\u0000 is not allowed in a string");
        bool is_bad = rest.start == w->stop;
        for (size_t i = 2; i < 6 && rest.start[1] == 'u'; i++) /* cJSON reads these as \u0000 */
            is_bad |= i >= slice_length(rest) || !isxdigit((unsigned char)rest.start[i]);
        if (is_bad)
            refuse_here(w, at,
                        arena_printf(w->in->memory, "bad escape %s in a string; write a backslash as \\\\",
                                     SHOWN(slice_of_bytes(rest.start,
                                                          slice_length(rest) > 6 ? 6 : slice_length(rest)))));
    }
    if (rest.start >= rest.end)
        refuse_here(w, at, "the string is cut off: its line has no closing quote");
}

static void walk_value(walk *w, cJSON *value, int depth);

/* Without a tree, one node stands in for each item in turn. */
static void walk_item(walk *w, cJSON *parent, cJSON *item, int depth) {
    excerpt key;
    cJSON stand_in = {0};
    cJSON *node = item ? item : &stand_in;
    node->prev = parent;
    if (parent->type == cJSON_Object) {
        if (!slice_starts_with(w->token, "\""))
            expected(w, parent, "a key in double quotes");
        check_string(w, parent);
        if (!item)
            stand_in.string = (key = excerpt_of((slice){w->token.start + 1, w->token.end - 1}), key.text);
        if (advance(w) != ':')
            expected(w, node, "a colon after the key");
        advance(w);
    }
    walk_value(w, node, depth + 1);
    if (depth == 0 && node->string && !w->id.start && names_equal(node->string, "id"))
        w->id = w->token;
}

static void walk_items(walk *w, cJSON *parent, int depth) {
    char closer = *w->token.start == '{' ? '}' : ']';
    bool is_points = parent->string && names_equal(parent->string, "points");
    cJSON *item = parent->child;
    parent->type = closer == '}' ? cJSON_Object : cJSON_Array;
    if (depth == MAX_JSON_NESTING)
        refuse_here(w, &(cJSON){0}, "the nesting is deeper than the limit of 200");
    for (char next = advance(w); next != closer;) {
        if (is_points && parent->valuedouble == COLLIDE_MAX_VERTICES * (is_punctuation(next) ? 1 : 2))
            refuse_here(w, parent, TOO_MANY_VERTICES);
        walk_item(w, parent, item, depth);
        item = item ? item->next : NULL;
        parent->valuedouble += !parent->child;
        if ((next = advance(w)) == closer)
            break;
        if (next != ',')
            expected(w, parent, closer == '}' ? "a comma or }" : "a comma or ]");
        int lines = w->lines;
        if (((next = advance(w)) | 0x20) == '}') {
            w->lines = lines;
            refuse_here(
                w, parent,
                arena_printf(w->in->memory, "a trailing comma before %c is not allowed in JSON", next));
        }
    }
    const cJSON *twin = closer == '}' ? json_repeated(w->in->memory, parent) : NULL;
    if (twin) {
        w->lines = twin->valueint;
        refuse_here(w, &(cJSON){.prev = parent, .string = twin->string}, "duplicate key");
    }
}

/* Its first token has been taken. */
static void walk_value(walk *w, cJSON *value, int depth) {
    slice token = w->token;
    value->valueint = w->lines;
    if (slice_starts_json(token))
        walk_items(w, value, depth);
    else if (slice_starts_with(token, "\""))
        check_string(w, value);
    else if (token.start == token.end || token.end > w->stop || is_punctuation(*token.start) ||
             (unsigned char)*token.start < ' ')
        expected(w, value, "a value");
    if (value->type == cJSON_Number && !isfinite(value->valuedouble))
        refuse_here(w, value, OUT_OF_RANGE);
    if (value->type == cJSON_Number && needs_digits(value) && is_strict_number(token))
        value->valuestring = arena_text(w->in->memory, token);
}

static void walk_all(task *in, slice text, const char *stop, cJSON *root) {
    walk w = {in, text, .stop = stop, .is_record = !cJSON_IsString(root->prev)};
    while (w.rest.end > text.start && (w.rest.end[-1] == ' ' || is_line_end(w.rest.end[-1])))
        w.rest.end--;
    advance(&w);
    walk_value(&w, root, 0);
    advance(&w);
    if (w.token.start < w.token.end)
        expected(&w, root, "nothing after the value");
}

cJSON *json_parse(task *in, slice text, const cJSON *parent, bool is_plain) {
    cJSON stand_in = parent ? *json_new(in->memory, parent, NULL, cJSON_Invalid) : (cJSON){0};
    size_t texts = 0;
    for (const cJSON *outer = parent; outer; outer = outer->prev)
        if (outer->type == cJSON_String && ++texts > MAX_JSON_TEXTS && *text.start != '"')
            refuse(in, parent, "JSON in strings is nested beyond the limit of %d", MAX_JSON_TEXTS);
    if (slice_length(text) > COUNT_FIRST_BYTES)
        walk_all(in, text, text.end, &(cJSON){.prev = stand_in.prev});
    const char *end = text.start;
    cJSON *tree = run_cjson(text, in->memory, &end);
    if (!tree && ran_out)
        refuse(in, parent, "out of memory for this JSON value");
    if (!tree) {
        /* cJSON puts a fault at the end on the last byte. */
        bool is_cut = end + 1 == text.end && (*end == '}' || *end == ']' || is_digit(*end));
        walk_all(in, text, is_cut ? text.end : end, &stand_in);
        refuse(in, parent, "this is not valid JSON from \"%s\" on", SHOWN(((slice){end, text.end})));
    }
    tree->prev = stand_in.prev;
    if (!is_plain || end < text.end || !adopt_plain(in->memory, tree))
        walk_all(in, text, text.end, tree);
    return tree;
}

number_list numbers_read(arena *memory, slice text) {
    text = slice_trim(text);
    bool has_commas = slice_has_any(text, ",");
    size_t most = 2 * (size_t)COLLIDE_MAX_VERTICES, room = slice_length(text) / 2 + 1;
    number_list list = {.items = arena_take(memory, room < most ? room : most, sizeof(double))};
    for (bool goes_on = text.start < text.end; goes_on; list.count++) {
        const char *end = list.count < most ? decimal_scan(text, &list.items[list.count]) : NULL;
        const char *next = end ? slice_trim_start((slice){end, text.end}).start : NULL;
        goes_on = next != text.end;
        if (!end || (goes_on && (has_commas ? *next != ',' : next == end)) ||
            !number_is_allowed(list.items[list.count])) {
            list.bad = arena_text(memory, slice_trim(slice_cut(&text, has_commas ? ',' : ' ')));
            break;
        }
        text = slice_trim_start((slice){next + (goes_on && has_commas), text.end});
    }
    return list;
}

const cJSON *json_unpack(task *in, const cJSON *value) {
    if (value->type != cJSON_String)
        return value;
    slice text = slice_trim(slice_of(value->valuestring));
    if (slice_starts_with(text, "\""))
        text = slice_of(arena_printf(in->memory, "[%s]", value->valuestring));
    if (slice_starts_json(text) || slice_is(text, "null"))
        return json_parse(in, text, value, false);
    number_list numbers = numbers_read(in->memory, text);
    if (numbers.bad || numbers.count < 2)
        return value;
    cJSON *list = json_new(in->memory, value, NULL, cJSON_Array);
    for (size_t i = 0; i < numbers.count; i++)
        json_add_number(in->memory, list, NULL, numbers.items[i]);
    return list;
}
