/* A line sweeps the noded graph by x, then y, and keeps the edges that it cuts in order of height. The
 * winding numbers above an edge are those above the edge below it, plus its own.
 *
 * Every comparison asks on which side of an edge a vertex lies, never how two tangents compare. Noding has
 * left each vertex clear of the edges that it does not end, so rounding cannot change the answer,
 * even between curves that leave a vertex together.
 *
 * The sweep also verifies the noding, as in Shamos and Hoey: two edges that still crossed would reach a
 * vertex in the wrong order. */
#include "math/point_order.h"
#include "math/sweep_line.h"
#include "overlay/edge_order.h"
#include "overlay/steps.h"

#include <string.h>

/* The edges that end at a vertex. */
typedef struct Arrivals {
    SweepSlot *one;
    uint32_t count;
} Arrivals;

typedef struct Windings {
    int32_t of[2];
} Windings;

typedef struct Labeller {
    Graph *graph;
    OverlayRule rule;
    Labels labels;
    Arrivals *arrivals; /* by vertex */
    Windings *above;    /* by edge */
    SweepLine line;
    uint32_t first, end; /* of the edges that start at the present vertex, with a lone point among them */
    HalfEdge *fan;       /* about that vertex, anticlockwise: first those that end there */
    uint32_t fan_count;
} Labeller;

/* The highest edge below a vertex at which none ends. */
static SweepSlot *find_below(const Labeller *labeller, uint32_t vertex) {
    const Graph *graph = labeller->graph;
    SweepSlot *below = NULL;
    for (SweepSlot *slot = labeller->line.root; slot;) {
        bool above = point_is_above(graph, &graph->edges.items[slot->edge], graph->points.items[vertex]);
        below = above ? slot : below;
        slot = slot->children[above];
    }
    return below;
}

static bool is_inside(OverlayRule rule, int32_t winding) {
    if (rule == RULE_POSITIVE)
        return winding > 0;
    return rule == RULE_EVENODD ? winding % 2 != 0 : winding != 0;
}

/* From a set of operands that hold a point, whether the result does. */
static bool combine(OverlayRule rule, unsigned operands) {
    return rule == RULE_UNION ? operands != 0 : operands == (rule == RULE_INTERSECTION ? 3 : 1);
}

static unsigned operands_inside(OverlayRule rule, Windings windings) {
    return (unsigned)is_inside(rule, windings.of[0]) | (unsigned)is_inside(rule, windings.of[1]) << 1;
}

static Windings windings_above(const Labeller *labeller, const SweepSlot *slot) {
    return slot ? labeller->above[slot->edge] : (Windings){{0, 0}};
}

/* The operands that hold an edge, which is in the sweep or has been. */
static unsigned operands_on(const Labeller *labeller, uint32_t index, Windings *below) {
    const EdgeLabel *label = &labeller->graph->edges.items[index].label;
    Windings above = labeller->above[index];
    *below = (Windings){{above.of[0] - label->windings[0], above.of[1] - label->windings[1]}};
    return operands_inside(labeller->rule, above) | operands_inside(labeller->rule, *below) | label->thin |
           label->spike;
}

static void label_edge(Labeller *labeller, const SweepSlot *slot) {
    OverlayRule rule = labeller->rule;
    const GraphEdge *edge = &labeller->graph->edges.items[slot->edge];
    Windings below = windings_above(labeller, slot->neighbours[BELOW]), *above = &labeller->above[slot->edge];
    *above = (Windings){{below.of[0] + edge->label.windings[0], below.of[1] + edge->label.windings[1]}};
    if (rule == RULE_POLYGON && above->of[0] != 0 && above->of[0] != 1)
        graph_fail(labeller->graph, FAULT_WINDING, edge, edge);
    bool left = combine(rule, operands_inside(rule, *above)),
         right = combine(rule, operands_inside(rule, below));
    unsigned char *roles = &labeller->labels.roles[2 * (size_t)slot->edge];
    if (rule == RULE_EDGES) {
        roles[0] = roles[1] = ROLE_THIN;
    } else if (left != right) {
        roles[right] = ROLE_SOLID_LEFT;
        roles[left] = ROLE_SOLID_RIGHT;
    } else if (!left && rule != RULE_POSITIVE && combine(rule, operands_on(labeller, slot->edge, &below))) {
        roles[0] = roles[1] = edge->label.spike && !edge->label.thin ? ROLE_SPIKE : ROLE_THIN;
    }
}

