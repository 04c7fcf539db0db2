/* A quadtree over the box. A cell that lies inside one shape needs no other; any other cell is quartered,
 * until few shapes reach into it. */
#include "query/cover.h"

/* So few shapes are merged sooner than they are sorted out: in all, and in a cell. */
#define LEAST_HEAP 32
#define LEAST_IN_CELL 4

/* So are shapes whose boxes lie less than this deep on average. */
#define LEAST_LAYERS 4

/* Once a cell is this share of its smallest shape, it is quartered only while that parts their outlines. */
#define SMALL_CELL_SHARE (1.0 / 16)
#define MAX_LEVELS 24

typedef struct CoverShape {
    const Shape *shape;
    bool is_needed;
} CoverShape;

typedef struct Cover {
    LIST(CoverShape, 1) shapes;
    LIST(size_t, 1) stack; /* the shapes that reach into each open cell */
    PairQuery *answer;
    Budget *budget;
} Cover;

/* From a point to the shape, and negative inside. It is 0 where that would take a search. */
static double signed_distance(const Cover *cover, const Shape *shape, const Shape *point) {
    collide_result result = {.fields = 0};
    if (shape_has_capsule(shape) || shape->form == FORM_AABB || shape->form == FORM_OBB ||
        shape->form == FORM_CONVEX || shape->form == FORM_ELLIPSE)
        cover->answer(shape, point, COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_DISTANCE, cover->budget, &result);
    if (result.fields & COLLIDE_FIELD_DEPTH)
        return -result.depth;
    return result.fields & COLLIDE_FIELD_DISTANCE ? result.distance : 0;
}

/* Pushes those of the parent's shapes that reach into the cell, and gives the size of the smallest. That is
 * INFINITY once one holds the cell. */
static double enter_cell(Cover *cover, Aabb cell, size_t first, size_t end) {
    Shape centre = shape_of_capsule(aabb_centre(cell), aabb_centre(cell), 0);
    double radius = vec_length(aabb_size(cell)) / 2, smallest = INFINITY;
    for (size_t i = first; i < end && budget_spend(cover->budget, 1); i++) {
        size_t index = cover->stack.items[i];
        CoverShape *at = &cover->shapes.items[index];
        double margin = MARGIN_BANDS * pair_band(at->shape, &centre);
        if (!aabb_near(at->shape->bounds, cell, margin))
            continue;
        double distance = signed_distance(cover, at->shape, &centre);
        if (distance < -radius - margin) {
            at->is_needed = true;
            cover->stack.count = end;
            return INFINITY;
        }
        if (distance <= radius + margin) {
            LIST_PUSH(&cover->stack, index, cover->budget);
            smallest = min2(smallest, vec_max_abs(aabb_size(at->shape->bounds)));
        }
    }
    return smallest;
}

static void cover_cell(Cover *cover, Aabb cell, size_t first, int level) {
    size_t end = cover->stack.count, undecided = 0;
    double smallest = enter_cell(cover, cell, first, end);
    for (size_t i = end; i < cover->stack.count; i++)
        undecided += !cover->shapes.items[cover->stack.items[i]].is_needed;
    bool is_leaf = undecided == 0 || cover->stack.count - end <= LEAST_IN_CELL || level == MAX_LEVELS ||
                   (cover->stack.count - end == end - first &&
                    vec_max_abs(aabb_size(cell)) < SMALL_CELL_SHARE * smallest);
    for (size_t i = end; is_leaf && i < cover->stack.count; i++)
        cover->shapes.items[cover->stack.items[i]].is_needed = true;
    for (int corner = 0; !is_leaf && corner < 4; corner++)
        cover_cell(cover, aabb_of(aabb_centre(cell), aabb_corner(cell, corner)), end, level + 1);
    cover->stack.count = end;
}

/* Tiles, which only abut, have nothing buried. */
static bool is_heap(const ShapeList *shapes, Aabb box) {
    if (shapes->count < LEAST_HEAP || aabb_max_abs(box) == INFINITY)
        return false;
    double layers = 0;
    for (size_t i = 0; i < shapes->count; i++) {
        Aabb bounds = shapes->items[i]->bounds;
        Vec within = vec_sub(aabb_clamp(box, bounds.max), aabb_clamp(box, bounds.min));
        layers += within.x / aabb_size(box).x * (within.y / aabb_size(box).y);
    }
    return layers >= LEAST_LAYERS;
}

void cover_thin_out(ShapeList *shapes, Aabb box, PairQuery *answer, Budget *budget) {
    if (!is_heap(shapes, box))
        return;
    Cover cover = {.answer = answer, .budget = budget};
    LIST_INIT(&cover.shapes);
    LIST_INIT(&cover.stack);
    for (size_t i = 0; i < shapes->count; i++) {
        LIST_PUSH(&cover.shapes, ((CoverShape){shapes->items[i], false}), budget);
        LIST_PUSH(&cover.stack, i, budget);
    }
    cover_cell(&cover, box, 0, 0);
    shapes->count = 0;
    for (size_t i = 0; i < cover.shapes.count; i++)
        if (cover.shapes.items[i].is_needed)
            shapes->items[shapes->count++] = cover.shapes.items[i].shape;
    LIST_FREE(&cover.stack);
    LIST_FREE(&cover.shapes);
}
