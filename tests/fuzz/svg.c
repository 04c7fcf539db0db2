/* The SVG reader. Every item is a shape with its keys, or a refusal that is reported. */
#include "formats/svg/svg.h"
#include "fuzz/targets.h"

static void read_drawing(slice bytes, bool is_cut) {
    arena memory = {0};
    report log = {0};
    scene_source scene = {.in = {.memory = &memory, .log = &log, .options.cut = is_cut}};
    const xml_element *root = xml_parse(bytes, &memory, &scene.in.why);
    if (root)
        format_read_svg(&scene, root);
    size_t items = 0;
    for (const scene_item *item = scene.first; item; item = item->next, items++) {
        promise(item->shape || (item->why && item->why->cause[0] && log.errors > 0),
                "an element without a shape is reported");
        promise(!item->shape || item_value(item, "fill"), "a shape has its keys");
    }
    promise(items <= scene.objects, "no object is two items");
    source_free(&scene);
    buffer_free(&log.messages);
    arena_free(&memory);
}

FUZZ_TARGET(svg) {
    read_drawing(bytes, false);
    read_drawing(bytes, true);
}
