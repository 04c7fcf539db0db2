/* Refuses what a later release may give a meaning, so that a program written for it cannot get a quietly
 * different answer from this one. */
#ifndef COLLIDE_SPEC_RESERVED_H
#define COLLIDE_SPEC_RESERVED_H

#include "collide.h"

#include <string.h>

static inline bool bytes_are_clear(const void *bytes, size_t count) {
    static const uint64_t zeros[4];
    return memcmp(bytes, zeros, count) == 0;
}

/* For any `reserved` array of a struct that the caller fills. */
#define reserved_is_clear(array) bytes_are_clear(array, sizeof(array))

static inline bool query_is_known(const collide_query *query) {
    return !(query->fields & ~(collide_fields)COLLIDE_FIELDS_ALL) &&
           !(query->optional & ~(collide_fields)COLLIDE_FIELDS_ALL) &&
           reserved_is_clear(query->reserved_flags) && reserved_is_clear(query->reserved);
}

/* A category of 0 would quietly meet nothing. */
static inline bool bits_are_valid(const collide_bits *bits) {
    return bits->category != 0;
}

static inline bool search_is_known(const collide_search *search) {
    return query_is_known(&search->query) && reserved_is_clear(search->reserved) &&
           (!search->bits || bits_are_valid(search->bits));
}

#endif
