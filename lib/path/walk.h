/* Reads a checked path subpath by subpath, and each command as spans and arcs. */
#ifndef COLLIDE_PATH_WALK_H
#define COLLIDE_PATH_WALK_H

#include "path/curves.h"

typedef struct Subpath {
    size_t first, end; /* of its commands, without the move */
    Vec start;
    bool closed;
} Subpath;

/* Goes on to the next one that draws. `subpath` is all zeros at first. False after the last. */
bool next_subpath(const collide_path *path, Subpath *subpath);

/* A cubic has fewer than the stretches of an ellipse, which may each hold an extreme of x and of y. */
#define MAX_COMMAND_ARCS (3 * MAX_COMMAND_CURVES)

/* It must stay in place. An arc without a curve is a span, and has only its ends and tangents. */
typedef struct CommandArcs {
    PathCurve curves[MAX_COMMAND_CURVES];
    Arc arcs[MAX_COMMAND_ARCS];
    int count;
} CommandArcs;

/* What one command of the subpath draws: at least one arc. */
void command_arcs(const collide_path *path, const Subpath *subpath, size_t index, double band,
                  CommandArcs *drawn);

/* The largest absolute coordinate of what the path draws. */
double path_scale(const collide_path *path);

#endif
