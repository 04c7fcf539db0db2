#include "shape/pair.h"

#include "shape/short.h"

const char *const pair_sides[2] = {"a", "b"};

static bool check_keys(reading *in, const keyed_record *keyed) {
    key_set of_shapes = POSE_KEYS | KEY_RANGE(KEY_DX, KEY_VY) | KEY_RANGE(KEY_LIKE_ANGLE, KEY_LIKE_MOVE);
    if (!(keyed->present & KEY_RANGE(KEY_A, KEY_B)))
        return problem_set(&in->why,
                           "a pair needs the keys \"a\" and \"b\"; `collide scene` takes single shapes");
    if ((keyed->present & of_shapes) &&
        !keyed_refuse_unapplied(in, keyed->object, of_shapes,
                                "a pair has none, so put it inside the shape a or b"))
        return false;
    if (key_is_in(KEY_EXPECT, keyed->present) && key_is_in(KEY_LIKE_TOLERANCE, keyed->present) &&
        !keyed_refuse_unapplied(in, keyed->object, KEY_BIT(KEY_LIKE_TOLERANCE), "write \"tolerance\""))
        return false;
    return !keyed->repeated ||
           keyed_check_repeats(keyed, KEY_BIT(KEY_ID) | KEY_RANGE(KEY_A, KEY_TOLERANCE), &in->why);
}

static bool read_object(reading *in, const record *source, pair_input *pair) {
    const cJSON *object = record_tree(source, in->memory, &in->why);
    if (!object) {
        pair->id = record_salvage_id(source, in->memory);
        return false;
    }
    if (object->type != cJSON_Object)
        return json_expected(object, "a pair, {\"a\":SHAPE,\"b\":SHAPE}", &in->why);
    keyed_record keyed;
    keyed_sort(in, object, &keyed);
    if (key_is_in(KEY_ID, keyed.present) &&
        !json_read_id(keyed.members[KEY_ID], in->memory, &pair->id, &in->why))
        return problem_in_key(&in->why, "id");
    if (!check_keys(in, &keyed))
        return false;
    pair->object = keyed.object;
    pair->scene = key_is_in(KEY_A, keyed.present) ? NULL : json_member(keyed.object, "scene");
    for (size_t side = pair->scene != NULL; side < 2; side++) {
        const cJSON *value = keyed_member(&keyed, side ? KEY_B : KEY_A);
        if (!shape_read_json(in, value, &pair->shapes[side]))
            return problem_in_key(&in->why, pair_sides[side]);
        pair->lines_down[side] = json_lines_down(value);
    }
    pair->expect = keyed_member(&keyed, KEY_EXPECT);
    pair->tolerance = keyed_member(&keyed, KEY_TOLERANCE);
    return true;
}

/* A shape in the place of the id is a mistake, and so is an id with one shape. `point(3)` is no shape. */
static bool starts_with_id(const slice *words, size_t count) {
    if (count == 2)
        return !shape_has_early_colon(words[0]) && !slice_has_any(words[0], ":, \t") &&
               shape_starts_with_type(words[1]);
    return count > 2 && (!is_letter(*words[0].start) ||
                         !(shape_starts_with_type(words[0]) ||
                           (slice_has_any(words[0], " \t") && wkt_starts_with_type(words[0]))));
}

static bool read_line(reading *in, slice line, pair_input *pair) {
    slice words[4], rest = line;
    size_t count = 0;
    while (count < COUNT_OF(words) && line_next_word(&rest, &words[count]))
        count++;
    bool has_id = starts_with_id(words, count);
    if (has_id && count <= 3 && !line_read_id(in, words[0], &pair->id))
        return problem_in_key(&in->why, "id");
    if (count != 2 + (size_t)has_id)
        return problem_set(&in->why, "expected two shapes, as in `[ID] A B` or a JSON object, found \"%s\"",
                           excerpt_of(line).text);
    for (size_t side = 0; side < 2; side++) {
        slice text = words[has_id + side];
        if (*text.start == '{'
                ? !problem_set(&in->why, "a line of text takes short forms only, or WKT, but found JSON")
                : !shape_read_text(in, text, &pair->shapes[side]))
            return problem_in_key(&in->why, pair_sides[side]);
    }
    return true;
}

bool pair_read(reading *in, const record *source, pair_input *pair) {
    in->where = source->where;
    pair->id = (ident){0};
    pair->expect = pair->tolerance = pair->scene = pair->object = NULL;
    pair->lines_down[0] = pair->lines_down[1] = 0;
    return source->kind == RECORD_TEXT ? read_line(in, source->text, pair) : read_object(in, source, pair);
}

collide_shape *pair_build_side(reading *in, const pair_input *pair, size_t side, collide_storage *storage) {
    collide_shape *shape = build_shape(in, &pair->shapes[side], storage);
    if (!shape) {
        in->why.lines_down = pair->lines_down[side];
        problem_in_key(&in->why, pair_sides[side]);
    }
    return shape;
}

bool pair_build(reading *in, const pair_input *pair, collide_storage *storage, collide_shape *shapes[2]) {
    shapes[0] = shapes[1] = NULL;
    if (pair->scene)
        return problem_set(
            &in->why, "this is a cast, with \"scene\" in the place of \"a\"; `collide check` reads those");
    shapes[0] = pair_build_side(in, pair, 0, storage);
    shapes[1] = shapes[0] ? pair_build_side(in, pair, 1, storage ? storage + 1 : NULL) : NULL;
    if (!shapes[1])
        collide_shape_free(shapes[0]);
    return shapes[1] != NULL;
}
