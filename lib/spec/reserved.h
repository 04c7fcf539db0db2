/* Refuses what a later release may give a meaning, so that a program written for it cannot get a quietly
 * different answer from this one. */
#ifndef COLLIDE_SPEC_RESERVED_H
#define COLLIDE_SPEC_RESERVED_H

#include "collide.h"

/* Every struct that the caller fills has four reserved words. */
static inline bool reserved_is_clear(const uint64_t reserved[4]) {
    return !(reserved[0] | reserved[1] | reserved[2] | reserved[3]);
}

static inline bool query_is_known(const collide_query *query) {
    return !(query->fields & ~(collide_fields)COLLIDE_FIELDS_ALL) && reserved_is_clear(query->reserved);
}

static inline bool search_is_known(const collide_search *search) {
    return query_is_known(&search->query) && reserved_is_clear(search->reserved);
}

#endif
