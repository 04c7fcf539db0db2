/* A picture of the shapes that were tested and of their answers, for --svg. It is told who met whom, and asks
 * the library for the rest when it is saved, so it computes only what it draws. One thread at a time. */
#ifndef CLI_PICTURE_PICTURE_H
#define CLI_PICTURE_PICTURE_H

#include <stdbool.h>

#include "base/messages.h"
#include "base/space.h"
#include "collide.h"

typedef struct canvas canvas;

/* NULL if `path` is. From here on, opening that file as an input is fatal. */
canvas *picture_new(const char *path, bool y_up);

typedef struct pictured {
    collide_shape *built;
    const char *name;
    bool moves; /* or spins */
} pictured;

/* Gives the pair a panel of its own, and takes over both shapes. Either name may be NULL. */
void picture_add_pair(canvas *picture, pictured a, pictured b, const collide_result *result, space_kind kind);

/* The functions up to picture_add_cast draw scenes; a picture takes either them or pairs. */

/* Returns the panel's number, counted from 0. Its caption names the file and the world, which may be NULL. */
size_t picture_add_panel(canvas *picture, const char *file, const char *world, space_kind kind);

typedef struct panel_range {
    size_t first, count;
} panel_range;

/* Returns the shape's number, counted from 0. The texts are copied, but the shape must last until the picture
 * is saved. Each layer has a colour and a line in the legend. */
size_t picture_add_shape(canvas *picture, pictured shape, const char *layer, panel_range panels);

/* Takes over a shape, to free it with the picture; without a picture, it frees it at once. */
void picture_adopt(canvas *picture, collide_shape *shape);

/* The result needs no fields. A pair that is apart is drawn as its gap. */
void picture_add_answer(canvas *picture, size_t a, size_t b, const collide_result *result);

/* Marks a shape that is reported for hitting nothing. */
void picture_add_miss(canvas *picture, size_t shape);

/* The shapes of a reach have colours of their own, and its misses are red. */
typedef enum picture_role {
    ROLE_NONE,
    ROLE_FLOOR, /* it lies beneath the others */
    ROLE_ROUTE,
} picture_role;

/* For a shape and its layer. */
void picture_give_role(canvas *picture, size_t shape, picture_role role);

/* A cast depends on the whole scene, so its result has to bring these. */
enum {
    PICTURE_CAST_FIELDS = COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_POINT | COLLIDE_FIELD_NORMAL |
                          COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_SLIDE
};

/* For a cast that hits. */
void picture_add_cast(canvas *picture, size_t met, size_t mover, const collide_result *result);

/* Replaces the file whole or not at all. A failure is an error in `log`. */
void picture_save(canvas *picture, report *log);

/* Accepts NULL. */
void picture_free(canvas *picture);

#endif
