#include "overlay/arrangement.h"

static void attempt(Arrangement *arrangement, const OverlayJob *job, double tolerance, Budget *budget) {
    Graph *graph = arrangement->graph = &arrangement->fed;
    graph_open(graph, job->band, tolerance, budget);
    graph_open(&arrangement->snapped, job->band, tolerance, budget);
    job->feed(graph, job->input);
    if (!graph_node_plainly(graph, false) && budget_ok(budget)) {
        arrangement->graph = &arrangement->snapped;
        graph_snap(graph, arrangement->graph);
        graph_node(arrangement->graph);
    }
    arrangement->labels = graph_label(arrangement->graph, job->rule);
}

/* As in overlay, noding that does not settle is tried at another tolerance. */
void arrangement_open(Arrangement *arrangement, const OverlayJob *job, Budget *budget, OverlayFault *fault) {
    static const double tolerances[] = {1, 2.3, 7, 20};
    collide_status before = budget->status;
    for (size_t i = 0;; i++) {
        attempt(arrangement, job, tolerances[i] * NODING_SHARE * job->band, budget);
        *fault = arrangement->graph->fault;
        if (budget->status != COLLIDE_INTERNAL || i + 1 == sizeof tolerances / sizeof tolerances[0])
            return;
        arrangement_close(arrangement);
        budget->status = before;
    }
}

void arrangement_close(Arrangement *arrangement) {
    labels_free(&arrangement->labels);
    graph_close(&arrangement->snapped);
    graph_close(&arrangement->fed);
}
