#include "picture/element.h"

#include <math.h>

#include "base/extent.h"
#include "output/shape_out.h"
#include "picture/markup.h"
#include "picture/style.h"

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

static void write_circle(buffer *out, collide_vec centre, double radius, const char *kind, look classes) {
    buffer_add_text(out, "<circle");
    markup_attribute(out, "cx", centre.x);
    markup_attribute(out, "cy", centre.y);
    markup_attribute(out, "r", radius);
    write_ending(out, "circle", kind, classes);
}

void element_write_circle(buffer *out, collide_vec centre, double radius, look classes) {
    write_circle(out, centre, radius, NULL, classes);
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
            write_circle(out, part.commands[0].to, DOT_RADIUS, "dot", classes);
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
