/* What a picture holds, and how it is drawn. Renderers work in single precision, so the file holds only
 * pixels, never the shapes' own coordinates. */
#ifndef CLI_PICTURE_DRAWING_H
#define CLI_PICTURE_DRAWING_H

#include "output/output.h"
#include "picture/picture.h"

#define DOT_RADIUS 2.5 /* pixels */

enum {
    MAX_PANELS = 1000,
    PIXEL_DECIMALS = 2,
};

/* The value of an entry in a picture's `layers`. */
typedef struct drawn_layer {
    size_t noted_count;
    picture_role role;
} drawn_layer;

typedef struct drawn_shape {
    collide_shape *built;
    const char *name;
    const entry *layer;
    size_t first_panel, panels;
    bool moves;        /* or spins */
    bool is_of_note;   /* it has an answer other than a touch, of which a map or a level is full */
    bool is_missed;    /* it is reported for hitting nothing */
    bool is_cut_short; /* a ray that was cast and stopped */
} drawn_shape;

typedef struct drawn_answer {
    drawn_shape *a, *b;
    collide_result result; /* without its lists */
    bool is_cast;          /* so testing a against b would not give the same result */
} drawn_answer;

typedef struct drawn_panel {
    const char *caption;
    space_kind space;
} drawn_panel;

struct canvas {
    arena memory;
    bool has_pairs, has_reach;
    LIST(drawn_panel) panels;
    size_t pairs_left_out;
    dictionary layers;
    LIST(drawn_shape *) shapes;
    LIST(drawn_answer) answers;
};

/* A part of a picture that is framed by itself, while it is drawn. */
typedef struct panel {
    const canvas *picture;
    arena *memory;
    buffer *out;
    bool is_globe;
    LIST(const drawn_shape *) shapes;
    LIST(drawn_answer) answers;

    double width, height; /* in pixels */
    collide_vec centre;
    collide_vec zoom; /* pixels for one unit; negative if the axis is flipped */

    collide_scene *index;
    unsigned char *cells; /* where there is still room for a ring, an arrow or a label: sets of room_use */
} panel;

static inline bool has_field(const collide_result *result, collide_fields field) {
    return (result->fields & field) != 0;
}

/* Whether the answer is that of a cast or of a moving pair. */
static inline bool is_sweep(const drawn_answer *answer) {
    return answer->is_cast || answer->a->moves || answer->b->moves;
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
void answer_complete(drawn_answer *answer, collide_fields fields);

/* ---- element.c ---- */

/* Frames the panel in its width and height. With `trim`, those shrink to what it needs. */
void panel_frame(panel *p, bool y_up, bool trim);

collide_vec view_pixel(const panel *p, collide_vec point);
collide_vec view_point(const panel *p, collide_vec pixel);
collide_rect view_rect(const panel *p, collide_rect rect);

/* Takes a path from the plane to pixels. */
void view_map(const panel *p, collide_path *path);

/* The shape's outline at time t, in pixels. Release it with collide_path_free. */
collide_path view_outline(const panel *p, const collide_shape *shape, double t);

/* The pixel where the outline starts at t = 0, or the first point of a ray or a line. */
collide_vec view_start(const panel *p, const drawn_shape *shape);

/* An element's classes and tooltip. Only `colour` is required. */
typedef struct look {
    const char *form, *colour, *title;
} look;

/* The shape at time t, in its layer's colour. `form` may be NULL. */
void element_write(const panel *p, const drawn_shape *shape, double t, const char *form);

/* The rest take pixels. */

/* The subpaths also get the class `solid`, `thin` or `dot`. */
void element_write_path(buffer *out, collide_path path, look classes);

void element_write_circle(buffer *out, collide_vec centre, double radius, const char *kind, look classes);

/* Leaves out what lies far out of view. */
void element_write_line(const panel *p, collide_vec from, collide_vec to, look classes);

/* Steps `part`, which starts as all zeros, through the subpaths. */
bool path_next_subpath(collide_path path, collide_path *part);

/* The box around the ends of the commands, of which there is at least one. */
collide_rect path_rough_bounds(collide_path path);

/* ---- style.c ---- */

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

/* The classes that colour the shapes of a layer, and the marks of an answer. */
const char *style_layer_class(const entry *layer);
extern const char *const style_relation_classes[COLLIDE_OVERLAP + 1];

/* The rules for all classes, as an element. */
void style_write(buffer *out, const struct canvas *picture);

/* Fills rows of `width` pixels from `top` down, and returns their height. */
double style_write_legend(buffer *out, const struct canvas *picture, double width, double top);

/* ---- labels.c and marks.c ---- */

typedef enum room_use {
    ROOM_TAKEN = 1, /* by a dot, a ring, an arrow or a label */
    ROOM_ARROW = 2,
    ROOM_RINGED = 4, /* well within a ring */
} room_use;

void room_start(panel *p);

/* Adds `uses` to the pixels of the area and takes `unused` from them. Returns all that they had. */
unsigned room_mark(const panel *p, collide_rect area, unsigned uses, unsigned unused);

/* An arrow for the normal of each answer, and the name of each shape, as far as there is room. */
void arrows_write(const panel *p);
void labels_write(const panel *p);

/* Returns the number of answers that only got a ring, because the library could not tell their extent. */
size_t marks_write(const panel *p);

#endif
