/* Frames a panel, and writes a shape in its pixels from the outline that the library gives: no kind of shape
 * has code of its own. */
#include <math.h>

#include "base/extent.h"
#include "base/fatal.h"
#include "output/shape_out.h"
#include "picture/drawing.h"

enum {
    MARGIN = 36,   /* pixels, enough for an arrow or a label */
    FAR_MOVE = 24, /* times the size of all else: framing such a move's end would leave only dots */
    MIN_WIDTH = 480,
    MIN_HEIGHT = 160,
};

static void include_rect(extent *box, collide_rect rect) {
    extent_add(box, (collide_vec){rect.x, rect.y});
    extent_add(box, (collide_vec){rect.x + rect.w, rect.y + rect.h});
}

static void include_answer(extent *box, const struct canvas *picture, const drawn_answer *answer) {
    const collide_result *result = &answer->result;
    if (has_field(result, COLLIDE_FIELD_POINT))
        extent_add(box, result->point);
    if (has_field(result, COLLIDE_FIELD_T)) {
        include_rect(box, bounds_at(&picture->shapes[answer->a], result->t));
        include_rect(box, bounds_at(&picture->shapes[answer->b], result->t));
    }
}

static bool is_in_reach(collide_vec move, double size) {
    return size == 0 || hypot(move.x, move.y) <= FAR_MOVE * size;
}

static void include_slide(extent *box, const struct canvas *picture, const drawn_answer *answer,
                          double size) {
    if (!has_field(&answer->result, COLLIDE_FIELD_SLIDE))
        return;
    collide_vec slide = slide_in_world(&picture->shapes[answer->a], &answer->result);
    collide_rect start = bounds_at(&picture->shapes[answer->b], 0);
    if (is_in_reach(slide, size))
        include_rect(box, (collide_rect){start.x + slide.x, start.y + slide.y, start.w, start.h});
}

static collide_rect bounds_of(const panel *content) {
    if (content->shape_count == 0)
        return (collide_rect){0};
    extent box = EMPTY_EXTENT;
    for (size_t i = 0; i < content->shape_count; i++)
        include_rect(&box, bounds_at(content->shapes[i], 0));
    for (size_t i = 0; i < content->answer_count; i++)
        include_answer(&box, content->picture, &content->answers[i]);
    double size = fmax(extent_rect(box).w, extent_rect(box).h);
    for (size_t i = 0; i < content->shape_count; i++) {
        const drawn_shape *shape = content->shapes[i];
        if (shape->moves && is_in_reach(move_of(shape), size))
            include_rect(&box, bounds_at(shape, 1));
    }
    for (size_t i = 0; i < content->answer_count; i++)
        include_slide(&box, content->picture, &content->answers[i], size);
    return extent_rect(box);
}

view view_of(const panel *content, double width, double height, bool trim) {
    collide_rect box = bounds_of(content);
    double units = fmax(box.w / (width - 2 * MARGIN), box.h / (height - 2 * MARGIN));
    double zoom = units > 1e-150 ? 1 / units : 1;
    return (view){
        .width = trim ? fmax(round(box.w * zoom + 2 * MARGIN), MIN_WIDTH) : width,
        .height = trim ? fmax(round(box.h * zoom + 2 * MARGIN), MIN_HEIGHT) : height,
        .centre = centre_of(box),
        .zoom = {zoom, content->y_up ? -zoom : zoom},
    };
}

collide_vec view_pixel(const view *frame, collide_vec point) {
    return (collide_vec){(point.x - frame->centre.x) * frame->zoom.x + frame->width / 2,
                         (point.y - frame->centre.y) * frame->zoom.y + frame->height / 2};
}

collide_vec view_point(const view *frame, collide_vec pixel) {
    return (collide_vec){(pixel.x - frame->width / 2) / frame->zoom.x + frame->centre.x,
                         (pixel.y - frame->height / 2) / frame->zoom.y + frame->centre.y};
}

collide_rect view_rect(const view *frame, collide_rect rect) {
    collide_vec top_left =
        view_pixel(frame, (collide_vec){rect.x, frame->zoom.y < 0 ? rect.y + rect.h : rect.y});
    return (collide_rect){top_left.x, top_left.y, rect.w * frame->zoom.x, rect.h * frame->zoom.x};
}

/* The centre is taken off first: one map for both steps would lose digits far from the origin. */
void view_map(const view *frame, collide_path *path) {
    collide_path_transform(path, (collide_affine){1, 0, 0, 1, -frame->centre.x, -frame->centre.y});
    collide_path_transform(
        path, (collide_affine){frame->zoom.x, 0, 0, frame->zoom.y, frame->width / 2, frame->height / 2});
}

