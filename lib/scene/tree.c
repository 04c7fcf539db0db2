#include "scene/tree.h"

#include "scene/memory.h"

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

bool tree_reserve(Tree *tree, const Shape *const *shapes, size_t capacity, bool has_strips, bool has_groups) {
    *tree = (Tree){.shapes = shapes};
    if (capacity == 0)
        return true;
    size_t entries = entries_for(capacity);
    Level *leaves = &tree->levels[0];
    tree->tags = allocate_array(capacity, sizeof *tree->tags);
    leaves->blocks = allocate_array(entries / FANOUT, sizeof *leaves->blocks);
    leaves->strips = has_strips ? allocate_array(entries, sizeof *leaves->strips) : NULL;
    leaves->groups = has_groups ? allocate_array(entries, sizeof *leaves->groups) : NULL;
    return tree->tags && leaves->blocks && (leaves->strips || !has_strips) && (leaves->groups || !has_groups);
}

/* Tries the axis of each child. An average would not be exactly parallel to parallel lines. */
static Strip narrowest_around(const Strip *children, unsigned count) {
    Strip best = strip_empty(children[0].axis);
    for (unsigned choice = 0; choice < count; choice++) {
        Strip strip = strip_empty(children[choice].axis);
        for (unsigned i = 0; i < count; i++)
            strip_include(&strip, &children[i]);
        if (choice == 0 || interval_length(strip.across) < interval_length(best.across))
            best = strip;
    }
    return best;
}

static void cover_children(const Tree *tree, Entry parent) {
    const Level *above = &tree->levels[parent.level], *below = above - 1;
    size_t first = entry_child(parent, 0).index;
    unsigned count = entry_child_count(parent);
    Box box = box_empty();
    for (unsigned i = 0; i < count; i++)
        box = box_union(box, block_box(entry_children(parent), i));
    block_set(&above->blocks[parent.index / FANOUT], parent.index % FANOUT, box);
    if (below->strips && above->strips)
        above->strips[parent.index] = narrowest_around(below->strips + first, count);
    if (below->groups && above->groups)
        above->groups[parent.index] =
            (GroupRange){below->groups[first].first, below->groups[first + count - 1].last};
}

void tree_finish(Tree *tree) {
    for (Level *below = tree->levels; below->count > 1; below++) {
        size_t parents = parents_of(below->count), padded = parents * FANOUT;
        for (size_t i = below->count; i < padded; i++)
            block_set(&below->blocks[parents - 1], i % FANOUT, (Box){{NAN, NAN}, {NAN, NAN}});
        below[1] = (Level){parents, below->blocks + parents, below->strips ? below->strips + padded : NULL,
                           below->groups ? below->groups + padded : NULL};
        tree->height++;
        for (uint32_t i = 0; i < parents; i++)
            cover_children(tree, (Entry){tree, tree->height, i});
    }
}

void tree_free(Tree *tree) {
    free(tree->tags);
    free(tree->levels[0].blocks);
    free(tree->levels[0].strips);
    free(tree->levels[0].groups);
}

const Tree *lone_tree(LoneTree *lone, const Shape *shape, uint32_t group, Box box, Strip strip) {
    *lone = (LoneTree){.shape = shape, .strip = strip, .groups = {group, group}};
    block_set(&lone->block, 0, box);
    lone->tree.shapes = &lone->shape;
    lone->tree.tags = &lone->tag;
    lone->tree.levels[0] = (Level){1, &lone->block, &lone->strip, &lone->groups};
    return &lone->tree;
}
