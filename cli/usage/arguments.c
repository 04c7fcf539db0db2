/* Takes a command line apart into its command, its operands and its options, and refuses one that means
 * nothing. */
#include <getopt.h>
#include <unistd.h>

#include "usage/usage.h"

enum {
    OPERAND = 1,            /* what getopt_long returns for one */
    FIRST_LONG_CODE = 1000, /* plus the row */
    MOST_ROWS = 96,
};

static const option_entry *option_of_code(int code) {
    for (const option_entry *option = option_table; option->summary && code != 0; option++)
        if (code == FIRST_LONG_CODE + (option - option_table) || code == option->letter)
            return option;
    return NULL;
}

static _Noreturn void refuse_option(const char *argument) {
    const option_entry *option = option_of_code(optopt);
    if (option && option->value)
        fatal("%s needs a value: %s %s", option->name, option->name, option->value);
    if (option)
        fatal("%s takes no value", option->name);
    if (optopt != 0)
        fatal("unknown option -%s" SEE_HELP, excerpt_of(slice_of((char[]){(char)optopt, '\0'})).text);
    slice name = {argument + 2, argument + strcspn(argument, "=")};
    buffer choices = {.memory = &parsed.memory};
    suggestion search = suggestion_for(name);
    for (option = option_table; option->summary; option++) {
        if (option->name)
            suggestion_offer(&search, option->name + 2);
        if (option->name && strncmp(option->name + 2, name.start, slice_length(name)) == 0)
            buffer_printf(&choices, "%s%s", choices.length ? ", " : "", option->name);
    }
    if (choices.length > 0)
        fatal("--%s is ambiguous: it could be %s", SHOWN(name), buffer_text(&choices));
    if (suggestion_likely(&search))
        fatal("unknown option --%s; did you mean --%s?", SHOWN(name), search.name);
    fatal("unknown option --%s" SEE_HELP, SHOWN(name));
}

static void read_arguments(int count, char **arguments, bool *seen) {
    struct option long_options[MOST_ROWS] = {{0}}, *next = long_options;
    char letters[2 * MOST_ROWS] = "-"; /* keeps operands in place, even under POSIXLY_CORRECT */
    char *end = letters + 1;
    for (int i = 0; option_table[i].summary; i++) {
        const option_entry *option = &option_table[i];
        if (option->name)
            *next++ = (struct option){option->name + 2, option->value ? required_argument : no_argument, NULL,
                                      FIRST_LONG_CODE + i};
        if (option->letter)
            *end++ = option->letter;
        if (option->letter && option->value)
            *end++ = ':';
    }
    opterr = 0;
    for (int code = 0; (code = getopt_long(count, arguments, letters, long_options, NULL)) != -1;) {
        if (code == OPERAND) {
            APPEND(&parsed.memory, parsed.given.operands, optarg);
            continue;
        }
        const option_entry *option = option_of_code(code);
        if (!option)
            refuse_option(arguments[optind - 1]);
        seen[option - option_table] = true;
        option->read(option, optarg);
        if (option->is_given)
            *option->is_given = true;
    }
    while (optind < count)
        APPEND(&parsed.memory, parsed.given.operands, arguments[optind++]);
}

/* Takes the command's name off the operands. */
static const command_entry *find_command(text_list *operands) {
    if (operands->count == 0)
        fatal("expected two shapes or a command, as in `collide rect:0,0,10,10 circle:12,5,3`" SEE_HELP);
    const char *first = operands->items[0];
    const command_entry *command = command_named(first);
    if (command->bit != PAIR)
        memmove(operands->items, operands->items + 1, --operands->count * sizeof *operands->items);
    if (command->bit != PAIR || strpbrk(first, ":{@") || operand_is_shape(first))
        return command;
    suggestion search = suggestion_for(slice_of(first));
    for (command = command_table + 1; command->summary; command++)
        suggestion_offer(&search, command->name);
    excerpt shown = excerpt_of(slice_of(first));
    if (access(first, F_OK) == 0 || strcmp(first, "-") == 0)
        fatal("\"%s\" is a file: put batch, check or scene before it, or @ to take it as one shape",
              shown.text);
    if (suggestion_likely(&search))
        fatal("unknown command \"%s\"; did you mean %s?", shown.text, search.name);
    fatal("\"%s\" is neither a command nor a shape such as rect:0,0,10,10" SEE_HELP, shown.text);
}

