#include "input/shape_input.h"

#include "base/shape_types.h"
#include "input/line.h"

static bool read_line(reading *in, slice line, shape_input *shape) {
    slice first = line, second;
    line_next_word(&line, &first);
    if (!shape_read_word(in, first, shape))
        return false;
    if (line_next_word(&line, &second))
        return problem_set(&in->why, "expected one shape on the line, found \"%s\" after it",
                           excerpt_of(second).text);
    return true;
}

bool shape_read_record(reading *in, const record *source, shape_input *shape) {
    in->where = source->where;
    *shape = (shape_input){0};
    if (source->kind == RECORD_TEXT)
        return read_line(in, source->text, shape);
    if (source->kind != RECORD_JSON)
        return record_refuse(source, &in->why);
    const cJSON *tree = json_parse(source, in->memory, &in->why);
    if (!tree)
        shape->id = json_salvage_id(source, in->memory);
    return tree && shape_read_json(in, tree, shape);
}

bool shape_read_text(reading *in, slice text, shape_input *shape) {
    return shape_read_short(in, text, shape);
}

bool shape_is_argument(const char *argument) {
    slice text = slice_trim(slice_of(argument));
    return argument[0] == '@' || slice_starts_with(text, "{") || shape_starts_with_type(text);
}

collide_shape *shape_build(const collide_spec *spec, collide_storage *storage, problem *why) {
    collide_shape *shape = NULL;
    collide_error error;
    collide_status status =
        storage ? collide_shape_init(storage, spec, &shape, &error) : collide_shape_new(spec, &shape, &error);
    if (status != COLLIDE_OK) {
        problem_set(why, "%s", error.message);
        problem_in_key(why, error.key);
    }
    return shape;
}
