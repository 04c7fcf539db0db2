#include "scene/scene_terrain.h"

#include "pair/dispatch.h"
#include "scene/join.h"

typedef struct Gathering {
    const SceneTerrain *terrain;
    Gather which;
    ShapeList *shapes;
} Gathering;

static int compare_positions(const void *a, const void *b) {
    return compare_numbers((double)((const Meeting *)a)->position, (double)((const Meeting *)b)->position);
}

static bool is_always_gathered(const SceneTerrain *terrain, const Shape *shape, size_t position) {
    return shapes_move_alike(shape, terrain->base.obstacle) &&
           bsearch(&(Meeting){.position = position}, terrain->met->items, terrain->met->count,
                   sizeof(Meeting), compare_positions);
}

static bool add_batch(void *context, const Batch *batch) {
    const Gathering *gathering = context;
    const SceneTerrain *terrain = gathering->terrain;
    for (size_t i = 0; i < batch->count; i++) {
        TreeEntry leaf = tree_leaf(batch->a, batch->items[i].a);
        bool is_there = gathering->which == GATHER_WAY &&
                        is_always_gathered(terrain, entry_shape(leaf), entry_position(leaf));
        if (!is_there && search_accepts(terrain->search, leaf))
            shape_list_add(gathering->shapes, entry_shape(leaf), terrain->base.budget);
    }
    return budget_ok(terrain->base.budget);
}

static void gather_from_scene(const Terrain *base, Aabb box, Gather which, ShapeList *shapes) {
    const SceneTerrain *terrain = (const SceneTerrain *)base;
    for (size_t i = 0; which == GATHER_WAY && i < terrain->met->count; i++)
        if (shapes_move_alike(terrain->met->items[i].shape, base->obstacle))
            shape_list_add(shapes, terrain->met->items[i].shape, base->budget);
    Gathering gathering = {terrain, which, shapes};
    Join join = {.take = add_batch, .context = &gathering};
    join_lone(&join, terrain->scene, terrain->search, base->mover, box, slabs_of_aabb(box));
}

SceneTerrain scene_terrain(const Scene *scene, const collide_search *search, const Shape *mover,
                           const Shape *obstacle, Meetings *met, Budget *budget) {
    if (met->count > 1)
        LIST_SORT(met, compare_positions);
    return (SceneTerrain){
        {mover, obstacle, gather_from_scene, pair_answer_within, budget}, scene, search, met};
}
