/* Where a mover goes into a shape through a face, whether or not the two overlap elsewhere. That is where it
 * crosses a contact track inward: some place of the outlines only touches, and the move presses on it. */
#ifndef COLLIDE_QUERY_FACE_ENTRY_H
#define COLLIDE_QUERY_FACE_ENTRY_H

#include "query/encounter.h"

/* The next two are a slider's sweep and faces, for a shape that is no whole barrier. */
Impact face_entry_sweep(const Encounter *encounter, const Slider *slider, Barrier barrier, Vec move);
void face_entry_add_faces(const Encounter *encounter, const Slider *slider, Barrier barrier, Vec move,
                          SlideFaces *faces);

/* The part of the reverse of a way out that matters to the next: a face that lies within the mover is no
 * further back than the mover is large. */
static inline Vec way_back(const Shape *mover, Vec way) {
    return vec_scale(way, -min2(vec_length(aabb_size(mover->bounds)) / vec_length(way), 1));
}

/* The share of a way out of still ground that takes the mover in through no face. It is 0 if the mover has
 * already sunk through one that the way leads further into. */
double way_out_share(const Slider *slider, Vec way);

#endif
