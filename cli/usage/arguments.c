#define _GNU_SOURCE /* for sched_getaffinity */

#include <getopt.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/decimal.h"
#include "input/shape_input.h"
#include "input/shape_keys.h"
#include "output/number.h"
#include "usage/option_table.h"

enum {
    OPERAND = 1,            /* what getopt_long returns for one */
    FIRST_LONG_CODE = 1000, /* plus the option_id */
    MOST_THREADS = 1024,
    ADDRESS_SPACE_PER_THREAD = 512 << 20,
};

static void add_text(text_list *list, const char *text) {
    list->items = must_extend(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = text;
}

static unsigned available_cores(void) {
    long cores = 0;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    if (cores < 1)
        cores = sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)fmin(fmax((double)cores, 1), MOST_THREADS);
}

/* Each thread reserves a stack and a heap. Under `ulimit -v`, too many would leave no room for the work. */
static unsigned threads_that_fit(unsigned wanted) {
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur / ADDRESS_SPACE_PER_THREAD >= wanted)
        return wanted;
    return cap.rlim_cur < ADDRESS_SPACE_PER_THREAD ? 1 : (unsigned)(cap.rlim_cur / ADDRESS_SPACE_PER_THREAD);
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
    } sets[] = {{{"all"}, COLLIDE_FIELDS_KNOWN},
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

static collide_fields read_fields(const char *list) {
    collide_fields fields = 0;
    for (;; list++) {
        slice name = {list, list + strcspn(list, ",")};
        fields |= read_field(name);
        list = name.end;
        if (*list == '\0')
            return fields;
    }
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
    add_text(&given->keep, key);
    buffer prefixed = {0};
    for (const char *side = "ab"; *side; side++, prefixed.length = 0) {
        buffer_printf(&prefixed, "%c_%s", *side, key);
        add_text(&given->kept_names, arena_text(&given->memory, prefixed.bytes, prefixed.length));
    }
    buffer_free(&prefixed);
}

static void read_kept_keys(options *given, const char *list) {
    do {
        slice name = {list, list + strcspn(list, ",")};
        keep_key(given, slice_trim(name));
        list = name.end;
    } while (*list++ != '\0');
}

static const shape_type *read_type(const char *text) {
    problem why;
    const shape_type *type = shape_type_read(slice_of(text), &why);
    if (!type)
        fatal("--as: %s", why.cause);
    return type;
}

/* For the options that take a value. */
static void apply_value(options *given, option_id id, const char *value) {
    switch (id) {
    case OPTION_FIELDS:
        given->style.fields |= read_fields(value);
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
        read_kept_keys(given, value);
        break;
    case OPTION_WHERE:
        add_text(&given->where, value);
        break;
    case OPTION_WHERE_A:
    case OPTION_WHERE_B:
        add_text(&given->where_side[id == OPTION_WHERE_B], value);
        break;
    case OPTION_MERGE:
        given->merge = read_key(id, given->merge, value);
        break;
    case OPTION_ID:
        given->id = read_key(id, given->id, value);
        break;
    case OPTION_SAME:
        add_text(&given->same, value);
        break;
    case OPTION_DIFFERENT:
        add_text(&given->different, value);
        break;
    case OPTION_ALLOW:
        add_text(&given->allow, value);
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

static void apply_flags(command_id id, options *given, const bool *seen) {
    given->style.json = seen[OPTION_JSON];
    if (seen[OPTION_CSV] || seen[OPTION_TSV])
        given->style.separator = seen[OPTION_CSV] ? ',' : '\t';
    given->style.has_error_column = id == COMMAND_BATCH;
    given->reading.wanted_keys = given->keep.items;
    given->reading.wanted_count = given->keep.count;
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
    given->threads = threads_that_fit(seen[OPTION_THREADS] ? given->threads : available_cores());
    given->query.fields = options_print_answers(given) ? given->style.fields : 0U;
    given->query.optional = seen[OPTION_FIELDS] ? 0U : given->query.fields;
}

static option_id option_of_code(int code) {
    option_id id = 0;
    while (id < OPTION_TOTAL && code != FIRST_LONG_CODE + (int)id &&
           (code == 0 || code != option_table[id].letter))
        id++;
    return id;
}

static void refuse_if_ambiguous(slice name) {
    buffer choices = {0};
    for (option_id id = 0; id < OPTION_TOTAL; id++)
        if (strncmp(option_table[id].name, name.start, slice_length(name)) == 0)
            buffer_printf(&choices, "%s--%s", choices.length ? ", " : "", option_table[id].name);
    if (choices.length > 0)
        fatal("--%s is ambiguous: it could be %s", excerpt_of(name).text, buffer_text(&choices));
}

static struct option long_option(const char *name, option_id id) {
    return (struct option){name, option_table[id].value ? required_argument : no_argument, NULL,
                           FIRST_LONG_CODE + (int)id};
}

static _Noreturn void refuse_option(const char *argument) {
    option_id id = option_of_code(optopt);
    if (id < OPTION_TOTAL && option_table[id].value)
        fatal("--%s needs a value: --%s %s", option_table[id].name, option_table[id].name,
              option_table[id].value);
    if (id < OPTION_TOTAL)
        fatal("--%s takes no value", option_table[id].name);
    if (optopt != 0)
        fatal("unknown option -%s" SEE_HELP, excerpt_of(slice_of((char[]){(char)optopt, '\0'})).text);
    slice name = {argument + 2, argument + strcspn(argument, "=")};
    refuse_if_ambiguous(name);
    suggestion search = suggestion_for(name);
    for (id = 0; id < OPTION_TOTAL; id++)
        suggestion_offer(&search, option_table[id].name);
    if (suggestion_likely(&search))
        fatal("unknown option --%s; did you mean --%s?", excerpt_of(name).text, search.name);
    fatal("unknown option --%s" SEE_HELP, excerpt_of(name).text);
}

static void read_arguments(int count, char **arguments, options *given, bool *seen) {
    /* Abbreviations that version 1.0 took, and that later options would have made ambiguous. */
    static const struct {
        const char *name;
        option_id id;
    } aliases[] = {{"a", OPTION_ALLOW},
                   {"c", OPTION_COUNT},
                   {"t", OPTION_THREADS},
                   {"w", OPTION_WITHIN},
                   {"fa", OPTION_FAIL_ON_HIT},
                   {"fai", OPTION_FAIL_ON_HIT},
                   {"fail", OPTION_FAIL_ON_HIT},
                   {"fail-", OPTION_FAIL_ON_HIT},
                   {"fail-o", OPTION_FAIL_ON_HIT},
                   {"fail-on", OPTION_FAIL_ON_HIT},
                   {"fail-on-", OPTION_FAIL_ON_HIT}};
    struct option long_options[OPTION_TOTAL + COUNT_OF(aliases) + 1] = {{0}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        long_options[OPTION_TOTAL + i] = long_option(aliases[i].name, aliases[i].id);
    char letters[2 * OPTION_TOTAL + 2] = "-"; /* keeps operands in place, even under POSIXLY_CORRECT */
    size_t length = 1;
    for (option_id id = 0; id < OPTION_TOTAL; id++) {
        const option_entry *entry = &option_table[id];
        long_options[id] = long_option(entry->name, id);
        if (entry->letter)
            letters[length++] = entry->letter;
        if (entry->letter && entry->value)
            letters[length++] = ':';
    }
    opterr = 0;
    for (int code = 0; (code = getopt_long(count, arguments, letters, long_options, NULL)) != -1;) {
        option_id id = option_of_code(code);
        if (code == OPERAND) {
            add_text(&given->operands, optarg);
        } else if (id == OPTION_TOTAL) {
            refuse_option(arguments[optind - 1]);
        } else {
            seen[id] = true;
            apply_value(given, id, optarg);
        }
    }
    while (optind < count)
        add_text(&given->operands, arguments[optind++]);
}

/* Takes the command's name off the operands. */
static command_id find_command(text_list *operands) {
    if (operands->count == 0)
        fatal("expected two shapes or a command, as in `collide rect:0,0,10,10 circle:12,5,3`" SEE_HELP);
    const char *first = operands->items[0];
    command_id named = command_named(first);
    if (named != COMMAND_PAIR) {
        memmove(operands->items, operands->items + 1, --operands->count * sizeof *operands->items);
        return named;
    }
    suggestion search = suggestion_for(slice_of(first));
    for (command_id id = COMMAND_BATCH; id < COMMAND_COUNT; id++)
        suggestion_offer(&search, command_table[id].name);
    if (strpbrk(first, ":{@") || (shape_is_argument(first) && access(first, F_OK) != 0))
        return COMMAND_PAIR;
    excerpt shown = excerpt_of(slice_of(first));
    if (access(first, F_OK) == 0 || strcmp(first, "-") == 0)
        fatal("\"%s\" is a file: put batch, check or scene before it, or @ if it holds one shape",
              shown.text);
    if (suggestion_likely(&search))
        fatal("unknown command \"%s\"; did you mean %s?", shown.text, search.name);
    fatal("\"%s\" is neither a command nor a shape such as rect:0,0,10,10" SEE_HELP, shown.text);
}

const command_entry *options_parse(int count, char **arguments, options *given) {
    static const command_entry help = {.run = command_help}, version = {.run = command_version};
    bool seen[OPTION_TOTAL] = {false};
    *given = (options){.style.precision = ANY_PRECISION};
    read_arguments(count, arguments, given, seen);
    if (seen[OPTION_HELP] || (given->operands.count > 0 && strcmp(given->operands.items[0], "help") == 0))
        return &help;
    if (seen[OPTION_VERSION])
        return &version;
    command_id id = find_command(&given->operands);
    apply_flags(id, given, seen);
    options_check(id, given, seen);
    if (given->operands.count == 0)
        add_text(&given->operands, "-");
    return &command_table[id];
}

size_t standard_inputs(text_list paths) {
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++)
        count += strcmp(paths.items[i], "-") == 0 || strcmp(paths.items[i], "@-") == 0;
    return count;
}

void options_free(options *given) {
    free(given->operands.items);
    free(given->where.items);
    free(given->where_side[0].items);
    free(given->where_side[1].items);
    free(given->keep.items);
    free(given->kept_names.items);
    arena_free(&given->memory);
    free(given->same.items);
    free(given->different.items);
    free(given->allow.items);
}
