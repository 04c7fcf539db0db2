#include "property/comparison.h"

typedef struct comparison {
    trial *t;
    const collide_result *before, *after;
    rephrasing how;
    double band;  /* the wider of the two, in the new units */
    double loose; /* the error allowed along a contact */
} comparison;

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

static bool may_have_inflection(const pairing *pair) {
    bool may = false;
    for (int i = 0; i < 2; i++)
        may |= pair->kinds[i] == KIND_CURVE || pair->kinds[i] == KIND_PATH || pair->kinds[i] == KIND_UNION;
    return may;
}

/* Points within `blur` of an earlier one are not counted. */
static size_t count_places(collide_points points, double blur) {
    size_t count = 0;
    for (size_t i = 0; i < points.count; i++) {
        bool is_new = true;
        for (size_t k = 0; k < i; k++)
            is_new = is_new && !is_vec_near(points.items[i], points.items[k], blur);
        count += is_new;
    }
    return count;
}

/* On the tangent at an inflection, a move far within the band makes one crossing three. So collide(7)
 * promises the places there, but not that each is listed once. */
static void compare_crossings(const comparison *c) {
    collide_points old = c->before->crossings, new = c->after->crossings;
    require(c->t,
            old.count == new.count ||
                (may_have_inflection(&c->t->pair) &&
                 count_places(old, c->loose / c->how.map.factor) == count_places(new, c->loose)),
            "%zu crossings became %zu", old.count, new.count);
    for (size_t i = 0; i < old.count; i++) {
        bool found = false;
        for (size_t k = 0; k < new.count; k++)
            found = found || is_same_place(c, old.items[i], new.items[k]);
        require(c->t, found, "the crossing %.17g,%.17g is gone", old.items[i].x, old.items[i].y);
    }
}

/* Whether the pair is known to rest on several places, at the time of its answer. */
static bool has_several_contacts(const comparison *c) {
    const collide_result *old = c->before;
    if (has_fields(old, COLLIDE_FIELD_CONTACTS) || !has_fields(old, COLLIDE_FIELD_T))
        return has_fields(old, COLLIDE_FIELD_CONTACTS) && old->contacts.count != 1;
    figure a = figure_at_time(c->t->pair.a, old->t), b = figure_at_time(c->t->pair.b, old->t);
    collide_result still = answer_of_pair(&a, &b, COLLIDE_FIELD_CONTACTS);
    bool several = has_fields(&still, COLLIDE_FIELD_CONTACTS) && still.contacts.count != 1;
    collide_result_free(&still);
    return several;
}

/* A shift far from the origin widens the band, which then takes in a place that B only missed. */
static bool rests_on_near_miss(const comparison *c) {
    const collide_result *old = c->before;
    if (c->band <= 1000 * COLLIDE_BAND * old->scale || c->how.map.factor != 1 ||
        c->t->pair.moves != MOTION_STILL || !has_fields(old, COLLIDE_FIELD_DEPTH))
        return false;
    collide_vec place = vec_sub(c->after->point, c->how.map.shift);
    figure point = figure_of(collide_spec_point(place.x, place.y));
    figure resting = figure_moved(c->t->pair.b, vec_scale(old->normal, old->depth));
    collide_result gap = answer_of_pair(&resting, &point, COLLIDE_FIELD_DISTANCE);
    return has_fields(&gap, COLLIDE_FIELD_DISTANCE) && gap.distance > NOISE_SHARE * c->band &&
           gap.distance <= c->band;
}

