#include "output/shape_out.h"

#include "base/shape_types.h"
#include "output/json_out.h"
#include "output/number.h"
#include "output/path_out.h"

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
    buffer_add_char(out, '[');
    number_write_exact(out, point.x);
    buffer_add_char(out, ',');
    number_write_exact(out, point.y);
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
    path_write_exact(out, &shape->path);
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
        write_number_member(out, type->keys[i].text, spec->values[i]);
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
