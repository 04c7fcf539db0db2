/* The pairs that --allow skips, and the misses, which lack an a or a b, known by the names that answers give
 * them. */
#ifndef CLI_SCENE_ALLOW_H
#define CLI_SCENE_ALLOW_H

#include "base/numbering.h"
#include "run/options.h"

/* Free its `lines`. */
typedef struct allow_list {
    bool any_order; /* within one set, a and b may have changed places */
    numbering lines;
} allow_list;

allow_list allow_list_read(const options *given, bool is_one_set, report *log);

/* A line that names no file counts for every one. Several threads may ask at once, each with a `scratch` of
 * its own. */
bool allow_list_has(const allow_list *list, const char *file, ident a, ident b, buffer *scratch);

#endif
