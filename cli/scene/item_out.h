/* A shape of a scene as JSON that reads back as the same shape, with the same keys. */
#ifndef CLI_SCENE_ITEM_OUT_H
#define CLI_SCENE_ITEM_OUT_H

#include "formats/scene_source.h"

/* A whole line, with `name` as its id. */
void item_write(buffer *out, const scene_item *item, ident name);

/* Writes `,"key":value` and `after` for each key but the id and the geometry. `is_joined` if they are to
 * stand on a union. */
void item_write_keys(buffer *out, const scene_item *item, bool is_joined, const char *after);

#endif
