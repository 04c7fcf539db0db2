#include "scene/packing.h"

#include "math/memory.h"
#include "scene/reach.h"

enum {
    NEIGHBOURHOOD = 32, /* shapes in a row on the curve */
    LOOK_AHEAD = 2 * NEIGHBOURHOOD,
    SLENDERNESS = 4, /* the least length of a long shape, in widths */
};

typedef struct Packing {
    Packer *packer;
    Scene *scene;
    Aabb *boxes; /* by position */
    size_t finite_count, most_long;
    Budget budget;
} Packing;

void packer_init(Packer *packer) {
    packer->box_memory = NULL;
    packer->finite = NULL;
    packer->room = 0;
    LIST_INIT(&packer->long_ones);
    LIST_INIT(&packer->endless);
}

void packer_free(Packer *packer) {
    free(packer->box_memory);
    free(packer->finite);
    LIST_FREE(&packer->long_ones);
    LIST_FREE(&packer->endless);
}

static bool reserve_list(LongList *list, size_t count) {
    Budget budget = budget_start();
    while (list->capacity < count && budget_ok(&budget))
        list->items = list_grown(list->items, list->local, &list->capacity, sizeof *list->items, &budget);
    return budget_ok(&budget);
}

bool packer_reserve(Packer *packer, size_t count, size_t long_count, size_t endless_count) {
    bool ok = true;
    if (count > packer->room) {
        packer->box_memory = resize_array(packer->box_memory, count + 1, sizeof(Aabb), &ok);
        packer->finite = resize_array(packer->finite, count, sizeof *packer->finite, &ok);
        packer->room = ok ? count : packer->room;
    }
    return ok && reserve_list(&packer->long_ones, long_count) &&
           reserve_list(&packer->endless, endless_count);
}

bool shape_is_slender(const Shape *shape, Slabs *slabs) {
    *slabs = reach_slabs(shape);
    return interval_length(slabs->along) > SLENDERNESS * interval_length(slabs->across);
}

static void add_long(Packing *packing, LongList *list, Tag tag, Slabs slabs) {
    const uint32_t *groups = packing->scene->roster.groups;
    LongItem item = {slabs, 0, tag, groups ? groups[tag_position(tag)] : 0};
    LIST_PUSH(list, item, &packing->budget);
}

/* The one pass over the shapes themselves. Returns the box around the centres of the finite ones. */
static Aabb read_shapes(Packing *packing) {
    const Roster *roster = &packing->scene->roster;
    Aabb centres = aabb_empty();
    for (uint32_t i = 0; i < roster->count; i++) {
        const Shape *shape = roster->shapes[i];
        if (i + LOOK_AHEAD < roster->count && roster->shapes[i + LOOK_AHEAD])
            PREFETCH_HEAD(roster->shapes[i + LOOK_AHEAD]);
        if (!shape || shape_is_empty(shape))
            continue;
        Aabb box = packing->boxes[i] = reach_aabb(shape);
        if (shape_is_endless(shape)) {
            add_long(packing, &packing->packer->endless, tag_of(shape, i), reach_slabs(shape));
        } else {
            centres = aabb_with(centres, aabb_centre(box));
            packing->packer->finite[packing->finite_count++] = (Ranked){0, tag_of(shape, i)};
        }
    }
    return centres;
}

static void place_neighbourhood(Packing *packing, size_t first, size_t end) {
    const Ranked *items = packing->packer->finite;
    const Shape *const *shapes = packing->scene->roster.shapes;
    LongList *long_ones = &packing->packer->long_ones;
    SceneTree *tree = &packing->scene->trees[TREE_COMPACT];
    Aabb centres = aabb_empty();
    for (size_t i = first; i < end; i++)
        centres = aabb_with(centres, aabb_centre(packing->boxes[tag_position(items[i].tag)]));
    double spread = vec_max_abs(aabb_size(centres));
    for (size_t i = first; i < end; i++) {
        if (i + LOOK_AHEAD < packing->finite_count)
            PREFETCH(&packing->boxes[tag_position(items[i + LOOK_AHEAD].tag)]);
        Tag tag = items[i].tag;
        Aabb box = packing->boxes[tag_position(tag)];
        Slabs slabs;
        if (box_is_long(box, spread) && shape_is_slender(shapes[tag_position(tag)], &slabs) &&
            long_ones->count < packing->most_long)
            add_long(packing, long_ones, tag, slabs);
        else
            tree_set_leaf(tree, (uint32_t)tree->count++, tag, box, NULL);
    }
}

static SceneTree *emptied(Packing *packing, TreeKind kind, size_t count) {
    SceneTree *tree = &packing->scene->trees[kind];
    tree->count = 0;
    if (budget_ok(&packing->budget) && !tree_reserve(tree, tree_packed_nodes(count)))
        budget_fail(&packing->budget, COLLIDE_NO_MEMORY);
    return budget_ok(&packing->budget) ? tree : NULL;
}

/* Until it is filled, the tree lends its memory to the sort, which then touches no fresh pages of its own. */
static void fill_compact_tree(Packing *packing, Aabb centres) {
    size_t count = packing->finite_count;
    SceneTree *tree = emptied(packing, TREE_COMPACT, count);
    if (!tree)
        return;
    HilbertInput input = {packing->boxes, tree->roster->groups, centres, (Ranked *)tree->blocks};
    if (count > 0)
        order_by_hilbert(packing->packer->finite, count, &input);
    for (size_t first = 0; first < count; first += NEIGHBOURHOOD)
        place_neighbourhood(packing, first, first + NEIGHBOURHOOD < count ? first + NEIGHBOURHOOD : count);
    tree_pack(tree);
}

static void fill_long_tree(Packing *packing, TreeKind kind, LongList *list) {
    SceneTree *tree = emptied(packing, kind, list->count);
    if (!tree)
        return;
    (kind == TREE_LONG ? order_by_splitting : order_by_direction)(list->items, list->count);
    for (const LongItem *item = list->items; item < list->items + list->count; item++)
        tree_set_leaf(tree, (uint32_t)tree->count++, item->tag, packing->boxes[tag_position(item->tag)],
                      &item->slabs);
    tree_pack(tree);
}

collide_status packer_fill(Packer *packer, Scene *scene, size_t most_long) {
    /* Each box lies in one cache line. */
    Aabb *boxes = (Aabb *)(packer->box_memory + padding_after(packer->box_memory, sizeof(Aabb)));
    Packing packing = {packer, scene, boxes, 0, most_long, budget_start()};
    packer->long_ones.count = packer->endless.count = 0;
    fill_compact_tree(&packing, read_shapes(&packing));
    fill_long_tree(&packing, TREE_LONG, &packer->long_ones);
    fill_long_tree(&packing, TREE_ENDLESS, &packer->endless);
    return packing.budget.status;
}
