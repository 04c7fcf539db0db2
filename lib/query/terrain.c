#include "query/terrain.h"

#include "query/slide.h"

/* Rays and lines cannot always be merged, and a push out of one may then end in another. */
#define MAX_PUSHES 8

static const Aabb everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};

/* Around the mover at each of these offsets. */
static Aabb reach_at(const Shape *mover, Aabb offsets) {
    if (shape_is_endless(mover) || aabb_max_abs(offsets) == INFINITY)
        return everywhere;
    Aabb box = {vec_add(mover->bounds.min, offsets.min), vec_add(mover->bounds.max, offsets.max)};
    return aabb_grow(box, CLEAR_BANDS * COLLIDE_BAND * max2(mover->scale, aabb_max_abs(box)));
}

static void gather(const Terrain *terrain, Aabb box, ShapeList *shapes) {
    shapes->count = 0;
    if (terrain->gather)
        terrain->gather(terrain, box, shapes);
    else
        shape_list_add(shapes, terrain->obstacle, terrain->budget);
    budget_spend(terrain->budget, (int64_t)shapes->count);
}

/* The mover at an offset, and the shapes at a time. */
typedef struct Snapshot {
    double t;
    Vec offset;
    bool of_all;
} Snapshot;

/* Against the union of some shapes, or the deepest of them if they make several. */
static void answer_snapshot(const Terrain *terrain, Snapshot snapshot, ShapeList *near, Aabb reach,
                            collide_fields wanted, collide_result *result) {
    LIST(Shape, 4) frozen;
    LIST_INIT(&frozen);
    for (size_t i = 0; i < near->count; i++)
        if (snapshot.of_all || shapes_move_alike(near->items[i], terrain->obstacle))
            LIST_PUSH(&frozen, shape_frozen(near->items[i], snapshot.t, vec_neg(snapshot.offset)),
                      terrain->budget);
    for (near->count = 0; near->count < frozen.count; near->count++)
        near->items[near->count] = &frozen.items[near->count];
    Ground ground;
    ground_open(&ground, near, aabb_shift(reach, vec_neg(snapshot.offset)), terrain->budget);
    Shape mover = shape_frozen(terrain->mover, 0, vec(0, 0));
    *result = (collide_result){.relation = COLLIDE_APART, .scale = mover.scale};
    for (size_t i = 0; i < ground.shapes.count && budget_ok(terrain->budget); i++) {
        collide_result own = {.fields = 0};
        terrain->answer(&ground.shapes.items[i].shape, &mover, wanted, terrain->budget, &own);
        bool is_deeper = own.fields & result->fields & COLLIDE_FIELD_DEPTH && own.depth > result->depth;
        if (budget_ok(terrain->budget) && (own.relation > result->relation || is_deeper)) {
            collide_result_free(result);
            *result = own;
        } else {
            collide_result_free(&own);
        }
    }
    ground_close(&ground);
    LIST_FREE(&frozen);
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
        Aabb reach = reach_at(mover, aabb_grow(aabb_of(snapshot.offset, snapshot.offset), radius));
        gather(terrain, reach, &near);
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
    overlap_at(terrain, (Snapshot){.of_all = of_all}, wanted, result);
}

/* Takes the mover out of every shape at a time. False if there is no way out. */
static bool push_out(const Terrain *terrain, double t, Vec *offset) {
    for (int push = 0; push < MAX_PUSHES && budget_ok(terrain->budget); push++) {
        collide_result result;
        overlap_at(terrain, (Snapshot){t, *offset, true}, COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_NORMAL,
                   &result);
        if (result.relation != COLLIDE_OVERLAP)
            return true;
        if (!(result.fields & COLLIDE_FIELD_DEPTH))
            return false;
        *offset = vec_step(*offset, result.normal, result.depth);
        if (!shape_is_endless(terrain->mover))
            return true;
    }
    return false;
}

static bool aabb_holds(Aabb outer, Aabb inner) {
    return vec_equal(aabb_clamp(outer, inner.min), inner.min) &&
           vec_equal(aabb_clamp(outer, inner.max), inner.max);
}

/* The offsets at which the ground is known, about the first stop. */
typedef struct SlideReach {
    Aabb known, stop;
    double radius, margin;
    double left; /* sliding only shortens the rest of the move, so it goes no further unless it is pushed */
} SlideReach;

/* It follows the way that the mover took, which along a floor is far less than the square about it. A fast
 * mover mostly ends near its first stop, so the reach grows only fourfold at a time. */
