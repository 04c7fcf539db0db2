/* What the search for the nearest move has still to look at, nearest first. */
#ifndef COLLIDE_CORE_LEADS_H
#define COLLIDE_CORE_LEADS_H

#include "core/couple.h"
#include "math/list.h"

typedef enum LeadKind {
    LEAD_NODES,
    LEAD_CELL,
    LEAD_TRACK,
    LEAD_RUN
} LeadKind;

typedef struct Lead {
    double distance; /* no move that it leads to is shorter */
    LeadKind kind;
    Cell cell;
    Track track;
    Vec at;      /* how far a run has come */
    bool square; /* `at` is a foot: the move is square to the track */
} Lead;

/* Leads are large, so the heap holds only their places. */
typedef struct Ticket {
    double distance;
    size_t place;
} Ticket;

typedef struct Leads {
    LIST(Lead, 48) stored;
    LIST(Ticket, 48) tickets; /* a heap of `count`, and then the tickets of the places that are free */
    size_t count;
} Leads;

void leads_open(Leads *leads);
void leads_close(Leads *leads);
void leads_push(Leads *leads, const Lead *lead, Work *work);

/* Takes the nearest, unless it lies beyond the horizon. */
bool leads_pop(Leads *leads, double horizon, Lead *lead);

#endif
