#include <collide.h>
#include <stdio.h>

enum {
    TILES = 8
};

int main(void) {
    collide_shape *tiles[TILES], *body;
    for (int i = 0; i < TILES; i++) {
        collide_spec tile = collide_spec_rect(16 * i, 32, 16, 16);
        if (collide_shape_new(&tile, &tiles[i], NULL))
            return 1;
    }
    collide_scene_spec spec = {.shapes = tiles, .count = TILES};
    collide_spec box = collide_spec_rect(-5, -12, 10, 24);
    collide_scene *ground;
    if (collide_scene_new(&spec, &ground) || collide_shape_new(&box, &body, NULL))
        return 1;

    collide_search search = {.query.fields = COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS};
    collide_placement at = {.position = {5, 0}, .move = {30, 15}};
    for (int frame = 0; frame < 3; frame++) {
        collide_storage storage;
        collide_shape *player;
        collide_hit hit;
        if (collide_shape_place(&storage, body, &at, &player) ||
            collide_scene_cast(ground, player, &search, &hit) || !(hit.result.fields & COLLIDE_FIELD_TRAVEL))
            return 1;
        at.position.x += hit.result.travel.x;
        at.position.y += hit.result.travel.y;
        printf("%g,%g %s\n", at.position.x, at.position.y, hit.result.normals.count ? "runs" : "falls");
        collide_result_free(&hit.result);
    }

    collide_scene_free(ground);
    collide_shape_free(body);
    for (int i = 0; i < TILES; i++)
        collide_shape_free(tiles[i]);
    return 0;
}
