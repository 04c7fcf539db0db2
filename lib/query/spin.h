/* What a pair meets while one of its shapes spins, or both do. */
#ifndef COLLIDE_QUERY_SPIN_H
#define COLLIDE_QUERY_SPIN_H

#include "core/rest.h"
#include "query/straight.h"
#include "query/swing.h"

/* As passage_straight. For an overlap, *drift is how B then moves into A. */
Passage passage_spinning(Swing *swing, bool starts_touching, bool touch_stops, Drift *drift);

#endif
