/* A sweep's answer, checked against still answers at chosen times. */
#include "property/trial.h"

enum {
    CASES = 8,
    SAMPLES = 24
};

static collide_relation relation_at(trial *t, double time) {
    return ask(t, figure_at_time(t->pair.a, time), figure_at_time(t->pair.b, time), 0).relation;
}

/* The sweep's band is the wider, as it covers both ends of the move. */
static bool overlaps_at(trial *t, double time) {
    return relation_at(t, time) == COLLIDE_OVERLAP &&
           signed_separation(t, t->asked[0], t->asked[1]) < -t->band;
}

static bool hits_from_outside(const trial *t) {
    return t->answer.hit && t->answer.start != COLLIDE_OVERLAP;
}

static collide_vec relative_move(const trial *t) {
    return vec_sub(t->pair.b.spec.move, t->pair.a.spec.move);
}

static void start_is_the_still_answer(trial *t) {
    const collide_result *r = &t->answer;
    collide_result still =
        ask(t, figure_at_time(t->pair.a, 0), figure_at_time(t->pair.b, 0), COLLIDE_FIELDS_DEFAULT);
    if (still.relation != r->start)
        require(t,
                r->start == COLLIDE_TOUCH && fabs(signed_separation(t, t->asked[0], t->asked[1])) <= t->band,
                "start is %s, but the still answer is %s", relation_name(r->start),
                relation_name(still.relation));
    else if (r->start == COLLIDE_OVERLAP && has_fields(&still, COLLIDE_FIELD_DEPTH))
        require(t, is_near(r->depth, still.depth, t->band) && is_vec_near(r->normal, still.normal, 1e-6),
                "a start in overlap has another way out than the still pair");
}

static void printed_t_is_a_touch(trial *t) {
    if (!hits_from_outside(t))
        return;
    double time = printed_unit(t->answer.t);
    figure a = figure_at_time(t->pair.a, time), b = figure_at_time(t->pair.b, time);
    require_touch(t, a, b, "at the printed t");
    require_point_on(t, t->answer.point, a, "point");
    require_point_on(t, t->answer.point, b, "point");
}

static double sample_time(trial *t, int i, double end) {
    return end * (i + (i % 2 ? rng_real(&t->random, 0, 1) : 0)) / SAMPLES;
}

static void nothing_happens_earlier(trial *t) {
    const collide_result *r = &t->answer;
    if (r->start == COLLIDE_OVERLAP)
        return;
    for (int i = 0; i <= SAMPLES; i++) {
        double time = sample_time(t, i, r->relation == COLLIDE_OVERLAP ? r->t : 1);
        if (!r->hit) {
            require(t, relation_at(t, time) == COLLIDE_APART, "an apart sweep hits at %.17g", time);
            continue;
        }
        require(t, !overlaps_at(t, time), "it overlaps at %.17g, but the answer is %s at %.17g", time,
                relation_name(r->relation), r->t);
        /* A graze is inside the band for about the root of the band. */
        if (r->relation == COLLIDE_TOUCH && time < r->t - 1e-3)
            require(t, relation_at(t, time) == COLLIDE_APART, "it touches at %.17g, before %.17g", time,
                    r->t);
    }
}

/* Two thin shapes can pass through each other with no instant of overlap, so only solids are tried. */
static void a_solid_is_entered_just_after_t(trial *t) {
    const collide_result *r = &t->answer;
    if (r->relation != COLLIDE_OVERLAP || !(figure_is_solid(&t->pair.a) || figure_is_solid(&t->pair.b)))
        return;
    bool entered = false;
    for (int halvings = 6; halvings < 40 && !entered; halvings++)
        entered = relation_at(t, fmin(1, r->t + ldexp(1, -halvings))) == COLLIDE_OVERLAP;
    require(t, entered, "nothing overlaps just after %.17g", r->t);
}

static void the_normal_opposes_the_move(trial *t) {
    if (!hits_from_outside(t) || t->answer.relation != COLLIDE_OVERLAP)
        return;
    double outward = vec_dot(t->answer.normal, relative_move(t));
    require(t, outward <= 1e-4, "B sinks in while moving %g along the normal", outward);
}

