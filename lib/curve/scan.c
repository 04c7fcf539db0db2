/* One bisection, with interval bounds, finds the sign changes of either measure. Each arc's radius of
 * curvature is monotone, so the radii at the two ends of a stretch enclose all between, and most stretches
 * are settled by that alone. Where arcs cancel, the enclosure is too wide; there a stretch is settled once
 * every radius is steady and the measure nearly linear.
 */
#include "curve/scan.h"
#include "curve/round_track.h"
#include "math/bracket.h"
#include "math/interval.h"

#define MAX_DEPTH 60

typedef enum Measure {
    MEASURE_RADIUS, /* zero at a cusp */
    MEASURE_RECEDE, /* how fast the tangent leads away from the origin; zero at a foot */
} Measure;

typedef struct Probe {
    Sample sample;
    double radii[MAX_TRACK_ARCS];
    double value;
} Probe;

typedef struct Scan {
    const Track *track;
    Measure measure;
    double negligible;
    Sample *cuts;
    int count;
} Scan;

static Probe probe_at(const Scan *scan, double slope) {
    Probe probe;
    probe.sample = track_sample(scan->track, slope, probe.radii);
    probe.value = scan->measure == MEASURE_RADIUS ? probe.sample.radius
                                                  : vec_dot(probe.sample.point, probe.sample.tangent);
    return probe;
}

static double interval_max_abs(Interval range) {
    return max2(-range.low, range.high);
}

static bool interval_has_zero(Interval range) {
    return range.low <= 0 && range.high >= 0;
}

static Interval radius_range(const Scan *scan, const Probe *from, const Probe *to) {
    Interval sum = {0, 0};
    for (int i = 0; i < scan->track->arc_count; i++) {
        sum.low += min2(from->radii[i], to->radii[i]);
        sum.high += max2(from->radii[i], to->radii[i]);
    }
    return sum;
}

/* Whether the enclosures show that the track recedes from the origin with at most one change of sign. */
static bool foot_is_settled(const Scan *scan, const Probe *from, const Probe *to, double turn) {
    const Sample *a = &from->sample, *b = &to->sample;
    Interval mixed = interval_of(vec_dot(a->point, b->tangent), vec_dot(b->point, a->tangent));
    Interval own = interval_of(from->value, to->value);
    Interval recede = interval_union(mixed, own);
    if (!interval_has_zero(recede))
        return true;
    /* The measure changes by radius + height for each radian, and the height by minus the measure. */
    Interval radius = radius_range(scan, from, to);
    Interval height = interval_of(vec_cross(a->tangent, a->point), vec_cross(b->tangent, b->point));
    double drift = interval_max_abs(recede) * turn;
    return !interval_has_zero(
               (Interval){radius.low + height.low - drift, radius.high + height.high + drift}) ||
           vec_distance(a->point, b->point) * turn <= scan->negligible;
}

/* Whether no arc strays from its chord by a distance that matters. */
static bool arcs_are_flat(const Scan *scan, const Probe *from, const Probe *to, double turn) {
    double length = 0;
    for (int i = 0; i < scan->track->arc_count; i++) {
        if (min2(fabs(from->radii[i]), fabs(to->radii[i])) * turn * turn > scan->negligible)
            return false;
        length += vec_distance(arc_at_slope(scan->track->arcs[i], from->sample.slope, NULL),
                               arc_at_slope(scan->track->arcs[i], to->sample.slope, NULL));
    }
    return length * turn <= scan->negligible;
}

static bool is_settled(const Scan *scan, const Probe *from, const Probe *to, double turn) {
    if (scan->measure == MEASURE_RECEDE)
        return foot_is_settled(scan, from, to, turn);
    return !interval_has_zero(radius_range(scan, from, to)) || arcs_are_flat(scan, from, to, turn);
}

static bool radii_are_steady(const Scan *scan, const Probe *from, const Probe *to) {
    double change = 0, size = 0;
    for (int i = 0; i < scan->track->arc_count; i++) {
        change += fabs(to->radii[i] - from->radii[i]);
        size += min2(fabs(from->radii[i]), fabs(to->radii[i]));
    }
    if (scan->measure == MEASURE_RECEDE)
        size += vec_length(from->sample.point);
    return change <= 0.5 * size;
}

