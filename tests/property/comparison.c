#include "property/comparison.h"

#include "property/edge.h"
#include "shape/shape.h"

enum {
    /* Each of two answers is right for shapes moved by a band, and so is each of their outlines. */
    EDGE_BANDS = 4
};

typedef struct comparison {
    trial *t;
    const collide_result *before, *after;
    rephrasing how;
    double band;  /* the wider of the two, in the new units */
    double blur;  /* of a tangent contact */
    double loose; /* the error allowed along a contact */
    double turn;  /* and in a normal */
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
    double remoteness = fmax(1, vec_distance(before, c->t->offset) / c->t->size);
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
    bool spins = c->t->pair.a.spec.spin != 0 || c->t->pair.b.spec.spin != 0;
    if (both_have(c, COLLIDE_FIELD_CLEARANCE))
        require(c->t, is_near(new->clearance, old->clearance * factor, (spins ? 1002 : 2) * c->band),
                "the clearance %.17g became %.17g", old->clearance, new->clearance);
    if (both_have(c, COLLIDE_FIELD_AREA))
        require(c->t, is_near(new->area, old->area * factor * factor, 8 * c->t->size * factor * c->band),
                "the area %.17g became %.17g", old->area, new->area);
    if (both_have(c, COLLIDE_FIELD_IOU) && both_have(c, COLLIDE_FIELD_AREA) && old->area > 0)
        require(c->t, is_near(new->iou, old->iou, 32 * c->t->size * c->band / factor / old->area),
                "the IoU %.17g became %.17g", old->iou, new->iou);
    if (both_have(c, COLLIDE_FIELD_SHARE) && both_have(c, COLLIDE_FIELD_AREA) && old->area > 0 &&
        !c->how.swapped)
        require(c->t, is_near(new->share, old->share, 32 * c->t->size * c->band / factor / old->area),
                "the share %.17g became %.17g", old->share, new->share);
    if (both_have(c, COLLIDE_FIELD_RECT))
        compare_rects(c);
}

static void compare_containment(const comparison *c) {
    collide_containment expected = c->before->contains;
    if (c->how.swapped && (expected == COLLIDE_CONTAINS_A || expected == COLLIDE_CONTAINS_B))
        expected = expected == COLLIDE_CONTAINS_A ? COLLIDE_CONTAINS_B : COLLIDE_CONTAINS_A;
    require(c->t, c->after->contains == expected, "contains changed");
}

static void compare_places(const comparison *c, collide_points old, collide_points new, const char *name) {
    require(c->t, old.count == new.count, "%zu %s became %zu", old.count, name, new.count);
    for (size_t i = 0; i < old.count; i++) {
        bool found = false;
        for (size_t k = 0; k < new.count; k++)
            found = found || is_same_place(c, old.items[i], new.items[k]);
        require(c->t, found, "of the %s, %.17g,%.17g is gone", name, old.items[i].x, old.items[i].y);
    }
}

static void compare_closest(const comparison *c) {
    for (int side = 0; side < 2; side++)
        require(c->t, is_same_place(c, c->before->closest[side], c->after->closest[side]),
                "the closest points changed");
}

static void compare_manifolds(const comparison *c) {
    const collide_manifold *old = &c->before->manifold, *new = &c->after->manifold;
    require(c->t, old->count == new->count, "a manifold of %zu points became one of %zu", (size_t)old->count,
            (size_t) new->count);
    for (size_t i = 0; i < old->count; i++) {
        bool found = false;
        for (size_t k = 0; k < new->count; k++)
            found =
                found || (is_same_place(c, old->points[i].point, new->points[k].point) &&
                          is_near(new->points[k].depth, old->points[i].depth * c->how.map.factor, c->loose));
        require(c->t, found, "point %zu of the manifold is gone", i);
    }
}

/* Turning, mirroring or swapping may break a tie the other way; the old way out must then still work. */
static void compare_contact(const comparison *c, figure a, figure b) {
    const collide_result *old = c->before, *new = c->after;
    collide_vec normal = new_direction(c, old->normal);
    bool one_contact = has_fields(old, COLLIDE_FIELD_CONTACTS) && old->contacts.count == 1;
    bool may_be_other_way = !keeps_ties(c) && both_have(c, COLLIDE_FIELD_DEPTH) &&
                            vec_distance(new->normal, normal) * new->depth > c->loose;
    if (!is_vec_near(new->normal, normal, c->turn) || may_be_other_way) {
        require(c->t, !keeps_ties(c), "the normal %.17g,%.17g became %.17g,%.17g", old->normal.x,
                old->normal.y, new->normal.x, new->normal.y);
        if (c->t->pair.moves == MOTION_STILL && both_have(c, COLLIDE_FIELD_DEPTH)) {
            require_touch(c->t, a, figure_moved(b, vec_scale(normal, new->depth)), "on the old way out");
            c->t->asked[1] = b;
        }
        return;
    }
    /* Round angles put the vertex of a cut curve beside a tangent, even among random numbers. */
    comparison along = *c;
    along.loose = c->t->is_decimal ? c->blur : c->loose;
    c = &along;
    if (both_have(c, COLLIDE_FIELD_MANIFOLD) && keeps_ties(c))
        compare_manifolds(c);
    if (both_have(c, COLLIDE_FIELD_CONTACTS) && !c->how.swapped)
        compare_places(c, old->contacts, new->contacts, "contacts");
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
}

