#include "scene/tree_edit.h"

#include "math/list.h"
#include "math/memory.h"
#include "math/simd.h"
#include "scene/filter.h"

#include <string.h>

enum {
    MOST_VISITS = 12,  /* nodes that one insertion looks into; any node would be right, if not as good */
    MIXING_FACTOR = 4, /* a node of several groups is opened by the searches for each */
    LEAST_FILL = 3,    /* of each half of a split */
};

/* Endless slabs all count as this wide, so that their differences are numbers. */
#define WIDEST 1e100

bool tree_editor_reserve(TreeEditor *editor, size_t nodes) {
    bool ok = true;
    size_t room = nodes > editor->tree->room ? nodes : editor->tree->room;
    if (room > editor->tree->room || !editor->parents)
        editor->parents = resize_array(editor->parents, room, sizeof *editor->parents, &ok);
    return ok && tree_reserve(editor->tree, room);
}

bool tree_editor_has_room(const TreeEditor *editor) {
    const SceneTree *tree = editor->tree;
    return tree->room - tree->nodes + editor->free_count >= tree->height + 3;
}

/* Lets what the entry stands for know where it is. */
static void note_slot(TreeEditor *editor, TreeEntry entry) {
    if (entry.level == 0)
        editor->seats[entry_position(entry)].slot = entry.slot;
    else
        editor->parents[editor->tree->links[entry.slot] / FANOUT] = entry.slot;
}

static void note_all(TreeEditor *editor, TreeEntry entry) {
    if (entry.level == 0)
        editor->seats[entry_position(entry)] = (Seat){.tree = editor->number};
    note_slot(editor, entry);
    for (unsigned i = 0; entry.level > 0 && i < entry_child_count(entry); i++)
        note_all(editor, entry_child(entry, i));
}

void tree_editor_start(TreeEditor *editor) {
    editor->free_count = 0;
    editor->splits = 0;
    if (editor->tree->count > 0)
        note_all(editor, tree_root(editor->tree));
}

/* ---- What a node costs ---- */

/* As much of a cover as the choice of a node looks at. */
typedef struct Bulk {
    Slabs slabs; /* of a box, in a tree without slabs */
    GroupRange groups;
} Bulk;

static inline Bulk entry_bulk(TreeEntry entry) {
    return (Bulk){entry_slabs(entry), entry_groups(entry)};
}

static inline void bulk_include(const SceneTree *tree, Bulk *bulk, const Bulk *other) {
    if (tree->has_slabs) {
        slabs_include(&bulk->slabs, &other->slabs);
    } else {
        bulk->slabs.along = interval_union(bulk->slabs.along, other->slabs.along);
        bulk->slabs.across = interval_union(bulk->slabs.across, other->slabs.across);
    }
    bulk->groups.first = other->groups.first < bulk->groups.first ? other->groups.first : bulk->groups.first;
    bulk->groups.last = other->groups.last > bulk->groups.last ? other->groups.last : bulk->groups.last;
}

/* In proportion to the chance that a search opens it: half its perimeter, or the width of long shapes. */
static inline double bulk_cost(const SceneTree *tree, const Bulk *bulk) {
    double size =
        interval_length(bulk->slabs.across) + (tree->has_slabs ? 0 : interval_length(bulk->slabs.along));
    return min2(size, WIDEST) * (bulk->groups.first == bulk->groups.last ? 1 : MIXING_FACTOR);
}

static inline double joint_cost(const SceneTree *tree, Bulk a, const Bulk *b) {
    bulk_include(tree, &a, b);
    return bulk_cost(tree, &a);
}

/* ---- Choosing a node, by branch and bound on what the covers on the way grow by ---- */

typedef struct Choice {
    Bulk newcomer;
    TreeEntry best;
    double least;
    int visits_left;
} Choice;

/* What each child would cost with the newcomer, less `kept` times its present cost. Plain boxes go two at a
 * time. */
