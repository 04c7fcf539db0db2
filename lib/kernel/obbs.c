/* Rects, segments and capsules against each other, by the separating axis test (SAT) on four axes. Only a
 * corner that meets a face, or that is clear of another corner, is answered: parallel faces tie, and ties are
 * declined. */
#include "kernel/kernel.h"

#include <string.h>

/* Each array holds A's two axes, then B's. */
typedef struct ObbAxes {
    Core cores[2];
    Lanes offsets[2]; /* of B's centre from A's */
    Lanes reaches[2]; /* the offset at which the cores' shadows meet */
} ObbAxes;

__attribute__((always_inline)) static inline void axes_init(ObbAxes *axes, const Shape *first,
                                                            const Shape *second) {
    Core a = axes->cores[0] = core_of(first), b = axes->cores[1] = core_of(second);
    Lanes offset = b.centre - a.centre, turn = lanes_abs(lanes_unturn(b.axis, a.axis));
    axes->offsets[0] = lanes_unturn(offset, a.axis);
    axes->offsets[1] = lanes_unturn(offset, b.axis);
    axes->reaches[0] = a.half + (turn[0] * b.half + turn[1] * lanes_swap(b.half));
    axes->reaches[1] = b.half + (turn[0] * a.half + turn[1] * lanes_swap(a.half));
}

static inline double on_axis(const Lanes values[2], size_t axis) {
    double value;
    memcpy(&value, (const char *)values + axis * sizeof value, sizeof value);
    return value;
}

/* An axis, pointing the way that `sign` does. */
static inline Lanes direction_of(const ObbAxes *axes, size_t axis, double sign) {
    static const Lanes turns[] = {{1, 0}, {0, 1}};
    return lanes_flip(lanes_turn(turns[axis % 2], axes->cores[axis / 2].axis), lanes_both(sign));
}

/* The corner that meets a face: B's if the face is A's, and the other way round. */
static inline Lanes corner_against(const ObbAxes *axes, size_t owner, Lanes normal) {
    static const Lanes toward_face[] = {{-1, -1}, {1, 1}};
    const Core *core = &axes->cores[!owner];
    Lanes local = lanes_flip(core->half * toward_face[owner], lanes_unturn(normal, core->axis));
    return core->centre + lanes_turn(local, core->axis);
}

static const double corner_is_of_b[] = {1, 0};

bool obbs_still(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    ObbAxes axes;
    axes_init(&axes, a, b);
    const Lanes gaps[] = {lanes_abs(axes.offsets[0]) - axes.reaches[0],
                          lanes_abs(axes.offsets[1]) - axes.reaches[1]};
    Argmax faces = argmax_of(gaps, 2, band);
    size_t axis = argmax_first(faces), owner = axis / 2;
    double radius_a = core_radius(a), radii = radius_a + core_radius(b), offset = on_axis(axes.offsets, axis);
    if (argmax_ties(faces) || fabs(offset) <= band)
        return gap_settles(faces.best[0] - radii, wanted, band) && report_apart(result);

    KernelContact contact = {.normal = direction_of(&axes, axis, offset), .gap = faces.best[0]};
    Lanes corner = corner_against(&axes, owner, contact.normal);
    bool needs_distance = radii > 0 || wanted & COLLIDE_FIELD_DISTANCE;
    if (needs_distance || gap_is_marginal(contact.gap, band)) {
        const Core *faced = &axes.cores[owner];
        Lanes along = lanes_sum((corner - faced->centre) * lanes_left(contact.normal));
        double excess = lanes_excess(along, lanes_both(faced->half[!(axis % 2)]))[0];
        KernelContact exact =
            contact_over_face(contact.normal, contact.gap, excess * (2 * corner_is_of_b[owner] - 1));
        contact.gap = exact.gap;
        contact.normal = needs_distance ? exact.normal : contact.normal;
    }
    contact.point = corner + (radius_a - contact.gap * corner_is_of_b[owner]) * contact.normal;
    contact.gap -= radii;
    return report_contact(contact, wanted, band, result);
}

/* Time of impact by the slab method: the last axis to be entered. Answers a clear miss, and a clear blow
 * between shapes without a radius. */
bool obbs_sweep(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    ObbAxes axes;
    axes_init(&axes, a, b);
    const Lanes crawl = lanes_both(TINY_LENGTH); /* stands in for a speed of zero */
    Lanes move = lanes_load(&b->move) - lanes_load(&a->move), rates[2], entries[2];
    Lanes swept_gap = lanes_both(-INFINITY), breadth = {0, 0};
    for (size_t i = 0; i < 2; i++) {
        rates[i] = lanes_unturn(move, axes.cores[i].axis);
        Lanes speeds = lanes_abs(rates[i]), approach = lanes_flip(axes.offsets[i], rates[i]);
        swept_gap = lanes_max(swept_gap, lanes_max(approach, -approach - speeds) - axes.reaches[i]);
        entries[i] = (-approach - axes.reaches[i]) / lanes_max(speeds, crawl);
        breadth += lanes_swap(speeds) * axes.cores[i].half;
    }
    Lanes aside = lanes_abs(lanes_sum(lanes_left(rates[0]) * axes.offsets[0])) - lanes_sum(breadth);
    /* The gap along the best axis and that square to the move, each times its weight, which spares a
     * division. */
    Lanes gaps = lanes_firsts(lanes_larger(swept_gap), aside),
          weights = {1, lanes_length(move) + TINY_LENGTH};
    double radii = core_radius(a) + core_radius(b);
    if (lanes_at_least((radii + CLEAR_BANDS * band) * weights, gaps) != 3)
        return report_miss(wanted, result);

    Argmax last = argmax_of(entries, 2, 0);
    size_t axis = argmax_first(last);
    double t = last.best[0], rate = on_axis(rates, axis), lead = CLEAR_BANDS * band / fabs(rate);
    if (radii > 0 || lanes_at_least(gaps, -2 * CLEAR_BANDS * band * weights) || t <= lead ||
        argmax_ties(argmax_of(entries, 2, lead)))
        return false;

    KernelContact contact = {.normal = direction_of(&axes, axis, -rate)};
    contact.point = corner_against(&axes, axis / 2, contact.normal) + t * corner_is_of_b[axis / 2] * move;
    result->relation = COLLIDE_OVERLAP;
    result->start = COLLIDE_APART;
    return report_impact(a, b, t, contact, wanted, result);
}
