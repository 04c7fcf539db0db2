#include "pair/dispatch.h"

#include "kernel/discs.h"
#include "math/area.h"
#include "pair/route.h"
#include "query/query.h"

static Kernel swapped_still, swapped_region;

const Route pair_routes[FAMILY_COUNT][FAMILY_COUNT] = {
    [DISC][DISC] = {discs_still, hulls_region, obbs_sweep},
    [DISC][OBB] = {swapped_still, hulls_region, obbs_sweep},
    [DISC][AABB] = {swapped_still, hulls_region, obbs_sweep},
    [DISC][CONVEX] = {swapped_still, hulls_region, NULL},
    [DISC][ROUNDED] = {hulls_still, hulls_region, NULL},
    [DISC][ELLIPSE] = {swapped_still, swapped_region, NULL},
    [DISC][STORED] = {swapped_still, NULL, NULL},

    [OBB][DISC] = {obb_disc_still, hulls_region, obbs_sweep},
    [OBB][OBB] = {obbs_still, hulls_region, obbs_sweep},
    [OBB][AABB] = {obbs_still, hulls_region, obbs_sweep},
    [OBB][CONVEX] = {swapped_still, hulls_region, NULL},
    [OBB][ROUNDED] = {hulls_still, hulls_region, NULL},

    [AABB][DISC] = {obb_disc_still, hulls_region, obbs_sweep},
    [AABB][OBB] = {obbs_still, hulls_region, obbs_sweep},
    [AABB][AABB] = {aabbs_still, aabbs_region, obbs_sweep},
    [AABB][CONVEX] = {swapped_still, hulls_region, NULL},
    [AABB][ROUNDED] = {hulls_still, hulls_region, NULL},

    [CONVEX][DISC] = {convex_disc_still, hulls_region, NULL},
    [CONVEX][OBB] = {convex_obb_still, hulls_region, NULL},
    [CONVEX][AABB] = {convex_obb_still, hulls_region, NULL},
    [CONVEX][CONVEX] = {convexes_still, hulls_region, NULL},
    [CONVEX][ROUNDED] = {hulls_still, hulls_region, NULL},

    [ROUNDED][DISC] = {hulls_still, hulls_region, NULL},
    [ROUNDED][OBB] = {hulls_still, hulls_region, NULL},
    [ROUNDED][AABB] = {hulls_still, hulls_region, NULL},
    [ROUNDED][CONVEX] = {hulls_still, hulls_region, NULL},
    [ROUNDED][ROUNDED] = {hulls_still, hulls_region, NULL},

    [ELLIPSE][DISC] = {ellipses_still, ellipses_region, NULL},
    [ELLIPSE][ELLIPSE] = {ellipses_still, ellipses_region, NULL},

    [STORED][DISC] = {outline_point_still, NULL, NULL},
};

/* The kernel for B and A must decline ties, as their rule would not survive the swap. */
static bool swapped_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                          collide_result *result) {
    if (!route_of(b, a)->still(b, a, wanted, band, result))
        return false;
    if (result->fields & FIELDS_OF_CONTACT || wanted & COLLIDE_FIELD_CLOSEST) {
        Lanes normal = -lanes_load(&result->normal);
        double depth = result->relation == COLLIDE_APART ? -result->distance : result->depth;
        lanes_store(&result->normal, normal);
        lanes_store(&result->point, lanes_load(&result->point) + depth * normal);
    }
    return true;
}

static bool swapped_region(const Shape *a, const Shape *b, collide_fields wanted, double band,
                           collide_result *result) {
    return route_of(b, a)->region(b, a, wanted, band, result);
}

static void add_areas(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    result->area = result->relation == COLLIDE_OVERLAP ? result->area : 0;
    result->iou = area_ratio(result->area, shape_area(a) + shape_area(b) - result->area);
    result->fields |= wanted & FIELDS_OF_AREA;
}

static bool answer_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                         collide_result *result) {
    const Route *route = route_of(a, b);
    if (!(route->still && route->still(a, b, wanted, band, result)) &&
        !(is_hull(a) && is_hull(b) && hulls_still(a, b, wanted, band, result)))
        return false;
    if (wanted & FIELDS_OF_AREA && !(shape_is_solid(a) && shape_is_solid(b)))
        wanted &= ~(collide_fields)FIELDS_OF_AREA;
    if (wanted & (COLLIDE_FIELD_RECT | FIELDS_OF_AREA) && result->relation == COLLIDE_OVERLAP &&
        !route->region(a, b, wanted, band, result))
        return false;
    if (wanted & FIELDS_OF_AREA)
        add_areas(a, b, wanted, result);
    return true;
}

