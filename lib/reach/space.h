/* The free space of a body: the moves after which it overlaps nothing.
 *
 *     outlined.c   gives the ground, or a target, one outline
 *     space.c      lays out the convolution of the ground and the body in an arrangement
 *     flood.c      walks its faces from the start
 *     sides.c      keeps a thin body on its side of a wall
 *     locate.c     finds a point or a track among the edges that were reached
 *     route.c      turns the walk into a few straight legs
 *     questions.c  answers for a target, a leak or a move
 *     cover.c      sums the body with what it has reached
 *
 * Near free space, the convolution winds about a move once for each place where the body then overlaps the
 * ground. On an edge itself that count may be less than on either side: an exact fit is such an edge, a
 * passage. */
#ifndef COLLIDE_REACH_SPACE_H
#define COLLIDE_REACH_SPACE_H

#include "contact/posed_pair.h"
#include "overlay/arrangement.h"
#include "reach/outlined.h"

/* How the flood came to a half-edge from its parent. */
typedef enum __attribute__((packed)) Step {
    STEP_NONE,
    STEP_ACROSS,  /* from another at the same vertex, or from the start if it has no parent */
    STEP_FORWARD, /* along the parent */
    STEP_BACK,    /* backward along itself */
    STEP_DOWN,    /* straight down from the parent's vertex or from the start, and back along itself */
    STEP_UP,      /* along the parent, and straight up from it */
} Step;

/* By half-edge. It stands for its vertex, as seen from the face on its left, or from within a passage. */
typedef struct Visit {
    HalfEdge parent;
    uint32_t rank; /* in the order of the flood */
    Step step;
    int16_t overlaps; /* on its left: 0 in a free face, and more beside a passage */
} Visit;

/* It must stay in place. */
typedef struct collide_reach {
    const Shape *body_shape;
    Outlined ground, body;
    double band;
    bool is_sliver, is_speck; /* the body is lost in the band one way, or both ways */
    Aabb frame;               /* the moves that are looked at */
    Aabb bounds;              /* a body that gets this far is not shut in */
    bool has_limits;
    double fit_error; /* of the arrangement's edges; 0 if all are exact */

    Arrangement arrangement;
    Visit *visits;
    HalfEdge way_out; /* the first that starts on `bounds`, or NO_HALF_EDGE */

    /* A BVH over the edges that were reached. */
    BvhNode *nodes;
    uint32_t *order;

    /* Only if the ground has rays or lines, which go on beyond the frame. */
    collide_shape **ground_list;
    size_t ground_count;
} Space;

/* Its frame holds the moves in `wanted` too. Close it even if the budget fails. */
collide_status space_open(Space *space, const collide_reach_spec *spec, Aabb wanted, collide_error *error);
void space_close(Space *space);

/* Around a ray's or a line's origin and its crossings with those of the ground, which may close a way off far
 * from the points that they were given by. */
Aabb endless_landmarks(const Shape *endless, collide_shape *const *ground, size_t count, Budget *budget);

void space_flood(Space *space, Budget *budget);

/* A point just off the half-edge's vertex: inside its face, about `lift` clear of the edges, or along its
 * passage. */
Vec space_point_beside(const Space *space, HalfEdge half, bool is_passage, double lift);

/* Whether the body gets round the corner between two legs without passing through a wall. */
bool space_keeps_side(const Space *space, Vec before, Vec corner, Vec after, Budget *budget);

static inline PosedPair space_pair(const Space *space, Vec move, Budget *budget) {
    PosedPair pair = {{space->ground.posed, space->body.posed}, space->band, budget};
    return posed_pair_shifted(&pair, move);
}

/* Tracks whose features run opposite ways count for different operands, so that the two sides of a passage do
 * not cancel. The line between the ways is one that few edges follow. */
static inline int operand_along(Vec direction) {
    return vec_dot(direction, vec(PI, 1)) < 0;
}

static inline const Graph *space_graph(const Space *space) {
    return space->arrangement.graph;
}

static inline uint32_t half_vertex(const Space *space, HalfEdge half) {
    return space_graph(space)->edges.items[half / 2].vertices[half % 2];
}

static inline Vec half_origin(const Space *space, HalfEdge half) {
    return space_graph(space)->points.items[half_vertex(space, half)];
}

static inline Track half_track(const Space *space, HalfEdge half) {
    Track track = graph_track(space_graph(space), &space_graph(space)->edges.items[half / 2]);
    return half % 2 ? track_reversed(&track) : track;
}

static inline bool half_is_curved(const Space *space, HalfEdge half) {
    return space_graph(space)->edges.items[half / 2].arc != NULL;
}

static inline bool half_is_reached(const Space *space, HalfEdge half) {
    return half != NO_HALF_EDGE && space->visits[half].step != STEP_NONE;
}

static inline bool half_is_passage(const Space *space, HalfEdge half) {
    return space->visits[half].overlaps > 0;
}

static inline bool half_has_reached_face(const Space *space, HalfEdge half) {
    return half_is_reached(space, half) && !half_is_passage(space, half);
}

/* The one before it round the face on its left. */
static inline HalfEdge half_before(const Space *space, HalfEdge half) {
    return space->arrangement.labels.anticlockwise[half] ^ 1;
}

/* Whether the body might pass through something with no instant of overlap: by a thin part, by a point where
 * it touches itself, or because it is no wider than the band. */
static inline bool space_has_thin_body(const Space *space) {
    const Outline *body = space->body.posed.outline, *ground = space->ground.posed.outline;
    return body->has_thin || space->is_sliver || (body->has_seal && ground && ground->has_thin);
}

#endif
