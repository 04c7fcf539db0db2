/* The sweep of Shamos and Hoey: a line passes the vertices from left to right, and keeps the edges that it
 * cuts in order of height. Edges that meet are neighbours in that order first. Any doubt ends the sweep. */
#include "spec/simple.h"

#include <stdlib.h>

typedef struct Event {
    Vec point;
    uint32_t edge; /* the one that starts there */
} Event;

/* A place in the order: a node of a treap, and of a list. Each is indexed by 0 for down and 1 for up. */
typedef struct Slot {
    struct Slot *parent, *children[2], *neighbours[2];
    uint32_t edge, priority;
} Slot;

typedef struct SweepLine {
    const Outline *outline;
    double band;
    Slot *root, *unused;
    Slot **slot_of; /* by edge */
    uint64_t scatter;
} SweepLine;

/* 1 if c is to the left of the line from a to b, -1 if to the right, and 0 if it is within the band. */
static int orientation(const SweepLine *sweep, Vec a, Vec b, Vec c) {
    double area = vec_cross(vec_sub(b, a), vec_sub(c, a)), doubt = sweep->band * vec_max_abs(vec_sub(b, a));
    return (area > doubt) - (-area > doubt);
}

static bool runs_rightward(const SweepLine *sweep, uint32_t edge) {
    return vec_before(sweep->outline->points[edge], sweep->outline->points[edge + 1]);
}

static int height_of(const SweepLine *sweep, uint32_t edge, Vec point) {
    int side = orientation(sweep, sweep->outline->points[edge], sweep->outline->points[edge + 1], point);
    return runs_rightward(sweep, edge) ? side : -side;
}

static bool lies_aside(const SweepLine *sweep, uint32_t edge, uint32_t other) {
    const Vec *ends = &sweep->outline->points[other];
    return height_of(sweep, edge, ends[0]) * height_of(sweep, edge, ends[1]) > 0;
}

static bool stay_apart(const SweepLine *sweep, const Slot *lower, const Slot *upper) {
    if (!lower || !upper)
        return true;
    uint32_t a = lower->edge, b = upper->edge;
    return lies_aside(sweep, a, b) || lies_aside(sweep, b, a) ||
           outline_neighbour(sweep->outline, a, 0) == b || outline_neighbour(sweep->outline, a, 1) == b;
}

static bool is_clear(const SweepLine *sweep, const Slot *slot) {
    return stay_apart(sweep, slot->neighbours[0], slot) && stay_apart(sweep, slot, slot->neighbours[1]);
}

static Slot **link_to(SweepLine *sweep, const Slot *slot) {
    return slot->parent ? &slot->parent->children[slot->parent->children[1] == slot] : &sweep->root;
}

static void rotate_up(SweepLine *sweep, Slot *slot) {
    Slot *parent = slot->parent;
    int side = parent->children[1] == slot;
    *link_to(sweep, parent) = slot;
    slot->parent = parent->parent;
    parent->children[side] = slot->children[!side];
    if (parent->children[side])
        parent->children[side]->parent = parent;
    slot->children[!side] = parent;
    parent->parent = slot;
}

/* Puts an edge next to `beside`, on a side where that has no child; or first, if `beside` is NULL. */
static Slot *attach(SweepLine *sweep, uint32_t edge, Slot *beside, int side) {
    Slot *slot = sweep->slot_of[edge] = sweep->unused++;
    sweep->scatter = sweep->scatter * 6364136223846793005U + 1442695040888963407U;
    *slot = (Slot){.parent = beside, .edge = edge, .priority = (uint32_t)(sweep->scatter >> 32)};
    if (!beside)
        return sweep->root = slot;
    slot->neighbours[!side] = beside;
    slot->neighbours[side] = beside->neighbours[side];
    if (slot->neighbours[side])
        slot->neighbours[side]->neighbours[!side] = slot;
    beside->children[side] = beside->neighbours[side] = slot;
    while (slot->parent && slot->parent->priority < slot->priority)
        rotate_up(sweep, slot);
    return slot;
}

