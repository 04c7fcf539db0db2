/* How a picture is drawn. Renderers work in single precision, so the file holds only pixels, never the
 * shapes' own coordinates. */
#ifndef CLI_PICTURE_DRAWING_H
#define CLI_PICTURE_DRAWING_H

#include "picture/canvas.h"

typedef struct view {
    double width, height; /* in pixels */
    collide_vec centre;
    collide_vec zoom; /* pixels for one unit; negative if the axis is flipped */
} view;

/* With `trim`, the size shrinks to what the panel needs. */
view view_of(const panel *content, double width, double height, bool trim);

collide_vec view_pixel(const view *frame, collide_vec point);
collide_vec view_point(const view *frame, collide_vec pixel);
collide_rect view_rect(const view *frame, collide_rect rect);

/* Takes a path from the plane to pixels. */
void view_map(const view *frame, collide_path *path);

/* The shape's outline at time t, in pixels. Release it with collide_path_free. */
collide_path view_outline(const view *frame, const drawn_shape *shape, double t);

/* The pixel where the outline starts at t = 0, or the first point of a ray or a line. */
collide_vec view_start(const view *frame, const drawn_shape *shape);

/* `heading` is a unit vector. */
static inline collide_vec pixel_along(collide_vec from, collide_vec heading, double forward,
                                      double sideways) {
    return (collide_vec){from.x + heading.x * forward - heading.y * sideways,
                         from.y + heading.y * forward + heading.x * sideways};
}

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

/* The classes that colour the shapes of a layer, and the marks of an answer. */
const char *style_layer_class(uint32_t layer);
const char *style_role_class(uint32_t layer, picture_role role);
const char *style_relation_class(collide_relation relation);

/* The rules for all classes, as an element. */
void style_write(buffer *out, const struct canvas *picture);

/* Fills rows of `width` pixels from `top` down, and returns their height. */
double style_write_legend(buffer *out, const struct canvas *picture, double width, double top);

#define DOT_RADIUS 2.5 /* pixels */

/* An element's classes and tooltip. Only `colour` is required. */
typedef struct look {
    const char *form, *colour, *title;
} look;

/* The shape at time t, in its layer's colour. `form` may be NULL. */
void element_write(buffer *out, const view *frame, const drawn_shape *shape, double t, const char *form);

/* The shape at t = 0, moved by `shift`. */
void element_write_shifted(buffer *out, const view *frame, const drawn_shape *shape, collide_vec shift,
                           const char *form);

/* The rest take pixels. */

/* The subpaths also get the class `solid`, `thin` or `dot`. */
void element_write_path(buffer *out, collide_path path, look classes);

void element_write_circle(buffer *out, collide_vec centre, double radius, const char *kind, look classes);

/* Leaves out what lies far out of view. */
void element_write_line(buffer *out, const view *frame, collide_vec from, collide_vec to, look classes);

/* Steps `part`, which starts as all zeros, through the subpaths. */
bool path_next_subpath(collide_path path, collide_path *part);

/* The box around the ends of the commands, of which there is at least one. */
collide_rect path_rough_bounds(collide_path path);

typedef enum room_use {
    ROOM_TAKEN = 1, /* by a dot, a ring, an arrow or a label */
    ROOM_ARROW = 2,
    ROOM_RINGED = 4, /* well within a ring */
} room_use;

/* Where a panel still has room for a ring, an arrow or a label. */
typedef struct room {
    const view *frame;
    const panel *content;
    collide_scene *shapes;
    size_t columns, rows;
    unsigned char *cells; /* sets of room_use */
} room;

room room_new(const view *frame, const panel *content);
void room_free(room *spare);

/* These take pixels. */
void room_mark(room *spare, collide_rect area, unsigned uses);
void room_forget(room *spare, room_use use);
bool room_is_marked(const room *spare, collide_rect area, room_use use);

/* Returns the number of answers that only got a ring, because the library could not tell their extent. */
size_t marks_write(buffer *out, room *spare);

/* An arrow for the normal of each answer, and the name of each shape, as far as there is room. */
void arrows_write(buffer *out, room *spare);
void labels_write(buffer *out, room *spare);

#endif
