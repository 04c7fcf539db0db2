/* Rects, segments and capsules against each other, by their four axes. Only a corner that meets a face, or
 * that is clear of another corner, is answered: parallel faces tie, and ties are declined. */
#include "pair/kernel.h"

enum {
    AXES = 4 /* two of A, then two of B */
};

typedef struct Axes {
    Frame frames[2];
    Vec directions[AXES];
    double offsets[AXES]; /* of B's centre from A's */
    double reaches[AXES]; /* the offset at which the cores' shadows meet */
} Axes;

static inline void axes_init(Axes *axes, const Shape *first, const Shape *second) {
    Frame a = axes->frames[0] = core_frame(first), b = axes->frames[1] = core_frame(second);
    Vec offset = vec_sub(b.centre, a.centre);
    double c = fabs(vec_dot(a.axis, b.axis)), s = fabs(vec_cross(a.axis, b.axis));
    axes->directions[0] = a.axis;
    axes->directions[1] = vec_left(a.axis);
    axes->directions[2] = b.axis;
    axes->directions[3] = vec_left(b.axis);
    axes->offsets[0] = vec_dot(a.axis, offset);
    axes->offsets[1] = vec_cross(a.axis, offset);
    axes->offsets[2] = vec_dot(b.axis, offset);
    axes->offsets[3] = vec_cross(b.axis, offset);
    axes->reaches[0] = a.half.x + (c * b.half.x + s * b.half.y);
    axes->reaches[1] = a.half.y + (s * b.half.x + c * b.half.y);
    axes->reaches[2] = b.half.x + (c * a.half.x + s * a.half.y);
    axes->reaches[3] = b.half.y + (s * a.half.x + c * a.half.y);
}

typedef struct Ranking {
    double best, runner_up;
    int axis;
} Ranking;

static inline Ranking rank(double v0, double v1, double v2, double v3) {
    double of_a = max2(v0, v1), of_b = max2(v2, v3), best = max2(of_a, of_b);
    double runner_up = max2(min2(of_a, of_b), max2(min2(v0, v1), min2(v2, v3)));
    return (Ranking){best, runner_up, (v0 < best) + (of_a < best) + (max2(of_a, v2) < best)};
}

static inline double gap_on(const Axes *axes, int axis) {
    return fabs(axes->offsets[axis]) - axes->reaches[axis];
}

static inline Ranking rank_gaps(const Axes *axes) {
    return rank(gap_on(axes, 0), gap_on(axes, 1), gap_on(axes, 2), gap_on(axes, 3));
}

/* From the centre to the corner that is furthest in a direction. */
static inline Vec corner_toward(const Frame *frame, Vec direction) {
    Vec local = vec_unturn(direction, frame->axis);
    return vec_turn(vec(copysign(frame->half.x, local.x), copysign(frame->half.y, local.y)), frame->axis);
}

bool frames_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                  collide_result *result) {
    Axes axes;
    axes_init(&axes, a, b);
    Ranking gaps = rank_gaps(&axes);
    double radius_a = core_radius(a), radii = radius_a + core_radius(b), offset = axes.offsets[gaps.axis];
    if (min2(gaps.best - gaps.runner_up, fabs(offset)) <= band)
        return gap_settles(gaps.best - radii, wanted, band) && report_gap(INFINITY, wanted, band, result);

    /* The corner belongs to B if the face belongs to A, and the other way round. */
    static const double toward_face[] = {-1, 1}, corner_is_of_b[] = {1, 0};
    int owner = gaps.axis / 2;
    const Frame *faced = &axes.frames[owner], *cornered = &axes.frames[!owner];
    Vec normal = vec_scale(axes.directions[gaps.axis], copysign(1, offset));
    Vec corner = vec_step(cornered->centre, corner_toward(cornered, normal), toward_face[owner]);

    Contact contact = {.gap = gaps.best, .normal = normal};
    if (radii > 0 || wanted & COLLIDE_FIELD_DISTANCE) {
        const double lengths[] = {faced->half.y, faced->half.x};
        double length = lengths[gaps.axis % 2];
        double along = vec_cross(vec_sub(corner, faced->centre), normal) * toward_face[owner];
        contact = contact_over_face(normal, gaps.best, along - clamp(along, -length, length));
    }
    contact.point = vec_step(corner, contact.normal, radius_a - contact.gap * corner_is_of_b[owner]);
    contact.gap -= radii;
    return report_contact(contact, wanted, band, result);
}

/* Half the width of a frame's shadow, times the length of the direction. */
static inline double shadow(const Frame *frame, Vec direction) {
    Vec local = vec_unturn(direction, frame->axis);
    return fabs(local.x) * frame->half.x + fabs(local.y) * frame->half.y;
}

/* Answers a clear miss, and a clear blow between shapes without a radius. */
bool frames_sweep(const Shape *a, const Shape *b, collide_fields wanted, double band,
                  collide_result *result) {
    Axes axes;
    axes_init(&axes, a, b);
    Vec move = vec_sub(b->move, a->move), across = vec_left(move);
    double radii = core_radius(a) + core_radius(b);
    double rates[AXES], entries[AXES], path_gap = -INFINITY;
    for (int i = 0; i < AXES; i++) {
        rates[i] = vec_dot(axes.directions[i], move);
        double speed = fabs(rates[i]), approach = axes.offsets[i] * copysign(1, rates[i]);
        path_gap = max2(path_gap, fabs(approach + speed / 2) - speed / 2 - axes.reaches[i]);
        entries[i] = (-approach - axes.reaches[i]) / max2(speed, 1e-100);
    }
    double side_gap = fabs(vec_dot(across, vec_sub(axes.frames[1].centre, axes.frames[0].centre))) -
                      shadow(&axes.frames[0], across) - shadow(&axes.frames[1], across);
    path_gap = max2(path_gap, side_gap / max2(vec_length(move), 1e-100));
    if (path_gap - radii > band)
        return report_miss(wanted, result);

    Ranking entry = rank(entries[0], entries[1], entries[2], entries[3]);
    double rate = rates[entry.axis], clear = min2(entry.best, entry.best - entry.runner_up) * fabs(rate);
    if (radii > 0 || min2(clear, -path_gap) <= 2 * band)
        return false;

    int owner = entry.axis / 2;
    Contact contact = {.normal = vec_scale(axes.directions[entry.axis], copysign(1, -rate))};
    Vec corner = corner_toward(&axes.frames[!owner], contact.normal);
    const Vec points[] = {vec_step(vec_sub(axes.frames[1].centre, corner), move, entry.best),
                          vec_add(axes.frames[0].centre, corner)};
    contact.point = points[owner];
    result->relation = COLLIDE_OVERLAP;
    result->start = COLLIDE_APART;
    return report_impact(a, b, entry.best, contact, wanted, result);
}
