/* The true curves that a path's commands stand for. */
#ifndef COLLIDE_PATH_CURVES_H
#define COLLIDE_PATH_CURVES_H

#include "curve/arc.h"

/* A stretch of a curve whose curvature has no peak inside it, unless it is a whole cubic. */
typedef struct PathCurve {
    Curve curve;
    double t[2];
    Vec ends[2];
} PathCurve;

/* An arc is cut at the ends of its ellipse's axes. */
#define MAX_COMMAND_CURVES 5

/* For a command that starts at `from`. Returns how many, which is 0 for a straight one. */
int command_curves(Vec from, const collide_command *command, PathCurve curves[MAX_COMMAND_CURVES]);

#endif
