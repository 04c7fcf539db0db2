/* The same question, asked another way, gets the same answer. */
#include "property/trial.h"

enum {
    STILL_CASES = 40,
    MOVING_CASES = 4
};

/* How a question was rephrased. */
typedef struct rephrasing {
    similarity map;
    bool swapped;
} rephrasing;

typedef struct comparison {
    trial *t;
    const collide_result *before, *after;
    rephrasing how;
    double band;  /* the wider of the two, in the new units */
    double loose; /* the error allowed along a contact */
} comparison;

static const rephrasing SAME = {.map.factor = 1};

static bool both_have(const comparison *c, collide_fields fields) {
    return has_fields(c->before, fields) && has_fields(c->after, fields);
}

static bool keeps_ties(const comparison *c) {
    return !c->how.swapped && !c->how.map.mirror && !c->how.map.quarter_turn;
}

static collide_vec new_direction(const comparison *c, collide_vec v) {
    return vec_scale(map_vector(&c->how.map, v), (c->how.swapped ? -1 : 1) / c->how.map.factor);
}

/* Rays and lines that meet far away do so at an angle that narrows with the distance. */
static bool is_same_place(const comparison *c, collide_vec before, collide_vec after) {
    double remoteness = fmax(1, hypot(before.x, before.y) / c->before->scale);
    return is_vec_near(after, map_position(&c->how.map, before), c->loose * remoteness * remoteness);
}

static void compare_rects(const comparison *c) {
    collide_rect old = c->before->rect, new = c->after->rect;
    collide_vec size = map_vector(&c->how.map, (collide_vec){old.w, old.h});
    collide_vec first = {size.x < 0 ? new.x + new.w : new.x, size.y < 0 ? new.y + new.h : new.y};
    collide_vec last = {size.x < 0 ? new.x : new.x + new.w, size.y < 0 ? new.y : new.y + new.h};
    require(c->t,
            is_same_place(c, (collide_vec){old.x, old.y}, first) &&
                is_same_place(c, (collide_vec){old.x + old.w, old.y + old.h}, last),
            "the rect changed");
}

static void compare_measures(const comparison *c) {
    const collide_result *old = c->before, *new = c->after;
    double factor = c->how.map.factor;
    if (both_have(c, COLLIDE_FIELD_DEPTH))
        require(c->t, is_near(new->depth, old->depth * factor, 2 * c->band), "the depth %.17g became %.17g",
                old->depth, new->depth);
    if (both_have(c, COLLIDE_FIELD_DISTANCE))
        require(c->t, is_near(new->distance, old->distance * factor, 2 * c->band),
                "the distance %.17g became %.17g", old->distance, new->distance);
    if (both_have(c, COLLIDE_FIELD_AREA))
        require(c->t, is_near(new->area, old->area * factor * factor, 8 * old->scale * factor * c->band),
                "the area %.17g became %.17g", old->area, new->area);
    if (both_have(c, COLLIDE_FIELD_RECT))
        compare_rects(c);
}

static void compare_containment(const comparison *c) {
    collide_containment expected = c->before->contains;
    if (c->how.swapped && (expected == COLLIDE_CONTAINS_A || expected == COLLIDE_CONTAINS_B))
        expected = expected == COLLIDE_CONTAINS_A ? COLLIDE_CONTAINS_B : COLLIDE_CONTAINS_A;
    require(c->t, c->after->contains == expected, "contains changed");
}

static void compare_crossings(const comparison *c) {
    collide_points old = c->before->crossings, new = c->after->crossings;
    require(c->t, old.count == new.count, "%zu crossings became %zu", old.count, new.count);
    for (size_t i = 0; i < old.count; i++) {
        bool found = false;
        for (size_t k = 0; k < new.count; k++)
            found = found || is_same_place(c, old.items[i], new.items[k]);
        require(c->t, found, "the crossing %.17g,%.17g is gone", old.items[i].x, old.items[i].y);
    }
}

