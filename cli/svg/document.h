/* The picture, for callers that hold descriptions of shapes. */
#ifndef CLI_SVG_DOCUMENT_H
#define CLI_SVG_DOCUMENT_H

#include "base/ident.h"
#include "picture/canvas.h"
#include "picture/picture.h"

#define SVG_FIELDS COLLIDE_FIELDS_DEFAULT
#define svg_new(y_up) picture_new(given->svg, y_up)
#define svg_free picture_free
#define svg_save(picture, path, log) picture_save(picture, log)

typedef canvas svg_picture;
typedef enum svg_role {
    SVG_FIRST_SET,
    SVG_SECOND_SET,
} svg_role;

static inline collide_shape *svg_build(const collide_spec *spec) {
    collide_shape *built;
    if (collide_shape_new(spec, &built, NULL) != COLLIDE_OK)
        fatal("--svg: cannot build a shape");
    return built;
}

static inline void svg_add_pair(canvas *picture, const collide_spec *a, ident a_id, const collide_spec *b,
                                ident b_id, const collide_result *result) {
    picture_add_pair(picture, svg_build(a), a_id.text, svg_build(b), b_id.text, result);
}

static inline size_t svg_add_shape(canvas *picture, const collide_spec *spec, ident id, svg_role role) {
    collide_shape *built = svg_build(spec);
    picture_keep(picture, built);
    return picture_add_shape(picture, built, id.text, role == SVG_FIRST_SET ? "A" : "B");
}

static inline void svg_add_answer(canvas *picture, size_t a, size_t b, const collide_result *result) {
    bool is_cast_ray = result->relation != COLLIDE_APART && has_field(result, COLLIDE_FIELD_DISTANCE);
    (is_cast_ray ? picture_add_cast : picture_add_answer)(picture, a, b, result);
}

#endif
