#include "width/plotter.h"

#include "width/fit.h"

/* A halving gains about five bits, so only a track that is all rounding gets this deep. */
#define MAX_FIT_DEPTH 24

/* In slope, which spans 2 in a quarter turn. A wider stretch seldom fits. */
#define WIDEST_TRY 0.35

Plotter plotter_on(Graph *graph, double distance) {
    return (Plotter){graph, max2(FIT_RATIO * distance, graph->band), {.windings = {1, 0}}, 0, false};
}

void plot_move(Plotter *plotter, Vec to) {
    plotter->vertex = graph_vertex(plotter->graph, to);
}

void plot_arc(Plotter *plotter, const Arc *arc) {
    uint32_t from = plotter->vertex;
    plot_move(plotter, arc->ends[1]);
    if (from == plotter->vertex)
        return;
    plotter->label.source++;
    if (arc->curve)
        graph_add_arc(plotter->graph, from, plotter->vertex, arc, arc->t, plotter->label);
    else
        graph_add_span(plotter->graph, from, plotter->vertex, plotter->label);
}

void plot_span(Plotter *plotter, Vec to) {
    plot_arc(plotter, &(Arc){.ends[1] = to});
}

static double flatness(const Plotter *plotter) {
    return FLAT_ARC_RATIO / COLLIDE_BAND * plotter->graph->band;
}

static void plot_fit(Plotter *plotter, const Fit *fit, const Sample ends[2]) {
    double cuts[MAX_CURVE_CUTS];
    Arc arcs[MAX_CURVE_CUTS];
    int count = fit_cuts(fit, cuts) - 1;
    plotter->has_fitted = true;
    curve_to_arcs(&fit->curve, cuts, count, (Vec[]){ends[0].point, ends[1].point}, NULL, flatness(plotter),
                  arcs);
    for (int i = 0; i < count; i++)
        plot_arc(plotter, &arcs[i]);
}

/* The track as a scaled copy of its first arc. That is exact if the track has no other, or only a similar
 * ellipse, as with two circles. Otherwise it may still be near enough. */
static bool plot_if_similar(Plotter *plotter, const Track *track, const Sample ends[2]) {
    const Arc *model = track->arcs[0];
    if (track->arc_count > 1 && !model->curve->is_ellipse)
        return false;
    double radii[MAX_TRACK_ARCS], middle = 0.5 * (ends[0].slope + ends[1].slope);
    Sample centre = track_sample(track, middle, radii);
    double factor = track->signs[0] * (track->arc_count > 1 ? centre.radius / radii[0] : 1);
    OwnedArc owned;
    owned_arc_set(&owned, model, vec(0, 0));
    if ((ends[1].slope - ends[0].slope) * model->bend < 0)
        owned_arc_reverse(&owned);
    Arc *arc = &owned.arc;
    double t[2] = {arc_parameter_at_slope(arc, ends[0].slope), arc_parameter_at_slope(arc, ends[1].slope)};
    double t_middle = arc_parameter_at_slope(arc, middle);
    owned.curve = curve_scaled(&owned.curve, factor, t[0], ends[0].point);
    double error = max2(vec_distance(curve_point(&owned.curve, t[1]), ends[1].point),
                        vec_distance(curve_point(&owned.curve, t_middle), centre.point));
    if (track->arc_count > 1 && !(error <= plotter->tolerance / 4))
        return false;
    plotter->has_fitted |= error > plotter->graph->band;
    *arc = (Arc){.curve = &owned.curve,
                 .t = {t[0], t[1]},
                 .ends = {ends[0].point, ends[1].point},
                 .tangents = {ends[0].tangent, ends[1].tangent}};
    arc_finish(arc, flatness(plotter));
    plot_arc(plotter, arc);
    return true;
}

static void plot_fitted(Plotter *plotter, const Locus *locus, const Sample ends[2], int depth) {
    double turn = ends[1].slope - ends[0].slope;
    if (vec_distance(ends[0].point, ends[1].point) * fabs(turn) <= plotter->graph->band ||
        depth == MAX_FIT_DEPTH || !budget_spend(plotter->graph->budget, CURVE_STEPS)) {
        plot_span(plotter, ends[1].point);
        return;
    }
    int count = (int)ceil(fabs(turn) / WIDEST_TRY);
    if (count == 1) {
        Fit fit = fit_stretch(locus, ends, plotter->tolerance);
        if (fit.error <= plotter->tolerance) {
            plot_fit(plotter, &fit, ends);
            return;
        }
        count = fit_pieces(fit.error / plotter->tolerance);
    }
    Sample piece[2] = {ends[0], ends[0]};
    for (int i = 1; i <= count; i++) {
        piece[0] = piece[1];
        piece[1] = i < count ? locus_at(locus, ends[0].slope + turn * i / count) : ends[1];
        plot_fitted(plotter, locus, piece, depth + 1);
    }
}

void plot_track(Plotter *plotter, const Track *track) {
    if (!track_is_curved(track) || track_chord(track) <= SAME_PLACE_BANDS * plotter->graph->band) {
        plot_span(plotter, track->ends[1]);
        return;
    }
    Locus locus = {.track = track};
    Sample ends[2] = {track_end(track, 0), track_end(track, 1)};
    if (!plot_if_similar(plotter, track, ends))
        plot_fitted(plotter, &locus, ends, 0);
}

void plot_evolute(Plotter *plotter, const Track *track, double reach) {
    double growth = track_sample(track, track->slopes[1], NULL).radius -
                    track_sample(track, track->slopes[0], NULL).radius;
    Locus locus = {track, true, copysign(1, growth), reach};
    Sample ends[2] = {locus_at(&locus, track->slopes[0]), locus_at(&locus, track->slopes[1])};
    plot_span(plotter, ends[0].point);
    plot_fitted(plotter, &locus, ends, 0);
}
