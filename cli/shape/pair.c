#include "shape/pair.h"

#include "shape/line.h"
#include "shape/shape_keys.h"
#include "shape/shape_wkt.h"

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
        shape_settle_keys(in->memory, &pair->shapes[side]);
        pair->lines_down[side] = json_lines_down(members[side]);
    }
    pair->expect = members[PAIR_EXPECT];
    pair->tolerance = members[PAIR_TOLERANCE];
    return true;
}

typedef struct line_words {
    slice items[4];
    size_t count;
} line_words;

/* Only the types of version 1.0.0 count, so that its files may go on using ids such as `path:7`. */
static bool is_no_id(slice text) {
    const shape_type *type = is_letter(*text.start) ? shape_type_at_start(text) : NULL;
    return type && type->kind <= COLLIDE_PARABOLA;
}

static bool may_be_shape(slice text) {
    while (text.start < text.end && *text.start != ':' && *text.start != ',' && !is_blank(*text.start))
        text.start++;
    return text.start < text.end;
}

static bool read_words(reading *in, slice line, const line_words *cut, pair_input *pair) {
    const slice *words = cut->items;
    size_t count = cut->count;

    /* A shape in the place of the id is a mistake, and so is an id with one shape. */
    bool has_id = count > 2 ? !is_no_id(words[0])
                            : count == 2 && !may_be_shape(words[0]) && shape_starts_with_type(words[1]);
    pair->id = (ident){0};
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

/* Takes each WKT as one word, blanks and all. False if the line has none. */
static bool cut_around_wkt(slice rest, line_words *cut) {
    bool has_wkt = false;
    for (cut->count = 0; cut->count < COUNT_OF(cut->items); cut->count++) {
        rest = slice_trim(rest);
        const char *end = wkt_end(rest);
        has_wkt |= end != NULL;
        if (end) {
            cut->items[cut->count] = (slice){rest.start, end};
            rest.start = end;
        } else if (!line_next_word(&rest, &cut->items[cut->count])) {
            break;
        }
    }
    return has_wkt;
}

/* WKT is looked for only in a line that does not read without it, so an id such as `point(3)` stays an id. */
static bool read_line(reading *in, slice line, pair_input *pair) {
    line_words cut;
    slice rest = line;
    for (cut.count = 0; cut.count < COUNT_OF(cut.items) && line_next_word(&rest, &cut.items[cut.count]);)
        cut.count++;
    return read_words(in, line, &cut, pair) ||
           (cut_around_wkt(line, &cut) && read_words(in, line, &cut, pair));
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
