/* Level files, read with their cells and without. */
#include "formats/formats.h"
#include "fuzz/targets.h"

static size_t count_objects(slice bytes, bool tiles) {
    arena memory = {0};
    report log = {0};
    scene_source scene = {.in = {.memory = &memory, .log = &log, .options.tiles = tiles}};
    record_reader *reader = records_open_bytes("input", bytes, (record_request){0});
    for (record next; records_next(reader, &next);)
        formats_read_record(&scene, &next);
    for (const scene_item *item = scene.first; item; item = item->next) {
        promise(item->shape || item->awaits_report || log.errors > 0,
                "an object without a shape is reported");
        promise(!item->tile_layer || (tiles && item->input.id.text),
                "cells come only on request, and have ids");
    }
    source_free(&scene);
    records_close(reader);
    buffer_free(&log.messages);
    arena_free(&memory);
    return scene.objects;
}

static void fuzz_level(slice bytes) {
    promise(count_objects(bytes, true) >= count_objects(bytes, false), "asking for cells loses no object");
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
