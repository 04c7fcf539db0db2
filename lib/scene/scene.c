#include "scene/scene.h"

#include "scene/curve_order.h"
#include "scene/reach.h"
#include "scene/strip_order.h"

#include <stdlib.h>

enum {
    NEIGHBOURHOOD = 32, /* shapes in a row on the curve */
    SLENDERNESS = 4,    /* the least length of a long shape, in widths */
};

typedef struct LongList {
    LongItem *items;
    size_t count, capacity;
} LongList;

typedef struct Builder {
    const collide_scene_spec *spec;
    Scene *scene;
    Ranked *finite;
    size_t finite_count;
    LongList long_ones, endless;
} Builder;

static uint32_t group_of(const Builder *builder, uint32_t position) {
    return builder->spec->groups ? builder->spec->groups[position] : 0;
}

static bool add_long(const Builder *builder, LongList *list, uint32_t position, Strip strip) {
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 16;
        LongItem *items =
            capacity <= SIZE_MAX / sizeof *items ? realloc(list->items, capacity * sizeof *items) : NULL;
        if (!items)
            return false;
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = (LongItem){strip, 0, position, group_of(builder, position)};
    return true;
}

/* Sets the endless shapes aside and puts the others in order. Until it is filled, the compact tree lends its
 * memory to the sort: touching fresh pages would cost as much as the sort itself. */
static collide_status order_finite(Builder *builder) {
    const collide_scene_spec *spec = builder->spec;
    Vec *centres = (Vec *)builder->scene->trees[TREE_COMPACT].levels[0].boxes;
    Ranked *spare = (Ranked *)(centres + spec->count);
    for (uint32_t i = 0; i < spec->count; i++) {
        const Shape *shape = spec->shapes[i];
        if (!shape)
            return COLLIDE_INVALID;
        if (i + NEIGHBOURHOOD < spec->count)
            prefetch(spec->shapes[i + NEIGHBOURHOOD]);
        if (!shape_is_endless(shape)) {
            centres[i] = box_centre(reach_box(shape));
            builder->finite[builder->finite_count++].position = i;
        } else if (!add_long(builder, &builder->endless, i, reach_strip(shape))) {
            return COLLIDE_NO_MEMORY;
        }
    }
    order_along_curve(builder->finite, spare, builder->finite_count, centres, spec->groups);
    return COLLIDE_OK;
}

/* A slender shape is harmless among the compact ones while it is shorter than its neighbourhood is wide. */
static bool place_neighbourhood(Builder *builder, const Ranked *items, size_t count) {
    collide_shape *const *shapes = builder->spec->shapes;
    Box boxes[NEIGHBOURHOOD], centres = box_empty();
    for (size_t i = 0; i < count; i++) {
        boxes[i] = reach_box(shapes[items[i].position]);
        centres = box_with(centres, box_centre(boxes[i]));
    }
    double spread = vec_max_abs(box_size(centres));
    for (size_t i = 0; i < count; i++) {
        uint32_t position = items[i].position;
        if (vec_max_abs(box_size(boxes[i])) > spread) {
            Strip strip = reach_strip(shapes[position]);
            if (interval_length(strip.along) > SLENDERNESS * interval_length(strip.across)) {
                if (!add_long(builder, &builder->long_ones, position, strip))
                    return false;
                continue;
            }
        }
        tree_append(&builder->scene->trees[TREE_COMPACT], shapes[position], position,
                    group_of(builder, position), boxes[i], NULL);
    }
    return true;
}

/* The shapes are now read in no order that the processor could guess: fetch each pointer two rounds ahead,
 * and its shape one round ahead. */
static void prefetch_neighbourhoods(const Builder *builder, size_t first) {
    collide_shape *const *shapes = builder->spec->shapes;
    size_t next = first + NEIGHBOURHOOD;
    for (size_t i = next; i < next + NEIGHBOURHOOD && i + NEIGHBOURHOOD < builder->finite_count; i++) {
        prefetch(&shapes[builder->finite[i + NEIGHBOURHOOD].position]);
        const Shape *shape = shapes[builder->finite[i].position];
        prefetch(shape);
        prefetch(&shape->bounds.max.y);
    }
}

static bool fill_long_tree(const Builder *builder, TreeKind kind, const LongList *list) {
    Tree *tree = &builder->scene->trees[kind];
    if (!tree_reserve(tree, list->count, true, builder->spec->groups != NULL))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        const LongItem *item = &list->items[i];
        const Shape *shape = builder->spec->shapes[item->position];
        tree_append(tree, shape, item->position, item->group, reach_box(shape), &item->strip);
    }
    tree_finish(tree);
    return true;
}

static collide_status fill_trees(Builder *builder) {
    const collide_scene_spec *spec = builder->spec;
    Tree *compact = &builder->scene->trees[TREE_COMPACT];
    if (!tree_reserve(compact, spec->count, false, spec->groups != NULL))
        return COLLIDE_NO_MEMORY;
    builder->finite = malloc(spec->count * sizeof *builder->finite);
    collide_status status = builder->finite ? order_finite(builder) : COLLIDE_NO_MEMORY;
    if (status != COLLIDE_OK)
        return status;
    for (size_t first = 0; first < builder->finite_count; first += NEIGHBOURHOOD) {
        size_t left = builder->finite_count - first;
        prefetch_neighbourhoods(builder, first);
        if (!place_neighbourhood(builder, builder->finite + first,
                                 left < NEIGHBOURHOOD ? left : NEIGHBOURHOOD))
            return COLLIDE_NO_MEMORY;
    }
    tree_finish(compact);
    order_by_splitting(builder->long_ones.items, builder->long_ones.count);
    order_by_direction(builder->endless.items, builder->endless.count);
    bool filled = fill_long_tree(builder, TREE_LONG, &builder->long_ones) &&
                  fill_long_tree(builder, TREE_ENDLESS, &builder->endless);
    return filled ? COLLIDE_OK : COLLIDE_NO_MEMORY;
}

collide_status collide_scene_new(const collide_scene_spec *spec, collide_scene **scene) {
    if (!scene)
        return COLLIDE_INVALID;
    *scene = NULL;
    if (!spec || (!spec->shapes && spec->count > 0))
        return COLLIDE_INVALID;
    if (spec->count > COLLIDE_MAX_SHAPES)
        return COLLIDE_LIMIT;
    Builder builder = {.spec = spec, .scene = calloc(1, sizeof(Scene))};
    if (!builder.scene)
        return COLLIDE_NO_MEMORY;
    collide_status status = spec->count > 0 ? fill_trees(&builder) : COLLIDE_OK;
    free(builder.finite);
    free(builder.long_ones.items);
    free(builder.endless.items);
    if (status == COLLIDE_OK)
        *scene = builder.scene;
    else
        collide_scene_free(builder.scene);
    return status;
}

void collide_scene_free(collide_scene *scene) {
    if (!scene)
        return;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        tree_free(&scene->trees[kind]);
    free(scene);
}
