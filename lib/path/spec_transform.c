/* The image of a description under an affine map. The description's own `angle` is folded into the map first,
 * so each kind only has to map its upright form. */
#include "path/affine.h"
#include "spec/check.h"

static Vec value_pair(const collide_spec *spec, unsigned index) {
    return vec(spec->values[index], spec->values[index + 1]);
}

static void set_value_pair(collide_spec *spec, unsigned index, Vec pair) {
    spec->values[index] = pair.x;
    spec->values[index + 1] = pair.y;
}

/* The values start with so many points, and then so many vectors. */
static void map_values(collide_spec *spec, Affine map, unsigned points, unsigned vectors) {
    for (unsigned i = 0; i < points + vectors; i++) {
        Vec pair = value_pair(spec, 2 * i);
        set_value_pair(spec, 2 * i, i < points ? collide_affine_apply(map, pair) : affine_vector(map, pair));
    }
}

static void map_rings(collide_spec *spec, Affine map, Vec *points, collide_ring *holes) {
    for (size_t r = 0; r <= spec->hole_count; r++) {
        collide_ring ring = spec_ring(spec, r);
        for (size_t i = 0; i < ring.count; i++)
            points[i] = collide_affine_apply(map, ring.points[i]);
        if (r == 0)
            spec->points = points;
        else
            holes[r - 1] = (collide_ring){points, ring.count};
        points += ring.count;
    }
    spec->holes = spec->hole_count ? holes : NULL;
}

static void map_endless(collide_spec *spec, Affine map) {
    bool has_two_points = spec->kind == COLLIDE_LINE && spec->value_count == 4;
    if (spec->value_count == 2)
        set_value_pair(spec, 2, vec(1, 0));
    map_values(spec, map, has_two_points ? 2 : 1, has_two_points ? 0 : 1);
    if (spec->value_count == 2) /* a second point far from the origin would round the direction */
        spec->angle = atan2(map.b, map.a) * (180 / PI);
}

static void map_ellipse(collide_spec *spec, Affine map) {
    bool is_circle = spec->kind == COLLIDE_CIRCLE;
    EllipseAxes image =
        affine_ellipse(map, (EllipseAxes){{spec->values[2], spec->values[is_circle ? 2 : 3]}, 0});
    map_values(spec, map, 1, 0);
    set_value_pair(spec, 2, image.radii);
    spec->angle = image.angle;
    if (image.radii.x != image.radii.y) {
        spec->kind = COLLIDE_ELLIPSE;
        spec->value_count = 4;
    }
}

/* False if it needs `points` and has none. */
static bool map_rect(collide_spec *spec, Affine map, Vec *points) {
    if (map.a == 0 && map.d == 0) { /* the axes trade places, so the image is upright too */
        for (unsigned i = 0; i < 4; i += 2)
            set_value_pair(spec, i, vec(spec->values[i + 1], spec->values[i]));
        map = (Affine){map.c, 0, 0, map.b, map.e, map.f};
    }
    bool is_box = spec->kind == COLLIDE_BOX;
    Vec from = value_pair(spec, 0), second = value_pair(spec, 2);
    Vec to = is_box ? second : vec_add(from, second), size = is_box ? vec_sub(to, from) : second;
    if (affine_is_diagonal(map)) {
        Vec first = vec(map.a < 0 ? to.x : from.x, map.d < 0 ? to.y : from.y);
        Vec last = vec(map.a < 0 ? from.x : to.x, map.d < 0 ? from.y : to.y);
        set_value_pair(spec, 0, collide_affine_apply(map, first));
        set_value_pair(spec, 2,
                       is_box ? collide_affine_apply(map, last)
                              : vec(size.x * fabs(map.a), size.y * fabs(map.d)));
    } else if (affine_keeps_axes_square(map)) {
        size = vec(size.x * hypot(map.a, map.b), size.y * hypot(map.c, map.d));
        set_value_pair(spec, 0, vec_step(collide_affine_apply(map, vec_mid(from, to)), size, -0.5));
        set_value_pair(spec, 2, size);
        spec->kind = COLLIDE_RECT;
        spec->angle = atan2(map.b, map.a) * (180 / PI);
    } else if (!points) {
        return false;
    } else {
        Vec corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
        for (int i = 0; i < 4; i++)
            points[i] = collide_affine_apply(map, corners[i]);
        spec->kind = COLLIDE_POLYGON;
        spec->value_count = 0;
        spec->points = points;
        spec->point_count = 4;
    }
    return true;
}

