#include "kernel/hull_difference.h"

void core_ring_of_shape(CoreRing *ring, const Shape *shape, double sign) {
    Hull hull;
    hull_init(&hull, shape, vec(0, 0));
    ring->radius = hull.radius;
    ring->count = 0;
    ring->corners[0] = vec_scale(hull.corners[0], sign);
    for (size_t i = 0; i < hull.count; i++) {
        Vec edge = vec_sub(hull.corners[i + 1 < hull.count ? i + 1 : 0], hull.corners[i]);
        if (vec_equal(edge, vec(0, 0)))
            continue;
        ring->corners[ring->count] = vec_scale(hull.corners[i], sign);
        ring->directions[ring->count] = vec_scale(hull.directions[i], sign);
        ring->lengths[ring->count++] = vec_dot(edge, hull.directions[i]);
    }
}

void core_ring_of_span(CoreRing *ring, Vec from, Vec to, Vec direction) {
    ring->count = 2;
    ring->radius = 0;
    ring->corners[0] = from;
    ring->corners[1] = to;
    ring->directions[0] = direction;
    ring->directions[1] = vec_neg(direction);
    ring->lengths[0] = ring->lengths[1] = vec_dot(vec_sub(to, from), direction);
}

static inline size_t next_of(size_t index, size_t count) {
    return index + 1 < count ? index + 1 : 0;
}

static inline size_t previous_of(size_t index, size_t count) {
    return index > 0 ? index - 1 : count - 1;
}

static inline bool run_alike(Vec a, Vec b) {
    return fabs(vec_cross(a, b)) <= SPIKE_ANGLE && vec_dot(a, b) > 0;
}

/* The corner at which a ring's edges reach or pass a direction. */
static size_t first_corner_from(const CoreRing *ring, Vec direction) {
    size_t first = 0;
    for (size_t i = 1; i < ring->count; i++)
        first = vec_cross(vec_sub(ring->corners[i], ring->corners[first]), direction) > 0 ? i : first;
    for (size_t i = 0;
         i < ring->count && run_alike(ring->directions[previous_of(first, ring->count)], direction); i++)
        first = previous_of(first, ring->count);
    return first;
}

/* The ends of a segment, and all sides of a point, are faces of no length. */
static void add_caps(Difference *difference) {
    DifferenceEdge *edges = difference->edges;
    edges[2] = edges[difference->count > 0];
    edges[2].direction = vec_neg(edges[0].direction);
    for (int cap = 1; cap < 4; cap += 2) {
        const DifferenceEdge *next = &edges[(cap + 1) % 4];
        edges[cap] = (DifferenceEdge){next->from, vec_right(next->direction), .on_a = next->on_a};
    }
    difference->count = 4;
}

/* Merges the edges of the two rings by their directions. */
void difference_init(Difference *difference, const CoreRing *a, const CoreRing *reflected_b) {
    const CoreRing *b = reflected_b;
    DifferenceEdge *edge = difference->edges;
    size_t i = 0, j = a->count > 0 ? first_corner_from(b, a->directions[0]) : 0;
    *edge = (DifferenceEdge){vec_add(a->corners[0], b->corners[j]), {1, 0}, .on_a = a->corners[0]};
    for (size_t a_left = a->count, b_left = b->count; a_left + b_left > 0; edge++) {
        bool takes_a = a_left > 0, takes_b = b_left > 0;
        if (takes_a && takes_b && !run_alike(a->directions[i], b->directions[j])) {
            takes_a = vec_cross(a->directions[i], b->directions[j]) >= -SPIKE_ANGLE;
            takes_b = !takes_a;
        }
        double a_length = takes_a ? a->lengths[i] : 0;
        *edge = (DifferenceEdge){vec_add(a->corners[i], b->corners[j]),
                                 takes_a ? a->directions[i] : b->directions[j],
                                 a_length + (takes_b ? b->lengths[j] : 0), a->corners[i], a_length};
        i = takes_a ? next_of(i, a->count) : i;
        j = takes_b ? next_of(j, b->count) : j;
        a_left -= takes_a;
        b_left -= takes_b;
    }
    difference->count = (size_t)(edge - difference->edges);
    difference->radius = a->radius + b->radius;
    difference->a_radius = a->radius;
    if (difference->count < 3)
        add_caps(difference);
}

