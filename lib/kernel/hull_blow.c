/* The usual ends of a linear sweep, a clear miss and a clear blow on one face or corner, by clipping the move
 * to the faces of the Minkowski difference (Cyrus and Beck). Touches and ties are left to hulls_sweep's own
 * steps. */
#include "kernel/hull.h"

/* The times of the move between the faces, if those stood further out and further in by the band's blur. */
typedef struct Clipping {
    double loose[2], tight[2];
    size_t axis; /* of the face that is entered last */
    double t;
    bool is_alone; /* no other face is entered at about that time */
} Clipping;

/* `values` where the mask is set, and else no time at all. */
static inline Lanes times_where(LaneBits mask, Lanes values) {
    return (Lanes)(((LaneBits)values & mask) | ((LaneBits)lanes_both(-INFINITY) & ~mask));
}

/* Two faces at a time. Exits are negated, so that the latest of each kind counts. */
static Clipping clip_move(const SatAxes *axes, size_t first, size_t end, Vec move, double radii,
                          double band) {
    const Lanes crawl = lanes_both(TINY_LENGTH); /* stands in for a speed of zero */
    Lanes latest[MAX_SAT_AXES / 2], last = lanes_both(-INFINITY);
    Lanes loose[2] = {{0, 0}, {-1, -1}}, tight[2] = {loose[0], loose[1]};
    size_t count = 0;
    for (size_t i = first; i < end; i += 2, count++) {
        Lanes one = lanes_load(&axes->normals[i]), two = lanes_load(&axes->normals[i + 1]);
        Lanes rates = lanes_firsts(one, two) * move.x + lanes_seconds(one, two) * move.y;
        Lanes slowness = 1 / lanes_max(lanes_abs(rates), crawl), leads = CLEAR_BANDS * band * slowness;
        Lanes times = (*(const LooseLanes *)&axes->gaps[i] - radii) * slowness;
        LaneBits is_face = {-1, -(int64_t)(i + 1 < end)}, leaves = rates > 0;
        Lanes exits = times_where(is_face & leaves, times);
        Lanes entries = times_where(is_face & ~leaves, times);
        latest[count] = entries + 2 * leads;
        last = lanes_max(last, entries);
        loose[0] = lanes_max(loose[0], entries - leads);
        loose[1] = lanes_max(loose[1], exits - leads);
        tight[0] = lanes_max(tight[0], latest[count]);
        tight[1] = lanes_max(tight[1], exits + 2 * leads);
    }
    Clipping clip = {{lanes_larger(loose[0])[0], -lanes_larger(loose[1])[0]},
                     {lanes_larger(tight[0])[0], -lanes_larger(tight[1])[0]},
                     .t = lanes_larger(last)[0]};
    uint64_t rivals = 0;
    for (size_t i = 0; i < count && clip.loose[0] <= clip.loose[1]; i++)
        rivals |= (uint64_t)lanes_at_least(latest[i], lanes_both(clip.loose[0])) << 2 * i;
    clip.is_alone = rivals != 0 && (rivals & (rivals - 1)) == 0;
    clip.axis = clip.is_alone ? first + (size_t)__builtin_ctzll(rivals) : first;
    return clip;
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
    bool is_of_b = clip->axis >= hulls->a.count;
    const Hull *owner = is_of_b ? &hulls->b : &hulls->a, *other = is_of_b ? &hulls->a : &hulls->b;
    size_t face = clip->axis - (is_of_b ? hulls->a.count : 0);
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
    Clipping clip = clip_move(axes, first, end, move, a->radius + b->radius, band);
    if (clip.loose[0] > clip.loose[1])
        return (Blow){.outcome = BLOW_MISSES};
    /* A glancing move may end within the band of a face whose line it would meet only beyond a corner. */
    if (!clip.is_alone || clip.loose[0] == 0 || clip.t > 1)
        return (Blow){.outcome = BLOW_UNCLEAR};
    return strike_face(hulls, &clip, axes->normals[clip.axis], move, band);
}
