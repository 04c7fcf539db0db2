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
    collide_vec move, pivot;
    double spin;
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

typedef enum question {
    ASK_CONTACT,
    ASK_SWEEP,
    ASK_SPIN,
    ASK_CLOSEST, /* every answer is a hit, with the distance, and the way between the two points for a normal
                  */
} question;

/* The functions of a peer that PEERS does not hold are NULL. */
#define OPTIONAL __attribute__((weak))

/* Which pairs to answer, in order. */
typedef struct tour {
    const uint16_t *pairs;
    size_t length;
    bool boxes_first; /* a pair whose bounding boxes are apart never reaches the library */
} tour;

typedef struct box2d_pairs box2d_pairs;
OPTIONAL box2d_pairs *box2d_new(const body_pair *pairs, size_t count);
OPTIONAL void box2d_answer(const box2d_pairs *pairs, question asked, tour order, answer *answers);
OPTIONAL void box2d_free(box2d_pairs *pairs);

/* The same for bodies about the origin. Pair i stands at placements[2 i] and the next. */
OPTIONAL void box2d_answer_placed(const box2d_pairs *pairs, const collide_placement *placements, tour order,
                                  answer *answers);

/* The same by cute_c2, for two circles. */
typedef struct cute_circles cute_circles;
OPTIONAL cute_circles *cute_circles_new(const body_pair *pairs, size_t count);
OPTIONAL void cute_answer_placed(const cute_circles *circles, const collide_placement *placements, tour order,
                                 answer *answers);
OPTIONAL void cute_circles_free(cute_circles *circles);

/* Circles and polygons about the origin, under Box2D's dynamic tree. The first few are movers. */
typedef struct box2d_world box2d_world;
OPTIONAL box2d_world *box2d_world_new(const body *bodies, const collide_placement *placements, size_t count,
                                      size_t movers);
OPTIONAL void box2d_world_free(box2d_world *world);

/* Moves the movers, and returns how many pairs that have one of them then hit. */
OPTIONAL size_t box2d_world_frame(box2d_world *world, const collide_placement *placements, size_t movers);

/* The two halves of taking one body anywhere. */
OPTIONAL void box2d_world_place(box2d_world *world, size_t index, const collide_placement *placement);
OPTIONAL void box2d_world_move(box2d_world *world, size_t index);

/* Of a ray, or of a disc. `amount` is the share of the move. */
OPTIONAL answer box2d_world_cast(const box2d_world *world, collide_vec origin, collide_vec move,
                                 double radius);

/* A world whose ground is a ring: as one chain, or as a polygon under each edge but the last three. */
typedef struct box2d_hills box2d_hills;
OPTIONAL box2d_hills *box2d_hills_new(const collide_vec *ring, int count, bool as_tiles);
OPTIONAL void box2d_hills_free(box2d_hills *hills);

/* Takes an upright capsule, whose lower centre is at `place`, through one step of Box2D's mover. */
OPTIONAL void box2d_hills_move(const box2d_hills *hills, double height, double radius, collide_vec move,
                               collide_vec *place);

typedef struct tg_country tg_country;
OPTIONAL tg_country *tg_country_new(const collide_vec *points, size_t count, bool with_stripes);
OPTIONAL bool tg_country_holds(const tg_country *country, collide_vec point);
OPTIONAL void tg_country_free(tg_country *country);

typedef struct clipper_paths clipper_paths;
OPTIONAL clipper_paths *clipper_new(const collide_ring *rings, size_t count);
OPTIONAL void clipper_free(clipper_paths *paths);

/* Of their common part, or of the union of the first if there is no second. */
OPTIONAL double clipper_area(const clipper_paths *a, const clipper_paths *b);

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
