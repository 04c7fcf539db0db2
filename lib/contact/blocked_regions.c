#include "contact/blocked_regions.h"

static void promote(BlockedRegions *regions, int from, int to) {
    BlockedRegion region = regions->items[from];
    regions->items[from] = regions->items[to];
    regions->items[to] = region;
}

void blocked_regions_add(BlockedRegions *regions, const PosedPair *pair, EdgePair edges) {
    Track a = posed_pair_edge(pair, edges, SIDE_A), b = posed_pair_edge(pair, edges, SIDE_B);
    if (track_is_curved(&a) || track_is_curved(&b))
        return;
    Vec centre = vec_sub(vec_mid(a.ends[0], a.ends[1]), vec_mid(b.ends[0], b.ends[1]));
    regions->count += regions->count < MAX_BLOCKED_REGIONS;
    regions->items[regions->count - 1] =
        (BlockedRegion){{a.axis, b.axis},
                        {vec_cross(a.axis, centre), vec_cross(b.axis, centre)},
                        {0.5 * fabs(vec_cross(a.axis, vec_sub(b.ends[1], b.ends[0]))),
                         0.5 * fabs(vec_cross(b.axis, vec_sub(a.ends[1], a.ends[0])))}};
    promote(regions, regions->count - 1, regions->count / 2);
}

static bool holds(const BlockedRegion *region, Vec move, double band) {
    return max2(fabs(vec_cross(region->directions[0], move) - region->middles[0]) - region->reaches[0],
                fabs(vec_cross(region->directions[1], move) - region->middles[1]) - region->reaches[1]) <
           -band;
}

static double distance_to_edge(const BlockedRegion *region, Vec from, Vec direction) {
    double distance = INFINITY;
    for (int i = 0; i < 2; i++) {
        double rate = vec_cross(region->directions[i], direction);
        double room =
            region->middles[i] + copysign(region->reaches[i], rate) - vec_cross(region->directions[i], from);
        distance = min2(distance, room / rate);
    }
    return distance;
}

bool blocked_regions_skip(BlockedRegions *regions, const Track *run, double band, Vec *at) {
    for (int i = 0; i < regions->count; i++) {
        const BlockedRegion *region = &regions->items[i];
        if (!holds(region, *at, band))
            continue;
        bool holds_all = holds(region, run->ends[1], band);
        double distance = distance_to_edge(region, *at, run->axis);
        promote(regions, i, i / 2);
        if (holds_all)
            return false;
        *at = distance < vec_dot(vec_sub(run->ends[1], *at), run->axis) ? vec_step(*at, run->axis, distance)
                                                                        : run->ends[1];
        i = -1; /* any of them may hold the new place */
    }
    return true;
}
