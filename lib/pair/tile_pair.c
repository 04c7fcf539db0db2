/* The union of the tiles within a reach of the other shape stands in for the map. An answer that lies within
 * that reach is the map's; otherwise the reach widens. */
#include "pair/tile_pair.h"

#include "overlay/boolean.h"
#include "pair/dispatch.h"
#include "pair/optional.h"
#include "pair/thresholds.h"
#include "query/character.h"
#include "query/ground.h"
#include "query/query.h"
#include "shape/tile_map.h"

enum {
    TILE_STEPS = 2000,                          /* about what it costs to merge one */
    PUSH_FIELDS = WAY_OUT_FIELDS | WALK_FIELDS, /* those that take B out of an overlap first */
};

typedef struct TilePair {
    Side side; /* of the map */
    const TileMap *map;
    const Shape *other;
    Aabb swept; /* all that the other shape covers */
    double margin;

    double reach;
    LIST(Shape, 8) near;
    double next; /* no other tile is nearer than this; INFINITY if there is none */
    size_t far;  /* one of those */
    Budget budget;
} TilePair;

static Aabb swept_bounds(const Shape *shape) {
    if (motion_is_linear(shape))
        return aabb_swept(shape->bounds, shape->move);
    if (shape_is_endless(shape))
        return aabb_everywhere();
    Aabb disc = aabb_grow(aabb_of(shape->pivot, shape->pivot), aabb_reach_from(shape->bounds, shape->pivot));
    return aabb_swept(disc, shape->move);
}

/* No more than the gap to the other shape, and above the reach if that is proved. A kernel spares a slanting
 * ray or move all the tiles in its box. */
static double least_gap(const TilePair *pair, Aabb box) {
    double gap = aabb_distance(box, pair->swept);
    if (gap > pair->reach || pair->reach > COLLIDE_MAX_NUMBER)
        return gap;
    Shape grown;
    shape_set_aabb(&grown, aabb_grow(box, pair->reach + pair->margin));
    collide_result result;
    bool is_clear = pair_closed_form(&grown, pair->other, 0, &result) && result.relation == COLLIDE_APART;
    return is_clear ? pair->reach + pair->margin : gap;
}

static void gather(TilePair *pair, int level, size_t index) {
    double gap = least_gap(pair, tile_map_box(pair->map, level, index));
    if (gap > pair->reach) {
        pair->next = min2(pair->next, gap);
        for (pair->far = index; level > 0; level--)
            pair->far *= TILE_FANOUT;
    } else if (level == 0) {
        LIST_PUSH(&pair->near, tile_map_tile(pair->map, index), &pair->budget);
    } else {
        size_t end = tile_map_children_end(pair->map, level, index);
        for (size_t child = index * TILE_FANOUT; child < end && budget_ok(&pair->budget); child++)
            gather(pair, level - 1, child);
    }
}

static void gather_near(TilePair *pair) {
    pair->near.count = 0;
    pair->next = INFINITY;
    gather(pair, pair->map->top, 0);
}

static collide_status test_with(const TilePair *pair, const Shape *stand_in, const collide_query *query,
                                collide_result *result) {
    return pair->side == SIDE_A ? collide_test(stand_in, pair->other, query, result)
                                : collide_test(pair->other, stand_in, query, result);
}

/* A far tile gives a miss its shape, and keeps what holds all the near ones from holding the map. A solid one
 * makes `area` apply. */
static void add_far_tiles(TilePair *pair, const collide_query *query) {
    const TileMap *map = pair->map;
    if (pair->next == INFINITY)
        return;
    if (pair->near.count == 0 || query->inside || query->fields & COLLIDE_FIELD_CONTAINS)
        LIST_PUSH(&pair->near, tile_map_tile(map, pair->far), &pair->budget);
    if (query->fields & (COLLIDE_FIELD_AREA | COLLIDE_FIELD_SHARE) && shape_is_solid(&map->shape))
        LIST_PUSH(&pair->near, tile_map_tile(map, map->solid_tile), &pair->budget);
}

static collide_status test_near(TilePair *pair, const collide_query *query, collide_result *result) {
    add_far_tiles(pair, query);
    if (pair->near.count == 1 && budget_ok(&pair->budget))
        return test_with(pair, pair->near.items, query, result);
    ShapeList parts;
    LIST_INIT(&parts);
    for (size_t i = 0; i < pair->near.count; i++)
        shape_list_add(&parts, &pair->near.items[i], &pair->budget);
    OverlayFault fault;
    Outline *outline = overlay_union(
        &(UnionParts){.shapes = parts.items, .count = parts.count, .least_scale = pair->map->shape.scale},
        &pair->budget, &fault);
    LIST_FREE(&parts);
    if (!outline)
        return budget_ok(&pair->budget) ? COLLIDE_INTERNAL : pair->budget.status;
    Shape merged = shape_of_outline(outline);
    merged.scale = pair->map->shape.scale;
    collide_status status = test_with(pair, &merged, query, result);
    shape_release(&merged);
    return status;
}

