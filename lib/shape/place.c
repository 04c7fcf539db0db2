/* Moves a built shape rigidly. A form that is a few numbers has those moved; a stored outline stays as it is,
 * and gets a pose. */
#include "shape/in_place.h"
#include "shape/outline.h"

#include <string.h>

/* A shape keeps the rounding of where it has been, so its band may shrink only to this share. One that was
 * built about the origin, and is placed once, never reaches that. */
#define LEAST_SCALE_SHARE 0.25

/* A turn about the shape's pivot, which then goes to `position`. */
typedef struct Transfer {
    Lanes pivot, turn, position;
    bool turns;
} Transfer;

static inline Transfer transfer_of(const Shape *shape, double degrees, Lanes position) {
    Lanes turn = degrees != 0 ? lanes_of(turn_of_degrees(degrees)) : (Lanes){1, 0};
    return (Transfer){lanes_load(&shape->pivot), turn, position, turn[0] != 1 || turn[1] != 0};
}

/* The shorter way is taken first, so that a distant pivot that hardly moves rounds nothing. */
static inline Lanes transfer_point(const Transfer *transfer, const Vec *point) {
    Lanes shift = transfer->position - transfer->pivot, arm = lanes_load(point) - transfer->pivot;
    if (!transfer->turns && lanes_larger(lanes_abs(shift))[0] < lanes_larger(lanes_abs(arm))[0])
        return lanes_load(point) + shift;
    return transfer->position + lanes_turn(arm, transfer->turn);
}

static inline Lanes transfer_direction(const Transfer *transfer, const Vec *direction) {
    return lanes_turn(lanes_load(direction), transfer->turn);
}

/* The form and the flags of a shape, as one word: reading two of them at once would wait for separate stores.
 */
static inline uint64_t head_of(const Shape *shape) {
    uint64_t word;
    _Static_assert(offsetof(Shape, scale) - offsetof(Shape, form) == sizeof word, "they fill a word");
    memcpy(&word, &shape->form, sizeof word);
    return word;
}

/* Sets all but the form's own numbers. `extent` is the largest coordinate. */
static inline void settle(Shape *placed, uint64_t head, double extent, Lanes low, Lanes high, Lanes pivot) {
    memcpy(&placed->form, &head, sizeof head);
    placed->scale = max2(extent, COLLIDE_MIN_SCALE);
    lanes_store(&placed->bounds.min, low);
    lanes_store(&placed->bounds.max, high);
    lanes_store(&placed->move, lanes_both(0));
    lanes_store(&placed->pivot, pivot);
    placed->spin = 0;
}

static inline void settle_in(Shape *placed, Form form, Lanes low, Lanes high, const Transfer *transfer) {
    static const Shape placed_point = {.is_placed = true}, form_one = {.form = 1};
    settle(placed, head_of(&placed_point) + form * head_of(&form_one), lanes_larger(lanes_max(-low, high))[0],
           low, high, transfer->position);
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
    settle(placed, head_of(&heads[wheel->form]), lanes_larger(lanes_abs(centre))[0] + radius, centre - radius,
           centre + radius, centre);
}

static inline void transfer_obb(const Shape *shape, const Transfer *transfer, Shape *placed) {
    const Obb *obb = &shape->as.obb;
    Obb moved = {vec_of(transfer_point(transfer, &obb->centre)),
                 vec_of(transfer_direction(transfer, &obb->axis)), obb->half};
    bool is_ellipse = shape->form == FORM_ELLIPSE;
    if (is_ellipse || (moved.axis.x != 0 && moved.axis.y != 0)) {
        Aabb bounds = is_ellipse ? ellipse_aabb(&moved) : obb_aabb(&moved);
        placed->as.obb = moved;
        settle_in(placed, is_ellipse ? FORM_ELLIPSE : FORM_OBB, lanes_of(bounds.min), lanes_of(bounds.max),
                  transfer);
    } else if (shape->form == FORM_AABB) { /* its corners are exact, and its centre is not */
        shape_set_aabb(placed, aabb_of(vec_of(transfer_point(transfer, &shape->bounds.min)),
                                       vec_of(transfer_point(transfer, &shape->bounds.max))));
    } else {
        shape_set_aabb(placed, obb_aabb(&moved));
    }
}

