#include "formats/tiled/tiled.h"

static collide_spec capsule_in(collide_vec size) {
    double radius = fmin(fabs(size.x), fabs(size.y)) / 2;
    collide_vec inset = {copysign(radius, size.x), copysign(radius, size.y)};
    return collide_spec_capsule(inset.x, inset.y, size.x - inset.x, size.y - inset.y, radius);
}

bool tiled_has_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(json_member(object, key)) || is_among(member_text(object, key), "true 1");
}

/* The shape about the object's own x and y, taken to the screen by `local`. Text stays upright. */
static void read_figure(task *in, const projection *local, collide_vec size, const cJSON *object,
                        shape_input *shape) {
    const cJSON *polygon = json_member(object, "polygon"), *polyline = json_member(object, "polyline");
    collide_vec corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    if (!is_absent(polygon) || !is_absent(polyline)) {
        collide_ring points = json_points(in, is_absent(polygon) ? polyline : polygon);
        shape->spec = spec_of_rings(is_absent(polygon) ? COLLIDE_POLYLINE : COLLIDE_POLYGON, &points, 1);
    } else if (tiled_has_flag(object, "point") || (size.x == 0 && size.y == 0)) {
        shape->spec = collide_spec_point(0, 0);
    } else if (tiled_has_flag(object, "ellipse")) {
        shape->spec = collide_spec_ellipse(size.x / 2, size.y / 2, fabs(size.x) / 2, fabs(size.y) / 2);
    } else if (tiled_has_flag(object, "capsule")) {
        shape->spec = capsule_in(size);
    } else if (is_slanted(local) && is_absent(json_member(object, "text"))) {
        shape->spec = collide_spec_polygon(corners, COUNT_OF(corners));
    } else {
        shape->spec = collide_spec_rect(local->map.e, local->map.f, size.x, size.y);
        return;
    }
    shape_transform(in, object, shape, local->map);
}

/* An object turns on the screen, about its own x and y. */
static void turn(collide_spec *spec, const tiled_pose *pose) {
    if (pose->rotation == 0)
        return;
    if (spec->kind == COLLIDE_ELLIPSE && is_slanted(&pose->local)) {
        /* The projection has turned it about its centre already. */
        collide_vec centre = {spec->values[0], spec->values[1]};
        centre = collide_affine_apply(collide_affine_rotation(pose->rotation, pose->origin), centre);
        spec->values[0] = centre.x;
        spec->values[1] = centre.y;
        spec->angle += pose->rotation;
    } else {
        spec->angle = pose->rotation;
        spec->pivot = pose->origin;
        spec->has_pivot = true;
    }
}

tiled_pose tiled_read_pose(task *in, const cJSON *object, const projection *screen, collide_vec offset) {
    double x = member_number(in, object, "x"), y = member_number(in, object, "y");
    tiled_pose pose = {
        *screen,
        .size = {member_number_or(in, object, "width", 0), member_number_or(in, object, "height", 0)},
        member_number_or(in, object, "rotation", 0)};
    pose.local.map = collide_affine_compose(collide_affine_compose(translation(offset), screen->map),
                                            translation((collide_vec){x, y}));
    pose.origin = (collide_vec){pose.local.map.e, pose.local.map.f};
    return pose;
}

void tiled_read_shape(task *in, const cJSON *object, const tiled_pose *pose, shape_input *shape) {
    if (json_member(object, "<unknown>"))
        refuse(in, object, "<%s> is no known shape", SHOWN(member_text(object, "<unknown>")));
    read_figure(in, &pose->local, pose->size, object, shape);
    turn(&shape->spec, pose);
}

/* The offset is drawn with the tile, so it grows with it. */
collide_spec tiled_tile_box(const tile *shown, const tiled_pose *pose) {
    collide_vec size = pose->size;
    collide_vec offset = {shown->size.x != 0 ? shown->offset.x * size.x / shown->size.x : 0,
                          shown->size.y != 0 ? shown->offset.y * size.y / shown->size.y : 0};
    collide_spec box =
        collide_spec_rect(pose->origin.x + offset.x - shown->anchor.x * size.x,
                          pose->origin.y + offset.y - shown->anchor.y * size.y, size.x, size.y);
    turn(&box, pose);
    return box;
}
