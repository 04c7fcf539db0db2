/* A union against brute force over its parts. */
#include "property/trial.h"
#include "support/rewrite.h"

enum {
    STILL_CASES = 4,
    MOVING_CASES = 1,
    MOST_FOR_AREAS = 4,
    /* Snapping moves an edge by a band or so, and may do so in several rounds. */
    SNAP_BANDS = 4,
};

/* Makes A a union of itself and other figures, unless it is one. */
static void unite(trial *t) {
    figure whole = t->pair.a;
    if (whole.spec.kind != COLLIDE_UNION) {
        figure part = figure_at_time(t->pair.a, 0);
        whole = random_figure(&t->random, KIND_UNION, t->pair.numbers);
        if (!is_endless(&part))
            figure_add_part(&whole, &part);
        figure_copy_placing(&whole, &t->pair.a);
        whole.spec.angle = 0;
    }
    replace_pair(t, whole, t->pair.b);
    move_to_any_frame(t);
}

/* The closest that any part comes to B. */
typedef struct nearest {
    double distance, depth, t;
    collide_relation relation;
} nearest;

static nearest over_parts(trial *t, figure b, collide_fields fields) {
    nearest found = {INFINITY, 0, INFINITY, COLLIDE_APART};
    for (size_t i = 0; i < t->pair.a.part_count; i++) {
        collide_result r = ask(t, figure_placed_part(&t->pair.a, i), b, fields);
        found.distance = fmin(found.distance, has_fields(&r, COLLIDE_FIELD_DISTANCE) ? r.distance : 0);
        found.depth = fmax(found.depth, has_fields(&r, COLLIDE_FIELD_DEPTH) ? r.depth : 0);
        found.t = r.relation > found.relation ? INFINITY : found.t;
        if (r.relation >= found.relation && has_fields(&r, COLLIDE_FIELD_T))
            found.t = fmin(found.t, r.t);
        found.relation = r.relation > found.relation ? r.relation : found.relation;
    }
    t->has_asked = false;
    return found;
}

static void require_near_parts(trial *t, double tolerance) {
    const collide_result *r = &t->answer;
    nearest parts = over_parts(t, t->pair.b, COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_DEPTH);
    double distance = r->hit ? 0 : r->distance, depth = r->hit ? r->depth : 0;
    require(t, is_near(distance, parts.distance, tolerance), "the distance is %.17g, and to the parts %.17g",
            distance, parts.distance);
    require(t, depth >= parts.depth - tolerance, "the depth is %.17g, but in one part %.17g", depth,
            parts.depth);
    if (r->relation != COLLIDE_OVERLAP)
        return;
    parts = over_parts(t, figure_moved(t->pair.b, vec_scale(r->normal, r->depth)),
                       COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_DEPTH);
    require(t, parts.depth <= tolerance && parts.distance <= tolerance,
            "the push-out ends %g bands deep in a part, and %g from the nearest", parts.depth / t->band,
            parts.distance / t->band);
}

/* Only a thin shape can lie in a seam, or pass through a joint, without overlapping a part. */
static void relation_distance_and_depth(trial *t) {
    unite(t);
    collide_relation own = t->answer.relation, parts = over_parts(t, t->pair.b, 0).relation;
    bool may_be_in_seam = parts == COLLIDE_TOUCH && own == COLLIDE_OVERLAP && !figure_is_solid(&t->pair.b);
    require(t, own == parts || may_be_in_seam, "the relation is %s, and to the parts %s", relation_name(own),
            relation_name(parts));
    require_near_parts(t, 2 * t->band);
}

