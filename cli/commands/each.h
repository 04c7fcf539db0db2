/* Asks one question of the operands, or with --each of every file, on all threads and in their order. */
#ifndef CLI_COMMANDS_EACH_H
#define CLI_COMMANDS_EACH_H

#include "scene/question.h"

/* Loads, settles and answers a question that has been started. Sets *has_answers unless an error stops it. */
typedef tally question_answerer(question *asked, bool *has_answers);

/* All of a command but that. */
exit_status ask_each(const options *given, question_answerer *answer);

#endif
