/* Boxes fall onto each other and come to rest. The library gives each contact's manifold, and a few lines of
 * sequential impulses do the physics. The ids of the points let a frame start from the impulses of the last.
 *
 *     cc stack.c $(pkg-config --cflags --libs collide) -lm */
#include <collide.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BODIES = 6, /* the first is the floor */
    FRAMES = 360,
    PASSES = 20,
};

static const double STEP = 1.0 / 60, GRAVITY = 10, FRICTION = 0.6, ALLOWED_DEPTH = 0.002,
                    DEGREE = 0.017453292519943295;

/* A unit square of unit mass, whose moment of inertia is a sixth. */
typedef struct body {
    collide_vec at, speed;
    double angle, spin; /* in radians */
    double lightness;   /* 1 / mass */
    collide_storage storage;
} body;

typedef struct contact {
    int frame; /* when the two last hit */
    collide_vec normal;
    collide_manifold manifold;
    double pushes[2], rubs[2];
} contact;

typedef struct world {
    int frame;
    body bodies[BODIES];
    contact contacts[BODIES][BODIES];
} world;

static void check(collide_status status) {
    if (status != COLLIDE_OK) {
        fprintf(stderr, "%s\n", collide_status_text(status));
        exit(2);
    }
}

static bool note_contact(void *context, const collide_hit *hit) {
    world *all = context;
    contact *now = &all->contacts[hit->a][hit->b], before = *now;
    *now = (contact){.frame = all->frame, .normal = hit->result.normal, .manifold = hit->result.manifold};
    for (size_t i = 0; before.frame == all->frame - 1 && i < now->manifold.count; i++)
        for (size_t j = 0; j < before.manifold.count; j++)
            if (now->manifold.ids[i] == before.manifold.ids[j]) {
                now->pushes[i] = before.pushes[j];
                now->rubs[i] = before.rubs[j];
            }
    return true;
}

static double lever(const body *box, collide_vec point, collide_vec along) {
    return (point.x - box->at.x) * along.y - (point.y - box->at.y) * along.x;
}

static void kick(body *box, collide_vec point, collide_vec along, double impulse) {
    box->speed.x += along.x * impulse * box->lightness;
    box->speed.y += along.y * impulse * box->lightness;
    box->spin += lever(box, point, along) * impulse * 6 * box->lightness;
}

/* Changes the impulse so that the two part at the wanted speed, as far as its bounds allow. The first pass of
 * a frame only applies it as it is. */
static void settle(body *a, body *b, collide_vec point, collide_vec along, double wanted, double low,
                   double high, double *impulse, int pass) {
    double arm_a = lever(a, point, along), arm_b = lever(b, point, along), change = *impulse;
    double parting = (b->speed.x - a->speed.x) * along.x + (b->speed.y - a->speed.y) * along.y +
                     b->spin * arm_b - a->spin * arm_a;
    double give = a->lightness * (1 + 6 * arm_a * arm_a) + b->lightness * (1 + 6 * arm_b * arm_b);
    if (pass > 0) {
        change = fmax(low, fmin(*impulse + (wanted - parting) / give, high)) - *impulse;
        *impulse += change;
    }
    kick(a, point, along, -change);
    kick(b, point, along, change);
}

static void solve(body *a, body *b, contact *touch, int pass) {
    collide_vec tangent = {-touch->normal.y, touch->normal.x};
    for (size_t i = 0; i < touch->manifold.count; i++) {
        collide_manifold_point at = touch->manifold.points[i];
        /* A point that is clear may close its gap in this frame. A sunken one comes out slowly. */
        double wanted = (at.depth < 0 ? at.depth : 0.2 * fmax(at.depth - ALLOWED_DEPTH, 0)) / STEP;
        settle(a, b, at.point, touch->normal, wanted, 0, INFINITY, &touch->pushes[i], pass);
        double grip = FRICTION * touch->pushes[i];
        settle(a, b, at.point, tangent, 0, -grip, grip, &touch->rubs[i], pass);
    }
}

static void advance(world *all, collide_scene *scene, const collide_shape *square) {
    for (size_t i = 1; i < BODIES; i++) {
        body *box = &all->bodies[i];
        box->at = (collide_vec){box->at.x + box->speed.x * STEP, box->at.y + box->speed.y * STEP};
        box->angle += box->spin * STEP;
        box->speed.y -= GRAVITY * STEP;
        collide_shape *placed;
        check(collide_shape_place(&box->storage, square,
                                  &(collide_placement){.position = box->at, .angle = box->angle / DEGREE},
                                  &placed));
        check(collide_scene_move(scene, i, placed));
    }
    collide_search search = {
        .query.fields = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_MANIFOLD, .visit = note_contact, .context = all};
    check(collide_scene_pairs(scene, &search));
    for (int pass = 0; pass < PASSES; pass++)
        for (size_t a = 0; a < BODIES; a++)
            for (size_t b = a + 1; b < BODIES; b++)
                if (all->contacts[a][b].frame == all->frame)
                    solve(&all->bodies[a], &all->bodies[b], &all->contacts[a][b], pass);
}

int main(void) {
    static world all;
    collide_spec floor = collide_spec_rect(-10, -1, 20, 1), box = collide_spec_rect(-0.5, -0.5, 1, 1);
    collide_shape *shapes[BODIES], *square;
    check(collide_shape_new(&floor, &shapes[0], NULL));
    check(collide_shape_new(&box, &square, NULL));
    for (int i = 1; i < BODIES; i++) {
        all.bodies[i] =
            (body){.at = {0.08 * (i % 3), 1.2 * i - 0.5}, .angle = (i % 2 ? 4 : -3) * DEGREE, .lightness = 1};
        shapes[i] = square; /* until the first frame places it */
    }
    collide_scene *scene;
    check(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = BODIES}, &scene));
    for (all.frame = 1; all.frame <= FRAMES; all.frame++)
        advance(&all, scene, square);
    for (const body *each = all.bodies + 1; each < all.bodies + BODIES; each++)
        printf("%s at a height of %.1f\n",
               hypot(each->speed.x, each->speed.y) + fabs(each->spin) < 1e-3 ? "rests" : "moves", each->at.y);
    collide_scene_free(scene);
    collide_shape_free(shapes[0]);
    collide_shape_free(square);
    return 0;
}
