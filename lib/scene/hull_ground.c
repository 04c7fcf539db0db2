#include "scene/hull_ground.h"

#include "pair/route.h"
#include "scene/approach.h"
#include "scene/envelope.h"
#include "scene/scene_terrain.h"
#include "shape/edges_in_box.h"

/* A sharp convex polygon with more corners is taken as its edges, of which only a few are near. */
#define MOST_HULL_CORNERS 8

typedef struct HullGathering {
    Approach approach;
    HullGround *ground;
} HullGathering;

static GroundHull *add_hull(HullGround *ground, TreeEntry leaf, Aabb bounds) {
    if (ground->count == MAX_GROUND_HULLS) {
        hull_ground_decline(ground);
        ground->count--;
    }
    GroundHull *hull = &ground->hulls[ground->count++];
    hull->shape = entry_shape(leaf);
    hull->position = entry_position(leaf);
    hull->offsets = aabb_difference(bounds, ground->slider.mover->bounds);
    hull->is_one_way = is_one_way(ground->search, leaf);
    hull->is_edge = hull->is_solid_edge = false;
    hull->difference.edges = NULL;
    ground->slider.has_one_way |= hull->is_one_way;
    return hull;
}

/* Anchors and seals lie within a solid, where a solid mover never comes. */
static void add_edges(HullGround *ground, TreeEntry leaf, Aabb box) {
    const Shape *shape = entry_shape(leaf);
    const Outline *outline = shape->as.poly.outline;
    EdgesInBox edges;
    if (!edges_in_box(shape, aabb_swept(box, vec_neg(shape->move)), &edges) ||
        (outline->has_solid && ground->solid_count == MAX_GROUND_SOLIDS)) {
        hull_ground_decline(ground);
        return;
    }
    if (outline->has_solid && !is_one_way(ground->search, leaf))
        ground->solids[ground->solid_count++] = shape;
    for (const uint32_t *edge = edges.items; edge < edges.items + edges.count; edge++) {
        ChainKind kind = outline_kind(outline, *edge);
        if (kind == CHAIN_SEAL || outline_is_anchor(outline, *edge))
            continue;
        if (kind == CHAIN_SPIKE || outline_arc(outline, *edge) || outline_is_point(outline, *edge))
            hull_ground_decline(ground);
        Vec from = posed_point(&edges.posed, *edge), to = posed_point(&edges.posed, *edge + 1);
        GroundHull *hull = add_hull(ground, leaf, aabb_of(from, to));
        hull->is_edge = true;
        hull->is_solid_edge = kind == CHAIN_SOLID;
        hull->from = from;
        hull->to = to;
        hull->heading = vec_turn(outline->directions[*edge], edges.posed.pose.turn);
    }
}

static void add_shape(HullGround *ground, TreeEntry leaf, Aabb box) {
    Slider *slider = &ground->slider;
    const Shape *shape = entry_shape(leaf);
    slider->band = max2(slider->band, pair_band(shape, slider->mover));
    if (!vec_equal(shape->move, vec(0, 0))) {
        slider->is_uniform = false;
        slider->fastest = max2(slider->fastest, vec_length(shape->move));
    }
    bool is_whole =
        is_hull(shape) && (shape->form != FORM_CONVEX || shape->as.poly.count <= MOST_HULL_CORNERS);
    if (!motion_is_linear(shape) || !(is_whole || shape_has_poly(shape)) ||
        (!slider->is_uniform && !ground->search->query.character))
        hull_ground_decline(ground);
    else if (is_whole)
        add_hull(ground, leaf, shape->bounds);
    else
        add_edges(ground, leaf, box);
}

static void add_near(void *context, TreeEntry leaf, double earliest) {
    (void)earliest;
    HullGathering *gathering = context;
    add_shape(gathering->ground, leaf, gathering->approach.box);
    gathering->approach.limit = budget_ok(gathering->ground->slider.budget) ? 0 : -1;
}

/* Nothing beyond a hull that the mover clearly enters is needed. */
static void add_on_way(void *context, TreeEntry leaf, double earliest) {
    (void)earliest;
    HullGathering *gathering = context;
    HullGround *ground = gathering->ground;
    Approach *approach = &gathering->approach;
    size_t first = ground->count;
    add_shape(ground, leaf, aabb_swept(approach->box, vec_scale(approach->velocity, approach->limit)));
    double margin = DISTINCT_BANDS * ground->slider.band;
    for (size_t i = first; i < ground->count && budget_ok(ground->slider.budget); i++) {
        const Difference *difference = hull_ground_difference(ground, &ground->hulls[i]);
        approach->limit =
            min2(approach->limit, difference_entry(difference, vec(0, 0), approach->velocity, margin));
    }
    approach->limit = budget_ok(ground->slider.budget) ? approach->limit : -1;
}

static void run_gathering(HullGathering *gathering, Aabb known) {
    HullGround *ground = gathering->ground;
    gathering->approach.search = ground->search;
    gathering->approach.context = gathering;
    ground->known = known;
    ground->count = ground->edge_count = ground->solid_count = ground->touch_count = 0;
    ground->touched_time = NAN;
    if (budget_ok(ground->slider.budget))
        approach_scene(&gathering->approach, ground->scene);
    ground->sinking = (ground->is_strict ? TIE_SHARE : APART_BEYOND_BANDS) * ground->slider.band;
}

void hull_ground_gather(HullGround *ground, Aabb offsets) {
    const Shape *mover = ground->slider.mover;
    Aabb box = aabb_sum(mover->bounds, offsets);
    box = aabb_grow(box, 2 * envelope_margin(mover));
    run_gathering(&(HullGathering){{box, slabs_of_aabb(box), slabs_of_aabb(box), .visit = add_near}, ground},
                  offsets);
}

