/* One row of rules for each kind of shape. */
#include "spec/check.h"
#include "spec/reserved.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct Rules {
    const char *name;
    unsigned value_count;
    unsigned short_count; /* how many will also do */
    unsigned sizes;       /* a bit for each value that must not be negative */
    size_t fewest_points; /* 0 if it takes none */
    const char *keys[7];
} Rules;

static const Rules rules_by_kind[] = {
    [COLLIDE_POINT] = {"point", 2, 2, 0, 0, {"x", "y"}},
    [COLLIDE_SEGMENT] = {"segment", 4, 4, 0, 0, {"x1", "y1", "x2", "y2"}},
    [COLLIDE_LINE] = {"line", 4, 2, 0, 0, {"x1", "y1", "x2", "y2"}},
    [COLLIDE_RAY] = {"ray", 4, 2, 0, 0, {"x", "y", "dx", "dy"}},
    [COLLIDE_RECT] = {"rect", 4, 4, 0, 0, {"x", "y", "w", "h"}},
    [COLLIDE_BOX] = {"box", 4, 4, 0, 0, {"x1", "y1", "x2", "y2"}},
    [COLLIDE_CIRCLE] = {"circle", 3, 3, 1 << 2, 0, {"x", "y", "r"}},
    [COLLIDE_CAPSULE] = {"capsule", 5, 5, 1 << 4, 0, {"x1", "y1", "x2", "y2", "r"}},
    [COLLIDE_ELLIPSE] = {"ellipse", 4, 4, 1 << 2 | 1 << 3, 0, {"x", "y", "rx", "ry"}},
    [COLLIDE_POLYGON] = {"polygon", 0, 0, 0, 3, {NULL}},
    [COLLIDE_POLYLINE] = {"polyline", 0, 0, 0, 2, {NULL}},
    [COLLIDE_BEZIER] = {"bezier", 0, 0, 0, 3, {NULL}},
    [COLLIDE_PARABOLA] = {"parabola", 7, 7, 1 << 6, 0, {"x", "y", "vx", "vy", "ax", "ay", "t"}},
    [COLLIDE_ARC] = {"arc", 5, 5, 1 << 2, 0, {"x", "y", "r", "from", "to"}},
    [COLLIDE_SECTOR] = {"sector", 5, 5, 1 << 2, 0, {"x", "y", "r", "from", "to"}},
    [COLLIDE_ROUNDRECT] = {"roundrect", 5, 5, 1 << 4, 0, {"x", "y", "w", "h", "r"}},
    [COLLIDE_UNION] = {"union", 0, 0, 0, 0, {NULL}},
    [COLLIDE_PATH] = {"path", 0, 0, 0, 0, {NULL}},
};