static inline double height_over(const DifferenceEdge *edge, Vec offset) {
    return vec_cross(vec_sub(offset, edge->from), edge->direction);
}

static inline double place_along(const DifferenceEdge *edge, Vec offset) {
    return vec_dot(vec_sub(offset, edge->from), edge->direction);
}

/* The nearest feature is the edge that the point is highest over, or an end of that. Edges that are almost in
 * line tie, so the search goes on along them. */
DifferenceContact difference_contact(const Difference *difference, Vec offset) {
    const DifferenceEdge *edges = difference->edges;
    size_t at = 0, count = difference->count;
    double highest = height_over(&edges[0], offset);
    for (size_t i = 1; i < count; i++) {
        double height = height_over(&edges[i], offset);
        at = height > highest ? i : at;
        highest = max2(highest, height);
    }
    double along = place_along(&edges[at], offset);
    for (size_t i = 0; i < count && highest > 0 && along < 0; i++) {
        size_t before = previous_of(at, count);
        double place = place_along(&edges[before], offset);
        if (place >= edges[before].length)
            break;
        at = before;
        along = place;
    }
    for (size_t i = 0; i < count && highest > 0 && along > edges[at].length; i++) {
        at = next_of(at, count);
        along = place_along(&edges[at], offset);
    }
    if (highest <= 0 || along >= 0)
        return (DifferenceContact){highest - difference->radius, vec_right(edges[at].direction), at, along,
                                   false};
    Vec away = vec_sub(offset, edges[at].from);
    double distance = vec_length(away);
    return (DifferenceContact){distance - difference->radius, vec(away.x / distance, away.y / distance), at,
                               0, true};
}

void difference_stretch(const Difference *difference, const DifferenceContact *contact, Vec ends[2]) {
    const DifferenceEdge *edge = &difference->edges[contact->edge];
    Vec corner = vec_step(edge->on_a, contact->normal, difference->a_radius);
    ends[0] = vec_step(corner, edge->direction,
                       clamp(contact->along - (edge->length - edge->a_length), 0, edge->a_length));
    ends[1] = vec_step(corner, edge->direction, clamp(contact->along, 0, edge->a_length));
}

/* When a move enters the circle about a vertex; INFINITY unless it goes `depth` into it. */
static double circle_entry(Vec from_centre, Vec move, double radius, double depth) {
    double squared = vec_dot(move, move), nearest = -vec_dot(from_centre, move) / squared;
    if (!(nearest > 0) || vec_length(vec_step(from_centre, move, min2(nearest, 1))) >= radius - depth)
        return INFINITY;
    double aside = fabs(vec_cross(from_centre, move)) / sqrt(squared);
    return max2(nearest - sqrt((radius - aside) * (radius + aside) / squared), 0);
}

/* The slab method, on the faces' lines. Those only enclose a round corner, where its circle decides. */
double difference_entry(const Difference *difference, Vec offset, Vec move, double depth) {
    double touching = 0, sinking = 0, leaving = 1;
    for (const DifferenceEdge *edge = difference->edges; edge < difference->edges + difference->count;
         edge++) {
        double gap = height_over(edge, offset) - difference->radius,
               closing = vec_cross(edge->direction, move);
        double room = gap + depth;
        if (room >= 0 && room >= closing)
            return INFINITY;
        if (room >= 0) {
            sinking = max2(sinking, room / closing);
            touching = max2(touching, gap / closing);
        } else if (room > closing) {
            leaving = min2(leaving, room / closing);
        }
    }
    if (sinking >= leaving)
        return INFINITY;
    if (difference->radius == 0)
        return touching;
    DifferenceContact contact = difference_contact(difference, vec_step(offset, move, touching));
    if (!contact.is_at_vertex || (touching == 0 && contact.gap < -depth))
        return touching;
    double t =
        circle_entry(vec_sub(offset, difference->edges[contact.edge].from), move, difference->radius, depth);
    if (t == INFINITY && !difference_contact(difference, vec_step(offset, move, sinking)).is_at_vertex)
        return (touching + sinking) / 2;
    return t;
}
