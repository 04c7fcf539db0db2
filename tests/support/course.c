#include "support/course.h"

#include <stdlib.h>

#include "math/vec.h"

enum {
    FEATURES = 6,
    SHELF_TILES = 3
};

#define BASE (-12.0)
#define WALL_HEIGHT 12.0

static Vec pen_of(const course *level) {
    return level->surface[level->edge_count - 1].to;
}

static void draw(course *level, collide_command command, double run, double rise) {
    command.to = vec_add(pen_of(level), vec(run, rise));
    level->surface[level->edge_count++] = command;
}

static void draw_line(course *level, double run, double rise) {
    draw(level, (collide_command){.verb = COLLIDE_LINE_TO}, run, rise);
}

static void draw_arc(course *level, double run, double rise, double radius, bool is_hollow) {
    draw(level, (collide_command){.verb = COLLIDE_ARC_TO, .sweep = is_hollow, .radii = {radius, radius}}, run,
         rise);
}

static void draw_curve(course *level, rng *random, double rise) {
    Vec pen = pen_of(level);
    if (rng_one_in(random, 2))
        draw(level,
             (collide_command){.verb = COLLIDE_CUBIC_TO,
                               .control = {{pen.x + 1, pen.y}, {pen.x + 1, pen.y + rise}}},
             2, rise);
    else
        draw_arc(level, 2, 0, 1.75, rise > 0);
}

/* Stairs lie between level stretches, so that a body on a slope does not measure them from lower down. */
static void draw_feature(course *level, rng *random, bool has_curves, bool on_grid) {
    double share = on_grid ? rng_int(random, 1, 4) / 4.0 : rng_real(random, 0.1, 1);
    share *= rng_one_in(random, 2) ? 1 : -1;
    int kind = rng_int(random, 0, has_curves ? 7 : 3);
    if (kind < 2) {
        draw_line(level, 1, share);
        draw_line(level, 1, rng_int(random, -1, 1) * share);
    } else if (kind < 4) {
        draw_line(level, 1, 0);
        for (int stair = rng_int(random, 1, 3); stair > 0; stair--) {
            draw_line(level, kind == 2 ? 0 : 0.5 * fabs(share) * COURSE_STEP, share * COURSE_STEP);
            draw_line(level, 0.5, 0);
        }
        draw_line(level, 0.5, 0);
    } else {
        draw_curve(level, random, 0.75 * share);
    }
}

/* `way` is -1 for the one on the left, which is drawn from its top. */
static void draw_barrier(course *level, course_end kind, double way) {
    if (way < 0)
        draw_line(level, 0, -WALL_HEIGHT);
    if (kind == END_STEEP)
        draw_line(level, 1.5, way * 1.75);
    if (kind == END_PIPE)
        draw_arc(level, COURSE_PIPE, way * COURSE_PIPE, COURSE_PIPE, true);
    for (int i = 0; i < 2 && kind == END_LEDGE; i++) {
        bool is_top = (way < 0) == (i == 0);
        draw_line(level, is_top ? 1 : 0, is_top ? 0 : way * 1.05 * COURSE_STEP);
    }
    if (way > 0)
        draw_line(level, 0, WALL_HEIGHT);
}

static void add_path(const course *level, course_scene *into, collide_command *commands, size_t count,
                     uint64_t category) {
    collide_path path = {commands, count};
    if (into->count == COURSE_MAX_SHAPES || collide_path_transform(&path, level->frame) != COLLIDE_OK ||
        collide_shape_new_path(NULL, &path, COLLIDE_FILL_NONZERO, &into->shapes[into->count], NULL) !=
            COLLIDE_OK)
        abort();
    into->bits[into->count++] = (collide_bits){category, UINT64_MAX};
}

static collide_command line_to(double x, double y) {
    return (collide_command){.verb = COLLIDE_LINE_TO, .to = {x, y}};
}

static void add_box(const course *level, course_scene *into, Vec low, Vec high, uint64_t category) {
    collide_command corners[] = {{.verb = COLLIDE_MOVE_TO, .to = low},
                                 line_to(high.x, low.y),
                                 line_to(high.x, high.y),
                                 line_to(low.x, high.y)};
    add_path(level, into, corners, 4, category);
}

