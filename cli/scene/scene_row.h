/* The row of two shapes of scenes, for `scene` and `cast`: a, b, and then a_KEY and b_KEY for each kept key.
 */
#ifndef CLI_SCENE_SCENE_ROW_H
#define CLI_SCENE_SCENE_ROW_H

#include "run/row.h"
#include "scene/scene_set.h"

/* Leaves every id without a text. */
void scene_row_start(row *line, const options *given);

/* Fills in one side, 0 for a or 1 for b; COLLIDE_NO_SHAPE leaves it as it is. */
void scene_row_name(row *line, size_t side, const scene_set *set, size_t index);

/* Fills in b from a shape that streams by, until `keys` reads the next. One that was refused has no keys. */
void scene_row_name_item(row *line, scene_keys *keys, const scene_item *item, ident id);

void scene_row_print_header(const options *given);

#endif
