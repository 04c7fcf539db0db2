/* A packed bounding tree over shapes that are already in a good order. Level 0 has an entry for each shape,
 * and entry i of a higher level covers FANOUT entries from FANOUT * i of the level below, so it needs no
 * links.
 */
#ifndef COLLIDE_SCENE_TREE_H
#define COLLIDE_SCENE_TREE_H

#include "scene/block.h"
#include "scene/strip.h"
#include "shape/shape.h"

enum {
    MAX_LEVELS = 11, /* FANOUT to the power of 10 is above COLLIDE_MAX_SHAPES */
};

/* A shape's position, doubled, plus 1 if the shape is a still upright rect and so fills its box. */
typedef uint32_t Tag;

static inline Tag tag_of(const Shape *shape, uint32_t position) {
    return 2 * position + (shape->form == FORM_UPRIGHT && !shape->moves);
}

static inline uint32_t tag_position(Tag tag) {
    return tag / 2;
}

typedef struct GroupRange {
    uint32_t first, last;
} GroupRange;

typedef struct Level {
    size_t count;
    Block *blocks;
    Strip *strips;      /* NULL in a tree of compact shapes */
    GroupRange *groups; /* NULL if every shape is in group 0 */
} Level;

/* All zeros is an empty tree. */
typedef struct Tree {
    unsigned height; /* the level of the root */
    Level levels[MAX_LEVELS];
    Tag *tags;
    const Shape *const *shapes; /* by position; not owned */
} Tree;

typedef struct Entry {
    const Tree *tree;
    unsigned level;
    uint32_t index;
} Entry;

/* Makes room for up to `capacity` shapes. Whether it fails or not, the tree is to be freed. */
bool tree_reserve(Tree *tree, const Shape *const *shapes, size_t capacity, bool has_strips, bool has_groups);

/* `strip` is NULL if the tree has none. */
static inline void tree_append(Tree *tree, Tag tag, uint32_t group, Box box, const Strip *strip) {
    Level *leaves = &tree->levels[0];
    size_t at = leaves->count++;
    tree->tags[at] = tag;
    block_set(&leaves->blocks[at / FANOUT], at % FANOUT, box);
    if (strip)
        leaves->strips[at] = *strip;
    if (leaves->groups)
        leaves->groups[at] = (GroupRange){group, group};
}

/* Builds the levels above the shapes. */
void tree_finish(Tree *tree);

void tree_free(Tree *tree);

static inline size_t tree_shapes(const Tree *tree) {
    return tree->levels[0].count;
}

static inline Entry tree_root(const Tree *tree) {
    return (Entry){tree, tree->height, 0};
}

static inline Entry tree_leaf(const Tree *tree, uint32_t index) {
    return (Entry){tree, 0, index};
}

static inline Entry entry_child(Entry parent, unsigned child) {
    return (Entry){parent.tree, parent.level - 1, parent.index * FANOUT + child};
}

static inline unsigned entry_child_count(Entry parent) {
    size_t left = parent.tree->levels[parent.level - 1].count - (size_t)parent.index * FANOUT;
    return left < FANOUT ? (unsigned)left : FANOUT;
}

static inline Box entry_box(Entry entry) {
    return block_box(&entry.tree->levels[entry.level].blocks[entry.index / FANOUT], entry.index % FANOUT);
}

static inline const Block *entry_children(Entry parent) {
    return &parent.tree->levels[parent.level - 1].blocks[parent.index];
}

static inline bool entry_has_strip(Entry entry) {
    return entry.tree->levels[0].strips != NULL;
}

static inline Strip entry_strip(Entry entry) {
    return entry_has_strip(entry) ? entry.tree->levels[entry.level].strips[entry.index]
                                  : strip_of_box(entry_box(entry));
}

static inline GroupRange entry_groups(Entry entry) {
    const GroupRange *groups = entry.tree->levels[entry.level].groups;
    return groups ? groups[entry.index] : (GroupRange){0, 0};
}

static inline bool groups_meet(GroupRange a, GroupRange b) {
    return a.first <= b.last && b.first <= a.last;
}

/* These three are for an entry of level 0. */
static inline size_t entry_position(Entry leaf) {
    return tag_position(leaf.tree->tags[leaf.index]);
}
static inline const Shape *entry_shape(Entry leaf) {
    return leaf.tree->shapes[entry_position(leaf)];
}
static inline bool entry_fills_box(Entry leaf) {
    return leaf.tree->tags[leaf.index] % 2;
}

/* A tree of one entry, outside the heap. It points into itself, so it must not be copied. */
typedef struct LoneTree {
    Tree tree;
    const Shape *shape;
    Tag tag;
    Block block;
    Strip strip;
    GroupRange groups;
} LoneTree;

const Tree *lone_tree(LoneTree *lone, const Shape *shape, uint32_t group, Box box, Strip strip);

#endif
