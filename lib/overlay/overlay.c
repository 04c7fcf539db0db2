#include "overlay/overlay.h"

#include "overlay/steps.h"

static Outline *extract(Graph *graph, OverlayRule rule) {
    Labels labels = graph_label(graph, rule);
    Outline *outline = budget_ok(graph->budget) ? graph_link(graph, &labels) : NULL;
    labels_free(&labels);
    return outline;
}

static Outline *attempt(const OverlayJob *job, double tolerance, Budget *budget, OverlayFault *fault) {
    Graph graph, snapped;
    graph_open(&graph, job->band, tolerance, budget);
    graph_open(&snapped, job->band, tolerance, budget);
    job->feed(&graph, job->input);
    bool snaps = !graph_node_plainly(&graph, job->rule == RULE_POLYGON) && budget_ok(budget);
    if (snaps) {
        graph_snap(&graph, &snapped);
        graph_node(&snapped);
    }
    Outline *outline = extract(snaps ? &snapped : &graph, job->rule);
    *fault = snaps ? snapped.fault : graph.fault;
    graph_close(&snapped);
    graph_close(&graph);
    return outline;
}

/* Noding can fail to settle where many gaps are almost exactly as wide as its tolerance. They are not so for
 * another tolerance, which is JTS's remedy too. */
Outline *overlay(const OverlayJob *job, Budget *budget, OverlayFault *fault) {
    static const double shares[] = {1, 1.4, 2.3, 3.7, 9, 20};
    Outline *outline = NULL;
    for (size_t i = 0; i < sizeof shares / sizeof shares[0] && budget_ok(budget); i++) {
        Budget trial = *budget;
        outline = attempt(job, shares[i] * NODING_SHARE * job->band, &trial, fault);
        if (trial.status != COLLIDE_INTERNAL) {
            *budget = trial;
            return outline;
        }
        budget->steps_left = trial.steps_left;
    }
    budget_fail(budget, COLLIDE_INTERNAL);
    return outline;
}