/* A kernel that is asked for the distance finds the normal and the point on its way. */
static bool answer_with_closest(const Shape *a, const Shape *b, collide_fields wanted, double band,
                                collide_result *result) {
    if (!is_hull(a) || !is_hull(b) || !answer_still(a, b, wanted | COLLIDE_FIELD_DISTANCE, band, result))
        return false;
    if (result->relation == COLLIDE_APART) {
        Lanes point = lanes_load(&result->point);
        lanes_store(&result->closest[0], point);
        lanes_store(&result->closest[1], point + result->distance * lanes_load(&result->normal));
        result->fields = (result->fields | COLLIDE_FIELD_CLOSEST) & wanted;
    }
    return true;
}

__attribute__((always_inline)) static inline bool
answer_sweep(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    if (!is_hull(a) || !is_hull(b) || wanted & FIELDS_OF_AREA)
        return false;
    Kernel *quick = route_of(a, b)->sweep;
    if (pair_is_linear(a, b)
            ? !(quick && quick(a, b, wanted, band, result)) && !hulls_sweep(a, b, wanted, band, result)
            : !hulls_spin(a, b, wanted, band, result))
        return false;
    if (result->start != COLLIDE_OVERLAP)
        return true;
    if (!answer_still(a, b, wanted, band, result) || result->relation != COLLIDE_OVERLAP)
        return false;
    result->t = 0;
    result->fields |= wanted & (COLLIDE_FIELD_START | COLLIDE_FIELD_T);
    return true;
}

__attribute__((always_inline)) static inline bool
answer_bounded(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    double band = COLLIDE_BAND * result->scale;
    if (a->moves || b->moves)
        return answer_sweep(a, b, wanted, band, result);
    return (wanted & COLLIDE_FIELD_CLOSEST ? answer_with_closest : answer_still)(a, b, wanted, band, result);
}

/* A segment that stands in for a ray or a line: it reaches so far past the other shape, wherever that moves,
 * that no contact and no shortest way out lies at a cut end. */
static Shape stand_in(const Shape *endless, const Shape *other) {
    Aabb swept = aabb_swept(other->bounds, vec_sub(other->move, endless->move));
    double reach = 2 * vec_length(aabb_size(swept)) + LEAST_CLIP_RATIO * pair_scale(endless, other);
    const Endless *line = &endless->as.endless;
    Vec centre = aabb_centre(swept);
    bool is_behind = endless->form == FORM_RAY && vec_dot(vec_sub(centre, line->origin), line->direction) < 0;
    return shape_clipped(endless, is_behind ? line->origin : centre, reach);
}

__attribute__((noinline)) static bool answer_endless(const Shape *a, const Shape *b, collide_fields wanted,
                                                     collide_result *result) {
    bool a_is_endless = shape_is_endless(a);
    if (!is_hull(a_is_endless ? b : a) || !pair_is_linear(a, b) || wanted & COLLIDE_FIELD_CLOSEST)
        return false;
    Shape segment = a_is_endless ? stand_in(a, b) : stand_in(b, a);
    return pair_closed_form(a_is_endless ? &segment : a, a_is_endless ? b : &segment, wanted, result);
}

bool pair_closed_form(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    result->scale = pair_scale(a, b);
    if (wanted & ~(collide_fields)CLOSED_FORM_FIELDS)
        return false;
    if (shape_is_endless(a) || shape_is_endless(b))
        return answer_endless(a, b, wanted, result);
    return answer_bounded(a, b, wanted, result);
}

static collide_status answer_with_share(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                                        collide_result *result) {
    collide_fields others = (wanted & ~(collide_fields)COLLIDE_FIELD_SHARE) | COLLIDE_FIELD_AREA;
    if (pair_answer(a, b, others, budget, result) == COLLIDE_OK && result->fields & COLLIDE_FIELD_AREA) {
        result->share = area_ratio(result->area, shape_area(b));
        result->fields = (result->fields | COLLIDE_FIELD_SHARE) & wanted;
    }
    return budget->status;
}

collide_status pair_answer(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                           collide_result *result) {
    if (wanted & COLLIDE_FIELD_SHARE)
        return answer_with_share(a, b, wanted, budget, result);
    if (pair_closed_form(a, b, wanted, result))
        return budget->status;
    return (a->moves || b->moves ? query_sweep : query_still)(a, b, wanted, budget, result);
}
