/* The shooter of scene.txt in a terminal: the arrow keys fly the ship, and q quits. Start it with
 * `make toy TOY=shooter/toy`. */
#include "../terminal.h"
#include <collide.h>
#include <string.h>
#include <time.h>

enum {
    COLUMNS = 80,
    ROWS = 20,
    CELL_HEIGHT = 2, /* a character is about twice as tall as it is wide */
    FRAME_MILLISECONDS = 50,
    LASER_DEGREES_A_SECOND = 15,
};

enum {
    ENEMY,
    LASER,
    ROCK,
    CLOUD,
    BAND,
    THINGS
};

static const char *const NAMES[THINGS] = {"enemy", "laser", "rock", "cloud", "band"};
static const char MARKS[THINGS] = {'E', '*', 'O', '~', '='};

/* Built once. What moves is placed anew for each frame. */
typedef struct World {
    collide_shape *ship, *cell, *things[THINGS];
} World;

static void require_ok(collide_status status) {
    if (status == COLLIDE_OK)
        return;
    restore_terminal();
    fprintf(stderr, "toy: %s\n", collide_status_text(status));
    _Exit(2);
}

static collide_shape *build(collide_spec spec, double angle) {
    spec.angle = angle;
    collide_shape *shape;
    require_ok(collide_shape_new(&spec, &shape, NULL));
    return shape;
}

static World world_new(void) {
    collide_spec ship = collide_spec_polygon((collide_vec[]){{0, -3}, {10, 0}, {0, 3}}, 3);
    ship.has_pivot = true; /* the origin: the middle of its stern */
    return (World){.ship = build(ship, 0),
                   .cell = build(collide_spec_rect(0, 0, 1, CELL_HEIGHT), 0),
                   .things = {
                       [ENEMY] = build(collide_spec_rect(60, 4, 12, 8), 0),
                       [LASER] = build(collide_spec_ray(66, 8, 1, 0), 0),
                       [ROCK] = build(collide_spec_circle(30, 10, 5), 0),
                       [CLOUD] = build(collide_spec_ellipse(48, 22, 9, 4), 20),
                       [BAND] = build(collide_spec_rect(0, 32, 80, 4), 0),
                   }};
}

static void world_free(const World *world) {
    for (int i = 0; i < THINGS; i++)
        collide_shape_free(world->things[i]);
    collide_shape_free(world->cell);
    collide_shape_free(world->ship);
}

static collide_shape *place(collide_storage *storage, const collide_shape *shape, collide_vec at,
                            double angle) {
    collide_shape *placed;
    require_ok(
        collide_shape_place(storage, shape, &(collide_placement){.position = at, .angle = angle}, &placed));
    return placed;
}

static bool overlap(const collide_shape *a, const collide_shape *b) {
    bool hit;
    require_ok(collide_hits(a, b, &(collide_query){.strict = true}, &hit));
    return hit;
}

static void draw_cell(const collide_shape *cell, collide_shape *const things[THINGS],
                      const collide_shape *ship, bool ship_is_hit) {
    int thing = 0;
    while (thing < THINGS && !overlap(things[thing], cell))
        thing++;
    if (overlap(ship, cell))
        printf("\033[%dm#\033[m", ship_is_hit ? 31 : 32);
    else
        putchar(thing < THINGS ? MARKS[thing] : ' ');
}

/* Writes one line for each hit below the field, and tells whether there was any. */
static bool draw_hits(collide_shape *const things[THINGS], const collide_shape *ship) {
    bool any = false;
    printf("\033[%dHarrow keys move, q quits\033[J", ROWS + 1);
    for (int i = 0, row = ROWS + 2; i < THINGS; i++) {
        collide_query query = {.fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_RECT};
        collide_result r;
        require_ok(collide_test(things[i], ship, &query, &r));
        if (r.hit) /* adding 0 turns -0 into 0 */
            printf("\033[%dH%s: normal=%.3g,%.3g rect=%.3g,%.3g,%.3g,%.3g", row++, NAMES[i], r.normal.x + 0,
                   r.normal.y + 0, r.rect.x, r.rect.y, r.rect.w, r.rect.h);
        any = any || r.hit;
    }
    return any;
}

static void draw(const World *world, collide_vec at, double laser_angle) {
    collide_storage storage[2];
    collide_shape *ship = place(&storage[0], world->ship, at, 0), *things[THINGS];
    memcpy(things, world->things, sizeof things);
    things[LASER] = place(&storage[1], things[LASER], collide_shape_pivot(things[LASER]), laser_angle);
    bool is_hit = draw_hits(things, ship);
    for (int row = 0; row < ROWS; row++) {
        printf("\033[%dH", row + 1);
        for (int column = 0; column < COLUMNS; column++) {
            collide_storage room;
            collide_vec centre = {column + 0.5, (row + 0.5) * CELL_HEIGHT};
            draw_cell(place(&room, world->cell, centre, 0), things, ship, is_hit);
        }
    }
}

static void steer(collide_vec *at, int key) {
    at->x += 2 * ((key == KEY_RIGHT && at->x < COLUMNS - 10) - (key == KEY_LEFT && at->x > 0));
    at->y +=
        CELL_HEIGHT * ((key == KEY_DOWN && at->y < ROWS * CELL_HEIGHT - 2) - (key == KEY_UP && at->y > 2));
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(void) {
    if (!take_terminal()) {
        fputs("toy: needs a terminal\n", stderr);
        return 2;
    }
    World world = world_new();
    collide_vec at = {4, 20};
    double started = seconds_now();
    for (int key = 0; key != KEY_QUIT; key = next_key(FRAME_MILLISECONDS)) {
        steer(&at, key);
        draw(&world, at, (seconds_now() - started) * LASER_DEGREES_A_SECOND);
    }
    world_free(&world);
    return 0;
}