/* May leave an `angle`, about the default pivot. */
static collide_status map_kind(collide_spec *spec, Affine map, Vec *points, collide_ring *holes,
                               collide_error *error) {
    switch (spec->kind) {
    case COLLIDE_POINT:
    case COLLIDE_SEGMENT:
        map_values(spec, map, spec->value_count / 2, 0);
        break;
    case COLLIDE_PARABOLA:
        map_values(spec, map, 1, 2);
        break;
    case COLLIDE_LINE:
    case COLLIDE_RAY:
        map_endless(spec, map);
        break;
    case COLLIDE_CIRCLE:
    case COLLIDE_ELLIPSE:
        map_ellipse(spec, map);
        break;
    case COLLIDE_CAPSULE:
        if (spec->values[4] > 0 && !affine_is_similarity(map))
            return reject(error, COLLIDE_INVALID, "", "a stretched or slanted capsule is no kind of shape");
        map_values(spec, map, 2, 0);
        spec->values[4] *= hypot(map.a, map.b);
        break;
    case COLLIDE_RECT:
    case COLLIDE_BOX:
        if (!map_rect(spec, map, points))
            return reject(error, COLLIDE_INVALID, "points", "room for the corners is needed");
        break;
    case COLLIDE_POLYGON:
    case COLLIDE_POLYLINE:
    case COLLIDE_BEZIER:
        if (!points || (spec->hole_count > 0 && !holes))
            return reject(error, COLLIDE_INVALID, "points", "room for the vertices and the holes is needed");
        map_rings(spec, map, points, holes);
        break;
    case COLLIDE_ARC:
    case COLLIDE_SECTOR:
    case COLLIDE_ROUNDRECT:
    case COLLIDE_UNION:
    case COLLIDE_PATH:
        return reject(error, COLLIDE_INVALID, "type", "this kind of shape is mapped by its outline");
    }
    return COLLIDE_OK;
}

/* Only building finds the default pivot. */
static collide_status find_pivot(const collide_spec *spec, Vec *pivot, collide_error *error) {
    *pivot = spec->pivot;
    if (spec->has_pivot || (spec->angle == 0 && spec->spin == 0))
        return COLLIDE_OK;
    collide_storage storage;
    collide_shape *shape = NULL;
    collide_status status = collide_shape_init(&storage, spec, &shape, error);
    if (status == COLLIDE_OK)
        *pivot = collide_shape_pivot(shape);
    collide_shape_free(shape);
    return status;
}

/* A spec has one pivot for `angle` and `spin`. An angle about the shape's own centre is the same angle about
 * another pivot, once that centre has been turned back. */
static void set_pivot(collide_spec *spec, Vec pivot) {
    spec->has_pivot = true;
    spec->pivot = pivot;
    if (spec->angle == 0)
        return;
    Vec first = value_pair(spec, 0),
        centre = spec->kind == COLLIDE_RECT ? vec_step(first, value_pair(spec, 2), 0.5) : first;
    Vec unturned = collide_affine_apply(collide_affine_rotation(-spec->angle, pivot), centre);
    set_value_pair(spec, 0, vec_add(first, vec_sub(unturned, centre)));
}

collide_status collide_spec_transform(collide_spec *spec, collide_affine map, collide_vec *points,
                                      collide_ring *holes, collide_error *error) {
    if (!spec || !affine_is_invertible(map))
        return reject(error, COLLIDE_INVALID, "",
                      "a description and a finite, invertible map are both needed");
    Vec pivot = {0, 0};
    collide_status status = spec_check(spec, error);
    if (status == COLLIDE_OK)
        status = find_pivot(spec, &pivot, error);
    if (status != COLLIDE_OK)
        return status;
    if (spec->spin != 0 && !affine_is_similarity(map))
        return reject(error, COLLIDE_INVALID, "spin", "is no rigid motion under a map that changes angles");
    collide_spec image = *spec;
    image.angle = 0;
    image.has_pivot = false;
    Affine whole =
        spec->angle != 0 ? collide_affine_compose(map, collide_affine_rotation(spec->angle, pivot)) : map;
    status = map_kind(&image, whole, points, holes, error);
    if (status != COLLIDE_OK)
        return status;
    image.move = affine_vector(map, spec->move);
    if (spec->spin != 0) {
        image.spin = affine_determinant(map) < 0 ? -spec->spin : spec->spin;
        set_pivot(&image, collide_affine_apply(map, pivot));
    }
    *spec = image;
    return COLLIDE_OK;
}
