/* Names the shapes of a panel, as far as there is room. */
#ifndef CLI_PICTURE_LABELS_H
#define CLI_PICTURE_LABELS_H

#include "base/buffer.h"
#include "picture/room.h"

void labels_write(buffer *out, room *space);

#endif
