#include "scene/item_out.h"

#include "output/json_out.h"
#include "output/shape_out.h"
#include "shape/read.h"

static void write_member(buffer *out, const char *before, const cJSON *member, const char *after) {
    buffer_add_text(out, before);
    json_write_string(out, member->string);
    buffer_add_char(out, ':');
    json_write_value(out, member);
    buffer_add_text(out, after);
}

static bool would_clash(const shape_input *shape, const cJSON *member) {
    const char *key = member->string;
    return shape_key_is_taken(shape->spec.kind, key) || names_equal(key, "part") ||
           names_equal(key, "properties") || cJSON_GetObjectItemCaseSensitive(shape->keys, key) != member;
}

/* A key stands beside the shape's own, unless it would be taken for one: then it goes under "properties". */
void item_write_keys(buffer *out, const scene_item *item, bool is_joined, const char *after) {
    if (item->input.part && !is_joined && item->part == 0)
        write_member(out, ",", item->input.part, after);
    buffer nested = {0};
    for (const cJSON *member = item->input.keys ? item->input.keys->child : NULL; member;
         member = member->next)
        if (would_clash(&item->input, member) || (is_joined && names_equal(member->string, "parts")))
            write_member(&nested, nested.length ? "," : ",\"properties\":{", member, "");
        else
            write_member(out, ",", member, after);
    if (nested.length > 0)
        buffer_printf(out, "%s}%s", buffer_text(&nested), after);
    buffer_free(&nested);
}

void item_write(buffer *out, const scene_item *item, ident name) {
    buffer_add_char(out, '{');
    shape_write_members(out, &item->input);
    buffer_add_text(out, ",\"id\":");
    json_write_id(out, name);
    if (item->part > 0)
        buffer_printf(out, ",\"part\":%zu", item->part);
    item_write_keys(out, item, false, "");
    buffer_add_text(out, "}\n");
}
