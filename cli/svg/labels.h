/* Writes the shapes' names wherever there is room for them. */
#ifndef CLI_SVG_LABELS_H
#define CLI_SVG_LABELS_H

#include "base/buffer.h"
#include "svg/view.h"

void labels_write(buffer *out, const view *frame, const panel *content);

#endif
