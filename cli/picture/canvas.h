/* What a picture holds until it is saved. */
#ifndef CLI_PICTURE_CANVAS_H
#define CLI_PICTURE_CANVAS_H

#include "base/arena.h"
#include "base/numbering.h"
#include "picture/picture.h"

enum {
    MAX_PANELS = 1000
};

typedef struct drawn_layer {
    const char *name;
    size_t shape_count, noted_count;
    picture_role role;
} drawn_layer;

typedef struct drawn_shape {
    const collide_shape *built;
    const char *name;
    uint32_t layer;
    panel_range panels;
    picture_role role;
    bool moves;        /* or spins */
    bool is_of_note;   /* it has an answer other than a touch, of which a map or a level is full */
    bool is_missed;    /* it is reported for hitting nothing */
    bool is_cut_short; /* a ray that was cast and stopped */
} drawn_shape;

typedef struct drawn_answer {
    size_t a, b;
    collide_result result; /* without its lists */
    bool is_cast;          /* so testing a against b would not give the same result */
} drawn_answer;

typedef struct drawn_panel {
    const char *caption;
    bool y_up, is_globe;
} drawn_panel;

struct canvas {
    const char *path;
    bool y_up;
    bool has_pairs, has_reach;
    drawn_panel *panels;
    size_t panel_count; /* with those beyond the limit, which are not drawn */
    arena names;
    numbering layer_numbers;
    drawn_layer *layers;
    drawn_shape *shapes;
    drawn_answer *answers;
    collide_shape **adopted;
    size_t shape_count, answer_count, adopted_count;
};

/* A part of a picture that is framed by itself. Its answers number shapes as the whole picture does. */
typedef struct panel {
    const struct canvas *picture;
    bool y_up, is_globe;
    const drawn_shape **shapes;
    size_t shape_count;
    drawn_answer *answers;
    size_t answer_count;
} panel;

static inline bool has_field(const collide_result *result, collide_fields field) {
    return (result->fields & field) != 0;
}

/* Whether the answer is that of a cast or of a moving pair. */
static inline bool is_sweep(const struct canvas *picture, const drawn_answer *answer) {
    return answer->is_cast || picture->shapes[answer->a].moves || picture->shapes[answer->b].moves;
}

static inline collide_rect bounds_at(const drawn_shape *shape, double t) {
    collide_rect bounds;
    collide_shape_bounds_at(shape->built, t, &bounds);
    return bounds;
}

static inline collide_vec centre_of(collide_rect rect) {
    return (collide_vec){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static inline bool rect_holds(collide_rect outer, collide_rect inner) {
    return outer.x <= inner.x && outer.y <= inner.y && outer.x + outer.w >= inner.x + inner.w &&
           outer.y + outer.h >= inner.y + inner.h;
}

static inline collide_rect square_around(collide_vec centre, double radius) {
    return (collide_rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

/* How far a shape that does not spin has come at t = 1. */
static inline collide_vec move_of(const drawn_shape *shape) {
    collide_rect start = bounds_at(shape, 0), end = bounds_at(shape, 1);
    return (collide_vec){end.x - start.x, end.y - start.y};
}

static inline collide_vec slide_in_world(const drawn_shape *a, const collide_result *result) {
    collide_vec move = move_of(a);
    return (collide_vec){move.x + result->slide.x, move.y + result->slide.y};
}

/* Tests the pair again, unless its result has all of `fields`, none of which may be a list. On failure the
 * answer stays as it is. */
void canvas_complete(const struct canvas *picture, drawn_answer *answer, collide_fields fields);

#endif
