/* Refuses a command line that means nothing, with the reason. */
#include "output/columns.h"
#include "run/operands.h"
#include "usage/option_table.h"

static void check_operands(command_id id, text_list operands) {
    const command_entry *command = &command_table[id];
    if (operands.count < command->fewest || operands.count > command->most)
        fatal("expected `collide %s%s%s`, found %zu argument%s" SEE_HELP, command->name,
              command->name[0] ? " " : "", command->operands, operands.count, operands.count == 1 ? "" : "s");
    if (id == COMMAND_BATCH && operands.count == 2 && operand_is_shape(operands.items[0]))
        fatal("batch takes files; for one pair of shapes, leave the word out");
}

static void check_pairs_of_options(const bool *seen) {
    static const char formats[] = "are two formats", statuses[] = "give opposite statuses";
    static const struct {
        option_id first, second;
        const char *reason;
    } conflicts[] = {{OPTION_JSON, OPTION_CSV, formats},
                     {OPTION_JSON, OPTION_TSV, formats},
                     {OPTION_CSV, OPTION_TSV, formats},
                     {OPTION_FAIL_ON_HIT, OPTION_FAIL_ON_MISS, statuses}};
    for (size_t i = 0; i < COUNT_OF(conflicts); i++)
        if (seen[conflicts[i].first] && seen[conflicts[i].second])
            fatal("--%s and --%s %s; give only one", option_table[conflicts[i].first].name,
                  option_table[conflicts[i].second].name, conflicts[i].reason);
    for (option_id option = OPTION_STRICT; option < OPTION_WITHIN && seen[OPTION_WITHIN]; option++)
        if (seen[option])
            fatal("--within makes a gap a hit and --%s makes %s a miss; give only one",
                  option_table[option].name, option == OPTION_INSIDE ? "it" : "a touch");
}

/* A pair's own keys are printed under their own names, where one could be taken for a part of the answer. */
static void check_kept_keys(const options *given) {
    for (size_t i = 0; i < given->keep.count; i++) {
        const char *key = given->keep.items[i];
        const answer_field *field = given->style.separator ? column_field(key) : field_named(slice_of(key));
        bool clashes = names_equal(key, "error") || (field && field_is_in(field, given->style.fields));
        for (size_t j = 0; j < given->kept_names.count; j++)
            clashes |= strcmp(key, given->kept_names.items[j]) == 0;
        if (clashes)
            fatal("--keep: the answer has a \"%s\" of its own%s", excerpt_of(slice_of(key)).text,
                  field && field->bit ? "; leave that out with --fields" : "");
    }
}

void options_check(command_id command, const options *given, const bool seen[OPTION_TOTAL]) {
    const command_entry *entry = &command_table[command];
    check_operands(command, given->operands);
    for (option_id option = 0; option < OPTION_TOTAL; option++)
        if (seen[option] && !option_applies(option, command))
            fatal("--%s does not apply to `collide %s`", option_table[option].name,
                  entry->name[0] ? entry->name : entry->operands);
    check_pairs_of_options(seen);
    if (given->only == SHOW_MISSES && given->best != BEST_NONE && given->best != BEST_DISTANCE)
        fatal(
            "--only miss leaves no hit for --best to choose; --best distance names the nearest a of a miss");
    if (given->keep.count > MOST_KEPT_KEYS || given->different.count > MOST_KEPT_KEYS)
        fatal("--keep and --different take at most %d keys each", MOST_KEPT_KEYS);
    if (given->is_batch)
        check_kept_keys(given);
}
