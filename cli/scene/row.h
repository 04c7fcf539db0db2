/* The line of an answer about two shapes of scenes, for `scene` and `cast`. */
#ifndef CLI_SCENE_ROW_H
#define CLI_SCENE_ROW_H

#include "scene/scene_set.h"

/* The ids of a line: a, b, and then a_KEY and b_KEY for each kept key. It points into itself. */
typedef struct row {
    size_t count;
    answer_id ids[2 + 2 * MOST_KEPT_KEYS];
    position_text rooms[2];
} row;

/* Leaves every id without a text. */
void row_start(row *line, const options *given);

/* Fills in one side, 0 for a or 1 for b; COLLIDE_NO_SHAPE leaves it as it is. */
void row_name(row *line, size_t side, const scene_set *set, size_t index);

/* The same for a shape that streams by; valid until `keys` reads the next. One that was refused has no keys.
 */
void row_name_item(row *line, size_t side, scene_keys *keys, const scene_item *item, ident id);

/* Writes the answer, and warns at `where` of the fields that it had to leave out. */
void row_write(const row *line, const options *given, place where, const collide_result *result, piece *p);

/* Prints the header, if the style has one. */
void row_print_header(const options *given);

#endif
