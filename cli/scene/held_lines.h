/* The output of `collide shapes` where some shapes are joined. A union stands in the place of its first part,
 * so from the first one on, the lines are held until the input ends. */
#ifndef CLI_SCENE_HELD_LINES_H
#define CLI_SCENE_HELD_LINES_H

#include "base/numbering.h"
#include "formats/scene_source.h"

/* All zeros at the start. */
typedef struct held_lines {
    buffer others; /* the lines of the shapes that join no union */
    numbering union_numbers;
    struct held_union *unions;
    buffer scratch;
    arena memory;
} held_lines;

/* Where the line of a shape that joins no union goes: to `out`, while nothing is held. */
static inline buffer *held_lines_outlet(held_lines *held, buffer *out) {
    return held->union_numbers.count ? &held->others : out;
}

/* `union_of` is as in `membership`. The first part's name is the union's. */
void held_lines_add_part(held_lines *held, uint32_t union_of, ident name, const scene_item *item);

/* Prints and frees them. A union whose parts cannot be one shape is reported and left out. */
void held_lines_close(held_lines *held, report *log);

#endif
