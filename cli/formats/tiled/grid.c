#include <math.h>

#include "formats/tiled/tiled.h"
#include "shape/build.h"

static bool read_length(const cJSON *object, const char *key, double *length, problem *why) {
    return member_number(object, key, length, why) &&
           (*length > 0 || member_expected(object, key, "above 0", why));
}

static bool read_size(const cJSON *object, const char *width, const char *height, collide_vec *size,
                      problem *why) {
    return read_length(object, width, &size->x, why) && read_length(object, height, &size->y, why);
}

/* `rows` is the height of the map, whose left corner is at x = 0. */
static projection isometric(collide_vec cell_size, double rows) {
    double stretch = cell_size.x / (2 * cell_size.y);
    return (projection){.kind = ISOMETRIC, .map = {stretch, 0.5, -stretch, 0.5, rows * cell_size.x / 2, 0}};
}

static bool read_isometric(const cJSON *map, projection *screen, problem *why) {
    collide_vec size;
    double rows;
    if (!read_size(map, "tilewidth", "tileheight", &size, why) || !member_number(map, "height", &rows, why))
        return false;
    *screen = isometric(size, rows);
    return true;
}

/* Each row lies `skewx` further right than the last, and each column `skewy` further down. */
static bool read_oblique(const cJSON *map, projection *screen, problem *why) {
    collide_vec size, skew = {0, 0};
    if (!member_optional_number(map, "skewx", &skew.x, why) ||
        !member_optional_number(map, "skewy", &skew.y, why))
        return false;
    if (skew.x == 0 && skew.y == 0)
        return true;
    if (!read_size(map, "tilewidth", "tileheight", &size, why))
        return false;
    screen->skew = skew;
    screen->map.b = skew.y / size.x;
    screen->map.c = skew.x / size.y;
    return skew.x * skew.y != size.x * size.y ||
           json_refuse(map, why, "skewx and skewy flatten the map to a line");
}

bool tiled_read_projection(const cJSON *map, projection *screen, problem *why) {
    static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    size_t kind;
    if (!member_choice(map, "orientation", names, COUNT_OF(names), &kind, why))
        return false;
    *screen = (projection){.kind = (orientation)kind, .map = IDENTITY_MAP};
    if (kind == ISOMETRIC)
        return read_isometric(map, screen, why);
    return kind != OBLIQUE || read_oblique(map, screen, why);
}

/* A tileset with an isometric grid has its shapes on one diamond, at the foot of the image. */
bool tiled_read_tileset_projection(const cJSON *tileset, double height, projection *pixels, problem *why) {
    const cJSON *grid = json_member(tileset, "grid");
    collide_vec size;
    *pixels = (projection){.map = IDENTITY_MAP};
    if (!member_is(grid, "orientation", "isometric"))
        return true;
    if (!read_size(grid, "width", "height", &size, why))
        return problem_in_key(why, "tileset.grid");
    *pixels = isometric(size, 1);
    pixels->map.f = height - size.y;
    return true;
}

static void set_corners(tiled_grid *grid, const collide_vec *corners, size_t count) {
    memcpy(grid->corners, corners, count * sizeof *corners);
    grid->corner_count = count;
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

static bool read_stagger(const cJSON *map, orientation kind, tiled_grid *grid, problem *why) {
    static const char *const axes[] = {"y", "x"}, *const indexes[] = {"odd", "even"};
    size_t by_columns, shifts_even;
    double side = 0;
    if (!member_choice(map, "staggeraxis", axes, COUNT_OF(axes), &by_columns, why) ||
        !member_choice(map, "staggerindex", indexes, COUNT_OF(indexes), &shifts_even, why) ||
        (kind == HEXAGONAL && !member_optional_number(map, "hexsidelength", &side, why)))
        return false;
    if (side < 0 || side > (by_columns ? grid->cell_size.x : grid->cell_size.y))
        return member_expected(map, "hexsidelength", "from 0 to the size of a tile", why);
    stagger(grid, side, by_columns, shifts_even);
    return true;
}

bool tiled_read_grid(const cJSON *map, const projection *screen, tiled_grid *grid, problem *why) {
    *grid = (tiled_grid){0};
    if (!read_size(map, "tilewidth", "tileheight", &grid->cell_size, why))
        return false;
    if (screen->kind == STAGGERED || screen->kind == HEXAGONAL)
        return read_stagger(map, screen->kind, grid, why);
    double w = grid->cell_size.x, h = grid->cell_size.y;
    grid->pitch = (collide_vec){screen->kind == ISOMETRIC ? h : w, h};
    if (screen->kind == ISOMETRIC) {
        grid->places.map = (collide_affine){w / 2, h / 2, -w / 2, h / 2, screen->map.e - w / 2, h};
        set_corners(grid, (collide_vec[]){{w / 2, -h}, {w, -h / 2}, {w / 2, 0}, {0, -h / 2}}, 4);
        return true;
    }
    collide_vec skew = screen->skew;
    grid->places.map = (collide_affine){w, skew.y, skew.x, h, skew.x, h};
    if (is_slanted(screen))
        set_corners(grid, (collide_vec[]){{-skew.x, -h}, {w - skew.x, skew.y - h}, {w, skew.y}, {0, 0}}, 4);
    else
        grid->places.box = (collide_rect){0, -h, w, h};
    return true;
}
