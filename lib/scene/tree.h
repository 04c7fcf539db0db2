/* An R-tree over shapes. A node is FANOUT slots in a row, of which the first few hold entries: shapes at
 * level 0, and above that the covers of other nodes. The root is the only entry of its node. */
#ifndef COLLIDE_SCENE_TREE_H
#define COLLIDE_SCENE_TREE_H

#include "scene/block.h"
#include "scene/slabs.h"
#include "shape/shape.h"

/* A shape's position, doubled, plus 1 if the shape is a still axis-aligned rect and so fills its box. */
typedef uint32_t Tag;

static inline Tag tag_of(const Shape *shape, uint32_t position) {
    return 2 * position + (shape->form == FORM_AABB && !shape->moves);
}

static inline uint32_t tag_position(Tag tag) {
    return tag / 2;
}

/* What a scene knows of its shapes, by position. An array is NULL if no shape has that trait. */
typedef struct Roster {
    const Shape **shapes; /* NULL where one was removed */
    uint32_t *groups;
    collide_bits *bits;
    uint32_t *teams; /* a row for each */
    size_t team_columns;
    size_t count;
} Roster;

typedef struct GroupRange {
    uint32_t first, last;
} GroupRange;

/* Each array has a place for every slot, and is NULL if the tree does without it. */
typedef struct SceneTree {
    const Roster *roster;
    size_t count; /* of its shapes */
    unsigned height;
    uint32_t root;
    uint32_t nodes, room; /* how many nodes it has, and has memory for */
    bool has_slabs;
    bool is_packed; /* each level lies in a row, in full nodes, with the shapes first */

    char *block_memory;
    Block *blocks;   /* in that, from the start of a cache line */
    uint32_t *links; /* a shape's Tag; or the slot of a node's last entry */
    Slabs *slabs;
    GroupRange *groups;
    collide_bits *bits; /* the union of those below */
    uint32_t *teams;    /* a row: the team of all the shapes below, or 0 if they differ */
    uint32_t *earliest; /* above level 0: the least position below, doubled, plus 1 if all there are twins */
} SceneTree;

typedef struct TreeEntry {
    const SceneTree *tree;
    unsigned level;
    uint32_t slot;
} TreeEntry;

/* How many nodes a packed tree of so many shapes has. */
size_t tree_packed_nodes(size_t shapes);

/* Makes room for so many nodes, and for each trait that the roster has. The entries stay, also on failure. */
bool tree_reserve(SceneTree *tree, size_t nodes);

/* Gives a leaf the traits of its shape. */
void tree_set_traits(SceneTree *tree, uint32_t slot);

/* Builds the levels above `count` shapes that were set from slot 0 on, in a good order. */
void tree_pack(SceneTree *tree);

/* Makes an entry the cover of the node that it links to. False if it was that already. */
bool tree_cover(SceneTree *tree, unsigned level, uint32_t slot);

/* Marks a node's slots from this one on as unused. */
void tree_clear_from(SceneTree *tree, uint32_t slot);

void tree_free(SceneTree *tree);

static inline bool tree_has_traits(const SceneTree *tree) {
    return tree->groups || tree->bits || tree->teams;
}

/* `slabs` is NULL if the tree has none. */
static inline void tree_set_leaf(SceneTree *tree, uint32_t slot, Tag tag, const Aabb *box,
                                 const Slabs *slabs) {
    tree->links[slot] = tag;
    block_set(&tree->blocks[slot / FANOUT], slot % FANOUT, *box);
    if (slabs)
        tree->slabs[slot] = *slabs;
    if (tree_has_traits(tree))
        tree_set_traits(tree, slot);
}

static inline TreeEntry tree_root(const SceneTree *tree) {
    return (TreeEntry){tree, tree->height, tree->root};
}

static inline TreeEntry tree_leaf(const SceneTree *tree, uint32_t slot) {
    return (TreeEntry){tree, 0, slot};
}

static inline TreeEntry entry_child(TreeEntry parent, unsigned child) {
    return (TreeEntry){parent.tree, parent.level - 1,
                       parent.tree->links[parent.slot] / FANOUT * FANOUT + child};
}

static inline unsigned entry_child_count(TreeEntry parent) {
    return parent.tree->links[parent.slot] % FANOUT + 1;
}

static inline const Block *entry_children(TreeEntry parent) {
    return &parent.tree->blocks[parent.tree->links[parent.slot] / FANOUT];
}

static inline Aabb entry_aabb(TreeEntry entry) {
    return block_aabb(&entry.tree->blocks[entry.slot / FANOUT], entry.slot % FANOUT);
}

static inline bool entry_has_slabs(TreeEntry entry) {
    return entry.tree->has_slabs;
}

static inline Slabs entry_slabs(TreeEntry entry) {
    return entry_has_slabs(entry) ? entry.tree->slabs[entry.slot] : slabs_of_aabb(entry_aabb(entry));
}

/* The least position of a shape at or below the entry. */
static inline size_t entry_earliest(TreeEntry entry) {
    return (entry.level ? entry.tree->earliest : entry.tree->links)[entry.slot] / 2;
}

/* Whether all its shapes are the same points, with the same motion. */
static inline bool entry_is_twins(TreeEntry entry) {
    return entry.level == 0 || entry.tree->earliest[entry.slot] % 2;
}

/* These three are for an entry of level 0. */
static inline size_t entry_position(TreeEntry leaf) {
    return tag_position(leaf.tree->links[leaf.slot]);
}
static inline const Shape *entry_shape(TreeEntry leaf) {
    return leaf.tree->roster->shapes[entry_position(leaf)];
}
static inline bool entry_fills_aabb(TreeEntry leaf) {
    return leaf.tree->links[leaf.slot] % 2;
}

#endif