/* Lists the edges that end at a vertex, from the top down. Returns the edge below them. */
static SweepSlot *end_edges(Labeller *labeller, uint32_t vertex) {
    Graph *graph = labeller->graph;
    const GraphEdge *edges = graph->edges.items;
    const Arrivals *arrivals = &labeller->arrivals[vertex];
    SweepSlot *slot = arrivals->one;
    while (slot->neighbours[ABOVE] && edges[slot->neighbours[ABOVE]->edge].vertices[1] == vertex)
        slot = slot->neighbours[ABOVE];
    const SweepSlot *above = slot->neighbours[ABOVE];
    for (; slot && edges[slot->edge].vertices[1] == vertex; slot = slot->neighbours[BELOW])
        labeller->fan[labeller->fan_count++] = 2 * slot->edge + 1;
    Vec point = graph->points.items[vertex];
    if (labeller->fan_count != arrivals->count ||
        (above && point_is_above(graph, &edges[above->edge], point)) ||
        (slot && !point_is_above(graph, &edges[slot->edge], point)))
        graph_fail(graph, FAULT_UNSETTLED, &edges[arrivals->one->edge], &edges[arrivals->one->edge]);
    return slot;
}

/* Lists the edges that start at the vertex, from the bottom up, by binary insertion. */
static void start_edges(Labeller *labeller) {
    const GraphEdge *edges = labeller->graph->edges.items;
    uint32_t ended = labeller->fan_count;
    HalfEdge *fan = labeller->fan;
    for (uint32_t i = labeller->first; i < labeller->end; i++) {
        if (graph_edge_is_point(&edges[i]))
            continue;
        uint32_t low = ended, high = labeller->fan_count;
        while (low < high) {
            uint32_t middle = (low + high) / 2;
            if (edge_starts_above(labeller->graph, &edges[i], &edges[fan[middle] / 2]))
                low = middle + 1;
            else
                high = middle;
        }
        if (low < labeller->fan_count)
            memmove(fan + low + 1, fan + low, (labeller->fan_count - low) * sizeof *fan);
        fan[low] = 2 * i;
        labeller->fan_count++;
    }
}

/* The edges that start take over the slots of those that have ended, so the line seldom changes its shape. */
static void replace_edges(Labeller *labeller, uint32_t ended, SweepSlot *below, SweepSlot *lowest) {
    uint32_t started = labeller->fan_count - ended;
    SweepSlot *next = lowest;
    for (uint32_t i = 0; i < started; i++) {
        uint32_t edge = labeller->fan[ended + i] / 2;
        SweepSlot *slot = next && i < ended ? next : sweep_line_insert(&labeller->line, edge, below);
        slot->edge = edge;
        Arrivals *arrivals = &labeller->arrivals[labeller->graph->edges.items[edge].vertices[1]];
        *arrivals = (Arrivals){slot, arrivals->count + 1};
        label_edge(labeller, slot);
        below = slot;
        next = slot->neighbours[ABOVE];
    }
    for (uint32_t i = started; next && i < ended; i++) {
        SweepSlot *slot = next;
        next = slot->neighbours[ABOVE];
        sweep_line_remove(&labeller->line, slot);
    }
}

/* Links each of some half-edges about a vertex to the one that comes `stride` after it. */
static void link_around(const Labels *labels, const HalfEdge *kept, uint32_t count, uint32_t stride) {
    for (uint32_t i = 0; i < count; i++) {
        HalfEdge half = kept[i], next = kept[i + stride < count ? i + stride : i + stride - count];
        labels->anticlockwise[half] = next;
        labels->clockwise[next] = half;
    }
}

/* Links the kept half-edges of the fan, and apart from them its spikes, each to its neighbours. Where only
 * thin edges meet, each is linked to the one opposite instead, so that what runs along one arm of an X still
 * crosses the other. Returns whether there are any; if not, the fan is as it was. */
static bool link_fan(Labeller *labeller) {
    const Labels *labels = &labeller->labels;
    HalfEdge *kept = labeller->fan, *spikes = kept + labeller->fan_count;
    uint32_t count = 0, spike_count = 0;
    bool has_boundary = false;
    for (uint32_t i = 0; i < labeller->fan_count; i++) {
        HalfEdge half = labeller->fan[i];
        Role role = (Role)labels->roles[half];
        has_boundary |= role == ROLE_SOLID_LEFT;
        if (role == ROLE_SPIKE)
            spikes[spike_count++] = half;
        else if (role != ROLE_NONE)
            kept[count++] = half;
    }
    link_around(labels, kept, count, has_boundary || labeller->rule == RULE_EDGES ? 1 : count / 2);
    link_around(labels, spikes, spike_count, spike_count / 2);
    return count + spike_count > 0;
}

/* A vertex that keeps no edge may yet be a point of the result: a lone one, or where two operands touch. */
static void label_point(Labeller *labeller, Windings around) {
    const Graph *graph = labeller->graph;
    unsigned operands = operands_inside(labeller->rule, around);
    if (combine(labeller->rule, operands))
        return;
    HalfEdge carrier = NO_HALF_EDGE;
    for (size_t i = 0; i < labeller->fan_count; i++) {
        carrier = labeller->fan[i];
        operands |= operands_on(labeller, carrier / 2, &around);
    }
    for (uint32_t i = labeller->first; i < labeller->end; i++)
        if (graph_edge_is_point(&graph->edges.items[i])) {
            carrier = 2 * i;
            operands |= (unsigned)graph->edges.items[i].label.thin | graph->edges.items[i].label.spike;
        }
    if (carrier != NO_HALF_EDGE && combine(labeller->rule, operands))
        labeller->labels.roles[carrier] = ROLE_POINT;
}

