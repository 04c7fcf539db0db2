/* --whole and --merge. The members of each union are chained in input order, the unions are built on several
 * threads, and the set is then closed up over the members that are gone. */
#include <stdlib.h>

#include "scene/scene_set.h"

enum {
    PIECES_PER_THREAD = 64,
};

typedef struct merger {
    scene_set *set;
    uint32_t *next; /* by member; 0 ends a chain, as member 0 follows none */
    uint32_t *firsts;
    size_t union_count;
} merger;

static void chain_members(merger *merge) {
    const scene_set *set = merge->set;
    uint32_t *heads = must_allocate(set->keys->numbers.count, sizeof *heads);
    for (size_t i = set->count; i-- > 0;) {
        uint32_t key = set->members[i].union_of;
        if (key != NO_VALUE) {
            merge->next[i] = heads[key];
            heads[key] = (uint32_t)i;
        }
    }
    for (uint32_t i = 0; i < set->count; i++)
        if (merge->next[i] != 0 && heads[set->members[i].union_of] == i)
            merge->firsts[merge->union_count++] = i;
    free(heads);
}

static int compare_indices(const void *left, const void *right) {
    const moving_part *a = left, *b = right;
    return (a->index > b->index) - (a->index < b->index);
}

static moving_part part_at(const scene_set *set, size_t index) {
    moving_part still = {index, set->shapes[index], {.kind = COLLIDE_UNION}};
    const moving_part *found =
        set->moving_count ? bsearch(&still, set->moving, set->moving_count, sizeof still, compare_indices)
                          : NULL;
    return found ? *found : still;
}

static collide_shape *build_union(const merger *merge, uint32_t first, arena *memory, problem *why) {
    size_t count = 1;
    for (uint32_t i = merge->next[first]; i != 0; i = merge->next[i])
        count++;
    collide_shape **parts = arena_take(memory, count, sizeof(collide_shape *)), *shape = NULL;
    collide_spec whole = part_at(merge->set, first).whole;
    for (uint32_t i = first, n = 0; n < count; i = merge->next[i]) {
        moving_part part = part_at(merge->set, i);
        parts[n++] = part.still;
        if (!join_motions(&whole, &part.whole, why))
            return NULL;
    }
    collide_error error;
    if (collide_shape_new_union(&whole, parts, count, &shape, &error) != COLLIDE_OK)
        problem_set(why, "%s", error.message);
    return shape;
}

/* A search takes the lost value for null, and so tests other pairs than the user may think. */
static void warn_of_lost_key(const scene_set *set, size_t first, const key_watch *compared, report *log) {
    position_text spelt;
    report_warning_once(log, NOWHERE, "lost key",
                        "%s: the parts of %s differ in \"%s\", so their union has no such key",
                        compared->option, excerpt_of(slice_of(scene_set_name(set, first, &spelt).text)).text,
                        excerpt_of(slice_of(compared->key)).text);
}

static void absorb(scene_set *set, size_t first, size_t other, report *log) {
    const scene_keys *keys = set->keys;
    uint32_t *common = scene_set_values(set, first), *values = scene_set_values(set, other);
    for (size_t i = 0; i < keys->columns.count; i++) {
        if (common[i] != values[i] && i < keys->columns.kept)
            warn_of_lost_key(set, first, &keys->watches[i], log);
        common[i] = common[i] == values[i] ? common[i] : NO_VALUE;
    }
    set_member *whole = &set->members[first], *part = &set->members[other];
    whole->tile_layer = whole->tile_layer == part->tile_layer ? whole->tile_layer : 0;
    whole->has_shared_part |= part->has_shared_part;
    whole->has_own_part |= part->has_own_part;
    collide_shape_free(set->shapes[other]);
    set->shapes[other] = NULL;
}

static void build_unions(void *context, piece *p) {
    const merger *merge = context;
    scene_set *set = merge->set;
    for (const uint32_t *first = merge->firsts + p->begin; first < merge->firsts + p->end; first++) {
        problem why;
        position_text spelt;
        collide_shape *shape = build_union(merge, *first, &p->memory, &why);
        if (!shape)
            report_failed_union(&p->log, scene_set_name(set, *first, &spelt), &why);
        for (uint32_t i = merge->next[*first]; i != 0; i = merge->next[i])
            absorb(set, *first, i, &p->log);
        collide_shape_free(set->shapes[*first]);
        set->shapes[*first] = shape;
    }
}

static void close_up(scene_set *set) {
    size_t count = 0, split_member = set->split_member;
    for (size_t i = 0; i < set->count; i++) {
        if (!set->shapes[i])
            continue;
        set->shapes[count] = set->shapes[i];
        set->members[count] = set->members[i];
        memmove(scene_set_values(set, count++), scene_set_values(set, i),
                set->keys->columns.count * sizeof *set->values);
        set->split_member = split_member == i + 1 ? count : set->split_member;
    }
    set->count = count;
}

size_t scene_set_merge(scene_set *set) {
    if (!set->has_unions)
        return 0;
    merger merge = {set, must_allocate(set->count, sizeof(uint32_t)),
                    must_allocate(set->count, sizeof(uint32_t)), 0};
    chain_members(&merge);
    unsigned threads = set->keys->given->threads;
    tally total = run_range(&(job){&merge, NULL, build_unions, NULL}, threads, merge.union_count,
                            merge.union_count / threads / PIECES_PER_THREAD, "unions");
    close_up(set);
    for (size_t i = 0; i < set->moving_count; i++)
        collide_shape_free(set->moving[i].still);
    free(set->moving);
    set->moving = NULL;
    set->moving_count = 0;
    free(merge.next);
    free(merge.firsts);
    return total.errors;
}