static void find_growth(TreeEntry parent, const Bulk *newcomer, double kept, double growth[FANOUT]) {
    const SceneTree *tree = parent.tree;
    if (tree->has_slabs || tree->groups) {
        for (unsigned i = 0; i < entry_child_count(parent); i++) {
            Bulk child = entry_bulk(entry_child(parent, i));
            growth[i] = joint_cost(tree, child, newcomer) - kept * bulk_cost(tree, &child);
        }
        return;
    }
    const Block *block = entry_children(parent);
    Interval x = newcomer->slabs.along, y = newcomer->slabs.across;
    for (unsigned i = 0; i < FANOUT; i += 2) {
        Lanes min_x = block_lanes(block->min_x, i), max_x = block_lanes(block->max_x, i);
        Lanes min_y = block_lanes(block->min_y, i), max_y = block_lanes(block->max_y, i);
        *(LooseLanes *)(growth + i) =
            lanes_max(max_x, lanes_both(x.high)) - lanes_min(min_x, lanes_both(x.low)) +
            lanes_max(max_y, lanes_both(y.high)) - lanes_min(min_y, lanes_both(y.low)) -
            kept * (max_x - min_x + max_y - min_y);
    }
}

static void choose_below(Choice *choice, TreeEntry parent, double inherited) {
    unsigned count = entry_child_count(parent);
    double costs[FANOUT] = {0};
    /* The shape is tested whenever its own node is opened, so a huge one is no free place. */
    find_growth(parent, &choice->newcomer, parent.level == 2 ? 1 - 1.0 / FANOUT : 1, costs);
    choice->visits_left--;
    for (unsigned i = 0; parent.level > 2 && i < count; i++)
        if (costs[i] == 0)
            PREFETCH_BLOCK(entry_children(entry_child(parent, i)));
    for (unsigned round = 0; round < count; round++) {
        unsigned next = 0;
        for (unsigned i = 1; i < count; i++)
            next = costs[i] < costs[next] ? i : next;
        double cost = inherited + costs[next];
        if (choice->best.tree && (cost >= choice->least || (parent.level > 2 && choice->visits_left <= 0)))
            return;
        if (parent.level == 2) {
            choice->best = entry_child(parent, next);
            choice->least = cost;
            PREFETCH_BLOCK(entry_children(choice->best));
            return;
        }
        choose_below(choice, entry_child(parent, next), cost);
        costs[next] = INFINITY;
    }
}

TreeEntry tree_best_cover(const SceneTree *tree, Aabb box, const Slabs *slabs, uint32_t group) {
    if (tree->height < 2)
        return tree_root(tree);
    Choice choice = {{slabs ? *slabs : slabs_of_aabb(box), {group, group}}, .visits_left = MOST_VISITS};
    choose_below(&choice, tree_root(tree), 0);
    return choice.best;
}

/* ---- Moving entries ---- */

/* The first slot of an empty node. */
static uint32_t take_node(TreeEditor *editor) {
    uint32_t node = editor->free_node;
    if (editor->free_count > 0) {
        editor->free_count--;
        editor->free_node = editor->parents[node];
    } else {
        node = editor->tree->nodes++;
    }
    INVARIANT(node < editor->tree->room);
    tree_clear_from(editor->tree, node * FANOUT);
    editor->tree->earliest[(size_t)node * FANOUT] = 0;
    return node * FANOUT;
}

static void release_node(TreeEditor *editor, uint32_t slot) {
    editor->parents[slot / FANOUT] = editor->free_node;
    editor->free_node = slot / FANOUT;
    editor->free_count++;
}

