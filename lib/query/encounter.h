/* One shape of the ground against a slider's mover, both as they are now. */
#ifndef COLLIDE_QUERY_ENCOUNTER_H
#define COLLIDE_QUERY_ENCOUNTER_H

#include "query/pair_storage.h"
#include "query/slider.h"

/* It must stay in place while it is open. */
typedef struct Encounter {
    Shape obstacle; /* if it spins: where it is now, as seen from the mover's first place, with the rest of
                       its motion */
    const GroundShape *source;
    bool spins;
    Vec drift;
    Vec shift; /* of the mover, in the pair */
    PairStorage storage;
} Encounter;

/* False if the shape is out of the way of this move. Otherwise the encounter is to be closed. */
bool encounter_open(Encounter *encounter, const Slider *slider, const GroundShape *shape, Vec move);

/* The same, for a shape that the mover touches now. */
bool encounter_open_touching(Encounter *encounter, const Slider *slider, const GroundShape *shape);

static inline void encounter_close(Encounter *encounter) {
    pair_storage_free(&encounter->storage);
}

/* A move of the slider, as the shape sees it. */
static inline Vec encounter_move(const Encounter *encounter, const Slider *slider, Vec move) {
    return vec_step(move, encounter->drift, -slider_rest(slider));
}

/* So that the contact that stopped a sweep is found again. */
static inline PosedPair encounter_widened(const Encounter *encounter) {
    return posed_pair_with_band(&encounter->storage.pair, WIDE_BANDS * encounter->storage.pair.band);
}

/* The mover must not overlap the shape. */
Impact encounter_sweep(const Encounter *encounter, const Slider *slider, Vec move);

/* A contact of a contact set of this encounter, as a face in the way of a move. */
SlideFace encounter_face(const Encounter *encounter, const Slider *slider, const ContactSet *set,
                         Contact contact, Vec move);

#endif
