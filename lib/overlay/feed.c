/* A window lets a query overlay a small part of a large outline. Only the edges that meet it are taken. Where
 * a ring then breaks off, it is led to the window's border and along that, which keeps every winding number
 * inside the window and costs nothing for the edges outside. */
#include "overlay/feed.h"

#include "overlay/steps.h"

/* Smaller outlines are quicker to take whole. */
#define MOST_TAKEN_WHOLE 32

/* Where a ring that breaks off reaches the window's border. */
typedef struct BorderStop {
    double along; /* anticlockwise from the least corner, in sides */
    Vec point;
    int32_t winding; /* 1 where the ring leaves, -1 where it returns */
} BorderStop;

typedef struct Cropping {
    Graph *graph;
    const PosedOutline *posed;
    const Feed *feed;
    Aabb window;
    int winding; /* about the window's centre, of what has been added */
    LIST(BorderStop, 16) stops;
} Cropping;

EdgeLabel feed_label(const Feed *feed, ChainKind kind) {
    kind = feed->as_thin ? CHAIN_THIN : kind;
    EdgeLabel label = {.source = feed->source, .slivers_are_thin = feed->slivers_are_thin};
    label.windings[feed->operand] = kind == CHAIN_SOLID;
    label.thin = (uint8_t)((kind == CHAIN_THIN) << feed->operand);
    label.spike = (uint8_t)((kind == CHAIN_SPIKE) << feed->operand);
    return label;
}

/* Returns the vertex at the edge's end. */
static uint32_t feed_edge(Graph *graph, const PosedOutline *posed, uint32_t edge, uint32_t from,
                          const Feed *feed) {
    uint32_t to = graph_vertex(graph, posed_point(posed, edge + 1));
    EdgeLabel label = feed_label(feed, outline_kind(posed->outline, edge));
    const Arc *arc = posed_arc(posed, edge);
    if (outline_is_anchor(posed->outline, edge)) /* linking makes new ones */
        return to;
    if (!arc) {
        graph_add_span(graph, from, to, label);
        return to;
    }
    OwnedArc shifted;
    owned_arc_set(&shifted, arc, posed->pose.shift);
    graph_add_arc(graph, from, to, &shifted.arc, arc->t, label);
    return to;
}

static void add_detour(Cropping *cropping, Vec from, Vec to, int32_t winding) {
    Track track = track_of_span(from, to);
    cropping->winding += winding * track_winding(&track, aabb_centre(cropping->window), SIDE_A);
    EdgeLabel label = feed_label(cropping->feed, CHAIN_SOLID);
    label.windings[cropping->feed->operand] = winding;
    uint32_t start = graph_vertex(cropping->graph, from), end = graph_vertex(cropping->graph, to);
    if (start != end && winding != 0)
        graph_add_span(cropping->graph, start, end, label);
}

static double along_border(Aabb window, Vec point) {
    Vec size = aabb_size(window), offset = vec_sub(point, window.min);
    if (point.y == window.min.y || point.x == window.max.x)
        return offset.x / size.x + offset.y / size.y;
    return 4 - offset.x / size.x - offset.y / size.y;
}

static bool meets_window(const Cropping *cropping, uint32_t edge) {
    return aabb_near(posed_edge_aabb(cropping->posed, edge), cropping->window, 0);
}

static void clip_edge(Cropping *cropping, uint32_t edge) {
    const PosedOutline *posed = cropping->posed;
    feed_edge(cropping->graph, posed, edge, graph_vertex(cropping->graph, posed_point(posed, edge)),
              cropping->feed);
    if (outline_kind(posed->outline, edge) != CHAIN_SOLID || cropping->feed->as_thin)
        return;
    Track track = posed_edge(posed, edge);
    cropping->winding += track_winding(&track, aabb_centre(cropping->window), SIDE_A);
    for (int end = 0; end < 2; end++) {
        if (meets_window(cropping, outline_neighbour(posed->outline, edge, end)))
            continue;
        Vec point = aabb_clamp(cropping->window, track.ends[end]);
        BorderStop stop = {along_border(cropping->window, point), point, end ? 1 : -1};
        add_detour(cropping, track.ends[end], point, stop.winding);
        LIST_PUSH(&cropping->stops, stop, cropping->graph->budget);
    }
}

/* By the node's upright box, which holds those of its edges. */
static void clip_node(Cropping *cropping, uint32_t index) {
    const Outline *outline = cropping->posed->outline;
    const BvhNode *node = &outline->nodes[index];
    Obb obb = posed_obb(cropping->posed, index);
    if (!budget_spend(cropping->graph->budget, 1) ||
        !aabb_near(obb_aabb(&obb), cropping->window, cropping->graph->band))
        return;
    for (uint32_t child = 0; child < 2 && node->count == 0; child++)
        clip_node(cropping, node->first + child);
    for (uint32_t i = node->first; i < node->first + node->count; i++)
        if (meets_window(cropping, outline->order[i]))
            clip_edge(cropping, outline->order[i]);
}

