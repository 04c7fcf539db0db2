/* Draws one panel: its shapes, their motion, the answers and the labels. */
#ifndef CLI_SVG_PANEL_H
#define CLI_SVG_PANEL_H

#include "base/buffer.h"
#include "svg/view.h"

/* The rules for the classes that a panel uses. */
extern const char panel_style[];

void panel_write(buffer *out, const view *frame, const panel *content);

#endif
