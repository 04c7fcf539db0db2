/* The normals that one place of contact allows. */
#ifndef COLLIDE_CONTACT_CORNERS_H
#define COLLIDE_CONTACT_CORNERS_H

#include "contact/junctions.h"
#include "contact/manifold.h"

/* Appends the contacts of the manifold's intersection at `index`: at least one, unless the budget fails. */
void corners_add_contacts(Manifold *manifold, const Junctions junctions[2], uint32_t index);

#endif
