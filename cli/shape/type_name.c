#include "shape/type_name.h"

static const char *likely_type(slice name) {
    suggestion search = suggestion_for(name);
    for (size_t i = 0; i < SHAPE_TYPE_COUNT; i++)
        suggestion_offer(&search, shape_types[i].name.text);
    return suggestion_likely(&search);
}

const shape_type *shape_type_read(slice name, problem *why) {
    word wanted = word_of(name);
    const shape_type *type = shape_type_named(&wanted);
    if (type)
        return type;
    const char *meant = likely_type(name);
    if (meant)
        problem_set(why, "unknown type \"%s\"; the nearest known one is \"%s\"", excerpt_of(name).text,
                    meant);
    else
        problem_set(why, "unknown type \"%s\"; `collide --help` lists the types", excerpt_of(name).text);
    return NULL;
}

bool shape_type_is_label(const cJSON *type) {
    static const word other_shapes[] = {{"triangle"},  {"square"},   {"oval"},    {"diamond"}, {"rhombus"},
                                        {"trapezoid"}, {"pentagon"}, {"hexagon"}, {"octagon"}, {"star"},
                                        {"disc"},      {"disk"},     {"ring"},    {"pill"},    {"curve"}};
    /* A letter or two from a type, but on every web page. */
    static const word of_pages[] = {{"link"}, {"section"}};
    if (!cJSON_IsString(type))
        return false;
    word name = word_of(slice_of(type->valuestring));
    return word_is_among(of_pages, COUNT_OF(of_pages), &name) ||
           (!word_is_among(other_shapes, COUNT_OF(other_shapes), &name) &&
            !likely_type(slice_of(type->valuestring)));
}

bool shape_refuse_count(const shape_type *type, size_t found, problem *why) {
    buffer usage = {0};
    shape_type_write_form(&usage, type);
    problem_set(why, "expected %s, found %zu number%s", buffer_text(&usage), found, found == 1 ? "" : "s");
    buffer_free(&usage);
    return false;
}