collide_path view_outline(const view *frame, const drawn_shape *shape, double t) {
    collide_rect clip = square_around(frame->centre, (frame->width + frame->height) / frame->zoom.x);
    collide_path path;
    must_succeed(collide_shape_outline(shape->built, t, &clip, &path));
    view_map(frame, &path);
    return path;
}

collide_vec view_start(const view *frame, const drawn_shape *shape) {
    collide_rect bounds;
    if (!collide_shape_bounds(shape->built, &bounds))
        return view_pixel(frame, (collide_vec){bounds.x, bounds.y});
    collide_path path = view_outline(frame, shape, 0);
    collide_vec start = path.commands[0].to;
    collide_path_free(&path);
    return start;
}

bool path_next_subpath(collide_path path, collide_path *part) {
    size_t first = part->commands ? (size_t)(part->commands - path.commands) + part->count : 0,
           end = first + 1;
    if (first >= path.count)
        return false;
    while (end < path.count && path.commands[end].verb != COLLIDE_MOVE_TO)
        end++;
    *part = (collide_path){path.commands + first, end - first};
    return true;
}

collide_rect path_rough_bounds(collide_path path) {
    extent box = EMPTY_EXTENT;
    for (size_t i = 0; i < path.count; i++)
        extent_add(&box, path.commands[i].to);
    return extent_rect(box);
}

/* What follows the geometry of an element. `kind` may be NULL. */
static void write_ending(buffer *out, const char *element, const char *kind, look classes) {
    buffer_add_text(out, " class=\"");
    if (kind)
        buffer_printf(out, "%s ", kind);
    if (classes.form)
        buffer_printf(out, "%s ", classes.form);
    buffer_printf(out, "%s\"%s", classes.colour, classes.title ? "><title>" : "/>\n");
    if (!classes.title)
        return;
    markup_text(out, classes.title);
    buffer_printf(out, "</title></%s>\n", element);
}

void element_write_circle(buffer *out, collide_vec centre, double radius, const char *kind, look classes) {
    buffer_add_text(out, "<circle");
    markup_attribute(out, "cx", centre.x);
    markup_attribute(out, "cy", centre.y);
    markup_attribute(out, "r", radius);
    write_ending(out, "circle", kind, classes);
}

static bool is_dot(collide_path part) {
    const collide_command *c = part.commands;
    return part.count == 2 && c[1].verb == COLLIDE_LINE_TO && c[0].to.x == c[1].to.x &&
           c[0].to.y == c[1].to.y;
}

/* One element for all the solid subpaths, so that holes stay open, or for all the thin ones. */
static void write_subpaths(buffer *out, collide_path path, bool solid, look classes) {
    size_t written = 0;
    for (collide_path part = {0}; path_next_subpath(path, &part);) {
        if ((part.commands[part.count - 1].verb == COLLIDE_CLOSE) != solid || is_dot(part))
            continue;
        buffer_add_text(out, written++ ? "" : "<path d=\"");
        path_write(out, &part, PIXEL_DECIMALS, ' ');
    }
    if (written == 0)
        return;
    buffer_add_char(out, '"');
    write_ending(out, "path", solid ? "solid" : "thin", classes);
}

void element_write_path(buffer *out, collide_path path, look classes) {
    write_subpaths(out, path, true, classes);
    write_subpaths(out, path, false, classes);
    for (collide_path part = {0}; path_next_subpath(path, &part);)
        if (is_dot(part))
            element_write_circle(out, part.commands[0].to, DOT_RADIUS, "dot", classes);
}

void element_write(buffer *out, const view *frame, const drawn_shape *shape, double t, const char *form) {
    collide_path path = view_outline(frame, shape, t);
    const char *colour = shape->is_missed ? "missed" : style_role_class(shape->layer, shape->role);
    element_write_path(out, path, (look){form, colour, shape->name});
    collide_path_free(&path);
}

void element_write_shifted(buffer *out, const view *frame, const drawn_shape *shape, collide_vec shift,
                           const char *form) {
    view shifted = *frame;
    shifted.centre = (collide_vec){frame->centre.x - shift.x, frame->centre.y - shift.y};
    element_write(out, &shifted, shape, 0, form);
}

/* Renderers work out every dash of a line, even those far out of view. */
void element_write_line(buffer *out, const view *frame, collide_vec from, collide_vec to, look classes) {
    double dx = to.x - from.x, dy = to.y - from.y, length = fmax(hypot(dx, dy), 1e-9);
    double middle = ((frame->width / 2 - from.x) * dx + (frame->height / 2 - from.y) * dy) / length;
    buffer_add_text(out, "<path d=\"");
    for (int side = -1; side <= 1; side += 2) {
        double share = fmax(0, fmin((middle + side * (frame->width + frame->height)) / length, 1));
        markup_step(out, side < 0 ? 'M' : 'L', (collide_vec){from.x + dx * share, from.y + dy * share});
    }
    buffer_add_char(out, '"');
    write_ending(out, "path", NULL, classes);
}
