/* The time of impact while one of its shapes spins, or both do. */
#ifndef COLLIDE_QUERY_IMPACT_SPIN_H
#define COLLIDE_QUERY_IMPACT_SPIN_H

#include "contact/contact_set.h"
#include "query/impact_linear.h"
#include "query/relative_motion.h"

/* As impact_linear. For an overlap, *velocity is how B then moves into A. */
Impact impact_spinning(RelativeMotion *motion, bool starts_touching, bool touch_stops,
                       RigidVelocity *velocity);

#endif
