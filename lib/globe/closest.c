/* The places are found for the chord through the earth, whose derivative is cheap, and then measured along
 * the geodesic. The two leave in nearly the same direction, and the gap is stationary there, so that costs
 * about a millionth. */
#include "globe/closest.h"

#include "globe/wgs84.h"
#include "math/bracket.h"

/* Of the parameter. A root's error counts squared, but for stretches that nearly touch. */
#define PRECISION 1e-12

typedef struct Vec3 {
    double x, y, z;
} Vec3;

/* A place on a stretch, in earth-centred coordinates. */
typedef struct Station {
    Vec place;
    Vec3 at, velocity;
} Station;

static Station station_at(const Stretch *stretch, double u) {
    Vec place = stretch_point(stretch, u), rate = stretch_velocity(stretch, u);
    Turns turns = turns_of_degrees((Lanes){place.x, place.y});
    Vec lon = vec(turns.cos[0], turns.sin[0]), lat = vec(turns.cos[1], turns.sin[1]);
    double w = 1 - ECCENTRICITY_SQUARED * lat.y * lat.y, prime = EQUATOR_RADIUS / sqrt(w);
    double parallel = prime * lat.x, north = rate.y * prime * (1 - ECCENTRICITY_SQUARED) / w;
    Vec level = vec_turn(vec(-north * lat.y, rate.x * parallel), lon);
    return (Station){place,
                     {parallel * lon.x, parallel * lon.y, prime * (1 - ECCENTRICITY_SQUARED) * lat.y},
                     {level.x, level.y, north * lat.x}};
}

static double dot_of_chord(const Station *to, const Station *from, Vec3 other) {
    return (to->at.x - from->at.x) * other.x + (to->at.y - from->at.y) * other.y +
           (to->at.z - from->at.z) * other.z;
}

static double squared_chord(const Station *a, const Station *b) {
    return dot_of_chord(a, b, (Vec3){a->at.x - b->at.x, a->at.y - b->at.y, a->at.z - b->at.z});
}

/* Positive if `moving` draws away from `other` as its parameter grows. */
static double recession(const Station *moving, const Station *other) {
    return dot_of_chord(moving, other, moving->velocity);
}

static bool is_open(Bracket *root) {
    double guess = bracket_secant(root);
    return fabs(guess - root->x) > PRECISION && bracket_advance(root, guess);
}

/* A stretch with the stations at its ends. */
typedef struct Surveyed {
    const Stretch *stretch;
    Station ends[2];
    bool is_point;
} Surveyed;

static Surveyed surveyed(const Stretch *stretch) {
    Surveyed line = {stretch, {station_at(stretch, 0)}, vec_equal(stretch->ends[0], stretch->ends[1])};
    line.ends[1] = line.is_point ? line.ends[0] : station_at(stretch, 1);
    return line;
}

static Station foot_on(const Surveyed *line, const Station *from) {
    double first = recession(&line->ends[0], from), last = recession(&line->ends[1], from);
    Station foot = line->ends[squared_chord(&line->ends[1], from) < squared_chord(&line->ends[0], from)];
    if (first >= 0 || last <= 0)
        return foot;
    for (Bracket root = bracket_of(0, first, 1, last); is_open(&root);) {
        foot = station_at(line->stretch, root.x);
        bracket_narrow(&root, recession(&foot, from));
    }
    return foot;
}

typedef struct Chord {
    double squared;
    Vec ends[2];
} Chord;

static void keep_shorter(Chord *shortest, const Station *on_a, const Station *on_b) {
    double squared = squared_chord(on_a, on_b);
    if (squared < shortest->squared)
        *shortest = (Chord){squared, {on_a->place, on_b->place}};
}

/* From each end of A; and from between them, if A first nears B and then draws away. */
static void try_along_a(const Surveyed *a, const Surveyed *b, Chord *shortest) {
    double recessions[2] = {0, 0};
    for (int end = 0; end < (a->is_point ? 1 : 2); end++) {
        Station foot = foot_on(b, &a->ends[end]);
        recessions[end] = recession(&a->ends[end], &foot);
        keep_shorter(shortest, &a->ends[end], &foot);
    }
    if (recessions[0] >= 0 || recessions[1] <= 0)
        return;
    for (Bracket root = bracket_of(0, recessions[0], 1, recessions[1]); is_open(&root);) {
        Station station = station_at(a->stretch, root.x), foot = foot_on(b, &station);
        bracket_narrow(&root, recession(&station, &foot));
        keep_shorter(shortest, &station, &foot);
    }
}

/* No geodesic bends less than the greatest circle of curvature, and the arc sine's series only adds. */
static double least_geodesic(double squared) {
    double x = squared / (4 * GREATEST_RADIUS * GREATEST_RADIUS);
    return sqrt(squared) * (1 + x * (1.0 / 6 + x * (3.0 / 40 + x * (15.0 / 336))));
}

void stretches_lower_gap(const Stretch *a, const Stretch *b, GlobeGap *best) {
    Surveyed first = surveyed(a), second = surveyed(b);
    Chord shortest = {.squared = INFINITY};
    if (first.is_point || !second.is_point)
        try_along_a(&first, &second, &shortest);
    for (int end = 0; !first.is_point && end < (second.is_point ? 1 : 2); end++) {
        Station foot = foot_on(&first, &second.ends[end]);
        keep_shorter(&shortest, &foot, &second.ends[end]);
    }
    if (least_geodesic(shortest.squared) >= best->distance)
        return;
    double distance = geodesic_distance(shortest.ends[0], shortest.ends[1]);
    if (distance < best->distance)
        *best = (GlobeGap){distance, {shortest.ends[0], shortest.ends[1]}};
}
