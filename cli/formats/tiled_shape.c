#include "formats/tiled_shape.h"

#include <math.h>

#include "formats/members.h"

bool tiled_read_projection(const cJSON *map, projection *screen, problem *why) {
    const cJSON *orientation = json_member(map, "orientation");
    const char *name = member_text(map, "orientation");
    *screen = (projection){.is_isometric = names_equal(name, "isometric"), .map = {.a = 1, .d = 1}};
    if (!orientation || names_equal(name, "orthogonal") || names_equal(name, "staggered") ||
        names_equal(name, "hexagonal"))
        return true;
    if (!screen->is_isometric) {
        json_expected(orientation, "orthogonal, isometric, staggered or hexagonal", why);
        return problem_in_key(why, "orientation");
    }
    double width, height, rows;
    if (!member_number(map, "tilewidth", &width, why) || !member_number(map, "tileheight", &height, why) ||
        !member_number(map, "height", &rows, why))
        return false;
    if (width <= 0 || height <= 0)
        return json_refuse(orientation, why, "an isometric map needs a tilewidth and a tileheight above 0");
    double stretch = width / (2 * height);
    screen->map = (collide_affine){stretch, 0.5, -stretch, 0.5, rows * width / 2, 0};
    return true;
}

/* The offset is drawn with the tile, so it grows with it. */
static bool read_tile_box(collide_vec origin, collide_vec size, const tile *shown, collide_spec *spec,
                          problem *why) {
    size = (collide_vec){size.x != 0 ? size.x : shown->size.x, size.y != 0 ? size.y : shown->size.y};
    if (size.x == 0 || size.y == 0)
        return problem_set(why, "the tile object has no size, and no readable tileset gives one");
    collide_vec offset = {shown->size.x != 0 ? shown->offset.x * size.x / shown->size.x : 0,
                          shown->size.y != 0 ? shown->offset.y * size.y / shown->size.y : 0};
    *spec = collide_spec_rect(origin.x + offset.x - shown->anchor.x * size.x,
                              origin.y + offset.y - shown->anchor.y * size.y, size.x, size.y);
    return true;
}

static bool read_vertices(reading *in, const cJSON *points, collide_kind kind, collide_spec *spec) {
    collide_ring ring;
    if (!json_read_points(points, in->memory, &ring, &in->why))
        return problem_in_key(&in->why, points->string);
    *spec = (collide_spec){.kind = kind, .points = ring.points, .point_count = ring.count};
    return true;
}

static collide_spec capsule_in(collide_vec size) {
    double radius = fmin(fabs(size.x), fabs(size.y)) / 2;
    collide_vec inset = {copysign(radius, size.x), copysign(radius, size.y)};
    return collide_spec_capsule(inset.x, inset.y, size.x - inset.x, size.y - inset.y, radius);
}

static bool has_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(json_member(object, key)) || names_equal(member_text(object, key), "true");
}

/* The shape about the object's own x and y, taken to the screen by `local`. Text stays upright. */
static bool read_figure(reading *in, projection local, collide_vec size, const cJSON *object,
                        collide_spec *spec) {
    const cJSON *polygon = json_member(object, "polygon"), *polyline = json_member(object, "polyline");
    collide_vec corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    if (!is_absent(polygon) || !is_absent(polyline)) {
        bool is_closed = !is_absent(polygon);
        if (!read_vertices(in, is_closed ? polygon : polyline, is_closed ? COLLIDE_POLYGON : COLLIDE_POLYLINE,
                           spec))
            return false;
    } else if (has_flag(object, "point") || (size.x == 0 && size.y == 0)) {
        *spec = collide_spec_point(0, 0);
    } else if (has_flag(object, "ellipse")) {
        *spec = collide_spec_ellipse(size.x / 2, size.y / 2, fabs(size.x) / 2, fabs(size.y) / 2);
    } else if (has_flag(object, "capsule")) {
        if (local.is_isometric)
            return json_refuse(object, &in->why,
                               "a capsule on an isometric map is slanted, and no shape type is");
        *spec = capsule_in(size);
    } else if (local.is_isometric && is_absent(json_member(object, "text"))) {
        *spec = collide_spec_polygon(corners, COUNT_OF(corners));
    } else {
        *spec = collide_spec_rect(local.map.e, local.map.f, size.x, size.y);
        return true;
    }
    collide_error error;
    collide_vec *points = arena_take(in->memory, spec->point_count, sizeof *points);
    return collide_spec_transform(spec, local.map, points, NULL, &error) == COLLIDE_OK ||
           problem_set(&in->why, "%s", error.message);
}

/* An object turns on the screen, about its own x and y. */
static void turn(collide_spec *spec, bool is_isometric, double rotation, collide_vec origin) {
    if (spec->kind == COLLIDE_ELLIPSE && is_isometric) { /* its `angle` is in use, about its centre */
        collide_vec centre = {spec->values[0], spec->values[1]};
        centre = collide_affine_apply(collide_affine_rotation(rotation, origin), centre);
        spec->values[0] = centre.x;
        spec->values[1] = centre.y;
        spec->angle += rotation;
    } else {
        spec->angle = rotation;
        spec->pivot = origin;
        spec->has_pivot = true;
    }
}

bool tiled_read_shape(reading *in, const projection *screen, const cJSON *object, const tile *shown,
                      collide_vec layer_offset, collide_spec *spec) {
    collide_vec position, size = {0, 0};
    double rotation = 0;
    if (!member_number(object, "x", &position.x, &in->why) ||
        !member_number(object, "y", &position.y, &in->why) ||
        !member_optional_number(object, "width", &size.x, &in->why) ||
        !member_optional_number(object, "height", &size.y, &in->why) ||
        !member_optional_number(object, "rotation", &rotation, &in->why))
        return false;
    projection local = *screen;
    local.map =
        collide_affine_compose((collide_affine){1, 0, 0, 1, layer_offset.x, layer_offset.y}, local.map);
    local.map = collide_affine_compose(local.map, (collide_affine){1, 0, 0, 1, position.x, position.y});
    collide_vec origin = {local.map.e, local.map.f};
    if (shown ? !read_tile_box(origin, size, shown, spec, &in->why)
              : !read_figure(in, local, size, object, spec))
        return false;
    if (rotation != 0)
        turn(spec, local.is_isometric, rotation, origin);
    return true;
}
