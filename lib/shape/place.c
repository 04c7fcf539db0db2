/* Moves a built shape rigidly. A form that is a few numbers has those moved; a stored outline stays as it is,
 * and gets a pose. */
#include "shape/in_place.h"
#include "shape/outline.h"

#include <string.h>

/* A shape keeps the rounding of where it was built, so its band may shrink only to this share. One
 * that was built about the origin never reaches that. */
#define LEAST_SCALE_SHARE 0.25

/* A turn about the shape's pivot, which then goes to `position`. */
typedef struct Transfer {
    Vec pivot, turn, position;
} Transfer;

/* The shorter way is taken first, so that a distant pivot that hardly moves rounds nothing. */
static inline Vec transfer_point(const Transfer *transfer, Vec point) {
    Vec shift = vec_sub(transfer->position, transfer->pivot), arm = vec_sub(point, transfer->pivot);
    if (vec_equal(transfer->turn, vec(1, 0)) && vec_max_abs(shift) < vec_max_abs(arm))
        return vec_add(point, shift);
    return vec_add(transfer->position, vec_turn(arm, transfer->turn));
}

/* Sets all but the form's own numbers. `head` gives the form and the flags, and `extent` is the largest
 * coordinate. */
static inline void settle(Shape *placed, const Shape *head, double extent, Lanes low, Lanes high,
                          Lanes pivot) {
    memcpy(&placed->form, &head->form, offsetof(Shape, scale) - offsetof(Shape, form));
    placed->scale = max2(extent, COLLIDE_MIN_SCALE);
    lanes_store(&placed->bounds.min, low);
    lanes_store(&placed->bounds.max, high);
    lanes_store(&placed->move, lanes_both(0));
    lanes_store(&placed->pivot, pivot);
    placed->spin = 0;
}

static inline void settle_in(Shape *placed, Form form, Aabb bounds, const Transfer *transfer) {
    Lanes low = {bounds.min.x, bounds.min.y}, high = {bounds.max.x, bounds.max.y};
    settle(placed, &(Shape){.form = form, .is_placed = true}, lanes_larger(lanes_max(-low, high))[0], low,
           high, lanes_load(&transfer->position));
}

static inline void transfer_wheel(const Shape *wheel, Lanes centre, Shape *placed) {
    static const Shape heads[] = {[FORM_POINT] = {.form = FORM_POINT, .is_placed = true, .is_wheel = true},
                                  [FORM_CIRCLE] = {.form = FORM_CIRCLE, .is_placed = true, .is_wheel = true}};
    double radius = wheel->as.capsule.radius;
    Lanes radius_and_length = {radius, 0};
    Capsule *disc = &placed->as.capsule;
    lanes_store(&disc->from, centre);
    lanes_store(&disc->to, centre);
    _Static_assert(offsetof(Capsule, length) == offsetof(Capsule, radius) + sizeof radius,
                   "one store sets both");
    memcpy((char *)disc + offsetof(Capsule, radius), &radius_and_length, sizeof radius_and_length);
    disc->direction = vec(1, 0);
    settle(placed, &heads[wheel->form], lanes_larger(lanes_abs(centre))[0] + radius, centre - radius,
           centre + radius, centre);
}

static void transfer_obb(const Shape *shape, const Transfer *transfer, Shape *placed) {
    const Obb *obb = &shape->as.obb;
    Obb moved = {transfer_point(transfer, obb->centre), vec_turn(obb->axis, transfer->turn), obb->half};
    bool is_ellipse = shape->form == FORM_ELLIPSE;
    if (is_ellipse || (moved.axis.x != 0 && moved.axis.y != 0)) {
        placed->as.obb = moved;
        settle_in(placed, is_ellipse ? FORM_ELLIPSE : FORM_OBB,
                  is_ellipse ? ellipse_aabb(&moved) : obb_aabb(&moved), transfer);
    } else if (shape->form == FORM_AABB) { /* its corners are exact, and its centre is not */
        shape_set_aabb(placed, aabb_of(transfer_point(transfer, shape->bounds.min),
                                       transfer_point(transfer, shape->bounds.max)));
    } else {
        shape_set_aabb(placed, obb_aabb(&moved));
    }
}

static inline void transfer_outline(const Shape *shape, const Transfer *transfer, Shape *placed) {
    const Outline *outline = shape->as.poly.outline;
    Pose own = shape->as.poly.pose,
         pose = {vec_turn(own.turn, transfer->turn), transfer_point(transfer, own.shift)};
    Aabb bounds = outline_bounds(outline, pose);
    placed->as.poly = shape->as.poly;
    placed->as.poly.pose = pose;
    settle_in(placed, shape->form, bounds, transfer);
    placed->scale = max2(placed->scale, LEAST_SCALE_SHARE * aabb_max_abs(outline->bounds));
}