static void check_operands(const command_entry *command, const options *given) {
    text_list operands = given->operands;
    if (operands.count < command->fewest || operands.count > command->most)
        fatal("expected `collide %s%s%s`, found %zu argument%s" SEE_HELP, command->name,
              command->name[0] ? " " : "", command->operands, operands.count, operands.count == 1 ? "" : "s");
    if (command->bit == BATCH && operands.count == 2 && operand_is_shape(operands.items[0]))
        fatal("batch takes files; for one pair of shapes, leave the word out");
    if (command->bit == SCENE && operands.count > 2 && !given->each)
        fatal("scene takes one set or two, and was given %zu; --each makes each file a scene of its own",
              operands.count);
    if (command->bit & (SCENE | CAST | REACH) &&
        standard_inputs(operands) + standard_inputs(given->allow) > 1)
        fatal("only one of the inputs can be standard input");
}

/* A pair's own keys are printed under their own names, where one could be taken for a part of the answer. */
static void check_kept_keys(const options *given) {
    for (size_t i = 0; i < given->keep.count; i++) {
        const char *key = given->keep.items[i];
        const answer_field *field = given->separator ? column_field(key) : field_named(slice_of(key));
        bool clashes = names_equal(key, "error") || (field && field_is_in(field, given->fields));
        for (size_t j = 0; j < given->kept_names.count; j++)
            clashes |= strcmp(key, given->kept_names.items[j]) == 0;
        if (clashes)
            fatal("--keep: the answer has a \"%s\" of its own%s", SHOWN(key),
                  field && field->bit ? "; leave that out with --fields" : "");
    }
}

static void check_character(const options *given) {
    const char *needy = given->character.has_slope                  ? "--slope"
                        : parsed.has_one_way                        ? "--one-way"
                        : given->named_fields & COLLIDE_FIELD_FLOOR ? "the field floor"
                        : given->step.option                        ? given->step.option
                                                                    : given->snap.option;
    if (needy && !given->has_up)
        fatal("%s is for a character; say which way is up, as with --up 0,-1", needy);
}

static void check_combinations(const options *given) {
    const collide_query *query = &given->query;
    bool is_narrowed = query_is_narrowed(query);
    if (given->json + parsed.csv + parsed.tsv > 1)
        fatal("two formats are asked for; give only one of --json, --csv and --tsv");
    if (given->fail_on_hit && given->fail_on_miss)
        fatal("--fail-on-hit and --fail-on-miss give opposite statuses; give only one");
    if (query->has_within && is_narrowed)
        fatal("--within makes a gap a hit, and --strict, --inside and the minimums make it a miss; give only "
              "one");
    if (given->only == SHOW_MISSES && given->best != BEST_NONE && given->best != BEST_DISTANCE)
        fatal(
            "--only miss leaves no hit for --best to choose; --best distance names the nearest a of a miss");
    if (parsed.has_match &&
        (given->match == 0 || is_narrowed || query->has_within || given->best != BEST_NONE))
        fatal("--match takes an IoU above 0, and alone says what is a hit and which is the best");
    if (given->merge.count > 0 && given->merge_a.count > 0)
        fatal("--merge is for both sides and --merge-a for one; give only one");
    if (given->lonlat && given->planar)
        fatal("--lonlat and --planar name two spaces; give only one");
    if (given->command == BATCH)
        check_kept_keys(given);
}

/* Who picks answers by a measure wants to see that measure. */
static collide_fields default_fields(const options *given) {
    static const collide_fields of_best[] = {0, COLLIDE_FIELD_IOU, COLLIDE_FIELD_AREA, COLLIDE_FIELD_DEPTH,
                                             COLLIDE_FIELD_DISTANCE};
    if (given->has_up)
        return COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_STUCK | COLLIDE_FIELD_FLOOR;
    collide_fields measures = of_best[given->best] | (given->query.has_min_area ? COLLIDE_FIELD_AREA : 0U) |
                              (given->query.has_min_iou || parsed.has_match ? COLLIDE_FIELD_IOU : 0U);
    return measures ? measures | COLLIDE_FIELD_RECT : COLLIDE_FIELDS_DEFAULT;
}

