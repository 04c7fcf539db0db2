#include "pair/pair.h"

#include "pair/kernel.h"
#include "query/query.h"

/* Forms that the same kernels serve. */
typedef enum Family {
    OTHER,
    DISC,
    FRAME,
    UPRIGHT,
    RING,
    ELLIPSE,
    FAMILY_COUNT,
} Family;

static const unsigned char families[FORM_COUNT] = {
    [FORM_POINT] = DISC,   [FORM_CIRCLE] = DISC,     [FORM_SEGMENT] = FRAME, [FORM_CAPSULE] = FRAME,
    [FORM_TURNED] = FRAME, [FORM_UPRIGHT] = UPRIGHT, [FORM_CONVEX] = RING,   [FORM_ELLIPSE] = ELLIPSE,
};

/* What a quick kernel declines goes on to the one for all hulls, if both shapes are hulls. */
typedef struct Route {
    Kernel *still, *region, *sweep;
    bool swapped; /* `still` and `region` take B first */
} Route;

static const Route routes[FAMILY_COUNT][FAMILY_COUNT] = {
    [DISC][DISC] = {discs_still, hulls_region, frames_sweep, false},
    [DISC][FRAME] = {frame_disc_still, hulls_region, frames_sweep, true},
    [DISC][UPRIGHT] = {frame_disc_still, hulls_region, frames_sweep, true},
    [DISC][RING] = {ring_disc_still, hulls_region, NULL, true},
    [DISC][ELLIPSE] = {ellipses_still, ellipses_region, NULL, true},

    [FRAME][DISC] = {frame_disc_still, hulls_region, frames_sweep, false},
    [FRAME][FRAME] = {frames_still, hulls_region, frames_sweep, false},
    [FRAME][UPRIGHT] = {frames_still, hulls_region, frames_sweep, false},
    [FRAME][RING] = {NULL, hulls_region, NULL, false},

    [UPRIGHT][DISC] = {frame_disc_still, hulls_region, frames_sweep, false},
    [UPRIGHT][FRAME] = {frames_still, hulls_region, frames_sweep, false},
    [UPRIGHT][UPRIGHT] = {uprights_still, uprights_region, frames_sweep, false},
    [UPRIGHT][RING] = {NULL, hulls_region, NULL, false},

    [RING][DISC] = {ring_disc_still, hulls_region, NULL, false},
    [RING][FRAME] = {NULL, hulls_region, NULL, false},
    [RING][UPRIGHT] = {NULL, hulls_region, NULL, false},
    [RING][RING] = {NULL, hulls_region, NULL, false},

    [ELLIPSE][DISC] = {ellipses_still, ellipses_region, NULL, false},
    [ELLIPSE][ELLIPSE] = {ellipses_still, ellipses_region, NULL, false},
};

static const Route *route_of(const Shape *a, const Shape *b) {
    return &routes[families[a->form]][families[b->form]];
}

static bool is_hull(const Shape *shape) {
    return families[shape->form] != OTHER && families[shape->form] != ELLIPSE;
}

/* Turns the answer for B and A into the one for A and B. Such a kernel declines ties, whose rule would not
 * survive this. */
static void swap_answer(collide_result *result) {
    if (result->fields & FIELDS_OF_CONTACT) {
        result->normal = vec_neg(result->normal);
        result->point = vec_step(result->point, result->normal, result->depth);
    }
}

static void add_areas(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    result->area = result->relation == COLLIDE_OVERLAP ? result->area : 0;
    result->iou = min2(result->area / (shape_area(a) + shape_area(b) - result->area), 1);
    result->fields |= wanted & FIELDS_OF_AREA;
}

static bool answer_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                         collide_result *result) {
    const Route *route = route_of(a, b);
    const Shape *first = route->swapped ? b : a, *second = route->swapped ? a : b;
    if (route->still && route->still(first, second, wanted, band, result)) {
        if (route->swapped)
            swap_answer(result);
    } else if (!is_hull(a) || !is_hull(b) || !hulls_still(a, b, wanted, band, result)) {
        return false;
    }
    if (wanted & FIELDS_OF_AREA && !(shape_is_solid(a) && shape_is_solid(b)))
        wanted &= ~(collide_fields)FIELDS_OF_AREA;
    if (wanted & (COLLIDE_FIELD_RECT | FIELDS_OF_AREA) && result->relation == COLLIDE_OVERLAP &&
        !route->region(first, second, wanted, band, result))
        return false;
    if (wanted & FIELDS_OF_AREA)
        add_areas(a, b, wanted, result);
    return true;
}

static bool answer_sweep(const Shape *a, const Shape *b, collide_fields wanted, double band,
                         collide_result *result) {
    if (a->spin != 0 || b->spin != 0 || !is_hull(a) || !is_hull(b) || wanted & FIELDS_OF_AREA)
        return false;
    Kernel *quick = route_of(a, b)->sweep;
    if (!(quick && quick(a, b, wanted, band, result)) && !hulls_sweep(a, b, wanted, band, result))
        return false;
    if (result->start != COLLIDE_OVERLAP)
        return true;
    if (!answer_still(a, b, wanted, band, result) || result->relation != COLLIDE_OVERLAP)
        return false;
    result->t = 0;
    result->fields |= wanted & (COLLIDE_FIELD_START | COLLIDE_FIELD_T);
    return true;
}

static bool answer_bounded(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    double band = COLLIDE_BAND * result->scale;
    return a->moves || b->moves ? answer_sweep(a, b, wanted, band, result)
                                : answer_still(a, b, wanted, band, result);
}

/* A segment that stands in for a ray or a line: it reaches so far past the other shape, wherever that moves,
 * that no contact and no shortest way out lies at a cut end. */
static Shape stand_in(const Shape *endless, const Shape *other) {
    const Endless *line = &endless->as.endless;
    Box swept = box_union(other->bounds, box_shift(other->bounds, vec_sub(other->move, endless->move)));
    double middle = vec_dot(vec_sub(box_centre(swept), line->origin), line->direction);
    double reach = 2 * vec_length(box_size(swept)) + 1e-6 * pair_scale(endless, other);
    double first = middle - reach, last = middle + reach;
    if (endless->form == FORM_RAY) {
        first = max2(first, 0);
        last = max2(last, reach);
    }
    Vec from = vec_step(line->origin, line->direction, first);
    Vec to = vec_step(line->origin, line->direction, last);
    Shape segment = *endless;
    segment.form = FORM_SEGMENT;
    segment.bounds = box_of(from, to);
    segment.as.stick = (Stick){from, to, line->direction, last - first, 0};
    return segment;
}

static bool answer_endless(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    bool a_is_endless = shape_is_endless(a);
    if (!is_hull(a_is_endless ? b : a))
        return false;
    Shape segment = a_is_endless ? stand_in(a, b) : stand_in(b, a);
    return answer_bounded(a_is_endless ? &segment : a, a_is_endless ? b : &segment, wanted, result);
}

bool pair_closed_form(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    result->scale = pair_scale(a, b);
    if (wanted & ~(collide_fields)(COLLIDE_FIELDS_DEFAULT | FIELDS_OF_AREA))
        return false;
    if (shape_is_endless(a) || shape_is_endless(b))
        return answer_endless(a, b, wanted, result);
    return answer_bounded(a, b, wanted, result);
}

collide_status pair_answer(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    if (pair_closed_form(a, b, wanted, result))
        return COLLIDE_OK;
    collide_status status =
        a->moves || b->moves ? query_sweep(a, b, wanted, result) : query_still(a, b, wanted, result);
    result->scale = pair_scale(a, b);
    return status;
}
