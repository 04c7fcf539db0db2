/* A cast cannot feel a seam, and its travel ends in the open. A failure prints a pair: the scene is the parts
 * of its A. */
#include "property/comparison.h"
#include "support/rewrite.h"
#include "support/stage.h"
#include "support/watch.h"

enum {
    CASES = 1,
    OTHERS = 4,
    CAST_FIELDS = COLLIDE_FIELDS_DEFAULT | COLLIDE_FIELD_TRAVEL,
};

static collide_result cast_on(trial *t, stage *world, collide_query query) {
    collide_result result;
    watch_pair(&t->asked[0], &t->asked[1]);
    collide_status status = stage_cast(world, &t->asked[1], query, &result);
    if (status == COLLIDE_NO_SIDE) {
        query.fields &= ~(collide_fields)COLLIDE_FIELD_TRAVEL;
        status = stage_cast(world, &t->asked[1], query, &result);
    }
    require(t, status == COLLIDE_OK, "the cast fails: %s", collide_status_text(status));
    stage_clear(world);
    return result;
}

static collide_result cast_on_pieces(trial *t, collide_query query) {
    t->asked[0] = figure_cut_up(&t->random, &t->pair.a);
    t->asked[1] = t->pair.b;
    t->has_asked = true;
    stage world = {0};
    stage_add_parts(&world, &t->asked[0]);
    return cast_on(t, &world, query);
}

static bool can_be_cast(trial *t) {
    t->pair.b.spec.has_motion = true;
    move_to_any_frame(t);
    return !is_endless(&t->pair.b);
}

static void pieces_answer_as_the_pair(trial *t) {
    if (!can_be_cast(t))
        return;
    collide_result_free(&t->answer);
    bool has_side = figure_test(&t->pair.a, &t->pair.b, CAST_FIELDS, &t->answer) != COLLIDE_NO_SIDE;
    t->answer = ask(t, t->pair.a, t->pair.b,
                    (has_side ? CAST_FIELDS : COLLIDE_FIELDS_DEFAULT) | COLLIDE_FIELD_CONTACTS);
    collide_result cast = cast_on_pieces(t, (collide_query){.fields = CAST_FIELDS, .strict = true});
    if (t->failed || !require(t, cast.hit == (t->answer.relation == COLLIDE_OVERLAP),
                              "the cast %s, and the pair's relation is %s", cast.hit ? "hits" : "misses",
                              relation_name(t->answer.relation)))
        return;
    if (cast.hit)
        compare_answer(t, cast, SAME, CAST_FIELDS);
    else if (has_fields(&t->answer, COLLIDE_FIELD_TRAVEL) && t->pair.a.spec.spin == 0)
        require(t,
                has_fields(&cast, COLLIDE_FIELD_TRAVEL) &&
                    is_vec_near(cast.travel, t->answer.travel, 100 * t->band),
                "a miss has another travel than the pair");
}

/* A ray or a point, which a touch stops too. */
static void shots_meet_pieces_as_the_whole(trial *t) {
    Vec from = random_vec(&t->random, 5, t->pair.numbers), to = random_vec(&t->random, 3, t->pair.numbers);
    Vec way = vec_scale(vec_sub(to, from), 2);
    if (vec_length(way) < 1)
        return;
    bool is_ray = rng_one_in(&t->random, 2);
    t->pair.b = figure_of(is_ray ? collide_spec_ray(from.x, from.y, way.x, way.y)
                                 : collide_spec_point(from.x, from.y));
    t->pair.b.spec.move = is_ray ? vec(0, 0) : way;
    move_to_any_frame(t);
    collide_query query = {.fields = CAST_FIELDS, .strict = rng_one_in(&t->random, 3)};
    stage world = {0};
    stage_add(&world, t->pair.a);
    t->asked[0] = t->pair.a;
    t->asked[1] = t->pair.b;
    collide_result_free(&t->answer);
    t->answer = cast_on(t, &world, query);
    collide_result cast = cast_on_pieces(t, query);
    if (!t->failed &&
        require(t, cast.hit == t->answer.hit, "only the %s stops it, %s", cast.hit ? "pieces" : "whole",
                query.strict ? "strictly" : "not strictly") &&
        cast.hit)
        compare_answer(t, cast, SAME, CAST_FIELDS);
}

static figure random_obstacle(trial *t) {
    figure made;
    do
        made = random_figure(&t->random, (figure_kind)rng_int(&t->random, 0, KIND_PLAIN_COUNT - 1),
                             t->pair.numbers);
    while (is_endless(&made));
    made = figure_moved(made, random_vec(&t->random, 7, t->pair.numbers));
    if (!rng_one_in(&t->random, 3))
        made.spec.move = random_vec(&t->random, 4, t->pair.numbers);
    if (rng_one_in(&t->random, 4))
        made.spec.spin = random_spin(&t->random, t->pair.numbers) / 4;
    return made;
}

