#include "scene/held_lines.h"

#include <stdlib.h>

#include "output/json_out.h"
#include "output/shape_out.h"
#include "scene/item_out.h"
#include "scene/objects.h"

typedef struct held_union {
    size_t offset; /* of its place among the other held lines */
    ident name;
    size_t count;
    buffer parts;       /* as a JSON list has them */
    buffer first;       /* the members of its first part, with the motion, in case there is no other */
    buffer keys;        /* those that all parts have, from item_write_keys */
    collide_spec spec;  /* its motion */
    const problem *why; /* NULL unless the parts cannot be one shape */
} held_union;

static bool has_line(const char *lines, const char *line, size_t length) {
    for (; *lines; lines = strchr(lines, '\n') + 1)
        if (strncmp(lines, line, length) == 0)
            return true;
    return false;
}

static void keep_common_lines(buffer *common, buffer *other) {
    const char *lines = buffer_text(other), *line = buffer_text(common);
    if (strcmp(lines, line) == 0)
        return;
    common->length = 0;
    for (size_t length = 0; *line; line += length) {
        length = strcspn(line, "\n") + 1;
        if (has_line(lines, line, length)) {
            memmove(common->bytes + common->length, line, length);
            common->length += length;
        }
    }
}

static held_union *union_for(held_lines *held, uint32_t union_of, ident name) {
    size_t known = held->union_numbers.count;
    size_t number = numbering_add(&held->union_numbers, slice_of_bytes(&union_of, sizeof union_of));
    if (number == known) {
        held->unions = must_extend(held->unions, known, sizeof *held->unions);
        held->unions[number] =
            (held_union){.offset = held->others.length, .name = ident_copy(&held->memory, name)};
    }
    return &held->unions[number];
}

void held_lines_add_part(held_lines *held, uint32_t union_of, ident name, const scene_item *item) {
    held_union *whole = union_for(held, union_of, name);
    shape_input still = item->input;
    collide_spec motion = take_motion(&still, item->shape);
    if (whole->count++ == 0) {
        whole->spec = motion;
        shape_write_members(&whole->first, &item->input);
        item_write_keys(&whole->keys, item, true, "\n");
    } else {
        held->scratch.length = 0;
        item_write_keys(&held->scratch, item, true, "\n");
        keep_common_lines(&whole->keys, &held->scratch);
    }
    buffer_add_text(&whole->parts, whole->count > 1 ? ",{" : "{");
    shape_write_members(&whole->parts, &still);
    buffer_add_char(&whole->parts, '}');

    problem why;
    collide_rect bounds;
    bool fits = join_motions(&whole->spec, &motion, &why) &&
                (collide_shape_bounds(item->shape, &bounds) ||
                 problem_set(&why, "a ray or a line is no part of a union"));
    if (!fits && !whole->why)
        whole->why = memcpy(arena_take(&held->memory, 1, sizeof why), &why, sizeof why);
}

static void write_union(buffer *out, held_union *whole) {
    buffer_add_char(out, '{');
    if (whole->count == 1) {
        buffer_add_text(out, buffer_text(&whole->first));
    } else {
        buffer_add_text(out, "\"type\":\"union\",\"parts\":[");
        buffer_add_text(out, buffer_text(&whole->parts));
        buffer_add_char(out, ']');
        shape_write_pose(out, &whole->spec);
    }
    buffer_add_text(out, ",\"id\":");
    json_write_id(out, whole->name);
    for (const char *c = buffer_text(&whole->keys); *c; c++)
        if (*c != '\n')
            buffer_add_char(out, *c);
    buffer_add_text(out, "}\n");
}

void held_lines_close(held_lines *held, report *log) {
    buffer out = {0};
    size_t printed = 0;
    const char *others = buffer_text(&held->others);
    for (size_t i = 0; i < held->union_numbers.count; i++) {
        held_union *whole = &held->unions[i];
        buffer_add(&out, others + printed, whole->offset - printed);
        printed = whole->offset;
        if (whole->why && whole->count > 1)
            report_failed_union(log, whole->name, whole->why);
        else
            write_union(&out, whole);
        buffer_print(&out);
        buffer_free(&whole->parts);
        buffer_free(&whole->first);
        buffer_free(&whole->keys);
    }
    buffer_add_text(&out, others + printed);
    buffer_print_and_free(&out);
    buffer_free(&held->scratch);
    buffer_free(&held->others);
    numbering_free(&held->union_numbers);
    free(held->unions);
    arena_free(&held->memory);
}