static void first_impact(trial *t) {
    unite(t);
    const collide_result *r = &t->answer;
    nearest parts = over_parts(t, t->pair.b, COLLIDE_FIELD_T);
    double tolerance = t->pair.has_exact_contacts ? 40 * sqrt(t->band * r->scale) : 1e-4;
    if (r->relation == COLLIDE_OVERLAP && parts.relation != COLLIDE_APART && !figure_is_solid(&t->pair.b))
        require(t, parts.relation == COLLIDE_TOUCH || r->t <= parts.t + tolerance,
                "t is %.17g, but a part is entered at %.17g", r->t, parts.t);
    else if (require(t, r->relation == parts.relation, "the relation is %s, and to the parts %s",
                     relation_name(r->relation), relation_name(parts.relation)))
        require(t, !r->hit || is_near(r->t, parts.t, tolerance), "t is %.17g, and for the parts %.17g", r->t,
                parts.t);
}

/* The sum over all sets of parts, with alternating signs, of the area that they share with `region`. */
static double included_and_excluded(trial *t, collide_shape *const *parts, size_t count,
                                    const collide_shape *region) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        collide_result r;
        collide_shape *common = NULL;
        collide_status status = collide_test(
            parts[i], region, &(collide_query){.fields = COLLIDE_FIELD_AREA | COLLIDE_FIELD_COMMON}, &r);
        if (status == COLLIDE_OK && has_fields(&r, COLLIDE_FIELD_AREA | COLLIDE_FIELD_COMMON))
            status = collide_shape_new_path(NULL, &r.common, COLLIDE_FILL_CLOSED, &common, NULL);
        require(t, status == COLLIDE_OK, "a common part fails: %s", collide_status_text(status));
        if (common)
            sum += r.area - included_and_excluded(t, parts, i, common);
        collide_shape_free(common);
        collide_result_free(&r);
    }
    return sum;
}

static void area_by_inclusion_and_exclusion(trial *t) {
    unite(t);
    size_t count = t->pair.a.part_count;
    if (!has_fields(&t->answer, COLLIDE_FIELD_AREA) || count > MOST_FOR_AREAS)
        return;
    collide_shape *parts[MOST_FOR_AREAS], *b = figure_build(&t->pair.b);
    for (size_t i = 0; i < count; i++) {
        figure part = figure_placed_part(&t->pair.a, i);
        parts[i] = figure_build(&part);
    }
    double area = included_and_excluded(t, parts, count, b);
    require(t, is_near(t->answer.area, area, 100 * t->band * fmin(t->answer.scale, 10)),
            "the area is %.17g, and from the parts %.17g", t->answer.area, area);
    for (size_t i = 0; i < count; i++)
        collide_shape_free(parts[i]);
    collide_shape_free(b);
}

static bool jitter_parts(trial *t) {
    move_to_any_frame(t);
    double area = has_fields(&t->answer, COLLIDE_FIELD_AREA) ? t->answer.area : NAN;
    double size = t->band * pow(10, rng_real(&t->random, -1, 1));
    figure whole = figure_cut_up(&t->random, &t->pair.a);
    t->pair.a = figure_jittered(&t->random, whole, size);
    collide_shape *shape;
    collide_error error;
    collide_status status = figure_try_build(&t->pair.a, &shape, &error);
    collide_shape_free(shape);
    if (!require(t, status == COLLIDE_OK, "it is refused: %s", error.message))
        return false;
    replace_pair(t, t->pair.a, t->pair.b);
    return require(
        t, isnan(area) || is_near(t->answer.area, area, 200 * (size + t->band) * fmin(t->answer.scale, 10)),
        "the area %.17g became %.17g", area, t->answer.area);
}

/* Seams of about a band may close or stay open, but the outline must stay where the parts are. */
static void jittered_parts(trial *t) {
    if (!is_endless(&t->pair.a) && (t->is_repeat || jitter_parts(t)))
        require_near_parts(t, SNAP_BANDS * t->band);
}

int main(void) {
    static property properties[] = {
        {NAMED(relation_distance_and_depth), STILL, STILL_CASES},
        {NAMED(area_by_inclusion_and_exclusion), STILL, STILL_CASES},
        {NAMED(jittered_parts), STILL, STILL_CASES},
        {NAMED(first_impact), MOVING, MOVING_CASES},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
