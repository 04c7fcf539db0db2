/* The other libraries, each behind a few functions. Building their shapes is never timed. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "collide.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BODY_MAX_CORNERS = 8
};

/* A convex core of one, two or more counter-clockwise corners, grown by a radius. */
typedef struct body {
    int count;
    collide_vec corners[BODY_MAX_CORNERS];
    double radius;
    collide_vec move;
    collide_rect bounds; /* over the whole move */
} body;

typedef struct body_pair {
    body a, b;
} body_pair;

/* All but `hit` means nothing on a miss. */
typedef struct answer {
    bool hit;
    double amount; /* the depth, or the time of a sweep */
    collide_vec normal, point;
} answer;

/* Which pairs to answer, in order. */
typedef struct tour {
    const uint16_t *pairs;
    size_t length;
    bool boxes_first; /* a pair whose bounding boxes are apart never reaches the library */
} tour;

typedef struct box2d_pairs box2d_pairs;
box2d_pairs *box2d_new(const body_pair *pairs, size_t count);
void box2d_answer(const box2d_pairs *pairs, tour order, answer *answers);
void box2d_free(box2d_pairs *pairs);

/* The same for bodies about the origin. Pair i stands at placements[2 i] and the next. */
void box2d_answer_placed(const box2d_pairs *pairs, const collide_placement *placements, tour order,
                         answer *answers);

/* Circles and polygons about the origin, under Box2D's dynamic tree. */
typedef struct box2d_world box2d_world;
box2d_world *box2d_world_new(const body *bodies, const collide_placement *placements, size_t count);
void box2d_world_free(box2d_world *world);

/* Moves every body, and returns how many pairs then hit. */
size_t box2d_world_frame(box2d_world *world, const collide_placement *placements);

/* `amount` is the distance. */
answer box2d_world_ray(const box2d_world *world, collide_vec origin, collide_vec direction, double reach);

typedef struct chipmunk_pairs chipmunk_pairs;
chipmunk_pairs *chipmunk_new(const body_pair *pairs, size_t count);
void chipmunk_answer(const chipmunk_pairs *pairs, tour order, answer *answers);
void chipmunk_free(chipmunk_pairs *pairs);

/* Tells two sets of pairs apart, whatever their order. */
typedef struct tally {
    uint64_t count, checksum;
} tally;

static inline void tally_add(tally *total, uint64_t a, uint64_t b) {
    total->count++;
    total->checksum += (a + 1) * (b + 1);
}

/* A visitor whose context is a tally. */
static inline bool tally_hit(void *context, const collide_hit *hit) {
    tally_add((tally *)context, hit->a, hit->b);
    return true;
}

/* The search reorders the boxes, so each search takes a new set. */
typedef struct cgal_boxes cgal_boxes;
cgal_boxes *cgal_new(const collide_rect *rects, size_t count);
tally cgal_pairs(cgal_boxes *boxes, int cutoff);
void cgal_free(cgal_boxes *boxes);

#ifdef __cplusplus
}
#endif

#endif
