#include "svg/element.h"

#include <math.h>

#include "svg/markup.h"

static const double dot_radius = 2.5;

typedef struct pen {
    buffer *out;
    const view *frame;
    const collide_spec *spec;
    pose at;
    double degrees;
    collide_vec turn; /* their cosine and sine */
} pen;

static collide_vec turned(const pen *p, double x, double y) {
    return (collide_vec){x * p->turn.x - y * p->turn.y, x * p->turn.y + y * p->turn.x};
}

static collide_vec pixel_of(const pen *p, double x, double y) {
    collide_vec pivot = p->spec->pivot, arm = turned(p, x - pivot.x, y - pivot.y);
    return view_pixel(p->frame,
                      (collide_vec){pivot.x + arm.x + p->at.move.x, pivot.y + arm.y + p->at.move.y});
}

static void step(const pen *p, char command, double x, double y) {
    markup_step(p->out, command, pixel_of(p, x, y));
}

static collide_vec along(collide_vec from, collide_vec direction, double length) {
    return (collide_vec){from.x + direction.x * length, from.y + direction.y * length};
}

static collide_vec unit(double x, double y) {
    double length = hypot(x, y);
    return length > 0 ? (collide_vec){x / length, y / length} : (collide_vec){1, 0};
}

/* The part of from + direction * (low..high) that can be in view. */
static void trace_visible(buffer *out, const view *frame, collide_vec from, collide_vec direction, double low,
                          double high) {
    double middle = (frame->width / 2 - from.x) * direction.x + (frame->height / 2 - from.y) * direction.y;
    double reach = frame->width + frame->height;
    markup_step(out, 'M', along(from, direction, fmax(low, fmin(middle - reach, high))));
    markup_step(out, 'L', along(from, direction, fmin(high, fmax(middle + reach, low))));
}

static void trace_endless(const pen *p) {
    const double *v = p->spec->values;
    bool is_line = p->spec->kind == COLLIDE_LINE;
    collide_vec heading = {1, 0};
    if (p->spec->value_count == 4)
        heading = is_line ? unit(v[2] - v[0], v[3] - v[1]) : unit(v[2], v[3]);
    heading = turned(p, heading.x, heading.y);
    heading.y *= copysign(1, p->frame->zoom.y);
    trace_visible(p->out, p->frame, pixel_of(p, v[0], v[1]), heading, is_line ? -INFINITY : 0, INFINITY);
}

static void trace_ring(const pen *p, collide_ring ring, bool closed) {
    for (size_t i = 0; i < ring.count; i++)
        step(p, i == 0 ? 'M' : 'L', ring.points[i].x, ring.points[i].y);
    if (closed)
        buffer_add_char(p->out, 'Z');
}

static void trace_corners(const pen *p, double x1, double y1, double x2, double y2) {
    trace_ring(p, (collide_ring){(collide_vec[]){{x1, y1}, {x2, y1}, {x2, y2}, {x1, y2}}, 4}, true);
}

static void trace_capsule(const pen *p) {
    const double *v = p->spec->values;
    collide_vec ends[2] = {pixel_of(p, v[0], v[1]), pixel_of(p, v[2], v[3])};
    collide_vec side = unit(ends[1].y - ends[0].y, ends[0].x - ends[1].x);
    double radius = v[4] * p->frame->zoom.x;
    for (int end = 0; end < 2; end++) {
        double offset = end == 0 ? -radius : radius;
        markup_step(p->out, end == 0 ? 'M' : 'L', along(ends[end], side, offset));
        markup_step(p->out, 'A', (collide_vec){radius, radius});
        buffer_add_text(p->out, " 0 0 1");
        markup_step(p->out, ' ', along(ends[end], side, -offset));
    }
    buffer_add_char(p->out, 'Z');
}

static void trace_curve(const pen *p, const collide_vec *control, size_t count) {
    const char *commands = count == 3 ? "MQ " : "MC  ";
    for (size_t i = 0; i < count; i++)
        step(p, commands[i], control[i].x, control[i].y);
}

/* A flight is the quadratic Bezier whose middle point lies half the time along the first velocity. */
static void trace_parabola(const pen *p) {
    const double *v = p->spec->values;
    collide_vec start = {v[0], v[1]}, velocity = {v[2], v[3]}, acceleration = {v[4], v[5]};
    double time = v[6];
    collide_vec end = along(along(start, velocity, time), acceleration, time * time / 2);
    trace_curve(p, (collide_vec[]){start, along(start, velocity, time / 2), end}, 3);
}

