#include "spec/rings.h"
#include "core/joints.h"

static const RingFault sound = {RING_SOUND, {{0, 0}}};

/* Leaves out what every ring has: an edge on itself, and two edges at their common corner. A cluster that
 * reaches one of those is a spike, and comes out loose. */
static RingFault gather_touches(Joints *joints, const Couple *couple) {
    const Outline *outline = couple_outline(couple, SIDE_A);
    CellWalk walk;
    cell_walk_still(&walk, couple);
    for (Cell cell; cell_walk_next(&walk, &cell);) {
        uint32_t a = cell.of[SIDE_A], b = cell.of[SIDE_B];
        size_t before = joints->count;
        if (a != b && joints_add_cell(joints, couple, cell))
            return (RingFault){RING_CROSSING, cell};
        bool adjacent = outline_neighbour(outline, a, 0) == b || outline_neighbour(outline, a, 1) == b;
        if (adjacent && joints->count > before && !joints->items[before].meeting.shared)
            joints->count = before;
    }
    return sound;
}

/* A ring that only runs out and back. */
static bool is_slit(const Outline *outline, const Chain *chain, double band) {
    double doubled_area = 0, length = 0;
    const Vec *points = outline->points;
    for (uint32_t i = chain->first; i <= chain->last; i++) {
        doubled_area +=
            vec_cross(vec_sub(points[i], points[chain->first]), vec_sub(points[i + 1], points[i]));
        length += vec_distance(points[i], points[i + 1]);
    }
    return fabs(doubled_area) <= band * length;
}

/* To the left of an edge (side 1) or to its right (-1), a sound polygon winds once or not at all. */
static RingFault check_beside(const Couple *couple, uint32_t index, double side, int least) {
    const Body *body = &couple->bodies[SIDE_A];
    Track edge = body_edge(body, index);
    /* Off the middle, where a grid would have a vertex. */
    Vec place = vec_step(edge.ends[0], vec_sub(edge.ends[1], edge.ends[0]), 0.4817);
    int64_t steps = 0;
    int winding =
        body_winding(body, vec_step(place, vec_left(edge.axis), 8 * side * couple->band), SIDE_A, &steps);
    work_spend(couple->work, steps);
    return winding >= least && winding <= 1 ? sound : (RingFault){RING_MISPLACED, {{index, index}}};
}

/* A point just inside each ring tells how the rings nest. Where one touches itself, or two run together,
 * every touching edge has to be asked. */
static RingFault check_nesting(const Couple *couple, const Joints *joints) {
    const Outline *outline = couple_outline(couple, SIDE_A);
    RingFault fault = sound;
    for (uint32_t c = outline->chain_count; c-- > 0 && fault.kind == RING_SOUND && work_ok(couple->work);) {
        const Chain *chain = &outline->chains[c];
        fault = check_beside(couple, chain->first, c > 0 ? -1 : 1,
                             c > 0 && is_slit(outline, chain, couple->band));
    }
    bool any_shared = false;
    for (size_t i = 0; i < joints->count; i++)
        any_shared |= joints->items[i].meeting.shared;
    uint32_t last = NO_EDGE;
    for (size_t i = 0; i < joints->count && fault.kind == RING_SOUND && work_ok(couple->work); i++) {
        Cell cell = joints->items[i].cell;
        bool same_ring = outline_chain(outline, cell.of[SIDE_A]) == outline_chain(outline, cell.of[SIDE_B]);
        if (cell.of[SIDE_A] == last || !(same_ring || any_shared))
            continue;
        last = cell.of[SIDE_A];
        fault = check_beside(couple, last, 1, 0);
        fault = fault.kind == RING_SOUND ? check_beside(couple, last, -1, 0) : fault;
    }
    return fault;
}

RingFault rings_inspect(const Outline *outline, double band, bool *pinched, Work *work) {
    Couple couple = {{body_of_outline(outline), body_of_outline(outline)}, band, work};
    Joints joints;
    LIST_INIT(&joints);
    RingFault fault = gather_touches(&joints, &couple);
    if (fault.kind == RING_SOUND)
        joints_cluster(&joints, &couple);
    for (size_t i = 0; i < joints.count && fault.kind == RING_SOUND; i++) {
        const Joint *joint = &joints.items[i];
        if (joint->meeting.degree != 0 && joint_crosses(&joints, i))
            fault = (RingFault){RING_CROSSING, joint->cell};
        pinched[joint->cell.of[SIDE_A]] = true;
    }
    if (fault.kind == RING_SOUND)
        fault = check_nesting(&couple, &joints);
    LIST_FREE(&joints);
    return fault;
}
