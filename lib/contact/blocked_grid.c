#include "contact/blocked_grid.h"
#include "contact/blocked_regions.h"
#include "contact/classify.h"

enum {
    /* A search that nothing prunes takes a few hundred steps for each pair of edges. The grid has no more
     * cells than that many pairs would repay, and painting one earns its share. */
    PAIRS_PER_CELL = 4,
    STEPS_PER_CELL = 200,
    LEAST_HALF = 8,
    MOST_HALF = 256,
    /* Of the crossings at a cell's move, so many are tried for a large region, and at most so many for any.
     */
    GOOD_TRIES = 4,
    MOST_TRIES = 48,
};

typedef struct GridCell {
    uint32_t
        open_before; /* the cells of lower rows and columns that may hold the way out: a summed-area table */
    bool is_blocked;
} GridCell;

/* The table has one more row and column than the grid. */
static GridCell *cell_at(const BlockedGrid *grid, int column, int row) {
    return &grid->cells[row * (2 * grid->half + 1) + column];
}

static double grid_line(const BlockedGrid *grid, int index) {
    return (index - grid->half) * grid->side;
}

static Aabb cell_box(const BlockedGrid *grid, int column, int row) {
    return (Aabb){{grid_line(grid, column), grid_line(grid, row)},
                  {grid_line(grid, column + 1), grid_line(grid, row + 1)}};
}

/* Between a row or a column and no move. */
static int cells_between(const BlockedGrid *grid, int index) {
    return index < grid->half ? grid->half - 1 - index : index - grid->half;
}

static bool is_open(const BlockedGrid *grid, int column, int row) {
    int across = cells_between(grid, column), up = cells_between(grid, row);
    return !cell_at(grid, column, row)->is_blocked &&
           (across * across + up * up) * grid->side * grid->side <= grid->horizon * grid->horizon;
}

/* In cells from the grid's corner, and at most just outside it. */
static double grid_place(const BlockedGrid *grid, double coordinate) {
    return clamp(coordinate / grid->side + grid->half, -1, 2 * grid->half + 1);
}

static int within_grid(const BlockedGrid *grid, double index) {
    return (int)clamp(index, 0, 2 * grid->half);
}

/* Paints the cells of a row that lie wholly in the region. False if there are none. */
static bool paint_row(BlockedGrid *grid, const BlockedRegion *region, int row) {
    Interval span = interval_intersection(blocked_region_at(region, grid_line(grid, row)),
                                          blocked_region_at(region, grid_line(grid, row + 1)));
    int first = within_grid(grid, ceil(grid_place(grid, span.low))),
        end = within_grid(grid, floor(grid_place(grid, span.high)));
    for (int column = first; column < end; column++) {
        grid->credit += cell_at(grid, column, row)->is_blocked ? 0 : STEPS_PER_CELL;
        cell_at(grid, column, row)->is_blocked = true;
    }
    budget_spend(grid->pair->budget, first < end ? 2 + (end - first) / 8 : 2);
    return first < end;
}

static void paint_region(BlockedGrid *grid, const BlockedRegion *region, int row) {
    for (int above = row; above < 2 * grid->half && paint_row(grid, region, above);)
        above++;
    for (int below = row - 1; below >= 0 && paint_row(grid, region, below);)
        below--;
}

/* Paints the regions of a few crossings at the cell's middle. If there are none, that move may be free. */
static void try_cell(BlockedGrid *grid, int column, int row) {
    Vec move = aabb_centre(cell_box(grid, column, row));
    PosedPair moved = posed_pair_shifted(grid->pair, move);
    EdgeWalk walk;
    edge_walk_still(&walk, &moved);
    int tries = 0;
    bool crosses = false;
    for (EdgePair edges; tries < (cell_at(grid, column, row)->is_blocked ? GOOD_TRIES : MOST_TRIES) &&
                         edge_walk_next(&walk, &edges);) {
        if (!chords_cross(&moved, edges))
            continue;
        tries++;
        BlockedRegion region;
        if (blocked_region_about(grid->pair, edges, move, &region)) {
            crosses = true;
            paint_region(grid, &region, row);
        }
    }
    moved.band *= TIE_SHARE;
    if (!crosses && vec_length(move) < grid->horizon && classify(&moved) != COLLIDE_OVERLAP)
        grid->horizon = vec_length(move) + CLEAR_BANDS * grid->pair->band;
}

