/* The normals that one place of contact allows. */
#ifndef COLLIDE_CONTACT_CORNERS_H
#define COLLIDE_CONTACT_CORNERS_H

#include "contact/contact_set.h"
#include "contact/junctions.h"

/* Appends the contacts of the contact set's intersection at `index`: at least one, unless the budget fails.
 */
void corners_add_contacts(ContactSet *set, const Junctions junctions[2], uint32_t index);

#endif
