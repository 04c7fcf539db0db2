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

/* The inward normals of two faces, and how far along them the faces lie. */
typedef struct FacePair {
    Lanes x, y, level;
} FacePair;

/* Enters the normals of a face and the next. One past the end repeats the last, and is written over. */
static inline FacePair add_normals(SatAxes *axes, const Hull *owner, size_t face, double sign) {
    size_t last = owner->count - 1, one = face < last ? face : last, two = face + 1 < last ? face + 1 : last;
    Lanes first = lanes_left(lanes_load(&owner->directions[one])),
          second = lanes_left(lanes_load(&owner->directions[two]));
    lanes_store(&axes->normals[axes->count + face], -sign * first);
    lanes_store(&axes->normals[axes->count + face + 1], -sign * second);
    Lanes x = lanes_firsts(first, second), y = lanes_seconds(first, second);
    Lanes start = lanes_load(&owner->corners[one]), end = lanes_load(&owner->corners[two]);
    return (FacePair){x, y, lanes_firsts(start, end) * x + lanes_seconds(start, end) * y};
}

/* Four faces at a time. */
__attribute__((always_inline)) static inline void add_axes(SatAxes *axes, const Hull *owner,
                                                           const Hull *other, double sign) {
    for (size_t i = 0; i < owner->count; i += 4) {
        FacePair near = add_normals(axes, owner, i, sign), far = add_normals(axes, owner, i + 2, sign);
        Lanes near_reach = lanes_both(-INFINITY), far_reach = near_reach;
        for (const Vec *corner = other->corners; corner < other->corners + other->count; corner++) {
            near_reach = lanes_max(near_reach, corner->x * near.x + corner->y * near.y);
            far_reach = lanes_max(far_reach, corner->x * far.x + corner->y * far.y);
        }
        *(LooseLanes *)&axes->gaps[axes->count + i] = near.level - near_reach;
        *(LooseLanes *)&axes->gaps[axes->count + i + 2] = far.level - far_reach;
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
    axes->normals[axes->count] = vec(0, 0);
    axes->gaps[axes->count] = -INFINITY;
}

/* The corners that lie within the band of the furthest one in some direction. */
typedef struct SupportFace {
    double reach;
    double low, high; /* their extent to the left of that direction */
} SupportFace;

static inline SupportFace support_face(const Hull *hull, Vec direction, double band) {
    Lanes per_x = {direction.x, -direction.y}, per_y = {direction.y, direction.x};
    Lanes locals[KERNEL_MAX_CORNERS], furthest = lanes_both(-INFINITY), extent = furthest; /* -low and high */
    for (size_t i = 0; i < hull->count; i++) {
        locals[i] = hull->corners[i].x * per_x + hull->corners[i].y * per_y;
        furthest = lanes_max(furthest, locals[i]);
    }
    Lanes least = lanes_firsts(furthest, furthest) - band;
    for (size_t i = 0; i < hull->count; i++) {
        Lanes aside = lanes_flip(lanes_seconds(locals[i], locals[i]), (Lanes){-1, 1});
        extent = lanes_max(
            extent, lanes_where(lanes_firsts(locals[i], locals[i]) >= least, aside, lanes_both(-INFINITY)));
    }
    return (SupportFace){furthest[0], -extent[0], extent[1]};
}

/* What the cores' support faces along a face's normal give. */
static HullContact contact_along(const Hulls *hulls, const SatAxes *axes, size_t axis, Vec shift,
                                 double band) {
    Vec normal = axes->normals[axis];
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
                         .axis = axis,
                         .facing = facing,
                         .corner_gap = max2(fabs(gap), fabs(min2(a.high - b.low, b.high - a.low)))};
}

/* A face that is nearly parallel to the best one ties with it even when its end lies well short of the other
 * shape, so a tie alone is not enough. */
static bool contact_beats(const HullContact *contact, const HullContact *rival) {
    return contact->facing && (!rival->facing || normal_wins_tie(contact->normal, rival->normal));
}

/* The first axis with the widest gap, and whether another comes within a margin of that. */
typedef struct WidestAxis {
    size_t axis;
    bool is_tied;
} WidestAxis;

