/* Ends are entered in a spatial hash, and each takes the joint of the nearest one before it. */
#include "cut/steps.h"

/* In tolerances. A curve drawn as a run of tiny lines must not shrink to one joint. */
#define JOINT_RADIUS 4

typedef struct Grid {
    CutLine *lines;
    size_t *slots, mask; /* each holds an end's number plus one, or 0 */
    double tolerance;
    Budget *budget;
} Grid;

static uint64_t cell_of(const Grid *grid, double coordinate) {
    return (uint64_t)(int64_t)fmin(fmax(floor(coordinate / grid->tolerance), -1e18), 1e18);
}

static size_t slot_of(const Grid *grid, uint64_t column, uint64_t row, uint32_t group) {
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = ((column * golden ^ row) * golden ^ group) * golden;
    return (size_t)((hash ^ hash >> 32) * golden >> 32) & grid->mask;
}

static void enter_end(const Grid *grid, size_t end) {
    CutLine *line = &grid->lines[end / 2];
    Vec point = point_of_end(grid->lines, end);
    uint64_t column = cell_of(grid, point.x), row = cell_of(grid, point.y);
    size_t joint = end, *own_slot = NULL;
    double nearest = INFINITY;
    for (unsigned cell = 0; cell < 9; cell++) {
        size_t at = slot_of(grid, column + cell % 3 - 1, row + cell / 3 - 1, line->group);
        for (; grid->slots[at] && budget_spend(grid->budget, 1); at = (at + 1) & grid->mask) {
            size_t other = grid->slots[at] - 1;
            double gap = vec_distance(point, point_of_end(grid->lines, other));
            if (grid->lines[other / 2].group == line->group && gap <= grid->tolerance && gap < nearest) {
                nearest = gap;
                joint = grid->lines[other / 2].joints[other % 2];
            }
        }
        own_slot = cell == 4 ? &grid->slots[at] : own_slot;
    }
    bool is_near = nearest == 0 ||
                   vec_distance(point, point_of_end(grid->lines, joint)) <= JOINT_RADIUS * grid->tolerance;
    line->joints[end % 2] = is_near ? joint : end;
    if (nearest > 0)
        *own_slot = end + 1;
}

void find_joints(CutLine *lines, size_t count, double tolerance, Budget *budget) {
    size_t size = 8;
    while (size < 4 * count)
        size *= 2;
    Grid grid = {lines, calloc(size, sizeof(size_t)), size - 1, tolerance, budget};
    if (!grid.slots) {
        budget_fail(budget, COLLIDE_NO_MEMORY);
        return;
    }
    for (size_t end = 0; end < 2 * count && budget_ok(budget); end++) {
        const CutLine *line = &lines[end / 2];
        if (line->commands[line->count - 1].verb == COLLIDE_CLOSE)
            lines[end / 2].joints[end % 2] = end - end % 2;
        else
            enter_end(&grid, end);
    }
    free(grid.slots);
}
