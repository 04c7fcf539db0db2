/* What a picture holds until it is saved. */
#ifndef CLI_SVG_PICTURE_H
#define CLI_SVG_PICTURE_H

#include "base/arena.h"
#include "svg/document.h"

typedef struct drawn_shape {
    collide_shape *built;
    collide_vec move;
    bool travels; /* by a move or a spin */
    const char *name;
    svg_role role;
    bool is_hit;
    bool is_cut_short;         /* a ray that was cast and stopped */
    collide_relation relation; /* the closest among its hits */
} drawn_shape;

typedef struct drawn_answer {
    size_t a, b;
    collide_result result; /* without its lists */
} drawn_answer;

struct svg_picture {
    bool y_up;
    size_t pairs; /* all that were offered; 0 in a scene */
    arena memory;
    drawn_shape *shapes;
    size_t shape_count, shape_capacity;
    drawn_answer *answers;
    size_t answer_count, answer_capacity;
};

/* A part of a picture that is framed by itself. Its answers number shapes as the whole picture does. */
typedef struct panel {
    const svg_picture *picture;
    const drawn_shape *shapes;
    size_t shape_count;
    const drawn_answer *answers;
    size_t answer_count;
} panel;

static inline collide_vec slide_in_world(const drawn_shape *a, const collide_result *result) {
    return (collide_vec){a->move.x + result->slide.x, a->move.y + result->slide.y};
}

static inline bool has_field(const collide_result *result, collide_fields field) {
    return (result->fields & field) != 0;
}

#endif