/* What overlaps one tile overlaps the map, so a bare verdict seldom needs a merge. */
static bool overlaps_a_tile(const TilePair *pair, collide_result *result) {
    for (const Shape *tile = pair->near.items; tile < pair->near.items + pair->near.count; tile++)
        if (pair_closed_form(tile, pair->other, 0, result) && result->relation == COLLIDE_OVERLAP)
            return result->hit = true;
    return false;
}

/* With the lengths that tell how far its fields reach. */
static collide_query with_lengths(collide_query query) {
    if (query.fields & PUSH_FIELDS & ~query.optional)
        query.optional &= ~(collide_fields)COLLIDE_FIELD_DEPTH;
    else if (!(query.fields & COLLIDE_FIELD_DEPTH))
        query.optional |= COLLIDE_FIELD_DEPTH;
    if (query.fields & PUSH_FIELDS)
        query.fields |= COLLIDE_FIELD_DEPTH;
    if (query.fields & COLLIDE_FIELD_CLOSEST)
        query.fields |= COLLIDE_FIELD_DISTANCE;
    return query;
}

static double step_reach(const TilePair *pair, const collide_query *query) {
    return query->character ? character_reach(query->character, pair->other) : 0;
}

/* More tiles can only shorten a gap, and only lengthen a way out. A slide is no longer than the move. */
static double reach_needed(const TilePair *pair, const collide_query *query, const collide_result *result) {
    collide_fields has = result->fields;
    if (result->relation == COLLIDE_APART)
        return has & COLLIDE_FIELD_DISTANCE    ? result->distance
               : has & COLLIDE_FIELD_CLEARANCE ? result->clearance
                                               : 0;
    bool slides = has & COLLIDE_FIELD_SLIDE || query->fields & TRAVEL_FIELDS;
    return (has & COLLIDE_FIELD_DEPTH ? result->depth : 0) +
           max2(slides ? vec_length(pair->other->move) : 0, step_reach(pair, query));
}

static double first_reach(const TilePair *pair, const collide_query *query) {
    collide_fields of_whole =
        COLLIDE_FIELD_IOU | COLLIDE_FIELD_MANIFOLD | (pair->side == SIDE_B ? COLLIDE_FIELD_SHARE : 0U);
    if (query->has_min_iou || query->fields & of_whole)
        return INFINITY;
    double threshold =
        max2(query->has_within ? query->within : 0, query->has_min_depth ? query->min_depth : 0);
    return max2(threshold, step_reach(pair, query)) + 2 * pair->margin;
}

/* The optional fields that wait for a merge which their budget does not cover. */
static collide_fields too_dear(const TilePair *pair, const collide_query *query, const collide_result *last) {
    double steps = query->optional_steps ? (double)query->optional_steps : COLLIDE_MAX_STEPS;
    if ((double)pair->near.count * TILE_STEPS <= steps)
        return 0;
    if (!pair->other->moves)
        return optional_to_omit(query, last->relation, 0);
    return optional_to_omit(query, last->fields & COLLIDE_FIELD_DEPTH ? COLLIDE_OVERLAP : COLLIDE_APART,
                            SEARCHES_OF_MOVE);
}

static collide_status test_widening(TilePair *pair, const collide_query *query, collide_result *result) {
    collide_query asked = with_lengths(*query);
    Aabb tile = tile_map_box(pair->map, 0, 0);
    double step = max2(min2(aabb_size(tile).x, aabb_size(tile).y), pair->margin);
    collide_fields omitted = 0;
    collide_status status;
    while ((status = test_near(pair, &asked, result)) == COLLIDE_OK && !omitted) {
        double needed = reach_needed(pair, query, result) + pair->margin;
        if (needed < pair->next)
            break;
        pair->reach = result->relation == COLLIDE_APART ? min2(needed, pair->next + step) : needed + step;
        step *= 2;
        gather_near(pair);
        omitted = too_dear(pair, query, result);
        collide_result_free(result);
        if (omitted) {
            asked.fields = query->fields & ~omitted;
            pair->reach = first_reach(pair, query);
            gather_near(pair);
        }
    }
    if (status != COLLIDE_OK)
        return status;
    if (omitted || result->fields & COLLIDE_FIELD_OMITTED)
        optional_note_omitted(result, (omitted ? omitted : result->omitted) & query->fields);
    result->fields &= query->fields | COLLIDE_FIELD_OMITTED;
    return COLLIDE_OK;
}

collide_status tile_pair_test(const Shape *a, const Shape *b, const collide_query *query,
                              collide_result *result) {
    Side side = a->form == FORM_TILES ? SIDE_A : SIDE_B;
    TilePair pair = {.side = side,
                     .map = (side == SIDE_A ? a : b)->as.tiles.map,
                     .other = side == SIDE_A ? b : a,
                     .margin = MARGIN_BANDS * pair_band(a, b),
                     .budget = budget_start()};
    pair.swept = swept_bounds(pair.other);
    pair.reach = first_reach(&pair, query);
    LIST_INIT(&pair.near);
    gather_near(&pair);
    bool is_bare = !query->fields && query_goes_by_relation(query);
    collide_status status =
        is_bare && overlaps_a_tile(&pair, result) ? COLLIDE_OK : test_widening(&pair, query, result);
    LIST_FREE(&pair.near);
    return status;
}