/* The Outline is seldom in the cache, so a small convex polygon is placed without reading it. */
__attribute__((always_inline)) static inline void transfer_outline(const Shape *shape,
                                                                   const Transfer *transfer, Shape *placed) {
    const Poly *poly = &shape->as.poly;
    Lanes turn = transfer_direction(transfer, &poly->pose.turn),
          shift = transfer_point(transfer, &poly->pose.shift), box[2];
    if (shape->form == FORM_CONVEX && poly->count < CONVEX_HULL_MIN_POINTS - 1) {
        posed_points_bounds(poly->points, poly->count, turn, shift, box);
    } else {
        Aabb bounds = outline_bounds(poly->outline, (Pose){vec_of(turn), vec_of(shift)});
        box[0] = lanes_of(bounds.min);
        box[1] = lanes_of(bounds.max);
    }
    placed->as.poly = *poly;
    lanes_store(&placed->as.poly.pose.turn, turn);
    lanes_store(&placed->as.poly.pose.shift, shift);
    settle_in(placed, shape->form, box[0], box[1], transfer);
}

/* Leaves `placed` still. */
static void transfer_shape(const Shape *shape, const Transfer *transfer, Shape *placed) {
    switch (shape->form) {
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_CIRCLE:
    case FORM_CAPSULE: {
        const Capsule *capsule = &shape->as.capsule;
        shape_set_capsule(placed, transfer_point(transfer, &capsule->from),
                          transfer_point(transfer, &capsule->to), capsule->radius);
        break;
    }
    case FORM_RAY:
    case FORM_LINE: {
        const Endless *endless = &shape->as.endless;
        shape_set_endless(placed, shape->form, transfer_point(transfer, &endless->origin),
                          transfer_direction(transfer, &endless->direction), endless->lever);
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
            placed->as.control[i] = vec_of(transfer_point(transfer, &shape->as.control[i]));
        shape_measure(placed);
        break;
    case FORM_EMPTY:
        *placed = shape_of_nothing();
        break;
    }
    lanes_store(&placed->pivot, transfer->position);
}

Shape shape_from_time(const Shape *shape, double t) {
    Shape placed;
    Transfer transfer = transfer_of(shape, shape->spin * t, lanes_of(vec_step(shape->pivot, shape->move, t)));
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

static collide_status refusal_of(const collide_placement *placement) {
    Vec position = placement->position, move = placement->move;
    return placement->reserved[0] || isunordered(position.x, position.y) || isunordered(move.x, move.y) ||
                   isunordered(placement->angle, placement->spin)
               ? COLLIDE_INVALID
               : COLLIDE_LIMIT;
}

static inline collide_status check_placement(const collide_placement *placement) {
    const Lanes most = lanes_both(COLLIDE_MAX_NUMBER);
    unsigned in_range = lanes_at_least(most, lanes_abs(lanes_load(&placement->position))) &
                        lanes_at_least(most, lanes_abs(lanes_load(&placement->move))) &
                        lanes_at_least((Lanes){COLLIDE_MAX_NUMBER, COLLIDE_MAX_SPIN},
                                       lanes_abs((Lanes){placement->angle, placement->spin}));
    return in_range == 3 && !placement->reserved[0] ? COLLIDE_OK : refusal_of(placement);
}

/* The least scale is handed on in a few bits, rounded up, so that no chain of placings loses it. */
static inline void keep_rounding(const Shape *shape, Shape *placed) {
    enum {
        DROPPED_BITS = 48
    };
    double extent =
        lanes_larger(lanes_max(-lanes_load(&shape->bounds.min), lanes_load(&shape->bounds.max)))[0];
    if (shape_is_endless(shape)) {
        const Endless *endless = &shape->as.endless;
        extent = aabb_max_abs(
            aabb_of(endless->origin, vec_step(endless->origin, endless->direction, endless->lever)));
    }
    double least = LEAST_SCALE_SHARE * extent, earlier;
    memcpy(&earlier, &(uint64_t){(uint64_t)shape->least_scale << DROPPED_BITS}, sizeof earlier);
    placed->least_scale =
        least > earlier ? (uint16_t)((bits_of(&least) >> DROPPED_BITS) + 1) : shape->least_scale;
    placed->scale = max2(placed->scale, max2(least, earlier));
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
        Transfer transfer = transfer_of(shape, placement->angle, lanes_load(&placement->position));
        if (shape_has_poly(shape))
            transfer_outline(shape, &transfer, home);
        else
            transfer_shape(shape, &transfer, home);
        keep_rounding(shape, home);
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
