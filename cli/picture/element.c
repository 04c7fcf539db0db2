/* Frames a panel, and writes a shape in its pixels from the outline that the library gives: no kind of shape
 * has code of its own. */
#include "picture/drawing.h"

enum {
    MARGIN = 36,   /* pixels, enough for an arrow or a label */
    FAR_MOVE = 24, /* times the size of all else: framing such a move's end would leave only dots */
    MIN_WIDTH = 480,
    MIN_HEIGHT = 160,
};

static bool is_in_reach(collide_vec move, double size) {
    return size == 0 || hypot(move.x, move.y) <= FAR_MOVE * size;
}

static collide_rect bounds_of(const panel *p) {
    extent box = EMPTY_EXTENT;
    for (size_t i = 0; i < p->shapes.count; i++)
        extent_add_rect(&box, bounds_at(p->shapes.items[i], 0));
    for (size_t i = 0; i < 2 * p->answers.count; i++) {
        const drawn_answer *answer = &p->answers.items[i / 2];
        if (has_field(&answer->result, COLLIDE_FIELD_POINT))
            extent_add(&box, answer->result.point);
        if (has_field(&answer->result, COLLIDE_FIELD_T))
            extent_add_rect(&box, bounds_at(i % 2 ? answer->b : answer->a, answer->result.t));
    }
    double size = fmax(extent_rect(box).w, extent_rect(box).h);
    for (size_t i = 0; i < p->shapes.count; i++)
        if (p->shapes.items[i]->moves && is_in_reach(move_of(p->shapes.items[i]), size))
            extent_add_rect(&box, bounds_at(p->shapes.items[i], 1));
    for (size_t i = 0; i < p->answers.count; i++) {
        const drawn_answer *answer = &p->answers.items[i];
        if (!has_field(&answer->result, COLLIDE_FIELD_SLIDE))
            continue;
        collide_vec slide = slide_in_world(answer->a, &answer->result);
        collide_rect start = bounds_at(answer->b, 0);
        if (is_in_reach(slide, size))
            extent_add_rect(&box, (collide_rect){start.x + slide.x, start.y + slide.y, start.w, start.h});
    }
    return p->shapes.count > 0 ? extent_rect(box) : (collide_rect){0};
}

void panel_frame(panel *p, bool y_up, bool trim) {
    collide_rect box = bounds_of(p);
    double units = fmax(box.w / (p->width - 2 * MARGIN), box.h / (p->height - 2 * MARGIN)),
           zoom = units > 1e-150 ? 1 / units : 1;
    p->width = trim ? fmax(round(box.w * zoom + 2 * MARGIN), MIN_WIDTH) : p->width;
    p->height = trim ? fmax(round(box.h * zoom + 2 * MARGIN), MIN_HEIGHT) : p->height;
    p->centre = centre_of(box);
    p->zoom = (collide_vec){zoom, y_up ? -zoom : zoom};
}

collide_vec view_pixel(const panel *p, collide_vec point) {
    return (collide_vec){(point.x - p->centre.x) * p->zoom.x + p->width / 2,
                         (point.y - p->centre.y) * p->zoom.y + p->height / 2};
}

collide_vec view_point(const panel *p, collide_vec pixel) {
    return (collide_vec){(pixel.x - p->width / 2) / p->zoom.x + p->centre.x,
                         (pixel.y - p->height / 2) / p->zoom.y + p->centre.y};
}

collide_rect view_rect(const panel *p, collide_rect rect) {
    collide_vec top_left = view_pixel(p, (collide_vec){rect.x, p->zoom.y < 0 ? rect.y + rect.h : rect.y});
    return (collide_rect){top_left.x, top_left.y, rect.w * p->zoom.x, rect.h * p->zoom.x};
}

/* The centre is taken off first: one map for both steps would lose digits far from the origin. */
void view_map(const panel *p, collide_path *path) {
    collide_path_transform(path, (collide_affine){1, 0, 0, 1, -p->centre.x, -p->centre.y});
    collide_path_transform(path, (collide_affine){p->zoom.x, 0, 0, p->zoom.y, p->width / 2, p->height / 2});
}

collide_path view_outline(const panel *p, const collide_shape *shape, double t) {
    collide_rect clip = square_around(p->centre, (p->width + p->height) / p->zoom.x);
    collide_path path;
    must_succeed(collide_shape_outline(shape, t, &clip, &path));
    view_map(p, &path);
    return path;
}

collide_vec view_start(const panel *p, const drawn_shape *shape) {
    collide_rect bounds;
    if (!collide_shape_bounds(shape->built, &bounds))
        return view_pixel(p, (collide_vec){bounds.x, bounds.y});
    collide_path path = view_outline(p, shape->built, 0);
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
    buffer_printf(out, " class=\"%s%s%s%s%s\"%s", kind ? kind : "", kind ? " " : "",
                  classes.form ? classes.form : "", classes.form ? " " : "", classes.colour,
                  classes.title ? "><title>" : "/>\n");
    if (classes.title) {
        markup_text(out, classes.title);
        buffer_printf(out, "</title></%s>\n", element);
    }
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

void element_write(const panel *p, const drawn_shape *shape, double t, const char *form) {
    collide_path path = view_outline(p, shape->built, t);
    element_write_path(
        p->out, path,
        (look){form, shape->is_missed ? "missed" : style_layer_class(shape->layer), shape->name});
    collide_path_free(&path);
}

/* Renderers work out every dash of a line, even those far out of view. */
void element_write_line(const panel *p, collide_vec from, collide_vec to, look classes) {
    buffer *out = p->out;
    double dx = to.x - from.x, dy = to.y - from.y, length = fmax(hypot(dx, dy), 1e-9);
    double middle = ((p->width / 2 - from.x) * dx + (p->height / 2 - from.y) * dy) / length;
    buffer_add_text(out, "<path d=\"");
    for (int side = -1; side <= 1; side += 2) {
        double share = fmax(0, fmin((middle + side * (p->width + p->height)) / length, 1));
        markup_step(out, side < 0 ? 'M' : 'L', (collide_vec){from.x + dx * share, from.y + dy * share});
    }
    buffer_add_char(out, '"');
    write_ending(out, "path", NULL, classes);
}
