/* The pieces of SVG's syntax. */
#ifndef CLI_PICTURE_MARKUP_H
#define CLI_PICTURE_MARKUP_H

#include "base/buffer.h"
#include "collide.h"

enum {
    PIXEL_DECIMALS = 2,
};

/* Escaped. */
void markup_text(buffer *out, const char *text);

/* About how many pixels a line of text takes. The font is the viewer's, so this errs on the wide side. */
double markup_text_width(const char *text);

/* ` name="12.5"` */
void markup_attribute(buffer *out, const char *name, double pixels);

/* Text that stays legible over any line, centred on a point of its baseline. */
void markup_label(buffer *out, collide_vec pixel, const char *text);

/* A path command, or a space, and then a point. */
void markup_step(buffer *out, char command, collide_vec pixel);

#endif
