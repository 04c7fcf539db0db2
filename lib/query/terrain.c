#include "query/terrain.h"

#include "query/character.h"
#include "query/cover.h"
#include "query/face_entry.h"
#include "query/point_exit.h"

/* Rays and lines cannot always be merged, and a push out of one may then end in another. */
#define MAX_PUSHES 8

Aabb terrain_reach(const Terrain *terrain, Aabb offsets) {
    const Shape *mover = terrain->mover;
    if (shape_is_endless(mover) || aabb_max_abs(offsets) == INFINITY)
        return aabb_everywhere();
    Aabb box = aabb_sum(mover->bounds, offsets);
    return aabb_grow(box, CLEAR_BANDS * COLLIDE_BAND * max2(mover->scale, aabb_max_abs(box)));
}

Aabb terrain_gather(const Terrain *terrain, Aabb box, Gather which, ShapeList *shapes) {
    shapes->count = 0;
    if (terrain->gather)
        box = terrain->gather(terrain, box, which, shapes);
    else if ((which == GATHER_ONE_WAY) == (terrain->character && terrain->character->one_way))
        shape_list_add(shapes, terrain->obstacle, terrain->budget);
    budget_spend(terrain->budget, (int64_t)shapes->count);
    return box;
}

/* The mover at an offset, and the shapes at a time. */
typedef struct Snapshot {
    double t;
    Vec offset;
    bool of_all;
} Snapshot;

/* The ground of a snapshot, as the mover sees it from its own place. It must stay in place. */
typedef struct FrozenGround {
    LIST(Shape, 4) shapes;
    Ground ground;
    Shape mover;
} FrozenGround;

/* It uses up `near`. */
static void frozen_open(FrozenGround *frozen, const Terrain *terrain, Snapshot snapshot, ShapeList *near,
                        Aabb reach) {
    LIST_INIT(&frozen->shapes);
    for (size_t i = 0; i < near->count; i++)
        if (snapshot.of_all || shapes_move_alike(near->items[i], terrain->obstacle))
            LIST_PUSH(&frozen->shapes, shape_frozen(near->items[i], snapshot.t, vec_neg(snapshot.offset)),
                      terrain->budget);
    for (near->count = 0; near->count < frozen->shapes.count; near->count++)
        near->items[near->count] = &frozen->shapes.items[near->count];
    reach = aabb_shift(reach, vec_neg(snapshot.offset));
    cover_thin_out(near, reach, terrain->answer, terrain->budget);
    ground_open(&frozen->ground, near, reach, terrain->budget);
    frozen->mover = shape_frozen(terrain->mover, 0, vec(0, 0));
}

static void frozen_close(FrozenGround *frozen) {
    ground_close(&frozen->ground);
    LIST_FREE(&frozen->shapes);
}

/* Against the union of some shapes, or the deepest of them if they make several. */
static void answer_snapshot(const Terrain *terrain, Snapshot snapshot, ShapeList *near, Aabb reach,
                            collide_fields wanted, collide_result *result) {
    FrozenGround frozen;
    frozen_open(&frozen, terrain, snapshot, near, reach);
    const Ground *ground = &frozen.ground;
    *result = (collide_result){.relation = COLLIDE_APART, .scale = frozen.mover.scale};
    for (size_t i = 0; i < ground->shapes.count && budget_ok(terrain->budget); i++) {
        collide_result own = {.fields = 0};
        terrain->answer(&ground->shapes.items[i].shape, &frozen.mover, wanted, terrain->budget, &own);
        bool is_deeper = own.fields & result->fields & COLLIDE_FIELD_DEPTH && own.depth > result->depth;
        if (budget_ok(terrain->budget) && (own.relation > result->relation || is_deeper)) {
            collide_result_free(result);
            *result = own;
        } else {
            collide_result_free(&own);
        }
    }
    frozen_close(&frozen);
}

