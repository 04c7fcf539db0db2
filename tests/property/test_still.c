/* What the fields of a still answer promise, checked by asking follow-up questions. */
#include "property/trial.h"

enum {
    CASES = 40
};

static figure pushed(const trial *t, double share) {
    const collide_result *r = &t->answer;
    collide_vec normal = {printed_unit(r->normal.x), printed_unit(r->normal.y)};
    return figure_moved(t->pair.b, vec_scale(normal, share * printed_length(r->depth, r->scale)));
}

static bool has_way_out(const trial *t) {
    return t->answer.relation == COLLIDE_OVERLAP && has_fields(&t->answer, COLLIDE_FIELD_DEPTH);
}

static void printed_push_out_ends_in_touch(trial *t) {
    if (!has_way_out(t))
        return;
    require_touch(t, t->pair.a, pushed(t, 1), "after the printed push-out");
    if (t->answer.depth > 100 * t->band)
        require(t, ask(t, t->pair.a, pushed(t, 0.9), 0).relation == COLLIDE_OVERLAP,
                "nine tenths of the push-out is enough");
}

static void no_shorter_move_gets_out(trial *t) {
    if (!has_way_out(t) || t->answer.depth < 1e6 * t->band)
        return;
    for (int i = 0; i < 24; i++) {
        double angle = (i + (i % 3 ? rng_real(&t->random, 0, 1) : 0)) * M_PI / 12;
        double length = t->answer.depth * (i % 3 == 1 ? rng_real(&t->random, 0, 0.999) : 0.999);
        figure moved = figure_moved(t->pair.b, vec_scale((collide_vec){cos(angle), sin(angle)}, length));
        require(t, ask(t, t->pair.a, moved, 0).relation == COLLIDE_OVERLAP,
                "a move of %.17g gets out, though the depth is %.17g", length, t->answer.depth);
    }
}

/* A smooth ring that lies wholly on the other outline has no ends to list. */
static bool may_share_a_ring(trial *t, figure resting) {
    collide_result r = ask(t, t->pair.a, resting, COLLIDE_FIELD_RECT | COLLIDE_FIELD_CROSSINGS);
    bool may = r.relation == COLLIDE_TOUCH && r.rect.w * r.rect.h > 0 && r.crossings.count == 0;
    collide_result_free(&r);
    return may;
}

static void point_and_contacts_lie_on_both(trial *t) {
    const collide_result *r = &t->answer;
    if (!has_fields(r, COLLIDE_FIELD_POINT))
        return;
    figure resting = figure_moved(t->pair.b, vec_scale(r->normal, r->depth));
    require_point_on(t, r->point, t->pair.a, "point");
    require_point_on(t, r->point, resting, "point");
    if (!(is_endless(&t->pair.a) && is_endless(&t->pair.b)) && !may_share_a_ring(t, resting))
        require(t, has_fields(r, COLLIDE_FIELD_CONTACTS) && r->contacts.count, "a hit has no contacts");
    for (size_t i = 0; has_fields(r, COLLIDE_FIELD_CONTACTS) && i < r->contacts.count; i++) {
        require_point_on(t, r->contacts.items[i], t->pair.a, "a contact");
        require_point_on(t, r->contacts.items[i], resting, "a contact");
    }
}

static figure at_gap(const trial *t, double gap) {
    collide_vec across = vec_sub(t->answer.closest[0], t->answer.closest[1]);
    return figure_moved(t->pair.b, vec_scale(across, 1 - gap / t->answer.distance));
}

static void closest_points_close_the_gap(trial *t) {
    const collide_result *r = &t->answer;
    if (r->hit)
        return;
    double between = hypot(r->closest[0].x - r->closest[1].x, r->closest[0].y - r->closest[1].y);
    require(t, is_near(between, r->distance, t->band), "the closest points are %.17g apart, not %.17g",
            between, r->distance);
    require_point_on(t, r->closest[0], t->pair.a, "a closest point");
    require_point_on(t, r->closest[1], t->pair.b, "a closest point");
    require_touch(t, t->pair.a, at_gap(t, 0), "after closing the gap");

    double band = COLLIDE_BAND * ask(t, t->pair.a, at_gap(t, 0), 0).scale;
    if (band < t->band / 10)
        return; /* so near the origin, the rounding of the move is a band's worth */
    require(t, ask(t, t->pair.a, at_gap(t, 0.7 * band), 0).relation == COLLIDE_TOUCH,
            "a gap inside the band is no touch");
    double gap = signed_separation(t, t->pair.a, at_gap(t, 1.5 * band));
    require(t, is_near(gap, 1.5 * band, band / 4), "a gap of 1.5 bands measures %g bands", gap / band);
}

