#include "core/joints.h"

/* What meeting a curved edge costs, in steps of the work budget. */
#define CURVE_STEPS 30

static bool cell_is_pinched(const Couple *couple, Cell cell) {
    return outline_is_pinched(couple_outline(couple, SIDE_A), cell.of[SIDE_A]) ||
           outline_is_pinched(couple_outline(couple, SIDE_B), cell.of[SIDE_B]);
}

bool joints_add_cell(Joints *joints, const Couple *couple, Cell cell) {
    Track a = body_edge(&couple->bodies[SIDE_A], cell.of[SIDE_A]),
          b = body_edge(&couple->bodies[SIDE_B], cell.of[SIDE_B]);
    Meeting meetings[MAX_MEETINGS];
    int count = tracks_meet(&a, &b, couple->band, meetings);
    if (track_is_curved(&a) || track_is_curved(&b))
        work_spend(couple->work, CURVE_STEPS);
    bool crosses = false;
    for (int i = 0; i < count; i++) {
        const Meeting *meeting = &meetings[i];
        LIST_PUSH(joints, ((Joint){.meeting = *meeting, .cell = cell}), couple->work);
        crosses |=
            meeting->degree != 0 && !meeting_has_end(meeting, SIDE_A) && !meeting_has_end(meeting, SIDE_B);
    }
    return crosses && !cell_is_pinched(couple, cell) && work_ok(couple->work);
}

bool joints_gather(Joints *joints, const Couple *couple, bool stop_at_crossing) {
    CellWalk walk;
    cell_walk_still(&walk, couple);
    bool crosses = false;
    for (Cell cell; !(crosses && stop_at_crossing) && cell_walk_next(&walk, &cell);)
        crosses |= joints_add_cell(joints, couple, cell);
    return crosses;
}

Vec joint_middle(const Couple *couple, const Joint *joint, Side side) {
    Vec middle = vec_mid(joint->meeting.on[side][0], joint->meeting.on[side][1]);
    Track edge = body_edge(&couple->bodies[side], joint->cell.of[side]);
    return joint->meeting.shared ? track_over_chord(&edge, middle) : middle;
}

static int compare_cells(Cell a, Cell b) {
    Side side = a.of[SIDE_A] != b.of[SIDE_A] ? SIDE_A : SIDE_B;
    return compare_numbers(a.of[side], b.of[side]);
}

static int compare_joints(const void *a, const void *b) {
    return compare_cells(((const Joint *)a)->cell, ((const Joint *)b)->cell);
}

/* The joint of a cell that holds this end of this side's edge, or NULL. */
static const Joint *find_joint(const Joints *joints, Cell cell, Side side, int end) {
    size_t low = 0, high = joints->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_cells(joints->items[middle].cell, cell) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < joints->count && compare_cells(joints->items[low].cell, cell) == 0; low++)
        if (joints->items[low].meeting.near_end[side][end])
            return &joints->items[low];
    return NULL;
}

static uint32_t head_of(Joint *items, uint32_t index) {
    while (items[index].cluster != index)
        index = items[index].cluster = items[items[index].cluster].cluster;
    return index;
}

/* Joins a joint to those across its near vertices. Returns whether one of the vertices has none. */
static bool link_joint(Joints *joints, const Couple *couple, uint32_t index) {
    bool has_free_end = false;
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        for (int end = 0; end < 2; end++) {
            if (!joints->items[index].meeting.near_end[side][end])
                continue;
            Cell across = joints->items[index].cell;
            across.of[side] = outline_neighbour(couple_outline(couple, side), across.of[side], end);
            const Joint *next = find_joint(joints, across, side, !end);
            if (next) {
                uint32_t head = head_of(joints->items, (uint32_t)(next - joints->items));
                joints->items[head_of(joints->items, index)].cluster = head;
            }
            has_free_end |= !next;
        }
    return has_free_end;
}

void joints_cluster(Joints *joints, const Couple *couple) {
    LIST_SORT(joints, compare_joints);
    Joint *items = joints->items;
    for (uint32_t i = 0; i < joints->count; i++) {
        items[i].cluster = i;
        items[i].degree = 0;
    }
    for (uint32_t i = 0; i < joints->count; i++)
        items[i].loose = link_joint(joints, couple, i) || cell_is_pinched(couple, items[i].cell);
    for (uint32_t i = 0; i < joints->count; i++) {
        items[i].cluster = head_of(items, i);
        items[items[i].cluster].degree += items[i].meeting.degree;
        items[items[i].cluster].loose |= items[i].loose;
    }
}