/* Turning, mirroring or swapping may break a tie the other way; the old way out must then still work. */
static void compare_contact(const comparison *c, figure a, figure b) {
    const collide_result *old = c->before, *new = c->after;
    collide_vec normal = new_direction(c, old->normal);
    if (!is_vec_near(new->normal, normal, 1e-14 + 10 * c->loose / c->how.map.factor)) {
        require(c->t, !keeps_ties(c), "the normal %.17g,%.17g became %.17g,%.17g", old->normal.x,
                old->normal.y, new->normal.x, new->normal.y);
        if (c->t->pair.moves == MOTION_STILL && both_have(c, COLLIDE_FIELD_DEPTH))
            require_touch(c->t, a, figure_moved(b, vec_scale(normal, new->depth)), "on the old way out");
        return;
    }
    bool one_contact = has_fields(old, COLLIDE_FIELD_CONTACTS) && old->contacts.count == 1;
    if (both_have(c, COLLIDE_FIELD_POINT) && !c->how.swapped && (one_contact || keeps_ties(c)))
        require(c->t, is_same_place(c, old->point, new->point), "the point %.17g,%.17g became %.17g,%.17g",
                old->point.x, old->point.y, new->point.x, new->point.y);
}

static void compare_motion(const comparison *c) {
    const collide_result *old = c->before, *new = c->after;
    if (both_have(c, COLLIDE_FIELD_START))
        require(c->t, old->start == new->start, "the start %s became %s", relation_name(old->start),
                relation_name(new->start));
    if (both_have(c, COLLIDE_FIELD_T))
        require(c->t, is_near(new->t, old->t, 10 * c->loose / c->how.map.factor), "t %.17g became %.17g",
                old->t, new->t);
    if (both_have(c, COLLIDE_FIELD_SLIDE) && keeps_ties(c))
        require(c->t, is_vec_near(new->slide, map_vector(&c->how.map, old->slide), 100 * c->loose),
                "the slide %.17g,%.17g became %.17g,%.17g", old->slide.x, old->slide.y, new->slide.x,
                new->slide.y);
}

/* A band that has widened may swallow a small gap or depth. */
static bool is_swallowed(const comparison *c) {
    const collide_result *old = c->before;
    double reach = 100 * c->band / c->how.map.factor;
    return (has_fields(old, COLLIDE_FIELD_DISTANCE) && old->distance < reach) ||
           (old->relation == COLLIDE_OVERLAP && has_fields(old, COLLIDE_FIELD_DEPTH) && old->depth < reach);
}

static void compare(trial *t, figure a, figure b, rephrasing how, collide_fields fields) {
    collide_result after = ask(t, a, b, fields);
    comparison c = {.t = t, .before = &t->answer, .after = &after, .how = how};
    c.band = fmax(t->band * how.map.factor, COLLIDE_BAND * after.scale);
    /* Moving a tangent by the band moves its ends by the root of the band. */
    c.loose =
        t->pair.has_exact_contacts ? 4 * sqrt(c.band * t->answer.scale * how.map.factor) : 1000 * c.band;
    if (!t->failed && !is_swallowed(&c) &&
        require(t, after.relation == t->answer.relation, "the relation %s became %s",
                relation_name(t->answer.relation), relation_name(after.relation))) {
        require(t, after.fields == (t->answer.fields & fields), "the set of fields changed");
        compare_motion(&c);
        compare_measures(&c);
        if (both_have(&c, COLLIDE_FIELD_CONTAINS))
            compare_containment(&c);
        if (both_have(&c, COLLIDE_FIELD_CROSSINGS))
            compare_crossings(&c);
        t->band = c.band;
        if (both_have(&c, COLLIDE_FIELD_NORMAL))
            compare_contact(&c, a, b);
    }
    collide_result_free(&after);
}

static void compare_mapped(trial *t, similarity map) {
    compare(t, figure_mapped(t->pair.a, map), figure_mapped(t->pair.b, map), (rephrasing){.map = map},
            COLLIDE_FIELDS_ALL);
}

static void swapping(trial *t) {
    compare(t, t->pair.b, t->pair.a, (rephrasing){.map.factor = 1, .swapped = true}, COLLIDE_FIELDS_ALL);
}

static void quarter_turning(trial *t) {
    compare_mapped(t, (similarity){.factor = 1, .quarter_turn = true});
}

static void mirroring(trial *t) {
    compare_mapped(t, (similarity){.factor = 1, .mirror = true});
}

static void scaling_down(trial *t) {
    compare_mapped(t, (similarity){.factor = 1e-6});
}

static void scaling_up(trial *t) {
    compare_mapped(t, (similarity){.factor = 1e6});
}

static void shifting_far(trial *t) {
    compare_mapped(t, (similarity){.factor = 1, .shift = {1e7, -1e7}});
}

