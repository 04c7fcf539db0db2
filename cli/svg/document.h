/* A picture of the shapes that were tested and of their answers. One thread at a time. */
#ifndef CLI_SVG_DOCUMENT_H
#define CLI_SVG_DOCUMENT_H

#include <stdbool.h>

#include "base/ident.h"
#include "base/report.h"
#include "collide.h"

/* What a result needs for all of it to be drawn. */
enum {
    SVG_FIELDS = COLLIDE_FIELDS_DEFAULT
};

typedef struct svg_picture svg_picture;

svg_picture *svg_new(bool y_up);

/* Gives the pair a panel of its own. Copies what it needs. Either id may be absent. */
void svg_add_pair(svg_picture *picture, const collide_spec *a, ident a_id, const collide_spec *b, ident b_id,
                  const collide_result *result);

/* The next two draw a scene in one panel; a picture takes either them or pairs. */

typedef enum svg_role {
    SVG_FIRST_SET,
    SVG_SECOND_SET,
} svg_role;

/* Shapes are numbered from 0 as they are added. Returns the number. */
size_t svg_add_shape(svg_picture *picture, const collide_spec *spec, ident id, svg_role role);

void svg_add_answer(svg_picture *picture, size_t a, size_t b, const collide_result *result);

/* Replaces the file at `path` whole or not at all. A failure is an error in `log`. */
void svg_save(const svg_picture *picture, const char *path, report *log);

/* Accepts NULL. */
void svg_free(svg_picture *picture);

#endif
