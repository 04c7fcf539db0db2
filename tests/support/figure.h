/* A figure is a shape's description that owns its points, so it can be copied and transformed as a value. */
#ifndef SUPPORT_FIGURE_H
#define SUPPORT_FIGURE_H

#include <stdio.h>

#include "collide.h"

enum {
    FIGURE_MAX_POINTS = 160,
    FIGURE_MAX_COMMANDS = 64,
    FIGURE_MAX_PARTS = 32,
};

/* A part of a union. Its points and commands follow those of the part before it. */
typedef struct part_entry {
    collide_spec spec;
    size_t hole_points, command_count;
    collide_fill_rule fill_rule;
} part_entry;

typedef struct figure {
    collide_spec spec; /* its pointers stay NULL; point_count counts the outer ring */
    size_t hole_points, command_count, part_count;
    collide_fill_rule fill_rule;
    collide_vec points[FIGURE_MAX_POINTS]; /* the outer ring, then one hole */
    collide_command commands[FIGURE_MAX_COMMANDS];
    part_entry parts[FIGURE_MAX_PARTS];
} figure;

/* `spec` may have one hole at most. */
figure figure_of(collide_spec spec);

/* False, with nothing added, if there is no room. A part may not be a union. */
bool figure_add_command(figure *path, collide_command command);
bool figure_add_part(figure *whole, const figure *part);

/* As it was added: the union's own angle is not applied. */
figure figure_part(const figure *whole, size_t index);

/* Gives `target` the angle, pivot and motion of `source`. */
void figure_copy_placing(figure *target, const figure *source);

/* The description, which is full unless it is of a path or a union. It points into `source` and `hole`. */
collide_spec figure_spec(const figure *source, collide_ring *hole);

collide_status figure_try_build(const figure *source, collide_shape **shape, collide_error *error);

/* Aborts with the library's message if it refuses the figure. */
collide_shape *figure_build(const figure *source);

bool figure_is_solid(const figure *source);
collide_vec figure_pivot(const figure *source);

/* Builds both and tests them. */
collide_status figure_test(const figure *a, const figure *b, collide_fields fields, collide_result *result);

/* One argument for the shell, with every digit: the short form, or JSON for a union. */
void figure_print(FILE *stream, const figure *source);

/* A command line that asks for every field of the pair. */
void figure_print_command(FILE *stream, const figure *a, const figure *b);

/* Mirror, then turn a quarter, then scale, then shift. */
typedef struct similarity {
    bool mirror, quarter_turn;
    double factor;
    collide_vec shift;
} similarity;

collide_vec map_vector(const similarity *map, collide_vec v);
collide_vec map_position(const similarity *map, collide_vec p);

/* These carry the pivot and the motion along. */
figure figure_mapped(figure source, similarity map);
figure figure_moved(figure source, collide_vec by);
figure figure_quarter_turned(figure source); /* (x, y) becomes (-y, x) */
figure figure_mirrored(figure source);       /* (x, y) becomes (-x, y) */
figure figure_scaled(figure source, double factor);

/* With every number rounded as a file would hold it. */
figure figure_rounded(figure source, int decimals);

/* The still figure at time t of its move and spin. */
figure figure_at_time(figure source, double t);

#endif
