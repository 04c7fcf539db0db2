#include "overlay/overlay.h"

#include "overlay/feed.h"
#include "overlay/steps.h"

typedef struct Attempt {
    double tolerance; /* in NODING_SHAREs of the band */
    bool snaps_all;   /* the buried edges too, which is less exact, but keeps a knot of crossings small */
} Attempt;

static Outline *extract(Graph *graph, OverlayRule rule) {
    Labels labels = graph_label(graph, rule);
    Chains chains;
    chains_open(&chains, graph->tolerance, graph->budget);
    graph_link(graph, &labels, &chains);
    labels_free(&labels);
    graph_clear(graph); /* the outline can use that memory */
    Outline *outline = chains_outline(&chains, graph->band);
    chains_close(&chains);
    return outline;
}

/* Thin spans are traced straight through their crossings anyway, and a long track may have millions. */
static bool is_network(const Graph *graph, OverlayRule rule) {
    for (size_t i = 0; i < graph->edges.count; i++) {
        const GraphEdge *edge = &graph->edges.items[i];
        if (edge->arc || edge->label.thin != 1 || edge->label.windings[0] || edge->label.windings[1])
            return false;
    }
    return rule == RULE_NONZERO || rule == RULE_EVENODD || rule == RULE_UNION;
}

/* A graph that is crowded needs its gaps closed. Where it can, that waits until only the result's own edges
 * are left, so that what lies buried changes nothing. */
static Outline *resolve(Graph *graph, OverlayRule rule, bool snaps_all) {
    graph->is_network = is_network(graph, rule);
    if (graph_node_plainly(graph, rule == RULE_POLYGON) || !budget_ok(graph->budget))
        return extract(graph, rule);
    Graph next;
    graph_open(&next, graph->band, graph->tolerance, graph->budget);
    Outline *outline;
    if (snaps_all || graph->is_network) {
        graph_snap(graph, &next);
        graph_clear(graph);
        graph_node(&next);
        outline = extract(&next, rule);
    } else {
        feed_result(&next, graph, rule,
                    &(Feed){.slivers_are_thin = rule == RULE_UNION || rule == RULE_DIFFERENCE});
        graph_clear(graph);
        outline = resolve(&next, rule == RULE_POSITIVE ? rule : RULE_NONZERO, true);
    }
    if (next.fault.kind != FAULT_NONE)
        graph->fault = next.fault;
    graph_close(&next);
    return outline;
}

/* The borders that two operands share, and the faults of a polygon, are judged with the gaps closed. */
static Outline *attempt(const OverlayJob *job, Attempt how, Budget *budget, OverlayFault *fault) {
    Graph graph;
    graph_open(&graph, job->band, how.tolerance * NODING_SHARE * job->band, budget);
    job->feed(&graph, job->input);
    Outline *outline = resolve(&graph, job->rule,
                               how.snaps_all || job->rule == RULE_INTERSECTION || job->rule == RULE_POLYGON);
    *fault = graph.fault;
    graph_close(&graph);
    return outline;
}

/* Noding can fail to settle where many gaps are almost exactly as wide as its tolerance. They are not so for
 * another tolerance, which is JTS's remedy too. */
Outline *overlay(const OverlayJob *job, Budget *budget, OverlayFault *fault) {
    static const Attempt attempts[] = {{1, false},  {1.4, false}, {1, true},
                                       {2.3, true}, {7, true},    {20, true}};
    Outline *outline = NULL;
    for (size_t i = 0; i < sizeof attempts / sizeof attempts[0] && budget_ok(budget); i++) {
        Budget trial = *budget;
        outline = attempt(job, attempts[i], &trial, fault);
        if (trial.status != COLLIDE_INTERNAL) {
            *budget = trial;
            return outline;
        }
        budget->steps_left = trial.steps_left;
    }
    budget_fail(budget, COLLIDE_INTERNAL);
    return outline;
}
