#include "property/edge.h"

#include "contact/edge_intersections.h"
#include "query/pair_storage.h"
#include "support/flaw.h"

collide_status test_with_band(const figure pair[2], collide_fields fields, double band,
                              collide_result *result) {
    Shape *a = figure_build(&pair[0]), *b = figure_build(&pair[1]);
    a->scale = max2(a->scale, band / COLLIDE_BAND);
    b->scale = max2(b->scale, band / COLLIDE_BAND);
    collide_status status = test_any_mover(a, b, fields, result);
    collide_shape_free(a);
    collide_shape_free(b);
    return status;
}

/* The places where edges meet, and the ends of edges that take part. */
static size_t count_meetings(const PosedPair *pair, double band) {
    PosedPair banded = posed_pair_with_band(pair, band);
    EdgeIntersections found;
    LIST_INIT(&found);
    edge_intersections_gather(&found, &banded, false);
    size_t count = found.count;
    for (size_t i = 0; i < found.count; i++)
        for (int end = 0; end < 4; end++)
            count += found.items[i].where.near_end[end / 2][end % 2];
    LIST_FREE(&found);
    return count;
}

bool has_close_edges(const figure *source, double narrow, double wide) {
    Shape *shape = figure_build(source);
    Budget budget = budget_start();
    PairStorage storage;
    pair_storage_set(&storage, shape, shape, 0, &budget);
    bool has =
        count_meetings(&storage.pair, max2(narrow, storage.pair.band)) != count_meetings(&storage.pair, wide);
    pair_storage_free(&storage);
    collide_shape_free(shape);
    return has;
}
