/* A line sweeps the noded graph by x, then y, and keeps the edges that it cuts in order of height. The
 * winding numbers above an edge are those above the edge below it, plus its own.
 *
 * Every comparison asks on which side of an edge a vertex lies, never how two tangents compare. Noding has
 * left each vertex a band away from the edges that it does not end, so rounding cannot change the answer,
 * even between curves that leave a vertex together.
 *
 * The sweep also verifies the noding, as in Shamos and Hoey: two edges that still crossed would reach a
 * vertex in the wrong order. */
#include "math/sweep_line.h"
#include "overlay/steps.h"

#include <string.h>

/* The edges at a vertex. Those that start there stand together in the graph, as it has been sorted. */
typedef struct Star {
    uint32_t first, starting; /* of those that start, with a lone point among them */
    uint32_t one_ending, ending;
} Star;

typedef struct Windings {
    int32_t of[2];
} Windings;

typedef struct Labeller {
    Graph *graph;
    OverlayRule rule;
    Labels labels;
    Star *stars;      /* by vertex */
    SweepSlot *slots; /* by edge */
    Windings *above;  /* by edge */
    SweepLine line;
    LIST(HalfEdge, 16) fan;  /* about the present vertex, anticlockwise */
    LIST(HalfEdge, 16) kept; /* those of the fan that are being linked */
} Labeller;

/* Whether a point lies above an edge, between whose ends it comes in the sweep. */
static bool is_above(const Graph *graph, const GraphEdge *edge, Vec point) {
    Vec from = graph_end(graph, edge, 0), to = graph_end(graph, edge, 1);
    if (point.y > max2(from.y, to.y) || point.y < min2(from.y, to.y))
        return point.y > from.y;
    if (!edge->arc)
        return vec_cross(vec_sub(to, from), vec_sub(point, from)) > 0;
    Track track = graph_track(graph, edge);
    return track_side(&track, point) > 0;
}

/* Of two edges that start at one vertex. If they also end at one, the middle of an arc decides. */
static bool starts_above(const Graph *graph, const GraphEdge *edge, const GraphEdge *other) {
    if (edge->vertices[1] == other->vertices[1]) {
        const GraphEdge *curved = edge->arc ? edge : other;
        Track track = graph_track(graph, curved);
        Vec middle = track_over_chord(&track, vec_mid(track.ends[0], track.ends[1]));
        return curved == edge ? is_above(graph, other, middle) : !is_above(graph, edge, middle);
    }
    Vec end = graph_end(graph, edge, 1), other_end = graph_end(graph, other, 1);
    return vec_before(end, other_end) ? is_above(graph, other, end) : !is_above(graph, edge, other_end);
}

