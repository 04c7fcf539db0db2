#include "output/output.h"

static void write_number(buffer *out, char before, double number, int decimals) {
    buffer_add_char(out, before);
    number_write(out, number, decimals);
}

static void write_pair(buffer *out, char before, collide_vec point, int decimals) {
    write_number(out, before, point.x, decimals);
    write_number(out, ',', point.y, decimals);
}

/* An arc's angle is no length: rounded like one, it would bend a large ellipse. */
void path_write(buffer *out, const collide_path *path, int decimals, char gap) {
    for (size_t i = 0; i < path->count; i++) {
        const collide_command *next = &path->commands[i];
        if (next->verb == COLLIDE_CUBIC_TO) {
            write_pair(out, 'C', next->control[0], decimals);
            write_pair(out, gap, next->control[1], decimals);
        } else if (next->verb == COLLIDE_ARC_TO) {
            write_pair(out, 'A', next->radii, decimals);
            write_number(out, gap, next->angle,
                         decimals == EXACT_DECIMALS || gap == ' ' ? decimals : UNIT_DECIMALS);
            buffer_printf(out, "%c%d%c%d", gap, next->large, gap, next->sweep);
        }
        if (next->verb == COLLIDE_CLOSE)
            buffer_add_char(out, 'Z');
        else
            write_pair(out,
                       (char)(next->verb == COLLIDE_MOVE_TO   ? 'M'
                              : next->verb == COLLIDE_LINE_TO ? 'L'
                                                              : gap),
                       next->to, decimals);
    }
}

static void write_number_member(buffer *out, const char *key, double number, bool is_wanted) {
    if (!is_wanted)
        return;
    buffer_add_text(out, ",\"");
    buffer_add_text(out, key);
    buffer_add_char(out, '"');
    write_number(out, ':', number, EXACT_DECIMALS);
}

static void write_points(buffer *out, const char *before, collide_ring ring, const char *after) {
    for (size_t i = 0; i < ring.count; i++) {
        buffer_add_text(out, i ? "," : before);
        write_pair(out, '[', ring.points[i], EXACT_DECIMALS);
        buffer_add_char(out, ']');
    }
    buffer_add_text(out, ring.count ? after : "");
}

void shape_write_members(buffer *out, const shape_input *shape) {
    const collide_spec *spec = &shape->spec;
    const shape_type *type = &shape_types[spec->kind];
    buffer_add_text(out, "\"type\":");
    json_write_string(out, type->name.text);
    for (unsigned i = 0; i < spec->value_count && i < type->count; i++)
        write_number_member(out, key_name(type->keys[i]), spec->values[i], true);
    buffer_add_text(out, spec->kind == COLLIDE_UNION  ? ",\"parts\":["
                         : spec->kind == COLLIDE_PATH ? ",\"d\":\""
                                                      : "");
    for (size_t i = 0; i < shape->part_count; i++) {
        buffer_add_text(out, i ? ",{" : "{");
        shape_write_members(out, &shape->parts[i]);
        buffer_add_char(out, '}');
    }
    if (spec->kind == COLLIDE_PATH)
        path_write(out, &shape->path, EXACT_DECIMALS, ',');
    buffer_add_text(out, spec->kind == COLLIDE_UNION ? "]" : spec->kind == COLLIDE_PATH ? "\"" : "");
    if (spec->kind == COLLIDE_PATH && shape->fill_rule != COLLIDE_FILL_CLOSED)
        buffer_printf(out, ",\"fill_rule\":\"%s\"", fill_rule_names[shape->fill_rule]);
    write_points(out, ",\"points\":[", (collide_ring){spec->points, spec->point_count}, "]");
    for (size_t i = 0; i < spec->hole_count; i++)
        write_points(out, i ? ",[" : ",\"holes\":[[", spec->holes[i], i + 1 < spec->hole_count ? "]" : "]]");
    write_number_member(out, "grow", shape->grow, shape->grow != 0);
    write_number_member(out, "angle", spec->angle, spec->angle != 0);
    write_points(out, ",\"pivot\":", (collide_ring){&spec->pivot, spec->has_pivot}, "");
    write_points(out, ",\"move\":",
                 (collide_ring){&spec->move, spec->move.x != 0 || spec->move.y != 0 ||
                                                 (spec->has_motion && spec->spin == 0)},
                 "");
    write_number_member(out, "spin", spec->spin, spec->spin != 0);
}
