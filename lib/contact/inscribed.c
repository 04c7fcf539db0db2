/* The signed distance of a point comes from the nearest edge, found by branch and bound in the BVH. Only
 * "inside" has to be certain: a point that is wrongly taken as outside just gets a smaller disc. */
#include "contact/inscribed.h"

typedef struct NearestSearch {
    PosedOutline posed; /* in no pose: the point is taken into its frame */
    Vec point;
    double band;
    Vec nearest; /* from the point */
    double distance;
    uint32_t edge;       /* that it lies on */
    double horizon;      /* the square of a distance beyond which no edge can tie */
    double inner, outer; /* to the nearest edge that has the point on its solid side, and on another side */
    int64_t steps;
} NearestSearch;

/* An edge that points straight at the point says nothing: the next edge at that corner does. */
static void try_place(NearestSearch *search, Vec offset, Vec tangent, bool bounds_solid) {
    if (vec_dot(offset, offset) > search->horizon)
        return;
    double distance = vec_length(offset);
    if (distance < search->distance) {
        search->nearest = offset;
        search->distance = distance;
        search->horizon = (distance + search->band) * (distance + search->band);
    }
    double height = vec_cross(offset, tangent), doubt = CONTACT_ANGLE * distance + search->band;
    if (!bounds_solid || height < -doubt)
        search->outer = min2(search->outer, distance);
    else if (height > 4 * doubt)
        search->inner = min2(search->inner, distance);
}

/* Square to the pseudonormal, which tells the side of a point that is nearest to the corner. Its two edges
 * would disagree at a sharp one. */
static Vec corner_tangent(const PosedOutline *posed, uint32_t edge, int end) {
    Vec own = posed_tangent(posed, edge, end);
    Vec both = vec_add(own, posed_tangent(posed, outline_neighbour(posed->outline, edge, end), !end));
    return !posed->outline->arcs && vec_max_abs(both) > CONTACT_ANGLE ? vec_unit(both) : own;
}

static void try_edge(NearestSearch *search, uint32_t index) {
    const Outline *outline = search->posed.outline;
    ChainKind kind = outline_kind(outline, index);
    if (kind == CHAIN_SEAL) /* it lies within the solid */
        return;
    bool bounds_solid = kind == CHAIN_SOLID;
    const Arc *arc = outline_arc(outline, index);
    if (!arc) {
        Vec direction = outline->directions[index], start = vec_sub(outline->points[index], search->point);
        double length = vec_dot(vec_sub(outline->points[index + 1], outline->points[index]), direction),
               along = clamp(-vec_dot(start, direction), 0, length);
        Vec offset = vec_step(start, direction, along);
        if (vec_dot(offset, offset) > search->horizon)
            return;
        bool is_at_corner = bounds_solid && (along == 0 || along == length);
        try_place(search, offset, is_at_corner ? corner_tangent(&search->posed, index, along > 0) : direction,
                  bounds_solid);
        return;
    }
    Track edge = track_of_arc(arc, vec(0, 0));
    double gap = aabb_distance(track_aabb(&edge), (Aabb){search->point, search->point});
    if (gap * gap > search->horizon)
        return;
    Track offsets = track_mapped(&edge, vec_neg(search->point), 1);
    Sample feet[MAX_SCAN_CUTS];
    int count = track_feet(&offsets, NEGLIGIBLE_SHARE * search->band, feet);
    for (int i = 0; i < count; i++)
        try_place(search, feet[i].point, feet[i].tangent, bounds_solid);
    search->steps += CURVE_STEPS;
}

static void try_node(NearestSearch *search, uint32_t index) {
    const Outline *outline = search->posed.outline;
    const BvhNode *node = &outline->nodes[index];
    search->steps += 1 + node->count / 2;
    for (uint32_t i = 0; i < node->count; i++) {
        double before = search->distance;
        try_edge(search, outline->order[node->first + i]);
        search->edge = search->distance < before ? outline->order[node->first + i] : search->edge;
    }
    if (node->count > 0)
        return;
    double gaps[2] = {obb_squared_distance(outline->nodes[node->first].obb, search->point),
                      obb_squared_distance(outline->nodes[node->first + 1].obb, search->point)};
    for (uint32_t i = 0, child = gaps[1] < gaps[0]; i < 2; i++, child = !child)
        if (gaps[child] <= search->horizon)
            try_node(search, node->first + child);
}

/* The nearest edge tells the side, unless one that ties with it disagrees, as at a sharp corner. */
static bool is_inside(NearestSearch *search) {
    if (search->inner > search->distance + 0.5 * search->band)
        return false;
    return search->outer > search->distance + search->band ||
           posed_winding(&search->posed, search->point, SIDE_A, &search->steps) > 0;
}

static NearestSearch search_from(const DistanceTree *tree, Vec point) {
    NearestSearch search = {.posed = posed_identity(tree->posed->outline),
                            .point = pose_undo(tree->posed->pose, point),
                            .band = tree->band};
    search.distance = search.horizon = search.inner = search.outer = INFINITY;
    try_node(&search, 0);
    return search;
}

uint32_t nearest_edge(const DistanceTree *tree, Vec point) {
    NearestSearch search = search_from(tree, point);
    budget_spend(tree->budget, search.steps);
    return search.edge;
}

Circle inscribed_disc(const DistanceTree *tree, Vec point) {
    NearestSearch search = search_from(tree, point);
    Circle disc = is_inside(&search)
                      ? (Circle){point, search.distance}
                      : (Circle){vec_add(point, vec_turn(search.nearest, tree->posed->pose.turn)), 0};
    budget_spend(tree->budget, search.steps);
    return disc;
}

static DistanceCell cell_at(const DistanceTree *tree, Vec centre, double half) {
    Circle disc = inscribed_disc(tree, centre);
    return (DistanceCell){centre, half, disc.radius - vec_distance(centre, disc.centre), disc, 0};
}

void distance_tree_open(DistanceTree *tree, const PosedOutline *posed, double band, Budget *budget) {
    tree->band = band;
    tree->posed = posed;
    tree->budget = budget;
    LIST_INIT(&tree->cells);
    Obb obb = posed_obb(posed, 0);
    double half = max2(obb_reach(&obb, vec(1, 0)), obb_reach(&obb, vec(0, 1)));
    LIST_PUSH(&tree->cells, cell_at(tree, obb.centre, half), budget);
}

void distance_tree_close(DistanceTree *tree) {
    LIST_FREE(&tree->cells);
}

uint32_t distance_tree_divide(DistanceTree *tree, uint32_t cell) {
    if (tree->cells.items[cell].first != 0)
        return tree->cells.items[cell].first;
    DistanceCell parent = tree->cells.items[cell];
    uint32_t first = (uint32_t)tree->cells.count;
    double half = 0.5 * parent.half;
    for (int i = 0; i < 4; i++) {
        Vec centre = vec_add(parent.centre, vec(i % 2 ? half : -half, i / 2 ? half : -half));
        DistanceCell child = cell_at(tree, centre, half);
        double reach = vec_distance(child.disc.centre, parent.disc.centre) + child.disc.radius;
        if (reach <= parent.disc.radius + tree->band) /* so all the cells of a circle name the circle */
            child.disc = parent.disc;
        LIST_PUSH(&tree->cells, child, tree->budget);
    }
    return tree->cells.items[cell].first = budget_ok(tree->budget) ? first : 0;
}
