/* The queries of a moving pair: find the time of impact, then describe the contact there. */
#include "query/clearance.h"
#include "query/endless.h"
#include "query/impact_spin.h"
#include "query/query.h"
#include "query/timeline.h"
#include "query/travel.h"

static void take_impact(Impact impact, collide_fields wanted, collide_result *result) {
    INVARIANT(impact.t >= 0 && impact.t <= 1);
    result->relation = impact.relation;
    result->t = impact.t;
    if (impact.relation != COLLIDE_APART)
        result->fields |= wanted & (COLLIDE_FIELD_T | FIELDS_OF_CONTACT);
}

static void take_contact(const ContactSet *set, Contact contact, collide_result *result) {
    result->normal = contact.normal;
    result->point = contact_set_point(set, &contact);
}

/* What stops B faces it. What it grazes lies beside its way, and what it starts on is as in the still answer.
 */
static void describe_linear(const PosedPair *pair, Vec move, bool stops, collide_result *result) {
    PosedPair moved = posed_pair_shifted(pair, vec_scale(move, result->t));
    ContactSet set;
    if (contact_set_open(&set, &moved)) {
        stops |= result->relation == COLLIDE_OVERLAP || result->t == 1;
        if (!stops && result->t > 0)
            contact_set_keep_square_to(&set, vec_unit(move));
        Contact contact =
            stops ? contact_set_pressed(&set, (RigidVelocity){.shift = move}) : contact_set_easiest(&set);
        bool faces_move = vec_dot(contact.normal, move) < -pair->band;
        /* An end that is met head on has no normal of its own. */
        if (stops && result->t > 0 && contact.feature != FEATURE_FACE && !faces_move)
            contact.normal = vec_unit(vec_neg(move));
        take_contact(&set, contact, result);
    }
    contact_set_close(&set);
}

static void sweep_linear(const Shape *a, const Shape *b, collide_fields wanted, bool is_shot, Budget *budget,
                         collide_result *result) {
    Vec move = vec_sub(b->move, a->move);
    PairStorage storage;
    pair_storage_set(&storage, a, b, vec_length(move), budget);
    take_impact(impact_linear(&storage.pair, move, NULL, result->start == COLLIDE_TOUCH, is_shot), wanted,
                result);
    if (result->fields & FIELDS_OF_CONTACT && budget_ok(budget)) {
        result->point = vec(0, 0);
        describe_linear(&storage.pair, move, is_shot, result);
        result->point = vec_step(result->point, a->move, result->t);
        if (shape_is_endless(a) && shape_is_endless(b))
            endless_uncut(a, b, result->t, vec_length(move), result);
    }
    pair_storage_free(&storage);
}

static void sweep_spinning(const Shape *a, const Shape *b, collide_fields wanted, bool is_shot,
                           Budget *budget, collide_result *result) {
    RelativeMotion motion;
    motion_start(&motion, a, b, budget);
    RigidVelocity velocity = {{0, 0}, {0, 0}, {0, 0}};
    take_impact(impact_spinning(&motion, result->start == COLLIDE_TOUCH, is_shot, &velocity), wanted, result);
    if (result->fields & FIELDS_OF_CONTACT && budget_ok(budget)) {
        ContactSet set;
        if (contact_set_open(&set, motion_at(&motion, result->t)))
            take_contact(&set, contact_set_pressed(&set, velocity), result);
        contact_set_close(&set);
    }
    motion_end(&motion);
}

/* Every field but slide, travel and normals. */
static void find_impact(const Shape *a, const Shape *b, collide_fields wanted, bool is_shot, Budget *budget,
                        collide_result *result) {
    if (query_still(a, b, 0, budget, result) == COLLIDE_OK && result->relation == COLLIDE_OVERLAP)
        query_still(a, b, wanted, budget, result);
    if (!budget_ok(budget))
        return;
    result->start = result->relation;
    result->fields |= wanted & COLLIDE_FIELD_START;
    if (result->start == COLLIDE_OVERLAP) {
        result->t = 0;
        result->fields |= wanted & COLLIDE_FIELD_T;
        return;
    }
    (pair_is_linear(a, b) ? sweep_linear : sweep_spinning)(a, b, wanted, is_shot, budget, result);
    if (wanted & COLLIDE_FIELD_CLEARANCE && result->relation == COLLIDE_APART && !is_shot &&
        budget_ok(budget)) {
        result->fields |= COLLIDE_FIELD_CLEARANCE;
        result->clearance = clearance(a, b, budget);
    }
}

static collide_status sweep(const Shape *a, const Shape *b, collide_fields wanted, bool is_shot,
                            Budget *budget, collide_result *result) {
    Shape effective[2] = {shape_without_idle_spin(a), shape_without_idle_spin(b)};
    if (!pair_is_linear(&effective[SIDE_A], &effective[SIDE_B]) && shape_is_endless(a) && shape_is_endless(b))
        budget_fail(budget, COLLIDE_ENDLESS_SPIN);
    find_impact(&effective[SIDE_A], &effective[SIDE_B], wanted, is_shot, budget, result);
    if (budget_ok(budget) && motion_is_linear(b) && !is_shot) /* even an idle spin rules out a slide */
        terrain_move(&(Terrain){b, a, NULL, query_still, budget, NULL}, result->t, wanted, result);
    return conclude(budget, result);
}

collide_status query_sweep(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                           collide_result *result) {
    return sweep(a, b, wanted, false, budget, result);
}

collide_status query_shot(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                          collide_result *result) {
    return sweep(a, b, wanted, true, budget, result);
}

collide_status query_passes_within(const Shape *a, const Shape *b, double gap, bool *passes) {
    collide_result start;
    Budget budget = budget_start();
    collide_status status = query_still(a, b, COLLIDE_FIELD_DISTANCE, &budget, &start);
    *passes =
        status == COLLIDE_OK && (start.relation != COLLIDE_APART || start.distance <= gap + pair_band(a, b));
    if (status != COLLIDE_OK || *passes)
        return status;
    RelativeMotion motion;
    motion_start(&motion, a, b, &budget);
    *passes = timeline_comes_within(&motion, gap);
    return budget.status;
}
