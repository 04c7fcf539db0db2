/* Changes a tree in place, as Guttman's R-tree does: a shape goes to the node that it enlarges least, and a
 * full node is split. */
#ifndef COLLIDE_SCENE_TREE_EDIT_H
#define COLLIDE_SCENE_TREE_EDIT_H

#include "scene/tree.h"

/* The way from a shape back to its entry. */
typedef struct Seat {
    uint32_t slot;
    uint8_t tree;
    float drift; /* how far its box has moved since it was inserted */
} Seat;

typedef struct TreeEditor {
    SceneTree *tree;
    Seat *seats;       /* by position, for all the trees of a scene */
    uint32_t *parents; /* by node: the slot that covers it; of a free node, the next free one */
    uint32_t free_node, free_count;
    size_t splits;  /* since the tree was packed */
    uint8_t number; /* of the tree, in a Seat */
} TreeEditor;

/* Makes room for so many nodes. */
bool tree_editor_reserve(TreeEditor *editor, size_t nodes);

/* Notes the parents and the seats of a tree that was just packed. */
void tree_editor_start(TreeEditor *editor);

/* Whether an insertion would find the nodes that it may need. */
bool tree_editor_has_room(const TreeEditor *editor);

/* The cover of the node that a shape with these bounds would join, or the only shape. The tree must not be
 * empty. `slabs` is NULL if the tree has none. */
TreeEntry tree_best_cover(const SceneTree *tree, Aabb box, const Slabs *slabs, uint32_t group);

/* `cover` is that of tree_best_cover, and is not read if the tree is empty. */
void tree_insert(TreeEditor *editor, TreeEntry cover, Tag tag, Aabb box, const Slabs *slabs);

void tree_remove(TreeEditor *editor, uint32_t slot);

/* Gives a shape of a tree without slabs a new box, and leaves it in its node. The covers above it only grow,
 * until a shape next enters or leaves them. */
void tree_update(TreeEditor *editor, uint32_t slot, Tag tag, Aabb box);

/* The entry above one that is not the root. */
static inline TreeEntry tree_editor_parent(const TreeEditor *editor, TreeEntry entry) {
    return (TreeEntry){editor->tree, entry.level + 1, editor->parents[entry.slot / FANOUT]};
}

#endif
