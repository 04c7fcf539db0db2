#include "overlay/chains.h"

#include "curve/reshape.h"
#include "shape/outline_builder.h"

void chains_open(Chains *chains, double tolerance, Budget *budget) {
    chains->tolerance = tolerance;
    chains->budget = budget;
    LIST_INIT(&chains->traced);
    LIST_INIT(&chains->links);
    LIST_INIT(&chains->finished);
    LIST_INIT(&chains->anchors);
    LIST_INIT(&chains->seals);
    chains->arc_count = 0;
}

void chains_close(Chains *chains) {
    LIST_FREE(&chains->traced);
    LIST_FREE(&chains->links);
    LIST_FREE(&chains->finished);
    LIST_FREE(&chains->anchors);
    LIST_FREE(&chains->seals);
}

/* Most faces are one edge, and this needs no division to see it. */
static inline bool clearly_turns(const Link links[3], double tolerance) {
    Vec first = vec_sub(links[1].point, links[0].point), both = vec_sub(links[2].point, links[0].point);
    return fabs(vec_cross(first, both)) > 2 * tolerance * vec_max_abs(both);
}

/* The last vertex that a straight edge from links[first] can reach, passing all between within the tolerance.
 * This is sleeve fitting (Zhao and Saalfeld): each vertex narrows the slopes that are left. */
static inline size_t end_of_face(const Link *links, size_t count, size_t first, double tolerance) {
    if (links[first].arc || first + 2 >= count || clearly_turns(links + first, tolerance))
        return first + 1;
    Vec direction = vec_unit(vec_sub(links[first + 1].point, links[first].point));
    double low = -INFINITY, high = INFINITY, reached = 0;
    size_t last = first;
    for (; last + 1 < count && !links[last].arc; last++) {
        Vec offset = vec_unturn(vec_sub(links[last + 1].point, links[first].point), direction);
        if (offset.x <= reached || offset.y < low * offset.x || offset.y > high * offset.x)
            break;
        low = max2(low, (offset.y - tolerance) / offset.x);
        high = min2(high, (offset.y + tolerance) / offset.x);
        reached = offset.x;
    }
    return last > first ? last : first + 1;
}

/* A ring may not start within a face. Of vertices as sharp as each other, the first is taken. */
static size_t sharpest_vertex(const Link *ring, size_t count, double tolerance) {
    size_t sharpest = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const Link *before = &ring[i ? i - 1 : count - 1];
        if (ring[i].arc || before->arc)
            return i;
        Vec chord = vec_sub(ring[i + 1 < count ? i + 1 : 0].point, before->point);
        Vec arm = vec_sub(ring[i].point, before->point);
        double area = vec_cross(chord, arm);
        if (area * area < most * most * vec_dot(chord, chord))
            continue;
        double height = fabs(vec_cross(vec_unit(chord), arm));
        if (height > most) {
            sharpest = i;
            most = height + tolerance;
        }
    }
    return sharpest;
}

/* Leaves out the vertices that only say where a face was cut. */
void chains_finish(Chains *chains, Chain chain) {
    Budget *budget = chains->budget;
    size_t first = chain.closed && budget_ok(budget)
                       ? sharpest_vertex(chains->traced.items, chains->traced.count, chains->tolerance)
                       : 0;
    for (size_t i = 0; chain.closed && i <= first && budget_ok(budget); i++)
        chains_trace(chains, chains->traced.items[i].point, chains->traced.items[i].arc);
    const Link *links = chains->traced.items;
    size_t count = chains->traced.count, unanchored = count - chain.anchored[1];
    chains->traced.count = 0;
    if (!budget_ok(budget))
        return;
    chain.first = (uint32_t)chains->links.count;
    for (size_t i = first; i + 1 < count;) {
        chains->arc_count += links[i].arc != NULL;
        LIST_PUSH(&chains->links, links[i], budget);
        i = i == 0 && chain.anchored[0] ? 1 : end_of_face(links, unanchored, i, chains->tolerance);
    }
    chain.last = (uint32_t)chains->links.count - 1;
    LIST_PUSH(&chains->links, ((Link){links[count - 1].point, NULL}), budget);
    LIST_PUSH(&chains->finished, chain, budget);
}

static bool open_builder(const Chains *chains, OutlineBuilder *builder) {
    if (!budget_ok(chains->budget) || chains->finished.count == 0)
        return false;
    size_t seals = chains->seals.count;
    if (outline_builder_open(builder, chains->links.count + 3 * seals, chains->finished.count + seals,
                             chains->arc_count))
        return true;
    budget_fail(chains->budget, COLLIDE_NO_MEMORY);
    return false;
}

static void draw_chain(OutlineBuilder *builder, const Link *links, const Chain *chain) {
    outline_builder_move_to(builder, links[chain->first].point);
    for (const Link *link = links + chain->first; link <= links + chain->last; link++) {
        if (!link->arc) {
            outline_builder_span_to(builder, link[1].point);
        } else if (vec_equal(link->arc->ends[0], link->point)) {
            outline_builder_add_arc(builder, link->arc);
        } else {
            OwnedArc reversed;
            owned_arc_set(&reversed, link->arc, vec(0, 0));
            owned_arc_reverse(&reversed);
            outline_builder_add_arc(builder, &reversed.arc);
        }
    }
}

Outline *chains_outline(Chains *chains, double band) {
    OutlineBuilder builder;
    if (!open_builder(chains, &builder))
        return NULL;
    const Vec *inward = chains->anchors.items;
    for (size_t i = 0; i < chains->finished.count; i++) {
        const Chain *chain = &chains->finished.items[i];
        draw_chain(&builder, chains->links.items, chain);
        outline_builder_end_chain(&builder, *chain);
        for (int end = 0; end < 2; end++)
            if (chain->anchored[end])
                outline_builder_aim_anchor(&builder, end, vec_scale(*inward++, end ? 1 : -1));
    }
    for (const Seal *seal = chains->seals.items; seal < chains->seals.items + chains->seals.count; seal++)
        outline_builder_add_seal(&builder, seal->point, seal->inward, ANCHOR_SHARE * band);
    chains_close(chains); /* the BVH can use that memory */
    chains_open(chains, chains->tolerance, chains->budget);
    Outline *outline = outline_builder_finish(&builder);
    if (!outline)
        budget_fail(chains->budget, COLLIDE_NO_MEMORY);
    return outline;
}

Outline *chains_sketch(const Chains *chains) {
    OutlineBuilder builder;
    if (!open_builder(chains, &builder))
        return NULL;
    for (size_t i = 0; i < chains->finished.count; i++) {
        draw_chain(&builder, chains->links.items, &chains->finished.items[i]);
        builder.chains[builder.outline->chain_count++] = chains->finished.items[i];
    }
    return builder.outline;
}
