/* Writes a described shape as JSON that reads back the same. */
#ifndef CLI_OUTPUT_SHAPE_OUT_H
#define CLI_OUTPUT_SHAPE_OUT_H

#include "base/buffer.h"
#include "base/description.h"

enum {
    EXACT_DECIMALS = 1000, /* as many as it takes to read back the same */
};

/* SVG path data. With a comma as the `gap`, it is one word of an answer: M0,0L4,0A4,4,0,0,1,0,4Z */
void path_write(buffer *out, const collide_path *path, int decimals, char gap);

/* `"type":"rect","x":0,...` without braces, so that the caller can add an id and other keys. */
void shape_write_members(buffer *out, const shape_input *shape);

#endif
