/* Names the pair that a test was asking about when it crashed or hung. */
#ifndef SUPPORT_WATCH_H
#define SUPPORT_WATCH_H

#include "support/figure.h"

/* From now on a crash, or a minute without another call, prints the pair's command and ends the program. The
 * figures must stay in place until NULL ends the watch. */
void watch_pair(const figure *a, const figure *b);

#endif
