/* Where a panel still has room for an arrow or a label. What is drawn on top of the shapes is kept in a
 * coarse bitmap, and the shapes themselves are asked through a scene of the library. */
#ifndef CLI_PICTURE_ROOM_H
#define CLI_PICTURE_ROOM_H

#include "picture/view.h"

typedef enum room_use {
    ROOM_TAKEN = 1, /* by a dot, a ring, an arrow or a label */
    ROOM_ARROW = 2,
    ROOM_RINGED = 4, /* well within a ring */
} room_use;

typedef struct room {
    const view *frame;
    const panel *content;
    collide_scene *shapes;
    size_t columns, rows;
    unsigned char *cells; /* sets of room_use */
} room;

room room_new(const view *frame, const panel *content);
void room_free(room *spare);

/* These three take pixels, and the rest take an area of the plane. */

void room_mark(room *spare, collide_rect area, unsigned uses);
void room_forget(room *spare, room_use use);
bool room_is_marked(const room *spare, collide_rect area, room_use use);

/* Whether `area` sits on no shape but its two owners, which may be the same. A backdrop does not count: a
 * shape, such as a sheet or a zone, that holds the area and overlaps an owner that lies within its bounds. */
bool room_is_off_others(const room *spare, const collide_spec *area, const drawn_shape *owner,
                        const drawn_shape *other_owner);

/* Whether the shape holds all of `area`; and whether it is within `pixels` of it. */
bool room_is_inside(const collide_spec *area, const drawn_shape *shape);
bool room_is_near(const room *spare, const collide_spec *area, const drawn_shape *shape, double pixels);

/* Whether `area` is apart from the shape by at most `pixels`, and, from a solid, with no other shape in
 * between. */
bool room_is_beside(const room *spare, const collide_spec *area, const drawn_shape *shape, double pixels);

#endif
