/* What a panel draws over its shapes, in this order. */
#ifndef CLI_PICTURE_MARKS_H
#define CLI_PICTURE_MARKS_H

#include "base/buffer.h"
#include "picture/room.h"

/* Returns the number of answers that only got a ring, because the library could not tell their extent. */
size_t marks_write(buffer *out, room *spare);

/* An arrow for the normal of each answer, and the name of each shape, as far as there is room. */
void arrows_write(buffer *out, room *spare);
void labels_write(buffer *out, room *spare);

#endif
