/* Compares two answers to one question, which were found in different ways. */
#ifndef PAIR_DIFFERENCE_H
#define PAIR_DIFFERENCE_H

#include "support/testing.h"

/* The name of the first member that differs by more than rounding, or NULL. The first gives the scale. */
const char *result_difference(const collide_result *first, const collide_result *second);

#endif
