#include "shape/input.h"

const cJSON pair_sides[2] = {{.type = cJSON_String, .string = (char[]){"a"}},
                             {.type = cJSON_String, .string = (char[]){"b"}}};

static const cJSON place_of_id = {.type = cJSON_String, .string = (char[]){"id"}};

static void read_object(task *in, const cJSON *object, pair_input *pair) {
    const key_set of_shapes =
        POSE_KEYS | KEY_RANGE(KEY_DX, KEY_VY) | KEY_RANGE(KEY_LIKE_ANGLE, KEY_LIKE_MOVE);
    keyed_record keyed;
    keyed_sort(in, json_require(in, object, cJSON_Object, "a pair, {\"a\":SHAPE,\"b\":SHAPE}"), &keyed);
    in->id = json_id(in, keyed_member(&keyed, KEY_ID));
    if (!(keyed.present & KEY_RANGE(KEY_A, KEY_B)))
        refuse(in, NULL, "a pair needs the keys \"a\" and \"b\"; `collide scene` takes single shapes");
    if (keyed.present & of_shapes)
        refuse_unapplied(in, keyed.object, of_shapes, "a pair has none, so put it inside the shape a or b");
    if (key_is_in(KEY_EXPECT, keyed.present))
        refuse_unapplied(in, keyed.object, KEY_BIT(KEY_LIKE_TOLERANCE), "write \"tolerance\"");
    keyed_check_repeats(in, &keyed, KEY_BIT(KEY_ID) | KEY_RANGE(KEY_A, KEY_TOLERANCE));
    pair->object = keyed.object;
    pair->scene = key_is_in(KEY_A, keyed.present) ? NULL : json_member(keyed.object, "scene");
    if (pair->scene)
        pair->shapes[0] = (shape_input){0};
    for (key_id side = pair->scene ? KEY_B : KEY_A; side <= KEY_B; side++) {
        const cJSON *value = keyed_member(&keyed, side);
        pair->places[side - KEY_A] = value = value ? value : member(in, NULL, key_name(side));
        shape_read_json(in, value, &pair->shapes[side - KEY_A]);
    }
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

static void read_line(task *in, slice line, pair_input *pair) {
    slice words[4], rest = line;
    size_t count = 0;
    while (count < COUNT_OF(words) && line_next_word(&rest, &words[count]))
        count++;
    bool has_id = starts_with_id(words, count);
    if (has_id && count <= 3)
        in->id = line_read_id(in, &place_of_id, words[0]);
    if (count != 2 + (size_t)has_id)
        refuse(in, NULL, "expected two shapes, as in `[ID] A B` or a JSON object, found \"%s\"", SHOWN(line));
    for (size_t side = 0; side < 2; side++) {
        if (*words[has_id + side].start == '{')
            refuse(in, &pair_sides[side], "a line of text takes short forms only, or WKT, but found JSON");
        shape_read_text(in, pair->places[side] = &pair_sides[side], words[has_id + side],
                        &pair->shapes[side]);
    }
}

void pair_read(task *in, const record *source, pair_input *pair) {
    pair->scene = pair->object = NULL;
    if (source->kind == RECORD_TEXT)
        read_line(in, source->text, pair);
    else
        read_object(in, record_tree(in, source), pair);
}
