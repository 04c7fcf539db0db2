/* The pairs that --allow skips, and the misses, which have no a, known by the names that answers give them.
 * All zeros is an empty list. */
#ifndef CLI_SCENE_SCENE_ALLOW_H
#define CLI_SCENE_SCENE_ALLOW_H

#include "base/ident.h"
#include "base/messages.h"
#include "base/numbering.h"

typedef struct allow_list {
    bool any_order;     /* within one set, a and b may have changed places */
    bool judges_misses; /* then the a of a miss is only its nearest, and is not allowed to hit it */
    numbering pairs;
} allow_list;

void allow_list_read(allow_list *list, const char *path, report *log);

/* Several threads may ask at once, each with a `scratch` of its own. */
bool allow_list_has(const allow_list *list, ident a, ident b, buffer *scratch);

#endif
