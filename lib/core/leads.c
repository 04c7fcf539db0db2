#include "core/leads.h"

void leads_open(Leads *leads) {
    LIST_INIT(&leads->stored);
    LIST_INIT(&leads->tickets);
    leads->count = 0;
}

void leads_close(Leads *leads) {
    LIST_FREE(&leads->stored);
    LIST_FREE(&leads->tickets);
}

void leads_push(Leads *leads, const Lead *lead, Work *work) {
    if (leads->count == leads->tickets.count) {
        LIST_PUSH(&leads->tickets, ((Ticket){0, leads->stored.count}), work);
        LIST_PUSH(&leads->stored, *lead, work);
    }
    if (!work_ok(work))
        return;
    Ticket *heap = leads->tickets.items;
    size_t hole = leads->count++;
    Ticket ticket = {lead->distance, heap[hole].place};
    leads->stored.items[ticket.place] = *lead;
    for (; hole > 0 && heap[(hole - 1) / 2].distance > ticket.distance; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = ticket;
}

bool leads_pop(Leads *leads, double horizon, Lead *lead) {
    Ticket *heap = leads->tickets.items;
    if (leads->count == 0 || heap[0].distance > horizon)
        return false;
    Ticket first = heap[0], last = heap[--leads->count];
    size_t hole = 0;
    for (size_t child = 1; child < leads->count; child = 2 * hole + 1) {
        child += child + 1 < leads->count && heap[child + 1].distance < heap[child].distance;
        if (heap[child].distance >= last.distance)
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    heap[leads->count] = first;
    *lead = leads->stored.items[first.place];
    return true;
}