static void slide_ends_outside(trial *t) {
    if (!hits_from_outside(t))
        return;
    collide_vec slide = t->answer.slide, move = relative_move(t);
    require(t, hypot(slide.x, slide.y) <= hypot(move.x, move.y) + 100 * t->band,
            "the slide is longer than the move");
    if (t->answer.relation == COLLIDE_TOUCH)
        require(t, is_vec_near(slide, move, t->band), "a touch changed the move");
    slide = (collide_vec){printed_length(slide.x, t->answer.scale), printed_length(slide.y, t->answer.scale)};
    double gap =
        signed_separation(t, figure_at_time(t->pair.a, 0), figure_moved(figure_at_time(t->pair.b, 0), slide));
    require(t, gap >= -t->band / 10, "the printed slide ends %g deep", -gap);
}

/* With exact contacts, the wider band of a longer move may rightly change the answer. */
static void speed_does_not_tunnel(trial *t) {
    const double speed = 1e4;
    if (!hits_from_outside(t) || t->pair.has_exact_contacts)
        return;
    figure a = t->pair.a, b = t->pair.b;
    a.spec.move = vec_scale(a.spec.move, speed);
    b.spec.move = vec_scale(b.spec.move, speed);
    collide_result fast = ask(t, a, b, COLLIDE_FIELD_T);
    require(t, fast.hit && is_near(fast.t * speed, t->answer.t, 1e-5), "a faster move does not hit at %.17g",
            t->answer.t / speed);
}

static bool comes_within(trial *t, double gap) {
    collide_shape *a = figure_build(&t->pair.a), *b = figure_build(&t->pair.b);
    collide_result result = {0};
    collide_status status = collide_test(a, b, &(collide_query){.has_within = true, .within = gap}, &result);
    require(t, status == COLLIDE_OK, "a query within %.17g failed", gap);
    collide_shape_free(a);
    collide_shape_free(b);
    return result.hit;
}

static void within_agrees_with_clearance(trial *t) {
    if (t->answer.hit)
        return;
    double gap = ask(t, t->pair.a, t->pair.b, COLLIDE_FIELD_CLEARANCE).clearance;
    double margin = 1e-3 * gap + 1e-9 * t->answer.scale;
    require(t, comes_within(t, gap + margin), "it never comes within its clearance of %.17g", gap);
    require(t, gap < margin || !comes_within(t, gap - margin), "it comes nearer than its clearance of %.17g",
            gap);
}

/* Chance alone would never bring two circles this near to being one. */
static void an_arc_on_a_nearly_equal_circle_is_followed(trial *t) {
    const double *round = t->pair.a.spec.values;
    collide_kind kind = t->pair.a.spec.kind;
    if ((kind != COLLIDE_CIRCLE && kind != COLLIDE_ARC) || round[2] == 0 || t->pair.a.spec.angle != 0)
        return;
    double nudge = pow(10, rng_real(&t->random, -10, -2)) * round[2], from = rng_real(&t->random, 0, 360);
    collide_vec centre = vec_step(vec(round[0], round[1]), random_vec(&t->random, 1, GRAIN_REAL), nudge);
    double to = from + rng_real(&t->random, 5, 120), radius = round[2] + nudge * rng_real(&t->random, -1, 1);
    figure a = t->pair.a, b = figure_of(collide_spec_arc(centre.x, centre.y, radius, from, to));
    b.spec.spin = random_spin(&t->random, GRAIN_REAL);
    b.spec.move = vec_scale(random_vec(&t->random, 1, GRAIN_REAL), nudge);
    a.spec.move = vec(0, 0);
    a.spec.has_pivot = false;
    replace_pair(t, a, b);
    nothing_happens_earlier(t);
}

int main(void) {
    static property properties[] = {
        {NAMED(start_is_the_still_answer), MOVING, CASES},
        {NAMED(printed_t_is_a_touch), MOVING, CASES},
        {NAMED(nothing_happens_earlier), MOVING, CASES},
        {NAMED(a_solid_is_entered_just_after_t), MOVING, CASES},
        {NAMED(within_agrees_with_clearance), MOVING, CASES / 2},
        {NAMED(an_arc_on_a_nearly_equal_circle_is_followed), 1 << MOTION_SPIN, CASES},
        {NAMED(the_normal_opposes_the_move), STRAIGHT, CASES},
        {NAMED(slide_ends_outside), STRAIGHT, CASES},
        {NAMED(speed_does_not_tunnel), STRAIGHT, CASES},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
