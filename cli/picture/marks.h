/* Draws the answers of a panel over its shapes. */
#ifndef CLI_PICTURE_MARKS_H
#define CLI_PICTURE_MARKS_H

#include "base/buffer.h"
#include "picture/room.h"

/* Returns the number of answers that only got a ring, because the library could not tell their extent. */
size_t marks_write(buffer *out, room *space);

#endif
