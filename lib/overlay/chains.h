/* Collects traced chains, and makes an outline of them. */
#ifndef COLLIDE_OVERLAY_CHAINS_H
#define COLLIDE_OVERLAY_CHAINS_H

#include "math/list.h"
#include "shape/outline.h"

/* A vertex of a chain, and the edge that leaves it. */
typedef struct Link {
    Vec point;
    const Arc *arc; /* it may run the other way */
} Link;

/* A point where two wedges of a solid touch, and the way into each. */
typedef struct Seal {
    Vec point, inward[2];
} Seal;

/* It must stay in place. */
typedef struct Chains {
    double tolerance; /* a vertex within this of a straight face is dropped */
    Budget *budget;
    LIST(Link, 32) traced; /* the present chain; a ring does not repeat its first vertex */
    LIST(Link, 32) links;  /* all finished chains */
    LIST(Chain, 4) finished;
    LIST(Vec, 4) anchors; /* their ways into the solid, in the order of the chains */
    LIST(Seal, 2) seals;
    size_t arc_count;
} Chains;

void chains_open(Chains *chains, double tolerance, Budget *budget);
void chains_close(Chains *chains);

static inline void chains_trace(Chains *chains, Vec point, const Arc *arc) {
    LIST_PUSH(&chains->traced, ((Link){point, arc}), chains->budget);
}

/* Ends the present chain. Takes all from `chain` but its edges. */
void chains_finish(Chains *chains, Chain chain);

/* Uses up the chains. The caller frees the outline. NULL if there is no chain, or if the budget has failed.
 */
Outline *chains_outline(Chains *chains, double band);

/* The same without seals, and with only its points, arcs and chains, which is enough to write it as a path.
 */
Outline *chains_sketch(const Chains *chains);

#endif
