/* A part of one edge, as a function of a parameter from 0 to 1. */
#ifndef COLLIDE_GLOBE_STRETCH_H
#define COLLIDE_GLOBE_STRETCH_H

#include "shape/posed_outline.h"

typedef struct Stretch {
    Vec ends[2];
    const Curve *curve; /* NULL if it is straight */
    double t[2];        /* on the curve */
    Vec shift;          /* of the curve */
} Stretch;

static inline Stretch stretch_of_edge(const PosedOutline *posed, uint32_t edge) {
    const Arc *arc = posed_arc(posed, edge);
    Stretch stretch = {.ends = {posed_point(posed, edge), posed_point(posed, edge + 1)}};
    if (arc)
        stretch = (Stretch){
            {stretch.ends[0], stretch.ends[1]}, arc->curve, {arc->t[0], arc->t[1]}, posed->pose.shift};
    return stretch;
}

static inline double stretch_parameter(const Stretch *stretch, double u) {
    return stretch->t[0] + u * (stretch->t[1] - stretch->t[0]);
}

static inline Vec stretch_point(const Stretch *stretch, double u) {
    if (u == 0 || u == 1)
        return stretch->ends[u == 1];
    if (!stretch->curve)
        return vec_step(stretch->ends[0], vec_sub(stretch->ends[1], stretch->ends[0]), u);
    return vec_add(curve_point(stretch->curve, stretch_parameter(stretch, u)), stretch->shift);
}

static inline Vec stretch_velocity(const Stretch *stretch, double u) {
    if (!stretch->curve)
        return vec_sub(stretch->ends[1], stretch->ends[0]);
    return vec_scale(curve_velocity(stretch->curve, stretch_parameter(stretch, u)),
                     stretch->t[1] - stretch->t[0]);
}

/* Its first half (0) or its second. */
static inline Stretch stretch_half(Stretch stretch, int half) {
    stretch.ends[!half] = stretch_point(&stretch, 0.5);
    stretch.t[!half] = stretch_parameter(&stretch, 0.5);
    return stretch;
}

#endif