static bool is_resolved(const Scan *scan, const Probe *from, const Probe *middle, const Probe *to,
                        double turn) {
    if (turn > 0.6 || !radii_are_steady(scan, from, to))
        return false;
    double bulge = fabs(middle->value - 0.5 * (from->value + to->value));
    Interval values = interval_of(from->value, to->value);
    double largest = max2(interval_max_abs(values), fabs(middle->value)), rounding = 0;
    for (int i = 0; i < scan->track->arc_count; i++)
        rounding += RADIUS_ROUNDING * fabs(middle->radii[i]);
    if (largest * turn <= scan->negligible || (scan->measure == MEASURE_RADIUS && largest <= rounding))
        return true;
    return interval_length(values) > 16 * bulge || max2(values.low, -values.high) > 4 * bulge;
}

static void cut_at_sign_change(Scan *scan, const Probe *from, const Probe *to) {
    if ((from->value < 0) == (to->value < 0) || scan->count == MAX_SCAN_CUTS - 1)
        return;
    Probe root = from->value == 0 ? *from : *to;
    Bracket bracket = bracket_of(from->sample.slope, from->value, to->sample.slope, to->value);
    while (root.value != 0 && bracket_advance(&bracket, bracket_secant(&bracket))) {
        root = probe_at(scan, bracket.x);
        bracket_narrow(&bracket, root.value);
    }
    Sample cut = root.sample;
    if (scan->measure == MEASURE_RECEDE) /* near an inflection the slope cannot name the foot itself */
        cut.point = vec_step(cut.point, cut.tangent, -root.value);
    scan->cuts[scan->count++] = cut;
}

static void scan_stretch(Scan *scan, const Probe *from, const Probe *to, int depth) {
    double turn = fabs(to->sample.slope - from->sample.slope); /* at least the angle */
    if (depth == MAX_DEPTH || turn <= 4 * UNIT_RESOLUTION || is_settled(scan, from, to, turn)) {
        cut_at_sign_change(scan, from, to);
        return;
    }
    Probe middle = probe_at(scan, 0.5 * (from->sample.slope + to->sample.slope));
    int next = is_resolved(scan, from, &middle, to, turn) ? MAX_DEPTH : depth + 1;
    scan_stretch(scan, from, &middle, next);
    scan_stretch(scan, &middle, to, next);
}

static int scan_track(const Track *track, Measure measure, double negligible, Sample cuts[MAX_SCAN_CUTS]) {
    Scan scan = {track, measure, negligible, cuts, 1};
    Probe from = probe_at(&scan, track->slopes[0]), to = probe_at(&scan, track->slopes[1]);
    cuts[0] = from.sample;
    scan_stretch(&scan, &from, &to, 0);
    cuts[scan.count] = to.sample;
    return scan.count + 1;
}

int track_cusps(const Track *track, double negligible, Sample cuts[MAX_SCAN_CUTS]) {
    bool is_round = true; /* circles add up to a circle */
    for (int i = 0; i < track->arc_count && is_round; i++)
        is_round = curve_is_circle(track->arcs[i]->curve);
    if (!is_round)
        return scan_track(track, MEASURE_RADIUS, negligible, cuts);
    for (int end = 0; end < 2; end++)
        cuts[end] = track_sample(track, track->slopes[end], NULL);
    return 2;
}

int track_feet(const Track *track, double negligible, Sample cuts[MAX_SCAN_CUTS]) {
    Circle circle;
    if (!track_circle(track, negligible / NEGLIGIBLE_SHARE, &circle))
        return scan_track(track, MEASURE_RECEDE, negligible, cuts);
    int count = 0;
    double slope;
    cuts[count++] = track_end(track, 0);
    if (vec_max_abs(circle.centre) > negligible &&
        track_has_direction(track, vec_left(circle.centre), &slope))
        cuts[count++] = track_sample(track, slope, NULL);
    cuts[count++] = track_end(track, 1);
    return count;
}
