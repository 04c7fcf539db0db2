/* The gap between two tracks has an extremum only where they run side by side and parallel. Between two
 * extrema it is monotone, so cutting both tracks at each one that is not within the tolerance leaves pairs of
 * pieces that intersect at most once. No subdivision is needed, at a tangent or for the same curve twice. */
#include "curve/intersect.h"

#include "curve/circle_crossings.h"

/* A place on each track. */
typedef struct PointPair {
    Vec on[2];
} PointPair;

/* A place where the gap stops growing or shrinking. */
typedef struct GapExtremum {
    Sample sample; /* on the walker */
    Vec opposite;  /* on the other track */
    double gap;    /* INFINITY unless it is near */
} GapExtremum;

typedef struct Intersector {
    const Track *tracks[2];
    Side walker; /* the track that is followed: a curved one, if either is */
    double tolerance;
    bool near_end[2][2];
    PointPair at_end[2][2];
    /* In the walker's order, with the tracks' ends at 0 and at `last`. */
    GapExtremum extrema[MAX_INTERSECTIONS + 1];
    int last;
    bool opposed; /* the other track runs against the walker */
} Intersector;

/* One term of a winding number by ray casting: A's vertex casts a ray up, and B's down. If the ray meets this
 * piece of the other track, the term is 1 for a piece that runs toward -x and -1 toward +x; else 0.
 *
 *          piece of B
 *       <------+------     1 for A's vertex p
 *              |
 *              p
 *
 * Two pieces cross exactly where the one above changes, so their crossing degree is a signed sum of this term
 * at their four ends (degree_between). Two edges use the same term at their common vertex, with opposite
 * signs, so its rounding cancels along an outline.
 *
 * Ties in x are broken by simulation of simplicity: B counts as shifted toward +x by an infinitesimal. That
 * is the <= for A's vertex against the < for B's. */
static int ray_term(const Track *track, const Vec piece[2], Vec vertex, Side side) {
    int sense = side == SIDE_A ? (vertex.x <= piece[0].x) - (vertex.x <= piece[1].x)
                               : (vertex.x < piece[0].x) - (vertex.x < piece[1].x);
    if (sense == 0)
        return 0;
    bool is_under = vertex.y < min2(piece[0].y, piece[1].y);
    if (!is_under && vertex.y <= max2(piece[0].y, piece[1].y))
        is_under = (track_side(track, vertex) > 0) == (track->ends[1].x < track->ends[0].x);
    return is_under == (side == SIDE_A) ? sense : 0;
}

int track_winding(const Track *edge, Vec vertex, Side side) {
    int term = ray_term(edge, edge->ends, vertex, side);
    return side == SIDE_A ? term : -term;
}

/* The ends of each track's piece between two extrema, in that track's own order. */
static void pieces_between(const Intersector *intersector, int from, int to, Vec pieces[2][2]) {
    Side walker = intersector->walker;
    pieces[walker][0] = intersector->extrema[from].sample.point;
    pieces[walker][1] = intersector->extrema[to].sample.point;
    pieces[!walker][intersector->opposed] = intersector->extrema[from].opposite;
    pieces[!walker][!intersector->opposed] = intersector->extrema[to].opposite;
}

static int next_far_extremum(const Intersector *intersector, int from) {
    int to = from + 1;
    while (intersector->extrema[to].gap < INFINITY)
        to++;
    return to;
}

static int degree_between(const Intersector *intersector, int from, int to) {
    Vec pieces[2][2];
    pieces_between(intersector, from, to, pieces);
    int degree = 0;
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        const Track *other = intersector->tracks[!side];
        degree += ray_term(other, pieces[!side], pieces[side][1], side) -
                  ray_term(other, pieces[!side], pieces[side][0], side);
    }
    return degree;
}

/* For an end that lies on a steep track, the pieces may answer otherwise than the whole track, which is what
 * the neighbouring edge asks. The difference belongs to the intersection at that end. */
static int degree_correction(const Intersector *intersector, Side side, int end) {
    if (next_far_extremum(intersector, 0) == intersector->last)
        return 0;
    const Track *other = intersector->tracks[!side];
    Vec vertex = intersector->tracks[side]->ends[end], pieces[2][2];
    int difference = ray_term(other, other->ends, vertex, side);
    for (int from = 0, to; from < intersector->last; from = to) {
        to = next_far_extremum(intersector, from);
        pieces_between(intersector, from, to, pieces);
        difference -= ray_term(other, pieces[!side], vertex, side);
    }
    return end ? difference : -difference;
}

