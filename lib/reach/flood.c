/* A breadth-first walk over the half-edges of the arrangement. The rings of one face are joined by the lines
 * straight down from their vertices. A face that has been reached is free throughout, so the classifier is
 * needed only at a vertex where another face or a passage begins. */
#include "contact/classify.h"
#include "query/impact_linear.h"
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

static bool is_blocked(const Space *space, HalfEdge half) {
    const int32_t *windings = space_graph(space)->edges.items[half / 2].label.windings;
    return half % 2 ? windings[0] < 0 || windings[1] < 0 : windings[0] > 0 || windings[1] > 0;
}

static bool face_is_shut(const Space *space, HalfEdge half) {
    return space->visits[half].face_is_shut || is_blocked(space, half) ||
           is_blocked(space, half_before(space, half));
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

static bool is_free(const Flood *flood, Vec move) {
    const Space *space = flood->space;
    PosedPair pair = space_pair(space, move, flood->budget);
    if (space->fit_error > 0) /* a point of a fitted edge may lie that deep */
        pair.band = max2(pair.band, 2 * space->fit_error);
    return aabb_near(space->frame, aabb_of(move, move), space->band) &&
           (!space->ground.posed.outline || classify(&pair) != COLLIDE_OVERLAP);
}

static bool edge_is_free(const Flood *flood, HalfEdge half) {
    Track track = half_track(flood->space, half);
    return is_free(flood, track_over_chord(&track, vec_mid(track.ends[0], track.ends[1])));
}

/* Whether a thin body gets from one half-edge to another at its vertex without passing through anything. */
static bool keeps_its_side(const Flood *flood, HalfEdge from, HalfEdge to, bool is_passage) {
    const Space *space = flood->space;
    if (!space_has_thin_body(space) || !space->ground.posed.outline)
        return true;
    double lift = MARGIN_BANDS * space->band;
    Vec vertex = half_origin(space, to);
    Trail trail = {.count = from != NO_HALF_EDGE};
    if (trail.count > 0)
        trail.places[0] =
            vec_sub(space_point_beside(space, from, space->visits[from].is_passage, lift), vertex);
    PosedPair pair = space_pair(space, vertex, flood->budget);
    Vec move = vec_sub(space_point_beside(space, to, is_passage, lift), vertex);
    return impact_linear(&pair, move, &trail, true, false).relation != COLLIDE_OVERLAP;
}

/* An edge that lies within the band of free space passes the classifier, though the face beside it is
 * blocked. The other edges of that face then say so. */
static bool ring_is_blocked(const Flood *flood, HalfEdge first) {
    const Space *space = flood->space;
    HalfEdge half = first;
    do {
        if (is_blocked(space, half))
            return true;
        half = half_before(space, half);
    } while (half != first && !half_is_reached(space, half) && budget_spend(flood->budget, 1));
    return false;
}

static bool face_is_free(const Flood *flood, HalfEdge half) {
    const Space *space = flood->space;
    return edge_is_free(flood, half) && !ring_is_blocked(flood, half) &&
           (!space_has_thin_body(space) ||
            is_free(flood, space_point_beside(space, half, false, MARGIN_BANDS * space->band)));
}

static void mark(Flood *flood, HalfEdge half, HalfEdge parent, Step step, bool is_passage) {
    Visit *visit = &flood->space->visits[half];
    visit->parent = parent;
    visit->rank = flood->count;
    visit->step = step;
    visit->is_passage = is_passage;
    flood->queue[flood->count++] = half;
}

static void enter_face(Flood *flood, HalfEdge half, HalfEdge parent, Step step) {
    if (half != NO_HALF_EDGE && !half_is_reached(flood->space, half) && !is_blocked(flood->space, half))
        mark(flood, half, parent, step, false);
}

static void try_face(Flood *flood, HalfEdge from, HalfEdge half) {
    Space *space = flood->space;
    if (half_is_reached(space, half) || face_is_shut(space, half))
        return;
    space->visits[half].face_is_shut = !face_is_free(flood, half);
    if (!space->visits[half].face_is_shut && keeps_its_side(flood, from, half, false))
        mark(flood, half, from, STEP_ACROSS, false);
}

/* An edge of a solid body's space that is free and not marked on one side would have a free face there. */
static void try_passage(Flood *flood, HalfEdge from, HalfEdge half) {
    Space *space = flood->space;
    Visit *visit = &space->visits[half];
    bool may_fit = space_has_thin_body(space)
                       ? face_is_shut(space, half) && face_is_shut(space, flood->labels->clockwise[half])
                       : is_blocked(space, half) && is_blocked(space, half ^ 1);
    if (!may_fit || half_is_reached(space, half) || half_is_reached(space, half ^ 1) ||
        visit->passage_is_shut)
        return;
    visit->passage_is_shut = space->visits[half ^ 1].passage_is_shut = !edge_is_free(flood, half);
    if (!visit->passage_is_shut && keeps_its_side(flood, from, half, true))
        mark(flood, half, from, STEP_ACROSS, true);
}

/* `first` is any half-edge that leaves the vertex. */
static void cross_vertex(Flood *flood, HalfEdge from, HalfEdge first) {
    for (int passages = 0; passages < 2; passages++) {
        HalfEdge half = first;
        do {
            (passages ? try_passage : try_face)(flood, from, half);
            half = flood->labels->anticlockwise[half];
        } while (half != first && budget_spend(flood->budget, 1));
    }
}

static void follow_passage(Flood *flood, HalfEdge half) {
    if (!half_is_reached(flood->space, half ^ 1))
        mark(flood, half ^ 1, half, STEP_FORWARD, true);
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
    if (space->way_out == NO_HALF_EDGE && space_is_beyond(space, half_origin(space, half)))
        space->way_out = half;
    if (!space->visits[half].is_passage)
        follow_face(flood, half);
    else if (half_is_curved(space, half))
        LIST_PUSH(&flood->curved_passages, half, flood->budget);
    else
        follow_passage(flood, half);
    cross_vertex(flood, half, half);
}

/* Snapping may have moved it a little. */
static uint32_t find_start(const Graph *graph) {
    uint32_t nearest = 0;
    for (uint32_t vertex = 1; vertex < graph->points.count; vertex++)
        if (vec_max_abs(graph->points.items[vertex]) < vec_max_abs(graph->points.items[nearest]))
            nearest = vertex;
    return nearest;
}

/* A start on no edge lies inside a face, unless the body fits there exactly and its tracks have all vanished.
 */
static void leave_start(Flood *flood) {
    const Space *space = flood->space;
    Underside start = flood->labels->undersides[find_start(space_graph(space))];
    if (start.leaving != NO_HALF_EDGE)
        cross_vertex(flood, NO_HALF_EDGE, start.leaving);
    else if (start.floor != NO_HALF_EDGE &&
             is_free(flood, vec_scale(half_under(space, start.floor, vec(0, 0)), 0.5)))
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
