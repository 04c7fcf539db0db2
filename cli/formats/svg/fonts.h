/* The measures of characters, in the fonts that fontconfig picks and FreeType reads. Both libraries are
 * opened at the first text, since linking them would double the time of a one-line query. */
#ifndef CLI_FORMATS_SVG_FONTS_H
#define CLI_FORMATS_SVG_FONTS_H

#include <stdint.h>

#include "base/messages.h"

typedef struct font_library font_library;

typedef struct font_request {
    slice families;       /* as CSS lists them */
    double weight, width; /* from 1 to 1000; in percent */
    bool is_slanted;
} font_request;

/* In ems. */
typedef struct glyph {
    double advance, ascent, descent, x_height;
    double kerning; /* to add to the advance of the character before */
} glyph;

/* Opens *library if it is NULL. Equal requests give the same number, and each new one the next. */
bool fonts_choose(font_library **library, const font_request *request, size_t *font, problem *why);

bool fonts_have_family(const font_library *library, size_t font, slice family);

/* A character that the font lacks is taken from the nearest font that has it. `before` may be 0. */
bool fonts_measure(font_library *library, size_t font, uint32_t before, uint32_t code, glyph *measures,
                   problem *why);

/* Accepts NULL. */
void fonts_free(font_library *library);

#endif