void hull_ground_open(HullGround *ground, const Scene *scene, const Shape *mover,
                      const collide_search *search, Budget *budget) {
    ground->slider.mover = mover;
    ground->slider.budget = budget;
    ground->slider.band = COLLIDE_BAND * mover->scale;
    ground->scene = scene;
    ground->search = search;
    core_ring_of_shape(&ground->mover, mover, -1);
}

void hull_ground_gather_way(HullGround *ground) {
    const Shape *mover = ground->slider.mover;
    Aabb box = aabb_grow(mover->bounds, 2 * envelope_margin(mover));
    Approach approach = {
        box,        slabs_of_aabb(box), slabs_of_aabb(aabb_swept(box, mover->move)), .velocity = mover->move,
        .limit = 1, .visit = add_on_way};
    run_gathering(&(HullGathering){approach, ground},
                  aabb_grow(aabb_of(vec(0, 0), mover->move), envelope_margin(mover)));
}

void hull_ground_extend(HullGround *ground, Aabb offsets) {
    if (!aabb_holds(ground->known, offsets)) {
        Aabb both = aabb_union(ground->known, offsets);
        hull_ground_gather(ground, aabb_grow(both, vec_max_abs(aabb_size(both)) / 8));
    }
}

static void ring_of(const GroundHull *hull, CoreRing *ring) {
    if (hull->is_edge)
        core_ring_of_span(ring, hull->from, hull->to, hull->heading);
    else
        core_ring_of_shape(ring, hull->shape, 1);
}

double ground_hull_gap(const GroundHull *hull, Vec point) {
    static const CoreRing origin = {.count = 0};
    CoreRing ring;
    ring_of(hull, &ring);
    DifferenceEdge edges[KERNEL_MAX_CORNERS + 4];
    Difference grown = {.edges = edges};
    difference_init(&grown, &ring, &origin);
    return difference_contact(&grown, point).gap;
}

const Difference *hull_ground_difference(HullGround *ground, GroundHull *hull) {
    if (hull->difference.edges)
        return &hull->difference;
    CoreRing ring;
    ring_of(hull, &ring);
    if (ground->edge_count + difference_room(&ring, &ground->mover) > MAX_GROUND_EDGES) {
        hull_ground_decline(ground);
        ground->edge_count = 0;
    }
    hull->difference.edges = ground->edges + ground->edge_count;
    difference_init(&hull->difference, &ring, &ground->mover);
    ground->edge_count += hull->difference.count;
    return &hull->difference;
}

/* Moves a contact that is at a sharp vertex to the edge which starts there. */
static bool take_corner(const Difference *difference, DifferenceContact *contact, double band) {
    double length = difference->edges[contact->edge].length;
    if (difference->radius > 0 || contact->gap < -CLEAR_BANDS * band ||
        min2(contact->along, length - contact->along) > SAME_PLACE_BANDS * band)
        return false;
    if (contact->along > length / 2)
        contact->edge = (contact->edge + 1) % difference->count;
    contact->along = 0;
    contact->normal = vec_right(difference->edges[contact->edge].direction);
    return true;
}

void hull_ground_touch(HullGround *ground, Vec offset, double time) {
    time = ground->slider.is_uniform ? 0 : time;
    if (time == ground->touched_time && vec_equal(offset, ground->touched))
        return;
    hull_ground_extend(ground, (Aabb){offset, offset});
    double band = ground->slider.band;
    ground->touched = offset;
    ground->touched_time = time;
    ground->touch_count = 0;
    for (GroundHull *hull = ground->hulls; hull < ground->hulls + ground->count; hull++) {
        Vec seen = time == 0 ? offset : vec_step(offset, hull->shape->move, -time);
        if (!aabb_near(hull->offsets, (Aabb){seen, seen}, CLEAR_BANDS * band))
            continue;
        const Difference *difference = hull_ground_difference(ground, hull);
        DifferenceContact contact = difference_contact(difference, seen);
        if (contact.gap > CLEAR_BANDS * band)
            continue;
        if (fabs(contact.gap) > TIE_SHARE * band && contact.gap > -CLEAR_BANDS * band)
            hull_ground_doubt(ground);
        bool is_cornered = take_corner(difference, &contact, band);
        ground->touches[ground->touch_count++] = (HullTouch){hull, contact, seen, is_cornered};
    }
}

static bool rests_outside(const HullGround *ground, const Shape *solid) {
    for (const HullTouch *touch = ground->touches; touch < ground->touches + ground->touch_count; touch++)
        if (touch->hull->shape == solid && touch->hull->is_solid_edge && !touch->is_cornered &&
            vec_equal(touch->contact.normal, vec_right(touch->hull->heading)))
            return true;
    return false;
}

bool hull_ground_holds_mover(HullGround *ground) {
    hull_ground_touch(ground, ground->slider.position, 0);
    for (size_t i = 0; i < ground->solid_count; i++) {
        const Shape *solid = ground->solids[i];
        if (rests_outside(ground, solid))
            continue;
        const CoreRing *ring = &ground->mover;
        Vec sum = ring->corners[0];
        for (size_t k = 1; k < ring->count; k++)
            sum = vec_add(sum, ring->corners[k]);
        Vec inner = vec_step(ground->slider.position, sum, -1 / max2((double)ring->count, 1));
        Shape point = shape_of_capsule(inner, inner, 0);
        collide_result result;
        if (!outline_point_still(solid, &point, 0, ground->slider.band, &result) ||
            result.relation != COLLIDE_APART)
            return true;
    }
    return false;
}
