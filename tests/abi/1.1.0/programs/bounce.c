/* A ball bounces in an L-shaped room. Each test covers a whole flight, so no speed takes it through a wall.
 *
 *     cc bounce.c $(pkg-config --cflags --libs collide) */
#include <collide.h>
#include <stdio.h>
#include <stdlib.h>

static collide_shape *build(const collide_spec *spec) {
    collide_shape *shape;
    collide_error error;
    if (collide_shape_new(spec, &shape, &error) != COLLIDE_OK) {
        fprintf(stderr, "%s: %s\n", error.key, error.message);
        exit(2);
    }
    return shape;
}

int main(void) {
    const collide_vec corners[] = {{0, 0}, {20, 0}, {20, 6}, {8, 6}, {8, 14}, {0, 14}, {0, 0}};
    collide_spec outline = collide_spec_polyline(corners, sizeof corners / sizeof *corners);
    collide_shape *walls = build(&outline);
    collide_spec circle = collide_spec_circle(0, 0, 1);
    collide_shape *ball = build(&circle);

    collide_vec place = {3, 3}, move = {36, 9};
    for (;;) {
        collide_placement flight = {place, 0, move, 0, true, {0}};
        collide_storage storage;
        collide_shape *flying;
        collide_result hit;
        collide_status status = collide_shape_place(&storage, ball, &flight, &flying);
        if (status == COLLIDE_OK)
            status = collide_test(walls, flying, NULL, &hit);
        if (status != COLLIDE_OK) {
            fprintf(stderr, "%s\n", collide_status_text(status));
            exit(2);
        }
        /* A touch is no obstacle: it is how the ball leaves the wall it just hit. */
        if (hit.relation != COLLIDE_OVERLAP)
            break;
        printf("bounces at %.2f,%.2f\n", hit.point.x, hit.point.y);
        place.x += move.x * hit.t;
        place.y += move.y * hit.t;
        double inward = move.x * hit.normal.x + move.y * hit.normal.y;
        move.x = (move.x - 2 * inward * hit.normal.x) * (1 - hit.t);
        move.y = (move.y - 2 * inward * hit.normal.y) * (1 - hit.t);
    }
    printf("rests at %.2f,%.2f\n", place.x + move.x, place.y + move.y);
    collide_shape_free(ball);
    collide_shape_free(walls);
    return 0;
}