static void widen_reach(SlideReach *reach, Aabb stops) {
    if (!aabb_holds(aabb_grow(reach->stop, reach->radius), stops))
        reach->radius =
            reach->radius < reach->left ? min2(reach->left, 4 * reach->radius) : 4 * reach->radius;
    Aabb limit = aabb_grow(reach->stop, reach->radius),
         wanted = aabb_grow(aabb_union(reach->known, stops), reach->margin);
    reach->known = aabb_of(aabb_clamp(limit, wanted.min), aabb_clamp(limit, wanted.max));
    reach->margin *= 2;
}

static bool all_move_like(const ShapeList *shapes, const Shape *obstacle) {
    for (size_t i = 0; i < shapes->count; i++)
        if (!motion_is_linear(shapes->items[i]) || !shapes_move_alike(shapes->items[i], obstacle))
            return false;
    return true;
}

/* False if the ground had to be uniform, and is not. */
static bool slide_within_reach(const Terrain *terrain, double t, bool needs_uniform, Slide *slide) {
    const Shape *mover = terrain->mover;
    Vec wish = vec_sub(mover->move, slide->frame), stop = vec_step(slide->start, wish, t);
    double band = pair_band(mover, terrain->obstacle), size = vec_max_abs(aabb_size(mover->bounds));
    SlideReach reach = {.stop = aabb_of(stop, stop),
                        .left = vec_length(wish) * (1 - t) + MARGIN_BANDS * band};
    reach.radius = min2(reach.left, max2(reach.left / 256, size));
    reach.margin = min2(reach.radius, max2(size, MARGIN_BANDS * band));
    reach.known = aabb_grow(reach.stop, reach.margin);
    ShapeList near;
    LIST_INIT(&near);
    bool applies = true;
    for (size_t exact = SIZE_MAX; budget_ok(terrain->budget); widen_reach(&reach, slide->stops)) {
        gather(terrain, reach_at(mover, aabb_swept(reach.known, slide->frame)), &near);
        applies = !needs_uniform || all_move_like(&near, terrain->obstacle);
        if (applies && near.count != exact) {
            Ground ground;
            Aabb way = reach_at(mover, aabb_swept(aabb_with(reach.known, slide->start), slide->frame));
            (shape_is_solid(mover) && mover->form != FORM_AREAL ? ground_open : ground_open_joined)(
                &ground, &near, way, terrain->budget);
            if (slide->normals)
                slide->normals->count = 0;
            slide_over(&ground, mover, slide, terrain->budget);
            exact = ground.has_merged ? SIZE_MAX : near.count;
            ground_close(&ground);
        }
        if (!applies || aabb_holds(reach.known, slide->stops) || shape_is_endless(mover) ||
            (!terrain->gather && exact == 1))
            break;
    }
    LIST_FREE(&near);
    return applies;
}

static void travel(const Terrain *terrain, double t, collide_fields wanted, collide_result *result) {
    Normals normals;
    LIST_INIT(&normals);
    Slide slide = {.frame = terrain->obstacle->move, .keeps_side = true, .normals = &normals};
    Vec end = terrain->mover->move;
    bool has_way = result->start != COLLIDE_OVERLAP || push_out(terrain, 0, &slide.start);
    if (has_way && result->relation != COLLIDE_APART) {
        slide_within_reach(terrain, t, false, &slide);
        end = vec_add(slide.end, slide.frame);
        has_way = slide.is_uniform || push_out(terrain, 1, &end);
    }
    if (has_way) {
        result->travel = end;
        result->fields |= wanted & COLLIDE_FIELD_TRAVEL;
        if (wanted & COLLIDE_FIELD_NORMALS)
            give_normals(&normals, terrain->budget, result);
    }
    LIST_FREE(&normals);
}

void terrain_move(const Terrain *terrain, double t, collide_fields wanted, collide_result *result) {
    if (!budget_ok(terrain->budget))
        return;
    if (wanted & COLLIDE_FIELD_SLIDE && result->start != COLLIDE_OVERLAP &&
        result->relation != COLLIDE_APART) {
        Slide slide = {.frame = terrain->obstacle->move};
        if (slide_within_reach(terrain, t, true, &slide)) {
            result->slide = slide.end;
            result->fields |= COLLIDE_FIELD_SLIDE;
        }
    }
    if (wanted & (COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS))
        travel(terrain, t, wanted, result);
}
