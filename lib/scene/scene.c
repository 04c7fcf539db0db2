#include "scene/scene.h"

#include "math/hilbert_order.h"
#include "math/list.h"
#include "math/memory.h"
#include "scene/reach.h"
#include "scene/slab_order.h"
#include "spec/reserved.h"

#include <stdlib.h>

enum {
    NEIGHBOURHOOD = 32, /* shapes in a row on the curve */
    LOOK_AHEAD = 2 * NEIGHBOURHOOD,
    SLENDERNESS = 4, /* the least length of a long shape, in widths */
};

typedef LIST(LongItem, 8) LongList;

typedef struct SceneBuilder {
    const collide_scene_spec *spec;
    Scene *scene;
    Aabb *boxes; /* by position */
    Ranked *finite;
    size_t finite_count;
    LongList long_ones, endless;
    Budget budget;
} SceneBuilder;

static uint32_t group_of(const SceneBuilder *builder, Tag tag) {
    return builder->spec->groups ? builder->spec->groups[tag_position(tag)] : 0;
}

static void add_long(SceneBuilder *builder, LongList *list, Tag tag, Slabs slabs) {
    LongItem item = {slabs, 0, tag, group_of(builder, tag)};
    LIST_PUSH(list, item, &builder->budget);
}

/* The one pass over the shapes themselves. Returns the box around the centres of the finite ones. */
static Aabb read_shapes(SceneBuilder *builder) {
    const collide_scene_spec *spec = builder->spec;
    Aabb centres = aabb_empty();
    for (uint32_t i = 0; i < spec->count; i++) {
        const Shape *shape = builder->scene->shapes[i] = spec->shapes[i];
        if (!shape) {
            budget_fail(&builder->budget, COLLIDE_INVALID);
            break;
        }
        if (i + LOOK_AHEAD < spec->count)
            PREFETCH_HEAD(spec->shapes[i + LOOK_AHEAD]);
        Aabb box = builder->boxes[i] = reach_aabb(shape);
        if (shape_is_endless(shape)) {
            add_long(builder, &builder->endless, tag_of(shape, i), reach_slabs(shape));
        } else if (!shape_is_empty(shape)) {
            centres = aabb_with(centres, aabb_centre(box));
            builder->finite[builder->finite_count++] = (Ranked){0, tag_of(shape, i)};
        }
    }
    return centres;
}

static bool set_aside_if_slender(SceneBuilder *builder, Tag tag) {
    Slabs slabs = reach_slabs(builder->scene->shapes[tag_position(tag)]);
    bool is_slender = interval_length(slabs.along) > SLENDERNESS * interval_length(slabs.across);
    if (is_slender)
        add_long(builder, &builder->long_ones, tag, slabs);
    return is_slender;
}

/* A slender shape is harmless among the compact ones while it is shorter than its neighbourhood is wide. */
static void place_neighbourhood(SceneBuilder *builder, size_t first, size_t end) {
    const Ranked *items = builder->finite;
    Aabb centres = aabb_empty();
    for (size_t i = first; i < end; i++)
        centres = aabb_with(centres, aabb_centre(builder->boxes[tag_position(items[i].tag)]));
    double spread = vec_max_abs(aabb_size(centres));
    for (size_t i = first; i < end; i++) {
        if (i + LOOK_AHEAD < builder->finite_count)
            PREFETCH(&builder->boxes[tag_position(items[i + LOOK_AHEAD].tag)]);
        Tag tag = items[i].tag;
        Aabb box = builder->boxes[tag_position(tag)];
        if (vec_max_abs(aabb_size(box)) <= spread || !set_aside_if_slender(builder, tag))
            tree_append(&builder->scene->trees[TREE_COMPACT], tag, group_of(builder, tag), box, NULL);
    }
}

static SceneTree *reserve(SceneBuilder *builder, TreeKind kind, size_t count) {
    SceneTree *tree = &builder->scene->trees[kind];
    if (budget_ok(&builder->budget) && !tree_reserve(tree, builder->scene->shapes, count,
                                                     kind != TREE_COMPACT, builder->spec->groups != NULL))
        budget_fail(&builder->budget, COLLIDE_NO_MEMORY);
    return budget_ok(&builder->budget) ? tree : NULL;
}

