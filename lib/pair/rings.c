/* A convex polygon against a disc or another convex polygon, two faces at a time. Ties are declined. */
#include "pair/kernel.h"

#include <float.h>

/* Two vectors side by side. */
typedef struct Twins {
    Lanes x, y;
} Twins;

static inline Twins twins_at(const Vec *items, size_t first, size_t second) {
    return (Twins){{items[first].x, items[second].x}, {items[first].y, items[second].y}};
}

static inline Twins twins_of(Lanes both) {
    return (Twins){lanes_firsts(both, both), lanes_seconds(both, both)};
}

static inline Lanes twins_cross(Twins a, Twins b) {
    return a.x * b.y - a.y * b.x;
}

/* The two largest of a run of values. Each value carries its place in its last six bits, which moves it by
 * a small share of the band and spares a second pass to find the winner. */
typedef struct Race {
    Lanes best, runner_up;
    LaneBits places;
} Race;

enum {
    PLACE_BITS = 2 * RING_MAX_CORNERS - 1
};

/* Subtracted from a lane that lies past the end of a ring. */
#define ABSENT 1e300
static const Lanes second_absent = {0, ABSENT};

static inline Race race_start(void) {
    return (Race){lanes_both(-INFINITY), lanes_both(-INFINITY), {0, 1}};
}

static inline void race_enter(Race *race, Lanes values) {
    Lanes marked = (Lanes)(((LaneBits)values & ~PLACE_BITS) | race->places);
    race->runner_up = lanes_max(race->runner_up, lanes_min(marked, race->best));
    race->best = lanes_max(race->best, marked);
    race->places += 2;
}

/* False in a tie, and for a zero: a caller that flushes tiny numbers would lose its place. */
static inline bool race_winner(const Race *race, double band, size_t *place) {
    Lanes best = lanes_larger(race->best);
    Lanes runner_up = lanes_max(lanes_larger(race->runner_up), lanes_min(race->best, lanes_swap(race->best)));
    *place = (size_t)(((LaneBits)best)[0] & PLACE_BITS);
    return best[0] - runner_up[0] > band && fabs(best[0]) >= DBL_MIN;
}

static inline Lanes lanes_of(const double both[2]) {
    return (Lanes){both[0], both[1]};
}

/* Of a point along the normals of two faces. */
static inline Lanes reach_along(const FacePair *faces, Twins point) {
    return lanes_of(faces->x) * point.x + lanes_of(faces->y) * point.y;
}

/* From a face to a corner. */
static inline Contact contact_over_edge(const Path *ring, size_t face, Lanes corner) {
    const FacePair *pair = &ring->faces[face / 2];
    size_t lane = face % 2;
    Lanes normal = {pair->x[lane], pair->y[lane]}, local = lanes_unturn(corner, normal);
    Lanes on_face = lanes_min(lanes_max(local, lanes_both(pair->from[lane])), lanes_both(pair->to[lane]));
    return contact_over_face(normal, local[0] - pair->level[lane], (local - on_face)[1]);
}

bool ring_disc_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                     collide_result *result) {
    if (gap_settles(gap_of_bounds(a, b), wanted, band))
        return report_apart(result);
    const Path *ring = &a->as.path;
    if (ring->count > RING_MAX_CORNERS)
        return false;
    Lanes centre = lanes_load(&b->as.stick.from);
    Race race = race_start();
    size_t face = 0;
    for (const FacePair *faces = ring->faces; faces < ring->faces + (ring->count + 1) / 2; faces++)
        race_enter(&race, reach_along(faces, twins_of(centre)) - lanes_of(faces->level));

    if (!race_winner(&race, band, &face))
        return false;
    Contact contact = contact_over_edge(ring, face, centre);
    contact.point = centre - contact.gap * contact.normal;
    contact.gap -= b->as.stick.radius;
    return report_contact(contact, wanted, band, result);
}

/* Enters, for each face of a ring, the height of the other ring's lowest corner over it. */
__attribute__((always_inline)) static inline void race_faces(Race *race, const Path *ring,
                                                             const Path *other) {
    for (const FacePair *faces = ring->faces; faces < ring->faces + (ring->count + 1) / 2; faces += 2) {
        Lanes near_low = lanes_both(INFINITY), far_low = near_low;
        for (size_t j = 0; j < other->count; j++) {
            Twins corner = twins_of(lanes_load(&other->points[j]));
            near_low = lanes_min(near_low, reach_along(&faces[0], corner));
            far_low = lanes_min(far_low, reach_along(&faces[1], corner));
        }
        race_enter(race, near_low - lanes_of(faces[0].level));
        race_enter(race, far_low - lanes_of(faces[1].level));
    }
}

/* The corner that lies furthest to the left of a direction. */
static inline bool deepest_corner(const Path *ring, Lanes direction, double band, size_t *corner) {
    Race race = race_start();
    size_t i = 0;
    for (; i + 1 < ring->count; i += 2)
        race_enter(&race, twins_cross(twins_of(direction), twins_at(ring->points, i, i + 1)));
    if (i < ring->count)
        race_enter(&race, twins_cross(twins_of(direction), twins_at(ring->points, i, i)) - second_absent);
    return race_winner(&race, band, corner);
}

bool rings_still(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    if (gap_settles(gap_of_bounds(a, b), wanted, band))
        return report_apart(result);
    const Path *rings[] = {&a->as.path, &b->as.path};
    if (rings[0]->count > RING_MAX_CORNERS || rings[1]->count > RING_MAX_CORNERS)
        return false;
    Race race = race_start();
    race_faces(&race, rings[0], rings[1]);
    race.places = race_start().places + RING_MAX_CORNERS;
    race_faces(&race, rings[1], rings[0]);
    size_t place = 0, deepest = 0;
    if (!race_winner(&race, band, &place))
        return false;
    size_t owner = place / RING_MAX_CORNERS, face = place % RING_MAX_CORNERS;
    const Path *faced = rings[owner], *cornered = rings[!owner];
    Lanes direction = lanes_load(&faced->directions[face]);
    if (!deepest_corner(cornered, direction, band, &deepest))
        return false;

    Lanes corner = lanes_load(&cornered->points[deepest]);
    double height = -lanes_unturn(corner - lanes_load(&faced->points[face]), direction)[1];
    Contact contact = {.normal = -lanes_left(direction), .gap = height};
    if (wanted & COLLIDE_FIELD_DISTANCE)
        contact = contact_over_edge(faced, face, corner);
    static const double toward_b[] = {1, -1}, corner_is_of_b[] = {1, 0};
    contact.normal *= toward_b[owner];
    contact.point = corner - contact.gap * corner_is_of_b[owner] * contact.normal;
    return report_contact(contact, wanted, band, result);
}