static void travel_ends_free_or_says_stuck(trial *t) {
    if (is_endless(&t->pair.b))
        return;
    t->pair.b.spec.spin = 0;
    t->pair.b.spec.has_motion = true;
    figure obstacles[1 + OTHERS] = {t->pair.a};
    size_t count = (size_t)rng_int(&t->random, 1, 1 + OTHERS);
    stage world = {0};
    for (size_t i = 0; i < count; i++) {
        obstacles[i] = i ? random_obstacle(t) : t->pair.a;
        stage_add(&world, obstacles[i]);
    }
    t->asked[0] = t->pair.a;
    t->asked[1] = t->pair.b;
    collide_result cast = cast_on(t, &world, (collide_query){.fields = COLLIDE_FIELD_TRAVEL});
    if (!has_fields(&cast, COLLIDE_FIELD_TRAVEL)) {
        require(t, !figure_is_solid(&t->pair.b) || t->pair.b.part_count > 0 || t->pair.b.command_count > 0,
                "there is no travel");
        return;
    }
    bool may_be_caught = count > 1 || t->pair.a.spec.spin != 0 || t->answer.start == COLLIDE_OVERLAP;
    if (!require(t, !cast.stuck || may_be_caught, "one shape that does not turn has crushed it") ||
        cast.stuck)
        return;
    figure arrived = figure_moved(figure_at_time(t->pair.b, 0), cast.travel);
    for (size_t i = 0; i < count && !t->failed; i++) {
        double gap = signed_separation(t, figure_at_time(obstacles[i], 1), arrived);
        require(t, gap >= -2 * COLLIDE_BAND * fmax(cast.scale, t->answer.scale), "it ends %g deep", -gap);
    }
    for (size_t i = 1; i < count && t->failed && !t->is_quiet; i++) {
        fputs("    and ", stderr);
        figure_print(stderr, &obstacles[i]);
        fputc('\n', stderr);
    }
}

/* A polygon's or an ellipse's outline as thin pieces, and the solid that it bounds. */
static figure random_pen(trial *t, figure *inside) {
    do
        *inside = random_figure(&t->random, rng_one_in(&t->random, 4) ? KIND_ELLIPSE : KIND_POLYGON,
                                t->pair.numbers);
    while (!figure_is_solid(inside));
    inside->hole_points = 0;
    *inside = figure_scaled(*inside, 4);
    figure pen = *inside;
    if (pen.spec.kind == COLLIDE_POLYGON) {
        pen.spec.kind = COLLIDE_POLYLINE;
        pen.points[pen.spec.point_count++] = pen.points[0];
        return rng_one_in(&t->random, 3) ? pen : figure_cut_up(&t->random, &pen);
    }
    pen = figure_as_path(&t->random, inside);
    pen.fill_rule = COLLIDE_FILL_NONE;
    return pen;
}

static bool is_well_inside(trial *t, const figure *pen, const figure *inside, const figure *body) {
    return ask(t, *pen, *body, 0).relation == COLLIDE_APART &&
           ask(t, *inside, *body, COLLIDE_FIELD_CONTAINS).contains == COLLIDE_CONTAINS_A;
}

static void a_slide_stays_in_a_closed_thin_outline(trial *t) {
    figure inside, pen = random_pen(t, &inside);
    figure body = figure_scaled(figure_at_time(t->pair.b, 0), 0.25);
    if (is_endless(&body) || rng_one_in(&t->random, 2)) {
        Vec at = random_vec(&t->random, 6, t->pair.numbers),
            reach = random_vec(&t->random, 1, t->pair.numbers);
        body = figure_of(collide_spec_segment(at.x, at.y, at.x + reach.x, at.y + reach.y));
    }
    if (!is_well_inside(t, &pen, &inside, &body))
        return;
    Vec move = random_vec(&t->random, 30, t->pair.numbers);
    if (inside.spec.point_count && body.spec.kind == COLLIDE_SEGMENT &&
        rng_one_in(&t->random, 2)) /* at a corner */
        move = vec_scale(
            vec_sub(inside.points[rng_int(&t->random, 0, 2)], vec(body.spec.values[0], body.spec.values[1])),
            3);
    figure mover = body;
    mover.spec.move = move;
    mover.spec.has_motion = true;
    replace_pair(t, pen, mover);
    t->asked[0] = pen;
    t->asked[1] = mover;
    stage world = {0};
    stage_add_parts(&world, &pen);
    collide_result answers[2] = {
        t->answer, cast_on(t, &world, (collide_query){.fields = COLLIDE_FIELD_SLIDE, .strict = true})};
    for (int i = 0; i < 2; i++) {
        Vec slide = has_fields(&answers[i], COLLIDE_FIELD_SLIDE) ? answers[i].slide : move;
        require(t,
                ask(t, inside, figure_moved(body, slide), COLLIDE_FIELD_CONTAINS).contains ==
                    COLLIDE_CONTAINS_A,
                "the slide of the %s leaves it", i ? "cast" : "pair");
    }
}

int main(void) {
    static property properties[] = {
        {NAMED(pieces_answer_as_the_pair), MOVING, CASES},
        {NAMED(shots_meet_pieces_as_the_whole), STILL, 4 * CASES},
        {NAMED(travel_ends_free_or_says_stuck), 1 << MOTION_STRAIGHT | 1 << MOTION_SPIN, CASES},
        {NAMED(a_slide_stays_in_a_closed_thin_outline), STILL, 4 * CASES},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
