#include "contact/candidates.h"

void candidates_open(CandidateHeap *candidates) {
    LIST_INIT(&candidates->stored);
    LIST_INIT(&candidates->entries);
    candidates->count = 0;
}

void candidates_close(CandidateHeap *candidates) {
    LIST_FREE(&candidates->stored);
    LIST_FREE(&candidates->entries);
}

void candidates_push(CandidateHeap *candidates, const Candidate *candidate, Budget *budget) {
    if (!budget_ok(budget))
        return;
    if (candidates->count < candidates->entries.count) {
        candidates->stored.items[candidates->entries.items[candidates->count].place] = *candidate;
    } else {
        LIST_PUSH(&candidates->entries, ((HeapEntry){0, candidates->stored.count}), budget);
        LIST_PUSH(&candidates->stored, *candidate, budget);
    }
    if (!budget_ok(budget))
        return;
    HeapEntry *heap = candidates->entries.items;
    size_t hole = candidates->count++;
    HeapEntry entry = {candidate->distance, heap[hole].place};
    for (; hole > 0 && heap[(hole - 1) / 2].distance > entry.distance; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

bool candidates_pop(CandidateHeap *candidates, double horizon, Candidate *candidate) {
    HeapEntry *heap = candidates->entries.items;
    if (candidates->count == 0 || heap[0].distance > horizon)
        return false;
    INVARIANT(candidates->count <= candidates->entries.count);
    HeapEntry first = heap[0], last = heap[--candidates->count];
    size_t hole = 0;
    for (size_t child = 1; child < candidates->count; child = 2 * hole + 1) {
        child += child + 1 < candidates->count && heap[child + 1].distance < heap[child].distance;
        if (heap[child].distance >= last.distance)
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    heap[candidates->count] = first;
    *candidate = candidates->stored.items[first.place];
    return true;
}
