/* A packed BVH, or static R-tree, over shapes that are already in a good order. Level 0 has an entry for each
 * shape, and entry i of a higher level covers FANOUT entries from FANOUT * i of the level below, so it needs
 * no links.
 */
#ifndef COLLIDE_SCENE_TREE_H
#define COLLIDE_SCENE_TREE_H

#include "scene/block.h"
#include "scene/slabs.h"
#include "shape/shape.h"

enum {
    MAX_LEVELS = 11, /* FANOUT to the power of 10 is above COLLIDE_MAX_SHAPES */
};

/* A shape's position, doubled, plus 1 if the shape is a still axis-aligned rect and so fills its box. */
typedef uint32_t Tag;

static inline Tag tag_of(const Shape *shape, uint32_t position) {
    return 2 * position + (shape->form == FORM_AABB && !shape->moves);
}

static inline uint32_t tag_position(Tag tag) {
    return tag / 2;
}

typedef struct GroupRange {
    uint32_t first, last;
} GroupRange;

typedef struct TreeLevel {
    size_t count;
    Block *blocks;
    Slabs *slabs;          /* NULL in a tree of compact shapes */
    GroupRange *groups;    /* NULL if every shape is in group 0 */
    const uint32_t *teams; /* a row for each entry: the team of all its shapes, or 0 if they differ */
} TreeLevel;

/* All zeros is an empty tree. */
typedef struct SceneTree {
    unsigned height; /* the level of the root */
    TreeLevel levels[MAX_LEVELS];
    Tag *tags;
    size_t team_columns;
    uint32_t *teams;            /* the rows of all levels */
    const Shape *const *shapes; /* by position; not owned */
} SceneTree;

typedef struct TreeEntry {
    const SceneTree *tree;
    unsigned level;
    uint32_t index;
} TreeEntry;

/* Makes room for up to `capacity` shapes. Whether it fails or not, the tree is to be freed. */
bool tree_reserve(SceneTree *tree, const Shape *const *shapes, size_t capacity, bool has_slabs,
                  bool has_groups);

/* `slabs` is NULL if the tree has none. */
static inline void tree_append(SceneTree *tree, Tag tag, uint32_t group, Aabb box, const Slabs *slabs) {
    TreeLevel *leaves = &tree->levels[0];
    size_t at = leaves->count++;
    tree->tags[at] = tag;
    block_set(&leaves->blocks[at / FANOUT], at % FANOUT, box);
    if (slabs)
        leaves->slabs[at] = *slabs;
    if (leaves->groups)
        leaves->groups[at] = (GroupRange){group, group};
}

/* Builds the levels above the shapes. */
void tree_finish(SceneTree *tree);

/* Gives a finished tree its teams, from a row for each position. False without memory. */
bool tree_add_teams(SceneTree *tree, const uint32_t *teams, size_t columns);

void tree_free(SceneTree *tree);

static inline size_t tree_shapes(const SceneTree *tree) {
    return tree->levels[0].count;
}

static inline TreeEntry tree_root(const SceneTree *tree) {
    return (TreeEntry){tree, tree->height, 0};
}

static inline TreeEntry tree_leaf(const SceneTree *tree, uint32_t index) {
    return (TreeEntry){tree, 0, index};
}

static inline TreeEntry entry_child(TreeEntry parent, unsigned child) {
    return (TreeEntry){parent.tree, parent.level - 1, parent.index * FANOUT + child};
}

static inline unsigned entry_child_count(TreeEntry parent) {
    size_t left = parent.tree->levels[parent.level - 1].count - (size_t)parent.index * FANOUT;
    return left < FANOUT ? (unsigned)left : FANOUT;
}

static inline Aabb entry_aabb(TreeEntry entry) {
    return block_aabb(&entry.tree->levels[entry.level].blocks[entry.index / FANOUT], entry.index % FANOUT);
}

static inline const Block *entry_children(TreeEntry parent) {
    return &parent.tree->levels[parent.level - 1].blocks[parent.index];
}

static inline bool entry_has_slabs(TreeEntry entry) {
    return entry.tree->levels[0].slabs != NULL;
}

static inline Slabs entry_slabs(TreeEntry entry) {
    return entry_has_slabs(entry) ? entry.tree->levels[entry.level].slabs[entry.index]
                                  : slabs_of_aabb(entry_aabb(entry));
}

static inline GroupRange entry_groups(TreeEntry entry) {
    const GroupRange *groups = entry.tree->levels[entry.level].groups;
    return groups ? groups[entry.index] : (GroupRange){0, 0};
}

static inline bool groups_meet(GroupRange a, GroupRange b) {
    return a.first <= b.last && b.first <= a.last;
}

/* For a tree that has teams. */
static inline const uint32_t *entry_teams(TreeEntry entry) {
    return entry.tree->levels[entry.level].teams + entry.index * entry.tree->team_columns;
}

static inline bool share_a_team(const uint32_t *a, const uint32_t *b, size_t columns) {
    for (size_t i = 0; i < columns; i++)
        if (a[i] != 0 && a[i] == b[i])
            return true;
    return false;
}

/* These three are for an entry of level 0. */
static inline size_t entry_position(TreeEntry leaf) {
    return tag_position(leaf.tree->tags[leaf.index]);
}
static inline const Shape *entry_shape(TreeEntry leaf) {
    return leaf.tree->shapes[entry_position(leaf)];
}
static inline bool entry_fills_aabb(TreeEntry leaf) {
    return leaf.tree->tags[leaf.index] % 2;
}

/* A tree of one entry, outside the heap. It points into itself, so it must not be copied. */
typedef struct LoneTree {
    SceneTree tree;
    const Shape *shape;
    Tag tag;
    Block block;
    Slabs slabs;
    GroupRange groups;
} LoneTree;

const SceneTree *lone_tree(LoneTree *lone, const Shape *shape, uint32_t group, Aabb box, Slabs slabs);

#endif
