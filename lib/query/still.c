/* query_still: the relation first, and then only what the wanted fields need. */
#include "contact/classify.h"
#include "contact/contact_set.h"
#include "contact/penetration.h"
#include "query/endless.h"
#include "query/query.h"
#include "query/region.h"

enum {
    PLACE_FIELDS = COLLIDE_FIELD_POINT | COLLIDE_FIELD_CONTACTS | COLLIDE_FIELD_CLOSEST,
};

/* Where B rests after a move. Without `facing` the contact gives the normal too. */
static void describe_contacts(const PosedPair *pair, Vec move, const Vec *facing, collide_result *result) {
    PosedPair moved = posed_pair_shifted(pair, move);
    ContactSet set;
    if (contact_set_open(&set, &moved)) {
        /* A move this short finds only the faces that clearly oppose it. */
        Contact contact =
            facing ? contact_set_pressed(
                         &set, (RigidVelocity){.shift = vec_scale(*facing, -PRESS_BANDS * pair->band)})
                   : contact_set_easiest(&set);
        result->normal = facing ? *facing : contact.normal;
        result->point = contact_set_point(&set, &contact);
        if (result->fields & COLLIDE_FIELD_CONTACTS)
            result->contacts = contact_set_points(&set);
    }
    contact_set_close(&set);
}

static void describe_move(const PosedPair *pair, collide_fields wanted, collide_result *result) {
    bool apart = result->relation == COLLIDE_APART;
    int64_t withheld = budget_withhold(pair->budget, wanted);
    Move move = apart ? separation(pair) : penetration(pair, INFINITY);
    pair->budget->steps_left += withheld;
    if (move.length == INFINITY) { /* bounded shapes can always be brought to touch */
        budget_fail(pair->budget, COLLIDE_INTERNAL);
        return;
    }
    result->depth = result->distance = move.length;
    result->normal = apart ? vec_neg(move.direction) : move.direction;
    if (!(wanted & PLACE_FIELDS))
        return;
    Vec facing = result->normal;
    result->point = vec(0, 0);
    describe_contacts(pair, move.offset, &facing, result);
    result->closest[0] = result->point;
    result->closest[1] = vec_sub(result->point, move.offset);
}

static void answer_pair(const PosedPair *pair, const Shape *a, const Shape *b, collide_fields wanted,
                        collide_result *result) {
    if (wanted & REGION_FIELDS)
        region_answer(pair, a, b, wanted, result);
    else
        result->relation = classify(pair);
    wanted &= result->relation == COLLIDE_APART ? GAP_FIELDS : WAY_OUT_FIELDS;
    if (!wanted || !budget_ok(pair->budget))
        return;
    result->fields |= wanted;
    result->contacts = (collide_points){NULL, 0};
    result->depth = 0;
    if (result->relation != COLLIDE_TOUCH)
        describe_move(pair, wanted, result);
    else if (wanted != COLLIDE_FIELD_DEPTH)
        describe_contacts(pair, vec(0, 0), NULL, result);
}

collide_status query_still(const Shape *a, const Shape *b, collide_fields wanted, Budget *budget,
                           collide_result *result) {
    result->fields = 0;
    result->relation = COLLIDE_APART;
    bool endless = shape_is_endless(a) && shape_is_endless(b);
    bool describes_miss = wanted & (GAP_FIELDS | (REGION_FIELDS & ~COLLIDE_FIELD_RECT));
    if (!budget_ok(budget) ||
        (!describes_miss && !endless && !aabb_near(a->bounds, b->bounds, CLEAR_BANDS * pair_band(a, b))))
        return budget->status;
    if (endless && endless_crossing(a, b, wanted, budget, result))
        return conclude(budget, result);
    PairStorage storage;
    pair_storage_set(&storage, a, b, 0, budget);
    answer_pair(&storage.pair, a, b, wanted, result);
    pair_storage_free(&storage);
    if (endless && budget_ok(budget))
        endless_uncut(a, b, 0, 0, result);
    return conclude(budget, result);
}

collide_status query_depth(const Shape *a, const Shape *b, double limit, double *depth) {
    Budget budget = budget_start();
    if (shape_is_endless(a) && shape_is_endless(b)) {
        collide_result result;
        query_still(a, b, COLLIDE_FIELD_DEPTH, &budget, &result);
        *depth = result.fields & COLLIDE_FIELD_DEPTH ? result.depth : INFINITY;
        return budget.status;
    }
    PairStorage storage;
    pair_storage_set(&storage, a, b, 0, &budget);
    *depth = penetration(&storage.pair, limit).length;
    pair_storage_free(&storage);
    return budget.status;
}
