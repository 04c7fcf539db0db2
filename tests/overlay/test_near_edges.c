/* The broad phase finds every pair of edges that cross, in strips or in its tree. */
#include "overlay/near_edges.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    EDGES = 1200
};

typedef struct visits {
    const Graph *graph;
    bool seen[EDGES][EDGES];
} visits;

static bool cross(const Graph *graph, uint32_t a, uint32_t b) {
    Track first = graph_track(graph, &graph->edges.items[a]),
          second = graph_track(graph, &graph->edges.items[b]);
    Intersection found[MAX_INTERSECTIONS];
    return tracks_intersect(&first, &second, graph->band, found) > 0;
}

static bool record(void *context, uint32_t a, uint32_t b) {
    visits *all = context;
    all->seen[a][b] = true;
    return cross(all->graph, a, b);
}

/* Short edges, of which one in eight goes any way; the others run `slant` long, side by side. */
static void check_edges(double slant) {
    rng random = rng_for_case(number_from_environment("SEED", 1), 0);
    Budget budget = budget_start();
    Graph graph;
    graph_open(&graph, 1e-10, NODING_SHARE * 1e-10, &budget);
    for (int i = 0; i < EDGES; i++) {
        Vec from = {rng_real(&random, 0, 20), 0};
        from.y = rng_real(&random, 0, 20);
        Vec run =
            i % 8 ? vec(slant, slant) : vec_scale(turn_of_degrees(rng_real(&random, 0, 360)), 3 / slant);
        uint32_t start = graph_vertex(&graph, from);
        graph_add_span(&graph, start, graph_vertex(&graph, vec_add(from, run)), (EdgeLabel){.thin = 1});
    }
    graph_sort(&graph);
    static visits all;
    all = (visits){.graph = &graph};
    visit_near_edges(&graph, &(NearEdges){EDGES_ALL, record, &all});
    int crossings = 0;
    for (uint32_t a = 0; a < EDGES; a++)
        for (uint32_t b = a + 1; b < EDGES; b++)
            if (cross(&graph, a, b)) {
                assert_true(all.seen[a][b]);
                crossings++;
            }
    assert_true(crossings > 50);
    graph_close(&graph);
}

static void short_edges(void **state) {
    (void)state;
    check_edges(0.5);
}

static void long_slanting_edges(void **state) {
    (void)state;
    check_edges(50);
}

/* A fan of edges from one vertex to the points of a small grid, nudged by about a band. Two may be skipped
 * only if they meet nowhere else. */
static void edges_that_share_a_vertex(void **state) {
    (void)state;
    enum {
        ARMS = 12
    };
    int touches = 0;
    for (uint64_t index = 0; index < 2000; index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        Budget budget = budget_start();
        Graph graph;
        graph_open(&graph, 1e-10, NODING_SHARE * 1e-10, &budget);
        uint32_t hub = graph_vertex(&graph, vec(0, 0));
        for (int i = 0; i < ARMS; i++) {
            Vec end = {rng_nudged(&random, -2, 2), 0};
            end.y = rng_nudged(&random, -2, 2);
            if (vec_max_abs(end) > 0.5)
                graph_add_span(&graph, hub, graph_vertex(&graph, end), (EdgeLabel){.thin = 1});
        }
        graph_sort(&graph);
        static visits all;
        all.graph = &graph;
        for (int i = 0; i < ARMS * ARMS; i++)
            all.seen[i / ARMS][i % ARMS] = false;
        visit_near_edges(&graph, &(NearEdges){EDGES_ALL, record, &all});
        for (uint32_t a = 0; a < graph.edges.count; a++)
            for (uint32_t b = 0; b < graph.edges.count; b++) {
                Track track = graph_track(&graph, &graph.edges.items[a]),
                      other = graph_track(&graph, &graph.edges.items[b]);
                Vec foot, far = other.ends[vec_equal(other.ends[0], vec(0, 0))];
                if (a != b && track_is_near(&track, far, graph.band, &foot)) {
                    assert_true(all.seen[a][b] || all.seen[b][a]);
                    touches++;
                }
            }
        graph_close(&graph);
    }
    assert_true(touches > 2000);
}

/* Whether a pair was seen that holds the edge, and an edge of the vertex. */
static bool was_shown(const visits *all, uint32_t edge, uint32_t vertex) {
    for (uint32_t other = 0; other < all->graph->edges.count; other++) {
        const uint32_t *ends = all->graph->edges.items[other].vertices;
        if ((ends[0] == vertex || ends[1] == vertex) && (all->seen[edge][other] || all->seen[other][edge]))
            return true;
    }
    return false;
}

/* A random walk on a grid, nudged by about a band. */
static void vertices_near_edges(void **state) {
    (void)state;
    rng random = rng_for_case(number_from_environment("SEED", 1), 1);
    Budget budget = budget_start();
    Graph graph;
    graph_open(&graph, 1e-10, NODING_SHARE * 1e-10, &budget);
    Vec at = {0, 0};
    for (uint32_t i = 0, last = graph_vertex(&graph, at); i < EDGES; i++) {
        at.x = fmod(rint(at.x), 12) + rng_nudged(&random, -3, 3);
        at.y = rint(at.y) + rng_nudged(&random, -3, 3);
        uint32_t next = graph_vertex(&graph, at);
        graph_add_span(&graph, last, next, (EdgeLabel){.thin = 1});
        last = next;
    }
    graph_sort(&graph);
    static visits all;
    all.graph = &graph;
    visit_near_edges(&graph, &(NearEdges){EDGES_AT_VERTICES, record, &all});
    int touches = 0;
    for (uint32_t edge = 0; edge < graph.edges.count; edge++) {
        const GraphEdge *own = &graph.edges.items[edge];
        Track track = graph_track(&graph, own);
        for (uint32_t vertex = 0; vertex < graph.points.count; vertex++) {
            Vec foot;
            if (vertex != own->vertices[0] && vertex != own->vertices[1] &&
                track_is_near(&track, graph.points.items[vertex], graph.band, &foot)) {
                assert_true(was_shown(&all, edge, vertex));
                touches++;
            }
        }
    }
    assert_true(touches > 200);
    graph_close(&graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(short_edges), cmocka_unit_test(long_slanting_edges),
                                       cmocka_unit_test(edges_that_share_a_vertex),
                                       cmocka_unit_test(vertices_near_edges)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
