/* The SVG reader. Every item is a shape with its keys, or a refusal that is reported. */
#include "fuzz/reading.h"

static void check_element(task *in, const scene_item *item) {
    (void)in;
    promise(!item->input.space || item->input.space->kind != SPACE_DRAWING || item_value(item, "fill"),
            "a shape has its keys");
}

FUZZ_TARGET(svg) {
    for (int is_cut = 0; is_cut < 2; is_cut++) {
        trial run;
        trial_start(&run);
        run.given.cut = is_cut;
        trial_load(&run, bytes, (source_request){0}, SIDE_A, check_element);
        trial_end(&run);
    }
}
