#include "path/walk.h"

#include "curve/cuts.h"
#include "spec/placing.h"

_Static_assert(MAX_COMMAND_ARCS >= MAX_CURVE_CUTS - 1, "a cubic must fit");

/* One that follows a close without a move starts where that ended. */
bool next_subpath(const collide_path *path, Subpath *subpath) {
    const collide_command *commands = path->commands;
    size_t at = subpath->end;
    for (; at < path->count && commands[at].verb == COLLIDE_MOVE_TO; at++)
        subpath->start = commands[at].to;
    subpath->first = at;
    subpath->closed = false;
    for (; at < path->count && commands[at].verb != COLLIDE_MOVE_TO && !subpath->closed; at++)
        subpath->closed = commands[at].verb == COLLIDE_CLOSE;
    subpath->end = at;
    return subpath->first < at;
}

static void command_ends(const collide_path *path, const Subpath *subpath, size_t index, Vec ends[2]) {
    const collide_command *command = &path->commands[index];
    ends[0] = index == subpath->first ? subpath->start : command[-1].to;
    ends[1] = command->verb == COLLIDE_CLOSE ? subpath->start : command->to;
}

/* A cubic that is straight has no arcs, but it may run past its ends and turn back. */
static bool is_straight_cubic(Vec from, const collide_command *command) {
    bool rising;
    return command->verb == COLLIDE_CUBIC_TO &&
           points_are_straight((Vec[]){from, command->control[0], command->control[1], command->to}, 4,
                               &rising);
}

void command_arcs(const collide_path *path, const Subpath *subpath, size_t index, double band,
                  CommandArcs *drawn) {
    const collide_command *command = &path->commands[index];
    Vec ends[2];
    command_ends(path, subpath, index, ends);
    int curve_count = command_curves(ends[0], command, drawn->curves);
    bool is_straight = is_straight_cubic(ends[0], command);
    drawn->count = 0;
    for (const PathCurve *piece = drawn->curves; piece < drawn->curves + curve_count; piece++) {
        double cuts[MAX_CURVE_CUTS];
        int count =
            (is_straight || piece->curve.is_ellipse ? curve_extreme_cuts(&piece->curve, piece->t, cuts)
                                                    : curve_cuts(&piece->curve, cuts)) -
            1;
        INVARIANT(drawn->count + count <= MAX_COMMAND_ARCS);
        curve_to_arcs(&piece->curve, cuts, count, piece->ends, NULL,
                      is_straight ? INFINITY : FLAT_ARC_RATIO / COLLIDE_BAND * band,
                      drawn->arcs + drawn->count);
        drawn->count += count;
    }
    if (curve_count == 0) {
        Vec direction = vec_unit(vec_sub(ends[1], ends[0]));
        drawn->arcs[drawn->count++] = (Arc){.ends = {ends[0], ends[1]}, .tangents = {direction, direction}};
    }
}

/* A cubic stays within the hull of its control points. */
static bool stays_within(const collide_command *command, const Vec ends[2], double scale) {
    if (command->verb != COLLIDE_CUBIC_TO)
        return false;
    double reach = max2(max2(vec_max_abs(ends[0]), vec_max_abs(ends[1])),
                        max2(vec_max_abs(command->control[0]), vec_max_abs(command->control[1])));
    return reach * (1 + COLLIDE_BAND) < scale;
}

double path_scale(const collide_path *path) {
    double scale = COLLIDE_MIN_SCALE;
    for (Subpath subpath = {0}; next_subpath(path, &subpath);)
        for (size_t index = subpath.first; index < subpath.end; index++) {
            Vec ends[2];
            command_ends(path, &subpath, index, ends);
            scale = max2(scale, max2(vec_max_abs(ends[0]), vec_max_abs(ends[1])));
            if (stays_within(&path->commands[index], ends, scale))
                continue;
            PathCurve pieces[MAX_COMMAND_CURVES];
            for (int i = command_curves(ends[0], &path->commands[index], pieces); i-- > 0;) {
                double cuts[MAX_CURVE_CUTS];
                for (int cut = curve_extreme_cuts(&pieces[i].curve, pieces[i].t, cuts); cut-- > 0;)
                    scale = max2(scale, vec_max_abs(curve_point(&pieces[i].curve, cuts[cut])));
            }
        }
    return scale;
}
