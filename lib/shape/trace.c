/* Makes the outlines of the shapes that a few numbers describe. */
#include "curve/cuts.h"
#include "shape/outline.h"

static const uint32_t in_order[MAX_TRACED_EDGES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

typedef struct Pen {
    Tracing *tracing;
    uint32_t count;
    double flat; /* an arc that bulges no more than this is a span */
    bool has_arcs;
} Pen;

static Pen pen_down(Tracing *tracing, Vec start, double scale) {
    tracing->points[0] = start;
    return (Pen){tracing, 0, FLAT_ARC_RATIO * scale, false};
}

static void draw_span(Pen *pen, Vec to, Vec direction) {
    INVARIANT(pen->count < MAX_TRACED_EDGES);
    pen->tracing->arcs[pen->count].curve = NULL;
    pen->tracing->directions[pen->count] = direction;
    pen->tracing->points[++pen->count] = to;
}

/* `tangents`, unless NULL, are the exact ones at the curve's two ends, so that it joins its neighbours
 * smoothly. */
static void draw_curve(Pen *pen, const Curve *curve, Vec to, const Vec *tangents) {
    double cuts[MAX_CURVE_CUTS];
    int last = curve_cuts(curve, cuts) - 1;
    INVARIANT(last >= 1 && last < MAX_CURVE_CUTS && pen->count + (uint32_t)last <= MAX_TRACED_EDGES);
    Arc *arcs = &pen->tracing->arcs[pen->count];
    curve_to_arcs(curve, cuts, last, (Vec[]){pen->tracing->points[pen->count], to}, tangents, pen->flat,
                  arcs);
    for (int i = 0; i < last; i++) {
        pen->tracing->directions[pen->count] = arcs[i].tangents[0];
        pen->tracing->points[++pen->count] = arcs[i].ends[1];
    }
    pen->has_arcs = true;
}

static const Outline *pen_up(const Pen *pen, bool closed, bool solid) {
    Tracing *tracing = pen->tracing;
    Aabb box = aabb_around(tracing->points, pen->count + 1);
    tracing->chain =
        (Chain){.last = pen->count - 1, .kind = solid ? CHAIN_SOLID : CHAIN_THIN, .closed = closed};
    tracing->node = (BvhNode){
        .obb = obb_of_aabb(box), .count = (uint16_t)pen->count, .has_chain_start = true, .spread = (float)PI};
    tracing->outline = (Outline){.points = tracing->points,
                                 .directions = tracing->directions,
                                 .arcs = pen->has_arcs ? tracing->arcs : NULL,
                                 .chains = &tracing->chain,
                                 .nodes = &tracing->node,
                                 .order = in_order,
                                 .chain_count = 1,
                                 .has_solid = solid,
                                 .has_thin = !solid,
                                 .bounds = box};
    return &tracing->outline;
}

const Outline *trace_spans(Tracing *tracing, const Vec *points, const Vec *directions, uint32_t span_count) {
    Pen pen = pen_down(tracing, points[0], 0);
    for (uint32_t i = 0; i < span_count; i++)
        draw_span(&pen, points[i + 1],
                  directions ? directions[i] : vec_unit(vec_sub(points[i + 1], points[i])));
    return pen_up(&pen, false, false);
}

/* Two half ellipses about two centres, joined by spans unless the centres are one: an ellipse or a capsule.
 */
static const Outline *trace_round(Tracing *tracing, const Vec centres[2], Vec axis, Vec half, double scale) {
    Vec tip = vec_scale(axis, half.x), side = vec_scale(vec_left(axis), half.y);
    Pen pen = pen_down(tracing, vec_sub(centres[1], side), scale);
    for (int i = 0; i < 2; i++) {
        Vec centre = centres[1 - i];
        tracing->curves[i] = curve_of_half_ellipse(centre, tip, side);
        draw_curve(&pen, &tracing->curves[i], vec_add(centre, side), (Vec[]){axis, vec_neg(axis)});
        axis = vec_neg(axis);
        if (!vec_equal(centres[0], centres[1]))
            draw_span(&pen, vec_add(centres[i], side), axis);
        tip = vec_neg(tip);
        side = vec_neg(side);
    }
    return pen_up(&pen, true, true);
}

static const Outline *trace_ellipse(Tracing *tracing, const Shape *shape, Vec turn) {
    const Obb *obb = &shape->as.obb;
    Vec centre = vec_turn(obb->centre, turn), axis = vec_turn(obb->axis, turn);
    /* The halves are taken about the sharp tips, where the curve's parameter is finest. */
    bool tall = obb->half.y > obb->half.x;
    return trace_round(tracing, (Vec[]){centre, centre}, tall ? vec_left(axis) : axis,
                       tall ? vec(obb->half.y, obb->half.x) : obb->half, aabb_max_abs(shape->bounds));
}

static const Outline *trace_capsule(Tracing *tracing, const Shape *shape, Vec turn) {
    const Capsule *capsule = &shape->as.capsule;
    Vec ends[2] = {vec_turn(capsule->from, turn), vec_turn(capsule->to, turn)};
    Vec direction = vec_equal(ends[0], ends[1]) ? vec(1, 0) : vec_turn(capsule->direction, turn);
    if (!shape_is_solid(shape))
        return trace_spans(tracing, ends, &direction, 1);
    return trace_round(tracing, ends, direction, vec(capsule->radius, capsule->radius),
                       aabb_max_abs(shape->bounds));
}

static Vec rect_corner(const Shape *shape, int index) {
    if (shape->form == FORM_AABB)
        return aabb_corner(shape->bounds, index);
    const Obb *obb = &shape->as.obb;
    return vec_add(obb->centre,
                   vec_turn(aabb_corner((Aabb){vec_neg(obb->half), obb->half}, index), obb->axis));
}

static const Outline *trace_rect(Tracing *tracing, const Shape *shape, Vec turn) {
    Pen pen = pen_down(tracing, vec_turn(rect_corner(shape, 0), turn), 0);
    Vec direction = shape->form == FORM_AABB ? turn : vec_turn(shape->as.obb.axis, turn);
    for (int i = 1; i <= 4; i++) {
        draw_span(&pen, vec_turn(rect_corner(shape, i % 4), turn), direction);
        direction = vec_left(direction);
    }
    return pen_up(&pen, true, true);
}

static const Outline *trace_bezier(Tracing *tracing, const Shape *shape, Vec turn) {
    Vec control[4];
    for (int i = 0; i < 4; i++)
        control[i] = vec_turn(shape->as.control[i], turn);
    Pen pen = pen_down(tracing, control[0], aabb_max_abs(shape->bounds));
    tracing->curves[0] = curve_of_cubic(control);
    draw_curve(&pen, &tracing->curves[0], control[3], NULL);
    return pen_up(&pen, vec_equal(control[0], control[3]), false);
}

const Outline *trace_shape(Tracing *tracing, const Shape *shape, Vec turn) {
    switch (shape->form) {
    case FORM_AABB:
    case FORM_OBB:
        return trace_rect(tracing, shape, turn);
    case FORM_ELLIPSE:
        return trace_ellipse(tracing, shape, turn);
    case FORM_BEZIER:
        return trace_bezier(tracing, shape, turn);
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_CIRCLE:
    case FORM_CAPSULE:
        return trace_capsule(tracing, shape, turn);
    case FORM_TILES: /* any outline will do, as posed_shape_turned fails the query */
        return trace_spans(tracing, (Vec[]){shape->bounds.min, shape->bounds.max}, NULL, 1);
    case FORM_RAY:
    case FORM_LINE:
    case FORM_CONVEX:
    case FORM_ROUNDED:
    case FORM_AREAL:
    case FORM_LINEAL:
    case FORM_EMPTY:
        break; /* these are clipped first, keep their own outline, or have none */
    }
    UNREACHABLE();
}
