/* The other libraries, each behind a few functions. Building their shapes is never timed. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "collide.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A convex core of one, two or more counter-clockwise corners, grown by a radius. */
typedef struct body {
    int count;
    collide_vec corners[8];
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

/* The search reorders the boxes, so each search takes a new set. */
typedef struct cgal_boxes cgal_boxes;
cgal_boxes *cgal_new(const collide_rect *rects, size_t count);
tally cgal_pairs(cgal_boxes *boxes, int cutoff);
void cgal_free(cgal_boxes *boxes);

#ifdef __cplusplus
}
#endif

#endif
