/* Finds the simplest form for a stored outline. */
#include "shape/outline_builder.h"
#include "shape/tile_map.h"

#include <stdlib.h>

/* It never turns right or straight back, and goes round once. */
static bool is_convex(const Vec *points, uint32_t edge_count) {
    int reversals = 0;
    for (uint32_t i = 0; i < edge_count; i++) {
        Vec before = points[i ? i - 1 : edge_count - 1];
        Vec in = vec_sub(points[i], before), out = vec_sub(points[i + 1], points[i]);
        double turn = vec_cross(in, out);
        if (turn < 0 || (turn <= SPIKE_ANGLE * -vec_dot(in, out)))
            return false;
        reversals += vec_before(before, points[i]) != vec_before(points[i], points[i + 1]);
    }
    return reversals == 2;
}

static const double *list_faces(Outline *outline, uint32_t count) {
    double *faces = outline_home(outline)->faces;
    size_t rows = padded_face_count(count);
    for (size_t i = 0; i < rows; i++) {
        Vec outward = i < count ? vec_right(outline->directions[i]) : vec(0, 0);
        faces[FACE_X * rows + i] = outward.x;
        faces[FACE_Y * rows + i] = outward.y;
        faces[FACE_LEVEL * rows + i] = i < count ? vec_dot(outward, outline->points[i]) : 1e300;
        faces[FACE_FROM * rows + i] = i < count ? vec_cross(outward, outline->points[i]) : 0;
        faces[FACE_TO * rows + i] = i < count ? vec_cross(outward, outline->points[i + 1]) : 0;
    }
    return faces;
}

Shape shape_of_outline(Outline *outline) {
    uint32_t count = outline->chains[0].last + 1;
    bool is_one_straight_chain = outline->chain_count == 1 && !outline->arcs;
    if (is_one_straight_chain && count == 1) {
        Shape segment = shape_of_capsule(outline->points[0], outline->points[1], 0);
        free(outline);
        return segment;
    }
    Shape shape = {
        .form = outline->has_solid ? FORM_AREAL : FORM_LINEAL,
        .as.poly = {.count = count, .points = outline->points, .outline = outline, .pose = pose_still()}};
    if (outline->has_solid && is_one_straight_chain && is_convex(outline->points, count)) {
        shape.form = FORM_CONVEX;
        shape.as.poly.faces = count <= KERNEL_MAX_CORNERS ? list_faces(outline, count) : NULL;
    }
    shape_measure(&shape);
    shape.pivot = aabb_centre(shape.bounds);
    return shape;
}

void shape_release(Shape *shape) {
    if (shape->form == FORM_TILES && !shape->is_placed)
        tile_map_free(shape->as.tiles.map);
    else if (shape_has_poly(shape) && !shape->is_placed)
        free(shape->as.poly.outline);
}
