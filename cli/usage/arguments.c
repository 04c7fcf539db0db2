/* Takes a command line apart into its command, its operands and its options. */
#include <getopt.h>
#include <unistd.h>

#include "output/number.h"
#include "run/operands.h"
#include "usage/option_values.h"

enum {
    OPERAND = 1,            /* what getopt_long returns for one */
    FIRST_LONG_CODE = 1000, /* plus the option_id */
};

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
            options_append(given, &given->operands, optarg);
        } else if (id == OPTION_TOTAL) {
            refuse_option(arguments[optind - 1]);
        } else {
            seen[id] = true;
            options_apply_value(given, id, optarg);
        }
    }
    while (optind < count)
        options_append(given, &given->operands, arguments[optind++]);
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
    if (strchr(first, ':') || strchr(first, '{') || strchr(first, '@') || operand_is_shape(first))
        return COMMAND_PAIR;
    suggestion search = suggestion_for(slice_of(first));
    for (command_id id = COMMAND_BATCH; id < COMMAND_TOTAL; id++)
        suggestion_offer(&search, command_table[id].name);
    excerpt shown = excerpt_of(slice_of(first));
    if (access(first, F_OK) == 0 || strcmp(first, "-") == 0)
        fatal("\"%s\" is a file: put batch, check or scene before it, or @ to take it as one shape",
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
    options_apply_flags(id, given, seen);
    options_check(id, given, seen);
    if (given->operands.count == 0)
        options_append(given, &given->operands, "-");
    return &command_table[id];
}
