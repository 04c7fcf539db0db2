#include "svg/view.h"

#include <math.h>

enum {
    MARGIN = 36,   /* pixels, enough for an arrow or a label */
    FAR_MOVE = 24, /* times the size of all else: framing such a move's end would leave only dots */
    MIN_HEIGHT = 160,
};

typedef struct extent {
    collide_vec min, max;
} extent;

static void include_point(extent *box, double x, double y) {
    *box = (extent){{fmin(box->min.x, x), fmin(box->min.y, y)}, {fmax(box->max.x, x), fmax(box->max.y, y)}};
}

static void include_rect(extent *box, collide_rect rect) {
    include_point(box, rect.x, rect.y);
    include_point(box, rect.x + rect.w, rect.y + rect.h);
}

static double longer_side(extent box) {
    return fmax(box.max.x - box.min.x, box.max.y - box.min.y);
}

static collide_rect bounds_at(const drawn_shape *shape, double t) {
    collide_spec spec = shape->spec;
    spec.angle += spec.spin * t;
    collide_rect bounds = {spec.pivot.x, spec.pivot.y, 0, 0};
    collide_storage storage;
    collide_shape *built;
    if (collide_shape_init(&storage, &spec, &built, NULL) == COLLIDE_OK)
        collide_shape_bounds(built, &bounds);
    collide_shape_free(built);
    bounds.x += spec.move.x * t;
    bounds.y += spec.move.y * t;
    return bounds;
}

static void include_answer(extent *box, const svg_picture *picture, const drawn_answer *answer) {
    const collide_result *result = &answer->result;
    if (has_field(result, COLLIDE_FIELD_POINT))
        include_point(box, result->point.x, result->point.y);
    if (has_field(result, COLLIDE_FIELD_RECT))
        include_rect(box, result->rect);
    if (has_field(result, COLLIDE_FIELD_T)) {
        include_rect(box, bounds_at(&picture->shapes[answer->a], result->t));
        include_rect(box, bounds_at(&picture->shapes[answer->b], result->t));
    }
}

static bool is_in_reach(collide_vec move, double size) {
    return size == 0 || hypot(move.x, move.y) <= FAR_MOVE * size;
}

static void include_slide(extent *box, const svg_picture *picture, const drawn_answer *answer, double size) {
    if (!has_field(&answer->result, COLLIDE_FIELD_SLIDE))
        return;
    drawn_shape slid = picture->shapes[answer->b];
    slid.spec.move = slide_in_world(&picture->shapes[answer->a], &answer->result);
    if (is_in_reach(slid.spec.move, size))
        include_rect(box, bounds_at(&slid, 1));
}

static extent extent_of(const panel *content) {
    if (content->shape_count == 0)
        return (extent){{0, 0}, {0, 0}};
    extent box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < content->shape_count; i++)
        include_rect(&box, bounds_at(&content->shapes[i], 0));
    for (size_t i = 0; i < content->answer_count; i++)
        include_answer(&box, content->picture, &content->answers[i]);
    double size = longer_side(box);
    for (size_t i = 0; i < content->shape_count; i++) {
        const drawn_shape *shape = &content->shapes[i];
        if (shape_travels(shape) && is_in_reach(shape->spec.move, size))
            include_rect(&box, bounds_at(shape, 1));
    }
    for (size_t i = 0; i < content->answer_count; i++)
        include_slide(&box, content->picture, &content->answers[i], size);
    return box;
}

view view_of(const panel *content, double width, double height, bool trim) {
    extent box = extent_of(content);
    double w = box.max.x - box.min.x, h = box.max.y - box.min.y;
    double units = fmax(w / (width - 2 * MARGIN), h / (height - 2 * MARGIN));
    double zoom = units > 1e-300 ? 1 / units : 1;
    return (view){
        .width = width,
        .height = trim ? fmax(round(h * zoom + 2 * MARGIN), MIN_HEIGHT) : height,
        .centre = {box.min.x + w / 2, box.min.y + h / 2},
        .zoom = {zoom, content->picture->y_up ? -zoom : zoom},
    };
}

collide_vec view_pixel(const view *frame, collide_vec point) {
    return (collide_vec){(point.x - frame->centre.x) * frame->zoom.x + frame->width / 2,
                         (point.y - frame->centre.y) * frame->zoom.y + frame->height / 2};
}

collide_rect view_rect(const view *frame, collide_rect rect) {
    collide_vec top_left =
        view_pixel(frame, (collide_vec){rect.x, frame->zoom.y < 0 ? rect.y + rect.h : rect.y});
    return (collide_rect){top_left.x, top_left.y, rect.w * frame->zoom.x, rect.h * frame->zoom.x};
}

static bool covers(const drawn_shape *shape, double x, double y) {
    collide_spec specs[] = {shape->spec, collide_spec_point(x, y)};
    specs[0].move = (collide_vec){0, 0};
    specs[0].spin = 0;
    collide_storage storage[2];
    collide_shape *built[2];
    for (size_t i = 0; i < 2; i++)
        collide_shape_init(&storage[i], &specs[i], &built[i], NULL);
    collide_result result;
    collide_status status = collide_test(built[0], built[1], &(collide_query){0}, &result);
    for (size_t i = 0; i < 2; i++)
        collide_shape_free(built[i]);
    return status == COLLIDE_OK && result.hit;
}

bool view_body(const view *frame, const drawn_shape *shape, collide_rect *box) {
    collide_rect bounds = bounds_at(shape, 0);
    *box = view_rect(frame, bounds);
    return shape_is_filled(shape) && covers(shape, bounds.x + bounds.w / 2, bounds.y + bounds.h / 2);
}

bool view_arrow(const view *frame, const collide_result *result, collide_vec *from, collide_vec *heading) {
    if (!has_field(result, COLLIDE_FIELD_NORMAL) || !has_field(result, COLLIDE_FIELD_POINT))
        return false;
    *from = view_pixel(frame, result->point);
    *heading = (collide_vec){result->normal.x, result->normal.y * copysign(1, frame->zoom.y)};
    return true;
}
