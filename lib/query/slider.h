/* A mover on its way over the ground: where it is, how far a move takes it, and which faces it touches. */
#ifndef COLLIDE_QUERY_SLIDER_H
#define COLLIDE_QUERY_SLIDER_H

#include "contact/contact_set.h"
#include "query/ground.h"
#include "query/impact_linear.h"

typedef struct SlideFace {
    Contact contact;
    Vec ends[2];    /* of the stretch that is touched, on the mover in its first place */
    Vec drift;      /* of the surface there, with any spin */
    double turning; /* the speed of that spin */
    bool is_hollow; /* it may curve toward the mover */
    bool is_one_way;
    bool is_pressed; /* the move would not leave it */
} SlideFace;

#define MAX_SLIDE_FACES 24

typedef struct SlideFaces {
    SlideFace items[MAX_SLIDE_FACES]; /* the pressed ones first, and of those the one to try first */
    size_t count;
} SlideFaces;

/* The faces that a character can stand on. */
typedef struct Floors {
    Vec up;            /* unit */
    double least_rise; /* of their normals, along `up` */
} Floors;

static inline bool is_floor(const Floors *floors, Vec normal) {
    return vec_dot(normal, floors->up) >= floors->least_rise;
}

/* Its moves are those seen from a frame that moves by `frame`. A shape's drift is its move in that frame. */
typedef struct Slider {
    /* When a move over the rest of the time is first stopped, as a share of it. Only an overlap counts. */
    Impact (*sweep)(struct Slider *slider, Vec move);
    /* What it touches now, as it is about to make this move. */
    void (*find_faces)(struct Slider *slider, Vec move, SlideFaces *faces);

    const Ground *ground;
    const Shape *mover;
    Vec frame;
    Vec position; /* how far it has come */
    double time;
    double until; /* when the next move ends: 1, or `time` for one that takes none */
    Trail trail;
    double trail_ages[MAX_TRAIL]; /* how long ago it was at each place */
    double band;                  /* the widest of the pairs' */
    double fastest;               /* the longest drift */
    bool is_uniform;              /* all the ground moves with the frame */
    bool has_one_way;
    Floors floors; /* what one-way shapes stop it as */
    Budget *budget;
} Slider;

static inline double slider_rest(const Slider *slider) {
    return slider->until - slider->time;
}

/* Takes on the place and the time of a copy. What it has learnt of the ground since then stays. */
static inline void slider_go_to(Slider *slider, const Slider *copy) {
    slider->position = copy->position;
    slider->time = copy->time;
    slider->trail = copy->trail;
    for (int i = 0; i < MAX_TRAIL; i++)
        slider->trail_ages[i] = copy->trail_ages[i];
}

Slider slider_on(const Ground *ground, const Shape *mover, Vec frame, Vec position, Budget *budget);

/* Puts a face in its place, unless it is there already but for rounding. */
void slide_faces_add(SlideFaces *faces, const SlideFace *face, Vec move, double band);

/* Takes it out of a sinking that is within the band, which frame after frame would add up to an overlap. */
void slider_settle(Slider *slider);

#endif
