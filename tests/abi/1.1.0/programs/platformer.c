/* A character runs right: over tiles, up a slope and onto a lift. One cast a frame moves it. `travel` says
 * how far it gets, and `normals` what it stands on or runs into. The character and the lift are built
 * once and placed for each frame. Positions are floats, as in most games, and y grows downward.
 *
 *     cc platformer.c $(pkg-config --cflags --libs collide) */
#include <collide.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS = 6,
    COLUMNS = 16,
    FRAMES = 150,
};

static const char LEVEL[ROWS][COLUMNS + 1] = {
    "               #", "               #", "               #",
    "       /####   #", "      /#####   #", "############   #",
};

static void check(collide_status status) {
    if (status != COLLIDE_OK) {
        fprintf(stderr, "%s\n", collide_status_text(status));
        exit(2);
    }
}

/* With its pivot at the origin, so that placing it says where the origin goes. */
static collide_shape *build(collide_spec spec) {
    collide_shape *shape;
    spec.has_pivot = true;
    check(collide_shape_new(&spec, &shape, NULL));
    return shape;
}

static collide_shape *place(collide_storage *storage, const collide_shape *shape, collide_vec at,
                            collide_vec move) {
    collide_shape *placed;
    check(collide_shape_place(storage, shape, &(collide_placement){.position = at, .move = move}, &placed));
    return placed;
}

static size_t build_tiles(collide_shape **shapes) {
    size_t count = 0;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            collide_vec slope[] = {{x, y + 1}, {x + 1, y + 1}, {x + 1, y}};
            if (LEVEL[y][x] != ' ')
                shapes[count++] = build(LEVEL[y][x] == '#' ? collide_spec_rect(x, y, 1, 1)
                                                           : collide_spec_polygon(slope, 3));
        }
    return count;
}

/* The caller frees the result. */
static collide_result move_among(collide_shape *const *shapes, size_t count, const collide_shape *body) {
    collide_scene *scene;
    collide_hit first;
    collide_search search = {.query.fields = COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS};
    check(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = count}, &scene));
    check(collide_scene_cast(scene, body, &search, &first));
    collide_scene_free(scene);
    return first.result;
}

int main(void) {
    collide_shape *shapes[ROWS * COLUMNS + 1];
    size_t tiles = build_tiles(shapes);
    collide_shape *body = build(collide_spec_capsule(0, -0.75, 0, -0.25, 0.25));
    collide_shape *platform = build(collide_spec_rect(0, 0, 3, 0.5));
    float x = 1, y = 2, fall = 0, lift = 4;
    const char *was = "";
    for (int frame = 0; frame < FRAMES; frame++) {
        float lift_move = frame < 120 ? 0 : -0.0625F;
        fall += 0.02F;
        collide_storage storage[2];
        shapes[tiles] = place(&storage[0], platform, (collide_vec){12, lift}, (collide_vec){0, lift_move});
        collide_shape *runner = place(&storage[1], body, (collide_vec){x, y}, (collide_vec){0.15, fall});
        collide_result moved = move_among(shapes, tiles + 1, runner);
        x += (float)moved.travel.x;
        y += (float)moved.travel.y;
        lift += lift_move;

        const char *is = "falls";
        for (size_t i = 0; i < moved.normals.count; i++) {
            collide_vec normal = moved.normals.items[i];
            if (normal.y < -0.5) { /* ground */
                fall = 0;
                is = normal.x < -0.5 ? "climbs" : lift_move < 0 ? "rides the lift" : "runs";
            }
        }
        if (strcmp(is, was) != 0)
            printf("frame %d: %s at %.2f,%.2f\n", frame, is, x, y);
        was = is;
        collide_result_free(&moved);
    }
    printf("ends at %.2f,%.2f\n", x, y);
    for (size_t i = 0; i < tiles; i++)
        collide_shape_free(shapes[i]);
    collide_shape_free(platform);
    collide_shape_free(body);
    return 0;
}