/* Whether the cubic or quadratic has a tangent that is square to `normal`. */
static bool has_normal(const figure *curve, collide_vec normal) {
    enum {
        SAMPLES = 4096
    };
    collide_vec own = vec_unturn(normal, turn_of_degrees(curve->spec.angle));
    size_t degree = curve->spec.point_count - 1;
    double least = INFINITY, most = -INFINITY;
    for (int i = 0; i <= SAMPLES; i++) {
        double rates[3] = {0}; /* De Casteljau's construction, on the derivative along the normal */
        for (size_t k = 0; k < degree; k++)
            rates[k] = vec_dot(vec_sub(curve->points[k + 1], curve->points[k]), own);
        for (size_t level = degree; level > 1; level--)
            for (size_t k = 0; k + 1 < level; k++)
                rates[k] += (rates[k + 1] - rates[k]) * i / SAMPLES;
        least = fmin(least, rates[0]);
        most = fmax(most, rates[0]);
    }
    return least <= 1e-6 && most >= -1e-6;
}

/* Where two Beziers run together, collide(7) promises only the normal of some place on that stretch. */
static bool is_normal_of_shared_curve(const comparison *c) {
    const collide_result *old = c->before;
    const pairing *pair = &c->t->pair;
    return pair->moves == MOTION_STILL && pair->a.spec.kind == COLLIDE_BEZIER &&
           pair->b.spec.kind == COLLIDE_BEZIER && old->relation == COLLIDE_TOUCH &&
           old->rect.w * old->rect.h > 0 && has_normal(&pair->a, c->after->normal) &&
           has_normal(&pair->b, c->after->normal);
}

/* Turning, mirroring or swapping may break a tie the other way; the old way out must then still work. */
static void compare_contact(const comparison *c, figure a, figure b) {
    const collide_result *old = c->before, *new = c->after;
    collide_vec normal = new_direction(c, old->normal);
    bool one_contact = has_fields(old, COLLIDE_FIELD_CONTACTS) && old->contacts.count == 1;
    bool is_tied = c->how.recut && has_several_contacts(c);
    if (is_tied && !(has_fields(old, COLLIDE_FIELD_DEPTH) && old->depth > 0))
        return;
    if (!is_vec_near(new->normal, normal, 1e-14 + 10 * c->loose / c->how.map.factor)) {
        require(c->t, !keeps_ties(c) || is_normal_of_shared_curve(c),
                "the normal %.17g,%.17g became %.17g,%.17g", old->normal.x, old->normal.y, new->normal.x,
                new->normal.y);
        if (c->t->pair.moves == MOTION_STILL && both_have(c, COLLIDE_FIELD_DEPTH))
            require_touch(c->t, a, figure_moved(b, vec_scale(normal, new->depth)), "on the old way out");
        return;
    }
    bool same_ties = keeps_ties(c) && !is_tied;
    if (both_have(c, COLLIDE_FIELD_POINT) && !c->how.swapped && (one_contact || same_ties))
        require(c->t, is_same_place(c, old->point, new->point) || rests_on_near_miss(c),
                "the point %.17g,%.17g became %.17g,%.17g", old->point.x, old->point.y, new->point.x,
                new->point.y);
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
    /* What spins pushes in steps, unless it is a whole circle. */
    if (both_have(c, COLLIDE_FIELD_TRAVEL) && keeps_ties(c) && c->t->pair.a.spec.spin == 0)
        require(c->t, is_vec_near(new->travel, map_vector(&c->how.map, old->travel), 100 * c->loose),
                "the travel %.17g,%.17g became %.17g,%.17g", old->travel.x, old->travel.y, new->travel.x,
                new->travel.y);
}

/* A band that has widened may swallow a small gap or depth. */
static bool is_swallowed(const comparison *c) {
    const collide_result *old = c->before;
    double reach = 100 * c->band / c->how.map.factor;
    return (has_fields(old, COLLIDE_FIELD_DISTANCE) && old->distance < reach) ||
           (old->relation == COLLIDE_OVERLAP && has_fields(old, COLLIDE_FIELD_DEPTH) && old->depth < reach);
}

void compare(trial *t, figure a, figure b, rephrasing how, collide_fields fields) {
    compare_answer(t, ask(t, a, b, fields), how, fields);
}

void compare_answer(trial *t, collide_result after, rephrasing how, collide_fields fields) {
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
            compare_contact(&c, t->asked[0], t->asked[1]);
    }
    collide_result_free(&after);
}
