/* Contact tracks: the moves of B after which a feature of it rests on a feature of A. The relation can change
 * only where a move lies on one, so they propose the candidates that the classifier then decides. */
#ifndef COLLIDE_CORE_CONTACT_H
#define COLLIDE_CORE_CONTACT_H

#include "core/couple.h"

/* Up to three for each of four vertices, and the tangencies. */
#define MAX_CONTACT_TRACKS (12 + MAX_SCAN_CUTS)

typedef enum Contacts {
    CONTACTS_RESTING, /* where the features do not cut into each other; each vertex belongs to one edge */
    CONTACTS_ALL,     /* every move at which a crossing of the two edges can begin or end */
} Contacts;

/* Returns how many. */
int contact_tracks(const Couple *couple, Cell cell, Contacts contacts, Track tracks[MAX_CONTACT_TRACKS]);

#endif
