#include "overlay/overlay.h"

#include "overlay/steps.h"

static Outline *attempt(const OverlayJob *job, double band, Budget *budget, OverlayFault *fault) {
    Graph graph;
    graph_open(&graph, band, budget);
    job->feed(&graph, job->input);
    graph_node(&graph, job->rule == RULE_POLYGON);
    Labels labels = graph_label(&graph, job->rule);
    Outline *outline = budget_ok(budget) ? graph_link(&graph, &labels, job->rule == RULE_SEALED) : NULL;
    labels_free(&labels);
    *fault = graph.fault;
    graph_close(&graph);
    return outline;
}

/* Snapping can fail to settle where many gaps are almost exactly as wide as its tolerance. They are not so
 * for another tolerance, which is JTS's remedy too. */
Outline *overlay(const OverlayJob *job, Budget *budget, OverlayFault *fault) {
    static const double shares[] = {1, 0.6, 1.4, 0.3};
    Outline *outline = NULL;
    for (size_t i = 0; i < sizeof shares / sizeof shares[0] && budget_ok(budget); i++) {
        Budget trial = *budget;
        outline = attempt(job, shares[i] * job->band, &trial, fault);
        if (trial.status != COLLIDE_INTERNAL) {
            *budget = trial;
            return outline;
        }
        budget->steps_left = trial.steps_left;
    }
    budget_fail(budget, COLLIDE_INTERNAL);
    return outline;
}
