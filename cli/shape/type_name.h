/* What the word in the place of a shape's type is: a type, a misspelt one, or a record's own label. */
#ifndef CLI_SHAPE_TYPE_NAME_H
#define CLI_SHAPE_TYPE_NAME_H

#include <cJSON.h>

#include "base/messages.h"
#include "base/shape_types.h"

/* NULL and the reason, which offers a type that is near, if there is none of that name. */
const shape_type *shape_type_read(slice name, problem *why);

/* Whether a value of "type" is the record's own label: not a type, a misspelt one, or a shape that we lack.
 */
bool shape_type_is_label(const cJSON *type);

/* "expected rect:x,y,w,h, found 3 numbers" */
bool shape_refuse_count(const shape_type *type, size_t found, problem *why);

#endif
