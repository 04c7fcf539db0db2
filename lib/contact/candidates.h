/* A 4-ary heap of what the search for the nearest move has still to look at, nearest first. */
#ifndef COLLIDE_CONTACT_CANDIDATES_H
#define COLLIDE_CONTACT_CANDIDATES_H

#include "contact/posed_pair.h"
#include "math/list.h"

typedef enum CandidateKind {
    CANDIDATE_NODES,
    CANDIDATE_EDGES,
    CANDIDATE_TRACK,
    CANDIDATE_RUN
} CandidateKind;

typedef struct Candidate {
    double distance; /* no move that it leads to is shorter */
    CandidateKind kind;
    union {
        NodePair nodes;
        EdgePair edges;
    };
    Track track;
    Vec at;      /* how far a run has come */
    bool square; /* `at` is a foot: the move is square to the track */
} Candidate;

/* Candidates are large, so the heap holds only their places. */
typedef struct HeapEntry {
    double distance;
    size_t place;
} HeapEntry;

typedef struct CandidateHeap {
    LIST(Candidate, 48) stored;
    LIST(HeapEntry, 48) entries; /* a heap of `count`, and then the entries of the places that are free */
    size_t count;
} CandidateHeap;

void candidates_open(CandidateHeap *candidates);
void candidates_close(CandidateHeap *candidates);
void candidates_push(CandidateHeap *candidates, const Candidate *candidate, Budget *budget);

/* Takes the nearest, unless it lies beyond the horizon. */
bool candidates_pop(CandidateHeap *candidates, double horizon, Candidate *candidate);

#endif
