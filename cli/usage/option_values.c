#include "usage/option_values.h"

#include <math.h>

#include "base/decimal.h"
#include "output/number.h"
#include "run/threads.h"
#include "shape/read.h"

void options_append(options *given, text_list *list, const char *text) {
    list->items = arena_extend(&given->memory, list->items, list->count, sizeof *list->items);
    list->items[list->count++] = text;
}

/* Takes the next item off a list with commas between them. *rest is NULL after the last. */
static slice take_item(const char **rest) {
    slice item = {*rest, *rest + strcspn(*rest, ",")};
    *rest = *item.end ? item.end + 1 : NULL;
    return item;
}

static double read_number(option_id id, const char *text, double least, double most, bool is_whole) {
    double number = 0;
    if (decimal_read(slice_of(text), &number) && number >= least && number <= most &&
        (!is_whole || number == floor(number)))
        return number;
    fatal("--%s: must be a %snumber from %g to %g, found \"%s\"", option_table[id].name,
          is_whole ? "whole " : "", least, most, excerpt_of(slice_of(text)).text);
}

static collide_fields read_field(slice name) {
    static const struct {
        word name;
        collide_fields fields;
    } sets[] = {{{"all"}, COLLIDE_FIELDS_ALL},
                {{"default"}, COLLIDE_FIELDS_DEFAULT},
                {{"none"}, 0},
                {{"id"}, 0},
                {{"a"}, 0},
                {{"b"}, 0}};
    word typed = word_of(name);
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (words_equal(&sets[i].name, &typed))
            return sets[i].fields;
    const answer_field *field = field_named(name);
    if (!field && slice_length(slice_trim(name)) == 0)
        fatal("--fields: a name is missing; `none` prints the verdict alone");
    if (!field && field_nearest(name))
        fatal("--fields: unknown field \"%s\"; the nearest known one is \"%s\"", excerpt_of(name).text,
              field_nearest(name));
    if (!field)
        fatal("--fields: unknown field \"%s\"" SEE_HELP, excerpt_of(name).text);
    return field->bit;
}

static answer_filter read_filter(const char *text) {
    if (!names_equal(text, "hit") && !names_equal(text, "miss"))
        fatal("--only: must be hit or miss, found \"%s\"", excerpt_of(slice_of(text)).text);
    return names_equal(text, "hit") ? SHOW_HITS : SHOW_MISSES;
}

static best_rule read_best(const char *text) {
    static const char *const names[] = {NULL, "iou", "area", "depth", "distance"};
    for (best_rule rule = BEST_IOU; rule <= BEST_DISTANCE; rule++)
        if (names_equal(text, names[rule]))
            return rule;
    fatal("--best: must be iou, area, depth or distance, found \"%s\"", excerpt_of(slice_of(text)).text);
}

static const char *read_key(option_id id, const char *earlier, const char *key) {
    if (slice_length(slice_trim(slice_of(key))) == 0)
        fatal("--%s: the key is missing", option_table[id].name);
    if (earlier && strcmp(earlier, key) != 0)
        fatal("--%s takes one key, and was given two", option_table[id].name);
    return key;
}

static void keep_key(options *given, slice name) {
    const char *key = read_key(OPTION_KEEP, NULL, arena_text(&given->memory, name.start, slice_length(name)));
    for (size_t i = 0; i < given->keep.count; i++)
        if (strcmp(given->keep.items[i], key) == 0)
            return;
    options_append(given, &given->keep, key);
    buffer prefixed = {0};
    for (const char *side = "ab"; *side; side++, prefixed.length = 0) {
        buffer_printf(&prefixed, "%c_%s", *side, key);
        options_append(given, &given->kept_names,
                       arena_text(&given->memory, prefixed.bytes, prefixed.length));
    }
    buffer_free(&prefixed);
}

static const shape_type *read_type(const char *text) {
    problem why;
    const shape_type *type = shape_type_read(slice_of(text), &why);
    if (!type)
        fatal("--as: %s", why.cause);
    return type;
}

