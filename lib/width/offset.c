/* The loops wind about a point once for each stretch of the spine that the disc there covers. They run
 * backward at an inner corner and in a fold, where the spine bends more tightly than the disc. Such a piece
 * lies deep in the result, so a shortcut nearer the spine takes its place, which only adds windings. A fold's
 * runs half way to the evolute: it leaves the cusp squarely, so no fitted curve can cross it and open a false
 * hole.
 *
 * A butt cap or a bevel is blunt: it covers less than the disc. Within a diameter of one, an inner corner
 * goes by way of the spine and a fold by way of its evolute, so that the loops wind once for each normal that
 * reaches the point, as SVG defines a stroke. */
#include "width/offset.h"

#include "curve/scan.h"

typedef struct Offsetter {
    Plotter *plotter;
    const Nib *nib;
    const Spine *spine;
    bool backward;
} Offsetter;

void nib_set(Nib *nib, double radius, collide_cap cap, collide_join join, double miter_limit) {
    nib->radius = radius;
    nib->cap = cap;
    nib->join = join;
    nib->miter_limit = miter_limit;
    circle_arcs(vec(0, 0), radius, vec(1, 0), vec(1, 0), 0, nib->quadrants);
}

Aabb spine_bounds(const Spine *spine) {
    Aabb box = aabb_empty();
    for (size_t i = 0; i < spine->edges.count; i++)
        box = aabb_union(box, track_aabb(&spine->edges.items[i].track));
    return box;
}

/* Counted the way that the offsetter goes. */
static const SpineEdge *edge_at(const Offsetter *offsetter, size_t step) {
    const Spine *spine = offsetter->spine;
    return &spine->edges.items[offsetter->backward ? spine->edges.count - 1 - step : step];
}

static Track track_at_step(const Offsetter *offsetter, size_t step) {
    const Track *track = &edge_at(offsetter, step)->track;
    return offsetter->backward ? track_reversed(track) : *track;
}

static Vec beside(const Nib *nib, Vec point, Vec tangent) {
    return vec_step(point, vec_right(tangent), nib->radius);
}

static bool is_near_blunt(const Nib *nib, const SpineEdge *edge, Aabb box) {
    return aabb_near(box, (Aabb){edge->blunt[0], edge->blunt[0]}, 2 * nib->radius) ||
           aabb_near(box, (Aabb){edge->blunt[1], edge->blunt[1]}, 2 * nib->radius);
}

static bool is_corner(const Plotter *plotter, const Nib *nib, Vec in, Vec out) {
    return nib->radius * vec_distance(in, out) > plotter->graph->tolerance;
}

/* The join that is drawn: a miter past its limit is a bevel, or is clipped. */
static collide_join join_between(const Nib *nib, bool takes_join, Vec in, Vec out) {
    if (!takes_join || nib->join == COLLIDE_JOIN_ROUND || nib->join == COLLIDE_JOIN_BEVEL)
        return takes_join ? nib->join : COLLIDE_JOIN_ROUND;
    if (nib->miter_limit * vec_length(vec_add(in, out)) >= 2)
        return COLLIDE_JOIN_MITER;
    return nib->join == COLLIDE_JOIN_MITER ? COLLIDE_JOIN_BEVEL : COLLIDE_JOIN_MITER_CLIP;
}

static bool starts_bluntly(const Plotter *plotter, const Nib *nib, const Spine *spine, size_t index) {
    size_t count = spine->edges.count;
    if (!spine->closed && index % count == 0)
        return nib->cap == COLLIDE_CAP_BUTT;
    const SpineEdge *edge = &spine->edges.items[index % count];
    if (!edge->takes_join)
        return false;
    Vec in = track_end_tangent(&spine->edges.items[(index + count - 1) % count].track, 1);
    Vec out = track_end_tangent(&edge->track, 0);
    return is_corner(plotter, nib, in, out) && join_between(nib, true, in, out) == COLLIDE_JOIN_BEVEL;
}

/* Returns whether there is any. Two laps carry the last one round a closed spine. */
static bool find_blunt_places(const Plotter *plotter, const Nib *nib, Spine *spine) {
    size_t count = spine->edges.count, steps = spine->closed ? 2 * count : count;
    Vec places[2] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}};
    for (size_t step = 0; step < steps && count > 0; step++) {
        size_t indices[2] = {step % count, count - 1 - step % count};
        for (size_t end = 0; end < 2; end++) {
            SpineEdge *edge = &spine->edges.items[indices[end]];
            if (starts_bluntly(plotter, nib, spine, indices[end] + end))
                places[end] = edge->track.ends[end];
            edge->blunt[end] = places[end];
        }
    }
    return places[0].x < INFINITY;
}

