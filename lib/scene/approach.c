/* An ordered descent by the slab method. The eight boxes of a node are tested two at a time, without a
 * branch. */
#include "scene/approach.h"

#include "math/memory.h"
#include "math/simd.h"

/* Stands in for a division by a speed of zero, and makes no NaN of a distance of zero. */
#define NEVER_RECIPROCAL 1e200

typedef struct Arrival {
    TreeEntry entry;
    double time;
} Arrival;

typedef struct ApproachWalk {
    const Approach *approach;
    Vec reciprocal; /* of the velocity */
    bool is_box;    /* what moves fills its box, so its slabs rule out nothing more among boxes */
} ApproachWalk;

static double reciprocal_of(double speed) {
    return fabs(speed) > 1 / NEVER_RECIPROCAL ? 1 / speed : NEVER_RECIPROCAL;
}

static Interval while_in_slabs(Interval times, const Slabs *moving, Vec velocity, const Slabs *fixed) {
    Vec speed = vec_unturn(velocity, fixed->axis);
    times = interval_while_meeting(times, slabs_shadow(moving, fixed->axis), speed.x, fixed->along);
    return interval_while_meeting(times, slabs_shadow(moving, vec_left(fixed->axis)), speed.y, fixed->across);
}

/* Narrows the times that two of a block's boxes are met to those along one axis. A NaN, of an unused place or
 * of two endless sides, narrows nothing. */
static inline void meet_along(const double *lows, const double *highs, double low, double high,
                              double reciprocal, Lanes times[2]) {
    Lanes from = (*(const LooseLanes *)lows - high) * reciprocal,
          to = (*(const LooseLanes *)highs - low) * reciprocal;
    times[0] = lanes_max(reciprocal > 0 ? from : to, times[0]);
    times[1] = lanes_min(reciprocal > 0 ? to : from, times[1]);
}

/* Bit j is set if box j is reached in time, which is then at entries[j]. */
static inline unsigned reach_block(const ApproachWalk *walk, const Block *block, Lanes entries[FANOUT / 2]) {
    const Aabb *box = &walk->approach->box;
    unsigned reached = 0;
#pragma GCC unroll 4
    for (unsigned j = 0; j < FANOUT; j += 2) {
        Lanes times[2] = {{0, 0}, lanes_both(walk->approach->limit)};
        meet_along(block->min_x + j, block->max_x + j, box->min.x, box->max.x, walk->reciprocal.x, times);
        meet_along(block->min_y + j, block->max_y + j, box->min.y, box->max.y, walk->reciprocal.y, times);
        entries[j / 2] = times[0];
        reached |= lanes_at_least(times[1], times[0]) << j;
    }
    return reached;
}

/* What the box leaves open. It may put the arrival later. */
static inline bool admits(const ApproachWalk *walk, Arrival *arrival) {
    const Approach *approach = walk->approach;
    if (tree_has_traits(arrival->entry.tree) && !search_may_meet(approach->search, arrival->entry))
        return false;
    if (walk->is_box && !entry_has_slabs(arrival->entry))
        return true;
    Slabs fixed = entry_slabs(arrival->entry);
    Interval times = {arrival->time, approach->limit};
    if (entry_has_slabs(arrival->entry))
        times = while_in_slabs(times, &approach->slabs, approach->velocity, &fixed);
    arrival->time = times.low;
    return times.low <= times.high && slabs_admit(&approach->swept, &fixed, 0);
}

/* Visits the first `count` entries of a block, from `first` on, and all below them. */
static void descend(const ApproachWalk *walk, const Block *block, TreeEntry first, unsigned count) {
    Lanes entries[FANOUT / 2];
    Arrival sorted[FANOUT];
    unsigned sorted_count = 0;
    for (unsigned reached = reach_block(walk, block, entries) & ((1U << count) - 1); reached;
         reached &= reached - 1) {
        unsigned j = (unsigned)__builtin_ctz(reached);
        Arrival next = {{first.tree, first.level, first.slot + j}, entries[j / 2][j % 2]};
        if (!admits(walk, &next))
            continue;
        if (first.level > 0)
            PREFETCH_BLOCK(entry_children(next.entry));
        else
            PREFETCH(entry_shape(next.entry));
        unsigned place = sorted_count++;
        for (; place > 0 && sorted[place - 1].time > next.time; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = next;
    }
    for (const Arrival *at = sorted; at < sorted + sorted_count && at->time <= walk->approach->limit; at++) {
        if (first.level > 0)
            descend(walk, entry_children(at->entry), entry_child(at->entry, 0), entry_child_count(at->entry));
        else if (search_accepts(walk->approach->search, at->entry))
            walk->approach->visit(walk->approach->context, at->entry, at->time);
    }
}

void approach_scene(const Approach *approach, const Scene *scene) {
    ApproachWalk walk = {approach,
                         {reciprocal_of(approach->velocity.x), reciprocal_of(approach->velocity.y)},
                         approach->slabs.axis.x * approach->slabs.axis.y == 0};
    for (const SceneTree *tree = scene->trees; tree < scene->trees + TREE_COUNT; tree++) {
        TreeEntry root = tree_root(tree);
        if (tree->count == 0 || !search_may_meet(approach->search, root))
            continue;
        if (root.level > 0)
            descend(&walk, entry_children(root), entry_child(root, 0), entry_child_count(root));
        else
            descend(&walk, &tree->blocks[root.slot / FANOUT], root, 1);
    }
}
