#include "scene/packing.h"

#include "math/memory.h"
#include "scene/envelope.h"

#include <string.h>

enum {
    NEIGHBOURHOOD = 32, /* shapes in a row of the order */
    LOOK_AHEAD = 2 * NEIGHBOURHOOD,
    BEARABLE_SHADOW = 4 * NEIGHBOURHOOD, /* shapes for each neighbourhood that a long one's box may cover */
    SLENDERNESS = 4,                     /* the least length of a long shape, in widths */
};

typedef struct Packing {
    Packer *packer;
    Scene *scene;
    Aabb *boxes; /* by position */
    size_t finite_count, most_long;
    double longest;  /* side of a finite shape's box */
    double shadowed; /* how many neighbourhoods the boxes of the long ones would cover */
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
    *slabs = envelope_slabs(shape);
    return interval_length(slabs->along) > SLENDERNESS * interval_length(slabs->across);
}

static void add_long(Packing *packing, LongList *list, Tag tag, Slabs slabs) {
    const uint32_t *groups = packing->scene->roster.groups;
    LongItem item = {slabs, 0, tag, groups ? groups[tag_position(tag)] : 0};
    LIST_PUSH(list, item, &packing->budget);
}

/* The upper bits, which keep the order of lengths. */
static inline uint32_t rough_length(double length) {
    uint64_t bits;
    memcpy(&bits, &length, sizeof bits);
    return (uint32_t)(bits >> 32);
}

/* The one pass over the shapes themselves. It keys the finite ones by length, and returns the box around
 * their centres. */
static Aabb read_shapes(Packing *packing) {
    const Roster *roster = &packing->scene->roster;
    const Shape *const *shapes = roster->shapes;
    Ranked *finite = packing->packer->finite;
    Lanes low = lanes_both(INFINITY), high = -low, longest = {0, 0};
    for (uint32_t i = 0, count = (uint32_t)roster->count; i < count; i++) {
        const Shape *shape = shapes[i];
        if (i + LOOK_AHEAD < count && shapes[i + LOOK_AHEAD])
            PREFETCH_HEAD(shapes[i + LOOK_AHEAD]);
        if (!shape || shape_is_empty(shape))
            continue;
        Aabb *box = &packing->boxes[i];
        *box = envelope_aabb(shape);
        if (shape_is_endless(shape)) {
            add_long(packing, &packing->packer->endless, tag_of(shape, i), envelope_slabs(shape));
        } else {
            Lanes min = lanes_load(&box->min), max = lanes_load(&box->max), centre = (min + max) / 2;
            longest = lanes_max(longest, max - min);
            low = lanes_min(low, centre);
            high = lanes_max(high, centre);
            *finite++ = (Ranked){rough_length(lanes_larger(max - min)[0]), tag_of(shape, i)};
        }
    }
    packing->finite_count = (size_t)(finite - packing->packer->finite);
    packing->longest = lanes_larger(longest)[0];
    return (Aabb){{low[0], low[1]}, {high[0], high[1]}};
}

/* Sets the leaves of the shapes from `first` to `end` of the order. Gives the width of their neighbourhood,
 * or INFINITY if none is longer than that. */
static double place_neighbourhood(const Packing *packing, size_t first, size_t end) {
    const Ranked *items = packing->packer->finite;
    SceneTree *tree = &packing->scene->trees[TREE_COMPACT];
    Lanes low = lanes_both(INFINITY), high = -low, longest = {0, 0}; /* the first two of twice the centres */
    for (size_t i = first; i < end; i++) {
        if (i + LOOK_AHEAD < packing->finite_count)
            PREFETCH(&packing->boxes[tag_position(items[i + LOOK_AHEAD].tag)]);
        const Aabb *box = &packing->boxes[tag_position(items[i].tag)];
        Lanes min = lanes_load(&box->min), max = lanes_load(&box->max);
        low = lanes_min(low, min + max);
        high = lanes_max(high, min + max);
        longest = lanes_max(longest, max - min);
        tree_set_leaf(tree, (uint32_t)i, items[i].tag, box, NULL);
    }
    double spread = lanes_larger(high - low)[0] / 2;
    return lanes_larger(longest)[0] > spread ? spread : INFINITY;
}

/* False if it stays with the compact ones. */
static bool take_as_long(Packing *packing, Tag tag, double spread) {
    LongList *long_ones = &packing->packer->long_ones;
    Slabs slabs;
    if (!box_is_long(packing->boxes[tag_position(tag)], spread) || long_ones->count >= packing->most_long ||
        !shape_is_slender(packing->scene->roster.shapes[tag_position(tag)], &slabs))
        return false;
    add_long(packing, long_ones, tag, slabs);
    double across = vec_max_abs(aabb_size(packing->boxes[tag_position(tag)])) / spread;
    packing->shadowed += across * across;
    return true;
}