static void plot_turn(Plotter *plotter, const Nib *nib, Vec centre, Vec in, Vec out) {
    OwnedArc arcs[MAX_CIRCLE_ARCS];
    int count = circle_arcs(centre, nib->radius, in, out, 0, arcs);
    for (int i = 0; i < count; i++)
        plot_arc(plotter, &arcs[i].arc);
}

static void plot_outer_corner(Plotter *plotter, const Nib *nib, collide_join join, Vec corner, Vec in,
                              Vec out) {
    plot_span(plotter, beside(nib, corner, in));
    double cosine = 0.5 * vec_length(vec_add(in, out)),
           sine = 0.5 * vec_distance(in, out); /* of half the turn */
    switch (join) {
    case COLLIDE_JOIN_ROUND:
        plot_turn(plotter, nib, corner, in, out);
        break;
    case COLLIDE_JOIN_MITER:
        plot_span(plotter,
                  vec_step(corner, vec_right(vec_add(in, out)), nib->radius / (2 * cosine * cosine)));
        break;
    case COLLIDE_JOIN_MITER_CLIP: {
        double length = nib->radius * (nib->miter_limit - cosine) / sine;
        plot_span(plotter, vec_step(beside(nib, corner, in), in, length));
        plot_span(plotter, vec_step(beside(nib, corner, out), out, -length));
        break;
    }
    case COLLIDE_JOIN_BEVEL:
        break;
    }
    plot_span(plotter, beside(nib, corner, out));
}

/* From the edge before this step to its own. */
static void plot_corner(const Offsetter *offsetter, size_t step, const Track *before, const Track *after) {
    Plotter *plotter = offsetter->plotter;
    const Nib *nib = offsetter->nib;
    size_t before_step = (step > 0 ? step : offsetter->spine->edges.count) - 1;
    Vec corner = after->ends[0], in = track_end_tangent(before, 1), out = track_end_tangent(after, 0);
    if (!is_corner(plotter, nib, in, out))
        return;
    const SpineEdge *later = edge_at(offsetter, offsetter->backward ? before_step : step);
    collide_join join = join_between(nib, later->takes_join, in, out);
    /* Snapping may turn the tip of a horn the wrong way, and a disc at a corner is never too much. */
    bool turns_back = join == COLLIDE_JOIN_ROUND && vec_dot(in, out) < CUSP_COSINE;
    bool is_outer = vec_cross(in, out) >= 0 || turns_back;
    if (is_outer)
        plot_outer_corner(plotter, nib, join, corner, in, out);
    if ((is_outer && !turns_back) || !is_near_blunt(nib, later, (Aabb){corner, corner}))
        return;
    plot_span(plotter, corner);
    if (!later->takes_join) { /* at a cusp the normals swing round on both sides */
        plot_span(plotter, beside(nib, corner, out));
        plot_turn(plotter, nib, corner, out, in);
        plot_span(plotter, corner);
    }
}

static void plot_cap(const Offsetter *offsetter, const Track *last) {
    Plotter *plotter = offsetter->plotter;
    const Nib *nib = offsetter->nib;
    Vec end = last->ends[1], in = track_end_tangent(last, 1), out = vec_neg(in);
    plot_span(plotter, beside(nib, end, in));
    if (nib->cap == COLLIDE_CAP_ROUND)
        plot_turn(plotter, nib, end, in, out);
    if (nib->cap == COLLIDE_CAP_SQUARE) {
        plot_span(plotter, vec_step(beside(nib, end, in), in, nib->radius));
        plot_span(plotter, vec_step(beside(nib, end, out), in, nib->radius));
    }
    plot_span(plotter, beside(nib, end, out));
}

/* The normals sweep one lobe up to the evolute, and a second beyond it that the backward offset winds about
 * the wrong way. Twice the way by the evolute, less the offset, winds once about each. */
static void plot_exposed_fold(Plotter *plotter, const Nib *nib, const Track *arc, const Track *fold) {
    int32_t *winding = &plotter->label.windings[0], own = *winding;
    plot_span(plotter, fold->ends[0]);
    *winding = 2 * own;
    plot_evolute(plotter, arc, nib->radius);
    plot_span(plotter, fold->ends[1]);
    *winding = -own;
    plot_move(plotter, fold->ends[0]);
    plot_track(plotter, fold);
    *winding = own;
}

static const Arc *quadrant_along(const Nib *nib, Vec axis) {
    return &nib->quadrants[axis.y > 0 ? axis.x < 0 : 2 + (axis.x > 0)].arc;
}

