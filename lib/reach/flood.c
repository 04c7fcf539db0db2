/* A breadth-first walk over the half-edges of the arrangement. The rings of one face are joined by the lines
 * straight down from their vertices. At each vertex, counting the overlaps round it shows what other faces
 * and passages are free. The winding number alone would not do: it is also 0 where the body covers a whole
 * hole. */
#include "contact/classify.h"
#include "overlay/edge_order.h"
#include "reach/locate.h"

/* In a narrow corner, a point beside the vertex goes at most so many lifts from it. */
#define MOST_LIFTS 128

typedef struct Flood {
    Space *space;
    const Labels *labels;
    Budget *budget;
    HalfEdge *queue;
    uint32_t count;
    uint32_t *first_above, *next_above; /* by edge and by vertex: lists of the vertices whose floor it is */
    LIST(HalfEdge, 8)
    curved_passages; /* a route cannot follow them, so they wait until all else is reached */
} Flood;

/* How many more overlaps there are to the left of a half-edge than to its right. */
static int32_t rise_across(const Space *space, HalfEdge half) {
    const int32_t *windings = space_graph(space)->edges.items[half / 2].label.windings;
    return (windings[0] + windings[1]) * (half % 2 ? -1 : 1);
}

/* How many more there are to its left than on it. A very short span may be a piece of an arc, which counted
 * by its quadrant. */
static int32_t rise_beside(const Space *space, HalfEdge half) {
    const GraphEdge *edge = &space_graph(space)->edges.items[half / 2];
    int32_t sense = half % 2 ? -1 : 1,
            rises[2] = {sense * edge->label.windings[0], sense * edge->label.windings[1]};
    Vec chord = vec_sub(half_origin(space, half ^ 1), half_origin(space, half));
    if (!edge->arc && vec_max_abs(chord) <= CONTACT_ANGLE / COLLIDE_BAND * space->band)
        return rises[rises[1] > rises[0]];
    return rises[operand_along(edge->arc ? vec_scale(edge->arc->axis, sense) : chord)];
}

Vec space_point_beside(const Space *space, HalfEdge half, bool is_passage, double lift) {
    Track own = half_track(space, half), other = half_track(space, half_before(space, half) ^ 1);
    Vec tangent = track_end_tangent(&own, 0), across = vec_sub(tangent, track_end_tangent(&other, 0));
    if (is_passage)
        return vec_step(own.ends[0], tangent, min2(lift, track_chord(&own) / 4));
    double sine = vec_length(across) / 2; /* of half the corner */
    double distance =
        min2(lift / max2(sine, 1.0 / MOST_LIFTS), min2(track_chord(&own), track_chord(&other)) / 4);
    if (sine > CONTACT_ANGLE)
        return vec_step(own.ends[0], vec_unit(vec_left(across)), distance);
    bool is_narrow = vec_cross(vec_sub(own.ends[1], own.ends[0]), vec_sub(other.ends[1], own.ends[0])) > 0;
    return vec_step(own.ends[0], tangent, is_narrow ? distance : -distance);
}

/* Whether a face runs on between two edges with no room at all. A thin body would lose its side there. */
static bool has_no_room(const Space *space, HalfEdge half) {
    Track sides[2] = {half_track(space, half), half_track(space, half_before(space, half))};
    bool is_longer = track_chord(&sides[1]) > track_chord(&sides[0]);
    const Track *shorter = &sides[!is_longer];
    Vec foot, middle = track_over_chord(shorter, vec_mid(shorter->ends[0], shorter->ends[1]));
    return half_before(space, half) != (half ^ 1) &&
           track_is_near(&sides[is_longer], middle, SAME_PLACE_BANDS * space->band, &foot);
}

static bool edge_is_free(const Flood *flood, HalfEdge half) {
    Track track = half_track(flood->space, half);
    PosedPair pair = space_pair(flood->space, track_over_chord(&track, vec_mid(track.ends[0], track.ends[1])),
                                flood->budget);
    return !pair.posed[SIDE_A].outline || classify(&pair) != COLLIDE_OVERLAP;
}

/* Whether a thin body gets from one half-edge to another at its vertex without passing through anything. Its
 * sum with a wall may be a bare line, which counts as a passage wherever it is buried. */
static bool keeps_its_side(const Flood *flood, HalfEdge from, HalfEdge to, bool is_passage) {
    const Space *space = flood->space;
    if (!space_has_thin_body(space))
        return true;
    if ((from != NO_HALF_EDGE && space->is_speck) ||
        (is_passage ? !edge_is_free(flood, to) : has_no_room(space, to)))
        return false;
    double lift = MARGIN_BANDS * space->band;
    Vec vertex = half_origin(space, to);
    Vec before =
        from != NO_HALF_EDGE ? space_point_beside(space, from, half_is_passage(space, from), lift) : vertex;
    return space_keeps_side(space, before, vertex, space_point_beside(space, to, is_passage, lift),
                            flood->budget);
}

static void mark(Flood *flood, HalfEdge half, HalfEdge parent, Step step, int32_t overlaps) {
    Visit *visit = &flood->space->visits[half];
    visit->parent = parent;
    visit->rank = flood->count;
    visit->step = step;
    visit->overlaps = (int16_t)(overlaps < INT16_MAX ? overlaps : INT16_MAX);
    flood->queue[flood->count++] = half;
}

static void enter_face(Flood *flood, HalfEdge half, HalfEdge parent, Step step) {
    if (half != NO_HALF_EDGE && !half_is_reached(flood->space, half))
        mark(flood, half, parent, step, 0);
}

