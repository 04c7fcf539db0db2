/* A counting sort by the cell of a grid that each shape's pivot lies in. */
#include "scene/nearby_order.h"

#include <stdlib.h>

#include "base/extent.h"
#include "base/fatal.h"

enum {
    CELLS_ACROSS = 256,
    SAMPLES = 1024,
};

/* A sample gives the grid, and what lies outside it goes to its edge. */
static collide_rect around_sample(collide_shape *const *shapes, size_t count) {
    extent box = EMPTY_EXTENT;
    for (size_t i = 0; i < count; i += count / SAMPLES + 1)
        extent_add(&box, collide_shape_pivot(shapes[i]));
    return extent_rect(box);
}

static unsigned step_of(double offset, double length) {
    return offset <= 0        ? 0
           : offset >= length ? CELLS_ACROSS - 1
                              : (unsigned)(offset / length * (CELLS_ACROSS - 1));
}

uint32_t *nearby_order(collide_shape *const *shapes, size_t count) {
    collide_rect grid = around_sample(shapes, count);
    uint16_t *cells = must_allocate(count, sizeof *cells);
    uint32_t *starts = must_allocate((size_t)CELLS_ACROSS * CELLS_ACROSS + 1, sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        collide_vec at = collide_shape_pivot(shapes[i]);
        cells[i] = (uint16_t)(step_of(at.y - grid.y, grid.h) * CELLS_ACROSS + step_of(at.x - grid.x, grid.w));
        starts[cells[i] + 1]++;
    }
    for (size_t cell = 1; cell < (size_t)CELLS_ACROSS * CELLS_ACROSS; cell++)
        starts[cell] += starts[cell - 1];
    uint32_t *order = must_allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[starts[cells[i]]++] = (uint32_t)i;
    free(cells);
    free(starts);
    return order;
}
