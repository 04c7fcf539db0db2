/* The ways to answer a question that is settled. All of them print through the same rows. */
#ifndef CLI_SCENE_ANSWERS_H
#define CLI_SCENE_ANSWERS_H

#include "scene/question.h"

/* Prints the hits, sorted by a and then by b. Needs the index of b too. */
tally answer_all_pairs(const question *asked);

/* Counts each b as a hit or a miss, and prints what --best, --only and --fail-on-miss ask for. */
tally answer_each_b(const question *asked);

/* --match: a line for each b, and then for each a that is left over. */
tally answer_matches(const question *asked);

/* Whether a pair is not to be tested after all; without an a or a b, whether --allow excuses the miss. */
bool question_skips(const question *asked, size_t a, size_t b, buffer *scratch);

/* Prints and draws an answer whose verdict stands in `result`, and frees it. With `measures`, it first gets
 * its fields, and is false if that fails. Without an a or a b, the other is a shape that has no hit. */
bool question_show(const question *asked, size_t a, size_t b, collide_result *result, bool measures,
                   piece *p);

/* Reports a pair that has no answer. */
void question_refuse(const question *asked, size_t a, size_t b, collide_status status, piece *p);

/* Casts a mover into a. Free the result unless this fails. */
bool question_cast(const question *asked, const shape_input *input, const collide_shape *mover,
                   collide_search search, collide_hit *first, problem *why);

/* Fills in one side of a row, 0 for a or 1 for b; COLLIDE_NO_SHAPE leaves it as it is. */
void question_name(const question *asked, row *line, size_t side, size_t index);

#endif
