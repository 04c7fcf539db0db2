/* `collide shapes`: any scene as JSON Lines that read back as the same scene. */
#include "commands/commands.h"
#include "input/shape_keys.h"
#include "output/json_out.h"
#include "output/shape_out.h"
#include "scene/scene_feed.h"

static void write_member(buffer *out, const char *before, const cJSON *member) {
    buffer_add_text(out, before);
    json_write_string(out, member->string);
    buffer_add_char(out, ':');
    json_write_value(out, member);
}

static bool would_clash(const scene_item *item, const char *key) {
    return shape_key_is_known(key) || names_equal(key, "part") || names_equal(key, "properties") ||
           json_member(item->input.extras, key);
}

/* A foreign key stands beside ours, unless it would be taken for one: then it goes under "properties". */
static void write_properties(buffer *out, const scene_item *item) {
    buffer nested = {0};
    for (const cJSON *member = item->properties->child; member; member = member->next)
        if (would_clash(item, member->string))
            write_member(&nested, nested.length ? "," : ",\"properties\":{", member);
        else
            write_member(out, ",", member);
    if (nested.length > 0) {
        buffer_add(out, nested.bytes, nested.length);
        buffer_add_char(out, '}');
    }
    buffer_free(&nested);
}

/* A position is written as an id, so that it survives a filter. */
static void write_shape(buffer *out, const scene_item *item) {
    position_text room;
    buffer_add_char(out, '{');
    shape_write_members(out, &item->input);
    buffer_add_text(out, ",\"id\":");
    json_write_id(out, id_or_position(item->input.id, item->position, &room));
    if (item->part > 0)
        buffer_printf(out, ",\"part\":%zu", item->part);
    for (const cJSON *member = item->input.extras ? item->input.extras->child : NULL; member;
         member = member->next)
        write_member(out, ",", member);
    if (item->properties)
        write_properties(out, item);
    buffer_add_text(out, "}\n");
}

static void write_shapes(void *context, scene_item *items, piece *p) {
    (void)context;
    for (const scene_item *item = items; item; item = item->next)
        if (item->shape) {
            write_shape(&p->out, item);
            p->hits++;
        }
}

exit_status command_shapes(const options *given) {
    tally total = scene_feed_run(&(scene_feed){NULL, NULL, write_shapes}, given->operands, given);
    return run_conclude(given, NULL, false, total);
}
