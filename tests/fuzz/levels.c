/* Level files, with their cells as objects and as solids in each form. */
#include "formats/formats.h"
#include "fuzz/targets.h"

/* Stands for any tests: the keys choose the sides. */
static unsigned sides_by_keys(scene_source *source, const scene_item *probe, const char *const *only) {
    (void)source;
    const cJSON *gid = item_value(probe, "gid"), *name = item_value(probe, "class");
    if (only || !cJSON_IsNumber(gid) || !cJSON_IsString(name))
        return BOTH_SIDES;
    return ((unsigned)gid->valuedouble + (unsigned char)name->valuestring[0]) % 4;
}

static void read_level(slice bytes, bool tiles, source_request wants) {
    static const source_loader tester = {.sides = sides_by_keys};
    arena memory = {0};
    report log = {0};
    scene_source scene = {.in = {.memory = &memory, .log = &log, .options.tiles = tiles},
                          .wants = wants,
                          .loader = wants.tested ? &tester : NULL};
    record_reader *reader = records_open_bytes("input", bytes, (record_request){0});
    for (record next; records_next(reader, &next);)
        formats_read_record(&scene, &next);
    for (const scene_item *item = scene.first; item; item = item->next) {
        promise(item->shape || item->awaits_report || log.errors > 0,
                "an object without a shape is reported");
        promise(!item->tile_layer || (tiles && item->input.id.text),
                "cells come only on request, and have ids");
        promise(!item->is_layer || (!tiles && item->input.id.text && item->sides),
                "a solid has a name and a side");
    }
    source_free(&scene);
    records_close(reader);
    buffer_free(&log.messages);
    arena_free(&memory);
}

static void fuzz_level(slice bytes) {
    text_list cell = {(const char *[]){"cell"}, 1}, tile = {(const char *[]){"tile"}, 1};
    read_level(bytes, true, (source_request){0});
    read_level(bytes, false, (source_request){.form = LAYER_PIECES, .edge = true});
    read_level(bytes, false, (source_request){.tested = BOTH_SIDES, .split_keys = tile});
    read_level(bytes, false, (source_request){.tested = BOTH_SIDES, .compared_keys = cell});
}

/* The three differ only in their seeds. */

FUZZ_TARGET(tiles) {
    fuzz_level(bytes);
}

FUZZ_TARGET(tmx) {
    fuzz_level(bytes);
}

FUZZ_TARGET(ldtk) {
    fuzz_level(bytes);
}
