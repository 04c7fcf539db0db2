/* An arrow for the normal of each answer that has room for one. */
#ifndef CLI_PICTURE_ARROWS_H
#define CLI_PICTURE_ARROWS_H

#include "base/buffer.h"
#include "picture/room.h"

void arrows_write(buffer *out, room *space);

#endif
