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
    collide_rect taken[MAX_LABELS];
    size_t count;
} layout;

static bool is_free(const layout *labels, collide_rect spot) {
    for (size_t i = 0; i < labels->count; i++) {
        collide_rect other = labels->taken[i];
        if (spot.x < other.x + other.w && other.x < spot.x + spot.w && fabs(spot.y - other.y) < LINE_HEIGHT)
            return false;
    }
    return true;
}

/* In the middle of the shape if it fits there, or else above or below it. */
static bool find_spot(layout *labels, collide_rect shape, double width, collide_rect *spot) {
    bool fits = shape.w >= width + PADDING && shape.h >= LINE_HEIGHT;
    double tops[] = {shape.y + (shape.h - LINE_HEIGHT) / 2, shape.y - LINE_HEIGHT - PADDING,
                     shape.y + shape.h + PADDING};
    double left =
        fmax(PADDING, fmin(shape.x + (shape.w - width) / 2, labels->frame->width - width - PADDING));
    for (size_t i = fits ? 0 : 1; i < COUNT_OF(tops); i++) {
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
    collide_rect spot;
    if (length > MAX_LABEL_BYTES ||
        !find_spot(labels, view_bounds(labels->frame, shape, 0), (double)length * LETTER_WIDTH, &spot))
        return;
    buffer_add_text(out, "<text");
    markup_attribute(out, "x", spot.x + spot.w / 2);
    markup_attribute(out, "y", spot.y + LINE_HEIGHT - PADDING);
    buffer_add_char(out, '>');
    markup_text(out, shape->name);
    buffer_add_text(out, "</text>\n");
}

void labels_write(buffer *out, const view *frame, const panel *content) {
    layout labels = {.frame = frame};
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