/* The ground under some edges of the surface, down to `base`. */
static void add_ground(const course *level, course_scene *into, size_t first, size_t last, double base) {
    collide_command ring[COURSE_MAX_EDGES + 3] = {
        {.verb = COLLIDE_MOVE_TO, .to = level->surface[first - 1].to}};
    size_t count = 1;
    for (size_t i = first; i <= last; i++)
        ring[count++] = level->surface[i];
    ring[count++] = line_to(level->surface[last].to.x, base);
    ring[count++] = line_to(ring[0].to.x, base);
    add_path(level, into, ring, count, 1);
}

/* The corner of the tile under a ramp reaches the surface, as in a tile map. */
static void add_tiles(course *level) {
    for (size_t i = 1; i < level->edge_count; i++) {
        Vec from = level->surface[i - 1].to, to = level->surface[i].to;
        double base = min2(from.y, to.y) - (level->surface[i].verb == COLLIDE_LINE_TO ? 0 : 0.5);
        if (from.x == to.x)
            continue;
        if (base < max2(from.y, to.y))
            add_ground(level, &level->tiles, i, i, base);
        add_box(level, &level->tiles, vec(from.x, base - 1), vec(to.x, base), 1);
        add_box(level, &level->tiles, vec(from.x, BASE), vec(to.x, base - 1), 1);
    }
}

/* Clear of the ground, and low enough for a head or a jump to reach. */
static void add_shelf(course *level, double left) {
    double top = -INFINITY;
    for (size_t i = 1; i < level->edge_count; i++)
        if (level->surface[i].to.x > left - 1 && level->surface[i - 1].to.x < left + SHELF_TILES + 1)
            top = max2(top, max2(level->surface[i - 1].to.y, level->surface[i].to.y) + 0.875);
    add_box(level, &level->whole, vec(left, top - 0.25), vec(left + SHELF_TILES, top), COURSE_ONE_WAY);
    for (int i = 0; i < SHELF_TILES; i++)
        add_box(level, &level->tiles, vec(left + i, top - 0.25), vec(left + i + 1, top), COURSE_ONE_WAY);
}

static void index_scene(course_scene *built) {
    collide_scene_spec spec = {.shapes = built->shapes, .count = built->count, .bits = built->bits};
    if (collide_scene_new(&spec, &built->scene) != COLLIDE_OK)
        abort();
}

void course_build(course *level, rng *random, bool has_curves, bool on_grid, collide_affine frame) {
    level->frame = frame;
    level->surface[0] = line_to(0, WALL_HEIGHT + 1);
    level->edge_count = 1;
    level->whole.count = level->tiles.count = 0;
    for (int end = 0; end < 2; end++)
        level->barriers[end] = (course_end)rng_int(random, 0, has_curves ? END_PIPE : END_LEDGE);
    draw_line(level, 1, 0);
    draw_barrier(level, level->barriers[0], -1);
    level->ends[0] = pen_of(level);
    draw_line(level, COURSE_LANDING, 0);
    for (int i = 0; i < FEATURES; i++)
        draw_feature(level, random, has_curves, on_grid);
    draw_line(level, COURSE_LANDING, 0);
    level->ends[1] = pen_of(level);
    draw_barrier(level, level->barriers[1], 1);
    draw_line(level, 1, 0);
    add_ground(level, &level->whole, 1, level->edge_count - 1, BASE);
    add_tiles(level);
    add_shelf(level, level->ends[0].x + 2);
    add_shelf(level, level->ends[0].x + 7);
    index_scene(&level->whole);
    index_scene(&level->tiles);
}

static void free_scene(const course_scene *built) {
    collide_scene_free(built->scene);
    for (size_t i = 0; i < built->count; i++)
        collide_shape_free(built->shapes[i]);
}

void course_free(const course *level) {
    free_scene(&level->whole);
    free_scene(&level->tiles);
}