static bool is_in_rect(collide_rect rect, collide_vec p, double margin) {
    return p.x >= rect.x - margin && p.x <= rect.x + rect.w + margin && p.y >= rect.y - margin &&
           p.y <= rect.y + rect.h + margin;
}

static void crossings_lie_on_both_in_order(trial *t) {
    const collide_result *r = &t->answer;
    for (size_t i = 0; i < r->crossings.count; i++) {
        collide_vec p = r->crossings.items[i];
        double margin = fmax(2 * t->band, COLLIDE_BAND * hypot(p.x, p.y));
        require(t, !has_fields(r, COLLIDE_FIELD_RECT) || is_in_rect(r->rect, p, margin),
                "the crossing %.17g,%.17g is outside the rect", p.x, p.y);
        if (i > 0) {
            collide_vec step = vec_sub(p, r->crossings.items[i - 1]);
            require(t, step.x > t->band / 100 || (step.x >= -t->band && step.y > t->band),
                    "crossing %zu is repeated or out of order", i);
        }
        require_point_on(t, p, t->pair.a, "a crossing");
        require_point_on(t, p, t->pair.b, "a crossing");
    }
}

/* Each side of a tight box holds a common point, so both shapes reach it. */
static void both_shapes_reach_each_side_of_the_rect(trial *t) {
    if (!has_fields(&t->answer, COLLIDE_FIELD_RECT))
        return;
    collide_rect r = t->answer.rect;
    collide_vec corners[] = {{r.x, r.y}, {r.x + r.w, r.y}, {r.x + r.w, r.y + r.h}, {r.x, r.y + r.h}};
    for (int i = 0; i < 4; i++) {
        collide_vec p = corners[i], q = corners[(i + 1) % 4];
        figure side = figure_of(collide_spec_segment(p.x, p.y, q.x, q.y));
        require(t, signed_separation(t, t->pair.a, side) <= 2 * t->band, "A misses a side of the rect");
        require(t, signed_separation(t, t->pair.b, side) <= 2 * t->band, "B misses a side of the rect");
    }
}

static bool covers(const collide_shape *shape, collide_vec p) {
    collide_spec spec = collide_spec_point(p.x, p.y);
    collide_storage storage;
    collide_shape *point;
    collide_result result;
    assert_int_equal(collide_shape_init(&storage, &spec, &point, NULL), COLLIDE_OK);
    assert_int_equal(collide_test(shape, point, &(collide_query){0}, &result), COLLIDE_OK);
    collide_shape_free(point);
    return result.hit;
}

static void check_sample(trial *t, collide_vec p, bool in_a, bool in_b) {
    const collide_result *r = &t->answer;
    require(t, !(in_a && in_b) || (r->relation == COLLIDE_OVERLAP && is_in_rect(r->rect, p, t->band)),
            "the common point %.17g,%.17g is outside the rect", p.x, p.y);
    bool a_contains = r->contains == COLLIDE_CONTAINS_A || r->contains == COLLIDE_CONTAINS_BOTH;
    bool b_contains = r->contains == COLLIDE_CONTAINS_B || r->contains == COLLIDE_CONTAINS_BOTH;
    require(t, !(a_contains && in_b && !in_a) && !(b_contains && in_a && !in_b),
            "%.17g,%.17g is in the contained shape only", p.x, p.y);
}

