#ifndef COLLIDE_SPEC_SIMPLE_H
#define COLLIDE_SPEC_SIMPLE_H

#include "math/budget.h"
#include "shape/outline.h"

/* Whether it is certain that no two edges meet but at a common corner, and that every hole lies in the solid.
 * Takes O(n log n). */
bool rings_are_simple(const Outline *outline, double band, Budget *budget);

#endif