static void compare_normals(const comparison *c) {
    collide_points old = c->before->normals, new = c->after->normals;
    require(c->t, old.count == new.count, "%zu normals became %zu", old.count, new.count);
    for (size_t i = 0; i < old.count; i++) { /* faces that are met at once have no order */
        bool found = false;
        for (size_t k = 0; k < new.count; k++)
            found = found || is_vec_near(new.items[k], new_direction(c, old.items[i]), c->turn);
        require(c->t, found, "normal %zu of the travel is gone", i);
    }
}

/* A turn or a mirror may break a tie the other way, but only exact contacts bring ties. */
static bool travels_alike(const comparison *c) {
    return !c->how.swapped && (keeps_ties(c) || !c->t->pair.has_exact_contacts);
}

static void compare_slides(const comparison *c) {
    const collide_result *old = c->before, *new = c->after;
    if (!travels_alike(c))
        return;
    if (both_have(c, COLLIDE_FIELD_SLIDE))
        require(c->t, is_vec_near(new->slide, map_vector(&c->how.map, old->slide), 10 * c->loose),
                "the slide %.17g,%.17g became %.17g,%.17g", old->slide.x, old->slide.y, new->slide.x,
                new->slide.y);
    if (c->t->pair.a.spec.spin != 0) /* what spins pushes in steps, unless it is a whole circle */
        return;
    if (both_have(c, COLLIDE_FIELD_TRAVEL)) {
        require(c->t, is_vec_near(new->travel, map_vector(&c->how.map, old->travel), 10 * c->loose),
                "the travel %.17g,%.17g became %.17g,%.17g", old->travel.x, old->travel.y, new->travel.x,
                new->travel.y);
    }
    if (both_have(c, COLLIDE_FIELD_NORMALS))
        compare_normals(c);
}

static double distance_to(const collide_shape *shape, Vec place) {
    collide_spec spec = collide_spec_point(place.x, place.y);
    collide_storage storage;
    collide_shape *point;
    collide_result gap;
    if (collide_shape_init(&storage, &spec, &point, NULL) != COLLIDE_OK ||
        collide_test(shape, point, &(collide_query){.fields = COLLIDE_FIELD_DISTANCE}, &gap) != COLLIDE_OK)
        return INFINITY;
    return gap.hit ? 0 : gap.distance;
}

/* The new one has the old one's area, and holds its vertices. */
static void compare_common(const comparison *c) {
    const collide_result *old = c->before;
    collide_shape *common;
    collide_error error;
    if (!require(c->t,
                 collide_shape_new_path(NULL, &c->after->common, COLLIDE_FILL_CLOSED, &common, &error) ==
                     COLLIDE_OK,
                 "the common part is refused: %s", error.message))
        return;
    double factor = c->how.map.factor, area = has_fields(old, COLLIDE_FIELD_AREA) ? old->area : 0;
    require(c->t, is_near(shape_area(common), area * factor * factor, 20 * c->t->size * factor * c->band),
            "the area is %.17g, but that of the common part %.17g", area, shape_area(common));
    for (const collide_command *at = old->common.commands; at < old->common.commands + old->common.count;
         at++)
        require(c->t,
                at->verb == COLLIDE_CLOSE ||
                    distance_to(common, map_position(&c->how.map, at->to)) <= c->loose,
                "the common part lost %.17g,%.17g", at->to.x, at->to.y);
    collide_shape_free(common);
}

static void compare_fields(const comparison *c, collide_fields fields) {
    const collide_result *old = c->before, *new = c->after;
    if (!require(c->t, new->relation == old->relation, "the relation %s became %s",
                 relation_name(old->relation), relation_name(new->relation)))
        return;
    collide_fields may_differ = c->how.swapped ? TRAVEL_FIELDS : travels_alike(c) ? 0 : COLLIDE_FIELD_STUCK;
    require(c->t, (new->fields | may_differ) == ((old->fields & fields) | may_differ),
            "the set of fields changed");
    compare_motion(c);
    compare_measures(c);
    if (both_have(c, COLLIDE_FIELD_CONTAINS))
        compare_containment(c);
    if (both_have(c, COLLIDE_FIELD_CROSSINGS))
        compare_places(c, old->crossings, new->crossings, "crossings");
    if (both_have(c, COLLIDE_FIELD_CLOSEST) && keeps_ties(c))
        compare_closest(c);
    if (both_have(c, COLLIDE_FIELD_NORMAL))
        compare_contact(c, c->t->asked[0], c->t->asked[1]);
    compare_slides(c);
    if (both_have(c, COLLIDE_FIELD_COMMON) && !c->t->failed)
        compare_common(c);
}

