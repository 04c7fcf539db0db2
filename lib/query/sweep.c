/* query_sweep and query_shot: find the passage, then describe the contact at its time. */
#include "query/endless.h"
#include "query/query.h"
#include "query/spin.h"

enum {
    CONTACT_FIELDS = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT
};

static void take_passage(Passage passage, collide_fields wanted, collide_result *result) {
    result->relation = passage.relation;
    result->t = passage.t;
    if (passage.relation != COLLIDE_APART)
        result->fields |= wanted & (COLLIDE_FIELD_T | CONTACT_FIELDS);
}

static void take_site(const Rest *rest, Site site, collide_result *result) {
    result->normal = site.normal;
    result->point = rest_point(rest, &site);
}

/* What stops B faces it. What it grazes lies beside its way, and what it starts on is as in the still answer.
 */
static void describe_straight(const Couple *couple, Vec move, bool stops, collide_result *result) {
    Couple moved = couple_shifted(couple, vec_scale(move, result->t));
    Rest rest;
    if (rest_open(&rest, &moved)) {
        stops |= result->relation == COLLIDE_OVERLAP || result->t == 1;
        if (!stops && result->t > 0)
            rest_keep_square_to(&rest, vec_unit(move));
        Site site = stops ? rest_pressed(&rest, (Drift){.shift = move}) : rest_easiest(&rest);
        bool faces_move = vec_dot(site.normal, move) < -couple->band;
        if (stops && result->t > 0 && site.footing != FOOTING_SMOOTH && !faces_move) /* an end, met head on */
            site.normal = vec_unit(vec_neg(move));
        take_site(&rest, site, result);
    }
    rest_close(&rest);
}

static void sweep_straight(const Shape *a, const Shape *b, collide_fields wanted, bool is_shot, Work *work,
                           collide_result *result) {
    Vec move = vec_sub(b->move, a->move);
    Stage stage;
    stage_set(&stage, a, b, vec_length(move), work);
    take_passage(passage_straight(&stage.couple, move, result->start == COLLIDE_TOUCH, is_shot), wanted,
                 result);
    if (result->fields & CONTACT_FIELDS && work_ok(work)) {
        result->point = vec(0, 0);
        describe_straight(&stage.couple, move, is_shot, result);
        result->point = vec_step(result->point, a->move, result->t);
        if (shape_is_endless(a) && shape_is_endless(b))
            endless_uncut(a, b, result->t, vec_length(move), result);
    }
    if (wanted & COLLIDE_FIELD_SLIDE && result->relation != COLLIDE_APART && !is_shot && a->spin == 0 &&
        b->spin == 0 && work_ok(work)) {
        result->fields |= COLLIDE_FIELD_SLIDE;
        work_fail(work, query_slide(&a, 1, b, move, &result->slide, NULL));
    }
}

static void sweep_spinning(const Shape *a, const Shape *b, collide_fields wanted, bool is_shot, Work *work,
                           collide_result *result) {
    Swing swing;
    swing_start(&swing, a, b, work);
    Drift drift = {{0, 0}, {0, 0}, {0, 0}};
    take_passage(passage_spinning(&swing, result->start == COLLIDE_TOUCH, is_shot, &drift), wanted, result);
    if (!(result->fields & CONTACT_FIELDS) || !work_ok(work))
        return;
    Rest rest;
    if (rest_open(&rest, swing_at(&swing, result->t)))
        take_site(&rest, rest_pressed(&rest, drift), result);
    rest_close(&rest);
}

static collide_status sweep(const Shape *a, const Shape *b, collide_fields wanted, bool is_shot,
                            collide_result *result) {
    bool spins = shape_spins(a) || shape_spins(b);
    result->fields = 0;
    if (spins && shape_is_endless(a) && shape_is_endless(b))
        return COLLIDE_ENDLESS_SPIN;
    collide_status status = query_still(a, b, 0, result);
    if (status == COLLIDE_OK && result->relation == COLLIDE_OVERLAP)
        status = query_still(a, b, wanted, result);
    if (status != COLLIDE_OK)
        return status;
    result->start = result->relation;
    result->fields |= wanted & COLLIDE_FIELD_START;
    if (result->start == COLLIDE_OVERLAP) {
        result->t = 0;
        result->fields |= wanted & COLLIDE_FIELD_T;
        return COLLIDE_OK;
    }
    Work work = work_start();
    if (spins)
        sweep_spinning(a, b, wanted, is_shot, &work, result);
    else
        sweep_straight(a, b, wanted, is_shot, &work, result);

    return conclude(&work, result);
}

collide_status query_sweep(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    return sweep(a, b, wanted, false, result);
}

collide_status query_shot(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    return sweep(a, b, wanted, true, result);
}