/* Moving B clear of A's box, along an axis of that, is a way out. */
static double way_past_box(const PosedPair *pair) {
    Obb a = posed_obb(&pair->posed[SIDE_A], 0), b = posed_obb(&pair->posed[SIDE_B], 0);
    return max2(-obb_gap(&a, &b, vec(0, 0)), 0) + DISTINCT_BANDS * pair->band;
}

static void count_open_cells(BlockedGrid *grid) {
    for (int row = 0; row < 2 * grid->half; row++) {
        uint32_t in_row = 0;
        for (int column = 0; column < 2 * grid->half; column++) {
            in_row += is_open(grid, column, row);
            cell_at(grid, column + 1, row + 1)->open_before =
                cell_at(grid, column + 1, row)->open_before + in_row;
        }
    }
}

/* Ring n is the square of cells that has n others between it and no move, a side at a time. */
static void try_next_cell(BlockedGrid *grid) {
    int length = 2 * grid->ring + 1, along = grid->place % length;
    int low = grid->half - 1 - grid->ring, high = grid->half + grid->ring;
    const int columns[] = {low + along, high, high - along, low},
              rows[] = {low, low + along, high, high - along};
    int column = columns[grid->place / length], row = rows[grid->place / length];
    if (is_open(grid, column, row))
        try_cell(grid, column, row);
    if (++grid->place == 4 * length) {
        grid->place = 0;
        grid->ring++;
    }
}

static void start(BlockedGrid *grid) {
    double pairs = (double)outline_edge_count(posed_pair_outline(grid->pair, SIDE_A)) *
                   outline_edge_count(posed_pair_outline(grid->pair, SIDE_B));
    int half = (int)clamp(0.5 * sqrt(pairs / PAIRS_PER_CELL), LEAST_HALF, MOST_HALF);
    size_t rows = 2 * (size_t)half + 1;
    double horizon = way_past_box(grid->pair);
    *grid = (BlockedGrid){.pair = grid->pair,
                          .cells = calloc(rows * rows, sizeof(GridCell)),
                          .half = half,
                          .side = horizon / (half - 1),
                          .horizon = horizon};
}

void blocked_grid_paint(BlockedGrid *grid, int64_t steps, int64_t most) {
    Budget *budget = grid->pair->budget;
    if (!grid->cells)
        start(grid);
    if (!grid->cells) {
        budget_fail(budget, COLLIDE_NO_MEMORY);
        return;
    }
    if (grid->ring == grid->half)
        return;
    for (grid->credit += steps;
         grid->credit > 0 && most > 0 && grid->ring < grid->half && budget_ok(budget);) {
        int64_t before = budget->steps_left;
        try_next_cell(grid);
        grid->credit -= before - budget->steps_left;
        most -= before - budget->steps_left;
    }
    count_open_cells(grid);
    budget_spend(budget, grid->half * grid->half / 2);
}

bool blocked_grid_covers(const BlockedGrid *grid, Aabb moves) {
    moves = aabb_grow(moves, CLEAR_BANDS * grid->pair->band);
    int left = within_grid(grid, grid_place(grid, moves.min.x)),
        right = within_grid(grid, grid_place(grid, moves.max.x) + 1);
    int low = within_grid(grid, grid_place(grid, moves.min.y)),
        high = within_grid(grid, grid_place(grid, moves.max.y) + 1);
    return cell_at(grid, right, high)->open_before + cell_at(grid, left, low)->open_before ==
           cell_at(grid, left, high)->open_before + cell_at(grid, right, low)->open_before;
}
