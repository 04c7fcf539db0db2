/* query_still: the relation first, and then only what the wanted fields need. */
#include "core/classify.h"
#include "core/nearest.h"
#include "core/rest.h"
#include "query/endless.h"
#include "query/query.h"
#include "query/region.h"

enum {
    PLACE_FIELDS = COLLIDE_FIELD_POINT | COLLIDE_FIELD_CONTACTS | COLLIDE_FIELD_CLOSEST,
    HIT_FIELDS = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT | COLLIDE_FIELD_CONTACTS,
    GAP_FIELDS = COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_CLOSEST,
};

/* Where B rests after a move. Without `facing` the contact gives the normal too. */
static void describe_rest(const Couple *couple, Vec move, const Vec *facing, collide_result *result) {
    Couple moved = couple_shifted(couple, move);
    Rest rest;
    if (rest_open(&rest, &moved)) {
        /* A drift this short finds only the faces that clearly oppose it. */
        Site site = facing ? rest_pressed(&rest, (Drift){.shift = vec_scale(*facing, -1e4 * couple->band)})
                           : rest_easiest(&rest);
        result->normal = facing ? *facing : site.normal;
        result->point = rest_point(&rest, &site);
        if (result->fields & COLLIDE_FIELD_CONTACTS)
            result->contacts = rest_contacts(&rest);
    }
    rest_close(&rest);
}

static void describe_move(const Couple *couple, collide_fields wanted, collide_result *result) {
    bool apart = result->relation == COLLIDE_APART;
    Move move = apart ? nearest_contact(couple) : nearest_exit(couple, INFINITY);
    if (move.length == INFINITY) {
        work_fail(couple->work, COLLIDE_OUT_OF_BUDGET);
        return;
    }
    result->depth = result->distance = move.length;
    result->normal = apart ? vec_neg(move.direction) : move.direction;
    if (!(wanted & PLACE_FIELDS))
        return;
    Vec facing = result->normal;
    result->point = vec(0, 0);
    describe_rest(couple, move.offset, &facing, result);
    result->closest[0] = result->point;
    result->closest[1] = vec_sub(result->point, move.offset);
}

static void answer_couple(const Couple *couple, const Shape *a, const Shape *b, collide_fields wanted,
                          collide_result *result) {
    if (wanted & REGION_FIELDS)
        region_answer(couple, a, b, wanted, result);
    else
        result->relation = classify(couple);
    wanted &= result->relation == COLLIDE_APART ? GAP_FIELDS : HIT_FIELDS;
    if (!wanted || !work_ok(couple->work))
        return;
    result->fields |= wanted;
    result->contacts = (collide_points){NULL, 0};
    result->depth = 0;
    if (result->relation != COLLIDE_TOUCH)
        describe_move(couple, wanted, result);
    else if (wanted != COLLIDE_FIELD_DEPTH)
        describe_rest(couple, vec(0, 0), NULL, result);
}

collide_status query_still(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    result->fields = 0;
    result->relation = COLLIDE_APART;
    bool endless = shape_is_endless(a) && shape_is_endless(b);
    bool describes_miss = wanted & (GAP_FIELDS | (REGION_FIELDS & ~COLLIDE_FIELD_RECT));
    if (!describes_miss && !endless && !box_near(a->bounds, b->bounds, 2 * pair_band(a, b)))
        return COLLIDE_OK;
    Work work = work_start();
    if (endless && endless_crossing(a, b, wanted, &work, result))
        return conclude(&work, result);
    Stage stage;
    stage_set(&stage, a, b, 0, &work);
    answer_couple(&stage.couple, a, b, wanted, result);
    if (endless && work_ok(&work))
        endless_uncut(a, b, 0, 0, result);
    return conclude(&work, result);
}
