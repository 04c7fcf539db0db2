#include "math/sweep_line.h"

#include "math/random.h"

#include <stddef.h>

static SweepSlot **link_to(SweepLine *line, const SweepSlot *slot) {
    return slot->parent ? &slot->parent->children[slot->parent->children[ABOVE] == slot] : &line->root;
}

static void rotate_up(SweepLine *line, SweepSlot *slot) {
    SweepSlot *parent = slot->parent;
    int side = parent->children[ABOVE] == slot;
    *link_to(line, parent) = slot;
    slot->parent = parent->parent;
    parent->children[side] = slot->children[!side];
    if (parent->children[side])
        parent->children[side]->parent = parent;
    slot->children[!side] = parent;
    parent->parent = slot;
}

/* Of two neighbours, exactly one has no child on the side toward the other. */
SweepSlot *sweep_line_insert(SweepLine *line, uint32_t edge, SweepSlot *below) {
    SweepSlot *slot = line->spare ? line->spare : line->unused++;
    line->spare = line->spare ? slot->parent : NULL;
    SweepSlot *above = below ? below->neighbours[ABOVE] : line->root;
    while (!below && above && above->children[BELOW])
        above = above->children[BELOW];
    SweepSlot *parent = below && !below->children[ABOVE] ? below : above;
    *slot = (SweepSlot){
        .parent = parent, .neighbours = {below, above}, .edge = edge, .priority = random_next(&line->random)};
    *(parent ? &parent->children[parent == below] : &line->root) = slot;
    for (int side = BELOW; side <= ABOVE; side++)
        if (slot->neighbours[side])
            slot->neighbours[side]->neighbours[!side] = slot;
    while (slot->parent && slot->parent->priority < slot->priority)
        rotate_up(line, slot);
    return slot;
}

void sweep_line_remove(SweepLine *line, SweepSlot *slot) {
    while (slot->children[BELOW] || slot->children[ABOVE]) {
        SweepSlot *down = slot->children[BELOW], *up = slot->children[ABOVE];
        rotate_up(line, !up || (down && down->priority > up->priority) ? down : up);
    }
    *link_to(line, slot) = NULL;
    for (int side = BELOW; side <= ABOVE; side++)
        if (slot->neighbours[side])
            slot->neighbours[side]->neighbours[!side] = slot->neighbours[!side];
    slot->parent = line->spare;
    line->spare = slot;
}