static void trace(const pen *p) {
    const collide_spec *spec = p->spec;
    const double *v = spec->values;
    switch (spec->kind) {
    case COLLIDE_SEGMENT:
        step(p, 'M', v[0], v[1]);
        step(p, 'L', v[2], v[3]);
        break;
    case COLLIDE_LINE:
    case COLLIDE_RAY:
        trace_endless(p);
        break;
    case COLLIDE_RECT:
        trace_corners(p, v[0], v[1], v[0] + v[2], v[1] + v[3]);
        break;
    case COLLIDE_BOX:
        trace_corners(p, v[0], v[1], v[2], v[3]);
        break;
    case COLLIDE_CAPSULE:
        trace_capsule(p);
        break;
    case COLLIDE_BEZIER:
        trace_curve(p, spec->points, spec->point_count);
        break;
    case COLLIDE_PARABOLA:
        trace_parabola(p);
        break;
    default:
        trace_ring(p, (collide_ring){spec->points, spec->point_count}, spec->kind == COLLIDE_POLYGON);
        for (size_t i = 0; i < spec->hole_count; i++)
            trace_ring(p, spec->holes[i], true);
    }
}

/* Each of these starts an element and returns its name. */

static const char *start_circle(const pen *p, double radius) {
    collide_vec centre = pixel_of(p, p->spec->values[0], p->spec->values[1]);
    buffer_add_text(p->out, "<circle");
    markup_attribute(p->out, "cx", centre.x);
    markup_attribute(p->out, "cy", centre.y);
    markup_attribute(p->out, "r", radius);
    return "circle";
}

/* Renderers leave out a round shape without a size. */
static double visible_radius(const pen *p, double radius) {
    return fmax(radius * p->frame->zoom.x, 0.1);
}

static const char *start_ellipse(const pen *p) {
    const double *v = p->spec->values;
    buffer_add_text(p->out, "<ellipse");
    markup_attribute(p->out, "rx", visible_radius(p, v[2]));
    markup_attribute(p->out, "ry", visible_radius(p, v[3]));
    buffer_add_text(p->out, " transform=\"translate");
    markup_step(p->out, '(', pixel_of(p, v[0], v[1]));
    buffer_add_text(p->out, ") rotate(");
    markup_number(p->out, p->degrees * copysign(1, p->frame->zoom.y));
    buffer_add_text(p->out, ")\"");
    return "ellipse";
}

static const char *start_element(const pen *p) {
    if (p->spec->kind == COLLIDE_POINT)
        return start_circle(p, dot_radius);
    if (p->spec->kind == COLLIDE_CIRCLE)
        return start_circle(p, visible_radius(p, p->spec->values[2]));
    if (p->spec->kind == COLLIDE_ELLIPSE)
        return start_ellipse(p);
    buffer_add_text(p->out, "<path d=\"");
    trace(p);
    buffer_add_char(p->out, '"');
    return "path";
}

static pen pen_for(buffer *out, const view *frame, const drawn_shape *shape, pose at) {
    double degrees = fmod(shape->spec.angle + at.spin, 360), radians = degrees * (M_PI / 180);
    return (pen){out, frame, &shape->spec, at, degrees, {cos(radians), sin(radians)}};
}

collide_vec element_start(const view *frame, const drawn_shape *shape) {
    pen p = pen_for(NULL, frame, shape, pose_at(shape, 0));
    const collide_spec *spec = &shape->spec;
    return spec->points ? pixel_of(&p, spec->points[0].x, spec->points[0].y)
                        : pixel_of(&p, spec->values[0], spec->values[1]);
}

void element_write(buffer *out, const view *frame, const drawn_shape *shape, pose at, const char *classes) {
    pen p = pen_for(out, frame, shape, at);
    const char *element = start_element(&p);
    buffer_printf(out, " class=\"%s %s\"><title>", shape_is_filled(shape) ? "solid" : "thin", classes);
    markup_text(out, shape->name);
    buffer_printf(out, "</title></%s>\n", element);
}

void element_write_trail(buffer *out, const view *frame, collide_vec from, collide_vec to,
                         const char *classes) {
    double dx = to.x - from.x, dy = to.y - from.y;
    buffer_add_text(out, "<path d=\"");
    trace_visible(out, frame, from, unit(dx, dy), 0, hypot(dx, dy));
    buffer_printf(out, "\" class=\"%s\"/>\n", classes);
}
