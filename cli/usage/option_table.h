/* The one table of commands and the one of options, behind parsing and --help. */
#ifndef CLI_USAGE_OPTION_TABLE_H
#define CLI_USAGE_OPTION_TABLE_H

#include "run/options.h"

#define SEE_HELP "; see `collide --help`"

/* A set of commands. */
enum {
    PAIR = 1 << 0,
    BATCH = 1 << 1,
    CHECK = 1 << 2,
    SCENE = 1 << 3,
    CAST = 1 << 4,
    SHAPES = 1 << 5,
    REACH = 1 << 6,
};

typedef struct command_entry {
    unsigned bit;
    const char *name, *operands, *summary; /* the pair's name is "" */
    size_t fewest, most;                   /* operands */
    exit_status (*run)(const options *given);
    const char *examples; /* for --help */
} command_entry;

typedef struct option_entry option_entry;

/* A row without a name is a heading of --help. */
struct option_entry {
    const char *name;  /* with its two dashes */
    const char *value; /* what it takes, or NULL */
    char letter;       /* or 0 */
    unsigned commands;
    const char *summary;

    /* Its kind, which reads the value into the one place that it knows. A wrong value is fatal. */
    void (*read)(const option_entry *option, const char *value);
    union {
        bool *flag;
        int *whole;
        double *number;
        written_length *length;
        collide_vec *direction;
        const char **text;
        text_list *list;
    } place;
    bool *is_given;     /* or NULL */
    double least, most; /* of a number */
    unsigned sides;     /* of keys and tests */
};

/* What the rows fill in: the options, and what only their settling needs. */
typedef struct command_line {
    options given;
    bool help, version, csv, tsv, has_fields, has_match, has_one_way;
    int threads;
} command_line;

extern command_line parsed;

/* Each ends with a row that has no summary. The pair is the first command. */
extern const command_entry command_table[];
extern const option_entry option_table[];

/* The pair if it is the name of no other. */
const command_entry *command_named(const char *name);

void options_append(text_list *list, const char *text);

/* Fills `parsed` and returns the command to run. A wrong use is fatal. */
const command_entry *options_parse(int count, char **arguments);

/* Describes the command that the operands start with, or else the whole tool. */
exit_status command_help(const options *given);
exit_status command_version(const options *given);

#endif
