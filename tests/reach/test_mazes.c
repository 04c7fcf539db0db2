/* Reach on mazes of tiles, against a search over the grid. SEED and CASES choose the run. */
#include "support/reach_laws.h"
#include "support/testing.h"

enum {
    MOST_CELLS = 14
};

typedef struct maze {
    int size[2], body[2], start[2]; /* in cells */
    double cell;
    collide_vec origin;
    bool is_wall[MOST_CELLS][MOST_CELLS], is_reached[MOST_CELLS][MOST_CELLS];
} maze;

static bool fits(const maze *level, int x, int y) {
    bool is_free =
        x >= 0 && y >= 0 && x + level->body[0] <= level->size[0] && y + level->body[1] <= level->size[1];
    for (int i = 0; is_free && i < level->body[0] * level->body[1]; i++)
        is_free = !level->is_wall[x + i % level->body[0]][y + i / level->body[0]];
    return is_free;
}

static void search_grid(maze *level, int x, int y) {
    if (!fits(level, x, y) || level->is_reached[x][y])
        return;
    level->is_reached[x][y] = true;
    for (int way = 0; way < 4; way++)
        search_grid(level, x + (way == 0) - (way == 1), y + (way == 2) - (way == 3));
}

/* A tenth has no exact binary form, so its exact fits are only so within the band. */
static maze random_maze(rng *random, int largest_body) {
    maze level = {.cell = rng_one_in(random, 2) ? 16 : 0.1};
    for (int axis = 0; axis < 2; axis++) {
        level.size[axis] = rng_int(random, 3, MOST_CELLS);
        level.body[axis] = rng_int(random, 1, largest_body);
        level.start[axis] = rng_int(random, 0, level.size[axis] - level.body[axis]);
    }
    level.origin.x = level.cell * rng_int(random, -20, 20);
    double density = rng_real(random, 0.1, 0.5) / (level.body[0] * level.body[1]);
    for (int i = 0; i < level.size[0] * level.size[1]; i++) {
        int x = i % level.size[0], y = i / level.size[0], column = x - level.start[0],
            row = y - level.start[1];
        level.is_wall[x][y] = rng_real(random, 0, 1) < density &&
                              !(column >= 0 && column < level.body[0] && row >= 0 && row < level.body[1]);
    }
    search_grid(&level, level.start[0], level.start[1]);
    return level;
}

static collide_vec corner_of(const maze *level, double x, double y) {
    return (collide_vec){level->origin.x + x * level->cell, level->origin.y + y * level->cell};
}

static collide_shape *built(collide_spec spec) {
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

/* All but the box fit one cell, and so go from cell to cell as it does. */
typedef enum body_kind {
    BODY_BOX,
    BODY_DISC,
    BODY_DIAMOND,
    BODY_ELLIPSE,
    BODY_CROSS,
    BODY_FRAME,
    BODY_ROD,
    BODY_POINT,
    BODY_COUNT,
} body_kind;

static collide_shape *body_of(const maze *level, body_kind kind) {
    static const collide_vec outlines[][12] = {
        [BODY_DIAMOND] = {{2, 0}, {4, 2}, {2, 4}, {0, 2}},
        [BODY_CROSS] =
            {{1, 0}, {3, 0}, {3, 1}, {4, 1}, {4, 3}, {3, 3}, {3, 4}, {1, 4}, {1, 3}, {0, 3}, {0, 1}, {1, 1}},
        [BODY_FRAME] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}},
        [BODY_ROD] = {{0, 2}, {4, 2}},
        [BODY_POINT] = {{2, 2}, {2, 2}}};
    static const size_t counts[] = {
        [BODY_DIAMOND] = 4, [BODY_CROSS] = 12, [BODY_FRAME] = 5, [BODY_ROD] = 2, [BODY_POINT] = 2};
    collide_vec low = corner_of(level, level->start[0], level->start[1]), points[12];
    double half = level->cell / 2;
    if (kind == BODY_BOX)
        return built(
            collide_spec_rect(low.x, low.y, level->body[0] * level->cell, level->body[1] * level->cell));
    if (kind == BODY_DISC || kind == BODY_ELLIPSE)
        return built(
            collide_spec_ellipse(low.x + half, low.y + half, half, kind == BODY_DISC ? half : 0.7 * half));
    for (size_t i = 0; i < counts[kind]; i++)
        points[i] = corner_of(level, level->start[0] + outlines[kind][i].x / 4,
                              level->start[1] + outlines[kind][i].y / 4);
    return built((kind < BODY_FRAME ? collide_spec_polygon : collide_spec_polyline)(points, counts[kind]));
}

