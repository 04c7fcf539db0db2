/* `collide shapes`: any scene as JSON Lines that read back as the same scene, with the same keys. */
#include "commands/commands.h"
#include "output/json_out.h"
#include "output/shape_out.h"
#include "scene/loader.h"

static void write_member(buffer *out, const char *before, const cJSON *member) {
    buffer_add_text(out, before);
    json_write_string(out, member->string);
    buffer_add_char(out, ':');
    json_write_value(out, member);
}

/* A key stands beside the shape's own, unless it would be taken for one: then it goes under "properties". */
static void write_keys(buffer *out, const shape_input *shape) {
    buffer nested = {0};
    for (const cJSON *member = shape->keys ? shape->keys->child : NULL; member; member = member->next) {
        const char *key = member->string;
        if (shape_key_is_taken(shape, key) || cJSON_GetObjectItemCaseSensitive(shape->keys, key) != member)
            write_member(&nested, nested.length ? "," : ",\"properties\":{", member);
        else
            write_member(out, ",", member);
    }
    if (nested.length > 0)
        buffer_printf(out, "%s}", buffer_text(&nested));
    buffer_free(&nested);
}

static void write_unless_there(buffer *out, const shape_input *shape, const char *key, const char *text) {
    if (text && !json_member(shape->keys, key)) {
        buffer_printf(out, ",\"%s\":", key);
        json_write_string(out, text);
    }
}

static void write_space(buffer *out, const shape_input *shape) {
    static const char *const systems[] = {
        [SPACE_GEOJSON] = "GeoJSON", [SPACE_UNNAMED] = "GeoJSON", [SPACE_GLOBE] = "EPSG:4326"};
    const space *where = shape->space;
    const char *system = where->kind == SPACE_PROJECTED ? where->system.text : systems[where->kind];
    if (system) {
        buffer_add_text(out, ",\"crs\":");
        json_write_string(out, system);
    }
    write_unless_there(out, shape, "unit", where->kind == SPACE_MILLIMETRES ? "mm" : NULL);
    write_unless_there(out, shape, "world_id", json_member(shape->keys, "image_id") ? NULL : where->world);
}

/* A position is written as an id, so that it survives a filter. */
static void write_items(void *context, scene_item *items, piece *p) {
    const loading *load = context;
    for (const scene_item *item = items; item; item = item->next) {
        if (!item->sides)
            continue;
        shape_input shape = load->given->prints_repaired && load->given->reading.repair
                                ? shape_as_repaired(&p->memory, &item->input)
                                : item->input;
        position_text spelt;
        shape.space = load->given->lonlat && !shape.space ? &space_of_globe : shape.space;
        buffer_add_char(&p->out, '{');
        shape_write_members(&p->out, &shape);
        buffer_add_text(&p->out, ",\"id\":");
        json_write_id(&p->out, id_or_position(item->name, item->position, &spelt));
        if (item->part > 0)
            buffer_printf(&p->out, ",\"part\":%zu", item->part);
        else if (shape.part)
            write_member(&p->out, ",", shape.part);
        write_keys(&p->out, &shape);
        if (shape.space)
            write_space(&p->out, &shape);
        buffer_add_text(&p->out, "}\n");
        p->hits++;
    }
}

exit_status command_shapes(const options *given) {
    selection choice = {.given = given};
    loading load = {.given = given,
                    .choice = &choice,
                    .sides = SIDE_A,
                    .form = LAYER_DESCRIBED,
                    .keeps_order = true,
                    .context = &load,
                    .take = write_items};
    tally total = load_operands(&load, given->operands);
    report log = {0};
    selection_check(&choice, BOTH_SIDES, &log);
    selection_free(&choice);
    total.errors += report_close(&log);
    return run_conclude(given, NULL, false, total);
}
