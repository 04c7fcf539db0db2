/* Checks the numbers of a description before anything is built from them. */
#ifndef COLLIDE_SPEC_CHECK_H
#define COLLIDE_SPEC_CHECK_H

#include "collide.h"

/* How far from the origin a curve may go. A circle of the largest numbers reaches half as far. */
#define MAX_REACH (4 * COLLIDE_MAX_NUMBER)

collide_status spec_check(const collide_spec *spec, collide_error *error);

/* The same for a constructor that takes only this kind. It also clears *shape. */
collide_status spec_check_for(const collide_spec *spec, collide_kind kind, collide_shape **shape,
                              collide_error *error);

collide_status spec_check_vector(collide_vec vector, const char *key, collide_error *error);

/* Fills `error`, unless it is NULL, and returns the status. */
collide_status reject(collide_error *error, collide_status status, const char *key, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

static inline collide_status reject_no_memory(collide_error *error) {
    return reject(error, COLLIDE_NO_MEMORY, "", "out of memory");
}

/* Ring 0 is the outline, and the holes follow. */
static inline collide_ring spec_ring(const collide_spec *spec, size_t index) {
    return index ? spec->holes[index - 1] : (collide_ring){spec->points, spec->point_count};
}

#endif
