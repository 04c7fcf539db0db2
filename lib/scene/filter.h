/* Who may meet whom. Categories, groups and teams are one test, which every search and cast asks of whole
 * branches of a tree. */
#ifndef COLLIDE_SCENE_FILTER_H
#define COLLIDE_SCENE_FILTER_H

#include "scene/tree.h"

/* Those of a shape that was given none. */
#define DEFAULT_BITS ((collide_bits){1, UINT64_MAX})

typedef struct Traits {
    collide_bits bits;
    GroupRange groups;
    const uint32_t *teams;
    size_t team_columns;
} Traits;

static inline collide_bits entry_bits(TreeEntry entry) {
    return entry.tree->bits ? entry.tree->bits[entry.slot] : DEFAULT_BITS;
}

static inline GroupRange entry_groups(TreeEntry entry) {
    return entry.tree->groups ? entry.tree->groups[entry.slot] : (GroupRange){0, 0};
}

static inline Traits entry_traits(TreeEntry entry) {
    size_t columns = entry.tree->roster->team_columns;
    return (Traits){entry_bits(entry), entry_groups(entry),
                    columns ? entry.tree->teams + entry.slot * columns : NULL, columns};
}

/* Of the lone shape of a search. Its row of teams is as long as any. */
static inline Traits search_traits(const collide_search *search) {
    return (Traits){search->bits ? *search->bits : (collide_bits){UINT64_MAX, UINT64_MAX},
                    {search->group, search->group},
                    search->teams,
                    search->teams ? SIZE_MAX : 0};
}

/* For two covers, false only if no shape below the one may meet any below the other. */
static inline bool traits_meet(Traits a, Traits b) {
    if (!(a.bits.category & b.bits.mask) || !(b.bits.category & a.bits.mask) ||
        a.groups.first > b.groups.last || b.groups.first > a.groups.last)
        return false;
    for (size_t i = 0; i < a.team_columns && i < b.team_columns; i++)
        if (a.teams[i] != 0 && a.teams[i] == b.teams[i])
            return false;
    return true;
}

static inline bool search_may_meet(const collide_search *search, TreeEntry entry) {
    return traits_meet(entry_traits(entry), search_traits(search));
}

/* The caller's own word on a shape and the lone one. It is asked last, and only of shapes that are near. */
static inline bool search_accepts(const collide_search *search, TreeEntry leaf) {
    return !search->accept || search->accept(search->context, entry_position(leaf), 0);
}

#endif
