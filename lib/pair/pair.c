#include "pair/pair.h"
#include "query/query.h"

collide_status pair_answer(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    collide_status status =
        a->moves || b->moves ? query_sweep(a, b, wanted, result) : query_still(a, b, wanted, result);
    result->scale = pair_scale(a, b);
    return status;
}
