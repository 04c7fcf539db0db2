#include "scene/join.h"

/* A set of the children of one entry. */
typedef unsigned Children;

static unsigned first_of(Children children) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctz(children);
#else
    unsigned child = 0;
    while (!(children >> child & 1))
        child++;
    return child;
#endif
}

static void flush(Join *join) {
    for (size_t i = 0; i < join->waiting && !join->ended; i++)
        join->ended = !join->take(join->context, &join->batch[i]);
    join->waiting = 0;
}

static void prefetch_shape(const Shape *shape) {
    prefetch(shape);
    prefetch(&shape->bounds.max.y);
}

static inline void propose(Join *join, Entry own, Entry other) {
    Entry a = join->swapped ? other : own, b = join->swapped ? own : other;
    join->batch[join->waiting++] =
        (Candidate){entry_shape(a), entry_shape(b), entry_position(a), entry_position(b)};
    prefetch_shape(entry_shape(a));
    prefetch_shape(entry_shape(b));
    if (join->waiting == JOIN_BATCH)
        flush(join);
}

static inline bool is_in_share(const Join *join, Entry own) {
    unsigned shift = own.level * FANOUT_BITS;
    return (uint64_t)own.index << shift < join->end && ((uint64_t)own.index + 1) << shift > join->first;
}

/* The children whose boxes are near the box of `other`. No branch depends on the data. */
static inline Children children_near(const Join *join, Entry parent, Entry other) {
    const Box *boxes = entry_box(entry_child(parent, 0));
    Box box = box_grow(*entry_box(other), join->margin);
    Children near = 0;
    for (unsigned i = 0; i < FANOUT; i++)
        near |= (Children)((boxes[i].min.x <= box.max.x) & (box.min.x <= boxes[i].max.x) &
                           (boxes[i].min.y <= box.max.y) & (box.min.y <= boxes[i].max.y))
                << i;
    return near & ((1U << entry_child_count(parent)) - 1);
}

/* What the boxes leave open. */
static inline bool may_meet(const Join *join, Entry own, Entry other) {
    if (!is_in_share(join, own) || !groups_meet(entry_groups(own), entry_groups(other)))
        return false;
    if (!entry_has_strip(own) && !entry_has_strip(other))
        return true;
    Strip a = entry_strip(own), b = entry_strip(other);
    return strips_near(&a, &b, join->margin);
}

/* Opening a node of long shapes makes it narrower, not shorter. */
static inline double breadth(Entry entry) {
    Strip strip = entry_strip(entry);
    return entry_has_strip(entry) ? strip_width(&strip) : vec_max_abs(box_size(*entry_box(entry)));
}

static void open_larger(Join *join, Entry own, Entry other);

/* For two entries whose boxes are near. `own` is of the tree that is shared out. */
static inline void meet(Join *join, Entry own, Entry other) {
    if (!may_meet(join, own, other))
        return;
    if (own.level == 0 && other.level == 0)
        propose(join, own, other);
    else if (!join->ended)
        open_larger(join, own, other);
}

static void open_larger(Join *join, Entry own, Entry other) {
    if (other.level == 0 || (own.level > 0 && breadth(own) >= breadth(other)))
        for (Children near = children_near(join, own, other); near; near &= near - 1)
            meet(join, entry_child(own, first_of(near)), other);
    else
        for (Children near = children_near(join, other, own); near; near &= near - 1)
            meet(join, own, entry_child(other, first_of(near)));
}

static void meet_children(Join *join, Entry parent) {
    unsigned count = entry_child_count(parent);
    for (unsigned i = 0; i < count && !join->ended; i++) {
        Entry child = entry_child(parent, i);
        if (!is_in_share(join, child))
            continue;
        if (child.level > 0)
            meet_children(join, child);
        for (Children later = children_near(join, parent, child) & ~1U << i; later; later &= later - 1)
            meet(join, child, entry_child(parent, first_of(later)));
    }
}

/* Works for any number of shares without overflow. */
static size_t share_start(size_t count, size_t share, size_t shares) {
    size_t longer = count % shares;
    return count / shares * share + (share < longer ? share : longer);
}

static void share_out(Join *join, const Tree *tree, bool swapped) {
    size_t shares = join->shares ? join->shares : 1;
    join->first = share_start(tree_shapes(tree), join->share, shares);
    join->end = share_start(tree_shapes(tree), join->share + 1, shares);
    join->swapped = swapped;
}

void join_within(Join *join, const Tree *tree) {
    if (tree_shapes(tree) < 2)
        return;
    share_out(join, tree, false);
    meet_children(join, tree_root(tree));
    flush(join);
}

void join_between(Join *join, const Tree *a, const Tree *b) {
    if (tree_shapes(a) == 0 || tree_shapes(b) == 0)
        return;
    bool swapped = tree_shapes(b) > tree_shapes(a);
    Entry own = tree_root(swapped ? b : a), other = tree_root(swapped ? a : b);
    share_out(join, own.tree, swapped);
    if (box_near(*entry_box(own), *entry_box(other), join->margin))
        meet(join, own, other);
    flush(join);
}

void join_scene(Join *join, const Scene *a, const Tree *b) {
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        join_between(join, &a->trees[kind], b);
}
