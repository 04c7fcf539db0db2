#include "input/pair_input.h"

#include "input/line.h"
#include "input/shape_keys.h"

const char *const pair_sides[2] = {"a", "b"};

enum pair_key {
    PAIR_A,
    PAIR_B,
    PAIR_ID,
    PAIR_EXPECT,
    PAIR_TOLERANCE,
    PAIR_KEY_COUNT,
};

static const word pair_keys[PAIR_KEY_COUNT] = {{"a"}, {"b"}, {"id"}, {"expect"}, {"tolerance"}};

static bool sort_members(reading *in, const cJSON *object, const cJSON **members) {
    for (const cJSON *member = object->child; member; member = member->next) {
        word name = word_of_key(member->string);
        size_t key = 0;
        while (key < PAIR_KEY_COUNT && !words_equal(&pair_keys[key], &name))
            key++;
        if (key == PAIR_KEY_COUNT)
            pair_warn_of_extra(in, member, pair_keys, PAIR_KEY_COUNT);
        else if (!json_claim(&members[key], member, &in->why))
            return false;
    }
    return true;
}

static bool read_object(reading *in, const record *source, pair_input *pair) {
    const cJSON *members[PAIR_KEY_COUNT] = {0};
    const cJSON *object = json_parse(source, in->memory, &in->why);
    if (object && object->type != cJSON_Object)
        return json_expected(object, "a pair, {\"a\":SHAPE,\"b\":SHAPE}", &in->why);
    if (!object || !sort_members(in, object, members)) {
        pair->id = json_salvage_id(source, in->memory);
        return false;
    }
    if (!json_read_id(members[PAIR_ID], in->memory, &pair->id, &in->why))
        return problem_in_key(&in->why, "id");
    if (!members[PAIR_A] && !members[PAIR_B])
        return problem_set(&in->why,
                           "a pair needs the keys \"a\" and \"b\"; `collide scene` takes single shapes");
    pair->object = object;
    pair->scene = members[PAIR_A] ? NULL : json_member(object, "scene");
    for (size_t side = pair->scene != NULL; side < 2; side++) {
        if (!shape_read_json(in, members[side], &pair->shapes[side]))
            return problem_in_key(&in->why, pair_sides[side]);
        pair->lines_down[side] = json_lines_down(members[side]);
    }
    pair->expect = members[PAIR_EXPECT];
    pair->tolerance = members[PAIR_TOLERANCE];
    return true;
}

static bool read_line(reading *in, slice line, pair_input *pair) {
    slice words[4], rest = line;
    size_t count = 0;
    while (count < COUNT_OF(words) && line_next_word(&rest, &words[count]))
        count++;

    /* A shape in the place of the id is a mistake, and so is an id with one shape. */
    bool has_id = count > 2 ? !shape_starts_with_type(words[0])
                            : count == 2 && !memchr(words[0].start, ':', slice_length(words[0])) &&
                                  shape_starts_with_type(words[1]);
    if (has_id && count <= 3 && !line_read_id(in, words[0], &pair->id))
        return false;
    if (count != 2 + (size_t)has_id)
        return problem_set(&in->why, "expected two shapes, as in `[ID] A B` or a JSON object, found \"%s\"",
                           excerpt_of(line).text);
    for (size_t side = 0; side < 2; side++)
        if (!shape_read_word(in, words[has_id + side], &pair->shapes[side]))
            return problem_in_key(&in->why, pair_sides[side]);
    return true;
}

bool pair_read(reading *in, const record *source, pair_input *pair) {
    in->where = source->where;
    pair->id = (ident){0};
    pair->expect = pair->tolerance = pair->scene = pair->object = NULL;
    pair->lines_down[0] = pair->lines_down[1] = 0;
    if (source->kind == RECORD_JSON)
        return read_object(in, source, pair);
    if (source->kind == RECORD_TEXT)
        return read_line(in, source->text, pair);
    return record_refuse(source, &in->why);
}

collide_shape *pair_build_side(reading *in, const pair_input *pair, size_t side, collide_storage *storage) {
    collide_shape *shape = build_shape(in, &pair->shapes[side], storage);
    if (!shape) {
        in->why.lines_down = pair->lines_down[side];
        problem_in_key(&in->why, pair_sides[side]);
    }
    return shape;
}

bool pair_test(reading *in, const pair_input *pair, const collide_query *query, collide_result *result) {
    if (pair->scene)
        return problem_set(
            &in->why, "this is a cast, with \"scene\" in the place of \"a\"; `collide check` reads those");
    collide_storage storage[2];
    collide_shape *a = pair_build_side(in, pair, 0, &storage[0]);
    collide_shape *b = a ? pair_build_side(in, pair, 1, &storage[1]) : NULL;
    collide_status status = b ? collide_test(a, b, query, result) : COLLIDE_INVALID;
    if (b && status != COLLIDE_OK)
        problem_set(&in->why, "%s", collide_status_text(status));
    collide_shape_free(a);
    collide_shape_free(b);
    return status == COLLIDE_OK;
}