static void move_entry(TreeEditor *editor, unsigned level, uint32_t from, uint32_t to) {
    SceneTree *tree = editor->tree;
    size_t columns = tree->roster->team_columns;
    block_set(&tree->blocks[to / FANOUT], to % FANOUT, entry_aabb((TreeEntry){tree, level, from}));
    tree->links[to] = tree->links[from];
    if (level > 0)
        tree->earliest[to] = tree->earliest[from];
    if (tree->has_slabs)
        tree->slabs[to] = tree->slabs[from];
    if (tree->groups)
        tree->groups[to] = tree->groups[from];
    if (tree->bits)
        tree->bits[to] = tree->bits[from];
    if (tree->teams)
        memmove(tree->teams + to * columns, tree->teams + from * columns, columns * sizeof *tree->teams);
    note_slot(editor, (TreeEntry){tree, level, to});
}

/* The last child of a node of two or more takes the place of this one. */
static void drop_child(TreeEditor *editor, TreeEntry parent, uint32_t slot) {
    uint32_t last = editor->tree->links[parent.slot]--;
    if (slot != last)
        move_entry(editor, parent.level - 1, last, slot);
    tree_clear_from(editor->tree, last);
}

/* Covers anew from this entry up. Traits change only with the set of shapes, and tree_cover does not see it.
 */
static void refit(TreeEditor *editor, TreeEntry entry, bool with_traits) {
    SceneTree *tree = editor->tree;
    with_traits = with_traits && tree_has_traits(tree);
    while ((tree_cover(tree, entry.level, entry.slot) || with_traits) && entry.level < tree->height)
        entry = tree_editor_parent(editor, entry);
}

/* A cover, alone in a node of its own, of the node whose last entry is this one. */
static TreeEntry new_cover(TreeEditor *editor, TreeEntry last) {
    TreeEntry cover = {editor->tree, last.level + 1, take_node(editor)};
    editor->tree->links[cover.slot] = last.slot;
    note_slot(editor, cover);
    tree_cover(editor->tree, cover.level, cover.slot);
    return cover;
}

/* ---- Splitting ---- */

typedef struct Leaning {
    double toward_second; /* of the two seeds */
    unsigned bulk;
} Leaning;

static inline int compare_leanings(const void *a, const void *b) {
    return compare_numbers(((const Leaning *)a)->toward_second, ((const Leaning *)b)->toward_second);
}

/* The two entries that go together worst are the seeds, and all are ordered from the one to the other. */
static void order_between_seeds(const SceneTree *tree, const Bulk bulks[FANOUT + 1],
                                Leaning order[FANOUT + 1]) {
    unsigned seeds[2] = {0, 1};
    double worst = -INFINITY, own[FANOUT + 1];
    for (unsigned i = 0; i <= FANOUT; i++) {
        own[i] = bulk_cost(tree, &bulks[i]);
        for (unsigned j = 0; j < i; j++) {
            double waste = joint_cost(tree, bulks[i], &bulks[j]) - own[i] - own[j];
            seeds[0] = waste > worst ? i : seeds[0];
            seeds[1] = waste > worst ? j : seeds[1];
            worst = max2(waste, worst);
        }
    }
    for (unsigned i = 0; i <= FANOUT; i++)
        order[i] = (Leaning){
            joint_cost(tree, bulks[seeds[0]], &bulks[i]) - joint_cost(tree, bulks[seeds[1]], &bulks[i]), i};
    SORT_SHORT(Leaning, order, FANOUT + 1, FANOUT + 1, compare_leanings);
}

static double cost_of_run(const SceneTree *tree, const Bulk *bulks, const Leaning *order, unsigned count) {
    Bulk all = bulks[order[0].bulk];
    for (unsigned i = 1; i < count; i++)
        bulk_include(tree, &all, &bulks[order[i].bulk]);
    return bulk_cost(tree, &all);
}

