/* The values of a shape's keys, as options name them. */
#ifndef CLI_SCENE_KEYS_H
#define CLI_SCENE_KEYS_H

#include "formats/scene_source.h"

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

#endif