/* The defaults, and what one option implies for another. */
static void settle(const command_entry *command, options *given) {
    given->separator = (char)(parsed.csv ? ',' : parsed.tsv ? '\t' : 0);
    given->command = command->bit;
    given->needs_space |= given->lonlat || given->has_up;
    given->character.one_way = parsed.has_one_way ? MARKED_CATEGORY : 0;
    given->query.within = given->within.number;
    given->query.min_depth = given->min_depth.number;
    given->fields = parsed.has_fields ? given->fields : default_fields(given);

    if (command->bit == REACH ? given->named_fields != 0 : (given->fields & FIELD_ROUTE) != 0)
        fatal("--fields: `route` is a field of reach alone, and its only one");
    if (command->bit == REACH && given->fields)
        given->fields = FIELD_ROUTE;
    given->query.fields = options_print_answers(given) ? given->fields : 0U;
    given->query.optional = parsed.has_fields ? 0U : given->query.fields;
    given->query.optional_steps = command->bit == SCENE ? COLLIDE_MAX_STEPS / 100 : 0;
    if (command->bit == CAST && given->merge_a.count == 0) { /* the movers stream by */
        given->merge_a = given->merge;
        given->merge = (text_list){0};
        for (size_t i = 0; i < given->uses.count; i++)
            if (strcmp(given->uses.items[i].option, "--merge") == 0)
                given->uses.items[i].sides = SIDE_A;
    }
    for (size_t i = 0; i < 2 * given->keep.count; i++)
        APPEND(&parsed.memory, given->kept_names,
               arena_printf(&parsed.memory, "%s_%s", i % 2 ? "b" : "a", given->keep.items[i / 2]));
}

/* A run whose errors left it nothing to answer saves no picture and prints no count. */
static void run(task *top, const command_entry *command) {
    volatile bool has_answers = false;
    TRY (top)
        has_answers = command->run(top);
    else
        report_problem(top, "", &top->why);
    if (top->given->picture && (has_answers || top->errors == 0))
        picture_save(top);
    if (!top->given->each && (has_answers || top->errors == 0))
        row_write_count(&top->out, top);
}

/* What the task owns is left for the end of the process to free. A line of progress would overwrite what is
 * being typed. */
static exit_status run_command(const command_entry *command, options *given) {
    static task top;
    top = (task){NULL, given, command->bit == PAIR ? 1 : usable_threads(given->threads),
                 .memory = &parsed.memory};
    given->picture = given->svg ? picture_new(&top) : NULL;
    if (standard_inputs(given->operands) == 0 || !isatty(STDIN_FILENO))
        progress_start();
    run(&top, command);
    progress_stop();
    task_print(&top);
    warn_of_repairs(&top);
    task_print(&top);
    report_unshown();
    if (top.errors > 0)
        return EXIT_TROUBLE;
    return (given->fail_on_miss || command->bit == CHECK ? top.misses == 0
                                                         : (top.hits > 0) != given->fail_on_hit)
               ? EXIT_YES
               : EXIT_NO;
}

exit_status run_command_line(int count, char **arguments) {
    bool seen[MOST_ROWS] = {false};
    options *given = &parsed.given;
    *given = (options){.precision = ANY_PRECISION, .repair = true};
    read_arguments(count, arguments, seen);
    buffer out = {.memory = &parsed.memory};
    if (parsed.help || (given->operands.count > 0 && strcmp(given->operands.items[0], "help") == 0))
        write_help(&out, given->operands);
    else if (parsed.version)
        buffer_printf(&out, "collide %s\n", collide_version());
    if (out.length > 0) {
        console_print(STDOUT_FILENO, &out);
        return EXIT_YES;
    }
    const command_entry *command = find_command(&given->operands);
    check_operands(command, given);
    for (const option_entry *option = option_table; option->summary; option++)
        if (seen[option - option_table] && !(option->commands & command->bit))
            fatal("%s does not apply to `collide %s`", option->name,
                  command->name[0] ? command->name : command->operands);
    settle(command, given);
    check_combinations(given);
    check_character(given);
    if (given->operands.count == 0)
        APPEND(&parsed.memory, given->operands, "-");
    return run_command(command, given);
}
