/* `collide shapes`: any scene as JSON Lines that read back as the same scene. A union stands in the place of
 * its first part, so from the first one on, the output is held until the input ends. */
#include <stdlib.h>

#include "commands/commands.h"
#include "input/shape_build.h"
#include "input/shape_keys.h"
#include "output/json_out.h"
#include "output/number.h"
#include "output/shape_out.h"
#include "scene/objects.h"
#include "scene/scene_feed.h"

typedef struct held_union {
    size_t offset; /* of its place among the other held lines */
    ident name;
    size_t count;
    buffer parts;       /* as a JSON list has them */
    buffer first;       /* the members of its first part, with the motion, in case there is no other */
    buffer keys;        /* those that all parts have, from write_keys */
    collide_spec spec;  /* its motion */
    const problem *why; /* NULL unless the parts cannot be one shape */
} held_union;

typedef struct shapes_run {
    scene_keys keys;
    object_finder finder;
    buffer scratch;

    buffer held;
    numbering union_numbers;
    held_union *unions;
    arena memory;
} shapes_run;

static void write_member(buffer *out, const char *before, const cJSON *member, const char *after) {
    buffer_add_text(out, before);
    json_write_string(out, member->string);
    buffer_add_char(out, ':');
    json_write_value(out, member);
    buffer_add_text(out, after);
}

static bool would_clash(const scene_item *item, collide_kind kind, const char *key) {
    return shape_key_is_taken(kind, key) || names_equal(key, "part") || names_equal(key, "properties") ||
           names_equal(key, GRID_KEY) || json_member(item->input.extras, key);
}

/* Writes `,"key":value` and `after` for each. A foreign key stands beside ours, unless it would be taken for
 * one: then it goes under "properties". */
static void write_keys(buffer *out, const scene_item *item, bool is_joined, const char *after) {
    if (item->grid) {
        buffer_add_text(out, ",\"" GRID_KEY "\":");
        number_write_count(out, item->grid);
        buffer_add_text(out, after);
    }
    for (const cJSON *member = item->input.extras ? item->input.extras->child : NULL; member;
         member = member->next) {
        const char *key = member->string;
        bool is_replaced = (item->grid && names_equal(key, GRID_KEY)) ||
                           (is_joined && (names_equal(key, "part") || names_equal(key, "parts")));
        if (!is_replaced)
            write_member(out, ",", member, after);
    }
    buffer nested = {0};
    for (const cJSON *member = item->properties ? item->properties->child : NULL; member;
         member = member->next)
        if (would_clash(item, item->input.spec.kind, member->string) ||
            (is_joined && names_equal(member->string, "parts")))
            write_member(&nested, nested.length ? "," : ",\"properties\":{", member, "");
        else
            write_member(out, ",", member, after);
    if (nested.length > 0)
        buffer_printf(out, "%s}%s", buffer_text(&nested), after);
    buffer_free(&nested);
}

static void write_shape(buffer *out, const scene_item *item, ident name) {
    buffer_add_char(out, '{');
    shape_write_members(out, &item->input);
    buffer_add_text(out, ",\"id\":");
    json_write_id(out, name);
    if (item->part > 0)
        buffer_printf(out, ",\"part\":%zu", item->part);
    write_keys(out, item, false, "");
    buffer_add_text(out, "}\n");
}

static bool has_line(const char *lines, const char *line, size_t length) {
    for (; *lines; lines = strchr(lines, '\n') + 1)
        if (strncmp(lines, line, length) == 0)
            return true;
    return false;
}

static void keep_common_lines(buffer *kept, buffer *other) {
    const char *lines = buffer_text(other), *line = buffer_text(kept);
    if (strcmp(lines, line) == 0)
        return;
    kept->length = 0;
    for (size_t length = 0; *line; line += length) {
        length = strcspn(line, "\n") + 1;
        if (has_line(lines, line, length)) {
            memmove(kept->bytes + kept->length, line, length);
            kept->length += length;
        }
    }
}

static held_union *union_for(shapes_run *run, uint32_t union_of, ident name) {
    run->scratch.length = 0;
    buffer_add(&run->scratch, (const char *)&union_of, sizeof union_of);
    size_t known = run->union_numbers.count, number = numbering_add(&run->union_numbers, &run->scratch);
    if (number == known) {
        run->unions = must_extend(run->unions, known, sizeof *run->unions);
        run->unions[number] =
            (held_union){.offset = run->held.length, .name = ident_copy(&run->memory, name)};
    }
    return &run->unions[number];
}

static void add_part(shapes_run *run, held_union *whole, const scene_item *item) {
    shape_input still = item->input;
    collide_spec motion = take_motion(&still, item->shape);
    if (whole->count++ == 0) {
        whole->spec = motion;
        shape_write_members(&whole->first, &item->input);
        write_keys(&whole->keys, item, true, "\n");
    } else {
        run->scratch.length = 0;
        write_keys(&run->scratch, item, true, "\n");
        keep_common_lines(&whole->keys, &run->scratch);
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
        whole->why = memcpy(arena_take(&run->memory, 1, sizeof why), &why, sizeof why);
}

/* A position is written as an id, so that it survives a filter. */
static void take_items(void *context, scene_item *items, piece *p) {
    shapes_run *run = context;
    const options *given = run->keys.given;
    for (scene_item *item = items; item; item = item->next) {
        if (!item->shape)
            continue;
        bool is_chosen = scene_keys_select(&run->keys, item, SIDE_A);
        membership joined = given->whole || given->merge
                                ? membership_of(&run->finder, &run->keys, item)
                                : (membership){.name = scene_keys_name(&run->keys, item)};
        if (is_chosen && given->reading.repair)
            item->input = shape_as_repaired(&p->memory, &item->input);
        position_text room;
        ident name = id_or_position(joined.name, item->position, &room);
        if (is_chosen && joined.union_of != NO_VALUE)
            add_part(run, union_for(run, joined.union_of, name), item);
        else if (is_chosen)
            write_shape(run->union_numbers.count ? &run->held : &p->out, item, name);
        p->hits += is_chosen;
    }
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

static void print_held(shapes_run *run, report *log) {
    buffer out = {0};
    size_t printed = 0;
    const char *held = buffer_text(&run->held);
    for (size_t i = 0; i < run->union_numbers.count; i++) {
        held_union *whole = &run->unions[i];
        buffer_add(&out, held + printed, whole->offset - printed);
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
    buffer_add_text(&out, held + printed);
    buffer_print(&out);
    buffer_free(&out);
}

exit_status command_shapes(const options *given) {
    shapes_run run = {.keys = scene_keys_of(given)};
    tally total = scene_feed_run(&(scene_feed){&run, NULL, take_items}, given->operands, given);
    report log = {0};
    print_held(&run, &log);
    scene_keys_check(&run.keys, &log);
    total.errors += log.errors;
    report_close(&log);

    scene_keys_free(&run.keys);
    object_finder_free(&run.finder);
    buffer_free(&run.scratch);
    buffer_free(&run.held);
    numbering_free(&run.union_numbers);
    free(run.unions);
    arena_free(&run.memory);
    return run_conclude(given, NULL, false, total);
}
