#include "support/figure.h"

#include <math.h>
#include <stdlib.h>

/* Each letter of `values` stands for the next values of a spec: a (p)osition or a (v)ector of two, two
 * (a)xes, one (l)ength, or one (t)ime. */
static const struct {
    const char *name, *values;
} KINDS[] = {
    [COLLIDE_POINT] = {"point", "p"},          [COLLIDE_SEGMENT] = {"segment", "pp"},
    [COLLIDE_LINE] = {"line", "pp"},           [COLLIDE_RAY] = {"ray", "pv"},
    [COLLIDE_RECT] = {"rect", "pv"},           [COLLIDE_BOX] = {"box", "pp"},
    [COLLIDE_CIRCLE] = {"circle", "pl"},       [COLLIDE_CAPSULE] = {"capsule", "ppl"},
    [COLLIDE_ELLIPSE] = {"ellipse", "pa"},     [COLLIDE_POLYGON] = {"polygon", ""},
    [COLLIDE_POLYLINE] = {"polyline", ""},     [COLLIDE_BEZIER] = {"bezier", ""},
    [COLLIDE_PARABOLA] = {"parabola", "pvvt"},
};

figure figure_of(collide_spec spec) {
    figure made = {.spec = spec, .hole_points = spec.hole_count ? spec.holes->count : 0};
    if (spec.hole_count > 1 || spec.point_count + made.hole_points > FIGURE_MAX_POINTS)
        abort();
    for (size_t i = 0; i < spec.point_count; i++)
        made.points[i] = spec.points[i];
    for (size_t i = 0; i < made.hole_points; i++)
        made.points[spec.point_count + i] = spec.holes->points[i];
    made.spec.points = NULL;
    made.spec.holes = NULL;
    made.spec.hole_count = 0;
    return made;
}

collide_spec figure_spec(const figure *source, collide_ring *hole) {
    collide_spec spec = source->spec;
    if (spec.point_count)
        spec.points = source->points;
    if (source->hole_points) {
        *hole = (collide_ring){source->points + spec.point_count, source->hole_points};
        spec.holes = hole;
        spec.hole_count = 1;
    }
    return spec;
}

collide_shape *figure_build(const figure *source) {
    collide_ring hole;
    collide_spec spec = figure_spec(source, &hole);
    collide_shape *shape;
    collide_error error;
    if (collide_shape_new(&spec, &shape, &error) != COLLIDE_OK) {
        figure_print(stderr, source);
        fprintf(stderr, " was refused: %s: %s\n", error.key, error.message);
        abort();
    }
    return shape;
}

bool figure_is_solid(const figure *source) {
    collide_shape *shape = figure_build(source);
    bool solid = collide_shape_is_solid(shape);
    collide_shape_free(shape);
    return solid;
}

collide_status figure_test(const figure *a, const figure *b, collide_fields fields, collide_result *result) {
    collide_shape *shape_a = figure_build(a), *shape_b = figure_build(b);
    collide_status status = collide_test(shape_a, shape_b, &(collide_query){.fields = fields}, result);
    collide_shape_free(shape_a);
    collide_shape_free(shape_b);
    return status;
}

static void print_points(FILE *stream, const char *prefix, const collide_vec *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%s%.17g,%.17g", i ? "," : prefix, points[i].x, points[i].y);
}

void figure_print(FILE *stream, const figure *source) {
    const collide_spec *spec = &source->spec;
    fputs(KINDS[spec->kind].name, stream);
    for (unsigned i = 0; i < spec->value_count; i++)
        fprintf(stream, "%s%.17g", i ? "," : ":", spec->values[i]);
    print_points(stream, ":", source->points, spec->point_count);
    print_points(stream, ":hole=", source->points + spec->point_count, source->hole_points);
    if (spec->angle != 0)
        fprintf(stream, ":angle=%.17g", spec->angle);
    if (spec->has_pivot)
        print_points(stream, ":pivot=", &spec->pivot, 1);
    if (spec->has_motion || spec->move.x != 0 || spec->move.y != 0)
        print_points(stream, ":move=", &spec->move, 1);
    if (spec->spin != 0)
        fprintf(stream, ":spin=%.17g", spec->spin);
}

void figure_print_command(FILE *stream, const figure *a, const figure *b) {
    fputs("collide --fields all ", stream);
    figure_print(stream, a);
    fputc(' ', stream);
    figure_print(stream, b);
    fputc('\n', stream);
}

collide_vec map_vector(const similarity *map, collide_vec v) {
    if (map->mirror)
        v.x = -v.x;
    if (map->quarter_turn)
        v = (collide_vec){-v.y, v.x};
    return (collide_vec){v.x * map->factor, v.y * map->factor};
}

collide_vec map_position(const similarity *map, collide_vec p) {
    p = map_vector(map, p);
    return (collide_vec){p.x + map->shift.x, p.y + map->shift.y};
}

static void map_values(const similarity *map, const char *roles, double *values) {
    for (; *roles; roles++) {
        if (*roles == 'l' || *roles == 't') {
            *values++ *= *roles == 'l' ? map->factor : 1;
            continue;
        }
        collide_vec pair = {values[0], values[1]};
        pair = *roles == 'p' ? map_position(map, pair) : map_vector(map, pair);
        *values++ = *roles == 'a' ? fabs(pair.x) : pair.x;
        *values++ = *roles == 'a' ? fabs(pair.y) : pair.y;
    }
}

figure figure_mapped(figure source, similarity map) {
    collide_spec *spec = &source.spec;
    map_values(&map, KINDS[spec->kind].values, spec->values);
    for (size_t i = 0; i < spec->point_count + source.hole_points; i++)
        source.points[i] = map_position(&map, source.points[i]);
    spec->pivot = map_position(&map, spec->pivot);
    spec->move = map_vector(&map, spec->move);
    if (map.mirror) {
        spec->angle = -spec->angle;
        spec->spin = -spec->spin;
    }
    return source;
}

figure figure_moved(figure source, collide_vec by) {
    return figure_mapped(source, (similarity){.factor = 1, .shift = by});
}

figure figure_quarter_turned(figure source) {
    return figure_mapped(source, (similarity){.factor = 1, .quarter_turn = true});
}

figure figure_mirrored(figure source) {
    return figure_mapped(source, (similarity){.factor = 1, .mirror = true});
}

figure figure_scaled(figure source, double factor) {
    return figure_mapped(source, (similarity){.factor = factor});
}

figure figure_at_time(figure source, double t) {
    figure placed = figure_moved(source, (collide_vec){source.spec.move.x * t, source.spec.move.y * t});
    placed.spec.angle += source.spec.spin * t;
    placed.spec.move = (collide_vec){0, 0};
    placed.spec.spin = 0;
    placed.spec.has_motion = false;
    return placed;
}
