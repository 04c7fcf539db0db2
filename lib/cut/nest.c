/* An outline's depth is one more than that of the deepest outline around it. Those of odd depth are holes.
 * Outlines that cross, or are drawn twice, do not hold each other. */
#include "cut/steps.h"

#include <string.h>

typedef struct Holding {
    size_t outer, inner;
    size_t order; /* to sort by */
} Holding;

typedef struct Nesting {
    CutOutline *outlines;
    size_t count;
    collide_shape **shapes, **holes; /* of each closed outline; room for those of one part */
    size_t *outline_of, *depths;     /* for each shape */
    LIST(Holding, 16) holdings;
    Budget budget;
} Nesting;

/* Only a filter before the exact test, so it errs on the wide side. */
static bool may_hold(collide_rect outer, collide_rect inner) {
    double slack = 1e-9 * (fabs(outer.x) + fabs(outer.y) + outer.w + outer.h);
    return inner.x >= outer.x - slack && inner.y >= outer.y - slack &&
           inner.x + inner.w <= outer.x + outer.w + slack && inner.y + inner.h <= outer.y + outer.h + slack;
}

static bool boxes_nest(void *context, size_t a, size_t b) {
    const Nesting *nesting = context;
    collide_rect first, second;
    collide_shape_bounds(nesting->shapes[a], &first);
    collide_shape_bounds(nesting->shapes[b], &second);
    return may_hold(first, second) || may_hold(second, first);
}

static bool note_holding(void *context, const collide_hit *hit) {
    Nesting *nesting = context;
    collide_containment contains =
        hit->result.fields & COLLIDE_FIELD_CONTAINS ? hit->result.contains : COLLIDE_CONTAINS_NONE;
    if (contains == COLLIDE_CONTAINS_A || contains == COLLIDE_CONTAINS_B) {
        Holding holding =
            contains == COLLIDE_CONTAINS_A ? (Holding){hit->a, hit->b, 0} : (Holding){hit->b, hit->a, 0};
        LIST_PUSH(&nesting->holdings, holding, &nesting->budget);
    }
    return budget_spend(&nesting->budget, 100);
}

static int in_order(const void *a, const void *b) {
    const Holding *first = a, *second = b;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    if (first->outer != second->outer)
        return first->outer < second->outer ? -1 : 1;
    return (first->inner > second->inner) - (first->inner < second->inner);
}

/* An outline has fewer around it than any that it holds, so in that order each depth is final before use. */
static void find_depths(Nesting *nesting) {
    Holding *first = nesting->holdings.items, *end = first + nesting->holdings.count;
    for (const Holding *holding = first; holding < end; holding++)
        nesting->depths[holding->inner]++;
    for (Holding *holding = first; holding < end; holding++)
        holding->order = nesting->depths[holding->outer];
    LIST_SORT(&nesting->holdings, in_order);
    memset(nesting->depths, 0, nesting->count * sizeof *nesting->depths);
    for (const Holding *holding = first; holding < end; holding++)
        if (nesting->depths[holding->inner] <= nesting->depths[holding->outer])
            nesting->depths[holding->inner] = nesting->depths[holding->outer] + 1;
}

static collide_status append_outline(collide_path *path, const collide_shape *shape) {
    collide_path added;
    collide_status status = collide_shape_outline(shape, 0, NULL, &added);
    collide_command *commands =
        status == COLLIDE_OK ? realloc(path->commands, (path->count + added.count) * sizeof *commands) : NULL;
    if (commands) {
        memcpy(commands + path->count, added.commands, added.count * sizeof *commands);
        *path = (collide_path){commands, path->count + added.count};
    }
    collide_path_free(&added);
    return status == COLLIDE_OK && !commands ? COLLIDE_NO_MEMORY : status;
}

/* The holes are united first, as the even-odd rule would fill what two of them share. */
static collide_status cut_holes(Nesting *nesting, size_t outer, size_t hole_count) {
    collide_part *part = &nesting->outlines[nesting->outline_of[outer]].part;
    collide_shape *holes;
    collide_status status = collide_shape_new_union(NULL, nesting->holes, hole_count, &holes, NULL);
    collide_path_free(&part->path);
    part->fill_rule = COLLIDE_FILL_EVENODD;
    if (status == COLLIDE_OK)
        status = append_outline(&part->path, nesting->shapes[outer]);
    if (status == COLLIDE_OK)
        status = append_outline(&part->path, holes);
    collide_shape_free(holes);
    return status;
}

static void move_holes(Nesting *nesting) {
    const Holding *holdings = nesting->holdings.items;
    for (size_t i = 0, hole_count = 0; i < nesting->holdings.count && budget_ok(&nesting->budget); i++) {
        size_t outer = holdings[i].outer, inner = holdings[i].inner;
        if (nesting->depths[outer] % 2 == 0 && nesting->depths[inner] == nesting->depths[outer] + 1) {
            nesting->holes[hole_count++] = nesting->shapes[inner];
            collide_path_free(&nesting->outlines[nesting->outline_of[inner]].part.path);
        }
        if (hole_count > 0 && (i + 1 == nesting->holdings.count || holdings[i + 1].outer != outer)) {
            budget_fail(&nesting->budget, cut_holes(nesting, outer, hole_count));
            hole_count = 0;
        }
    }
}

static void nest(Nesting *nesting) {
    size_t count = 0;
    for (size_t i = 0; i < nesting->count && budget_ok(&nesting->budget); i++) {
        const collide_part *part = &nesting->outlines[i].part;
        if (part->fill_rule == COLLIDE_FILL_NONE)
            continue;
        collide_shape **shape = &nesting->shapes[count];
        budget_fail(&nesting->budget,
                    collide_shape_new_path(NULL, &part->path, part->fill_rule, shape, NULL));
        if (*shape && collide_shape_is_solid(*shape)) {
            nesting->outline_of[count++] = i;
        } else {
            collide_shape_free(*shape);
            *shape = NULL;
        }
    }
    collide_scene *scene = NULL;
    collide_search search = {.query.fields = COLLIDE_FIELD_CONTAINS,
                             .visit = note_holding,
                             .accept = boxes_nest,
                             .context = nesting};
    if (budget_ok(&nesting->budget))
        budget_fail(
            &nesting->budget,
            collide_scene_new(&(collide_scene_spec){.shapes = nesting->shapes, .count = count}, &scene));
    if (scene)
        budget_fail(&nesting->budget, collide_scene_pairs(scene, &search));
    collide_scene_free(scene);
    find_depths(nesting);
    move_holes(nesting);
}

collide_status nest_outlines(CutOutline *outlines, size_t count) {
    collide_shape **shapes = calloc(count, 2 * sizeof(collide_shape *));
    size_t *numbers = calloc(count, 2 * sizeof *numbers);
    collide_status status = COLLIDE_NO_MEMORY;
    if (shapes && numbers) {
        Nesting nesting = {
            outlines, count, shapes, shapes + count, numbers, numbers + count, .budget = budget_start()};
        LIST_INIT(&nesting.holdings);
        nest(&nesting);
        LIST_FREE(&nesting.holdings);
        for (size_t i = 0; i < count; i++)
            collide_shape_free(shapes[i]);
        status = nesting.budget.status;
    }
    free(shapes);
    free(numbers);
    return status;
}
