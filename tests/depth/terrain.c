#include "depth/terrain.h"

#include "contact/classify.h"
#include "query/pair_storage.h"
#include "support/generate.h"
#include "support/testing.h"

#include <stdlib.h>

collide_shape *built(collide_spec spec) {
    collide_shape *shape;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

Vec *star_points(rng *random, star form) {
    Vec *points = malloc(form.vertices * sizeof *points);
    assert_non_null(points);
    double phase = rng_real(random, 0, 360);
    for (size_t i = 0; i < form.vertices; i++)
        points[i] = vec_step(form.centre, turn_of_degrees(phase + 360 * (double)i / (double)form.vertices),
                             form.radii[i % 2] + rng_real(random, -form.jitter, form.jitter));
    return points;
}

static collide_shape *polygon_taking(Vec *points, size_t count) {
    collide_shape *shape = built(collide_spec_polygon(points, count));
    free(points);
    return shape;
}

collide_shape *star_polygon(rng *random, star form) {
    return polygon_taking(star_points(random, form), form.vertices);
}

/* Each octave has twice the waves of the one before, and 0.6 of its height. */
collide_shape *island(rng *random, size_t vertices, Vec centre) {
    Vec *points = star_points(random, (star){vertices, {1, 1}, 0, {0, 0}});
    double phases[20];
    for (size_t octave = 0; octave < 20; octave++)
        phases[octave] = rng_real(random, 0, 2 * PI);
    for (size_t i = 0; i < vertices; i++) {
        double radius = 100, height = 12, angle = 2 * PI * (double)i / (double)vertices;
        for (size_t octave = 0, waves = 3; waves < vertices; octave++, waves = 2 * waves + 1) {
            radius += height * sin((double)waves * angle + phases[octave]);
            height *= 0.6;
        }
        points[i] = vec_step(centre, points[i], radius);
    }
    return polygon_taking(points, vertices);
}

collide_shape *tile_level(rng *random, int side, int empty_one_in) {
    collide_shape **tiles = malloc((size_t)side * (size_t)side * sizeof(collide_shape *)), *level;
    assert_non_null(tiles);
    size_t count = 0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            if (count == 0 || !rng_one_in(random, empty_one_in))
                tiles[count++] = built(collide_spec_rect(x - 0.5 * side, y - 0.5 * side, 1, 1));
    assert_int_equal(collide_shape_new_union(NULL, tiles, count, &level, NULL), COLLIDE_OK);
    while (count > 0)
        collide_shape_free(tiles[--count]);
    free((void *)tiles);
    return level;
}

way_out find_way_out(const collide_shape *a, const collide_shape *b, Vec turn, double limit,
                     Pruning pruning) {
    Budget budget = budget_start();
    PairStorage storage;
    pair_storage_set(&storage, a, b, 0, &budget);
    if (!posed_pair_outline(&storage.pair, SIDE_B)->arcs)
        storage.pair.posed[SIDE_B].pose.turn = turn;
    way_out found = {.band = storage.pair.band};
    if (classify(&storage.pair) == COLLIDE_OVERLAP) {
        int64_t before = budget.steps_left;
        found.move = penetration_with(&storage.pair, limit, pruning);
        found.steps = before - budget.steps_left;
    }
    assert_int_equal(budget.status, COLLIDE_OK);
    return found;
}

collide_shape *scribbles(rng *random, size_t strokes, size_t curves, double width) {
    collide_path path = {calloc(strokes * (curves + 1), sizeof *path.commands), 0};
    assert_non_null(path.commands);
    for (size_t stroke = 0; stroke < strokes; stroke++) {
        Vec at = vec_scale(random_vec(random, 1, GRAIN_REAL), (double)curves / 3);
        double heading = rng_real(random, 0, 360);
        path.commands[path.count++] = (collide_command){.verb = COLLIDE_MOVE_TO, .to = at};
        for (size_t curve = 0; curve < curves; curve++) {
            Vec points[3];
            for (int i = 0; i < 3; i++) {
                heading += rng_real(random, -25, 25);
                points[i] = at = vec_step(at, turn_of_degrees(heading), 1.0 / 3);
            }
            path.commands[path.count++] =
                (collide_command){.verb = COLLIDE_CUBIC_TO, .to = at, .control = {points[0], points[1]}};
        }
    }
    collide_shape *shape;
    collide_stroke stroke = {.width = width};
    assert_int_equal(width > 0
                         ? collide_shape_new_stroke(NULL, &path, COLLIDE_FILL_NONE, &stroke, &shape, NULL)
                         : collide_shape_new_path(NULL, &path, COLLIDE_FILL_NONE, &shape, NULL),
                     COLLIDE_OK);
    free(path.commands);
    return shape;
}
