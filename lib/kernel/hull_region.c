/* The common part of two overlapping hulls. A hull is the union of a convex ring and the discs at its
 * corners, so the box of the common part is the union of the boxes that these pieces have in common. */
#include "kernel/hull.h"
#include "math/area.h"

/* Each cut of a convex ring adds one corner at most; the rest is room for rounding. */
enum {
    CLIPPED_MAX_CORNERS = 6 * KERNEL_MAX_CORNERS
};

/* The ring of a rounded polygon has two corners for each of its core's. */
enum {
    MOST_ROUNDED_CORNERS = KERNEL_MAX_CORNERS / 2
};

typedef struct Clipped {
    size_t count;
    Vec corners[CLIPPED_MAX_CORNERS];
} Clipped;

typedef struct HullPieces {
    Hull *ring; /* NULL for a circle */
    bool solid;
    size_t disc_count;
    Circle discs[MOST_ROUNDED_CORNERS];
} HullPieces;

typedef struct CommonRegion {
    Aabb box;
    double area;  /* of the common part of the rings */
    double slack; /* outlines that cross by less than this are tangent */
} CommonRegion;

/* Moves each face out by the radius, and joins them by chords. */
static void chamfer(Hull *hull) {
    Vec out = hull->directions[0], corner = hull->corners[0];
    for (size_t i = hull->count; i-- > 0;) {
        Vec in = hull->directions[i], start = hull->corners[i];
        hull->corners[2 * i + 1] = vec_step(corner, vec_right(in), hull->radius);
        hull->directions[2 * i + 1] =
            vec_dot(in, out) > 0 ? vec_unit(vec_add(in, out)) : vec_unit(vec_right(vec_sub(out, in)));
        hull->corners[2 * i] = vec_step(start, vec_right(in), hull->radius);
        hull->directions[2 * i] = in;
        out = in;
        corner = start;
    }
    hull->count *= 2;
}

/* Widens the ring to the hull's straight part. False if it has too many corners. */
static bool split_hull(Hull *hull, const Shape *shape, HullPieces *pieces) {
    bool is_rounded = shape->form == FORM_ROUNDED;
    if (is_rounded && hull->count > MOST_ROUNDED_CORNERS)
        return false;
    pieces->ring = hull->radius > 0 && hull->count == 1 ? NULL : hull;
    pieces->solid = shape_is_solid(shape);
    pieces->disc_count = 0;
    if (hull->radius == 0)
        return true;
    pieces->disc_count = is_rounded || hull->count == 1 ? hull->count : 2;
    for (size_t i = 0; i < pieces->disc_count; i++)
        pieces->discs[i] = (Circle){hull->corners[i], hull->radius};
    if (is_rounded)
        chamfer(hull);
    for (size_t i = 0; i < 4 && pieces->disc_count == 2; i++)
        hull->corners[i] = vec_step(hull->corners[i], hull->directions[i < 2 ? 3 : 1], hull->radius);
    return true;
}

/* One step of Sutherland-Hodgman clipping: keeps what lies to the left of a line. */
static void cut(const Clipped *whole, Vec through, Vec direction, Clipped *kept) {
    size_t count = 0;
    Vec from = whole->corners[whole->count - 1];
    double from_side = vec_cross(direction, vec_sub(from, through));
    for (size_t i = 0; i < whole->count; i++) {
        Vec to = whole->corners[i];
        double to_side = vec_cross(direction, vec_sub(to, through));
        if (from_side * to_side < 0)
            kept->corners[count++] = vec_step(from, vec_sub(to, from), from_side / (from_side - to_side));
        if (to_side >= 0)
            kept->corners[count++] = to;
        from = to;
        from_side = to_side;
    }
    INVARIANT(count <= CLIPPED_MAX_CORNERS);
    kept->count = count;
}

static bool add_rings(CommonRegion *region, const Hull *subject, const Hull *solid) {
    Clipped buffers[2], *ring = &buffers[0];
    ring->count = subject->count;
    for (size_t i = 0; i < subject->count; i++)
        ring->corners[i] = subject->corners[i];
    for (size_t i = 0; i < solid->count && ring->count > 0; i++) {
        if (ring->count >= CLIPPED_MAX_CORNERS / 2)
            return false;
        Clipped *kept = &buffers[(i + 1) % 2];
        cut(ring, solid->corners[i], solid->directions[i], kept);
        ring = kept;
    }
    const Vec *corners = ring->corners;
    for (size_t i = 0; i < ring->count; i++)
        region->box = aabb_with(region->box, corners[i]);
    region->area += ring_area(corners, ring->count);
    return true;
}