void options_apply_value(options *given, option_id id, const char *value) {
    switch (id) {
    case OPTION_FIELDS:
        while (value)
            given->style.fields |= read_field(take_item(&value));
        break;
    case OPTION_PRECISION:
        given->style.precision = (int)read_number(id, value, 0, ANY_PRECISION, true);
        break;
    case OPTION_MIN_DEPTH:
        given->query.min_depth = read_number(id, value, 0, COLLIDE_MAX_NUMBER, false);
        break;
    case OPTION_MIN_IOU:
        given->query.min_iou = read_number(id, value, 0, 1, false);
        break;
    case OPTION_MIN_AREA:
        given->query.min_area = read_number(id, value, 0, COLLIDE_MAX_NUMBER * COLLIDE_MAX_NUMBER, false);
        break;
    case OPTION_WITHIN:
        given->query.within = read_number(id, value, 0, COLLIDE_MAX_NUMBER, false);
        break;
    case OPTION_ONLY:
        given->only = read_filter(value);
        break;
    case OPTION_BEST:
        given->best = read_best(value);
        break;
    case OPTION_KEEP:
        while (value)
            keep_key(given, slice_trim(take_item(&value)));
        break;
    case OPTION_WHERE:
        options_append(given, &given->where, value);
        break;
    case OPTION_WHERE_A:
    case OPTION_WHERE_B:
        options_append(given, &given->where_side[id == OPTION_WHERE_B], value);
        break;
    case OPTION_MERGE:
        given->merge = read_key(id, given->merge, value);
        break;
    case OPTION_ID:
        given->id = read_key(id, given->id, value);
        break;
    case OPTION_SAME:
        options_append(given, &given->same, value);
        break;
    case OPTION_DIFFERENT:
        options_append(given, &given->different, value);
        break;
    case OPTION_ALLOW:
        options_append(given, &given->allow, value);
        break;
    case OPTION_AS:
        given->reading.as = read_type(value);
        break;
    case OPTION_SVG:
        if (value[0] == '\0' || strcmp(value, "-") == 0)
            fatal("--svg: needs the name of a file; standard output is for the answers");
        given->svg = value;
        break;
    case OPTION_THREADS:
        given->threads = (unsigned)read_number(id, value, 1, MOST_THREADS, true);
        break;
    default:
        break;
    }
}

void options_apply_flags(command_id id, options *given, const bool *seen) {
    given->style.json = seen[OPTION_JSON];
    if (seen[OPTION_CSV] || seen[OPTION_TSV])
        given->style.separator = seen[OPTION_CSV] ? ',' : '\t';
    given->is_batch = given->style.has_error_column = id == COMMAND_BATCH;
    given->reading.wanted = given->keep;
    given->quiet = seen[OPTION_QUIET];
    given->count = seen[OPTION_COUNT];
    given->fail_on_hit = seen[OPTION_FAIL_ON_HIT];
    given->fail_on_miss = seen[OPTION_FAIL_ON_MISS];
    given->whole =
        seen[OPTION_WHOLE] || (id == COMMAND_SCENE && (seen[OPTION_INSIDE] || options_judge_each(given)));
    given->y_up = seen[OPTION_Y_UP];
    given->reading.repair = seen[OPTION_REPAIR];
    given->reading.tiles = seen[OPTION_TILES];
    given->reading.segmentation = seen[OPTION_SEGMENTATION];
    given->query.strict = seen[OPTION_STRICT];
    given->query.has_min_depth = seen[OPTION_MIN_DEPTH];
    given->query.has_min_iou = seen[OPTION_MIN_IOU];
    given->query.has_min_area = seen[OPTION_MIN_AREA];
    given->query.inside = seen[OPTION_INSIDE];
    given->query.has_within = seen[OPTION_WITHIN];
    if (!seen[OPTION_FIELDS])
        given->style.fields = COLLIDE_FIELDS_DEFAULT;
    if (id != COMMAND_PAIR)
        given->threads = threads_that_fit(seen[OPTION_THREADS] ? given->threads : available_cores());
    given->query.fields = options_print_answers(given) ? given->style.fields : 0U;
    given->query.optional = seen[OPTION_FIELDS] ? 0U : given->query.fields;
}
