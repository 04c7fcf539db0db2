/* The short form, WKT, path data and the scene formats. Whatever they read must print as JSON that reads back
 * the same. */
#include "formats/formats.h"
#include "fuzz/targets.h"
#include "output/json_out.h"
#include "output/shape_out.h"

static void write_shape(buffer *out, const shape_input *shape) {
    buffer_add_char(out, '{');
    shape_write_members(out, shape);
    if (shape->id.text) {
        buffer_add_text(out, ",\"id\":");
        json_write_id(out, shape->id);
    }
    buffer_add_char(out, '}');
}

static void check_round_trip(reading *in, const shape_input *shape) {
    buffer first = {0}, second = {0};
    shape_input again;
    write_shape(&first, shape);
    promise(shape_read_text(in, slice_of(buffer_text(&first)), &again), "a printed shape can be read");
    write_shape(&second, &again);
    promise(strcmp(buffer_text(&first), buffer_text(&second)) == 0, "a printed shape reads back the same");
    buffer_free(&first);
    buffer_free(&second);
}

FUZZ_TARGET(text) {
    arena memory = {0};
    report log = {0};
    reading in = {.memory = &memory, .log = &log, .options.as = &shape_types[COLLIDE_RECT]};
    shape_input shape;
    collide_shape *built = shape_read_text(&in, bytes, &shape) ? build_shape(&in, &shape, NULL) : NULL;
    if (built)
        check_round_trip(&in, &shape);
    else
        promise(in.why.cause[0] != '\0', "a refusal has a cause");
    collide_shape_free(built);
    buffer_free(&log.messages);
    arena_free(&memory);
}

FUZZ_TARGET(path) {
    collide_path path, again;
    collide_error error;
    if (collide_path_parse(bytes.start, slice_length(bytes), &path, &error) != COLLIDE_OK) {
        promise(path.count == 0 && strstr(error.message, "at character"), "a refusal names its place");
        return;
    }
    buffer first = {0}, second = {0};
    path_write(&first, &path, EXACT_DECIMALS, ',');
    promise(collide_path_parse(first.bytes, first.length, &again, NULL) == COLLIDE_OK,
            "a printed path can be read");
    path_write(&second, &again, EXACT_DECIMALS, ',');
    promise(strcmp(buffer_text(&first), buffer_text(&second)) == 0, "a printed path reads back the same");
    buffer_free(&first);
    buffer_free(&second);
    collide_path_free(&path);
    collide_path_free(&again);
}

/* Each record goes to the format's own reader, and then to whichever reader recognises it. */
static void fuzz_format(slice bytes, void (*read)(scene_source *source, const cJSON *object)) {
    arena memory = {0};
    report log = {0};
    scene_source scene = {
        .in = {.memory = &memory, .log = &log, .options.segmentation = slice_length(bytes) % 2}};
    record_reader *reader = records_open_bytes("input", bytes, (record_request){0});
    for (record next; records_next(reader, &next);) {
        const cJSON *tree = next.kind == RECORD_JSON ? record_tree(&next, &memory, &scene.in.why) : NULL;
        if (cJSON_IsObject(tree))
            read(&scene, tree);
        formats_read_record(&scene, &next);
    }
    for (const scene_item *item = scene.first; item; item = item->next) {
        if (item->awaits_report)
            item_report_position(&log, item);
        promise(item->shape || (item->why && log.errors > 0), "an object without a shape is reported");
        if (item->shape)
            check_round_trip(&scene.in, &item->input);
    }
    source_free(&scene);
    records_close(reader);
    buffer_free(&log.messages);
    arena_free(&memory);
}

void fuzz_tiled(slice bytes) {
    fuzz_format(bytes, format_read_tiled);
}

FUZZ_TARGET(coco) {
    fuzz_format(bytes, format_read_coco);
}
