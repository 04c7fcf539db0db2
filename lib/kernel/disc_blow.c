/* The flight is taken to the shape's own frame, and clipped to its faces, which stand out by the radii. */
#include "kernel/disc_blow.h"

#include "kernel/clipping.h"
#include "kernel/convex.h"

/* A flight at a core with a radius, in the core's frame. */
typedef struct Aim {
    Lanes start, heading;
    double length;
    double radii;
    double blur;
    bool is_thin; /* neither has an area, so the flight passes through */
} Aim;

typedef struct Strike {
    BlowOutcome outcome;
    double t, earliest;
    Lanes normal, on_core;
} Strike;

static inline Strike strike_corner(const Aim *aim, Lanes corner) {
    Lanes local = lanes_unturn(corner - aim->start, aim->heading);
    double ahead = local[0], aside = local[1], radii = aim->radii, loose = radii + aim->blur;
    double beyond = ahead - clamp(ahead, 0, aim->length), nearest = beyond * beyond + aside * aside;
    if (nearest > loose * loose)
        return (Strike){.outcome = BLOW_MISSES};
    Lanes reaches = {radii, loose},
          halves = lanes_sqrt(lanes_max((reaches - aside) * (reaches + aside), (Lanes){0, 0}));
    double tight = radii - 2 * aim->blur, earliest = ahead - halves[1];
    if (tight <= 0 || nearest >= tight * tight || earliest <= 0)
        return (Strike){.outcome = BLOW_UNCLEAR, .earliest = earliest};
    Lanes normal = lanes_turn((Lanes){-halves[0], -aside} / radii, aim->heading);
    return (Strike){BLOW_STRIKES, ahead - halves[0], earliest, normal, corner};
}

/* If the count of rows is a constant, the loops unroll. */
__attribute__((always_inline)) static inline Strike strike_faces(const Aim *aim, FaceTable faces) {
    Lanes room[KERNEL_MAX_CORNERS / 2];
    Clipper clipper = clipper_start(aim->length, aim->blur, room);
#pragma GCC unroll 4
    for (size_t i = 0; i < faces.rows; i += 2)
        clipper_add(&clipper,
                    reach_along(faces, i, vec_pair_of(aim->start)) - face_cells(faces, FACE_LEVEL, i) -
                        aim->radii,
                    reach_along(faces, i, vec_pair_of(aim->heading)));
    Clipping clip;
    if (!clipper_finish(&clipper, &clip))
        return (Strike){.outcome = BLOW_MISSES};
    const Strike unclear = {.outcome = BLOW_UNCLEAR, .earliest = clip.loose[0]};
    if (!clip.is_alone || clip.loose[0] == 0 || clip.tight[0] >= aim->length)
        return unclear;
    Lanes normal = face_normal(faces, clip.face), direction = lanes_left(normal);
    double start = lanes_sum(aim->start * direction)[0], drift = lanes_sum(aim->heading * direction)[0];
    double along = start + clip.t * drift, slip = 2 * aim->blur + (clip.tight[0] - clip.t) * fabs(drift);
    double from = face_cell(faces, FACE_FROM, clip.face), to = face_cell(faces, FACE_TO, clip.face);
    double inset = min2(along - from, to - along);
    Lanes on_core = face_cell(faces, FACE_LEVEL, clip.face) * normal + clamp(along, from, to) * direction;
    if (inset < -slip)
        return strike_corner(aim, on_core);
    if (inset <= slip || (clip.tight[0] >= clip.tight[1] && !aim->is_thin))
        return unclear;
    return (Strike){BLOW_STRIKES, clip.t, clip.loose[0], normal, on_core};
}

static inline Strike strike_box(const Aim *aim, Lanes half) {
    Lanes across = lanes_swap(half);
    const Lanes cells[FACE_COLUMNS][2] = {[FACE_X] = {{1, 0}, {-1, 0}},
                                          [FACE_Y] = {{0, 1}, {0, -1}},
                                          [FACE_LEVEL] = {half, half},
                                          [FACE_FROM] = {-across, -across},
                                          [FACE_TO] = {across, across}};
    return strike_faces(aim, (FaceTable){(const double *)cells, 4});
}

static inline Strike strike_polygon(const Aim *aim, const Poly *ring) {
    FaceTable faces = faces_of(ring);
    PREFETCH(&faces.cells[FACE_FROM * faces.rows]); /* for when the face is known */
    PREFETCH(&faces.cells[FACE_TO * faces.rows]);
    return faces.rows == FEWEST_FACES ? strike_faces(aim, (FaceTable){faces.cells, FEWEST_FACES})
                                      : strike_faces(aim, faces);
}

static inline void aim_in_frame(Aim *aim, Lanes turn, Lanes shift) {
    aim->start = lanes_unturn(aim->start - shift, turn);
    aim->heading = lanes_unturn(aim->heading, turn);
}

Blow disc_blow(const Shape *shape, const Flight *flight, double band, double *earliest) {
    double radius = shape_has_capsule(shape) ? shape->as.capsule.radius : 0;
    Aim aim = {flight->start,      flight->heading,
               flight->length,     flight->radius + radius,
               CLEAR_BANDS * band, shape->form == FORM_SEGMENT && flight->radius == 0};
    Lanes turn = {1, 0}, shift = {0, 0};
    Strike strike;
    if (shape->form == FORM_POINT || shape->form == FORM_CIRCLE) {
        strike = strike_corner(&aim, lanes_load(&shape->as.capsule.from));
    } else if (shape->form == FORM_CONVEX && shape->as.poly.count <= KERNEL_MAX_CORNERS) {
        turn = lanes_load(&shape->as.poly.pose.turn);
        shift = lanes_load(&shape->as.poly.pose.shift);
        aim_in_frame(&aim, turn, shift);
        strike = strike_polygon(&aim, &shape->as.poly);
    } else if (shape->form == FORM_AABB || shape->form == FORM_OBB || shape_has_capsule(shape)) {
        Core core = core_of(shape);
        turn = core.axis;
        shift = core.centre;
        aim_in_frame(&aim, turn, shift);
        strike = strike_box(&aim, core.half);
    } else {
        return (Blow){.outcome = BLOW_UNCLEAR};
    }
    *earliest = max2(*earliest, strike.earliest);
    Blow blow = {.outcome = strike.outcome, .t = strike.t};
    lanes_store(&blow.normal, lanes_turn(strike.normal, turn));
    lanes_store(&blow.point, lanes_turn(strike.on_core + radius * strike.normal, turn) + shift);
    return blow;
}
