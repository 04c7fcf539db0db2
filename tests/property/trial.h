/* Runs a property over random pairs of every two kinds, and counts each way in which it fails.
 *
 *     SEED=N      another set of pairs
 *     CASES=N     how many of each pair of kinds, in each grain
 *     PROPERTY=*  only the tests whose names match the pattern
 *     SKIP=WORDS  leave out the kinds named, as in SKIP=ellipse,curve
 *     SHOW=N      how many examples to print of each failure
 *     SLOW=N      print the questions that take over N milliseconds */
#ifndef PROPERTY_TRIAL_H
#define PROPERTY_TRIAL_H

#include "math/vec.h"
#include "support/flaw.h"
#include "support/testing.h"

typedef struct trial {
    pairing pair;
    collide_fields fields;
    collide_result answer; /* free of the flaws in support/flaw.h */
    double band;
    Vec offset;     /* by which the pair was taken away from the origin */
    figure home[2]; /* the pair before that, if the offset is not zero */
    double size;    /* its scale there */
    rng random;
    figure asked[2]; /* the latest follow-up question */
    bool has_asked, failed, is_quiet;
    bool is_decimal;   /* the pair is a decimal_pairing */
    bool has_compared; /* two answers, which needs the pair at home */
    bool is_at_edge;   /* two answers differed, where the width of the band decides */
    bool is_repeat;    /* the pair is the one that a failed trial ended with, so it should be left as it is */
    const char *failure;
} trial;

/* Sets of motions. */
enum {
    STILL = 1 << MOTION_STILL,
    STRAIGHT = 1 << MOTION_STRAIGHT | 1 << MOTION_SLIDING,
    MOVING = STRAIGHT | 1 << MOTION_SPIN | 1 << MOTION_TURNING,
};

typedef struct property {
    const char *name;
    void (*holds)(trial *t);
    unsigned motions;
    unsigned cases; /* of each pair of kinds, in each grain and motion */
    bool is_law;    /* it gets all fields, and half of its pairs are decimal ones */
} property;

#define NAMED(function) .name = #function, .holds = function

/* Runs each as a cmocka test, and returns the program's exit status. */
int run_properties(property *properties, size_t count);

typedef enum outcome {
    OUTCOME_HOLDS,
    OUTCOME_AT_EDGE,
    OUTCOME_FAILS
} outcome;

/* One trial of a property, whose pair and generator are set. A failure is shrunk and printed. */
outcome try_property(trial t, const property *rule);

/* Records the trial's first failure, under `format` as its name, unless `condition` is true. */
__attribute__((format(printf, 3, 4))) bool require(trial *t, bool condition, const char *format, ...);

/* A follow-up question. A status other than COLLIDE_OK fails the trial. */
collide_result ask(trial *t, figure a, figure b, collide_fields fields);

/* Makes another pair the trial's own, and answers it. */
void replace_pair(trial *t, figure a, figure b);

/* Holds the trial's answer to support/flaw.h. */
void require_no_flaw(trial *t);

/* Takes the pair away from the origin. Its answer is then still to be replaced. */
void shift_pair(trial *t, Vec offset);

/* Half the time, puts the pair in tenths, far from the origin, or both. */
void move_to_any_frame(trial *t);

/* The gap if positive, else minus the depth; zero at a touch. */
double signed_separation(trial *t, figure a, figure b);

/* A touch, or as near as printing allows: a band shrinks when its pair moves toward the origin. */
bool require_touch(trial *t, figure a, figure b, const char *when);

bool require_point_on(trial *t, collide_vec point, figure shape, const char *what);

const char *relation_name(collide_relation relation);

/* Rounded as the tool prints a length, and as it prints a normal or t. */
double printed_length(double value, double scale);
double printed_unit(double value);

#endif
