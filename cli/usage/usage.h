/* The one table of commands and the one of options, behind parsing and --help. */
#ifndef CLI_USAGE_USAGE_H
#define CLI_USAGE_USAGE_H

#include "commands/commands.h"

#define SEE_HELP "; see `collide --help`"

typedef struct command_entry {
    command_id bit;
    const char *name, *operands, *summary; /* the pair's name is "" */
    size_t fewest, most;                   /* operands */
    bool (*run)(task *top);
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
        unsigned *whole;
        double *number;
        written_length *length;
        collide_vec *direction;
        const char **text;
        text_list *list;
    } place;
    bool *is_given;     /* or NULL */
    double least, most; /* of a number */
    unsigned sides;     /* of keys and tests */
    bool splits;
};

/* What the rows fill in: the options, and what only their settling needs. */
typedef struct command_line {
    options given;
    bool help, version, csv, tsv, has_fields, has_match, has_one_way;
    arena memory;
} command_line;

extern command_line parsed;

/* Each ends with a row that has no summary. The pair is the first command. */
extern const command_entry command_table[];
extern const option_entry option_table[];

/* The pair if it is the name of no other. */
const command_entry *command_named(const char *name);

/* Describes the command that the operands start with, or else the whole tool. */
void write_help(buffer *out, text_list operands);

/* Fills `parsed`, and runs its command. A wrong use is fatal. */
exit_status run_command_line(int count, char **arguments);

#endif
