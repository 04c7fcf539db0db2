/* The one table of commands and the one of options, behind parsing and --help. */
#ifndef CLI_USAGE_OPTION_TABLE_H
#define CLI_USAGE_OPTION_TABLE_H

#include <stddef.h>

#include "base/fatal.h"
#include "run/options.h"

#define SEE_HELP "; see `collide --help`"

typedef enum command_id {
    COMMAND_PAIR,
    COMMAND_BATCH,
    COMMAND_CHECK,
    COMMAND_SCENE,
    COMMAND_CAST,
    COMMAND_SHAPES,
    COMMAND_TOTAL,
} command_id;

typedef struct command_entry {
    const char *name, *operands, *summary; /* the pair's name is "" */
    size_t fewest, most;                   /* operands */
    exit_status (*run)(const options *given);
    const char *examples; /* for --help */
} command_entry;

typedef enum option_id {
    OPTION_JSON,
    OPTION_CSV,
    OPTION_TSV,
    OPTION_FIELDS,
    OPTION_KEEP,
    OPTION_PRECISION,
    OPTION_QUIET,
    OPTION_COUNT,
    OPTION_ONLY,
    OPTION_BEST,
    OPTION_STRICT,
    OPTION_MIN_DEPTH,
    OPTION_MIN_IOU,
    OPTION_MIN_AREA,
    OPTION_INSIDE,
    OPTION_WITHIN,
    OPTION_WHERE,
    OPTION_WHERE_A,
    OPTION_WHERE_B,
    OPTION_WHOLE,
    OPTION_MERGE,
    OPTION_ID,
    OPTION_SAME,
    OPTION_DIFFERENT,
    OPTION_ALLOW,
    OPTION_REPAIR,
    OPTION_AS,
    OPTION_TILES,
    OPTION_SEGMENTATION,
    OPTION_FAIL_ON_HIT,
    OPTION_FAIL_ON_MISS,
    OPTION_SVG,
    OPTION_Y_UP,
    OPTION_THREADS,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_TOTAL,
} option_id;

typedef struct option_entry {
    const char *name;
    const char *value; /* what it takes, or NULL */
    char letter;       /* or 0 */
    unsigned commands; /* a bit for each command_id that it applies to */
    const char *summary;
} option_entry;

extern const command_entry command_table[COMMAND_TOTAL];
extern const option_entry option_table[OPTION_TOTAL];

static inline bool option_applies(option_id option, command_id command) {
    return (option_table[option].commands >> command & 1) != 0;
}

/* COMMAND_PAIR if it is the name of no other. */
command_id command_named(const char *name);

/* Ends the program if the options do not suit the command or one another. */
void options_check(command_id command, const options *given, const bool seen[OPTION_TOTAL]);

/* Fills `given` and returns the command to run. A wrong use is fatal. Free `given->memory` afterwards. */
const command_entry *options_parse(int count, char **arguments, options *given);

/* Describes the command that the operands start with, or else the whole tool. */
exit_status command_help(const options *given);
exit_status command_version(const options *given);

#endif
