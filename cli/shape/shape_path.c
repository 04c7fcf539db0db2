#include "shape/shape_path.h"

bool path_read_data(reading *in, slice data, collide_path *path) {
    collide_path parsed;
    collide_error error;
    if (collide_path_parse(data.start, slice_length(data), &parsed, &error) != COLLIDE_OK)
        return problem_set(&in->why, "%s", error.message);
    *path = shape_path_of(in->memory, &parsed, COLLIDE_FILL_CLOSED).path;
    collide_path_free(&parsed);
    return true;
}

bool path_read_fill_rule(reading *in, slice name, collide_fill_rule *fill_rule) {
    for (collide_fill_rule rule = COLLIDE_FILL_NONZERO; rule <= COLLIDE_FILL_NONE; rule++) {
        if (slice_is_name(name, fill_rule_names[rule])) {
            *fill_rule = rule;
            return true;
        }
    }
    return problem_set(&in->why, "must be nonzero, evenodd or none, found \"%s\"", excerpt_of(name).text);
}
