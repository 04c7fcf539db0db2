#include "query/ground.h"

#include "overlay/boolean.h"

void shape_list_add(ShapeList *list, const Shape *shape, Budget *budget) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    LIST_PUSH(list, shape, budget);
}

Shape shape_frozen(const Shape *shape, double t, Vec shift) {
    Shape frozen = t > 0 && shape->moves ? shape_from_time(shape, t) : *shape;
    frozen.spin = 0;
    frozen.move = shift;
    if (!vec_equal(shift, vec(0, 0)))
        frozen = shape_from_time(&frozen, 1);
    frozen.moves = false;
    frozen.move = vec(0, 0);
    frozen.scale = max2(frozen.scale, shape->scale);
    return frozen;
}

static int compare_motions(const Shape *a, const Shape *b) {
    const double own[] = {a->move.x, a->move.y, a->spin, a->pivot.x, a->pivot.y};
    const double other[] = {b->move.x, b->move.y, b->spin, b->pivot.x, b->pivot.y};
    int order = 0;
    for (int i = 0; i < (motion_is_linear(a) ? 3 : 5) && order == 0; i++)
        order = compare_numbers(own[i], other[i]);
    return order;
}

bool shapes_move_alike(const Shape *a, const Shape *b) {
    return compare_motions(a, b) == 0;
}

/* By motion, and the endless ones last. */
static int compare_parts(const void *first, const void *second) {
    const Shape *a = *(const Shape *const *)first, *b = *(const Shape *const *)second;
    int order = compare_motions(a, b);
    return order ? order : shape_is_endless(a) - shape_is_endless(b);
}

static void add_as_it_is(Ground *ground, const Shape *shape, Budget *budget) {
    LIST_PUSH(&ground->shapes, ((GroundShape){.shape = *shape}), budget);
}

static void add_union(Ground *ground, const UnionParts *parts, Budget *budget) {
    OverlayFault fault;
    Outline *outline = overlay_union(parts, budget, &fault);
    ground->has_merged = true;
    if (!outline)
        return;
    const Shape *first = parts->shapes[0];
    Shape merged = shape_of_outline(outline);
    merged.moves = first->moves;
    merged.move = first->move;
    merged.spin = first->spin;
    merged.pivot = first->pivot;
    merged.scale = COLLIDE_MIN_SCALE; /* that of the parts, whatever the window has made of them */
    for (size_t i = 0; i < parts->count; i++)
        merged.scale = max2(merged.scale, parts->shapes[i]->scale);
    LIST_PUSH(&ground->shapes, ((GroundShape){.shape = merged, .is_merged = true}), budget);
    if (!budget_ok(budget))
        shape_release(&merged);
}

/* Rays and lines are cut to the window. Without one they stay as they are. */
static void add_alike(Ground *ground, const Shape **shapes, size_t count, Aabb reach, Budget *budget) {
    Aabb window = aabb_swept(reach, vec_neg(shapes[0]->move));
    double size = vec_max_abs(aabb_size(window)), scale = max2(aabb_max_abs(window), shapes[0]->scale);
    bool has_window = size < INFINITY && motion_is_linear(shapes[0]);
    size_t bounded = count;
    while (bounded > 0 && shape_is_endless(shapes[bounded - 1]))
        bounded--;
    for (; !has_window && count > bounded; count--)
        add_as_it_is(ground, shapes[count - 1], budget);
    if (count == 1)
        add_as_it_is(ground, shapes[--count], budget);
    if (count == 0)
        return;

    for (size_t i = 0; i < count; i++)
        scale = max2(scale, shapes[i]->scale);
    window = aabb_grow(window, size / 16 + 2 * MARGIN_BANDS * COLLIDE_BAND * scale);
    LIST(Shape, 2) segments;
    LIST_INIT(&segments);
    ShapeList parts;
    LIST_INIT(&parts);
    for (size_t i = bounded; i < count; i++)
        LIST_PUSH(&segments, shape_clipped(shapes[i], aabb_centre(window), vec_length(aabb_size(window))),
                  budget);
    for (size_t i = 0; i < bounded + segments.count; i++)
        shape_list_add(&parts, i < bounded ? shapes[i] : &segments.items[i - bounded], budget);
    if (budget_ok(budget))
        add_union(ground,
                  &(UnionParts){.shapes = parts.items, .count = count, .window = has_window ? &window : NULL},
                  budget);
    LIST_FREE(&parts);
    LIST_FREE(&segments);
}

static void add_parts(Ground *ground, ShapeList *parts, Aabb reach, Budget *budget) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    LIST_SORT(parts, compare_parts);
    for (size_t first = 0, end = 0; first < parts->count && budget_ok(budget); first = end) {
        while (end < parts->count && shapes_move_alike(parts->items[first], parts->items[end]))
            end++;
        add_alike(ground, parts->items + first, end - first, reach, budget);
    }
}

void ground_open(Ground *ground, ShapeList *parts, Aabb reach, Budget *budget) {
    LIST_INIT(&ground->shapes);
    ground->has_merged = false;
    add_parts(ground, parts, reach, budget);
}

void ground_add_one_way(Ground *ground, ShapeList *parts, Aabb reach, Budget *budget) {
    size_t first = ground->shapes.count;
    add_parts(ground, parts, reach, budget);
    for (size_t i = first; i < ground->shapes.count; i++)
        ground->shapes.items[i].barrier = BARRIER_FLOORS;
}

void ground_admit_overlap(Ground *ground) {
    for (GroundShape *at = ground->shapes.items; at < ground->shapes.items + ground->shapes.count; at++) {
        at->barrier = at->barrier == BARRIER_WHOLE ? BARRIER_FACES : at->barrier;
        at->shape.spin = 0;
    }
}

void ground_close(Ground *ground) {
    for (size_t i = 0; i < ground->shapes.count; i++)
        if (ground->shapes.items[i].is_merged)
            shape_release(&ground->shapes.items[i].shape);
    LIST_FREE(&ground->shapes);
}
