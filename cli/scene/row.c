#include "scene/row.h"

#include "output/columns.h"
#include "run/measure.h"

void row_start(row *line, const options *given) {
    line->ids[0] = (answer_id){"a", {0}};
    line->ids[1] = (answer_id){"b", {0}};
    for (size_t i = 0; i < given->kept_names.count; i++)
        line->ids[2 + i] = (answer_id){given->kept_names.items[i], {0}};
    line->count = 2 + given->kept_names.count;
}

void row_name(row *line, size_t side, const scene_set *set, size_t index) {
    if (index == COLLIDE_NO_SHAPE)
        return;
    line->ids[side].id = scene_set_name(set, index, &line->rooms[side]);
    const uint32_t *kept = scene_set_row(set, index) + set->keys->columns.kept;
    for (size_t i = 2 + side; i < line->count; i += 2)
        line->ids[i].id = scene_keys_value(set->keys, *kept++);
}

void row_name_item(row *line, size_t side, scene_keys *keys, const scene_item *item, ident id) {
    line->ids[side].id = id_or_position(id, item->position, &line->rooms[side]);
    key_watch *kept = keys->watches + keys->columns.kept;
    for (size_t i = 2 + side; i < line->count && item->shape; i += 2, kept++)
        line->ids[i].id = key_value(item, kept->key, &kept->scratch);
}

void row_write(const row *line, const options *given, place where, const collide_result *result, piece *p) {
    warn_of_omitted(&p->log, where, line->ids, 2, result);
    answer_write(&p->out, &given->style, line->ids, line->count, result);
}

void row_print_header(const options *given) {
    row line;
    row_start(&line, given);
    if (options_print_answers(given))
        columns_print_header(&given->style, line.ids, line.count);
}
