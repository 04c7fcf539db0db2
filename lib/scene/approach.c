/* An ordered descent by the slab method. Which boxes are reached, and which first, is a coin toss to the
 * branch predictor, so the way down to the nearest takes no branch on either. */
#include "scene/approach.h"

/* A tree gains a level only after several times as many splits as the last one took, and is packed anew long
 * before it has so many. */
#define MOST_LEVELS 40

typedef struct ApproachWalk {
    const Approach *approach;
    BlockCast *cast_block;
    Course courses[2];
    bool is_box;       /* what moves fills its box, so its slabs rule out nothing more among boxes */
    bool boxes_decide; /* in the present tree */
} ApproachWalk;

/* A node that has been opened. */
typedef struct Fork {
    double times[FANOUT]; /* at which the entries that are left are reached; else INFINITY */
    unsigned left;        /* a bit for each that is reached, and not yet visited */
    unsigned level;
    uint32_t first;
} Fork;

static Interval while_in_slabs(Interval times, const Slabs *moving, Vec velocity, const Slabs *fixed) {
    Vec speed = vec_unturn(velocity, fixed->axis);
    times = interval_while_meeting(times, slabs_shadow(moving, fixed->axis), speed.x, fixed->along);
    return interval_while_meeting(times, slabs_shadow(moving, vec_left(fixed->axis)), speed.y, fixed->across);
}

/* What the box leaves open. It may put the time later. */
static bool admits(const ApproachWalk *walk, TreeEntry entry, double *time) {
    const Approach *approach = walk->approach;
    if (tree_has_traits(entry.tree) && !search_may_meet(approach->search, entry))
        return false;
    if (walk->is_box && !entry_has_slabs(entry))
        return true;
    Slabs fixed = entry_slabs(entry);
    Interval times = {*time, approach->limit};
    if (entry_has_slabs(entry))
        times = while_in_slabs(times, &approach->slabs, approach->velocity, &fixed);
    *time = times.low;
    return times.low <= times.high && slabs_admit(&approach->swept, &fixed, 0);
}

static inline void strike_off(Fork *fork, unsigned place) {
    fork->left &= ~(1U << place);
    fork->times[place] = INFINITY;
}

static void keep_admitted(const ApproachWalk *walk, const SceneTree *tree, Fork *fork) {
    for (unsigned rest = fork->left; rest; rest &= rest - 1) {
        unsigned j = (unsigned)__builtin_ctz(rest);
        if (!admits(walk, (TreeEntry){tree, fork->level, fork->first + j}, &fork->times[j]))
            strike_off(fork, j);
    }
}

/* The nearest of the entries that are left, if that is reached by the limit. Otherwise FANOUT. */
static inline unsigned nearest_left(const Fork *fork, double limit) {
    Lanes times[FANOUT / 2];
#pragma GCC unroll 4
    for (unsigned j = 0; j < FANOUT; j += 2)
        times[j / 2] = block_lanes(fork->times, j);
    Lanes least = lanes_min(lanes_min(times[0], times[1]), lanes_min(times[2], times[3]));
    least = lanes_min(least, lanes_swap(least));
    if (least[0] > limit)
        return FANOUT;
    unsigned nearest = 0;
#pragma GCC unroll 4
    for (unsigned j = 0; j < FANOUT; j += 2)
        nearest |= lanes_at_least(least, times[j / 2]) << j;
    return (unsigned)__builtin_ctz((nearest & fork->left) | 1U << FANOUT);
}

/* Gives the nearest entry that is reached, or FANOUT. */
static inline unsigned open_fork(const ApproachWalk *walk, const SceneTree *tree, unsigned level,
                                 uint32_t node, Fork *fork) {
    fork->level = level;
    fork->first = node * FANOUT;
    PREFETCH(&tree->links[fork->first]);
    unsigned met = walk->cast_block(&tree->blocks[node], walk->courses, walk->approach->limit, fork->times);
    fork->left = met % (1U << FANOUT);
    if (walk->boxes_decide)
        return (unsigned)__builtin_ctz(met >> FANOUT | 1U << FANOUT);
    keep_admitted(walk, tree, fork);
    return nearest_left(fork, walk->approach->limit);
}

static void descend(const ApproachWalk *walk, const SceneTree *tree) {
    const Approach *approach = walk->approach;
    TreeEntry top = tree->height > 0 ? entry_child(tree_root(tree), 0) : tree_root(tree);
    Fork forks[MOST_LEVELS], *fork = forks; /* those before it have entries left */
    INVARIANT(tree->height < MOST_LEVELS);
    for (unsigned next = open_fork(walk, tree, top.level, top.slot / FANOUT, fork);;) {
        if (next < FANOUT) {
            TreeEntry entry = {tree, fork->level, fork->first + next};
            double time = fork->times[next];
            strike_off(fork, next);
            unsigned left = fork->left;
            /* The one after it, or else itself again. */
            uint32_t later = fork->first + (unsigned)__builtin_ctz(left | (unsigned)(left == 0) << next);
            fork += left != 0;
            if (entry.level > 0) {
                PREFETCH_BLOCK(&tree->blocks[tree->links[later] / FANOUT]);
                next = open_fork(walk, tree, entry.level - 1, tree->links[entry.slot] / FANOUT, fork);
                continue;
            }
            PREFETCH_HEAD(entry_shape(tree_leaf(tree, later)));
            if (search_accepts(approach->search, entry))
                approach->visit(approach->context, entry, time);
        }
        if (fork == forks)
            return;
        next = nearest_left(--fork, approach->limit);
    }
}

void approach_scene(const Approach *approach, const Scene *scene) {
    ApproachWalk walk;
    walk.approach = approach;
    walk.cast_block = block_cast_best();
    block_courses(&approach->box, &approach->velocity, walk.courses);
    walk.is_box = approach->slabs.axis.x * approach->slabs.axis.y == 0;
    for (const SceneTree *tree = scene->trees; tree < scene->trees + TREE_COUNT; tree++) {
        if (tree->count == 0 || !search_may_meet(approach->search, tree_root(tree)))
            continue;
        walk.boxes_decide = walk.is_box && !tree->has_slabs && !tree_has_traits(tree);
        descend(&walk, tree);
    }
}
