#include "core/classify.h"
#include "core/pieces.h"

static double doubled_area_under(const Body *body, const Piece *piece, Vec origin) {
    double sum = 0;
    for (Leg leg = piece_first_leg(body, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(body, piece, &leg)) {
        sum += vec_cross(vec_sub(leg.ends[0], origin), vec_sub(leg.ends[1], leg.ends[0]));
        const Arc *arc = body_arc(body, leg.edge);
        if (arc)
            sum += 2 * arc_bulge(arc, vec_sub(leg.ends[0], body->pose.shift),
                                 vec_sub(leg.ends[1], body->pose.shift));
    }
    return sum;
}

double common_area(const Couple *couple, const Joints *joints) {
    double sum = 0;
    bool has_origin = false;
    Vec origin = {0, 0}; /* on the common region, so that a small one loses no digits */
    Pieces pieces;
    LIST_INIT(&pieces);
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        pieces.count = 0;
        pieces_split(&pieces, couple, joints, side, SPLIT_CROSSINGS);
        for (size_t i = 0; i < pieces.count; i++) {
            const Piece *piece = &pieces.items[i];
            if (piece->winding == 0)
                continue;
            origin = has_origin ? origin : piece->ends[0];
            has_origin = true;
            sum += piece->winding * doubled_area_under(&couple->bodies[side], piece, origin);
        }
    }
    LIST_FREE(&pieces);
    return 0.5 * sum;
}

static bool has_crossing(const Couple *couple, Joints *joints, Blockers *blockers) {
    bool any_degree = false;
    for (size_t i = 0; i < joints->count; i++)
        any_degree |= joints->items[i].meeting.degree != 0;
    if (!any_degree)
        return false;
    joints_cluster(joints, couple);
    size_t found = 0;
    while (found < joints->count && !joint_crosses(joints, found))
        found++;
    size_t count = 0;
    for (size_t i = found; i < joints->count; i++)
        if (joints->items[i].cluster == joints->items[found].cluster && count++ < MAX_BLOCKERS)
            blockers->cells[count - 1] = joints->items[i].cell;
    blockers->count = count <= MAX_BLOCKERS ? count : 0;
    return found < joints->count;
}

static bool reaches_inside(const Couple *couple, const Joints *joints, Side side) {
    if (!couple_outline(couple, !side)->solid)
        return false;
    Pieces pieces;
    LIST_INIT(&pieces);
    pieces_split(&pieces, couple, joints, side, SPLIT_STRETCHES);
    bool inside = false;
    for (size_t i = 0; i < pieces.count && !inside; i++)
        inside = pieces.items[i].winding > 0;
    LIST_FREE(&pieces);
    return inside;
}

/* Two solids can overlap with neither outline inside the other, if those run the same way together, as two
 * copies of one shape do. They must then hold more area than a sliver within the band would. */
static bool share_their_inside(const Couple *couple, const Joints *joints) {
    if (!couple_outline(couple, SIDE_A)->solid || !couple_outline(couple, SIDE_B)->solid)
        return false;
    double shared = 0;
    bool same_way = false;
    for (size_t i = 0; i < joints->count; i++) {
        const Joint *joint = &joints->items[i];
        if (!joint->meeting.shared)
            continue;
        shared += vec_distance(joint->meeting.on[SIDE_A][0], joint->meeting.on[SIDE_A][1]);
        Track edge = body_edge(&couple->bodies[SIDE_B], joint->cell.of[SIDE_B]);
        same_way |=
            vec_dot(vec_sub(joint->meeting.on[SIDE_B][1], joint->meeting.on[SIDE_B][0]), edge.axis) > 0;
    }
    return same_way && common_area(couple, joints) > 2 * couple->band * shared;
}

/* The centre of a tight box lies in the shape's hull, and so in the box of any shape around it. */
static bool one_may_enclose(const Couple *couple) {
    Frame frames[2] = {body_frame(&couple->bodies[SIDE_A], 0), body_frame(&couple->bodies[SIDE_B], 0)};
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        Vec centre = vec_unturn(vec_sub(frames[!side].centre, frames[side].centre), frames[side].axis);
        if (max2(fabs(centre.x) - frames[side].half.x, fabs(centre.y) - frames[side].half.y) <= couple->band)
            return true;
    }
    return false;
}

static collide_relation judge(const Couple *couple, Joints *joints, Blockers *blockers) {
    blockers->count = 0;
    if (joints->count == 0 && !one_may_enclose(couple))
        return COLLIDE_APART;
    /* Every ring costs a winding number, so the side with fewer gets the first chance to settle it. */
    Side simpler = couple_outline(couple, SIDE_B)->chain_count < couple_outline(couple, SIDE_A)->chain_count
                       ? SIDE_B
                       : SIDE_A;
    if (has_crossing(couple, joints, blockers) || reaches_inside(couple, joints, simpler) ||
        reaches_inside(couple, joints, !simpler) || share_their_inside(couple, joints))
        return COLLIDE_OVERLAP;
    return joints->count > 0 ? COLLIDE_TOUCH : COLLIDE_APART;
}

collide_relation classify_joints(const Couple *couple, Joints *joints) {
    Blockers unused;
    return judge(couple, joints, &unused);
}

collide_relation classify_blocked(const Couple *couple, Blockers *blockers) {
    Joints joints;
    LIST_INIT(&joints);
    bool crosses = false;
    for (size_t i = 0; i < blockers->count && !crosses; i++)
        crosses = joints_add_cell(&joints, couple, blockers->cells[i]);
    if (!crosses) {
        joints.count = 0;
        crosses = joints_gather(&joints, couple, true);
    }
    collide_relation relation = COLLIDE_OVERLAP;
    if (crosses) {
        blockers->cells[0] = joints.items[joints.count - 1].cell;
        blockers->count = 1;
    } else {
        relation = judge(couple, &joints, blockers);
    }
    LIST_FREE(&joints);
    return relation;
}

collide_relation classify(const Couple *couple) {
    Blockers none;
    none.count = 0;
    return classify_blocked(couple, &none);
}
