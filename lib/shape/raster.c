#include "shape/raster.h"

#include "shape/outline.h"

#include <string.h>

/* Of a cell: how near an edge may come to a plain one, and no nearer. */
#define CLEARANCE (1.0 / 64)

static int cell_at(double place) {
    return (int)clamp(place, 0, RASTER_SIDE - 1);
}

static uint64_t bits_from(int cell) {
    return UINT64_MAX << cell;
}

/* In cells. An arc lies in the box of its ends, so it crosses a row's middle among cells that are not plain,
 * as its chord does. Each crossing flips the cells to its right. */
static void add_edge(Raster *raster, Vec from, Vec to, bool is_solid) {
    Aabb box = aabb_grow(aabb_of(from, to), 2 * CLEARANCE);
    int left = cell_at(box.min.x);
    uint64_t columns = bits_from(left) & ~(bits_from(cell_at(box.max.x)) << 1);
    for (int row = cell_at(box.min.y), last = cell_at(box.max.y); row <= last; row++) {
        raster->plain[row] &= ~columns;
        if (is_solid && (from.y < row + 0.5) != (to.y < row + 0.5))
            raster->inside[row] ^= bits_from(left);
    }
}

void raster_build(Raster *raster, const Outline *outline) {
    Vec size = aabb_size(outline->bounds);
    memset(raster, 0, sizeof *raster);
    double clearance = CLEARANCE * min2(size.x, size.y) / RASTER_SIDE;
    if (clearance <= COLLIDE_BAND * aabb_scale(outline->bounds))
        return;
    raster->origin = outline->bounds.min;
    raster->density = vec(RASTER_SIDE / size.x, RASTER_SIDE / size.y);
    raster->clearance = clearance;
    memset(raster->plain, 0xff, sizeof raster->plain);
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++) {
        if (chain->kind == CHAIN_SEAL) /* it lies at a vertex of the solid */
            continue;
        Vec from = {0, 0};
        for (uint32_t i = chain->first; i <= chain->last + 1; i++) {
            Vec offset = vec_sub(outline->points[i], raster->origin);
            Vec to = vec(offset.x * raster->density.x, offset.y * raster->density.y);
            if (i > chain->first)
                add_edge(raster, from, to, chain->kind == CHAIN_SOLID);
            from = to;
        }
    }
}
