/* A figure is a shape's description that owns its points, so it can be copied and transformed as a value. */
#ifndef SUPPORT_FIGURE_H
#define SUPPORT_FIGURE_H

#include <stdio.h>

#include "collide.h"

enum {
    FIGURE_MAX_POINTS = 40
};

typedef struct figure {
    collide_spec spec; /* its pointers stay NULL; point_count counts the outer ring */
    size_t hole_points;
    collide_vec points[FIGURE_MAX_POINTS]; /* the outer ring, then one hole */
} figure;

/* `spec` may have one hole at most. */
figure figure_of(collide_spec spec);

/* The full description; it points into `source` and `hole`. */
collide_spec figure_spec(const figure *source, collide_ring *hole);

/* Aborts with the library's message if it refuses the figure. */
collide_shape *figure_build(const figure *source);

bool figure_is_solid(const figure *source);

/* Builds both and tests them. */
collide_status figure_test(const figure *a, const figure *b, collide_fields fields, collide_result *result);

/* The short form, with every digit. */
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

/* The still figure at time t of its move and spin. */
figure figure_at_time(figure source, double t);

#endif
