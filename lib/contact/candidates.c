#include "contact/candidates.h"

/* Each level of a large heap waits for the one above it, so there are few. */
#define ARITY 4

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
    for (; hole > 0 && heap[(hole - 1) / ARITY].distance > entry.distance; hole = (hole - 1) / ARITY)
        heap[hole] = heap[(hole - 1) / ARITY];
    heap[hole] = entry;
}

/* Among the siblings from `first` on. */
static inline size_t nearest_of(const HeapEntry *heap, size_t first, size_t count) {
    if (first + ARITY > count) {
        size_t nearest = first;
        for (size_t i = first + 1; i < count; i++)
            nearest = heap[i].distance < heap[nearest].distance ? i : nearest;
        return nearest;
    }
    const HeapEntry *four = heap + first;
    size_t early = four[1].distance < four[0].distance, late = 2 + (four[3].distance < four[2].distance);
    size_t is_late = min2(four[2].distance, four[3].distance) < min2(four[0].distance, four[1].distance);
    return first + early + is_late * (late - early);
}

bool candidates_pop(CandidateHeap *candidates, double horizon, Candidate *candidate) {
    HeapEntry *heap = candidates->entries.items;
    if (candidates->count == 0 || heap[0].distance > horizon)
        return false;
    INVARIANT(candidates->count <= candidates->entries.count);
    HeapEntry first = heap[0], last = heap[--candidates->count];
    size_t hole = 0;
    for (size_t child = 1; child < candidates->count; child = ARITY * hole + 1) {
        child = nearest_of(heap, child, candidates->count);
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