/* Counts random points. By Hoeffding's bound, a right area fails once in 1e9 trials. */
static void area_rect_and_contains_agree_with_samples(trial *t) {
    enum {
        SAMPLES = 400
    };
    const collide_result *r = &t->answer;
    if (!has_fields(r, COLLIDE_FIELD_AREA))
        return;
    collide_shape *a = figure_build(&t->pair.a), *b = figure_build(&t->pair.b);
    collide_rect boxes[3];
    collide_shape_bounds(a, &boxes[0]);
    collide_shape_bounds(b, &boxes[1]);
    bool overlap = r->relation == COLLIDE_OVERLAP;
    boxes[2] = overlap ? r->rect : boxes[0];
    double common = 0;
    for (int i = 0; i < 2 * SAMPLES; i++) {
        collide_rect box = boxes[i < SAMPLES ? 2 : i % 2];
        collide_vec p = {rng_real(&t->random, box.x, box.x + box.w), 0};
        p.y = rng_real(&t->random, box.y, box.y + box.h);
        bool in_a = covers(a, p), in_b = covers(b, p);
        check_sample(t, p, in_a, in_b);
        common += i < SAMPLES && in_a && in_b;
    }
    double whole = boxes[2].w * boxes[2].h;
    require(t, is_near(r->area, whole * common / SAMPLES, 0.165 * whole),
            "the area is %g, but samples say %g", r->area, whole * common / SAMPLES);
    collide_shape_free(a);
    collide_shape_free(b);
}

static void a_shape_contains_itself(trial *t) {
    collide_result own[2];
    for (int i = 0; i < 2; i++) {
        figure shape = i ? t->pair.b : t->pair.a;
        own[i] = ask(t, shape, shape, COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU | COLLIDE_FIELD_CONTAINS);
        require(t, own[i].hit && own[i].contains == COLLIDE_CONTAINS_BOTH, "a shape does not contain itself");
        require(t, !has_fields(&own[i], COLLIDE_FIELD_IOU) || is_near(own[i].iou, 1, 1e-11),
                "a shape's IoU with itself is %.17g", own[i].iou);
    }
    const collide_result *r = &t->answer;
    if (has_fields(r, COLLIDE_FIELD_IOU))
        require(t, is_near(r->iou, r->area / (own[0].area + own[1].area - r->area), 1e-10),
                "the IoU %.17g does not follow from the areas", r->iou);
}

static double nudge(trial *t, double size) {
    size *= rng_int(&t->random, -1, 1);
    return size * (rng_one_in(&t->random, 3) ? rng_real(&t->random, 0, 1) : 1);
}

/* A nudge could make a ring cross itself, so rings stay; a zero may be a radius, so it only grows. */
static figure nudged(trial *t, figure source, double size) {
    collide_spec *spec = &source.spec;
    for (unsigned i = 0; i < spec->value_count; i++)
        spec->values[i] += spec->values[i] == 0 ? fabs(nudge(t, size)) : nudge(t, size);
    for (size_t i = 0; i < spec->point_count && spec->kind != COLLIDE_POLYGON; i++) {
        source.points[i].x += nudge(t, size);
        source.points[i].y += nudge(t, size);
    }
    return source;
}

/* Exact contacts, slightly spoilt, give slivers, hairpins and corners that almost meet. */
static void nudged_pairs_have_one_way_out(trial *t) {
    if (t->pair.numbers != GRAIN_WHOLE || (is_endless(&t->pair.a) && is_endless(&t->pair.b)))
        return;
    double size = pow(10, -rng_int(&t->random, 6, 10));
    figure a = nudged(t, t->pair.a, size);
    replace_pair(t, a, nudged(t, t->pair.b, size));
    const collide_result *r = &t->answer;
    double gap = r->hit ? -r->depth : r->distance, swapped = signed_separation(t, t->pair.b, t->pair.a);
    require(t, is_near(swapped, gap, 2 * t->band), "the separation %.17g became %.17g", gap, swapped);
    printed_push_out_ends_in_touch(t);
}

int main(void) {
    static property properties[] = {
        {NAMED(printed_push_out_ends_in_touch), STILL, CASES},
        {NAMED(no_shorter_move_gets_out), STILL, CASES},
        {NAMED(point_and_contacts_lie_on_both), STILL, CASES},
        {NAMED(closest_points_close_the_gap), STILL, CASES},
        {NAMED(crossings_lie_on_both_in_order), STILL, CASES},
        {NAMED(both_shapes_reach_each_side_of_the_rect), STILL, CASES},
        {NAMED(area_rect_and_contains_agree_with_samples), STILL, CASES},
        {NAMED(nudged_pairs_have_one_way_out), STILL, 4 * CASES},
        {NAMED(a_shape_contains_itself), STILL, CASES},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
