#include "pair/character_pair.h"

#include "query/travel.h"

collide_status character_pair_test(const Shape *a, const Shape *b, const collide_query *query,
                                   collide_result *result) {
    if (query->lonlat)
        return COLLIDE_OFF_THE_GLOBE;
    collide_query plain = *query;
    plain.character = NULL;
    Shape moving = *b;
    moving.moves = true;
    b = &moving;
    plain.fields = (query->fields & ~(collide_fields)WALK_FIELDS) | COLLIDE_FIELD_START | COLLIDE_FIELD_T;
    Budget budget = budget_start();
    *result = (collide_result){.relation = COLLIDE_APART, .start = COLLIDE_APART, .scale = pair_scale(a, b)};
    if (!query->character->one_way)
        budget.status = collide_test(a, b, &plain, result);
    Terrain terrain = {b, a, NULL, query_still, &budget, query->character};
    Character character = character_of(query->character, b);
    Walk walk;
    if (budget_ok(&budget) && terrain_walk(&terrain, &character, query->fields, &walk, result))
        give_landing(&walk, &character, query->fields, result);
    result->fields &= query->fields | COLLIDE_FIELD_OMITTED;
    return conclude(&budget, result);
}