/* The highest edge below a vertex at which none ends, or below `starting`, which starts there. */
static SweepSlot *find_below(const Labeller *labeller, uint32_t vertex, const GraphEdge *starting) {
    const Graph *graph = labeller->graph;
    SweepSlot *below = NULL;
    for (SweepSlot *slot = labeller->line.root; slot;) {
        const GraphEdge *edge = &graph->edges.items[slot->edge];
        bool above = starting && edge->vertices[0] == vertex
                         ? starts_above(graph, starting, edge)
                         : is_above(graph, edge, graph->points.items[vertex]);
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
    return rule == RULE_INTERSECTION ? operands == 3 : operands == 1;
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
    if (left != right) {
        roles[right] = ROLE_SOLID_LEFT;
        roles[left] = ROLE_SOLID_RIGHT;
    } else if (!left && combine(rule, operands_on(labeller, slot->edge, &below))) {
        roles[0] = roles[1] = edge->label.spike && !edge->label.thin ? ROLE_SPIKE : ROLE_THIN;
    }
}

/* Takes the edges that end at a vertex off the line, from the top down. Returns the edge below them. */
static SweepSlot *end_edges(Labeller *labeller, uint32_t vertex) {
    Graph *graph = labeller->graph;
    const GraphEdge *edges = graph->edges.items;
    const Star *star = &labeller->stars[vertex];
    SweepSlot *slot = &labeller->slots[star->one_ending];
    while (slot->neighbours[ABOVE] && edges[slot->neighbours[ABOVE]->edge].vertices[1] == vertex)
        slot = slot->neighbours[ABOVE];
    const SweepSlot *above = slot->neighbours[ABOVE];
    uint32_t ended = 0;
    for (; slot && edges[slot->edge].vertices[1] == vertex; slot = slot->neighbours[BELOW], ended++) {
        sweep_line_remove(&labeller->line, slot);
        LIST_PUSH(&labeller->fan, 2 * slot->edge + 1, graph->budget);
    }
    Vec point = graph->points.items[vertex];
    if (ended != star->ending || (above && is_above(graph, &edges[above->edge], point)) ||
        (slot && !is_above(graph, &edges[slot->edge], point)))
        graph_fail(graph, FAULT_UNSETTLED, &edges[star->one_ending], &edges[star->one_ending]);
    return slot;
}

/* Puts the edges that start at a vertex on the line, and labels them from the bottom up. */
static void start_edges(Labeller *labeller, uint32_t vertex, SweepSlot *below) {
    const GraphEdge *edges = labeller->graph->edges.items;
    const Star *star = &labeller->stars[vertex];
    SweepSlot *slot = NULL;
    for (uint32_t i = star->first; i < star->first + star->starting; i++) {
        if (graph_edge_is_point(&edges[i]))
            continue;
        SweepSlot *place = slot ? find_below(labeller, vertex, &edges[i]) : below;
        sweep_line_insert(&labeller->line, &labeller->slots[i], i, place);
        slot = place == below ? &labeller->slots[i] : slot;
    }
    for (; slot && edges[slot->edge].vertices[0] == vertex; slot = slot->neighbours[ABOVE]) {
        label_edge(labeller, slot);
        LIST_PUSH(&labeller->fan, 2 * slot->edge, labeller->graph->budget);
    }
}

/* Links the kept half-edges of the fan, or its spikes, each to its neighbours. Where only thin edges meet,
 * each is linked to the one opposite instead, so that what runs along one arm of an X still crosses the
 * other. Returns whether there are any. */
static bool link_fan(Labeller *labeller, bool spikes) {
    const Labels *labels = &labeller->labels;
    bool has_boundary = false;
    labeller->kept.count = 0;
    for (size_t i = 0; i < labeller->fan.count; i++) {
        HalfEdge half = labeller->fan.items[i];
        Role role = (Role)labels->roles[half];
        if (role == ROLE_NONE || (role == ROLE_SPIKE) != spikes)
            continue;
        has_boundary |= role == ROLE_SOLID_LEFT;
        LIST_PUSH(&labeller->kept, half, labeller->graph->budget);
    }
    size_t count = labeller->kept.count, stride = has_boundary ? 1 : count / 2;
    for (size_t i = 0; i < count; i++) {
        HalfEdge half = labeller->kept.items[i], next = labeller->kept.items[(i + stride) % count];
        labels->anticlockwise[half] = next;
        labels->clockwise[next] = half;
    }
    return count > 0;
}

/* A vertex that keeps no edge may yet be a point of the result: a lone one, or where two operands touch. */
static void label_point(Labeller *labeller, uint32_t vertex, Windings around) {
    const Graph *graph = labeller->graph;
    const Star *star = &labeller->stars[vertex];
    unsigned operands = operands_inside(labeller->rule, around);
    if (combine(labeller->rule, operands))
        return;
    HalfEdge carrier = NO_HALF_EDGE;
    for (size_t i = 0; i < labeller->fan.count; i++) {
        carrier = labeller->fan.items[i];
        operands |= operands_on(labeller, carrier / 2, &around);
    }
    for (uint32_t i = star->first; i < star->first + star->starting; i++)
        if (graph_edge_is_point(&graph->edges.items[i])) {
            carrier = 2 * i;
            operands |= (unsigned)graph->edges.items[i].label.thin | graph->edges.items[i].label.spike;
        }
    if (carrier != NO_HALF_EDGE && combine(labeller->rule, operands))
        labeller->labels.roles[carrier] = ROLE_POINT;
}

static void pass_vertex(Labeller *labeller, uint32_t vertex) {
    const Star *star = &labeller->stars[vertex];
    labeller->fan.count = 0;
    SweepSlot *below = star->ending ? end_edges(labeller, vertex) : find_below(labeller, vertex, NULL);
    if (!budget_spend(labeller->graph->budget, 2 + (int64_t)star->starting))
        return;
    start_edges(labeller, vertex, below);
    bool has_spikes = link_fan(labeller, true);
    if (!link_fan(labeller, false) && !has_spikes)
        label_point(labeller, vertex, windings_above(labeller, below));
}

static void sweep_graph(Labeller *labeller) {
    const Graph *graph = labeller->graph;
    memset(labeller->labels.roles, ROLE_NONE, 2 * graph->edges.count);
    for (uint32_t i = (uint32_t)graph->edges.count; i-- > 0;) {
        const GraphEdge *edge = &graph->edges.items[i];
        Star *from = &labeller->stars[edge->vertices[0]], *to = &labeller->stars[edge->vertices[1]];
        from->first = i;
        from->starting++;
        if (from != to) {
            to->one_ending = i;
            to->ending++;
        }
    }
    for (uint32_t vertex = 0; vertex < graph->points.count && budget_ok(graph->budget); vertex++)
        pass_vertex(labeller, vertex);
}

Labels graph_label(Graph *graph, OverlayRule rule) {
    graph_sort_vertices(graph);
    size_t edges = graph->edges.count, vertices = graph->points.count;
    Labeller labeller = {.graph = graph,
                         .rule = rule,
                         .labels = {graph_allocate(graph, 2 * edges, 1),
                                    graph_allocate(graph, 2 * edges, sizeof(HalfEdge)),
                                    graph_allocate(graph, 2 * edges, sizeof(HalfEdge))},
                         .stars = graph_allocate(graph, vertices, sizeof(Star)),
                         .slots = graph_allocate(graph, edges, sizeof(SweepSlot)),
                         .above = graph_allocate(graph, edges, sizeof(Windings))};

    LIST_INIT(&labeller.fan);
    LIST_INIT(&labeller.kept);
    if (budget_ok(graph->budget))
        sweep_graph(&labeller);
    LIST_FREE(&labeller.fan);
    LIST_FREE(&labeller.kept);

    free(labeller.stars);
    free(labeller.slots);
    free(labeller.above);
    return labeller.labels;
}

void labels_free(Labels *labels) {
    free(labels->roles);
    free(labels->clockwise);
    free(labels->anticlockwise);
}
