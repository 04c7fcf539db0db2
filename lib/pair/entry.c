/* collide_test: gets the pair's answer, then decides whether the query counts it as a hit. */
#include "pair/character_pair.h"
#include "pair/convex_manifold.h"
#include "pair/disc_shortcut.h"
#include "pair/dispatch.h"
#include "pair/empty.h"
#include "pair/lonlat.h"
#include "pair/optional.h"
#include "pair/route.h"
#include "pair/thresholds.h"
#include "pair/tile_pair.h"
#include "query/character.h"
#include "spec/reserved.h"

#include <string.h>

static const collide_query default_query = {.fields = COLLIDE_FIELDS_DEFAULT};

static bool relation_hits(collide_relation relation, const collide_query *query) {
    return (int)relation > query->strict;
}

static collide_status fail(collide_result *result, collide_status status) {
    result->hit = false;
    result->relation = COLLIDE_APART;
    result->fields = 0;
    return status;
}

static collide_status test_with_manifold(const Shape *a, const Shape *b, const collide_query *query,
                                         collide_result *result) {
    bool applies = pair_has_manifold(a, b);
    collide_query needed = *query;
    needed.fields =
        (query->fields & ~(collide_fields)COLLIDE_FIELD_MANIFOLD) | (applies ? MANIFOLD_NEEDS : 0U);
    collide_status status = collide_test(a, b, &needed, result);
    if (applies)
        add_manifold(a, b, result);
    result->fields &= query->fields | COLLIDE_FIELD_OMITTED;
    return status;
}

/* This and the next two stay out of line, so that collide_test saves no registers for them. */
__attribute__((noinline)) static collide_status
test_in_full(const Shape *a, const Shape *b, const collide_query *query, collide_result *result) {
    if (!query_is_known(query) || !thresholds_are_valid(query) ||
        (query->character && !character_is_valid(query->character, b)))
        return fail(result, COLLIDE_INVALID);
    if (shape_is_empty(a) || shape_is_empty(b)) {
        answer_empty(a, b, query, result);
        return COLLIDE_OK;
    }
    if (pair_has_tiles(a, b)) {
        collide_status merged = query->lonlat ? COLLIDE_INVALID : tile_pair_test(a, b, query, result);
        return merged == COLLIDE_OK ? merged : fail(result, merged);
    }
    if (query->character) {
        collide_status walked = character_pair_test(a, b, query, result);
        return walked == COLLIDE_OK ? walked : fail(result, walked);
    }
    if (query->fields & COLLIDE_FIELD_MANIFOLD)
        return test_with_manifold(a, b, query, result);
    bool by_thresholds = query_has_thresholds(query);
    Budget budget = budget_for(query);
    collide_status status = by_thresholds   ? thresholds_test(a, b, query, result)
                            : query->lonlat ? lonlat_answer(a, b, query, query->fields, &budget, result)
                                            : pair_answer(a, b, query->fields, &budget, result);
    if (status == COLLIDE_OUT_OF_BUDGET)
        status = optional_test_again(a, b, query, result);
    if (status != COLLIDE_OK)
        return fail(result, status);
    if (!by_thresholds)
        result->hit = relation_hits(result->relation, query);
    return COLLIDE_OK;
}

/* Eight bytes of the query, so that one instruction tests several members. */
static inline uint64_t word_at(const collide_query *query, size_t offset) {
    uint64_t word;
    memcpy(&word, (const char *)query + offset, sizeof word);
    return word;
}

/* Whether it asks for none but these fields, and counts hits in the usual way. */
static inline bool asks_only(const collide_query *query, collide_fields fields) {
    const collide_query needing_more = {.fields = ~fields, .optional = ~(collide_fields)COLLIDE_FIELDS_ALL};
    static const collide_query harmless = {.strict = true};
    enum {
        SWITCHES = offsetof(collide_query, strict)
    };
    _Static_assert(SWITCHES == 8 && offsetof(collide_query, min_depth) == 16, "each group fills a word");
    return !((word_at(query, 0) & word_at(&needing_more, 0)) |
             (word_at(query, SWITCHES) & ~word_at(&harmless, SWITCHES)) | (uintptr_t)query->character |
             query->reserved[0] | query->reserved[1]);
}

/* The kernels often give all that is asked, in less time than the steps around them would take. */
__attribute__((noinline)) static collide_status
test_by_kernels(const Shape *a, const Shape *b, const collide_query *query, collide_result *result) {
    if (!asks_only(query, CLOSED_FORM_FIELDS) || !is_hull(a) || !is_hull(b) ||
        !pair_closed_form(a, b, query->fields, result))
        return test_in_full(a, b, query, result);
    result->hit = relation_hits(result->relation, query);
    return COLLIDE_OK;
}

/* For a still pair, and the fields of one kernel. */
__attribute__((noinline)) static collide_status
test_by_route(const Shape *a, const Shape *b, const collide_query *query, collide_result *result) {
    Kernel *kernel = route_of(a, b)->still;
    result->scale = pair_scale(a, b);
    if (!kernel || !kernel(a, b, query->fields, COLLIDE_BAND * result->scale, result))
        return test_in_full(a, b, query, result);
    result->hit = relation_hits(result->relation, query);
    return COLLIDE_OK;
}

collide_status collide_test(const collide_shape *a, const collide_shape *b, const collide_query *query,
                            collide_result *result) {
    if (!result)
        return COLLIDE_INVALID;
    if (!a || !b)
        return fail(result, COLLIDE_INVALID);
    if (__builtin_expect(
            !query || !asks_only(query, COLLIDE_FIELDS_DEFAULT & ~(collide_fields)COLLIDE_FIELD_RECT), false))
        return test_by_kernels(a, b, query ? query : &default_query, result);
    if (disc_shortcut(a, b, query->fields, result))
        return COLLIDE_OK;
    return a->moves || b->moves ? test_by_kernels(a, b, query, result) : test_by_route(a, b, query, result);
}
