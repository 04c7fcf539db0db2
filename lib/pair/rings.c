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

/* Of a point over the lines of two faces. */
static inline Lanes heights_over(const Path *ring, size_t first, size_t second, Twins point) {
    Twins from = twins_at(ring->points, first, second);
    return twins_cross((Twins){point.x - from.x, point.y - from.y},
                       twins_at(ring->directions, first, second));
}

/* From a face to a corner. */
static inline Contact contact_over_edge(const Path *ring, size_t face, Lanes corner) {
    Lanes direction = lanes_load(&ring->directions[face]), from = lanes_load(&ring->points[face]);
    Lanes local = lanes_unturn(corner - from, direction), zero = {0, 0};
    Lanes length = lanes_sum((lanes_load(&ring->points[face + 1]) - from) * direction);
    Lanes excess = local - lanes_min(lanes_max(local, zero), length);
    return contact_over_face(-lanes_left(direction), -local[1], excess[0]);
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
    for (; face + 1 < ring->count; face += 2)
        race_enter(&race, heights_over(ring, face, face + 1, twins_of(centre)));
    if (face < ring->count)
        race_enter(&race, heights_over(ring, face, face, twins_of(centre)) - second_absent);
    if (gap_settles(lanes_larger(race.best)[0] - b->as.stick.radius, wanted, band))
        return report_apart(result);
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
    static const Lanes absent[][2] = {
        {{0, 0}, {0, 0}}, {{0, 0}, {0, ABSENT}}, {{0, 0}, {ABSENT, ABSENT}}, {{0, ABSENT}, {ABSENT, ABSENT}}};
    size_t last = ring->count - 1;
    for (size_t i = 0; i <= last; i += 4) {
        size_t i1 = i + 1 < last ? i + 1 : last, i2 = i + 2 < last ? i + 2 : last,
               i3 = i + 3 < last ? i + 3 : last;
        Twins near = twins_at(ring->directions, i, i1), far = twins_at(ring->directions, i2, i3);
        Lanes near_low = lanes_both(INFINITY), far_low = near_low;
        for (size_t j = 0; j < other->count; j++) {
            Twins corner = twins_of(lanes_load(&other->points[j]));
            near_low = lanes_min(near_low, twins_cross(corner, near));
            far_low = lanes_min(far_low, twins_cross(corner, far));
        }
        race_enter(race, near_low - twins_cross(twins_at(ring->points, i, i1), near) - absent[i + 3 - i3][0]);
        race_enter(race, far_low - twins_cross(twins_at(ring->points, i2, i3), far) - absent[i + 3 - i3][1]);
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
