/* Draws the tracks of a Minkowski sum into the graph of an overlay. An outline has no edge that is the sum of
 * two arcs, so such a track becomes an arc of a circle where it is one, and is fitted with cubics elsewhere.
 */
#ifndef COLLIDE_WIDTH_PLOTTER_H
#define COLLIDE_WIDTH_PLOTTER_H

#include "overlay/graph.h"

typedef struct Plotter {
    Graph *graph;
    double tolerance; /* of a fit */
    EdgeLabel label;  /* of the next edge. Each gets a source of its own, so that none collapses to a spike */
    uint32_t vertex;  /* where the last edge ended */
    bool has_fitted;  /* some edge is not exact */
} Plotter;

/* Its edges wind once. Fits keep to FIT_RATIO of `distance`. */
Plotter plotter_on(Graph *graph, double distance);

void plot_move(Plotter *plotter, Vec to);
void plot_span(Plotter *plotter, Vec to);

/* These start at the last vertex, or within rounding of it. */
void plot_arc(Plotter *plotter, const Arc *arc);
void plot_track(Plotter *plotter, const Track *track);

/* A span to the first centre of curvature of a track of one arc, and then all of them. None lies further than
 * `reach` from the track. */
void plot_evolute(Plotter *plotter, const Track *track, double reach);

#endif
