/* What all the steps of reading one drawing share. */
#ifndef CLI_FORMATS_SVG_DRAWING_H
#define CLI_FORMATS_SVG_DRAWING_H

#include "formats/scene_source.h"
#include "formats/svg/css.h"
#include "formats/svg/fonts.h"
#include "formats/svg/placing.h"

typedef struct drawing {
    scene_source *source;
    reading *in; /* the source's */
    page paper;
    css_sheet sheet;
    references ids;
    font_library *fonts;        /* NULL until there is text */
    struct cut_element *to_cut; /* under --cut, the elements so far */
    size_t cut_count;
    buffer stroke_key;       /* all that went into the last stroke of a copy */
    shape_input last_stroke; /* before it was moved into place */
} drawing;

#endif
