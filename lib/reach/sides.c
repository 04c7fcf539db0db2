/* A thin body can pass through a thin wall with no instant of overlap. A sweep sees that, but not if the body
 * stops on the wall, and leaves it in the next move. */
#include "contact/edge_intersections.h"
#include "contact/side_change.h"
#include "query/impact_linear.h"
#include "reach/space.h"

/* Where two walls cross, their degrees may cancel in the one cluster that a sweep looks at. So each wall is
 * asked. */
static bool crosses_a_wall(const PosedPair *pair, Vec back, Vec ahead) {
    EdgeIntersections contacts;
    LIST_INIT(&contacts);
    edge_intersections_gather(&contacts, pair, false);
    bool crosses = false;
    for (size_t i = 0; i < 2 * contacts.count && !crosses && budget_ok(pair->budget); i++) {
        Side side = i % 2 ? SIDE_B : SIDE_A;
        const EdgeIntersection *contact = &contacts.items[i / 2];
        if (posed_pair_kind(pair, contact->edges, side) != CHAIN_THIN)
            continue;
        double sense = side == SIDE_B ? 1 : -1;
        Vec point = edge_intersection_middle(pair, contact, side);
        Vec way[3] = {vec_step(point, back, sense), point, vec_step(point, ahead, sense)};
        SideChange change = side_change(pair, !side, way, NULL, 2, 0);
        crosses = change.ends_across && !change.meets_end;
    }
    LIST_FREE(&contacts);
    return crosses;
}

bool space_keeps_side(const Space *space, Vec before, Vec corner, Vec after, Budget *budget) {
    if (!space_has_thin_body(space) || !space->ground.posed.outline || vec_equal(corner, after))
        return true;
    PosedPair pair = space_pair(space, corner, budget);
    Vec back = vec_sub(before, corner), ahead = vec_sub(after, corner);
    Trail trail = {{back}, !vec_equal(before, corner)};
    return impact_linear(&pair, ahead, &trail, true, false).relation != COLLIDE_OVERLAP &&
           (trail.count == 0 || !crosses_a_wall(&pair, back, ahead));
}