static void pass_vertex(Labeller *labeller, uint32_t vertex) {
    const Graph *graph = labeller->graph;
    labeller->first = labeller->end;
    while (labeller->end < graph->edges.count && graph->edges.items[labeller->end].vertices[0] == vertex)
        labeller->end++;
    labeller->fan_count = 0;
    SweepSlot *lowest = labeller->arrivals[vertex].one;
    SweepSlot *below = lowest ? end_edges(labeller, vertex) : find_below(labeller, vertex);
    if (!budget_spend(graph->budget, 2 + (int64_t)labeller->end - labeller->first))
        return;
    while (lowest && lowest->neighbours[BELOW] != below)
        lowest = lowest->neighbours[BELOW];
    uint32_t ended = labeller->fan_count;
    start_edges(labeller);
    replace_edges(labeller, ended, below, lowest);
    if (labeller->labels.undersides) {
        uint32_t last = ended ? ended : labeller->fan_count;
        labeller->labels.undersides[vertex] = (Underside){last ? labeller->fan[last - 1] : NO_HALF_EDGE,
                                                          below ? 2 * below->edge : NO_HALF_EDGE};
    }
    if (!link_fan(labeller) && labeller->rule != RULE_POSITIVE)
        label_point(labeller, windings_above(labeller, below));
}

/* Of the fan and the slots, only a little is ever touched. */
static void sweep(Graph *graph, OverlayRule rule, const Labels *labels) {
    size_t edges = graph->edges.count, vertices = graph->points.count;
    SweepSlot *slots = graph_allocate(graph, edges, sizeof *slots);
    Labeller labeller = {.graph = graph,
                         .rule = rule,
                         .labels = *labels,
                         .arrivals = graph_allocate_zeros(graph, vertices, sizeof(Arrivals)),
                         .above = graph_allocate(graph, edges, sizeof(Windings)),
                         .line = {.unused = slots},
                         .fan = graph_allocate(graph, 2 * edges, sizeof(HalfEdge))};
    for (uint32_t vertex = 0; vertex < vertices && budget_ok(graph->budget); vertex++)
        pass_vertex(&labeller, vertex);
    free(slots);
    free(labeller.arrivals);
    free(labeller.above);
    free(labeller.fan);
}

/* A network has no winding numbers, and cannot be swept. Its half-edges are sorted by vertex and angle. */
static void label_network(const Graph *graph, const Labels *labels) {
    size_t count = 2 * graph->edges.count;
    NumberedPoint *halves = graph_allocate(graph, 2 * count, sizeof *halves);
    HalfEdge *fan = graph_allocate(graph, count, sizeof *fan);
    count = halves && fan ? count : 0;
    for (HalfEdge half = 0; half < count; half++) {
        const GraphEdge *edge = &graph->edges.items[half / 2];
        Vec run = vec_sub(graph_end(graph, edge, !(half % 2)), graph_end(graph, edge, (int)(half % 2)));
        halves[half] = (NumberedPoint){{edge->vertices[half % 2], atan2(run.y, run.x)}, half};
    }
    if (count > 0)
        sort_points(halves, halves + count, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t arms = 0;
        for (; end < count && halves[end].point.x == halves[first].point.x; end++)
            if (!graph_edge_is_point(&graph->edges.items[halves[end].number / 2])) {
                fan[arms++] = halves[end].number;
                labels->roles[halves[end].number] = ROLE_THIN;
            }
        link_around(labels, fan, arms, arms / 2);
        if (arms == 0)
            labels->roles[halves[first].number & ~1U] = ROLE_POINT;
    }
    free(halves);
    free(fan);
}

Labels graph_label(Graph *graph, OverlayRule rule) {
    size_t halves = 2 * graph->edges.count;
    Labels labels = {graph_allocate_zeros(graph, halves, 1), graph_allocate(graph, halves, sizeof(HalfEdge)),
                     graph_allocate(graph, halves, sizeof(HalfEdge)),
                     rule == RULE_EDGES ? graph_allocate(graph, graph->points.count, sizeof(Underside))
                                        : NULL};
    if (graph->is_network)
        label_network(graph, &labels);
    else
        sweep(graph, rule, &labels);
    return labels;
}

void labels_free(Labels *labels) {
    free(labels->roles);
    free(labels->clockwise);
    free(labels->anticlockwise);
    free(labels->undersides);
}