static void add_crossing(CommonRegion *region, const Hull *a, const Hull *b) {
    double along = vec_cross(vec_sub(b->corners[0], a->corners[0]), b->directions[0]) /
                   vec_cross(a->directions[0], b->directions[0]);
    region->box = aabb_with(region->box, vec_step(a->corners[0], a->directions[0], along));
}

static const Vec compass[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static bool ring_holds(const Hull *ring, Vec point, double slack) {
    double inset = INFINITY;
    for (size_t i = 0; i < ring->count; i++)
        inset = min2(inset, vec_cross(ring->directions[i], vec_sub(point, ring->corners[i])));
    return inset >= -slack;
}

static void add_ring_and_disc(CommonRegion *region, const HullPieces *pieces, Circle disc) {
    const Hull *ring = pieces->ring;
    for (size_t i = 0; i < ring->count; i++) {
        Vec from = ring->corners[i], direction = ring->directions[i];
        Vec centre = vec_unturn(vec_sub(disc.centre, from), direction);
        double inset = disc.radius - fabs(centre.y);
        if (inset <= region->slack)
            continue;
        double half_chord = sqrt(inset * (disc.radius + fabs(centre.y)));
        double length = vec_dot(vec_sub(ring->corners[i + 1 < ring->count ? i + 1 : 0], from), direction);
        double enters = max2(centre.x - half_chord, 0), leaves = min2(centre.x + half_chord, length);
        if (enters <= leaves)
            region->box = aabb_union(
                region->box, aabb_of(vec_step(from, direction, enters), vec_step(from, direction, leaves)));
    }
    for (size_t i = 0; pieces->solid && i < 4; i++) {
        Vec extreme = vec_step(disc.centre, compass[i], disc.radius);
        if (ring_holds(ring, extreme, region->slack))
            region->box = aabb_with(region->box, extreme);
    }
}

static void add_extremes_inside(CommonRegion *region, Circle disc, Circle holder) {
    double reach = holder.radius + region->slack;
    for (size_t i = 0; i < 4; i++) {
        Vec extreme = vec_step(disc.centre, compass[i], disc.radius),
            offset = vec_sub(extreme, holder.centre);
        if (vec_dot(offset, offset) <= reach * reach)
            region->box = aabb_with(region->box, extreme);
    }
}

static void add_discs(CommonRegion *region, Circle a, Circle b) {
    Circle small = a.radius < b.radius ? a : b, large = a.radius < b.radius ? b : a;
    Vec offset = vec_sub(large.centre, small.centre);
    double apart = vec_length(offset), sum = large.radius + small.radius,
           excess = large.radius - small.radius;
    if (sum - apart <= region->slack)
        return;
    add_extremes_inside(region, small, large);
    if (apart - excess <= region->slack)
        return;
    add_extremes_inside(region, large, small);
    /* Heron's product keeps its digits when the circles nearly touch. */
    double across = sqrt((sum - apart) * (sum + apart) * (apart - excess) * (apart + excess));
    double along = apart * apart - sum * excess;
    Vec unit = vec_scale(offset, 0.5 / (apart * apart));
    Aabb chord = aabb_of(vec_turn(vec(along, across), unit), vec_turn(vec(along, -across), unit));
    region->box = aabb_union(region->box, aabb_shift(chord, small.centre));
}

static bool add_pieces(CommonRegion *region, const HullPieces *a, const HullPieces *b) {
    for (size_t i = 0; i < a->disc_count; i++) {
        for (size_t j = 0; j < b->disc_count; j++)
            add_discs(region, a->discs[i], b->discs[j]);
        if (b->ring)
            add_ring_and_disc(region, b, a->discs[i]);
    }
    if (!a->ring)
        return true;
    for (size_t j = 0; j < b->disc_count; j++)
        add_ring_and_disc(region, a, b->discs[j]);
    if (!b->ring)
        return true;
    if (a->solid || b->solid)
        return b->solid ? add_rings(region, a->ring, b->ring) : add_rings(region, b->ring, a->ring);
    add_crossing(region, a->ring, b->ring);
    return true;
}

bool hulls_region(const Shape *a, const Shape *b, collide_fields wanted, double band,
                  collide_result *result) {
    Hulls hulls;
    if (!hulls_init(&hulls, a, b) || (wanted & FIELDS_OF_AREA && hulls.a.radius + hulls.b.radius > 0))
        return false;
    HullPieces of_a, of_b;
    if (!split_hull(&hulls.a, a, &of_a) || !split_hull(&hulls.b, b, &of_b))
        return false;
    CommonRegion region = {.box = aabb_empty(), .slack = FINE_SHARE * band};
    if (!add_pieces(&region, &of_a, &of_b) || region.box.min.x > region.box.max.x)
        return false;
    result->rect = aabb_to_rect(region.box);
    result->rect.x += hulls.origin.x;
    result->rect.y += hulls.origin.y;
    result->area = region.area;
    return true;
}
