/* Applies the tests of --where, -a and -b. A misspelt key or value must not pass for a missing one, so it
 * also remembers whether any shape had each that an option names, and what they had instead. */
#ifndef CLI_SCENE_SELECTION_H
#define CLI_SCENE_SELECTION_H

#include "base/numbering.h"
#include "formats/scene_source.h"
#include "run/options.h"

/* A string as it is, and any other value as JSON in `scratch`. No text for NULL and null. */
ident value_spelling(const cJSON *value, buffer *scratch);

/* The same for one of the item's other keys, or else its `id` or `type`. */
ident key_value(const scene_item *item, const char *key, buffer *scratch);

/* NaN unless it is a number, or one in quotes. */
double value_number(ident value);

/* What --id and --merge call the item: the values that it has of these keys, with commas between them. It
 * has no text if there are none, and lives in `memory`. */
ident name_by_keys(const scene_item *item, text_list keys, arena *memory);

/* A copy that shares nothing with the original, which may be NULL. */
cJSON *keys_copy(arena *memory, const cJSON *keys);

/* The distinct names that were met, up to a limit, to suggest in place of a wrong one. */
typedef struct name_pool {
    numbering known;
    buffer names; /* each with its NUL */
} name_pool;

/* Set `given` and leave the rest zero. One thread at a time. */
typedef struct selection {
    const options *given;
    bool is_partial;           /* it sees one scene of several, so only the sum of them all is checked */
    struct key_watch *watches; /* one for each of the options' uses of a key */
    name_pool keys;
    unsigned offered, chosen; /* the sides that had a shape to test, and one that passed */
    bool has_failed;
    buffer scratch;
} selection;

/* Takes note of the keys of an item that is not tested. */
void selection_note(selection *choice, const scene_item *item, unsigned sides);

/* Those of `sides` whose tests the item passes, and perhaps SIDE_MARKED. `only` is as in source_sides. */
unsigned selection_sides(selection *choice, const scene_item *item, unsigned sides, const char *const *only);

/* Adds what `part` has seen to `sum`, and frees it. */
void selection_absorb(selection *sum, selection *part);

/* For the sides that have been read to their end: reports, once, each key or value that no shape has, and a
 * side that is left empty. */
void selection_check(selection *choice, unsigned sides, report *log);

void selection_free(selection *choice);

#endif