/* Of an arc between two of its slopes, where the offset has no cusp. */
static void plot_stretch(const Offsetter *offsetter, size_t step, const Track *sum, const Sample ends[2]) {
    Plotter *plotter = offsetter->plotter;
    Track piece = track_between(sum, &ends[0], &ends[1]), arc = track_at_step(offsetter, step);
    if (vec_equal(piece.axis, sum->axis)) {
        plot_span(plotter, piece.ends[0]);
        plot_track(plotter, &piece);
        return;
    }
    Sample feet[2] = {track_sample(&arc, ends[0].slope, NULL), track_sample(&arc, ends[1].slope, NULL)};
    arc = track_between(&arc, &feet[0], &feet[1]);
    arc.axis = sum->axis;
    if (is_near_blunt(offsetter->nib, edge_at(offsetter, step), track_aabb(&arc))) {
        plot_exposed_fold(plotter, offsetter->nib, &arc, &piece);
        return;
    }
    double radius = offsetter->nib->radius;
    for (const Sample *foot = feet; foot < feet + 2; foot++)
        plot_span(plotter, vec_step(foot->point, vec_right(foot->tangent),
                                    (radius + min2(-foot->radius, radius)) / 2));
}

static void plot_edge(const Offsetter *offsetter, size_t step, const Track *edge) {
    const Nib *nib = offsetter->nib;
    Track sum = *edge;
    for (int end = 0; end < 2; end++)
        sum.ends[end] = beside(nib, edge->ends[end], track_end_tangent(edge, end));
    if (!track_is_curved(edge)) {
        plot_span(offsetter->plotter, sum.ends[0]);
        plot_span(offsetter->plotter, sum.ends[1]);
        return;
    }
    sum.signs[sum.arc_count] = 1;
    sum.arcs[sum.arc_count++] = quadrant_along(nib, edge->axis);
    Sample cuts[MAX_SCAN_CUTS];
    int count = track_cusps(&sum, FINE_SHARE * offsetter->plotter->graph->band, cuts) - 1;
    cuts[0].point = sum.ends[0];
    cuts[count].point = sum.ends[1];
    for (int i = 0; i < count; i++)
        plot_stretch(offsetter, step, &sum, &cuts[i]);
}

/* A closed spine gives a loop. An open one ends in a cap, where its other side starts. */
static void plot_side(const Offsetter *offsetter) {
    const Spine *spine = offsetter->spine;
    Track first = track_at_step(offsetter, 0), edge = first;
    Vec start = beside(offsetter->nib, first.ends[0], track_end_tangent(&first, 0));
    plot_move(offsetter->plotter, start);
    for (size_t step = 0; step < spine->edges.count && budget_spend(offsetter->plotter->graph->budget, 1);
         step++) {
        if (step > 0) {
            Track before = edge;
            edge = track_at_step(offsetter, step);
            plot_corner(offsetter, step, &before, &edge);
        }
        plot_edge(offsetter, step, &edge);
    }
    if (spine->closed) {
        plot_corner(offsetter, 0, &edge, &first);
        plot_span(offsetter->plotter, start);
    } else {
        plot_cap(offsetter, &edge);
    }
}

void offset_one_side(Plotter *plotter, const Nib *nib, Spine *spine, bool backward) {
    find_blunt_places(plotter, nib, spine);
    plot_side(&(Offsetter){plotter, nib, spine, backward});
}

void offset_both_sides(Plotter *plotter, const Nib *nib, Spine *spine) {
    bool has_blunt = find_blunt_places(plotter, nib, spine);
    plot_side(&(Offsetter){plotter, nib, spine, false});
    plot_side(&(Offsetter){plotter, nib, spine, true});
    /* Where the disc covers a whole ring, the two sides cancel. Any disc on the ring covers those places. */
    if (spine->closed && !has_blunt && vec_max_abs(aabb_size(spine_bounds(spine))) <= 2 * nib->radius) {
        Vec centre = spine->edges.items[0].track.ends[0], east = {1, 0};
        plot_move(plotter, beside(nib, centre, east));
        plot_turn(plotter, nib, centre, east, east);
    }
}

/* The stroke hides a dent that is shallower than its radius, as rounded coordinates leave in a circle. */
bool offset_filled_ring(Plotter *plotter, const Nib *nib, Spine *spine) {
    double turns[2] = {0, 0}; /* to the left and to the right */
    Vec heading = track_end_tangent(&spine->edges.items[spine->edges.count - 1].track, 1);
    for (size_t i = 0; i < 2 * spine->edges.count; i++) {
        Vec next = track_end_tangent(&spine->edges.items[i / 2].track, (int)(i % 2));
        double angle = vec_rough_angle(vec_unturn(next, heading));
        turns[angle < 0] += fabs(angle);
        heading = next;
    }
    double dents = min2(turns[0], turns[1]);
    if (!spine->closed || turns[0] + turns[1] > 2 * PI + 1 || dents > 0.5 ||
        dents * vec_length(aabb_size(spine_bounds(spine))) > nib->radius ||
        find_blunt_places(plotter, nib, spine))
        return false;
    plot_side(&(Offsetter){plotter, nib, spine, turns[1] > turns[0]});
    return true;
}
