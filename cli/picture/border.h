/* The straight stretches of outline that two touching shapes share. */
#ifndef CLI_PICTURE_BORDER_H
#define CLI_PICTURE_BORDER_H

#include "base/buffer.h"
#include "picture/room.h"

/* `crossings` is that field of the pair. Sets the flag of each that lies on a stretch that was drawn. */
void border_write(buffer *out, const room *space, const drawn_shape *a, const drawn_shape *b,
                  collide_points crossings, bool *is_on_border);

#endif
