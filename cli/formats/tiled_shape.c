#include "formats/tiled_shape.h"

#include <math.h>

#include "formats/members.h"

typedef struct placement {
    const projection *screen;
    collide_vec origin; /* on the screen */
    collide_vec size;
    double rotation;
} placement;

bool tiled_read_projection(const cJSON *map, projection *screen, problem *why) {
    const cJSON *orientation = json_member(map, "orientation");
    const char *name = member_text(map, "orientation");
    *screen = (projection){.is_isometric = names_equal(name, "isometric")};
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
    screen->stretch = width / (2 * height);
    screen->shift = rows * width / 2;
    return true;
}

static collide_vec projected(const projection *screen, double x, double y) {
    return screen->is_isometric ? (collide_vec){(x - y) * screen->stretch, (x + y) / 2} : (collide_vec){x, y};
}

/* A point that is given relative to the object. */
static collide_vec on_screen(const placement *at, double x, double y) {
    collide_vec offset = projected(at->screen, x, y);
    return (collide_vec){at->origin.x + offset.x, at->origin.y + offset.y};
}

static const collide_vec *all_on_screen(arena *memory, const placement *at, collide_ring ring) {
    collide_vec *points = arena_take(memory, ring.count, sizeof *points);
    for (size_t i = 0; i < ring.count; i++)
        points[i] = on_screen(at, ring.points[i].x, ring.points[i].y);
    return points;
}

static bool read_path(reading *in, const placement *at, const cJSON *points, collide_kind kind,
                      collide_spec *spec) {
    collide_ring ring;
    if (!json_read_points(points, in->memory, &ring, &in->why))
        return problem_in_key(&in->why, points->string);
    *spec = (collide_spec){
        .kind = kind, .points = all_on_screen(in->memory, at, ring), .point_count = ring.count};
    return true;
}

/* The offset is drawn with the tile, so it grows with it. */
static bool read_tile_box(const placement *at, const tile *shown, collide_spec *spec, problem *why) {
    collide_vec size = {at->size.x != 0 ? at->size.x : shown->size.x,
                        at->size.y != 0 ? at->size.y : shown->size.y};
    if (size.x == 0 || size.y == 0)
        return problem_set(why, "the tile object has no size, and no readable tileset gives one");
    collide_vec offset = {shown->size.x != 0 ? shown->offset.x * size.x / shown->size.x : 0,
                          shown->size.y != 0 ? shown->offset.y * size.y / shown->size.y : 0};
    *spec = collide_spec_rect(at->origin.x + offset.x - shown->anchor.x * size.x,
                              at->origin.y + offset.y - shown->anchor.y * size.y, size.x, size.y);
    return true;
}

static collide_spec ground_rect(arena *memory, const placement *at) {
    collide_vec corners[] = {{0, 0}, {at->size.x, 0}, at->size, {0, at->size.y}};
    return collide_spec_polygon(all_on_screen(memory, at, (collide_ring){corners, 4}), 4);
}

static collide_spec capsule(const placement *at) {
    double radius = fmin(fabs(at->size.x), fabs(at->size.y)) / 2;
    collide_vec inset = {copysign(radius, at->size.x), copysign(radius, at->size.y)};
    collide_vec from = on_screen(at, inset.x, inset.y),
                to = on_screen(at, at->size.x - inset.x, at->size.y - inset.y);
    return collide_spec_capsule(from.x, from.y, to.x, to.y, radius);
}

static collide_spec ellipse(const placement *at) {
    collide_vec centre = on_screen(at, at->size.x / 2, at->size.y / 2);
    return collide_spec_ellipse(centre.x, centre.y, fabs(at->size.x) / 2, fabs(at->size.y) / 2);
}

/* The projected half-axes u and v are no longer square to each other. The true ones are the eigenvectors of
 * uu' + vv'. They use up `angle`, so the rotation is applied to the centre here. */
static collide_spec ground_ellipse(const placement *at) {
    collide_vec u = projected(at->screen, at->size.x / 2, 0), v = projected(at->screen, 0, at->size.y / 2);
    double xx = u.x * u.x + v.x * v.x, yy = u.y * u.y + v.y * v.y, xy = u.x * u.y + v.x * v.y;
    double major = sqrt((xx + yy) / 2 + hypot((xx - yy) / 2, xy));
    double minor = major > 0 ? fabs(u.x * v.y - u.y * v.x) / major : 0;
    double radians = fmod(at->rotation, 360) * (M_PI / 180), cosine = cos(radians), sine = sin(radians);
    collide_vec arm = {u.x + v.x, u.y + v.y};
    collide_spec spec = collide_spec_ellipse(at->origin.x + arm.x * cosine - arm.y * sine,
                                             at->origin.y + arm.x * sine + arm.y * cosine, major, minor);
    spec.angle = at->rotation + atan2(2 * xy, xx - yy) * (90 / M_PI);
    return spec;
}

static bool has_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(json_member(object, key)) || names_equal(member_text(object, key), "true");
}

static bool read_unturned(reading *in, const placement *at, const cJSON *object, collide_spec *spec) {
    const cJSON *polygon = json_member(object, "polygon"), *polyline = json_member(object, "polyline");
    bool on_ground = at->screen->is_isometric;
    if (!is_absent(polygon))
        return read_path(in, at, polygon, COLLIDE_POLYGON, spec);
    if (!is_absent(polyline))
        return read_path(in, at, polyline, COLLIDE_POLYLINE, spec);
    if (has_flag(object, "point") || (at->size.x == 0 && at->size.y == 0))
        *spec = collide_spec_point(at->origin.x, at->origin.y);
    else if (has_flag(object, "ellipse"))
        *spec = ellipse(at);
    else if (has_flag(object, "capsule") && on_ground)
        return json_refuse(object, &in->why,
                           "a capsule on an isometric map is slanted, and no shape type is");
    else if (has_flag(object, "capsule"))
        *spec = capsule(at);
    else if (on_ground && is_absent(json_member(object, "text")))
        *spec = ground_rect(in->memory, at);
    else
        *spec = collide_spec_rect(at->origin.x, at->origin.y, at->size.x, at->size.y);
    return true;
}

bool tiled_read_shape(reading *in, const projection *screen, const cJSON *object, const tile *shown,
                      collide_vec layer_offset, collide_spec *spec) {
    placement at = {.screen = screen};
    double x, y;
    if (!member_number(object, "x", &x, &in->why) || !member_number(object, "y", &y, &in->why) ||
        !member_optional_number(object, "width", &at.size.x, &in->why) ||
        !member_optional_number(object, "height", &at.size.y, &in->why) ||
        !member_optional_number(object, "rotation", &at.rotation, &in->why))
        return false;
    at.origin = (collide_vec){screen->shift + layer_offset.x, layer_offset.y};
    at.origin = on_screen(&at, x, y);
    if (shown ? !read_tile_box(&at, shown, spec, &in->why) : !read_unturned(in, &at, object, spec))
        return false;
    if (spec->kind == COLLIDE_ELLIPSE && screen->is_isometric) {
        *spec = ground_ellipse(&at);
    } else if (at.rotation != 0) {
        spec->angle = at.rotation;
        spec->pivot = at.origin;
        spec->has_pivot = true;
    }
    return true;
}
