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

static RingFault check_beside(const Couple *couple, uint32_t index, bool needs_solid) {
    const Body *body = &couple->bodies[SIDE_A];
    Track edge = body_edge(body, index);
    Vec middle =
        vec_step(edge.ends[0], vec_sub(edge.ends[1], edge.ends[0]), 0.4817); /* not on a grid's vertex */
    int64_t steps = 0;
    bool is_sound = true, has_solid = false;
    for (int side = -1; side <= 1; side += 2) {
        int winding = body_winding(body, vec_step(middle, vec_left(edge.axis), 8 * side * couple->band),
                                   SIDE_A, &steps);
        is_sound &= winding == 0 || winding == 1;
        has_solid |= winding == 1;
    }
    work_spend(couple->work, steps);
    return is_sound && (has_solid || !needs_solid) ? sound : (RingFault){RING_MISPLACED, {{index, index}}};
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
    /* The winding can change only where rings touch, so each ring and each touching edge is enough. */
    for (uint32_t c = outline->chain_count; c-- > 0 && fault.kind == RING_SOUND && work_ok(work);)
        fault = check_beside(&couple, outline->chains[c].first,
                             c > 0 && is_slit(outline, &outline->chains[c], band));
    for (size_t i = 0; i < joints.count && fault.kind == RING_SOUND && work_ok(work); i++)
        if (i == 0 || joints.items[i].cell.of[SIDE_A] != joints.items[i - 1].cell.of[SIDE_A])
            fault = check_beside(&couple, joints.items[i].cell.of[SIDE_A], false);
    LIST_FREE(&joints);
    return fault;
}
