/* A line, read from either end. */
#include "cut/steps.h"

collide_command command_from_end(const CutLine *lines, size_t end, size_t index) {
    const CutLine *line = &lines[end / 2];
    if (end % 2 == 0)
        return line->commands[index];
    const collide_command *forward = &line->commands[line->count - 1 - index];
    collide_command command = *forward;
    command.to = forward > line->commands ? forward[-1].to : line->ends[0];
    command.sweep = forward->verb == COLLIDE_ARC_TO && !forward->sweep;
    command.control[0] = forward->control[1];
    command.control[1] = forward->control[0];
    return command;
}

static bool commands_agree(collide_command a, collide_command b, double tolerance) {
    if (a.verb != b.verb || vec_distance(a.to, b.to) > tolerance)
        return false;
    if (a.verb == COLLIDE_ARC_TO)
        return a.large == b.large && a.sweep == b.sweep && a.angle == b.angle &&
               vec_distance(a.radii, b.radii) <= tolerance;
    return a.verb != COLLIDE_CUBIC_TO || (vec_distance(a.control[0], b.control[0]) <= tolerance &&
                                          vec_distance(a.control[1], b.control[1]) <= tolerance);
}

bool lines_run_alike(const CutLine *lines, size_t end, size_t other, double tolerance, Budget *budget) {
    size_t count = lines[end / 2].count, same = 0;
    if (joint_of_end(lines, end ^ 1) != joint_of_end(lines, other ^ 1) || lines[other / 2].count != count)
        return false;
    while (
        same < count && budget_spend(budget, 1) &&
        commands_agree(command_from_end(lines, end, same), command_from_end(lines, other, same), tolerance))
        same++;
    return same == count;
}
