#include "shape/shape_keys.h"

#include <stdio.h>

typedef struct synonym {
    word name, meaning;
} synonym;

/* Indexed by shape_key. */
static const word common_keys[KEY_FIRST_VALUE] = {{"type"},  {"id"},   {"angle"},    {"pivot"},
                                                  {"move"},  {"spin"}, {"points"},   {"holes"},
                                                  {"parts"}, {"d"},    {"fill_rule"}};

static const synonym aliases[] = {
    {{"width"}, {"w"}}, {{"height"}, {"h"}}, {{"radius"}, {"r"}}, {{"cx"}, {"x"}}, {{"cy"}, {"y"}},
};

/* What other programs call our keys. Their units and origins differ, so they are never read as ours. */
static const synonym foreign_keys[] = {
    {{"rotation"}, {"angle"}},
    {{"rotate"}, {"angle"}},
    {{"rot"}, {"angle"}},
    {{"theta"}, {"angle"}},
    {{"degrees"}, {"angle"}},
    {{"deg"}, {"angle"}},
    {{"radians"}, {"angle"}},
    {{"heading"}, {"angle"}},
    {{"yaw"}, {"angle"}},
    {{"orientation"}, {"angle"}},
    {{"origin"}, {"pivot"}},
    {{"anchor"}, {"pivot"}},
    {{"velocity"}, {"move"}},
    {{"vel"}, {"move"}},
    {{"motion"}, {"move"}},
    {{"translation"}, {"move"}},
    {{"vx"}, {"move"}},
    {{"vy"}, {"move"}},
    {{"dx"}, {"move"}},
    {{"dy"}, {"move"}},
    {{"omega"}, {"spin"}},
    {{"vertices"}, {"points"}},
    {{"verts"}, {"points"}},
    {{"direction"}, {"dx"}},
    {{"dir"}, {"dx"}},
    {{"fill-rule"}, {"fill_rule"}},
    {{"fillrule"}, {"fill_rule"}},
};

/* These change the shape in other programs, and we have no key for them. */
static const word reshaping_keys[] = {{"scale"},   {"scalex"},  {"scaley"},
                                      {"scale_x"}, {"scale_y"}, {"transform"}};

static bool is_reshaping_key(const word *name) {
    return word_is_among(reshaping_keys, COUNT_OF(reshaping_keys), name);
}

static const word *meaning_of(const synonym *table, size_t count, const word *name) {
    for (size_t i = 0; i < count; i++)
        if (words_equal(&table[i].name, name))
            return &table[i].meaning;
    return NULL;
}

shape_key shape_key_of_geometry(collide_kind kind) {
    if (kind == COLLIDE_UNION)
        return KEY_PARTS;
    return kind == COLLIDE_PATH ? KEY_DATA : KEY_POINTS;
}

const char *shape_key_name(shape_key key) {
    return common_keys[key].text;
}

static bool kind_has_key(collide_kind kind, shape_key key) {
    return key <= KEY_SPIN || key == shape_key_of_geometry(kind) ||
           (key == KEY_HOLES && kind == COLLIDE_POLYGON) || (key == KEY_FILL_RULE && kind == COLLIDE_PATH);
}

shape_key shape_key_of(const shape_type *type, const word *name) {
    for (unsigned i = 0; i < type->count; i++)
        if (words_equal(&type->keys[i], name))
            return (shape_key)(KEY_FIRST_VALUE + i);
    shape_key last = type->count ? KEY_SPIN : KEY_FILL_RULE;
    for (shape_key key = KEY_TYPE; key <= last; key++)
        if (words_equal(&common_keys[key], name))
            return kind_has_key(type->kind, key) ? key : KEY_EXTRA;
    const word *meant = meaning_of(aliases, COUNT_OF(aliases), name);
    return meant ? shape_key_of(type, meant) : KEY_EXTRA;
}

/* The types after the parabola are left out: their keys, such as `from` and `parts`, are everyday words. */
static bool is_key_of_any_type(const word *name) {
    for (size_t i = 0; i <= COLLIDE_PARABOLA; i++)
        if (shape_key_of(&shape_types[i], name) != KEY_EXTRA)
            return true;
    return false;
}

