/* Collects shapes and answers, and lays out the panels of the document. */
#include "svg/document.h"

#include <errno.h>
#include <stdlib.h>

#include "output/answer.h"
#include "output/number.h"
#include "svg/panel.h"
#include "svg/replace_file.h"

enum {
    MAX_PAIRS = 1000,
    SCENE_SIDE = 960,
    PAIR_WIDTH = 640,
    PAIR_HEIGHT = 480,
    SMALL_PAIR_WIDTH = 320,
    SMALL_PAIR_HEIGHT = 260,
    MIN_COLUMNS = 3,
};

svg_picture *svg_new(bool y_up) {
    svg_picture *picture = must_allocate(1, sizeof *picture);
    picture->y_up = y_up;
    return picture;
}

void svg_free(svg_picture *picture) {
    if (!picture)
        return;
    for (size_t i = 0; i < picture->shape_count; i++)
        collide_shape_free(picture->shapes[i].built);
    arena_free(&picture->memory);
    free(picture->shapes);
    free(picture->answers);
    free(picture);
}

size_t svg_add_shape(svg_picture *picture, const collide_spec *spec, ident id, svg_role role) {
    if (picture->shape_count == picture->shape_capacity) {
        picture->shape_capacity = 2 * picture->shape_capacity + 16;
        picture->shapes = must_resize(picture->shapes, picture->shape_capacity, sizeof *picture->shapes);
    }
    collide_shape *built;
    if (collide_shape_new(spec, &built, NULL) != COLLIDE_OK)
        fatal("out of memory"); /* the shape has been built before */
    const char *unnamed = role == SVG_FIRST_SET ? "A" : "B";
    picture->shapes[picture->shape_count] = (drawn_shape){
        .built = built,
        .move = spec->move,
        .travels = spec->move.x != 0 || spec->move.y != 0 || spec->spin != 0,
        .name = id.text ? arena_text(&picture->memory, id.text, strlen(id.text)) : unnamed,
        .role = role,
    };
    return picture->shape_count++;
}

static void mark_hit(drawn_shape *shape, collide_relation relation) {
    shape->is_hit = true;
    shape->relation = relation > shape->relation ? relation : shape->relation;
}

void svg_add_answer(svg_picture *picture, size_t a, size_t b, const collide_result *result) {
    if (picture->answer_count == picture->answer_capacity) {
        picture->answer_capacity = 2 * picture->answer_capacity + 16;
        picture->answers = must_resize(picture->answers, picture->answer_capacity, sizeof *picture->answers);
    }
    drawn_answer *answer = &picture->answers[picture->answer_count++];
    *answer = (drawn_answer){a, b, *result};
    answer->result.fields &= SVG_FIELDS;
    if (result->hit) {
        mark_hit(&picture->shapes[a], result->relation);
        mark_hit(&picture->shapes[b], result->relation);
    }
    /* Only a cast gives a distance to something that is not apart. */
    if (result->relation != COLLIDE_APART && has_field(result, COLLIDE_FIELD_DISTANCE))
        picture->shapes[b].is_cut_short = true;
}

void svg_add_pair(svg_picture *picture, const collide_spec *a, ident a_id, const collide_spec *b, ident b_id,
                  const collide_result *result) {
    if (picture->pairs++ >= MAX_PAIRS)
        return;
    size_t first = svg_add_shape(picture, a, a_id, SVG_FIRST_SET);
    svg_add_answer(picture, first, svg_add_shape(picture, b, b_id, SVG_SECOND_SET), result);
}

static void write_head(buffer *out, double width, double height) {
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\">\n<style>\n%s</style>\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                  width, height, width, height, panel_style);
}

static void write_scene(buffer *out, const svg_picture *picture) {
    panel content = {picture, picture->shapes, picture->shape_count, picture->answers, picture->answer_count};
    view frame = view_of(&content, SCENE_SIDE, SCENE_SIDE, true);
    write_head(out, frame.width, frame.height);
    panel_write(out, &frame, &content);
}

static void write_caption(buffer *out, const view *frame, const svg_picture *picture, size_t pair) {
    const collide_result *result = &picture->answers[pair].result;
    collide_fields measure = has_field(result, COLLIDE_FIELD_T) ? COLLIDE_FIELD_T : COLLIDE_FIELD_DEPTH;
    answer_style style = {.precision = ANY_PRECISION, .fields = measure | COLLIDE_FIELD_DISTANCE};
    buffer_printf(out, "<text x=\"%.0f\" y=\"%.0f\">", frame->width / 2, frame->height - 6);
    if (picture->pairs > 1)
        buffer_printf(out, "%zu: ", pair + 1);
    answer_write(out, &style, NULL, 0, result);
    buffer_add_text(out, "</text>\n");
}

static void write_pairs(buffer *out, const svg_picture *picture) {
    size_t count = picture->answer_count;
    size_t width = count == 1 ? PAIR_WIDTH : SMALL_PAIR_WIDTH,
           height = count == 1 ? PAIR_HEIGHT : SMALL_PAIR_HEIGHT;
    size_t columns = count < MIN_COLUMNS ? count : MIN_COLUMNS;
    while (columns * columns < count)
        columns++;
    size_t rows = (count + columns - 1) / columns;
    write_head(out, (double)(columns * width), (double)(rows * height));
    for (size_t i = 0; i < count; i++) {
        panel content = {picture, &picture->shapes[2 * i], 2, &picture->answers[i], 1};
        view frame = view_of(&content, (double)width, (double)height, false);
        buffer_printf(out, "<svg x=\"%zu\" y=\"%zu\" width=\"%zu\" height=\"%zu\">\n", i % columns * width,
                      i / columns * height, width, height);
        buffer_add_text(out, "<rect width=\"100%\" height=\"100%\" fill=\"none\" stroke=\"#d1d5db\"/>\n");
        panel_write(out, &frame, &content);
        write_caption(out, &frame, picture, i);
        buffer_add_text(out, "</svg>\n");
    }
}

void svg_save(const svg_picture *picture, const char *path, report *log) {
    place file = {path, 0};
    if (picture->pairs > MAX_PAIRS)
        report_warning(log, file, NULL, "shows only the first %d of %zu pairs", MAX_PAIRS, picture->pairs);
    buffer out = {0};
    if (picture->pairs > 0)
        write_pairs(&out, picture);
    else
        write_scene(&out, picture);
    buffer_add_text(&out, "</svg>\n");
    if (!replace_file(path, &out))
        report_error(log, file, "cannot save the picture: %s", strerror(errno));
    buffer_free(&out);
}