/* Bit i is set if child i of a full node belongs with the newcomer. */
static unsigned choose_leavers(TreeEntry parent, TreeEntry newcomer) {
    const SceneTree *tree = parent.tree;
    Bulk bulks[FANOUT + 1];
    for (unsigned i = 0; i < FANOUT; i++)
        bulks[i] = entry_bulk(entry_child(parent, i));
    bulks[FANOUT] = entry_bulk(newcomer);
    Leaning order[FANOUT + 1];
    unsigned best = LEAST_FILL, before = 0;
    order_between_seeds(tree, bulks, order);
    double least = INFINITY;
    for (unsigned cut = LEAST_FILL; cut <= FANOUT + 1 - LEAST_FILL; cut++) {
        double cost =
            cost_of_run(tree, bulks, order, cut) + cost_of_run(tree, bulks, order + cut, FANOUT + 1 - cut);
        best = cost < least ? cut : best;
        least = min2(cost, least);
    }
    for (unsigned i = 0; i < best; i++)
        before |= 1U << order[i].bulk;
    return before >> FANOUT ? before : ~before;
}

/* Makes an entry that is alone in a node of its own the sibling of another. */
static void attach(TreeEditor *editor, TreeEntry sibling, TreeEntry loose) {
    SceneTree *tree = editor->tree;
    if (sibling.level == tree->height) {
        move_entry(editor, loose.level, loose.slot, tree->root + 1);
        release_node(editor, loose.slot);
        tree->root = new_cover(editor, (TreeEntry){tree, tree->height++, tree->root + 1}).slot;
        return;
    }
    TreeEntry parent = tree_editor_parent(editor, sibling);
    if (entry_child_count(parent) < FANOUT) {
        move_entry(editor, loose.level, loose.slot, ++tree->links[parent.slot]);
        release_node(editor, loose.slot);
        refit(editor, parent, true);
        return;
    }
    editor->splits++;
    unsigned leavers = choose_leavers(parent, loose);
    for (unsigned i = FANOUT; i-- > 0;)
        if (leavers >> i & 1) {
            move_entry(editor, loose.level, entry_child(parent, i).slot, ++loose.slot);
            drop_child(editor, parent, entry_child(parent, i).slot);
        }
    tree_cover(tree, parent.level, parent.slot);
    attach(editor, parent, new_cover(editor, loose));
}

void tree_insert(TreeEditor *editor, TreeEntry cover, Tag tag, Aabb box, const Slabs *slabs) {
    SceneTree *tree = editor->tree;
    uint32_t slot = take_node(editor);
    tree_set_leaf(tree, slot, tag, &box, slabs);
    editor->seats[tag_position(tag)] = (Seat){slot, editor->number, 0};
    tree->is_packed = false;
    if (tree->count++ > 0) {
        attach(editor, cover.level ? entry_child(cover, 0) : cover, tree_leaf(tree, slot));
        return;
    }
    tree->root = slot;
    tree->height = 0;
}

void tree_remove(TreeEditor *editor, uint32_t slot) {
    SceneTree *tree = editor->tree;
    tree->is_packed = false;
    if (--tree->count == 0) {
        tree->nodes = editor->free_count = 0;
        return;
    }
    TreeEntry parent = tree_editor_parent(editor, tree_leaf(tree, slot));
    while (entry_child_count(parent) == 1) {
        release_node(editor, slot);
        slot = parent.slot;
        parent = tree_editor_parent(editor, parent);
    }
    drop_child(editor, parent, slot);
    refit(editor, parent, true);
}

void tree_update(TreeEditor *editor, uint32_t slot, Tag tag, Aabb box) {
    SceneTree *tree = editor->tree;
    tree->links[slot] = tag;
    block_set(&tree->blocks[slot / FANOUT], slot % FANOUT, box);
    for (TreeEntry entry = tree_leaf(tree, slot); entry.level < tree->height;) {
        entry = tree_editor_parent(editor, entry);
        if (entry_is_twins(entry)) {
            refit(editor, entry, false);
            return;
        }
        Aabb cover = entry_aabb(entry);
        if (entry.level > 1 && aabb_holds(cover, box))
            return;
        block_set(&tree->blocks[entry.slot / FANOUT], entry.slot % FANOUT, aabb_union(cover, box));
    }
}