static inline WidestAxis widest_axis(const SatAxes *axes, Vec shift, double margin, double *gaps) {
    Lanes best = lanes_both(-INFINITY);
    for (size_t i = 0; i < axes->count; i += 2) {
        Lanes one = lanes_load(&axes->normals[i]), two = lanes_load(&axes->normals[i + 1]);
        Lanes own = (Lanes){axes->gaps[i], axes->gaps[i + 1]} +
                    (lanes_firsts(one, two) * shift.x + lanes_seconds(one, two) * shift.y);
        *(LooseLanes *)&gaps[i] = own;
        best = lanes_max(best, own);
    }
    best = lanes_larger(best);
    Lanes earliness = {MAX_SAT_AXES, MAX_SAT_AXES - 1}, earliest = {0, 0};
    LaneBits near = {0, 0};
    for (size_t i = 0; i < axes->count; i += 2, earliness -= 2) {
        Lanes own = *(const LooseLanes *)&gaps[i];
        earliest = lanes_max(earliest, (Lanes)((LaneBits)earliness & (own >= best)));
        near -= own >= best - margin;
    }
    return (WidestAxis){(size_t)(MAX_SAT_AXES - (int)lanes_larger(earliest)[0]), near[0] + near[1] > 1};
}

static HullContact contact_in_tie(const Hulls *hulls, const SatAxes *axes, const double *gaps, size_t widest,
                                  Vec shift, double band) {
    HullContact contact = contact_along(hulls, axes, widest, shift, band);
    for (size_t i = 0; i < axes->count; i++) {
        if (gaps[i] < gaps[widest] - TIE_SHARE * band || vec_equal(axes->normals[i], axes->normals[widest]))
            continue;
        HullContact other = contact_along(hulls, axes, i, shift, band);
        if (contact_beats(&other, &contact) || (!contact.facing && other.gap < contact.gap))
            contact = other;
    }
    return contact;
}

HullContact hulls_contact(const Hulls *hulls, const SatAxes *axes, Vec shift, double band) {
    double gaps[MAX_SAT_AXES + 1];
    WidestAxis widest = widest_axis(axes, shift, TIE_SHARE * band, gaps);
    if (widest.is_tied)
        return contact_in_tie(hulls, axes, gaps, widest.axis, shift, band);
    return contact_along(hulls, axes, widest.axis, shift, band);
}

/* The cores are at least the widest gap apart, and exactly that deep if it is negative. A touch if that does
 * not settle it. */
static collide_relation clear_relation(const Hulls *hulls, const SatAxes *axes, double band) {
    Lanes widest = lanes_both(-INFINITY);
    for (size_t i = 0; i < axes->count; i += 2)
        widest = lanes_max(widest, *(const LooseLanes *)&axes->gaps[i]);
    double gap = lanes_larger(widest)[0], radii = hulls->a.radius + hulls->b.radius,
           clear = SAME_PLACE_BANDS * band;
    if (gap - radii > clear)
        return COLLIDE_APART;
    return gap < -clear ? COLLIDE_OVERLAP : COLLIDE_TOUCH;
}

bool hulls_still(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    if (bounds_settle(a, b, wanted, band))
        return report_apart(result);
    Hulls hulls;
    SatAxes axes;
    if (!hulls_init(&hulls, a, b))
        return false;
    hulls_find_axes(&hulls, &axes);
    collide_relation relation = wanted ? COLLIDE_TOUCH : clear_relation(&hulls, &axes, band);
    if (relation != COLLIDE_TOUCH) {
        result->relation = relation;
        result->fields = 0;
        return true;
    }
    HullContact contact = hulls_contact(&hulls, &axes, vec(0, 0), band);
    if (contact_is_blurred(&contact, band) && wanted & FIELDS_OF_CONTACT)
        return false;
    if (!report_contact(kernel_contact_of(&contact), wanted, band, result))
        return false;
    Vec half = vec_scale(vec_left(contact.normal), contact.reach);
    result->rect = aabb_to_rect(aabb_of(vec_sub(contact.point, half), vec_add(contact.point, half)));
    return true;
}
