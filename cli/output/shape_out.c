#include "output/shape_out.h"

#include "base/shape_types.h"
#include "output/json_out.h"
#include "output/number.h"

static void write_number(buffer *out, char before, double number, int decimals) {
    buffer_add_char(out, before);
    if (decimals == EXACT_DECIMALS)
        number_write_exact(out, number);
    else
        number_write(out, number, decimals);
}

static void write_pair(buffer *out, char before, collide_vec point, int decimals) {
    write_number(out, before, point.x, decimals);
    write_number(out, ',', point.y, decimals);
}

static void write_command(buffer *out, const collide_command *command, int decimals, char gap) {
    switch (command->verb) {
    case COLLIDE_MOVE_TO:
    case COLLIDE_LINE_TO:
        write_pair(out, command->verb == COLLIDE_MOVE_TO ? 'M' : 'L', command->to, decimals);
        return;
    case COLLIDE_CUBIC_TO:
        write_pair(out, 'C', command->control[0], decimals);
        write_pair(out, gap, command->control[1], decimals);
        break;
    case COLLIDE_ARC_TO:
        /* An angle is no length: rounded like one, it would bend a large ellipse. */
        write_pair(out, 'A', command->radii, decimals);
        write_number(out, gap, command->angle,
                     decimals == EXACT_DECIMALS || gap == ' ' ? decimals : UNIT_DECIMALS);
        buffer_printf(out, "%c%d%c%d", gap, command->large, gap, command->sweep);
        break;
    case COLLIDE_CLOSE:
        buffer_add_char(out, 'Z');
        return;
    }
    write_pair(out, gap, command->to, decimals);
}

void path_write(buffer *out, const collide_path *path, int decimals, char gap) {
    for (size_t i = 0; i < path->count; i++)
        write_command(out, &path->commands[i], decimals, gap);
}

static void write_key(buffer *out, const char *key) {
    buffer_add_text(out, ",\"");
    buffer_add_text(out, key);
    buffer_add_text(out, "\":");
}

static void write_number_member(buffer *out, const char *key, double number) {
    write_key(out, key);
    number_write_exact(out, number);
}

static void write_point(buffer *out, collide_vec point) {
    write_pair(out, '[', point, EXACT_DECIMALS);
    buffer_add_char(out, ']');
}

static void write_ring(buffer *out, collide_ring ring) {
    buffer_add_char(out, '[');
    for (size_t i = 0; i < ring.count; i++) {
        if (i > 0)
            buffer_add_char(out, ',');
        write_point(out, ring.points[i]);
    }
    buffer_add_char(out, ']');
}

static void write_rings(buffer *out, const collide_spec *spec) {
    write_key(out, "points");
    write_ring(out, (collide_ring){spec->points, spec->point_count});
    if (spec->hole_count > 0) {
        write_key(out, "holes");
        for (size_t i = 0; i < spec->hole_count; i++) {
            buffer_add_char(out, i == 0 ? '[' : ',');
            write_ring(out, spec->holes[i]);
        }
        buffer_add_char(out, ']');
    }
}

static void write_path(buffer *out, const shape_input *shape) {
    buffer_add_text(out, ",\"d\":\"");
    path_write(out, &shape->path, EXACT_DECIMALS, ',');
    buffer_add_char(out, '"');
    if (shape->fill_rule != COLLIDE_FILL_CLOSED) {
        write_key(out, "fill_rule");
        json_write_string(out, fill_rule_names[shape->fill_rule]);
    }
}

static void write_parts(buffer *out, const shape_input *shape) {
    buffer_add_text(out, ",\"parts\":[");
    for (size_t i = 0; i < shape->part_count; i++) {
        buffer_add_text(out, i == 0 ? "{" : ",{");
        shape_write_members(out, &shape->parts[i]);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

static void write_pose(buffer *out, const collide_spec *spec) {
    if (spec->angle != 0)
        write_number_member(out, "angle", spec->angle);
    if (spec->has_pivot) {
        write_key(out, "pivot");
        write_point(out, spec->pivot);
    }
    if (spec->move.x != 0 || spec->move.y != 0 || (spec->has_motion && spec->spin == 0)) {
        write_key(out, "move");
        write_point(out, spec->move);
    }
    if (spec->spin != 0)
        write_number_member(out, "spin", spec->spin);
}

void shape_write_members(buffer *out, const shape_input *shape) {
    const collide_spec *spec = &shape->spec;
    const shape_type *type = &shape_types[spec->kind];
    buffer_add_text(out, "\"type\":");
    json_write_string(out, type->name.text);
    for (unsigned i = 0; i < spec->value_count && i < type->count; i++)
        write_number_member(out, key_name(type->keys[i]), spec->values[i]);
    if (spec->kind == COLLIDE_UNION)
        write_parts(out, shape);
    else if (spec->kind == COLLIDE_PATH)
        write_path(out, shape);
    else if (type->count == 0)
        write_rings(out, spec);
    if (shape->grow != 0)
        write_number_member(out, "grow", shape->grow);
    write_pose(out, spec);
}
