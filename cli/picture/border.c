/* The crossings hold the ends of the shared stretches, but not what runs between them. So each edge of A is
 * cut at the crossings on it, and a piece is shared if B is at its middle. */
#include "picture/border.h"

#include <math.h>

#include "picture/markup.h"

#define SLACK 0.01 /* pixels */

/* Edges times crossings. Beyond it, the dots of the crossings make a line themselves. */
enum {
    MAX_WORK = 20000000
};

typedef struct border {
    buffer path;
    collide_vec pen;
    const room *space;
    const drawn_shape *other;
    collide_points crossings;
    bool *is_on_border;
} border;

/* In pixels. */
typedef struct edge {
    collide_vec from, heading;
} edge;

static collide_vec pixel_at(edge side, double distance) {
    return pixel_along(side.from, side.heading, distance, 0);
}

/* How far along the edge's line a crossing lies; NaN if it is off that line. */
static double distance_of(const border *shared, edge side, size_t crossing) {
    collide_vec pixel = view_pixel(shared->space->frame, shared->crossings.items[crossing]);
    double x = pixel.x - side.from.x, y = pixel.y - side.from.y;
    return fabs(side.heading.x * y - side.heading.y * x) <= SLACK ? side.heading.x * x + side.heading.y * y
                                                                  : NAN;
}

static void add_piece(border *shared, edge side, double start, double end) {
    collide_vec middle = view_point(shared->space->frame, pixel_at(side, (start + end) / 2));
    collide_spec probe = collide_spec_point(middle.x, middle.y);
    if (!room_is_near(shared->space, &probe, shared->other, fmin(SLACK, (end - start) / 100)))
        return;
    collide_vec from = pixel_at(side, start);
    if (shared->path.length == 0 || hypot(from.x - shared->pen.x, from.y - shared->pen.y) > SLACK)
        markup_step(&shared->path, 'M', from);
    shared->pen = pixel_at(side, end);
    markup_step(&shared->path, 'L', shared->pen);
    for (size_t i = 0; i < shared->crossings.count; i++) {
        double distance = distance_of(shared, side, i);
        shared->is_on_border[i] |= distance >= start - SLACK && distance <= end + SLACK;
    }
}

static void add_edge(border *shared, collide_vec from, collide_vec to) {
    double length = hypot(to.x - from.x, to.y - from.y);
    edge side = {from, {(to.x - from.x) / length, (to.y - from.y) / length}};
    double start = 0;
    while (start + SLACK < length) {
        double end = length;
        for (size_t i = 0; i < shared->crossings.count; i++) {
            double distance = distance_of(shared, side, i);
            end = distance > start + SLACK && distance < end ? distance : end;
        }
        add_piece(shared, side, start, end);
        start = end;
    }
}

void border_write(buffer *out, const room *space, const drawn_shape *a, const drawn_shape *b,
                  collide_points crossings, bool *is_on_border) {
    border shared = {.space = space, .other = b, .crossings = crossings};
    shared.is_on_border = is_on_border;
    collide_path outline = view_outline(space->frame, a, 0);
    for (size_t i = 1; i < outline.count && outline.count <= MAX_WORK / (crossings.count + 1); i++)
        if (outline.commands[i].verb == COLLIDE_LINE_TO || outline.commands[i].verb == COLLIDE_CLOSE)
            add_edge(&shared, outline.commands[i - 1].to, outline.commands[i].to);
    if (shared.path.length > 0)
        buffer_printf(out, "<path d=\"%s\" class=\"thin touch\"/>\n", buffer_text(&shared.path));
    collide_path_free(&outline);
    buffer_free(&shared.path);
}
