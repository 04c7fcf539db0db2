/* A convex core with a radius. The kernels read the core, and the general path the outline. */
#include "shape/rounded.h"

#include "curve/circle.h"
#include "shape/outline_builder.h"

#include <string.h>

static Vec face_end(Vec corner, Vec direction, double radius) {
    return vec_step(corner, vec_right(direction), radius);
}

static Outline *rounded_outline(const CoreCorner *corners, size_t count, double radius) {
    double scale = radius;
    for (size_t i = 0; i < count; i++)
        scale = max2(scale, radius + vec_max_abs(corners[i].point));
    size_t most_arcs = count + 4; /* the corners share one full turn */
    OutlineBuilder builder;
    if (!outline_builder_open(&builder, count + most_arcs + 1, 1, most_arcs))
        return NULL;
    outline_builder_move_to(&builder, face_end(corners[0].point, corners[0].direction, radius));
    for (size_t i = 0; i < count; i++) {
        Vec in = corners[i].direction, out = corners[(i + 1) % count].direction;
        Vec corner = corners[(i + 1) % count].point;
        bool turns = vec_cross(in, out) > ROUNDING_ANGLE || vec_dot(in, out) < 0;
        Arc face = {.ends[1] = face_end(corner, turns ? in : out, radius), .tangents = {in, in}};
        outline_builder_add_arc(&builder, &face);
        OwnedArc arcs[MAX_CIRCLE_ARCS];
        int arc_count = turns ? circle_arcs(corner, radius, in, out, FLAT_ARC_RATIO * scale, arcs) : 0;
        for (int k = 0; k < arc_count; k++)
            outline_builder_add_arc(&builder, &arcs[k].arc);
    }
    outline_builder_end_chain(&builder, (Chain){.kind = CHAIN_SOLID, .closed = true});
    return outline_builder_finish(&builder);
}

bool shape_set_rounded(Shape *shape, const CoreCorner *corners, size_t count, double radius) {
    INVARIANT(count >= 3 && count <= KERNEL_MAX_CORNERS && radius > 0);
    Outline *outline = rounded_outline(corners, count, radius);
    if (!outline)
        return false;
    RoundedCore *core = (RoundedCore *)outline_home(outline)->faces; /* a corner is smaller than a face */
    core->radius = radius;
    core->count = count;
    memcpy(core->corners, corners, count * sizeof *corners);
    *shape = shape_of_outline(outline);
    shape->form = FORM_ROUNDED;
    shape->as.poly.core = core;
    return true;
}
