#include "support/figure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each letter of `values` stands for the next values of a spec: a (p)osition or a (v)ector of two, two
 * (a)xes, one (l)ength, one (t)ime, or one (d)irection in degrees. */
static const struct {
    const char *name, *values;
} KINDS[] = {
    [COLLIDE_POINT] = {"point", "p"},          [COLLIDE_SEGMENT] = {"segment", "pp"},
    [COLLIDE_LINE] = {"line", "pp"},           [COLLIDE_RAY] = {"ray", "pv"},
    [COLLIDE_RECT] = {"rect", "pv"},           [COLLIDE_BOX] = {"box", "pp"},
    [COLLIDE_CIRCLE] = {"circle", "pl"},       [COLLIDE_CAPSULE] = {"capsule", "ppl"},
    [COLLIDE_ELLIPSE] = {"ellipse", "pa"},     [COLLIDE_POLYGON] = {"polygon", ""},
    [COLLIDE_POLYLINE] = {"polyline", ""},     [COLLIDE_BEZIER] = {"bezier", ""},
    [COLLIDE_PARABOLA] = {"parabola", "pvvt"}, [COLLIDE_ARC] = {"arc", "pldd"},
    [COLLIDE_SECTOR] = {"sector", "pldd"},     [COLLIDE_ROUNDRECT] = {"roundrect", "pvl"},
    [COLLIDE_UNION] = {"union", ""},           [COLLIDE_PATH] = {"path", ""},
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

bool figure_add_command(figure *path, collide_command command) {
    if (path->command_count == FIGURE_MAX_COMMANDS)
        return false;
    path->commands[path->command_count++] = command;
    return true;
}

/* How many points and commands the first parts of a union have. */
typedef struct usage {
    size_t points, commands;
} usage;

static usage usage_before(const figure *whole, size_t index) {
    usage used = {0, 0};
    for (const part_entry *part = whole->parts; part < whole->parts + index; part++) {
        used.points += part->spec.point_count + part->hole_points;
        used.commands += part->command_count;
    }
    return used;
}

bool figure_add_part(figure *whole, const figure *part) {
    usage used = usage_before(whole, whole->part_count);
    size_t points = part->spec.point_count + part->hole_points;
    if (whole->part_count == FIGURE_MAX_PARTS || used.points + points > FIGURE_MAX_POINTS ||
        used.commands + part->command_count > FIGURE_MAX_COMMANDS)
        return false;
    memcpy(whole->points + used.points, part->points, points * sizeof *part->points);
    memcpy(whole->commands + used.commands, part->commands, part->command_count * sizeof *part->commands);
    whole->parts[whole->part_count++] =
        (part_entry){part->spec, part->hole_points, part->command_count, part->fill_rule};
    return true;
}

figure figure_part(const figure *whole, size_t index) {
    const part_entry *entry = &whole->parts[index];
    usage used = usage_before(whole, index);
    figure part = {.spec = entry->spec,
                   .hole_points = entry->hole_points,
                   .command_count = entry->command_count,
                   .fill_rule = entry->fill_rule};
    memcpy(part.points, whole->points + used.points,
           (part.spec.point_count + part.hole_points) * sizeof *part.points);
    memcpy(part.commands, whole->commands + used.commands, part.command_count * sizeof *part.commands);
    return part;
}

void figure_copy_placing(figure *target, const figure *source) {
    target->spec.angle = source->spec.angle;
    target->spec.pivot = source->spec.pivot;
    target->spec.has_pivot = source->spec.has_pivot;
    target->spec.move = source->spec.move;
    target->spec.spin = source->spec.spin;
    target->spec.has_motion = source->spec.has_motion;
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

static collide_status build_union(const figure *source, collide_shape **shape, collide_error *error) {
    collide_shape *parts[FIGURE_MAX_PARTS] = {0};
    collide_status status = COLLIDE_OK;
    *shape = NULL;
    for (size_t i = 0; i < source->part_count && status == COLLIDE_OK; i++) {
        figure part = figure_part(source, i);
        status = figure_try_build(&part, &parts[i], error);
    }
    if (status == COLLIDE_OK)
        status = collide_shape_new_union(&source->spec, parts, source->part_count, shape, error);
    for (size_t i = 0; i < source->part_count; i++)
        collide_shape_free(parts[i]);
    return status;
}

collide_status figure_try_build(const figure *source, collide_shape **shape, collide_error *error) {
    collide_ring hole;
    collide_spec spec = figure_spec(source, &hole);
    if (spec.kind == COLLIDE_UNION)
        return build_union(source, shape, error);
    if (spec.kind != COLLIDE_PATH)
        return collide_shape_new(&spec, shape, error);
    collide_command commands[FIGURE_MAX_COMMANDS];
    memcpy(commands, source->commands, source->command_count * sizeof *commands);
    return collide_shape_new_path(&spec, &(collide_path){commands, source->command_count}, source->fill_rule,
                                  shape, error);
}

collide_shape *figure_build(const figure *source) {
    collide_shape *shape;
    collide_error error;
    if (figure_try_build(source, &shape, &error) != COLLIDE_OK) {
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

collide_vec figure_pivot(const figure *source) {
    collide_shape *shape = figure_build(source);
    collide_vec pivot = collide_shape_pivot(shape);
    collide_shape_free(shape);
    return pivot;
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

static void print_command(FILE *stream, const collide_command *command) {
    static const char LETTERS[] = "MLCAZ";
    fputc(LETTERS[command->verb], stream);
    if (command->verb == COLLIDE_CUBIC_TO)
        print_points(stream, "", command->control, 2);
    if (command->verb == COLLIDE_ARC_TO)
        fprintf(stream, "%.17g,%.17g,%.17g,%d,%d", command->radii.x, command->radii.y, command->angle,
                command->large, command->sweep);
    if (command->verb != COLLIDE_CLOSE)
        print_points(stream, command->verb > COLLIDE_LINE_TO ? "," : "", &command->to, 1);
}

static void print_placing(FILE *stream, const collide_spec *spec, bool as_json) {
    if (spec->angle != 0)
        fprintf(stream, as_json ? ",\"angle\":%.17g" : ":angle=%.17g", spec->angle);
    if (spec->has_pivot)
        fprintf(stream, as_json ? ",\"pivot\":[%.17g,%.17g]" : ":pivot=%.17g,%.17g", spec->pivot.x,
                spec->pivot.y);
    if (spec->has_motion || spec->move.x != 0 || spec->move.y != 0)
        fprintf(stream, as_json ? ",\"move\":[%.17g,%.17g]" : ":move=%.17g,%.17g", spec->move.x,
                spec->move.y);
    if (spec->spin != 0)
        fprintf(stream, as_json ? ",\"spin\":%.17g" : ":spin=%.17g", spec->spin);
}

static void print_union(FILE *stream, const figure *source) {
    fputs("'{\"type\":\"union\",\"parts\":[", stream);
    for (size_t i = 0; i < source->part_count; i++) {
        figure part = figure_part(source, i);
        fputs(i ? ",\"" : "\"", stream);
        figure_print(stream, &part);
        fputc('"', stream);
    }
    fputc(']', stream);
    print_placing(stream, &source->spec, true);
    fputs("}'", stream);
}

void figure_print(FILE *stream, const figure *source) {
    static const char *const FILL_RULES[] = {"", ":fill_rule=nonzero", ":fill_rule=evenodd",
                                             ":fill_rule=none"};
    const collide_spec *spec = &source->spec;
    if (spec->kind == COLLIDE_UNION) {
        print_union(stream, source);
        return;
    }
    fputs(KINDS[spec->kind].name, stream);
    for (unsigned i = 0; i < spec->value_count; i++)
        fprintf(stream, "%s%.17g", i ? "," : ":", spec->values[i]);
    print_points(stream, ":", source->points, spec->point_count);
    print_points(stream, ":hole=", source->points + spec->point_count, source->hole_points);
    for (size_t i = 0; i < source->command_count; i++) {
        fputs(i ? "" : ":", stream);
        print_command(stream, &source->commands[i]);
    }
    fputs(FILL_RULES[source->fill_rule], stream);
    print_placing(stream, spec, false);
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

static double map_direction(const similarity *map, double degrees) {
    return (map->mirror ? 180 - degrees : degrees) + (map->quarter_turn ? 90 : 0);
}

static void map_values(const similarity *map, const char *roles, double *values) {
    for (; *roles; roles++) {
        if (*roles == 'd') {
            *values = map_direction(map, *values);
            values++;
            continue;
        }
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

static void map_spec(const similarity *map, collide_spec *spec) {
    map_values(map, KINDS[spec->kind].values, spec->values);
    spec->pivot = map_position(map, spec->pivot);
    spec->move = map_vector(map, spec->move);
    if (map->mirror) {
        spec->angle = -spec->angle;
        spec->spin = -spec->spin;
    }
}

static void map_command(const similarity *map, collide_command *command) {
    command->to = map_position(map, command->to);
    for (int i = 0; i < 2; i++)
        command->control[i] = map_position(map, command->control[i]);
    command->radii = (collide_vec){command->radii.x * map->factor, command->radii.y * map->factor};
    command->angle = map_direction(map, command->angle);
    command->sweep ^= map->mirror;
}

figure figure_mapped(figure source, similarity map) {
    usage used = usage_before(&source, source.part_count);
    map_spec(&map, &source.spec);
    for (size_t i = 0; i < source.part_count; i++)
        map_spec(&map, &source.parts[i].spec);
    for (size_t i = 0; i < source.spec.point_count + source.hole_points + used.points; i++)
        source.points[i] = map_position(&map, source.points[i]);
    for (size_t i = 0; i < source.command_count + used.commands; i++)
        map_command(&map, &source.commands[i]);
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

/* `steps` is a power of ten, so the quotient is the double that the decimals would be read as. */
static double round_number(double value, double steps) {
    return round(value * steps) / steps;
}

static void round_vec(collide_vec *v, double steps) {
    *v = (collide_vec){round_number(v->x, steps), round_number(v->y, steps)};
}

static void round_spec(collide_spec *spec, double steps) {
    for (unsigned i = 0; i < spec->value_count; i++)
        spec->values[i] = round_number(spec->values[i], steps);
    round_vec(&spec->pivot, steps);
    round_vec(&spec->move, steps);
}

figure figure_rounded(figure source, int decimals) {
    double steps = round(pow(10, decimals));
    usage used = usage_before(&source, source.part_count);
    round_spec(&source.spec, steps);
    for (size_t i = 0; i < source.part_count; i++)
        round_spec(&source.parts[i].spec, steps);
    for (size_t i = 0; i < source.spec.point_count + source.hole_points + used.points; i++)
        round_vec(&source.points[i], steps);
    for (collide_command *command = source.commands;
         command < source.commands + source.command_count + used.commands; command++) {
        round_vec(&command->to, steps);
        round_vec(&command->control[0], steps);
        round_vec(&command->control[1], steps);
        round_vec(&command->radii, steps);
    }
    return source;
}

figure figure_at_time(figure source, double t) {
    figure placed = figure_moved(source, (collide_vec){source.spec.move.x * t, source.spec.move.y * t});
    placed.spec.angle += source.spec.spin * t;
    placed.spec.move = (collide_vec){0, 0};
    placed.spec.spin = 0;
    placed.spec.has_motion = false;
    return placed;
}
