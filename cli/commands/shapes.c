/* `collide shapes`: any scene as JSON Lines that read back as the same shapes, with the same keys. */
#include "commands/commands.h"

static void write_member(buffer *out, const char *before, const cJSON *member) {
    buffer_add_text(out, before);
    json_write_string(out, member->string);
    buffer_add_char(out, ':');
    json_write_value(out, member);
}

/* A key stands beside the shape's own, unless it would be taken for one: then it goes under "properties". */
static void write_keys(task *in, const shape_input *shape) {
    buffer nested = {.memory = in->memory};
    FOR_EACH (key, shape->keys)
        if (shape_key_is_taken(shape, key->string) ||
            cJSON_GetObjectItemCaseSensitive(shape->keys, key->string) != key)
            write_member(&nested, nested.length ? "," : ",\"properties\":{", key);
        else
            write_member(&in->out, ",", key);
    if (nested.length > 0)
        buffer_printf(&in->out, "%s}", buffer_text(&nested));
}

static void write_unless_there(buffer *out, const cJSON *keys, const char *key, ident value) {
    if (value.text && !json_member(keys, key)) {
        buffer_printf(out, ",\"%s\":", key);
        json_write_id(out, value);
    }
}

static void write_space(buffer *out, const cJSON *keys, const space *where) {
    static const char *const systems[] = {
        [SPACE_GEOJSON] = "GeoJSON", [SPACE_UNNAMED] = "GeoJSON", [SPACE_GLOBE] = "EPSG:4326"};
    write_unless_there(
        out, NULL, "crs",
        (ident){where->kind == SPACE_PROJECTED ? where->system.text : systems[where->kind], false});
    write_unless_there(out, keys, "unit", (ident){where->kind == SPACE_MILLIMETRES ? "mm" : NULL, false});
    write_unless_there(out, keys, "world_id",
                       (ident){json_member(keys, "image_id") ? NULL : where->world, false});
}

/* A position is written as an id, so that it survives a filter. */
static void write_items(loader *load, task *in, scene_item *items) {
    (void)load;
    for (const scene_item *item = items; item; item = item->next) {
        if (!item->sides)
            continue;
        shape_input shape = in->given->prints_repaired && in->given->repair
                                ? shape_as_repaired(in, &item->input)
                                : item->input;
        buffer_add_char(&in->out, '{');
        shape_write_members(&in->out, &shape);
        buffer_add_text(&in->out, ",\"id\":");
        json_write_id(&in->out, id_or_position(in->memory, item->name, item->position));
        if (item->part > 0)
            buffer_printf(&in->out, ",\"part\":%zu", item->part);
        else if (shape.part)
            write_member(&in->out, ",", shape.part);
        write_keys(in, &shape);
        write_unless_there(&in->out, shape.keys, "tile_layer", (ident){item->is_layer ? "true" : NULL, true});
        if (shape.space || in->given->lonlat)
            write_space(&in->out, shape.keys, shape.space ? shape.space : &space_of_globe);
        buffer_add_text(&in->out, "}\n");
        in->hits++;
    }
}

bool command_shapes(task *top) {
    loader load = {
        {selection_new(top), .form = LAYER_DESCRIBED}, top, .keeps_order = true, .take = write_items};
    load_operands(&load, SIDE_A, top->given->operands);
    return selection_check(top, load.wants.choice, BOTH_SIDES);
}