static void asking_for_fewer_fields(trial *t) {
    compare(t, t->pair.a, t->pair.b, SAME, 0);
    compare(t, t->pair.a, t->pair.b, SAME, COLLIDE_FIELDS_DEFAULT);
    compare(t, t->pair.a, t->pair.b, SAME, 1U << rng_int(&t->random, 0, 13));
}

static collide_vec between(const double *ends, double share) {
    return (collide_vec){ends[0] + (ends[2] - ends[0]) * share, ends[1] + (ends[3] - ends[1]) * share};
}

/* The same set of points as another kind of shape; `style` is 0, 1 or 2. */
static collide_spec twin_spec(const figure *source, int style, collide_vec points[4]) {
    const double *v = source->spec.values;
    switch (source->spec.kind) {
    case COLLIDE_POINT:
        return style ? collide_spec_segment(v[0], v[1], v[0], v[1]) : collide_spec_circle(v[0], v[1], 0);
    case COLLIDE_CIRCLE:
        return style ? collide_spec_ellipse(v[0], v[1], v[2], v[2])
                     : collide_spec_capsule(v[0], v[1], v[0], v[1], v[2]);
    case COLLIDE_SEGMENT:
        points[0] = between(v, 0);
        points[1] = between(v, 0.25);
        points[2] = between(v, style == 2 ? 0.5 : 1);
        points[3] = between(v, 1);
        return style ? collide_spec_bezier(points, 2 + (size_t)style) : collide_spec_polyline(points, 3);
    case COLLIDE_RECT:
        points[0] = (collide_vec){v[0], v[1]};
        points[1] = (collide_vec){v[0] + v[2], v[1]};
        points[2] = (collide_vec){v[0] + v[2], v[1] + v[3]};
        points[3] = (collide_vec){v[0], v[1] + v[3]};
        return collide_spec_polygon(points, 4);
    default: /* a parabola */
        points[0] = (collide_vec){v[0], v[1]};
        points[1] = (collide_vec){v[0] + v[2] * v[6] / 2, v[1] + v[3] * v[6] / 2};
        points[2] =
            (collide_vec){v[0] + (v[2] + v[4] * v[6] / 2) * v[6], v[1] + (v[3] + v[5] * v[6] / 2) * v[6]};
        return collide_spec_bezier(points, 3);
    }
}

static figure twin_of(trial *t, figure source) {
    collide_kind kind = source.spec.kind;
    if (kind != COLLIDE_POINT && kind != COLLIDE_CIRCLE && kind != COLLIDE_SEGMENT && kind != COLLIDE_RECT &&
        kind != COLLIDE_PARABOLA)
        return source;
    collide_vec points[4];
    collide_spec spec = twin_spec(&source, rng_int(&t->random, 0, 2), points);
    spec.angle = source.spec.angle;
    spec.pivot = source.spec.pivot;
    spec.has_pivot = source.spec.has_pivot;
    spec.move = source.spec.move;
    spec.spin = source.spec.spin;
    spec.has_motion = source.spec.has_motion;
    return figure_of(spec);
}

static void writing_a_shape_as_another_kind(trial *t) {
    figure a = twin_of(t, t->pair.a);
    compare(t, a, twin_of(t, t->pair.b), SAME, COLLIDE_FIELDS_ALL);
}

static void adding_one_move_to_both(trial *t) {
    collide_vec extra = random_vec(&t->random, 9, t->pair.numbers);
    figure a = t->pair.a, b = t->pair.b;
    a.spec.move = vec_add(a.spec.move, extra);
    b.spec.move = vec_add(b.spec.move, extra);
    compare(t, a, b, SAME, COLLIDE_FIELDS_DEFAULT & ~COLLIDE_FIELD_POINT);
}

#define STILL_AND_MOVING(function)                                                                           \
    {"still_" NAMED(function), STILL, STILL_CASES}, {                                                        \
        "moving_" NAMED(function), MOVING, MOVING_CASES                                                      \
    }

int main(void) {
    static property properties[] = {
        STILL_AND_MOVING(swapping),
        STILL_AND_MOVING(quarter_turning),
        STILL_AND_MOVING(mirroring),
        STILL_AND_MOVING(scaling_down),
        STILL_AND_MOVING(scaling_up),
        STILL_AND_MOVING(asking_for_fewer_fields),
        STILL_AND_MOVING(writing_a_shape_as_another_kind),
        {"still_" NAMED(shifting_far), STILL, STILL_CASES},
        {"moving_" NAMED(adding_one_move_to_both), MOVING, 2 * MOVING_CASES},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
