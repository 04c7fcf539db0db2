/* The tests of --where, -a and -b, which choose the shapes of each side. */
#ifndef CLI_SCENE_SELECTION_H
#define CLI_SCENE_SELECTION_H

#include "run/options.h"
#include "scene/key_value.h"

typedef struct selection {
    struct key_test *tests;
    size_t count;
    unsigned offered, chosen; /* the sides that had a shape to test, and one that passed */
    bool has_failed;
    arena memory;
} selection;

/* A test that is none is fatal. */
selection selection_of(const options *given);

/* Those of `sides` whose tests the item passes. A shape argument passes all. */
unsigned selection_sides(selection *choice, const scene_item *item, unsigned sides);

/* For the sides that have been read to their end: reports, once, each test that names a key or a value that
 * no shape has, and warns of a side that is left empty; that is an error too if only the other side has a
 * key. */
void selection_check(selection *choice, unsigned sides, report *log);

void selection_free(selection *choice);

#endif