/* Taking a shape out of the order spoils it. So those go beforehand that would be long if all were spread
 * evenly, as most neighbourhoods are then at their widest. */
static void take_clearly_long(Packing *packing, Aabb centres) {
    Vec size = aabb_size(centres);
    double share = NEIGHBOURHOOD / (double)packing->finite_count,
           spread = max2(sqrt(share * size.x * size.y), share * vec_max_abs(size));
    if (share >= 1 || packing->longest <= spread)
        return;
    Ranked *items = packing->packer->finite;
    size_t kept = 0;
    for (size_t i = 0; i < packing->finite_count; i++)
        if (items[i].key < rough_length(spread) || !take_as_long(packing, items[i].tag, spread))
            items[kept++] = items[i];
    packing->finite_count = kept;
}

/* Orders the finite shapes and sets their leaves. False if some were taken out as long, which leaves holes.
 * They stay if they would cost the searches less than a second order would.
 * Until it is filled, the tree lends its memory to the sort, which then touches no fresh pages of its own. */
static bool place_in_order(Packing *packing, SceneTree *tree, Aabb centres, bool takes_long) {
    Ranked *items = packing->packer->finite;
    size_t count = packing->finite_count, kept = 0, long_count = packing->packer->long_ones.count;
    packing->shadowed = 0;
    order_by_kd_tree(items, count,
                     &(KdInput){packing->boxes, tree->roster->groups, centres, (Ranked *)tree->blocks});
    for (size_t first = 0; first < count; first += NEIGHBOURHOOD) {
        size_t end = first + NEIGHBOURHOOD < count ? first + NEIGHBOURHOOD : count;
        double spread = place_neighbourhood(packing, first, end);
        bool may_be_long = takes_long && spread < INFINITY;
        if (!may_be_long && kept == first) {
            kept = end;
            continue;
        }
        for (size_t i = first; i < end; i++)
            if (!may_be_long || !take_as_long(packing, items[i].tag, spread))
                items[kept++] = items[i];
    }
    if (packing->shadowed * BEARABLE_SHADOW <= (double)count) {
        packing->packer->long_ones.count = long_count;
        kept = count;
    }
    tree->count = packing->finite_count = kept;
    return kept == count;
}

static SceneTree *emptied(Packing *packing, TreeKind kind, size_t count) {
    SceneTree *tree = &packing->scene->trees[kind];
    tree->count = 0;
    if (budget_ok(&packing->budget) && !tree_reserve(tree, tree_packed_nodes(count)))
        budget_fail(&packing->budget, COLLIDE_NO_MEMORY);
    return budget_ok(&packing->budget) ? tree : NULL;
}

static void fill_compact_tree(Packing *packing, Aabb centres) {
    SceneTree *tree = emptied(packing, TREE_COMPACT, packing->finite_count);
    if (!tree)
        return;
    take_clearly_long(packing, centres);
    if (!place_in_order(packing, tree, centres, true))
        place_in_order(packing, tree, centres, false);
    tree_pack(tree);
}

static void fill_long_tree(Packing *packing, TreeKind kind, LongList *list) {
    SceneTree *tree = emptied(packing, kind, list->count);
    if (!tree)
        return;
    if (kind != TREE_LONG || packing->scene->roster.groups)
        order_by_direction(list->items, list->count);
    if (kind == TREE_LONG)
        order_by_splitting(list->items, list->count);
    for (const LongItem *item = list->items; item < list->items + list->count; item++)
        tree_set_leaf(tree, (uint32_t)tree->count++, item->tag, &packing->boxes[tag_position(item->tag)],
                      &item->slabs);
    tree_pack(tree);
}

collide_status packer_fill(Packer *packer, Scene *scene, size_t most_long) {
    /* Each box lies in one cache line. */
    Aabb *boxes = (Aabb *)(packer->box_memory + padding_after(packer->box_memory, sizeof(Aabb)));
    Packing packing = {packer, scene, boxes, .most_long = most_long, .budget = budget_start()};
    packer->long_ones.count = packer->endless.count = 0;
    fill_compact_tree(&packing, read_shapes(&packing));
    fill_long_tree(&packing, TREE_LONG, &packer->long_ones);
    fill_long_tree(&packing, TREE_ENDLESS, &packer->endless);
    return packing.budget.status;
}
