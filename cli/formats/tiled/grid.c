#include "formats/tiled/tiled.h"

static double read_length(task *in, const cJSON *object, const char *key) {
    if (member_number(in, object, key) <= 0)
        json_expected(in, json_member(object, key), "above 0");
    return member_number(in, object, key);
}

static collide_vec read_size(task *in, const cJSON *object, const char *width, const char *height) {
    double across = read_length(in, object, width);
    return (collide_vec){across, read_length(in, object, height)};
}

/* `rows` is the height of the map, whose left corner is at x = 0. */
static projection isometric(collide_vec cell_size, double rows) {
    double stretch = cell_size.x / (2 * cell_size.y);
    return (projection){.kind = ISOMETRIC, .map = {stretch, 0.5, -stretch, 0.5, rows * cell_size.x / 2, 0}};
}

/* On an oblique map each row lies `skewx` right of the last, and each column `skewy` further down. */
projection tiled_projection(task *in, const cJSON *map) {
    orientation kind = (orientation)member_choice(in, map, "orientation",
                                                  "orthogonal isometric staggered hexagonal oblique");
    collide_vec skew = kind == OBLIQUE ? (collide_vec){member_number_or(in, map, "skewx", 0),
                                                       member_number_or(in, map, "skewy", 0)}
                                       : (collide_vec){0, 0};
    if (kind != ISOMETRIC && skew.x == 0 && skew.y == 0)
        return (projection){kind, IDENTITY_MAP, skew};
    collide_vec size = read_size(in, map, "tilewidth", "tileheight");
    if (skew.x * skew.y == size.x * size.y)
        refuse(in, map, "skewx and skewy flatten the map to a line");
    return kind == ISOMETRIC ? isometric(size, member_number(in, map, "height"))
                             : (projection){kind, {1, skew.y / size.x, skew.x / size.y, 1, 0, 0}, skew};
}

/* A tileset with an isometric grid has its shapes on one diamond, at the foot of the image. */
projection tiled_tileset_projection(task *in, const cJSON *tileset, double height) {
    const cJSON *grid = json_member(tileset, "grid");
    if (!member_is(grid, "orientation", "isometric"))
        return (projection){.map = IDENTITY_MAP};
    collide_vec size = read_size(in, grid, "width", "height");
    projection pixels = isometric(size, 1);
    pixels.map.f = height - size.y;
    return pixels;
}

static collide_vec swapped(collide_vec v) {
    return (collide_vec){v.y, v.x};
}

/* Staggered diamonds are hexagons whose `side` is 0. Worked out for staggered rows; for staggered columns, x
 * and y trade places. Tiled rounds each half to whole pixels. */
static void stagger(tiled_grid *grid, double side, bool by_columns, bool shifts_even) {
    collide_vec size = by_columns ? swapped(grid->cell_size) : grid->cell_size;
    double half = floor(size.x / 2), slope = floor((size.y - side) / 2), step = slope + side;
    collide_vec corners[] = {{half, 0}, {2 * half, slope}, {2 * half, step}, {half, step + slope},
                             {0, step}, {0, slope}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        bool is_repeat = (side == 0 && (i == 2 || i == 5));
        collide_vec corner = by_columns ? swapped(corners[i]) : corners[i];
        corner.y -= by_columns ? 2 * half : step + slope;
        if (!is_repeat)
            grid->corners[grid->corner_count++] = corner;
    }
    grid->pitch = by_columns ? (collide_vec){step, 2 * half} : (collide_vec){2 * half, step};
    grid->overhang = by_columns ? (collide_vec){slope, half} : (collide_vec){half, slope};
    double even = shifts_even ? half : 0, odd = shifts_even ? -half : half;
    if (by_columns)
        grid->places = (lattice){.map = {step, 0, 0, 2 * half, 0, 2 * half + even}, .odd_column = {0, odd}};
    else
        grid->places = (lattice){.map = {2 * half, 0, 0, step, even, step + slope}, .odd_row = {odd, 0}};
}

tiled_grid tiled_read_grid(task *in, const cJSON *map, const projection *screen) {
    collide_vec size = read_size(in, map, "tilewidth", "tileheight"), skew = screen->skew;
    double w = size.x, h = size.y;
    if (screen->kind == ISOMETRIC)
        return (tiled_grid){size,
                            {.map = {w / 2, h / 2, -w / 2, h / 2, screen->map.e - w / 2, h}},
                            {{w / 2, -h}, {w, -h / 2}, {w / 2, 0}, {0, -h / 2}},
                            4,
                            .pitch = {h, h}};
    tiled_grid grid = {size,
                       {.map = {w, skew.y, skew.x, h, skew.x, h}},
                       {{-skew.x, -h}, {w - skew.x, skew.y - h}, {w, skew.y}, {0, 0}},
                       is_slanted(screen) ? 4 : 0,
                       .pitch = size};
    if (screen->kind == STAGGERED || screen->kind == HEXAGONAL) {
        bool by_columns = member_choice(in, map, "staggeraxis", "y x"),
             shifts_even = member_choice(in, map, "staggerindex", "odd even");
        double side = screen->kind == HEXAGONAL ? member_number_or(in, map, "hexsidelength", 0) : 0;
        if (side < 0 || side > (by_columns ? w : h))
            json_expected(in, json_member(map, "hexsidelength"), "from 0 to the size of a tile");
        stagger(&grid, side, by_columns, shifts_even);
    } else if (!is_slanted(screen)) {
        grid.places.box = (collide_rect){0, -h, w, h};
    }
    return grid;
}