static void detach(SweepLine *sweep, Slot *slot) {
    while (slot->children[0] || slot->children[1]) {
        Slot *down = slot->children[0], *up = slot->children[1];
        rotate_up(sweep, !up || (down && down->priority > up->priority) ? down : up);
    }
    *link_to(sweep, slot) = NULL;
    for (int side = 0; side < 2; side++)
        if (slot->neighbours[side])
            slot->neighbours[side]->neighbours[!side] = slot->neighbours[!side];
}

/* Going up, the edges must enter the solid and leave it in turn. */
static bool open_pair(SweepLine *sweep, Vec point, uint32_t lower, uint32_t upper) {
    Slot *beside = NULL;
    int side = 0;
    for (Slot *slot = sweep->root; slot; slot = slot->children[side]) {
        int height = height_of(sweep, slot->edge, point);
        if (height == 0)
            return false;
        beside = slot;
        side = height > 0;
    }
    Slot *first = attach(sweep, lower, beside, side);
    Slot *second =
        first->children[1] ? attach(sweep, upper, first->neighbours[1], 0) : attach(sweep, upper, first, 1);
    bool inside = first->neighbours[0] && runs_rightward(sweep, first->neighbours[0]->edge);
    return runs_rightward(sweep, lower) != inside && is_clear(sweep, first) && is_clear(sweep, second);
}

static bool close_pair(SweepLine *sweep, Slot *lower, Slot *upper) {
    if (lower->neighbours[1] != upper)
        return false;
    detach(sweep, lower);
    detach(sweep, upper);
    return stay_apart(sweep, upper->neighbours[0], upper->neighbours[1]);
}

static bool pass_vertex(SweepLine *sweep, Event event) {
    uint32_t out = event.edge, in = outline_neighbour(sweep->outline, out, 0);
    bool rightward = runs_rightward(sweep, out);
    const Vec *points = sweep->outline->points;
    int turn = orientation(sweep, event.point, points[out + 1], points[in]);
    if (turn == 0 && vec_dot(sweep->outline->directions[in], sweep->outline->directions[out]) < 0)
        return false;
    if (rightward == runs_rightward(sweep, in)) {
        uint32_t next = rightward ? out : in;
        Slot *slot = sweep->slot_of[next] = sweep->slot_of[rightward ? in : out];
        slot->edge = next;
        return is_clear(sweep, slot);
    }
    if (turn == 0)
        return false;
    uint32_t lower = (turn > 0) == rightward ? out : in, upper = lower == out ? in : out;
    return rightward ? open_pair(sweep, event.point, lower, upper)
                     : close_pair(sweep, sweep->slot_of[lower], sweep->slot_of[upper]);
}

static int compare_events(const void *first, const void *second) {
    Vec a = ((const Event *)first)->point, b = ((const Event *)second)->point;
    return vec_before(b, a) - vec_before(a, b);
}

bool rings_are_simple(const Outline *outline, double band, Budget *budget) {
    size_t count = outline_edge_count(outline);
    Event *events =
        malloc(count * (sizeof(Event) + sizeof(Slot)) + (count + outline->chain_count) * sizeof(Slot *));
    if (!events) {
        budget_fail(budget, COLLIDE_NO_MEMORY);
        return false;
    }
    Slot *slots = (Slot *)(events + count);
    SweepLine sweep = {.outline = outline,
                       .band = band,
                       .unused = slots,
                       .slot_of = (Slot **)(slots + count),
                       .scatter = count};
    for (size_t i = 0; i < count; i++)
        events[i] = (Event){outline->points[outline->order[i]], outline->order[i]};
    qsort(events, count, sizeof *events, compare_events);
    bool simple = true;
    for (size_t i = 0; i < count && simple; i++)
        simple =
            (i == 0 || !vec_equal(events[i - 1].point, events[i].point)) && pass_vertex(&sweep, events[i]);
    free(events);
    return simple;
}
