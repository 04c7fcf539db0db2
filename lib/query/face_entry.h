/* Where a mover goes into a shape through a face, whether or not the two overlap elsewhere. That is where it
 * crosses a contact track inward: some place of the outlines only touches, and the move presses on it. */
#ifndef COLLIDE_QUERY_FACE_ENTRY_H
#define COLLIDE_QUERY_FACE_ENTRY_H

#include "query/encounter.h"

/* The next two are a slider's sweep and faces, for a shape that is no whole barrier. */
Impact face_entry_sweep(const Encounter *encounter, const Slider *slider, Barrier barrier, Vec move);
void face_entry_add_faces(const Encounter *encounter, const Slider *slider, Barrier barrier, Vec move,
                          SlideFaces *faces);

/* The share of a way out of still ground that takes the mover in through no face. It is 0 if the mover has
 * already sunk through one that the way leads further into. */
double way_out_share(const Slider *slider, Vec way);

#endif
