#include "core/snags.h"

static void promote(Snags *snags, int from, int to) {
    Snag snag = snags->items[from];
    snags->items[from] = snags->items[to];
    snags->items[to] = snag;
}

void snags_add(Snags *snags, const Couple *couple, Cell cell) {
    Track a = body_edge(&couple->bodies[SIDE_A], cell.of[SIDE_A]),
          b = body_edge(&couple->bodies[SIDE_B], cell.of[SIDE_B]);
    if (track_is_curved(&a) || track_is_curved(&b))
        return;
    Vec centre = vec_sub(vec_mid(a.ends[0], a.ends[1]), vec_mid(b.ends[0], b.ends[1]));
    snags->count += snags->count < MAX_SNAGS;
    snags->items[snags->count - 1] = (Snag){{a.axis, b.axis},
                                            {vec_cross(a.axis, centre), vec_cross(b.axis, centre)},
                                            {0.5 * fabs(vec_cross(a.axis, vec_sub(b.ends[1], b.ends[0]))),
                                             0.5 * fabs(vec_cross(b.axis, vec_sub(a.ends[1], a.ends[0])))}};
    promote(snags, snags->count - 1, snags->count / 2);
}

static bool holds(const Snag *snag, Vec move, double band) {
    return max2(fabs(vec_cross(snag->directions[0], move) - snag->middles[0]) - snag->reaches[0],
                fabs(vec_cross(snag->directions[1], move) - snag->middles[1]) - snag->reaches[1]) < -band;
}

static double distance_to_edge(const Snag *snag, Vec from, Vec direction) {
    double distance = INFINITY;
    for (int i = 0; i < 2; i++) {
        double rate = vec_cross(snag->directions[i], direction);
        double room =
            snag->middles[i] + copysign(snag->reaches[i], rate) - vec_cross(snag->directions[i], from);
        distance = min2(distance, room / rate);
    }
    return distance;
}

bool snags_clear(Snags *snags, const Track *run, double band, Vec *at) {
    for (int i = 0; i < snags->count; i++) {
        const Snag *snag = &snags->items[i];
        if (!holds(snag, *at, band))
            continue;
        bool holds_all = holds(snag, run->ends[1], band);
        double distance = distance_to_edge(snag, *at, run->axis);
        promote(snags, i, i / 2);
        if (holds_all)
            return false;
        *at = distance < vec_dot(vec_sub(run->ends[1], *at), run->axis) ? vec_step(*at, run->axis, distance)
                                                                        : run->ends[1];
        i = -1; /* any of them may hold the new place */
    }
    return true;
}
