#include "svg/element.h"

#include <math.h>

#include "svg/markup.h"

static const double dot_radius = 2.5;

static void write_command(buffer *out, const collide_command *command) {
    switch (command->verb) {
    case COLLIDE_MOVE_TO:
    case COLLIDE_LINE_TO:
        markup_step(out, command->verb == COLLIDE_MOVE_TO ? 'M' : 'L', command->to);
        break;
    case COLLIDE_CUBIC_TO:
        markup_step(out, 'C', command->control[0]);
        markup_step(out, ' ', command->control[1]);
        markup_step(out, ' ', command->to);
        break;
    case COLLIDE_ARC_TO:
        markup_step(out, 'A', command->radii);
        buffer_add_char(out, ' ');
        markup_number(out, command->angle);
        buffer_printf(out, " %d %d", command->large, command->sweep);
        markup_step(out, ' ', command->to);
        break;
    case COLLIDE_CLOSE:
        buffer_add_char(out, 'Z');
        break;
    }
}

/* The subpath that starts at `first`. */
static collide_path subpath_at(collide_path path, size_t first) {
    size_t end = first + 1;
    while (end < path.count && path.commands[end].verb != COLLIDE_MOVE_TO)
        end++;
    return (collide_path){path.commands + first, end - first};
}

/* One element for all the solid subpaths, so that holes stay open, or for all the thin ones. */
static void write_subpaths(buffer *out, collide_path path, bool solid, const char *name,
                           const char *classes) {
    size_t written = 0;
    for (size_t first = 0; first < path.count;) {
        collide_path part = subpath_at(path, first);
        first += part.count;
        if ((part.commands[part.count - 1].verb == COLLIDE_CLOSE) != solid)
            continue;
        buffer_add_text(out, written++ ? "" : "<path d=\"");
        for (size_t i = 0; i < part.count; i++)
            write_command(out, &part.commands[i]);
    }
    if (written == 0)
        return;
    buffer_printf(out, "\" class=\"%s %s\"><title>", solid ? "solid" : "thin", classes);
    markup_text(out, name);
    buffer_add_text(out, "</title></path>\n");
}

static bool is_point(collide_path path) {
    const collide_command *c = path.commands;
    return path.count == 2 && c[1].verb == COLLIDE_LINE_TO && c[0].to.x == c[1].to.x &&
           c[0].to.y == c[1].to.y;
}

static void write_dot(buffer *out, collide_vec pixel, const char *name, const char *classes) {
    buffer_add_text(out, "<circle");
    markup_attribute(out, "cx", pixel.x);
    markup_attribute(out, "cy", pixel.y);
    markup_attribute(out, "r", dot_radius);
    buffer_printf(out, " class=\"thin %s\"><title>", classes);
    markup_text(out, name);
    buffer_add_text(out, "</title></circle>\n");
}

void element_write(buffer *out, const view *frame, const drawn_shape *shape, double t, const char *classes) {
    collide_path path = view_outline(frame, shape, t);
    if (is_point(path)) {
        write_dot(out, path.commands[0].to, shape->name, classes);
    } else {
        write_subpaths(out, path, true, shape->name, classes);
        write_subpaths(out, path, false, shape->name, classes);
    }
    collide_path_free(&path);
}

void element_write_shifted(buffer *out, const view *frame, const drawn_shape *shape, collide_vec shift,
                           const char *classes) {
    view shifted = *frame;
    shifted.centre = (collide_vec){frame->centre.x - shift.x, frame->centre.y - shift.y};
    element_write(out, &shifted, shape, 0, classes);
}

/* Renderers work out every dash of a trail, even those far out of view. */
void element_write_trail(buffer *out, const view *frame, collide_vec from, collide_vec to,
                         const char *classes) {
    double dx = to.x - from.x, dy = to.y - from.y, length = fmax(hypot(dx, dy), 1e-9);
    double middle = ((frame->width / 2 - from.x) * dx + (frame->height / 2 - from.y) * dy) / length;
    buffer_add_text(out, "<path d=\"");
    for (int side = -1; side <= 1; side += 2) {
        double share = fmax(0, fmin((middle + side * (frame->width + frame->height)) / length, 1));
        markup_step(out, side < 0 ? 'M' : 'L', (collide_vec){from.x + dx * share, from.y + dy * share});
    }
    buffer_printf(out, "\" class=\"%s\"/>\n", classes);
}
