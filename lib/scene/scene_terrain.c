#include "scene/scene_terrain.h"

#include "pair/dispatch.h"
#include "scene/join.h"
#include "shape/edges_in_box.h"

/* This many times further from the origin than it is large, as on a map, a place's last decimals come near
 * the band. A union then welds vertices, which shifts whole edges. */
#define FAR_RATIO 4096

/* A weld shifts an edge, and so the place where the next neighbour crosses it. That fades within a few rings
 * of neighbours, of which no more are taken once there are many. */
#define MAX_RINGS 4
#define MOST_NEIGHBOURS 64

typedef LIST(size_t, 32) Positions;

typedef struct Gathering {
    const SceneTerrain *terrain;
    bool of_one_way;
    bool may_repeat; /* a position may be there twice */
    Positions positions;
} Gathering;

static const Shape *shape_at(const SceneTerrain *terrain, size_t position) {
    return terrain->scene->roster.shapes[position];
}

static bool add_batch(void *context, const Batch *batch) {
    Gathering *gathering = context;
    const SceneTerrain *terrain = gathering->terrain;
    for (size_t i = 0; i < batch->count; i++) {
        TreeEntry leaf = tree_leaf(batch->a, batch->items[i].a);
        if (is_one_way(terrain->search, leaf) == gathering->of_one_way &&
            search_accepts(terrain->search, leaf))
            LIST_PUSH(&gathering->positions, entry_position(leaf), terrain->base.budget);
    }
    return budget_ok(terrain->base.budget);
}

static void gathering_open(Gathering *gathering, const SceneTerrain *terrain, bool of_one_way) {
    gathering->terrain = terrain;
    gathering->of_one_way = of_one_way;
    gathering->may_repeat = false;
    LIST_INIT(&gathering->positions);
}

static void add_near(Gathering *gathering, Aabb box) {
    const SceneTerrain *terrain = gathering->terrain;
    Join join = {.take = add_batch, .context = gathering};
    join_lone(&join, terrain->scene, terrain->search, terrain->base.mover, box, NULL);
}

/* A box around the edges of a shape that meet another box. */
static Aabb around_edges(const Shape *shape, Aabb box) {
    EdgesInBox edges;
    if (!shape_has_poly(shape))
        return shape_is_endless(shape) ? box : shape->bounds;
    edges_in_box(shape, box, &edges);
    for (size_t i = 0; i < edges.count; i++)
        box = aabb_union(box, posed_edge_aabb(&edges.posed, edges.items[i]));
    return box;
}

/* Takes in the shapes that the edges in the box may be welded to, so that they come out as in the whole. */
static Aabb add_neighbours(Gathering *gathering, Aabb box) {
    Aabb wider = box;
    for (size_t i = 0; i < gathering->positions.count; i++) {
        const Shape *shape = shape_at(gathering->terrain, gathering->positions.items[i]);
        wider =
            aabb_union(wider, aabb_grow(around_edges(shape, box), PROBE_BANDS * COLLIDE_BAND * shape->scale));
    }
    add_near(gathering, wider);
    return wider;
}

static int compare_positions(const void *a, const void *b) {
    return compare_numbers((double)*(const size_t *)a, (double)*(const size_t *)b);
}

/* Far out they come in the order of the scene, which decides where a union welds. */
static Aabb gathering_close(Gathering *gathering, Aabb box, ShapeList *shapes) {
    Positions *positions = &gathering->positions;
    bool is_far = positions->count > 0 && aabb_max_abs(box) > FAR_RATIO * vec_max_abs(aabb_size(box));
    for (size_t ring = 0; is_far && ring < MAX_RINGS && (ring == 0 || positions->count < MOST_NEIGHBOURS);
         ring++)
        box = add_neighbours(gathering, box);
    if (is_far || gathering->may_repeat)
        LIST_SORT(positions, compare_positions);
    for (size_t i = 0; i < positions->count; i++)
        if (i == 0 || positions->items[i] != positions->items[i - 1])
            shape_list_add(shapes, shape_at(gathering->terrain, positions->items[i]),
                           gathering->terrain->base.budget);
    LIST_FREE(positions);
    return box;
}

