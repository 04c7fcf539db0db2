#include "scene/item_out.h"

#include "input/shape_keys.h"
#include "output/json_out.h"
#include "output/shape_out.h"

static void write_member(buffer *out, const char *before, const cJSON *member, const char *after) {
    buffer_add_text(out, before);
    json_write_string(out, member->string);
    buffer_add_char(out, ':');
    json_write_value(out, member);
    buffer_add_text(out, after);
}

static bool would_clash(const scene_item *item, collide_kind kind, const char *key) {
    return shape_key_is_taken(kind, key) || names_equal(key, "part") || names_equal(key, "properties") ||
           json_member(item->input.extras, key);
}

/* A foreign key stands beside ours, unless it would be taken for one: then it goes under "properties". */
void item_write_keys(buffer *out, const scene_item *item, bool is_joined, const char *after) {
    for (const cJSON *member = item->input.extras ? item->input.extras->child : NULL; member;
         member = member->next) {
        const char *key = member->string;
        bool is_replaced = is_joined && (names_equal(key, "part") || names_equal(key, "parts"));
        if (!is_replaced)
            write_member(out, ",", member, after);
    }
    buffer nested = {0};
    for (const cJSON *member = item->properties ? item->properties->child : NULL; member;
         member = member->next)
        if (would_clash(item, item->input.spec.kind, member->string) ||
            (is_joined && names_equal(member->string, "parts")))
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
