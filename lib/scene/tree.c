#include "scene/tree.h"

#include "math/memory.h"
#include "scene/twins.h"

#include <stdlib.h>
#include <string.h>

static size_t nodes_for(size_t entries) {
    return (entries + FANOUT - 1) / FANOUT;
}

size_t tree_packed_nodes(size_t shapes) {
    size_t nodes = shapes > 0;
    for (size_t count = shapes; count > 1; count = nodes_for(count))
        nodes += nodes_for(count);
    return nodes;
}

static void grow_blocks(SceneTree *tree, size_t nodes, bool *ok) {
    size_t before = padding_after(tree->block_memory, CACHE_LINE);
    char *memory = tree->block_memory = resize_array(tree->block_memory, nodes + 1, sizeof(Block), ok);
    if (!memory)
        return;
    size_t padding = padding_after(memory, CACHE_LINE);
    tree->blocks = (Block *)(memory + padding);
    if (padding != before)
        memmove(tree->blocks, memory + before, tree->nodes * sizeof(Block));
}

bool tree_reserve(SceneTree *tree, size_t nodes) {
    const Roster *roster = tree->roster;
    bool grows = nodes > tree->room, ok = nodes <= UINT32_MAX / FANOUT;
    nodes = grows ? nodes : tree->room;
    if (nodes == 0 || !ok)
        return ok;
    size_t slots = nodes * FANOUT;
    if (grows) {
        grow_blocks(tree, nodes, &ok);
        tree->links = resize_array(tree->links, slots, sizeof *tree->links, &ok);
        tree->earliest = resize_array(tree->earliest, slots, sizeof *tree->earliest, &ok);
    }
    if (tree->has_slabs && grows)
        tree->slabs = resize_array(tree->slabs, slots, sizeof *tree->slabs, &ok);
    if (roster->groups && (grows || !tree->groups))
        tree->groups = resize_array(tree->groups, slots, sizeof *tree->groups, &ok);
    if (roster->bits && (grows || !tree->bits))
        tree->bits = resize_array(tree->bits, slots, sizeof *tree->bits, &ok);
    if (roster->team_columns > 0 && grows)
        tree->teams = resize_array(tree->teams, slots, roster->team_columns * sizeof *tree->teams, &ok);
    if (ok)
        tree->room = (uint32_t)nodes;
    return ok;
}

void tree_set_traits(SceneTree *tree, uint32_t slot) {
    const Roster *roster = tree->roster;
    size_t position = tag_position(tree->links[slot]), columns = roster->team_columns;
    if (tree->groups)
        tree->groups[slot] = (GroupRange){roster->groups[position], roster->groups[position]};
    if (tree->bits)
        tree->bits[slot] = roster->bits[position];
    if (tree->teams)
        memcpy(tree->teams + slot * columns, roster->teams + position * columns,
               columns * sizeof *tree->teams);
}

void tree_clear_from(SceneTree *tree, uint32_t slot) {
    for (unsigned place = slot % FANOUT; place < FANOUT; place++)
        block_set(&tree->blocks[slot / FANOUT], place, (Aabb){{NAN, NAN}, {NAN, NAN}});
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

static void cover_traits(SceneTree *tree, uint32_t slot, uint32_t first, uint32_t last) {
    if (tree->groups) {
        GroupRange range = {UINT32_MAX, 0};
        for (const GroupRange *child = tree->groups + first; child <= tree->groups + last; child++) {
            range.first = child->first < range.first ? child->first : range.first;
            range.last = child->last > range.last ? child->last : range.last;
        }
        tree->groups[slot] = range;
    }
    if (tree->bits) {
        collide_bits bits = {0, 0};
        for (const collide_bits *child = tree->bits + first; child <= tree->bits + last; child++)
            bits = (collide_bits){bits.category | child->category, bits.mask | child->mask};
        tree->bits[slot] = bits;
    }
    size_t columns = tree->roster->team_columns;
    for (size_t column = 0; column < columns; column++) {
        uint32_t team = tree->teams[first * columns + column];
        for (size_t child = first + 1; child <= last; child++)
            team = tree->teams[child * columns + column] == team ? team : 0;
        tree->teams[slot * columns + column] = team;
    }
}

static bool children_are_twins(TreeEntry parent, size_t earliest) {
    const Shape *const *shapes = parent.tree->roster->shapes;
    for (unsigned i = 0; i < entry_child_count(parent); i++) {
        TreeEntry child = entry_child(parent, i);
        if (!aabbs_equal(entry_aabb(child), entry_aabb(parent)) || !entry_is_twins(child))
            return false;
    }
    for (unsigned i = 0; i < entry_child_count(parent); i++)
        if (!shapes_are_twins(shapes[entry_earliest(entry_child(parent, i))], shapes[earliest]))
            return false;
    return true;
}

static void cover(SceneTree *tree, TreeEntry parent) {
    TreeEntry first = entry_child(parent, 0);
    unsigned count = entry_child_count(parent);
    const uint32_t *marks = (first.level > 0 ? tree->earliest : tree->links) + first.slot;
    uint32_t least = marks[0];
    for (unsigned i = 1; i < count; i++)
        least = marks[i] < least ? marks[i] : least;
    block_set(&tree->blocks[parent.slot / FANOUT], parent.slot % FANOUT, block_cover(entry_children(parent)));
    tree->earliest[parent.slot] = least / 2 * 2 + children_are_twins(parent, least / 2);
    if (tree->has_slabs)
        tree->slabs[parent.slot] = narrowest_around(tree->slabs + first.slot, count);
    if (tree_has_traits(tree))
        cover_traits(tree, parent.slot, first.slot, first.slot + count - 1);
}

bool tree_cover(SceneTree *tree, unsigned level, uint32_t slot) {
    TreeEntry entry = {tree, level, slot};
    Aabb box = entry_aabb(entry);
    uint32_t earliest = tree->earliest[slot];
    cover(tree, entry);
    return !aabbs_equal(box, entry_aabb(entry)) || earliest != tree->earliest[slot] ||
           entry_is_twins(entry) || tree->has_slabs;
}

void tree_pack(SceneTree *tree) {
    tree->is_packed = true;
    tree->height = tree->root = tree->nodes = 0;
    for (uint32_t count = (uint32_t)tree->count; count > 0;) {
        uint32_t first = tree->root, end = first + count, parents = (uint32_t)nodes_for(count);
        tree->nodes += parents;
        if (end % FANOUT)
            tree_clear_from(tree, end);
        if (count == 1)
            return;
        tree->height++;
        tree->root = tree->nodes * FANOUT;
        for (uint32_t i = 0; i < parents; i++) {
            tree->links[tree->root + i] = (i + 1 < parents ? first + (i + 1) * FANOUT : end) - 1;
            cover(tree, (TreeEntry){tree, tree->height, tree->root + i});
        }
        count = parents;
    }
}

void tree_free(SceneTree *tree) {
    free(tree->block_memory);
    free(tree->links);
    free(tree->slabs);
    free(tree->groups);
    free(tree->bits);
    free(tree->teams);
    free(tree->earliest);
}
