/* Writes a described shape as JSON that reads back the same. */
#ifndef CLI_OUTPUT_SHAPE_OUT_H
#define CLI_OUTPUT_SHAPE_OUT_H

#include "base/buffer.h"
#include "base/description.h"

/* `"type":"rect","x":0,...` without braces, so that the caller can add an id and other keys. */
void shape_write_members(buffer *out, const shape_input *shape);

#endif
