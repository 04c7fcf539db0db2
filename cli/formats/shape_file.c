#include "formats/shape_file.h"

#include <unistd.h>

#include "formats/formats.h"

static bool refuse_file(problem *why) {
    problem_set(why, "the file is not used, as it could not be read whole");
    why->was_reported = true;
    return false;
}

bool shape_file_read(scene_source *source, const char *path, bool is_side_file) {
    reading *in = &source->in;
    size_t errors_before = in->log->errors;
    record_reader *reader =
        records_open(path, (record_request){HOLDS_SHAPES, &in->options, in->memory, is_side_file});
    place file = {records_name(reader), 0};
    source->path = file.file;
    for (record next; records_next(reader, &next);)
        formats_read_record(source, &next);
    records_warn(reader, in->log);
    records_close(reader);
    for (const scene_item *item = source->first; item; item = item->next)
        if (item->awaits_report)
            item_report_position(in->log, item);
    in->where = file;
    if (in->log->errors > errors_before)
        return refuse_file(&in->why);
    return source->first ||
           problem_set(&in->why, "expected a shape, found an empty file or one without shapes");
}

/* The union would refuse the same parts, but only here is their place in the file known. */
static bool check_part(reading *in, const scene_item *item) {
    collide_shape *built = build_part_on_trial(in, &item->input);
    collide_shape_free(built);
    if (!built)
        item_report(in->log, item->where, item->input.id, &in->why);
    return built != NULL;
}

/* The parts of one object keep its id and its keys. */
static bool unite_items(reading *in, const scene_source *source, shape_input *shape) {
    size_t count = 0;
    for (const scene_item *item = source->first; item; item = item->next)
        count++;
    shape_input *parts = arena_take(in->memory, count, sizeof *parts);
    *shape = shape_union_of(parts, count);
    bool is_sound = true;
    for (const scene_item *item = source->first; item; item = item->next) {
        is_sound &= check_part(in, item);
        *parts++ = item->input;
    }
    if (!is_sound)
        return refuse_file(&in->why);
    if (source->first->position == source->last->position) {
        shape->id = source->first->input.id;
        shape->keys = source->first->input.keys;
    }
    return true;
}

static bool read_file(reading *in, const char *path, shape_input *shape) {
    scene_source source = {.in = *in, .describes_only = true};
    bool is_read = shape_file_read(&source, path, false);
    *in = source.in;
    if (is_read && source.first->next) {
        is_read = unite_items(in, &source, shape);
    } else if (is_read) {
        *shape = source.first->input;
        in->where = source.first->where;
    }
    return is_read;
}

bool shape_read_argument(reading *in, const char *argument, shape_input *shape) {
    *shape = (shape_input){0};
    in->where = NOWHERE;
    if (argument[0] == '@')
        return read_file(in, argument + 1, shape);
    slice text = slice_trim(slice_of(argument));
    if (!shape_is_argument(argument) && access(argument, F_OK) == 0)
        return problem_set(&in->why, "\"%s\" is a file; put @ before it to read its shape",
                           excerpt_of(text).text);
    if (!slice_starts_with(text, "\"")) {
        bool is_read = shape_read_text(in, text, shape);
        shape_settle_keys(in->memory, shape);
        return is_read;
    }
    const cJSON *tree = json_parse_text(text, in->memory, &in->why);
    return tree && shape_read_json(in, tree, shape);
}
