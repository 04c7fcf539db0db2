/* A fit is measured by its support function: how far apart its tangent and the parallel one of the locus are.
 * That needs no search, as a slope names a point, and between convex curves the largest such gap is their
 * Hausdorff distance.
 *
 * The curve is of the same kind as the track's first arc, and equals it if the other arc has no size. So the
 * error is in proportion to that size, and a hairline takes no more pieces than a wide stroke. */
#include "width/fit.h"

enum {
    MAX_PROBES = 12,
    MAX_ROUNDS = 6,
    MAX_PIECES = 8,
};

/* The error falls with about this power of a piece's length. */
#define FIT_ORDER 5.5

/* No two probes are further apart than this share of the turn. */
#define WIDEST_GAP 0.24

/* Nor is one further than this, in t, from an end. */
#define WIDEST_END 0.19

/* Lengthening one handle and shortening the other hardly changes a short cubic, so the step needs damping. */
#define DAMPING 1e-6

/* A flatter conic is too near a parabola to have a centre that can be trusted. */
#define LEAST_CONIC_SINE 1e-3

/* Its points are measured from its start. */
typedef struct Stretch {
    Vec chord, tangents[2];
    double legs[2]; /* from each end to where their tangents meet */
    double bend;
    int count;
    Sample probes[MAX_PROBES];
} Stretch;

Sample locus_at(const Locus *locus, double slope) {
    const Track *track = locus->track;
    if (locus->is_evolute) {
        Sample foot = track_sample(track, slope, NULL);
        Vec normal = vec_left(foot.tangent);
        return (Sample){slope, vec_step(foot.point, normal, clamp(foot.radius, -locus->reach, locus->reach)),
                        vec_scale(normal, locus->growth), 0};
    }
    Vec direction = direction_of_slope(track->axis, slope);
    Sample sample = {slope, track->origin, vec_scale(direction, 1 / vec_length(direction)), 0};
    for (int i = 0; i < track->arc_count; i++) { /* track_sample would spend most of its time on the radius */
        const Arc *arc = track->arcs[i];
        sample.point = vec_step(sample.point, curve_point(arc->curve, arc_parameter_at_slope(arc, slope)),
                                track->signs[i]);
    }
    return sample;
}

static double slope_of(const Locus *locus, Vec direction) {
    return slope_against(locus->track->axis, locus->is_evolute ? vec_left(direction) : direction);
}

static void stretch_open(Stretch *stretch, const Sample ends[2]) {
    Vec chord = vec_sub(ends[1].point, ends[0].point);
    double turn = vec_cross(ends[0].tangent, ends[1].tangent);
    stretch->chord = chord;
    stretch->tangents[0] = ends[0].tangent;
    stretch->tangents[1] = ends[1].tangent;
    stretch->legs[0] = clamp(vec_cross(chord, ends[1].tangent) / turn, 0, vec_length(chord));
    stretch->legs[1] = clamp(vec_cross(ends[0].tangent, chord) / turn, 0, vec_length(chord));
    stretch->bend = copysign(1, turn);
}

/* Spreads probes along the length of a first guess, and adds more where it turns far between two of them. */
static void place_probes(Stretch *stretch, const Locus *locus, const Sample ends[2], const Fit *guess) {
    static const double places[] = {0.15, 0.32, 0.5, 0.68, 0.85, 1};
    double turn = ends[1].slope - ends[0].slope, reached = 0;
    stretch->count = 0;
    for (const double *place = places; place < places + sizeof places / sizeof *places; place++) {
        Vec velocity = curve_velocity(&guess->curve, guess->t[0] + *place * (guess->t[1] - guess->t[0]));
        double share = *place < 1 ? clamp((slope_of(locus, velocity) - ends[0].slope) / turn, reached, 1) : 1;
        int steps = 1 + (int)((share - reached) / WIDEST_GAP);
        for (int step = 1; step <= steps - (*place == 1); step++) {
            INVARIANT(stretch->count < MAX_PROBES);
            Sample *probe = &stretch->probes[stretch->count++];
            *probe = locus_at(locus, ends[0].slope + turn * (reached + (share - reached) * step / steps));
            probe->point = vec_sub(probe->point, ends[0].point);
        }
        reached = share;
    }
}

/* How far to the left of a probe the fit's parallel tangent lies, and at which t. */
static double gap_at(const Stretch *stretch, const Fit *fit, const Sample *probe, double *t) {
    *t = clamp(curve_parameter_along(&fit->curve, vec_scale(probe->tangent, stretch->bend)), fit->t[0],
               fit->t[1]);
    return vec_cross(probe->tangent, vec_sub(curve_point(&fit->curve, *t), probe->point));
}

/* The ellipse through the stretch's shoulder, where it runs parallel to its chord. False if that conic is
 * none. */
static bool fit_ellipse(Stretch *stretch, const Locus *locus, const Sample ends[2], Fit *fit) {
    Vec half = vec_scale(stretch->chord, 0.5);
    Vec rise = vec_sub(vec_scale(stretch->tangents[0], stretch->legs[0]), half);
    Vec shoulder = vec_sub(locus_at(locus, slope_of(locus, half)).point, ends[0].point);
    double share = vec_cross(half, shoulder) / vec_cross(half, rise), cosine = share / (1 - share);
    double sine = sqrt(max2(1 - cosine * cosine, 0)), t = sine / (1 + cosine);
    if (!(cosine > 0.5 && sine > LEAST_CONIC_SINE))
        return false;
    *fit = (Fit){
        curve_of_half_ellipse(vec(0, 0), vec_scale(rise, cosine / (sine * sine)), vec_scale(half, 1 / sine)),
        {-t, t},
        0};
    fit->curve.origin = vec_step(half, rise, share);
    place_probes(stretch, locus, ends, fit);
    for (const Sample *probe = stretch->probes; probe < stretch->probes + stretch->count; probe++)
        fit->error = max2(fabs(gap_at(stretch, fit, probe, &t)), fit->error);
    return true;
}