static Intersection intersection_at(Vec on_a, Vec on_b, int degree) {
    return (Intersection){.on = {{on_a, on_a}, {on_b, on_b}}, .degree = degree};
}

static void heights_over(const Track *line, const Track *track, double heights[2]) {
    for (int end = 0; end < 2; end++)
        heights[end] = vec_cross(line->axis, vec_sub(track->ends[end], line->ends[0]));
}

static bool on_one_side(const double heights[2], double margin) {
    return min2(heights[0], heights[1]) > margin || max2(heights[0], heights[1]) < -margin;
}

/* Along the shorter span, whose ends fix the point more closely. */
static Vec spans_crossing(const Track *a, const Track *b) {
    bool along_a = track_along(a, a->ends[1]) <= track_along(b, b->ends[1]);
    const Track *track = along_a ? a : b;
    double heights[2];
    heights_over(along_a ? b : a, track, heights);
    double share = clamp(heights[0] / (heights[0] - heights[1]), 0, 1);
    return vec_step(track->ends[0], vec_sub(track->ends[1], track->ends[0]), share);
}

/* Whether the triangle of `other` lies more than `margin` beyond a side of the track's own. */
static bool triangle_excludes(const Track *track, const Vec other[3], double margin) {
    Vec chord = vec_sub(track->ends[1], track->ends[0]);
    bool curved = track_is_curved(track);
    double bend = curved && track->slopes[1] < track->slopes[0] ? -1 : 1;
    for (int line = 0; line < 3; line++) {
        Vec direction = track->axis;
        if (curved)
            direction = line < 2 ? direction_of_slope(track->axis, track->slopes[line]) : chord;
        direction = vec_scale(direction, line < 2 ? -bend : bend);
        double least = INFINITY;
        for (int i = 0; i < 3; i++)
            least = min2(least, vec_cross(direction, vec_sub(other[i], track->ends[line == 1])));
        if (least > 1.5 * margin * vec_max_abs(direction))
            return true;
    }
    return false;
}

static bool triangles_are_apart(const Track *a, const Track *b, double margin) {
    Vec triangle[3];
    track_triangle(b, triangle);
    if (triangle_excludes(a, triangle, margin))
        return true;
    track_triangle(a, triangle);
    return triangle_excludes(b, triangle, margin);
}

static void find_near_ends(Intersector *intersector) {
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        for (int end = 0; end < 2; end++) {
            PointPair *pair = &intersector->at_end[side][end];
            pair->on[side] = intersector->tracks[side]->ends[end];
            intersector->near_end[side][end] = track_is_near(intersector->tracks[!side], pair->on[side],
                                                             intersector->tolerance, &pair->on[!side]);
        }
}

/* The place on `track` that is level with a point along a diagonal, or else its nearest end. Cutting two
 * tracks there parts the pieces by a line that neither runs along. */
static Sample level_with(const Track *track, Vec diagonal, Vec point) {
    double rate = track_is_curved(track) ? 1 : vec_dot(track->axis, diagonal);
    double along =
        vec_dot(vec_sub(point, track->ends[0]), track_is_curved(track) ? track->axis : diagonal) / rate;
    if (along > 0 && along < track_along(track, track->ends[1]))
        return track_at(track, along);
    return track_is_curved(track) ? track_end(track, along > 0) : (Sample){.point = track->ends[along > 0]};
}

static GapExtremum extremum_of(const Sample *sample, Vec opposite, const Track *other, double tolerance) {
    GapExtremum extremum = {*sample, opposite, INFINITY};
    Vec foot;
    if (vec_distance(opposite, sample->point) <= CLEAR_BANDS * tolerance &&
        track_is_near(other, sample->point, tolerance, &foot))
        extremum = (GapExtremum){*sample, foot, vec_distance(foot, sample->point)};
    return extremum;
}