collide_status reject(collide_error *error, collide_status status, const char *key, const char *format, ...) {
    if (!error)
        return status;
    snprintf(error->key, sizeof error->key, "%s", key);
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it is started on the line above
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

static bool in_range(double value) {
    return fabs(value) <= COLLIDE_MAX_NUMBER;
}

static collide_status check_number(double value, const char *key, collide_error *error) {
    if (in_range(value))
        return COLLIDE_OK;
    if (isnan(value))
        return reject(error, COLLIDE_INVALID, key, "must be a number, found NaN");
    return reject(error, COLLIDE_LIMIT, key, "%.15g is beyond the limit of +-1e15", value);
}

collide_status spec_check_vector(collide_vec vector, const char *key, collide_error *error) {
    return check_number(in_range(vector.x) ? vector.y : vector.x, key, error);
}

static collide_status check_values(const collide_spec *spec, const Rules *rules, collide_error *error) {
    if (spec->value_count != rules->value_count && spec->value_count != rules->short_count)
        return reject(error, COLLIDE_INVALID, "", "a %s takes %u numbers, found %u", rules->name,
                      rules->value_count, spec->value_count);
    const double *values = spec->values;
    for (unsigned i = 0; i < spec->value_count; i++) {
        if (!in_range(values[i]))
            return check_number(values[i], rules->keys[i], error);
        if ((rules->sizes >> i & 1) && values[i] < 0)
            return reject(error, COLLIDE_INVALID, rules->keys[i], "must not be negative, found %.15g",
                          values[i]);
    }
    if (spec->kind == COLLIDE_RAY && spec->value_count == 4 && values[2] == 0 && values[3] == 0)
        return reject(error, COLLIDE_INVALID, "dx", "a ray needs a direction, but dx and dy are both 0");
    if (spec->kind == COLLIDE_LINE && spec->value_count == 4 && values[0] == values[2] &&
        values[1] == values[3])
        return reject(error, COLLIDE_INVALID, "x2",
                      "a line needs a direction, but its two points are the same");
    return COLLIDE_OK;
}

static collide_status check_ring(const collide_spec *spec, size_t index, const Rules *rules,
                                 collide_error *error) {
    collide_ring ring = spec_ring(spec, index);
    size_t count = ring.points ? ring.count : 0;
    if (spec->kind == COLLIDE_BEZIER && count != 3 && count != 4)
        return reject(error, COLLIDE_INVALID, "points", "a bezier takes 3 or 4 control points, found %zu",
                      count);
    if (count < rules->fewest_points && index > 0)
        return reject(error, COLLIDE_INVALID, "holes", "hole %zu needs at least 3 points, found %zu", index,
                      count);
    if (count < rules->fewest_points)
        return reject(error, COLLIDE_INVALID, "points", "a %s needs at least %zu points, found %zu",
                      rules->name, rules->fewest_points, count);
    collide_status status = COLLIDE_OK;
    for (size_t i = 0; i < count && status == COLLIDE_OK; i++)
        status = spec_check_vector(ring.points[i], index ? "holes" : "points", error);
    return status;
}

static collide_status check_points(const collide_spec *spec, const Rules *rules, collide_error *error) {
    if (spec->hole_count > 0 && (spec->kind != COLLIDE_POLYGON || !spec->holes))
        return reject(error, COLLIDE_INVALID, "holes",
                      spec->holes ? "only a polygon can have holes" : "are missing");
    if (rules->fewest_points == 0)
        return COLLIDE_OK;
    size_t total = 0;
    collide_status status = COLLIDE_OK;
    for (size_t i = 0; i <= spec->hole_count && status == COLLIDE_OK; i++) {
        size_t count = spec_ring(spec, i).count;
        if (count > COLLIDE_MAX_VERTICES - total)
            return reject(error, COLLIDE_LIMIT, i ? "holes" : "points",
                          "more than the limit of 1,000,000 vertices in a shape");
        total += count;
        status = check_ring(spec, i, rules, error);
    }
    return status;
}

static collide_status check_placing(const collide_spec *spec, collide_error *error) {
    if (fabs(spec->spin) > COLLIDE_MAX_SPIN)
        return reject(error, COLLIDE_LIMIT, "spin", "%.15g is beyond the limit of +-36,000 degrees",
                      spec->spin);
    if (!in_range(spec->spin))
        return check_number(spec->spin, "spin", error);
    if (!in_range(spec->angle))
        return check_number(spec->angle, "angle", error);
    collide_status status = spec_check_vector(spec->move, "move", error);
    return status == COLLIDE_OK && spec->has_pivot ? spec_check_vector(spec->pivot, "pivot", error) : status;
}

collide_status spec_check(const collide_spec *spec, collide_error *error) {
    if (!reserved_is_clear(spec->reserved))
        return reject(error, COLLIDE_INVALID, "", "the reserved member must be all zeros");
    if ((size_t)spec->kind >= sizeof rules_by_kind / sizeof rules_by_kind[0])
        return reject(error, COLLIDE_INVALID, "type", "%d is no kind of shape", (int)spec->kind);
    const Rules *rules = &rules_by_kind[spec->kind];
    collide_status status = check_values(spec, rules, error);
    if (status == COLLIDE_OK)
        status = check_points(spec, rules, error);
    return status == COLLIDE_OK ? check_placing(spec, error) : status;
}

collide_status spec_check_for(const collide_spec *spec, collide_kind kind, collide_shape **shape,
                              collide_error *error) {
    if (!shape)
        return reject(error, COLLIDE_INVALID, "", "a place for the shape is needed");
    *shape = NULL;
    if (spec->kind != kind)
        return reject(error, COLLIDE_INVALID, "type", "the description must be that of a %s",
                      rules_by_kind[kind].name);
    return spec_check(spec, error);
}
