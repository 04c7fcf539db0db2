/* The unknowns are the lengths of the two handles, and Gauss-Newton finds them. The error at a point of the
 * cubic is its height over the parallel tangent of the locus. That needs no search, as a slope names a point,
 * and between convex curves its largest value is their Hausdorff distance. */
#include "width/fit.h"

enum {
    PROBE_COUNT = 5,
    MAX_ROUNDS = 4,
    MAX_PIECES = 8,
};

/* The error falls with about this power of a piece's length. */
#define FIT_ORDER 5.5

/* Lengthening one handle and shortening the other hardly changes a short cubic, so the step needs damping. */
#define DAMPING 1e-7

Sample locus_at(const Locus *locus, double slope) {
    Sample sample = track_sample(locus->track, slope, NULL);
    if (locus->is_evolute) {
        sample.point = vec_step(sample.point, vec_left(sample.tangent), sample.radius);
        sample.tangent = vec_scale(vec_left(sample.tangent), locus->growth);
    }
    return sample;
}

/* The sum of the arcs' own handles. Where one arc is a cubic, all of the error then comes from the other, so
 * a hairline takes no more pieces than a wide stroke. */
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

/* The normal equations of one round. */
typedef struct Residuals {
    double largest;
    double products[3], pulls[2];
} Residuals;

static Residuals measure(const Locus *locus, const Sample ends[2], const double handles[2]) {
    static const double probes[PROBE_COUNT] = {0.14, 0.31, 0.5, 0.69, 0.86};
    Vec chord = vec_sub(ends[1].point, ends[0].point), first = vec_scale(ends[0].tangent, handles[0]);
    Vec second = vec_step(chord, ends[1].tangent, -handles[1]);
    Curve cubic = curve_of_cubic((Vec[]){{0, 0}, first, second, chord});
    double low = min2(ends[0].slope, ends[1].slope), high = max2(ends[0].slope, ends[1].slope);
    Residuals sums = {0};
    for (const double *t = probes; t < probes + PROBE_COUNT; t++) {
        Vec velocity = curve_velocity(&cubic, *t);
        double slope = slope_against(locus->track->axis, locus->is_evolute ? vec_left(velocity) : velocity);
        Sample parallel = locus_at(locus, clamp(slope, low, high));
        double height = vec_cross(parallel.tangent,
                                  vec_sub(curve_point(&cubic, *t), vec_sub(parallel.point, ends[0].point)));
        double weight = 3 * *t * (1 - *t);
        double by_first = weight * (1 - *t) * vec_cross(parallel.tangent, ends[0].tangent);
        double by_second = -weight * *t * vec_cross(parallel.tangent, ends[1].tangent);
        sums.largest = max2(fabs(height), sums.largest);
        sums.products[0] += by_first * by_first;
        sums.products[1] += by_first * by_second;
        sums.products[2] += by_second * by_second;
        sums.pulls[0] -= by_first * height;
        sums.pulls[1] -= by_second * height;
    }
    return sums;
}

static void improve(const Residuals *sums, double longest_step, double handles[2]) {
    double damping = DAMPING * (sums->products[0] + sums->products[2]);
    double a = sums->products[0] + damping, b = sums->products[1], c = sums->products[2] + damping;
    Vec step =
        vec_scale(vec(c * sums->pulls[0] - b * sums->pulls[1], a * sums->pulls[1] - b * sums->pulls[0]),
                  1 / (a * c - b * b));
    step = vec_scale(step, min2(longest_step / vec_max_abs(step), 1));
    handles[0] += step.x;
    handles[1] += step.y;
}

double fit_cubic(const Locus *locus, const Sample ends[2], double tolerance, Vec control[4]) {
    double handles[2], chord = vec_distance(ends[0].point, ends[1].point), least = INFINITY;
    first_handles(locus, ends, handles);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        handles[0] = clamp(handles[0], 0, chord);
        handles[1] = clamp(handles[1], 0, 1.1 * chord - handles[0]); /* longer ones would double back */
        Residuals sums = measure(locus, ends, handles);
        bool has_stalled = round > 1 && sums.largest > 0.5 * least;
        if (sums.largest < least) {
            least = sums.largest;
            control[0] = ends[0].point;
            control[1] = vec_step(ends[0].point, ends[0].tangent, handles[0]);
            control[2] = vec_step(ends[1].point, ends[1].tangent, -handles[1]);
            control[3] = ends[1].point;
        }
        if (least <= tolerance || has_stalled)
            break;
        improve(&sums, chord / 8, handles);
    }
    return least;
}

int fit_pieces(double excess) {
    return (int)clamp(ceil(pow(excess, 1 / FIT_ORDER)), 2, MAX_PIECES);
}
