#include "svg/labels.h"

#include <math.h>

#include "svg/markup.h"

enum {
    MAX_LABELS = 150, /* with more shapes only the hits get one, and with more hits none does */
    MAX_LABEL_BYTES = 40,
    LETTER_WIDTH = 7,
    LINE_HEIGHT = 13,
    PADDING = 3,
};

typedef struct layout {
    const view *frame;
    collide_rect taken[2 * MAX_LABELS];
    size_t count;
} layout;

static bool is_free(const layout *labels, collide_rect spot) {
    for (size_t i = 0; i < labels->count; i++) {
        collide_rect other = labels->taken[i];
        if (spot.x < other.x + other.w && other.x < spot.x + spot.w && spot.y < other.y + other.h &&
            other.y < spot.y + spot.h)
            return false;
    }
    return true;
}

/* In the middle of the shape if it fits there, or else above or below it. */
static bool find_spot(layout *labels, collide_rect shape, double width, collide_rect *spot) {
    double middle = shape.y + (shape.h - LINE_HEIGHT) / 2;
    double tops[] = {middle, middle + LINE_HEIGHT, middle - LINE_HEIGHT, shape.y - LINE_HEIGHT - PADDING,
                     shape.y + shape.h + PADDING};
    size_t first = 3;
    if (shape.w >= width + PADDING && shape.h >= LINE_HEIGHT)
        first = 0;
    double left =
        fmax(PADDING, fmin(shape.x + (shape.w - width) / 2, labels->frame->width - width - PADDING));
    for (size_t i = first; i < COUNT_OF(tops); i++) {
        *spot = (collide_rect){left, tops[i], width, LINE_HEIGHT};
        if (is_free(labels, *spot)) {
            labels->taken[labels->count++] = *spot;
            return true;
        }
    }
    return false;
}

static void write_label(buffer *out, layout *labels, const drawn_shape *shape) {
    size_t length = strlen(shape->name);
    collide_rect near, spot;
    if (!view_body(labels->frame, shape, &near)) {
        collide_vec start = view_start(labels->frame, shape);
        near = (collide_rect){start.x, start.y, 0, 0};
    }
    if (length > MAX_LABEL_BYTES || !find_spot(labels, near, (double)length * LETTER_WIDTH, &spot))
        return;
    buffer_add_text(out, shape->role == SVG_FIRST_SET ? "<text class=\"a\"" : "<text class=\"b\"");
    markup_attribute(out, "x", spot.x + spot.w / 2);
    markup_attribute(out, "y", spot.y + LINE_HEIGHT - PADDING);
    buffer_add_char(out, '>');
    markup_text(out, shape->name);
    buffer_add_text(out, "</text>\n");
}

static void avoid_arrow(layout *labels, const collide_result *result) {
    collide_vec from, heading;
    if (!view_arrow(labels->frame, result, &from, &heading))
        return;
    double dx = heading.x * ARROW_LENGTH, dy = heading.y * ARROW_LENGTH;
    labels->taken[labels->count++] =
        (collide_rect){from.x + fmin(dx, 0), from.y + fmin(dy, 0), fabs(dx), fabs(dy)};
}

void labels_write(buffer *out, const view *frame, const panel *content) {
    layout labels = {.frame = frame};
    for (size_t i = 0; i < content->answer_count && i < MAX_LABELS; i++)
        avoid_arrow(&labels, &content->answers[i].result);
    size_t hits = 0;
    for (size_t i = 0; i < content->shape_count; i++)
        hits += content->shapes[i].is_hit;
    for (size_t i = 0; i < content->shape_count && hits <= MAX_LABELS; i++)
        if (content->shapes[i].is_hit)
            write_label(out, &labels, &content->shapes[i]);
    for (size_t i = 0; i < content->shape_count && content->shape_count <= MAX_LABELS; i++)
        if (!content->shapes[i].is_hit)
            write_label(out, &labels, &content->shapes[i]);
}
