#include "output/path_out.h"

#include <limits.h>

#include "output/number.h"

enum {
    EXACT = INT_MAX /* in the place of a number of decimals */
};

static void write_number(buffer *out, char before, double number, int decimals) {
    buffer_add_char(out, before);
    if (decimals == EXACT)
        number_write_exact(out, number);
    else
        number_write(out, number, decimals);
}

static void write_point(buffer *out, char before, collide_vec point, int decimals) {
    write_number(out, before, point.x, decimals);
    write_number(out, ',', point.y, decimals);
}

static void write_command(buffer *out, const collide_command *command, int decimals) {
    switch (command->verb) {
    case COLLIDE_MOVE_TO:
    case COLLIDE_LINE_TO:
        write_point(out, command->verb == COLLIDE_MOVE_TO ? 'M' : 'L', command->to, decimals);
        return;
    case COLLIDE_CUBIC_TO:
        write_point(out, 'C', command->control[0], decimals);
        write_point(out, ',', command->control[1], decimals);
        break;
    case COLLIDE_ARC_TO:
        /* An angle is no length: rounded like one, it would bend a large ellipse. */
        write_point(out, 'A', command->radii, decimals);
        write_number(out, ',', command->angle, decimals == EXACT ? EXACT : UNIT_DECIMALS);
        buffer_printf(out, ",%d,%d", command->large, command->sweep);
        break;
    case COLLIDE_CLOSE:
        buffer_add_char(out, 'Z');
        return;
    }
    write_point(out, ',', command->to, decimals);
}

void path_write_rounded(buffer *out, const collide_path *path, int decimals) {
    for (size_t i = 0; i < path->count; i++)
        write_command(out, &path->commands[i], decimals);
}

void path_write_exact(buffer *out, const collide_path *path) {
    path_write_rounded(out, path, EXACT);
}
