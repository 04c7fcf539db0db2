/* A track is a straight span, or a signed sum of arcs taken where their tangents are parallel. An edge of a
 * shape is a track of one arc; the moves that keep two arcs in contact are a track of two. Like an arc, a
 * track never turns back in x or in y and bends one way, once it has been cut at its cusps (curve/scan.h). */
#ifndef COLLIDE_CURVE_TRACK_H
#define COLLIDE_CURVE_TRACK_H

#include "curve/arc.h"
#include "math/aabb.h"

#define MAX_TRACK_ARCS 4

typedef struct Track {
    Vec ends[2];
    Vec axis;         /* straight: the unit direction. Curved: the diagonal it runs along, as for an arc */
    Vec origin;       /* added to the sum of the arcs */
    double slopes[2]; /* at the ends */
    const Arc *arcs[MAX_TRACK_ARCS];
    int arc_count;
    signed char signs[MAX_TRACK_ARCS];
} Track;

/* A place on a track. */
typedef struct Sample {
    double slope;
    Vec point;
    Vec tangent;   /* unit, the way of the axis */
    double radius; /* of curvature; negative where the track turns to the right */
} Sample;

static inline Track track_straight(Vec from, Vec to, Vec direction) {
    Track track; /* the rest is never read, and edges are made too often to clear it */
    track.ends[0] = from;
    track.ends[1] = to;
    track.axis = direction;
    track.arc_count = 0;
    return track;
}
static inline bool track_is_curved(const Track *track) {
    return track->arc_count > 0;
}
static inline Aabb track_aabb(const Track *track) {
    return aabb_of(track->ends[0], track->ends[1]);
}
static inline double track_chord(const Track *track) {
    return vec_distance(track->ends[0], track->ends[1]);
}
static inline double track_least_slope(const Track *track) {
    return min2(track->slopes[0], track->slopes[1]);
}
static inline double track_greatest_slope(const Track *track) {
    return max2(track->slopes[0], track->slopes[1]);
}

static inline Track track_of_span(Vec from, Vec to) {
    return track_straight(from, to, vec_unit(vec_sub(to, from)));
}

/* Orders the points of a track. It grows at between 1 and 1.5 times the distance covered. */
static inline double track_along(const Track *track, Vec point) {
    return vec_dot(vec_sub(point, track->ends[0]), track->axis);
}

/* The same as a share of the whole track, from 0 to 1. */
static inline double track_share(const Track *track, Vec point) {
    double length = track_along(track, track->ends[1]);
    return length > 0 ? clamp(track_along(track, point) / length, 0, 1) : 0;
}

Track track_of_arc(const Arc *arc, Vec shift);
Track track_reversed(const Track *track);

/* point + sign * track */
Track track_mapped(const Track *track, Vec point, int sign);

/* a - b over the slopes that two curved tracks share, not yet cut at its cusps. False if they share none. */
bool track_difference(const Track *a, const Track *b, Track *difference);

/* The piece of a curved track between two of its samples. */
Track track_between(const Track *track, const Sample *from, const Sample *to);

/* Whether a curved track runs parallel to the direction somewhere, and at which slope. */
bool track_has_direction(const Track *track, Vec direction, double *slope);

Vec track_end_tangent(const Track *track, int end);

/* A triangle around the track: its ends, and where their tangents meet. */
void track_triangle(const Track *track, Vec triangle[3]);

/* Of a curved track. `radii` takes each arc's share of the radius, unless it is NULL. */
Sample track_sample(const Track *track, double slope, double *radii);
Sample track_end(const Track *track, int end);

/* The point of that sample alone. */
Vec track_point(const Track *track, double slope);

/* The place with this track_along. Past its ends the track goes straight on along its axis. */
Sample track_at(const Track *track, double along);

/* The point of the track that is level with a point on one of its chords. */
static inline Vec track_over_chord(const Track *track, Vec point) {
    return track_is_curved(track) ? track_at(track, track_along(track, point)).point : point;
}

/* Where a curved track passes from one side of `other` to the other, between two samples. If it does not, the
 * sample that is nearer to doing so. */
Sample track_crossing(const Track *track, const Sample *from, const Sample *to, const Track *other);

/* Positive if the point lies to the left of the track, and negative to the right. */
double track_side(const Track *track, Vec point);

/* Whether the point is within `tolerance` of the track, and if so the nearest place. */
bool track_is_near(const Track *track, Vec point, double tolerance, Vec *foot);

#endif