/* The sums of the arcs' own. */
static void first_handles(const Locus *locus, const Sample ends[2], double handles[2]) {
    const Track *track = locus->track;
    handles[0] = handles[1] = locus->is_evolute ? vec_distance(ends[0].point, ends[1].point) / 3 : 0;
    for (int i = 0; i < track->arc_count && !locus->is_evolute; i++) {
        const Arc *arc = track->arcs[i];
        double t[2] = {arc_parameter_at_slope(arc, ends[0].slope),
                       arc_parameter_at_slope(arc, ends[1].slope)};
        for (int end = 0; end < 2; end++)
            handles[end] += track->signs[i] * (t[1] - t[0]) / 3 *
                            vec_dot(curve_velocity(arc->curve, t[end]), ends[end].tangent);
    }
}

/* Handles that stay within the legs keep it convex. */
static Fit cubic_with(const Stretch *stretch, double handles[2]) {
    for (int end = 0; end < 2; end++)
        handles[end] = clamp(handles[end], 0, stretch->legs[end]);
    Vec control[4] = {{0, 0},
                      vec_scale(stretch->tangents[0], handles[0]),
                      vec_step(stretch->chord, stretch->tangents[1], -handles[1]),
                      stretch->chord};
    return (Fit){curve_of_cubic(control), {0, 1}, 0};
}

/* Sets the cubic's error, and takes one Gauss-Newton step toward better handles. */
static void measure_and_improve(const Stretch *stretch, Fit *cubic, double handles[2]) {
    double a = 0, b = 0, c = 0;
    Vec pull = {0, 0};
    for (const Sample *probe = stretch->probes; probe < stretch->probes + stretch->count; probe++) {
        double t, gap = gap_at(stretch, cubic, probe, &t), weight = 3 * t * (1 - t);
        Vec effect = {weight * (1 - t) * vec_cross(probe->tangent, stretch->tangents[0]),
                      -weight * t * vec_cross(probe->tangent, stretch->tangents[1])};
        cubic->error = max2(fabs(gap), cubic->error);
        a += effect.x * effect.x;
        b += effect.x * effect.y;
        c += effect.y * effect.y;
        pull = vec_step(pull, effect, -gap);
    }
    double damping = DAMPING * (a + c);
    a += damping;
    c += damping;
    Vec step = vec_scale(vec(c * pull.x - b * pull.y, a * pull.y - b * pull.x), 1 / (a * c - b * b));
    step = vec_scale(step, min2(vec_max_abs(stretch->chord) / 8 / vec_max_abs(step), 1));
    handles[0] += step.x;
    handles[1] += step.y;
}

/* Better handles slide the cubic along the locus, which may leave a stretch at an end without a probe. */
static bool has_slid(const Stretch *stretch, const Fit *cubic) {
    double first, last;
    gap_at(stretch, cubic, &stretch->probes[0], &first);
    gap_at(stretch, cubic, &stretch->probes[stretch->count - 1], &last);
    return max2(first, 1 - last) > WIDEST_END;
}

static Fit fit_cubic(Stretch *stretch, const Locus *locus, const Sample ends[2], double tolerance) {
    double handles[2];
    first_handles(locus, ends, handles);
    Fit best = cubic_with(stretch, handles);
    place_probes(stretch, locus, ends, &best);
    measure_and_improve(stretch, &best, handles);
    for (int round = 1; round < MAX_ROUNDS && best.error > tolerance; round++) {
        Fit next = cubic_with(stretch, handles);
        measure_and_improve(stretch, &next, handles);
        bool has_stalled = round > 2 && next.error > 0.5 * best.error;
        best = next.error < best.error ? next : best;
        if (has_stalled)
            break;
    }
    if (best.error <= tolerance && has_slid(stretch, &best)) {
        place_probes(stretch, locus, ends, &best);
        measure_and_improve(stretch, &best, handles);
    }
    return best;
}

Fit fit_stretch(const Locus *locus, const Sample ends[2], double tolerance) {
    Stretch stretch;
    stretch_open(&stretch, ends);
    Fit fit;
    if (locus->is_evolute || !locus->track->arcs[0]->curve->is_ellipse ||
        !fit_ellipse(&stretch, locus, ends, &fit))
        fit = fit_cubic(&stretch, locus, ends, tolerance);
    fit.curve.origin = vec_add(fit.curve.origin, ends[0].point);
    return fit;
}

/* A stretch does not turn back in x or y, so an ellipse is only cut at the ends of its axes. */
int fit_cuts(const Fit *fit, double cuts[MAX_CURVE_CUTS]) {
    if (!fit->curve.is_ellipse)
        return curve_cuts(&fit->curve, cuts);
    Vec side = fit->curve.terms[0], tip = vec_neg(fit->curve.terms[1]);
    double angle = 0.5 * atan(2 * vec_dot(tip, side) / (vec_dot(tip, tip) - vec_dot(side, side)));
    int count = 0;
    cuts[count++] = fit->t[0];
    for (int quarter = -1; quarter <= 1; quarter++) {
        double t = tan(0.5 * angle + quarter * PI / 4);
        if (fabs(t) < (1 - PEAK_CUT_APART) * fit->t[1])
            cuts[count++] = t;
    }
    cuts[count++] = fit->t[1];
    return count;
}

int fit_pieces(double excess) {
    return (int)clamp(ceil(pow(excess, 1 / FIT_ORDER)), 2, MAX_PIECES);
}
