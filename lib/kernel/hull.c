/* The separating axis test (SAT) for any two convex straight or circular shapes, ties and shared faces
 * included. It runs on their cores, and takes the radii off the gap. */
#include "kernel/hull.h"
#include "math/normal_order.h"
#include "shape/outline.h"

static void hull_of_quad(Hull *hull, Vec axis, Vec c0, Vec c1, Vec c2, Vec c3) {
    hull->count = 4;
    hull->corners[0] = c0;
    hull->corners[1] = c1;
    hull->corners[2] = c2;
    hull->corners[3] = c3;
    hull->directions[0] = axis;
    hull->directions[1] = vec_left(axis);
    hull->directions[2] = vec_neg(axis);
    hull->directions[3] = vec_right(axis);
}

static void hull_of_core(Hull *hull, const Poly *rounded, Vec origin) {
    const RoundedCore *core = rounded->core;
    hull->count = core->count;
    for (size_t i = 0; i < core->count; i++) {
        hull->corners[i] = vec_sub(pose_apply(rounded->pose, core->corners[i].point), origin);
        hull->directions[i] = vec_turn(core->corners[i].direction, rounded->pose.turn);
    }
}

bool hull_init(Hull *hull, const Shape *shape, Vec origin) {
    hull->radius = core_radius(shape);
    if (shape->form == FORM_CONVEX) {
        const Poly *ring = &shape->as.poly;
        if (ring->count > KERNEL_MAX_CORNERS)
            return false;
        hull->count = ring->count;
        for (size_t i = 0; i < ring->count; i++) {
            hull->corners[i] = vec_sub(ring->points[i], origin);
            hull->directions[i] = ring->outline->directions[i];
        }
        for (size_t i = 0; shape->is_placed && i < ring->count; i++) {
            hull->corners[i] = vec_sub(pose_apply(ring->pose, ring->points[i]), origin);
            hull->directions[i] = vec_turn(hull->directions[i], ring->pose.turn);
        }
    } else if (shape->form == FORM_AABB) {
        Aabb box = aabb_shift(shape->bounds, vec_neg(origin));
        hull_of_quad(hull, vec(1, 0), aabb_corner(box, 0), aabb_corner(box, 1), aabb_corner(box, 2),
                     aabb_corner(box, 3));
    } else if (shape->form == FORM_OBB) {
        const Obb *obb = &shape->as.obb;
        Vec centre = vec_sub(obb->centre, origin), rising = vec_turn(obb->half, obb->axis);
        Vec falling = vec_turn(vec(obb->half.x, -obb->half.y), obb->axis);
        hull_of_quad(hull, obb->axis, vec_sub(centre, rising), vec_add(centre, falling),
                     vec_add(centre, rising), vec_sub(centre, falling));
    } else if (shape->form == FORM_ROUNDED) {
        hull_of_core(hull, &shape->as.poly, origin);
    } else {
        INVARIANT(shape_has_capsule(shape));
        const Capsule *capsule = &shape->as.capsule;
        Vec from = vec_sub(capsule->from, origin), to = vec_sub(capsule->to, origin);
        hull_of_quad(hull, capsule->direction, from, to, to, from);
        hull->count = capsule->length > 0 ? 4 : 1;
    }
    return true;
}

bool hulls_init(Hulls *hulls, const Shape *a, const Shape *b) {
    hulls->origin = a->bounds.min;
    return hull_init(&hulls->a, a, hulls->origin) && hull_init(&hulls->b, b, hulls->origin);
}

/* Two faces at a time. A second one past the end repeats the first, and is written over. */
static inline void add_axes(SatAxes *axes, const Hull *owner, const Hull *other, double sign) {
    for (size_t i = 0; i < owner->count; i += 2) {
        size_t next = i + 1 < owner->count ? i + 1 : i, at = axes->count + i;
        Lanes first = lanes_left(lanes_load(&owner->directions[i])),
              second = lanes_left(lanes_load(&owner->directions[next]));
        Lanes x = lanes_firsts(first, second), y = lanes_seconds(first, second),
              reach = lanes_both(-INFINITY);
        for (size_t j = 0; j < other->count; j++)
            reach = lanes_max(reach, other->corners[j].x * x + other->corners[j].y * y);
        Lanes start = lanes_load(&owner->corners[i]), end = lanes_load(&owner->corners[next]);
        *(LooseLanes *)&axes->gaps[at] = lanes_firsts(start, end) * x + lanes_seconds(start, end) * y - reach;
        lanes_store(&axes->normals[at], -sign * first);
        lanes_store(&axes->normals[at + 1], -sign * second);
    }
    axes->count += owner->count;
}

