/* A question about two sets of shapes, or about one, and the two ways to answer it: every hit, or one line
 * for each b. Both print through the same rows. */
#ifndef CLI_SCENE_QUESTION_H
#define CLI_SCENE_QUESTION_H

#include "scene/scene_allow.h"
#include "scene/scene_set.h"

typedef struct question {
    const options *given;
    scene_set *a, *b; /* the same set, unless two were given or picked */
    team_rule teams;
    allow_list allowed;
    canvas *picture; /* or NULL */
} question;

/* Prints the hits, sorted by a and then by b. Needs the index of both sets. */
tally answer_all_pairs(const question *asked);

/* Counts each b as a hit or a miss, and prints what --best and --only ask for. Needs the index of a. */
tally answer_each_b(const question *asked);

/* Prints and draws an answer; without an a it is a b that has no hit. */
void question_show(const question *asked, size_t a, size_t b, const collide_result *result, piece *p);

/* Reports a pair that has no answer. */
void question_refuse(const question *asked, size_t a, size_t b, collide_status status, piece *p);

/* Whether --allow lists the pair; without an a, whether it lists the miss. */
bool question_allows(const question *asked, size_t a, size_t b, buffer *scratch);

#endif
