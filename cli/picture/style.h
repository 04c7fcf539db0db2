/* The colours of a picture, and the legend that explains them. Shapes are calm, so that only answers are
 * loud. */
#ifndef CLI_PICTURE_STYLE_H
#define CLI_PICTURE_STYLE_H

#include "base/buffer.h"
#include "picture/canvas.h"

/* The class that colours the shapes of a layer. */
const char *style_layer_class(uint32_t layer);

/* The class that colours the marks of an answer. */
const char *style_role_class(uint32_t layer, picture_role role);
const char *style_relation_class(collide_relation relation);

/* The rules for all classes, as an element. */
void style_write(buffer *out, const struct canvas *picture);

/* Fills rows of `width` pixels from `top` down, and returns their height. */
double style_write_legend(buffer *out, const struct canvas *picture, double width, double top);

#endif
