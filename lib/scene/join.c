#include "scene/join.h"

#include "globe/bound.h"

/* The pairs of children with i < j, as BlockJoin numbers them. */
static const uint64_t distinct_pairs = 0x0080C0E0F0F8FCFE;

/* The larger tree, "own", is the one that is shared out. */
typedef struct Descent {
    const Join *join;
    BlockJoin *join_blocks;
    size_t first, end; /* the slots of this share's shapes */
    bool own_is_b;
    bool has_traits;
    bool only_boxes; /* neither tree has slabs or traits */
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

/* A share is made of whole nodes of shapes. Only in a packed tree do those below an entry lie in a row. */
static inline bool is_in_share(const Descent *descent, TreeEntry own) {
    if (descent->join->shares < 2 || (own.level > 1 && !own.tree->is_packed))
        return true;
    TreeEntry first = own, last = own;
    for (; first.level > 0; first = entry_child(first, 0))
        last = entry_child(last, entry_child_count(last) - 1);
    return first.slot < descent->end && last.slot >= descent->first;
}

/* What the boxes leave open. */
static inline bool may_meet(const Descent *descent, TreeEntry own, TreeEntry other) {
    if (!is_in_share(descent, own) ||
        (descent->has_traits && !traits_meet(entry_traits(own), entry_traits(other))))
        return false;
    if ((!entry_has_slabs(own) && !entry_has_slabs(other)) || descent->join->on_globe)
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
    TreeEntry own_first = entry_child(own, 0), other_first = entry_child(other, 0);
    for (; pairs; pairs &= pairs - 1) {
        unsigned bit = lowest_bit(pairs);
        TreeEntry a = own_first, b = other_first;
        a.slot += bit / FANOUT;
        b.slot += bit % FANOUT;
        if (descent->only_boxes && own.level == 1)
            propose(descent, a.slot, b.slot);
        else
            meet(descent, a, b);
    }
}

static void open_broader(Descent *descent, TreeEntry own, TreeEntry other) {
    bool opens_own = other.level == 0 || (own.level > 0 && breadth(own) >= breadth(other));
    TreeEntry opened = opens_own ? own : other, kept = opens_own ? other : own;
    double margin = descent->join->margin;
    unsigned near = descent->join->on_globe
                        ? block_meets_on_globe(entry_children(opened), entry_aabb(kept), margin)
                        : block_meets(entry_children(opened), aabb_grow(entry_aabb(kept), margin));
    for (unsigned rest = near; rest; rest &= rest - 1) {
        TreeEntry child = entry_child(opened, lowest_bit(rest));
        if (child.level > 0)
            PREFETCH_BLOCK(entry_children(child));
    }
    for (; near; near &= near - 1) {
        TreeEntry child = entry_child(opened, lowest_bit(near));
        meet(descent, opens_own ? child : kept, opens_own ? kept : child);
    }
}

/* open_broader all the way down, for one shape where only boxes count. `box` is grown by the margin. */
static void open_for_shape(Descent *descent, TreeEntry own, uint32_t other, const Aabb *box) {
    while (!descent->ended) {
        TreeEntry first = entry_child(own, 0);
        PREFETCH(&own.tree->links[first.slot]);
        unsigned near = block_meets(entry_children(own), *box);
        for (; near && first.level == 0; near &= near - 1)
            propose(descent, first.slot + lowest_bit(near), other);
        if (!near)
            return;
        own = (TreeEntry){own.tree, first.level, first.slot + lowest_bit(near)};
        for (near &= near - 1; near; near &= near - 1) {
            TreeEntry next = {own.tree, first.level, first.slot + lowest_bit(near)};
            PREFETCH_BLOCK(entry_children(next));
            open_for_shape(descent, own, other, box);
            own = next;
        }
    }
}

/* For two entries whose boxes are near. */
static void meet(Descent *descent, TreeEntry own, TreeEntry other) {
    if (descent->ended || !may_meet(descent, own, other))
        return;
    if (own.level == 0 && other.level == 0)
        propose(descent, own.slot, other.slot);
    else if (other.level == 0 && descent->only_boxes && descent->join->shares < 2 && !descent->join->on_globe)
        open_for_shape(descent, own, other.slot,
                       (Aabb[]){aabb_grow(entry_aabb(other), descent->join->margin)});
    else if (own.level == other.level && !entry_has_slabs(own) && !entry_has_slabs(other))
        open_both(descent, own, other, UINT64_MAX);
    else
        open_broader(descent, own, other);
}

static void meet_within(Descent *descent, TreeEntry parent) {
    if (descent->ended || !is_in_share(descent, parent) ||
        (descent->has_traits && !traits_meet(entry_traits(parent), entry_traits(parent))))
        return;
    for (unsigned i = 0; parent.level > 1 && i < entry_child_count(parent); i++)
        meet_within(descent, entry_child(parent, i));
    open_both(descent, parent, parent, distinct_pairs);
}

/* Works for any number of shares without overflow. */
static size_t share_start(const SceneTree *tree, size_t share, size_t shares) {
    size_t nodes = tree->is_packed ? (tree->count + FANOUT - 1) / FANOUT : tree->nodes,
           longer = nodes % shares;
    return (nodes / shares * share + (share < longer ? share : longer)) * FANOUT;
}

static void start(Descent *descent, const Join *join, const SceneTree *a, const SceneTree *b) {
    size_t shares = join->shares ? join->shares : 1;
    descent->join = join;
    descent->join_blocks = join->on_globe ? block_join_on_globe : block_join_best();
    descent->own_is_b = b->count > a->count;
    descent->first = share_start(descent->own_is_b ? b : a, join->share, shares);
    descent->end = share_start(descent->own_is_b ? b : a, join->share + 1, shares);
    descent->has_traits = tree_has_traits(a) || tree_has_traits(b);
    descent->only_boxes = !descent->has_traits && !a->has_slabs && !b->has_slabs;
    descent->ended = false;
    descent->batch.a = a;
    descent->batch.b = b;
    descent->batch.count = 0;
}

bool join_within(const Join *join, const SceneTree *tree) {
    if (tree->count < 2)
        return true;
    Descent descent;
    start(&descent, join, tree, tree);
    meet_within(&descent, tree_root(tree));
    return flush(&descent);
}

static bool boxes_are_near(const Join *join, Aabb a, Aabb b) {
    return join->on_globe ? globe_bound(a, b) <= join->margin : aabb_near(a, b, join->margin);
}

bool join_between(const Join *join, const SceneTree *a, const SceneTree *b) {
    if (a->count == 0 || b->count == 0 ||
        !boxes_are_near(join, entry_aabb(tree_root(a)), entry_aabb(tree_root(b))))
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

bool join_lone(const Join *join, const Scene *scene, const collide_search *search, const Shape *shape,
               Aabb box, Slabs *slabs) {
    Traits traits = search_traits(search);
    bool has_traits = search->bits || search->group != 0 || search->teams || scene->roster.bits;
    uint32_t teams[COLLIDE_MAX_TEAM_COLUMNS];
    Roster roster = {
        .shapes = &shape, .team_columns = search->teams ? scene->roster.team_columns : 0, .count = 1};
    for (size_t i = 0; i < roster.team_columns; i++)
        teams[i] = search->teams[i];
    Tag tag = 0;
    Block block;
    block_set(&block, 0, box);
    SceneTree lone = {.roster = &roster,
                      .count = 1,
                      .nodes = 1,
                      .has_slabs = slabs != NULL,
                      .is_packed = true,
                      .blocks = &block,
                      .links = &tag,
                      .slabs = slabs,
                      .groups = has_traits ? &traits.groups : NULL,
                      .bits = has_traits ? &traits.bits : NULL,
                      .teams = search->teams ? teams : NULL};
    return join_scene(join, scene, &lone);
}
