/* The ground near a mover: shapes that move alike are merged into one union, so that it has no seams. */
#ifndef COLLIDE_QUERY_GROUND_H
#define COLLIDE_QUERY_GROUND_H

#include "math/list.h"
#include "shape/shape.h"

typedef LIST(const Shape *, 16) ShapeList;

/* How a shape stops a mover. */
typedef enum Barrier {
    BARRIER_WHOLE,  /* at any overlap */
    BARRIER_FACES,  /* the mover is stuck in it, and is only kept from going further in through a face */
    BARRIER_FLOORS, /* it is one-way: the mover is only kept from going in through a floor */
} Barrier;

typedef struct GroundShape {
    Shape shape;
    Barrier barrier;
    bool is_merged; /* it owns its outline, and may be wrong beyond the mover's reach */
} GroundShape;

/* It must stay in place. */
typedef struct Ground {
    LIST(GroundShape, 2) shapes;
    bool has_merged;
} Ground;

void shape_list_add(ShapeList *list, const Shape *shape, Budget *budget);

/* The shape as it stands at time t, shifted and held still. It keeps its scale, and borrows its outline. */
Shape shape_frozen(const Shape *shape, double t, Vec shift);

bool shapes_move_alike(const Shape *a, const Shape *b);

/* `reach` holds the mover for as long as it matters; unless it is infinite, only that much of a large outline
 * is merged. The parts are reordered, and must outlive the ground. Close it even if the budget fails. */
void ground_open(Ground *ground, ShapeList *parts, Aabb reach, Budget *budget);

/* Adds one-way shapes, which are merged only with each other. */
void ground_add_one_way(Ground *ground, ShapeList *parts, Aabb reach, Budget *budget);

/* Makes it the ground of a mover that is stuck in it. What spins is held at its first angle. */
void ground_admit_overlap(Ground *ground);

void ground_close(Ground *ground);

#endif