/* Goes once round the vertex of `first`, which has so many overlaps to its left. */
static void cross_vertex(Flood *flood, HalfEdge from, HalfEdge first, int32_t overlaps) {
    const Space *space = flood->space;
    HalfEdge half = first;
    do {
        int32_t to_the_right = overlaps;
        half = flood->labels->anticlockwise[half];
        overlaps += rise_across(space, half);
        if (half_is_reached(space, half))
            continue;
        bool is_passage = overlaps > 0 && to_the_right > 0 && !half_is_reached(space, half ^ 1) &&
                          (overlaps <= rise_beside(space, half) || space_has_thin_body(space));
        if ((overlaps == 0 || is_passage) && keeps_its_side(flood, from, half, is_passage))
            mark(flood, half, from, STEP_ACROSS, overlaps);
    } while (half != first && budget_spend(flood->budget, 1));
}

static void follow_passage(Flood *flood, HalfEdge half) {
    if (!half_is_reached(flood->space, half ^ 1))
        mark(flood, half ^ 1, half, STEP_FORWARD,
             flood->space->visits[half].overlaps - rise_across(flood->space, half));
}

static void follow_face(Flood *flood, HalfEdge half) {
    const Labels *labels = flood->labels;
    const Underside *underside = &labels->undersides[half_vertex(flood->space, half)];
    enter_face(flood, labels->clockwise[half ^ 1], half, STEP_FORWARD);
    enter_face(flood, half_before(flood->space, half), half, STEP_BACK);
    if (underside->leaving == half)
        enter_face(flood, underside->floor, half, STEP_DOWN);
    for (uint32_t above = half % 2 ? NO_VERTEX : flood->first_above[half / 2]; above != NO_VERTEX;
         above = flood->next_above[above])
        enter_face(flood, labels->undersides[above].leaving, half, STEP_UP);
}

static void visit(Flood *flood, HalfEdge half) {
    Space *space = flood->space;
    Vec vertex = half_origin(space, half);
    if (space->way_out == NO_HALF_EDGE &&
        !aabb_near(space->bounds, aabb_of(vertex, vertex), -CLEAR_BANDS * space->band))
        space->way_out = half;
    if (!half_is_passage(space, half))
        follow_face(flood, half);
    else if (half_is_curved(space, half))
        LIST_PUSH(&flood->curved_passages, half, flood->budget);
    else
        follow_passage(flood, half);
    if (space->visits[half].step != STEP_ACROSS)
        cross_vertex(flood, half, half, space->visits[half].overlaps);
}

/* Snapping may have moved it a little. */
static uint32_t find_start(const Graph *graph) {
    uint32_t nearest = 0;
    for (uint32_t vertex = 1; vertex < graph->points.count; vertex++)
        if (vec_max_abs(graph->points.items[vertex]) < vec_max_abs(graph->points.items[nearest]))
            nearest = vertex;
    return nearest;
}

/* By a ray cast. Outside the frame counts as one. */
static int32_t overlaps_below(const Space *space, uint32_t vertex) {
    const Graph *graph = space_graph(space);
    int32_t overlaps = 1;
    for (uint32_t i = 0; i < graph->edges.count && graph->edges.items[i].vertices[0] < vertex; i++)
        if (graph->edges.items[i].vertices[1] > vertex &&
            point_is_above(graph, &graph->edges.items[i], graph->points.items[vertex]))
            overlaps += rise_across(space, 2 * i);
    return overlaps;
}

/* A start on no edge lies in a free face, unless the body fits there exactly and its tracks have all
 * vanished. */
static void leave_start(Flood *flood) {
    uint32_t vertex = find_start(space_graph(flood->space));
    Underside start = flood->labels->undersides[vertex];
    int32_t overlaps = overlaps_below(flood->space, vertex);
    if (start.leaving != NO_HALF_EDGE)
        cross_vertex(flood, NO_HALF_EDGE, start.leaving, overlaps);
    else if (overlaps == 0)
        enter_face(flood, start.floor, NO_HALF_EDGE, STEP_DOWN);
}

static void list_vertices_above(Flood *flood) {
    const Graph *graph = space_graph(flood->space);
    for (size_t edge = 0; edge < graph->edges.count; edge++)
        flood->first_above[edge] = NO_VERTEX;
    for (uint32_t vertex = 0; vertex < graph->points.count; vertex++) {
        HalfEdge floor = flood->labels->undersides[vertex].floor;
        if (floor != NO_HALF_EDGE) {
            flood->next_above[vertex] = flood->first_above[floor / 2];
            flood->first_above[floor / 2] = vertex;
        }
    }
}

void space_flood(Space *space, Budget *budget) {
    const Graph *graph = space_graph(space);
    size_t edges = graph->edges.count;
    space->way_out = NO_HALF_EDGE;
    space->visits = graph_allocate_zeros(graph, 2 * edges, sizeof *space->visits);
    Flood flood = {.space = space,
                   .labels = &space->arrangement.labels,
                   .budget = budget,
                   .queue = graph_allocate(graph, 2 * edges, sizeof(HalfEdge)),
                   .first_above = graph_allocate(graph, edges, sizeof(uint32_t)),
                   .next_above = graph_allocate(graph, graph->points.count, sizeof(uint32_t))};
    LIST_INIT(&flood.curved_passages);
    if (space->visits && flood.queue && flood.first_above && flood.next_above) {
        list_vertices_above(&flood);
        leave_start(&flood);
    }
    for (size_t done = 0; budget_spend(budget, 4) && (done < flood.count || flood.curved_passages.count > 0);)
        if (done < flood.count)
            visit(&flood, flood.queue[done++]);
        else
            follow_passage(&flood, flood.curved_passages.items[--flood.curved_passages.count]);
    LIST_FREE(&flood.curved_passages);
    free(flood.queue);
    free(flood.first_above);
    free(flood.next_above);
}