static int compare_stops(const void *a, const void *b) {
    return compare_numbers(((const BorderStop *)a)->along, ((const BorderStop *)b)->along);
}

static void go_round_border(Cropping *cropping, int32_t winding, bool takes_stops) {
    const BorderStop *stops = cropping->stops.items;
    for (size_t i = 0; i < cropping->stops.count; i++) {
        winding += takes_stops ? stops[i].winding : 0;
        add_detour(cropping, stops[i].point, stops[(i + 1) % cropping->stops.count].point, winding);
    }
}

static void feed_window(Graph *graph, const PosedOutline *posed, const Feed *feed) {
    Aabb window = *feed->window;
    Cropping cropping = {.graph = graph, .posed = posed, .feed = feed, .window = window};
    LIST_INIT(&cropping.stops);
    clip_node(&cropping, 0);
    if (feed->as_thin)
        return;
    for (int i = 0; i < 4; i++)
        LIST_PUSH(&cropping.stops, ((BorderStop){i, aabb_corner(window, i), 0}), graph->budget);
    LIST_SORT(&cropping.stops, compare_stops);
    go_round_border(&cropping, 0, true);
    /* The detours may go round the window more or less often than the rings did. */
    int64_t steps = 0;
    go_round_border(&cropping, posed_winding(posed, aabb_centre(window), SIDE_A, &steps) - cropping.winding,
                    false);
    budget_spend(graph->budget, steps);
    LIST_FREE(&cropping.stops);
}

void feed_outline(Graph *graph, const PosedOutline *posed, const Feed *feed) {
    const Outline *outline = posed->outline;
    if (feed->window && outline_edge_count(outline) > MOST_TAKEN_WHOLE) {
        feed_window(graph, posed, feed);
        return;
    }
    graph_expect_vertices(graph, outline_edge_count(outline));
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++) {
        uint32_t vertex = graph_vertex(graph, posed_point(posed, chain->first));
        for (uint32_t edge = chain->first; edge <= chain->last; edge++)
            vertex = feed_edge(graph, posed, edge, vertex, feed);
    }
}

/* A tile needs no tracing. */
static void feed_box(Graph *graph, Aabb box, EdgeLabel label) {
    uint32_t corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = graph_vertex(graph, aabb_corner(box, i));
    for (int i = 0; i < 4; i++)
        graph_add_span(graph, corners[i], corners[(i + 1) % 4], label);
}

void feed_whole(Graph *graph, const void *outline) {
    PosedOutline posed = posed_identity(outline);
    feed_outline(graph, &posed, &(Feed){0});
}

void feed_shape(Graph *graph, const Shape *shape, Feed feed) {
    if (shape_is_empty(shape))
        return;
    feed.slivers_are_thin = true;
    bool is_sliver = shape_is_solid(shape) && shape_area(shape) <= SAME_PLACE_BANDS * graph->band *
                                                                       vec_max_abs(aabb_size(shape->bounds));
    if (shape->form == FORM_AABB && !is_sliver) {
        feed_box(graph, shape->bounds, feed_label(&feed, CHAIN_SOLID));
        return;
    }
    Tracing tracing;
    Outline *turned = NULL;
    PosedOutline posed = posed_shape_turned(shape, pose_still(), &tracing, &turned, graph->budget);
    feed_outline(graph, &posed, &feed);
    /* Two slivers could cancel each other like the sides of a seam, so theirs are thin edges too. */
    if (is_sliver) {
        feed.as_thin = true;
        feed_outline(graph, &posed, &feed);
    }
    free(turned);
}

void feed_result(Graph *graph, Graph *from, OverlayRule rule, const Feed *feed) {
    graph_node(from);
    Labels labels = graph_label(from, rule);
    for (HalfEdge half = 0; half < 2 * from->edges.count && budget_ok(graph->budget); half++) {
        Role role = (Role)labels.roles[half];
        const GraphEdge *edge = &from->edges.items[half / 2];
        if (role == ROLE_POINT) {
            uint32_t vertex = graph_vertex(graph, graph_end(from, edge, (int)(half % 2)));
            graph_add_span(graph, vertex, vertex, feed_label(feed, CHAIN_THIN));
        } else if (role != ROLE_NONE && half % 2 == 0) {
            ChainKind kind = role == ROLE_THIN ? CHAIN_THIN : role == ROLE_SPIKE ? CHAIN_SPIKE : CHAIN_SOLID;
            EdgeLabel label = feed_label(feed, kind);
            label.windings[feed->operand] *= role == ROLE_SOLID_RIGHT ? -1 : 1;
            graph_copy_edge(graph, from, edge, label);
        }
    }
    if (from->fault.kind != FAULT_NONE)
        graph->fault = from->fault;
    labels_free(&labels);
}
