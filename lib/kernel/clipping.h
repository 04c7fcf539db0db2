/* Clips a move to the faces of a convex polygon, two at a time (Cyrus and Beck). */
#ifndef COLLIDE_KERNEL_CLIPPING_H
#define COLLIDE_KERNEL_CLIPPING_H

#include "kernel/kernel.h"

/* Exits are negated, so that the latest of each kind counts. */
typedef struct Clipper {
    Lanes last_entry;
    Lanes loose[2], tight_exit;
    Lanes *tight_entries; /* of each two faces */
    size_t count;         /* of those */
    double blur;
} Clipper;

/* The times of the move between the faces, if those stood further out and further in by the blur. */
typedef struct Clipping {
    double loose[2], tight[2];
    size_t face; /* that is entered last */
    double t;
    bool is_alone; /* no other face is entered at about that time */
} Clipping;

/* `room` holds a Lanes for each two faces. */
static inline Clipper clipper_start(double end, double blur, Lanes *room) {
    return (Clipper){lanes_both(-INFINITY), {{0, 0}, lanes_both(-end)}, lanes_both(-end), room, 0, blur};
}

/* The start is `heights` outside the faces, and rises at these rates. */
static inline void clipper_add(Clipper *clipper, Lanes heights, Lanes rates) {
    const Lanes crawl = lanes_both(TINY_LENGTH); /* stands in for a speed of zero */
    Lanes slowness = 1 / lanes_max(lanes_abs(rates), crawl);
    Lanes times = heights * slowness, leads = clipper->blur * slowness;
    Lanes never = lanes_flip(lanes_both(INFINITY), rates); /* negative for a face that is neared */
    Lanes entries = lanes_min(times, -never), exits = lanes_min(times, never);
    clipper->tight_entries[clipper->count++] = entries + 2 * leads;
    clipper->last_entry = lanes_max(clipper->last_entry, entries);
    clipper->loose[0] = lanes_max(clipper->loose[0], entries - leads);
    clipper->loose[1] = lanes_max(clipper->loose[1], exits - leads);
    clipper->tight_exit = lanes_max(clipper->tight_exit, exits + 2 * leads);
}

/* False for a clear miss. `tight` and `face` are set only for a face that is alone. */
static inline bool clipper_finish(const Clipper *clipper, Clipping *clip) {
    Lanes earliest = lanes_larger(clipper->loose[0]);
    *clip = (Clipping){{earliest[0], -lanes_larger(clipper->loose[1])[0]}, .is_alone = false};
    if (clip->loose[0] > clip->loose[1])
        return false;
    uint64_t rivals = 0;
    Lanes latest = lanes_both(0);
#pragma GCC unroll 4
    for (size_t i = 0; i < clipper->count; i++) {
        rivals |= (uint64_t)lanes_at_least(clipper->tight_entries[i], earliest) << 2 * i;
        latest = lanes_max(latest, clipper->tight_entries[i]);
    }
    clip->is_alone = rivals != 0 && (rivals & (rivals - 1)) == 0;
    clip->face = clip->is_alone ? (size_t)__builtin_ctzll(rivals) : 0;
    clip->t = lanes_larger(clipper->last_entry)[0];
    clip->tight[0] = lanes_larger(latest)[0];
    clip->tight[1] = -lanes_larger(clipper->tight_exit)[0];
    return true;
}

#endif
