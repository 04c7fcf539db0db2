/* Hands the members of a set to a picture. */
#include "scene/scene_set.h"

/* A level's ids are bare numbers, so the label adds the object's name. */
static size_t draw_member(const scene_set *set, size_t index, canvas *picture, const char *usual_layer) {
    const uint32_t *values = scene_set_values(set, index) + set->keys->columns.drawn;
    position_text spelt;
    ident id = scene_set_name(set, index, &spelt), name = scene_keys_value(set->keys, values[0]),
          layer = scene_keys_value(set->keys, values[1]);
    buffer label = {0};
    buffer_add_text(&label, id.text);
    if (name.text && !name.is_number && name.text[0] && strcmp(name.text, id.text) != 0)
        buffer_printf(&label, " %s", name.text);
    size_t number = picture_add_shape(picture, set->shapes[index], buffer_text(&label),
                                      layer.text ? layer.text : usual_layer);
    buffer_free(&label);
    return number;
}

/* Whether `other` has the same shape. Both sets are in input order, so the search goes on from *at, and ends
 * on that shape. */
static bool find_twin(const set_member *member, const scene_set *other, size_t *at) {
    if (!other || member->has_own_part)
        return false;
    const set_member *members = other->members;
    while (*at < other->count && (members[*at].has_own_part || members[*at].position < member->position))
        ++*at;
    return *at < other->count && members[*at].position == member->position &&
           members[*at].union_of == member->union_of;
}

void scene_set_draw(scene_set *set, const scene_set *earlier, canvas *picture, const char *layer) {
    if (!picture)
        return;
    set->drawn = must_allocate(set->count, sizeof *set->drawn);
    for (size_t i = 0, twin = 0; i < set->count; i++)
        set->drawn[i] = find_twin(&set->members[i], earlier, &twin) ? earlier->drawn[twin++]
                                                                    : draw_member(set, i, picture, layer);
}