static comparison comparison_of(trial *t, const collide_result *after, rephrasing how, double band) {
    comparison c = {.t = t, .before = &t->answer, .after = after, .how = how, .band = band};
    double size = fmax(t->size * how.map.factor, band);
    /* Moving a tangent by the band moves its ends by the root of the band. */
    c.blur = 4 * sqrt(band * size);
    c.loose = t->pair.has_exact_contacts ? c.blur : fmin(c.blur, 1000 * band);
    c.turn = 1e-14 + 10 * c.loose / how.map.factor;
    return c;
}

static bool agrees(const comparison *c, collide_fields fields) {
    trial *t = c->t;
    bool was_quiet = t->is_quiet;
    t->is_quiet = true;
    compare_fields(c, fields);
    bool holds = !t->failed;
    t->is_quiet = was_quiet;
    t->failed = false;
    t->failure = NULL;
    return holds;
}

/* Far from the origin the band is wide, and it takes in gaps, depths and ties that it would else tell apart.
 * That is tried at the origin, so no fault that comes from rounding can pass for it. */
static bool band_decides(const trial *t, double narrow, double band, collide_fields fields) {
    bool is_home = vec_equal(t->offset, vec(0, 0));
    const figure pair[2] = {is_home ? t->pair.a : t->home[0], is_home ? t->pair.b : t->home[1]};
    narrow /= 2 * EDGE_BANDS;
    for (int side = 0; side < 2; side++)
        if (has_close_edges(&pair[side], narrow, EDGE_BANDS * band))
            return true;
    trial probe = {.pair = t->pair, .size = t->size, .band = band, .asked = {pair[0], pair[1]}};
    probe.pair.a = pair[0];
    probe.pair.b = pair[1];
    fields |= COLLIDE_FIELD_CONTACTS;
    bool decides = false;
    if (test_with_band(pair, fields, narrow, &probe.answer) != COLLIDE_OK)
        return false;
    for (int bands = 1; bands <= EDGE_BANDS && !decides; bands *= 2) {
        collide_result wide;
        if (test_with_band(pair, fields, bands * band, &wide) != COLLIDE_OK)
            break;
        comparison c = comparison_of(&probe, &wide, SAME, band);
        decides = !agrees(&c, fields);
        collide_result_free(&wide);
    }
    collide_result_free(&probe.answer);
    return decides;
}

/* What holds even at the edge of the band. */
static void compare_gaps(const comparison *c, collide_fields fields) {
    const collide_result *old = c->before, *new = c->after;
    if (c->t->pair.moves != MOTION_STILL || !(fields & COLLIDE_FIELD_DISTANCE))
        return;
    double before = old->hit ? 0 : old->distance, after = new->hit ? 0 : new->distance;
    require(c->t, is_near(after, before * c->how.map.factor, EDGE_BANDS * c->band),
            "at the edge of the band, the gap %.17g became %.17g", before, after);
}

static void compare_kept(trial *t, const collide_result *after, rephrasing how, collide_fields fields) {
    if (t->failed)
        return;
    double band = t->band;
    comparison c = comparison_of(t, after, how, fmax(band * how.map.factor, COLLIDE_BAND * after->scale));
    t->has_compared = true;
    t->band = c.band;
    if (!agrees(&c, fields)) {
        bool is_at_edge = band_decides(t, fmin(band, COLLIDE_BAND * after->scale / how.map.factor),
                                       c.band / how.map.factor, fields);
        t->is_at_edge |= is_at_edge;
        (is_at_edge ? compare_gaps : compare_fields)(&c, fields);
    }
    t->band = band;
}

void compare(trial *t, figure a, figure b, rephrasing how, collide_fields fields) {
    compare_answer(t, ask(t, a, b, fields), how, fields);
}

void compare_answer(trial *t, collide_result after, rephrasing how, collide_fields fields) {
    compare_kept(t, &after, how, fields);
    collide_result_free(&after);
}

void compare_shifted(trial *t, Vec offset) {
    collide_result after =
        ask(t, figure_moved(t->pair.a, offset), figure_moved(t->pair.b, offset), t->fields);
    compare_kept(t, &after, (rephrasing){.map = {.factor = 1, .shift = offset}}, t->fields);
    shift_pair(t, offset);
    collide_result_free(&t->answer);
    t->answer = after;
    t->band = COLLIDE_BAND * after.scale;
    require_no_flaw(t);
}