static int extrema_against_span(const Track *walker, const Track *span, double tolerance,
                                GapExtremum *extrema) {
    double slope;
    if (!track_has_direction(walker, span->axis, &slope))
        return 0;
    Sample sample = track_sample(walker, slope, NULL);
    extrema[0] = extremum_of(&sample, level_with(span, walker->axis, sample.point).point, span, tolerance);
    return 1;
}

/* Parallel points are level where their difference has no part along the axis. Between its cusps the
 * difference passes there at most once. */
static int extrema_against_curve(const Track *walker, const Track *other, double tolerance,
                                 GapExtremum *extrema) {
    Track difference;
    if (!track_difference(walker, other, &difference))
        return 0;
    Sample cuts[MAX_SCAN_CUTS];
    int cut_count = track_cusps(&difference, FINE_SHARE * tolerance, cuts), count = 0;
    Track across = track_straight(vec(0, 0), vec(0, 0), vec_unit(vec_left(walker->axis)));
    bool backward = walker->slopes[1] < walker->slopes[0];
    for (int i = 0; i + 1 < cut_count; i++) {
        const Sample *run = &cuts[backward ? cut_count - 2 - i : i];
        if ((vec_dot(run[0].point, walker->axis) < 0) == (vec_dot(run[1].point, walker->axis) < 0))
            continue;
        double slope = track_crossing(&difference, &run[0], &run[1], &across).slope;
        Sample own = track_sample(walker, slope, NULL), opposite = track_sample(other, slope, NULL);
        /* A slope names a place more closely on the track that bends more. */
        if (fabs(own.radius) <= fabs(opposite.radius))
            opposite = level_with(other, walker->axis, own.point);
        else
            own = level_with(walker, walker->axis, opposite.point);
        extrema[count++] = extremum_of(&own, opposite.point, other, tolerance);
    }
    return count;
}

/* Tracks along one diagonal can be compared only where they are side by side. */
static Sample clipped_to(const Track *walker, const Sample *sample, const Track *other) {
    double first = track_along(walker, other->ends[0]), last = track_along(walker, other->ends[1]);
    double along = track_along(walker, sample->point),
           clipped = clamp(along, min2(first, last), max2(first, last));
    return clipped == along ? *sample : track_at(walker, clipped);
}

static Vec crossing_between(const Intersector *intersector, const GapExtremum *from, const GapExtremum *to) {
    const Track *walker = intersector->tracks[intersector->walker],
                *other = intersector->tracks[!intersector->walker];
    if (!track_is_curved(walker))
        return spans_crossing(walker, other);
    Sample first = from->sample, last = to->sample;
    if (track_is_curved(other) && vec_cross(walker->axis, other->axis) == 0) {
        first = clipped_to(walker, &first, other);
        last = clipped_to(walker, &last, other);
    }
    return track_crossing(walker, &first, &last, other).point;
}

/* Spreads the intersection over the near ends that lie on the walker between `low` and `high`. */
static bool gather_ends(const Intersector *intersector, double low, double high, Intersection *intersection) {
    double least = INFINITY, greatest = -INFINITY;
    for (int i = 0; i < 4; i++) {
        int side = i / 2, end = i % 2;
        if (!intersector->near_end[side][end])
            continue;
        const PointPair *pair = &intersector->at_end[side][end];
        double on_walker =
            track_along(intersector->tracks[intersector->walker], pair->on[intersector->walker]);
        if (on_walker < low || on_walker >= high)
            continue;
        intersection->near_end[side][end] = true;
        intersection->degree += degree_correction(intersector, (Side)side, end);
        double along = track_along(intersector->tracks[SIDE_A], pair->on[SIDE_A]);
        for (int limit = 0; limit < 2; limit++)
            if (limit == 0 ? along < least : along > greatest) {
                intersection->on[SIDE_A][limit] = pair->on[SIDE_A];
                intersection->on[SIDE_B][limit] = pair->on[SIDE_B];
            }
        least = min2(least, along);
        greatest = max2(greatest, along);
    }
    intersection->shared =
        !same_place(intersection->on[SIDE_A][0], intersection->on[SIDE_A][1], intersector->tolerance);
    return least <= greatest;
}

/* The intersection between two extrema, which are far or else the ends of the tracks; all between them are
 * near. A near end names the place best, then a tangency, and last the crossing itself. */
