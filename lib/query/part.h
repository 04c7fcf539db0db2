/* Any part of an outline, enclosed in a capsule that shrinks as the part is divided. */
#ifndef COLLIDE_QUERY_PART_H
#define COLLIDE_QUERY_PART_H

#include "shape/outline.h"

typedef struct OutlinePart {
    Vec ends[2], direction; /* the capsule's core */
    double radius;          /* the shape's own, if it is a circle or a capsule */
    double slack;           /* how far the part may stray from the core */
    const BvhNode *node;    /* if it is a node of the tree */
    const Curve *curve;     /* if it is a piece of an arc, */
    double t[2];            /* between these */
} OutlinePart;

static inline OutlinePart part_of_point(Vec point) {
    return (OutlinePart){.ends = {point, point}, .direction = {1, 0}};
}

OutlinePart part_of_shape(const Shape *shape, const Outline *outline);

/* Returns how many. A capsule gives way to its outline. */
int part_divide(const OutlinePart *part, const Outline *outline, OutlinePart smaller[MAX_TRACED_EDGES]);

/* The shortest way from one core to another, given by their ends; zero if they cross. */
Vec cores_gap(const Vec a[2], const Vec b[2]);

#endif