static Aabb gather_from_scene(const Terrain *base, Aabb box, Gather which, ShapeList *shapes) {
    const SceneTerrain *terrain = (const SceneTerrain *)base;
    Gathering gathering;
    gathering_open(&gathering, terrain, which == GATHER_ONE_WAY);
    for (size_t i = 0; which == GATHER_WAY && i < terrain->met->count; i++)
        if (shapes_move_alike(terrain->met->items[i].shape, base->obstacle))
            LIST_PUSH(&gathering.positions, terrain->met->items[i].position, base->budget);
    gathering.may_repeat = gathering.positions.count > 0;
    add_near(&gathering, box);
    return gathering_close(&gathering, box, shapes);
}

Aabb scene_terrain_gather_met(const SceneTerrain *terrain, Aabb way, ShapeList *shapes) {
    Gathering gathering;
    gathering_open(&gathering, terrain, false);
    for (size_t i = 0; i < terrain->met->count; i++)
        LIST_PUSH(&gathering.positions, terrain->met->items[i].position, terrain->base.budget);
    return gathering_close(&gathering, way, shapes);
}

/* From a shape to a place, if the mover touches that shape. Otherwise INFINITY. */
static double distance_if_touched(const SceneTerrain *terrain, const Shape *shape, const Shape *mover,
                                  Vec place) {
    Shape point = shape_of_capsule(place, place, 0), wide = *mover;
    wide.scale = PROBE_BANDS * pair_scale(shape, mover);
    collide_result result = {.relation = COLLIDE_APART};
    pair_answer(shape, &wide, 0, terrain->base.budget, &result);
    if (result.relation == COLLIDE_APART)
        return INFINITY;
    pair_answer(shape, &point, COLLIDE_FIELD_DISTANCE, terrain->base.budget, &result);
    return result.fields & COLLIDE_FIELD_DISTANCE ? result.distance : 0;
}

size_t scene_terrain_name(const SceneTerrain *terrain, const Character *character, const Footing *footing) {
    Shape mover = shape_frozen(terrain->base.mover, 0, footing->position);
    Vec place = vec_add(character_place_on(character, footing->face.ends), footing->position);
    Aabb box = aabb_grow(mover.bounds, MARGIN_BANDS * COLLIDE_BAND * mover.scale);
    Gathering gathering;
    gathering_open(&gathering, terrain, false);
    add_near(&gathering, box);
    gathering.of_one_way = true;
    if (terrain->base.character->one_way)
        add_near(&gathering, box);
    size_t named = COLLIDE_NO_SHAPE;
    double least = INFINITY;
    for (const size_t *at = gathering.positions.items;
         at < gathering.positions.items + gathering.positions.count; at++) {
        const Shape *shape = shape_at(terrain, *at);
        if (motion_is_linear(shape) &&
            (footing->face.turning > 0 || !vec_equal(shape->move, footing->face.drift)))
            continue;
        Shape now = shape_frozen(shape, footing->time, vec(0, 0));
        double distance = distance_if_touched(terrain, &now, &mover, place),
               tie = PROBE_BANDS * pair_band(shape, &mover);
        if (distance < INFINITY && (distance < least - tie || (distance <= least + tie && *at < named))) {
            named = *at;
            least = distance;
        }
    }
    LIST_FREE(&gathering.positions);
    if (named == COLLIDE_NO_SHAPE)
        budget_fail(terrain->base.budget, COLLIDE_INTERNAL);
    return named;
}

SceneTerrain scene_terrain(const Scene *scene, const collide_search *search, const Shape *mover,
                           const Shape *obstacle, const Meetings *met, Budget *budget) {
    return (SceneTerrain){{mover, obstacle, gather_from_scene, pair_answer, budget, search->query.character},
                          scene,
                          search,
                          met};
}