static bool intersect_between(const Intersector *intersector, int from, int to, Intersection *intersection) {
    Side walker = intersector->walker;
    const Track *track = intersector->tracks[walker];
    const GapExtremum *extrema = intersector->extrema;
    int degree = degree_between(intersector, from, to);
    *intersection = intersection_at(vec(0, 0), vec(0, 0), degree);
    double low = from == 0 ? -INFINITY : track_along(track, extrema[from].sample.point);
    double high = to == intersector->last ? INFINITY : track_along(track, extrema[to].sample.point);
    if (gather_ends(intersector, low, high, intersection))
        return true;
    const GapExtremum *nearest = NULL;
    for (int i = from + 1; i < to; i++)
        if (!nearest || extrema[i].gap < nearest->gap)
            nearest = &extrema[i];
    if (!nearest && degree == 0)
        return false;
    Vec on[2];
    on[walker] =
        nearest ? nearest->sample.point : crossing_between(intersector, &extrema[from], &extrema[to]);
    on[!walker] = nearest ? nearest->opposite : on[walker];
    *intersection = intersection_at(on[SIDE_A], on[SIDE_B], degree);
    return true;
}

static void find_extrema(Intersector *intersector) {
    const Track *walker = intersector->tracks[intersector->walker],
                *other = intersector->tracks[!intersector->walker];
    GapExtremum *extrema = intersector->extrema;
    intersector->last = 1;
    if (track_is_curved(other))
        intersector->last += extrema_against_curve(walker, other, intersector->tolerance, extrema + 1);
    else if (track_is_curved(walker))
        intersector->last += extrema_against_span(walker, other, intersector->tolerance, extrema + 1);
    INVARIANT(intersector->last <= MAX_INTERSECTIONS);
    intersector->opposed = vec_dot(walker->axis, other->axis) < 0;
    for (int end = 0; end < 2; end++) {
        Sample sample =
            track_is_curved(walker) ? track_end(walker, end) : (Sample){.point = walker->ends[end]};
        extrema[end ? intersector->last : 0] =
            (GapExtremum){sample, other->ends[end != intersector->opposed], INFINITY};
    }
}

int tracks_intersect_in_full(const Track *a, const Track *b, double tolerance,
                             Intersection intersections[MAX_INTERSECTIONS]) {
    Intersector intersector; /* not cleared: few of its extrema are used */
    intersector.tracks[SIDE_A] = a;
    intersector.tracks[SIDE_B] = b;
    intersector.tolerance = tolerance;
    intersector.walker = track_is_curved(b) && !track_is_curved(a) ? SIDE_B : SIDE_A;
    find_near_ends(&intersector);
    find_extrema(&intersector);
    int count = 0;
    for (int from = 0, to; from < intersector.last; from = to) {
        to = next_far_extremum(&intersector, from);
        count += intersect_between(&intersector, from, to, &intersections[count]);
    }
    return count;
}

int tracks_intersect(const Track *a, const Track *b, double tolerance,
                     Intersection intersections[MAX_INTERSECTIONS]) {
    if (!aabb_near(track_aabb(a), track_aabb(b), tolerance))
        return 0;
    if (!track_is_curved(a) && !track_is_curved(b)) {
        double of_a[2], of_b[2];
        heights_over(b, a, of_a);
        heights_over(a, b, of_b);
        if (on_one_side(of_a, tolerance) || on_one_side(of_b, tolerance))
            return 0;
        if (min2(min2(fabs(of_a[0]), fabs(of_a[1])), min2(fabs(of_b[0]), fabs(of_b[1]))) >
            CLEAR_BANDS * tolerance) {
            Vec crossing = spans_crossing(a, b);
            intersections[0] = intersection_at(crossing, crossing, of_a[1] > 0 ? 1 : -1);
            return 1;
        }
        return tracks_intersect_in_full(a, b, tolerance, intersections);
    }
    CircleCrossings circles;
    if ((track_is_curved(a) && track_is_curved(b) ? circles_cross : circle_crosses_span)(a, b, tolerance,
                                                                                         &circles)) {
        for (int i = 0; i < circles.count; i++)
            intersections[i] = intersection_at(circles.points[i], circles.points[i], circles.degrees[i]);
        return circles.count;
    }
    return triangles_are_apart(a, b, tolerance) ? 0
                                                : tracks_intersect_in_full(a, b, tolerance, intersections);
}
