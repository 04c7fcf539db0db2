/* A picture of the shapes that were tested and of their answers, for --svg. It is told who met whom, and asks
 * the library for the rest when it is saved, so it computes only what it draws. One thread at a time. */
#ifndef CLI_PICTURE_PICTURE_H
#define CLI_PICTURE_PICTURE_H

#include "shape/input.h"

typedef struct canvas canvas;

/* It lives in the task's arena. */
canvas *picture_new(task *top);

/* The shapes of a reach have colours of their own, and its misses are red. */
typedef enum picture_role {
    ROLE_NONE,
    ROLE_FLOOR, /* it lies beneath the others */
    ROLE_ROUTE,
} picture_role;

/* The name is copied, but the shape must last until the picture is saved. */
typedef struct pictured {
    collide_shape *built;
    const char *name;
    bool moves; /* or spins */
    picture_role role;
} pictured;

/* If there is a picture, it takes over all that is in the task's arena. */
void picture_keep(task *in);

/* Gives the pair a panel of its own, and keeps the task's arena. Either name may be NULL. A picture takes
 * either pairs or scenes. */
void picture_add_pair(task *in, pictured a, pictured b, const collide_result *result, space_kind kind);

/* Returns the panel's number, counted from 0. Its caption names the file and the world, which may be NULL. */
size_t picture_add_panel(canvas *picture, const char *file, const char *world, space_kind kind);

/* Into so many panels. Returns the shape's number, counted from 0. Each layer has a colour and a line in the
 * legend. */
size_t picture_add_shape(canvas *picture, pictured shape, const char *layer, size_t first_panel,
                         size_t panels);

/* A cast depends on the whole scene, so its result has to bring these. */
enum {
    PICTURE_CAST_FIELDS = COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_POINT | COLLIDE_FIELD_NORMAL |
                          COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_SLIDE
};

/* Any other result needs no fields. A pair that is apart is drawn as its gap. */
void picture_add_answer(canvas *picture, size_t a, size_t b, const collide_result *result, bool is_cast);

/* Marks a shape that is reported for hitting nothing. */
void picture_add_miss(canvas *picture, size_t shape);

/* Replaces the file whole or not at all. A failure is reported. */
void picture_save(task *top);

#endif
