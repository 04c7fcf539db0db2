#include "output/json_out.h"

#include "base/shape_types.h"
#include "base/text.h"
#include "output/number.h"

static void write_escape(buffer *out, char c) {
    static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *known = strchr(escaped, c);
    if (known)
        buffer_printf(out, "\\%c", letters[known - escaped]);
    else
        buffer_printf(out, "\\u%04x", c & 0x80 ? 0xFFFDU : (unsigned)c);
}

void json_write_string(buffer *out, const char *text) {
    slice rest = slice_of(text);
    const char *unwritten = text;
    buffer_add_char(out, '"');
    while (rest.start < rest.end) {
        unsigned char byte = (unsigned char)*rest.start;
        size_t length =
            byte < 0x80 ? byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F : utf8_length(rest);
        if (length == 0) {
            buffer_add(out, unwritten, (size_t)(rest.start - unwritten));
            write_escape(out, *rest.start);
            unwritten = ++rest.start;
        }
        rest.start += length;
    }
    buffer_add(out, unwritten, (size_t)(rest.end - unwritten));
    buffer_add_char(out, '"');
}

void json_write_id(buffer *out, ident id) {
    if (id.is_number)
        buffer_add_text(out, id.text);
    else
        json_write_string(out, id.text);
}

static void write_children(buffer *out, const cJSON *parent, bool with_keys) {
    buffer_add_char(out, with_keys ? '{' : '[');
    for (const cJSON *child = parent->child; child; child = child->next) {
        if (child != parent->child)
            buffer_add_char(out, ',');
        if (with_keys) {
            json_write_string(out, child->string);
            buffer_add_char(out, ':');
        }
        json_write_value(out, child);
    }
    buffer_add_char(out, with_keys ? '}' : ']');
}

void json_write_value(buffer *out, const cJSON *value) {
    if (cJSON_IsObject(value) || cJSON_IsArray(value))
        write_children(out, value, cJSON_IsObject(value));
    else if (cJSON_IsString(value))
        json_write_string(out, value->valuestring);
    else if (cJSON_IsNumber(value) && value->valuestring)
        buffer_add_text(out, value->valuestring);
    else if (cJSON_IsNumber(value))
        number_write_exact(out, value->valuedouble);
    else if (cJSON_IsBool(value))
        buffer_add_text(out, cJSON_IsTrue(value) ? "true" : "false");
    else
        buffer_add_text(out, "null");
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

void json_write_spec_members(buffer *out, const collide_spec *spec) {
    const shape_type *type = &shape_types[spec->kind];
    buffer_add_text(out, "\"type\":");
    json_write_string(out, type->name.text);
    for (unsigned i = 0; i < spec->value_count && i < type->count; i++)
        write_number_member(out, type->keys[i].text, spec->values[i]);
    if (type->count == 0) {
        write_key(out, "points");
        write_ring(out, (collide_ring){spec->points, spec->point_count});
    }
    if (spec->hole_count > 0) {
        write_key(out, "holes");
        for (size_t i = 0; i < spec->hole_count; i++) {
            buffer_add_char(out, i == 0 ? '[' : ',');
            write_ring(out, spec->holes[i]);
        }
        buffer_add_char(out, ']');
    }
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
