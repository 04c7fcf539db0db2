/* A platformer with a step, a slope, a lift, a one-way ledge and a coin. One cast a frame moves the player,
 * whose place is kept in floats; y grows downward. `make toy` plays it; a pipe gives one key a frame. */
#include "terminal.h"
#include <collide.h>
#include <err.h>
#include <string.h>

static const int COLUMNS = 26;
static const uint64_t SOLID = 1, ONE_WAY = 2, COIN = 4;

static char level[] = "##########################"
                      "#                     o  #"
                      "#                        #"
                      "#                   ==== #"
                      "#                        #"
                      "#       /###       #######"
                      "#  __  /####       #######"
                      "##########################";
static collide_shape *shapes[sizeof level + 2]; /* of the cells, and then the lift and the player */

static void check(collide_status status) {
    if (status != COLLIDE_OK)
        errx(2, "%s", collide_status_text(status));
}

static size_t add(collide_scene *scene, collide_shape **shape, collide_spec spec, uint64_t category) {
    size_t id;
    check(collide_shape_new(&spec, shape, NULL));
    check(collide_scene_add(scene, &(collide_member){.shape = *shape, .bits = &(collide_bits){category, 1}},
                            &id));
    return id;
}

static collide_shape *place(collide_storage *room, const collide_shape *shape, collide_vec at,
                            collide_vec move) {
    collide_shape *placed;
    check(collide_shape_place(room, shape, &(collide_placement){.position = at, .move = move}, &placed));
    return placed;
}

static void draw(float x, float y, float lift) {
    for (int row = 0; level[(ptrdiff_t)row * COLUMNS]; row++)
        printf("\033[%dH%.*s", row + 2, COLUMNS, level + (ptrdiff_t)row * COLUMNS);
    printf("\033[Hcoins: %d   arrows run, stop and jump; q quits", !strchr(level, 'o'));
    printf("\033[7;%dH---\033[%d;%dH@", (int)lift, (int)y + 2, (int)x + 1);
}

static collide_scene *build_level(void) {
    collide_scene *scene;
    check(collide_scene_new(&(collide_scene_spec){0}, &scene));
    for (int i = 0, x = 0, y = 0; level[i]; i++, x = i % COLUMNS, y = i / COLUMNS) {
        collide_vec slope[] = {{x, y + 1}, {x + 1, y + 1}, {x + 1, y}};
        collide_spec tile = collide_spec_box(x, level[i] == '_' ? y + 0.75 : y, x + 1, y + 1);
        tile = level[i] == '/' ? collide_spec_polygon(slope, 3) : tile;
        if (level[i] != ' ')
            add(scene, &shapes[i], tile, level[i] == 'o' ? COIN : level[i] == '=' ? ONE_WAY : SOLID);
    }
    return scene;
}

int main(void) {
    collide_scene *scene = build_level();
    collide_shape **platform = &shapes[sizeof level], **body = platform + 1;
    size_t lift_id = add(scene, platform, collide_spec_rect(0, 0, 3, 0.5), SOLID);
    collide_spec capsule = collide_spec_capsule(0, 0, 0, 0.4, 0.25);
    check(collide_shape_new(&capsule, body, NULL));

    collide_character rules = {.up = {0, -1}, .step = 0.3, .snap = 0.3, .one_way = ONE_WAY};
    collide_search walk = {
        .query = {.fields = COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_FLOOR, .character = &rules},
        .bits = &(collide_bits){1, SOLID | ONE_WAY}};
    collide_search grab = {.query.has_within = true, .bits = &(collide_bits){1, COIN}};
    collide_storage rooms[2];
    float x = 1.5F, y = 6, run = 0, fall = 0, lift = 13.5F;
    bool stands = false, is_played = take_terminal();
    for (int frame = 0, key; (key = next_key(is_played ? 30 : -1)) != KEY_QUIT; frame++) {
        run = key >= KEY_DOWN && key <= KEY_LEFT ? (float[]){0, 0.15F, -0.15F}[key - KEY_DOWN] : run;
        fall = !stands ? fall + 0.02F : key == KEY_UP ? -0.32F : 0.02F;
        collide_hit moved, coin;
        float ride = frame / 64 % 2 ? -0.0625F : 0.0625F;
        check(collide_scene_move(
            scene, lift_id, place(&rooms[0], *platform, (collide_vec){lift, 5.25}, (collide_vec){ride, 0})));
        collide_shape *player = place(&rooms[1], *body, (collide_vec){x, y}, (collide_vec){run, fall});
        check(collide_scene_cast(scene, player, &walk, &moved));
        check(collide_scene_nearest(scene, player, &grab, &coin));
        x += (float)moved.result.travel.x;
        fall = (float)moved.result.travel.y; /* so a ceiling ends a jump */
        y += fall;
        lift += ride;
        stands = moved.result.fields & COLLIDE_FIELD_FLOOR;
        if (coin.result.hit) {
            check(collide_scene_remove(scene, coin.a));
            *strchr(level, 'o') = ' ';
        }
        if (is_played)
            draw(x, y, lift);
        else if (key != ' ')
            printf("%s at %.2f,%.2f with %d coins\n", stands ? "stands" : "flies", x, y, !strchr(level, 'o'));
    }
    collide_scene_free(scene);
    for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++)
        collide_shape_free(shapes[i]);
}