void hulls_find_axes(const Hulls *hulls, SatAxes *axes) {
    axes->count = 0;
    add_axes(axes, &hulls->a, &hulls->b, 1);
    add_axes(axes, &hulls->b, &hulls->a, -1);
    INVARIANT(axes->count < MAX_SAT_AXES);
    axes->normals[axes->count] = vec(1, 0);
    axes->gaps[axes->count++] = -hull_reach(&hulls->a, vec(1, 0)) - hull_reach(&hulls->b, vec(-1, 0));
}

/* The corners that lie within the band of the furthest one in some direction. */
typedef struct SupportFace {
    double reach;
    double low, high; /* their extent to the left of that direction */
} SupportFace;

static SupportFace support_face(const Hull *hull, Vec direction, double band) {
    static const double exclusion[] = {0, INFINITY};
    SupportFace face = {hull_reach(hull, direction), INFINITY, -INFINITY};
    for (size_t i = 0; i < hull->count; i++) {
        Vec local = vec_unturn(hull->corners[i], direction);
        double excluded = exclusion[local.x < face.reach - band];
        face.low = min2(face.low, local.y + excluded);
        face.high = max2(face.high, local.y - excluded);
    }
    return face;
}

/* What the cores' support faces along a face's normal give. */
static HullContact contact_along(const Hulls *hulls, Vec normal, Vec shift, double band) {
    Vec moved = vec_unturn(shift, normal);
    SupportFace a = support_face(&hulls->a, normal, band),
                back = support_face(&hulls->b, vec_neg(normal), band);
    SupportFace b = {moved.x - back.reach, moved.y - back.high, moved.y - back.low};
    double low = max2(a.low, b.low), high = min2(a.high, b.high), gap = b.reach - a.reach;
    double on_a = clamp((low + high) / 2, a.low, a.high);
    Vec on_core = vec_turn(vec(a.reach, on_a), normal);
    bool facing = high >= low - TIE_SHARE * band;
    if (!facing) {
        KernelContact corners =
            contact_over_face((Lanes){normal.x, normal.y}, gap, clamp(on_a, b.low, b.high) - on_a);
        normal = vec(corners.normal[0], corners.normal[1]);
        gap = corners.gap;
    }
    return (HullContact){.gap = gap - (hulls->a.radius + hulls->b.radius),
                         .normal = normal,
                         .point = vec_add(hulls->origin, vec_step(on_core, normal, hulls->a.radius)),
                         .reach = max2(high - low, 0) / 2,
                         .facing = facing,
                         .corner_gap = max2(fabs(gap), fabs(min2(a.high - b.low, b.high - a.low)))};
}

/* A face that is nearly parallel to the best one ties with it even when its end lies well short of the other
 * shape, so a tie alone is not enough. */
static bool contact_beats(const HullContact *contact, const HullContact *rival) {
    return contact->facing && (!rival->facing || normal_wins_tie(contact->normal, rival->normal));
}

HullContact hulls_contact(const Hulls *hulls, const SatAxes *axes, Vec shift, double band) {
    double gaps[MAX_SAT_AXES], best = -INFINITY, runner_up = -INFINITY;
    size_t face = 0;
    for (size_t i = 0; i < axes->count; i++) {
        gaps[i] = axes->gaps[i] + vec_dot(axes->normals[i], shift);
        face = gaps[i] > best ? i : face;
        runner_up = max2(runner_up, min2(gaps[i], best));
        best = max2(best, gaps[i]);
    }
    HullContact contact = contact_along(hulls, axes->normals[face], shift, band);
    contact.axis = face;
    double tied = best - TIE_SHARE * band;
    for (size_t i = 0; runner_up >= tied && i < axes->count; i++) {
        if (gaps[i] < tied || vec_equal(axes->normals[i], axes->normals[face]))
            continue;
        HullContact other = contact_along(hulls, axes->normals[i], shift, band);
        other.axis = i;
        if (contact_beats(&other, &contact) || (!contact.facing && other.gap < contact.gap))
            contact = other;
    }
    return contact;
}

bool hulls_still(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    if (bounds_settle(a, b, wanted, band))
        return report_apart(result);
    Hulls hulls;
    SatAxes axes;
    if (!hulls_init(&hulls, a, b))
        return false;
    hulls_find_axes(&hulls, &axes);
    HullContact contact = hulls_contact(&hulls, &axes, vec(0, 0), band);
    if (contact_is_blurred(&contact, band) && wanted & FIELDS_OF_CONTACT)
        return false;
    if (!report_contact(kernel_contact_of(&contact), wanted, band, result))
        return false;
    Vec half = vec_scale(vec_left(contact.normal), contact.reach);
    result->rect = aabb_to_rect(aabb_of(vec_sub(contact.point, half), vec_add(contact.point, half)));
    return true;
}