/* The ground as tiles, as their union, or as a tile map. */
static collide_reach *reach_in(const maze *level, const collide_shape *body, int cutting,
                               collide_shape **whole, collide_shape **kept) {
    collide_shape *parts[MOST_CELLS * MOST_CELLS + 1],
        *square = built(collide_spec_rect(0, 0, level->cell, level->cell));
    collide_tile tiles[MOST_CELLS * MOST_CELLS + 1];
    size_t count = 0;
    for (int i = 0; i <= level->size[0] * level->size[1]; i++) { /* the last lies beyond the map */
        int x = i % level->size[0], y = i / level->size[0];
        if (y < level->size[1] && !level->is_wall[x][y])
            continue;
        tiles[count] = (collide_tile){0, corner_of(level, x, y < level->size[1] ? y : y + 1)};
        parts[count] =
            built(collide_spec_rect(tiles[count].offset.x, tiles[count].offset.y, level->cell, level->cell));
        count++;
    }
    assert_int_equal(collide_shape_new_union(NULL, parts, count, whole, NULL), COLLIDE_OK);
    assert_int_equal(collide_shape_new_tiles(&square, 1, tiles, count, kept, NULL), COLLIDE_OK);
    collide_rect map = {level->origin.x, level->origin.y, level->size[0] * level->cell,
                        level->size[1] * level->cell};
    collide_shape **grounds[] = {parts, whole, kept};
    collide_reach_spec spec = {
        .ground = grounds[cutting], .count = cutting ? 1 : count, .body = body, .limits = &map};
    collide_reach *reach = NULL;
    assert_int_equal(collide_reach_new(&spec, &reach, NULL), COLLIDE_OK);
    while (count > 0)
        collide_shape_free(parts[--count]);
    collide_shape_free(square);
    return reach;
}

static bool is_covered(const maze *level, int x, int y) {
    for (int i = 0; i < level->body[0] * level->body[1]; i++) {
        int column = x - i % level->body[0], row = y - i / level->body[0];
        if (column >= 0 && row >= 0 && level->is_reached[column][row])
            return true;
    }
    return false;
}

typedef struct scenery {
    collide_shape *ground, *body, *cover;
    collide_reach *reach;
    bool fills_its_cell; /* a frame or a rod that is boxed in may sweep no area at the coin */
} scenery;

static const char *flaw_in_cell(const maze *level, const scenery *scene, int x, int y) {
    const collide_reach *reach = scene->reach;
    collide_vec move = {(x - level->start[0]) * level->cell, (y - level->start[1]) * level->cell};
    collide_vec centre = corner_of(level, x + 0.5, y + 0.5);
    collide_shape *coin = built(collide_spec_circle(centre.x, centre.y, level->cell / 8));
    bool arrives, touches, is_shaded;
    collide_points routes[2];
    assert_int_equal(collide_reach_arrives(reach, move, &arrives, &routes[0]), COLLIDE_OK);
    assert_int_equal(collide_reach_touches(reach, coin, &touches, &routes[1]), COLLIDE_OK);
    assert_int_equal(collide_hits(scene->cover, coin, NULL, &is_shaded), COLLIDE_OK);
    const char *flaw = NULL;
    if (arrives != level->is_reached[x][y])
        flaw = "it arrives where the grid search does not, or the reverse";
    else if (touches != is_covered(level, x, y) && scene->fills_its_cell)
        flaw = "a coin is wrongly in or out of reach";
    for (int i = 0; i < 2; i++) {
        flaw = !flaw && (i ? touches : arrives) ? flaw_in_route(scene->ground, scene->body, routes[i]) : flaw;
        collide_points_free(&routes[i]);
    }
    collide_shape_free(coin);
    return flaw || is_shaded == touches || !scene->fills_its_cell ? flaw
                                                                  : "the cover and the answer disagree";
}

static void hold_mazes(bool are_boxes) {
    uint64_t seed = number_from_environment("SEED", 1), first = number_from_environment("FIRST", 0);
    unsigned failures = 0;
    for (uint64_t index = first; index < first + number_from_environment("CASES", 140); index++) {
        rng random = rng_for_case(seed, 2 * index + are_boxes);
        maze level = random_maze(&random, are_boxes ? 3 : 1);
        body_kind kind = are_boxes ? BODY_BOX : (body_kind)(1 + index % (BODY_COUNT - 1));
        scenery scene = {.body = body_of(&level, kind),
                         .fills_its_cell = kind != BODY_FRAME && kind != BODY_ROD};
        collide_shape *map;
        scene.reach = reach_in(&level, scene.body, (int)(index % 3), &scene.ground, &map);
        assert_int_equal(collide_reach_cover(scene.reach, &scene.cover, NULL), COLLIDE_OK);
        const char *flaw = NULL;
        int i = 0;
        for (; i < level.size[0] * level.size[1] && !flaw; i++)
            flaw = flaw_in_cell(&level, &scene, i % level.size[0], i / level.size[0]);
        if (flaw)
            print_error("SEED=%d FIRST=%d, body %d, cell %d: %s\n", (int)seed, (int)index, (int)kind, i - 1,
                        flaw);
        failures += flaw != NULL;
        collide_reach_free(scene.reach);
        collide_shape_free(map);
        collide_shape_free(scene.ground);
        collide_shape_free(scene.body);
        collide_shape_free(scene.cover);
    }
    assert_int_equal(failures, 0);
}

static void boxes_of_one_to_three_tiles_go_where_the_grid_search_does(void **state) {
    (void)state;
    hold_mazes(true);
}

static void so_do_round_concave_and_thin_bodies_of_one_tile(void **state) {
    (void)state;
    hold_mazes(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_of_one_to_three_tiles_go_where_the_grid_search_does),
        cmocka_unit_test(so_do_round_concave_and_thin_bodies_of_one_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
