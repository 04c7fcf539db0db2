/* Chipmunk's pair test, on shapes that are already placed in the world. */
#include "bench/bench.h"
#include "bench/peers.h"

#include <chipmunk/chipmunk.h>

typedef struct placed {
    cpShape *shape;
    cpBB box;
} placed;

struct chipmunk_pairs {
    size_t count;
    cpBody *world;
    placed *a, *b;
};

static placed place(cpBody *world, const body *source) {
    cpVect corners[BODY_MAX_CORNERS] = {{0, 0}};
    for (int i = 0; i < source->count; i++)
        corners[i] = cpv(source->corners[i].x, source->corners[i].y);
    cpShape *shape = NULL;
    if (source->count == 1)
        shape = cpCircleShapeNew(world, source->radius, corners[0]);
    else if (source->count == 2)
        shape = cpSegmentShapeNew(world, corners[0], corners[1], source->radius);
    else
        shape = cpPolyShapeNewRaw(world, source->count, corners, 0);
    return (placed){shape, cpShapeUpdate(shape, cpTransformIdentity)};
}

chipmunk_pairs *chipmunk_new(const body_pair *pairs, size_t count) {
    chipmunk_pairs *made = allocate(1, sizeof *made);
    made->count = count;
    made->world = cpBodyNewStatic();
    made->a = allocate(count, sizeof *made->a);
    made->b = allocate(count, sizeof *made->b);
    for (size_t i = 0; i < count; i++) {
        made->a[i] = place(made->world, &pairs[i].a);
        made->b[i] = place(made->world, &pairs[i].b);
    }
    return made;
}

/* The sign of `distance` depends on the order of the shapes. */
void chipmunk_answer(const chipmunk_pairs *pairs, tour order, answer *answers) {
    for (size_t step = 0; step < order.length; step++) {
        size_t i = order.pairs[step];
        answers[i].hit = false;
        if (order.boxes_first && !cpBBIntersects(pairs->a[i].box, pairs->b[i].box))
            continue;
        cpContactPointSet set = cpShapesCollide(pairs->a[i].shape, pairs->b[i].shape);
        if (set.count > 0)
            answers[i] =
                (answer){true,
                         cpfmax(cpfabs(set.points[0].distance), cpfabs(set.points[set.count - 1].distance)),
                         {set.normal.x, set.normal.y},
                         {set.points[0].pointA.x, set.points[0].pointA.y}};
    }
}

void chipmunk_free(chipmunk_pairs *pairs) {
    for (size_t i = 0; i < pairs->count; i++) {
        cpShapeFree(pairs->a[i].shape);
        cpShapeFree(pairs->b[i].shape);
    }
    cpBodyFree(pairs->world);
    free(pairs->a);
    free(pairs->b);
    free(pairs);
}