/* Until it is filled, the tree lends its memory to the sort, which then touches no fresh pages of its own. */
static void fill_compact_tree(SceneBuilder *builder, Aabb centres) {
    size_t count = builder->finite_count;
    SceneTree *tree = reserve(builder, TREE_COMPACT, count);
    if (!tree || count == 0)
        return;
    HilbertInput input = {builder->boxes, builder->spec->groups, centres, (Ranked *)tree->levels[0].blocks};
    order_by_hilbert(builder->finite, count, &input);
    for (size_t first = 0; first < count; first += NEIGHBOURHOOD)
        place_neighbourhood(builder, first, first + NEIGHBOURHOOD < count ? first + NEIGHBOURHOOD : count);
    tree_finish(tree);
}

static void fill_long_tree(SceneBuilder *builder, TreeKind kind, LongList *list) {
    SceneTree *tree = reserve(builder, kind, list->count);
    if (!tree)
        return;
    (kind == TREE_LONG ? order_by_splitting : order_by_direction)(list->items, list->count);
    for (const LongItem *item = list->items; item < list->items + list->count; item++)
        tree_append(tree, item->tag, item->group, builder->boxes[tag_position(item->tag)], &item->slabs);
    tree_finish(tree);
}

static collide_status build(const collide_scene_spec *spec, Scene *scene) {
    SceneBuilder builder = {.spec = spec, .scene = scene, .budget = budget_start()};
    LIST_INIT(&builder.long_ones);
    LIST_INIT(&builder.endless);
    scene->shapes = allocate_array(spec->count, sizeof(const Shape *));
    char *box_memory = allocate_array(spec->count + 1, sizeof(Aabb));
    builder.finite = allocate_array(spec->count, sizeof *builder.finite);
    if (scene->shapes && box_memory && builder.finite) {
        builder.boxes =
            (Aabb *)(box_memory + padding_after(box_memory, sizeof(Aabb))); /* each in one cache line */
        fill_compact_tree(&builder, read_shapes(&builder));
        fill_long_tree(&builder, TREE_LONG, &builder.long_ones);
        fill_long_tree(&builder, TREE_ENDLESS, &builder.endless);
        for (TreeKind kind = 0; kind < TREE_COUNT && spec->team_columns > 0; kind++)
            if (budget_ok(&builder.budget) &&
                !tree_add_teams(&scene->trees[kind], spec->teams, (size_t)spec->team_columns))
                budget_fail(&builder.budget, COLLIDE_NO_MEMORY);
    } else {
        budget_fail(&builder.budget, COLLIDE_NO_MEMORY);
    }
    free(box_memory);
    free(builder.finite);
    LIST_FREE(&builder.long_ones);
    LIST_FREE(&builder.endless);
    return builder.budget.status;
}

collide_status collide_scene_new(const collide_scene_spec *spec, collide_scene **scene) {
    if (!scene)
        return COLLIDE_INVALID;
    *scene = NULL;
    if (!spec || !reserved_is_clear(spec->reserved) ||
        (spec->count > 0 && (!spec->shapes || (!spec->teams && spec->team_columns > 0))))
        return COLLIDE_INVALID;
    if (spec->count > COLLIDE_MAX_SHAPES || spec->team_columns > COLLIDE_MAX_TEAM_COLUMNS)
        return COLLIDE_LIMIT;
    Scene *built = calloc(1, sizeof *built);
    if (!built)
        return COLLIDE_NO_MEMORY;
    collide_status status = spec->count > 0 ? build(spec, built) : COLLIDE_OK;
    if (status == COLLIDE_OK)
        *scene = built;
    else
        collide_scene_free(built);
    return status;
}

void collide_scene_free(collide_scene *scene) {
    if (!scene)
        return;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        tree_free(&scene->trees[kind]);
    free((void *)scene->shapes);
    free(scene);
}
