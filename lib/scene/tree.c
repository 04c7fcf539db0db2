#include "scene/tree.h"

#include "math/memory.h"

#include <stdlib.h>

static size_t parents_of(size_t count) {
    return (count + FANOUT - 1) / FANOUT;
}

/* All levels share one array of each kind, in which each level is padded to whole nodes. */
static size_t entries_for(size_t shapes) {
    size_t entries = FANOUT;
    for (size_t count = shapes; count > 1; count = parents_of(count))
        entries += parents_of(count) * FANOUT;
    return entries;
}

bool tree_reserve(SceneTree *tree, const Shape *const *shapes, size_t capacity, bool has_slabs,
                  bool has_groups) {
    *tree = (SceneTree){.shapes = shapes};
    if (capacity == 0)
        return true;
    size_t entries = entries_for(capacity);
    TreeLevel *leaves = &tree->levels[0];
    tree->tags = allocate_array(capacity, sizeof *tree->tags);
    leaves->blocks = allocate_array(entries / FANOUT, sizeof *leaves->blocks);
    leaves->slabs = has_slabs ? allocate_array(entries, sizeof *leaves->slabs) : NULL;
    leaves->groups = has_groups ? allocate_array(entries, sizeof *leaves->groups) : NULL;
    return tree->tags && leaves->blocks && (leaves->slabs || !has_slabs) && (leaves->groups || !has_groups);
}

/* Tries the axis of each child. An average would not be exactly parallel to parallel lines. */
static Slabs narrowest_around(const Slabs *children, unsigned count) {
    Slabs best = slabs_empty(children[0].axis);
    for (unsigned choice = 0; choice < count; choice++) {
        Slabs slabs = slabs_empty(children[choice].axis);
        for (unsigned i = 0; i < count; i++)
            slabs_include(&slabs, &children[i]);
        if (choice == 0 || interval_length(slabs.across) < interval_length(best.across))
            best = slabs;
    }
    return best;
}

static void cover_children(const SceneTree *tree, TreeEntry parent) {
    const TreeLevel *above = &tree->levels[parent.level], *below = above - 1;
    size_t first = entry_child(parent, 0).index;
    unsigned count = entry_child_count(parent);
    Aabb box = aabb_empty();
    for (unsigned i = 0; i < count; i++)
        box = aabb_union(box, block_aabb(entry_children(parent), i));
    block_set(&above->blocks[parent.index / FANOUT], parent.index % FANOUT, box);
    if (below->slabs && above->slabs)
        above->slabs[parent.index] = narrowest_around(below->slabs + first, count);
    if (below->groups && above->groups)
        above->groups[parent.index] =
            (GroupRange){below->groups[first].first, below->groups[first + count - 1].last};
}

void tree_finish(SceneTree *tree) {
    for (TreeLevel *below = tree->levels; below->count > 1; below++) {
        size_t parents = parents_of(below->count), padded = parents * FANOUT;
        for (size_t i = below->count; i < padded; i++)
            block_set(&below->blocks[parents - 1], i % FANOUT, (Aabb){{NAN, NAN}, {NAN, NAN}});
        below[1] = (TreeLevel){parents, below->blocks + parents, below->slabs ? below->slabs + padded : NULL,
                               below->groups ? below->groups + padded : NULL, NULL};
        tree->height++;
        for (uint32_t i = 0; i < parents; i++)
            cover_children(tree, (TreeEntry){tree, tree->height, i});
    }
}

static uint32_t team_of_children(TreeEntry parent, size_t column) {
    uint32_t team = entry_teams(entry_child(parent, 0))[column];
    for (unsigned i = 1; i < entry_child_count(parent); i++)
        if (entry_teams(entry_child(parent, i))[column] != team)
            return 0;
    return team;
}

bool tree_add_teams(SceneTree *tree, const uint32_t *teams, size_t columns) {
    tree->team_columns = columns;
    if (tree_shapes(tree) == 0)
        return true;
    uint32_t *next = tree->teams = allocate_array(entries_for(tree_shapes(tree)), columns * sizeof *teams);
    for (unsigned level = 0; next && level <= tree->height; level++) {
        tree->levels[level].teams = next;
        for (TreeEntry entry = {tree, level, 0}; entry.index < tree->levels[level].count; entry.index++)
            for (size_t column = 0; column < columns; column++)
                *next++ =
                    level ? team_of_children(entry, column) : teams[entry_position(entry) * columns + column];
    }
    return tree->teams != NULL;
}

void tree_free(SceneTree *tree) {
    free(tree->teams);
    free(tree->tags);
    free(tree->levels[0].blocks);
    free(tree->levels[0].slabs);
    free(tree->levels[0].groups);
}

const SceneTree *lone_tree(LoneTree *lone, const Shape *shape, uint32_t group, Aabb box, Slabs slabs) {
    *lone = (LoneTree){.shape = shape, .slabs = slabs, .groups = {group, group}};
    block_set(&lone->block, 0, box);
    lone->tree.shapes = &lone->shape;
    lone->tree.tags = &lone->tag;
    lone->tree.levels[0] = (TreeLevel){1, &lone->block, &lone->slabs, &lone->groups, NULL};
    return &lone->tree;
}
