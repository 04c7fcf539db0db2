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
        (BlockedRegion){{a.axis.x, b.axis.x},
                        {a.axis.y, b.axis.y},
                        {vec_cross(a.axis, centre), vec_cross(b.axis, centre)},
                        {0.5 * fabs(vec_cross(a.axis, vec_sub(b.ends[1], b.ends[0]))),
                         0.5 * fabs(vec_cross(b.axis, vec_sub(a.ends[1], a.ends[0])))}};
    promote(regions, regions->count - 1, regions->count / 2);
}

static inline Lanes cross_with(const BlockedRegion *region, Vec vector) {
    return region->x * vector.y - region->y * vector.x;
}

static inline bool holds(const BlockedRegion *region, Vec move, double band) {
    return blocked_region_room(region, move) > band;
}

Interval blocked_region_at(const BlockedRegion *region, double y) {
    Interval span = {-INFINITY, INFINITY};
    for (int i = 0; i < 2; i++) {
        double offset = region->x[i] * y - region->middle[i],
               rate = copysign(max2(fabs(region->y[i]), TINY_LENGTH), region->y[i]);
        double first = (offset - region->reach[i]) / rate, last = (offset + region->reach[i]) / rate;
        span = interval_intersection(span, (Interval){min2(first, last), max2(first, last)});
    }
    return span;
}

static double distance_to_edge(const BlockedRegion *region, Vec from, Vec direction) {
    Lanes rate = cross_with(region, direction), start = cross_with(region, from);
    double distance = INFINITY;
    for (int i = 0; i < 2; i++)
        distance =
            min2(distance, (region->middle[i] + copysign(region->reach[i], rate[i]) - start[i]) / rate[i]);
    return distance;
}

/* NULL if none does. */
static const BlockedRegion *first_holding(const BlockedRegions *regions, Vec move, double band) {
    for (const BlockedRegion *region = regions->items; region < regions->items + regions->count; region++)
        if (holds(region, move, band))
            return region;
    return NULL;
}

bool blocked_regions_skip(BlockedRegions *regions, const Track *run, double band, Vec *at) {
    for (const BlockedRegion *region; (region = first_holding(regions, *at, band));) {
        bool holds_all = holds(region, run->ends[1], band);
        double distance = distance_to_edge(region, *at, run->axis);
        int place = (int)(region - regions->items);
        promote(regions, place, place / 2);
        if (holds_all)
            return false;
        *at = distance < vec_dot(vec_sub(run->ends[1], *at), run->axis) ? vec_step(*at, run->axis, distance)
                                                                        : run->ends[1];
    }
    return true;
}