/* Leaves `placed` still. */
static void transfer_shape(const Shape *shape, const Transfer *transfer, Shape *placed) {
    switch (shape->form) {
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_CIRCLE:
    case FORM_CAPSULE: {
        const Capsule *capsule = &shape->as.capsule;
        shape_set_capsule(placed, lanes_of(transfer_point(transfer, capsule->from)),
                          lanes_of(transfer_point(transfer, capsule->to)), capsule->radius);
        break;
    }
    case FORM_RAY:
    case FORM_LINE: {
        const Endless *endless = &shape->as.endless;
        shape_set_endless(placed, shape->form, lanes_of(transfer_point(transfer, endless->origin)),
                          lanes_of(vec_turn(endless->direction, transfer->turn)), endless->lever);
        break;
    }
    case FORM_AABB:
    case FORM_OBB:
    case FORM_ELLIPSE:
        transfer_obb(shape, transfer, placed);
        break;
    case FORM_CONVEX:
    case FORM_ROUNDED:
    case FORM_AREAL:
    case FORM_LINEAL:
        transfer_outline(shape, transfer, placed);
        break;
    case FORM_TILES: /* only on the way to a query that refuses it */
        *placed = *shape;
        placed->is_placed = true;
        break;
    case FORM_BEZIER:
        *placed = (Shape){.form = FORM_BEZIER};
        for (int i = 0; i < 4; i++)
            placed->as.control[i] = transfer_point(transfer, shape->as.control[i]);
        shape_measure(placed);
        break;
    case FORM_EMPTY:
        *placed = shape_of_nothing();
        break;
    }
    placed->pivot = transfer->position;
}

Shape shape_from_time(const Shape *shape, double t) {
    Shape placed;
    Transfer transfer = {shape->pivot, turn_of_degrees(shape->spin * t),
                         vec_step(shape->pivot, shape->move, t)};
    transfer_shape(shape, &transfer, &placed);
    if (shape->moves)
        shape_set_motion(&placed, vec_scale(shape->move, 1 - t), shape->spin * (1 - t));
    return placed;
}

static inline uint64_t bits_of(const double *number) {
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    return bits;
}

/* Whether it is valid and sets only the position. A sum tests both coordinates at once, for NaN too. */
static inline bool is_plain(const collide_placement *placement) {
    uint64_t others = placement->has_motion | bits_of(&placement->angle) | bits_of(&placement->move.x) |
                      bits_of(&placement->move.y) | bits_of(&placement->spin) | placement->reserved[0];
    return __builtin_expect(!others, true) &&
           lanes_sum(lanes_abs(lanes_load(&placement->position)))[0] <= COLLIDE_MAX_NUMBER;
}

static collide_status check_placement(const collide_placement *placement) {
    Vec position = placement->position, move = placement->move;
    if (placement->reserved[0] || isunordered(position.x, position.y) || isunordered(move.x, move.y) ||
        isunordered(placement->angle, placement->spin))
        return COLLIDE_INVALID;
    return max2(vec_max_abs(position), vec_max_abs(move)) <= COLLIDE_MAX_NUMBER &&
                   fabs(placement->angle) <= COLLIDE_MAX_NUMBER && fabs(placement->spin) <= COLLIDE_MAX_SPIN
               ? COLLIDE_OK
               : COLLIDE_LIMIT;
}

/* Out of line, so that placing a circle saves no registers for it. */
__attribute__((noinline)) static collide_status
place_any(Shape *home, const Shape *shape, const collide_placement *placement, Shape **placed) {
    collide_status status = shape->form == FORM_TILES ? COLLIDE_INVALID : check_placement(placement);
    *placed = status == COLLIDE_OK ? home : NULL;
    if (status != COLLIDE_OK)
        return status;
    if (shape->is_wheel) {
        transfer_wheel(shape, lanes_load(&placement->position), home);
    } else {
        Transfer transfer = {shape->pivot,
                             placement->angle != 0 ? turn_of_degrees(placement->angle) : vec(1, 0),
                             placement->position};
        (shape_has_poly(shape) ? transfer_outline : transfer_shape)(shape, &transfer, home);
        if (!shape_has_poly(shape) && !shape_is_endless(shape) && shape->form != FORM_POINT)
            home->scale = max2(home->scale, LEAST_SCALE_SHARE * aabb_max_abs(shape->bounds));
    }
    shape_give_motion(home, placement->move, placement->spin, placement->has_motion);
    return COLLIDE_OK;
}

collide_status collide_shape_place(collide_storage *storage, const collide_shape *shape,
                                   const collide_placement *placement, collide_shape **placed) {
    Shape *home = (Shape *)storage;
    if (!placed)
        return COLLIDE_INVALID;
    if (!home || !shape || !placement || home == shape) {
        *placed = NULL;
        return COLLIDE_INVALID;
    }
    if (!__builtin_expect(shape->is_wheel, true) || !is_plain(placement))
        return place_any(home, shape, placement, placed);
    transfer_wheel(shape, lanes_load(&placement->position), home);
    *placed = home;
    return COLLIDE_OK;
}
