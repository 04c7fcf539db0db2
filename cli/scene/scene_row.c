#include "scene/scene_row.h"

void scene_row_start(row *line, const options *given) {
    row_start(line, 2);
    row_add(line, "a", (ident){0});
    row_add(line, "b", (ident){0});
    for (size_t i = 0; i < given->kept_names.count; i++)
        row_add(line, given->kept_names.items[i], (ident){0});
}

void scene_row_name(row *line, size_t side, const scene_set *set, size_t index) {
    if (index == COLLIDE_NO_SHAPE)
        return;
    line->ids[side].id = scene_set_name(set, index, &line->positions[side]);
    const uint32_t *kept = scene_set_values(set, index) + set->keys->columns.kept;
    for (size_t i = 2 + side; i < line->count; i += 2)
        line->ids[i].id = scene_keys_value(set->keys, *kept++);
}

void scene_row_name_item(row *line, scene_keys *keys, const scene_item *item, ident id) {
    line->ids[1].id = id_or_position(id, item->position, &line->positions[1]);
    key_watch *kept = keys->watches + keys->columns.kept;
    for (size_t i = 3; i < line->count && item->shape; i += 2, kept++)
        line->ids[i].id = key_value(item, kept->key, &kept->scratch);
}

void scene_row_print_header(const options *given) {
    row line;
    scene_row_start(&line, given);
    row_print_header(&line, given);
}
