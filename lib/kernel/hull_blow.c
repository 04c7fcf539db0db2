/* The usual ends of a linear sweep, a clear miss and a clear blow on one face or corner, by clipping the move
 * to the faces of the Minkowski difference. Touches and ties are left to hulls_sweep's own
 * steps. */
#include "kernel/clipping.h"
#include "kernel/hull.h"

/* False for a clear miss. */
static bool clip_move(const SatAxes *axes, size_t first, size_t end, Vec move, double radii, double band,
                      Clipping *clip) {
    static const Lanes absent[] = {{0, 0}, {0, INFINITY}};
    Lanes room[MAX_SAT_AXES / 2];
    Clipper clipper = clipper_start(1, CLEAR_BANDS * band, room);
    for (size_t i = first; i < end; i += 2) {
        Lanes one = lanes_load(&axes->normals[i]), two = lanes_load(&axes->normals[i + 1]);
        clipper_add(&clipper, *(const LooseLanes *)&axes->gaps[i] - radii - absent[i + 1 == end],
                    lanes_firsts(one, two) * move.x + lanes_seconds(one, two) * move.y);
    }
    bool meets = clipper_finish(&clipper, clip);
    clip->face += first;
    return meets;
}

static Vec support_corner(const Hull *hull, Vec direction) {
    size_t best = 0;
    double reach = -INFINITY;
    for (size_t i = 0; i < hull->count; i++) {
        double own = vec_dot(hull->corners[i], direction);
        best = own > reach ? i : best;
        reach = max_unbranched(own, reach);
    }
    return hull->corners[best];
}

/* B's corner against the circle of both radii about A's. */
static Blow strike_corner(const Hulls *hulls, Vec on_a, Vec on_b, Vec move, double band) {
    double radii = hulls->a.radius + hulls->b.radius, length = vec_length(move);
    Vec heading = vec_unit(move), local = vec_unturn(vec_sub(on_b, on_a), heading);
    double nearest = vec_length(vec(clamp(0, local.x, local.x + length), local.y)) - radii;
    if (nearest > CLEAR_BANDS * band)
        return (Blow){.outcome = BLOW_MISSES};
    if (nearest >= -SAME_PLACE_BANDS * band || vec_length(local) - radii <= CLEAR_BANDS * band)
        return (Blow){.outcome = BLOW_UNCLEAR};
    double short_of_centre = sqrt((radii - local.y) * (radii + local.y));
    Vec normal = vec_turn(vec(-short_of_centre / radii, local.y / radii), heading);
    return (Blow){BLOW_STRIKES, clamp((-local.x - short_of_centre) / length, 0, 1), normal,
                  vec_step(on_a, normal, hulls->a.radius)};
}

static Blow strike_face(const Hulls *hulls, const Clipping *clip, Vec normal, Vec move, double band) {
    bool is_of_b = clip->face >= hulls->a.count;
    const Hull *owner = is_of_b ? &hulls->b : &hulls->a, *other = is_of_b ? &hulls->a : &hulls->b;
    size_t face = clip->face - (is_of_b ? hulls->a.count : 0);
    Vec ends[2] = {owner->corners[face], owner->corners[face + 1 < owner->count ? face + 1 : 0]};
    Vec corner = support_corner(other, is_of_b ? normal : vec_neg(normal)),
        direction = owner->directions[face];
    double drift = vec_dot(is_of_b ? vec_neg(move) : move, direction),
           start = vec_dot(vec_sub(corner, ends[0]), direction);
    double along = start + clip->t * drift, sunk = start + clip->tight[0] * drift;
    double length = vec_dot(vec_sub(ends[1], ends[0]), direction), margin = SAME_PLACE_BANDS * band;
    if (min2(along, sunk) > margin && max2(along, sunk) < length - margin) {
        Vec point = is_of_b ? corner : vec_step(ends[0], direction, along);
        return (Blow){clip->tight[0] < clip->tight[1] ? BLOW_STRIKES : BLOW_UNCLEAR, clip->t, normal,
                      vec_step(point, normal, hulls->a.radius)};
    }
    if (along >= -margin && along <= length + margin)
        return (Blow){.outcome = BLOW_UNCLEAR};
    Vec end = ends[along > 0];
    return strike_corner(hulls, is_of_b ? corner : end, is_of_b ? end : corner, move, band);
}

Blow hulls_blow(const Hulls *hulls, const SatAxes *axes, Vec move, double band) {
    const Hull *a = &hulls->a, *b = &hulls->b;
    if (a->count == 1 && b->count == 1)
        return strike_corner(hulls, a->corners[0], b->corners[0], move, band);
    /* A disc has no face. */
    size_t first = a->count == 1, end = a->count + (b->count == 1 ? 0 : b->count);
    Clipping clip;
    if (!clip_move(axes, first, end, move, a->radius + b->radius, band, &clip))
        return (Blow){.outcome = BLOW_MISSES};
    /* A glancing move may end within the band of a face whose line it would meet only beyond a corner. */
    if (!clip.is_alone || clip.loose[0] == 0 || clip.t > 1)
        return (Blow){.outcome = BLOW_UNCLEAR};
    return strike_face(hulls, &clip, axes->normals[clip.face], move, band);
}
