/* Lays out the panels of a picture over its legend. A panel is its shapes, the answers, arrows and labels. */
#include "picture/picture.h"

#include <errno.h>
#include <math.h>

#include "base/fields.h"
#include "picture/arrows.h"
#include "picture/element.h"
#include "picture/labels.h"
#include "picture/marks.h"
#include "picture/markup.h"
#include "picture/replace_file.h"
#include "picture/style.h"

enum {
    SCENE_SIDE = 960,
    PAIR_WIDTH = 640,
    PAIR_HEIGHT = 480,
    SMALL_PAIR_WIDTH = 320,
    SMALL_PAIR_HEIGHT = 260,
    CAPTION_RISE = 6,
    MIN_COLUMNS = 3,
};

typedef struct document {
    const canvas *picture;
    buffer body;
    double width, height;
    size_t unmarked; /* answers whose extent the library could not tell */
} document;

/* A trail is straight, so a shape whose centre swings round a pivot gets none. */
static void write_shape(buffer *out, const view *frame, const drawn_shape *shape) {
    element_write(out, frame, shape, 0, shape->is_cut_short ? "ghost" : NULL);
    if (!shape->moves)
        return;
    element_write(out, frame, shape, 1, "ghost");
    collide_vec from = view_pixel(frame, centre_of(bounds_at(shape, 0))),
                half = view_pixel(frame, centre_of(bounds_at(shape, 0.5))),
                to = view_pixel(frame, centre_of(bounds_at(shape, 1)));
    if (hypot(from.x + to.x - 2 * half.x, from.y + to.y - 2 * half.y) < 1)
        element_write_line(out, frame, from, to, (look){"trail", style_layer_class(shape->layer), NULL});
}

static void write_panel(document *page, const view *frame, const panel *content) {
    for (size_t i = 0; i < content->shape_count; i++)
        write_shape(&page->body, frame, &content->shapes[i]);
    room space = room_new(frame, content);
    page->unmarked += marks_write(&page->body, &space);
    arrows_write(&page->body, &space);
    labels_write(&page->body, &space);
    room_free(&space);
}

/* A nested `svg` element cuts off the rays that would run into the legend or the next panel. */
static void open_panel(buffer *out, const view *frame, size_t column, size_t row) {
    buffer_printf(out, "<svg x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\">\n",
                  (double)column * frame->width, (double)row * frame->height, frame->width, frame->height);
}

static void write_scene(document *page) {
    const canvas *picture = page->picture;
    panel content = {picture, picture->shapes, picture->shape_count, picture->answers, picture->answer_count};
    view frame = view_of(&content, SCENE_SIDE, SCENE_SIDE, true);
    page->width = frame.width;
    page->height = frame.height;
    open_panel(&page->body, &frame, 0, 0);
    write_panel(page, &frame, &content);
    buffer_add_text(&page->body, "</svg>\n");
}

static void write_caption(buffer *out, const view *frame, const canvas *picture, size_t pair) {
    const collide_result *result = &picture->answers[pair].result;
    buffer text = {0};
    if (picture->pairs > 1)
        buffer_printf(&text, "%zu: ", pair + 1);
    buffer_printf(&text, "%s %s", result->hit ? "hit" : "miss", relation_names[result->relation]);
    if (has_field(result, COLLIDE_FIELD_T))
        buffer_printf(&text, " t=%g", result->t);
    else if (has_field(result, COLLIDE_FIELD_DISTANCE))
        buffer_printf(&text, " distance=%g", result->distance);
    else if (has_field(result, COLLIDE_FIELD_DEPTH) && result->relation == COLLIDE_OVERLAP)
        buffer_printf(&text, " depth=%g", result->depth);
    markup_label(out, (collide_vec){frame->width / 2, frame->height - CAPTION_RISE}, buffer_text(&text));
    buffer_free(&text);
}

static void write_pairs(document *page) {
    const canvas *picture = page->picture;
    size_t count = picture->answer_count, columns = count < MIN_COLUMNS ? count : MIN_COLUMNS;
    while (columns * columns < count)
        columns++;
    size_t rows = (count + columns - 1) / columns;
    double width = count == 1 ? PAIR_WIDTH : SMALL_PAIR_WIDTH,
           height = count == 1 ? PAIR_HEIGHT : SMALL_PAIR_HEIGHT;
    page->width = (double)columns * width;
    page->height = (double)rows * height;
    for (size_t i = 0; i < count; i++) {
        panel content = {picture, &picture->shapes[2 * i], 2, &picture->answers[i], 1};
        view frame = view_of(&content, width, height, false);
        open_panel(&page->body, &frame, i % columns, i / columns);
        if (count > 1)
            buffer_add_text(&page->body,
                            "<rect width=\"100%\" height=\"100%\" fill=\"none\" stroke=\"#d1d5db\"/>\n");
        write_panel(page, &frame, &content);
        write_caption(&page->body, &frame, picture, i);
        buffer_add_text(&page->body, "</svg>\n");
    }
}

void picture_save(const canvas *picture, report *log) {
    document page = {.picture = picture};
    if (picture->pairs > 0)
        write_pairs(&page);
    else
        write_scene(&page);
    page.height += style_write_legend(&page.body, picture, page.width, page.height);

    buffer out = {0};
    buffer_printf(&out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\">\n",
                  page.width, page.height, page.width, page.height);
    style_write(&out);
    buffer_add_text(&out, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    buffer_add(&out, page.body.bytes, page.body.length);
    buffer_add_text(&out, "</svg>\n");
    buffer_free(&page.body);

    place file = {picture->path, 0};
    if (picture->pairs > MAX_PAIRS)
        report_warning(log, file, "shows only the first %d of %zu pairs", MAX_PAIRS, picture->pairs);
    if (page.unmarked > 0)
        report_warning(log, file, "does not show the extent of %zu of the answers: it could not be found",
                       page.unmarked);
    if (!replace_file(picture->path, &out))
        report_error(log, file, "cannot save the picture: %s", strerror(errno));
    buffer_free(&out);
}