/* A way out that is shorter than the reach is one out of everything. Only iou needs the whole. */
static void overlap_at(const Terrain *terrain, Snapshot snapshot, collide_fields wanted,
                       collide_result *result) {
    const Shape *mover = terrain->mover;
    collide_fields asked = wanted | (wanted & WAY_OUT_FIELDS ? COLLIDE_FIELD_DEPTH : 0);
    double radius = wanted & COLLIDE_FIELD_IOU
                        ? INFINITY
                        : max2(vec_max_abs(aabb_size(mover->bounds)) / 64,
                               LEAST_CLIP_RATIO * pair_scale(mover, terrain->obstacle));
    ShapeList near;
    LIST_INIT(&near);
    result->fields = 0;
    for (size_t known = 0;;) {
        Aabb reach = terrain_reach(terrain, aabb_grow(aabb_of(snapshot.offset, snapshot.offset), radius));
        reach = terrain_gather(terrain, reach, GATHER_NEAR, &near);
        if (known == 1 && near.count == 1) /* a lone shape was answered whole */
            break;
        known = near.count;
        collide_result_free(result);
        answer_snapshot(terrain, snapshot, &near, reach, asked, result);
        if (!budget_ok(terrain->budget) || !(result->fields & COLLIDE_FIELD_DEPTH) || result->depth < radius)
            break;
        radius = max2(2 * radius, 1.5 * result->depth);
    }
    LIST_FREE(&near);
    result->fields &= wanted;
}

void terrain_overlap(const Terrain *terrain, bool of_all, collide_fields wanted, collide_result *result) {
    collide_fields still = wanted & ~(collide_fields)(COLLIDE_FIELD_START | COLLIDE_FIELD_T);
    if (terrain->mover->form == FORM_POINT &&
        !(still & ~(collide_fields)(COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH)) &&
        (!still || point_exit(terrain, of_all, result)))
        result->fields = still;
    else
        overlap_at(terrain, (Snapshot){.of_all = of_all}, wanted, result);
}

/* Rounding may have sunk a character into a one-way floor, so against those it starts a little higher. */
static double free_share(const Terrain *terrain, Snapshot snapshot, Gather which, Vec way) {
    Aabb offsets = aabb_shift(aabb_of(way_back(terrain->mover, way), way), snapshot.offset);
    ShapeList near;
    LIST_INIT(&near);
    Aabb reach = terrain_gather(terrain, terrain_reach(terrain, offsets), which, &near);
    FrozenGround frozen;
    frozen_open(&frozen, terrain, snapshot, &near, reach);
    Slider slider = slider_on(&frozen.ground, &frozen.mover, vec(0, 0), vec(0, 0), terrain->budget);
    if (which == GATHER_ONE_WAY) {
        Character character = character_of(terrain->character, terrain->mover);
        way = height_of(&character, way) < -character.slack ? way
                                                            : vec_scale(character.floors.up, character.slack);
        slider.floors = character.floors;
        slider.position = vec_scale(character.floors.up, character.slack);
        for (size_t i = 0; i < frozen.ground.shapes.count; i++)
            frozen.ground.shapes.items[i].barrier = BARRIER_FLOORS;
    }
    double share = way_out_share(&slider, vec_sub(way, slider.position));
    frozen_close(&frozen);
    LIST_FREE(&near);
    return share;
}

WayOut terrain_push_out(const Terrain *terrain, double t, Vec *offset) {
    for (int push = 0; push < MAX_PUSHES && budget_ok(terrain->budget); push++) {
        collide_result result;
        Snapshot snapshot = {t, *offset, true};
        overlap_at(terrain, snapshot, COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_NORMAL, &result);
        if (result.relation != COLLIDE_OVERLAP)
            return WAY_FREE;
        if (!(result.fields & COLLIDE_FIELD_DEPTH))
            break;
        Vec way = vec_scale(result.normal, result.depth);
        double share = shape_is_endless(terrain->mover) ? 1 : free_share(terrain, snapshot, GATHER_NEAR, way);
        if (terrain->character && terrain->character->one_way)
            share = min2(share, free_share(terrain, snapshot, GATHER_ONE_WAY, way));
        *offset = vec_step(*offset, way, share);
        if (!shape_is_endless(terrain->mover))
            return share < 1 ? WAY_BLOCKED : WAY_FREE;
    }
    return WAY_NONE;
}
