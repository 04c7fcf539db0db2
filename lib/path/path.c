/* A path as plain data: a list of SVG's absolute commands. An affine map takes each to one of the same verb.
 */
#include "path/affine.h"

#include <stdlib.h>

void collide_path_free(collide_path *path) {
    if (!path)
        return;
    free(path->commands);
    *path = (collide_path){NULL, 0};
}

static void map_command(collide_command *command, Affine map) {
    command->to = collide_affine_apply(map, command->to);
    if (command->verb == COLLIDE_CUBIC_TO) {
        for (int i = 0; i < 2; i++)
            command->control[i] = collide_affine_apply(map, command->control[i]);
    } else if (command->verb == COLLIDE_ARC_TO) {
        EllipseAxes image = affine_ellipse(map, (EllipseAxes){command->radii, command->angle});
        command->radii = image.radii;
        command->angle = image.angle;
        command->sweep = command->sweep != (affine_determinant(map) < 0);
    }
}

collide_status collide_path_transform(collide_path *path, collide_affine map) {
    if (!path || (path->count > 0 && !path->commands) || !affine_is_invertible(map))
        return COLLIDE_INVALID;
    for (size_t i = 0; i < path->count; i++)
        map_command(&path->commands[i], map);
    return COLLIDE_OK;
}
