/* Shorthands that fill a collide_spec. */
#include "collide.h"

collide_spec collide_spec_point(double x, double y) {
    return (collide_spec){.kind = COLLIDE_POINT, .value_count = 2, .values = {x, y}};
}

collide_spec collide_spec_segment(double x1, double y1, double x2, double y2) {
    return (collide_spec){.kind = COLLIDE_SEGMENT, .value_count = 4, .values = {x1, y1, x2, y2}};
}

collide_spec collide_spec_line(double x1, double y1, double x2, double y2) {
    return (collide_spec){.kind = COLLIDE_LINE, .value_count = 4, .values = {x1, y1, x2, y2}};
}

collide_spec collide_spec_ray(double x, double y, double dx, double dy) {
    return (collide_spec){.kind = COLLIDE_RAY, .value_count = 4, .values = {x, y, dx, dy}};
}

collide_spec collide_spec_rect(double x, double y, double w, double h) {
    return (collide_spec){.kind = COLLIDE_RECT, .value_count = 4, .values = {x, y, w, h}};
}

collide_spec collide_spec_box(double x1, double y1, double x2, double y2) {
    return (collide_spec){.kind = COLLIDE_BOX, .value_count = 4, .values = {x1, y1, x2, y2}};
}

collide_spec collide_spec_circle(double x, double y, double r) {
    return (collide_spec){.kind = COLLIDE_CIRCLE, .value_count = 3, .values = {x, y, r}};
}

collide_spec collide_spec_capsule(double x1, double y1, double x2, double y2, double r) {
    return (collide_spec){.kind = COLLIDE_CAPSULE, .value_count = 5, .values = {x1, y1, x2, y2, r}};
}

collide_spec collide_spec_ellipse(double x, double y, double rx, double ry) {
    return (collide_spec){.kind = COLLIDE_ELLIPSE, .value_count = 4, .values = {x, y, rx, ry}};
}

collide_spec collide_spec_polygon(const collide_vec *points, size_t count) {
    return (collide_spec){.kind = COLLIDE_POLYGON, .points = points, .point_count = count};
}

collide_spec collide_spec_polyline(const collide_vec *points, size_t count) {
    return (collide_spec){.kind = COLLIDE_POLYLINE, .points = points, .point_count = count};
}

collide_spec collide_spec_bezier(const collide_vec *points, size_t count) {
    return (collide_spec){.kind = COLLIDE_BEZIER, .points = points, .point_count = count};
}

collide_spec collide_spec_parabola(collide_vec start, collide_vec velocity, collide_vec acceleration,
                                   double time) {
    return (collide_spec){
        .kind = COLLIDE_PARABOLA,
        .value_count = 7,
        .values = {start.x, start.y, velocity.x, velocity.y, acceleration.x, acceleration.y, time}};
}

collide_spec collide_spec_arc(double x, double y, double r, double from, double to) {
    return (collide_spec){.kind = COLLIDE_ARC, .value_count = 5, .values = {x, y, r, from, to}};
}

collide_spec collide_spec_sector(double x, double y, double r, double from, double to) {
    return (collide_spec){.kind = COLLIDE_SECTOR, .value_count = 5, .values = {x, y, r, from, to}};
}

collide_spec collide_spec_roundrect(double x, double y, double w, double h, double r) {
    return (collide_spec){.kind = COLLIDE_ROUNDRECT, .value_count = 5, .values = {x, y, w, h, r}};
}
