/* The short form, WKT, path data and the scene formats. Whatever they read must print as JSON that reads back
 * the same. */
#include "fuzz/reading.h"
#include "output/output.h"

static const char *shape_text(task *in, const shape_input *shape) {
    buffer out = {.memory = in->memory};
    buffer_add_char(&out, '{');
    shape_write_members(&out, shape);
    if (shape->id.text) {
        buffer_add_text(&out, ",\"id\":");
        json_write_id(&out, shape->id);
    }
    buffer_add_char(&out, '}');
    return buffer_text(&out);
}

static void check_round_trip(task *in, const scene_item *item) {
    const char *const first = shape_text(in, &item->input);
    TRY (in) {
        shape_input again;
        shape_read_text(in, NULL, slice_of(first), &again);
        promise(strcmp(first, shape_text(in, &again)) == 0, "a printed shape reads back the same");
    } else {
        break_promise("a printed shape can be read");
    }
}

FUZZ_TARGET(text) {
    static trial run;
    trial_start(&run);
    run.given.as = &shape_types[COLLIDE_RECT];
    TRY (&run.in) {
        scene_item item;
        shape_read_text(&run.in, NULL, bytes, &item.input);
        build_shape(&run.in, NULL, &item.input, BUILD_NAMES_KEYS);
        check_round_trip(&run.in, &item);
    } else {
        promise(run.in.why.cause[0] != '\0', "a refusal has a cause");
    }
    trial_end(&run);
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

static void fuzz_format(slice bytes) {
    trial run;
    trial_start(&run);
    run.given.segmentation = slice_length(bytes) % 2;
    trial_load(&run, bytes, (source_request){.form = LAYER_DESCRIBED}, SIDE_A, check_round_trip);
    trial_end(&run);
}

/* The two differ only in their seeds. */

void fuzz_tiled(slice bytes) {
    fuzz_format(bytes);
}

FUZZ_TARGET(coco) {
    fuzz_format(bytes);
}
