#include "scene/join.h"

/* The pairs of children with i < j, as BlockJoin numbers them. */
static const uint64_t distinct_pairs = 0x0080C0E0F0F8FCFE;

/* The larger tree, "own", is the one that is shared out. */
typedef struct Descent {
    const Join *join;
    BlockJoin *join_blocks;
    size_t first, end; /* this share's leaves */
    size_t team_columns;
    bool own_is_b;
    bool only_boxes; /* neither tree has slabs, groups or teams */
    bool ended;
    Batch batch;
} Descent;

static unsigned lowest_bit(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

static bool flush(Descent *descent) {
    if (!descent->ended && descent->batch.count > 0)
        descent->ended = !descent->join->take(descent->join->context, &descent->batch);
    descent->batch.count = 0;
    return !descent->ended;
}

static inline void propose(Descent *descent, uint32_t own, uint32_t other) {
    Batch *batch = &descent->batch;
    batch->items[batch->count++] = descent->own_is_b ? (LeafPair){other, own} : (LeafPair){own, other};
    if (batch->count == JOIN_BATCH)
        flush(descent);
}

/* A share is made of whole nodes of level 1. */
static inline bool is_in_share(const Descent *descent, TreeEntry own) {
    unsigned shift = own.level * FANOUT_BITS;
    return (uint64_t)own.index << shift < descent->end && ((uint64_t)own.index + 1) << shift > descent->first;
}

static inline bool are_teammates(const Descent *descent, TreeEntry own, TreeEntry other) {
    return descent->team_columns > 0 &&
           share_a_team(entry_teams(own), entry_teams(other), descent->team_columns);
}

/* What the boxes leave open. */
static inline bool may_meet(const Descent *descent, TreeEntry own, TreeEntry other) {
    if (!is_in_share(descent, own) || !groups_meet(entry_groups(own), entry_groups(other)) ||
        are_teammates(descent, own, other))
        return false;
    if (!entry_has_slabs(own) && !entry_has_slabs(other))
        return true;
    Slabs a = entry_slabs(own), b = entry_slabs(other);
    return slabs_near(&a, &b, descent->join->margin);
}

/* Opening a node of long shapes makes it narrower, not shorter. */
static double breadth(TreeEntry entry) {
    Slabs slabs = entry_slabs(entry);
    return entry_has_slabs(entry) ? slabs_width(&slabs) : vec_max_abs(aabb_size(entry_aabb(entry)));
}

static void meet(Descent *descent, TreeEntry own, TreeEntry other);

/* For two nodes of one level. */
static inline void open_both(Descent *descent, TreeEntry own, TreeEntry other, uint64_t pairs) {
    pairs &= descent->join_blocks(entry_children(own), entry_children(other), descent->join->margin);
    for (; pairs; pairs &= pairs - 1) {
        unsigned bit = lowest_bit(pairs);
        TreeEntry a = entry_child(own, bit / FANOUT), b = entry_child(other, bit % FANOUT);
        if (descent->only_boxes && own.level == 1)
            propose(descent, a.index, b.index);
        else
            meet(descent, a, b);
    }
}

static void open_broader(Descent *descent, TreeEntry own, TreeEntry other) {
    bool opens_own = other.level == 0 || (own.level > 0 && breadth(own) >= breadth(other));
    TreeEntry opened = opens_own ? own : other, kept = opens_own ? other : own;
    unsigned near = block_meets(entry_children(opened), aabb_grow(entry_aabb(kept), descent->join->margin));
    for (; near; near &= near - 1) {
        TreeEntry child = entry_child(opened, lowest_bit(near));
        meet(descent, opens_own ? child : kept, opens_own ? kept : child);
    }
}

/* For two entries whose boxes are near. */
static void meet(Descent *descent, TreeEntry own, TreeEntry other) {
    if (descent->ended || !may_meet(descent, own, other))
        return;
    if (own.level == 0 && other.level == 0)
        propose(descent, own.index, other.index);
    else if (own.level == other.level && !entry_has_slabs(own) && !entry_has_slabs(other))
        open_both(descent, own, other, UINT64_MAX);
    else
        open_broader(descent, own, other);
}

static void meet_within(Descent *descent, TreeEntry parent) {
    if (descent->ended || !is_in_share(descent, parent) || are_teammates(descent, parent, parent))
        return;
    for (unsigned i = 0; parent.level > 1 && i < entry_child_count(parent); i++)
        meet_within(descent, entry_child(parent, i));
    open_both(descent, parent, parent, distinct_pairs);
}

/* Works for any number of shares without overflow. */
static size_t share_start(const SceneTree *tree, size_t share, size_t shares) {
    size_t nodes = (tree_shapes(tree) + FANOUT - 1) / FANOUT, longer = nodes % shares;
    return (nodes / shares * share + (share < longer ? share : longer)) * FANOUT;
}

static bool has_only_boxes(const SceneTree *tree) {
    return !tree->levels[0].slabs && !tree->levels[0].groups;
}

static void start(Descent *descent, const Join *join, const SceneTree *a, const SceneTree *b) {
    size_t shares = join->shares ? join->shares : 1;
    descent->join = join;
    descent->join_blocks = block_join_best();
    descent->own_is_b = tree_shapes(b) > tree_shapes(a);
    descent->first = share_start(descent->own_is_b ? b : a, join->share, shares);
    descent->end = share_start(descent->own_is_b ? b : a, join->share + 1, shares);
    descent->team_columns = a->team_columns < b->team_columns ? a->team_columns : b->team_columns;
    descent->only_boxes = has_only_boxes(a) && has_only_boxes(b) && descent->team_columns == 0;
    descent->ended = false;
    descent->batch.a = a;
    descent->batch.b = b;
    descent->batch.count = 0;
}

bool join_within(const Join *join, const SceneTree *tree) {
    if (tree_shapes(tree) < 2)
        return true;
    Descent descent;
    start(&descent, join, tree, tree);
    meet_within(&descent, tree_root(tree));
    return flush(&descent);
}

bool join_between(const Join *join, const SceneTree *a, const SceneTree *b) {
    if (tree_shapes(a) == 0 || tree_shapes(b) == 0 ||
        !aabb_near(entry_aabb(tree_root(a)), entry_aabb(tree_root(b)), join->margin))
        return true;
    Descent descent;
    start(&descent, join, a, b);
    meet(&descent, tree_root(descent.own_is_b ? b : a), tree_root(descent.own_is_b ? a : b));
    return flush(&descent);
}

bool join_scene(const Join *join, const Scene *a, const SceneTree *b) {
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        if (!join_between(join, &a->trees[kind], b))
            return false;
    return true;
}
