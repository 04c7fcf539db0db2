#ifndef COLLIDE_SPEC_SELF_TOUCH_H
#define COLLIDE_SPEC_SELF_TOUCH_H

#include "math/budget.h"
#include "shape/outline.h"

/* Whether a vertex of one thin chain of spans may be within the band of an edge that it does not end. */
bool chain_touches_itself(const Outline *outline, double band, Budget *budget);

#endif
