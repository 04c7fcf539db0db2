/* The sweep of Shamos and Hoey: a line passes the vertices from left to right, and keeps the edges that it
 * cuts in order of height. Edges that meet are neighbours in that order first. Any doubt ends the sweep. */
#include "spec/simple.h"

#include "math/interval.h"
#include "math/point_order.h"
#include "math/sweep_line.h"

#include <stdlib.h>

/* A vertex, numbered as the edge that starts there. */
typedef NumberedPoint Event;

typedef struct RingSweep {
    const Outline *outline;
    double band;
    SweepLine line;
    SweepSlot **slot_of; /* by edge */
} RingSweep;

/* 1 if c is to the left of the line from a to b, -1 if to the right, and 0 if it is within the band. */
static inline int orientation(const RingSweep *sweep, Vec a, Vec b, Vec c) {
    double area = vec_cross(vec_sub(b, a), vec_sub(c, a)), doubt = sweep->band * vec_max_abs(vec_sub(b, a));
    return (area > doubt) - (-area > doubt);
}

static inline bool runs_rightward(const RingSweep *sweep, uint32_t edge) {
    return vec_before(sweep->outline->points[edge], sweep->outline->points[edge + 1]);
}

static inline int height_of(const RingSweep *sweep, uint32_t edge, Vec point) {
    int side = orientation(sweep, sweep->outline->points[edge], sweep->outline->points[edge + 1], point);
    return runs_rightward(sweep, edge) ? side : -side;
}

static inline bool lies_aside(const RingSweep *sweep, uint32_t edge, uint32_t other) {
    const Vec *ends = &sweep->outline->points[other];
    return height_of(sweep, edge, ends[0]) * height_of(sweep, edge, ends[1]) > 0;
}

static bool stay_apart(const RingSweep *sweep, const SweepSlot *lower, const SweepSlot *upper) {
    if (!lower || !upper)
        return true;
    uint32_t a = lower->edge, b = upper->edge;
    return lies_aside(sweep, a, b) || lies_aside(sweep, b, a) ||
           outline_neighbour(sweep->outline, a, 0) == b || outline_neighbour(sweep->outline, a, 1) == b;
}

static bool is_clear(const RingSweep *sweep, const SweepSlot *slot) {
    return stay_apart(sweep, slot->neighbours[BELOW], slot) &&
           stay_apart(sweep, slot, slot->neighbours[ABOVE]);
}

static SweepSlot *attach(RingSweep *sweep, uint32_t edge, SweepSlot *below) {
    return sweep->slot_of[edge] = sweep_line_insert(&sweep->line, edge, below);
}

/* Going up, the edges must enter the solid and leave it in turn. */
static bool open_pair(RingSweep *sweep, Vec point, uint32_t lower, uint32_t upper) {
    SweepSlot *below = NULL;
    for (SweepSlot *slot = sweep->line.root; slot;) {
        int height = height_of(sweep, slot->edge, point);
        if (height == 0)
            return false;
        below = height > 0 ? slot : below;
        slot = slot->children[height > 0];
    }
    SweepSlot *first = attach(sweep, lower, below), *second = attach(sweep, upper, first);
    bool inside = first->neighbours[BELOW] && runs_rightward(sweep, first->neighbours[BELOW]->edge);
    return runs_rightward(sweep, lower) != inside && is_clear(sweep, first) && is_clear(sweep, second);
}

static bool close_pair(RingSweep *sweep, SweepSlot *lower, SweepSlot *upper) {
    if (lower->neighbours[ABOVE] != upper)
        return false;
    sweep_line_remove(&sweep->line, lower);
    sweep_line_remove(&sweep->line, upper);
    return stay_apart(sweep, upper->neighbours[BELOW], upper->neighbours[ABOVE]);
}

static bool pass_vertex(RingSweep *sweep, Event event) {
    uint32_t out = event.number, in = outline_neighbour(sweep->outline, out, 0);
    bool rightward = runs_rightward(sweep, out);
    const Vec *points = sweep->outline->points;
    int turn = orientation(sweep, event.point, points[out + 1], points[in]);
    if (turn == 0 && vec_dot(sweep->outline->directions[in], sweep->outline->directions[out]) < 0)
        return false;
    if (rightward == runs_rightward(sweep, in)) {
        uint32_t next = rightward ? out : in;
        SweepSlot *slot = sweep->slot_of[next] = sweep->slot_of[rightward ? in : out];
        slot->edge = next;
        return is_clear(sweep, slot);
    }
    if (turn == 0)
        return false;
    uint32_t lower = (turn > 0) == rightward ? out : in, upper = lower == out ? in : out;
    return rightward ? open_pair(sweep, event.point, lower, upper)
                     : close_pair(sweep, sweep->slot_of[lower], sweep->slot_of[upper]);
}

/* The heights at which the edges of a vertex stay about level with it in x. */
static Interval upright_reach(const RingSweep *sweep, Event event) {
    Interval reach = {event.point.y - MARGIN_BANDS * sweep->band, event.point.y + MARGIN_BANDS * sweep->band};
    const Vec *points = sweep->outline->points;
    const Vec others[2] = {points[outline_neighbour(sweep->outline, event.number, 0)],
                           points[event.number + 1]};
    for (int i = 0; i < 2; i++)
        if (fabs(others[i].x - event.point.x) * MARGIN_BANDS <= fabs(others[i].y - event.point.y))
            reach = (Interval){min2(reach.low, others[i].y), max2(reach.high, others[i].y)};
    return reach;
}

/* What has ended just short of a vertex is no longer on the line, and may yet touch it. */
static bool follows_clearly(const RingSweep *sweep, const Event *events, size_t count, size_t index) {
    Vec point = events[index].point, before = events[index - 1].point;
    if (point.x - before.x > sweep->band)
        return true;
    if (point.x == before.x)
        return point.y - before.y > sweep->band;
    if ((index >= 2 && point.x - events[index - 2].point.x <= sweep->band) ||
        (index + 1 < count && events[index + 1].point.x - before.x <= sweep->band))
        return false;
    Interval own = upright_reach(sweep, events[index]), other = upright_reach(sweep, events[index - 1]);
    return own.low > other.high || other.low > own.high;
}

bool rings_are_simple(const Outline *outline, double band, Budget *budget) {
    size_t count = outline_edge_count(outline);
    size_t owners = count + outline->chain_count;
    /* Most slots are never touched. */
    Event *events = malloc(count * (2 * sizeof(Event) + sizeof(SweepSlot)) + owners * sizeof(SweepSlot *));
    if (!events) {
        budget_fail(budget, COLLIDE_NO_MEMORY);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        events[i] = (Event){outline->points[outline->order[i]], outline->order[i]};
    sort_points(events, events + count, count);
    SweepSlot **slot_of = (SweepSlot **)(events + 2 * count);
    RingSweep sweep = {.outline = outline,
                       .band = band,
                       .line = {.unused = (SweepSlot *)(slot_of + owners)},
                       .slot_of = slot_of};
    bool simple = true;
    for (size_t i = 0; i < count && simple; i++)
        simple = (i == 0 || follows_clearly(&sweep, events, count, i)) && pass_vertex(&sweep, events[i]);
    free(events);
    return simple;
}
