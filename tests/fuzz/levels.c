/* Level files, with their cells as objects and as solids in each form. */
#include "fuzz/reading.h"

static void check_solid(task *in, const scene_item *item) {
    promise(!item->tile_layer || in->given->tiles, "cells come only on request");
    promise(!item->is_layer || !item->input.space || item->input.space->kind != SPACE_LEVEL ||
                (!in->given->tiles && item->input.id.text),
            "a solid has a name");
}

/* With `key`, tests on it choose the sides. */
static void read_level(slice bytes, bool tiles, source_request wants, const char *key) {
    key_use uses[] = {{"-a", key, SIDE_A, false, IS_UNEQUAL, "1", 1, 0},
                      {"-b", "gid", SIDE_B, false, IS_MORE, "1", 1, 1},
                      {"--keep", "tile", BOTH_SIDES, true, NO_COMPARISON, NULL, NAN, 2}};
    trial run;
    trial_start(&run);
    run.given.tiles = tiles;
    run.given.uses.items = uses;
    run.given.uses.count = key ? COUNT_OF(uses) : 0;
    run.given.has_tests[0] = run.given.has_tests[1] = key != NULL;
    trial_load(&run, bytes, wants, BOTH_SIDES, check_solid);
    trial_end(&run);
}

static void fuzz_level(slice bytes) {
    read_level(bytes, true, (source_request){0}, NULL);
    read_level(bytes, false, (source_request){.form = LAYER_PIECES, .edge = true}, NULL);
    read_level(bytes, false, (source_request){0}, "class");
    read_level(bytes, false, (source_request){0}, "cell");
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