/* The known key that `name` may have been meant as, or NULL. */
static const char *likely_meaning(const word *name) {
    const word *meant = meaning_of(foreign_keys, COUNT_OF(foreign_keys), name);
    if (meant)
        return meant->text;
    suggestion search = suggestion_for(slice_of(name->text));
    for (shape_key key = KEY_ANGLE; key <= KEY_HOLES; key++)
        suggestion_offer(&search, common_keys[key].text);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strlen(aliases[i].name.text) > 2)
            suggestion_offer(&search, aliases[i].name.text);
    return suggestion_likely(&search);
}

bool shape_key_is_known(const char *key) {
    word name = word_of_key(key);
    return is_key_of_any_type(&name) || is_reshaping_key(&name) || likely_meaning(&name);
}

bool shape_key_is_taken(collide_kind kind, const char *key) {
    word name = word_of_key(key);
    return shape_key_of(&shape_types[kind], &name) != KEY_EXTRA || shape_key_is_known(key);
}

bool shape_key_is_geometry(collide_kind kind, const char *key) {
    word name = word_of_key(key);
    shape_key own = shape_key_of(&shape_types[kind], &name);
    return own > KEY_SPIN && (own != KEY_EXTRA || is_key_of_any_type(&name));
}

static bool is_wanted(const reading *in, const cJSON *member) {
    for (size_t i = 0; i < in->options.wanted.count; i++)
        if (names_equal(in->options.wanted.items[i], member->string))
            return true;
    return false;
}

static void warn_of_misspelling(reading *in, const cJSON *member, const word *topic, const char *meant) {
    report_warning_once(in->log, place_of(in, member), topic->text,
                        "the key \"%s\" is ignored; did you mean \"%s\"?",
                        excerpt_of(slice_of(member->string)).text, meant);
}

static void warn_of_extra(reading *in, const cJSON *member, const shape_type *type) {
    static const word time_stamp = {"t"};
    word name = word_of_key(member->string);
    if (cJSON_IsNull(member) || words_equal(&name, &time_stamp) || is_wanted(in, member))
        return;
    bool is_foreign = meaning_of(foreign_keys, COUNT_OF(foreign_keys), &name) != NULL;
    if (!is_foreign && (is_key_of_any_type(&name) || is_reshaping_key(&name))) {
        report_warning_once(in->log, place_of(in, member), name.text,
                            "the key \"%s\" is ignored: the type %s has none", name.text, type->name.text);
        return;
    }
    const char *meant = likely_meaning(&name);
    if (meant)
        warn_of_misspelling(in, member, &name, meant);
}

void rect_warn_of_centre(reading *in, const cJSON *x) {
    if (x && x->string[0] != 'x' && names_equal(x->string, "cx"))
        report_warning_once(in->log, place_of(in, x), "rect centre",
                            "\"cx\" reads as \"x\", a rect's corner, not its centre");
}

void shape_keep_extra(reading *in, const cJSON *member, cJSON **extras, const shape_type *type) {
    warn_of_extra(in, member, type);
    if (!*extras)
        *extras = json_new_object(in->memory, NULL);
    json_append(in->memory, *extras, member);
}

void shape_warn_of_unused(reading *in, const cJSON *member, const shape_type *type) {
    word name = word_of_key(member->string);
    if (!cJSON_IsNull(member) && !names_equal(member->string, "properties") && !is_wanted(in, member))
        report_warning_once(in->log, in->where, name.text, "the key \"%s\" is ignored: the type %s has none",
                            excerpt_of(slice_of(member->string)).text, type->name.text);
}

void pair_warn_of_extra(reading *in, const cJSON *member, const word *known, size_t count) {
    word name = word_of_key(member->string), topic = {"."}; /* apart from the topics of shapes */
    memcpy(topic.text + 1, name.text, sizeof topic.text - 2);
    if (is_wanted(in, member))
        return;
    for (shape_key key = KEY_ANGLE; key <= KEY_SPIN; key++)
        if (words_equal(&common_keys[key], &name))
            report_warning_once(in->log, place_of(in, member), topic.text,
                                "the key \"%s\" is ignored: it belongs inside the shape a or b", name.text);
    suggestion search = suggestion_for(slice_of(name.text));
    for (size_t i = 0; i < count; i++)
        if (strlen(known[i].text) > 2)
            suggestion_offer(&search, known[i].text);
    if (suggestion_likely(&search))
        warn_of_misspelling(in, member, &topic, search.name);
}
